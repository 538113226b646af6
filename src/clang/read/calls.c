#include "clang/read/calls.h"

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/query/driver.h"
#include "clang/query/queries.h"
#include "clang/specifiers.h"
#include "clang/spell/instances.h"

GHashTable *overload_sets_new(const GArray *members)
{
    GHashTable *sets = groups_new();
    FOR_EACH_VALUE (CXCursor, member, members) {
        g_autofree char *name = cursor_name(*member);
        groups_add(sets, name, member);
    }
    return sets;
}

static bool may_take(CXCursor member, int count)
{
    int declared = member.kind == CXCursor_CXXMethod ? clang_Cursor_getNumArguments(member) : count;
    if (declared <= count)
        return declared == count || clang_Cursor_isVariadic(member);
    CXCursor next = default_owner(clang_Cursor_getArgument(member, (unsigned)count));
    return !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(next));
}

static bool is_only_candidate(GHashTable *overload_sets, const Function *method,
                              CXCursor declaration)
{
    if (method->kind != FUNCTION_DECLARED || cursor_is_operator(declaration) ||
        type_is_undeduced(clang_getCursorResultType(declaration)))
        return false;
    const GPtrArray *overloads = g_hash_table_lookup(overload_sets, method->name);
    guint candidates = 0;
    FOR_EACH (const CXCursor, member, overloads)
        candidates += may_take(*member, (int)method->args->len);
    g_autofree char *constraint =
        clang_Cursor_isNull(clang_getSpecializedCursorTemplate(declaration))
            ? NULL
            : function_constraint(declaration);
    return candidates == 1 && (!constraint || !*constraint);
}

/* Errors in what a query instantiates are reported only to the first who asks, so the result is
 * read from the AST alone. */
static bool is_valid(const QueryResult *result, G_GNUC_UNUSED CXCursor subject)
{
    return !clang_Cursor_isNull(cursor_first_callee(result->declaration));
}

static bool compiles(const QueryResult *result, G_GNUC_UNUSED CXCursor subject)
{
    return result->compiles;
}

bool method_is_callable(Unit *unit, GHashTable *overload_sets, const char *class_name,
                        const Function *method, CXCursor declaration)
{
    if (!is_only_candidate(overload_sets, method, declaration))
        return ask_calls(unit, class_name, method, declaration);
    /* Then only a macro of its name or an argument can be in the way, and those queries are the
     * same for many methods. */
    const QueryResult *name = ask_line(unit, "struct " ASKED_NAME " { void %s(); };", method->name);
    bool is_callable = query_expect(unit, name, compiles, clang_getNullCursor());
    FOR_EACH (const Variable, argument, method->args) {
        const char *type = argument->type->spelling;
        const QueryResult *passing = ask_line(
            unit, "typedef decltype(opextract_take<%s>(" ASKED_VALUE "<%s>())) " ASKED_NAME ";",
            type, type);
        is_callable &= query_expect(unit, passing, is_valid, clang_getNullCursor());
    }
    return is_callable;
}
