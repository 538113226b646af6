/* Describes a struct by a table of its fields. The table says what the struct owns, what its JSON
 * holds (format/mapping.h) and what the cache stores, so a new field takes one row. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

#include "model/type.h"

typedef enum {
    FIELD_STRING,   /* char *; absent reads as ""; `detail` may be a Derivation */
    FIELD_NULLABLE, /* char *; absent is NULL, both ways */
    FIELD_TYPE,     /* const Type *, as its spelling; absent reads as that of "" */
    FIELD_BOOL,     /* bool */
    FIELD_INT,      /* int, not negative */
    FIELD_UINT32,   /* guint32 */
    FIELD_INTEGER,  /* Integer */
    FIELD_CONSTANT, /* Constant; absent is CONSTANT_NONE, both ways */
    FIELD_CHOICE,   /* an enum; `detail` is its NULL-terminated spellings */
    FIELD_STRINGS,  /* GPtrArray of char * */
    FIELD_OBJECT,   /* a struct held by value; `detail` is its Mapping */
    FIELD_POINTER,  /* the same, held by a pointer; not for JSON */
    FIELD_OBJECTS,  /* GPtrArray of structs; `detail` is their Mapping */
} FieldKind;

typedef enum {
    FIELD_MINIMAL = 1 << 0,  /* part of the minimal form */
    FIELD_SPARSE = 1 << 1,   /* not written when false or empty */
    FIELD_OPTIONAL = 1 << 2, /* an array, a type or a pointer that is NULL when absent */
    FIELD_NEGATED = 1 << 3,  /* a bool whose key says the opposite, so that absent is true */
    FIELD_PLACE = 1 << 4,    /* it only says where the thing is declared */
} FieldFlags;

typedef struct {
    const char *key;
    FieldKind kind;
    size_t offset;
    unsigned flags;
    const void *detail;
} Field;

/* A row of a table. It may go on with the flags, and then the detail. */
#define FIELD(json_key, field_kind, Struct, member, ...)                                           \
    {                                                                                              \
        json_key, FIELD_##field_kind, .offset = offsetof(Struct, member), __VA_ARGS__              \
    }

/* Makes the string to write for a field that is NULL, from the struct that holds it. */
typedef struct {
    char *(*derive)(const void *object);
} Derivation;

/* One form of a struct: a Variable has one as an argument, and another as a constant. */
typedef struct {
    size_t size;
    void *(*create)(void); /* makes the struct and its arrays; NULL to allocate zeroes */
    GDestroyNotify destroy;
    const Field *fields; /* ends with a NULL key, whose `detail` may be a table that follows on */
} Mapping;

#define MAPPING(Struct, create, destroy, fields)                                                   \
    {                                                                                              \
        sizeof(Struct), (void *(*)(void))(create), (GDestroyNotify)(destroy), fields               \
    }

static inline const Field *field_after(const Field *field)
{
    return field[1].key || !field[1].detail ? field + 1 : field[1].detail;
}

void *mapping_create(const Mapping *mapping);

/* An empty array for a field that is one. */
GPtrArray *field_array_new(const Field *field);

/* Make and free a struct. `tables` ends in NULL, and has each field that the struct owns in at
 * least one table. A new struct is all zeroes, but for the arrays and pointers that are not
 * optional. Freeing NULL does nothing. */
void *fields_new(size_t size, const Field *const *tables);
void fields_free(void *object, const Field *const *tables);

typedef bool TypeTest(const Type *type, void *data);

/* Whether two structs are equal but for their places, and each type in them passes the test, which
 * may be NULL. */
bool fields_equal(const Field *fields, const void *a, const void *b, TypeTest *test, void *data);

/* The same for two arrays of them. Either may be NULL. */
bool fields_all_equal(const Field *fields, const GPtrArray *a, const GPtrArray *b, TypeTest *test,
                      void *data);

/* Each defines a function that does so for one struct, by the tables that follow. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name. */
#define DEFINE_NEW(Struct, function, ...)                                                          \
    Struct *function(void)                                                                         \
    {                                                                                              \
        return fields_new(sizeof(Struct), (const Field *const[]){__VA_ARGS__, NULL});              \
    }                                                                                              \
    Struct *function(void)
#define DEFINE_FREE(Struct, function, ...)                                                         \
    void function(Struct *object)                                                                  \
    {                                                                                              \
        fields_free(object, (const Field *const[]){__VA_ARGS__, NULL});                            \
    }                                                                                              \
    void function(Struct *object)
/* NOLINTEND(bugprone-macro-parentheses) */
