/* The C++ that ships with the bindings, which is joined from the files in runtime/. */
#pragma once

#include "generate/folder.h"

#define SUPPORT_HEADER "bindings_support.hpp" /* for every source */
#define RUNTIME_HEADER "bindings_runtime.hpp" /* for just one */

void pybind11_add_runtime(Folder *folder);
