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
    return variable_text(argument, argument_effective_name(argument));
}

char *field_text(const Variable *field)
{
    return variable_text(field, field->name);
}

char *method_head(const Function *method)
{
    const char *result = method_is_conversion(method) ? "" : method->return_type->spelling;
    bool joined = !*result || strchr("*&", result[strlen(result) - 1]);
    return g_strconcat(method->is_static ? "static " : "", method->is_virtual ? "virtual " : "",
                       method->is_explicit ? "explicit " : "", result, joined ? "" : " ",
                       method->name, NULL);
}

char *method_tail(const Function *method)
{
    return g_strconcat(method->is_const ? " const" : "", method->is_pure ? " = 0" : "", NULL);
}

char *method_text(const Function *method)
{
    g_autoptr(GPtrArray) arguments = strings_new();
    FOR_EACH (const Variable, argument, method->args)
        g_ptr_array_add(arguments, argument_text(argument));
    if (method->variadic)
        strings_add(arguments, "...");
    g_autofree char *head = method_head(method);
    g_autofree char *list = strings_join(arguments, ", ");
    g_autofree char *tail = method_tail(method);
    return g_strdup_printf("%s(%s)%s", head, list, tail);
}

char *constructor_head(const Class *class, const Function *constructor)
{
    return g_strconcat(constructor->is_explicit ? "explicit " : "", class->name, NULL);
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
