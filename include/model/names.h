/* Qualified C++ names, cut up as text. To look inside a type, see model/type.h. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The part after the last "::" that is outside template arguments: "B<x::Y>" of "a::B<x::Y>". */
const char *name_last_part(const char *qualified_name);

/* `scope` may be "". */
char *name_join(const char *scope, const char *name);

/* What comes before that part: "a", or "" at global scope. */
char *name_scope(const char *qualified_name);

/* Its first part, or "" if it has only one. */
char *name_outermost_scope(const char *qualified_name);

/* Whether the name lies in the scope, at any depth. "" is the global scope. */
bool name_is_within(const char *qualified_name, const char *scope);

/* The name less the template arguments of its last part: "a::B". */
char *name_without_arguments(const char *qualified_name);

/* Where a function's template arguments start, or its end: the "<int>" of "a::operator<<<int>". */
const char *name_function_arguments(const char *qualified_name);

/* What comes before them: "a::operator<<". */
char *name_without_function_arguments(const char *qualified_name);

/* The template arguments of the last part, as strings. */
GPtrArray *name_arguments(const char *qualified_name);

/* Replaces each whole occurrence of a qualified name in a type. */
void name_replace(GString *type, const char *name, const char *replacement);

/* Returns a new string for a qualified name, or NULL to leave it. `rest` is the text after it. */
typedef char *NameRewriter(const char *name, const char *rest, void *data);

/* Rewrites each name in a type or an expression, except the members after ".", "->" or ">::". */
char *names_rewrite(const char *text, NameRewriter *rewrite, void *data);

/* Is called for each part of a qualified name: `name` is what the parts so far have come to, and
 * `written` is how they were written. `length` is that of `name` before this part. */
typedef void PartRewriter(void *data, GString *name, const char *written, size_t length);

/* The same, one part at a time. */
char *names_rewrite_parts(const char *text, PartRewriter *rewrite, void *data);

/* A name, a type or an expression, less the namespaces in a set of qualified names. Callers write
 * this "plain" spelling, so a new version in an inline namespace changes nothing for them. */
char *plain_spelling(GHashTable *inline_namespaces, const char *text);
