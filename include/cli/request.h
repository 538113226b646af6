/* The extraction request that the input options describe. */
#pragma once

#include "cli/settings.h"
#include "extract/headers.h"
#include "flags/header_flags.h"

/* A Request, and all that it points to. */
typedef struct {
    Request request;
    Relocation relocation; /* for the list; may be set before setup_read() */
    HeaderList list;       /* its `sources` gain the other files that were read */
    FlagSources flags;
    Exceptions *exceptions;
    char *root, *ops_dir, *database;
    bool may_be_empty; /* finding no ops is no error, nor is an option that matches nothing */

    /* What diff found in the old version, which the new one may have lost. */
    bool had_ops;
    GHashTable *matched_before; /* as an Extraction's `matched`, or NULL */
} Setup;

/* The operands from `first_operand` on are headers. */
bool setup_read(Setup *setup, const Settings *settings, guint first_operand, GError **error);
/* Reads only the compiler's flags and the limits, for headers that a document names. */
bool setup_read_for_document(Setup *setup, const Settings *settings, GError **error);

void setup_clear(Setup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Setup, setup_clear)

/* After libclang has rejected the flags, makes the error name the project file's line, if it can.
 */
void setup_blame_flags(const Settings *settings, GError **error);

/* The built-in list, the one in --exceptions, or an empty one. */
Exceptions *input_exceptions(const Settings *settings, GError **error);

Limits input_limits(const Settings *settings, guint jobs);
