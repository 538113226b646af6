/* Macros and mentions come from the text, so they include the branches that were skipped: under
 * another order those might not be. Declarations come from the compiler. */
#include "extract/facts.h"

#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/outline.h"

typedef struct {
    Survey *survey;
    GHashTable *latest; /* name -> 1 + the last segment that mentioned it */
    GHashTable *visits; /* path -> GArray of the unit's visits to it that count */
} Gatherer;

static Name token_name(Token token)
{
    return name_hash(token.text, token.length);
}

static Name text_name(const char *text)
{
    return text && *text ? name_hash(text, strlen(text)) : 0;
}

static void mention(Gatherer *gatherer, Name name, Segment segment)
{
    gpointer key = GUINT_TO_POINTER(name), mark = GUINT_TO_POINTER(segment + 1);
    if (g_hash_table_lookup(gatherer->latest, key) == mark)
        return;
    g_hash_table_insert(gatherer->latest, key, mark);
    Mention found = {name, segment};
    g_array_append_val(gatherer->survey->mentions, found);
}

static void add_macro_fact(Gatherer *gatherer, Name name, Segment segment, FactKind kind)
{
    Fact fact = {.name = name, .fact = kind, .segment = segment, .kind = kind};
    g_array_append_val(gatherer->survey->facts, fact);
    mention(gatherer, name, segment);
}

static void read_pragma(Gatherer *gatherer, Lexer lexer, Segment segment)
{
    Token pragma = lexer_next(&lexer);
    if (token_is(pragma, "pack") || token_is(lexer_peek(lexer), "attribute"))
        add_macro_fact(gatherer, ANY_NAME, segment, FACT_MACRO);
    lexer_next(&lexer);
    Token operand = lexer_next(&lexer);
    if (token_is(pragma, "pop_macro") && operand.length > 2)
        add_macro_fact(gatherer, name_hash(operand.text + 1, operand.length - 2), segment,
                       FACT_MACRO);
}

/* The names in a macro's body are mentioned where the macro is used, not where it is defined. */
static void read_definition(Gatherer *gatherer, Lexer *lexer, Segment segment)
{
    Name macro = token_name(lexer_next(lexer));
    add_macro_fact(gatherer, macro, segment, FACT_MACRO);
    while (!lexer_peek(*lexer).starts_line) {
        Token token = lexer_next(lexer);
        Mention body = {macro, token_name(token)};
        if (token.kind == TOKEN_NAME)
            g_array_append_val(gatherer->survey->bodies, body);
    }
}

static void read_directive(Gatherer *gatherer, Lexer *lexer, Segment segment, bool is_standard)
{
    if (lexer_peek(*lexer).starts_line)
        return;
    Token directive = lexer_next(lexer), header;
    if (token_is(directive, "include") || token_is(directive, "include_next"))
        lexer_header_name(lexer, &header);
    else if (is_standard && token_is(directive, "define"))
        add_macro_fact(gatherer, token_name(lexer_next(lexer)), segment, FACT_STANDARD_MACRO);
    else if (is_standard)
        return;
    else if (token_is(directive, "define"))
        read_definition(gatherer, lexer, segment);
    else if (token_is(directive, "undef"))
        add_macro_fact(gatherer, token_name(lexer_next(lexer)), segment, FACT_MACRO);
    else if (token_is(directive, "pragma"))
        read_pragma(gatherer, *lexer, segment);
}

static void read_text(Gatherer *gatherer, guint32 index, const OutlineEntry *entry)
{
    const Visit *visit = survey_visit(gatherer->survey, index);
    Segment first = survey_first_segment(gatherer->survey, index);
    guint32 passed = 0;
    Lexer lexer = lexer_start(entry->text, entry->length);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.starts_line) {
            while (passed < visit->edge_count &&
                   entry->text + g_array_index(entry->includes, OutlineInclude, passed).offset <
                       token.text)
                passed++;
            if (token_is(token, "#"))
                read_directive(gatherer, &lexer, first + passed, visit->is_standard);
            else if (!visit->is_standard)
                mention(gatherer, ANY_NAME, first + passed);
        }
        if (token.kind == TOKEN_NAME)
            mention(gatherer, token_name(token), first + passed);
    }
}

