/* What Python callers see of a document. The bindings and the stubs are both printed from this
 * account, so they agree, and `diff` judges by it. It borrows from the document. */
#pragma once

#include "python/members.h"

typedef struct {
    Catalog *own_catalog; /* or NULL */
    Roster *roster;
    PythonModule *module;
    GHashTable *members;  /* PythonClass -> PythonMembers */
    GHashTable *bound;    /* Function -> Callable, and a field's Variable -> its name */
    GPtrArray *omissions; /* Omission */
} PythonAccount;

PythonAccount *python_account_new(const Document *document, const PythonOptions *options);

/* Takes the roster. `name` is as for python_module_new(). */
PythonAccount *python_account_of(Roster *roster, const char *name);

void python_account_free(PythonAccount *account);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PythonAccount, python_account_free)

const PythonMembers *python_account_members(const PythonAccount *account, const PythonClass *class);

/* Each of these returns NULL for what the module lacks. */

/* Where a class, an enum or an alias is within the module: "v1.Pool". */
const char *python_account_path(const PythonAccount *account, const char *qualified_name);

/* How Python calls one of the document's constructors or methods. */
const Callable *python_account_callable(const PythonAccount *account, const Function *function);

/* The name of the attribute for one of the document's fields. */
const char *python_account_field(const PythonAccount *account, const Variable *field);
