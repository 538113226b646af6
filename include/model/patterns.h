/* How the names and patterns of options match declarations. Users may leave out inline namespaces,
 * so a declaration has several spellings. `inline_namespaces` holds the qualified names of those
 * around it, outermost first, and may be NULL. */
#pragma once

#include "support/arrays.h"

GPtrArray *name_spellings(const char *qualified_name, const GPtrArray *inline_namespaces);

/* "*" stands for any text, "::" included. A pattern without "::" matches in any namespace. */
bool pattern_matches(const char *pattern, const char *qualified_name,
                     const GPtrArray *inline_namespaces);

/* Whether it has a "*" that is no part of a template's argument. */
bool is_wildcard(const char *pattern);

/* At any depth. */
bool namespace_holds(const char *scope, const char *qualified_name,
                     const GPtrArray *inline_namespaces);
