#include "extract/sharing/listing.h"

#include <xxhash.h>

bool listing_is_new(const Listing *listing, guint64 a, guint64 b, guint64 c)
{
    guint64 parts[] = {a, b, c};
    return g_hash_table_add(listing->done, NAME_KEY(XXH3_64bits(parts, sizeof parts)));
}

Rank rank_of_use(const SymbolTable *symbols, const View *view, const Dependency *dependency,
                 guint offset)
{
    return dependency->pass == NO_INDEX
               ? symbols_rank(symbols, view, (Spot){dependency->start.file, offset})
               : view_rank(view, (Point){dependency->pass, offset});
}

bool listing_came_before(const Listing *listing, Spot spot)
{
    return symbols_rank(listing->symbols, listing->shared, spot) <
           rank_of_use(listing->symbols, listing->shared, listing->dependency, listing->offset);
}

bool listing_is_standard(const Listing *listing, Spot spot)
{
    return graph_file(listing->shared->graph, spot.file)->is_standard;
}

/* Whether whoever has the dependency has this too. A table of X-macros may declare it in another
 * pass.
 */
static bool comes_along(const Listing *listing, const Requirement *requirement, Spot spot)
{
    return spot.file == listing->dependency->start.file &&
           requirement->kind != REQUIREMENT_SAME_USERS &&
           requirement->kind != REQUIREMENT_FIRST_TOO &&
           (!listing->tables[spot.file] || (requirement->entity && !requirement->entity->scope));
}

void listing_require(const Listing *listing, Requirement requirement)
{
    GArray *spots = listing->requirements->spots;
    bool is_met = requirement.first == spots->len, any_came_before = false;
    for (guint i = requirement.first; i < spots->len; i++) {
        Spot spot = g_array_index(spots, Spot, i);
        bool is_before = spot.file != NO_INDEX && listing_came_before(listing, spot);
        any_came_before |= is_before;
        is_met |= spot.file == NO_INDEX ||
                  (comes_along(listing, &requirement, spot) &&
                   (requirement.kind != REQUIREMENT_ONE_OF || is_before || i == requirement.first));
    }
    requirement.is_unordered |= listing->dependency->is_instance ||
                                (requirement.kind == REQUIREMENT_ONE_OF && !any_came_before);
    requirement.offset = listing->offset;
    requirement.count = spots->len - requirement.first;
    if (is_met)
        g_array_set_size(spots, requirement.first);
    else
        g_array_append_val(listing->requirements->declarations, requirement);
}

guint listing_add_spot(const Listing *listing, Spot spot)
{
    return g_array_append_val(listing->requirements->spots, spot)->len - 1;
}

bool listing_searches(const Listing *listing, Name scope_id, Name scope_name)
{
    if (listing->qualifier)
        return listing->qualifier == scope_name;
    const Namespace *scope = listing->from;
    while (scope && scope->id != scope_id)
        scope = scope->parent;
    return scope || !listing->from;
}

bool listing_searches_for(const Listing *listing, const Declaration *declaration)
{
    return listing_searches(listing, declaration->scope_id, declaration->scope_name);
}

void listing_add_text(const Listing *listing, const Declaration *declaration)
{
    if (declaration->end && listing_came_before(listing, declaration->spot))
        g_ptr_array_add(listing->requirements->texts, (gpointer)declaration);
}

void listing_add_usings(const Listing *listing, Name name, DeclarationKind kind, bool only_searched)
{
    for (const Declaration *other = symbols_last_named(listing->symbols, name); other;
         other = symbols_previous(listing->symbols, other))
        if (other->kind == kind && (!only_searched || listing_searches_for(listing, other)) &&
            listing_came_before(listing, other->spot)) {
            listing_add_spot(listing, other->spot);
            listing_add_text(listing, other);
        }
}
