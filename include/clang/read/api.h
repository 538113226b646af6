/* What --api records besides classes and functions: enums, constants, and the instances that
 * aliases name. */
#pragma once

#include "clang/read/own_text.h"

void api_read(Reader *reader, const OwnText *own);
