/* The parts of diff. matching.c matches classes and functions, and calls the functions below on
 * each pair.
 *
 * Each rule finds a change in the documents, and has the compiler try the old uses that it might
 * break: on the headers, or else on stand-ins. Where neither can tell, the rule's estimate stands.
 * So it does for a change that compiles but means something else. */
#pragma once

#include "analysis/diff/diff.h"
#include "analysis/diff/entities.h"
#include "analysis/diff/lookup.h"
#include "analysis/diff/renaming.h"
#include "analysis/diff/stand_ins.h"
#include "python/binding_plan.h"

typedef struct Sameness Sameness;
typedef struct Virtuals Virtuals;
void virtuals_free(Virtuals *virtuals);

struct Comparison {
    const Inventory *old, *new;
    DiffOptions options;
    bool as_written;        /* a document is minimal */
    bool with_members;      /* both have them */
    bool with_free_members; /* and free operators and constants, which the first release lacked */
    bool new_lists_less;    /* both have members, but only the old one has those */
    Renaming *renaming;
    const BindingPlan *old_python, *new_python; /* NULL if there is no account to go by */
    StandIns *stand_ins;
    Sameness *sameness;
    MemberIndex *old_members, *new_members;
    GHashTable *kept_classes; /* of each that both record: the old Class -> the new, and back */
    GHashTable *virtuals;     /* Class -> Virtuals, once needed */
    GHashTable *gained_names; /* new Class -> its Namesakes that the old one lacked, once needed */
    GHashTable *broken;       /* the old Functions with a break that has been reported: a set */
    GHashTable *enum_changes; /* by the new qualified name */
    GPtrArray *changes;       /* Finding */
};

/* A class, a function or a constant, before and after. One of the two may be NULL. */
typedef struct {
    Comparison *comparison;
    const ApiEntity *old, *new;
    Place place; /* of the new one, if there is one */
    Home home;
    char *called; /* its name in an old caller's code */
    const char
        *base; /* if that code lies in a subclass, this is the name, and `called` is SUBCLASS */
    Results *results; /* NULL if the compiler can't be asked about it */
    Breaks callers;   /* those who could use it before */
    GHashTable *enums_reported;
} EntityPair;

EntityPair entity_pair(Comparison *comparison, const ApiEntity *old, const ApiEntity *new);
void entity_pair_clear(EntityPair *pair);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EntityPair, entity_pair_clear)

/* Whether both classes are recorded with what subclasses and copies depend on. */
bool records_protected(const EntityPair *pair);

/* The name that the other version of the class has for these methods. It is their own, unless they
 * are conversions, and the other spells their type in another way. */
const char *name_in_other(const EntityPair *pair, bool is_old, const Namesakes *own);

/* The same pair, for uses from within a subclass. It borrows from the pair. */
EntityPair pair_in_subclass(const EntityPair *pair);

/* Of a new argument or field. */
Place place_of_variable(const EntityPair *pair, const Variable *variable);

/* Records a change to the pair. Its message is its cause too, until change_set_cause(). */
Finding *report_change(const EntityPair *pair, RuleId rule, Breaks breaks, Place place,
                       const char *format, ...) G_GNUC_PRINTF(5, 6);
