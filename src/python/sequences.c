#include "python/sequences.h"

#include <string.h>

#include "model/standard_types.h"
#include "python/inheritance.h"
#include "python/pointers.h"
#include "python/ranking.h"
#include "python/refusals.h"
#include "python/spelling.h"
#include "python/standard_types.h"
#include "python/synthesized.h"
#include "python/usability.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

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

static bool is_end_of_range(const Function *method)
{
    static const char *const names[] = {"begin", "end", "cbegin", "cend", NULL};
    return !method->args->len && !method->is_static && g_strv_contains(names, method->name);
}

bool method_gives_iterator(const Function *method)
{
    return is_end_of_range(method) && element_of(method->canonical_return_type);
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

/* NULL if it has none. A `length()` may as well be that of a line. */
static const Function *find_size(const Binding *binding)
{
    static const char *const names[] = {"size", "Size", "GetSize", "getSize", "get_size"};
    const Function *size = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names) && !size; i++)
        size = find_method(binding, names[i]);
    return size && type_is_integer(type_value(size->canonical_return_type)) &&
                   BINDING_ASK(binding, TRIAL_WORKS, ASKED_VALUE "<%s &>().%s();",
                               binding->class->cpp->qualified_name, size->name) == TRIAL_WORKS
               ? size
               : NULL;
}

