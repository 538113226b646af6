/* The parts of diff. diff.c matches classes, and calls the functions below on each pair.
 *
 * Each rule estimates, from the documents, whom a change breaks. Where the compiler has tried the
 * old uses, its verdict replaces the estimate for C++. A change that compiles but means something
 * else is beyond the compiler, so there the estimate always stands. */
#pragma once

#include "analysis/diff/diff.h"
#include "analysis/diff/renaming.h"
#include "python/binding_plan.h"

typedef struct {
    const Inventory *old, *new;
    DiffOptions options;
    bool as_written;   /* a document is minimal */
    bool with_members; /* both have them */
    Renaming *renaming;
    const BindingPlan *old_python, *new_python; /* NULL if there is no account to go by */
    GHashTable *enum_changes;                   /* by the new qualified name */
    GPtrArray *changes;                         /* Finding */
} Comparison;

/* A class, before and after. One of the two may be NULL. */
typedef struct {
    Comparison *comparison;
    const Class *old, *new;
    Home home;
    char *called;     /* its name in an old caller's code */
    Results *results; /* NULL if the compiler can't be asked about it */
    Breaks callers;   /* those who could use it before */
    GHashTable *enums_reported;
} ClassPair;

ClassPair class_pair(Comparison *comparison, const Class *old, const Class *new);
void class_pair_clear(ClassPair *pair);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassPair, class_pair_clear)

/* Records a change to the class. Its message is its cause too, until change_set_cause(). */
Finding *report_change(const ClassPair *pair, RuleId rule, Breaks breaks, Place place,
                       const char *format, ...) G_GNUC_PRINTF(5, 6);
void change_set_cause(Finding *change, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Replaces the change's C++ verdict with the compiler's, if it has one. */
void change_settle(Finding *change, UseResult result);

/* Asks about a use of the old class. The format makes a type, out of old spellings. */
UseResult try_use(const ClassPair *pair, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether the compiler takes the class for that ancestor. */
UseResult try_upcast(const ClassPair *pair, const char *ancestor);

/* Reports that something is newly deprecated. `what` may be "the op". */
void report_deprecation(const ClassPair *pair, Place place, const char *what, const char *advice);

/* Whether Python finds the new class, enum or alias where it found the old one. */
bool keeps_python_path(const Comparison *comparison, const char *old_name, const char *new_name);

bool same_tokens(const char *a, const char *b);

/* The rules. Each is in the file of its subject. */

void compare_bases(const ClassPair *pair);
void compare_aliases(Comparison *comparison);
void compare_members(const ClassPair *pair);

/* Each array holds the ops of one name: one op, unless the names lack their scopes. */
void compare_constructors(const ClassPair *pair, const GPtrArray *old, const GPtrArray *new);

/* Each array holds the Functions of one name. */
void compare_methods(const ClassPair *pair, const GPtrArray *old, const GPtrArray *new);

/* For an old class that the new document lacks. The verdict on its name, and on the calls of these
 * overloads, or on all its methods and fields. */
UseResult try_functions(const ClassPair *pair, const GPtrArray *overloads);
UseResult try_members(const ClassPair *pair);

/* Reports a default that has another value or spelling. `what` is "'axis'", say. */
void compare_default_values(const ClassPair *pair, const Variable *old, const Variable *new,
                            const char *what, Breaks users, Place place);

/* Makes the table for `enum_changes`. */
GHashTable *compare_enums(const Comparison *comparison);

/* Reports each changed enum that the canonical type names, once for the class. `name` is that of
 * the argument or member. */
void report_enums(const ClassPair *pair, const Type *canonical_type, const char *name, Place place);
