/* A class's `points_at` says what its objects could store. Where that is unknown, as behind a
 * pointer to a hidden implementation, the address of an object is taken to be stored, and any other
 * only if the function's name suggests it. */
#include "python/lifetimes.h"

#include "model/names.h"
#include "python/pointers.h"
#include "python/results.h"
#include "python/spelling.h"
#include "support/arrays.h"

/* How likely a function is to store what it is given. */
typedef enum {
    LOAN_NONE,
    LOAN_VALUE,   /* a value by const reference */
    LOAN_ADDRESS, /* of text, of a buffer, or of a value that it may change */
    LOAN_OBJECT,  /* of something with an identity, or whatever a borrower points at */
} Loan;

/* An argument, or the object that a method is called on. */
typedef struct {
    int position;
    const Type *type;
    Loan loan;
    const PythonClass *changed; /* its class, if the call may change it */
    bool is_kept;               /* as a rule or its doc says */
    bool is_referred_to;        /* it is an out-argument that may be pointed into */
} Party;

bool class_borrows(const PythonClass *class)
{
    /* Without its members, nothing shows that a class doesn't. */
    return !class->cpp->fields || strings_contain(class->cpp->traits, TRAIT_BORROWS);
}

static bool has_known_pointees(const Class *class)
{
    return class->forbids != NULL;
}

bool class_is_handle(const PythonClass *class)
{
    const Class *cpp = class->cpp;
    bool is_handle = class_borrows(class) && has_known_pointees(cpp);
    FOR_EACH (const char, pointee, cpp->points_at)
        is_handle &= !g_str_equal(pointee, POINTEE_UNKNOWN) &&
                     !g_str_equal(pointee, cpp->qualified_name) &&
                     !class_has_ancestor(cpp, pointee);
    return is_handle;
}

/* Whether it is given one of the things that it points at by reference, and so doesn't own it. */
static bool takes_context(const Class *class, const Function *constructor)
{
    FOR_EACH (const Variable, argument, constructor->args)
        if (type_passing(argument->canonical_type) == PASSED_BY_REFERENCE &&
            strings_contain(class->points_at, type_value_text(argument->canonical_type)))
            return true;
    return false;
}

bool class_shares_context(const BoundTypes *bound_types, const PythonClass *class)
{
    const Class *cpp = class->cpp;
    bool adds_no_data = cpp->fields && !cpp->fields->len && !cpp->has_private_data &&
                        cpp->bases->len == 1 && class->bases->len == 1;
    if (adds_no_data && class_shares_context(bound_types, class->bases->pdata[0]))
        return true;
    bool shares =
        class_is_handle(class) && cpp->constructors->len && class_declares_copy(bound_types, class);
    FOR_EACH (const char, pointee, cpp->points_at)
        shares = shares && !scalar_find(type_parse(pointee));
    FOR_EACH (const Function, constructor, cpp->constructors)
        shares = shares && takes_context(cpp, constructor);
    return shares;
}

static bool has_borrower(const PythonType *type)
{
    FOR_EACH (const PythonClass, class, type->classes)
        if (class_borrows(class))
            return true;
    return false;
}

bool type_holds_addresses(const PythonType *type)
{
    bool is_copied = type->class || container_find(type_value(type->cpp));
    return type->has_address || type->has_unique_pointer || (is_copied && has_borrower(type));
}

/* What a class could point at */

typedef struct {
    GHashTable *direct; /* names, borrowed */
    GHashTable *all;    /* with what those point at in turn */
    bool is_unknown;
} Reach;

static void reach_clear(Reach *reach)
{
    g_hash_table_unref(reach->direct);
    g_hash_table_unref(reach->all);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reach, reach_clear)

static void add_pointees(const BoundTypes *bound_types, const PythonClass *class, Reach *reach)
{
    reach->is_unknown |= !has_known_pointees(class->cpp) || class->is_polymorphic;
    FOR_EACH (char, name, class->cpp->points_at) {
        const PythonClass *pointee = bound_types_find(bound_types, name);
        if (g_hash_table_add(reach->all, name) && pointee)
            add_pointees(bound_types, pointee, reach);
        reach->is_unknown |= !pointee && !scalar_find(type_parse(name));
    }
}

/* A virtual method may store in a derived class's members. */
static Reach reach_of(const BoundTypes *bound_types, const PythonClass *class)
{
    Reach reach = {g_hash_table_new(g_str_hash, g_str_equal),
                   g_hash_table_new(g_str_hash, g_str_equal), false};
    FOR_EACH (char, name, class->cpp->points_at)
        g_hash_table_add(reach.direct, name);
    FOR_EACH (char, name, class->pointees_below)
        g_hash_table_add(reach.direct, name);
    g_hash_table_remove(reach.direct, POINTEE_UNKNOWN);
    add_pointees(bound_types, class, &reach);
    return reach;
}

