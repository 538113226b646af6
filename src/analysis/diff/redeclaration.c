/* Each overload becomes a member f of one struct, with just the arguments that the call fills. Its
 * number is in its result, to tell which was chosen, and in one more argument, as two that differ
 * only in what is left out must stay two:
 *
 *     auto f(long, char (*)[2] = 0) const -> char (*)[2];
 */
#include "analysis/diff/redeclaration.h"

#include <string.h>

#include "support/arrays.h"
#include "clang/phrases.h"

enum {
    GROUP_SIZE = 64 /* the compiler checks each declaration against all those before it */
};

bool overload_can_be_written(const Overload *overload, guint count)
{
    for (guint i = 0; i < MIN(count, overload->count); i++)
        if (strings_contain(overload->slots[i].argument->traits, TRAIT_INACCESSIBLE))
            return false;
    return true;
}

bool overload_takes(const Overload *overload, guint count)
{
    return count >= overload->required &&
           (count <= overload->count || overload->function->variadic);
}

static const char *class_in(QueryContext context, const Overload *overload)
{
    const Comparison *comparison = context.pair->comparison;
    if (!context.stands_in)
        return context.pair->base ? context.pair->base : context.pair->called;
    g_autofree char *name = renaming_of_old(comparison->renaming, overload->class->qualified_name);
    return stand_in_for(comparison->stand_ins, comparison->renaming, type_parse(name))->spelling;
}

/* An operator's object is its first argument. */
static void declare(GString *out, QueryContext context, const Overload *overload, const Call *call,
                    guint number)
{
    const Function *function = overload->function;
    bool has_operand = call->is_by_sign && overload->class;
    guint count = call->is_by_sign ? overload->count : call->count;
    bool is_static = function->is_static || call->is_by_sign;
    g_string_append(out, is_static ? " static auto f(" : " auto f(");
    if (has_operand)
        g_string_append_printf(out, "%s%s &, ", function->is_const ? "const " : "",
                               class_in(context, overload));
    for (guint i = 0; i < MIN(count, overload->count); i++)
        g_string_append_printf(out, "%s, ",
                               slot_type(context, &overload->slots[i], call->form)->spelling);
    if (count > overload->count)
        g_string_append(out, "...)");
    else
        g_string_append_printf(out, "char (*)[%u] = 0)", number);
    if (!is_static)
        g_string_append_printf(out, "%s %s", function->is_const ? " const" : "",
                               ref_qualifier_names[function->ref_qualifier]);
    g_string_append_printf(out, " -> char (*)[%u];", number);
}

static guint count_operands(const Overload *overload)
{
    return overload->count + (overload->class != NULL);
}

static bool is_candidate(QueryContext context, const Overload *overload, const Call *call)
{
    if (!context.stands_in && !overload_can_be_written(overload, call->count))
        return false;
    return call->is_by_sign ? count_operands(overload) == count_operands(call->overload)
                            : overload_takes(overload, call->count);
}

static bool begin_alike(const Overload *a, const Overload *b, guint count)
{
    guint i = 0;
    while (i < MIN(count, MIN(a->count, b->count)) && a->slots[i].type == b->slots[i].type)
        i++;
    return i == count;
}

/* Of two constructors that a call can't tell apart, the class's own beats the inherited one. */
static bool is_outranked(const Overload *overload, const GPtrArray *overloads, guint count)
{
    if (overload->function->kind != FUNCTION_INHERITED || overload->function->name)
        return false;
    FOR_EACH (const Overload, other, overloads)
        if (other->function->kind != FUNCTION_INHERITED && overload_takes(other, count) &&
            begin_alike(overload, other, count))
            return true;
    return false;
}

static char *call_of_f(QueryContext context, const Call *call)
{
    const Overload *own = call->overload;
    g_autofree char *values = slot_values(context, own, call->count, call->form);
    bool has_operand = call->is_by_sign && own->class;
    g_autofree char *object = call_object(call, has_operand ? class_in(context, own) : "overloads");
    if (has_operand)
        return g_strdup_printf("overloads::f(%s, %s)", object, values);
    return own->function->is_static ? g_strdup_printf("overloads::f(%s)", values)
                                    : g_strdup_printf("%s.f(%s)", object, values);
}

static Resolution resolve(QueryContext context, const GPtrArray *candidates, const Call *call)
{
    if (!candidates->len)
        return (Resolution){{VERDICT_BROKEN, NULL, &unknown_type_result, &unknown_type_result},
                            NULL};
    g_autoptr(GString) members = g_string_new(NULL);
    for (guint i = 0; i < candidates->len; i++)
        declare(members, context, candidates->pdata[i], call, i + 1);
    g_autofree char *expression = call_of_f(context, call);
    UseResult premise = context_ask(context, "struct overloads {%s };", members->str);
    UseResult result = context_ask(context, "struct overloads {%s }; " USE_ALIAS "decltype(%s);",
                                   members->str, expression);
    if (premise.verdict != VERDICT_COMPILES)
        return (Resolution){NO_RESULT, NULL};
    const char *bound = result.new->meaning ? strchr(result.new->meaning, '[') : NULL;
    guint64 number = bound ? g_ascii_strtoull(bound + 1, NULL, 10) : 0;
    result.code = NULL;
    return (Resolution){result,
                        number && number <= candidates->len ? candidates->pdata[number - 1] : NULL};
}

/* A candidate that isn't viable has no say. So the call is tried on each group, and then on the
 * groups together that have a viable one. If that is a single group, its result is known already.
 */
static Resolution resolve_in_groups(QueryContext context, const GPtrArray *candidates,
                                    const Call *call)
{
    g_autoptr(GPtrArray) finalists = g_ptr_array_new();
    bool is_known = true;
    for (guint first = 0; first < candidates->len; first += GROUP_SIZE) {
        GPtrArray group = {candidates->pdata + first, MIN(GROUP_SIZE, candidates->len - first)};
        UseResult result = resolve(context, &group, call).result;
        is_known &= result.verdict != VERDICT_UNKNOWN;
        if (!has_phrase(result.new->error, PHRASE_NO_VIABLE_FUNCTION))
            g_ptr_array_extend(finalists, &group, NULL, NULL);
    }
    return is_known ? resolve(context, finalists, call) : (Resolution){NO_RESULT, NULL};
}

Resolution resolve_among(QueryContext context, const GPtrArray *overloads, const Call *call)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    FOR_EACH (Overload, overload, overloads)
        if (is_candidate(context, overload, call) &&
            !is_outranked(overload, overloads, call->count))
            g_ptr_array_add(candidates, overload);
    return (candidates->len > GROUP_SIZE ? resolve_in_groups : resolve)(context, candidates, call);
}
