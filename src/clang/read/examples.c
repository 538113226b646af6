#include "clang/read/examples.h"

#include <string.h>

#include "model/names.h"
#include "clang/cursor.h"
#include "clang/phrases.h"
#include "clang/spell/types.h"

static const char *argument_for(CXCursor parameter)
{
    return parameter.kind == CXCursor_TemplateTypeParameter ? "int" : "1";
}

/* Returns whether the text names the parameter. */
static bool substitute(GString *text, CXCursor parameter)
{
    g_autofree char *name = cursor_name(parameter);
    g_autofree char *before = g_strdup(text->str);
    if (*name)
        name_replace(text, name, argument_for(parameter));
    return !g_str_equal(before, text->str);
}

static bool names_a_value(CXCursor template, const char *spelling)
{
    g_autoptr(GString) text = g_string_new(spelling);
    FOR_EACH_CHILD (parameter, template)
        if (parameter->kind == CXCursor_NonTypeTemplateParameter && substitute(text, *parameter))
            return true;
    return false;
}

/* Our spelling is qualified, but where it rests on a canonical type, that has lost the parameters'
 * names. libclang's has them as they are written. */
static GString *spell(CXCursor template, CXType type, CXCursor declaration)
{
    g_autofree char *ours = type_spell(type, declaration, NULL);
    g_autofree char *written = take_text(clang_getTypeSpelling(type));
    bool lacks_names =
        has_phrase(ours, PHRASE_TEMPLATE_PARAMETER) || names_a_value(template, written);
    GString *text = g_string_new(lacks_names ? written : ours);
    g_string_replace(text, "...", "", 0); /* a pack has one element */
    return text;
}

char *example_target(CXCursor template)
{
    FOR_EACH_CHILD (alias, template) {
        if (alias->kind != CXCursor_TypeAliasDecl)
            continue;
        GString *text = spell(template, clang_getTypedefDeclUnderlyingType(*alias), *alias);
        FOR_EACH_CHILD (parameter, template)
            if (cursor_is_template_parameter(*parameter))
                substitute(text, *parameter);
        return g_string_free(text, FALSE);
    }
    return g_strdup("");
}

/* Versions of libclang differ on whether they print a default from an earlier declaration, so only
 * one that is written here counts. */
static bool may_be_left_out(Unit *unit, CXCursor parameter)
{
    g_autofree char *printed = cursor_printed(parameter, true);
    Lexer lexer = lexer_over(unit, parameter);
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_END && !token_is(token, "="))
        token = lexer_next(&lexer);
    return strstr(printed, "...") || (strstr(printed, " = ") && token.kind != TOKEN_END);
}

static GString *required_types(CXCursor function)
{
    GString *list = g_string_new(NULL);
    FOR_EACH_CHILD (parameter, function) {
        if (parameter->kind != CXCursor_ParmDecl ||
            !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(*parameter)))
            continue;
        g_autoptr(GString) type = spell(function, clang_getCursorType(*parameter), *parameter);
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", type->str);
    }
    return list;
}

char *example_of(Unit *unit, CXCursor template)
{
    g_autoptr(GString) types = required_types(template);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    guint needed = 0;
    FOR_EACH_CHILD (parameter, template) {
        if (parameter->kind == CXCursor_TemplateTemplateParameter)
            return NULL;
        if (!cursor_is_template_parameter(*parameter))
            continue;
        if (!substitute(types, *parameter) && !may_be_left_out(unit, *parameter))
            needed = arguments->len + 1;
        g_ptr_array_add(arguments, (char *)argument_for(*parameter));
    }
    g_ptr_array_set_size(arguments, (int)needed);
    g_autofree char *list = strings_join(arguments, ", ");
    if (template.kind != CXCursor_FunctionTemplate)
        return g_strdup_printf("<%s>", list);
    return g_strdup_printf("%s%s%s(%s)", needed ? "<" : "", list, needed ? ">" : "", types->str);
}
