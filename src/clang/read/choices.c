#include "clang/read/choices.h"

#include <string.h>

#include "model/names.h"
#include "model/recorded.h"
#include "support/arrays.h"
#include "clang/components.h"
#include "clang/namespaces.h"
#include "clang/query/queries.h"
#include "clang/read/parameters.h"
#include "clang/read/related.h"
#include "clang/spell/types.h"

static void choose(Reader *reader, const char *pattern, CXType type)
{
    char *name = related_name(reader->unit, clang_getCanonicalType(type));
    if (!name)
        return;
    Choice *choice = g_new(Choice, 1);
    *choice = (Choice){g_strdup(pattern), name};
    g_ptr_array_add(reader->result->choices, choice);
}

/* As in an exceptions file, a name without "::" matches in any namespace. */
void choices_match(Reader *reader, CXCursor class, const char *name)
{
    FOR_EACH (const char, pattern, reader->options->classes)
        if (g_pattern_match_simple(pattern + strspn(pattern, ":"),
                                   strstr(pattern, "::") ? name : name_last_part(name)))
            choose(reader, pattern, clang_getCursorType(class));
}

/* A shared parse doesn't show whether the header has a forward declaration of its own, so a class
 * that the user gives as a template argument must be defined. */
static bool has_defined_arguments(Unit *unit, CXType instance)
{
    g_autoptr(GArray) components = type_components(instance);
    FOR_EACH_VALUE (const CXType, component, components)
        if (component->kind == CXType_Record && !class_is_complete(unit, *component))
            return false;
    return true;
}

static void look_up(Reader *reader, const char *pattern, const char *scope)
{
    CXType class = ask_class_in(reader->unit, scope, pattern);
    if (!strchr(pattern, '<') || has_defined_arguments(reader->unit, class))
        choose(reader, pattern, class);
}

void choices_look_up(Reader *reader, const GArray *members)
{
    if (!reader->options->classes->len)
        return;
    g_autoptr(GPtrArray) scopes = strings_new();
    strings_add(scopes, "");
    FOR_EACH_VALUE (const Member, member, members) {
        g_autofree char *name =
            member->cursor.kind == CXCursor_Namespace && !cursor_is_unnamed(member->cursor)
                ? qualified_name_of(member->cursor)
                : NULL;
        if (name && !strings_contain(scopes, name))
            strings_add(scopes, name);
    }
    FOR_EACH (const char, pattern, reader->options->classes)
        if (!is_wildcard(pattern))
            FOR_EACH (const char, scope, scopes)
                look_up(reader, pattern, scope);
}
