/* Makes a translation unit: what libclang makes of one main file. */
#pragma once

#include "clang/source.h"

/* Past this many errors a header is given up on. */
#define ERROR_LIMIT 1000

/* An empty namespace of this name shows whether what precedes it in a main file left a scope open.
 */
#define SCOPE_MARK OWN_PREFIX "mark"

/* The main file only includes the headers, and is never one of them: with `#pragma once`, it would
 * be read again by an include cycle. */
typedef struct {
    const GPtrArray *flags;
    const char *main_path; /* need not exist */
    const char *main_text;
    const char *precompiled; /* a precompiled header to start from, or NULL */

    /* Told the name in each #include, as the compiler comes to it. It goes with `read`. */
    void (*on_include)(void *data, const char *name);
    /* Reads the unit, while the compiler waits at the end of the main file. If it asks new queries
     * (see driver.h), the compiler parses those, and it is called again. It is called at least
     * once unless libclang refuses, and may be NULL. */
    void (*read)(void *data, Unit *unit);
    void *data;
} UnitSpec;

/* NULL if libclang refuses the flags or the precompiled header. */
Unit *unit_parse(const UnitSpec *spec);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

/* Freeing a unit takes a tenth as long as parsing it. This leaves that to a later parse, so that
 * nothing waits for it, and the last is never freed. */
void unit_retire(Unit *unit);

/* Writes the unit as a precompiled header. */
bool unit_save(const Unit *unit, const char *path);
