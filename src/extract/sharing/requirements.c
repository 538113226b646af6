#include "extract/sharing/requirements.h"

#include <string.h>
#include <xxhash.h>

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/dependencies/subjects.h"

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

Rank rank_of_use(const SymbolTable *symbols, const View *view, const Dependency *dependency,
                 guint offset)
{
    return dependency->pass == NO_INDEX
               ? symbols_rank(symbols, view, (Spot){dependency->start.file, offset})
               : view_rank(view, (Point){dependency->pass, offset});
}

static bool came_before(const Listing *listing, Spot spot)
{
    return symbols_rank(listing->symbols, listing->shared, spot) <
           rank_of_use(listing->symbols, listing->shared, listing->dependency, listing->offset);
}

static bool is_standard(const Listing *listing, Spot spot)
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
    if (listing->dependency->is_instance || came_before(listing, other->spot))
        return false;
    if (other->kind == DECLARES_SPECIALIZATION)
        return entity->is_template && (is_same_scope || !entity->scope) &&
               (!other->subject || dependency_uses(listing->dependency, other->subject));
    if (other->kind > DECLARES_USING || !entity->scope || other->entity == entity->id)
        return false;
    /* A call also searches the namespaces of its arguments. */
    if (entity->is_function && (is_same_scope || (other->is_function && !listing->qualifier)))
        return true;
    return !is_same_scope && is_searched_for(listing, other) &&
           !is_shadowed(listing, other, entity);
}

/* The reader takes a class for complete if the header includes the file that defines it. Of a table
 * of X-macros, that is true only with the right pass, which may be NO_INDEX if it isn't known. */
