/* What a document holds. Each object owns its strings and arrays. Strings are valid UTF-8, and
 * "" rather than NULL unless a field says otherwise. One that is "as read" is NULL unless it came
 * from a document, and is worked out when it is written: see model/script_keys.h. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "model/type.h"

#define FORMAT_VERSION 1

/* Lines and columns start at 1, and columns count code points. The end is exclusive.
 * Line 0 means that the place is unknown. */
typedef struct {
    char *file;
    int line, column, end_line, end_column;
} Location;

typedef enum {
    CONSTANT_NONE,
    CONSTANT_BOOL,
    CONSTANT_NUMBER, /* an enumerator too */
    CONSTANT_STRING,
} ConstantKind;

/* A value that the compiler has worked out. */
typedef struct {
    ConstantKind kind;
    char *text; /* a bool or a number as JSON spells it, or the string itself; NULL for none */
} Constant;

/* A constant or an enumerator that an expression names. */
typedef struct {
    char *qualified_name;
    char *value; /* an expression; for an enumerator, all that have its value: "Sum == Usual" */
} NamedValue;

#define SYNONYM_SEPARATOR " == "

/* A function's argument, a class's field or option, or a namespace's constant. */
typedef struct {
    char *name; /* as declared */
    const Type *type, *canonical_type;
    bool is_const, has_default;
    char *default_text;
    char *qualified_default; /* NULL where no such expression exists */
    Constant default_value;
    GPtrArray *default_constants; /* NamedValue: those in a default that has no value itself */
    char *doc;
    GPtrArray *annotations;       /* char * */
    GPtrArray *traits;            /* char *: the TRAIT_ values that apply */
    GPtrArray *inline_namespaces; /* char *: those in its canonical type, or around a constant */
    GPtrArray *callback_args; /* char *: if it is a callback, the names of that one's arguments */
    Location location;

    /* Of an argument. */
    char *arg_name;     /* after the naming rules */
    char *alt_arg_name; /* made from the type */
    char *arg_type;     /* as read */
    bool is_ref;
    char *ownership_note; /* as a function's */

    /* Of a field or a constant. */
    bool is_static, deprecated;
    char *deprecation_message;
    bool is_inherited;     /* of a field that a base declares */
    bool is_outside_union; /* its class has TRAIT_UNION, but it overlaps no other field */
    int bit_width;         /* of a bit-field; else 0 */
    char *qualified_name;  /* of a constant */

    bool is_required; /* of an option that every constructor asks for */
} Variable;

/* What limits the use of a type from outside its header. */
#define TRAIT_INCOMPLETE "incomplete"     /* it names a class that is only declared there */
#define TRAIT_INACCESSIBLE "inaccessible" /* it names a private, protected or unnamed type */

typedef enum {
    FUNCTION_DECLARED,
    FUNCTION_INHERITED,
    FUNCTION_IMPLICIT,
} FunctionKind;

typedef enum {
    ACCESS_PUBLIC,
    ACCESS_PROTECTED,
    ACCESS_PRIVATE,
} Access;

typedef enum {
    REF_QUALIFIER_NONE,
    REF_QUALIFIER_LVALUE,
    REF_QUALIFIER_RVALUE,
} RefQualifier;

typedef enum {
    ROLE_CONSTRUCTOR,
    ROLE_FIELDS, /* stands for filling in a struct, and has its fields for arguments */
    ROLE_FACTORY,
    ROLE_BUILDER,
    ROLE_METHOD,
    ROLE_FREE,
} FunctionRole;

typedef struct Class Class;

/* A constructor, a method or a free function. */
typedef struct {
    /* Set by record_link(). A free function's qualified name is stored. */
    FunctionRole role;
    const Class *scope; /* NULL for a free function */
    char *qualified_name;

    GPtrArray *args; /* Variable */
    FunctionKind kind;
    bool is_explicit, is_noexcept, variadic, deprecated;
    char *deprecation_message;
    char *doc;
    char *ownership_note;   /* its doc with its plain comments, if those may matter; else NULL */
    GPtrArray *annotations; /* char * */
    Location location;

    /* Of a constructor. */
    char *full_args; /* as read */

    /* Of a method or a free function. */
    char *name; /* with the arguments of a template's instance: "as<int>" */
    const Type *return_type, *canonical_return_type;
    GPtrArray *traits;                   /* char *: the TRAIT_ values of the return type */
    GPtrArray *return_inline_namespaces; /* as an argument's */

    /* Of a method. */
    bool is_static, is_const, is_virtual, is_pure, is_final;
    RefQualifier ref_qualifier;
    Access access;
    bool is_factory; /* it is static, and returns a new object of its class */
    bool is_builder; /* its class is an op, and --builder names it */
    Constant value;  /* what it returns, if it is static and takes nothing */

    /* Of a free function. */
    bool is_op;
    char *file;                   /* of an op: as a class's; else NULL */
    bool is_hidden_friend;        /* only its class declares it, so no qualified name finds it */
    GPtrArray *inline_namespaces; /* as a class's */
} Function;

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