void change_set_cause(Finding *change, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Replaces the change's C++ verdict with the compiler's, if it has one. */
void change_settle(Finding *change, UseResult result);

/* Whether a change from this one on breaks these callers, leaving aside the changes under the rules
 * in `ignored`, which ends with RULE_COUNT. */
bool changes_break(const GPtrArray *changes, guint first, Breaks callers, const RuleId *ignored);

/* Forgets the changes from this one on that break nobody. */
void changes_drop_harmless(GPtrArray *changes, guint first);

/* Asks about a use of the old version. The format makes a type or declarations, out of old
 * spellings. */
UseResult try_use(const EntityPair *pair, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether a value of one type converts to the other, going by stand-ins. Both are canonical, in the
 * common spelling. */
UseResult try_stand_in_conversion(const Comparison *comparison, const Type *from, const Type *to);

/* Whether the compiler takes the class for that ancestor. */
UseResult try_upcast(const EntityPair *pair, const char *ancestor);

/* Reports that something is newly deprecated. `what` may be "the op". */
void report_deprecation(const EntityPair *pair, Place place, const char *what, const char *advice);

/* Whether Python finds the new class, enum or alias where it found the old one. */
bool keeps_python_path(const Comparison *comparison, const char *old_name, const char *new_name);
bool keeps_python_function(const Comparison *comparison, const ApiEntity *old,
                           const ApiEntity *new);

bool same_tokens(const char *a, const char *b);

/* The rules. Each is in the file of its subject. */

void compare_entities(Comparison *comparison);
void compare_aliases(Comparison *comparison);
void compare_typedefs(Comparison *comparison);
void compare_constants(Comparison *comparison);
void compare_skipped(Comparison *comparison);
void compare_headers(const EntityPair *pair);
void compare_bases(const EntityPair *pair);
void compare_members(const EntityPair *pair);
void compare_fields(const EntityPair *pair);
void compare_field(const EntityPair *pair, const Variable *old, const Variable *new);
void compare_braces(const EntityPair *pair, bool has_broken_field);
void compare_inherited_names(const EntityPair *pair);
void compare_member_templates(const EntityPair *pair);
void compare_special_members(const EntityPair *pair);
void compare_for_subclasses(const EntityPair *pair);
void compare_virtuals(const EntityPair *pair);

/* Each reads a field or a variable as its old type, and assigns one to it unless it was const. */
UseResult try_access(const EntityPair *pair, const char *access, const Variable *variable);
UseResult try_access_by_stand_ins(const Comparison *comparison, const Variable *field,
                                  const Type *before, const Type *after);

/* Each array holds the Entities of one name: one, unless the names lack their scopes. */
void compare_constructors(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new);

/* Each array holds the methods or the free Functions of one name, or is NULL. */
void compare_functions(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new);

/* The overloads that a subclass can call. */
typedef struct {
    const GPtrArray *public, *protected; /* Function; or NULL */
} Callees;

/* Only the calls of the old protected ones are judged. */
void compare_protected_functions(const EntityPair *pair, Callees old, Callees new);

/* Each array holds the Skipped of one name, or is NULL. `callee` comes before a call's arguments.
 */
void compare_function_templates(const EntityPair *pair, const char *callee, const GPtrArray *old,
                                const GPtrArray *new);

/* For what the new document lacks. The headers' verdict on the calls of these old overloads, on
 * naming this field, or on all the old class's methods and fields. */
UseResult try_functions(const EntityPair *pair, const GPtrArray *overloads);
UseResult try_field_name(const EntityPair *pair, const Variable *field);
UseResult try_members(const EntityPair *pair);

void report_removed_field(const EntityPair *pair, const Variable *field);

/* Whether it declares no constructor, and can be built all the same. */
bool has_only_implicit_constructor(const Class *class);

/* "from 3 to 4", or NULL if the two constants have one value, or one has none. */
char *describe_value_change(const EntityPair *pair, const Variable *old, const Variable *new);

/* Reports a default that has another value or spelling. `what` is "'axis'", say. */
void compare_default_values(const EntityPair *pair, const Variable *old, const Variable *new,
                            const char *what, Breaks users, Place place);

/* Makes the table for `enum_changes`. */
GHashTable *compare_enums(const Comparison *comparison);

/* Reports each changed enum that the canonical type names, once for the class. `name` is that of
 * the argument or member. */
void report_enums(const EntityPair *pair, const Type *canonical_type, const char *name,
                  Place place);

/* Reports the enums that are gone, and those that have changed with no argument or member to say
 * so. */
void report_other_enums(Comparison *comparison);
