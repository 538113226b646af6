#include "flags/header_flags.h"

#include "flags/command_flags.h"
#include "flags/command_index.h"
#include "flags/compiler.h"
#include "flags/compiler_name.h"
#include "flags/dialect.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/text.h"

enum {
    IGNORED_FLAGS_SHOWN = 10
};

typedef struct {
    const FlagSources *sources;
    const Observer *observer;
    GPtrArray *files_read;
    GHashTable *by_command; /* CompileCommand -> flags */
    GHashTable *by_meaning; /* all that a command says about parsing -> flags */
    GHashTable *by_text;    /* joined flags -> flags, which this table owns */
    GHashTable *mentioned;  /* what the user is told of only once: flags and compilers */
    GPtrArray *ignored;     /* char * */
} Borrowing;

static void warn(const Borrowing *borrowing, Diagnostic *warning)
{
    borrowing->observer->report(borrowing->observer->data, warning);
    diagnostic_free(warning);
}

static void note_ignored(Borrowing *borrowing, const char *flag)
{
    if (string_set_add(borrowing->mentioned, flag))
        strings_add(borrowing->ignored, flag);
}

static void report_ignored(const Borrowing *borrowing)
{
    const GPtrArray *ignored = borrowing->ignored;
    if (!ignored->len)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(ignored->len, IGNORED_FLAGS_SHOWN); i++)
        g_string_append_printf(list, " %s", (char *)ignored->pdata[i]);
    if (ignored->len > IGNORED_FLAGS_SHOWN)
        g_string_append_printf(list, " and %u more", ignored->len - IGNORED_FLAGS_SHOWN);
    Diagnostic *warning =
        diagnostic_new(SEVERITY_WARNING, (Location){0},
                       "ignored compile flags that libclang can't use:%s", list->str);
    warning->hint = g_strdup("if a header tests a macro that one of them defines, pass it with -D");
    warn(borrowing, warning);
}

/* With the flags that bear on its answer. */
static GPtrArray *query_command(Borrowing *borrowing, const CommandFlags *sorted,
                                const char *folder)
{
    g_auto(CommandFlags) own = command_flags_sort(borrowing->sources->own, folder);
    GPtrArray *command = strings_copy(sorted->compiler);
    FOR_EACH (const char, flag, sorted->toolchain) {
        if (borrowing->sources->query == QUERY_ANY || !flag_may_run_code(flag))
            strings_add(command, flag);
        else
            note_ignored(borrowing, flag);
    }
    strings_extend(command, own.toolchain);
    return command;
}

static bool query(Borrowing *borrowing, const CommandFlags *sorted, const char *folder,
                  CompilerDefaults *defaults, GError **error)
{
    const FlagSources *sources = borrowing->sources;
    g_autoptr(GPtrArray) command = query_command(borrowing, sorted, folder);
    if (sources->query == QUERY_ANY)
        return compiler_query(command, folder, sources->cache_dir, defaults, error);
    text_replace((char **)&command->pdata[0], compiler_installed(command->pdata[0], folder));
    if (!command->pdata[0])
        return fail(error, FAILURE_FILE,
                    "it is not a GCC or Clang on PATH, and only --query-compiler runs any other");
    /* Nothing in the database's folder is to reach it. */
    return compiler_query(command, "/", sources->cache_dir, defaults, error);
}

static CompilerDefaults find_defaults(Borrowing *borrowing, const CommandFlags *sorted,
                                      const char *folder)
{
    const char *name = sorted->compiler->len ? sorted->compiler->pdata[0] : "";
    CompilerDefaults defaults = compiler_defaults_guess(name, folder);
    g_autoptr(GError) cause = NULL;
    if (*name && borrowing->sources->query != QUERY_NONE &&
        !query(borrowing, sorted, folder, &defaults, &cause) &&
        string_set_add(borrowing->mentioned, name))
        warn(borrowing, diagnostic_new(SEVERITY_WARNING, (Location){0},
                                       "could not ask %s for its version, target and include "
                                       "folders, so they are guessed: %s",
                                       name, cause->message));
    return defaults;
}

