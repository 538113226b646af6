/* Proposes an instance of each template that a module lacks. */
#pragma once

#include "python/omissions.h"

/* Sets the remedy of each Omission that has a `template`. The compiler tries some likely arguments,
 * which takes up to two more parses. */
void instances_propose(const PythonModule *module, const GPtrArray *omissions);
