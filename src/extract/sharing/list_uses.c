/* What each kind of use requires of the declarations in the symbol table. */
#include "extract/sharing/listing.h"
#include "support/arrays.h"
#include "clang/cursor.h"

static void require_declaration(const Listing *listing, const Entity *entity, bool is_ordered)
{
    guint first = listing_add_spot(listing, entity->first_declared);
    listing_add_spot(listing, entity->declared);
    for (const Declaration *other = symbols_last_named(listing->symbols, entity->name);
         other && entity->scope; other = symbols_previous(listing->symbols, other))
        if (other->entity == entity->id && other->kind <= DECLARES_TYPEDEF)
            listing_add_spot(listing, other->spot);
    listing_require(listing, (Requirement){.kind = REQUIREMENT_ONE_OF,
                                           .first = first,
                                           .is_unordered = !is_ordered,
                                           .entity = entity});
}

static bool dependency_uses(const Dependency *dependency, EntityId id)
{
    FOR_EACH_VALUE (const Use, use, dependency->uses)
        if (use->entity && use->entity->id == id)
            return true;
    return false;
}

/* Looking up a name stops at the first namespace that has it. */
static bool is_shadowed(const Listing *listing, const Declaration *other, const Entity *entity)
{
    if (listing->qualifier || entity->is_function)
        return false;
    const Namespace *scope = listing->from;
    while (scope && scope->id != other->scope_id && scope->id != entity->scope->id)
        scope = scope->parent;
    return scope && scope->id != other->scope_id;
}

/* Whether another declaration of the name would change what it means, by coming before it. */
static bool is_rival(const Listing *listing, const Entity *entity, const Declaration *other)
{
    bool is_same_scope = entity->scope && other->scope_id == entity->scope->id;
    if (listing->dependency->is_instance || listing_came_before(listing, other->spot))
        return false;
    if (other->kind == DECLARES_SPECIALIZATION)
        return entity->is_template && (is_same_scope || !entity->scope) &&
               (!other->subject || dependency_uses(listing->dependency, other->subject));
    if (other->kind > DECLARES_USING || !entity->scope || other->entity == entity->id)
        return false;
    /* A call also searches the namespaces of its arguments. */
    if (entity->is_function && (is_same_scope || (other->is_function && !listing->qualifier)))
        return true;
    return !is_same_scope && listing_searches_for(listing, other) &&
           !is_shadowed(listing, other, entity);
}

/* The reader takes a class for complete if the header includes the file that defines it. Of a table
 * of X-macros, that is true only with the right pass, which may be NO_INDEX if it isn't known. */
static void require_whole_table(const Listing *listing, const Entity *entity, Spot definition,
                                guint32 pass)
{
    if (definition.file != NO_INDEX && listing->tables[definition.file])
        listing_require(listing, (Requirement){.kind = REQUIREMENT_ALL_OR_NONE,
                                               .first = listing_add_spot(listing, definition),
                                               .entity = entity,
                                               .pass = pass,
                                               .needs_definition = true,
                                               .is_unordered = true});
}

static void require_others(const Listing *listing, const Use *use)
{
    const Entity *entity = use->entity;
    for (const Declaration *other = symbols_last_named(listing->symbols, entity->name); other;
         other = symbols_previous(listing->symbols, other)) {
        if (other->spot.file == NO_INDEX || listing_is_standard(listing, other->spot))
            continue;
        bool specializes = other->kind == DECLARES_SPECIALIZATION && entity->is_template &&
                           (!entity->scope || other->scope_id == entity->scope->id);
        if (specializes && use->kind == USE_NAMES)
            listing_add_text(listing, other);
        if (specializes && use->kind == USE_LOOKS_INTO)
            g_array_append_vals(listing->requirements->specializations,
                                (&(Specialization){entity, other}), 1);
        if (specializes && use->kind != USE_IMPLIES && other->spot.file != entity->declared.file)
            listing_require(listing, (Requirement){.kind = REQUIREMENT_SAME_USERS,
                                                   .first = listing_add_spot(listing, other->spot),
                                                   .entity = entity,
                                                   .subject = other->subject,
                                                   .is_partial = other->is_partial});
        /* The template or any specialisation of it may be what completes an instance. */
        if (entity->is_template && other->is_definition)
            require_whole_table(listing, NULL, other->spot, other->pass);
        bool amends = other->kind == DECLARES_DEFAULTS ||
                      (other->kind == DECLARES_ATTRIBUTES && use->kind == USE_DEFINES);
        if (amends && other->entity == entity->id)
            listing_require(listing,
                            (Requirement){.kind = REQUIREMENT_UNMOVED,
                                          .first = listing_add_spot(listing, other->spot)});
        else if (specializes && use->kind == USE_LOOKS_INTO)
            listing_require(listing, (Requirement){.kind = REQUIREMENT_UNMOVED,
                                                   .first = listing_add_spot(listing, other->spot),
                                                   .subject = other->subject});
        else if (use->kind == USE_NAMES && is_rival(listing, entity, other))
            listing_require(listing,
                            (Requirement){.kind = entity->is_function ? REQUIREMENT_UNMOVED
                                                                      : REQUIREMENT_NOT_EARLIER,
                                          .first = listing_add_spot(listing, other->spot),
                                          .subject = other->subject});
    }
}

