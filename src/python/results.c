#include "python/results.h"

#include "python/extents.h"
#include "python/iterators.h"
#include "python/lengths.h"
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

static PythonType *type_of_value(const Binding *binding, const Function *function)
{
    const Type *type = function->canonical_return_type;
    if (type_is_void_pointer(type))
        return python_type_of_capsule(type);
    PythonType *result = python_type_new(binding->module, type, function->traits,
                                         function->is_factory ? ROLE_PRODUCT : ROLE_RESULT);
    if (function->scope && method_gives_pixels(binding->class, function))
        result->obstacle = "no null character ends an image";
    return result;
}

static void apply_ownership(const Binding *binding, Callable *callable, const PythonRule *rule)
{
    YieldKind kind = callable->yield.kind;
    if (rule->is_malloced &&
        !rules_note_use(&binding->module->bound_types->rules, &rule->is_malloced,
                        kind == YIELD_TEXT || kind == YIELD_MEMORY))
        return;
    callable->gives_ownership |= rule->gives_ownership;
    callable->is_malloced |= rule->is_malloced;
    callable->is_ownership_known |= rule->settles_ownership;
    if (rule->gives_ownership && kind == YIELD_LIST)
        callable->result->obstacle = "it can own only an array of numbers";
}

void result_plan(const Binding *binding, Callable *callable, const GPtrArray *rules)
{
    const Function *function = callable->function;
    Variable result = result_as_variable(function);
    if (callable->action == ACTION_UPDATE)
        callable->result =
            python_type_new(binding->module, binding->class->cpp->type, NULL, ROLE_RESULT);
    else if (!(callable->result = yield_from_rules(binding, function, callable->parameters, &result,
                                                   rules, &callable->yield)) &&
             !(callable->result = yield_from_iterator(binding, callable)))
        callable->result = type_of_value(binding, function);
    python_type_require_bound(callable->result);
    FOR_EACH (const PythonRule, rule, rules)
        apply_ownership(binding, callable, rule);
}
