/* Several headers may claim one declaration: by including the same fragment, by naming the same
 * template instance, or by declaring the same function. A document lists it once. */
#pragma once

#include "model/model.h"

/* The copy that stays is an op's, in the header that defines it, or else the first. */
void document_drop_repeats(Document *document);

/* What several headers claim in these Documents. Which record lists such a declaration depends on
 * the other headers of its shard. */
GHashTable *repeats_find(const GPtrArray *shards);

/* Whether two records of one header are equal, but for those repeats. */
bool records_agree(const Record *a, const Record *b, GHashTable *repeats);
