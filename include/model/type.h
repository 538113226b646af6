/* A C++ type as a tree. Nothing is looked up, so a typedef is only a name.
 *
 * A library says the same few types over and over, so types and their texts are interned: each is
 * made once, never changes, and is neither copied nor freed. Any thread may use them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    TYPE_NAMED, /* a built-in type, a class, an enum, a typedef or a template's instance */
    TYPE_POINTER,
    TYPE_MEMBER_POINTER,
    TYPE_REFERENCE,
    TYPE_RVALUE_REFERENCE,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_OPAQUE, /* a value among template arguments, or text that the parser can't read */
} TypeKind;

typedef struct Type Type;
struct Type {
    TypeKind kind;
    bool is_const, is_volatile;
    const char *spelling; /* exactly what was parsed; NULL for a part of another type */

    /* Never NULL. Of a named type: all before its own template arguments, as in "unsigned long",
     * "std::vector" or "a::B<int>::C". Of an array: the bound. Of a function: what follows the
     * parameters, as in " const". Of an opaque type: the text. */
    char *name;

    /* Each of these is NULL where it doesn't apply. */
    GPtrArray *arguments; /* Type: an instance's template arguments, or a function's parameters */
    const Type *inner;    /* what is pointed at or referred to, an element, or a result */
    const Type *owner;    /* a member pointer's class, or the a::B<int> of a::B<int>::C */
};

/* Takes any text, in linear time. What is nested too deeply is opaque, so code may recurse over the
 * tree without a limit of its own. */
const Type *type_parse(const char *spelling);

/* The same for a string that is then freed. */
const Type *type_take(char *spelling);

/* Frees every type and text, for a process that reads input without end. */
void type_forget_all(void);

/* The spelling that extraction gives: "const a::B *const &" for "::a::B const*const&". */
const char *type_text(const Type *type);

/* The same with a name in its place: "int (*callback)(int)". */
char *type_declaration(const Type *type, const char *name);

/* Whether it is named so, or is an instance of the template of this name. */
bool type_is(const Type *type, const char *name);

bool type_is_instance(const Type *type);

/* The first template argument, or NULL. */
const Type *type_first_argument(const Type *type);

/* The named types that it is made of, from left to right. */
GPtrArray *type_named_parts(const Type *type);

/* How an argument of a type reaches the function. A pointer is a value. */
typedef enum {
    PASSED_BY_VALUE,
    PASSED_BY_CONST_REFERENCE,
    PASSED_BY_REFERENCE,
    PASSED_BY_RVALUE_REFERENCE,
} Passing;

Passing type_passing(const Type *type);

/* Whether a temporary and a const variable can both be passed for it. */
bool type_takes_any_value(const Type *type);

/* What a reference refers to; any other type itself. */
const Type *type_value(const Type *type);

/* The text of that, less its own const: "const char *" for "const char *const &". */
const char *type_value_text(const Type *type);

/* Whether two types differ at most in a reference and their own const. */
bool type_same_value(const Type *a, const Type *b);
