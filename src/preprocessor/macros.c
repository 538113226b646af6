#include "preprocessor/macros.h"

#include <string.h>

#include "support/arrays.h"

/* An #if whose #endif is still to come. */
typedef struct {
    guint outer_tests; /* how many of the open tests belong to the conditions around it */
    bool is_decided;   /* a branch was taken, or the whole is skipped */
} Condition;

typedef struct {
    MacroTable *table;
    const RecordedPass *source;
    Point at;
    bool is_standard;
    GArray *open;       /* Condition */
    GArray *open_tests; /* guint: the tests of those */
    bool is_packing;    /* a #pragma pack is in force */
} Scan;

static bool contains_name(const GArray *names, Name name)
{
    FOR_EACH_VALUE (const Name, known, names)
        if (*known == name)
            return true;
    return false;
}

static void read_body(MacroTable *table, Lexer *lexer, MacroChange *change)
{
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(Name));
    bool in_parameters = change->takes_arguments;
    for (Token token, previous = {0}; lexer_next_on_line(lexer, &token); previous = token) {
        Name word = name_of_token(token);
        change->definition = change->definition * 31 + word;
        change->pastes |= token_is(token, "#") && token_is(previous, "#");
        in_parameters &= !token_is(token, ")");
        if (in_parameters)
            g_array_append_val(parameters, word);
        else if ((token.kind == TOKEN_NAME || token.kind == TOKEN_NUMBER) &&
                 !contains_name(parameters, word))
            g_array_append_val(table->words, word);
    }
    change->word_count = table->words->len - change->first_word;
}

static void add_change(const Scan *scan, MacroChange change)
{
    change.at = scan->at;
    change.was_skipped = scan->source && pass_skipped(scan->source, scan->at.offset);
    g_array_append_val(scan->table->changes, change);
}

static void read_change(const Scan *scan, Lexer lexer, bool defines)
{
    Token name;
    if (!lexer_next_on_line(&lexer, &name))
        return;
    MacroChange change = {.name = name_of_token(name),
                          .definition = defines,
                          .first_word = scan->table->words->len,
                          .takes_arguments = lexer.at < lexer.end && *lexer.at == '('};
    if (defines && !scan->is_standard)
        read_body(scan->table, &lexer, &change);
    add_change(scan, change);
}

static void note_packing(Scan *scan)
{
    if (scan->is_packing)
        add_change(scan, (MacroChange){.name = PACKING, .definition = 1});
    scan->is_packing = false;
}

/* A #pragma, or the #define that was just read, which may hold a _Pragma. */
static void read_pragma(Scan *scan, Lexer lexer, bool is_macro)
{
    const char *line_end = memchr(lexer.at, '\n', (size_t)(lexer.end - lexer.at));
    size_t length = (size_t)((line_end ? line_end : lexer.end) - lexer.at);
    if (scan->is_standard || pass_skipped(scan->source, scan->at.offset) ||
        (!memmem(lexer.at, length, "pack", 4) && !memmem(lexer.at, length, "pop_macro", 9)))
        return;
    const GArray *changes = scan->table->changes;
    for (Token token, name; lexer_next_on_line(&lexer, &token);) {
        bool packs = token_is(token, "pack") || g_str_has_prefix(token.text, "\"pack");
        if (packs && is_macro) {
            g_array_index(changes, MacroChange, changes->len - 1).packs = true;
        } else if (packs) {
            Lexer ahead = lexer;
            lexer_next(&ahead);
            Token argument = lexer_next(&ahead);
            scan->is_packing = !token_is(argument, "pop") && !token_is(argument, ")");
        }
        /* It restores who knows what, so its definition is like no other. */
        if (token_is(token, "pop_macro") && lexer_next_on_line(&lexer, &name) &&
            lexer_next_on_line(&lexer, &name) && name.length > 2)
            add_change(scan, (MacroChange){.name = name_hash(name.text + 1, name.length - 2),
                                           .definition = changes->len + 2});
    }
}

