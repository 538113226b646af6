/* Describes a struct by a table of its fields. */
#pragma once

#include <glib.h>
#include <stddef.h>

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
    FIELD_POINTER,  /* the same, held by a pointer that `create` has set; not for JSON */
    FIELD_OBJECTS,  /* GPtrArray of structs; `detail` is their Mapping */
} FieldKind;

typedef enum {
    FIELD_MINIMAL = 1 << 0,  /* part of the minimal form */
    FIELD_SPARSE = 1 << 1,   /* not written when false or empty */
    FIELD_OPTIONAL = 1 << 2, /* an array or a type that is NULL when absent, both ways */
    FIELD_NEGATED = 1 << 3,  /* a bool whose key says the opposite, so that absent is true */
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

typedef struct {
    size_t size;
    void *(*create)(void); /* makes the struct and its arrays; NULL to allocate zeroes */
    const Field *fields;   /* ends with a NULL key, whose `detail` may be a table that follows on */
    GDestroyNotify destroy; /* for the elements of an optional array */
} Mapping;

#define MAPPING(Type, create_function, field_table)                                                \
    FREEING_MAPPING(Type, create_function, NULL, field_table)
#define FREEING_MAPPING(Type, create_function, free_function, field_table)                         \
    {                                                                                              \
        sizeof(Type), (void *(*)(void))(create_function), field_table,                             \
            (GDestroyNotify)(free_function)                                                        \
    }

static inline const Field *field_after(const Field *field)
{
    return field[1].key || !field[1].detail ? field + 1 : field[1].detail;
}
