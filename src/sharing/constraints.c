/* A segment means the same in another order if the same facts about the names it mentions come
 * before it. So, for each mention and each fact about that name:
 *
 * - A macro that is undefined or has several values must keep each change on the same side of the
 *   mention. The changes keep their own order too.
 * - Anything else that was known must still be, from any of the segments that establish it.
 * - What was not known must stay unknown, if it could change what the name means.
 *
 * Standard headers are trusted to care about nothing but the user's macros. */
#include "sharing/constraints.h"

#include <stdlib.h>
#include <xxhash.h>

#include "sharing/order.h"
#include "support/arrays.h"

typedef struct {
    Survey *survey;
    const Order *order; /* as compiled */
    GArray *facts;      /* Fact: all of those about the current name, grouped by `fact` */
    GArray *earlier;    /* Segment, scratch */
    GHashTable *added;  /* hashes of the constraints so far */
} Deriver;

static void require(Deriver *deriver, const Segment *earlier, guint count, Segment later)
{
    guint64 hash = XXH3_64bits_withSeed(earlier, count * sizeof *earlier, later);
    if (g_hash_table_contains(deriver->added, &hash))
        return;
    g_hash_table_add(deriver->added, g_memdup2(&hash, sizeof hash));
    Constraint constraint = {later, deriver->survey->pool->len, count};
    g_array_append_val(deriver->survey->constraints, constraint);
    g_array_append_vals(deriver->survey->pool, earlier, count);
}

static bool visit_mentions(const Survey *survey, guint32 visit, Name name)
{
    Segment first = survey_first_segment(survey, visit);
    Segment last = first + survey_visit(survey, visit)->edge_count;
    while (visit < survey->stub && survey->parent)
        survey = survey->parent;
    Run run = find_named(survey->mentions, name);
    const Mention *mentions = run.first;
    for (guint i = 0; i < run.count && mentions[i].value <= last; i++)
        if (mentions[i].value >= first)
            return true;
    return false;
}

static bool is_in_reach(const Survey *survey, guint32 visit, const Fact *fact)
{
    return !fact->scope || visit_mentions(survey, visit, fact->scope) ||
           (fact->qualified && visit_mentions(survey, visit, fact->qualifier) &&
            visit_mentions(survey, visit, fact->qualified));
}

/* A member named `set` is not std::set, unless a using-directive or an alias opens the way. */
static bool can_refer_to(const Survey *survey, guint32 visit, const Fact *fact)
{
    if (fact->detail && !visit_mentions(survey, visit, fact->detail))
        return false;
    if (is_in_reach(survey, visit, fact))
        return true;
    for (const Survey *level = survey; level && fact->qualified; level = level->parent) {
        Run run = find_named(level->facts, OPENED(fact->qualifier));
        for (const Fact *way = run.first; run.count--; way++)
            if (is_in_reach(survey, visit, way) || (visit_mentions(survey, visit, way->qualifier) &&
                                                    visit_mentions(survey, visit, fact->qualified)))
                return true;
    }
    return false;
}

/* A macro that is defined alike each time, as by a file without a guard. Any of them will do. */
static bool has_one_definition(const Fact *facts, guint count)
{
    for (guint i = 0; i < count; i++)
        if (!facts[i].definition || facts[i].definition != facts->definition)
            return false;
    return true;
}

static bool precedes(const Deriver *deriver, Segment a, Segment b)
{
    return deriver->order->positions[a] < deriver->order->positions[b];
}

/* Whether the reader might mean something else if this unknown fact came first. A declaration can
 * only mend an error there, or hide another of its name. */
static bool could_interfere(const Deriver *deriver, const Fact *fact, Segment reader)
{
    guint32 visit = survey_visit_of(deriver->survey, reader);
    if (survey_is_flawed(deriver->survey, visit))
        return true;
    if (fact->kind != FACT_DECLARATION || fact->name == ANY_NAME || fact->detail)
        return fact->kind != FACT_MINOR_DECLARATION;
    FOR_EACH_VALUE (const Fact, rival, deriver->facts)
        if (rival->scope != fact->scope && precedes(deriver, rival->segment, reader) &&
            can_refer_to(deriver->survey, visit, rival))
            return true;
    return false;
}

