#include "python/module.h"

#include <string.h>

#include "model/names.h"
#include "model/type.h"
#include "python/operators.h"
#include "python/spelling.h"
#include "python/trial.h"
#include "support/arrays.h"
#include "support/text.h"

static void scope_free(Scope *scope)
{
    g_free(scope->name);
    g_free(scope->path);
    g_ptr_array_unref(scope->children);
    g_hash_table_unref(scope->taken);
    g_ptr_array_unref(scope->value_names);
    g_free(scope);
}

/* Takes `name`. */
static Scope *scope_new(Scope *parent, ScopeKind kind, char *name)
{
    Scope *scope = g_new(Scope, 1);
    *scope = (Scope){
        .kind = kind,
        .name = name,
        .path = parent && parent->parent ? g_strconcat(parent->path, ".", name, NULL)
                                         : g_strdup(parent ? name : ""),
        .parent = parent,
        .children = ARRAY_OF(scope_free),
        .taken = string_set_new(),
        .value_names = strings_new(),
    };
    if (parent)
        g_ptr_array_add(parent->children, scope);
    return scope;
}

char *python_module_claim(const PythonModule *module, Scope *scope, const char *cpp_name)
{
    g_autofree char *wanted = spelling_python_name(cpp_name);
    char *name = string_set_claim(scope->taken, wanted);
    string_set_add(module->names, name);
    return name;
}

/* Classes and namespaces */

static void append_bare_names(GString *out, const Type *type)
{
    if (type->inner)
        append_bare_names(out, type->inner);
    else if (type_is(type, "std::basic_string"))
        g_string_append(out, " string");
    else
        g_string_append_printf(out, " %s", name_last_part(type->name));
    if (!type_is(type, "std::basic_string"))
        FOR_EACH (const Type, argument, type->arguments)
            append_bare_names(out, argument);
}

char *python_name_of_instance(const char *name)
{
    g_autoptr(GString) words = g_string_new(NULL);
    append_bare_names(words, type_parse(name));
    return spelling_python_name(words->str);
}

/* If an instance's short name is taken, its arguments' namespaces tell the two apart. */
static char *choose_name(const PythonModule *module, const Scope *parent, const char *qualified,
                         bool is_type)
{
    const BoundTypes *bound_types = module->bound_types;
    const char *last = name_last_part(qualified);
    const char *ruled = rules_name(&bound_types->rules, (GlobTarget){(char *)qualified, NULL});
    if (ruled && is_type)
        return g_strdup(ruled);
    g_autofree char *name =
        bound_types->has_members ? python_name_of_instance(last) : spelling_python_name(last);
    if (!g_hash_table_contains(parent->taken, name))
        return g_steal_pointer(&name);
    bool is_moved = bound_types->options.cpp_namespace && !parent->parent &&
                    !name_is_within(qualified, module->cpp_namespace);
    return g_strdup(is_moved ? qualified : last);
}

static bool is_class(const PythonModule *module, const char *qualified_name)
{
    return strchr(qualified_name, '<') ||
           inventory_is_class(module->bound_types->catalog->inventory, qualified_name);
}

static Scope *add_scope(PythonModule *module, Scope *parent, ScopeKind kind, const char *qualified)
{
    g_autofree char *name = choose_name(module, parent, qualified, kind != SCOPE_MODULE);
    Scope *scope = scope_new(parent, kind, python_module_claim(module, parent, name));
    g_hash_table_insert(module->scopes, g_strdup(qualified), scope);
    return scope;
}

/* Finds or adds the scope, and those around it. One that is not known to be a class is taken for
 * a namespace: Python reaches what is inside either in the same way. */
static Scope *scope_for(PythonModule *module, const char *qualified_name)
{
    Scope *scope = python_module_find(module, qualified_name);
    if (scope)
        return scope;
    g_autofree char *outer = name_scope(qualified_name);
    Scope *parent = scope_for(module, outer);
    const PythonClass *class = bound_types_find(module->bound_types, qualified_name);
    if (class) {
        scope = add_scope(module, parent, SCOPE_CLASS, qualified_name);
        scope->class = class;
        return scope;
    }
    if (parent->kind != SCOPE_MODULE || is_class(module, qualified_name))
        return add_scope(module, parent, SCOPE_SHELL, qualified_name);
    bool is_outside = !name_is_within(qualified_name, module->cpp_namespace);
    return is_outside && module->bound_types->options.cpp_namespace
               ? module->root
               : add_scope(module, parent, SCOPE_MODULE, qualified_name);
}

/* Enums */

/* Two values are single bits, and the values don't simply count. */
static bool looks_like_flags(const Enum *enumeration)
{
    guint64 bits = 0, small_values = 0;
    FOR_EACH (const Enumerator, enumerator, enumeration->values) {
        guint64 value = enumerator->value.bits;
        bits |= value & (value - 1) ? 0 : value;
        small_values |= value < 64 ? (guint64)1 << value : 0;
    }
    const guint64 one_to_five = 0x3e;
    return (bits & (bits - 1)) && (small_values & one_to_five) != one_to_five;
}

