#include "clang/read/constructors.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/query/queries.h"
#include "clang/query/redeclarations.h"
#include "clang/read/assertions.h"
#include "clang/read/examples.h"
#include "clang/read/functions.h"
#include "clang/read/related.h"
#include "clang/specifiers.h"

typedef struct {
    Reader *reader;
    Unit *unit;
    Candidate *candidate;
    bool skips_broken;
    GArray *declarations;
    GHashTable *signatures; /* of the constructors so far, which hide inherited ones */
    bool has_constraints;   /* any of the class's constructors has a requires-clause */
    guint queries;          /* asked about the constructors of the current base, */
    bool any_is_usable;     /* and what came of them */
} Listing;

static bool is_constructor(CXCursor cursor)
{
    return cursor.kind == CXCursor_Constructor ||
           clang_getTemplateCursorKind(cursor) == CXCursor_Constructor;
}

static Reason reason_to_skip(CXCursor declaration)
{
    if (declaration.kind == CXCursor_FunctionTemplate)
        return REASON_TEMPLATE;
    if (clang_CXXConstructor_isCopyConstructor(declaration))
        return REASON_COPY;
    if (clang_CXXConstructor_isMoveConstructor(declaration))
        return REASON_MOVE;
    return clang_getCursorAvailability(declaration) == CXAvailability_NotAvailable ? REASON_DELETED
                                                                                   : REASON_NONE;
}

/* Takes over the location. */
static Skipped *add_unlisted(Candidate *candidate, Reason reason, Location location)
{
    g_autofree char *name = name_without_arguments(candidate->op->name);
    return candidate_skip(candidate, SKIPPED_CONSTRUCTOR, name, reason, location);
}

/* A member or another base that needs arguments deletes an inherited or implicit constructor, and
 * the AST doesn't show it. Each query makes the compiler weigh all of the class's constructors,
 * so the first of a very long list answer for the rest: what deletes one deletes them all. */
static bool is_usable(Listing *listing, const Function *constructor)
{
    enum {
        QUERY_LIMIT = 64
    };
    if (++listing->queries > QUERY_LIMIT && listing->any_is_usable)
        return true;
    bool usable =
        ask_constructible(listing->unit, listing->candidate->op->qualified_name, constructor);
    listing->any_is_usable |= usable;
    return usable;
}

/* A requires-clause may rule a constructor out, or make its twin the better match. */
static bool is_chosen(const Listing *listing, CXCursor declaration, const Function *constructor)
{
    CXCursor chosen = clang_getNullCursor();
    return !ask_constructor(listing->unit, listing->candidate->op->qualified_name, constructor,
                            &chosen) ||
           constructor_is_chosen(declaration, chosen);
}

static Reason reason_by_trial(Listing *listing, CXCursor declaration, const Function *constructor)
{
    if (listing->candidate->is_abstract || !candidate_can_be_named(listing->candidate))
        return REASON_NONE;
    if (constructor->kind == FUNCTION_DECLARED && !listing->has_constraints)
        return REASON_NONE;
    /* Untried, a constructor gets the benefit of the doubt, but a requires-clause does not. */
    Reason obstacle = function_obstacle(listing->unit, declaration, constructor);
    if (obstacle != REASON_NONE) {
        g_autofree char *constraint = function_constraint(declaration);
        return *constraint ? obstacle : REASON_NONE;
    }
    if (listing->has_constraints && constructor->kind != FUNCTION_IMPLICIT &&
        !is_chosen(listing, declaration, constructor))
        return REASON_UNCALLABLE;
    return constructor->kind == FUNCTION_DECLARED || is_usable(listing, constructor)
               ? REASON_NONE
               : REASON_DELETED;
}

/* Takes over the constructor, and returns whether it is listed. */
static bool offer(Listing *listing, CXCursor declaration, Function *constructor)
{
    Candidate *candidate = listing->candidate;
    g_array_append_val(listing->declarations, declaration);
    Reason reason = reason_by_trial(listing, declaration, constructor);
    if (reason == REASON_NONE) {
        g_ptr_array_add(candidate->op->constructors, constructor);
        return true;
    }
    if (constructor->kind != FUNCTION_IMPLICIT)
        add_unlisted(candidate, reason, location_copy(constructor->location));
    function_free(constructor);
    return false;
}

