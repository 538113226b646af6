/* --instantiate: has the compiler try every member that a template gives a recorded class. */
#pragma once

#include "extract/extract.h"

/* Moves the members that don't compile to `skipped`, and marks the classes whose copies don't. */
bool instantiation_check(const Request *request, Extraction *extraction, GError **error);