/* Private members may be anything that the class nests, or any numbers or text. */
static bool may_hide(const PythonClass *class, GHashTable *pointees)
{
    GHashTableIter names;
    gpointer name = NULL;
    for (g_hash_table_iter_init(&names, pointees); g_hash_table_iter_next(&names, &name, NULL);)
        if (scalar_find(type_parse(name)) || name_is_within(name, class->cpp->qualified_name))
            return true;
    return false;
}

typedef struct {
    const BoundTypes *bound_types;
    GHashTable *pointees;
    GHashTable *seen; /* PythonClass */
} Search;

static bool type_offers(const Search *search, const Type *type);

static bool class_offers(const Search *search, const PythonClass *class)
{
    const Class *cpp = class->cpp;
    bool is_found = cpp->has_private_data && may_hide(class, search->pointees);
    FOR_EACH (const Ancestor, ancestor, cpp->ancestors)
        is_found = is_found || type_offers(search, type_parse(ancestor->name));
    FOR_EACH (const char, pointee, cpp->points_at)
        is_found |= class_borrows(class) && g_hash_table_contains(search->pointees, pointee);
    FOR_EACH (const Variable, field, cpp->fields)
        is_found = is_found || (!field->is_static && type_offers(search, field->canonical_type));
    return is_found;
}

static bool type_offers(const Search *search, const Type *type)
{
    g_autoptr(GPtrArray) parts = type_named_parts(type);
    FOR_EACH (const Type, part, parts) {
        PythonClass *class = bound_types_find(search->bound_types, type_value_text(part));
        if (g_hash_table_contains(search->pointees, type_value_text(part)) ||
            (class && g_hash_table_add(search->seen, class) && class_offers(search, class)))
            return true;
    }
    return false;
}

/* Whether a value of the type is, has or points at one of the pointees. */
static bool offers(const BoundTypes *bound_types, const Type *type, GHashTable *pointees)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return g_hash_table_size(pointees) && type_offers(&(Search){bound_types, pointees, seen}, type);
}

bool function_suggests_storing(const Function *function)
{
    return !function->name ||
           name_has_word(function->name,
                         "set|reset|add|attach|bind|wrap|init|assign|use|register|install"
                         "|define|connect|subscribe|push|insert|inplace|borrow|view|on") ||
           g_str_equal(function->name, "operator=");
}

static bool could_store(const Binding *binding, const Function *function, const PythonClass *keeper,
                        const Party *party)
{
    const BoundTypes *bound_types = binding->module->bound_types;
    if (party->is_referred_to)
        return function_suggests_storing(function) &&
               strings_contain(keeper->cpp->points_at, type_value_text(party->type));
    if (party->loan == LOAN_NONE || !has_known_pointees(keeper->cpp))
        return party->loan > LOAN_VALUE || (party->loan == LOAN_VALUE && class_borrows(keeper));
    g_auto(Reach) reach = reach_of(bound_types, keeper);
    if (offers(bound_types, party->type, reach.direct))
        return true;
    if (name_has_word(function->name, "(no|zero)_?copy"))
        return true;
    if (party->loan == LOAN_VALUE)
        return false;
    if (party->loan == LOAN_ADDRESS && !function_suggests_storing(function) &&
        !name_has_word(function->name, "open|m?map|memory|insitu"))
        return false;
    /* One kind of bytes is often stored as another. */
    if (party->type->kind == TYPE_POINTER && type_is_buffer_item(party->type->inner) &&
        may_hide(keeper, reach.direct))
        return true;
    /* A pointer to a base may be stored as one to its derived class. */
    return reach.is_unknown || offers(bound_types, party->type, reach.all) ||
           (party->loan == LOAN_OBJECT && class_borrows(keeper) &&
            party->type->kind == TYPE_POINTER);
}

/* The parties to a call */

static Loan loan_of(const PythonParameter *parameter)
{
    const PythonType *type = parameter->type;
    Passing passing = type_passing(type->cpp);
    bool is_reference =
        passing != PASSED_BY_VALUE && !(type->class && passing == PASSED_BY_RVALUE_REFERENCE);
    const PythonClass *class = type->class;
    bool has_identity =
        class ? class->is_polymorphic || !class->is_copyable : type->unbound->len > 0;
    if (parameter->kind == PARAMETER_FIXED || parameter->new_value || parameter->is_destroyed ||
        parameter->passage == PASSAGE_ELEMENT)
        return LOAN_NONE;
    if (type->has_object_address || (is_reference && has_identity) ||
        (type_holds_addresses(type) && type->classes->len))
        return LOAN_OBJECT;
    if (type->has_address || passing == PASSED_BY_REFERENCE)
        return LOAN_ADDRESS;
    return is_reference ? LOAN_VALUE : LOAN_NONE;
}

