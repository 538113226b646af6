#include "python/overrides.h"

#include "python/disposal.h"
#include "python/extents.h"
#include "python/pointers.h"
#include "python/spelling.h"
#include "python/usability.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

void override_free(Override *override)
{
    g_free(override->name);
    g_ptr_array_unref(override->types);
    g_free(override);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Override, override_free)

char *override_declaration(const Function *function, const GPtrArray *names)
{
    static const char *const ref_qualifiers[] = {"", " &", " &&"};
    g_autoptr(GPtrArray) arguments = strings_new();
    for (guint i = 0; i < function->args->len; i++)
        g_ptr_array_add(arguments, type_declaration(((Variable *)function->args->pdata[i])->type,
                                                    names ? names->pdata[i] : ""));
    g_autofree char *list = strings_join(arguments, ", ");
    g_autofree char *declarator = g_strdup_printf(
        "%s(%s)%s%s%s", function->name, list, function->is_const ? " const" : "",
        ref_qualifiers[function->ref_qualifier], function->is_noexcept ? " noexcept" : "");
    return method_is_conversion(function) ? g_steal_pointer(&declarator)
                                          : type_declaration(function->return_type, declarator);
}

static bool subclass_can_call(const Binding *binding, const Function *constructor)
{
    const char *name = binding->class->cpp->qualified_name;
    g_autofree char *values = trial_values(constructor, constructor->args->len);
    return BINDING_ASK(binding, TRIAL_WORKS, "struct S : %s { S() : %s(%s) {} };", name, name,
                       values) == TRIAL_WORKS;
}

/* Finding the virtual methods */

static int compare_deepest_first(gconstpointer a, gconstpointer b)
{
    return (int)(*(PythonClass *const *)b)->depth - (int)(*(PythonClass *const *)a)->depth;
}

/* The class and its bound ancestors, each before its own bases. */
static GPtrArray *lineage_of(const Binding *binding)
{
    GPtrArray *lineage = g_ptr_array_new();
    g_ptr_array_add(lineage, (PythonClass *)binding->class);
    FOR_EACH (const Ancestor, ancestor, binding->class->cpp->ancestors) {
        PythonClass *base = bound_types_find(binding->module->bound_types, ancestor->name);
        if (base && !g_ptr_array_find(lineage, base, NULL))
            g_ptr_array_add(lineage, base);
    }
    g_ptr_array_sort(lineage, compare_deepest_first);
    return lineage;
}

static char *slot_of(const Function *method)
{
    GString *slot = g_string_new(method->name);
    FOR_EACH (const Variable, argument, method->args) {
        const Type *type = argument->canonical_type;
        g_string_append_printf(slot, ",%s",
                               type_passing(type) == PASSED_BY_VALUE ? type_value_text(type)
                                                                     : type_text(type));
    }
    g_string_append_printf(slot, ")%d%d", method->is_const, method->ref_qualifier);
    return g_string_free(slot, FALSE);
}

typedef struct {
    GPtrArray *methods;    /* Function: the last to override each */
    GHashTable *slots;     /* a string set */
    GHashTable *declarers; /* a name -> the nearest Class that has it, and hides the others' */
} Virtuals;

static void add_virtuals(Virtuals *virtuals, const GPtrArray *methods)
{
    FOR_EACH (Function, method, methods) {
        if (!g_hash_table_contains(virtuals->declarers, method->name))
            g_hash_table_insert(virtuals->declarers, method->name, (Class *)method->scope);
        if (method->is_virtual && method->kind != FUNCTION_INHERITED &&
            g_hash_table_add(virtuals->slots, slot_of(method)) && !method->is_final)
            g_ptr_array_add(virtuals->methods, method);
    }
}

/* Planning one */

/* The name that Python calls it by, in the class that declares it. */
static char *python_name_of(const Binding *binding, const PythonMembers *members,
                            const Function *function)
{
    FOR_EACH (const PythonMethod, method, members->methods)
        FOR_EACH (const Callable, callable, method->overloads)
            if (callable->function == function)
                return g_strdup(method->name);
    g_autofree char *name = method_python_name(binding, function);
    return name ? spelling_python_name(name) : NULL;
}

