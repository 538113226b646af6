#include "clang/spell/instances.h"

#include "model/names.h"
#include "support/arrays.h"
#include "support/brackets.h"
#include "support/lexer.h"
#include "clang/spell/types.h"

static CXCursor pattern_of(CXCursor member)
{
    for (CXCursor next; !clang_Cursor_isNull(next = clang_getSpecializedCursorTemplate(member));)
        member = next;
    return member;
}

CXCursor instance_around(CXCursor member, CXCursor template)
{
    /* By place, as a template and the class that it describes are two cursors. */
    CXSourceLocation place = clang_getCursorLocation(clang_getCursorDefinition(template));
    for (CXCursor scope = cursor_scope(member); !clang_Cursor_isNull(scope);
         scope = cursor_scope(scope)) {
        bool is_instance = cursor_is_class(scope) &&
                           !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(scope));
        if (is_instance &&
            clang_equalLocations(clang_getCursorLocation(cursor_written_definition(scope)), place))
            return scope;
    }
    return clang_getNullCursor();
}

/* The part of `actual` that stands where `pattern` has `wanted`. All three are canonical. */
static CXType deduce(CXType pattern, CXType actual, CXType wanted)
{
    if (pattern.kind == CXType_Invalid || clang_equalTypes(pattern, wanted))
        return pattern.kind == CXType_Invalid ? pattern : actual;
    CXType found = deduce(clang_getPointeeType(pattern), clang_getPointeeType(actual), wanted);
    for (int i = 0; i < clang_Type_getNumTemplateArguments(pattern) && found.kind == CXType_Invalid;
         i++)
        found = deduce(clang_Type_getTemplateArgumentAsType(pattern, (unsigned)i),
                       clang_Type_getTemplateArgumentAsType(actual, (unsigned)i), wanted);
    return found;
}

/* libclang gives a method's template arguments only in its printed declaration. */
static char *function_argument(CXCursor function, CXCursor template_parameter)
{
    g_autoptr(GArray) children = cursor_children(pattern_of(function));
    guint index = 0;
    while (index < children->len &&
           !clang_equalCursors(g_array_index(children, CXCursor, index), template_parameter))
        index++;
    if (index == children->len)
        return NULL;
    g_autofree char *printed = cursor_printed(function, false);
    g_autofree char *name = cursor_name(function);
    g_autofree char *opening = g_strconcat(name, "<", NULL);
    const char *head = strstr(printed, opening);
    Lexer lexer = lexer_start(printed, strlen(printed));
    lexer.at = head ? head + strlen(name) : lexer.end;
    g_autofree char *list = token_text(brackets_next(&lexer));
    g_autoptr(GPtrArray) arguments = name_arguments(list);
    return index < arguments->len ? g_strdup(arguments->pdata[index]) : NULL;
}

char *instance_argument(CXCursor member, CXCursor template_parameter)
{
    char *argument = member.kind == CXCursor_ParmDecl
                         ? function_argument(cursor_scope(member), template_parameter)
                         : NULL;
    if (argument)
        return argument;
    for (CXCursor scope = cursor_scope(member); !clang_Cursor_isNull(scope);
         scope = cursor_scope(scope)) {
        if (!cursor_is_class(scope))
            continue;
        CXCursor template = cursor_written_definition(scope);
        unsigned index = 0;
        FOR_EACH_CHILD (child, template) {
            if (!clang_equalCursors(*child, template_parameter)) {
                index += cursor_is_template_parameter(*child);
            } else if (template.kind == CXCursor_ClassTemplate) {
                return template_argument_spell(clang_getCursorType(scope), index);
            } else { /* a partial specialisation, whose parameters are parts of the arguments */
                CXType type = deduce(cursor_canonical_type(template), cursor_canonical_type(scope),
                                     cursor_canonical_type(*child));
                return type.kind == CXType_Invalid ? NULL : type_spell_canonical(type);
            }
        }
    }
    return NULL;
}

/* libclang links an instance's parameters and fields to the template's only by their place. */
static bool is_at_same_place(CXCursor a, CXCursor b)
{
    return a.kind == b.kind &&
           clang_equalLocations(clang_getCursorLocation(a), clang_getCursorLocation(b));
}

static CXCursor written_parameter(CXCursor parameter)
{
    CXCursor function = clang_getCursorSemanticParent(parameter), pattern = pattern_of(function);
    if (clang_equalCursors(function, pattern))
        return parameter;
    FOR_EACH_CHILD (written, pattern)
        if (is_at_same_place(*written, parameter))
            return *written;
    return parameter;
}

static CXCursor written_field(CXCursor field)
{
    CXCursor written = field;
    for (CXCursor class = cursor_scope(field);
         !clang_Cursor_isNull(class = clang_getSpecializedCursorTemplate(class));) {
        FOR_EACH_CHILD (member, clang_getCursorDefinition(class))
            if (is_at_same_place(*member, field))
                written = *member;
    }
    return written;
}

CXCursor default_owner(CXCursor declaration)
{
    if (declaration.kind == CXCursor_ParmDecl)
        return written_parameter(declaration);
    return declaration.kind == CXCursor_FieldDecl ? written_field(declaration)
                                                  : pattern_of(declaration);
}
