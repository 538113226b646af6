/* Reads headers from a unit that holds more than they include: other headers, or a precompiled
 * header. Each gets the result that it would have had alone, or else a doubt. */
#pragma once

#include "extract/sharing/check.h"
#include "extract/sharing/precompiled.h"
#include "model/header_result.h"
#include "clang/read/read.h"

typedef struct SharedParse SharedParse;

/* `precompiled` may be NULL. */
SharedParse *shared_parse_new(const Parse *parse, const FlagSet *flag_set,
                              const Precompiled *precompiled, const ReadOptions *options);
void shared_parse_free(SharedParse *shared);

/* `place` is that of the header among the main file's includes. Returns NULL if it sets a doubt,
 * and also, as read_header() does, if it needs answers from the compiler first. */
HeaderResult *shared_parse_read(SharedParse *shared, const Header *header, guint place,
                                const View *alone, Doubt *doubt);
