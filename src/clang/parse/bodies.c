/* The compiler reports a failed instantiation once, for the first statement that needs it. So we
 * drop those and parse again until all compile. The headers are precompiled the first time. */
#include "clang/parse/bodies.h"

#include "support/arrays.h"
#include "clang/parse/callee.h"
#include "clang/parse/linkage.h"
#include "clang/phrases.h"

/* libclang precompiles only for a main file that exists, though it takes the text from us. */
#define MAIN_PATH "/dev/null"

enum {
    ROUND_LIMIT = 64,
    EFFORT_LIMIT = 40000, /* statements parsed, over all rounds, before it may give up */
};

static const char *const own_flags[] = {
    "-xc++",
    "-Wno-everything",
    "-ferror-limit=0",
    "-Wno-fatal-errors",
    "-ftemplate-backtrace-limit=0",
    "-fno-spell-checking",
    "-fshow-overloads=best",
};

struct Preamble {
    CXIndex index;
    CXTranslationUnit translation; /* NULL until the first parse */
};

Preamble *preamble_new(void)
{
    return g_new0(Preamble, 1);
}

void preamble_free(Preamble *preamble)
{
    if (preamble->index) {
        clang_disposeTranslationUnit(preamble->translation);
        clang_disposeIndex(preamble->index);
    }
    g_free(preamble);
}

/* Only a run of directives is precompiled. */
static GString *directives_of(const MainFile *main_file)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(main_file->text->str, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line == '#')
            g_string_append_printf(text, "%s\n", *line);
    return text;
}

static bool parse(const MainFile *main_file, const GString *text, const GPtrArray *flags,
                  Preamble *preamble)
{
    struct CXUnsavedFile source = {MAIN_PATH, text->str, text->len};
    progress_note(main_file->progress, main_file->owners->pdata[0]);
    if (preamble->translation)
        return clang_reparseTranslationUnit(preamble->translation, 1, &source, CXReparse_None) == 0;
    preamble->index = clang_createIndex(/* only the main file's declarations */ 1, 0);
    unsigned options = CXTranslationUnit_KeepGoing | CXTranslationUnit_PrecompiledPreamble |
                       CXTranslationUnit_CreatePreambleOnFirstParse;
    return clang_parseTranslationUnit2(preamble->index, MAIN_PATH,
                                       (const char *const *)flags->pdata, (int)flags->len, &source,
                                       1, options, &preamble->translation) == CXError_Success;
}

/* One parse. */
typedef struct {
    Queries *queries;
    bool takes_turns;  /* see QUERY_TURN */
    bool drops_scopes; /* a failure counts for all the statements of its scope */
} Round;

/* The first call adds the query. */
static const QueryResult *result_of(Round round, const char *statement)
{
    return queries_add(round.queries,
                       g_strdup_printf("%svoid " ASKED_NAME "() { %s }",
                                       round.takes_turns ? QUERY_TURN : "", statement));
}

static bool lacks_file(CXTranslationUnit translation)
{
    bool is_found = false;
    /* Once only: libclang builds the whole list again each time that it is asked to count. */
    unsigned count = clang_getNumDiagnostics(translation);
    for (unsigned i = 0; i < count && !is_found; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(translation, i);
        g_autofree char *message = take_bytes(clang_getDiagnosticSpelling(diagnostic));
        is_found = has_phrase(message, PHRASE_MISSING_FILE);
        clang_disposeDiagnostic(diagnostic);
    }
    return is_found;
}

/* Returns as queries_take_results() does. */
static bool take_results(Queries *queries, CXTranslationUnit translation)
{
    FOR_EACH_CHILD (declaration, clang_getTranslationUnitCursor(translation))
        if (declaration->kind == CXCursor_FunctionDecl) {
            g_autofree char *name = cursor_name(*declaration);
            queries_note_declaration(queries, name, *declaration);
        }
    return queries_take_results(queries, translation);
}

/* Returns whether no more of them have failed. */
static bool note_failures(Round round, GArray *statements)
{
    g_autoptr(GHashTable) scopes = g_hash_table_new(NULL, NULL);
    FOR_EACH_VALUE (BodyQuery, query, statements)
        if (!query->fails && result_of(round, query->statement)->has_failed_template) {
            query->fails = true;
            g_hash_table_add(scopes, (char *)query->scope);
        }
    FOR_EACH_VALUE (BodyQuery, query, statements)
        query->fails |= round.drops_scopes && g_hash_table_contains(scopes, query->scope);
    return !g_hash_table_size(scopes);
}

static void note_results(Round round, GArray *statements, GHashTable *symbols)
{
    g_autoptr(Linkage) linkage = linkage_new(symbols);
    FOR_EACH_VALUE (BodyQuery, query, statements) {
        const QueryResult *result = query->fails ? NULL : result_of(round, query->statement);
        query->compiles = result && result->compiles;
        if (query->compiles && query->wants_callee)
            query->callee = callee_read(result->declaration);
        if (!query->compiles || !query->scope)
            continue;
        query->definitions = strings_new();
        query->is_undefined =
            !linkage_check(linkage, result->declaration, query->scope, query->definitions);
    }
}

bool bodies_ask(const MainFile *main_file, const GPtrArray *flags, GArray *statements,
                BodyOptions options)
{
    g_autoptr(GPtrArray) all_flags = strings_copy(flags);
    for (size_t i = 0; i < G_N_ELEMENTS(own_flags); i++)
        strings_add(all_flags, own_flags[i]);
    if (options.needs_templates)
        strings_add(all_flags, "-Werror=undefined-func-template");
    g_autoptr(Preamble) own = preamble_new();
    Preamble *preamble = options.preamble ? options.preamble : own;
    bool is_settled = false, needs_turns = false;
    for (int i = 0; i < ROUND_LIMIT && !is_settled; i++) {
        g_autoptr(Queries) queries = queries_new();
        Round round = {queries, needs_turns,
                       options.may_give_up && (guint)i * statements->len > EFFORT_LIMIT};
        FOR_EACH_VALUE (const BodyQuery, query, statements)
            if (!query->fails)
                result_of(round, query->statement);
        result_of(round, ""); /* which ends the last one's turn */
        g_autoptr(GString) text = directives_of(main_file);
        g_string_append(text, "namespace std { class type_info; }\n"); /* for typeid */
        queries_pose(queries, MAIN_PATH, text);
        if (!parse(main_file, text, all_flags, preamble) || lacks_file(preamble->translation))
            break;
        needs_turns |= !take_results(queries, preamble->translation);
        is_settled = note_failures(round, statements) && round.takes_turns == needs_turns;
        if (is_settled)
            note_results(round, statements, options.symbols);
    }
    if (is_settled)
        clang_suspendTranslationUnit(preamble->translation);
    return is_settled;
}
