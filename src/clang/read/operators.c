#include "clang/read/operators.h"

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/query/driver.h"
#include "clang/query/instance_members.h"
#include "clang/read/free_functions.h"
#include "clang/spell/types.h"

static const char *const signs[] = {
    "+",  "-",  "*",  "/",  "%",  "^",  "&",  "|",  "~",  "!",   "<",   ">",
    "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>",  "<<=", ">>=",
    "==", "!=", "<=", ">=", "&&", "||", "++", "--", ",",  "->*", "<=>"};

static CXCursor operand_class(CXType parameter)
{
    CXType pointee = clang_getPointeeType(parameter);
    CXType type = pointee.kind == CXType_Invalid ? parameter : pointee;
    return type.kind == CXType_Record ? clang_getCanonicalCursor(clang_getTypeDeclaration(type))
                                      : clang_getNullCursor();
}

/* `table` maps each class to a GArray of the operators that take it. */
static void add_operator(GHashTable *table, CXCursor function)
{
    CXType type = cursor_canonical_type(function);
    for (int i = 0; function.kind == CXCursor_FunctionDecl && i < clang_getNumArgTypes(type); i++) {
        CXCursor class = operand_class(clang_getArgType(type, (unsigned)i));
        if (!g_hash_table_contains(table, &class))
            cursor_map_insert(table, class, g_array_new(FALSE, FALSE, sizeof(CXCursor)));
        g_array_append_val(g_hash_table_lookup(table, &class), function);
    }
}

/* A unit doesn't list what its precompiled header declares, but a using-declaration finds it. Those
 * for the signs that have no operator fail, and spoil no other. NULL until the result is known. */
static GHashTable *table_of_namespace(Unit *unit, const char *scope)
{
    GHashTable *tables =
        unit_memo(unit, "operators", MEMO_BY_NAME, (GDestroyNotify)g_hash_table_unref);
    GHashTable *table = g_hash_table_lookup(tables, scope);
    if (table)
        return table;
    g_autoptr(GString) usings = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        g_string_append_printf(usings, "using %s%s::operator%s; ", *scope ? "::" : "", scope,
                               signs[i]);
    const QueryResult *result = ask_line(unit, "namespace " ASKED_NAME " { %s}", usings->str);
    if (!result->is_known)
        return NULL;
    table = cursor_map_new((GDestroyNotify)g_array_unref);
    g_hash_table_insert(tables, g_strdup(scope), table);
    FOR_EACH_CHILD (using, result->declaration) {
        g_autoptr(GArray) targets = cursor_using_targets(*using);
        FOR_EACH_VALUE (const CXCursor, target, targets)
            add_operator(table, *target);
    }
    return table;
}

static void add_found(GArray *operators, GHashTable *listed, GHashTable *table, CXCursor class)
{
    const GArray *found = table ? g_hash_table_lookup(table, &class) : NULL;
    if (found)
        FOR_EACH_VALUE (const CXCursor, function, found)
            if (cursor_set_add(listed, *function))
                g_array_append_val(operators, *function);
}

static GArray *find_operators(Unit *unit, CXCursor class)
{
    GArray *operators = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_autoptr(GHashTable) listed = cursor_set_new();
    g_autoptr(GHashTable) of_friends = cursor_map_new((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) friends = friend_functions_of(cursor_written_definition(class));
    FOR_EACH_VALUE (const CXCursor, friend, friends) {
        if (friend->kind != CXCursor_FunctionDecl || !cursor_is_operator(*friend))
            continue;
        CXCursor own = class_is_instance(class) ? instance_friend(unit, class, *friend) : *friend;
        add_operator(of_friends, clang_getCanonicalCursor(own));
    }
    add_found(operators, listed, of_friends, clang_getCanonicalCursor(class));

    /* Callers find an operator in the namespace around an inline one too. */
    CXCursor scope = cursor_namespace(class);
    while (clang_Cursor_isInlineNamespace(scope))
        scope = cursor_namespace(scope);
    g_autofree char *name = qualified_name_of(scope);
    add_found(operators, listed, table_of_namespace(unit, name), clang_getCanonicalCursor(class));
    add_found(operators, listed, table_of_namespace(unit, ""), clang_getCanonicalCursor(class));
    return operators;
}

GArray *operators_taking(Unit *unit, CXCursor class)
{
    GHashTable *known =
        unit_memo(unit, "operators of classes", MEMO_BY_CURSOR, (GDestroyNotify)g_array_unref);
    GArray *operators = g_hash_table_lookup(known, &class);
    if (operators)
        return g_array_ref(operators);
    operators = find_operators(unit, class);
    if (!unit_awaits_result(unit))
        cursor_map_insert(known, class, g_array_ref(operators));
    return operators;
}
