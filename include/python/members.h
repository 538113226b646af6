/* What a class has in Python: its constructors, methods, fields and protocols. */
#pragma once

#include "python/callables.h"

/* A method, or a free function. */
typedef struct {
    char *name;
    GPtrArray *overloads; /* Callable: at least one, and all static or none */
} PythonMethod;

/* A field, or a constant. */
typedef struct {
    const Variable *cpp;
    char *name, *doc;
    PythonType *type;
    Yield yield;
    PythonType *new_value; /* NULL if it can't be set */
    bool is_shown;         /* by repr() */
    bool has_pointer;      /* there is a pointer to this member */
    bool keeps_value;      /* what it is set to must be kept alive */
} PythonField;

/* A virtual method that a Python subclass may define. */
typedef struct {
    const Function *function;
    char *name;           /* NULL for a pure one that Python can't take */
    const Class *base;    /* that C++ falls back on; NULL if it is pure */
    GPtrArray *types;     /* PythonType: of its result and its arguments */
    bool gives_ownership; /* of the pointer that it returns */
} Override;

typedef enum {
    ITERATION_USUAL,
    ITERATION_BY_INDEX,
    ITERATION_FORBIDDEN, /* it has items, but nothing says where they end */
} Iteration;

typedef enum {
    PICKLING_NONE,
    PICKLING_BY_FIELDS,   /* which are set once it is made */
    PICKLING_BY_KEYWORDS, /* of its constructor */
} Pickling;

typedef struct {
    GPtrArray *constructors; /* Callable */
    GPtrArray *methods;      /* PythonMethod */
    GHashTable *method_named;
    GPtrArray *conversions; /* Callable: to other classes, which arguments make implicitly */
    GPtrArray *fields;      /* PythonField */
    GPtrArray *synthesized; /* Function */

    GPtrArray *overrides; /* Override; empty if C++ needs no class for Python's subclasses */
    GPtrArray *sealed;    /* char *: the virtual methods that a subclass can't override */
    bool has_virtual_base;

    Iteration iteration;
    const Function *buffer;         /* the data() that the buffer protocol lends, or NULL */
    bool is_listlike;               /* it equals a Python container of the same items */
    bool may_be_printed;            /* by an operator<<, if the compiler finds one */
    const Function *global_printer; /* one that the runtime would not find, or NULL */
    bool has_constant_hash;         /* as C++ has == and no hash */
    Pickling pickling;
    bool is_copied, declares_copy;
} PythonMembers;

/* The free operators that go with a class. Each array holds Functions. */
typedef struct {
    GPtrArray *own;
    GPtrArray *converted; /* the arithmetic of the classes that it converts to */
} ClassOperators;

/* `known` holds the PythonMembers of the class's ancestors, by PythonClass. */
PythonMembers *members_new(const PythonModule *module, const PythonClass *class, GHashTable *known,
                           const ClassOperators *operators, GPtrArray *omissions);
void members_free(PythonMembers *members);

/* NULL if the class itself has none of this Python name. */
PythonMethod *members_find_method(const PythonMembers *members, const char *name);

/* Whether it or one of its ancestors in `known` has. */
bool members_have_method(const Binding *binding, const PythonMembers *members, GHashTable *known,
                         const char *name);

/* Adds an overload, after any others of that name. Returns NULL if Python can't call it. */
Callable *members_add(const Binding *binding, PythonMembers *members, const char *name,
                      const Function *function, Action action);

/* Groups Functions by their names in Python, which it claims in the scope, and adds a PythonMethod
 * for each to `methods`. */
void methods_add(const Binding *binding, Scope *scope, const GPtrArray *functions,
                 GPtrArray *methods);
void method_free(PythonMethod *method);

/* Its name before any clash, which for a constructor is that of a static method. NULL for an
 * operator that Python lacks. */
char *method_python_name(const Binding *binding, const Function *function);
