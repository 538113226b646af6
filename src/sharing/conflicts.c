#include "sharing/conflicts.h"

#include "support/arrays.h"

static const char *file_of(const Survey *survey, Segment segment)
{
    return survey->paths->pdata[survey_visit_of(survey, segment)];
}

static char *find_unreached_file(const Order *order)
{
    const Survey *survey = order->survey;
    guint32 end = survey->visits->len;
    for (const Survey *level = survey; level; end = level->stub, level = level->parent) {
        if (level->is_irregular)
            return g_strdup("a declaration starts in one file and ends in another");
        for (guint32 index = level->stub + 1; index < end; index++) {
            const Visit *visit = survey_visit(survey, index);
            const char *path = survey->paths->pdata[index];
            /* A unit's errors count for all of its headers, so each must reach them. */
            bool is_companion =
                level == survey && !visit->is_standard && !survey_is_flawed(survey, index);
            if (!is_companion &&
                !order_reaches(order, visit->is_repeat ? visit->first_visit : index))
                return g_strdup_printf("it would not include %s", path);
        }
    }
    return NULL;
}

static bool is_kept(const Order *order, const Survey *level, const Constraint *constraint)
{
    guint32 later = order->positions[constraint->later];
    for (guint32 i = 0; later && i < constraint->count; i++) {
        guint32 earlier =
            order->positions[g_array_index(level->pool, Segment, constraint->first + i)];
        if (earlier && earlier <= later)
            return true;
    }
    return !later;
}

static char *find_broken_constraint(const Order *order)
{
    const Survey *survey = order->survey;
    for (const Survey *level = survey; level; level = level->parent)
        FOR_EACH_VALUE (const Constraint, constraint, level->constraints)
            if (!is_kept(order, level, constraint))
                return g_strdup_printf(
                    "it would reach %s without having seen %s, and they use the same names",
                    file_of(survey, constraint->later),
                    file_of(survey, g_array_index(level->pool, Segment, constraint->first)));
    return NULL;
}

/* Whether a reached segment, of this file unless it is NULL, has the same fact under `name`. */
static bool has_reached_twin(const Order *order, const Fact *fact, Name name, const char *file)
{
    for (const Survey *level = order->survey; level; level = level->parent) {
        Run run = find_named(level->facts, name);
        for (const Fact *twin = run.first; run.count--; twin++)
            if (twin->fact == fact->fact && order->positions[twin->segment] &&
                (!file || g_str_equal(file_of(order->survey, twin->segment), file)))
                return true;
    }
    return false;
}

static bool is_mentioned(const Order *order, Name name)
{
    Run run = find_named(order->survey->mentions, name);
    for (const Mention *mention = run.first; run.count--; mention++)
        if (order->positions[mention->value])
            return true;
    return false;
}

/* The constraints cover a name that is used. These are the ways in which another header's
 * declaration acts unnamed, or shows in the AST whether it comes before or after. */
static bool leaks(const Order *order, const Fact *fact, const char *header)
{
    switch (fact->form) {
    case FORM_FAR_REACHING:
        return true;
    case FORM_TYPE: /* its attributes would join the header's own definition */
        return has_reached_twin(order, fact, COMPLETE(fact->name), header);
    case FORM_DEFINITION:
        return has_reached_twin(order, fact, COMPLETE(fact->name), NULL);
    case FORM_OVERLOAD:
        return is_mentioned(order, CALLED(fact->name));
    default:
        return false;
    }
}

static char *find_leak(const Order *order, const char *header)
{
    FOR_EACH_VALUE (const Fact, fact, order->survey->facts)
        if (!order->positions[fact->segment] && leaks(order, fact, header))
            return g_strdup_printf("%s, in the same batch, declares something that may bear on it",
                                   file_of(order->survey, fact->segment));
    return NULL;
}

/* The header's own code is checked by position, not by name: all shared files must come first. */
static char *find_late_include(const Order *order, const char *header)
{
    const Survey *survey = order->survey;
    guint32 first_code = G_MAXUINT32;
    Run run = find_named(survey->mentions, ANY_NAME);
    for (const Mention *code = run.first; run.count--; code++)
        if (order->positions[code->value] && g_str_equal(file_of(survey, code->value), header))
            first_code = MIN(first_code, order->positions[code->value]);
    guint32 own = survey_find(survey, header);
    for (guint32 visit = 0; visit < own && own != NO_VISIT; visit++)
        if (order->positions[survey_first_segment(survey, visit)] > first_code)
            return g_strdup_printf("it has code before it includes %s",
                                   (char *)survey->paths->pdata[visit]);
    return NULL;
}

char *isolation_find_conflict(const Order *order, const char *header)
{
    char *conflict = find_unreached_file(order);
    if (!conflict && order->misplaced != NO_VISIT)
        conflict = g_strdup_printf("%s is included inside a declaration",
                                   (char *)order->survey->paths->pdata[order->misplaced]);
    if (!conflict)
        conflict = find_late_include(order, header);
    if (!conflict)
        conflict = find_broken_constraint(order);
    return conflict ? conflict : find_leak(order, header);
}
