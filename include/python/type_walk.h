/* The walk down a canonical type, one template argument at a time, that conversions.c and
 * pointers.c share. Each step gives its part of the annotation, or NULL with the obstacle set. */
#pragma once

#include "python/conversions.h"

#define NO_CONVERSION "pybind11 has no conversion for it"

/* Where in the whole type a step is. It is passed by value. */
typedef struct {
    const PythonModule *module;
    PythonType *type;
    bool to_python;
    bool is_element;          /* and so is copied along with its container */
    bool is_key;              /* and so has to be hashable */
    bool is_borrowed;         /* it is behind a reference to const */
    bool may_be_changed_copy; /* as a result is, where a change to a callback's would be lost */
    bool is_written_back;     /* a container that a Python callable changes is copied back to C++ */
    bool is_never_none;
    bool may_convert; /* from another type, implicitly */
    CallbackArguments callback;
    guint conversions; /* how many lead here */
} TypeWalk;

/* One that no walk has filled in. */
PythonType *python_type_blank(const Type *canonical_type);

Annotation *walk_type(TypeWalk walk, const Type *type);
Annotation *walk_scalar(TypeWalk walk, const Type *type, const Scalar *scalar);

/* `signature` is std::function's argument, as in "int (float, long)". */
Annotation *walk_function(TypeWalk walk, const Type *signature);

/* One of the module's classes or enums, or a class that is left for the user to bind. */
Annotation *walk_class(TypeWalk walk, const Type *type, bool is_by_value);

/* A file of Python's, where C++ takes the class of this name. */
Annotation *file_for(const char *stream);

static inline Annotation *refuse(TypeWalk walk, const char *obstacle)
{
    if (!walk.type->obstacle)
        walk.type->obstacle = obstacle;
    return NULL;
}

static inline Annotation *built_in(const char *name, OverloadRank rank)
{
    return annotation_named(NULL, name, rank);
}

static inline Annotation *typing(const char *name, OverloadRank rank)
{
    return annotation_named("typing", name, rank);
}

static inline Annotation *either(Annotation *first, Annotation *second)
{
    return annotation_add(annotation_add(annotation_new(ANNOTATION_CHOICE, 0), first), second);
}
