/* What a unit was made of, kept after the unit is gone: the passes through files, and what each
 * stretch of them declares and mentions. conflicts.h uses it to prove that sharing changed nothing.
 *
 * A visit is one pass through a file. Its includes cut it into segments, numbered across the
 * survey. Names are 32-bit hashes; a collision can only refuse a header, never admit one. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define NO_VISIT G_MAXUINT32

typedef guint32 Name;
typedef guint32 Segment;

typedef struct {
    guint32 first_edge, edge_count;
    guint32 first_visit; /* of the same file */
    guint16 is_standard;
    guint16 is_repeat; /* it adds nothing to the first, and stands for it in another order */
} Visit;

/* An #include. */
typedef struct {
    guint32 target; /* the visit it began, else the file's first; NO_VISIT if it wasn't found */
    guint32 line, offset;
    guint16 entered;
    guint16 is_nested; /* it lies inside a namespace or another declaration */
} Edge;

typedef enum {
    FACT_MACRO,          /* a #define or #undef, or a pragma that lasts */
    FACT_STANDARD_MACRO, /* a #define in a standard header */
    FACT_MACRO_PREFIX,   /* a change to a macro whose name `##` could make from this one */
    FACT_DECLARATION,
    FACT_MINOR_DECLARATION, /* a definition, or anything standard: it can't hide another name */
} FactKind;

typedef enum {
    FORM_OTHER,
    FORM_TYPE,         /* declares a class or an enum */
    FORM_DEFINITION,   /* of one; its name is COMPLETE() */
    FORM_OVERLOAD,     /* one function; its name is CALLED() */
    FORM_FAR_REACHING, /* a using-directive, or an operator or specialisation for others' types */
} FactForm;

/* A segment establishes a fact, which bears on the segments that mention its name. */
typedef struct {
    Name name;
    guint32 fact; /* equal for redeclarations, and for all of a user's macro */
    Segment segment;
    FactKind kind;
    FactForm form;
    Name definition; /* the hash of a macro's text; 0 for any other change to it */
    /* What a file must also mention to refer to a declaration; each may be 0. */
    Name detail;    /* always */
    Name scope;     /* either that it enters this namespace, */
    Name qualifier; /* or the namespace's own name */
    Name qualified; /* and the name after "::" */
} Fact;

typedef struct {
    Name name;
    guint32 value; /* a segment that mentions the name, or a name in the macro's body */
} Mention;

/* One of `count` segments in the pool must come no later than `later`. */
typedef struct {
    Segment later;
    guint32 first, count;
} Constraint;

typedef struct Survey Survey;

struct Survey {
    const Survey *parent; /* of the precompiled header below */

    /* These cover the parent too, whose part comes first. */
    GPtrArray *paths; /* char *: resolved, one for each visit */
    GArray *visits;   /* Visit */
    GArray *edges;    /* Edge */
    GArray *flawed;   /* guint32: visits of files with errors */
    guint32 stub;     /* the first visit of this unit */

    /* These are the unit's own. The first three are sorted by name. */
    GArray *facts;       /* Fact */
    GArray *mentions;    /* Mention */
    GArray *bodies;      /* Mention */
    GArray *constraints; /* Constraint */
    GArray *pool;        /* Segment */
    bool is_irregular;   /* a declaration starts in one file and ends in another */
};

Survey *survey_new(const Survey *parent);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

/* Adds the visits and edges of a unit's outline. */
void survey_add_visits(Survey *survey, const GArray *entries);

/* The first visit of a file, or NO_VISIT. */
guint32 survey_find(const Survey *survey, const char *path);

/* Whether the visit's file has an error. */
bool survey_is_flawed(const Survey *survey, guint32 visit);

Segment survey_segment_at(const Survey *survey, guint32 visit, guint offset);
guint32 survey_visit_of(const Survey *survey, Segment segment);

static inline const Visit *survey_visit(const Survey *survey, guint32 visit)
{
    return &g_array_index(survey->visits, Visit, visit);
}

static inline Segment survey_first_segment(const Survey *survey, guint32 visit)
{
    return survey_visit(survey, visit)->first_edge + visit;
}

/* For the cache: the paths, the arrays as they lie in memory, and is_irregular. */
#define SURVEY_TYPE "(aayaayb)"
GVariant *survey_pack(const Survey *survey);
Survey *survey_unpack(GVariant *value, const Survey *parent);

Name name_hash(const char *text, size_t length);

/* A run of elements in one of the sorted arrays. */
typedef struct {
    const void *first;
    guint count;
} Run;

/* The Facts or Mentions with this name. */
Run find_named(const GArray *sorted, Name name);

/* What every segment with code in it mentions, for facts that bear on all code after them. */
#define ANY_NAME ((Name)1)

/* What a macro with `##` in its body mentions. */
#define PASTING ((Name)2)

/* Names derived from a name, for the ways in which it can be mentioned. Each is its own inverse. */
#define QUALIFIED(name) ((Name)((name) ^ 0x51ED270BU)) /* after "::" */
#define COMPLETE(name) ((Name)((name) ^ 0x2545F491U))  /* where a class may need its definition */
#define CALLED(name) ((Name)((name) ^ 0x7F4A7C15U))    /* in a type or a constant */
#define USED(name) ((Name)((name) ^ 0x1B873593U))      /* first of all, and not after `class` */
#define OPENED(name) ((Name)((name) ^ 0x68E31DA4U))    /* by a using-directive or an alias */
