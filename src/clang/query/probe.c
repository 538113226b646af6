#include "clang/query/probe.h"

void reply_clear(Reply *reply)
{
    g_free(reply->error);
    g_free(reply->meaning);
    g_free(reply->value);
    g_free(reply->synonym);
    g_clear_pointer(&reply->parameters, g_ptr_array_unref);
    *reply = (Reply){0};
}