static void read_condition(const Scan *scan, Lexer lexer, bool only_existence)
{
    Condition *condition = &g_array_index(scan->open, Condition, scan->open->len - 1);
    if (condition->is_decided)
        return;
    bool after_defined = false;
    for (Token token; lexer_next_on_line(&lexer, &token);) {
        if (token.kind == TOKEN_NAME && !token_is(token, "defined")) {
            MacroTest test = {name_of_token(token), scan->at, G_MAXUINT32,
                              only_existence || after_defined, false};
            g_array_append_val(scan->open_tests, scan->table->tests->len);
            g_array_append_val(scan->table->tests, test);
        }
        after_defined = token_is(token, "defined") || (after_defined && token_is(token, "("));
    }
    /* A skipped stretch ends somewhere in the directive that ends it, so look just past that. */
    const char *next = lexer_peek(lexer).text;
    condition->is_decided = !pass_skipped(scan->source, (size_t)(next - scan->source->text));
}

static MacroTest *open_test(const Scan *scan, guint index)
{
    return &g_array_index(scan->table->tests, MacroTest,
                          g_array_index(scan->open_tests, guint, index));
}

static void close_condition(const Scan *scan)
{
    guint outer = g_array_index(scan->open, Condition, scan->open->len - 1).outer_tests;
    for (guint i = outer; i < scan->open_tests->len; i++)
        open_test(scan, i)->end = scan->at.offset;
    g_array_set_size(scan->open_tests, outer);
    g_array_set_size(scan->open, scan->open->len - 1);
}

static void note_include(Scan *scan)
{
    for (guint i = 0; i < scan->open_tests->len; i++)
        open_test(scan, i)->governs_include = true;
    note_packing(scan);
}

static void read_directive(Scan *scan)
{
    Lexer lexer = pass_directive(scan->source, scan->at.offset);
    Token word;
    if (!lexer_next_on_line(&lexer, &word))
        return;
    bool is_if = g_str_has_prefix(word.text, "if"), is_elif = g_str_has_prefix(word.text, "elif");
    if (is_if) {
        Condition condition = {scan->open_tests->len, pass_skipped(scan->source, scan->at.offset)};
        g_array_append_val(scan->open, condition);
    }
    if (token_is(word, "define") || token_is(word, "undef"))
        read_change(scan, lexer, token_is(word, "define"));
    if (token_is(word, "define") || token_is(word, "pragma"))
        read_pragma(scan, lexer, token_is(word, "define"));
    else if ((is_if || is_elif) && scan->open->len)
        read_condition(scan, lexer, word.text[word.length - 2] == 'e');
    else if (token_is(word, "endif") && scan->open->len)
        close_condition(scan);
    else if (g_str_has_prefix(word.text, "include"))
        note_include(scan);
}

static void read_options(const Scan *scan, const GPtrArray *flags)
{
    for (guint i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];
        if (!g_str_has_prefix(flag, "-D"))
            continue;
        const char *text = flag[2] || i + 1 == flags->len ? flag + 2 : flags->pdata[++i];
        g_autofree char *directive = g_strconcat("define ", text, NULL);
        Lexer lexer = lexer_start(directive, strlen(directive));
        lexer_next(&lexer);
        read_change(scan, lexer, true);
    }
}

/* The Names of the macros that pack, and of those that mention one. */
static GHashTable *find_packing_macros(const MacroTable *table)
{
    GHashTable *names = name_table_new();
    for (guint count = G_MAXUINT; count != g_hash_table_size(names);) {
        count = g_hash_table_size(names);
        FOR_EACH_VALUE (const MacroChange, change, table->changes) {
            bool packs = change->packs;
            for (guint32 i = 0; count && i < change->word_count; i++)
                packs |= g_hash_table_contains(
                    names, NAME_KEY(g_array_index(table->words, Name, change->first_word + i)));
            if (packs)
                g_hash_table_add(names, NAME_KEY(change->name));
        }
    }
    return names;
}

