/* What Python callers see of a document: the account that the bindings and the stubs are printed
 * from, for those who only want to look things up in it. It borrows from the document. */
#pragma once

#include "generate/python/callables.h"
#include "generate/python/options.h"

typedef struct PythonAccount PythonAccount;

PythonAccount *python_account_new(const Document *document, const PythonOptions *options);
void python_account_free(PythonAccount *account);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PythonAccount, python_account_free)

/* Each of these returns NULL for what the module lacks. */

/* Where a class, an enum or an alias is within the module: "v1.Pool". */
const char *python_account_path(const PythonAccount *account, const char *qualified_name);

/* How Python calls one of the document's constructors or methods. */
const Callable *python_account_callable(const PythonAccount *account, const Function *function);

/* The name of the attribute for one of the document's fields. */
const char *python_account_field(const PythonAccount *account, const Variable *field);
