/* The breaks that a project has decided to live with. */
#pragma once

#include "analysis/findings.h"

/* The reason of an entry that was written without one. */
#define REASON_PLACEHOLDER "TODO"

/* One cause, and the ops in which it is accepted. */
typedef struct {
    const Rule *rule;
    char *cause;    /* NULL for any change under the rule */
    GPtrArray *ops; /* char * */
    char *reason;
    char *comment; /* the lines of comment before it in the file, or NULL */
    char *text;    /* its lines as they were written, or NULL once it has changed */
    int line;      /* 0 for a new one */
} Acceptance;

typedef struct {
    char *heading;      /* the lines of comment that open the file, or NULL */
    GPtrArray *entries; /* Acceptance */
} Accepted;

Accepted *accepted_new(void);
void accepted_free(Accepted *accepted);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Accepted, accepted_free)

/* Appends an empty entry. */
Acceptance *accepted_add(Accepted *accepted);

/* Makes notes of the errors that are accepted. Adds a finding, at its line of the file at `path`,
 * for each op of an entry that has no such error, and for each entry that still lacks a reason. */
void accepted_apply(const Accepted *accepted, GPtrArray *changes, const char *path);

/* Drops what accepts none of `all`, and adds entries for the errors of `enabled` that none accepts.
 * Returns whether anything changed. */
bool accepted_update(Accepted *accepted, const GPtrArray *all, const GPtrArray *enabled,
                     const char *reason);
