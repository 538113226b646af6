#include "sharing/order.h"

#include "support/arrays.h"

bool order_reaches(const Order *order, guint32 visit)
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
    if (visit->is_repeat && !order_reaches(order, visit->first_visit))
        replay(order, visit->first_visit, includer, nested);

    for (guint32 i = 0; i < visit->edge_count; i++) {
        const Edge *edge = &g_array_index(survey->edges, Edge, visit->first_edge + i);
        bool enters = edge->target != NO_VISIT && !order_reaches(order, edge->target);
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

Order *order_alone(const Survey *survey, guint forced, guint place)
{
    Order *order = order_new(survey);
    const Visit *stub = survey_visit(survey, survey->stub);
    for (guint i = 0; i < stub->edge_count; i++) {
        guint32 target = g_array_index(survey->edges, Edge, stub->first_edge + i).target;
        if ((i < forced || i == forced + place) && target != NO_VISIT &&
            !order_reaches(order, target))
            replay(order, target, survey_first_segment(survey, survey->stub), false);
    }
    return order;
}

void order_free(Order *order)
{
    g_free(order->positions);
    g_free(order->includers);
    g_free(order);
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
    if (visit == survey->stub || includer == survey->stub || !order_reaches(order, visit))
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
