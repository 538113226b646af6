/* What the user chooses about a Python module. All zeroes give the defaults. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A pointer that stands for an array. It is an argument, a field, or `return` for a result. */
typedef struct {
    char *pointer;
    GPtrArray *factors; /* char *: of its length. Each is a number, an argument or a member. */
} ArrayRule;

/* What a declaration can't say. Each string is NULL where the rule says nothing. */
typedef struct {
    char *match;  /* a glob, as in `excluded` */
    char *origin; /* where it was written, for messages */
    char *name;
    char *message;              /* of a class that is thrown: the member that has its text */
    GPtrArray *out;             /* char *: arguments' names */
    GPtrArray *arrays;          /* ArrayRule */
    GPtrArray *texts;           /* char *: pointers' names, as in an ArrayRule */
    GPtrArray *keeps_alive;     /* char *: arguments' names */
    GPtrArray *takes_ownership; /* char *: arguments' names */
    bool takes_no_ownership;    /* that list is there, and empty */
    bool gives_ownership, releases_gil;
    bool is_malloced;       /* what it gives is for free(), and not for delete */
    bool settles_ownership; /* it has `gives-ownership`, true or false */
} PythonRule;

typedef struct {
    const char *cpp_namespace; /* that the module stands for; NULL for the one that all ops share */
    GPtrArray *holders;        /* char *: shared pointer templates besides std's and Boost's */
    GPtrArray *excluded;       /* char *: globs over the classes and members to leave out */
    GPtrArray *rules;          /* PythonRule */
    struct Trial *trial;       /* what the compiler says, or NULL; see trial.h */
} PythonOptions;
