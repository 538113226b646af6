/* Questions that the AST doesn't answer, put to the compiler. They are gathered while a header is
 * read, and if there are any, the header is parsed once more with all of them appended. */
#pragma once

#include "clang/source.h"

typedef struct Probes Probes;

/* Is set when the probes run. An answer that the compiler can't give leaves it unchanged. */
typedef bool Answer;

Probes *probes_new(void);
void probes_free(Probes *probes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probes, probes_free)

/* Can the class be made from values of the constructor's argument types? */
void probes_ask_constructible(Probes *probes, const char *class_name,
                              const Constructor *constructor, Answer *answer);

/* Is `base` a public base of the class? */
void probes_ask_derived(Probes *probes, const char *class_name, const char *base, Answer *answer);

/* Returns false if the parse fails. */
bool probes_run(Probes *probes, const Unit *unit);
