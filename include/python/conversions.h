/* What a C++ type is to Python, given the converters in runtime/. */
#pragma once

#include "model/type.h"
#include "python/annotation.h"

/* What has the type. */
typedef enum {
    ROLE_ARGUMENT,
    ROLE_RESULT,
    ROLE_PRODUCT, /* a factory's result, which is not expected to be null */
    ROLE_FIELD,
    ROLE_NEW_VALUE, /* what a field is set to */
    ROLE_CALLBACK_ARGUMENT,
    ROLE_CALLBACK_RESULT,
} Role;

typedef struct {
    const Type *cpp;        /* the canonical type */
    const char *obstacle;   /* why it can't cross, or NULL; the rest is whole only if NULL */
    Annotation *annotation; /* never NULL */
    GPtrArray *classes;     /* PythonClass: those that it names */
    GPtrArray *uncopyable;  /* PythonClass: those of them that it has by value, and must move */
    GPtrArray *holders;     /* Holder: those that it names */
    GPtrArray *casters;     /* char *: the headers of pybind11's that it needs, borrowed */
    GPtrArray *opaque;  /* char *: the classes that it points at and nothing defines, borrowed */
    GPtrArray *unbound; /* char *: the classes that it names and the module lacks */
    bool needs_only_classes; /* the obstacle would go if the module had those */
    bool is_incomplete;      /* its header only declares some class in it */
    bool has_address;        /* a value of it holds a pointer or a view, */
    bool has_object_address; /* and that may be of an object */
    bool has_callback, has_unique_pointer;
    char *callback_lengths; /* as in CallbackArguments, with commas between; or NULL */
    bool is_untyped;        /* it is a void pointer */
    bool is_capsule;        /* it is one that Python can only hand back */
    bool is_buffer;

    /* Of the type less any reference. */
    const PythonClass *class; /* NULL unless it is one of the module's */
    bool is_scalar;           /* a number, an enum or a pointer */
} PythonType;

/* `traits` are those of the type in the document, and may be NULL. */
PythonType *python_type_new(const PythonModule *module, const Type *canonical_type,
                            const GPtrArray *traits, Role role);

/* For the length of text that ends with a null character, and of a `void *` that is opaque. */
#define UNCOUNTED "-1"

/* What is known of a callback's own arguments. Each array has a string for each, or is NULL. */
typedef struct {
    const GPtrArray *names;
    const GPtrArray *lengths; /* "", or a product in which $0 is the first argument: "$0*3" */
} CallbackArguments;

/* Likewise, for a type that may stand for a function. */
PythonType *python_type_with_callback(const PythonModule *module, const Type *canonical_type,
                                      const GPtrArray *traits, CallbackArguments callback,
                                      Role role);

/* Of a std::vector of them. */
PythonType *python_type_of_elements(const PythonModule *module, const Type *element,
                                    const GPtrArray *traits, Role role);

void python_type_free(PythonType *type);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PythonType, python_type_free)

/* Makes it an obstacle that the type needs something that the user would have to bind. */
void python_type_require_bound(PythonType *type);

/* Whether it is a stream of bytes, for which Python passes a file. */
bool type_is_stream(const Type *type);

/* Whether Python has its values, and not the C++ object: a number, an enum, text or a container. */
bool type_is_copied(const PythonModule *module, const Type *type);
