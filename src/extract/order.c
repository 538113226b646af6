#include "extract/order.h"

#include "support/arrays.h"

static bool is_reached(const Order *order, guint32 visit)
{
    return order->positions[survey_first_segment(order->survey, visit)] != 0;
}

static void replay(Order *order, guint32 index, Segment includer, bool nested)
{
    const Survey *survey = order->survey;
    const Visit *visit = survey_visit(survey, index);
    Segment segment = survey_first_segment(survey, index);
    order->includers[index] = includer;
    order->positions[segment] = ++order->count;
    if (visit->is_repeat && !is_reached(order, visit->first_visit))
        replay(order, visit->first_visit, includer, nested);

    for (guint32 i = 0; i < visit->edge_count; i++) {
        const Edge *edge = &g_array_index(survey->edges, Edge, visit->first_edge + i);
        bool enters = edge->target != NO_VISIT && !is_reached(order, edge->target);
        if ((nested || edge->is_nested) && enters != (bool)edge->entered)
            order->misplaced = edge->target;
        if (enters)
            replay(order, edge->target, segment, nested || edge->is_nested);
        order->positions[++segment] = ++order->count;
    }
}

static Order *order_new(const Survey *survey)
{
    Order *order = g_new(Order, 1);
    *order = (Order){survey, g_new0(guint32, survey->visits->len + survey->edges->len),
                     g_new0(guint32, survey->visits->len), NO_VISIT, 0};
    return order;
}

static void replay_stubs(Order *order, const Survey *level)
{
    if (level->parent)
        replay_stubs(order, level->parent);
    replay(order, level->stub, 0, false);
}

Order *order_as_compiled(const Survey *survey)
{
    Order *order = order_new(survey);
    replay_stubs(order, survey);
    return order;
}

Order *order_alone(const Survey *survey)
{
    Order *order = order_new(survey);
    replay(order, survey->stub, 0, false);
    return order;
}

void order_free(Order *order)
{
    g_free(order->positions);
    g_free(order->includers);
    g_free(order);
}

static const char *file_of(const Survey *survey, Segment segment)
{
    return survey->paths->pdata[survey_visit_of(survey, segment)];
}

static bool is_kept(const Order *order, const Survey *level, const Constraint *constraint)
{
    for (guint32 i = 0; i < constraint->count; i++) {
        guint32 position =
            order->positions[g_array_index(level->pool, Segment, constraint->first + i)];
        if (position && position <= order->positions[constraint->later])
            return true;
    }
    return false;
}

char *order_find_conflict(const Order *order)
{
    const Survey *survey = order->survey;
    guint32 end = survey->visits->len;
    for (const Survey *level = survey; level; end = level->stub, level = level->parent) {
        if (level->is_irregular)
            return g_strdup("a declaration starts in one file and ends in another");
        for (guint32 index = level->stub + 1; index < end; index++) {
            const Visit *visit = survey_visit(survey, index);
            if (!is_reached(order, visit->is_repeat ? visit->first_visit : index))
                return g_strdup_printf("it would not include %s",
                                       (char *)survey->paths->pdata[index]);
        }
    }
    if (order->misplaced != NO_VISIT)
        return g_strdup_printf("%s is included inside a declaration",
                               (char *)survey->paths->pdata[order->misplaced]);
    for (const Survey *level = survey; level; level = level->parent)
        FOR_EACH_VALUE (const Constraint, constraint, level->constraints)
            if (!is_kept(order, level, constraint))
                return g_strdup_printf(
                    "it would reach %s before %s, and they use each other's names",
                    file_of(survey, constraint->later),
                    file_of(survey, g_array_index(level->pool, Segment, constraint->first)));
    return NULL;
}

guint32 order_position(const Order *order, const Diagnostic *diagnostic)
{
    guint32 visit = survey_find(order->survey, diagnostic->location.file);
    if (visit == NO_VISIT)
        return G_MAXUINT32;
    return order->positions[survey_segment_at(order->survey, visit, (guint)diagnostic->offset)];
}

static void add_chain(const Order *order, guint32 visit, Diagnostic *diagnostic)
{
    const Survey *survey = order->survey;
    Segment segment = order->includers[visit];
    guint32 includer = survey_visit_of(survey, segment);
    if (visit == survey->stub || includer == survey->stub || !is_reached(order, visit))
        return;
    add_chain(order, includer, diagnostic);
    /* Each visit has one more segment than edges. */
    diagnostic_add_includer(diagnostic, survey->paths->pdata[includer],
                            (int)g_array_index(survey->edges, Edge, segment - includer).line);
}

void order_add_includers(const Order *order, Diagnostic *diagnostic)
{
    guint32 visit = survey_find(order->survey, diagnostic->location.file);
    if (visit != NO_VISIT)
        add_chain(order, visit, diagnostic);
}
