#include "python/callables.h"

#include <string.h>

#include "model/naming.h"
#include "model/standard_types.h"
#include "python/docstrings.h"
#include "python/extents.h"
#include "python/lifetimes.h"
#include "python/operators.h"
#include "python/ownership.h"
#include "python/parameters.h"
#include "python/pointers.h"
#include "python/ranking.h"
#include "python/refusals.h"
#include "python/results.h"
#include "python/spelling.h"
#include "python/synthesized.h"
#include "python/usability.h"
#include "support/arrays.h"

/* One of the signatures that a function may have in Python. */
typedef struct {
    guint count;       /* of the arguments that the call has */
    bool hides_counts; /* those that are in the way of a later argument */
} Form;

void callable_free(Callable *callable)
{
    g_ptr_array_unref(callable->parameters);
    g_ptr_array_unref(callable->shown);
    python_type_free(callable->result);
    g_clear_pointer(&callable->yield.length, g_array_unref);
    annotation_free(callable->returns);
    g_array_unref(callable->keeps);
    g_free(callable->doc);
    g_free(callable);
}

static PythonParameter *parameter_at(const Callable *callable, guint index)
{
    return callable->parameters->pdata[index];
}

Binding binding_without_omissions(const Binding *binding)
{
    return (Binding){binding->module, binding->class, NULL, binding->synthesized};
}

const Class *binding_class_of(const Binding *binding, const Function *function)
{
    return binding->class && function->role != ROLE_FREE ? binding->class->cpp : NULL;
}

bool is_for_subclasses(const Binding *binding, const Function *function)
{
    return !function->name &&
           g_ptr_array_find(binding->class->cpp->subclass_constructors, function, NULL);
}

bool is_constructor_of_op(const Binding *binding, const Function *function)
{
    return !function->name && binding->class->is_op && !is_for_subclasses(binding, function) &&
           !binding_made_up(binding, function);
}

GPtrArray *callable_signature(const PythonModule *module, const Callable *callable)
{
    GPtrArray *words = strings_new();
    if (callable->has_self)
        strings_add(words, "self");
    FOR_EACH (const PythonParameter, parameter, callable->shown) {
        g_autoptr(Annotation) nothing = annotation_named("typing", "NoReturn", RANK_ANYTHING);
        g_autofree char *type = annotation_text(
            module, parameter->kind == PARAMETER_FIXED ? nothing : parameter->type->annotation);
        bool shows_default = parameter->kind != PARAMETER_OPTIONAL && !module->is_for_type_stubs;
        const char *value = shows_default ? parameter->argument->default_text : "...";
        char *word = parameter->kind == PARAMETER_REQUIRED
                         ? g_strdup_printf("%s: %s", parameter->name, type)
                         : g_strdup_printf("%s: %s = %s", parameter->name, type, value);
        g_ptr_array_add(words, g_strdelimit(word, "\r\n", ' '));
    }
    return words;
}

/* A function's callable, before it is known which arguments Python may leave out */

static bool changes_self(const Callable *callable)
{
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        if (parameter->passage == PASSAGE_SELF)
            return type_passing(parameter->argument->canonical_type) == PASSED_BY_REFERENCE;
    return callable->has_self && !callable->function->is_const;
}

static GPtrArray *rules_for(const Binding *binding, const Function *function)
{
    const Rules *rules = &binding->module->bound_types->rules;
    g_auto(GlobTarget) target =
        glob_target_of_function(rules, binding_class_of(binding, function), function);
    return binding_made_up(binding, function) ? NULL : rules_matching(rules, target);
}

bool constructor_gives_outs(const Binding *binding, const Function *constructor)
{
    if (binding_made_up(binding, constructor) || is_for_subclasses(binding, constructor))
        return false;
    g_autoptr(GPtrArray) rules = rules_for(binding, constructor);
    g_autoptr(GPtrArray) parameters = parameters_new(binding, constructor, ACTION_MAKE, rules);
    FOR_EACH (const PythonParameter, parameter, parameters)
        if (parameter->new_value)
            return true;
    return false;
}

