/* What would become of a function that the document lacks, if an option recorded it. */
#pragma once

#include "python/omissions.h"

typedef enum {
    PROSPECT_NONE, /* the compiler knows of no such function */
    PROSPECT_LEFT_OUT,
    PROSPECT_NEEDS_MORE, /* than that option */
    PROSPECT_BOUND,
} ProspectKind;

typedef struct {
    ProspectKind kind;
    Remedy remedy; /* with the option first, unless it would be left out */
    char *reason;  /* why it would be, or NULL */
} Prospect;

void prospect_clear(Prospect *prospect);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Prospect, prospect_clear)

/* The function of that name, as trial_callee() gives it. NULL if the name is overloaded. */
Function *prospect_find(const PythonModule *module, const char *qualified_name);

/* `function` is from trial_callee(), and may be NULL. `class` is NULL for a free one. */
Prospect prospect_of(const PythonModule *module, const Class *class, Function *function,
                     const char *option);

/* Completes or withdraws the remedy of an omission whose function is no template. */
void prospect_check(const PythonModule *module, Omission *omission);
