#include "preprocessor/macro_check.h"

#include <string.h>

#include "support/arrays.h"

struct MacroCheck {
    const MacroTable *table;
    const View *shared, *alone;
    bool *tests_begun, *changes_begun; /* a difference ends the check, so these need no result */
    guint32 *expanded_in; /* for each change: the last use that went through its body */
    guint32 uses;
};

MacroCheck *macro_check_new(const MacroTable *table, const View *shared, const View *alone)
{
    MacroCheck *check = g_new(MacroCheck, 1);
    *check = (MacroCheck){table,
                          shared,
                          alone,
                          g_new0(bool, table->tests->len),
                          g_new0(bool, table->changes->len),
                          g_new0(guint32, table->changes->len),
                          0};
    return check;
}

void macro_check_free(MacroCheck *check)
{
    g_free(check->tests_begun);
    g_free(check->changes_begun);
    g_free(check->expanded_in);
    g_free(check);
}

static bool is_standard(const IncludeGraph *graph, const MacroChange *change)
{
    return change->at.pass != NO_INDEX && graph_is_standard(graph, change->at.pass);
}

/* Libraries such as Boost still define these, and <stdint.h> tests them, but since C++11 they have
 * no effect. */
static bool is_obsolete_switch(Name name)
{
    static const char *const switches[] = {"__STDC_CONSTANT_MACROS", "__STDC_FORMAT_MACROS",
                                           "__STDC_LIMIT_MACROS"};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        if (name == name_hash(switches[i], strlen(switches[i])))
            return true;
    return false;
}

/* Whether another order of includes could change the macro before the test. Standard headers agree
 * among themselves. */
static bool is_exposed(const MacroTable *table, const IncludeGraph *graph, const MacroTest *test)
{
    bool is_standard_test = graph_is_standard(graph, test->at.pass);
    for (guint32 i = macros_find(table, test->name); i != NO_INDEX;
         i = macro_change(table, i)->previous) {
        const MacroChange *change = macro_change(table, i);
        bool is_own_guard = change->at.pass == test->at.pass && change->at.offset > test->at.offset;
        if (!is_own_guard &&
            !(is_standard_test && (change->at.pass == NO_INDEX || is_standard(graph, change))))
            return !is_standard_test || !is_obsolete_switch(test->name);
    }
    return false;
}

static Rank rank_before(const View *view, const MacroChange *change, Rank limit)
{
    Rank rank = change->at.pass == NO_INDEX ? 1 : view_rank(view, change->at);
    return rank < limit ? rank : 0;
}

/* The change that is in force at a point, or NULL. Standard headers define a macro if no other has,
 * so where one skipped its #define, it may stand in for the one that didn't. */
static const MacroChange *change_in_force(const MacroCheck *check, const View *view, Name name,
                                          Point at)
{
    const MacroChange *last = NULL, *stand_in = NULL;
    Rank limit = view_rank(view, at), latest = 0;
    for (guint32 i = macros_find(check->table, name); i != NO_INDEX;) {
        const MacroChange *change = macro_change(check->table, i);
        Rank rank = rank_before(view, change, limit);
        if (rank > latest && !change->was_skipped) {
            latest = rank;
            last = change;
        } else if (rank && change->definition && is_standard(view->graph, change)) {
            stand_in = change;
        }
        i = change->previous;
    }
    if (last || view == check->shared || !stand_in)
        return last;
    const MacroChange *real = change_in_force(check, check->shared, name, at);
    return real && is_standard(view->graph, real) ? real : NULL;
}

static guint64 meaning(const MacroChange *change, MacroUse use)
{
    if (!change || (use == MACRO_NAMED && change->takes_arguments))
        return 0;
    return use == MACRO_TESTED ? change->definition != 0 : change->definition;
}