static Callable *callable_new(const Binding *binding, const Function *function, Action action)
{
    g_autoptr(GPtrArray) matching = rules_for(binding, function);
    if (action == ACTION_CALL && !function->name)
        action = ACTION_MAKE;
    else if (action == ACTION_CALL && binding->class && operator_updates(function))
        action = ACTION_UPDATE;
    Callable *callable = g_new(Callable, 1);
    *callable =
        (Callable){.function = function,
                   .action = action,
                   .parameters = parameters_new(binding, function, action, matching),
                   .shown = g_ptr_array_new(),
                   .keeps = g_array_new(FALSE, FALSE, sizeof(KeepAlive)),
                   .has_self = binding->class && !function->is_static && action != ACTION_MAKE};
    callable->changes_self = changes_self(callable);
    if (function->name || action == ACTION_MAKE)
        result_plan(binding, callable, matching);
    FOR_EACH (const PythonRule, rule, matching)
        callable->releases_gil |= rule->releases_gil;
    /* An op is worth having even if the user must first bind what it takes. */
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        if (!is_constructor_of_op(binding, function) && parameter->kind != PARAMETER_HIDDEN)
            python_type_require_bound(parameter->type);
    return callable;
}

/* Which arguments may be left out */

/* A default such as an empty std::vector<T> can't even be destroyed while T is incomplete. */
static bool has_default(const Binding *binding, const Function *function,
                        const PythonParameter *parameter)
{
    const Type *value = type_value(parameter->type->cpp);
    bool holds_incomplete = parameter->type->obstacle && parameter->type->is_incomplete &&
                            type_is_instance(value) && !type_is(value, "std::function") &&
                            !g_str_has_suffix(value->name, "::shared_ptr");
    return parameter->argument->has_default && !holds_incomplete &&
           default_is_usable(binding, function, parameter->argument);
}

/* Whether only its class can name its default, so that the call has to end before it. */
static bool has_private_default(const PythonParameter *parameter)
{
    return !parameter->argument->qualified_default ||
           strings_contain(parameter->argument->traits, TRAIT_INACCESSIBLE);
}

static bool can_be_empty(const PythonParameter *parameter)
{
    StandardKind kind = standard_type(parameter->type->cpp)->kind;
    bool has_members =
        kind == STD_TUPLE || kind == STD_VARIANT || type_is(parameter->type->cpp, "std::array");
    return !has_members || !parameter->type->classes->len;
}

/* As in `set_logger(std::shared_ptr<Logger> &)`, where a null one is not wanted. */
static bool is_to_be_stored(const Binding *binding, const Function *function,
                            const PythonParameter *parameter)
{
    return type_is_handle(binding->module, parameter->type->cpp) &&
           !parameter->argument->has_default && function_suggests_storing(function);
}

static ParameterKind kind_of(const Binding *binding, const Function *function,
                             const PythonParameter *parameter)
{
    switch (parameter->passage) {
    case PASSAGE_IN_OUT:
        return can_be_empty(parameter) && !is_to_be_stored(binding, function, parameter)
                   ? PARAMETER_OPTIONAL
                   : PARAMETER_REQUIRED;
    case PASSAGE_COUNT:
        return PARAMETER_OPTIONAL;
    case PASSAGE_BUFFER:
    case PASSAGE_CALLBACK:
    case PASSAGE_FUNCTION:
        return defaults_to_null(parameter->argument) && !parameter->type->obstacle
                   ? PARAMETER_OPTIONAL
                   : PARAMETER_REQUIRED;
    default:
        if (!has_default(binding, function, parameter) || has_private_default(parameter))
            return PARAMETER_REQUIRED;
        return parameter->type->obstacle ? PARAMETER_FIXED : PARAMETER_DEFAULTED;
    }
}

/* All before a required one are required too. Returns whether a count is in the way of such a one,
 * or of one that could not be taken for a count. */
static bool assign_kinds(const Binding *binding, Callable *callable, Form form)
{
    bool is_required = false, has_early_count = false;
    g_ptr_array_set_size(callable->parameters, (int)form.count);
    for (guint i = form.count; i-- > 0;) {
        PythonParameter *parameter = parameter_at(callable, i);
        if (parameter->kind == PARAMETER_HIDDEN)
            continue;
        const PythonParameter *next = callable->shown->len ? callable->shown->pdata[0] : NULL;
        bool is_early_count = parameter->passage == PASSAGE_COUNT &&
                              (is_required || (next && next->kind == PARAMETER_DEFAULTED &&
                                               !argument_is_integer(next->argument)));
        bool is_early_out = is_required && parameter->is_only_out && can_be_empty(parameter);
        has_early_count |= is_early_count;
        if ((is_early_count && form.hides_counts) || is_early_out) {
            parameter->kind = PARAMETER_HIDDEN;
            continue;
        }
        parameter->kind =
            is_required ? PARAMETER_REQUIRED : kind_of(binding, callable->function, parameter);
        is_required = parameter->kind == PARAMETER_REQUIRED;
        g_ptr_array_insert(callable->shown, 0, parameter);
    }
    return has_early_count;
}

