/* Finds the doc comments of a declaration in its file's text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *text;
    size_t length;
    const GArray *tokens; /* Token: all of the text's */
    bool takes_plain;     /* plain comments are docs too */
} DocFile;

/* The macros that stand between a comment and its declaration. They may be attributes, or declare
 * something else, which the comment is then about. */
typedef struct {
    size_t start;     /* of the first; that of the declaration if there is none */
    bool takes_names; /* any has a name among its arguments */
} PassedMacros;

/* Each search adds to an array of strings, each a block comment, or a run of line comments. */

/* The comments before the declaration that starts at byte `start`. */
PassedMacros doc_search_before(const DocFile *file, size_t start, GPtrArray *comments);

/* What may lie between the end of a declaration, as the compiler has it, and its true end. */
typedef enum {
    DOC_TAIL_NONE,
    DOC_TAIL_VARIABLE, /* attributes */
    DOC_TAIL_FUNCTION, /* `override`, `= 0`, a body that was skipped */
} DocTail;

/* The `///<` comments after the declaration that ends at byte `end`. A variable that has no other
 * also takes a `///` at the end of its line. */
void doc_search_after(const DocFile *file, size_t end, DocTail tail, GPtrArray *comments);

/* For `b` in `int a, b;`, whose name is at this offset: the comments after the comma. */
void doc_search_declarator(const DocFile *file, size_t name, GPtrArray *comments);
