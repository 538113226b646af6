/* One class: its form, bases and constructors. */
#pragma once

#include "clang/reader.h"

Candidate *class_read(Reader *reader, CXCursor class);