/* No call of it can be tried. */
static void read_protected(const Listing *listing, CXCursor declaration, FunctionKind kind)
{
    if (reason_to_skip(declaration) != REASON_NONE || cursor_is_in_template(declaration) ||
        reader_finds_member_broken(listing->reader, listing->candidate, declaration))
        return;
    g_autoptr(GPtrArray) enums = strings_new();
    g_ptr_array_add(listing->candidate->op->subclass_constructors,
                    function_read(listing->reader, declaration, kind, enums));
}

static void read_constructor(Listing *listing, CXCursor declaration, FunctionKind kind)
{
    if (cursor_is_protected(declaration) && listing->reader->options->with_members)
        read_protected(listing, declaration, kind);
    if (!cursor_is_public(declaration))
        return;
    Reader *reader = listing->reader;
    Candidate *candidate = listing->candidate;
    Reason reason = reason_to_skip(declaration);
    /* An instance that still shows its template's constructor got none from the compiler. */
    if (reason == REASON_NONE && listing->skips_broken &&
        (cursor_is_in_template(declaration) ||
         reader_finds_member_broken(reader, candidate, declaration)))
        reason = REASON_BROKEN;
    if (reason == REASON_NONE && reader->options->with_members &&
        assertions_fail(reader->unit, declaration))
        reason = REASON_UNCALLABLE;
    if (reason != REASON_NONE) {
        Skipped *skipped = add_unlisted(candidate, reason, location_of(listing->unit, declaration));
        if (reason == REASON_TEMPLATE && reader->options->with_members)
            skipped->example = example_of(listing->unit, declaration);
        return;
    }
    g_autoptr(GPtrArray) enums = strings_new();
    if (!offer(listing, declaration, function_read(reader, declaration, kind, enums)) ||
        candidate->is_abstract)
        return;
    array_move(enums, candidate->enum_names);
    if (reader->options->with_members)
        related_add_arguments(reader->unit, declaration, candidate->argument_classes);
}

/* Inherited constructors */

static GArray *inherited_by(CXCursor using)
{
    GArray *inherited = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_autoptr(GArray) targets = cursor_using_targets(using);
    FOR_EACH_VALUE (const CXCursor, target, targets)
        if (is_constructor(*target))
            g_array_append_val(inherited, *target);
    return inherited;
}

bool constructors_are_inherited(CXCursor class)
{
    FOR_EACH_CHILD (member, class) {
        g_autoptr(GArray) inherited = inherited_by(*member);
        if (inherited->len)
            return true;
    }
    return false;
}

bool constructors_are_declared(CXCursor class)
{
    CXCursor written = cursor_written_definition(class);
    FOR_EACH_CHILD (member, written)
        if (is_constructor(*member))
            return true;
    return constructors_are_inherited(written);
}

/* The longest chain of bases above a class. Of two on one chain, the derived one has more. */
static int count_levels(CXCursor class, int limit)
{
    int levels = 0;
    FOR_EACH_CHILD (child, cursor_written_definition(class)) {
        if (child->kind != CXCursor_CXXBaseSpecifier || limit == 0)
            continue;
        CXType base = clang_getCanonicalType(clang_getCursorType(*child));
        int above = count_levels(clang_getTypeDeclaration(base), limit - 1);
        levels = MAX(levels, above + 1);
    }
    return levels;
}

typedef struct {
    CXCursor declaration;
    int levels;
    unsigned offset;
    char *signature;
} Inherited;

static void inherited_clear(Inherited *inherited)
{
    g_free(inherited->signature);
}

/* Nearest base first, then as written. libclang's order changes with precompiled headers. */
static int compare_inherited(gconstpointer first, gconstpointer second)
{
    const Inherited *a = first, *b = second;
    if (a->levels != b->levels)
        return b->levels - a->levels;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return strcmp(a->signature, b->signature);
}

