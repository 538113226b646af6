#include "extract/sharing/requirements.h"

#include <string.h>

#include "extract/sharing/listing.h"
#include "support/arrays.h"
#include "clang/dependencies/subjects.h"

/* The declaration that a name without a reference may stand for, in the innermost scope; or NULL.
 */
static const Declaration *find_hidden(const Listing *listing, Name name)
{
    for (const Namespace *scope = listing->from; scope; scope = scope->parent)
        for (const Declaration *other = symbols_last_named(listing->symbols, name); other;
             other = symbols_previous(listing->symbols, other))
            if ((other->kind == DECLARES_USING || other->is_concept ||
                 (other->is_near_error && other->kind < DECLARES_USING)) &&
                (listing->qualifier ? listing_searches_for(listing, other)
                                    : other->scope_id == scope->id) &&
                listing_came_before(listing, other->spot))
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
    if (!last ||
        !listing_is_new(listing, name, listing->qualifier, GPOINTER_TO_SIZE(listing->from)))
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
        if (listing_searches_for(&there, other)) {
            listing_add_spot(listing, other->spot);
            listing_add_text(listing, other);
        } else if (listing_is_new(listing, other->scope_id, first, name)) {
            listing_add_usings(&there, other->scope_id, DECLARES_USING_DIRECTIVE, true);
        }
    }
    listing_require(listing, (Requirement){.kind = REQUIREMENT_ONE_OF, .first = first});
}

/* A condition may measure any class that it names. */
static void list_condition(const Listing *listing, Name name)
{
    guint first = listing->requirements->spots->len;
    for (const Declaration *other = symbols_last_named(listing->symbols, name); other;
         other = symbols_previous(listing->symbols, other))
        if (other->kind == DECLARES_NAME && other->is_definition &&
            listing_searches_for(listing, other) && listing_came_before(listing, other->spot))
            listing_add_spot(listing, other->spot);
    listing_require(listing, (Requirement){.kind = REQUIREMENT_ONE_OF, .first = first});
}

/* libclang doesn't show which function a `new (place) T` calls, so all that it could are required.
 */
static void list_placement_new(const Listing *listing)
{
    const char *name = "operator new";
    for (const Declaration *other =
             symbols_last_named(listing->symbols, name_hash(name, strlen(name)));
         other; other = symbols_previous(listing->symbols, other))
        if (other->spot.file != NO_INDEX && other->kind == DECLARES_NAME &&
            listing_came_before(listing, other->spot))
            listing_require(listing,
                            (Requirement){.kind = REQUIREMENT_ONE_OF,
                                          .first = listing_add_spot(listing, other->spot)});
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
              *end = dependency->uses->len ? use + dependency->uses->len : use;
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
        if (has_bearing && token_is(token, "(") && token_is(before[0], "new") &&
            !token_is(before[1], "operator"))
            list_placement_new(listing);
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
                                   g_array_new(FALSE, FALSE, sizeof(Specialization)),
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
    g_array_unref(requirements->specializations);
    g_free(requirements);
}
