#include "python/refusals.h"

#include <string.h>

#include "model/names.h"
#include "model/naming.h"
#include "model/standard_types.h"
#include "python/callbacks.h"
#include "python/extents.h"
#include "python/lifetimes.h"
#include "python/operators.h"
#include "python/parameters.h"
#include "python/pointers.h"
#include "python/proposals.h"
#include "python/results.h"
#include "python/spelling.h"
#include "python/synthesized.h"
#include "python/usability.h"
#include "support/arrays.h"
#include "support/text.h"

void omit_function(const Binding *binding, const Function *function, const char *outcome,
                   char *reason, Remedy remedy)
{
    const Class *class = binding_class_of(binding, function);
    if (binding_made_up(binding, function) || is_for_subclasses(binding, function)) {
        g_free(reason);
        remedy_clear(&remedy);
        return;
    }
    g_autofree char *signature = function_signature(function);
    omissions_add(
        binding->omissions,
        (Omission){
            .kind = !class           ? MEMBER_FUNCTION
                    : function->name ? MEMBER_METHOD
                                     : MEMBER_CONSTRUCTOR,
            .is_warning = is_constructor_of_op(binding, function) && !g_str_equal(reason, EXCLUDED),
            .outcome = outcome,
            .name = class && !function->name
                        ? g_strdup_printf("%s(%s)", class->qualified_name, signature)
                        : function_full_name(class, function),
            .reason = reason,
            .remedy = remedy,
            .location = function->location.line || !class ? function->location : class->location,
        });
}

void python_omit(const Binding *binding, const Function *function, const char *reason)
{
    omit_function(binding, function, LEFT_OUT, g_strdup(reason), NO_REMEDY);
}

#define UNOWNED_CHECK "the caller doesn't own it (else add gives-ownership)"

/* What one function or field needs. Each array holds strings. */
typedef struct {
    const Binding *binding;
    const Function *function; /* NULL for a field */
    GPtrArray *options, *outs, *arrays, *texts;
    GPtrArray *checks; /* what the rule takes for granted */
    char *advice;      /* if no options would do */
    bool is_blind;
} Cure;

static Cure cure_new(const Binding *binding, const Function *function)
{
    return (Cure){binding,       function,      strings_new(), strings_new(),
                  strings_new(), strings_new(), strings_new(), .advice = NULL};
}

static void cure_clear(Cure *cure)
{
    g_ptr_array_unref(cure->options);
    g_ptr_array_unref(cure->outs);
    g_ptr_array_unref(cure->arrays);
    g_ptr_array_unref(cure->texts);
    g_ptr_array_unref(cure->checks);
    g_free(cure->advice);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cure, cure_clear)

/* `name` is the pointer's in a rule. */
static void cure_items(Cure *cure, const Variable *pointer, const char *name, bool is_array)
{
    g_autofree char *subject =
        g_str_equal(name, "return") ? g_strdup("the result") : g_strdup_printf("'%s'", name);
    if (seems_to_be_text(cure->function, pointer)) {
        strings_add(cure->texts, name);
        g_ptr_array_add(cure->checks,
                        g_strdup_printf("%s is text that ends with a null character", subject));
        return;
    }
    g_autofree char *length =
        is_array ? propose_length(cure->binding, cure->function, pointer) : NULL;
    const char *count = length ? length : "1", *items = length ? "items" : "item";
    g_ptr_array_add(cure->arrays, g_strdup_printf("%s: %s", name, count));
    g_ptr_array_add(cure->checks,
                    cure->function && g_ptr_array_find(cure->function->args, pointer, NULL)
                        ? g_strdup_printf("it never goes past %s %s of %s%s", count, items,
                                          points_at_rows(pointer) ? "each buffer in " : "", subject)
                        : g_strdup_printf("%s has %s %s", subject, count, items));
    cure->is_blind |= is_array && !length;
}

/* Whether a result or a field would be a view or a list, if a rule gave its length. */
static bool lacks_only_length(const PythonModule *module, const Variable *pointer)
{
    const Type *item = pointer->canonical_type->kind == TYPE_POINTER ? pointee_of(pointer) : NULL;
    if (!item || points_at_items(pointer))
        return item != NULL;
    g_autoptr(PythonType) list = python_type_of_counted(module, pointer, ROLE_RESULT);
    python_type_require_bound(list);
    return !list->obstacle && type_is_temporary(module, item);
}

static void cure_as_one(Cure *cure, const char *name, const char *subject)
{
    strings_add(cure->outs, name);
    g_ptr_array_add(cure->checks, g_strdup_printf("%s points at just one value", subject));
}