static void add_enum(PythonModule *module, const PythonEnum *enumeration)
{
    const char *name = enumeration->cpp->qualified_name;
    if (python_module_find(module, name))
        return;
    g_autofree char *outer = name_scope(name);
    Scope *scope = add_scope(module, scope_for(module, outer), SCOPE_ENUM, name);
    scope->enumeration = enumeration;
    scope->may_be_flags = looks_like_flags(enumeration->cpp) &&
                          trial_ask(module->bound_types->options.trial, NULL, name, TRIAL_WORKS,
                                    "typedef %s T; (void)(T() | T());", name) != TRIAL_FAILS;
}

static void name_values(const PythonModule *module, Scope *scope)
{
    scope->exported = !scope->enumeration->cpp->scoped;
    FOR_EACH (const Enumerator, value, scope->enumeration->cpp->values) {
        char *name = python_module_claim(module, scope, value->name);
        g_ptr_array_add(scope->value_names, name);
        scope->exported &= !g_hash_table_contains(scope->parent->taken, name);
    }
    if (scope->exported)
        FOR_EACH (const char, name, scope->value_names)
            string_set_add(scope->parent->taken, name);
}

/* Aliases */

/* An alias is only a second name, so it yields to any other. Nor does it bring in a class, or a
 * namespace of a header that the user didn't ask for. */
static void add_alias(PythonModule *module, const Record *record, const Alias *alias)
{
    Scope *target = python_module_find(module, alias->target);
    g_autofree char *outer = name_scope(alias->qualified_name);
    if (!target || (!target->class && !target->enumeration) ||
        python_module_find(module, alias->qualified_name) ||
        bound_types_excludes(module->bound_types, alias->qualified_name))
        return;
    if (!python_module_find(module, outer) && (record->is_unrequested || is_class(module, outer)))
        return;
    Scope *parent = scope_for(module, outer);
    g_autofree char *name = spelling_python_name(name_last_part(alias->qualified_name));
    if (parent == target->parent && g_str_equal(name, target->name))
        g_hash_table_insert(module->scopes, g_strdup(alias->qualified_name), target);
    if (g_hash_table_contains(parent->taken, name))
        return;
    Scope *scope = add_scope(module, parent, SCOPE_ALIAS, alias->qualified_name);
    scope->target = target;
    g_ptr_array_add(module->aliases, scope);
}

/* The module */

/* Makes `*shared`, which may be NULL, a namespace that holds the name too. */
static void widen(const BoundTypes *bound_types, char **shared, const char *qualified_name)
{
    if (!*shared)
        *shared = name_scope(qualified_name);
    while (!name_is_within(qualified_name, *shared) ||
           inventory_is_class(bound_types->catalog->inventory, *shared))
        text_replace(shared, name_scope(*shared));
}

char *python_module_namespace(const BoundTypes *bound_types)
{
    const char *chosen = bound_types->options.cpp_namespace;
    if (chosen)
        return g_strdup(chosen + (g_str_has_prefix(chosen, "::") ? 2 : 0));
    if (bound_types->catalog->op_classes->len)
        return catalog_find_shared_namespace(bound_types->catalog,
                                             bound_types->catalog->op_classes);
    if (bound_types->catalog->ops->len)
        return g_strdup(bound_types->catalog->shared_namespace);
    /* What the requested headers have comes first, and others count only if there is none. */
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    FOR_EACH (const PythonClass, class, bound_types->classes)
        if (class->record->is_unrequested ==
            ((const PythonClass *)bound_types->classes->pdata[0])->record->is_unrequested)
            g_ptr_array_add(classes, (Class *)class->cpp);
    bool has_own =
        classes->len && !((PythonClass *)bound_types->classes->pdata[0])->record->is_unrequested;
    char *shared = has_own ? catalog_find_shared_namespace(bound_types->catalog, classes) : NULL;
    FOR_EACH (const Record, record, bound_types->catalog->inventory->document->records) {
        FOR_EACH (const Function, function, record->functions)
            if (!record->is_unrequested && !function_is_operator(function))
                widen(bound_types, &shared, function->qualified_name);
        FOR_EACH (const Variable, constant, record->constants)
            if (!record->is_unrequested)
                widen(bound_types, &shared, constant->qualified_name);
    }
    const GPtrArray *variables = shared ? NULL : bound_types->catalog->inventory->variables;
    FOR_EACH (const Variable, variable, variables)
        widen(bound_types, &shared, variable->qualified_name);
    return shared ? shared : catalog_find_shared_namespace(bound_types->catalog, classes);
}

static void add_home(PythonModule *module, const char *qualified_name, const char *name)
{
    char *outer = name_scope(qualified_name);
    g_hash_table_insert(module->homes, outer, scope_for(module, outer));
    g_hash_table_add(module->names, spelling_python_name(name));
}

