#include "generate/python/callables.h"

#include <string.h>

#include "generate/spelling.h"
#include "model/diagnostic.h"
#include "model/naming.h"
#include "support/arrays.h"

/* The op at hand. */
typedef struct {
    const Class *op;
    GPtrArray *overloads; /* Callable: one for every constructor, with every parameter */
    GPtrArray *warnings;
} Candidates;

static void parameter_free(PythonParameter *parameter)
{
    python_type_free(parameter->type);
    g_free(parameter->name);
    g_free(parameter);
}

static void overload_free(Callable *overload)
{
    g_ptr_array_unref(overload->parameters);
    g_free(overload->doc);
    g_free(overload);
}

static Callable *overload_new(const PythonModule *module, const Function *constructor)
{
    Callable *overload = g_new(Callable, 1);
    *overload = (Callable){constructor, ARRAY_OF(parameter_free), NULL};
    g_autoptr(GHashTable) taken = string_set_new();
    string_set_add(taken, "self");
    FOR_EACH (const Variable, argument, constructor->args) {
        g_autofree char *name = spelling_python_name(argument_effective_name(argument));
        PythonParameter *parameter = g_new(PythonParameter, 1);
        *parameter = (PythonParameter){argument, python_type_new(module, argument),
                                       PARAMETER_REQUIRED, spelling_claim(taken, name)};
        g_ptr_array_add(overload->parameters, parameter);
    }
    return overload;
}

static PythonParameter *slot_at(const Callable *overload, guint index)
{
    return overload->parameters->pdata[index];
}

static void start_paragraph(GString *doc)
{
    g_string_append(doc, doc->len ? "\n\n" : "");
}

static GString *doc_new(const char *text, bool deprecated, const char *message)
{
    GString *doc = g_string_new(text);
    if (deprecated) {
        start_paragraph(doc);
        g_string_append_printf(doc, "Deprecated%s%s", *message ? ": " : ".", message);
    }
    return doc;
}

char *python_op_doc(const Class *op)
{
    return g_string_free(doc_new(op->doc, op->deprecated, op->deprecation_message), FALSE);
}

static char *overload_doc(const Callable *overload)
{
    const Function *constructor = overload->function;
    GString *doc =
        doc_new(constructor->doc, constructor->deprecated, constructor->deprecation_message);
    bool titled = false;
    FOR_EACH (const PythonParameter, parameter, overload->parameters) {
        if (!*parameter->argument->doc)
            continue;
        if (!titled) {
            start_paragraph(doc);
            g_string_append(doc, "Args:");
        }
        titled = true;
        g_autoptr(GString) text = g_string_new(parameter->argument->doc);
        g_string_replace(text, "\n", "\n        ", 0);
        g_string_append_printf(doc, "\n    %s: %s", parameter->name, text->str);
    }
    return g_string_free(doc, FALSE);
}

/* Whether a value made for the one parameter fits the other just as well. */
static bool ties_with(const PythonType *mine, const PythonType *other)
{
    g_autofree char *my_value = type_value_text(mine->cpp);
    g_autofree char *other_value = type_value_text(other->cpp);
    Passing passing = type_passing(other->cpp);
    bool by_value = type_passing(mine->cpp) == PASSED_BY_VALUE || passing == PASSED_BY_VALUE;
    return g_str_equal(my_value, other_value) && by_value && passing != PASSED_BY_REFERENCE;
}

static bool rivals(const Callable *overload, const Callable *other, guint count)
{
    const GPtrArray *arguments = other->function->args;
    bool hidden = other->function->kind == FUNCTION_INHERITED &&
                  overload->function->kind != FUNCTION_INHERITED;
    if (other->function == overload->function || hidden || arguments->len < count ||
        (arguments->len > count && !slot_at(other, count)->argument->has_default))
        return false;
    for (guint i = 0; i < count; i++) {
        const PythonParameter *mine = slot_at(overload, i);
        const PythonParameter *theirs = slot_at(other, i);
        if (!g_str_equal(mine->argument->canonical_type, theirs->argument->canonical_type) &&
            !ties_with(mine->type, theirs->type))
            return false;
    }
    return true;
}

/* Whether C++ would reject a call with the first `count` arguments as ambiguous. */
static bool is_ambiguous(const Candidates *candidates, const Callable *overload, guint count)
{
    FOR_EACH (const Callable, other, candidates->overloads)
        if (rivals(overload, other, count))
            return true;
    return false;
}

/* Takes `reason`. */
static void warn(const Candidates *candidates, const Callable *overload, const char *outcome,
                 char *reason)
{
    const Function *constructor = overload->function;
    g_autofree char *signature = function_signature(constructor);
    Location location =
        constructor->location.line ? constructor->location : candidates->op->location;
    g_ptr_array_add(candidates->warnings,
                    diagnostic_new(SEVERITY_WARNING, location, "%s(%s) %s: %s",
                                   candidates->op->qualified_name, signature, outcome, reason));
    g_free(reason);
}

static char *describe_obstacle(const PythonParameter *parameter)
{
    return g_strdup_printf("Python can't pass '%s', of type %s, as %s", parameter->name,
                           parameter->argument->type, parameter->type->obstacle);
}

