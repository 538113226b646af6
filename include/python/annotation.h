/* The Python values that a C++ type takes or gives, as a tree. Type stubs and docstrings print it,
 * overloads are ranked by it, and `diff` compares it. */
#pragma once

#include "python/module.h"
#include "python/standard_types.h"

/* What type stubs call a buffer. C++ reserves such names, so no class has it. */
#define BUFFER_ALIAS "_Buffer"

typedef enum {
    ANNOTATION_NAMED,  /* one of Python's own, with its arguments for parts */
    ANNOTATION_BOUND,  /* a class or an enum of the module */
    ANNOTATION_BUFFER, /* with its item for a part, unless it is of bytes */
    ANNOTATION_CHOICE,
    ANNOTATION_LIST, /* a callable's parameters */
} AnnotationKind;

typedef struct {
    AnnotationKind kind;
    const char *module, *name; /* of one that is named; the former is NULL for a built-in */
    const Scope *scope;        /* of one that is bound */
    GPtrArray *parts;          /* Annotation */
    OverloadRank rank;         /* 0 for a choice that ranks as its first part does */
    const char *limit;         /* what else a value must fit, such as an array's length; or NULL */
    bool is_null_pointer;      /* of a None */
} Annotation;

Annotation *annotation_new(AnnotationKind kind, OverloadRank rank);
Annotation *annotation_named(const char *module, const char *name, OverloadRank rank);
Annotation *annotation_copy(const Annotation *annotation);
void annotation_free(Annotation *annotation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Annotation, annotation_free)

/* Takes both, and returns the whole. If either is NULL, so is the result. */
Annotation *annotation_add(Annotation *whole, Annotation *part);

/* A choice between it and a null pointer. Takes it, and passes on a NULL. */
Annotation *annotation_or_null(Annotation *annotation);

char *annotation_text(const PythonModule *module, const Annotation *annotation);

/* Whether they take just the same values. They may be of two modules. */
bool annotation_equals(const Annotation *a, const Annotation *b);
guint annotation_hash(const Annotation *annotation);

/* Of two that take the same value, the better fit comes first. */
int annotation_compare(const Annotation *a, const Annotation *b);
