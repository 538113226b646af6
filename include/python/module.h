/* Where each class, enum and alias goes in the Python module, and under what name. */
#pragma once

#include "python/bound_types.h"

typedef enum {
    SCOPE_MODULE,
    SCOPE_SHELL, /* an empty class that is there only for what it holds */
    SCOPE_CLASS,
    SCOPE_ENUM,
    SCOPE_ALIAS,
} ScopeKind;

typedef struct Scope {
    ScopeKind kind;
    char *name;
    char *path;                 /* within the module: "v1.Pool" */
    const struct Scope *parent; /* NULL for the module itself */
    GPtrArray *children;        /* Scope */
    GHashTable *taken;          /* the names in it */

    const PythonClass *class;
    const struct Scope *target; /* of an alias */

    const PythonEnum *enumeration;
    GPtrArray *value_names; /* char *: one for each of the enum's values */
    bool exported;          /* the values are in the parent too, as an unscoped enum's are */
    bool may_be_flags;      /* the values look as if they combine */
} Scope;

typedef struct {
    const BoundTypes *bound_types;
    char *cpp_namespace; /* that it stands for */
    Scope *root;
    GHashTable *scopes; /* qualified C++ name -> Scope */
    GHashTable *homes;  /* the qualified name of a scope with functions or constants -> Scope */
    GPtrArray *aliases; /* Scope */
    GHashTable *names;  /* those of every scope, as any could hide an import in type stubs */
    bool is_for_type_stubs;
    char *self; /* what annotations call the module */
} PythonModule;

/* The innermost namespace that holds every op, unless the user has chosen one. */
char *python_module_namespace(const BoundTypes *bound_types);

/* `name` is the module's, for type stubs, and may have dots. If it is NULL, annotations are for
 * people to read, and have "$" for the module. */
PythonModule *python_module_new(const BoundTypes *bound_types, const char *name);
void python_module_free(PythonModule *module);

/* NULL if the module does not hold it. */
Scope *python_module_find(const PythonModule *module, const char *qualified_name);

/* Where a function or a constant goes, or NULL. */
Scope *python_module_scope_of(const PythonModule *module, const char *qualified_name);

/* "Handle_Quote" for Handle<ql::Quote>, and "as_int" for as<int>. */
char *python_name_of_instance(const char *name);

/* Takes a name for a C++ one in the scope. */
char *python_module_claim(const PythonModule *module, Scope *scope, const char *cpp_name);

/* Each gives a name that means the same anywhere in the type stubs: for the scope, for a built-in
 * such as "int", or for a standard module such as "typing". */
char *python_module_refer(const PythonModule *module, const Scope *scope);
char *python_module_builtin(const PythonModule *module, const char *name);
char *python_module_import(const PythonModule *module, const char *name);