/* What a class's data members mean for its objects. */
#define TRAIT_UNCOPYABLE "uncopyable" /* a copy would not compile */
#define TRAIT_BORROWS "borrows"       /* it holds pointers, references or views */
#define TRAIT_AGGREGATE "aggregate"   /* a list of its fields in braces makes one */
#define TRAIT_UNION "union"           /* some of its public fields overlap */

/* In `points_at`: any type, as through a pointer to a hidden implementation; and a function. */
#define POINTEE_UNKNOWN "void"
#define POINTEE_FUNCTION "std::function"

#define TRAIT_INSTANTIATED                                                                         \
    "instantiated" /* it is an instance, and its members are known to compile */

/* What callers do with an object, apart from using its members. */
typedef enum {
    OPERATION_COPY,
    OPERATION_MOVE,
    OPERATION_COPY_ASSIGNMENT,
    OPERATION_MOVE_ASSIGNMENT,
    OPERATION_DESTRUCTION,
    OPERATION_COUNT,
} Operation;

/* An op, or another class that is recorded with it. */
struct Class {
    char *name;
    char *qualified_name;
    GPtrArray *constructors;        /* Function */
    GPtrArray *methods;             /* Function; NULL without --members */
    GPtrArray *fields;              /* Variable; likewise, unless it is built from them */
    GPtrArray *non_public_virtuals; /* Function: what else a subclass may override */
    GPtrArray *options;             /* Variable: what its setters set */
    GPtrArray *bases;               /* Base */
    GPtrArray *ancestors;           /* Ancestor, depth first */
    GPtrArray *inline_namespaces;   /* char *: those around it, which callers leave out */
    bool is_abstract, is_final, deprecated;
    char *deprecation_message;
    char *doc;
    GPtrArray *annotations; /* char * */
    Location location;

    /* char *, and empty without --members. */
    GPtrArray *traits;        /* the TRAIT_ values of a class */
    GPtrArray *converts_from; /* types that a constructor template takes implicitly */

    /* With --members. `forbids` is NULL in a document from before any of these was recorded. */
    GPtrArray *forbids; /* char *: the operation_names that would not compile */
    bool has_virtual_destructor;
    bool has_private_data; /* or protected, of its own */
    GPtrArray *points_at;  /* char *: the canonical types whose addresses it may hold */
    GPtrArray
        *subclass_constructors;   /* Function: the protected ones, and all of an abstract class */
    GPtrArray *protected_methods; /* Function: those that are not virtual */
    GPtrArray *protected_fields;  /* Variable */
    GPtrArray *non_public_names; /* char *: they too hide a base's members, and compete for calls */

    /* Of an op. */
    char *display_name; /* as read */
    char *file;
    char *base_class;
    guint32 hash;
    bool is_built_from_fields; /* it declares no constructor, and `fields` has its bases' too */

    /* Set by record_link(). */
    const Type *type;      /* of an instance, this has the template's name and arguments */
    Function *initializer; /* the ROLE_FIELDS of one that is built from them; else NULL */
};

/* Another name for a class or an enum. */
typedef struct {
    char *qualified_name;
    char *target; /* canonical */
    Location location;
} Alias;

/* Any value of a 64-bit integer type, signed or not. */
typedef struct {
    guint64 bits; /* two's complement */
    bool negative;
    bool is_unknown; /* it is too wide, or the compiler can't be asked; then the others are 0 */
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
    SKIPPED_METHOD,
    SKIPPED_FIELD,
    SKIPPED_FUNCTION,
    SKIPPED_VARIABLE,
    SKIPPED_ENUM,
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
    REASON_RVALUE,
    REASON_UNCALLABLE,
    REASON_INCOMPLETE,
    REASON_BROKEN,
    REASON_NOT_MATCHED,
    REASON_MUTABLE,
    REASON_NO_BUILDER,
    REASON_COUNT,
} Reason;

