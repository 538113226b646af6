#include "python/ownership.h"

#include "model/names.h"
#include "python/extents.h"
#include "python/pointers.h"
#include "python/refusals.h"
#include "python/spelling.h"
#include "support/arrays.h"

/* Of a function or an argument. Each pattern here needs a stem in clang/read/ownership_notes.c. */
#define COMMENTS_SAY(claim, owner) (claim((owner)->doc) || claim((owner)->ownership_note))

/* `comment` may be NULL. */
static bool says(const char *comment, const char *pattern)
{
    return comment && *comment &&
           g_regex_match_simple(pattern, comment, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static bool says_caller_owns(const char *comment)
{
    return says(comment, "\\b(caller|client|user|you)\\s+(\\w+\\s+){0,4}(delet|free|own)");
}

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
           COMMENTS_SAY(says_caller_owns, function);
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

/* Starts a pattern, which then can't match within these phrases. */
#define BUT_NOT_IN(phrases) "(?:" phrases ")(*SKIP)(*FAIL)|"

#define MERE_MENTIONS                                                                              \
    "\\bwithout\\s+transfer\\s+of\\s+ownership|\\bcan(not)?\\s+take|\\b(todo|fixme)\\b.*"          \
    "|\\bunlike\\b[^.]*\\bwhich\\s+takes|\\);\\s*//.*"
#define WARNINGS "(caller|client|you)s?\\s+(must|should|need)\\s*(not|n't)\\s+(delete|free)"

static bool says_it_adopts(const char *comment)
{
    static const char claim[] = BUT_NOT_IN(
        MERE_MENTIONS) "(take|assume|transfer)s?\\s+((?!shared)\\w+\\s+)?ownership|ownership\\s+is\\s+transferred"
                       "|(henceforth|will\\s+be)\\s+owned|automatically\\s+deleted";
    static const char denial[] =
        BUT_NOT_IN(WARNINGS) "\\bcaller|\\b(the|a|its)\\s+(copy|clone)"
                             "|(\\b(not|no|never|retains?|client|you)|n't)\\b[^.]*\\b(own|delet)";
    return says(comment, claim) && !says(comment, denial);
}

/* As "takes ownership of the snapshot" does, where there is a `db` too. */
static bool names_as_owned(const Function *function, const Variable *argument)
{
    g_autofree char *stem = name_stem(argument->name);
    g_autofree char *pattern =
        g_strdup_printf("ownership\\s+of\\W+(\\w+\\W+){0,2}_?\\Q%s\\E_?\\b", stem);
    return *stem && (says(function->doc, pattern) || says(function->ownership_note, pattern));
}

static bool speaks_of_another(const Function *function, const Variable *argument)
{
    FOR_EACH (const Variable, other, function->args)
        if (other != argument && pointee_of(other) && names_as_owned(function, other))
            return !names_as_owned(function, argument);
    return false;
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

bool method_releases_field(const Binding *binding, const Function *method)
{
    if (!binding->class || method->args->len || !g_str_has_prefix(method->name, "release_") ||
        method->canonical_return_type->kind != TYPE_POINTER)
        return false;
    g_autofree char *setter = g_strconcat("set_allocated", strchr(method->name, '_'), NULL);
    return class_has_method(binding->class, setter);
}

const Variable *ownership_flag_of(const Function *function)
{
    FOR_EACH (const Variable, argument, function->args) {
        g_autofree char *stem = name_stem(argument->name);
        if (type_is(argument->canonical_type, "bool") &&
            says(stem, "^(owns?|(takes?|transfer|assume)?ownership|adopt|autodelete)$"))
            return argument;
    }
    return NULL;
}

bool function_adopts(const Function *function, const PythonParameter *parameter)
{
    if (!is_object_pointer(parameter->type) || !points_at_changeable_object(parameter->argument) ||
        argument_is_named(parameter->argument, "parent|owner") ||
        name_has_word(function->name, "parent|owner|remove|take|release|detach"))
        return false;
    guint candidates = 0;
    FOR_EACH (const Variable, argument, function->args)
        candidates += points_at_changeable_object(argument);
    return COMMENTS_SAY(says_it_adopts, parameter->argument) ||
           argument_is_named(parameter->argument, "adopt|adopted") ||
           (candidates == 1 &&
            ((COMMENTS_SAY(says_it_adopts, function) &&
              !speaks_of_another(function, parameter->argument)) ||
             ((name_says_it_adopts(function) || ownership_flag_of(function)) &&
              !argument_is_named(parameter->argument, "from|source|src|other"))));
}

static bool says_it_must_last(const char *comment)
{
    return says(comment,
                "(must|should|needs?\\s+to)\\s+(outlive|(remain|stay|be\\s+kept)\\s+(valid|alive))"
                "(?![^.]*\\b(call|function|method|returns))");
}

bool doc_says_it_is_kept(const Function *function, const PythonParameter *parameter)
{
    const PythonType *type = parameter->type;
    bool is_address =
        type->has_address || (type->class && type_passing(type->cpp) != PASSED_BY_VALUE);
    bool changes_object =
        function->role != ROLE_FREE && !function->is_static && !function->is_const;
    return is_address && changes_object && !parameter->new_value &&
           (COMMENTS_SAY(says_it_must_last, parameter->argument) ||
            (type->is_buffer && COMMENTS_SAY(says_it_must_last, function)));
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
    if (callable->gives_ownership && !callable->is_ownership_known) {
        omit_function(
            binding, function, "has its result freed",
            g_strdup("its comment or its name says that the caller owns it"),
            (Remedy){.advice = g_strdup("if not, give it the rule gives-ownership: false")});
        return;
    }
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