static bool is_candidate(const Use *use, const Declaration *other)
{
    if (use->kind == USE_CALLS)
        return other->is_function && other->kind == DECLARES_NAME &&
               (!use->operands || !other->operands || use->operands == other->operands) &&
               (!use->entity || !other->subject || other->subject == use->entity->id);
    /* What a class's own file declares for it is there whenever the class is complete. */
    return other->spot.file != use->entity->declared.file &&
           other->kind ==
               (use->kind == USE_MEASURES ? DECLARES_OPERATOR_FOR : DECLARES_SPECIALIZATION_FOR);
}

void require_candidates(const Listing *listing, const Use *use)
{
    /* A template's call is looked up wherever the instance is made. */
    bool is_open = use->kind == USE_CALLS && !use->entity;
    Name key = use->kind == USE_CALLS ? use->name : use->entity->id;
    for (const Declaration *other = symbols_last_named(listing->symbols, key); other;
         other = symbols_previous(listing->symbols, other)) {
        if (!is_candidate(use, other) || other->spot.file == NO_INDEX ||
            listing_is_standard(listing, other->spot))
            continue;
        listing_require(listing, (Requirement){.kind = REQUIREMENT_UNMOVED,
                                               .first = listing_add_spot(listing, other->spot),
                                               .is_unordered = is_open,
                                               .subject = other->subject});
        if (use->kind == USE_INSTANTIATES && other->subject == key)
            listing_require(listing, (Requirement){.kind = REQUIREMENT_SAME_USERS,
                                                   .first = listing_add_spot(listing, other->spot),
                                                   .subject = other->subject,
                                                   .is_partial = other->is_partial});
    }
}

/* A constant takes on what its earlier declarations say, and a friend is known by its first. So
 * they must be the same ones. Other functions take on only defaults, attributes and being deleted.
 */
static void require_redeclarations(const Listing *listing, const Entity *entity)
{
    if (entity->is_function && !cursor_is_class(clang_getCursorLexicalParent(entity->cursor)) &&
        clang_getCursorAvailability(entity->cursor) != CXAvailability_NotAvailable)
        return;
    listing_require(listing,
                    (Requirement){.kind = REQUIREMENT_UNMOVED,
                                  .first = listing_add_spot(listing, entity->first_declared),
                                  .entity = entity});
    for (const Declaration *other = symbols_last_named(listing->symbols, entity->name); other;
         other = symbols_previous(listing->symbols, other))
        if (other->entity == entity->id && other->kind == DECLARES_NAME)
            listing_require(listing,
                            (Requirement){.kind = listing_came_before(listing, other->spot)
                                                      ? REQUIREMENT_UNMOVED
                                                      : REQUIREMENT_NOT_EARLIER,
                                          .first = listing_add_spot(listing, other->spot)});
}

/* What redeclares an invalid declaration is invalid too, without an error of its own, and the two
 * are not linked. So if an entity's first declaration is invalid, any earlier one of its name may
 * be the cause. */
static void require_namesakes(const Listing *listing, const Entity *invalid)
{
    for (const Declaration *other = symbols_last_named(listing->symbols, invalid->name); other;
         other = symbols_previous(listing->symbols, other))
        if (other->scope_id == invalid->scope->id && other->kind <= DECLARES_USING &&
            listing_came_before(listing, other->spot))
            listing_require(listing,
                            (Requirement){.kind = REQUIREMENT_UNMOVED,
                                          .first = listing_add_spot(listing, other->spot)});
}

/* A recorded class's operators are known by their first declarations too. */
static void require_operators(const Listing *listing, const Entity *class)
{
    const SymbolTable *symbols = listing->symbols;
    for (const Declaration *later = symbols_last_named(symbols, class->id); later;
         later = symbols_previous(symbols, later)) {
        const Declaration *first = later->is_first ? NULL : symbols_previous(symbols, later);
        while (first && !(first->is_first && first->entity == later->entity))
            first = symbols_previous(symbols, first);
        if (!first || later->kind != DECLARES_OPERATOR_FOR || first->spot.file == later->spot.file)
            continue;
        guint spots = listing_add_spot(listing, first->spot);
        listing_add_spot(listing, later->spot);
        listing_require(listing, (Requirement){.kind = REQUIREMENT_FIRST_TOO, .first = spots});
    }
}

/* `class Graph &` declares Graph in the namespace at hand, unless the name is already taken. */
static bool declares_in_passing(const Listing *listing, const Entity *entity)
{
    if (!listing->follows_class_key || !entity->scope || entity->scope->id != listing->from->id)
        return false;
    for (const Declaration *other = symbols_last_named(listing->symbols, entity->name); other;
         other = symbols_previous(listing->symbols, other))
        if (other->kind <= DECLARES_USING && other->entity != entity->id)
            return false;
    return true;
}

/* Requires one of the using-directives that lead from where the look-up searches to one of these
 * namespaces, and those between. Returns false if there is no such chain. */
