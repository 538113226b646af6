#include "extract/sharing/requirements.h"

#include <string.h>
#include <xxhash.h>

#include "support/arrays.h"

typedef struct {
    Requirements *requirements;
    const Dependency *dependency;
    const SymbolTable *symbols;
    const View *shared;
    const bool *tables;
    GHashTable *done; /* hashes of what has been dealt with */

    /* The name at hand. */
    guint offset;
    const Namespace *from; /* NULL if it isn't known */
    Name qualifier;        /* the name before its "::"; 0 if there is none */
    bool follows_class_key;
    int condition; /* see condition_after() */
} Listing;

/* Whether this is the first time that these numbers come up. */
static bool is_new(const Listing *listing, guint64 a, guint64 b, guint64 c)
{
    guint64 parts[] = {a, b, c};
    return g_hash_table_add(listing->done, NAME_KEY(XXH3_64bits(parts, sizeof parts)));
}

static bool came_before(const Listing *listing, Spot spot)
{
    return view_rank_in_file(listing->shared, spot.file, spot.offset) <
           view_rank_in_file(listing->shared, listing->dependency->start.file, listing->offset);
}

static bool is_standard(const Listing *listing, Spot spot)
{
    return graph_file(listing->shared->graph, spot.file)->is_standard;
}

/* Completes a requirement for the spots from its `first` on. One that the dependency's own file
 * meets is dropped. */
