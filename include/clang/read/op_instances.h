/* A class template is no op, but an instance may be. There are endless instances, so only those
 * count that something names: an alias in the header, an option, or the arguments of a --base,
 * which are tried on each of the header's templates. */
#pragma once

#include "clang/read/own_text.h"

/* A class that is instantiated, but not yet known to be an op. */
typedef struct {
    CXCursor class;
    /* If nothing but a --base names it: the template, and that base. Else null and NULL. */
    CXCursor template;
    const char *base;
} OpInstance;

/* An array of OpInstance. `named` holds the CXTypes that options name. */
GArray *op_instances_find(Reader *reader, const OwnText *own, const GArray *named);

/* A Candidate for each that is wanted as an op. Adds the definitions that those stand in for to the
 * set `replaced`. */
GPtrArray *op_instances_read(Reader *reader, const GArray *instances, GHashTable *replaced);
