/* Enums, with their enumerators' values. */
#pragma once

#include "clang/read/reader.h"

/* Adds the enum's name to `enum_names`, and the enum to the header's result unless it is there. */
void enum_add(Reader *reader, CXCursor declaration, GPtrArray *enum_names);

/* Adds a Variable for each value of an unnamed enum, which the reader's class or a namespace holds.
 */
void enumerators_add_as_constants(Reader *reader, CXCursor declaration, GPtrArray *constants);

/* Adds the public enums among a class's members to the candidate. */
void nested_enums_read(Reader *reader, const GArray *members, Candidate *candidate);
