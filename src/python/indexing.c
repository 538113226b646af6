#include "python/indexing.h"

#include <string.h>

#include "python/extents.h"
#include "python/ranking.h"
#include "python/spelling.h"
#include "python/standard_types.h"
#include "python/synthesized.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

/* A const one is preferred. With several bases the call may be ambiguous, so the search ends there.
 */
const Function *binding_find_method(const Binding *binding, const char *name)
{
    const Function *found = NULL;
    bool is_declared = false;
    for (const PythonClass *class = binding->class; class && !is_declared;
         class = class_sole_base(class))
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

bool class_declares(const Class *class, const char *method)
{
    FOR_EACH (const Function, each, class->methods)
        if (g_str_equal(each->name, method))
            return true;
    return false;
}

const Function *binding_find_count(const Binding *binding, const char *name)
{
    const Function *count = binding_find_method(binding, name);
    bool is_usable = count && type_is_integer(type_value(count->canonical_return_type)) &&
                     BINDING_ASK(binding, TRIAL_WORKS, ASKED_VALUE "<%s &>().%s();",
                                 binding->class->cpp->qualified_name, count->name) == TRIAL_WORKS;
    return is_usable ? count : NULL;
}

/* The first of these that the class has, or NULL. */
static const Function *find_count(const Binding *binding, const char *const *names)
{
    const Function *count = NULL;
    for (; *names && !count; names++)
        count = binding_find_count(binding, *names);
    return count;
}

/* A `length()` may as well be that of a line. */
const Function *binding_find_size(const Binding *binding)
{
    static const char *const names[] = {"size", "Size", "GetSize", "getSize", "get_size", NULL};
    return find_count(binding, names);
}

/* Items */

static PythonParameter *key_of(const Callable *getter)
{
    return getter->parameters->len == 1 ? getter->parameters->pdata[0] : NULL;
}

static bool takes_integer(const Callable *callable)
{
    return key_of(callable) && type_is_integer(type_value(key_of(callable)->type->cpp));
}

/* With a `width`, Python passes a row and a column. */
static void check_position(const Binding *binding, Callable *callable, const Function *length,
                           const Function *width)
{
    PythonParameter *key = callable->parameters->pdata[0];
    key->passage = PASSAGE_POSITION;
    callable->length = length;
    callable->width = width;
    callable->moves_nothing = true;
    if (width) {
        python_type_free(key->type);
        key->type = python_type_new(binding->module, type_parse("std::pair<long, long>"), NULL,
                                    ROLE_ARGUMENT);
    }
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
static bool is_keyed(const Binding *binding, const PythonMembers *members, const Callable *getter,
                     const Type *element)
{
    const Function *function = getter->function;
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
        check_position(binding, setter, getter->length, getter->width);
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
        if (value && type_passing(value->canonical_type) != PASSED_BY_REFERENCE &&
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

static bool gives_place(const Callable *getter)
{
    return getter->changes_self && type_passing(getter->result->cpp) == PASSED_BY_REFERENCE;
}

/* Adds the setters that go with it, if it gives a place. */
static void complete_getter(const Binding *binding, PythonMembers *members, const Callable *getter)
{
    if (!key_of(getter) || !gives_place(getter))
        return;
    g_autofree char *type =
        g_strdup_printf("opextract::Plain<%s>", getter->function->return_type->spelling);
    add_setters(binding, members, getter, type);
}

static void rank_setters(const Binding *binding, const PythonMembers *members)
{
    const PythonMethod *setters = members_find_method(members, "__setitem__");
    if (setters)
        overloads_rank(binding, setters->overloads);
}

const Callable *indexing_add(const Binding *binding, PythonMembers *members, const Type *element)
{
    const PythonMethod *getters = members_find_method(members, "__getitem__");
    const GPtrArray *overloads = getters ? getters->overloads : NULL;
    const Callable *checked = NULL;
    FOR_EACH (Callable, getter, overloads) {
        const Function *size = takes_integer(getter) ? binding_find_size(binding) : NULL;
        if (size && !is_keyed(binding, members, getter, element)) {
            check_position(binding, getter, size, NULL);
            checked = getter;
        } else {
            add_search(binding, members, getter);
        }
        complete_getter(binding, members, getter);
    }
    rank_setters(binding, members);
    return checked;
}

bool indexing_has_other_keys(const PythonMethod *getters)
{
    FOR_EACH (const Callable, getter, getters->overloads)
        if (!takes_integer(getter))
            return true;
    return false;
}

/* operator() as an index, which Python could otherwise only read */

/* How many positions it takes, if it takes nothing else. */
static guint count_indexes(const Function *function)
{
    FOR_EACH (const Variable, argument, function->args)
        if (!argument_is_integer(argument) || argument_is_named(argument, "key|id"))
            return 0;
    return function->args->len;
}

/* As a builder's does. */
static bool gives_self(const Binding *binding, const Callable *call)
{
    return call->result->class &&
           (call->result->class == binding->class ||
            class_has_ancestor(binding->class->cpp, call->result->class->cpp->qualified_name));
}

static bool has_subscript(const Binding *binding)
{
    const Class *class = binding->class->cpp;
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        const PythonClass *base = bound_types_find(binding->module->bound_types, ancestor->name);
        if (base && class_declares(base->cpp, "operator[]"))
            return true;
    }
    return class_declares(class, "operator[]");
}

/* For the overloads that take one index, or with a `width`, two. */
static void add_call_getters(const Binding *binding, PythonMembers *members, const GPtrArray *calls,
                             const Function *length, const Function *width)
{
    guint count = width ? 2 : 1;
    bool is_settable = false;
    FOR_EACH (const Callable, call, calls)
        is_settable |= count_indexes(call->function) == count && gives_place(call) &&
                       !gives_self(binding, call);
    FOR_EACH (const Callable, call, calls) {
        const Function *model = call->function;
        if (!is_settable || !length || count_indexes(model) != count)
            continue;
        Function *function = synthesized_function(
            binding, model->name, type_text(model->canonical_return_type), model->is_const);
        function->return_type = model->return_type;
        synthesized_argument_like(function, "index", model->args->pdata[0]);
        Callable *getter = members_add(binding, members, "__getitem__", function, ACTION_CALL);
        if (getter) {
            check_position(binding, getter, length, width);
            getter->is_twin = call->is_twin;
            complete_getter(binding, members, getter);
        }
    }
}

void indexing_add_for_calls(const Binding *binding, PythonMembers *members)
{
    static const char *const rows[] = {"rows", "Rows", "num_rows", "numRows", "nrows", NULL};
    static const char *const columns[] = {"cols",     "columns", "Cols",  "Columns",
                                          "num_cols", "numCols", "ncols", NULL};
    const PythonMethod *calls = members_find_method(members, "__call__");
    if (!calls || has_subscript(binding))
        return;
    const Function *size = binding_find_size(binding), *height = find_count(binding, rows),
                   *width = find_count(binding, columns);
    add_call_getters(binding, members, calls->overloads, size ? size : height, NULL);
    if (width)
        add_call_getters(binding, members, calls->overloads, height, width);
    rank_setters(binding, members);
}

/* A standard base */

void indexing_add_standard(const Binding *binding, PythonMembers *members, const char *element,
                           const Function *size)
{
    /* The elements of a vector<bool> have no addresses. */
    g_autofree char *result =
        g_strconcat(element, g_str_equal(element, "bool") ? "" : " const &", NULL);
    g_autofree char *type = g_strconcat(binding->class->cpp->qualified_name, "::value_type", NULL);
    Function *function = synthesized_function(binding, "operator[]", result, true);
    synthesized_argument(function, "index", "std::size_t", "unsigned long");
    Callable *getter = members_add(binding, members, "__getitem__", function, ACTION_CALL);
    if (getter) {
        check_position(binding, getter, size, NULL);
        add_setters(binding, members, getter, type);
        rank_setters(binding, members);
    }
}
