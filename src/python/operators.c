#include "python/operators.h"

#include <string.h>

#include "python/standard_types.h"

#define KEYWORD "operator"

typedef struct {
    const char *sign;
    const char *binary, *unary; /* each may be NULL */
} Operator;

static const Operator operators[] = {
    {"==", "__eq__", NULL},       {"!=", "__ne__", NULL},      {"<", "__lt__", NULL},
    {"<=", "__le__", NULL},       {">", "__gt__", NULL},       {">=", "__ge__", NULL},
    {"+", "__add__", "__pos__"},  {"-", "__sub__", "__neg__"}, {"*", "__mul__", NULL},
    {"/", "__truediv__", NULL},   {"%", "__mod__", NULL},      {"&", "__and__", NULL},
    {"|", "__or__", NULL},        {"^", "__xor__", NULL},      {"~", NULL, "__invert__"},
    {"<<", "__lshift__", NULL},   {">>", "__rshift__", NULL},  {"[]", "__getitem__", NULL},
    {"+=", "__iadd__", NULL},     {"-=", "__isub__", NULL},    {"*=", "__imul__", NULL},
    {"/=", "__itruediv__", NULL}, {"%=", "__imod__", NULL},    {"&=", "__iand__", NULL},
    {"|=", "__ior__", NULL},      {"^=", "__ixor__", NULL},    {"<<=", "__ilshift__", NULL},
    {">>=", "__irshift__", NULL},
};

bool method_is_operator(const Function *method)
{
    if (!g_str_has_prefix(method->name, KEYWORD))
        return false;
    char next = method->name[strlen(KEYWORD)];
    return next == ' ' || (g_ascii_ispunct(next) && next != '_');
}

static const char *conversion_name(const Function *method)
{
    const Scalar *scalar = scalar_find(type_value(method->canonical_return_type));
    if (!scalar || scalar->module || g_str_equal(scalar->python, "None"))
        return NULL;
    g_autofree char *name = g_strdup_printf("__%s__", scalar->python);
    return g_intern_string(name);
}

const char *operator_python_name(const Function *method)
{
    const char *sign = method->name + strlen(KEYWORD);
    guint count = method->args->len;
    if (method->is_static)
        return NULL;
    if (method_is_conversion(method))
        return conversion_name(method);
    if (g_str_equal(sign, "()"))
        return "__call__";
    for (size_t i = 0; i < G_N_ELEMENTS(operators) && count <= 1; i++)
        if (g_str_equal(operators[i].sign, sign))
            return count ? operators[i].binary : operators[i].unary;
    return NULL;
}

Action operator_action(const Function *method)
{
    const char *name = operator_python_name(method);
    bool is_in_place = g_str_has_prefix(name, "__i") && g_str_has_suffix(method->name, "=");
    return is_in_place ? ACTION_UPDATE : ACTION_CALL;
}