static void add_requirement(const Listing *listing, Requirement requirement)
{
    GArray *spots = listing->requirements->spots;
    bool is_met = requirement.first == spots->len, any_came_before = false;
    for (guint i = requirement.first; i < spots->len; i++) {
        Spot spot = g_array_index(spots, Spot, i);
        bool is_before = spot.file != NO_INDEX && came_before(listing, spot);
        any_came_before |= is_before;
        is_met |= spot.file == NO_INDEX ||
                  (spot.file == listing->dependency->start.file &&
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

static guint add_spot(const Listing *listing, Spot spot)
{
    return g_array_append_val(listing->requirements->spots, spot)->len - 1;
}

/* Whether looking up the name at hand would search this namespace. */
static bool is_searched(const Listing *listing, Name scope_id, Name scope_name)
{
    if (listing->qualifier)
        return listing->qualifier == scope_name;
    const Namespace *scope = listing->from;
    while (scope && scope->id != scope_id)
        scope = scope->parent;
    return scope || !listing->from;
}

static bool is_searched_for(const Listing *listing, const Declaration *declaration)
{
    return is_searched(listing, declaration->scope_id, declaration->scope_name);
}

static void require_declaration(const Listing *listing, const Entity *entity, bool is_ordered)
{
    guint first = add_spot(listing, entity->first_declared);
    add_spot(listing, entity->declared);
    for (const Declaration *other = symbols_last_named(listing->symbols, entity->name);
         other && entity->scope; other = symbols_previous(listing->symbols, other))
        if (other->entity == entity->id && other->kind <= DECLARES_TYPEDEF)
            add_spot(listing, other->spot);
    add_requirement(listing, (Requirement){.kind = REQUIREMENT_ONE_OF,
                                           .first = first,
                                           .is_unordered = !is_ordered,
                                           .entity = entity});
}

static void add_text(const Listing *listing, const Declaration *declaration)
{
    if (declaration->end && came_before(listing, declaration->spot))
        g_ptr_array_add(listing->requirements->texts, (gpointer)declaration);
}

static bool dependency_uses(const Dependency *dependency, EntityId id)
{
    FOR_EACH_VALUE (const Use, use, dependency->uses)
        if (use->entity && use->entity->id == id)
            return true;
    return false;
}

/* Looking up a name stops at the first namespace that has it. A call also searches those of its
 * arguments. */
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
    if (listing->dependency->is_instance || came_before(listing, other->spot))
        return false;
    if (other->kind == DECLARES_SPECIALIZATION)
        return entity->is_template && (is_same_scope || !entity->scope) &&
               (!other->entity || dependency_uses(listing->dependency, other->entity));
    return other->kind <= DECLARES_USING && entity->scope && other->entity != entity->id &&
           (is_same_scope
                ? entity->is_function
                : is_searched_for(listing, other) && !is_shadowed(listing, other, entity));
}

/* The reader takes a class for complete if the header includes the file that defines it. Of a table
 * of X-macros, that is true only with the right pass. */
static void require_whole_table(const Listing *listing, Spot definition)
{
    if (definition.file != NO_INDEX && listing->tables[definition.file])
        add_requirement(listing, (Requirement){.kind = REQUIREMENT_ALL_OR_NONE,
                                               .first = add_spot(listing, definition),
                                               .is_unordered = true});
}

static void require_others(const Listing *listing, const Use *use)
{
    const Entity *entity = use->entity;
    for (const Declaration *other = symbols_last_named(listing->symbols, entity->name); other;
         other = symbols_previous(listing->symbols, other)) {
        if (other->spot.file == NO_INDEX || is_standard(listing, other->spot))
            continue;
        if (other->kind == DECLARES_SPECIALIZATION && entity->is_template && use->kind == USE_NAMES)
            add_text(listing, other);
        /* The template or any specialisation of it may be what completes an instance. */
        if (entity->is_template && other->is_definition)
            require_whole_table(listing, other->spot);
        bool amends = other->kind == DECLARES_DEFAULTS ||
                      (other->kind == DECLARES_ATTRIBUTES && use->kind == USE_DEFINES);
        if (amends && other->entity == entity->id)
            add_requirement(listing, (Requirement){.kind = REQUIREMENT_UNMOVED,
                                                   .first = add_spot(listing, other->spot)});
        else if (use->kind == USE_LOOKS_INTO && other->kind == DECLARES_SPECIALIZATION &&
                 (!entity->scope || other->scope_id == entity->scope->id))
            add_requirement(listing, (Requirement){.kind = REQUIREMENT_UNMOVED,
                                                   .first = add_spot(listing, other->spot),
                                                   .subject = other->entity});
        else if (use->kind == USE_NAMES && is_rival(listing, entity, other))
            add_requirement(listing, (Requirement){.kind = REQUIREMENT_NOT_EARLIER,
                                                   .first = add_spot(listing, other->spot)});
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

static void add_usings(const Listing *listing, Name name, DeclarationKind kind, bool only_searched)
{
    for (const Declaration *other = symbols_last_named(listing->symbols, name); other;
         other = symbols_previous(listing->symbols, other))
        if (other->kind == kind && (!only_searched || is_searched_for(listing, other)) &&
            came_before(listing, other->spot)) {
            add_spot(listing, other->spot);
            add_text(listing, other);
        }
}

/* The entity lies where the look-up doesn't search, so a `using` led there, or a chain of them. */
static void require_using(const Listing *listing, const Entity *entity)
{
    guint first = listing->requirements->spots->len;
    for (int only_searched = true; only_searched >= 0 && first == listing->requirements->spots->len;
         only_searched--) {
        add_usings(listing, entity->name, DECLARES_USING, only_searched);
        add_usings(listing, entity->scope->id, DECLARES_USING_DIRECTIVE, only_searched);
    }
    add_requirement(listing, (Requirement){.kind = REQUIREMENT_ONE_OF, .first = first});
}

/* `token` is what is written there, which is a macro's name if the macro made the use. */
static void list_use(const Listing *listing, const Use *use, Name token)
{
    const Entity *entity = use->entity;
    if (!entity || use->kind == USE_MEASURES ||
        !is_new(listing, GPOINTER_TO_SIZE(entity) + use->kind, listing->qualifier, use->from->id))
        return;
    if (use->kind == USE_DEFINITION) {
        add_requirement(listing, (Requirement){.kind = REQUIREMENT_ONE_OF,
                                               .first = add_spot(listing, entity->declared)});
        return;
    }
    if (use->kind == USE_NAMES && token == entity->name && declares_in_passing(listing, entity))
        g_hash_table_add(listing->done, NAME_KEY(entity->id));
    if (use->kind <= USE_IMPLIES && !g_hash_table_contains(listing->done, NAME_KEY(entity->id)))
        require_declaration(listing, entity, use->kind == USE_NAMES);
    require_others(listing, use);
    require_whole_table(listing, entity->declared);
    if (use->kind == USE_NAMES && entity->scope && token == entity->name &&
        !is_searched(listing, entity->scope->id, entity->scope->name))
        require_using(listing, entity);
}

/* The declaration that a name without a reference may stand for, in the innermost scope; or NULL.
 */
static const Declaration *find_hidden(const Listing *listing, Name name)
{
    for (const Namespace *scope = listing->from; scope; scope = scope->parent)
        for (const Declaration *other = symbols_last_named(listing->symbols, name); other;
             other = symbols_previous(listing->symbols, other))
            if ((other->kind == DECLARES_USING ||
                 (other->is_near_error && other->kind < DECLARES_USING)) &&
                (listing->qualifier ? is_searched_for(listing, other)
                                    : other->scope_id == scope->id) &&
                came_before(listing, other->spot))
                return other;
    return NULL;
}

/* libclang shows no reference to a type that a using-declaration brought in, or that is broken, so
 * a name that has none is looked up in the table. So is every name in a dependency that is mere
 * text.
 */
static void list_unexplained(const Listing *listing, Name name)
{
    const Declaration *last = symbols_last_named(listing->symbols, name);
    if (!last || !is_new(listing, name, listing->qualifier, GPOINTER_TO_SIZE(listing->from)))
        return;
    const Declaration *hidden = find_hidden(listing, name);
    if (!hidden && !listing->dependency->is_mere_text && !listing->condition)
        return;
    Listing there = *listing;
    there.qualifier = hidden ? hidden->scope_name : listing->qualifier;
    guint first = listing->requirements->spots->len;
    for (const Declaration *other = last; other;
         other = symbols_previous(listing->symbols, other)) {
        if (other->kind > DECLARES_USING || other->spot.file == NO_INDEX)
            continue;
        /* A using-declaration is no declaration of what it names. */
        if (other->spot.file == listing->dependency->start.file &&
            other->spot.offset == listing->offset && other->kind == DECLARES_USING)
            continue;
        if (is_searched_for(&there, other)) {
            add_spot(listing, other->spot);
            add_text(listing, other);
        } else if (is_new(listing, other->scope_id, first, name)) {
            add_usings(&there, other->scope_id, DECLARES_USING_DIRECTIVE, true);
        }
    }
    add_requirement(listing, (Requirement){.kind = REQUIREMENT_ONE_OF, .first = first});
}

static bool mentions_counter(const MacroTable *table, Name name, GHashTable *done)
{
    if (name == name_hash("__COUNTER__", strlen("__COUNTER__")))
        return true;
    guint32 index = macros_find(table, name);
    if (index == NO_INDEX || !g_hash_table_add(done, NAME_KEY(name)))
        return false;
    for (; index != NO_INDEX; index = macro_change(table, index)->previous) {
        const MacroChange *change = macro_change(table, index);
        for (guint32 i = 0; i < change->word_count && !change->was_skipped; i++)
            if (mentions_counter(table, g_array_index(table->words, Name, change->first_word + i),
                                 done))
                return true;
    }
    return false;
}

/* `lexer` stands after the name. */
static void list_macro(const Listing *listing, Name name, Lexer lexer)
{
    const MacroTable *table = &listing->symbols->macros;
    listing->requirements->uses_counter |= mentions_counter(table, name, listing->done);
    if (macros_find(table, name) == NO_INDEX)
        return;
    bool is_called = token_is(lexer_peek(lexer), "(");
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(Name));
    g_array_append_val(names, name);
    for (int depth = 0; is_called;) {
        Token token = lexer_next(&lexer);
        depth += token_is(token, "(") - token_is(token, ")");
        if (token.kind == TOKEN_END || !depth)
            break;
        if (token.kind != TOKEN_PUNCTUATION)
            g_array_append_vals(names, &(Name){name_of_token(token)}, 1);
    }
    macros_add_pasted(table, names);
    FOR_EACH_VALUE (const Name, each, names) {
        MacroRequirement requirement = {*each, listing->offset,
                                        is_called || *each != name ? MACRO_CALLED : MACRO_NAMED};
        g_array_append_val(listing->requirements->macros, requirement);
    }
}

/* Moves past the braces that have just opened, if nothing in them is a use. They then hold a
 * function's body, which the compiler skipped too. */
static void skip_body(Lexer *lexer, const char *next_use)
{
    Lexer ahead = *lexer;
    for (int depth = 1; depth > 0;) {
        Token token = lexer_next(&ahead);
        if (token.kind == TOKEN_END || token.text >= next_use)
            return;
        depth += token_is(token, "{") - token_is(token, "}");
    }
    *lexer = ahead;
}

/* Conditions are checked apart. What a false one skipped is passed over, if the file had one pass.
 */
static void skip_directive(const Listing *listing, Lexer *lexer, guint offset)
{
    const IncludeGraph *graph = listing->shared->graph;
    guint32 file = listing->dependency->start.file;
    Point start = {graph_file(graph, file)->first_pass, offset};
    guint end = include_graph_parses_twice(graph, file)
                    ? 0
                    : macros_end_of_skip(&listing->symbols->macros, start);
    if (end) /* somewhere in the directive that ends it */
        lexer->at = MIN(listing->dependency->text + end - 1, lexer->end);
    for (Token rest; lexer_next_on_line(lexer, &rest);)
        ;
}

/* libclang 14 shows nothing of a function's `explicit(...)` or requires-clause, so these are mere
 * text too. The state is 0 outside one, -1 in a clause, and else the depth of parentheses. */
static int condition_after(int state, Token token, Token previous)
{
    if (state < 0)
        return token_is(token, ";") || token_is(token, "{") ? 0 : state;
    if (state > 0 || token_is(previous, "explicit"))
        return state + token_is(token, "(") - token_is(token, ")");
    return token_is(token, "requires") ? -1 : 0;
}

/* Goes through the tokens and the uses side by side. */
static void list_text(Listing *listing)
{
    const Dependency *dependency = listing->dependency;
    const Use *use = (const Use *)(void *)dependency->uses->data,
              *end = use + dependency->uses->len;
    Lexer lexer = lexer_start(dependency->text, dependency->end);
    lexer.at = MAX(lexer.at, dependency->text + MIN(dependency->start.offset, dependency->end));
    listing->from = dependency->uses->len ? use->from : NULL;
    bool has_bearing = true;
    for (Token token = {.kind = TOKEN_NAME}, before[2] = {0}; token.kind != TOKEN_END;
         before[1] = before[0], before[0] = token) {
        token = lexer_next(&lexer);
        if (token.starts_line && token_is(token, "#"))
            skip_directive(listing, &lexer, (guint)(token.text - dependency->text));
        Name name = token.kind == TOKEN_NAME ? name_of_token(token) : 0;
        bool is_qualified =
            token_is(before[0], "::") && before[1].kind == TOKEN_NAME && !before[0].after_space;
        bool is_explained = token_is(before[0], ".") || token_is(before[0], "->") ||
                            (token_is(before[0], "::") && token_is(before[1], ">"));
        listing->qualifier = is_qualified ? name_of_token(before[1]) : 0;
        listing->follows_class_key = token_is(before[0], "class") || token_is(before[0], "struct");
        listing->condition = condition_after(listing->condition, token, before[0]);
        listing->offset = (guint)(token.text - dependency->text);
        for (; use < end && (use->offset <= listing->offset || token.kind == TOKEN_END); use++) {
            listing->from = use->from;
            has_bearing = use->kind != USE_NOTHING;
            is_explained |=
                use->entity ? use->entity->name == name : use->offset == listing->offset;
            list_use(listing, use, name);
        }
        if (name)
            list_macro(listing, name, lexer);
        if (name && has_bearing && !is_explained)
            list_unexplained(listing, name);
        if (token_is(token, "{") && dependency->uses->len)
            skip_body(&lexer, use < end ? dependency->text + use->offset : lexer.end);
    }
}

Requirements *requirements_of(const Dependency *dependency, const SymbolTable *symbols,
                              const View *shared, const bool *tables)
{
    Requirements *requirements = g_new(Requirements, 1);
    *requirements = (Requirements){
        g_array_new(FALSE, FALSE, sizeof(Requirement)), g_array_new(FALSE, FALSE, sizeof(Spot)),
        g_array_new(FALSE, FALSE, sizeof(MacroRequirement)), g_ptr_array_new(), false};
    g_autoptr(GHashTable) done = name_table_new();
    list_text(&(Listing){.requirements = requirements,
                         .dependency = dependency,
                         .symbols = symbols,
                         .shared = shared,
                         .tables = tables,
                         .done = done});
    return requirements;
}

void requirements_free(Requirements *requirements)
{
    g_array_unref(requirements->declarations);
    g_array_unref(requirements->spots);
    g_array_unref(requirements->macros);
    g_ptr_array_unref(requirements->texts);
    g_free(requirements);
}