/* Returns whether all can cross. A buffer that is const is copied, and its count is dropped. */
static bool add_types(const Binding *binding, Override *override)
{
    const Function *function = override->function;
    g_ptr_array_add(override->types,
                    python_type_new(binding->module, function->canonical_return_type,
                                    function->traits, ROLE_CALLBACK_RESULT));
    for (guint i = 0; i < function->args->len; i++) {
        const Variable *argument = function->args->pdata[i];
        bool is_buffer = arguments_are_buffer(binding->module, function, i) &&
                         argument->canonical_type->inner->is_const;
        g_ptr_array_add(override->types,
                        is_buffer ? python_type_of_buffer(binding->module, argument->canonical_type,
                                                          ROLE_CALLBACK_ARGUMENT)
                                  : python_type_new(binding->module, argument->canonical_type,
                                                    argument->traits, ROLE_CALLBACK_ARGUMENT));
    }
    /* C++ would free text that is Python's. */
    bool can_cross = !function->variadic && !text_disposal_of(binding->class, function);
    FOR_EACH (PythonType, type, override->types) {
        python_type_require_bound(type);
        can_cross &= !type->obstacle;
    }
    return can_cross;
}

/* As clone() does, unless its caller couldn't delete the result. */
static bool gives_ownership(const Binding *binding, const Override *override)
{
    const Function *function = override->function;
    const PythonType *result = override->types->pdata[0];
    const Rules *rules = &binding->module->bound_types->rules;
    g_auto(GlobTarget) target = glob_target_of_function(rules, function->scope, function);
    g_autoptr(GPtrArray) matching = rules_matching(rules, target);
    bool is_given = name_has_word(function->name, "clone|copy|create|make|new");
    FOR_EACH (const PythonRule, rule, matching)
        is_given |= rule->gives_ownership;
    return is_given && result->cpp->kind == TYPE_POINTER && result->classes->len &&
           BINDING_ASK(binding, TRIAL_WORKS, "delete static_cast<%s>(nullptr);",
                       type_text(result->cpp)) == TRIAL_WORKS;
}

static bool compiles(const Binding *binding, const Override *override)
{
    const Function *function = override->function;
    g_autofree char *declaration = override_declaration(function, NULL);
    g_autofree char *values = trial_values(function, function->args->len);
    g_autofree char *body =
        override->base ? g_strdup_printf("return %s::%s(%s);", override->base->qualified_name,
                                         function->name, values)
                       : g_strdup("throw 0;");
    return BINDING_ASK(binding, TRIAL_WORKS, "struct S : %s { %s override { %s } };",
                       binding->class->cpp->qualified_name, declaration, body) == TRIAL_WORKS;
}

/* A private method can be overridden, but not called for a subclass that doesn't. */
static void plan_override(const Binding *binding, PythonMembers *members, GHashTable *known,
                          const Virtuals *virtuals, const Function *function)
{
    const Class *class = binding->class->cpp;
    const BoundTypes *bound_types = binding->module->bound_types;
    const PythonMembers *declaring =
        g_hash_table_lookup(known, bound_types_find(bound_types, function->scope->qualified_name));
    bool is_pure = function->is_pure && class->is_abstract;
    bool is_hidden = g_hash_table_lookup(virtuals->declarers, function->name) != function->scope;
    g_autoptr(Override) override = g_new(Override, 1);
    *override =
        (Override){function, python_name_of(binding, declaring ? declaring : members, function),
                   is_pure     ? NULL
                   : is_hidden ? function->scope
                               : class,
                   ARRAY_OF(python_type_free), false};
    bool is_open = add_types(binding, override) && override->name &&
                   (is_pure || function->access != ACCESS_PRIVATE) &&
                   !bound_types_excludes_function(bound_types, function->scope, function);
    bool is_written = (is_open || is_pure) && compiles(binding, override);
    if (override->name && !(is_open && is_written))
        strings_add(members->sealed, override->name);
    if (!is_open)
        g_clear_pointer(&override->name, g_free);
    override->gives_ownership = gives_ownership(binding, override);
    if (is_written)
        g_ptr_array_add(members->overrides, g_steal_pointer(&override));
}

