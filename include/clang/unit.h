/* One parsed translation unit. This header, with toolchain.h, outline.h, classes.h and database.h,
 * is all that the rest of the program sees of libclang. */
#pragma once

#include "model/header_result.h"

/* Past this many errors a header is given up on. */
#define ERROR_LIMIT 1000

typedef struct Unit Unit;

/* The main file is always a stub that includes the real ones. As the main file, a header with
 * `#pragma once` would be read again by an include cycle. */
typedef struct {
    const GPtrArray *flags;
    const char *stub_path; /* need not exist */
    const char *stub_text;
    const char *precompiled; /* a precompiled header to start from, or NULL */
    bool for_saving;
} UnitSpec;

/* NULL if libclang refuses the flags or the precompiled header. The spec must outlive the unit. */
Unit *unit_parse(const UnitSpec *spec);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

/* Writes the unit as a precompiled header. */
bool unit_save(const Unit *unit, const char *path);

/* The unit's SourceErrors, in order, without those inside its precompiled header. */
GPtrArray *unit_errors(Unit *unit);
