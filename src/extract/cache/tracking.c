#include "extract/cache/tracking.h"

#include <string.h>

#include "support/arrays.h"
#include "support/identity.h"
#include "support/paths.h"
#include "support/text.h"

typedef struct {
    Inputs *inputs;
    const Parse *parse;
    const FlagSet *flag_set;
    GHashTable *listed;   /* path -> index of its input + 1 */
    GHashTable *folders;  /* path -> whether it exists */
    GHashTable *searches; /* what an include asks for -> the uses that it made the first time */
    guint32 pass;         /* that depends on what is being tracked */
} Tracker;

typedef struct {
    guint first, count;
} UseRange;

bool tracking_is_present(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static void add_use(const Tracker *tracker, guint32 input)
{
    g_array_append_vals(tracker->inputs->uses, &(InputUse){tracker->pass, input}, 1);
}

static void track(const Tracker *tracker, Input input)
{
    GArray *list = tracker->inputs->list;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(tracker->listed, input.path));
    if (!number || g_array_index(list, Input, number - 1).stamp != input.stamp) {
        const char *path = inputs_add(tracker->inputs, input);
        g_hash_table_insert(tracker->listed, (gpointer)path, GUINT_TO_POINTER(number = list->len));
    }
    add_use(tracker, number - 1);
}

/* Each name that a file was reached by is tracked, as any of them may be a link that moves. */
static void track_contents(const Tracker *tracker, const char *name, const char *resolved)
{
    guint32 index = include_graph_find(tracker->parse->graph, resolved);
    const GraphFile *file = index == NO_INDEX ? &(GraphFile){.stamp = STAMP_UNSETTLED}
                                              : graph_file(tracker->parse->graph, index);
    track(tracker, (Input){name, file->stamp, file->identity});
}

/* Most absent files, such as bits/... in each of the user's folders, lack their folder too. */
static void track_absence(const Tracker *tracker, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_hash_table_contains(tracker->folders, folder))
        g_hash_table_insert(tracker->folders, g_strdup(folder),
                            GINT_TO_POINTER(g_file_test(folder, G_FILE_TEST_IS_DIR)));
    /* The slash keeps it apart from an absent file of the same name. */
    g_autofree char *marked = g_strconcat(folder, "/", NULL);
    if (g_hash_table_lookup(tracker->folders, folder))
        track(tracker, (Input){path, STAMP_ABSENT, 0});
    else
        track(tracker, (Input){marked, STAMP_NO_FOLDER, 0});
}

/* Every path before the one that was found must have been absent. That is inferred, not looked up,
 * so a file that appeared during the parse is noticed next time. */
static void track_attempts(const Tracker *tracker, const GPtrArray *attempts,
                           const RecordedInclude *include)
{
    guint found = 0;
    if (include->path && g_ptr_array_find_with_equal_func((GPtrArray *)attempts, include->opened_as,
                                                          g_str_equal, &found) == FALSE)
        found = attempts->len;
    for (guint i = 0; i < attempts->len; i++) {
        const char *attempt = attempts->pdata[i];
        bool is_found = include->path && i == found;
        if (!is_found && include->path && tracking_is_present(attempt)) {
            /* libclang reports one name for a file that it has reached by several. */
            g_autofree char *resolved = path_resolve(attempt);
            is_found = g_str_equal(resolved, include->path);
            if (!is_found && include->is_next)
                continue;
        }
        if (is_found) {
            track_contents(tracker, attempt, include->path);
            return;
        }
        track_absence(tracker, attempt);
    }
}

static void track_search(const Tracker *tracker, const RecordedPass *includer,
                         const RecordedInclude *include)
{
    GArray *uses = tracker->inputs->uses;
    bool angled = include->angled || include->is_next;
    g_autofree char *folder = angled ? g_strdup("") : g_path_get_dirname(includer->opened_as);
    g_autofree char *key = g_strjoin("\n", folder, include->name, include->path, NULL);
    const UseRange *known = g_hash_table_lookup(tracker->searches, key);
    for (guint i = 0; known && i < known->count; i++)
        add_use(tracker, g_array_index(uses, InputUse, known->first + i).input);
    if (known)
        return;
    UseRange range = {uses->len, 0};
    g_autoptr(GPtrArray) attempts =
        flag_set_search(tracker->flag_set, include->name, angled, includer->opened_as);
    track_attempts(tracker, attempts, include);
    range.count = uses->len - range.first;
    g_hash_table_insert(tracker->searches, g_steal_pointer(&key), g_memdup2(&range, sizeof range));
}

/* Whether the file may have come or gone since the parse began: the nearest folder on the way to it
 * has changed, or a link on the way has. */
static bool is_unsettled(const Tracker *tracker, const char *path)
{
    bool is_nearest = true;
    g_autofree char *part = g_strdup(path);
    for (GStatBuf status; strlen(part) > 1; text_replace(&part, g_path_get_dirname(part))) {
        if (g_lstat(part, &status) != 0)
            continue;
        bool is_link = S_ISLNK(status.st_mode);
        if (((is_link || is_nearest) && file_changed_since(&status, tracker->parse->start)) ||
            (is_link && is_nearest && g_stat(part, &status) == 0 &&
             file_changed_since(&status, tracker->parse->start)))
            return true;
        is_nearest = false;
    }
    return false;
}

/* libclang doesn't report what __has_include found, so the search is repeated. The standard library
 * looks for a few optional headers, and a busy build folder is no reason to doubt their absence. */