static void require_whole_table(const Listing *listing, const Entity *entity, Spot definition,
                                guint32 pass)
{
    if (definition.file != NO_INDEX && listing->tables[definition.file])
        add_requirement(listing, (Requirement){.kind = REQUIREMENT_ALL_OR_NONE,
                                               .first = add_spot(listing, definition),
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
        if (other->spot.file == NO_INDEX || is_standard(listing, other->spot))
            continue;
        bool specializes = other->kind == DECLARES_SPECIALIZATION && entity->is_template &&
                           (!entity->scope || other->scope_id == entity->scope->id);
        if (specializes && use->kind == USE_NAMES)
            add_text(listing, other);
        if (specializes && use->kind == USE_LOOKS_INTO)
            g_ptr_array_add(listing->requirements->specializations, (gpointer)other);
        if (specializes && use->kind != USE_IMPLIES && other->spot.file != entity->declared.file)
            add_requirement(listing, (Requirement){.kind = REQUIREMENT_SAME_USERS,
                                                   .first = add_spot(listing, other->spot),
                                                   .entity = entity,
                                                   .subject = other->subject,
                                                   .is_partial = other->is_partial});
        /* The template or any specialisation of it may be what completes an instance. */
        if (entity->is_template && other->is_definition)
            require_whole_table(listing, NULL, other->spot, other->pass);
        bool amends = other->kind == DECLARES_DEFAULTS ||
                      (other->kind == DECLARES_ATTRIBUTES && use->kind == USE_DEFINES);
        if (amends && other->entity == entity->id)
            add_requirement(listing, (Requirement){.kind = REQUIREMENT_UNMOVED,
                                                   .first = add_spot(listing, other->spot)});
        else if (specializes && use->kind == USE_LOOKS_INTO)
            add_requirement(listing, (Requirement){.kind = REQUIREMENT_UNMOVED,
                                                   .first = add_spot(listing, other->spot),
                                                   .subject = other->subject});
        else if (use->kind == USE_NAMES && is_rival(listing, entity, other))
            add_requirement(listing,
                            (Requirement){.kind = entity->is_function ? REQUIREMENT_UNMOVED
                                                                      : REQUIREMENT_NOT_EARLIER,
                                          .first = add_spot(listing, other->spot),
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

/* All that the compiler may find by a type or a function's name, where no reference leads to it. */
static void require_candidates(const Listing *listing, const Use *use)
{
    /* A template's call is looked up wherever the instance is made. */
    bool is_open = use->kind == USE_CALLS && !use->entity;
    Name key = use->kind == USE_CALLS ? use->name : use->entity->id;
    for (const Declaration *other = symbols_last_named(listing->symbols, key); other;
         other = symbols_previous(listing->symbols, other))
        if (is_candidate(use, other) && other->spot.file != NO_INDEX &&
            !is_standard(listing, other->spot))
            add_requirement(listing, (Requirement){.kind = REQUIREMENT_UNMOVED,
                                                   .first = add_spot(listing, other->spot),
                                                   .is_unordered = is_open,
                                                   .subject = other->subject});
}

/* A constant takes on what its earlier declarations say, and a friend is known by its first. So
 * they must be the same ones. Other functions take on only defaults, attributes and being deleted.
 */
static void require_redeclarations(const Listing *listing, const Entity *entity)
{
    if (entity->is_function && !cursor_is_class(clang_getCursorLexicalParent(entity->cursor)) &&
        clang_getCursorAvailability(entity->cursor) != CXAvailability_NotAvailable)
        return;
    add_requirement(listing, (Requirement){.kind = REQUIREMENT_UNMOVED,
                                           .first = add_spot(listing, entity->first_declared),
                                           .entity = entity});
    for (const Declaration *other = symbols_last_named(listing->symbols, entity->name); other;
         other = symbols_previous(listing->symbols, other))
        if (other->entity == entity->id && other->kind == DECLARES_NAME)
            add_requirement(listing, (Requirement){.kind = came_before(listing, other->spot)
                                                               ? REQUIREMENT_UNMOVED
                                                               : REQUIREMENT_NOT_EARLIER,
                                                   .first = add_spot(listing, other->spot)});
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
        guint spots = add_spot(listing, first->spot);
        add_spot(listing, later->spot);
        add_requirement(listing, (Requirement){.kind = REQUIREMENT_FIRST_TOO, .first = spots});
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
            if (each->kind != DECLARES_USING_DIRECTIVE || !came_before(listing, each->spot))
                continue;
            g_ptr_array_add(is_searched_for(listing, each) ? direct : others, (gpointer)each);
            if (g_hash_table_add(tried, NAME_KEY(each->scope_id)))
                g_array_append_val(holders, each->scope_id);
        }
    if (!direct->len && (!holders->len || !require_directives(listing, holders, tried)))
        return false;
    guint first = listing->requirements->spots->len;
    const GPtrArray *needed = direct->len ? direct : others;
    FOR_EACH (const Declaration, directive, needed) {
        add_spot(listing, directive->spot);
        add_text(listing, directive);
    }
    add_requirement(listing, (Requirement){.kind = REQUIREMENT_ONE_OF, .first = first});
    return true;
}

/* The entity lies where the look-up doesn't search, so a `using` led there, if its arguments
 * didn't.
 */
static void require_using(const Listing *listing, const Entity *entity)
{
    guint first = listing->requirements->spots->len;
    add_usings(listing, entity->name, DECLARES_USING, true);
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Name));
    g_autoptr(GHashTable) tried = name_table_new();
    for (const Namespace *scope = entity->scope; scope; scope = scope->host)
        g_array_append_val(targets, scope->exact_id);
    if (first != listing->requirements->spots->len) {
        FOR_EACH_VALUE (const Name, target, targets)
            add_usings(listing, *target, DECLARES_USING_DIRECTIVE, true);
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
            add_usings(listing, entity->name, DECLARES_USING, false);
    }
    add_requirement(listing, (Requirement){.kind = REQUIREMENT_ONE_OF, .first = first});
}

/* `token` is what is written there, which is a macro's name if the macro made the use. */
static void list_use(const Listing *listing, const Use *use, Name token)
{
    const Entity *entity = use->entity;
    if ((!entity && use->kind != USE_CALLS) ||
        !is_new(listing,
                GPOINTER_TO_SIZE(entity) + use->name + use->kind + ((guint64)use->operands << 32),
                listing->qualifier, use->from->id))
        return;
    if (use->kind == USE_CALLS || use->kind == USE_INSTANTIATES || use->kind == USE_MEASURES) {
        require_candidates(listing, use);
        return;
    }
    if (use->kind == USE_DEFINITION) {
        add_requirement(listing, (Requirement){.kind = REQUIREMENT_ONE_OF,
                                               .first = add_spot(listing, entity->declared),
                                               .entity = entity,
                                               .needs_definition = true});
        return;
    }
    bool is_written = token == entity->name;
    if ((use->kind == USE_NAMES || use->kind == USE_QUALIFIES) && entity->scope &&
        (is_written || !use->is_qualified) &&
        !is_searched(listing, entity->scope->id, entity->scope->name))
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
    if (use->kind == USE_DEFINES && cursor_is_class(entity->cursor))
        require_operators(listing, entity);
    else if (use->kind == USE_DEFINES && entity->scope)
        require_redeclarations(listing, entity);
    require_others(listing, use);
    if (cursor_is_class(entity->cursor) || entity->cursor.kind == CXCursor_EnumDecl)
        require_whole_table(listing, entity, entity->declared, NO_INDEX);
}

/* The declaration that a name without a reference may stand for, in the innermost scope; or NULL.
 */
static const Declaration *find_hidden(const Listing *listing, Name name)
{
    for (const Namespace *scope = listing->from; scope; scope = scope->parent)
        for (const Declaration *other = symbols_last_named(listing->symbols, name); other;
             other = symbols_previous(listing->symbols, other))
            if ((other->kind == DECLARES_USING || other->is_concept ||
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
        bool is_here = other->spot.file == listing->dependency->start.file &&
                       other->spot.offset == listing->offset;
        /* A using-declaration is no declaration of what it names. Any other needs none before it.
         */
        if (is_here && other->kind == DECLARES_USING)
            continue;
        if (is_here) {
            g_array_set_size(listing->requirements->spots, first);
            return;
        }
        if (is_searched_for(&there, other)) {
            add_spot(listing, other->spot);
            add_text(listing, other);
        } else if (is_new(listing, other->scope_id, first, name)) {
            add_usings(&there, other->scope_id, DECLARES_USING_DIRECTIVE, true);
        }
    }
    add_requirement(listing, (Requirement){.kind = REQUIREMENT_ONE_OF, .first = first});
}

/* A condition may measure any class that it names. */
static void list_condition(const Listing *listing, Name name)
{
    guint first = listing->requirements->spots->len;
    for (const Declaration *other = symbols_last_named(listing->symbols, name); other;
         other = symbols_previous(listing->symbols, other))
        if (other->kind == DECLARES_NAME && other->is_definition &&
            is_searched_for(listing, other) && came_before(listing, other->spot))
            add_spot(listing, other->spot);
    add_requirement(listing, (Requirement){.kind = REQUIREMENT_ONE_OF, .first = first});
}

/* A constraint may call any function or operator that is written in it. */
static void list_constraint(const Listing *listing, Token previous, Token token, Token next)
{
    bool is_bracket = token_is(token, "<")
                          ? symbols_last_named(listing->symbols, name_of_token(previous)) != NULL
                          : token_is(token, ">") && !token.after_space;
    if (token.kind == TOKEN_PUNCTUATION && !is_bracket && !token_is(token, ","))
        require_candidates(listing, &(Use){.kind = USE_CALLS, .name = operator_name(token.text)});
    else if (token.kind == TOKEN_NAME && !listing->qualifier && token_is(next, "("))
        require_candidates(listing, &(Use){.kind = USE_CALLS, .name = name_of_token(token)});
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
        MacroRequirement requirement = {
            *each, listing->offset, is_called || *each != name ? MACRO_CALLED : MACRO_NAMED, false};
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

/* Conditions are checked apart. What a false one skipped is passed over, if the pass is known.
 */
static void skip_directive(const Listing *listing, Lexer *lexer, guint offset)
{
    const IncludeGraph *graph = listing->shared->graph;
    guint32 file = listing->dependency->start.file;
    guint32 pass = listing->dependency->pass;
    if (pass == NO_INDEX && !include_graph_parses_twice(graph, file))
        pass = graph_file(graph, file)->first_pass;
    guint end = macros_end_of_skip(&listing->symbols->macros, (Point){pass, offset});
    if (end) /* somewhere in the directive that ends it */
        lexer->at = MIN(listing->dependency->text + end - 1, lexer->end);
    for (Token rest; lexer_next_on_line(lexer, &rest);)
        ;
}

/* libclang shows nothing of a concept or a requires-clause, nor of the parentheses after these
 * words, so they are mere text too. The state is one of the constants, or else the depth of
 * parentheses. */
static int condition_after(int state, Token token, Token previous, bool is_mere_text)
{
    enum {
        OUTSIDE = 0,
        IN_CLAUSE = -1,
        IN_CONCEPT = -2
    };
    if (state == IN_CONCEPT || (is_mere_text && token_is(token, "concept")))
        return IN_CONCEPT;
    if (state == IN_CLAUSE)
        return token_is(token, ";") || token_is(token, "{") ? OUTSIDE : IN_CLAUSE;
    if (state > 0 || token_is(previous, "explicit") || token_is(previous, "noexcept") ||
        token_is(previous, "alignas") || token_is(previous, "aligned") ||
        token_is(previous, "throw"))
        return MAX(0, state + token_is(token, "(") - token_is(token, ")"));
    return token_is(token, "requires") ? IN_CLAUSE : OUTSIDE;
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
        listing->condition =
            condition_after(listing->condition, token, before[0], dependency->is_mere_text);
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
        if (name && listing->condition && has_bearing && !is_explained)
            list_condition(listing, name);
        if (listing->condition < 0 && has_bearing && !is_explained)
            list_constraint(listing, before[0], token, lexer_peek(lexer));
        if (token_is(token, "{") && dependency->uses->len)
            skip_body(&lexer, use < end ? dependency->text + use->offset : lexer.end);
    }
}

Requirements *requirements_of(const Dependency *dependency, const SymbolTable *symbols,
                              const View *shared, const bool *tables)
{
    Requirements *requirements = g_new(Requirements, 1);
    *requirements = (Requirements){g_array_new(FALSE, FALSE, sizeof(Requirement)),
                                   g_array_new(FALSE, FALSE, sizeof(Spot)),
                                   g_array_new(FALSE, FALSE, sizeof(MacroRequirement)),
                                   g_ptr_array_new(),
                                   g_ptr_array_new(),
                                   false};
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
    g_ptr_array_unref(requirements->specializations);
    g_free(requirements);
}
