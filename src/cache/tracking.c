#include "cache/tracking.h"

#include <glib/gstdio.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "support/paths.h"
#include "support/text.h"
#include "clang/outline.h"

/* A file's times may be this coarse, or its server's clock this far behind. */
#define SETTLING_NANOSECONDS ((gint64)5 * 1000000000)

typedef struct {
    Inputs *inputs;
    GHashTable *listed;  /* paths */
    GHashTable *folders; /* path -> whether it exists */
    const FlagSet *flag_set;
    gint64 parse_start;
} Tracker;

static gint64 nanoseconds(struct timespec time)
{
    return (gint64)time.tv_sec * 1000000000 + time.tv_nsec;
}

gint64 tracking_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now); /* the clock that stamps files */
    return nanoseconds(now);
}

bool tracking_is_present(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static guint64 identity_of(const GStatBuf *status)
{
    gint64 parts[] = {(gint64)status->st_dev, (gint64)status->st_ino, status->st_size,
                      nanoseconds(status->st_mtim), nanoseconds(status->st_ctim)};
    return XXH3_64bits(parts, sizeof parts);
}

guint64 tracking_identity(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? identity_of(&status) : 0;
}

static void track(Tracker *tracker, const char *path, guint64 stamp)
{
    if (!string_set_add(tracker->listed, path))
        return;
    /* Only a file that was last changed well before the parse surely has the parsed contents. */
    GStatBuf status;
    bool is_settled = stamp >= STAMP_CONTENTS && g_stat(path, &status) == 0 &&
                      nanoseconds(status.st_ctim) + SETTLING_NANOSECONDS < tracker->parse_start;
    inputs_add(tracker->inputs, path, stamp, is_settled ? identity_of(&status) : 0);
}

/* Most absent files, such as bits/... in each of the user's folders, lack their folder too. */
static void track_absence(Tracker *tracker, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_hash_table_contains(tracker->folders, folder))
        g_hash_table_insert(tracker->folders, g_strdup(folder),
                            GINT_TO_POINTER(g_file_test(folder, G_FILE_TEST_IS_DIR)));
    if (g_hash_table_lookup(tracker->folders, folder)) {
        track(tracker, path, STAMP_ABSENT);
    } else {
        /* The slash keeps it apart from an absent file of the same name. */
        g_autofree char *marked = g_strconcat(folder, "/", NULL);
        track(tracker, marked, STAMP_NO_FOLDER);
    }
}

/* Every path before the one that was found must have been absent. That is inferred, not looked up,
 * so a file that appeared during the parse is noticed next time. */
static void track_search(Tracker *tracker, const OutlineEntry *includer,
                         const OutlineInclude *include)
{
    g_autoptr(GPtrArray) attempts = flag_set_search(
        tracker->flag_set, include->name, include->angled || include->is_next, includer->opened_as);
    g_autofree char *found =
        include->path ? g_canonicalize_filename(include->opened_as, "/") : NULL;
    FOR_EACH (const char, attempt, attempts) {
        g_autofree char *plain = g_canonicalize_filename(attempt, "/");
        bool is_found = g_strcmp0(plain, found) == 0;
        if (!is_found && found && tracking_is_present(attempt)) {
            /* libclang reports one name for a file that it has reached by several. */
            g_autofree char *resolved = path_resolve(attempt);
            is_found = g_str_equal(resolved, include->path);
            if (!is_found && include->is_next)
                continue;
        }
        if (is_found) {
            track(tracker, attempt, STAMP_PRESENT);
            return;
        }
        track_absence(tracker, attempt);
    }
}

/* Whether the file, or the folder that would hold it, changed since the parse began. */
static bool is_unsettled(const Tracker *tracker, const char *path)
{
    GStatBuf status;
    g_autofree char *nearest = g_strdup(path);
    while (g_stat(nearest, &status) != 0) {
        if (!strchr(nearest, '/') || g_str_equal(nearest, "/"))
            return false;
        text_replace(&nearest, g_path_get_dirname(nearest));
    }
    return nanoseconds(status.st_ctim) >= tracker->parse_start;
}

