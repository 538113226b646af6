/* What parsing one header yields, before any class is chosen as an op. Its paths are absolute.
 * It doesn't depend on the exceptions, the naming rules or the root, so the cache stores this. */
#pragma once

#include "model/diagnostic.h"

typedef struct {
    Class *op; /* holds the constructors and members that could be listed */
    bool is_struct, is_nested, is_template, is_inaccessible, is_abstract;
    bool declares_pure_virtual;
    bool is_derived;       /* publicly, from one of the requested bases */
    GPtrArray *unlisted;   /* Skipped: its other public constructors and members */
    GPtrArray *enum_names; /* char *: of the enums that those listed use */
    GPtrArray *faults;     /* Diagnostic: errors in other files that put all of this in doubt */

    /* char *, with --members: the classes that it derives from, that its constructors and factories
     * take, and that its fields hold. */
    GPtrArray *base_classes, *argument_classes, *field_classes;
} Candidate;

/* A class that a --class option stands for. */
typedef struct {
    char *pattern, *name;
} Choice;

typedef struct {
    GPtrArray *candidates;  /* Candidate: every class that the header defines */
    GPtrArray *enums;       /* Enum: each that any of them uses, once */
    GPtrArray *aliases;     /* Alias */
    GPtrArray *choices;     /* Choice */
    GPtrArray *excerpts;    /* Excerpt: all that its classes and choices might need */
    GPtrArray *diagnostics; /* Diagnostic: errors that fail the header, and warnings */
    GPtrArray *tolerated;   /* char *: "file:line:column: message" of each other error */
    bool has_refusal;       /* the compiler refused a default or an enumerator; not stored */
} HeaderResult;

/* One class that --members may record, or else the aliases of a file that holds one. Many headers
 * need the same, so excerpts are shared, and counted. */
typedef struct {
    char *file;
    HeaderResult *contents; /* one candidate or none */
} Excerpt;

Candidate *candidate_new(void);
void candidate_free(Candidate *candidate);

/* Whether code at global scope can refer to the class. */
bool candidate_can_be_named(const Candidate *candidate);

/* Why the class is no op, exceptions aside. `by_base` says whether --base was given. */
Reason candidate_reason(const Candidate *candidate, bool by_base);

/* The part of that which no error in another file could change. */
Reason candidate_reason_by_form(const Candidate *candidate, bool by_base);

/* Notes that a public member is left out. It takes over the location. */
void candidate_skip(Candidate *candidate, SkippedKind kind, const char *name, Reason reason,
                    Location location);

/* It takes over the contents. */
Excerpt *excerpt_new(const char *file, HeaderResult *contents);
Excerpt *excerpt_ref(Excerpt *excerpt);
void excerpt_unref(Excerpt *excerpt);

/* NULL for an excerpt of aliases. */
Candidate *excerpt_candidate(const Excerpt *excerpt);

HeaderResult *header_result_new(void);
void header_result_free(HeaderResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeaderResult, header_result_free)

/* A result that holds just this error, which it takes over. */
HeaderResult *header_result_of_error(Diagnostic *error);
bool header_result_failed(const HeaderResult *result);
