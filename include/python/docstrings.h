/* The prose that help() and the type stubs show. */
#pragma once

#include "python/callables.h"

/* A doc comment as plain text, with a paragraph about any deprecation. */
char *python_doc(const char *text, bool deprecated, const char *message);

/* The same, with its arguments' docs and the names of the values that it returns. */
char *callable_doc(const Callable *callable);
