/* Base classes that Python needs although the document doesn't record them. */
#pragma once

#include "model/catalog.h"

/* These give sets of names. */

/* Those that an argument names: no op could be passed for a `const Op &` unless Op is bound. */
GHashTable *implied_bases_passed(const Catalog *catalog);

/* Those that hold an enum or an op, and so are in the module anyway. */
GHashTable *implied_bases_enclosing(const Catalog *catalog);

/* Makes a Class without members for each of the op's unrecorded ancestors in the set, and removes
 * it from there. Bases come first. The caller frees each. */
GPtrArray *implied_bases_take(const Catalog *catalog, const Class *op, GHashTable *wanted);
