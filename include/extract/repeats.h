/* Several headers may claim one declaration: by including the same fragment, by naming the same
 * template instance, or by declaring the same function. A document lists it once. */
#pragma once

#include "model/model.h"

/* The copy that stays is an op's, in the header that defines it, or else the first. */
void document_drop_repeats(Document *document);