typedef struct {
    char *qualified_name;
    SkippedKind kind;
    Reason reason;
    Reason otherwise;             /* for an exception: what would skip the class without it */
    bool abstract_by_inheritance; /* abstract, yet declares no pure virtual function */
    bool public_constructors;     /* declares or inherits one that could be listed */
    bool is_api; /* a class or a template that is below a --base, or that an --op or --api covers */
    char *example;           /* what may follow a template's name, as "<int>(long)" does; or NULL */
    GPtrArray *declarations; /* Function: itself, if it is incomplete or uncallable */
    GPtrArray *variables;    /* Variable: itself, if it is mutable */
    GPtrArray *ancestors;    /* Ancestor */
    GPtrArray *inline_namespaces; /* as a class's, for an exception, which may leave them out */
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
    bool is_unrequested;    /* it is there only for the classes that others need from it */
    GPtrArray *namespaces;  /* char * */
    GPtrArray *ops;         /* Class */
    GPtrArray *classes;     /* Class: those that are no ops; NULL without --members */
    GPtrArray *functions;   /* Function: free ones; NULL without that or --op */
    GPtrArray *constants;   /* Variable; NULL without --members */
    GPtrArray *aliases;     /* Alias; NULL in a document from before they were recorded */
    GPtrArray *typedefs;    /* Alias: with --members, those of all other types */
    GPtrArray *enums;       /* Enum */
    GPtrArray *skipped;     /* Skipped */
    GPtrArray *errors;      /* HeaderError */

    /* char *: how the header was compiled. */
    GPtrArray *forced_includes;
    GPtrArray *flags; /* the others; NULL without --members */
} Record;

typedef struct {
    GPtrArray *records; /* Record */
} Document;

/* The enums' spellings in documents, indexed by value and ending in NULL. */
extern const char *const function_kind_names[];
extern const char *const access_names[];
extern const char *const ref_qualifier_names[];
extern const char *const operation_names[];
extern const char *const skipped_kind_names[];
extern const char *const reason_names[];

/* A new object has empty arrays, but for those that may be NULL. Its strings are NULL until its
 * maker sets them. The tables in keys.c drive these, so each field that is owned needs a row. */
Variable *variable_new(void);
Function *function_new(void);
Class *class_new(void);
Enum *enum_new(void);
Skipped *skipped_new(void);
Record *record_new(void);
Document *document_new(void);
Ancestor *ancestor_new(const char *name, const char *base_of);
/* It takes over the location. */
Skipped *skipped_of(SkippedKind kind, const char *qualified_name, Reason reason, Location location);

void variable_free(Variable *);
void function_free(Function *);
void class_free(Class *);
void alias_free(Alias *);
void enum_free(Enum *);
void skipped_free(Skipped *);
void record_free(Record *);
void document_free(Document *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Variable, variable_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Function, function_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Class, class_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

Location location_copy(Location location);

bool class_has_ancestor(const Class *class, const char *name);

/* Its first static factory, or NULL. */
const Function *class_find_factory(const Class *class);

/* Each way to build an object of the class: its constructors or its fields, and then its factories
 * and builders. A class with builders is only a handle until one of them has run, so there a
 * constructor that it doesn't itself declare is none. They belong to the class. */
GPtrArray *class_makers(const Class *class);

/* Gives it the arrays that only a record with members has, unless it has them. */
void record_start_members(Record *record);

/* Sets what follows from the record's other fields, once it has been read or put together. */
void record_link(Record *record);

/* Its classes that are ops, and the names of its functions that are. */
guint document_count_ops(const Document *document);

/* Why a class or a member is skipped, as in "it is abstract". */
const char *reason_explanation(Reason reason);

/* The same, in words that suit what was skipped. */
const char *skipped_explanation(const Skipped *skipped);

/* The base that leads to --base if the class is an op, else the first public one, or "". */
const char *class_main_base(const Class *class);

/* All its public bases, direct or not, each once. The names are borrowed. */
GPtrArray *class_base_names(const Class *class);

/* A skipped member's name within its class. */
const char *skipped_member_name(const Skipped *skipped, const Class *class);

/* The first public base, or "". */
const char *skipped_base(const Skipped *skipped);

/* What would skip the class if no exception matched it, or REASON_NONE. */
Reason skipped_regardless(const Skipped *skipped);
