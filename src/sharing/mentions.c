/* Text that a false condition skipped is left out, but the condition isn't: while the names in it
 * mean the same, the same text is skipped. */
#include "sharing/mentions.h"

#include "support/arrays.h"
#include "support/lexer.h"

typedef struct {
    Survey *survey;
    bool is_standard;
    Lexer lexer;
    Segment segment;
    GHashTable *mentioned; /* names, in this segment */
    Name macro;            /* whose body is being read, or 0 */
    bool in_constant;      /* the statement may call functions to make a type or a constant */
    Token previous, before_previous;
} Reader;

static Name token_name(Token token)
{
    return name_hash(token.text, token.length);
}

/* The names in a macro's body count where the macro is used, not where it is defined. */
static void mention(Reader *reader, Name name)
{
    if (reader->macro)
        g_array_append_vals(reader->survey->bodies, &(Mention){reader->macro, name}, 1);
    else if (g_hash_table_add(reader->mentioned, GUINT_TO_POINTER(name)))
        g_array_append_vals(reader->survey->mentions, &(Mention){name, reader->segment}, 1);
}

static void add_change(Survey *survey, Name name, Segment segment, FactKind kind, Name definition)
{
    Fact fact = {
        .name = name, .fact = kind, .segment = segment, .kind = kind, .definition = definition};
    g_array_append_val(survey->facts, fact);
}

/* `##` usually joins at a '_', or before a number or a capital. */
static void change_macro(Reader *reader, Token macro, Name definition)
{
    add_change(reader->survey, token_name(macro), reader->segment, FACT_MACRO, definition);
    for (size_t length = 1; length < macro.length; length++) {
        char last = macro.text[length - 1], next = macro.text[length];
        Name prefix = name_hash(macro.text, length);
        if ((last == '_' || next == '_' || g_ascii_isdigit(next) ||
             (g_ascii_islower(last) && g_ascii_isupper(next))) &&
            g_hash_table_add(reader->mentioned, GUINT_TO_POINTER(~prefix)))
            add_change(reader->survey, prefix, reader->segment, FACT_MACRO_PREFIX, 0);
    }
}

static bool ends_with(Token token, const char *suffix)
{
    size_t length = strlen(suffix);
    return token.length >= length &&
           memcmp(token.text + token.length - length, suffix, length) == 0;
}

static bool is_class_key(Token token)
{
    return token_is(token, "class") || token_is(token, "struct") || token_is(token, "union") ||
           token_is(token, "enum");
}

/* `X &`, `X *`, `class X;` and `shared_ptr<X>` work without X's definition. */
static bool may_need_definition(const Reader *reader)
{
    Token next = lexer_peek(reader->lexer);
    if (token_is(next, ";"))
        return !is_class_key(reader->previous);
    if (token_is(next, ">"))
        return !ends_with(reader->before_previous, "_ptr");
    return !token_is(next, "&") && !token_is(next, "*");
}

static void read_name(Reader *reader, Token token)
{
    Name name = token_name(token);
    bool is_first = !reader->is_standard && !reader->macro &&
                    !g_hash_table_contains(reader->mentioned, GUINT_TO_POINTER(name));
    mention(reader, name);
    if (reader->is_standard)
        return;
    if (is_first && !is_class_key(reader->previous) && !is_class_key(reader->before_previous))
        mention(reader, USED(name));
    if (token_is(reader->previous, "::"))
        mention(reader, QUALIFIED(name));
    if (may_need_definition(reader))
        mention(reader, COMPLETE(name));
    reader->in_constant |= token_is(token, "decltype") || token_is(token, "sizeof") ||
                           token_is(token, "constexpr") || token_is(token, "enum") ||
                           token_is(token, "using") || token_is(token, "typedef");
    if (reader->in_constant && token_is(lexer_peek(reader->lexer), "("))
        mention(reader, CALLED(name));
}

static void read_token(Reader *reader, Token token)
{
    if (token.kind == TOKEN_NAME)
        read_name(reader, token);
    else if (token_is(reader->before_previous, "_Pragma") && !reader->macro && token.length > 5 &&
             memcmp(token.text, "\"pack", 5) == 0)
        add_change(reader->survey, ANY_NAME, reader->segment, FACT_MACRO, 0);
    else if (token_is(token, ";"))
        reader->in_constant = false;
    else if (reader->macro && token_is(token, "#") && token_is(reader->previous, "#"))
        mention(reader, PASTING);
    if (!token_is(token, "const")) {
        reader->before_previous = reader->previous;
        reader->previous = token;
    }
}

static Name hash_rest_of_line(Lexer lexer)
{
    Name hash = 1;
    for (Token token; !(token = lexer_next(&lexer)).starts_line;)
        hash = hash * 31 + token_name(token) + token.after_space;
    return hash | 1;
}

static void read_pragma(Reader *reader)
{
    Lexer lexer = reader->lexer;
    Token pragma = lexer_next(&lexer), next = lexer_next(&lexer), operand = lexer_next(&lexer);
    if (token_is(pragma, "pack") || token_is(next, "attribute"))
        add_change(reader->survey, ANY_NAME, reader->segment, FACT_MACRO, 0);
    else if (ends_with(pragma, "_macro") && operand.length > 2) /* push_macro("X") or pop_macro */
        add_change(reader->survey, name_hash(operand.text + 1, operand.length - 2), reader->segment,
                   FACT_MACRO, 0);
}

