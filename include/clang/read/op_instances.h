/* A class template is no op, but an instance may be. There are endless instances, so only those
 * count that something names: an alias in the header, an option, or the arguments of a --base,
 * which are tried on each of the header's templates. */
#pragma once

#include "clang/read/own_text.h"

typedef struct {
    GArray *classes;   /* CXCursor: instantiated, but not yet known to be ops */
    GArray *stand_ins; /* CXCursor: for each, what the header need not list besides; or null */
} OpInstances;

/* `named` holds the CXTypes that options name. */
OpInstances op_instances_find(Reader *reader, const OwnText *own, const GArray *named);
void op_instances_clear(OpInstances *instances);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpInstances, op_instances_clear)

/* A Candidate for each that is wanted as an op. Adds its stand-in to the set `replaced`. */
GPtrArray *op_instances_read(Reader *reader, const OpInstances *instances, GHashTable *replaced);
