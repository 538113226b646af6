/* What a class has in Python: its constructors, methods and fields. */
#pragma once

#include "python/callables.h"

typedef struct {
    char *name;
    GPtrArray *overloads; /* Callable: at least one, and all static or none */
} PythonMethod;

typedef struct {
    const Variable *cpp;
    char *name, *doc;
    PythonType *type;
    PythonType *new_value; /* NULL if it can't be set */
    bool is_shown;         /* by repr() */
} PythonField;

typedef struct {
    GPtrArray *constructors; /* Callable */
    GPtrArray *methods;      /* PythonMethod */
    GPtrArray *conversions;  /* Callable: to other classes, which arguments make implicitly */
    GPtrArray *fields;       /* PythonField */
    GPtrArray *synthesized;  /* Function */
    bool may_be_printed;     /* by an operator<<, if the compiler finds one */
    bool forbids_iteration;  /* it has items, but nothing says where they end */
} PythonMembers;

/* `known` holds the PythonMembers of the class's ancestors, by PythonClass. */
PythonMembers *members_new(const PythonModule *module, const PythonClass *class, GHashTable *known,
                           GPtrArray *omissions);
void members_free(PythonMembers *members);

/* NULL if the class itself has none of this Python name. */
PythonMethod *members_find_method(const PythonMembers *members, const char *name);

/* Takes `name` and `overloads`, which may be empty. */
void members_add_method(PythonMembers *members, char *name, GPtrArray *overloads);
