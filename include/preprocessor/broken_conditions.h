/* After an #if that it can't evaluate, or an #error, the compiler carries on down a branch that was
 * never meant. It says nothing of the macros that this leaves wrong, so they are found here. */
#pragma once

#include "support/lexer.h"

/* For an error at this byte of a file: the names of the macros that the file defines under that
 * condition, or from one another. Empty if the error is not in a condition or an #error. */
GPtrArray *macros_in_doubt(const char *text, size_t length, size_t offset);

/* The first of a file's tokens that names one of the macros and bears on the bytes from `start` to
 * `end`, by lying there or in an earlier condition; or NULL. */
const Token *macros_find_use(const GPtrArray *macros, const GArray *tokens, const char *start,
                             const char *end);
