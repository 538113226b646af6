#include "python/ownership.h"

#include "model/names.h"
#include "python/extents.h"
#include "python/pointers.h"
#include "python/refusals.h"
#include "python/spelling.h"
#include "support/arrays.h"

/* Of a function or an argument: its comments, of any style. */
#define COMMENTS_OF(owner) ((owner)->ownership_note ? (owner)->ownership_note : (owner)->doc)

static bool is_object_pointer(const PythonType *type)
{
    return type && type->cpp->kind == TYPE_POINTER && type->classes->len && !type->is_buffer;
}

/* The plain pointer to an object, a string or a container that the call gives, or NULL. */
static const PythonType *find_product(const Callable *callable)
{
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        if (is_object_pointer(parameter->new_value))
            return parameter->new_value;
    const PythonType *result = callable->action == ACTION_CALL ? callable->result : NULL;
    bool is_copied = result && callable->yield.kind == YIELD_VALUE &&
                     result->cpp->kind == TYPE_POINTER && type_is_copied_class(result->cpp->inner);
    return is_copied || is_object_pointer(result) ? result : NULL;
}

static bool sounds_like_factory(const Function *function)
{
    bool is_getter = g_ascii_strncasecmp(function->name, "get", 3) == 0;
    bool is_unbound = function->is_static || function->role == ROLE_FREE;
    return (!is_getter &&
            name_has_word(function->name, "new|create|make|clone|copy|dup|duplicate|open|build"
                                          "|alloc|allocate|release|detach")) ||
           (is_unbound && name_has_word(function->name, "from|parse|load|read")) ||
           g_regex_match_simple("\\b(caller|client|user|you)\\s+(\\w+\\s+){0,4}(delet|free|own)",
                                COMMENTS_OF(function), G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* As a world has `DestroyBody(Body *)` for what its `CreateBody()` gives. */
static bool is_taken_back(const Binding *binding, const PythonClass *product)
{
    const GPtrArray *methods = binding->class ? binding->class->cpp->methods : NULL;
    FOR_EACH (const Function, method, methods) {
        const Variable *first = method->args->len ? method->args->pdata[0] : NULL;
        if (!first || first->canonical_type->kind != TYPE_POINTER ||
            !name_has_word(method->name, "destroy|delete|free|release|dispose|close"))
            continue;
        const char *taken = type_value_text(first->canonical_type->inner);
        if (g_str_equal(taken, product->cpp->qualified_name) ||
            class_has_ancestor(product->cpp, taken))
            return true;
    }
    return false;
}

bool function_destroys(const Function *function, const PythonParameter *parameter)
{
    if (!function->name || function->args->len != 1 || !is_object_pointer(parameter->type))
        return false;
    const Class *class = ((const PythonClass *)parameter->type->classes->pdata[0])->cpp;
    if (class->constructors->len) /* then it may free only what the object holds */
        return false;
    g_autofree char *noun = g_regex_escape_string(class->name, -1);
    g_autofree char *pattern = g_strdup_printf("^(destroy|delete|free)(_?%s)?$", noun);
    return (function->role == ROLE_FREE || (function->is_static && function->scope == class)) &&
           g_regex_match_simple(pattern, function->name, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static bool says_it_adopts(const char *doc)
{
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_CASELESS;
    return doc && *doc &&
           g_regex_match_simple(
               "(take|assume|transfer)s?\\s+(\\w+\\s+)?ownership|ownership\\s+is\\s+transferred"
               "|(henceforth|will\\s+be)\\s+owned|automatically\\s+deleted",
               doc, flags, 0) &&
           !g_regex_match_simple("\\bcaller|\\b(the|a|its)\\s+(copy|clone)", doc, flags, 0) &&
           !g_regex_match_simple(
               "(\\b(not|no|never|retains?|client|you)|n't)\\b[^.]*\\b(own|delet)", doc, flags, 0);
}

static bool points_at_changeable_object(const Variable *argument)
{
    const Type *type = argument->canonical_type;
    return type->kind == TYPE_POINTER && !type->inner->is_const &&
           !type_is_buffer_item(type->inner);
}

bool name_says_it_adopts(const Function *function)
{
    return function->name && !function->is_const &&
           g_regex_match_simple("^((?i:adopt)($|[_A-Z])|(set_a|AddA)llocated)", function->name,
                                G_REGEX_RAW, 0);
}

bool function_adopts(const Function *function, const PythonParameter *parameter)
{
    if (!is_object_pointer(parameter->type) || !points_at_changeable_object(parameter->argument) ||
        argument_is_named(parameter->argument, "parent|owner") ||
        (function->name &&
         name_has_word(function->name, "parent|owner|remove|take|release|detach")))
        return false;
    guint candidates = 0;
    FOR_EACH (const Variable, argument, function->args)
        candidates += points_at_changeable_object(argument);
    return says_it_adopts(COMMENTS_OF(parameter->argument)) ||
           argument_is_named(parameter->argument, "adopt|adopted") ||
           (candidates == 1 &&
            (says_it_adopts(COMMENTS_OF(function)) ||
             (name_says_it_adopts(function) &&
              !argument_is_named(parameter->argument, "from|source|src|other"))));
}

static bool says_it_must_last(const char *doc)
{
    return doc && *doc &&
           g_regex_match_simple(
               "(must|should|needs?\\s+to)\\s+(outlive|(remain|stay|be\\s+kept)\\s+(valid|alive))"
               "(?![^.]*\\b(call|function|method|returns))",
               doc, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

bool doc_says_it_is_kept(const Function *function, const PythonParameter *parameter)
{
    const PythonType *type = parameter->type;
    bool is_address =
        type->has_address || (type->class && type_passing(type->cpp) != PASSED_BY_VALUE);
    bool changes_object =
        function->role != ROLE_FREE && !function->is_static && !function->is_const;
    return is_address && changes_object && !parameter->new_value &&
           (says_it_must_last(COMMENTS_OF(parameter->argument)) ||
            (type->is_buffer && says_it_must_last(COMMENTS_OF(function))));
}

/* What an allocator gives is not for `delete`. */
static bool takes_allocator(const Callable *callable)
{
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        FOR_EACH (const PythonClass, class, parameter->type->classes)
            if (name_has_word(class->cpp->name, "allocator|arena|pool"))
                return true;
    return false;
}

/* Its caller gets only a share of such an object. */
static bool counts_references(const PythonClass *class)
{
    bool counts = class->holder != NULL;
    FOR_EACH (const Ancestor, ancestor, class->cpp->ancestors)
        counts |= name_has_word(name_last_part(ancestor->name),
                                "intrusive|shared|ref|refcounted|counted|referenced");
    return counts;
}

static bool may_be_deleted(const Binding *binding, const PythonClass *class)
{
    const char *name = class->cpp->qualified_name;
    return !counts_references(class) && !is_taken_back(binding, class) &&
           trial_ask(binding->module->bound_types->options.trial, class->cpp, name, TRIAL_WORKS,
                     "delete static_cast<%s *>(nullptr);", name) == TRIAL_WORKS;
}

void ownership_report_leak(const Binding *binding, const Callable *callable)
{
    const Function *function = callable->function;
    const PythonType *product = callable->is_ownership_known ? NULL : find_product(callable);
    if (!product || !sounds_like_factory(function) || takes_allocator(callable))
        return;
    const char *name = type_value_text(product->cpp->inner);
    const PythonClass *class = bound_types_find(binding->module->bound_types, name);
    if (class && !may_be_deleted(binding, class))
        return;
    g_autofree char *match = function_full_name(binding_class_of(binding, function), function);
    omit_function(
        binding, function, MAY_LEAK,
        g_strdup_printf("Python never deletes the %s that it gives", name),
        (Remedy){remedy_rule(match, "gives-ownership: true"), .advice = g_strdup(OWNERSHIP_CHECK)});
}
