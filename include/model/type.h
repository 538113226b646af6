/* A C++ type as a tree. Documents store spellings, and whatever needs to look inside one parses it
 * here. Nothing is looked up, so a typedef is only a name. */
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

    /* Never NULL. Of a named type: all before its own template arguments, as in "unsigned long",
     * "std::vector" or "a::B<int>::C". Of an array: the bound. Of a function: what follows the
     * parameters, as in " const". Of an opaque type: the text. */
    char *name;

    /* Each of these is NULL where it doesn't apply. */
    GPtrArray *arguments; /* Type: an instance's template arguments, or a function's parameters */
    Type *inner;          /* what is pointed at or referred to, an element, or a result */
    Type *owner;          /* a member pointer's class, or the a::B<int> of a::B<int>::C */
};

/* Takes any text, in linear time. What is nested too deeply is opaque, so code may recurse over the
 * tree without a limit of its own. */
Type *type_parse(const char *spelling);

void type_free(Type *type);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, type_free)

/* The spelling that extraction gives: "const a::B *const &" for "::a::B const*const&". */
char *type_text(const Type *type);

/* The same with a name in its place: "int (*callback)(int)". */
char *type_declaration(const Type *type, const char *name);

/* Whether it is named so, or is an instance of the template of this name. */
bool type_is(const Type *type, const char *name);

bool type_is_instance(const Type *type);

/* The named types that it is made of, from left to right. They belong to `type`. */
GPtrArray *type_named_parts(const Type *type);

/* How an argument of a type reaches the function. A pointer is a value. */
typedef enum {
    PASSED_BY_VALUE,
    PASSED_BY_CONST_REFERENCE,
    PASSED_BY_REFERENCE,
    PASSED_BY_RVALUE_REFERENCE,
} Passing;

Passing type_passing(const Type *type);

/* What a reference refers to; any other type itself. */
const Type *type_value(const Type *type);

/* The text of that, less its own const: "const char *" for "const char *const &". */
char *type_value_text(const Type *type);
