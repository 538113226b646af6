#include "python/sequences.h"

#include "model/standard_types.h"
#include "python/indexing.h"
#include "python/inheritance.h"
#include "python/iterators.h"
#include "python/pointers.h"
#include "python/refusals.h"
#include "python/standard_types.h"
#include "python/synthesized.h"
#include "python/usability.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

static bool is_end_of_range(const Function *method)
{
    static const char *const names[] = {"begin", "end", "cbegin", "cend", NULL};
    return !method->args->len && !method->is_static && g_strv_contains(names, method->name);
}

bool method_gives_iterator(const Function *method)
{
    return is_end_of_range(method) && iterator_element(method->canonical_return_type);
}

/* The operator* of one of the library's own iterators, or NULL. */
static const Function *find_dereference(const Binding *binding, const Type *iterator)
{
    const Inventory *inventory = binding->module->bound_types->catalog->inventory;
    const Class *class = g_hash_table_lookup(inventory->class_named, type_value_text(iterator));
    for (guint i = 0; class && i <= class->ancestors->len; i++) {
        const Class *declaring =
            i ? g_hash_table_lookup(inventory->class_named,
                                    ((Ancestor *)class->ancestors->pdata[i - 1])->name)
              : class;
        const GPtrArray *methods = declaring ? declaring->methods : NULL;
        FOR_EACH (const Function, method, methods)
            if (g_str_equal(method->name, "operator*") && !method->args->len)
                return method;
    }
    return NULL;
}

/* Returns what stands for the method. */
static const Function *add_length(const Binding *binding, PythonMembers *members, const char *name,
                                  bool is_const)
{
    Function *function = synthesized_function(binding, name, "unsigned long", is_const);
    members_add(binding, members, "__len__", function, ACTION_CALL);
    return function;
}

/* `traits` are those of the element's type, and may be NULL. */
static Callable *add_iteration(const Binding *binding, PythonMembers *members, const char *element,
                               const GPtrArray *traits, bool is_const, Action action)
{
    g_autofree char *list = g_strdup_printf("std::vector<%s>", element);
    Function *function = synthesized_function(binding, "begin", list, is_const);
    if (traits)
        strings_extend(function->traits, traits);
    Callable *callable = members_add(binding, members, "__iter__", function, action);
    if (callable)
        callable->returns->name = "Iterator";
    return callable;
}

/* Iteration */

/* Returns whether Python can iterate from begin() to end(). */
static bool add_range(const Binding *binding, PythonMembers *members)
{
    /* It inherits a base's iteration, unless its own operator[] would have Python try that. */
    if (!class_declares(binding->class->cpp, "begin") &&
        !members_find_method(members, "__getitem__"))
        return false;
    const Function *begin = binding_find_method(binding, "begin"),
                   *end = binding_find_method(binding, "end");
    if (!begin || !end || !is_end_of_range(begin))
        return false;
    const Type *iterator = begin->canonical_return_type;
    const Function *dereference =
        iterator_element(iterator) ? NULL : find_dereference(binding, iterator);
    const Type *element =
        dereference ? dereference->canonical_return_type : iterator_element(iterator);
    /* Two pointers may as well be the ends of a line. */
    if (!element || (iterator->kind == TYPE_POINTER && !binding_find_size(binding)))
        return false;
    bool is_const = begin->is_const && end->is_const;
    TrialResult guess = iterator == end->canonical_return_type ? TRIAL_WORKS : TRIAL_FAILS;
    return BINDING_ASK(
               binding, guess, "for (const auto &each : " ASKED_VALUE "<%s%s &>()) (void)each;",
               is_const ? "const " : "", binding->class->cpp->qualified_name) == TRIAL_WORKS &&
           add_iteration(binding, members, type_value_text(element),
                         (dereference ? dereference : begin)->traits, is_const, ACTION_ITERATE);
}

/* The buffer protocol */

/* The runtime calls it by that name. */
static bool has_plain_size(const Binding *binding)
{
    const Function *size = binding_find_size(binding);
    return size && g_str_equal(size->name, "size");
}

