/* A requirement is one condition for a stretch of source to keep its meaning, such as "a
 * declaration of Shape comes before this use". This lists the requirements of a dependency
 * (clang/dependencies/dependencies.h), once for a unit. check.h then tries them against each
 * header's own includes. */
#pragma once

#include "extract/sharing/symbol_table.h"
#include "preprocessor/macro_check.h"
#include "clang/dependencies/dependencies.h"

typedef enum {
    REQUIREMENT_ONE_OF,      /* one of the declarations comes before the use */
    REQUIREMENT_NOT_EARLIER, /* the declaration, which could take over the name, doesn't */
    REQUIREMENT_UNMOVED,     /* the declaration is included, on the same side of the use */
    REQUIREMENT_ALL_OR_NONE, /* of the passes through the X-macros that define the entity */
    REQUIREMENT_SAME_USERS,  /* the template is used before this specialisation in no other files */
    REQUIREMENT_FIRST_TOO,   /* if the second declaration is included, the first comes before it */
} RequirementKind;

typedef struct {
    RequirementKind kind;
    guint offset;      /* of the use */
    bool is_unordered; /* it is enough that the declaration is included at all */
    bool needs_definition;
    bool is_partial;      /* of a specialisation, which can come too late without an error */
    guint32 pass;         /* that made the definition, for REQUIREMENT_ALL_OR_NONE */
    guint first, count;   /* the declarations, in `spots` */
    const Entity *entity; /* what they declare, if that is one known entity */
    EntityId subject; /* if not 0, it holds only if the header could give a template this class */
} Requirement;

typedef struct {
    Name name;
    guint offset;
    MacroUse use;
    bool is_at_end; /* of the unit, where a query may spell the name again */
} MacroRequirement;

/* One that a template may choose. */
typedef struct {
    const Entity *template;
    const Declaration *declaration;
} Specialization;

typedef struct {
    GArray *declarations;    /* Requirement */
    GArray *spots;           /* Spot */
    GArray *macros;          /* MacroRequirement */
    GPtrArray *texts;        /* Declaration: further dependencies, to which the AST shows no way */
    GArray *specializations; /* Specialization */
    bool uses_counter;       /* __COUNTER__, which counts the other headers' uses too */
} Requirements;

/* `shared` is the view that the compiler had, and `tables` is from x_macros_find_tables(). */
Requirements *requirements_of(const Dependency *dependency, const SymbolTable *symbols,
                              const View *shared, const bool *tables);
void requirements_free(Requirements *requirements);

/* Where a byte of a dependency comes in a view. */
Rank rank_of_use(const SymbolTable *symbols, const View *view, const Dependency *dependency,
                 guint offset);
