/* A stub, parsed on top of a level or of nothing: the step that levels and headers have in common.
 */
#pragma once

#include "sharing/level.h"
#include "clang/unit.h"

typedef struct {
    const FlagSet *flag_set;
    char *stub_path;
    UnitSpec spec;
    gint64 start;
    Unit *unit;
    GArray *entries;   /* OutlineEntry */
    GPtrArray *errors; /* SourceError */
    Survey *survey;
} Parse;

/* `depth` is that of the level being built, or 0. Returns false if libclang refuses. */
bool parse_stub(Parse *parse, const FlagSet *flag_set, const Level *below, guint depth,
                const char *text);
void parse_clear(Parse *parse);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parse, parse_clear)

/* Completes the survey with its facts and constraints. Only sharing needs them. */
void parse_constrain(Parse *parse);

/* NULL unless the request needs them. */
Inputs *parse_inputs(const Parse *parse, const Request *request);

/* A file that holds NUL bytes, which the compiler would pass over, or NULL. */
const char *parse_binary_file(const Parse *parse);
