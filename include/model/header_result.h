/* What parsing one header yields, before any class is chosen as an op. Its paths are absolute.
 * It doesn't depend on the exceptions, the naming rules or the root, so the cache stores this. */
#pragma once

#include "model/diagnostic.h"

typedef struct {
    Class *op; /* holds the constructors that could be listed */
    bool is_struct, is_nested, is_template, is_inaccessible, is_abstract;
    bool declares_pure_virtual;
    bool is_derived;       /* publicly, from one of the requested bases */
    GPtrArray *unlisted;   /* Skipped: its other public constructors */
    GPtrArray *enum_names; /* char *: of the enums that its arguments use */
    GPtrArray *faults;     /* Diagnostic: errors in other files that put all of this in doubt */
} Candidate;

typedef struct {
    GPtrArray *candidates;  /* Candidate: every class that the header defines */
    GPtrArray *enums;       /* Enum: each that any of them uses, once */
    GPtrArray *diagnostics; /* Diagnostic: errors that fail the header, and warnings */
    GPtrArray *tolerated;   /* char *: "file:line:column: message" of each other error */
} HeaderResult;

/* Ends a statement that its file leaves open. */
#define STATEMENT_UNFINISHED "<end of file>"

/* An error from the compiler, with what is needed to tell whether it touches an op. */
typedef struct {
    Diagnostic *diagnostic;
    char *statement; /* the declaration or directive around it, which the AST may have dropped */
    char *scope;     /* the namespace or class that holds the statement */
} SourceError;

Candidate *candidate_new(void);
void candidate_free(Candidate *candidate);

/* Whether code at global scope can refer to the class. */
bool candidate_can_be_named(const Candidate *candidate);

HeaderResult *header_result_new(void);
void header_result_free(HeaderResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeaderResult, header_result_free)

/* A result that holds just this error, which it takes over. */
HeaderResult *header_result_of_error(Diagnostic *error);
bool header_result_failed(const HeaderResult *result);

void source_error_free(SourceError *error);

/* Whether the error is an #include that failed. */
bool source_error_lost_a_file(const SourceError *error);

/* Whether the error lies in these bytes of a file, or arose from a template used there. */
bool source_error_touches(const SourceError *error, const char *file, int start, int end);
