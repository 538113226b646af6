/* Which of an op's constructors Python can call, with what parameters, and in what order. */
#pragma once

#include "generate/python_type.h"

typedef enum {
    SLOT_REQUIRED,
    SLOT_DEFAULTED, /* left out, the binding evaluates the default */
    SLOT_FIXED,     /* Python can't pass one, so the binding always evaluates the default */
    SLOT_CUT,       /* the default is private: left out, the call ends before it */
} SlotKind;

/* A parameter of the Python signature. */
typedef struct {
    const Argument *argument;
    PythonType *type;
    SlotKind kind;
    char *name;
} Slot;

typedef struct {
    const Constructor *constructor;
    GPtrArray *slots; /* Slot: one for each argument, less a tail that only C++ can supply */
    char *doc;
} Overload;

/* An array of Overload, in the order to try them. Adds a Diagnostic to `warnings` for each
 * constructor or argument that is left out. */
GPtrArray *python_overloads(const PythonModule *module, const Op *op, GPtrArray *warnings);

char *python_op_doc(const Op *op);
