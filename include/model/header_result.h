/* What parsing one header yields, before any class is chosen as an op. Its paths are absolute.
 * It doesn't depend on the exceptions, the naming rules or the root, so the cache stores this. */
#pragma once

#include "model/diagnostic.h"

/* What makes an op. */
typedef enum {
    OPS_BY_FORM, /* being a class at namespace level, as no option says otherwise */
    OPS_BY_NAME, /* an --op, if there is any beside --api */
    OPS_BY_BASE, /* a --base, or an --op */
} OpRule;

/* A class, or the overloads of a free function. */
typedef struct {
    Class *op; /* holds the constructors and members that could be listed */
    GPtrArray
        *overloads; /* Function; NULL for a class. Else `op` has only the name and the place. */
    bool is_struct, is_nested, is_template, is_inaccessible, is_abstract;
    bool declares_pure_virtual;
    bool is_mere_handle;   /* ops have builders, but it has only its base's constructors */
    bool is_derived;       /* publicly, from one of the requested bases */
    bool is_matched;       /* by an --op */
    bool is_api;           /* as in a Skipped, */
    char *example;         /* and so is this */
    GPtrArray *unlisted;   /* Skipped: its other public constructors and members */
    GPtrArray *enum_names; /* char *: of its own enums, and of those that the listed members use */
    GPtrArray *constants;  /* Variable: the values of its unnamed enums */
    GPtrArray *faults;     /* Diagnostic: errors in other files that put all of this in doubt */

    /* char *, with --members: the classes that it derives from, that it is built from, that its
     * fields hold, and that its methods take or return. */
    GPtrArray *base_classes, *argument_classes, *field_classes, *method_classes;
} Candidate;

/* A class that a --class or an --api stands for, or that is below a --base but no op. */
typedef struct {
    char *option, *name; /* the former is as in `matched` */
    bool is_named;       /* outright, so that it is recorded whatever the exceptions say */
} Choice;

typedef struct {
    GPtrArray *candidates;  /* Candidate: the header's classes, and the functions to record */
    GPtrArray *skipped;     /* Skipped: its other functions, and what --api can't record */
    GPtrArray *constants;   /* Variable: under --api */
    GPtrArray *enum_names;  /* char *: likewise */
    GPtrArray *matched;     /* char *: the options that found something, as in "--api 'net'" */
    GPtrArray *enums;       /* Enum: each that any of them uses, once */
    GPtrArray *aliases;     /* Alias */
    GPtrArray *typedefs;    /* Alias */
    GPtrArray *choices;     /* Choice */
    GPtrArray *excerpts;    /* Excerpt: all that its classes and choices might need */
    GPtrArray *diagnostics; /* Diagnostic: errors that fail the header, and warnings */
    GPtrArray *tolerated;   /* char *: "file:line:column: message" of each other error */
    GPtrArray *refusals;    /* char *: the code of each default, value or call that the compiler
                               refused; not stored */
} HeaderResult;

/* One class or operator that --members may record, or else the aliases of a file that holds one.
 * Many headers need the same, so excerpts are shared, and counted. */
typedef struct {
    char *file;
    HeaderResult *contents; /* one candidate or none */
} Excerpt;

Candidate *candidate_new(void);
void candidate_free(Candidate *);

/* Whether code at global scope can refer to the class. */
bool candidate_can_be_named(const Candidate *candidate);

/* Whether an option asks for it as an op. */
bool candidate_is_wanted(const Candidate *candidate);

/* Why the class is no op, exceptions aside. */
Reason candidate_reason(const Candidate *candidate, OpRule rule);

/* The part of that which no error in another file could change. */
Reason candidate_reason_by_form(const Candidate *candidate, OpRule rule);

/* Notes that a public member is left out. It takes over the location. */
Skipped *candidate_skip(Candidate *candidate, SkippedKind kind, const char *name, Reason reason,
                        Location location);

/* It takes over the contents. */
Excerpt *excerpt_new(const char *file, HeaderResult *contents);
Excerpt *excerpt_ref(Excerpt *excerpt);
void excerpt_unref(Excerpt *excerpt);

/* NULL for an excerpt of aliases. */
Candidate *excerpt_candidate(const Excerpt *excerpt);

/* What tells it from the other excerpts of its file. */
char *excerpt_identity(const Excerpt *excerpt);

/* An entry of `matched`. */
char *option_text(const char *option, const char *value);

HeaderResult *header_result_new(void);
void header_result_free(HeaderResult *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeaderResult, header_result_free)

/* A result that holds just this error, which it takes over. */
HeaderResult *header_result_of_error(Diagnostic *error);
bool header_result_failed(const HeaderResult *result);
