/* A precompiled header of what the requested headers commonly include, but none of themselves. So
 * it stays good while they are edited, and several units can be parsed on top of it. */
#pragma once

#include "extract/sharing/scan.h"
#include "extract/sharing/symbol_table.h"
#include "preprocessor/inputs.h"

typedef struct {
    char *path;
    guint forced_count;  /* it starts with this many of the -include files */
    IncludeGraph *graph; /* its main file is pass 0 */
    SymbolTable *symbols;
    GPtrArray *errors; /* SourceError: its users don't get these from libclang */
    Inputs *inputs;    /* NULL unless they are tracked */
} Precompiled;

void precompiled_free(Precompiled *precompiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Precompiled, precompiled_free)

/* Fills the main file with the includes to precompile for these Headers, and returns
 * `forced_count`. */
guint precompiled_plan(MainFile *main_file, Scanner *scanner, const FlagSet *flag_set,
                       const GPtrArray *headers);

/* Saves the parse of that main file, and takes its graph and errors. Returns why it can't, or NULL.
 */
const char *precompiled_save(Precompiled *precompiled, Parse *parse, const FlagSet *flag_set);
