#include "analysis/diff/python_calls.h"

#include "analysis/diff/annotations.h"
#include "support/arrays.h"

enum {
    OVERLOAD_LIMIT = 100 /* bounds the work that is quadratic */
};

void python_describe(Overload *overload, const BindingPlan *plan)
{
    const Callable *callable = binding_plan_callable(plan, overload->function);
    if (!callable) {
        overload->callers = BREAKS_CPP;
        return;
    }
    for (guint i = 0; i < MIN(callable->parameters->len, overload->count); i++) {
        const PythonParameter *parameter = callable->parameters->pdata[i];
        if (parameter->kind != PARAMETER_FIXED && parameter->kind != PARAMETER_HIDDEN)
            overload->slots[i].python = parameter->type;
    }
}

bool python_takes_values(const Slot *new, const Slot *old)
{
    return annotation_includes(new->python, old->python);
}

/* How many of the leading arguments of `old` can be passed to `new`, by position and by name. */
static guint accepted_prefix(const Overload *new, const Overload *old)
{
    guint i = 0;
    for (; i < MIN(old->count, new->count); i++) {
        const Slot *before = &old->slots[i], *after = &new->slots[i];
        if (!g_str_equal(after->name, before->name) ||
            !(slot_accepts(after, before) ||
              (before->python && after->python && python_takes_values(after, before))))
            break;
    }
    return i;
}

/* Whether one overload takes each call with between so many arguments. Python has no const. */
static bool is_taken(const GPtrArray *new, const Overload *old, guint least, guint most,
                     bool with_defaults)
{
    FOR_EACH (const Overload, overload, new)
        if (overload->callers & BREAKS_PYTHON &&
            overload->function->is_static >= old->function->is_static &&
            (with_defaults ? overload->required : overload->count) <= least &&
            accepted_prefix(overload, old) >= most)
            return true;
    return false;
}

bool python_is_served(const GPtrArray *new, const Overload *old, bool with_defaults)
{
    guint least = with_defaults ? old->required : old->count, most = old->count;
    if (new->len > OVERLOAD_LIMIT)
        return false;
    /* With two defaults, a caller may skip the first and name the second, which no set of shorter
     * overloads allows. */
    return is_taken(new, old, least, most, with_defaults) ||
           (most - least == 1 && is_taken(new, old, least, least, true) &&
            is_taken(new, old, most, most, true));
}

static const Callable *callable_in(const BindingPlan *plan, const Function *function)
{
    return plan ? binding_plan_callable(plan, function) : NULL;
}

bool python_gets_the_same(const Comparison *comparison, const Function *old, const Function *new)
{
    const Callable *before = callable_in(comparison->old_python, old);
    const Callable *after = callable_in(comparison->new_python, new);
    return before && after && before->result && after->result &&
           annotation_includes(before->result, after->result) &&
           annotation_includes(after->result, before->result);
}

bool python_has_both_or_neither(const Comparison *comparison, const char *name)
{
    return !comparison->old_python || !binding_plan_path(comparison->old_python, name) ==
                                          !binding_plan_path(comparison->new_python, name);
}

bool python_binds_both_or_neither(const Comparison *comparison, const Function *old,
                                  const Function *new)
{
    return !callable_in(comparison->old_python, old) == !callable_in(comparison->new_python, new);
}
