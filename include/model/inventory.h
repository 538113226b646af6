/* The index of a document's names: what it declares, sorted and free of the headers it came in. */
#pragma once

#include "model/model.h"

/* A class, or the overloads of a free function. All but `makers` is borrowed from the document. */
typedef struct {
    const char *name, *qualified_name;
    const GPtrArray *inline_namespaces;
    Class *class;      /* NULL for a function */
    GPtrArray *makers; /* Function: each way to build it, which for a function is each overload */
    const Record *record; /* of the header to include; the first, if overloads are in several */
    const char *header;   /* that one, relative to the root */
    Location location;    /* which may be in a fragment */
    const char *doc;      /* of a function, the first that an overload has */
} Op;

/* All of it is borrowed from the document. A class that is recorded, but is no op, is among
 * `classes`; if its header was requested, `skipped_classes` also says why it is no op. */
typedef struct {
    const Document *document;
    bool minimal;                    /* some record has only the script's keys */
    bool has_members;                /* some record was extracted with --members */
    GPtrArray *ops;                  /* Op; a name repeats only if its definitions differ */
    GPtrArray *op_classes;           /* Class: of the ops that have one */
    GPtrArray *classes;              /* Class: the others */
    GPtrArray *functions;            /* Function: each overload of the free ones that are no ops */
    GPtrArray *overload_sets;        /* the same, in an array for each name */
    GPtrArray *constants;            /* Variable */
    GPtrArray *variables;            /* Variable: those of a namespace that are not const */
    GPtrArray *aliases;              /* Alias */
    GPtrArray *enums;                /* Enum */
    GPtrArray *skipped_classes;      /* Skipped */
    GPtrArray *skipped_constructors; /* Skipped */
    GPtrArray *skipped_members;      /* Skipped: methods and fields */
    GPtrArray *skipped_others;       /* Skipped: free functions, variables and enums */

    /* By qualified name. */
    GHashTable *op_named;            /* Op; a class comes before a function of its name */
    GHashTable *op_class_named;      /* Class */
    GHashTable *class_named;         /* Class: an op or not */
    GHashTable *overloads_named;     /* an array of each free Function: an op or not */
    GHashTable *constant_named;      /* Variable */
    GHashTable *variable_named;      /* Variable */
    GHashTable *alias_named;         /* Alias */
    GHashTable *typedef_named;       /* Alias */
    GHashTable *enum_named;          /* Enum */
    GHashTable *skipped_class_named; /* Skipped */
    GHashTable *skipped_overloads;   /* an array of this free function's Skipped overloads */
    GHashTable *aliases_of;          /* an array of each Alias for this class or enum */
    GHashTable *skipped_in;          /* an array of this class's Skipped constructors and members */
    GHashTable *op_ancestors;        /* a set */
    GHashTable *inline_namespaces;   /* a set */

    GHashTable *record_of; /* a Class, a free Function or a Variable above -> its Record */
} Inventory;

/* Whether a second definition of a name is only the same op again. */
typedef bool OpEquality(const Class *first, const Class *second);

/* If `are_one` is NULL, the first definition always stands for the rest. */
Inventory *inventory_new(const Document *document, OpEquality *are_one);
void inventory_free(Inventory *inventory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inventory, inventory_free)

/* Where there are no ops, a recorded class is what the user asked for, and was not passed over.
 * This forgets why such a class is no op, so that reports don't call it skipped. */
void inventory_unskip_api(Inventory *inventory);

/* The known inline namespaces around a name, outermost first. The names are borrowed. */
GPtrArray *inventory_inline_namespaces(const Inventory *inventory, const char *qualified_name);

/* The first doc that one of these Functions has, or "". */
const char *overloads_doc(const GPtrArray *overloads);
bool overloads_are_deprecated(const GPtrArray *overloads);

/* Whether the name is that of a recorded class or enum. */
bool inventory_describes(const Inventory *inventory, const char *qualified_name);

/* Whether the name is known to be that of a class, recorded or not, and so is no namespace. */
bool inventory_is_class(const Inventory *inventory, const char *qualified_name);

/* The names of the aliases of a class or enum. They are borrowed. */
GPtrArray *inventory_other_names(const Inventory *inventory, const char *qualified_name);

/* The recorded classes, enums and aliases that a type names, from left to right. The
 * names are borrowed. */
GPtrArray *inventory_names_in(const Inventory *inventory, const Type *type);

/* Fails if a header failed, as its ops would pass for removed. `name` names the document. */
bool inventory_check_whole(const Inventory *inventory, const char *name, GError **error);

/* The outermost namespace that holds the most ops, or without ops the most classes and functions.
 * NULL if none is in one. */
char *inventory_main_namespace(const Inventory *inventory);
