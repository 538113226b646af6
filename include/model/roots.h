/* A document's locations start at a root, which it doesn't name. A record's filename, which is
 * absolute by default, gives it away. */
#pragma once

#include "model/inventory.h"

/* The folder that the document was extracted in, on whichever machine; NULL if nothing tells. */
char *inventory_written_root(const Inventory *inventory);

/* The folder that the document's files are relative to: the one it was extracted in if this machine
 * has it, else `fallback`. */
char *inventory_root(const Inventory *inventory, const char *fallback);

/* A record's header, relative to the root. `root` is from inventory_written_root(). */
char *record_header_path(const Record *record, const char *root);