static bool cure_result(Cure *cure, const PythonType *type)
{
    const Function *function = cure->function;
    Variable result = result_as_variable(function);
    if (function_is_operator(function) || !lacks_only_length(cure->binding->module, &result))
        return remedy_add_classes(cure->binding->module, type, cure->options, &cure->advice);
    if (standard_type(pointee_of(&result))->traits & STD_CONTAINER)
        cure_as_one(cure, result.name, "the result, which Python copies,");
    else
        cure_items(cure, &result, result.name, true);
    strings_add(cure->checks, UNOWNED_CHECK);
    return true;
}

/* As in `get(uint8_t **data, size_t *size)`. */
static bool cure_out_pointer(Cure *cure, const Variable *argument)
{
    const char *name = argument_effective_name(argument);
    Variable pointer;
    if (!cure->function->name || !pointer_behind(argument, &pointer) ||
        may_free_buffers(cure->function) || !lacks_only_length(cure->binding->module, &pointer))
        return false;
    strings_add(cure->outs, name);
    g_ptr_array_add(cure->checks, g_strdup_printf("the call sets '%s' and never reads it", name));
    bool is_counted = out_count_of(cure->function) != NULL;
    if (is_counted || !type_is_void_pointer(pointer.canonical_type)) {
        cure_items(cure, &pointer, name, is_counted || points_at_items(&pointer));
        strings_add(cure->checks, UNOWNED_CHECK);
    }
    return true;
}

static bool cure_callback(Cure *cure, const Variable *callback, const Type *type)
{
    g_autoptr(GPtrArray) arrays = callback_propose_arrays(cure->binding->module, callback, type);
    strings_extend(cure->arrays, arrays);
    FOR_EACH (const char, array, arrays)
        cure->is_blind |= g_str_has_suffix(array, ": 1");
    if (arrays->len)
        g_ptr_array_add(cure->checks, g_strdup_printf("'%s' is called with that many items",
                                                      argument_effective_name(callback)));
    return arrays->len > 0;
}

static bool is_proposed_as_length(const Cure *cure, const char *name)
{
    g_autofree char *ending = g_strconcat(": ", name, NULL);
    FOR_EACH (const char, array, cure->arrays)
        if (g_str_has_suffix(array, ending))
            return true;
    return false;
}

/* Returns whether a rule could say what the pointer is. */
static bool cure_pointer(Cure *cure, const Variable *argument)
{
    const PythonModule *module = cure->binding->module;
    const Function *function = cure->function;
    const char *name = argument_effective_name(argument);
    if (is_proposed_as_length(cure, name)) /* which makes it an out-argument */
        return true;
    if (out_count_of(function) && cure_out_pointer(cure, argument))
        return true;
    g_autofree char *length =
        points_at_bytes(argument) ? propose_length(cure->binding, function, argument) : NULL;
    bool is_array = length || seems_to_be_array(module, function, argument);
    /* An out-argument is gone after the call, so its address must not be stored. */
    bool may_be_stored = points_at_items(argument) && function_suggests_storing(function);
    bool has_items =
        points_at_items(argument) ||
        (is_array && can_be_buffer(module, argument) &&
         !bound_types_find(module->bound_types, type_value_text(pointee_of(argument))));
    if (can_be_out(module, function, argument) && !(has_items && is_array) && !may_be_stored &&
        !seems_to_be_text(function, argument)) {
        g_autofree char *subject = g_strdup_printf("'%s'", name);
        cure_as_one(cure, name, subject);
        if (!function->name)
            strings_add(cure->checks, "only the constructor itself writes there");
        cure->is_blind |= is_array;
        return true;
    }
    guint index = 0;
    g_ptr_array_find(function->args, argument, &index);
    if (!has_items)
        return cure_out_pointer(cure, argument);
    if (may_end_range(function, index))
        return false;
    if (may_free_buffers(function)) {
        cure->advice = g_strdup_printf(
            "an 'array' rule is safe only if it never frees '%s', which is Python's memory", name);
        return false;
    }
    cure_items(cure, argument, name, is_array);
    return true;
}

/* Cures the obstacles of all that a call must pass, if it is to pass `*culprit` too. On failure
 * that becomes the parameter that has no cure, or NULL for the result. */
static bool cure_all(Cure *cure, const Callable *callable, const PythonParameter **culprit)
{
    const PythonModule *module = cure->binding->module;
    if (callable->result && callable->result->obstacle && !cure_result(cure, callable->result)) {
        *culprit = NULL;
        return false;
    }
    bool is_passed = *culprit != NULL;
    FOR_EACH (const PythonParameter, parameter, callable->parameters) {
        const PythonType *type = parameter->type;
        bool is_needed =
            is_passed || !parameter->argument->has_default || parameter->passage != PASSAGE_IN;
        is_passed &= parameter != *culprit;
        if (!is_needed || !type->obstacle || parameter->kind == PARAMETER_HIDDEN)
            continue;
        if (type->needs_only_classes
                ? !remedy_add_classes(module, type, cure->options, &cure->advice)
                : !cure_callback(cure, parameter->argument, type->cpp) &&
                      !cure_pointer(cure, parameter->argument)) {
            *culprit = parameter;
            return false;
        }
    }
    return true;
}

