/* The breaks that a project has decided to live with. */
#pragma once

#include "analysis/findings.h"
#include "model/inventory.h"

/* The reason of an entry that was written without one. */
#define REASON_PLACEHOLDER "TODO"

/* One cause, and the ops in which it is accepted. */
typedef struct {
    const Rule *rule;
    char *cause;    /* NULL for any change under the rule */
    GPtrArray *ops; /* char * */
    char *reason;
    int line;          /* 0 for a new one */
    bool has_lost_ops; /* in an update, which may leave it none */
} Acceptance;

typedef struct {
    char *text;         /* of the file, or NULL if there is none */
    GPtrArray *entries; /* Acceptance */
} Accepted;

Accepted *accepted_new(void);
void accepted_free(Accepted *accepted);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Accepted, accepted_free)

/* Appends an empty entry. */
Acceptance *accepted_add(Accepted *accepted);

/* What a run compared. An entry can be stale only in that. */
typedef struct {
    const Inventory *old, *new;
    bool is_whole_library; /* so a name that neither version has is gone, and not just left out */
    bool has_python, has_headers;
} Compared;

/* Makes notes of the errors that are accepted. Adds a finding, at its line of the file at `path`,
 * for each stale op of an entry, and for each entry that still lacks a reason. */
void accepted_apply(const Accepted *accepted, GPtrArray *changes, const Compared *compared,
                    const char *path);

/* Drops the ops that are stale by `all`, and adds entries for the errors of `enabled` that none
 * accepts. Returns whether anything changed. */
bool accepted_update(Accepted *accepted, const GPtrArray *all, const GPtrArray *enabled,
                     const Compared *compared, const char *reason);
