#include "analysis/diff/results.h"

#include <string.h>

#include "extract/query_batch.h"
#include "support/arrays.h"
#include "support/lexer.h"

typedef struct {
    Probe old_probe, new_probe; /* the former has no type unless the old headers are asked */
    Reply old_reply, new_reply;
} Question;

struct Evidence {
    const Request *old, *new;
    GStringChunk *texts;
    GHashTable *questions;              /* type -> Question */
    GPtrArray *old_probes, *new_probes; /* those that have yet to be put */
};

const Reply no_reply;

static void question_free(Question *question)
{
    reply_clear(&question->old_reply);
    reply_clear(&question->new_reply);
    g_free(question);
}

Evidence *evidence_new(const Request *old, const Request *new)
{
    Evidence *evidence = g_new(Evidence, 1);
    *evidence = (Evidence){
        old,
        new,
        g_string_chunk_new(1 << 16),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)question_free),
        g_ptr_array_new(),
        g_ptr_array_new(),
    };
    return evidence;
}

void evidence_free(Evidence *evidence)
{
    g_hash_table_unref(evidence->questions);
    g_ptr_array_unref(evidence->old_probes);
    g_ptr_array_unref(evidence->new_probes);
    g_string_chunk_free(evidence->texts);
    g_free(evidence);
}

bool evidence_has_old_headers(const Evidence *evidence)
{
    return evidence && evidence->old;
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

static const char *keep(const Evidence *evidence, const char *text)
{
    return text ? g_string_chunk_insert(evidence->texts, text) : NULL;
}

static Question *add_question(Evidence *evidence, Home home, Probe probe)
{
    Question *question = g_new0(Question, 1);
    question->new_probe = (Probe){
        .type = keep(evidence, probe.type), .header = home.new_file, .reply = &question->new_reply};
    if (!evidence->old && probe.control_declarations &&
        stays_in_its_line(probe.control_declarations, true)) {
        question->new_probe.control_declarations = keep(evidence, probe.control_declarations);
        question->new_probe.control_expression = keep(evidence, probe.control_expression);
    }
    g_hash_table_insert(evidence->questions, (char *)question->new_probe.type, question);
    g_ptr_array_add(evidence->new_probes, &question->new_probe);
    return question;
}

static Verdict verdict_of(const Question *question, bool is_use)
{
    const Reply *old = &question->old_reply, *new = &question->new_reply;
    if (!new->is_known)
        return VERDICT_UNKNOWN;
    if (new->compiles)
        return VERDICT_COMPILES;
    bool failed_before = old->is_known ? !old->compiles : new->fails_control;
    return is_use && failed_before ? VERDICT_NEVER_COMPILED : VERDICT_BROKEN;
}

static Testimony ask(Evidence *evidence, Home home, Probe probe, bool is_use)
{
    Question *question = evidence ? g_hash_table_lookup(evidence->questions, probe.type) : NULL;
    if (evidence && !question && stays_in_its_line(probe.type, false))
        question = add_question(evidence, home, probe);
    if (!question)
        return NO_TESTIMONY;
    if (is_use && evidence->old && !question->old_probe.type) {
        question->old_probe = (Probe){.type = question->new_probe.type,
                                      .header = home.old_file,
                                      .reply = &question->old_reply};
        g_ptr_array_add(evidence->old_probes, &question->old_probe);
    }
    return (Testimony){verdict_of(question, is_use), question->new_probe.type, &question->new_reply,
                       &question->old_reply};
}

Testimony evidence_of_use(Evidence *evidence, Home home, Probe probe)
{
    return ask(evidence, home, probe, true);
}

Testimony evidence_of_type(Evidence *evidence, Home home, const char *type)
{
    return ask(evidence, home, (Probe){.type = type}, false);
}

guint evidence_count_new(const Evidence *evidence)
{
    return evidence ? evidence->new_probes->len : 0;
}

guint evidence_count_unanswered(const Evidence *evidence)
{
    guint count = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, evidence->questions);
    for (void *question; g_hash_table_iter_next(&each, NULL, &question);)
        count += !((const Question *)question)->new_reply.is_known;
    return count;
}

bool evidence_gather(Evidence *evidence, GError **error)
{
    Trial trials[] = {{evidence->new, evidence->new_probes}, {evidence->old, evidence->old_probes}};
    bool is_gathered = trials_run(trials, evidence->old ? 2 : 1, error);
    g_ptr_array_set_size(evidence->new_probes, 0);
    g_ptr_array_set_size(evidence->old_probes, 0);
    return is_gathered;
}

Testimony testimony_worse(Testimony first, Testimony second)
{
    bool is_worse = second.verdict == VERDICT_BROKEN || second.verdict == VERDICT_UNKNOWN;
    return is_worse && first.verdict != VERDICT_BROKEN ? second : first;
}

char *testimony_witness(Testimony testimony)
{
    return g_strdup_printf("using use = %s;", testimony.type);
}