/* The lengths that a call may have, longest first. */
static GArray *call_lengths(const Binding *binding, const Callable *whole)
{
    GArray *lengths = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_val(lengths, whole->parameters->len);
    for (guint i = whole->parameters->len; i-- > 0;) {
        const PythonParameter *parameter = parameter_at(whole, i);
        if (!parameter->argument->has_default || parameter->passage != PASSAGE_IN ||
            parameter->is_factor)
            break;
        if (has_private_default(parameter) && has_default(binding, whole->function, parameter))
            g_array_append_val(lengths, i);
    }
    return lengths;
}

static const PythonParameter *find_obstacle(const Callable *callable, ParameterKind kind)
{
    FOR_EACH (const PythonParameter, parameter, callable->shown)
        if (parameter->kind == kind && parameter->type->obstacle)
            return parameter;
    return NULL;
}

/* Finishing */

static Annotation *returned_by(const Callable *callable)
{
    g_autoptr(Annotation) tuple = annotation_named("typing", "Tuple", RANK_COMPOUND);
    if (callable->result && !type_is(callable->result->cpp, "void"))
        g_ptr_array_add(tuple->parts, annotation_copy(callable->result->annotation));
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        if (parameter->new_value)
            g_ptr_array_add(tuple->parts, annotation_copy(parameter->new_value->annotation));
    if (!tuple->parts->len)
        return annotation_named(NULL, "None", RANK_EXACT);
    return tuple->parts->len == 1 ? g_ptr_array_steal_index(tuple->parts, 0)
                                  : g_steal_pointer(&tuple);
}

/* A braced list is gone after the call, so a view can't be made from one. */
static bool would_dangle(const Binding *binding, const Callable *callable)
{
    const Class *class = binding_class_of(binding, callable->function);
    FOR_EACH (const PythonParameter, parameter, callable->shown) {
        const Type *value = type_value(parameter->type->cpp);
        if (!callable->function->name && type_is(value, "std::initializer_list") &&
            strings_contain(class->points_at, type_value_text(type_first_argument(value))))
            return !class_declares_copy(binding->module->bound_types, binding->class);
    }
    return false;
}

/* As in `const std::string &format(std::string *room)` and `set_log(std::string *log)`. */
static void note_referred_outs(const Binding *binding, const Callable *callable)
{
    const PythonType *result = callable->result;
    bool may_refer =
        result && (type_holds_addresses(result) || type_passing(result->cpp) != PASSED_BY_VALUE ||
                   function_suggests_storing(callable->function));
    FOR_EACH (PythonParameter, parameter, callable->shown)
        parameter->is_referred_to = (may_refer || parameter->is_kept) &&
                                    parameter->passage == PASSAGE_IN_OUT &&
                                    type_is_copied(binding->module, parameter->type->cpp);
}

static bool stays_in_place(const Callable *callable)
{
    const char *name = callable->function->name;
    return callable->yield.kind == YIELD_RANGE || name_has_word(name, "fill|zero|scale") ||
           (callable->yield.kind == YIELD_ELEMENT && name_has_word(name, "find|bound") &&
            !name_has_word(name, "or"));
}

static void finish(const Binding *binding, Callable *callable)
{
    const Function *function = callable->function;
    callable->returns = returned_by(callable);
    callable->doc = callable_doc(callable);
    callable->is_for_subclasses = is_for_subclasses(binding, function);
    callable->converts = !callable->result && !callable->is_for_subclasses &&
                         binding->module->bound_types->has_members &&
                         constructor_converts(function) && callable->shown->len &&
                         !binding->class->exception;
    callable->moves_nothing = callable->changes_self && function->name && stays_in_place(callable);
    callable->is_overloaded = function_is_overloaded(binding, function);
    note_referred_outs(binding, callable);
    lifetimes_plan(binding, callable);
}

