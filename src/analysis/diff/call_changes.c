/* Some calls break with no change in their own function. The cause is another overload, perhaps a
 * private or deleted one, or an argument's class. */
#include "analysis/diff/functions.h"
#include "support/arrays.h"

typedef struct {
    RuleId rule;
    const char *manner;
} Blame;

static Blame blame_for(Form form)
{
    switch (form) {
    case FORM_ON_TEMPORARY:
        return (Blame){RULE_TEMPORARY_CALL_BROKEN, " on a temporary"};
    case FORM_NUMBER:
        return (Blame){RULE_LITERAL_CALL_BROKEN, " with a number literal"};
    case FORM_BRACES:
        return (Blame){RULE_LITERAL_CALL_BROKEN, " with a braced list"};
    case FORM_NULL:
        return (Blame){RULE_LITERAL_CALL_BROKEN, " with nullptr"};
    case FORM_LITERALS:
        return (Blame){RULE_LITERAL_CALL_BROKEN, " with literals"};
    default:
        return (Blame){RULE_CALL_BROKEN, ""};
    }
}

static bool has_broken_overload(const FunctionPair *pair)
{
    FOR_EACH (const Overload, overload, pair->old_overloads)
        if (g_hash_table_contains(pair->owner->comparison->broken, overload->function))
            return true;
    return false;
}

/* A rare form speaks only for an overload whose other calls are sound. */
static const Call *find_unexplained(const FunctionPair *pair, const Overload *overload)
{
    const Call *rare = NULL;
    bool is_sound = !g_hash_table_contains(pair->owner->comparison->broken, overload->function);
    FOR_EACH_CALL (call, pair->calls, overload) {
        if (call->result.verdict != VERDICT_BROKEN)
            continue;
        if (call->form < FORM_FIRST_RARE && !call->is_explained)
            return call;
        is_sound &= call->form >= FORM_FIRST_RARE;
        if (!rare && !(call->was_anothers && has_broken_overload(pair)))
            rare = call;
    }
    return is_sound ? rare : NULL;
}

static guint count_uncallable(const FunctionPair *pair, bool is_old, const Function *like)
{
    const GPtrArray *unlisted = namesakes_of(pair->owner, is_old, like).unlisted;
    guint count = 0;
    FOR_EACH (const Skipped, skipped, unlisted)
        count += skipped->reason == REASON_UNCALLABLE;
    return count;
}

/* A method that another makes ambiguous is not listed, so stand-ins can't show the clash. */
static void report_uncallable(FunctionPair *pair)
{
    const Overload *first = pair->old_overloads->len ? pair->old_overloads->pdata[0] : NULL;
    const Function *like = first ? first->function : NULL;
    if (!like || !like->name || pair->owner->results || pair->owner->base ||
        count_uncallable(pair, false, like) <= count_uncallable(pair, true, like) ||
        has_broken_overload(pair))
        return;
    pair->old = first;
    pair->new = first->partner;
    g_autofree char *message =
        g_strdup_printf("an overload of %s() can no longer be called", like->name);
    report_function(pair, RULE_CALL_BROKEN, BREAKS_CPP, message);
}

/* One new overload may spoil the literals of several, so a set has each rare rule once. */
void report_unexplained_calls(FunctionPair *pair)
{
    bool is_reported[RULE_COUNT] = {false};
    report_uncallable(pair);
    FOR_EACH (const Overload, overload, pair->old_overloads) {
        const Call *call = find_unexplained(pair, overload);
        Blame blame = blame_for(call ? call->form : FORM_DECLARED);
        if (!call || is_reported[blame.rule])
            continue;
        is_reported[blame.rule] = call->form >= FORM_FIRST_RARE;
        pair->old = overload;
        pair->new = overload->partner;
        g_autofree char *text = overload_describe(overload);
        g_autofree char *message =
            g_strdup_printf("a call of %s%s no longer compiles", text, blame.manner);
        change_settle(report_function(pair, blame.rule, BREAKS_CPP, message), call->result);
    }
}
