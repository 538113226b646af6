/* A `const char *` that a class gives need not end with a null character, if the class also says
 * how long it is. */
#pragma once

#include "python/members.h"

/* Has each such method read just so many characters. */
void texts_measure(const Binding *binding, PythonMembers *members);

bool method_gives_text(const Function *method);

/* Whether it gives an image's bytes, and nothing says how many. */
bool method_gives_pixels(const PythonClass *class, const Function *method);
