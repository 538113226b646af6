#include "python/ranking.h"

#include "model/naming.h"
#include "python/refusals.h"
#include "support/arrays.h"

static guint count_outs(const Callable *callable)
{
    guint count = 0;
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        count += parameter->new_value != NULL;
    return count;
}

/* How many of those that Python passes come before the out-arguments that it may leave out. */
static guint count_inputs(const Callable *callable)
{
    guint count = callable->shown->len;
    for (; count > 0; count--) {
        const PythonParameter *last = callable->shown->pdata[count - 1];
        if (!last->new_value || last->kind == PARAMETER_REQUIRED)
            break;
    }
    return count;
}

static const PythonParameter *out_at(const Callable *callable, guint index)
{
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        if (parameter->new_value && index-- == 0)
            return parameter;
    return NULL;
}

/* Whether they give back values of the same Python types. */
static bool outs_are_alike(const Callable *a, const Callable *b)
{
    bool are_alike = count_outs(a) == count_outs(b);
    for (guint i = 0; are_alike && out_at(a, i); i++)
        are_alike = annotation_equals(out_at(a, i)->new_value->annotation,
                                      out_at(b, i)->new_value->annotation);
    return are_alike;
}

static int compare(gconstpointer a, gconstpointer b)
{
    const Callable *first = *(const Callable *const *)a, *second = *(const Callable *const *)b;
    guint first_count = count_inputs(first), second_count = count_inputs(second);
    int order = 0;
    for (guint i = 0; !order && i < first_count && i < second_count; i++)
        order = annotation_compare(((PythonParameter *)first->shown->pdata[i])->type->annotation,
                                   ((PythonParameter *)second->shown->pdata[i])->type->annotation);
    order = order ? order : (int)first_count - (int)second_count;
    order = order ? order : (int)count_outs(second) - (int)count_outs(first);
    /* Of those that give numbers back, the widest serves for the others. */
    for (guint i = 0; !order && out_at(first, i); i++)
        order = annotation_compare(out_at(first, i)->new_value->annotation,
                                   out_at(second, i)->new_value->annotation);
    if (!order && first->result && method_is_conversion(first->function))
        order = annotation_compare(first->returns, second->returns);
    return order ? order : second->changes_self - first->changes_self;
}

typedef bool ParameterTest(const PythonParameter *a, const PythonParameter *b);

static bool inputs_agree(const Callable *a, const Callable *b, ParameterTest *agree)
{
    guint count = count_inputs(a);
    if (count != count_inputs(b))
        return false;
    for (guint i = 0; i < count; i++)
        if (!agree(a->shown->pdata[i], b->shown->pdata[i]))
            return false;
    return true;
}

static bool take_same_calls(const PythonParameter *a, const PythonParameter *b)
{
    return a->kind == b->kind && g_str_equal(a->name, b->name) &&
           annotation_equals(a->type->annotation, b->type->annotation);
}

/* As `const T &` and `T &&` do. */
static bool take_same_values(const PythonParameter *a, const PythonParameter *b)
{
    return type_same_value(a->type->cpp, b->type->cpp);
}

static bool differ_only_in_width(const PythonParameter *a, const PythonParameter *b)
{
    return take_same_values(a, b) || scalar_find(type_value(a->type->cpp));
}

static gboolean inputs_equal(gconstpointer a, gconstpointer b)
{
    return inputs_agree(a, b, take_same_calls);
}

static guint inputs_hash(gconstpointer key)
{
    const Callable *callable = key;
    guint hash = 0;
    for (guint i = count_inputs(callable); i > 0; i--) {
        const PythonParameter *input = callable->shown->pdata[i - 1];
        hash = hash * 31 + g_str_hash(input->name) + annotation_hash(input->type->annotation);
    }
    return hash;
}

/* `twin` is the last one before it that takes the same calls, or NULL. Of overloads that differ
 * only in their out-arguments, the one with most serves for all. */
static bool is_distinct(const Binding *binding, Callable *callable, const Callable *twin)
{
    if (!twin || (twin->changes_self && !callable->changes_self)) {
        callable->is_twin = twin != NULL;
        return true;
    }
    const Function *kept = twin->function;
    if (g_strcmp0(kept->name, callable->function->name) == 0 &&
        inputs_agree(twin, callable, take_same_values) &&
        (count_outs(twin) > count_outs(callable) || !count_outs(twin)))
        return false;
    g_autofree char *signature = function_signature(kept);
    g_autofree char *reason =
        g_strdup_printf("Python can't tell it from %s(%s)",
                        kept->name ? kept->name : binding->class->cpp->name, signature);
    const Function *function = callable->function;
    if (function->args->len != callable->parameters->len)
        return false;
    bool is_served = inputs_agree(twin, callable, differ_only_in_width) &&
                     (count_outs(twin) > count_outs(callable) || outs_are_alike(twin, callable));
    omit_for_name(binding, callable, is_served ? "is served by a wider overload" : LEFT_OUT,
                  reason);
    return false;
}

/* A method that has a const twin, and gives an object, is taken to only find it. */
static void mark_accessors(const GPtrArray *overloads, GHashTable *last_alike)
{
    FOR_EACH (Callable, callable, overloads) {
        const Callable *last = g_hash_table_lookup(last_alike, callable);
        callable->moves_nothing |=
            last->is_twin && callable->changes_self && callable->result->classes->len;
    }
}

/* As in C++, only the value that is passed picks `get(key, int &)` over `get(key, bool &)`. */
static void require_telling_outs(const GPtrArray *overloads)
{
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    FOR_EACH (Callable, callable, overloads) {
        const GPtrArray *others = count_outs(callable) ? overloads : NULL;
        FOR_EACH (const Callable, other, others)
            if (count_outs(other) == count_outs(callable) && !outs_are_alike(other, callable) &&
                inputs_equal(other, callable))
                g_ptr_array_add(rivals, callable);
    }
    FOR_EACH (const Callable, callable, rivals) {
        bool is_required = false;
        for (guint i = callable->shown->len; i-- > 0;) {
            PythonParameter *parameter = callable->shown->pdata[i];
            is_required |= parameter->new_value && !parameter->argument->has_default;
            if (is_required)
                parameter->kind = PARAMETER_REQUIRED;
        }
    }
}

void overloads_rank(const Binding *binding, GPtrArray *overloads)
{
    if (overloads->len < 2)
        return;
    require_telling_outs(overloads);
    g_ptr_array_sort(overloads, compare);
    g_autoptr(GHashTable) last_alike = g_hash_table_new(inputs_hash, inputs_equal);
    for (guint i = 0; i < overloads->len;) {
        Callable *callable = overloads->pdata[i];
        if (is_distinct(binding, callable, g_hash_table_lookup(last_alike, callable)))
            g_hash_table_add(last_alike, overloads->pdata[i++]);
        else
            g_ptr_array_remove_index(overloads, i);
    }
    mark_accessors(overloads, last_alike);
}