static GPtrArray *translate(Borrowing *borrowing, const CommandFlags *sorted, const char *folder,
                            GError **error)
{
    g_auto(CompilerDefaults) defaults = find_defaults(borrowing, sorted, folder);
    g_autoptr(GPtrArray) dialect = strings_copy(defaults.dialect);
    strings_extend(dialect, sorted->dialect);
    g_autoptr(GPtrArray) refused = strings_new();
    GPtrArray *flags = dialect_negotiate(dialect, borrowing->sources->cache_dir, refused, error);
    if (!flags)
        return NULL;
    /* A default such as GCC's -mabi=lp64 is libclang's too, by another name. */
    FOR_EACH (const char, flag, refused)
        if (!g_str_has_prefix(flag, "-m") || strings_contain(sorted->dialect, flag))
            note_ignored(borrowing, flag);

    strings_extend(flags, defaults.first);
    if (!defaults.is_gcc) /* for which they are all off */
        strings_extend(flags, sorted->warnings);
    strings_extend(flags, sorted->preprocessor);
    strings_extend(flags, borrowing->sources->own);
    strings_extend(flags, defaults.last);
    return flags;
}

/* Takes over the flags, and returns the one array that stands for all equal ones. */
static GPtrArray *intern(Borrowing *borrowing, GPtrArray *new_flags)
{
    g_autoptr(GPtrArray) flags = new_flags;
    g_autofree char *text = strings_join(flags, "\n");
    if (!g_hash_table_contains(borrowing->by_text, text))
        g_hash_table_insert(borrowing->by_text, g_strdup(text), g_ptr_array_ref(flags));
    return g_hash_table_lookup(borrowing->by_text, text);
}

static GPtrArray *flags_of(Borrowing *borrowing, const CompileCommand *command, GError **error)
{
    GPtrArray *flags = g_hash_table_lookup(borrowing->by_command, command);
    if (flags)
        return flags;
    strings_extend(borrowing->files_read, command->response_files);
    g_auto(CommandFlags) sorted = command_flags_sort(command->words, command->folder);
    FOR_EACH (const char, flag, sorted.ignored)
        note_ignored(borrowing, flag);

    g_autofree char *meaning = command_flags_meaning(&sorted);
    flags = g_hash_table_lookup(borrowing->by_meaning, meaning);
    if (!flags) {
        flags = translate(borrowing, &sorted, command->folder, error);
        if (!flags)
            return NULL;
        flags = intern(borrowing, flags);
        g_hash_table_insert(borrowing->by_meaning, g_steal_pointer(&meaning), flags);
    }
    g_hash_table_insert(borrowing->by_command, (gpointer)command, flags);
    return flags;
}

static void borrowing_clear(Borrowing *borrowing)
{
    g_hash_table_unref(borrowing->by_command);
    g_hash_table_unref(borrowing->by_meaning);
    g_hash_table_unref(borrowing->by_text);
    g_hash_table_unref(borrowing->mentioned);
    g_ptr_array_unref(borrowing->ignored);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Borrowing, borrowing_clear)

bool header_flags_assign(const GPtrArray *headers, const FlagSources *sources,
                         const Observer *observer, GPtrArray *files_read, GError **error)
{
    if (!sources->database) {
        FOR_EACH (Header, header, headers)
            header->flags = g_ptr_array_ref(sources->own);
        return true;
    }
    g_autoptr(GPtrArray) commands = database_read(sources->database, sources->objects, error);
    if (!commands)
        return false;
    const CompileCommand *for_all = sources->objects->len ? command_most_usual(commands) : NULL;
    g_autoptr(CommandIndex) index = for_all ? NULL : command_index_new(commands);
    g_auto(Borrowing) borrowing = {
        .sources = sources,
        .observer = observer,
        .files_read = files_read,
        .by_command = g_hash_table_new(NULL, NULL),
        .by_meaning = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify)g_ptr_array_unref),
        .mentioned = string_set_new(),
        .ignored = strings_new(),
    };
    FOR_EACH (Header, header, headers) {
        const CompileCommand *command =
            for_all ? for_all : command_for_header(index, header->resolved);
        observer_explain(observer, "%s borrows the flags of %s", header->resolved, command->source);
        GPtrArray *flags = flags_of(&borrowing, command, error);
        if (!flags)
            return false;
        header->flags = g_ptr_array_ref(flags);
    }
    report_ignored(&borrowing);
    return true;
}