/* libclang doesn't report these probes, so they are repeated here. */
static void track_probe(Tracker *tracker, const OutlineEntry *entry, Token name)
{
    g_autofree char *written = g_strndup(name.text + 1, name.length - 2);
    g_autoptr(GPtrArray) attempts =
        flag_set_search(tracker->flag_set, written, *name.text == '<', entry->opened_as);
    FOR_EACH (const char, attempt, attempts) {
        track(tracker, attempt, tracking_is_present(attempt) ? STAMP_PRESENT : STAMP_ABSENT);
        if (is_unsettled(tracker, attempt))
            tracker->inputs->uncacheable = "a folder that __has_include searches changed meanwhile";
    }
}

/* __has_include itself, or a macro that wraps it under a name such as FMT_HAS_INCLUDE. */
static bool is_probe(Token token)
{
    return token.kind == TOKEN_NAME &&
           (g_strstr_len(token.text, (gssize)token.length, "has_include") ||
            g_strstr_len(token.text, (gssize)token.length, "HAS_INCLUDE"));
}

static bool mentions(const OutlineEntry *entry, const char *text)
{
    return memmem(entry->text, entry->length, text, strlen(text)) != NULL;
}

static void track_hidden_inputs(Tracker *tracker, const OutlineEntry *entry)
{
    if (!mentions(entry, "has_include") && !mentions(entry, "HAS_INCLUDE") &&
        !mentions(entry, "__DATE__") && !mentions(entry, "__TIME"))
        return;
    Lexer lexer = lexer_start(entry->text, entry->length);
    bool in_directive = false, in_definition = false, defines_wrapper = false;
    for (Token token, previous = {0}, name; (token = lexer_next(&lexer)).kind != TOKEN_END;
         previous = token) {
        if (token.starts_line) {
            in_directive = token_is(token, "#");
            in_definition = in_directive && token_is(lexer_peek(lexer), "define");
            defines_wrapper = false;
        }
        if (token_is(token, "__DATE__") || token_is(token, "__TIME__") ||
            token_is(token, "__TIMESTAMP__"))
            tracker->inputs->uncacheable = "it uses __DATE__ or __TIME__";
        if (!in_directive || !is_probe(token) || !token_is(lexer_peek(lexer), "("))
            continue;
        defines_wrapper |= token_is(previous, "define");
        lexer_next(&lexer);
        /* A "name" in a macro is looked for beside whichever file uses the macro. */
        if (lexer_header_name(&lexer, &name) && !(in_definition && *name.text == '"'))
            track_probe(tracker, entry, name);
        else if (!defines_wrapper)
            tracker->inputs->uncacheable = "a macro decides where __has_include looks";
    }
}

Inputs *tracking_list(const GArray *entries, const FlagSet *flag_set, gint64 parse_start)
{
    g_autoptr(GHashTable) listed = string_set_new();
    g_autoptr(GHashTable) folders = string_set_new();
    Tracker tracker = {inputs_new(), listed, folders, flag_set, parse_start};
    if (flag_set->is_opaque)
        tracker.inputs->uncacheable = "a compiler flag reads files or clocks that can't be tracked";
    const OutlineEntry *stub = &g_array_index(entries, OutlineEntry, 0);
    FOR_EACH_VALUE (const OutlineEntry, entry, entries)
        if (entry != stub && !g_hash_table_contains(listed, entry->opened_as))
            track(&tracker, entry->opened_as, stamp_of(entry->path, entry->text, entry->length));
    FOR_EACH_VALUE (const OutlineEntry, entry, entries) {
        FOR_EACH_VALUE (const OutlineInclude, include, entry->includes)
            track_search(&tracker, entry, include);
        if (entry != stub)
            track_hidden_inputs(&tracker, entry);
    }
    return tracker.inputs;
}
