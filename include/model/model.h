/* What a document holds. Each object owns its strings and arrays. Strings are valid UTF-8, and
 * "" rather than NULL unless a field says otherwise. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define FORMAT_VERSION 1

/* Lines and columns start at 1, and columns count code points. The end is exclusive.
 * Line 0 means that the place is unknown. */
typedef struct {
    char *file;
    int line, column, end_line, end_column;
} Location;

typedef struct {
    char *name;         /* as declared */
    char *arg_name;     /* after the naming rules */
    char *alt_arg_name; /* made from the type */
    char *type;
    char *canonical_type;
    char *arg_type;
    bool is_const, is_ref, has_default;
    char *default_text;
    char *qualified_default; /* NULL where no such expression exists */
    char *doc;
    GPtrArray *annotations; /* char * */
    GPtrArray *traits;      /* char *: the TRAIT_ values that apply */
    Location location;
} Argument;

/* What limits the use of an argument's type from outside its header. */
#define TRAIT_INCOMPLETE "incomplete"     /* it names a class that is only declared there */
#define TRAIT_INACCESSIBLE "inaccessible" /* it names a private, protected or unnamed type */

typedef enum {
    CONSTRUCTOR_DECLARED,
    CONSTRUCTOR_INHERITED,
    CONSTRUCTOR_IMPLICIT,
} ConstructorKind;

typedef struct {
    GPtrArray *args; /* Argument */
    char *full_args;
    ConstructorKind kind;
    bool is_explicit, variadic, deprecated;
    char *deprecation_message;
    char *doc;
    GPtrArray *annotations; /* char * */
    Location location;
} Constructor;

typedef enum {
    ACCESS_PUBLIC,
    ACCESS_PROTECTED,
    ACCESS_PRIVATE,
} Access;

typedef struct {
    char *name;
    Access access;
    bool is_virtual;
} Base;

/* One edge of a class's public inheritance graph. */
typedef struct {
    char *name;
    char *base_of; /* the class itself, or an ancestor listed earlier */
} Ancestor;

typedef struct {
    char *name;
    char *qualified_name;
    char *display_name;
    char *file;
    char *base_class;
    guint32 hash;
    GPtrArray *constructors; /* Constructor */
    GPtrArray *bases;        /* Base */
    GPtrArray *ancestors;    /* Ancestor, depth first */
    bool deprecated;
    char *deprecation_message;
    char *doc;
    GPtrArray *annotations; /* char * */
    Location location;
} Op;

/* Any value of a 64-bit integer type, signed or not. */
typedef struct {
    guint64 bits; /* two's complement */
    bool negative;
} Integer;

typedef struct {
    char *name;
    Integer value;
} Enumerator;

typedef struct {
    char *qualified_name;
    bool scoped;
    GPtrArray *values; /* Enumerator */
    GPtrArray *traits; /* char *: TRAIT_INACCESSIBLE, if it applies */
} Enum;

typedef enum {
    SKIPPED_CLASS,
    SKIPPED_CONSTRUCTOR,
} SkippedKind;

typedef enum {
    REASON_NONE,
    REASON_EXCEPTION,
    REASON_ABSTRACT,
    REASON_TEMPLATE,
    REASON_NOT_DERIVED,
    REASON_STRUCT,
    REASON_NESTED,
    REASON_INACCESSIBLE,
    REASON_NO_PUBLIC_CONSTRUCTOR,
    REASON_COPY,
    REASON_MOVE,
    REASON_DELETED,
} Reason;

typedef struct {
    char *qualified_name;
    SkippedKind kind;
    Reason reason;
    Reason otherwise;             /* for an exception: what would skip the class without it */
    bool abstract_by_inheritance; /* abstract, yet declares no pure virtual function */
    bool public_constructors;     /* declares or inherits one that could be listed */
    GPtrArray *ancestors;         /* Ancestor */
    Location location;
} Skipped;

/* Why a header gave no result under --keep-going. */
typedef struct {
    char *message;
    Location location;
} HeaderError;

typedef struct {
    char *filename;
    guint32 format_version; /* 0 for a record that has only the script's keys */
    GPtrArray *namespaces;  /* char * */
    GPtrArray *ops;         /* Op */
    GPtrArray *enums;       /* Enum */
    GPtrArray *skipped;     /* Skipped */
    GPtrArray *errors;      /* HeaderError */
} Record;

typedef struct {
    GPtrArray *records; /* Record */
} Document;

/* The enums' spellings in documents, indexed by value and ending in NULL. */
extern const char *const constructor_kind_names[];
extern const char *const access_names[];
extern const char *const skipped_kind_names[];
extern const char *const reason_names[];

/* A new object has empty arrays. Its strings are NULL until its maker sets them. */
Argument *argument_new(void);
Constructor *constructor_new(void);
Op *op_new(void);
Enum *enum_new(void);
Skipped *skipped_new(void);
Record *record_new(void);
Document *document_new(void);
Ancestor *ancestor_new(const char *name, const char *base_of);

void argument_free(Argument *argument);
void constructor_free(Constructor *constructor);
void base_free(Base *base);
void ancestor_free(Ancestor *ancestor);
void op_free(Op *op);
void enum_free(Enum *enumeration);
void skipped_free(Skipped *skipped);
void record_free(Record *record);
void document_free(Document *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Constructor, constructor_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Op, op_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

Location location_copy(Location location);

guint document_count_ops(const Document *document);
