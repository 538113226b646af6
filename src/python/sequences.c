#include "python/sequences.h"

#include "model/standard_types.h"
#include "python/inheritance.h"
#include "python/standard_types.h"
#include "python/synthesized.h"
#include "support/arrays.h"

#define SIZE_TYPE "unsigned long"

/* What a pointer or a standard iterator steps through; NULL for any other type. */
static const Type *element_of(const Type *iterator)
{
    if (iterator->kind == TYPE_POINTER)
        return iterator->inner;
    const StandardType *standard = standard_type(iterator);
    const Type *first = standard->kind == STD_ITERATOR ? type_first_argument(iterator) : NULL;
    return first && standard->traits & STD_WRAPS_POINTER ? first->inner : first;
}

bool method_gives_iterator(const Function *method)
{
    static const char *const names[] = {"begin", "end", "cbegin", "cend", NULL};
    return !method->args->len && !method->is_static && g_strv_contains(names, method->name) &&
           element_of(method->canonical_return_type);
}

/* The method without arguments that a call on the class would find, or NULL. A const one is
 * preferred. With several bases the call may be ambiguous, so the search ends there. */
static const Function *find_method(const Binding *binding, const char *name)
{
    const Function *found = NULL;
    bool is_declared = false;
    for (const PythonClass *class = binding->class; class && !is_declared;
         class = class->bases->len == 1 ? class->bases->pdata[0] : NULL)
        FOR_EACH (const Function, method, class->cpp->methods) {
            if (!g_str_equal(method->name, name))
                continue;
            is_declared = true;
            if (!method->args->len && (!found || method->is_const) &&
                !bound_types_excludes_function(binding->module->bound_types, class->cpp, method))
                found = method;
        }
    return found;
}

static bool declares(const Class *class, const char *name)
{
    FOR_EACH (const Function, method, class->methods)
        if (g_str_equal(method->name, name))
            return true;
    return false;
}

static bool has_size(const Binding *binding)
{
    const Function *size = find_method(binding, "size");
    return size && type_is_integer(type_value(size->canonical_return_type));
}

/* Returns NULL if Python can't call it. */
static Callable *add_special(const Binding *binding, PythonMembers *members, const char *name,
                             const Function *function, Action action)
{
    Callable *callable = python_callable(binding, function, action);
    if (!callable)
        return NULL;
    PythonMethod *method = members_find_method(members, name);
    GPtrArray *overloads = method ? method->overloads : ARRAY_OF(callable_free);
    g_ptr_array_add(overloads, callable);
    if (!method)
        members_add_method(members, g_strdup(name), overloads);
    return callable;
}

static void add_length(const Binding *binding, PythonMembers *members, bool is_const)
{
    Function *function = synthesized_function(binding, "size", SIZE_TYPE, is_const);
    add_special(binding, members, "__len__", function, ACTION_CALL);
}

/* `traits` are those of the element's type, and may be NULL. */
static Callable *add_iteration(const Binding *binding, PythonMembers *members, const char *element,
                               const GPtrArray *traits, bool is_const)
{
    g_autofree char *list = g_strdup_printf("std::vector<%s>", element);
    Function *function = synthesized_function(binding, "begin", list, is_const);
    if (traits)
        strings_extend(function->traits, traits);
    Callable *callable = add_special(binding, members, "__iter__", function, ACTION_ITERATE);
    if (callable)
        g_string_replace(callable->result->annotation, ".List[", ".Iterator[", 1);
    return callable;
}

/* Indexing */

static bool takes_index(const Callable *getter)
{
    const PythonParameter *key = getter->parameters->len ? getter->parameters->pdata[0] : NULL;
    return key && type_is_integer(type_value(key->type->cpp));
}

static void add_setter(const Binding *binding, PythonMembers *members, const Callable *getter,
                       const char *element_type)
{
    const PythonParameter *key = getter->parameters->pdata[0];
    const char *element = type_value_text(getter->result->cpp);
    Function *function = synthesized_function(binding, "operator[]", "void", false);
    synthesized_argument_like(function, key->name, key->argument);
    strings_extend(synthesized_argument(function, "value", element_type, element)->traits,
                   getter->function->traits);
    const PythonClass *class = getter->result->class;
    if (class && strings_contain(class->cpp->traits, TRAIT_UNCOPYABLE))
        return;
    Callable *setter = add_special(binding, members, "__setitem__", function, ACTION_SET_ITEM);
    if (setter)
        setter->checks_index = getter->checks_index;
}

