/* What a broken statement may have declared, going by its words. */
#pragma once

#include "clang/parse/errors.h"

/* Whether the error's statement has these tokens, right after those of `before`, which may be "".
 */
bool statement_has(const SourceError *error, const char *before, const char *words);

/* Whether it could be anything at all; see statement_find_unknown(). */
static inline bool is_unknown(const SourceError *error)
{
    return *error->unknown;
}

/* Whether it declares something of this name, other than a constructor. */
bool declares_name(const SourceError *error, const char *name);

bool may_be_typedef(const SourceError *error);
bool may_change_layout(const SourceError *error);
bool may_be_pure(const SourceError *error);
bool may_be_default_constructor(const SourceError *error, const char *class);

/* Whether it is a specialisation, or a part of one's head, that has this name in it. */
bool is_specialization_with(const SourceError *error, const char *name);
