#include "generate/python/account.h"

#include "model/diagnostic.h"
#include "support/arrays.h"

struct PythonAccount {
    Catalog *catalog;
    PythonModule *module;
    GPtrArray *overloads; /* each op's array of Callable */
    GHashTable *bound;    /* Function -> Callable, and a field's Variable -> its name */
};

PythonAccount *python_account_new(const Document *document,
                                  G_GNUC_UNUSED const PythonOptions *options)
{
    g_autoptr(GPtrArray) warnings = ARRAY_OF(diagnostic_free);
    PythonAccount *account = g_new(PythonAccount, 1);
    account->catalog = catalog_new(document, NULL, warnings);
    account->module = python_module_new(account->catalog, "_");
    account->overloads = ARRAY_OF(g_ptr_array_unref);
    account->bound = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Class, op, account->catalog->ops) {
        GPtrArray *overloads = python_overloads(account->module, op, warnings);
        g_ptr_array_add(account->overloads, overloads);
        FOR_EACH (Callable, overload, overloads)
            g_hash_table_insert(account->bound, (gpointer)overload->function, overload);
    }
    return account;
}

void python_account_free(PythonAccount *account)
{
    g_hash_table_unref(account->bound);
    g_ptr_array_unref(account->overloads);
    python_module_free(account->module);
    catalog_free(account->catalog);
    g_free(account);
}

const char *python_account_path(const PythonAccount *account, const char *qualified_name)
{
    const Scope *scope = python_module_find(account->module, qualified_name);
    return scope && (scope->op || scope->enumeration) ? scope->path + sizeof "_" : NULL;
}

const Callable *python_account_callable(const PythonAccount *account, const Function *function)
{
    return g_hash_table_lookup(account->bound, function);
}

const char *python_account_field(const PythonAccount *account, const Variable *field)
{
    return g_hash_table_lookup(account->bound, field);
}