/* `facts` are the places that establish one fact. */
static void constrain(Deriver *deriver, const Fact *facts, guint count, Segment reader)
{
    const Survey *survey = deriver->survey;
    guint32 visit = survey_visit_of(survey, reader);
    if (facts->kind == FACT_MACRO_PREFIX && !visit_mentions(survey, visit, PASTING))
        return;
    if (facts->kind == FACT_MACRO_PREFIX ||
        (facts->kind == FACT_MACRO && !has_one_definition(facts, count))) {
        for (guint i = 0; i < count; i++) {
            if (precedes(deriver, facts[i].segment, reader))
                require(deriver, &facts[i].segment, 1, reader);
            else if (facts[i].segment != reader)
                require(deriver, &reader, 1, facts[i].segment);
        }
        return;
    }

    bool is_macro = facts->kind == FACT_MACRO || facts->kind == FACT_STANDARD_MACRO;
    bool was_known = false;
    g_array_set_size(deriver->earlier, 0);
    for (guint i = 0; i < count; i++) {
        /* A segment's own declaration serves it, unless it uses the type before declaring it. */
        if (facts[i].segment == reader && !is_macro &&
            (facts->form != FORM_TYPE || !visit_mentions(survey, visit, USED(facts->name))))
            return;
        if (facts[i].segment == reader)
            continue;
        was_known |= precedes(deriver, facts[i].segment, reader);
        g_array_append_val(deriver->earlier, facts[i].segment);
    }
    if (facts->kind != FACT_MACRO &&
        (survey_visit(survey, visit)->is_standard || !can_refer_to(survey, visit, facts)))
        return;
    if (was_known)
        require(deriver, &g_array_index(deriver->earlier, Segment, 0), deriver->earlier->len,
                reader);
    else if (could_interfere(deriver, facts, reader))
        FOR_EACH_VALUE (const Segment, establisher, deriver->earlier)
            require(deriver, &reader, 1, *establisher);
}

static int compare_by_fact(gconstpointer first, gconstpointer second)
{
    const Fact *a = first, *b = second;
    return (a->fact > b->fact) - (a->fact < b->fact);
}

static void keep_changes_in_order(Deriver *deriver, const Fact *facts, guint count)
{
    if (facts->kind == FACT_MACRO && !has_one_definition(facts, count))
        for (guint i = 0; i < count; i++)
            if (facts[i].segment >= survey_first_segment(deriver->survey, deriver->survey->stub))
                constrain(deriver, facts, count, facts[i].segment);
}

static void constrain_readers(Deriver *deriver, Name name, Run readers)
{
    GArray *all = g_array_set_size(deriver->facts, 0);
    for (const Survey *level = deriver->survey; level; level = level->parent) {
        Run run = find_named(level->facts, name);
        g_array_append_vals(all, run.first, run.count);
    }
    g_array_sort(all, compare_by_fact);
    for (guint start = 0, end; start < all->len; start = end) {
        const Fact *facts = &g_array_index(all, Fact, start);
        for (end = start; end < all->len && g_array_index(all, Fact, end).fact == facts->fact;)
            end++;
        keep_changes_in_order(deriver, facts, end - start);
        for (guint i = 0; i < readers.count; i++)
            constrain(deriver, facts, end - start, ((const Mention *)readers.first)[i].value);
    }
}

void constraints_derive(Survey *survey)
{
    g_autoptr(Order) order = order_as_compiled(survey);
    g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(Fact));
    g_autoptr(GArray) earlier = g_array_new(FALSE, FALSE, sizeof(Segment));
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Deriver deriver = {survey, order, facts, earlier, added};

    for (guint i = 0; i < survey->mentions->len;) {
        Name name = g_array_index(survey->mentions, Mention, i).name;
        Run readers = find_named(survey->mentions, name);
        constrain_readers(&deriver, name, readers);
        i += readers.count;
    }
    for (guint i = 0; i < survey->facts->len;) {
        Name name = g_array_index(survey->facts, Fact, i).name;
        constrain_readers(&deriver, name, (Run){0});
        for (const Survey *below = survey->parent; below; below = below->parent)
            constrain_readers(&deriver, name, find_named(below->mentions, name));
        i += find_named(survey->facts, name).count;
    }
}
