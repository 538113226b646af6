#include "python/iterators.h"

#include <string.h>

#include "model/standard_types.h"
#include "python/indexing.h"
#include "python/spelling.h"
#include "python/usability.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

const Type *iterator_element(const Type *iterator)
{
    if (iterator->kind == TYPE_POINTER)
        return iterator->inner;
    const StandardType *standard = standard_type(iterator);
    const Type *first = standard->kind == STD_ITERATOR ? type_first_argument(iterator) : NULL;
    return first && standard->traits & STD_WRAPS_ITERATOR ? iterator_element(first) : first;
}

static bool is_standard_iterator(const Type *type)
{
    return type->kind != TYPE_POINTER && iterator_element(type);
}

/* Ranges */

static bool may_bound_range(const Function *method)
{
    return method->name && method->scope && !method->args->len &&
           is_standard_iterator(method->canonical_return_type);
}

/* The method that is declared just as this one is, but for one word of its name. */
static const Function *counterpart(const Function *method, const char *word, const char *other)
{
    g_autoptr(GString) name = g_string_ascii_down(g_string_new(method->name));
    const char *last = g_strrstr(name->str, word);
    if (!last)
        return NULL;
    gssize start = last - name->str;
    g_string_insert(g_string_erase(name, start, (gssize)strlen(word)), start, other);
    FOR_EACH (const Function, each, method->scope->methods)
        if (g_ascii_strcasecmp(each->name, name->str) == 0 && !each->args->len &&
            each->is_const == method->is_const && each->is_static == method->is_static &&
            each->canonical_return_type == method->canonical_return_type)
            return each;
    return NULL;
}

const Function *range_end_of(const Binding *binding, const Function *begin)
{
    const Function *end = may_bound_range(begin) ? counterpart(begin, "begin", "end") : NULL;
    return end && !call_objection(binding, end, 0, NULL) ? end : NULL;
}

const Function *range_begin_of(const Binding *binding, const Function *end)
{
    const Function *begin = may_bound_range(end) ? counterpart(end, "end", "begin") : NULL;
    return begin && !call_objection(binding, begin, 0, NULL) ? begin : NULL;
}

/* Containers */

/* With two ranges of such elements, nothing says which one an iterator is into. */
static const Function *sole_end(const PythonClass *class, const Type *element)
{
    const Function *found = NULL;
    for (; class && !found; class = class_sole_base(class))
        FOR_EACH (const Function, method, class->cpp->methods) {
            const Type *iterator = method->canonical_return_type;
            if (!may_bound_range(method) || !name_has_word(method->name, "end") ||
                type_is(iterator, "std::reverse_iterator") ||
                !type_same_value(iterator_element(iterator), element))
                continue;
            if (found && !g_str_equal(found->name, method->name))
                return NULL;
            found = method;
        }
    return found;
}

/* `object` is the type that the call has the container as. */
static const Function *end_in(const Binding *binding, const Type *object, bool is_const,
                              const Type *iterator)
{
    const char *name = type_value_text(object);
    const PythonClass *class = bound_types_find(binding->module->bound_types, name);
    const Function *end = sole_end(class, iterator_element(iterator));
    bool compares =
        end &&
        trial_ask(binding->module->bound_types->options.trial, class->cpp, name, TRIAL_WORKS,
                  "(void)(" ASKED_VALUE "<%s%s &>().%s() == " ASKED_VALUE "<%s>());",
                  is_const ? "const " : "", name, end->name, type_text(iterator)) == TRIAL_WORKS;
    return compares ? end : NULL;
}

const Function *iterator_find_end(const Binding *binding, const Function *function,
                                  const Type *iterator, const Variable **argument)
{
    *argument = NULL;
    if (!function->name || !is_standard_iterator(iterator) ||
        type_is(iterator, "std::reverse_iterator"))
        return NULL;
    const Class *class = function->is_static ? NULL : binding_class_of(binding, function);
    const Function *found =
        class ? end_in(binding, class->type, function->is_const, iterator) : NULL;
    FOR_EACH (const Variable, each, function->args) {
        const Type *type = each->canonical_type;
        const Function *end = type->kind == TYPE_REFERENCE
                                  ? end_in(binding, type->inner, type->inner->is_const, iterator)
                                  : NULL;
        if (end && found)
            return NULL;
        if (end) {
            found = end;
            *argument = each;
        }
    }
    return found;
}
