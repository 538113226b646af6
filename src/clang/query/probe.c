#include "clang/query/probe.h"

void type_result_clear(TypeResult *result)
{
    g_free(result->error);
    g_free(result->meaning);
    g_free(result->value);
    g_free(result->synonym);
    g_clear_pointer(&result->parameters, g_ptr_array_unref);
    *result = (TypeResult){0};
}
