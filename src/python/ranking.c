#include "python/ranking.h"

#include "model/naming.h"
#include "model/standard_types.h"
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

/* An unsigned number would turn a negative one into another, and a narrow string may lose
 * characters. */
static bool is_faithful(const PythonType *type)
{
    const Type *value = type_value(type->cpp);
    return standard_type(value)->kind == STD_STRING ? !type_is(type_first_argument(value), "char")
                                                    : standard_type(value)->traits & STD_SIGNED;
}

static int compare_given(const PythonType *a, const PythonType *b)
{
    int order = annotation_compare(a->annotation, b->annotation);
    return order ? order : is_faithful(b) - is_faithful(a);
}

/* `erase(const Item &)` takes any item, and `erase(iterator)` only the container's own. */
static bool takes_element(const Callable *callable)
{
    FOR_EACH (const PythonParameter, parameter, callable->shown)
        if (parameter->passage == PASSAGE_ELEMENT)
            return true;
    return false;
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
    order = order ? order : takes_element(first) - takes_element(second);
    order = order ? order : (int)count_outs(second) - (int)count_outs(first);
    /* Of those that give numbers back, the widest goes first. */
    for (guint i = 0; !order && out_at(first, i); i++)
        order = compare_given(out_at(first, i)->new_value, out_at(second, i)->new_value);
    if (!order && first->result && method_is_conversion(first->function))
        order = compare_given(first->result, second->result);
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
    const Type *value = type_value(a->type->cpp);
    return take_same_values(a, b) || scalar_find(value) ||
           (container_find(value) && !a->type->classes->len);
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

static bool are_other_numbers(const PythonType *a, const PythonType *b)
{
    StandardKind kind = standard_type(type_value(a->cpp))->kind;
    return (kind == STD_INTEGER || kind == STD_REAL) && !type_same_value(a->cpp, b->cpp);
}

/* Whether it gives the numbers that its twin does in other types. It must be a conversion or const,
 * and change no argument, as it is called after that one has refused. */
static bool gives_other_width(const Callable *callable, const Callable *twin)
{
    if (callable->result && method_is_conversion(callable->function))
        return are_other_numbers(callable->result, twin->result);
    bool differs = false, is_harmless = callable->function->is_const && twin->function->is_const &&
                                        outs_are_alike(callable, twin);
    for (guint i = 0; is_harmless && out_at(callable, i); i++)
        differs |= are_other_numbers(out_at(callable, i)->new_value, out_at(twin, i)->new_value);
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        is_harmless &= parameter->new_value ||
                       (type_takes_any_value(parameter->type->cpp) &&
                        !parameter->type->has_object_address && !parameter->type->has_callback &&
                        !parameter->type->has_unique_pointer && !parameter->type->uncopyable->len);
    return differs && is_harmless;
}

/* `twin` is the last one before it that takes the same calls, or NULL. Of overloads that differ
 * only in their out-arguments, the one with most serves for all. */
static bool is_distinct(const Binding *binding, Callable *callable, Callable *twin)
{
    if (!twin || (twin->changes_self && !callable->changes_self)) {
        callable->is_twin = twin != NULL;
        return true;
    }
    if (gives_other_width(callable, twin)) {
        callable->is_twin = callable->may_refuse = twin->may_refuse = true;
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

/* A method that has a const twin, and gives an object or memory, is taken to only find it. */
static void mark_accessors(const GPtrArray *overloads, GHashTable *last_alike)
{
    FOR_EACH (Callable, callable, overloads) {
        const Callable *last = g_hash_table_lookup(last_alike, callable);
        callable->moves_nothing |=
            last->is_twin && callable->changes_self &&
            (callable->result->classes->len || callable->yield.kind != YIELD_VALUE);
    }
}

static gboolean are_comparable(gconstpointer a, gconstpointer b)
{
    return count_outs(a) == count_outs(b) && inputs_equal(a, b);
}

/* As `std::vector<double> bounds()` does for `void bounds(std::vector<double> &)`. */
static bool returns_instead(const Callable *plain, const Callable *callable)
{
    return plain && plain->result && !type_is(plain->result->cpp, "void") &&
           !type_same_value(plain->result->cpp, callable->result->cpp);
}

/* Those that take the same inputs as another, and give as many values of other types. Or the other
 * has no out-arguments, and a result of its own. */
static GPtrArray *find_rivals(const GPtrArray *overloads)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(inputs_hash, are_comparable);
    g_autoptr(GHashTable) contested = g_hash_table_new(inputs_hash, are_comparable);
    g_autoptr(GHashTable) plain = g_hash_table_new(inputs_hash, inputs_equal);
    FOR_EACH (Callable, callable, overloads) {
        if (!count_outs(callable))
            g_hash_table_add(plain, callable);
        const Callable *first = g_hash_table_lookup(firsts, callable);
        if (!first || !outs_are_alike(first, callable))
            g_hash_table_add(first ? contested : firsts, callable);
    }
    GPtrArray *rivals = g_ptr_array_new();
    FOR_EACH (Callable, callable, overloads)
        if (g_hash_table_contains(contested, callable) ||
            (count_outs(callable) &&
             returns_instead(g_hash_table_lookup(plain, callable), callable)))
            g_ptr_array_add(rivals, callable);
    return rivals;
}

/* As in C++, only the value that is passed picks `get(key, int &)` over `get(key, bool &)`. */
static void require_telling_outs(const GPtrArray *overloads)
{
    g_autoptr(GPtrArray) rivals = find_rivals(overloads);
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

/* An integer that is too wide for `f(long)` would otherwise go to `f(double)`, and be rounded. */
static void mark_exact_reals(const GPtrArray *overloads)
{
    g_autoptr(GHashTable) integer_places = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Callable, callable, overloads)
        for (guint i = 0; i < callable->shown->len; i++) {
            PythonParameter *parameter = callable->shown->pdata[i];
            StandardKind kind = standard_type(type_value(parameter->type->cpp))->kind;
            gpointer place = GUINT_TO_POINTER(callable->shown->len << 16 | i);
            if (kind == STD_INTEGER)
                g_hash_table_add(integer_places, place);
            parameter->is_exact = kind == STD_REAL && g_hash_table_contains(integer_places, place);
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
    mark_exact_reals(overloads);
}