static void read_inherited(Listing *listing, CXCursor using)
{
    enum {
        LEVEL_LIMIT = 16
    };
    g_autoptr(GArray) declarations = inherited_by(using);
    if (declarations->len)
        redeclarations_note_used(listing->unit, using);
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Inherited));
    g_array_set_clear_func(sorted, (GDestroyNotify)inherited_clear);
    g_autoptr(GHashTable) levels = cursor_map_new(NULL);
    FOR_EACH_VALUE (const CXCursor, declaration, declarations) {
        CXCursor owner = cursor_scope(*declaration);
        CXSourceLocation location = clang_getCursorLocation(*declaration);
        bool is_implicit = clang_equalLocations(location, clang_getCursorLocation(owner));
        Reason reason = reason_to_skip(*declaration);
        if (is_implicit || reason == REASON_COPY || reason == REASON_MOVE)
            continue;
        if (!g_hash_table_contains(levels, &owner))
            cursor_map_insert(levels, owner, GINT_TO_POINTER(count_levels(owner, LEVEL_LIMIT)));
        Inherited inherited = {*declaration, GPOINTER_TO_INT(g_hash_table_lookup(levels, &owner)),
                               offset_of(listing->unit, location).offset,
                               function_overload_key(*declaration)};
        g_array_append_val(sorted, inherited);
    }
    g_array_sort(sorted, compare_inherited);
    FOR_EACH_VALUE (const Inherited, inherited, sorted)
        if (string_set_add(listing->signatures, inherited->signature))
            read_constructor(listing, inherited->declaration, FUNCTION_INHERITED);
    listing->queries = 0;
    listing->any_is_usable = false;
}

/* The implicit constructor */

static bool is_callable_without_arguments(const Class *op)
{
    FOR_EACH (const Function, constructor, op->constructors)
        if (!constructor->args->len || ((const Variable *)constructor->args->pdata[0])->has_default)
            return true;
    return false;
}

static void add_implicit(Listing *listing)
{
    Function *constructor = function_new();
    constructor->kind = FUNCTION_IMPLICIT;
    constructor->doc = g_strdup("");
    constructor->deprecation_message = g_strdup("");
    constructor->location = location_copy(listing->candidate->op->location);
    if (listing->candidate->is_abstract)
        g_ptr_array_add(listing->candidate->op->subclass_constructors, constructor);
    else
        offer(listing, clang_getNullCursor(), constructor);
}

static bool has_constraints(const GArray *members)
{
    FOR_EACH_VALUE (const CXCursor, member, members) {
        bool is_instantiated = member->kind == CXCursor_Constructor &&
                               !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(*member));
        g_autofree char *constraint = is_instantiated ? function_constraint(*member) : NULL;
        g_autoptr(GArray) inherited =
            member->kind == CXCursor_UsingDeclaration ? inherited_by(*member) : NULL;
        if ((constraint && *constraint) || (inherited && has_constraints(inherited)))
            return true;
    }
    return false;
}

GArray *constructors_read(Reader *reader, const GArray *members, Candidate *candidate,
                          ConstructorRules rules)
{
    g_autoptr(GHashTable) signatures = string_set_new();
    Listing listing = {.reader = reader,
                       .unit = reader->unit,
                       .candidate = candidate,
                       .skips_broken = rules.skips_broken,
                       .declarations = g_array_new(FALSE, FALSE, sizeof(CXCursor)),
                       .signatures = signatures,
                       .has_constraints = has_constraints(members)};
    FOR_EACH_VALUE (const CXCursor, member, members)
        if (is_constructor(*member))
            g_hash_table_add(signatures, function_overload_key(*member));
    bool declares_any = g_hash_table_size(signatures) > 0;

    FOR_EACH_VALUE (const CXCursor, member, members) {
        if (is_constructor(*member))
            read_constructor(&listing, *member, FUNCTION_DECLARED);
        else
            read_inherited(&listing, *member);
    }
    if (rules.with_implicit && !declares_any && !is_callable_without_arguments(candidate->op))
        add_implicit(&listing);
    return listing.declarations;
}

void constructors_withdraw(Candidate *candidate, Reason reason)
{
    FOR_EACH (const Function, constructor, candidate->op->constructors)
        add_unlisted(candidate, reason, location_copy(constructor->location));
    if (reason == REASON_ABSTRACT)
        array_move(candidate->op->constructors, candidate->op->subclass_constructors);
    g_ptr_array_set_size(candidate->op->constructors, 0);
}
