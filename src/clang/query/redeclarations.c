/* libclang leads from a definition to the first declaration, but not back once the body is skipped.
 * So the unit keeps a table. Its own definitions are listed at namespace level. Those of its
 * precompiled header are not, but a using-declaration always leads to the latest. */
#include "clang/query/redeclarations.h"

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/namespaces.h"
#include "clang/query/queries.h"
#include "clang/spell/types.h"

static bool has_default(CXCursor parameter)
{
    return !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(parameter));
}

static void note(GHashTable *table, CXCursor function)
{
    if (function.kind != CXCursor_Constructor && function.kind != CXCursor_CXXMethod)
        return;
    CXCursor first = clang_getCanonicalCursor(function);
    if (!clang_equalCursors(first, function) && !cursor_is_in_template(first) &&
        !g_hash_table_contains(table, &first))
        cursor_map_insert(table, first, g_memdup2(&function, sizeof function));
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++) {
        CXCursor original = clang_Cursor_getArgument(first, (unsigned)i);
        CXCursor later = clang_Cursor_getArgument(function, (unsigned)i);
        if (has_default(later) && !has_default(original) &&
            !g_hash_table_contains(table, &original))
            cursor_map_insert(table, original, g_memdup2(&later, sizeof later));
    }
}

static GHashTable *table_of(Unit *unit)
{
    bool is_new = !g_hash_table_contains(unit->memos, "redeclarations");
    GHashTable *table = unit_memo(unit, "redeclarations", MEMO_BY_CURSOR, g_free);
    const GArray *members = unit_members(unit);
    if (is_new)
        FOR_EACH_VALUE (const Member, member, members)
            note(table, member->cursor);
    return table;
}

CXCursor redeclaration_of(Unit *unit, CXCursor declaration)
{
    const CXCursor *later = g_hash_table_lookup(table_of(unit), &declaration);
    return later && unit_sees(unit, *later) ? *later : declaration;
}

void redeclarations_note_used(Unit *unit, CXCursor using)
{
    CXCursor overloads = clang_getCursorReferenced(using);
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(overloads); i++)
        note(table_of(unit), clang_getOverloadedDecl(overloads, i));
}

void redeclarations_look_up(Unit *unit, CXCursor class, const GArray *members)
{
    if (!unit->has_precompiled)
        return;
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GHashTable) listed = string_set_new();
    FOR_EACH_VALUE (const CXCursor, member, members) {
        g_autofree char *name = cursor_name(*member);
        if (member->kind == CXCursor_CXXMethod && cursor_is_public(*member) &&
            string_set_add(listed, name))
            strings_add(names, name);
    }
    g_autofree char *class_name = qualified_name_of(class);
    g_autoptr(GArray) usings = ask_members(unit, class_name, names);
    FOR_EACH_VALUE (const CXCursor, using, usings)
        redeclarations_note_used(unit, *using);
}
