#include "python/binding_plan.h"

#include "model/diagnostic.h"
#include "support/arrays.h"

static void index_callables(GHashTable *bound, const GPtrArray *callables)
{
    FOR_EACH (Callable, callable, callables)
        g_hash_table_insert(bound, (Function *)callable->function, callable);
}

/* After those of its bases. */
static void add_members(PythonAccount *account, const PythonClass *class)
{
    if (python_account_members(account, class))
        return;
    FOR_EACH (const PythonClass, base, class->bases)
        add_members(account, base);
    PythonMembers *members =
        members_new(account->module, class, account->members, account->omissions);
    g_hash_table_insert(account->members, (PythonClass *)class, members);
    index_callables(account->bound, members->constructors);
    index_callables(account->bound, members->conversions);
    FOR_EACH (const PythonMethod, method, members->methods)
        index_callables(account->bound, method->overloads);
    FOR_EACH (const PythonField, field, members->fields)
        g_hash_table_insert(account->bound, (Variable *)field->cpp, field->name);
}

PythonAccount *python_account_of(Roster *roster, const char *name)
{
    PythonAccount *account = g_new(PythonAccount, 1);
    *account = (PythonAccount){
        .roster = roster,
        .module = python_module_new(roster, name),
        .members = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)members_free),
        .bound = g_hash_table_new(NULL, NULL),
        .omissions = omissions_new(roster),
    };
    FOR_EACH (const PythonClass, class, roster->classes)
        add_members(account, class);
    return account;
}

PythonAccount *python_account_new(const Document *document, const PythonOptions *options)
{
    g_autoptr(GPtrArray) warnings = ARRAY_OF(diagnostic_free);
    Catalog *catalog = catalog_new(document, NULL, warnings);
    PythonAccount *account = python_account_of(roster_new(catalog, options), NULL);
    account->own_catalog = catalog;
    return account;
}

void python_account_free(PythonAccount *account)
{
    g_ptr_array_unref(account->omissions);
    g_hash_table_unref(account->bound);
    g_hash_table_unref(account->members);
    python_module_free(account->module);
    roster_free(account->roster);
    g_clear_pointer(&account->own_catalog, catalog_free);
    g_free(account);
}

const PythonMembers *python_account_members(const PythonAccount *account, const PythonClass *class)
{
    return g_hash_table_lookup(account->members, class);
}

const char *python_account_path(const PythonAccount *account, const char *qualified_name)
{
    const Scope *scope = python_module_find(account->module, qualified_name);
    return scope && (scope->class || scope->enumeration || scope->target) ? scope->path : NULL;
}

const Callable *python_account_callable(const PythonAccount *account, const Function *function)
{
    return g_hash_table_lookup(account->bound, function);
}

const char *python_account_field(const PythonAccount *account, const Variable *field)
{
    return g_hash_table_lookup(account->bound, field);
}