/* The class */

static bool has_virtual_base(const GPtrArray *lineage)
{
    FOR_EACH (const PythonClass, class, lineage)
        FOR_EACH (const Base, base, class->cpp->bases)
            if (base->is_virtual)
                return true;
    return false;
}

/* Each constructor that Python calls has to serve for a subclass too. */
static bool can_be_subclassed(const Binding *binding)
{
    const Class *class = binding->class->cpp;
    bool has_all = true, has_any = class->constructors->len > 0;
    FOR_EACH (const Function, constructor, class->constructors)
        has_all &= subclass_can_call(binding, constructor) ||
                   call_objection(binding, constructor, constructor->args->len, NULL);
    FOR_EACH (const Function, constructor, class->subclass_constructors)
        has_any |= subclass_can_call(binding, constructor);
    return has_all && has_any && !class->is_final;
}

static bool is_not_overridden(const void *name, void *overrides)
{
    FOR_EACH (const Override, override, (GPtrArray *)overrides)
        if (g_strcmp0(override->name, name) == 0)
            return false;
    return true;
}

static bool is_new(const void *name, void *seen)
{
    return string_set_add(seen, name);
}

/* So that a subclass can call the C++ one through super(). */
static void add_protected(const Binding *binding, PythonMembers *members)
{
    Binding quiet = binding_without_omissions(binding);
    FOR_EACH (const Override, override, members->overrides) {
        const PythonMethod *method =
            override->name ? members_find_method(members, override->name) : NULL;
        bool is_public =
            method && ((Callable *)method->overloads->pdata[0])->action != ACTION_CALL_PROTECTED;
        if (override->name && override->base && override->function->access == ACCESS_PROTECTED &&
            !is_public)
            members_add(&quiet, members, override->name, override->function, ACTION_CALL_PROTECTED);
    }
}

void overrides_add(const Binding *binding, PythonMembers *members, GHashTable *known)
{
    /* An old document doesn't say what is final or noexcept. Only the generators have a trial. */
    if (binding->class->exception || !binding->class->cpp->forbids ||
        !binding->module->bound_types->options.trial)
        return;
    g_autoptr(GPtrArray) lineage = lineage_of(binding);
    g_autoptr(GPtrArray) methods = g_ptr_array_new();
    g_autoptr(GHashTable) slots = string_set_new();
    g_autoptr(GHashTable) declarers = g_hash_table_new(g_str_hash, g_str_equal);
    Virtuals virtuals = {methods, slots, declarers};
    FOR_EACH (const PythonClass, class, lineage) {
        add_virtuals(&virtuals, class->cpp->methods);
        add_virtuals(&virtuals, class->cpp->non_public_virtuals);
        add_virtuals(&virtuals, class->cpp->protected_methods);
    }
    FOR_EACH (const Function, method, methods)
        plan_override(binding, members, known, &virtuals, method);

    bool has_any = false;
    FOR_EACH (const Override, override, members->overrides)
        has_any |= override->name != NULL;
    if (!has_any || !can_be_subclassed(binding)) {
        FOR_EACH (const Override, override, members->overrides)
            if (override->name)
                strings_add(members->sealed, override->name);
        g_ptr_array_set_size(members->overrides, 0);
    }
    g_autoptr(GHashTable) seen = string_set_new();
    array_filter(members->sealed, is_not_overridden, members->overrides);
    array_filter(members->sealed, is_new, seen);
    members->has_virtual_base = members->overrides->len && has_virtual_base(lineage);
    add_protected(binding, members);
}
