/* Reads the function that a statement names, when no document has it. */
#pragma once

#include "model/model.h"
#include "clang/cursor.h"

/* The first that the code names, or NULL. It has its types and qualifiers, whether each argument
 * has a default, and the line of its name, but no name. */
Function *callee_read(CXCursor code);
