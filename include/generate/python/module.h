/* Where each op and enum goes in the Python module, and under what name. The bindings and the
 * stubs are both printed from this tree, so they agree. */
#pragma once

#include "generate/catalog.h"

typedef enum {
    SCOPE_MODULE,
    SCOPE_CLASS, /* a class that is no op, there only to hold an op or an enum */
    SCOPE_OP,
    SCOPE_ENUM,
} ScopeKind;

typedef struct Scope {
    ScopeKind kind;
    char *name;
    char *path;                 /* "net.v1.Pool" */
    const struct Scope *parent; /* NULL for the module itself */
    GPtrArray *children;        /* Scope */
    GHashTable *taken;          /* the names in it */
    const Class *op;
    const Enum *enumeration;
    GPtrArray *value_names; /* char *: one for each of the enum's values */
    bool exported;          /* the values are in the parent too, as an unscoped enum's are */
} Scope;

typedef struct {
    const Catalog *catalog;
    Scope *root;
    GHashTable *scopes; /* qualified C++ name -> Scope */
    GHashTable *names;  /* the names in any scope, each of which could hide an import */
    /* What stubs call these imports, and the module itself. */
    char *typing, *builtins, *self;
} PythonModule;

/* `name` may have dots. */
PythonModule *python_module_new(const Catalog *catalog, const char *name);
void python_module_free(PythonModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PythonModule, python_module_free)

/* NULL if the module does not hold it. */
const Scope *python_module_find(const PythonModule *module, const char *qualified_name);

/* A name that means the scope, or the built-in, anywhere in the stubs. */
char *python_module_refer(const PythonModule *module, const Scope *scope);
char *python_module_builtin(const PythonModule *module, const char *name);
