#include "clang/spell/using_declared.h"

#include "support/arrays.h"

typedef struct {
    const char *name;
    CXCursor member; /* null if any will do, and then it is set to what is found */
    GHashTable *searched;
} Search;

static bool is_same_member(CXCursor a, CXCursor b)
{
    /* By place, so that a template's member equals its instance's. */
    return clang_equalLocations(clang_getCursorLocation(clang_getCanonicalCursor(a)),
                                clang_getCursorLocation(clang_getCanonicalCursor(b)));
}

static bool matches(Search *search, CXCursor using, CXCursor class)
{
    g_autofree char *name = cursor_name(using);
    if (!g_str_equal(name, search->name))
        return false;
    g_autoptr(GArray) targets = cursor_using_targets(using);
    if (clang_Cursor_isNull(search->member)) {
        search->member = targets->len ? g_array_index(targets, CXCursor, 0) : search->member;
        return targets->len > 0;
    }
    bool leads_there = !targets->len; /* in a template, it may have none yet */
    FOR_EACH_VALUE (const CXCursor, target, targets)
        leads_there |= is_same_member(*target, search->member);
    return leads_there && cursor_is_public(using) && cursor_is_accessible(class);
}

static CXCursor search_class(Search *search, CXCursor class)
{
    if (clang_getCursorType(class).kind != CXType_Record || cursor_is_in_template(class) ||
        !cursor_set_add(search->searched, clang_getCanonicalCursor(class)))
        return clang_getNullCursor();
    g_autoptr(GArray) children = cursor_children(cursor_written_definition(class));
    FOR_EACH_VALUE (const CXCursor, child, children)
        if (child->kind == CXCursor_UsingDeclaration && matches(search, *child, class))
            return class;
    CXCursor found = search_class(search, cursor_scope(class));
    FOR_EACH_VALUE (const CXCursor, child, children)
        if (clang_Cursor_isNull(found) && child->kind == CXCursor_CXXBaseSpecifier)
            found = search_class(search, clang_getTypeDeclaration(cursor_canonical_type(*child)));
    return found;
}

static CXCursor search_all(Search *search, CXCursor class, CXCursor context)
{
    g_autoptr(GHashTable) searched = cursor_set_new();
    search->searched = searched;
    CXCursor found = search_class(search, class);
    g_autoptr(GArray) parts = cursor_descendants(context);
    FOR_EACH_VALUE (const CXCursor, part, parts)
        if (clang_Cursor_isNull(found) && part->kind == CXCursor_TypeRef)
            found = search_class(search, clang_getTypeDeclaration(cursor_canonical_type(*part)));
    return found;
}

CXCursor using_class_of(CXCursor member, CXCursor class, CXCursor context)
{
    g_autofree char *name = cursor_name(member);
    return search_all(&(Search){name, member, NULL}, class, context);
}

CXCursor used_member_named(const char *name, CXCursor class, CXCursor context)
{
    Search search = {name, clang_getNullCursor(), NULL};
    search_all(&search, class, context);
    return search.member;
}