static const MacroChange *check_use(MacroCheck *check, Name name, Point at, MacroUse use,
                                    guint32 serial)
{
    const MacroTable *table = check->table;
    if (macros_find(table, name) == NO_INDEX)
        return NULL;
    const MacroChange *shared = change_in_force(check, check->shared, name, at);
    const MacroChange *alone = change_in_force(check, check->alone, name, at), *found = NULL;
    if (meaning(shared, use) != meaning(alone, use))
        return shared ? shared : alone;

    /* What came before the change in force was overridden by it. */
    Rank limit = view_rank(check->alone, at),
         since = alone ? rank_before(check->alone, alone, limit) : 0;
    for (guint32 i = macros_find(table, name); i != NO_INDEX && !found;
         i = macro_change(table, i)->previous) {
        const MacroChange *change = macro_change(table, i);
        if (check->changes_begun[i] || change->at.pass == NO_INDEX ||
            rank_before(check->alone, change, limit) < MAX(since, 1))
            continue;
        check->changes_begun[i] = true;
        found = macro_check_conditions(check, change->at, change->at.offset);
    }
    if (use == MACRO_TESTED || !alone || !meaning(alone, use))
        return found;
    guint32 *expanded_in = &check->expanded_in[alone - macro_change(table, 0)];
    guint32 word_count = *expanded_in == serial ? 0 : alone->word_count;
    *expanded_in = serial;
    for (guint32 i = 0; i < word_count && !found; i++)
        found = check_use(check, g_array_index(table->words, Name, alone->first_word + i), at,
                          MACRO_CALLED, serial);
    return found;
}

const MacroChange *macro_check_use(MacroCheck *check, Name name, Point at, MacroUse use)
{
    return check_use(check, name, at, use, ++check->uses);
}

const MacroChange *macro_check_test(MacroCheck *check, guint index)
{
    const MacroTest *test = &g_array_index(check->table->tests, MacroTest, index);
    if (check->tests_begun[index])
        return NULL;
    check->tests_begun[index] = true;
    return macro_check_use(check, test->name, test->at,
                           test->only_existence ? MACRO_TESTED : MACRO_CALLED);
}

static guint first_test_of(const GArray *tests, guint32 pass)
{
    guint low = 0, high = tests->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(tests, MacroTest, middle).at.pass < pass)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const MacroChange *macro_check_conditions(MacroCheck *check, Point start, guint end)
{
    const GArray *tests = check->table->tests;
    const MacroChange *found = NULL;
    if (graph_is_standard(check->alone->graph, start.pass))
        return NULL;
    for (guint i = first_test_of(tests, start.pass); i < tests->len && !found; i++) {
        const MacroTest *test = &g_array_index(tests, MacroTest, i);
        if (test->at.pass != start.pass || test->at.offset > end)
            break;
        if (test->end > start.offset)
            found = macro_check_test(check, i);
    }
    return found;
}

GArray *macro_tests_of_includes(const MacroTable *table, const IncludeGraph *graph)
{
    GArray *indexes = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < table->tests->len; i++) {
        const MacroTest *test = &g_array_index(table->tests, MacroTest, i);
        if ((test->governs_include || graph_is_standard(graph, test->at.pass)) &&
            is_exposed(table, graph, test))
            g_array_append_val(indexes, i);
    }
    return indexes;
}

GArray *macro_borrowings(const MacroTable *table, const View *shared)
{
    GArray *borrowings = g_array_new(FALSE, FALSE, sizeof(Borrowing));
    const MacroCheck check = {.table = table, .shared = shared};
    FOR_EACH_VALUE (const MacroCall, call, table->calls) {
        const MacroChange *change = change_in_force(&check, shared, call->name, call->at);
        if (change && change->at.pass != NO_INDEX && change->at.pass != call->at.pass)
            g_array_append_vals(borrowings, (&(Borrowing){*call, change->at}), 1);
    }
    return borrowings;
}

const MacroChange *macro_check_borrowing(MacroCheck *check, const Borrowing *borrowing)
{
    const MacroCall *use = &borrowing->use;
    if (!view_reaches(check->alone, use->at.pass))
        return NULL;
    Rank defined = view_rank(check->alone, borrowing->definition);
    if (defined && defined < view_rank(check->alone, use->at))
        return NULL;
    /* It may have a definition that an #if skipped, as this one had come first. */
    Rank limit = view_rank(check->alone, use->at);
    for (guint32 i = macros_find(check->table, use->name); i != NO_INDEX;
         i = macro_change(check->table, i)->previous)
        if (macro_change(check->table, i)->definition &&
            rank_before(check->alone, macro_change(check->table, i), limit))
            return NULL;
    return change_in_force(check, check->shared, use->name, use->at);
}
