#include "analysis/member_text.h"

#include <string.h>

#include "model/type.h"
#include "python/bound_types.h"
#include "support/arrays.h"
#include "support/lexer.h"

char *variable_declaration(const Variable *variable, const char *name)
{
    g_autofree char *declaration = type_declaration(variable->type, name);
    return g_strconcat(variable->is_static ? "static " : "", declaration, NULL);
}

static char *variable_text(const Variable *variable, const char *name)
{
    g_autofree char *declaration = variable_declaration(variable, name);
    return g_strconcat(declaration, variable->has_default ? " = " : NULL, variable->default_text,
                       NULL);
}

char *argument_text(const Variable *argument)
{
    return variable_text(argument, argument->arg_name);
}

char *field_text(const Variable *field)
{
    return variable_text(field, field->name);
}

char *setter_text(const Variable *option)
{
    return g_strdup_printf(".%s(%s)", option->name, option->type->spelling);
}

static char *head_after_explicit(const Function *function)
{
    if (function->role == ROLE_CONSTRUCTOR || function->role == ROLE_FIELDS)
        return g_strconcat(function->scope->name, function->role == ROLE_FIELDS ? "{" : "(", NULL);
    const char *result = method_is_conversion(function) ? "" : function->return_type->spelling;
    bool joined = !*result || strchr("*&", result[strlen(result) - 1]);
    return g_strconcat(result, joined ? "" : " ", function->name, "(", NULL);
}

static char *head_text(const Function *function, bool says_explicit)
{
    g_autofree char *rest = head_after_explicit(function);
    return g_strconcat(function->is_static && function->scope ? "static " : "",
                       function->is_virtual ? "virtual " : "",
                       function->is_explicit && says_explicit ? "explicit " : "", rest, NULL);
}

char *function_head(const Function *function)
{
    return head_text(function, true);
}

char *function_tail(const Function *function)
{
    return g_strconcat(function->role == ROLE_FIELDS ? "}" : ")",
                       function->is_const ? " const" : "", function->ref_qualifier ? " " : "",
                       ref_qualifier_names[function->ref_qualifier],
                       function->is_pure ? " = 0" : "", NULL);
}

char *method_text(const Function *function)
{
    g_autoptr(GPtrArray) arguments = strings_new();
    FOR_EACH (const Variable, argument, function->args)
        g_ptr_array_add(arguments, argument_text(argument));
    if (function->variadic)
        strings_add(arguments, "...");
    g_autofree char *head = head_text(function, function->role != ROLE_CONSTRUCTOR);
    g_autofree char *list = strings_join(arguments, ", ");
    g_autofree char *tail = function_tail(function);
    return g_strconcat(head, list, tail, NULL);
}

/* NULL if the expression has only literals. */
static char *last_name_in(const char *expression)
{
    Token name = {.kind = TOKEN_END};
    Lexer lexer = lexer_start(expression, strlen(expression));
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind == TOKEN_NAME && !token_is(token, "true") && !token_is(token, "false"))
            name = token;
    return name.kind == TOKEN_NAME ? token_text(name) : NULL;
}

static char *quote(const char *text)
{
    GString *literal = g_string_new(text);
    g_string_replace(literal, "\\", "\\\\", 0);
    g_string_replace(literal, "\"", "\\\"", 0);
    g_string_replace(literal, "\n", "\\n", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(literal, '"'), '"'), FALSE);
}

char *constant_text(Constant value)
{
    return value.kind == CONSTANT_STRING ? quote(value.text) : g_strdup(value.text);
}

char *default_value_text(const Variable *variable, const Inventory *inventory)
{
    Constant value = variable->default_value;
    g_autofree char *last_name = last_name_in(variable->default_text);
    if (value.kind == CONSTANT_NONE || !last_name)
        return NULL;
    if (value.kind == CONSTANT_STRING)
        return quote(value.text);
    const Enum *enumeration =
        g_hash_table_lookup(inventory->enum_named, type_value_text(variable->canonical_type));
    FOR_EACH (const Enumerator, enumerator, enumeration ? enumeration->values : NULL)
        if (g_str_equal(enumerator->name, last_name))
            return NULL;
    return g_strdup(value.text);
}

char *enumerator_value_text(const Enumerator *enumerator)
{
    Integer value = enumerator->value;
    if (value.is_unknown)
        return g_strdup("?");
    return g_strdup_printf("%s%" G_GUINT64_FORMAT, value.negative ? "-" : "",
                           value.negative ? -value.bits : value.bits);
}
