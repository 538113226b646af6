#include "clang/read/choices.h"

#include <string.h>

#include "model/names.h"
#include "model/patterns.h"
#include "model/recorded.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/namespaces.h"
#include "clang/query/queries.h"
#include "clang/read/parameters.h"
#include "clang/read/related.h"
#include "clang/spell/types.h"

void choices_add(Reader *reader, const char *option, bool is_named, CXType class)
{
    char *name = related_name(reader->unit, clang_getCanonicalType(class));
    if (!name)
        return;
    Choice *choice = g_new(Choice, 1);
    *choice = (Choice){g_strdup(option), name, is_named};
    g_ptr_array_add(reader->result->choices, choice);
}

static void choose(Reader *reader, const char *pattern, CXType class)
{
    g_autofree char *option = option_text("--class", pattern);
    choices_add(reader, option, !is_wildcard(pattern), class);
}

void choices_match(Reader *reader, CXCursor declaration, const Class *class)
{
    FOR_EACH (const char, pattern, reader->options->classes)
        if (pattern_matches(pattern, class->qualified_name, class->inline_namespaces))
            choose(reader, pattern, clang_getCursorType(declaration));
    if (reader_is_in_api(reader, declaration, class->qualified_name))
        choices_add(reader, "--api", false, clang_getCursorType(declaration));
}

void choices_add_unless_op(Reader *reader, CXCursor class, const Candidate *candidate)
{
    Reason reason = candidate_reason(candidate, OPS_BY_BASE);
    if (reader->options->with_members && candidate->is_derived &&
        (reason == REASON_ABSTRACT || reason == REASON_NO_PUBLIC_CONSTRUCTOR))
        choices_add(reader, "--base", false, clang_getCursorType(class));
}

/* A shared parse doesn't show whether the header has a forward declaration of its own, so a class
 * that the user gives as a template argument must be defined. */
bool is_wholly_defined(Unit *unit, CXType instance)
{
    g_autoptr(GArray) components = type_components(instance);
    FOR_EACH_VALUE (const CXType, component, components)
        if (component->kind == CXType_Record && !class_is_complete(unit, *component))
            return false;
    return true;
}

static GPtrArray *namespaces_opened(const OwnText *own)
{
    GPtrArray *scopes = strings_new();
    strings_add(scopes, "");
    FOR_EACH_VALUE (const Member, member, own->members) {
        g_autofree char *name =
            member->cursor.kind == CXCursor_Namespace && !cursor_is_unnamed(member->cursor)
                ? qualified_name_of(member->cursor)
                : NULL;
        if (name && !strings_contain(scopes, name))
            strings_add(scopes, name);
    }
    return scopes;
}

static void look_up(Reader *reader, const OwnText *own, const char *pattern, bool is_chosen,
                    GArray *found)
{
    g_autoptr(GPtrArray) scopes = namespaces_opened(own);
    FOR_EACH (const char, scope, scopes) {
        CXType class = ask_class_in(reader->unit, scope, pattern);
        if (strchr(pattern, '<') && !is_wholly_defined(reader->unit, class))
            continue;
        g_array_append_val(found, class);
        if (is_chosen)
            choose(reader, pattern, class);
    }
}

GArray *choices_look_up(Reader *reader, const OwnText *own)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(CXType));
    FOR_EACH (const char, pattern, reader->options->classes)
        if (!is_wildcard(pattern))
            look_up(reader, own, pattern, true, found);
    FOR_EACH (const char, pattern, reader->options->ops)
        if (g_str_has_suffix(pattern, ">") && !strstr(pattern, "operator"))
            look_up(reader, own, pattern, false, found);
    return found;
}