static void track_probe(const Tracker *tracker, const RecordedPass *source, Token name)
{
    g_autofree char *written = g_strndup(name.text + 1, name.length - 2);
    g_autoptr(GPtrArray) attempts =
        flag_set_search(tracker->flag_set, written, *name.text == '<', source->opened_as);
    bool is_standard = graph_is_standard(tracker->parse->graph, tracker->pass);
    FOR_EACH (const char, attempt, attempts) {
        bool is_present = tracking_is_present(attempt);
        track(tracker, (Input){attempt, is_present ? STAMP_PRESENT : STAMP_ABSENT, 0});
        if ((is_present || !is_standard) && is_unsettled(tracker, attempt))
            track(tracker, (Input){"a folder that __has_include searches changed meanwhile",
                                   STAMP_UNTRACKABLE, 0});
    }
}

static bool is_probe(const Tracker *tracker, Token token)
{
    FOR_EACH (const char, probe, tracker->inputs->probes)
        if (token_is(token, probe))
            return true;
    return false;
}

static bool mentions_probe(const Tracker *tracker, const RecordedPass *source)
{
    FOR_EACH (const char, probe, tracker->inputs->probes)
        if (memmem(source->text, source->length, probe, strlen(probe)))
            return true;
    return false;
}

/* Finds the macros that pass their argument on to __has_include, or are another name for it. */
static void find_probe_macros(const Tracker *tracker, const RecordedPass *source)
{
    FOR_EACH_VALUE (const guint, offset, source->directives) {
        Lexer lexer = pass_directive(source, *offset);
        Token word, macro;
        if (!lexer_next_on_line(&lexer, &word) || !token_is(word, "define") ||
            !lexer_next_on_line(&lexer, &macro) || is_probe(tracker, macro))
            continue;
        bool takes_arguments = lexer.at < lexer.end && *lexer.at == '(';
        while (lexer_next_on_line(&lexer, &word) && !is_probe(tracker, macro))
            if (is_probe(tracker, word) && (takes_arguments || !token_is(lexer_peek(lexer), "(")))
                g_ptr_array_add(tracker->inputs->probes, token_text(macro));
    }
}

static void track_probes_in(const Tracker *tracker, const RecordedPass *source, Lexer lexer)
{
    Token word, name;
    bool is_definition = lexer_next_on_line(&lexer, &word) && token_is(word, "define");
    bool defines_probe =
        is_definition && lexer_next_on_line(&lexer, &word) && is_probe(tracker, word);
    while (lexer_next_on_line(&lexer, &word)) {
        if (!is_probe(tracker, word) || !token_is(lexer_peek(lexer), "("))
            continue;
        lexer_next(&lexer);
        /* A "name" in a macro is looked for beside whichever file uses the macro. */
        if (lexer_header_name(&lexer, &name) && !(is_definition && *name.text == '"'))
            track_probe(tracker, source, name);
        else if (!defines_probe)
            track(tracker,
                  (Input){"a macro decides where __has_include looks", STAMP_UNTRACKABLE, 0});
    }
}

static bool reads_clock(const RecordedPass *source)
{
    if (!memmem(source->text, source->length, "__DATE__", strlen("__DATE__")) &&
        !memmem(source->text, source->length, "__TIME", strlen("__TIME")))
        return false;
    Lexer lexer = lexer_start(source->text, source->length);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if ((token_is(token, "__DATE__") || token_is(token, "__TIME__") ||
             token_is(token, "__TIMESTAMP__")) &&
            !pass_skipped(source, (size_t)(token.text - source->text)))
            return true;
    return false;
}

static void track_pass(const Tracker *tracker, const RecordedPass *source)
{
    track_contents(tracker, source->opened_as, source->path);
    FOR_EACH_VALUE (const RecordedInclude, include, source->includes)
        track_search(tracker, source, include);
    if (tracker->flag_set->is_opaque)
        track(tracker, (Input){"a compiler flag reads files or clocks that can't be tracked",
                               STAMP_UNTRACKABLE, 0});
    if (reads_clock(source))
        track(tracker, (Input){"it uses __DATE__ or __TIME__", STAMP_UNTRACKABLE, 0});
    if (mentions_probe(tracker, source))
        FOR_EACH_VALUE (const guint, offset, source->directives)
            if (!pass_skipped(source, *offset) ||
                token_is(lexer_peek(pass_directive(source, *offset)), "elif"))
                track_probes_in(tracker, source, pass_directive(source, *offset));
}

Inputs *tracking_list(const Parse *parse, const FlagSet *flag_set, const Inputs *below)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) folders = string_set_new();
    g_autoptr(GHashTable) searches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Tracker tracker = {inputs_new(), parse, flag_set, listed, folders, searches, 0};
    GPtrArray *probes = tracker.inputs->probes;
    if (below) {
        g_ptr_array_extend_and_steal(probes, strings_copy(below->probes));
    } else {
        strings_add(probes, "__has_include");
        strings_add(probes, "__has_include_next");
    }
    for (guint known = 0; known < probes->len;) {
        known = probes->len;
        FOR_EACH_VALUE (const RecordedPass, source, parse->record)
            if (mentions_probe(&tracker, source))
                find_probe_macros(&tracker, source);
    }

    /* No view reaches the main file, so its searches count for the passes that they lead to. */
    const RecordedPass *main_file = &g_array_index(parse->record, RecordedPass, 0);
    g_assert(main_file);
    guint32 index = graph_pass(parse->graph, parse->main_pass)->first_include;
    FOR_EACH_VALUE (const RecordedInclude, include, main_file->includes)
        if ((tracker.pass = graph_include(parse->graph, index++)->target) != NO_INDEX)
            track_search(&tracker, main_file, include);
    for (guint i = 1; i < parse->record->len; i++) {
        tracker.pass = parse->main_pass + i;
        track_pass(&tracker, &g_array_index(parse->record, RecordedPass, i));
    }
    return tracker.inputs;
}
