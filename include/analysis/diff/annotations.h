/* What Python may pass for an argument, going by the annotation that the type stubs give it. */
#pragma once

#include "python/conversions.h"

/* Whether `new` takes all that `old` did: a list for a std::list as for a std::vector, say, or an
 * op for a class that converts from one. A null pointer is not counted, as it is not tried in C++.
 */
bool annotation_includes(const PythonType *new, const PythonType *old);