/* An operator goes with its class, and a class that is left out takes its constants along. */
static void add_homes(PythonModule *module)
{
    const Inventory *inventory = module->bound_types->catalog->inventory;
    FOR_EACH (const Record, record, inventory->document->records)
        FOR_EACH (const Function, function, record->functions)
            if (!function_is_operator(function))
                add_home(module, function->qualified_name, function->name);
    FOR_EACH (const Variable, constant, inventory->constants) {
        g_autofree char *outer = name_scope(constant->qualified_name);
        if (!is_class(module, outer) || python_module_find(module, outer))
            add_home(module, constant->qualified_name, constant->name);
    }
    FOR_EACH (const Variable, variable, inventory->variables)
        add_home(module, variable->qualified_name, variable->name);
}

/* Classes have the first pick of names, then enums, their values, and aliases. */
static void add_scopes(PythonModule *module)
{
    const BoundTypes *bound_types = module->bound_types;
    if (bound_types->options.cpp_namespace)
        FOR_EACH (const PythonClass, class, bound_types->classes)
            if (name_is_within(class->cpp->qualified_name, module->cpp_namespace))
                scope_for(module, class->cpp->qualified_name);
    FOR_EACH (const PythonClass, class, bound_types->classes)
        scope_for(module, class->cpp->qualified_name);
    FOR_EACH (const PythonEnum, enumeration, bound_types->enums)
        add_enum(module, enumeration);
    FOR_EACH (const PythonEnum, enumeration, bound_types->enums) {
        Scope *scope = python_module_find(module, enumeration->cpp->qualified_name);
        if (scope->enumeration)
            name_values(module, scope);
    }
    add_homes(module);
    if (bound_types->has_members)
        FOR_EACH (const Record, record, bound_types->catalog->inventory->document->records)
            FOR_EACH (const Alias, alias, record->aliases)
                add_alias(module, record, alias);
}

/* Members are named later, but annotations must steer clear of them from the start. */
static void note_member_names(GHashTable *names, const Class *class)
{
    FOR_EACH (const Function, method, class->methods)
        g_hash_table_add(names, spelling_python_name(method->name));
    FOR_EACH (const Variable, field, class->fields)
        g_hash_table_add(names, spelling_python_name(field->name));
}

/* The module's own name, or an alias if something would hide the first part of that. */
static char *name_self(const PythonModule *module, const char *name)
{
    g_autofree char *package = g_strndup(name, strcspn(name, "."));
    return string_set_add(module->names, package) ? g_strdup(name)
                                                  : string_set_claim(module->names, package);
}

PythonModule *python_module_new(const BoundTypes *bound_types, const char *name)
{
    PythonModule *module = g_new(PythonModule, 1);
    *module = (PythonModule){
        .bound_types = bound_types,
        .cpp_namespace = python_module_namespace(bound_types),
        .root = scope_new(NULL, SCOPE_MODULE, g_strdup(name)),
        .scopes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .homes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .aliases = g_ptr_array_new(),
        .names = string_set_new(),
        .is_for_type_stubs = name != NULL,
    };
    /* The namespace is the module. So is each one around it, for what lies out there. */
    char *outer = g_strdup(module->cpp_namespace);
    for (; *outer && !is_class(module, outer); outer = name_scope(outer))
        g_hash_table_insert(module->scopes, outer, module->root);
    text_replace(&outer, g_strdup(""));
    g_hash_table_insert(module->scopes, outer, module->root);

    add_scopes(module);
    FOR_EACH (const PythonClass, class, bound_types->classes)
        note_member_names(module->names, class->cpp);
    module->self = name ? name_self(module, name) : g_strdup("$");
    return module;
}

void python_module_free(PythonModule *module)
{
    scope_free(module->root);
    g_hash_table_unref(module->scopes);
    g_hash_table_unref(module->homes);
    g_ptr_array_unref(module->aliases);
    g_hash_table_unref(module->names);
    g_free(module->cpp_namespace);
    g_free(module->self);
    g_free(module);
}

Scope *python_module_find(const PythonModule *module, const char *qualified_name)
{
    return g_hash_table_lookup(module->scopes, qualified_name);
}

Scope *python_module_scope_of(const PythonModule *module, const char *qualified_name)
{
    g_autofree char *outer = name_scope(qualified_name);
    Scope *home = g_hash_table_lookup(module->homes, outer);
    return home ? home : python_module_find(module, outer);
}

char *python_module_refer(const PythonModule *module, const Scope *scope)
{
    return g_strconcat(module->self, ".", scope->path, NULL);
}

static bool is_hidden(const PythonModule *module, const char *name)
{
    return module->is_for_type_stubs && g_hash_table_contains(module->names, name);
}

char *python_module_builtin(const PythonModule *module, const char *name)
{
    if (!is_hidden(module, name) || g_str_equal(name, "None"))
        return g_strdup(name);
    g_autofree char *builtins = python_module_import(module, "builtins");
    return g_strconcat(builtins, ".", name, NULL);
}

char *python_module_import(const PythonModule *module, const char *name)
{
    if (!is_hidden(module, name))
        return g_strdup(name);
    /* No name that is claimed starts so, since C++ reserves it. */
    return g_strconcat("_Imported_", name, NULL);
}
