/* Which classes and enums a Python module has. It borrows from the catalog. */
#pragma once

#include "model/catalog.h"
#include "python/rules.h"

#define BOOST_HOLDER "boost::shared_ptr"

/* A shared pointer template other than std::shared_ptr. */
typedef struct {
    const char *name;
    const Record *record; /* the first that uses it, and so has its definition; or NULL */
} Holder;

typedef struct {
    const Class *cpp;
    const Record *record;
    bool is_op;
    guint index; /* in BoundTypes.classes */

    GPtrArray *bases;     /* PythonClass, in Python's order */
    guint depth;          /* more than any of theirs; 1 if it has none */
    bool lists_all_bases; /* its bases' bases too: see inheritance.c */

    bool is_named_in_holder;
    const Holder *holder; /* in which C++ may be given its objects, or NULL */
    bool is_holder_a_guess;
    GPtrArray *sources; /* Type: those that convert to it implicitly */

    bool is_copyable, is_polymorphic;
    bool is_indestructible;    /* it has a destructor, which doesn't compile with these headers */
    GPtrArray *pointees_below; /* char *: the `points_at` of its derived classes, if polymorphic */

    /* Of a class that is thrown. */
    const char *exception; /* the built-in one that it derives from, or NULL */
    char *message;         /* the member that gives its text: "what()" */
} PythonClass;

typedef struct {
    const Enum *cpp;
    const Record *record; /* one that sees its values, if any does */
} PythonEnum;

typedef struct {
    const Catalog *catalog;
    PythonOptions options;
    bool has_members;
    GPtrArray *classes;      /* PythonClass */
    GHashTable *class_named; /* qualified name -> PythonClass */
    GPtrArray *enums;        /* PythonEnum */
    GPtrArray *holders;      /* Holder */
    GHashTable *results;     /* the canonical Types that functions return */
    GHashTable *opaque;      /* a string set: see opaque_classes.h */
    GPtrArray *excluded;     /* Class: those that the user has left out */
    GPtrArray *undefined;    /* Class: those that the libraries lack */
    GPtrArray *implied;      /* Class: see implied_bases.h */
    Rules rules;
} BoundTypes;

BoundTypes *bound_types_new(const Catalog *catalog, const PythonOptions *options);
void bound_types_free(BoundTypes *bound_types);

/* Each returns NULL if there is none. */
PythonClass *bound_types_find(const BoundTypes *bound_types, const char *qualified_name);
Holder *bound_types_find_holder(const BoundTypes *bound_types, const char *template_name);

/* Whether the user has left it out. A constructor goes by its class's name. */
bool bound_types_excludes(const BoundTypes *bound_types, const char *qualified_name);
bool bound_types_excludes_function(const BoundTypes *bound_types, const Class *class,
                                   const Function *function);

/* The name that a rule gives it, or NULL. */
const char *bound_types_ruled_name(const BoundTypes *bound_types, const Function *function);

/* Of that name in C++: its own, or a bound base's. */
bool class_has_method(const PythonClass *class, const char *name);

/* NULL if it has none, or several, as a name may then be ambiguous. */
const PythonClass *class_sole_base(const PythonClass *class);

/* Whether no library defines its typeid or a base's, which a Python class needs. */
bool class_lacks_type_information(const BoundTypes *bound_types, const Class *class);

/* Whether it has a copy constructor that the compiler didn't add unasked. */
bool class_declares_copy(const BoundTypes *bound_types, const PythonClass *class);

/* Whether it is a library's own std::optional, which None converts to. */
bool class_is_optional(const Class *class);

/* Whether C++ may call the constructor unasked, to convert its first argument. */
bool constructor_converts(const Function *constructor);

/* Whether the method is an `operator T`. */
bool method_is_conversion(const Function *method);
