/* libclang tells some things only in words: a diagnostic has no number, and a broken expression no
 * kind. All the words that a result depends on are in one table. */
#pragma once

#include <stdbool.h>

typedef enum {
    /* Errors */
    PHRASE_AMBIGUITY,
    PHRASE_BAD_ENCODING,
    PHRASE_CONSTEXPR_VIRTUAL_BASE,
    PHRASE_FAILED_ASSERTION,
    PHRASE_LATE_SPECIALIZATION,
    PHRASE_MISSING_FILE,
    PHRASE_NO_VIABLE_FUNCTION,
    PHRASE_REDEFINITION,     /* of a function, a class or a variable */
    PHRASE_ANY_REDEFINITION, /* or of a typedef, with another type */
    /* Their notes */
    PHRASE_POINT_OF_INSTANTIATION, /* of a template, or of an implicit member */
    PHRASE_PREVIOUS_DEFINITION,
    PHRASE_INCLUDE_OR_MACRO_CHAIN,
    /* In printed code and names */
    PHRASE_BROKEN_EXPRESSION,
    PHRASE_TEMPLATE_PARAMETER,
    PHRASE_SCRATCH_BUFFER,
    /* Lines that -v prints */
    PHRASE_SEARCH_LIST,
    PHRASE_ABSENT_FOLDER,
    PHRASE_GCC_FOLDER,
} Phrase;

/* `text` may be NULL. */
bool has_phrase(const char *text, Phrase phrase);

/* How a canonical type is printed with its outermost template's parameter of some index. */
#define TEMPLATE_PARAMETER_FORMAT "type-parameter-0-%d"
#define ANONYMOUS_NAMESPACE_PREFIX "(anonymous namespace)::"
