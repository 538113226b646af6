/* The input options, and the extraction request that they describe. */
#pragma once

#include "cli/arguments.h"
#include "extract/headers.h"

extern const OptionGroup input_options;

/* A Request, and all that it points to. */
typedef struct {
    Request request;
    HeaderList list;  /* its `sources` gain the other files that were read */
    GPtrArray *flags; /* char *: from the options */
    Exceptions *exceptions;
    char *root, *ops_dir, *database;
} Setup;

/* The operands from `first_operand` on are headers. */
bool setup_read(Setup *setup, const Arguments *arguments, guint first_operand, GError **error);
void setup_clear(Setup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Setup, setup_clear)

/* The built-in list, the one in --exceptions, or an empty one. */
Exceptions *input_exceptions(const Arguments *arguments, GError **error);
