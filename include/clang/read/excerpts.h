/* With --members, an op needs other classes to be recorded too, such as its bases and its options
 * struct, and those may be defined in any file. An excerpt is one such class, read for a header
 * that needs it. It is read as its own file sees it, so it is the same for every header, and a unit
 * need read it only once. */
#pragma once

#include "clang/read/reader.h"

/* Sets the result's excerpts, and drops the choices that have none. Returns false if it needs
 * answers from the compiler first. */
bool excerpts_read(const Subject *subject, const ReadOptions *options, HeaderResult *result);
