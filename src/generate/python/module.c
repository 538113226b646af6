#include "generate/python/module.h"

#include <string.h>

#include "generate/spelling.h"
#include "model/names.h"
#include "support/arrays.h"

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
        .path = parent ? g_strconcat(parent->path, ".", name, NULL) : g_strdup(name),
        .parent = parent,
        .children = ARRAY_OF(scope_free),
        .taken = string_set_new(),
        .value_names = strings_new(),
    };
    if (parent)
        g_ptr_array_add(parent->children, scope);
    return scope;
}

static char *claim_name(PythonModule *module, Scope *scope, const char *cpp_name)
{
    g_autofree char *wanted = spelling_python_name(cpp_name);
    char *name = spelling_claim(scope->taken, wanted);
    string_set_add(module->names, name);
    return name;
}

/* Finds or adds the scope, and those around it. One that is not known to be a class is taken for
 * a namespace: Python reaches what is inside either in the same way. */
static Scope *scope_for(PythonModule *module, const char *qualified_name)
{
    Scope *scope = g_hash_table_lookup(module->scopes, qualified_name);
    if (scope)
        return scope;
    g_autofree char *outer = name_scope(qualified_name);
    Scope *parent = scope_for(module, outer);
    const Class *op = g_hash_table_lookup(module->catalog->op_named, qualified_name);
    bool is_class = parent->kind != SCOPE_MODULE || strchr(qualified_name, '<') ||
                    g_hash_table_contains(module->catalog->classes, qualified_name);
    ScopeKind kind = is_class ? SCOPE_CLASS : SCOPE_MODULE;
    scope = scope_new(parent, op ? SCOPE_OP : kind,
                      claim_name(module, parent, name_last_part(qualified_name)));
    scope->op = op;
    g_hash_table_insert(module->scopes, g_strdup(qualified_name), scope);
    return scope;
}

/* A header that sees only `enum class Mode;` lists no values, so a later one may supply them. */
static void add_enum(PythonModule *module, const Enum *enumeration, GPtrArray *added)
{
    if (strings_contain(enumeration->traits, TRAIT_INACCESSIBLE))
        return;
    if (!python_module_find(module, enumeration->qualified_name)) {
        Scope *fresh = scope_for(module, enumeration->qualified_name);
        fresh->kind = SCOPE_ENUM;
        g_ptr_array_add(added, fresh);
    }
    Scope *scope = scope_for(module, enumeration->qualified_name);
    if (scope->kind == SCOPE_ENUM && (!scope->enumeration || !scope->enumeration->values->len))
        scope->enumeration = enumeration;
}

static void name_values(PythonModule *module, Scope *scope)
{
    scope->exported = !scope->enumeration->scoped;
    FOR_EACH (const Enumerator, value, scope->enumeration->values) {
        char *name = claim_name(module, scope, value->name);
        g_ptr_array_add(scope->value_names, name);
        scope->exported &= !g_hash_table_contains(scope->parent->taken, name);
    }
    if (scope->exported)
        FOR_EACH (const char, name, scope->value_names)
            string_set_add(scope->parent->taken, name);
}

/* The module's own name, or an alias if something would hide the first part of that. */
static char *name_self(PythonModule *module)
{
    const char *name = module->root->name;
    g_autofree char *package = g_strndup(name, strcspn(name, "."));
    return string_set_add(module->names, package) ? g_strdup(name)
                                                  : spelling_claim(module->names, package);
}

PythonModule *python_module_new(const Catalog *catalog, const char *name)
{
    PythonModule *module = g_new(PythonModule, 1);
    *module = (PythonModule){
        .catalog = catalog,
        .root = scope_new(NULL, SCOPE_MODULE, g_strdup(name)),
        .scopes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .names = string_set_new(),
    };
    /* The shared namespace is the module. So is each one around it, for the enums out there. */
    char *outer = g_strdup(catalog->shared_namespace);
    for (; *outer; outer = name_scope(outer))
        g_hash_table_insert(module->scopes, outer, module->root);
    g_hash_table_insert(module->scopes, outer, module->root);

    /* Ops have the first pick of names, then enums, then the values that are exported. */
    FOR_EACH (const Class, op, catalog->ops)
        scope_for(module, op->qualified_name);
    g_autoptr(GPtrArray) enums = g_ptr_array_new();
    FOR_EACH (const OpHeader, header, catalog->headers)
        FOR_EACH (const Enum, enumeration, header->record->enums)
            add_enum(module, enumeration, enums);
    FOR_EACH (Scope, scope, enums)
        name_values(module, scope);

    module->self = name_self(module);
    module->typing = spelling_claim(module->names, "typing");
    module->builtins = spelling_claim(module->names, "builtins");
    return module;
}

void python_module_free(PythonModule *module)
{
    scope_free(module->root);
    g_hash_table_unref(module->scopes);
    g_hash_table_unref(module->names);
    g_free(module->typing);
    g_free(module->builtins);
    g_free(module->self);
    g_free(module);
}

const Scope *python_module_find(const PythonModule *module, const char *qualified_name)
{
    return g_hash_table_lookup(module->scopes, qualified_name);
}

char *python_module_refer(const PythonModule *module, const Scope *scope)
{
    return g_strconcat(module->self, scope->path + strlen(module->root->path), NULL);
}

char *python_module_builtin(const PythonModule *module, const char *name)
{
    bool hidden = g_hash_table_contains(module->names, name);
    return hidden ? g_strconcat(module->builtins, ".", name, NULL) : g_strdup(name);
}