static const PythonClass *changed_class(const PythonParameter *parameter)
{
    const Type *type = parameter->type->cpp;
    bool is_through =
        (type->kind == TYPE_REFERENCE || type->kind == TYPE_POINTER) && !parameter->type->is_buffer;
    const GPtrArray *classes = parameter->type->classes;
    return is_through && !type->inner->is_const && classes->len == 1 ? classes->pdata[0] : NULL;
}

static GArray *parties_to(const Binding *binding, const Callable *callable)
{
    GArray *parties = g_array_new(FALSE, FALSE, sizeof(Party));
    if (callable->has_self) {
        Party self = {1, binding->class->cpp->type, LOAN_VALUE,
                      .changed = callable->changes_self ? binding->class : NULL};
        g_array_append_val(parties, self);
    }
    FOR_EACH (const PythonParameter, parameter, callable->shown) {
        Party party = {(int)parties->len + 1,    parameter->type->cpp, loan_of(parameter),
                       changed_class(parameter), parameter->is_kept,   parameter->is_referred_to};
        g_array_append_val(parties, party);
    }
    return parties;
}

static void keep(Callable *callable, int keeper, const Party *party)
{
    FOR_EACH_VALUE (const KeepAlive, other, callable->keeps)
        if (other->keeper == keeper && other->kept == party->position)
            return;
    g_array_append_vals(callable->keeps, &(KeepAlive){keeper, party->position}, 1);
}

/* Who keeps them */

/* What a new object is given dies with it, so a doubt costs little. */
static bool is_needed_by_new(const Binding *binding, const PythonClass *class, const Party *party)
{
    if (class_borrows(class) || party->loan <= LOAN_VALUE)
        return party->loan != LOAN_NONE && class_borrows(class);
    g_auto(Reach) reach = reach_of(binding->module->bound_types, class);
    return reach.is_unknown;
}

/* As a cursor does at its database. Its own class may be one that no header shows. */
static bool may_look_back(const Callable *callable, const PythonType *result)
{
    return callable->gives_ownership && result->classes->len &&
           ((const PythonClass *)result->classes->pdata[0])->is_polymorphic &&
           !name_has_word(callable->function->name, "clone|copy|duplicate|release|detach|take");
}

/* As a column does on its statement: it hides its data, and can't be had empty, and its maker is
 * one of a kind. */
static bool may_depend_on_maker(const PythonClass *maker, const PythonClass *class)
{
    if (!class || class == maker || maker->is_copyable ||
        !strings_contain(class->cpp->points_at, POINTEE_UNKNOWN))
        return false;
    FOR_EACH (const Function, constructor, class->cpp->constructors)
        if (!constructor->args->len || ((const Variable *)constructor->args->pdata[0])->has_default)
            return false;
    return true;
}

static bool is_needed_by_result(const Binding *binding, const Callable *callable,
                                const PythonType *result, const Party *party)
{
    bool is_self = callable->has_self && party->position == 1;
    bool refers = (result->has_object_address && !callable->gives_ownership) ||
                  (result->classes->len && type_passing(result->cpp) != PASSED_BY_VALUE);
    if (is_self) /* which a reference keeps anyway */
        return result->has_callback || has_borrower(result) || may_look_back(callable, result) ||
               (!refers && may_depend_on_maker(binding->class, result->class));
    if (party->is_referred_to)
        return callable->action == ACTION_MAKE ||
               (result->classes->len && (refers || has_borrower(result))) ||
               callable_yields(callable, YIELD_MEMORY);
    if (party->loan == LOAN_NONE)
        return false;
    if (callable_yields(callable, YIELD_MEMORY))
        return !callable->gives_ownership;
    g_autoptr(GPtrArray) parts = type_named_parts(party->type);
    FOR_EACH (const Type, part, parts)
        if ((refers || result->has_callback) &&
            bound_types_find(binding->module->bound_types, type_value_text(part)))
            return true;
    FOR_EACH (const PythonClass, class, result->classes)
        if (callable->has_self
                ? class_borrows(class) && could_store(binding, callable->function, class, party)
                : is_needed_by_new(binding, class, party))
            return true;
    return false;
}

