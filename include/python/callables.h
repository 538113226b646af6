/* Which overloads of a function Python can call, with what parameters, and in what order. */
#pragma once

#include "python/omissions.h"
#include "python/trial.h"

typedef enum {
    PARAMETER_REQUIRED,
    PARAMETER_DEFAULTED, /* left out, the binding evaluates the default */
    PARAMETER_OPTIONAL,  /* left out, it is empty, or a count is all of its buffer */
    PARAMETER_FIXED,     /* Python can't pass one, so the binding always evaluates the default */
    PARAMETER_HIDDEN,    /* it is not in the Python signature */
} ParameterKind;

/* How Python's values map to an argument. */
typedef enum {
    PASSAGE_IN,
    PASSAGE_IN_OUT, /* its new value follows the result */
    PASSAGE_BUFFER,
    PASSAGE_COUNT,    /* of a buffer's items */
    PASSAGE_END,      /* of a buffer */
    PASSAGE_TEXT,     /* a copy, for a pointer that is no `const char *` */
    PASSAGE_ELEMENT,  /* which stands for the iterator that leads to it */
    PASSAGE_STREAM,   /* by its address */
    PASSAGE_POSITION, /* checked against the length */
    PASSAGE_CALLBACK, /* a function pointer, */
    PASSAGE_CONTEXT,  /* and the void pointer that it is called with */
    PASSAGE_FUNCTION, /* a function pointer that has no context */
    PASSAGE_SELF,     /* the operand of a free operator that Python calls it on */
} Passage;

/* One of the numbers whose product is an array's length. Just one member is set. */
typedef struct {
    const char *number;
    struct PythonParameter *parameter;
    const Variable *field;
    const Function *getter;
} Factor;

/* What Python gets for a result, a field, or a pointer that comes out. */
typedef enum {
    YIELD_VALUE,
    YIELD_TEXT,    /* of its length, or else up to a null character */
    YIELD_MEMORY,  /* a view of so many numbers */
    YIELD_LIST,    /* of so many items */
    YIELD_ELEMENT, /* that an iterator leads to, or None at the end */
    YIELD_RANGE,   /* a list of all up to the end */
} YieldKind;

typedef struct {
    YieldKind kind;
    GArray *length;            /* Factor, or NULL */
    const Function *end;       /* of an iterator's container, */
    const Variable *container; /* which is this argument, or if NULL the method's object */
} Yield;

typedef struct PythonParameter {
    const Variable *argument;
    PythonType *type; /* of the value that Python passes */
    ParameterKind kind;
    Passage passage;
    char *name;

    PythonType *new_value; /* of one that is in and out */
    Yield yield;           /* of that value */
    /* The buffer of a count or an end; the first element of a range that this one ends; a
     * callback's context, and its callback. */
    const struct PythonParameter *partner;
    GArray *length;              /* Factor: what a buffer must have, or NULL */
    const Function *begin, *end; /* of the container that an element must be in */
    bool is_factor;              /* of some array's length */
    bool is_only_out;            /* a rule says that its old value is not read */
    bool may_be_null;    /* None stands for a null pointer that is in and out, or for end() */
    bool is_referred_to; /* the result or the object may point into this out-argument */
    bool is_exact;       /* it is a real number that must not round an integer */
    bool takes_ownership;
    bool is_kept;      /* the function stores its address, by a rule or its doc */
    bool is_adopted;   /* likewise, by its doc, if Python owns it at all */
    bool is_destroyed; /* so it must not be one that Python will destroy too */
    bool is_stored;    /* the object is where this callback stays */
    bool is_lasting;   /* C++ may call this function pointer after the call */
} PythonParameter;