/* Adds the forms of one length. Returns NULL, or the callable that shows why there are none. */
static Callable *add_forms(const Binding *binding, const Callable *whole, guint count,
                           GPtrArray *bound)
{
    for (int hides_counts = 0; hides_counts <= 1; hides_counts++) {
        Callable *callable = callable_new(binding, whole->function, whole->action);
        bool has_early_count = assign_kinds(binding, callable, (Form){count, hides_counts});
        if (find_obstacle(callable, PARAMETER_REQUIRED))
            return callable;
        finish(binding, callable);
        g_ptr_array_add(bound, callable);
        if (!has_early_count)
            break;
    }
    return NULL;
}

static void report_forms(const Binding *binding, const Callable *longest, const Callable *refused)
{
    FOR_EACH (const PythonParameter, parameter, longest->shown)
        if (parameter->kind == PARAMETER_FIXED)
            omit_for_obstacle(binding, longest, "always gets a default", parameter);
    ownership_report_leak(binding, longest);
    if (refused)
        omit_for_obstacle(binding, refused, "is bound without its last arguments",
                          find_obstacle(refused, PARAMETER_REQUIRED));
}

static bool is_barred(const Binding *binding, const Function *function)
{
    const Rules *rules = &binding->module->bound_types->rules;
    g_auto(GlobTarget) target =
        glob_target_of_function(rules, binding_class_of(binding, function), function);
    if (rules_exclude(rules, target))
        python_omit(binding, function, EXCLUDED);
    else if (function->name && function->variadic)
        python_omit(binding, function, "Python can't pass variadic arguments");
    else
        return false;
    return true;
}

static void add_function(const Binding *binding, const Function *function, Action action,
                         GHashTable *namesakes, GPtrArray *bound)
{
    g_autoptr(Callable) whole = callable_new(binding, function, action);
    if (is_barred(binding, function))
        return;
    if (whole->result && whole->result->obstacle) {
        omit_for_obstacle(binding, whole, LEFT_OUT, NULL);
        return;
    }
    g_autoptr(GArray) lengths = call_lengths(binding, whole);
    g_autoptr(Callable) refused = NULL;
    const char *fault = NULL;
    guint first = bound->len;
    FOR_EACH_VALUE (const guint, count, lengths) {
        guint before = bound->len;
        Callable *failed = add_forms(binding, whole, *count, bound);
        if (failed) {
            g_clear_pointer(&refused, callable_free);
            refused = failed;
            continue;
        }
        const char *objection = would_dangle(binding, bound->pdata[before])
                                    ? "it would point at a braced list that is gone"
                                    : call_objection(binding, function, *count, namesakes);
        if (objection)
            g_ptr_array_set_size(bound, (int)before);
        fault = fault ? fault : objection;
    }
    if (bound->len > first)
        report_forms(binding, bound->pdata[first], refused);
    else if (fault || !refused)
        python_omit(binding, function, fault);
    else
        omit_for_obstacle(binding, refused, LEFT_OUT, find_obstacle(refused, PARAMETER_REQUIRED));
}

GPtrArray *python_overloads(const Binding *binding, const GPtrArray *functions, Action action)
{
    GPtrArray *bound = ARRAY_OF(callable_free);
    g_autoptr(GHashTable) namesakes = functions->len > 1 ? namesakes_new(functions) : NULL;
    const Binding quiet = binding_without_omissions(binding);
    FOR_EACH (const Function, function, functions) {
        bool has_factory = action == ACTION_CONSTRUCT && constructor_gives_outs(binding, function);
        add_function(has_factory ? &quiet : binding, function, action, namesakes, bound);
    }
    overloads_rank(binding, bound);
    return bound;
}

Callable *python_callable(const Binding *binding, const Function *function, Action action)
{
    g_autoptr(GPtrArray) bound = ARRAY_OF(callable_free);
    add_function(binding, function, action, NULL, bound);
    return bound->len ? g_ptr_array_steal_index(bound, 0) : NULL;
}

void python_omit_unnamed(const Binding *binding, const Function *function)
{
    g_autoptr(Callable) whole = callable_new(binding, function, ACTION_CALL);
    if (!is_barred(binding, function))
        omit_for_name(binding, whole, LEFT_OUT, "Python has no such operator");
}