bool method_gives_buffer(const Binding *binding, const Function *method)
{
    const Type *type = method->canonical_return_type;
    return g_str_equal(method->name, "data") && !method->args->len && !method->is_static &&
           type->kind == TYPE_POINTER && type_is_buffer_item(type->inner) &&
           !type_is(type->inner, "void") && has_plain_size(binding) &&
           !bound_types_excludes_function(binding->module->bound_types, binding->class->cpp,
                                          method) &&
           !call_objection(binding, method, 0, NULL);
}

/* One that is not const is preferred. */
static const Function *find_buffer(const Binding *binding)
{
    const Function *found = NULL;
    FOR_EACH (const Function, method, binding->class->cpp->methods)
        if (method_gives_buffer(binding, method) && (!found || !method->is_const))
            found = method;
    return found;
}

static void add_own_sequence(const Binding *binding, PythonMembers *members)
{
    const Function *begin = binding_find_method(binding, "begin");
    const Callable *indexed = indexing_add(
        binding, members, begin ? iterator_element(begin->canonical_return_type) : NULL);
    members->buffer = find_buffer(binding);
    const PythonMethod *getters = members_find_method(members, "__getitem__");
    /* What has names for keys too, as a JSON value does, may refuse to be indexed by position. */
    bool iterates = (!indexed || indexing_has_other_keys(getters)) && add_range(binding, members);
    if (indexed && !iterates &&
        add_iteration(binding, members, type_value_text(indexed->result->cpp),
                      indexed->function->traits, true, ACTION_BUILT_IN))
        members->iteration = ITERATION_BY_INDEX;
    else if (getters && !indexed && !iterates)
        members->iteration = ITERATION_FORBIDDEN;
    const Function *size =
        getters || iterates || members->buffer ? binding_find_size(binding) : NULL;
    if (size)
        add_length(binding, members, size->name, size->is_const);
    /* An operator() may count from 1, so Python must not call it unasked, as iterating would. */
    indexing_add_for_calls(binding, members);
    if (!getters && !begin && members_find_method(members, "__getitem__"))
        members->iteration = ITERATION_FORBIDDEN;
}

/* A class that derives from a standard container, whose members are not recorded */

static bool add_standard_sequence(const Binding *binding, PythonMembers *members, const Type *base)
{
    const Class *class = binding->class->cpp;
    const Container *container = container_find(base);
    StandardTraits abilities = standard_type(base)->traits;
    if (!container || base->arguments->len < container->elements || !(abilities & STD_CONTAINER) ||
        class_declares(class, "begin") || class_declares(class, "size") ||
        class_declares(class, "operator[]"))
        return false;
    const char *first = type_text(base->arguments->pdata[0]);
    const char *last = type_text(base->arguments->pdata[container->elements - 1]);
    g_autofree char *element = container->elements == 1
                                   ? g_strdup(first)
                                   : g_strdup_printf("std::pair<%s, %s>", first, last);
    /* The container may hold pointers to a class that the header only declares. */
    g_autoptr(GPtrArray) traits = strings_new();
    strings_add(traits, TRAIT_INCOMPLETE);
    const Function *size = add_length(binding, members, "size", true);
    if (!add_iteration(binding, members, element, traits, true, ACTION_ITERATE))
        return true;
    if (abilities & STD_INDEXABLE)
        indexing_add_standard(binding, members, element, size);
    members->is_listlike = !members_find_method(members, "__eq__");
    if (members->is_listlike) {
        Function *function = synthesized_function(binding, "operator==", "bool", true);
        synthesized_argument(function, "other", class->qualified_name, class->qualified_name);
        members_add(binding, members, "__eq__", function, ACTION_BUILT_IN);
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
    FOR_EACH (const Function, method, binding->class->cpp->methods)
        if (method_gives_iterator(method) && !members_find_method(members, "__iter__"))
            python_omit(binding, method, "Python can't iterate over what it leads to");
}