/* Returns what stands for the method. */
static const Function *add_length(const Binding *binding, PythonMembers *members, const char *name,
                                  bool is_const)
{
    Function *function = synthesized_function(binding, name, SIZE_TYPE, is_const);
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

/* Indexing */

static PythonParameter *key_of(const Callable *getter)
{
    return getter->parameters->len == 1 ? getter->parameters->pdata[0] : NULL;
}

static bool takes_integer(const Callable *callable)
{
    return key_of(callable) && type_is_integer(type_value(key_of(callable)->type->cpp));
}

static void check_position(Callable *callable, const Function *size)
{
    callable->length = size;
    ((PythonParameter *)callable->parameters->pdata[0])->passage = PASSAGE_POSITION;
    callable->moves_nothing = true;
}

/* The overload of count(), contains() or the like that takes what the getter does, or NULL. */
static const Callable *find_search(const PythonMembers *members, const Callable *getter)
{
    static const char *const names[] = {"contains", "count", "isMember", "hasKey", "has_key", NULL};
    FOR_EACH (const PythonMethod, method, members->methods)
        FOR_EACH (const Callable, search, method->overloads)
            if (g_strv_contains(names, method->name) && search->has_self && key_of(search) &&
                key_of(getter) &&
                type_same_value(key_of(search)->type->cpp, key_of(getter)->type->cpp))
                return search;
    return NULL;
}

/* Whether the integers that it is indexed by are keys, and so need not lie below size(). A
 * sequence of integers may have count() too, but not with the very type of its index. */
static bool is_keyed(const Binding *binding, const PythonMembers *members, const Callable *getter)
{
    const Function *function = getter->function, *begin = find_method(binding, "begin");
    const Type *element = begin ? element_of(begin->canonical_return_type) : NULL;
    const Variable *key = key_of(getter)->argument;
    bool is_searched =
        find_search(members, getter) && !type_same_value(key->canonical_type, getter->result->cpp);
    bool seems_so = strchr(function->name, '<') || name_has_word(key->name, "key|id") ||
                    is_searched || g_str_has_suffix(type_value_text(key->type), "key_type") ||
                    (element && type_is(element, "std::pair") &&
                     !type_is(type_value(getter->result->cpp), "std::pair"));
    return seems_so || BINDING_ASK(binding, TRIAL_FAILS, "typedef %s::key_type T;",
                                   binding->class->cpp->qualified_name) == TRIAL_WORKS;
}

/* `value` is a type that the element can be assigned from, as it is written and as it resolves. */
static void add_assignment(const Binding *binding, PythonMembers *members, const Callable *getter,
                           const char *value, const char *canonical, const GPtrArray *traits)
{
    const PythonParameter *key = key_of(getter);
    Function *function = synthesized_function(binding, getter->function->name, "void", false);
    synthesized_argument_like(function, key->name, key->argument);
    strings_extend(synthesized_argument(function, "value", value, canonical)->traits, traits);
    Callable *setter = members_add(binding, members, "__setitem__", function, ACTION_SET_ITEM);
    if (setter && key->passage == PASSAGE_POSITION)
        check_position(setter, getter->length);
}

static bool can_be_assigned(const Binding *binding, const char *element, const char *value)
{
    return BINDING_ASK(binding, TRIAL_WORKS, ASKED_VALUE "<%s &>() = " ASKED_VALUE "<%s>();",
                       element, value) == TRIAL_WORKS;
}

/* From another element, and from whatever the element's own operator= takes. */
static void add_setters(const Binding *binding, PythonMembers *members, const Callable *getter,
                        const char *element_type)
{
    const PythonClass *class = getter->result->class;
    const char *element = type_value_text(getter->result->cpp);
    g_autofree char *other = g_strdup_printf("const %s &", element);
    if (!class || (class->is_copyable && can_be_assigned(binding, element, other)))
        add_assignment(binding, members, getter, element_type, element, getter->function->traits);
    const GPtrArray *methods = class ? class->cpp->methods : NULL;
    FOR_EACH (const Function, method, methods) {
        const Variable *value =
            g_str_equal(method->name, "operator=") ? method->args->pdata[0] : NULL;
        if (value && type_takes_any_value(value->canonical_type) &&
            !bound_types_excludes_function(binding->module->bound_types, class->cpp, method) &&
            can_be_assigned(binding, element, value->type->spelling))
            add_assignment(binding, members, getter, value->type->spelling,
                           value->canonical_type->spelling, value->traits);
    }
}

static void add_search(const Binding *binding, PythonMembers *members, const Callable *getter)
{
    const Callable *search = find_search(members, getter);
    if (!search || getter->is_twin)
        return;
    Function *function =
        synthesized_function(binding, search->function->name, "bool", !search->changes_self);
    synthesized_argument_like(function, "key", key_of(search)->argument);
    members_add(binding, members, "__contains__", function, ACTION_CALL);
}

/* Returns an overload of operator[] that checks its index, or NULL. */
static const Callable *complete_indexing(const Binding *binding, PythonMembers *members)
{
    const PythonMethod *getters = members_find_method(members, "__getitem__");
    const GPtrArray *overloads = getters ? getters->overloads : NULL;
    const Callable *checked = NULL;
    FOR_EACH (Callable, getter, overloads) {
        if (takes_integer(getter) && find_size(binding) && !is_keyed(binding, members, getter)) {
            check_position(getter, find_size(binding));
            checked = getter;
        } else {
            add_search(binding, members, getter);
        }
        if (!key_of(getter) || !getter->changes_self ||
            type_passing(getter->result->cpp) != PASSED_BY_REFERENCE)
            continue;
        g_autofree char *type =
            g_strdup_printf("opextract::Plain<%s>", getter->function->return_type->spelling);
        add_setters(binding, members, getter, type);
    }
    return checked;
}

/* Iteration */

/* Returns whether Python can iterate from begin() to end(). */
static bool add_range(const Binding *binding, PythonMembers *members)
{
    /* It inherits a base's iteration, unless its own operator[] would have Python try that. */
    if (!declares(binding->class->cpp, "begin") && !members_find_method(members, "__getitem__"))
        return false;
    const Function *begin = find_method(binding, "begin"), *end = find_method(binding, "end");
    if (!begin || !end || !is_end_of_range(begin))
        return false;
    const Type *iterator = begin->canonical_return_type;
    const Function *dereference = element_of(iterator) ? NULL : find_dereference(binding, iterator);
    const Type *element = dereference ? dereference->canonical_return_type : element_of(iterator);
    /* Two pointers may as well be the ends of a line. */
    if (!element || (iterator->kind == TYPE_POINTER && !find_size(binding)))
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

bool method_gives_buffer(const Binding *binding, const Function *method)
{
    const Type *type = method->canonical_return_type;
    return g_str_equal(method->name, "data") && !method->args->len && !method->is_static &&
           type->kind == TYPE_POINTER && type_is_buffer_item(type->inner) &&
           !type_is(type->inner, "void") && find_size(binding) &&
           g_str_equal(find_size(binding)->name, "size") &&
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

static bool has_other_keys(const PythonMethod *getters)
{
    FOR_EACH (const Callable, getter, getters->overloads)
        if (!takes_integer(getter))
            return true;
    return false;
}

static void add_own_sequence(const Binding *binding, PythonMembers *members)
{
    const Callable *indexed = complete_indexing(binding, members);
    members->buffer = find_buffer(binding);
    const PythonMethod *getters = members_find_method(members, "__getitem__");
    /* What has names for keys too, as a JSON value does, may refuse to be indexed by position. */
    bool iterates = (!indexed || has_other_keys(getters)) && add_range(binding, members);
    if (indexed && !iterates &&
        add_iteration(binding, members, type_value_text(indexed->result->cpp),
                      indexed->function->traits, true, ACTION_BUILT_IN))
        members->iteration = ITERATION_BY_INDEX;
    else if (getters && !indexed && !iterates)
        members->iteration = ITERATION_FORBIDDEN;
    const Function *size = getters || iterates || members->buffer ? find_size(binding) : NULL;
    if (size)
        add_length(binding, members, size->name, size->is_const);
}

/* A class that derives from a standard container, whose members are not recorded */

static void add_standard_indexing(const Binding *binding, PythonMembers *members,
                                  const char *element, const Function *size)
{
    /* The elements of a vector<bool> have no addresses. */
    g_autofree char *result =
        g_strconcat(element, g_str_equal(element, "bool") ? "" : " const &", NULL);
    g_autofree char *type = g_strconcat(binding->class->cpp->qualified_name, "::value_type", NULL);
    Function *function = synthesized_function(binding, "operator[]", result, true);
    synthesized_argument(function, "index", "std::size_t", SIZE_TYPE);
    Callable *getter = members_add(binding, members, "__getitem__", function, ACTION_CALL);
    if (getter) {
        check_position(getter, size);
        add_setters(binding, members, getter, type);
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
    const Function *size = add_length(binding, members, "size", true);
    if (!add_iteration(binding, members, element, traits, true, ACTION_ITERATE))
        return true;
    if (abilities & STD_INDEXABLE)
        add_standard_indexing(binding, members, element, size);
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
    const PythonMethod *setters = members_find_method(members, "__setitem__");
    if (setters)
        overloads_rank(binding, setters->overloads);
    FOR_EACH (const Function, method, binding->class->cpp->methods)
        if (method_gives_iterator(method) && !members_find_method(members, "__iter__"))
            python_omit(binding, method, "Python can't iterate over what it leads to");
}
