/* Turns libclang's diagnostics into SourceErrors. */
#pragma once

#include "model/diagnostic.h"
#include "clang/parse/statements.h"
#include "clang/source.h"

/* An error from the compiler, with what is needed to tell whether it touches an op. */
typedef struct {
    Diagnostic *diagnostic;
    char *statement; /* the declaration or directive around it, which the AST may have dropped */
    char *scope;     /* the namespace or class that holds the statement */
    char *unknown;   /* if the statement could be anything, the word that makes it so; else "" */
    bool is_in_class;
    GPtrArray *macros; /* char *: those that it may have left wrong; see broken_conditions.h */
} SourceError;

void source_error_free(SourceError *error);

/* Whether the error is an #include that failed. */
bool source_error_lost_a_file(const SourceError *error);

/* Whether the error lies in these bytes of a file, or arose from a template used there. */
bool source_error_touches(const SourceError *error, const char *file, int start, int end);

/* The unit's SourceErrors, in order, without those inside its precompiled header. Missing includes
 * are not among them. */
GPtrArray *errors_read(Unit *unit);

/* The error for an #include that found no file. */
SourceError *error_of_missing_include(Unit *unit, CXCursor directive);