static int compare_mentions(gconstpointer first, gconstpointer second)
{
    const Mention *a = first, *b = second;
    if (a->name != b->name)
        return a->name < b->name ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

static int compare_facts(gconstpointer first, gconstpointer second)
{
    const Fact *a = first, *b = second;
    return compare_mentions(&(Mention){a->name, a->fact}, &(Mention){b->name, b->fact});
}

/* To mention a macro is to mention the names in its body. And to mention __COUNTER__ changes it. */
static void expand_mentions(Gatherer *gatherer)
{
    Survey *survey = gatherer->survey;
    g_autoptr(GArray) direct = g_steal_pointer(&survey->mentions);
    survey->mentions = g_array_sized_new(FALSE, FALSE, sizeof(Mention), direct->len);
    g_hash_table_remove_all(gatherer->latest);
    Name counter = text_name("__COUNTER__");
    FOR_EACH_VALUE (const Mention, start, direct) {
        if (survey_visit(survey, survey_visit_of(survey, start->value))->is_standard) {
            g_array_append_val(survey->mentions, *start);
            continue;
        }
        guint next = survey->mentions->len;
        for (mention(gatherer, start->name, start->value); next < survey->mentions->len; next++) {
            Name name = g_array_index(survey->mentions, Mention, next).name;
            if (name == counter)
                add_macro_fact(gatherer, name, start->value, FACT_MACRO);
            for (const Survey *level = survey; level; level = level->parent) {
                Run body = find_named(level->bodies, name);
                for (guint i = 0; i < body.count; i++)
                    mention(gatherer, ((const Mention *)body.first)[i].value, start->value);
            }
        }
    }
}

static void mark_nested_edges(Survey *survey, guint32 index, const OutlineDeclaration *span)
{
    const Visit *visit = survey_visit(survey, index);
    survey->is_irregular |= span->end == G_MAXUINT;
    for (guint32 i = 0; i < visit->edge_count; i++) {
        Edge *edge = &g_array_index(survey->edges, Edge, visit->first_edge + i);
        edge->is_nested |= edge->offset > span->offset && edge->offset < span->end;
    }
}

static void add_declaration(Survey *survey, guint32 index, const OutlineDeclaration *declaration)
{
    bool is_standard = survey_visit(survey, index)->is_standard;
    bool opens = declaration->role == OUTLINE_USES || declaration->role == OUTLINE_ALIASES;
    if (is_standard &&
        (declaration->role == OUTLINE_USES || declaration->role == OUTLINE_SPECIALIZES))
        return;
    Fact fact = {
        .name = declaration->role == OUTLINE_USES ? ANY_NAME : text_name(declaration->name),
        .fact = (text_name(declaration->scope) ^ text_name(declaration->detail)) | 4,
        .segment = survey_segment_at(survey, index, declaration->offset),
        .kind = is_standard ? FACT_MINOR_DECLARATION : FACT_DECLARATION,
        .scope = text_name(declaration->last_scope),
        .detail = declaration->role == OUTLINE_SPECIALIZES ? text_name(declaration->detail) : 0,
    };
    g_array_append_val(survey->facts, fact);
    if (declaration->role == OUTLINE_DEFINES) {
        fact.fact = ~fact.fact | 4;
        fact.kind = FACT_MINOR_DECLARATION;
        g_array_append_val(survey->facts, fact);
    } else if (opens && !is_standard) {
        fact.name = OPENED_NAME(text_name(declaration->detail));
        g_array_append_val(survey->facts, fact);
    }
}

static void note_declaration(const OutlineDeclaration *declaration, void *data)
{
    Gatherer *gatherer = data;
    const GArray *visits = g_hash_table_lookup(gatherer->visits, declaration->path);
    if (!visits)
        return;
    FOR_EACH_VALUE (const guint32, index, visits) {
        if (declaration->role != OUTLINE_SPANS)
            add_declaration(gatherer->survey, *index, declaration);
        else if (!survey_visit(gatherer->survey, *index)->is_standard)
            mark_nested_edges(gatherer->survey, *index, declaration);
    }
}

static void read_visit(Gatherer *gatherer, guint32 index, const OutlineEntry *entry)
{
    /* The first pass through a standard header stands for all of them. */
    const Visit *visit = survey_visit(gatherer->survey, index);
    if (visit->is_standard && visit->first_visit != index)
        return;
    if (!g_hash_table_contains(gatherer->visits, entry->path))
        g_hash_table_insert(gatherer->visits, (gpointer)entry->path,
                            g_array_new(FALSE, FALSE, sizeof(guint32)));
    g_array_append_val(g_hash_table_lookup(gatherer->visits, entry->path), index);
    read_text(gatherer, index, entry);
}

void facts_gather(Survey *survey, Unit *unit, const GArray *entries, const GPtrArray *errors)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) visits =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    Gatherer gatherer = {survey, latest, visits};
    for (guint32 i = 1; i < entries->len; i++) /* not the stub */
        read_visit(&gatherer, survey->stub + i, &g_array_index(entries, OutlineEntry, i));
    outline_declarations(unit, note_declaration, &gatherer);
    g_array_sort(survey->bodies, compare_mentions);
    expand_mentions(&gatherer);
    g_array_sort(survey->mentions, compare_mentions);
    g_array_sort(survey->facts, compare_facts);

    FOR_EACH (const SourceError, error, errors) {
        guint32 visit = survey_find(survey, error->diagnostic->location.file);
        g_array_append_val(survey->flawed, visit);
    }
}
