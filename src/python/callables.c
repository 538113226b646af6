#include "python/callables.h"

#include <string.h>

#include "model/naming.h"
#include "python/spelling.h"
#include "support/arrays.h"

/* The overloads of one name. */
typedef struct {
    const Binding *binding;
    GPtrArray *overloads; /* Callable: one for every real function, with every parameter */
} Candidates;

static void parameter_free(PythonParameter *parameter)
{
    python_type_free(parameter->type);
    g_free(parameter->name);
    g_free(parameter);
}

void callable_free(Callable *callable)
{
    g_ptr_array_unref(callable->parameters);
    python_type_free(callable->result);
    g_free(callable->doc);
    g_free(callable);
}

static bool is_synthesized(const Binding *binding, const Function *function)
{
    return g_ptr_array_find(binding->synthesized, function, NULL);
}

static bool is_constructor_of_op(const Binding *binding, const Function *function)
{
    return binding->class->is_op && !function->name && !is_synthesized(binding, function);
}

static PythonType *result_of(const Binding *binding, const Function *method, Action action)
{
    PythonType *result =
        action == ACTION_UPDATE
            ? python_type_new(binding->module, type_parse(binding->class->cpp->qualified_name),
                              NULL, ROLE_RESULT)
            : python_type_new(binding->module, method->canonical_return_type, method->traits,
                              method->is_factory ? ROLE_PRODUCT : ROLE_RESULT);
    python_type_require_bound(result);
    return result;
}

static Callable *overload_new(const Binding *binding, const Function *function, Action action)
{
    Callable *overload = g_new(Callable, 1);
    *overload = (Callable){.function = function,
                           .action = action,
                           .parameters = ARRAY_OF(parameter_free),
                           .result = function->name ? result_of(binding, function, action) : NULL};
    g_autoptr(GHashTable) taken = string_set_new();
    string_set_add(taken, "self");
    FOR_EACH (const Variable, argument, function->args) {
        g_autofree char *name = spelling_python_name(argument_effective_name(argument));
        PythonType *type =
            python_type_new(binding->module, argument->canonical_type, argument->traits,
                            action == ACTION_FILL ? ROLE_NEW_VALUE : ROLE_ARGUMENT);
        /* An op is worth having even if the user must first bind what it takes. */
        if (!is_constructor_of_op(binding, function))
            python_type_require_bound(type);
        PythonParameter *parameter = g_new(PythonParameter, 1);
        *parameter =
            (PythonParameter){argument, type, PARAMETER_REQUIRED, string_set_claim(taken, name)};
        g_ptr_array_add(overload->parameters, parameter);
    }
    return overload;
}

static PythonParameter *parameter_at(const Callable *overload, guint index)
{
    return overload->parameters->pdata[index];
}

static void start_paragraph(GString *doc)
{
    g_string_append(doc, doc->len ? "\n\n" : "");
}

char *python_doc(const char *text, bool deprecated, const char *message)
{
    GString *doc = g_string_new(text);
    if (deprecated) {
        start_paragraph(doc);
        g_string_append_printf(doc, "Deprecated%s%s", *message ? ": " : ".", message);
    }
    return g_string_free(doc, FALSE);
}

static char *overload_doc(const Callable *overload)
{
    const Function *function = overload->function;
    g_autofree char *start =
        python_doc(function->doc, function->deprecated, function->deprecation_message);
    GString *doc = g_string_new(start);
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
    Passing passing = type_passing(other->cpp);
    bool by_value = type_passing(mine->cpp) == PASSED_BY_VALUE || passing == PASSED_BY_VALUE;
    return type_same_value(mine->cpp, other->cpp) && by_value && passing != PASSED_BY_REFERENCE;
}

