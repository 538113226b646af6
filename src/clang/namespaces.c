#include "clang/namespaces.h"

#include "clang/cursor.h"

typedef struct {
    Unit *unit;
    guint depth;
} Listing;

/* libclang lists each function and variable that the compiler instantiated, for whichever file, as
 * if it were written at global scope, in its template's place. */
static bool is_instance(CXCursor cursor)
{
    if (!cursor_is_function(cursor) && cursor.kind != CXCursor_VarDecl &&
        cursor.kind != CXCursor_Destructor)
        return false;
    CXCursor template = clang_getSpecializedCursorTemplate(cursor);
    CXSourceLocation place = clang_getCursorLocation(cursor);
    return !clang_Cursor_isNull(template) &&
           (clang_equalLocations(place, clang_getCursorLocation(template)) ||
            clang_equalLocations(place,
                                 clang_getCursorLocation(clang_getCursorDefinition(template))));
}

static enum CXChildVisitResult list_member(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                           CXClientData data)
{
    const Listing *listing = data;
    Unit *unit = listing->unit;
    if (!clang_isDeclaration(cursor.kind) || (listing->depth == 1 && is_instance(cursor)))
        return CXChildVisit_Continue;
    if (cursor_is_linkage_block(cursor))
        return CXChildVisit_Recurse;
    /* By expansion, as what a macro declares belongs to the file that calls the macro. */
    Member member = {cursor, offset_of(unit, clang_getCursorLocation(cursor)), listing->depth};
    if (member.position.source) {
        char *path = member.position.source->path;
        GArray *own = g_hash_table_lookup(unit->members_by_file, path);
        if (!own) {
            own = g_array_new(FALSE, FALSE, sizeof(guint));
            g_hash_table_insert(unit->members_by_file, path, own);
        }
        g_array_append_val(own, unit->members->len);
        g_array_append_val(unit->members, member);
    }
    if (cursor.kind == CXCursor_Namespace)
        clang_visitChildren(cursor, list_member, &(Listing){unit, listing->depth + 1});
    return CXChildVisit_Continue;
}

const GArray *unit_members(Unit *unit)
{
    if (!unit->members) {
        unit->members = g_array_new(FALSE, FALSE, sizeof(Member));
        unit->members_by_file =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
        clang_visitChildren(clang_getTranslationUnitCursor(unit->translation), list_member,
                            &(Listing){unit, 1});
    }
    return unit->members;
}

GArray *unit_members_of(Unit *unit, const char *path)
{
    const GArray *all = unit_members(unit), *own = g_hash_table_lookup(unit->members_by_file, path);
    GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));
    for (guint i = 0; own && i < own->len; i++)
        g_array_append_val(members, g_array_index(all, Member, g_array_index(own, guint, i)));
    return members;
}
