/* The implicit conversions that a class has through its constructor templates. */
#pragma once

#include "model/header_result.h"
#include "clang/source.h"

/* Sets `converts_from`, once the candidate's constructors have been read. */
void template_conversions_read(Unit *unit, CXCursor class, Candidate *candidate);
