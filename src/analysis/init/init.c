#include "analysis/init/init.h"

#include <string.h>

#include "analysis/init/draft.h"
#include "analysis/init/places.h"
#include "analysis/init/proposals.h"
#include "model/names.h"
#include "model/patterns.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"
#include "clang/parse/toolchain.h"

enum {
    SAMPLE_SIZE = 48,
    PLACES_TRIED = 2,
    RUNNERS_UP = 3, /* of each kind */
};

void findings_clear(Findings *findings)
{
    g_clear_pointer(&findings->draft, g_ptr_array_unref);
    g_clear_pointer(&findings->runners_up, g_ptr_array_unref);
    g_clear_pointer(&findings->document, document_free);
}

static bool says_what_ops_are(const GPtrArray *draft)
{
    return draft_find(draft, "base", NULL) || draft_find(draft, "op", NULL) ||
           draft_find(draft, "api", NULL);
}

/* The qualified names of the ops, less their inline namespaces, which often hold a version. */
typedef struct {
    GPtrArray *names;
    GPtrArray *inline_namespaces; /* of the first op that has any; borrowed */
} OpNames;

static void add_op_name(OpNames *ops, const char *name, GPtrArray *inline_namespaces)
{
    g_autoptr(GPtrArray) spellings = name_spellings(name, inline_namespaces);
    strings_add(ops->names, spellings->pdata[spellings->len - 1]);
    if (!ops->inline_namespaces && inline_namespaces && inline_namespaces->len)
        ops->inline_namespaces = inline_namespaces;
}

static OpNames op_names_of(const Document *document)
{
    OpNames ops = {strings_new(), NULL};
    FOR_EACH (const Record, record, document->records) {
        FOR_EACH (const Class, op, record->ops)
            add_op_name(&ops, op->qualified_name, op->inline_namespaces);
        FOR_EACH (const Function, function, record->functions)
            if (function->is_op)
                add_op_name(&ops, function->qualified_name, function->inline_namespaces);
    }
    return ops;
}

static void drop_inline_namespaces(GPtrArray *draft, const GPtrArray *inline_namespaces)
{
    FOR_EACH (Decision, decision, draft)
        for (guint i = inline_namespaces ? inline_namespaces->len : 0; i-- > 0;) {
            const char *scope = inline_namespaces->pdata[i];
            g_autofree char *outer = name_scope(scope);
            char **texts[] = {&decision->value, &decision->why};
            for (size_t j = 0; *outer && j < G_N_ELEMENTS(texts); j++) {
                GString *text = g_string_new(*texts[j]);
                g_string_replace(text, scope, outer, 0);
                text_replace(texts[j], g_string_free(text, FALSE));
            }
        }
}

static void choose_names(Findings *findings)
{
    OpNames ops = op_names_of(findings->document);
    g_autoptr(GPtrArray) names = ops.names;
    drop_inline_namespaces(findings->draft, ops.inline_namespaces);
    drop_inline_namespaces(findings->runners_up, ops.inline_namespaces);
    const Decision *api = draft_find(findings->draft, "api", NULL);
    g_autofree char *scope = api ? g_strdup(api->value) : usual_scope(names);
    draft_add(findings->draft, "python-namespace",
              *scope ? scope : "::", "The namespace that a Python module would stand for.");
}

static bool has_result(const Extraction *extraction, const GPtrArray *draft)
{
    const Decision *api = draft_find(draft, "api", NULL);
    g_autofree char *option = api ? option_text("--api", api->value) : NULL;
    return option ? g_hash_table_contains(extraction->matched, option)
                  : document_count_ops(extraction->document) > 0;
}

/* Reads the headers with members, as `show` does, and adds a builder if they have one. Leaves the
 * document NULL if it has no result. */
static bool verify(Fitting *fitting, Findings *findings, GError **error)
{
    g_autoptr(GPtrArray) sample = fitting_headers(fitting, SAMPLE_SIZE, error);
    g_autoptr(Extraction) extraction =
        sample ? fitting_extract(fitting, SAMPLE_SIZE, true, error) : NULL;
    if (!extraction)
        return false;
    const char *builder =
        draft_find(fitting->draft, "builder", NULL) ? NULL : propose_builder(extraction->document);
    if (builder)
        draft_add(fitting->draft, "builder", builder,
                  "This method says more about how to build an op than the constructors do.");
    if (builder || sample->len == SAMPLE_SIZE) {
        extraction_free(extraction);
        if (!(extraction = fitting_extract(fitting, G_MAXUINT, true, error)))
            return false;
    }
    if (has_result(extraction, fitting->draft))
        findings->document = g_steal_pointer(&extraction->document);
    return true;
}

