/* Reads the classes that a header's ops and choices need, wherever they are defined. Each is read
 * once for a unit, and as its own file sees it, so that it is the same for all who need it. */
#pragma once

#include "clang/reader.h"

Excerpts *excerpts_new(void);
void excerpts_free(Excerpts *excerpts);

/* Sets the result's excerpts, and drops the choices that have none. Returns false if it needs
 * answers from the compiler first. */
bool excerpts_read(const Subject *subject, const ReadOptions *options, HeaderResult *result);