static bool is_needed_by_results(const Binding *binding, const Callable *callable,
                                 const Party *party)
{
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        if (parameter->new_value && type_holds_addresses(parameter->new_value) &&
            parameter->new_value->classes->len &&
            is_needed_by_result(binding, callable, parameter->new_value, party))
            return true;
    return is_needed_by_result(binding, callable, callable->result, party);
}

/* A function that has no object and gives nothing back has nowhere to put an address but a global.
 */
static bool is_needed_for_ever(const Callable *callable, const Party *party)
{
    if (callable->has_self || callable->keeps->len || party->loan <= LOAN_VALUE)
        return false;
    bool is_pointer = party->type->kind == TYPE_POINTER && party->loan == LOAN_OBJECT;
    bool is_stored = name_has_word(callable->function->name, "set|register|install|attach|use");
    return is_stored ? !party->changed || party->loan == LOAN_OBJECT
                     : is_pointer && callable->function->is_static &&
                           type_is(callable->result->cpp, "void");
}

/* A result that is computed from the callback's, and is no mere status. */
static bool passes_result_on(const Callable *callable, const PythonParameter *pointer)
{
    const Type *result = callable->result->cpp;
    const Type *given = pointer->argument->canonical_type->inner->inner;
    return type_is(result, "double") || type_is(result, "float") ||
           (given && !type_is(result, "void") && g_str_equal(type_text(result), type_text(given)));
}

/* Nothing tells when C++ drops a function pointer, so it lasts unless only the call can use it. */
static bool only_calls_back(const Callable *callable, const PythonParameter *pointer)
{
    const Function *function = callable->function;
    if (callable->changes_self || function_suggests_storing(function) ||
        callable->result->classes->len || callable->result->has_callback ||
        callable->result->is_capsule || callable->result->opaque->len ||
        name_has_word(function->name,
                      "handler|callback|hook|listener|.*exit|start|spawn|async|post|schedule"))
        return false;
    FOR_EACH (const PythonParameter, parameter, callable->shown)
        if (changed_class(parameter) || parameter->type->is_capsule || parameter->type->opaque->len)
            return false;
    return passes_result_on(callable, pointer) ||
           name_has_word(function->name, "each|foreach|visit|walk|traverse|iterate|enumerate|scan"
                                         "|sort|apply|call|invoke|count|find|search|filter");
}

/* C++ calls a function pointer with the address of its context, so that must stay. */
static void plan_callbacks(const Binding *binding, Callable *callable, const GArray *parties)
{
    for (guint i = 0; i < callable->shown->len; i++) {
        PythonParameter *parameter = callable->shown->pdata[i];
        const Party *party = &g_array_index(parties, Party, i + callable->has_self);
        bool is_pointer = parameter->passage == PASSAGE_CALLBACK;
        if (is_pointer && callable->changes_self)
            keep(callable, 1, party);
        else if (is_pointer && callable->result->classes->len)
            keep(callable, 0, party);
        else if (is_pointer && !callable->has_self && !only_calls_back(callable, parameter))
            keep(callable, KEEPER_NOBODY, party);
        parameter->is_lasting =
            parameter->passage == PASSAGE_FUNCTION && !only_calls_back(callable, parameter);
        parameter->is_stored =
            callable->changes_self && !parameter->is_lasting && parameter->type->has_callback &&
            (is_pointer || strings_contain(binding->class->cpp->points_at, POINTEE_FUNCTION));
    }
}

static int keeper_of_stored(const Callable *callable)
{
    return callable->has_self ? 1 : callable->result->classes->len ? 0 : KEEPER_NOBODY;
}

void lifetimes_plan(const Binding *binding, Callable *callable)
{
    if (callable->action == ACTION_FILL) /* each field sees to its own */
        return;
    g_autoptr(GArray) parties = parties_to(binding, callable);
    FOR_EACH_VALUE (const Party, party, parties) {
        if (party->is_kept)
            keep(callable, keeper_of_stored(callable), party);
        FOR_EACH_VALUE (const Party, keeper, parties) {
            bool is_new = !callable->result && keeper->position == 1;
            bool is_unmade = !callable->result && party->position == 1;
            if (keeper != party && keeper->changed && !is_unmade &&
                (is_new ? is_needed_by_new(binding, keeper->changed, party)
                        : could_store(binding, callable->function, keeper->changed, party)))
                keep(callable, keeper->position, party);
        }
        if (callable->result && callable->action != ACTION_UPDATE &&
            is_needed_by_results(binding, callable, party))
            keep(callable, 0, party);
    }
    FOR_EACH_VALUE (const Party, party, parties)
        if (is_needed_for_ever(callable, party))
            keep(callable, KEEPER_NOBODY, party);
    plan_callbacks(binding, callable, parties);
}
