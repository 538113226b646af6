#include "python/trial_setup.h"

#include <string.h>

#include "extract/query_batch.h"
#include "flags/stored_flags.h"
#include "model/names.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "clang/parse/bodies.h"

typedef struct Question {
    BodyQuery query;
    TrialResult guess;
    bool is_answered;
    /* Whether the headers show the class at all. If they clash, they may not. */
    const struct Question *premise;
} Question;

struct Trial {
    const Document *document;
    const TrialSetup *setup;
    GPtrArray *headers;    /* Header */
    GPtrArray *filenames;  /* char *: as the document has each of those */
    GHashTable *questions; /* statement -> Question */
    GPtrArray *pending;    /* Question */
    GHashTable *defining;  /* the resolved paths of the files that have definitions for others */
    GPtrArray *definition_headers;
    GHashTable *preambles; /* a Header's flags -> Preamble */
    bool is_exact, has_failed, is_for_hints;
};

static void header_free(Header *header)
{
    g_free(header->path);
    g_free(header->resolved);
    g_ptr_array_unref(header->flags);
    g_free(header);
}

static void question_free(Question *question)
{
    g_free(question->query.statement);
    g_clear_pointer(&question->query.callee, function_free);
    g_free(question);
}

/* Headers with equal flags must hold the same array. */
static void add_header(Trial *trial, const Record *record, GHashTable *flags_by_text)
{
    const TrialSetup *setup = trial->setup;
    g_autoptr(GPtrArray) flags = stored_flags_read(record, setup->root, setup->own_flags);
    g_autofree char *text = strings_join(flags, "\n");
    if (!g_hash_table_contains(flags_by_text, text)) {
        g_hash_table_insert(flags_by_text, g_strdup(text), flags);
        g_hash_table_insert(trial->preambles, flags, preamble_new());
    }
    Header *header = g_new(Header, 1);
    header->path = path_in(setup->root, record->filename);
    header->resolved = path_resolve(header->path);
    header->flags = g_ptr_array_ref(g_hash_table_lookup(flags_by_text, text));
    g_ptr_array_add(trial->headers, header);
    strings_add(trial->filenames, record->filename);
    trial->is_exact &= record->flags != NULL;
    trial->has_failed |= !g_file_test(header->path, G_FILE_TEST_IS_REGULAR);
}

Trial *trial_new(const Document *document, const TrialSetup *setup)
{
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){
        .document = document,
        .setup = setup,
        .headers = ARRAY_OF(header_free),
        .filenames = strings_new(),
        .questions =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)question_free),
        .pending = g_ptr_array_new(),
        .defining = string_set_new(),
        .definition_headers = strings_new(),
        .preambles = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)preamble_free),
        .is_exact = true,
    };
    g_autoptr(GHashTable) flags_by_text = string_set_new();
    FOR_EACH (const Record, record, document->records)
        if (!record->is_unrequested)
            add_header(trial, record, flags_by_text);
    return trial;
}

void trial_free(Trial *trial)
{
    g_ptr_array_unref(trial->headers);
    g_ptr_array_unref(trial->filenames);
    g_hash_table_unref(trial->questions);
    g_ptr_array_unref(trial->pending);
    g_hash_table_unref(trial->defining);
    g_ptr_array_unref(trial->definition_headers);
    g_hash_table_unref(trial->preambles);
    g_free(trial);
}

bool trial_has_failed(const Trial *trial)
{
    return trial->has_failed;
}

bool trial_is_exact(const Trial *trial)
{
    return trial && trial->is_exact && !trial->has_failed;
}

const GPtrArray *trial_definition_headers(const Trial *trial)
{
    return trial ? trial->definition_headers : NULL;
}

const char *trial_reason(TrialResult outcome)
{
    return outcome == TRIAL_FAILS ? "it doesn't compile"
                                  : "it needs something that is declared, but not defined";
}

/* Asking */

/* Takes `statement`. */
static Question *question_for(Trial *trial, char *statement, const char *name, TrialResult guess)
{
    Question *question = g_hash_table_lookup(trial->questions, statement);
    if (question) {
        g_free(statement);
        return question;
    }
    g_autofree char *scope = name_outermost_scope(name);
    question = g_new(Question, 1);
    *question = (Question){.query = {.statement = statement, .scope = g_intern_string(scope)},
                           .guess = guess};
    g_hash_table_insert(trial->questions, statement, question);
    g_ptr_array_add(trial->pending, question);
    return question;
}

static TrialResult result_of(const Trial *trial, const Question *question)
{
    const BodyQuery *query = &question->query;
    if (!question->is_answered || (question->premise && !question->premise->query.compiles))
        return question->guess;
    if (query->compiles && !query->fails && query->is_undefined)
        return TRIAL_UNDEFINED;
    if (!trial->is_exact)
        return question->guess;
    return query->compiles && !query->fails ? TRIAL_WORKS : TRIAL_FAILS;
}

TrialResult trial_ask(Trial *trial, const Class *class, const char *name, TrialResult guess,
                      const char *format, ...)
{
    if (!trial || trial->has_failed)
        return guess;
    va_list values;
    va_start(values, format);
    Question *question = question_for(trial, g_strdup_vprintf(format, values), name, guess);
    va_end(values);
    if (class && !question->premise)
        question->premise =
            question_for(trial, g_strdup_printf("(void)sizeof(%s);", name), name, TRIAL_WORKS);
    return result_of(trial, question);
}

