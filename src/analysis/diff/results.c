#include "analysis/diff/results.h"

#include <string.h>

#include "analysis/diff/attempts.h"
#include "support/arrays.h"
#include "support/lexer.h"

typedef struct {
    const char *code;
    bool is_put_to_old;
    TypeResult old, new;
} QueryPair;

struct Results {
    const Request *old, *new;
    GStringChunk *texts;
    GHashTable *pairs;                 /* code -> QueryPair */
    GArray *old_queries, *new_queries; /* Attempt: those that have yet to be put */
    guint rounds;
};

const TypeResult unknown_type_result;

static void pair_free(QueryPair *pair)
{
    type_result_clear(&pair->old);
    type_result_clear(&pair->new);
    g_free(pair);
}

Results *results_new(const Request *old, const Request *new)
{
    Results *results = g_new(Results, 1);
    *results = (Results){
        old,
        new,
        g_string_chunk_new(1 << 16),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)pair_free),
        g_array_new(FALSE, FALSE, sizeof(Attempt)),
        g_array_new(FALSE, FALSE, sizeof(Attempt)),
        0,
    };
    return results;
}

void results_free(Results *results)
{
    g_hash_table_unref(results->pairs);
    g_array_unref(results->old_queries);
    g_array_unref(results->new_queries);
    g_string_chunk_free(results->texts);
    g_free(results);
}

bool results_have_old_headers(const Results *results)
{
    return results && results->old;
}

/* A stored document may hold any text. None of it may end its line's declaration, or reach into the
 * next line, or be a directive. */
static bool stays_in_its_line(const char *text, bool may_declare)
{
    if (strpbrk(text, may_declare ? "#\\" : ";#\\") || strstr(text, "/*") || strstr(text, "//") ||
        strstr(text, "_Pragma") || strstr(text, "<%") || strstr(text, "%:") || strstr(text, "R\""))
        return false;
    g_autoptr(GString) open = g_string_new(NULL);
    Lexer lexer = lexer_start(text, strlen(text));
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        char last = token.text[token.length - 1];
        if (token.kind == TOKEN_QUOTED && (token.length < 2 || last != *token.text))
            return false;
        if (token.kind == TOKEN_PUNCTUATION && strchr("([{", last))
            g_string_append_c(open, last == '(' ? ')' : last == '[' ? ']' : '}');
        if (token.kind != TOKEN_PUNCTUATION || !strchr(")]}", last))
            continue;
        if (!open->len || open->str[open->len - 1] != last)
            return false;
        g_string_truncate(open, open->len - 1);
    }
    return !open->len;
}

static const char *keep(const Results *results, const char *text)
{
    return text ? g_string_chunk_insert_const(results->texts, text) : NULL;
}

static QueryPair *add_pair(Results *results, const char *key, Attempt attempt)
{
    QueryPair *pair = g_new0(QueryPair, 1);
    pair->code = keep(results, key);
    g_hash_table_insert(results->pairs, (char *)pair->code, pair);
    attempt.best = &pair->new;
    g_array_append_val(results->new_queries, attempt);
    return pair;
}

static Verdict verdict_of(const QueryPair *pair, bool is_use)
{
    const TypeResult *old = &pair->old, *new = &pair->new;
    if (!new->is_known)
        return VERDICT_UNKNOWN;
    if (new->compiles)
        return VERDICT_COMPILES;
    bool failed_before = old->is_known && !old->compiles;
    return is_use && failed_before ? VERDICT_NEVER_COMPILED : VERDICT_BROKEN;
}

static UseResult ask(Results *results, Home home, const char *code, bool is_use)
{
    QueryPair *pair = results ? g_hash_table_lookup(results->pairs, code) : NULL;
    if (results && !pair && stays_in_its_line(code, code_declares(code)))
        pair = add_pair(results, code,
                        (Attempt){keep(results, home.new_file), .code = keep(results, code)});
    if (!pair)
        return NO_RESULT;
    if (is_use && results->old && !pair->is_put_to_old) {
        Attempt attempt = {keep(results, home.old_file), pair->code, .best = &pair->old};
        g_array_append_val(results->old_queries, attempt);
        pair->is_put_to_old = true;
    }
    return (UseResult){verdict_of(pair, is_use), pair->code, &pair->new, &pair->old};
}

UseResult result_of_use(Results *results, Home home, const char *code)
{
    return ask(results, home, code, true);
}

UseResult result_of_code(Results *results, Home home, const char *code)
{
    return ask(results, home, code, false);
}

UseResult result_of_include(Results *results, const char *header, const char *included)
{
    g_autofree char *key = g_strdup_printf("#%s\n%s", header, included);
    const QueryPair *pair = g_hash_table_lookup(results->pairs, key);
    if (!pair)
        pair = add_pair(results, key,
                        (Attempt){keep(results, header), .included = keep(results, included)});
    return (UseResult){verdict_of(pair, false), NULL, &pair->new, &pair->old};
}

guint results_count_new(const Results *results)
{
    return results ? results->new_queries->len + results->old_queries->len : 0;
}

guint results_count_unanswered(const Results *results)
{
    guint count = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, results->pairs);
    for (void *pair; g_hash_table_iter_next(&each, NULL, &pair);)
        count += !((const QueryPair *)pair)->new.is_known;
    return count;
}

guint results_count_rounds(const Results *results)
{
    return results->rounds;
}

bool results_are_mute(const Results *results)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, results->pairs);
    for (void *pair; g_hash_table_iter_next(&each, NULL, &pair);)
        if (((const QueryPair *)pair)->new.meaning)
            return false;
    return results_count_unanswered(results) > 0;
}

bool results_gather(Results *results, const char *preamble, GError **error)
{
    if (!results_count_new(results))
        return true;
    Attempts old = {results->old_queries, NULL}, new = {results->new_queries, preamble};
    QuerySpec specs[2] = {attempts_prepare(results->new, &new)};
    if (results->old)
        specs[1] = attempts_prepare(results->old, &old);
    bool is_gathered = query_batches_run(specs, results->old ? 2 : 1, error);
    results->rounds++;
    g_array_set_size(results->new_queries, 0);
    g_array_set_size(results->old_queries, 0);
    return is_gathered;
}

UseResult result_worse(UseResult first, UseResult second)
{
    bool is_worse = second.verdict == VERDICT_BROKEN || second.verdict == VERDICT_UNKNOWN;
    return is_worse && first.verdict != VERDICT_BROKEN ? second : first;
}

char *result_witness(UseResult result)
{
    return code_declares(result.code) ? g_strdup(result.code)
                                      : g_strconcat(USE_ALIAS, result.code, ";", NULL);
}