/* Returns an overload of operator[] that checks its index, or NULL. */
static const Callable *complete_indexing(const Binding *binding, PythonMembers *members)
{
    const PythonMethod *getters = members_find_method(members, "__getitem__");
    const GPtrArray *overloads = getters ? getters->overloads : NULL;
    const Callable *checked = NULL;
    FOR_EACH (Callable, getter, overloads) {
        getter->checks_index = takes_index(getter) && has_size(binding);
        checked = getter->checks_index ? getter : checked;
        if (getter->parameters->len != 1 || getter->function->is_const ||
            type_passing(getter->result->cpp) != PASSED_BY_REFERENCE)
            continue;
        g_autofree char *type =
            g_strdup_printf("opextract::Plain<%s>", getter->function->return_type->spelling);
        add_setter(binding, members, getter, type);
    }
    return checked;
}

static void add_own_sequence(const Binding *binding, PythonMembers *members)
{
    const Callable *indexed = complete_indexing(binding, members);
    const Function *begin = find_method(binding, "begin"), *end = find_method(binding, "end");
    bool has_iterators = begin && end && method_gives_iterator(begin) &&
                         begin->canonical_return_type == end->canonical_return_type;
    Callable *iteration = NULL;
    if (indexed) {
        const char *element = type_value_text(indexed->result->cpp);
        iteration = add_iteration(binding, members, element, indexed->function->traits, true);
        if (iteration)
            iteration->checks_index = true;
    } else if (has_iterators && declares(binding->class->cpp, "begin")) {
        const Type *iterator = begin->canonical_return_type;
        const char *element = type_value_text(element_of(iterator));
        /* Two pointers may as well be the ends of a line. */
        if (iterator->kind != TYPE_POINTER || has_size(binding))
            iteration = add_iteration(binding, members, element, begin->traits, begin->is_const);
    }
    if ((indexed || iteration) && has_size(binding))
        add_length(binding, members, find_method(binding, "size")->is_const);
    members->forbids_iteration =
        !indexed && !iteration && members_find_method(members, "__getitem__");
}

/* A class that derives from a standard container, whose members are not recorded */

static void add_standard_indexing(const Binding *binding, PythonMembers *members,
                                  const char *element)
{
    g_autofree char *result = g_strconcat(element, " const &", NULL);
    g_autofree char *type = g_strconcat(binding->class->cpp->qualified_name, "::value_type", NULL);
    Function *function = synthesized_function(binding, "operator[]", result, true);
    synthesized_argument(function, "index", "std::size_t", SIZE_TYPE);
    Callable *getter = add_special(binding, members, "__getitem__", function, ACTION_CALL);
    if (getter) {
        getter->checks_index = true;
        add_setter(binding, members, getter, type);
    }
}

static bool add_standard_sequence(const Binding *binding, PythonMembers *members, const Type *base)
{
    const Class *class = binding->class->cpp;
    const Container *container = container_find(base);
    StandardTraits abilities = standard_type(base)->traits;
    if (!container || base->arguments->len < container->elements || !(abilities & STD_CONTAINER) ||
        declares(class, "begin") || declares(class, "size") || declares(class, "operator[]"))
        return false;
    const char *first = type_text(base->arguments->pdata[0]);
    const char *last = type_text(base->arguments->pdata[container->elements - 1]);
    g_autofree char *element = container->elements == 1
                                   ? g_strdup(first)
                                   : g_strdup_printf("std::pair<%s, %s>", first, last);
    /* The container may hold pointers to a class that the header only declares. */
    g_autoptr(GPtrArray) traits = strings_new();
    strings_add(traits, TRAIT_INCOMPLETE);
    add_length(binding, members, true);
    if (!add_iteration(binding, members, element, traits, true))
        return true;
    if (abilities & STD_INDEXABLE)
        add_standard_indexing(binding, members, element);
    if (!members_find_method(members, "__eq__")) {
        Function *function = synthesized_function(binding, "operator==", "bool", true);
        synthesized_argument(function, "other", class->qualified_name, class->qualified_name);
        add_special(binding, members, "__eq__", function, ACTION_COMPARE_ITEMS);
    }
    return true;
}

void sequences_add(const Binding *binding, PythonMembers *members)
{
    g_autoptr(GPtrArray) ancestors =
        inheritance_nearest_ancestors(binding->module->bound_types, binding->class->cpp);
    const Type *base = type_parse(ancestors->len == 1 ? ancestors->pdata[0] : "void");
    if (!add_standard_sequence(binding, members, base))
        add_own_sequence(binding, members);
}
