#include "clang/read/related.h"

#include "model/header_result.h"
#include "model/names.h"
#include "support/arrays.h"
#include "clang/internals.h"
#include "clang/spell/types.h"

/* Name -> CXCursor */
static GHashTable *classes_of(Unit *unit)
{
    return unit_memo(unit, "related classes", MEMO_BY_NAME, g_free);
}

char *related_name(Unit *unit, CXType type)
{
    if (type.kind != CXType_Record)
        return NULL;
    CXCursor class = clang_getTypeDeclaration(type);
    guint32 file = unit_file_of(unit, class);
    if (file == NO_INDEX || graph_file(unit->view->graph, file)->is_standard)
        return NULL;
    bool inaccessible = false;
    g_autofree char *name = type_spell(clang_getCanonicalType(clang_getCursorType(class)),
                                       clang_getNullCursor(), &inaccessible);
    for (CXCursor scope = class; !clang_Cursor_isNull(scope); scope = cursor_scope(scope))
        inaccessible |= cursor_is_unnamed(scope);
    if (inaccessible || g_str_has_prefix(name, "std::"))
        return NULL;
    if (!g_hash_table_contains(classes_of(unit), name))
        g_hash_table_insert(classes_of(unit), g_strdup(name), g_memdup2(&class, sizeof class));
    return g_steal_pointer(&name);
}

/* `done` keeps a type such as Pair<Pair<A, A>, Pair<A, A>> from taking exponential time. */
static void add_classes(Unit *unit, CXType type, GPtrArray *names, GHashTable *done)
{
    if (type.kind == CXType_Invalid || type.kind == CXType_MemberPointer ||
        !g_hash_table_add(done, type_identity(type)))
        return;
    g_autofree char *name = related_name(unit, type);
    if (name && !strings_contain(names, name))
        strings_add(names, name);
    add_classes(unit, clang_getPointeeType(type), names, done);
    add_classes(unit, clang_getArrayElementType(type), names, done);
    for (int i = 0; i < clang_Type_getNumTemplateArguments(type); i++)
        add_classes(unit, clang_Type_getTemplateArgumentAsType(type, (unsigned)i), names, done);
}

void related_add_classes(Unit *unit, CXType type, GPtrArray *names)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    add_classes(unit, clang_getCanonicalType(type), names, done);
}

void related_add_arguments(Unit *unit, CXCursor function, GPtrArray *names)
{
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++)
        related_add_classes(
            unit, clang_getCursorType(clang_Cursor_getArgument(function, (unsigned)i)), names);
}

CXCursor related_class(Unit *unit, const char *name)
{
    const CXCursor *class = g_hash_table_lookup(classes_of(unit), name);
    return class ? *class : clang_getNullCursor();
}

void related_add_signature(Unit *unit, CXCursor function, Candidate *candidate)
{
    g_autoptr(GPtrArray) names = strings_new();
    related_add_classes(unit, clang_getCursorResultType(function), names);
    related_add_arguments(unit, function, names);
    g_autofree char *library = name_outermost_scope(candidate->op->qualified_name);
    FOR_EACH (const char, name, names) {
        g_autofree char *scope = name_outermost_scope(name);
        if (g_str_equal(scope, library) && !strings_contain(candidate->method_classes, name))
            strings_add(candidate->method_classes, name);
    }
}