static void add_proposal(GPtrArray *draft, const Proposal *proposal, bool is_sampled)
{
    draft_add(draft, proposal->key, proposal->value, "%s%s.",
              is_sampled ? "In a sample of the headers, " : "", proposal->evidence);
}

static void name_runners_up(Findings *findings, const GPtrArray *proposals, guint first,
                            bool is_sampled)
{
    g_ptr_array_set_size(findings->runners_up, 0);
    for (guint i = first; i < MIN(proposals->len, first + RUNNERS_UP); i++)
        add_proposal(findings->runners_up, proposals->pdata[i], is_sampled);
}

/* A sample chose. All the headers give exact counts, and may show that another base takes in more.
 */
static bool reconsider(Fitting *fitting, const Proposal *chosen, Findings *findings, GError **error)
{
    g_autoptr(GPtrArray) proposals = proposals_for(findings->document);
    const Proposal *best = proposals->len ? proposals->pdata[0] : NULL;
    if (!best || !g_str_equal(best->key, chosen->key) || strchr(chosen->value, '<'))
        return true;
    bool differs = !g_str_equal(best->value, chosen->value);
    if (differs && !g_str_equal(best->key, "base"))
        return true;
    draft_remove(fitting->draft, chosen->key, chosen->value);
    add_proposal(fitting->draft, best, false);
    name_runners_up(findings, proposals, 1, false);
    if (differs)
        g_clear_pointer(&findings->document, document_free);
    return !differs || verify(fitting, findings, error);
}

/* Tries the proposals in turn. One for a plain library is taken only if `accepts_api`. */
static bool choose_ops(Fitting *fitting, bool accepts_api, Findings *findings, GError **error)
{
    g_autoptr(GPtrArray) sample = fitting_headers(fitting, SAMPLE_SIZE, error);
    g_autoptr(Extraction) reading =
        sample ? fitting_extract(fitting, SAMPLE_SIZE, false, error) : NULL;
    if (!reading)
        return false;
    g_autoptr(GPtrArray) proposals = proposals_for(reading->document);
    bool is_sampled = sample->len == SAMPLE_SIZE;
    for (guint i = 0; i < proposals->len; i++) {
        const Proposal *proposal = proposals->pdata[i];
        bool is_api = g_str_equal(proposal->key, "api");
        if (is_api && !accepts_api)
            break;
        add_proposal(fitting->draft, proposal, is_sampled);
        if (!verify(fitting, findings, error))
            return false;
        if (findings->document) {
            name_runners_up(findings, proposals, i + 1, is_sampled);
            return !is_sampled || is_api || reconsider(fitting, proposal, findings, error);
        }
        draft_remove(fitting->draft, proposal->key, proposal->value);
    }
    return true;
}

/* One that lies near the top, or NULL. */
static const char *find_database(const Survey *survey, const char *top)
{
    const GPtrArray *files = g_hash_table_lookup(survey->by_name, "compile_commands.json");
    FOR_EACH (const SurveyedFile, file, files)
        if (file->area != AREA_OTHER && path_is_within(file->path, top) &&
            path_shared_depth(file->path, file->path) <= path_shared_depth(top, top) + 3)
            return file->path;
    return NULL;
}

typedef struct {
    const Inquiry *inquiry;
    const Survey *survey;
    const char *database; /* or NULL */
} Search;

static bool start_fitting(const Search *search, const LikelyPlace *place, const char *database,
                          Fitting *fitting, GError **error)
{
    const Inquiry *inquiry = search->inquiry;
    g_clear_pointer(&fitting->draft, g_ptr_array_unref);
    *fitting = (Fitting){search->survey,    inquiry->run,   inquiry->data,
                         inquiry->observer, inquiry->given, .draft = draft_copy(inquiry->given)};
    place_draft(place, search->survey, fitting->draft);
    FOR_EACH (const Decision, decision, fitting->draft)
        if (g_str_equal(decision->key, "headers") && strchr(decision->value, ';'))
            return fail(error, FAILURE_INPUT,
                        "a project file can't name %s, as ';' parts its headers; run init in "
                        "that folder",
                        decision->value);
    g_autofree char *path = database ? draft_path(database) : NULL;
    if (path)
        draft_add(fitting->draft, "compile-commands", path, "The flags that the build uses.");
    if (!draft_find(fitting->draft, "compile-commands", NULL) &&
        !draft_find(fitting->draft, "std", NULL))
        draft_add(fitting->draft, "std", "c++17", "The headers compile with it.");
    return fitting_prepare(fitting, error);
}