/* What the binding does with its arguments. */
typedef enum {
    ACTION_CONSTRUCT,
    ACTION_CONSTRUCT_EMPTY, /* constructs without its argument, which is None */
    ACTION_INITIALIZE,      /* constructs an aggregate from them, in braces */
    ACTION_FILL, /* constructs without them, then sets the field that each is named after */
    ACTION_MAKE, /* constructs in a static method, which can return new values too */
    ACTION_CALL,
    ACTION_CALL_PROTECTED,
    ACTION_REFLECT, /* calls a free operator with the object for its right operand */
    ACTION_UPDATE,  /* calls, and returns the object itself, as += does */
    ACTION_OPERATE, /* writes the operator between its operands, and lets C++ find it */
    ACTION_TEST,    /* converts the object to bool */
    ACTION_HASH,    /* passes the object to the function, which is no member */
    ACTION_SET_ITEM,
    ACTION_ITERATE,
    ACTION_BUILT_IN, /* the runtime does it all */
} Action;

/* Positions are as in pybind11: 0 is the result, and a method's object is 1. */
typedef struct {
    int keeper; /* or KEEPER_NOBODY */
    int kept;
} KeepAlive;

#define KEEPER_NOBODY (-1) /* it is kept for ever */

/* One signature in Python. A function has several if its count may be left out before another
 * argument, or if only its class can name one of its defaults. */
typedef struct {
    const Function *function;
    Action action;
    GPtrArray *parameters; /* PythonParameter: one for each argument, less a tail that only C++ can
                              supply */
    GPtrArray *shown;      /* those of them that are in the Python signature */
    PythonType *result;    /* NULL for __init__ */
    Yield yield;
    Annotation *returns;    /* the result, with the new values of any out-arguments */
    GArray *keeps;          /* KeepAlive */
    const Function *length; /* the method that bounds its index, or NULL */
    const Function *width;  /* the one that bounds a second index, or NULL */
    char *doc;

    bool has_self, changes_self;
    bool moves_nothing; /* it may change the object, but leaves each of its parts where it is */
    bool gives_ownership, releases_gil;
    bool is_malloced;        /* what it gives */
    bool is_ownership_known; /* a rule says whether it gives any */
    bool converts;           /* C++ may call this constructor unasked */
    bool is_for_subclasses;  /* as a protected constructor is */
    bool is_overloaded;      /* in C++, as far as is known */
    bool is_twin;            /* Python sees no difference from an earlier one */
    bool may_refuse;         /* to give a number, which a twin would give in another type */
} Callable;

/* One class, or the free functions, while their bindings are worked out. */
typedef struct {
    const PythonModule *module;
    const PythonClass *class; /* or NULL */
    GPtrArray *omissions;     /* NULL for what nobody would miss */
    GPtrArray *synthesized;   /* Function: those that stand for what only Python has */
} Binding;

/* For planning what nobody would miss. */
Binding binding_without_omissions(const Binding *binding);

/* An array of Callable for these Functions, in the order to try them. The others are added to the
 * omissions. */
GPtrArray *python_overloads(const Binding *binding, const GPtrArray *functions, Action action);

/* The same for a function that has one signature. NULL if Python can't call it. */
Callable *python_callable(const Binding *binding, const Function *function, Action action);
/* Records that a function is left out for want of a name in Python. */
void python_omit_unnamed(const Binding *binding, const Function *function);

void callable_free(Callable *callable);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Callable, callable_free)

/* The class that a function's name starts with, or NULL for a free one. */
const Class *binding_class_of(const Binding *binding, const Function *function);

/* Whether it is a constructor that is protected, or of an abstract class. */
bool is_for_subclasses(const Binding *binding, const Function *function);

/* Whether it has out-arguments, whose new values only a static method could return. */
bool constructor_gives_outs(const Binding *binding, const Function *constructor);

bool is_constructor_of_op(const Binding *binding, const Function *function);

/* Asks the compiler about a statement on the binding's class. */
#define BINDING_ASK(binding, guess, ...)                                                           \
    trial_ask((binding)->module->bound_types->options.trial, (binding)->class->cpp,                \
              (binding)->class->cpp->qualified_name, guess, __VA_ARGS__)

/* "self", and "name: type = default" for each that Python passes. A default is `...` in type
 * stubs. */
GPtrArray *callable_signature(const PythonModule *module, const Callable *callable);