Function *trial_callee(Trial *trial, const char *qualified_name, const char *statement)
{
    if (!trial_is_exact(trial))
        return NULL;
    Question *question = question_for(trial, g_strdup(statement), qualified_name, TRIAL_FAILS);
    question->query.wants_callee = true;
    Function *callee = result_of(trial, question) == TRIAL_WORKS ? question->query.callee : NULL;
    if (callee && !callee->name) {
        g_autofree char *template = name_without_function_arguments(qualified_name);
        callee->qualified_name = g_strdup(qualified_name);
        callee->name = g_strdup(qualified_name + (name_last_part(template) - template));
    }
    return callee;
}

/* Running */

/* The file beside a header that has its definitions, if the header leaves it to its users. The
 * suffix takes the place of the header's extension. */
static char *find_inline_header(const Trial *trial, const char *path)
{
    static const char *const infixes[] = {"-inl", "_inl", ".inl", "-impl", "_impl"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(infixes); i++) {
        g_autofree char *sibling =
            g_strdup_printf("%.*s%s%s", (int)(extension - path), path, infixes[i], extension);
        g_autofree char *name = g_path_get_basename(sibling);
        g_autofree char *text = NULL;
        bool is_wanted = g_file_test(sibling, G_FILE_TEST_IS_REGULAR) &&
                         g_file_get_contents(path, &text, NULL, NULL);
        g_autofree char *quoted = g_regex_escape_string(name, -1);
        g_autofree char *inclusion = g_strconcat("#\\s*include.*", quoted, NULL);
        is_wanted = is_wanted && !g_regex_match_simple(inclusion, text, G_REGEX_RAW, 0);
        FOR_EACH (const Header, header, trial->headers)
            is_wanted = is_wanted && !g_str_equal(header->resolved, sibling);
        if (is_wanted)
            return g_steal_pointer(&sibling);
    }
    return NULL;
}

static void fill(QueryBatch *batch)
{
    const Trial *trial = batch->spec->data;
    FOR_EACH (const Header, header, batch->headers) {
        char *sibling = find_inline_header(trial, header->resolved);
        if (sibling)
            g_ptr_array_add(batch->more_includes, sibling);
    }
    FOR_EACH (const Question, question, trial->pending)
        g_array_append_val(batch->queries, question->query);
}

static bool ask(QueryBatch *batch, MainFile *main_file)
{
    const Trial *trial = batch->spec->data;
    const Header *header = batch->headers->pdata[0];
    return bodies_ask(
        main_file, batch->flag_set->flags, batch->queries,
        (BodyOptions){.symbols = trial->setup->symbols,
                      .may_give_up = trial->is_for_hints,
                      .preamble = g_hash_table_lookup(trial->preambles, header->flags)});
}

/* A batch of other headers may know nothing of a statement's class. */
static void conclude(const QueryBatch *batch)
{
    Trial *trial = batch->spec->data;
    trial->has_failed |= !batch->is_final;
    for (guint i = 0; i < batch->queries->len; i++) {
        const BodyQuery *result = &g_array_index(batch->queries, BodyQuery, i);
        BodyQuery *query = &((Question *)trial->pending->pdata[i])->query;
        if (result->compiles)
            query->is_undefined = result->is_undefined && (!query->compiles || query->is_undefined);
        query->compiles |= result->compiles;
        query->fails |= result->fails;
        g_autoptr(Function) callee = result->callee;
        if (!query->callee)
            query->callee = g_steal_pointer(&callee);
        g_autoptr(GPtrArray) definitions = result->definitions;
        FOR_EACH (const char, path, definitions)
            g_hash_table_add(trial->defining, path_resolve(path));
    }
}

static void list_definition_headers(Trial *trial)
{
    g_ptr_array_set_size(trial->definition_headers, 0);
    for (guint i = 0; i < trial->headers->len; i++) {
        const Header *header = trial->headers->pdata[i];
        const char *filename = trial->filenames->pdata[i];
        g_autofree char *sibling = find_inline_header(trial, header->resolved);
        bool has_sibling = sibling && g_hash_table_contains(trial->defining, sibling);
        if (has_sibling || g_hash_table_contains(trial->defining, header->resolved))
            strings_add(trial->definition_headers, filename);
        if (has_sibling)
            g_ptr_array_add(trial->definition_headers,
                            g_path_is_absolute(filename)
                                ? g_strdup(sibling)
                                : path_relative(sibling, trial->setup->root));
    }
}

bool trial_run(Trial *trial, bool *is_settled, GError **error)
{
    *is_settled = true;
    if (!trial->pending->len || trial->has_failed)
        return true;
    const TrialSetup *setup = trial->setup;
    Request request = {.headers = trial->headers,
                       .jobs = setup->jobs,
                       .limits = setup->limits,
                       .observer = setup->observer};
    QuerySpec spec = {&request, sizeof(BodyQuery), trial, fill, ask, conclude};
    if (!query_batches_run(&spec, 1, error))
        return false;
    FOR_EACH (Question, question, trial->pending)
        question->is_answered = true;
    FOR_EACH (const Question, question, trial->pending)
        *is_settled &= !trial->has_failed && result_of(trial, question) == question->guess;
    g_ptr_array_set_size(trial->pending, 0);
    list_definition_headers(trial);
    return true;
}

bool trial_run_for_hints(Trial *trial)
{
    bool is_settled = true;
    if (!trial_is_exact(trial))
        return false;
    trial->is_for_hints = true;
    bool has_run = trial_run(trial, &is_settled, NULL);
    trial->has_failed = false;
    return has_run && !is_settled;
}
