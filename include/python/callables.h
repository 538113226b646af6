/* Which overloads of a constructor or a method Python can call, with what parameters, and in what
 * order. */
#pragma once

#include "python/omissions.h"

typedef enum {
    PARAMETER_REQUIRED,
    PARAMETER_DEFAULTED, /* left out, the binding evaluates the default */
    PARAMETER_FIXED,     /* Python can't pass one, so the binding always evaluates the default */
    PARAMETER_CUT,       /* the default is private: left out, the call ends before it */
} ParameterKind;

/* A parameter of the Python signature. */
typedef struct {
    const Variable *argument;
    PythonType *type;
    ParameterKind kind;
    char *name;
} PythonParameter;

/* What the binding does with its arguments. */
typedef enum {
    ACTION_CONSTRUCT,
    ACTION_INITIALIZE, /* constructs an aggregate from them, in braces */
    ACTION_FILL,       /* constructs without them, then sets the field that each is named after */
    ACTION_CALL,
    ACTION_UPDATE, /* calls, and returns the object itself, as += does */
    ACTION_SET_ITEM,
    ACTION_ITERATE,
    ACTION_COMPARE_ITEMS,
} Action;

typedef struct {
    const Function *function;
    Action action;
    GPtrArray *parameters; /* PythonParameter: one for each argument, less a tail that only C++ can
                              supply */
    PythonType *result;    /* NULL for a constructor */
    char *doc;
    bool checks_index; /* against size() */
    bool is_twin;      /* Python sees no difference from an earlier one, which is not const */
} Callable;

/* One class, while its members are worked out. */
typedef struct {
    const PythonModule *module;
    const PythonClass *class;
    GPtrArray *omissions;
    GPtrArray *synthesized; /* Function: those that stand for what only Python has */
} Binding;

/* An array of Callable for these Functions, in the order to try them. The others are added to the
 * omissions. */
GPtrArray *python_overloads(const Binding *binding, const GPtrArray *functions, Action action);

/* The same for one that is synthesized. NULL if Python can't call it. */
Callable *python_callable(const Binding *binding, const Function *function, Action action);
void callable_free(Callable *callable);

/* Records that a function is left out. */
void python_omit(const Binding *binding, const Function *function, const char *reason);

/* A doc comment, with a paragraph about any deprecation. */
char *python_doc(const char *text, bool deprecated, const char *message);