static void read_directive(Reader *reader)
{
    if (lexer_peek(reader->lexer).starts_line)
        return;
    Token directive = lexer_next(&reader->lexer), header;
    if (token_is(directive, "include") || token_is(directive, "include_next")) {
        lexer_header_name(&reader->lexer, &header);
    } else if (token_is(directive, "define") && reader->is_standard) {
        add_change(reader->survey, token_name(lexer_peek(reader->lexer)), reader->segment,
                   FACT_STANDARD_MACRO, 0);
    } else if (reader->is_standard) {
        return;
    } else if (token_is(directive, "define")) {
        Token macro = lexer_next(&reader->lexer);
        change_macro(reader, macro, hash_rest_of_line(reader->lexer));
        reader->macro = token_name(macro);
    } else if (token_is(directive, "undef")) {
        change_macro(reader, lexer_next(&reader->lexer), 0);
    } else if (token_is(directive, "pragma")) {
        read_pragma(reader);
    }
}

static bool is_condition(Token hash, Lexer lexer)
{
    Token directive = lexer_next(&lexer);
    return token_is(hash, "#") && directive.length >= 2 &&
           (memcmp(directive.text, "if", 2) == 0 || memcmp(directive.text, "el", 2) == 0);
}

void mentions_read(Survey *survey, guint32 visit, const OutlineEntry *entry)
{
    g_autoptr(GHashTable) mentioned = g_hash_table_new(NULL, NULL);
    Reader reader = {.survey = survey,
                     .is_standard = survey_visit(survey, visit)->is_standard,
                     .lexer = lexer_start(entry->text, entry->length),
                     .segment = survey_first_segment(survey, visit),
                     .mentioned = mentioned};
    guint includes = 0, ranges = 0;
    bool is_skipped = false;
    for (Token token; (token = lexer_next(&reader.lexer)).kind != TOKEN_END;) {
        if (token.starts_line) {
            guint offset = (guint)(token.text - entry->text);
            for (; includes < entry->includes->len &&
                   g_array_index(entry->includes, OutlineInclude, includes).offset < offset;
                 includes++, reader.segment++)
                g_hash_table_remove_all(mentioned);
            while (ranges < entry->skipped->len &&
                   g_array_index(entry->skipped, OutlineRange, ranges).end <= offset)
                ranges++;
            /* One pass through a standard header stands for all, so none of its text is left out.
             */
            is_skipped = !reader.is_standard && ranges < entry->skipped->len &&
                         g_array_index(entry->skipped, OutlineRange, ranges).start <= offset &&
                         !is_condition(token, reader.lexer);
            reader.macro = 0;
            if (!is_skipped && token_is(token, "#"))
                read_directive(&reader);
            else if (!is_skipped && !reader.is_standard)
                mention(&reader, ANY_NAME);
        }
        if (!is_skipped)
            read_token(&reader, token);
    }
}

void mentions_read_definition(Survey *survey, const char *definition)
{
    Reader reader = {.survey = survey, .lexer = lexer_start(definition, strlen(definition))};
    reader.macro = token_name(lexer_next(&reader.lexer));
    for (Token token; (token = lexer_next(&reader.lexer)).kind != TOKEN_END;)
        read_token(&reader, token);
}

int mention_compare(gconstpointer first, gconstpointer second)
{
    const Mention *a = first, *b = second;
    if (a->name != b->name)
        return a->name < b->name ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

/* Expands the mentions from `next` on, all of one segment, and those that this adds. */
static void expand_segment(Reader *reader, guint next)
{
    Survey *survey = reader->survey;
    Name counter = name_hash("__COUNTER__", strlen("__COUNTER__"));
    for (; next < survey->mentions->len; next++) {
        Name name = g_array_index(survey->mentions, Mention, next).name;
        if (name == counter)
            add_change(survey, name, reader->segment, FACT_MACRO, 0);
        for (const Survey *level = survey; level; level = level->parent) {
            Run body = find_named(level->bodies, name);
            for (const Mention *part = body.first; body.count--; part++)
                mention(reader, part->value);
        }
    }
}

void mentions_finish(Survey *survey)
{
    g_array_sort(survey->bodies, mention_compare);
    g_autoptr(GArray) direct = g_steal_pointer(&survey->mentions);
    survey->mentions = g_array_sized_new(FALSE, FALSE, sizeof(Mention), direct->len);
    g_autoptr(GHashTable) mentioned = g_hash_table_new(NULL, NULL);
    Reader reader = {.survey = survey, .mentioned = mentioned};
    for (guint start = 0, end = 0; start < direct->len; start = end) {
        const Mention *first = &g_array_index(direct, Mention, start);
        reader.segment = first->value;
        while (end < direct->len && g_array_index(direct, Mention, end).value == reader.segment)
            end++;
        if (survey_visit(survey, survey_visit_of(survey, reader.segment))->is_standard) {
            g_array_append_vals(survey->mentions, first, end - start);
            continue;
        }
        guint next = survey->mentions->len;
        g_hash_table_remove_all(mentioned);
        for (guint i = 0; i < end - start; i++)
            mention(&reader, first[i].name);
        expand_segment(&reader, next);
    }
    g_array_sort(survey->mentions, mention_compare);
}