static void add_joined(GPtrArray *parts, const char *start, const GPtrArray *items, const char *end)
{
    g_autofree char *list = strings_join(items, ", ");
    if (items->len)
        g_ptr_array_add(parts, g_strconcat(start, list, end, NULL));
}

/* `name` may be NULL. */
static Remedy cure_finish(const Cure *cure, const char *match, const char *name)
{
    g_autoptr(GPtrArray) parts = strings_new();
    if (name)
        g_ptr_array_add(parts, g_strconcat("name: ", name, NULL));
    add_joined(parts, "out: [", cure->outs, "]");
    add_joined(parts, "array: {", cure->arrays, "}");
    add_joined(parts, "text: [", cure->texts, "]");
    g_autofree char *rule = strings_join(parts, ", ");
    if (parts->len)
        g_ptr_array_add(cure->options, remedy_rule(match, rule));
    g_autofree char *checks = strings_join(cure->checks, ", and that ");
    return (Remedy){strings_join(cure->options, " "),
                    *checks ? g_strconcat("check that ", checks, NULL) : NULL, cure->is_blind};
}

Remedy remedy_for_field(const Binding *binding, const char *qualified_name, const Variable *field,
                        const PythonType *type)
{
    g_auto(Cure) cure = cure_new(binding, NULL);
    if (lacks_only_length(binding->module, field))
        cure_items(&cure, field, field->name, true);
    else if (field->canonical_type->kind != TYPE_POINTER || !cure_callback(&cure, field, type->cpp))
        return remedy_for_type(binding->module, type);
    return cure_finish(&cure, qualified_name, NULL);
}

static char *obstacle_of(const Callable *callable, const PythonParameter *parameter)
{
    if (!parameter)
        return g_strdup_printf("Python can't take its result, of type %s, as %s",
                               callable->function->return_type->spelling,
                               callable->result->obstacle);
    return g_strdup_printf("Python can't pass '%s', of type %s, as %s", parameter->name,
                           parameter->argument->type->spelling, parameter->type->obstacle);
}

/* Its own, with its arguments' types: "find_int". Nothing in the module has it. */
static char *free_name(const PythonModule *module, const Function *function)
{
    g_autofree char *stem = !function->name ? g_strdup("construct")
                            : function_is_operator(function)
                                ? operator_in_words(function)
                                : python_name_of_instance(function->name);
    GString *name = g_string_new(stem);
    FOR_EACH (const Variable, argument, function->args) {
        g_autofree char *type = python_name_of_instance(type_text(argument->type));
        g_string_append_printf(name, "_%s", type);
    }
    char *ascii =
        g_strcanon(g_string_free(name, FALSE), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    while (g_hash_table_contains(module->names, ascii))
        text_replace(&ascii, g_strconcat(ascii, "_", NULL));
    return ascii;
}

/* The reason that is told is one that can't be cured, if there is such a one. Takes `reason`. */
static void omit_with_cure(const Binding *binding, const Callable *callable, const char *outcome,
                           const PythonParameter *culprit, char *reason, bool needs_name)
{
    const Function *function = callable->function;
    g_auto(Cure) cure = cure_new(binding, function);
    Remedy remedy = NO_REMEDY;
    const char *objection = NULL;
    if (!cure_all(&cure, callable, &culprit)) {
        text_replace(&reason, obstacle_of(callable, culprit));
        remedy.advice = g_steal_pointer(&cure.advice);
    } else if (g_str_equal(outcome, LEFT_OUT) &&
               (objection = call_objection(binding, function, function->args->len, NULL))) {
        text_replace(&reason, g_strdup(objection));
    } else {
        g_autofree char *name =
            needs_name || (cure.outs->len && function_needs_name_for_outs(function))
                ? free_name(binding->module, function)
                : NULL;
        g_autofree char *match = function_full_name(binding_class_of(binding, function), function);
        remedy = cure_finish(&cure, match, name);
    }
    omit_function(binding, function, outcome, reason, remedy);
}

void omit_for_obstacle(const Binding *binding, const Callable *callable, const char *outcome,
                       const PythonParameter *parameter)
{
    omit_with_cure(binding, callable, outcome, parameter, obstacle_of(callable, parameter), false);
}

void omit_for_name(const Binding *binding, const Callable *callable, const char *outcome,
                   const char *reason)
{
    omit_with_cure(binding, callable, outcome, NULL, g_strdup(reason), true);
}
