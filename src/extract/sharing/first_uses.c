#include "extract/sharing/first_uses.h"

#include "support/arrays.h"
#include "support/brackets.h"

#include <xxhash.h>

/* A file of the library, and where it begins and ends in the shared parse. */
typedef struct {
    guint32 file;
    RankSpan span;
    GHashTable *mentions; /* mention_key() -> first offset + 1; made on demand */
} Text;

struct FirstUses {
    Dependencies *dependencies;
    const SymbolTable *symbols;
    const View *shared;
    GArray *texts; /* Text */
};

static RankSpan span_of(const View *view, guint32 file)
{
    Rank start = view_rank_in_file(view, file, 0);
    return (RankSpan){start, start ? view_rank_in_file(view, file, G_MAXUINT) : 0};
}

FirstUses *first_uses_new(Dependencies *dependencies, const SymbolTable *symbols,
                          const View *shared)
{
    FirstUses *uses = g_new(FirstUses, 1);
    *uses = (FirstUses){dependencies, symbols, shared, g_array_new(FALSE, FALSE, sizeof(Text))};
    for (guint32 file = 0; file < shared->graph->files->len; file++) {
        Text text = {file, span_of(shared, file), NULL};
        if (text.span.start && !graph_file(shared->graph, file)->is_standard)
            g_array_append_val(uses->texts, text);
    }
    return uses;
}

void first_uses_free(FirstUses *uses)
{
    FOR_EACH_VALUE (Text, text, uses->texts)
        g_clear_pointer(&text->mentions, g_hash_table_unref);
    g_array_unref(uses->texts);
    g_free(uses);
}

/* An alias or a helper beside a template may lead to it, so a template is known by its file.
 * That is NO_INDEX for any, and `argument` is 0 for any. */
static gpointer mention_key(guint32 template_file, Name argument, bool is_by_value)
{
    guint64 parts[] = {template_file, argument, is_by_value};
    return NAME_KEY(XXH3_64bits(parts, sizeof parts));
}

static void note_mention(const Text *text, gpointer key, guint offset)
{
    if (!g_hash_table_contains(text->mentions, key))
        g_hash_table_insert(text->mentions, key, GUINT_TO_POINTER(offset + 1));
}

/* By what follows a type: whether it is more than pointed to, taken or returned. */
static bool is_by_value(Lexer rest)
{
    Token next = lexer_next(&rest);
    if (token_is(next, "const"))
        next = lexer_next(&rest);
    if (next.kind != TOKEN_NAME)
        return !token_is(next, "&") && !token_is(next, "*");
    next = lexer_next(&rest);
    return !next.length || !strchr("(,)", *next.text);
}

/* `lexer` stands before the "<" after a template's name. */
static void read_mention(const Text *text, guint32 template_file, Lexer lexer, guint offset)
{
    enum {
        ARGUMENTS_REACH = 1024 /* in bytes; a "<" may be an operator that nothing closes */
    };
    note_mention(text, mention_key(template_file, 0, false), offset);
    lexer.end = lexer.at + MIN(lexer.end - lexer.at, ARGUMENTS_REACH);
    Token arguments = brackets_next(&lexer);
    Lexer inside = lexer_start(arguments.text, arguments.length);
    for (Token token; (token = lexer_next(&inside)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_NAME)
            continue;
        note_mention(text, mention_key(template_file, name_of_token(token), false), offset);
        if (is_by_value(lexer)) {
            note_mention(text, mention_key(template_file, name_of_token(token), true), offset);
            note_mention(text, mention_key(NO_INDEX, name_of_token(token), true), offset);
        }
    }
}

static void read_mentions(const FirstUses *uses, Text *text)
{
    text->mentions = name_table_new();
    Lexer lexer = dependencies_read_file(uses->dependencies, text->file);
    for (Token token, name = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END; name = token) {
        if (name.kind != TOKEN_NAME || !token_is(token, "<"))
            continue;
        guint32 last = NO_INDEX;
        for (const Declaration *each = symbols_last_named(uses->symbols, name_of_token(name)); each;
             each = symbols_previous(uses->symbols, each))
            if (each->is_first && each->kind == DECLARES_NAME && each->spot.file != last)
                read_mention(text, last = each->spot.file,
                             (Lexer){lexer.start, token.text, lexer.end},
                             (guint)(name.text - lexer.start));
    }
}

/* NO_INDEX if there is none. */
static guint first_mention(const FirstUses *uses, Text *text, Amendment amendment)
{
    if (!text->mentions)
        read_mentions(uses, text);
    gpointer key =
        mention_key(amendment.template ? amendment.template->first_declared.file : NO_INDEX,
                    amendment.argument ? amendment.argument->name : 0,
                    amendment.kind == AMENDS_BY_DEFINITION || !amendment.template);
    return GPOINTER_TO_UINT(g_hash_table_lookup(text->mentions, key)) - 1;
}

static Rank rank_of(const View *view, Spot spot)
{
    return view_rank_in_file(view, spot.file, spot.offset);
}

/* Where the template and its argument can first be used together. */
static Rank first_chance(const View *view, Amendment amendment)
{
    return MAX(amendment.template ? rank_of(view, amendment.template->first_declared) : 0,
               amendment.argument ? rank_of(view, amendment.argument->first_declared) : 0);
}

RankSpan *first_uses_spans(const FirstUses *uses, const View *alone)
{
    RankSpan *spans = g_new(RankSpan, uses->texts->len + 1);
    for (guint i = 0; i < uses->texts->len; i++)
        spans[i] = span_of(alone, g_array_index(uses->texts, Text, i).file);
    return spans;
}

/* Whether some of a file lies between the first chance and the amendment in one view, and is not
 * all before the amendment in the other. */
static bool may_cross(RankSpan one, RankSpan window, RankSpan other, Rank other_until)
{
    return one.start && one.start < window.end && one.end > window.start &&
           (!other.end || other.end > other_until);
}

bool first_uses_differ(FirstUses *uses, const View *alone, const RankSpan *spans,
                       Amendment amendment)
{
    const View *shared = uses->shared;
    RankSpan window = {first_chance(alone, amendment), rank_of(alone, amendment.spot)};
    RankSpan shared_window = {first_chance(shared, amendment), rank_of(shared, amendment.spot)};
    bool is_silent = amendment.kind == AMENDS_BY_PARTIAL;
    if (!window.end ||
        (amendment.argument && amendment.argument->first_declared.file == amendment.spot.file))
        return false;
    for (guint i = 0; i < uses->texts->len; i++) {
        Text *text = &g_array_index(uses->texts, Text, i);
        if (text->file == amendment.spot.file ||
            !(may_cross(spans[i], window, text->span, shared_window.end) ||
              (is_silent && may_cross(text->span, shared_window, spans[i], window.end))))
            continue;
        Spot use = {text->file, first_mention(uses, text, amendment)};
        if (use.offset == NO_INDEX)
            continue;
        bool leads_alone = spans[i].start && rank_of(alone, use) < window.end;
        bool leads_shared = rank_of(shared, use) < shared_window.end;
        if (leads_alone != leads_shared && (leads_alone || is_silent))
            return true;
    }
    return false;
}
