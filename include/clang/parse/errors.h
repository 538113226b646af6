/* Turns libclang's diagnostics into SourceErrors. */
#pragma once

#include "model/header_result.h"
#include "clang/source.h"

/* The unit's SourceErrors, in order, without those inside its precompiled header. Missing includes
 * are not among them. */
GPtrArray *errors_read(Unit *unit);

/* The error for an #include that found no file. */
SourceError *error_of_missing_include(Unit *unit, CXCursor directive);
