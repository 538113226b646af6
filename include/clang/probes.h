/* Questions that the AST doesn't answer, put to the compiler. A question that is new gets a
 * provisional answer. Once the classes have been read, the header is parsed again with the new
 * questions appended, and the classes are read again with the real answers. */
#pragma once

#include "clang/source.h"

Probes *probes_new(void);
void probes_free(Probes *probes);

bool probes_have_new_questions(const Probes *probes);

/* Returns false if the parse fails. */
bool probes_run(Unit *unit);

/* Whether the class can be made from values of the constructor's argument types. */
bool probe_constructible(Unit *unit, const char *class_name, const Constructor *constructor);

/* Whether `base` is a public base of the class. */
bool probe_derived(Unit *unit, const char *class_name, const char *base);

/* Whether the expression compiles at global scope, as a default for the type. */
bool probe_default(Unit *unit, const char *type, const char *expression);

/* What a qualified name, perhaps from a using-declaration, stands for; NULL if it is no type. */
const char *probe_type(Unit *unit, const char *name);

/* The bits of an enumerator. */
guint64 probe_value(Unit *unit, const char *enumerator);