/* A default such as an empty std::vector<T> can't even be destroyed while T is incomplete. */
static bool has_usable_default(const PythonParameter *parameter)
{
    const Type *value = type_value(parameter->type->cpp);
    bool holds_incomplete = parameter->type->obstacle &&
                            strings_contain(parameter->argument->traits, TRAIT_INCOMPLETE) &&
                            type_is_instance(value) && !type_is(value, "std::shared_ptr") &&
                            !type_is(value, "std::function");
    return parameter->argument->has_default && !holds_incomplete;
}

static ParameterKind kind_of(const Candidates *candidates, const Callable *overload, guint index)
{
    const PythonParameter *parameter = slot_at(overload, index);
    if (!has_usable_default(parameter))
        return PARAMETER_REQUIRED;
    if (parameter->argument->qualified_default &&
        !strings_contain(parameter->argument->traits, TRAIT_INACCESSIBLE))
        return parameter->type->obstacle ? PARAMETER_FIXED : PARAMETER_DEFAULTED;
    return is_ambiguous(candidates, overload, index) ? PARAMETER_REQUIRED : PARAMETER_CUT;
}

/* Sets the kind of each parameter, and drops those that Python is not to see. Returns whether
 * Python can make any call. */
static bool fit_slots(const Candidates *candidates, Callable *overload)
{
    guint count = overload->parameters->len;
    bool required = false; /* as all before a required one are */
    for (guint i = count; i-- > 0;) {
        PythonParameter *parameter = slot_at(overload, i);
        parameter->kind = required ? PARAMETER_REQUIRED : kind_of(candidates, overload, i);
        required = parameter->kind == PARAMETER_REQUIRED;
        if (parameter->kind == PARAMETER_CUT && parameter->type->obstacle)
            count = i;
    }
    FOR_EACH (const PythonParameter, parameter, overload->parameters)
        if (parameter->kind == PARAMETER_REQUIRED && parameter->type->obstacle) {
            warn(candidates, overload, "is left out", describe_obstacle(parameter));
            return false;
        }
    if (is_ambiguous(candidates, overload, count)) {
        warn(candidates, overload, "is left out",
             g_strdup("a call to it would be ambiguous in C++"));
        return false;
    }
    for (guint i = 0; i < overload->parameters->len && i <= count; i++)
        if (slot_at(overload, i)->type->obstacle)
            warn(candidates, overload,
                 i < count ? "always gets a default" : "is bound without its last arguments",
                 describe_obstacle(slot_at(overload, i)));
    g_ptr_array_set_size(overload->parameters, (int)count);
    return true;
}

static int compare_ranks(gconstpointer a, gconstpointer b)
{
    const Callable *first = *(const Callable *const *)a;
    const Callable *second = *(const Callable *const *)b;
    for (guint i = 0; i < first->parameters->len && i < second->parameters->len; i++) {
        int order = strcmp(slot_at(first, i)->type->rank->str, slot_at(second, i)->type->rank->str);
        if (order)
            return order;
    }
    return (int)first->parameters->len - (int)second->parameters->len;
}

/* Equal for overloads that accept the same calls. */
static char *python_identity(const Callable *overload)
{
    GString *identity = g_string_new(NULL);
    FOR_EACH (const PythonParameter, parameter, overload->parameters)
        g_string_append_printf(identity, "%s %d %s %s\n", parameter->name, parameter->kind,
                               parameter->type->annotation->str, parameter->type->detail->str);
    return g_string_free(identity, FALSE);
}

static bool is_distinct(const Candidates *candidates, Callable *overload, GHashTable *seen)
{
    g_autofree char *identity = python_identity(overload);
    const Callable *twin = g_hash_table_lookup(seen, identity);
    if (!twin)
        return g_hash_table_insert(seen, g_steal_pointer(&identity), overload);
    g_autofree char *signature = function_signature(twin->function);
    warn(candidates, overload, "is left out",
         g_strdup_printf("Python can't tell it from %s(%s)", candidates->op->name, signature));
    return false;
}

GPtrArray *python_overloads(const PythonModule *module, const Class *op, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) all = ARRAY_OF(overload_free);
    FOR_EACH (const Function, constructor, op->constructors)
        g_ptr_array_add(all, overload_new(module, constructor));
    Candidates candidates = {op, all, warnings};

    GPtrArray *bound = ARRAY_OF(overload_free);
    FOR_EACH (const Function, constructor, op->constructors) {
        Callable *overload = overload_new(module, constructor);
        if (fit_slots(&candidates, overload)) {
            overload->doc = overload_doc(overload);
            g_ptr_array_add(bound, overload);
        } else {
            overload_free(overload);
        }
    }
    g_ptr_array_sort(bound, compare_ranks);

    g_autoptr(GHashTable) seen = string_set_new();
    for (guint i = 0; i < bound->len;) {
        if (is_distinct(&candidates, bound->pdata[i], seen))
            i++;
        else
            g_ptr_array_remove_index(bound, i);
    }
    return bound;
}