static bool rivals(const Callable *overload, const Callable *other, guint count)
{
    const GPtrArray *arguments = other->function->args;
    bool hidden = other->function->kind == FUNCTION_INHERITED &&
                  overload->function->kind != FUNCTION_INHERITED;
    bool is_namesake = g_strcmp0(other->function->name, overload->function->name) == 0 &&
                       other->function->is_const == overload->function->is_const;
    if (other->function == overload->function || hidden || !is_namesake || arguments->len < count ||
        (arguments->len > count && !parameter_at(other, count)->argument->has_default))
        return false;
    for (guint i = 0; i < count; i++) {
        const PythonParameter *mine = parameter_at(overload, i);
        const PythonParameter *theirs = parameter_at(other, i);
        if (mine->type->cpp != theirs->type->cpp && !ties_with(mine->type, theirs->type))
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

/* Takes `reason`. `type` is the one at fault, or NULL. */
static void omit(const Binding *binding, const Function *function, const char *outcome,
                 char *reason, const PythonType *type)
{
    const Class *class = binding->class->cpp;
    if (is_synthesized(binding, function)) {
        g_free(reason);
        return;
    }
    g_autofree char *signature = function_signature(function);
    omissions_add(
        binding->omissions,
        (Omission){
            .kind = function->name ? MEMBER_METHOD : MEMBER_CONSTRUCTOR,
            .is_warning = is_constructor_of_op(binding, function) && !g_str_equal(reason, EXCLUDED),
            .outcome = outcome,
            .name = function->name ? function_full_name(class, function)
                                   : g_strdup_printf("%s(%s)", class->qualified_name, signature),
            .reason = reason,
            .remedy = type ? omission_remedy(binding->module, type) : NULL,
            .location = function->location.line ? function->location : class->location,
        });
}

void python_omit(const Binding *binding, const Function *function, const char *reason)
{
    omit(binding, function, LEFT_OUT, g_strdup(reason), NULL);
}

static void omit_for(const Binding *binding, const Callable *overload, const char *outcome,
                     const PythonParameter *parameter)
{
    omit(binding, overload->function, outcome,
         g_strdup_printf("Python can't pass '%s', of type %s, as %s", parameter->name,
                         parameter->argument->type->spelling, parameter->type->obstacle),
         parameter->type);
}

/* A default such as an empty std::vector<T> can't even be destroyed while T is incomplete. */
static bool has_usable_default(const PythonParameter *parameter)
{
    const Type *value = type_value(parameter->type->cpp);
    bool holds_incomplete = parameter->type->obstacle && parameter->type->is_incomplete &&
                            type_is_instance(value) && !type_is(value, "std::function") &&
                            !g_str_has_suffix(value->name, "::shared_ptr");
    return parameter->argument->has_default && !holds_incomplete;
}

static ParameterKind kind_of(const Candidates *candidates, const Callable *overload, guint index)
{
    const PythonParameter *parameter = parameter_at(overload, index);
    if (!has_usable_default(parameter))
        return PARAMETER_REQUIRED;
    if (parameter->argument->qualified_default &&
        !strings_contain(parameter->argument->traits, TRAIT_INACCESSIBLE))
        return parameter->type->obstacle ? PARAMETER_FIXED : PARAMETER_DEFAULTED;
    return is_ambiguous(candidates, overload, index) ? PARAMETER_REQUIRED : PARAMETER_CUT;
}

/* Sets the kind of each parameter, and drops those that Python is not to see. Returns whether
 * Python can make any call. */
static bool fit_parameters(const Candidates *candidates, Callable *overload)
{
    const Binding *binding = candidates->binding;
    guint count = overload->parameters->len;
    bool required = false; /* as all before a required one are */
    for (guint i = count; i-- > 0;) {
        PythonParameter *parameter = parameter_at(overload, i);
        parameter->kind = required ? PARAMETER_REQUIRED : kind_of(candidates, overload, i);
        required = parameter->kind == PARAMETER_REQUIRED;
        if (parameter->kind == PARAMETER_CUT && parameter->type->obstacle)
            count = i;
    }
    FOR_EACH (const PythonParameter, parameter, overload->parameters)
        if (parameter->kind == PARAMETER_REQUIRED && parameter->type->obstacle) {
            omit_for(binding, overload, LEFT_OUT, parameter);
            return false;
        }
    if (!is_synthesized(binding, overload->function) && is_ambiguous(candidates, overload, count)) {
        python_omit(binding, overload->function, "a call to it would be ambiguous in C++");
        return false;
    }
    for (guint i = 0; i < overload->parameters->len && i <= count; i++)
        if (parameter_at(overload, i)->type->obstacle)
            omit_for(binding, overload,
                     i < count ? "always gets a default" : "is bound without its last arguments",
                     parameter_at(overload, i));
    g_ptr_array_set_size(overload->parameters, (int)count);
    return true;
}

static bool can_be_called(const Candidates *candidates, Callable *overload)
{
    const Binding *binding = candidates->binding;
    const Function *function = overload->function;
    if (bound_types_excludes_function(binding->module->bound_types, binding->class->cpp, function))
        python_omit(binding, function, EXCLUDED);
    else if (function->name && function->variadic)
        python_omit(binding, function, "Python can't pass variadic arguments");
    else if (overload->result && overload->result->obstacle)
        omit(binding, function, LEFT_OUT,
             g_strdup_printf("Python can't take its result, of type %s, as %s",
                             function->return_type->spelling, overload->result->obstacle),
             overload->result);
    else
        return fit_parameters(candidates, overload);
    return false;
}

static Callable *try_overload(const Candidates *candidates, const Function *function, Action action)
{
    Callable *overload = overload_new(candidates->binding, function, action);
    if (!can_be_called(candidates, overload)) {
        callable_free(overload);
        return NULL;
    }
    overload->doc = overload_doc(overload);
    return overload;
}

Callable *python_callable(const Binding *binding, const Function *function, Action action)
{
    return try_overload(&(Candidates){binding, NULL}, function, action);
}

/* Order */

static int compare_ranks(gconstpointer a, gconstpointer b)
{
    const Callable *first = *(const Callable *const *)a;
    const Callable *second = *(const Callable *const *)b;
    for (guint i = 0; i < first->parameters->len && i < second->parameters->len; i++) {
        int order = strcmp(parameter_at(first, i)->type->rank->str,
                           parameter_at(second, i)->type->rank->str);
        if (order)
            return order;
    }
    int order = (int)first->parameters->len - (int)second->parameters->len;
    return order ? order : first->function->is_const - second->function->is_const;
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

/* As `const T &` and `T &&` do. */
static bool take_the_same_values(const Callable *first, const Callable *second)
{
    for (guint i = 0; i < first->parameters->len; i++)
        if (!type_same_value(parameter_at(first, i)->type->cpp, parameter_at(second, i)->type->cpp))
            return false;
    return true;
}

/* `seen` has the last overload of each identity. */
static bool is_distinct(const Binding *binding, Callable *overload, GHashTable *seen)
{
    g_autofree char *identity = python_identity(overload);
    const Callable *twin = g_hash_table_lookup(seen, identity);
    if (!twin || (overload->function->is_const && !twin->function->is_const)) {
        overload->is_twin = twin != NULL;
        g_hash_table_insert(seen, g_steal_pointer(&identity), overload);
        return true;
    }
    const Function *kept = twin->function;
    if (g_strcmp0(kept->name, overload->function->name) == 0 &&
        take_the_same_values(twin, overload))
        return false;
    g_autofree char *signature = function_signature(kept);
    omit(binding, overload->function, LEFT_OUT,
         g_strdup_printf("Python can't tell it from %s(%s)",
                         kept->name ? kept->name : binding->class->cpp->name, signature),
         NULL);
    return false;
}

GPtrArray *python_overloads(const Binding *binding, const GPtrArray *functions, Action action)
{
    g_autoptr(GPtrArray) all = ARRAY_OF(callable_free);
    FOR_EACH (const Function, function, functions)
        if (functions->len > 1 && !is_synthesized(binding, function))
            g_ptr_array_add(all, overload_new(binding, function, action));

    GPtrArray *bound = ARRAY_OF(callable_free);
    FOR_EACH (const Function, function, functions) {
        Callable *overload = try_overload(&(Candidates){binding, all}, function, action);
        if (overload)
            g_ptr_array_add(bound, overload);
    }
    g_ptr_array_sort(bound, compare_ranks);

    g_autoptr(GHashTable) seen = string_set_new();
    for (guint i = 0; i < bound->len;) {
        if (is_distinct(binding, bound->pdata[i], seen))
            i++;
        else
            g_ptr_array_remove_index(bound, i);
    }
    return bound;
}
