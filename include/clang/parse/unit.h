/* A translation unit: what libclang makes of one source file. Ours is always a stub, which does
 * nothing but include the headers. */
#pragma once

#include "model/header_result.h"

/* Past this many errors a header is given up on. */
#define ERROR_LIMIT 1000

/* Starts every name that a stub declares. */
#define OWN_PREFIX "opextract_"

/* An empty namespace of this name shows whether what precedes it in a stub left a scope open. */
#define STUB_MARK OWN_PREFIX "mark"

typedef struct Unit Unit;

/* The main file is always a stub that includes the real ones. As the main file, a header with
 * `#pragma once` would be read again by an include cycle. */
typedef struct {
    const GPtrArray *flags;
    const char *stub_path; /* need not exist */
    const char *stub_text;
    const char *precompiled; /* a precompiled header to start from, or NULL */

    /* Told the name in each #include, as the compiler comes to it. It goes with `read`. */
    void (*on_include)(void *data, const char *name);
    /* Reads the unit, while the compiler waits at the end of the stub. If it asks new questions
     * (see questions.h), the compiler parses those, and it is called again. It is called at least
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

/* Whether any question got a guess for an answer, since the last call. */
bool unit_has_guessed(Unit *unit);

/* Writes the unit as a precompiled header. */
bool unit_save(const Unit *unit, const char *path);
