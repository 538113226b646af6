/* What the user chooses about a Python module. All zeroes give the defaults. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A pointer argument that stands for an array. */
typedef struct {
    char *pointer;
    char *count; /* another argument's name, or a number */
} ArrayRule;

/* What a declaration can't say. Each string is NULL where the rule says nothing. */
typedef struct {
    char *match;  /* a glob, as in `excluded` */
    char *origin; /* where it was written, for messages */
    char *name;
    char *message;              /* of a class that is thrown: the member that has its text */
    GPtrArray *out;             /* char *: arguments' names */
    GPtrArray *arrays;          /* ArrayRule */
    GPtrArray *takes_ownership; /* char *: arguments' names */
    bool gives_ownership, releases_gil;
    bool settles_ownership; /* it has `gives-ownership`, true or false */
} PythonRule;

typedef struct {
    const char *cpp_namespace; /* that the module stands for; NULL for the one that all ops share */
    GPtrArray *holders;        /* char *: shared pointer templates besides std's and Boost's */
    GPtrArray *excluded;       /* char *: globs over the classes and members to leave out */
    GPtrArray *rules;          /* PythonRule */
    struct Trial *trial;       /* what the compiler says, or NULL; see trial.h */
} PythonOptions;