static bool begins_statement(const char *text, guint offset)
{
    while (offset && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
        offset--;
    return !offset || strchr("\r\n;{}/\xBF", text[offset - 1]); /* or a comment or a BOM ends */
}

static void read_expansions(Scan *scan, const IncludeGraph *graph, const GArray *record)
{
    g_autoptr(GHashTable) packing = find_packing_macros(scan->table);
    g_autoptr(GHashTable) called = name_table_new();
    for (guint i = 1; i < record->len; i++) {
        const RecordedPass *source = scan->source = &g_array_index(record, RecordedPass, i);
        scan->at = (Point){graph->passes->len - record->len + i, 0};
        bool is_standard = graph_is_standard(graph, scan->at.pass);
        g_hash_table_remove_all(called);
        FOR_EACH_VALUE (const guint, offset, source->expansions) {
            bool is_call = !is_standard && begins_statement(source->text, *offset);
            if (!is_call && !g_hash_table_size(packing))
                continue;
            Lexer lexer = lexer_start(source->text + *offset, source->length - *offset);
            MacroCall call = {name_of_token(lexer_next(&lexer)), {scan->at.pass, *offset}};
            scan->is_packing |= g_hash_table_contains(packing, NAME_KEY(call.name));
            if (is_call && g_hash_table_add(called, NAME_KEY(call.name)))
                g_array_append_val(scan->table->calls, call);
        }
        note_packing(scan);
    }
}

void macros_read(MacroTable *table, const IncludeGraph *graph, const GArray *record,
                 const GPtrArray *flags)
{
    guint32 first_pass = graph->passes->len - record->len;
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Condition));
    g_autoptr(GArray) open_tests = g_array_new(FALSE, FALSE, sizeof(guint));
    Scan scan = {table, NULL, {NO_INDEX, 0}, false, open, open_tests, false};
    if (flags)
        read_options(&scan, flags);
    for (guint i = 1; i < record->len; i++) {
        scan.source = &g_array_index(record, RecordedPass, i);
        scan.at.pass = first_pass + i;
        scan.is_standard = graph_is_standard(graph, scan.at.pass);
        g_array_set_size(open, 0);
        g_array_set_size(open_tests, 0);
        if (graph_pass(graph, scan.at.pass)->is_repeat)
            continue;
        FOR_EACH_VALUE (const guint, offset, scan.source->directives) {
            scan.at.offset = *offset;
            read_directive(&scan);
        }
        note_packing(&scan);
        for (guint j = 0; !scan.is_standard && j < scan.source->skipped->len; j++) {
            SkippedRange range = g_array_index(scan.source->skipped, SkippedRange, j);
            Skip skip = {{scan.at.pass, range.start}, range.end};
            g_array_append_val(table->skips, skip);
        }
    }
    read_expansions(&scan, graph, record);
}

/* The last Skip that starts in the point's pass, and not after it; or NULL. */
static const Skip *find_skip(const MacroTable *table, Point at)
{
    guint low = 0, high = table->skips->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        Point start = g_array_index(table->skips, Skip, middle).start;
        if (start.pass < at.pass || (start.pass == at.pass && start.offset <= at.offset))
            low = middle + 1;
        else
            high = middle;
    }
    const Skip *last = low ? &g_array_index(table->skips, Skip, low - 1) : NULL;
    return last && last->start.pass == at.pass ? last : NULL;
}

guint macros_end_of_skip(const MacroTable *table, Point start)
{
    const Skip *skip = find_skip(table, start);
    return skip && skip->start.offset == start.offset ? skip->end : 0;
}

bool macros_was_skipped(const MacroTable *table, Point at)
{
    const Skip *skip = find_skip(table, at);
    return skip && at.offset < skip->end;
}

static void add_piece(GArray *pieces, Name piece)
{
    enum {
        PIECE_LIMIT = 256 /* only a preprocessor library has more, and its macros are its own */
    };
    if (pieces->len < PIECE_LIMIT && !contains_name(pieces, piece))
        g_array_append_val(pieces, piece);
}

void macros_add_pasted(const MacroTable *table, GArray *names)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Name));
    FOR_EACH_VALUE (const Name, name, names)
        add_piece(pieces, *name);
    g_array_set_size(names, 1);
    bool pastes = false;
    for (guint expanded = 0, paired = 0;
         expanded < pieces->len || (pastes && paired < pieces->len);) {
        if (expanded < pieces->len) {
            guint32 index = macros_find(table, g_array_index(pieces, Name, expanded++));
            for (; index != NO_INDEX; index = macro_change(table, index)->previous) {
                const MacroChange *change = macro_change(table, index);
                pastes |= change->pastes;
                for (guint32 i = 0; i < change->word_count; i++)
                    add_piece(pieces, g_array_index(table->words, Name, change->first_word + i));
            }
            continue;
        }
        Name piece = g_array_index(pieces, Name, paired++);
        for (guint i = 0; i < 2 * paired; i++) {
            Name other = g_array_index(pieces, Name, i / 2);
            Name whole = i % 2 ? name_paste(piece, other) : name_paste(other, piece);
            if (macros_find(table, whole) != NO_INDEX && !contains_name(names, whole)) {
                g_array_append_val(names, whole);
                add_piece(pieces, whole);
            }
        }
    }
}
