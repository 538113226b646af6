/* What a C++ type is to Python, given the converters in runtime/. */
#pragma once

#include "model/type.h"
#include "python/module.h"

/* What has the type. */
typedef enum {
    ROLE_ARGUMENT,
    ROLE_RESULT,
    ROLE_PRODUCT, /* a factory's result, which is not expected to be null */
    ROLE_FIELD,
    ROLE_NEW_VALUE, /* what a field is set to */
} Role;

typedef struct {
    const Type *cpp;         /* the canonical type */
    const char *obstacle;    /* why it can't cross, or NULL; the rest is whole only if NULL */
    GString *annotation;     /* for type stubs */
    GString *detail;         /* what tells two types of one annotation apart in a call */
    GString *rank;           /* of two types that take the same value, the better fit sorts first */
    GPtrArray *classes;      /* PythonClass: those that it names */
    GPtrArray *holders;      /* Holder: likewise */
    GPtrArray *unbound;      /* char *: the classes that it names and the module lacks */
    bool needs_only_classes; /* the obstacle would go if the module had those */
    bool is_incomplete;      /* its header only declares some class in it */
    bool has_address;        /* a value of it holds a pointer or a view */
    bool is_untyped;         /* it is a void pointer */

    /* Of the type less any reference. */
    const PythonClass *class; /* NULL unless it is one of the module's */
    bool is_scalar;           /* a number, an enum or a pointer */
} PythonType;

/* `traits` are those of the type in the document, and may be NULL. */
PythonType *python_type_new(const PythonModule *module, const Type *canonical_type,
                            const GPtrArray *traits, Role role);
void python_type_free(PythonType *type);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PythonType, python_type_free)

/* Makes it an obstacle that the type needs something that the user would have to bind. */
void python_type_require_bound(PythonType *type);

/* Whether it is a class of the module that is taken by value, and can't be copied. */
bool python_type_is_moved(const PythonType *type);