/* Leaves the findings' document NULL if the headers compile, but give no result. */
static bool try_place(const Search *search, const LikelyPlace *place, bool accepts_api,
                      Findings *findings, GError **error)
{
    observer_explain(search->inquiry->observer, "%s %s", place->folder, place->why);
    Fitting fitting = {0};
    /* A database may be stale, or another machine's. */
    bool succeeded =
        (search->database && start_fitting(search, place, search->database, &fitting, NULL)) ||
        start_fitting(search, place, NULL, &fitting, error);
    if (succeeded)
        succeeded = says_what_ops_are(fitting.draft)
                        ? verify(&fitting, findings, error)
                        : choose_ops(&fitting, accepts_api, findings, error);
    g_clear_pointer(&findings->draft, g_ptr_array_unref);
    findings->draft = fitting.draft;
    return succeeded;
}

static void add_other_places(Findings *findings, const GPtrArray *places, guint first)
{
    for (guint i = first; i < MIN(places->len, first + RUNNERS_UP); i++) {
        const LikelyPlace *place = places->pdata[i];
        g_autofree char *path = draft_path(place->folder);
        draft_add(findings->runners_up, "headers", path, "It %s.", place->why);
    }
}

static bool fail_with_other_places(const Findings *findings, GError **error)
{
    GString *message = g_string_new((*error)->message);
    FOR_EACH (const Decision, other, findings->runners_up) {
        g_autofree char *word = g_shell_quote(other->value);
        g_string_append_printf(message, "\nhint: if the ops are elsewhere: opextract init %s",
                               word);
    }
    text_replace(&(*error)->message, g_string_free(message, FALSE));
    return false;
}

static bool search_project(const Search *search, const char *root, Findings *findings,
                           GError **error)
{
    g_autoptr(GPtrArray) places = places_of_ops(search->survey, root);
    guint tried = 0;
    bool is_library = draft_find(search->inquiry->given, "api", NULL);
    for (; !is_library && !findings->document && tried < MIN(places->len, PLACES_TRIED); tried++)
        /* Were the next place tried after errors, its lesser classes would pass for the ops. */
        if (!try_place(search, places->pdata[tried], false, findings, error)) {
            add_other_places(findings, places, tried + 1);
            return fail_with_other_places(findings, error);
        }
    g_autoptr(LikelyPlace) library = findings->document ? NULL : place_of_api(search->survey, root);
    if (library && !try_place(search, library, true, findings, error))
        return false;
    add_other_places(findings, places, tried);
    return findings->draft ||
           fail(error, FAILURE_INPUT,
                "no C++ header below %s declares anything, outside tests, builds and others' "
                "code\nhint: run init at the top of the project, or name the folder of op headers",
                root);
}

static bool fail_for_no_result(const Findings *findings, GError **error)
{
    const char *headers = draft_find(findings->draft, "headers", NULL)->value;
    if (says_what_ops_are(findings->draft))
        return fail(error, FAILURE_INPUT,
                    "the given options find nothing in %s\nhint: without --base, --op and --api, "
                    "init chooses for itself",
                    headers);
    return fail(error, FAILURE_INPUT,
                "no header in %s declares a class or a function that can be recorded\nhint: name "
                "the folder of the headers that do",
                headers);
}

bool init_inquire(const Inquiry *inquiry, Findings *findings, GError **error)
{
    if (!toolchain_start(error))
        return false;
    findings->runners_up = draft_new();
    g_autofree char *here = path_resolve(".");
    g_autofree char *path = inquiry->path ? path_resolve(inquiry->path) : g_strdup(here);
    g_autofree char *top = project_around(path);
    g_autoptr(Survey) survey = survey_new();
    /* The order matters: each of these is the project's own, whatever lies around it. */
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        survey_add(survey, path);
    survey_add(survey, top);
    survey_add(survey, here);

    bool has_database = draft_find(inquiry->given, "compile-commands", NULL);
    Search search = {inquiry, survey,
                     has_database ? NULL
                                  : find_database(survey, path_is_within(top, here) ? here : top)};
    g_autoptr(LikelyPlace) named = inquiry->path ? place_new(path, "was given to init") : NULL;
    if (named ? !try_place(&search, named, true, findings, error)
              : !search_project(&search, here, findings, error))
        return false;
    if (!findings->document)
        return fail_for_no_result(findings, error);
    choose_names(findings);
    return true;
}
