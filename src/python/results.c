#include "python/results.h"

#include "model/standard_types.h"
#include "python/disposal.h"
#include "python/extents.h"
#include "python/iterators.h"
#include "python/lengths.h"
#include "python/ownership.h"
#include "python/pointers.h"
#include "python/spelling.h"
#include "python/texts.h"
#include "support/arrays.h"

Variable result_as_variable(const Function *function)
{
    return (Variable){.name = "return",
                      .type = function->return_type,
                      .canonical_type = function->canonical_return_type,
                      .traits = function->traits};
}

bool callable_yields(const Callable *callable, YieldKind kind)
{
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        if (parameter->new_value && parameter->yield.kind == kind)
            return true;
    return callable->yield.kind == kind;
}

/* Pointers */

PythonType *python_type_of_counted(const PythonModule *module, const Variable *pointer, Role role)
{
    PythonType *type = python_type_of_elements(module, pointee_of(pointer), pointer->traits, role);
    type->has_address = true;
    type->has_object_address |= type->classes->len > 0;
    return type;
}

static PythonType *type_of_memory(const Variable *pointer)
{
    PythonType *type = python_type_blank(pointer->canonical_type);
    type->has_address = true;
    type->annotation = annotation_or_null(built_in("memoryview", RANK_BUFFER));
    return type;
}

PythonType *yield_from_rules(const Binding *binding, const Function *function,
                             const GPtrArray *parameters, const Variable *pointer,
                             const GPtrArray *rules, Yield *yield)
{
    const Rules *all = &binding->module->bound_types->rules;
    Role role = function ? ROLE_RESULT : ROLE_FIELD;
    if (pointer->canonical_type->kind != TYPE_POINTER)
        return NULL;
    FOR_EACH (const PythonRule, rule, rules)
        FOR_EACH (const ArrayRule, array, rule->arrays) {
            g_autoptr(GArray) length =
                length_from_rule(binding, function, parameters, pointer, array);
            if (!yield->length)
                yield->length = g_steal_pointer(&length);
        }
    if (points_at_bytes(pointer) && rules_call_text(all, rules, pointer)) {
        yield->kind = YIELD_TEXT;
        return python_type_new(binding->module, type_parse("const char *"), NULL, role);
    }
    if (!yield->length)
        return NULL;
    yield->kind = points_at_items(pointer) ? YIELD_MEMORY : YIELD_LIST;
    return points_at_items(pointer) ? type_of_memory(pointer)
                                    : python_type_of_counted(binding->module, pointer, role);
}

/* Iterators */

static PythonType *yield_from_iterator(const Binding *binding, Callable *callable)
{
    const Function *function = callable->function;
    const Type *iterator = function->canonical_return_type;
    Yield *yield = &callable->yield;
    if ((yield->end = range_end_of(binding, function)))
        yield->kind = YIELD_RANGE;
    else if (!name_has_word(function->name, "[cr]*(begin|end)") &&
             (yield->end = iterator_find_end(binding, function, iterator, &yield->container)))
        yield->kind = YIELD_ELEMENT;
    else
        return NULL;
    PythonType *type = python_type_of_elements(binding->module, iterator_element(iterator),
                                               function->traits, ROLE_RESULT);
    type->has_object_address |= type->classes->len > 0;
    if (yield->kind == YIELD_ELEMENT && !type->obstacle) {
        g_autoptr(Annotation) list = type->annotation;
        type->annotation = annotation_or_null(g_ptr_array_steal_index(list->parts, 0));
    }
    return type;
}

/* Any result */

/* Python gets a copy. Nobody would try to change a str, but a change to a list would be lost, so
 * that takes a rule. */
static bool points_at_one_copy(const Binding *binding, const Function *function,
                               const GPtrArray *rules)
{
    Variable result = result_as_variable(function);
    const Type *pointee = pointee_of(&result);
    if (!pointee || pointee->is_const || !type_is_copied_class(pointee))
        return false;
    bool is_one = standard_type(pointee)->kind == STD_STRING && !name_suggests_many(function->name);
    FOR_EACH (const PythonRule, rule, rules)
        FOR_EACH (const char, word, rule->out)
            is_one |= rules_word_names(&binding->module->bound_types->rules, word, &result);
    return is_one;
}

static PythonType *type_of_value(const Binding *binding, const Function *function,
                                 const GPtrArray *rules)
{
    const Type *type = function->canonical_return_type;
    if (points_at_one_copy(binding, function, rules))
        type = type_take(g_strconcat("const ", type_text(type), NULL));
    if (type_is_void_pointer(type) ||
        (is_nameable_function_pointer(type, function->traits) && !method_is_conversion(function)))
        return python_type_of_capsule(type);
    PythonType *result = python_type_new(binding->module, type, function->traits,
                                         function->is_factory ? ROLE_PRODUCT : ROLE_RESULT);
    if (function->scope && method_gives_pixels(binding->class, function))
        result->obstacle = "no null character ends an image";
    return result;
}

static void apply_ownership(const Binding *binding, Callable *callable, const PythonRule *rule)
{
    if (rule->is_malloced &&
        !rules_note_use(&binding->module->bound_types->rules, &rule->is_malloced,
                        callable_yields(callable, YIELD_TEXT) ||
                            callable_yields(callable, YIELD_MEMORY)))
        return;
    callable->gives_ownership |= rule->gives_ownership;
    callable->is_malloced |= rule->is_malloced;
    callable->is_ownership_known |= rule->settles_ownership;
    if (rule->gives_ownership && callable_yields(callable, YIELD_LIST))
        callable->result->obstacle = "it can own only an array of numbers";
}

static void own_documented_text(const Binding *binding, Callable *callable)
{
    Disposal disposal = text_disposal_of(binding->class, callable->function);
    if (disposal == DISPOSAL_UNKNOWN)
        return;
    python_type_free(callable->result);
    callable->result =
        python_type_new(binding->module, type_parse("const char *"), NULL, ROLE_RESULT);
    callable->yield.kind = YIELD_TEXT;
    callable->gives_ownership = true;
    callable->is_malloced = disposal == DISPOSAL_FREE;
}

void result_plan(const Binding *binding, Callable *callable, const GPtrArray *rules)
{
    const Function *function = callable->function;
    Variable result = result_as_variable(function);
    if (callable->action == ACTION_UPDATE || callable->action == ACTION_MAKE)
        callable->result =
            python_type_new(binding->module, binding->class->cpp->type, NULL, ROLE_RESULT);
    else if (!(callable->result = yield_from_rules(binding, function, callable->parameters, &result,
                                                   rules, &callable->yield)) &&
             !(callable->result = yield_from_iterator(binding, callable)))
        callable->result = type_of_value(binding, function, rules);
    python_type_require_bound(callable->result);
    FOR_EACH (const PythonRule, rule, rules)
        apply_ownership(binding, callable, rule);
    if (!function->name || callable->is_ownership_known || callable->yield.length)
        return;
    own_documented_text(binding, callable);
    if (method_releases_field(binding, function))
        callable->gives_ownership = true;
}
