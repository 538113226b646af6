#include "python/operators.h"

#include <string.h>

#include "model/names.h"
#include "python/module.h"
#include "python/spelling.h"
#include "python/standard_types.h"
#include "support/arrays.h"

#define KEYWORD "operator"

typedef struct {
    const char *sign;
    const char *binary, *reflected, *unary; /* each may be NULL */
} Operator;

static const Operator operators[] = {
    {"==", "__eq__", "__eq__", NULL},
    {"!=", "__ne__", "__ne__", NULL},
    {"<", "__lt__", "__gt__", NULL},
    {"<=", "__le__", "__ge__", NULL},
    {">", "__gt__", "__lt__", NULL},
    {">=", "__ge__", "__le__", NULL},
    {"+", "__add__", "__radd__", "__pos__"},
    {"-", "__sub__", "__rsub__", "__neg__"},
    {"*", "__mul__", "__rmul__", "dereference"},
    {"/", "__truediv__", "__rtruediv__", NULL},
    {"%", "__mod__", "__rmod__", NULL},
    {"&", "__and__", "__rand__", NULL},
    {"|", "__or__", "__ror__", NULL},
    {"^", "__xor__", "__rxor__", NULL},
    {"~", NULL, NULL, "__invert__"},
    {"<<", "__lshift__", "__rlshift__", NULL},
    {">>", "__rshift__", "__rrshift__", NULL},
    {"[]", "__getitem__", NULL, NULL},
    {"++", NULL, NULL, "increment"},
    {"--", NULL, NULL, "decrement"},
    {"=", "assign", NULL, NULL},
    {"+=", "__iadd__", NULL, NULL},
    {"-=", "__isub__", NULL, NULL},
    {"*=", "__imul__", NULL, NULL},
    {"/=", "__itruediv__", NULL, NULL},
    {"%=", "__imod__", NULL, NULL},
    {"&=", "__iand__", NULL, NULL},
    {"|=", "__ior__", NULL, NULL},
    {"^=", "__ixor__", NULL, NULL},
    {"<<=", "__ilshift__", NULL, NULL},
    {">>=", "__irshift__", NULL, NULL},
};

bool function_is_operator(const Function *function)
{
    if (!function->name || !g_str_has_prefix(function->name, KEYWORD))
        return false;
    char next = function->name[strlen(KEYWORD)];
    return next == ' ' || (g_ascii_ispunct(next) && next != '_');
}

const char *operator_sign(const Function *function)
{
    g_autofree char *name = name_without_function_arguments(function->name);
    return g_intern_string(name + strlen(KEYWORD));
}

bool function_allocates(const Function *function)
{
    return function_is_operator(function) &&
           g_regex_match_simple("^ (new|delete)\\b", operator_sign(function), G_REGEX_RAW, 0);
}

const PythonClass *operator_owner(const BoundTypes *bound_types, const Function *function,
                                  guint *operand)
{
    for (*operand = 0; function_is_operator(function) && *operand < function->args->len;
         ++*operand) {
        const Variable *argument = function->args->pdata[*operand];
        const PythonClass *class =
            bound_types_find(bound_types, type_value_text(argument->canonical_type));
        if (class)
            return class;
    }
    return NULL;
}

static const char *conversion_name(const Function *method)
{
    const Scalar *scalar = scalar_find(type_value(method->canonical_return_type));
    if (!scalar || scalar->module || g_str_equal(scalar->python, "None"))
        return NULL;
    g_autofree char *name = g_strdup_printf("__%s__", scalar->python);
    return g_intern_string(name);
}

const char *operator_python_name(const BoundTypes *bound_types, const Function *function)
{
    guint operand = 0;
    bool is_free = function->role == ROLE_FREE;
    if (is_free ? !operator_owner(bound_types, function, &operand) : function->is_static)
        return NULL;
    if (!is_free && method_is_conversion(function))
        return conversion_name(function);
    const char *sign = operator_sign(function);
    guint others = function->args->len - is_free;
    if (g_str_equal(sign, "()"))
        return "__call__";
    for (size_t i = 0; i < G_N_ELEMENTS(operators) && others <= 1; i++)
        if (g_str_equal(operators[i].sign, sign))
            return !others   ? operators[i].unary
                   : operand ? operators[i].reflected
                             : operators[i].binary;
    return NULL;
}

const char *operator_reflected_name(const Function *function)
{
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (g_str_equal(operators[i].sign, operator_sign(function)) && operators[i].reflected &&
            g_str_has_prefix(operators[i].reflected, "__r"))
            return operators[i].reflected;
    return NULL;
}

bool operator_updates(const Function *function)
{
    static const char *const comparisons[] = {"==", "!=", "<=", ">=", NULL};
    const char *sign = function_is_operator(function) ? operator_sign(function) : "";
    bool is_step = g_str_equal(sign, "++") || g_str_equal(sign, "--");
    return is_step || (g_str_has_suffix(sign, "=") && !g_strv_contains(comparisons, sign));
}

const Variable *operator_extracted(const Function *function)
{
    if (!function_is_operator(function) || !g_str_equal(operator_sign(function), ">>"))
        return NULL;
    const Variable *last = function->args->pdata[function->args->len - 1];
    return type_passing(last->canonical_type) == PASSED_BY_REFERENCE ? last : NULL;
}

bool operator_computes(const Function *function)
{
    const char *sign = function_is_operator(function) ? operator_sign(function) : "";
    return strlen(sign) == 1 && strchr("+-*/%&|^~", *sign) &&
           type_passing(function->canonical_return_type) == PASSED_BY_VALUE;
}

char *operator_in_words(const Function *function)
{
    static const char *const words[][2] = {
        {"->", " arrow"},  {"&&", " and"},   {"||", " or"},    {"==", " equal"}, {"<<", " left"},
        {">>", " right"},  {"[]", " item"},  {"()", " call"},  {"+", " plus"},   {"-", " minus"},
        {"*", " times"},   {"/", " divide"}, {"%", " modulo"}, {"^", " xor"},    {"&", " and"},
        {"|", " or"},      {"~", " invert"}, {"!", " not"},    {"=", " assign"}, {"<", " less"},
        {">", " greater"}, {",", " comma"},
    };
    if (method_is_conversion(function)) {
        g_autofree char *type = python_name_of_instance(type_text(function->return_type));
        return g_strconcat("to_", type, NULL);
    }
    g_autoptr(GString) name = g_string_new(operator_sign(function));
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        g_string_replace(name, words[i][0], words[i][1], 0);
    return spelling_identifier(g_string_prepend(name, KEYWORD)->str);
}
