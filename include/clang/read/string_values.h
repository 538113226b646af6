/* The text in a string variable. libclang evaluates only a pointer to a bare literal. */
#pragma once

#include "clang/source.h"

typedef enum {
    STRING_NONE,
    STRING_POINTER, /* const char * */
    STRING_ARRAY,   /* of char */
    STRING_OBJECT,  /* std::string */
    STRING_VIEW,    /* std::string_view */
} StringKind;

StringKind string_kind_of(CXType canonical);

/* Whether it is a library's own class for text, such as llvm::StringRef: it has data() and size().
 */
bool is_string_view_class(CXType canonical);

/* The string that an expression of such a class is made from, or null. */
CXCursor string_view_source(CXCursor expression);

/* Both of these return NULL unless the text is known, and has no NUL in it. */

/* For an expression that only hands on a literal, perhaps through constants. */
char *string_value_follow(CXCursor expression);

/* For any constant expression that compiles at global scope. Sets `*asked` to the variable that
 * the compiler evaluated. */
char *string_value_ask(Unit *unit, StringKind kind, const char *expression, CXCursor *asked);
