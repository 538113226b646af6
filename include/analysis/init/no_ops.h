/* Says why a run found no ops, and which option would find some. */
#pragma once

#include "extract/headers.h"

/* One or more lines, each of which starts with "\nhint: ". */
char *no_ops_explain(const Document *document, const ReadOptions *options, const HeaderList *list);
