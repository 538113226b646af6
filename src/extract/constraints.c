/* A segment means the same in another order if the same facts about the names it mentions come
 * before it. So, for each mention and each fact about that name:
 *
 * - A user's macro must stay on the same side of the mention. As defining a macro mentions it, its
 *   definitions keep their order too.
 * - Anything else that was known must still be, from any of the segments that establish it.
 * - What was not known must stay unknown, if it could change what the name means.
 *
 * Standard headers are trusted to care about nothing but the user's macros. */
#include "extract/constraints.h"

#include <stdlib.h>
#include <xxhash.h>

#include "extract/order.h"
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
    while (visit < survey->stub)
        survey = survey->parent;
    Run run = find_named(survey->mentions, name);
    const Mention *mentions = run.first;
    for (guint i = 0; i < run.count && mentions[i].value <= last; i++)
        if (mentions[i].value >= first)
            return true;
    return false;
}

static bool is_opened(const Survey *survey, Name scope)
{
    for (; survey; survey = survey->parent)
        if (find_named(survey->facts, OPENED_NAME(scope)).count)
            return true;
    return false;
}

/* `size` in a file that never says `std` is not std::size. */
static bool can_refer_to(const Survey *survey, guint32 visit, const Fact *fact)
{
    return (!fact->detail || visit_mentions(survey, visit, fact->detail)) &&
           (!fact->scope || visit_mentions(survey, visit, fact->scope) ||
            is_opened(survey, fact->scope));
}

static bool is_flawed(const Survey *survey, guint32 visit)
{
    FOR_EACH_VALUE (const guint32, flawed, survey->flawed)
        if (*flawed == survey_visit(survey, visit)->first_visit)
            return true;
    return false;
}

static bool precedes(const Deriver *deriver, Segment a, Segment b)
{
    return deriver->order->positions[a] < deriver->order->positions[b];
}

/* `facts` are the places that establish one fact. */
static void constrain(Deriver *deriver, const Fact *facts, guint count, Segment reader)
{
    const Survey *survey = deriver->survey;
    if (facts->kind == FACT_MACRO) {
        for (guint i = 0; i < count; i++) {
            if (precedes(deriver, facts[i].segment, reader))
                require(deriver, &facts[i].segment, 1, reader);
            else if (facts[i].segment != reader)
                require(deriver, &reader, 1, facts[i].segment);
        }
        return;
    }

    guint32 visit = survey_visit_of(survey, reader);
    bool was_known = false;
    g_array_set_size(deriver->earlier, 0);
    for (guint i = 0; i < count; i++) {
        if (facts[i].segment == reader)
            return;
        was_known |= precedes(deriver, facts[i].segment, reader);
        g_array_append_val(deriver->earlier, facts[i].segment);
    }
    if (survey_visit(survey, visit)->is_standard || !can_refer_to(survey, visit, facts))
        return;
    if (was_known)
        require(deriver, &g_array_index(deriver->earlier, Segment, 0), count, reader);
    else if (facts->kind != FACT_MINOR_DECLARATION || is_flawed(survey, visit))
        for (guint i = 0; i < count; i++)
            require(deriver, &reader, 1, facts[i].segment);
}

static int compare_by_fact(gconstpointer first, gconstpointer second)
{
    const Fact *a = first, *b = second;
    return (a->fact > b->fact) - (a->fact < b->fact);
}

static void constrain_readers(Deriver *deriver, Name name, Run readers)
{
    GArray *all = g_array_set_size(deriver->facts, 0);
    for (const Survey *level = deriver->survey; level && readers.count; level = level->parent) {
        Run run = find_named(level->facts, name);
        g_array_append_vals(all, run.first, run.count);
    }
    g_array_sort(all, compare_by_fact);
    for (guint start = 0, end; start < all->len; start = end) {
        const Fact *facts = &g_array_index(all, Fact, start);
        for (end = start; end < all->len && g_array_index(all, Fact, end).fact == facts->fact;)
            end++;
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
        for (const Survey *below = survey->parent; below; below = below->parent)
            constrain_readers(&deriver, name, find_named(below->mentions, name));
        i += find_named(survey->facts, name).count;
    }
}