static bool require_directives(const Listing *listing, const GArray *targets, GHashTable *tried)
{
    g_autoptr(GPtrArray) direct = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_autoptr(GArray) holders = g_array_new(FALSE, FALSE, sizeof(Name));
    FOR_EACH_VALUE (const Name, target, targets)
        for (const Declaration *each = symbols_last_named(listing->symbols, *target); each;
             each = symbols_previous(listing->symbols, each)) {
            if (each->kind != DECLARES_USING_DIRECTIVE || !listing_came_before(listing, each->spot))
                continue;
            g_ptr_array_add(listing_searches_for(listing, each) ? direct : others, (gpointer)each);
            if (g_hash_table_add(tried, NAME_KEY(each->scope_id)))
                g_array_append_val(holders, each->scope_id);
        }
    if (!direct->len && (!holders->len || !require_directives(listing, holders, tried)))
        return false;
    guint first = listing->requirements->spots->len;
    const GPtrArray *needed = direct->len ? direct : others;
    FOR_EACH (const Declaration, directive, needed) {
        listing_add_spot(listing, directive->spot);
        listing_add_text(listing, directive);
    }
    listing_require(listing, (Requirement){.kind = REQUIREMENT_ONE_OF, .first = first});
    return true;
}

/* The entity lies where the look-up doesn't search, so a `using` led there, if its arguments
 * didn't.
 */
static void require_using(const Listing *listing, const Entity *entity)
{
    guint first = listing->requirements->spots->len;
    listing_add_usings(listing, entity->name, DECLARES_USING, true);
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Name));
    g_autoptr(GHashTable) tried = name_table_new();
    for (const Namespace *scope = entity->scope; scope; scope = scope->host)
        g_array_append_val(targets, scope->exact_id);
    if (first != listing->requirements->spots->len) {
        FOR_EACH_VALUE (const Name, target, targets)
            listing_add_usings(listing, *target, DECLARES_USING_DIRECTIVE, true);
    } else if (require_directives(listing, targets, tried)) {
        return;
    } else {
        /* It may be a using-declaration that a directive led to. */
        for (const Declaration *each = symbols_last_named(listing->symbols, entity->name); each;
             each = symbols_previous(listing->symbols, each))
            if (each->kind == DECLARES_USING)
                g_array_append_val(targets, each->scope_id);
        require_directives(listing, targets, tried);
        first = listing->requirements->spots->len;
        if (!entity->is_function || listing->qualifier)
            listing_add_usings(listing, entity->name, DECLARES_USING, false);
    }
    listing_require(listing, (Requirement){.kind = REQUIREMENT_ONE_OF, .first = first});
}

void list_use(const Listing *listing, const Use *use, Name token)
{
    const Entity *entity = use->entity;
    if ((!entity && use->kind != USE_CALLS) ||
        !listing_is_new(listing,
                        GPOINTER_TO_SIZE(entity) + use->name + use->kind +
                            ((guint64)use->operands << 32),
                        listing->qualifier, use->from->id))
        return;
    if (use->kind == USE_CALLS || use->kind == USE_INSTANTIATES || use->kind == USE_MEASURES) {
        require_candidates(listing, use);
        return;
    }
    if (use->kind == USE_DEFINITION) {
        listing_require(listing, (Requirement){.kind = REQUIREMENT_ONE_OF,
                                               .first = listing_add_spot(listing, entity->declared),
                                               .entity = entity,
                                               .needs_definition = true});
        return;
    }
    bool is_written = token == entity->name;
    if ((use->kind == USE_NAMES || use->kind == USE_QUALIFIES) && entity->scope &&
        (is_written || !use->is_qualified) &&
        !listing_searches(listing, entity->scope->id, entity->scope->name))
        require_using(listing, entity);
    if (use->kind != USE_IMPLIES &&
        macros_find(&listing->symbols->macros, entity->name) != NO_INDEX) {
        MacroRequirement requirement = {entity->name, listing->offset,
                                        entity->is_function ? MACRO_CALLED : MACRO_NAMED, true};
        g_array_append_val(listing->requirements->macros, requirement);
    }
    if (use->kind == USE_QUALIFIES)
        return;
    if (use->kind == USE_NAMES && is_written && declares_in_passing(listing, entity))
        g_hash_table_add(listing->done, NAME_KEY(entity->id));
    if (use->kind <= USE_IMPLIES && !g_hash_table_contains(listing->done, NAME_KEY(entity->id)))
        require_declaration(listing, entity, use->kind == USE_NAMES);
    if (use->kind == USE_DEFINES && entity->scope &&
        clang_isInvalidDeclaration(clang_getCanonicalCursor(entity->cursor)))
        require_namesakes(listing, entity);
    if (use->kind == USE_DEFINES && cursor_is_class(entity->cursor))
        require_operators(listing, entity);
    else if (use->kind == USE_DEFINES && entity->scope)
        require_redeclarations(listing, entity);
    require_others(listing, use);
    if (cursor_is_class(entity->cursor) || entity->cursor.kind == CXCursor_EnumDecl)
        require_whole_table(listing, entity, entity->declared, NO_INDEX);
}
