#include "revision/git.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"

/* Running git. */

typedef struct {
    const char *folder;      /* to run in; NULL for the working directory */
    const char *git_dir;     /* or NULL; with it, `folder` is the working tree */
    const char *index;       /* or NULL */
    const GPtrArray *config; /* char *: "key=value"; or NULL */
    const GString *input;    /* or NULL */
    bool trusts_environment; /* to say where the repository is */
    bool may_exit_with_1;
} Call;

#define WORDS(...) ((const char *[]){__VA_ARGS__, NULL})

/* The output of a command with -z is a row of records, and ends with an empty one. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name. */
#define FOR_EACH_RECORD(record, output)                                                            \
    for (const char *record = (output); record && *record; record += strlen(record) + 1)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A hook inherits these from the command that ran it. They hold only for that repository, and some
 * only in the folder where the hook started. */
static const char *const location_variables[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR",
                                                 "GIT_INDEX_FILE", "GIT_PREFIX"};

static GStrv environment_for(const Call *call)
{
    GStrv environment = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(location_variables) && !call->trusts_environment; i++)
        environment = g_environ_unsetenv(environment, location_variables[i]);
    if (call->git_dir) {
        environment = g_environ_setenv(environment, "GIT_DIR", call->git_dir, TRUE);
        environment = g_environ_setenv(environment, "GIT_WORK_TREE", call->folder, TRUE);
    }
    return call->index ? g_environ_setenv(environment, "GIT_INDEX_FILE", call->index, TRUE)
                       : environment;
}

static void read_input_from(void *descriptor)
{
    dup2(GPOINTER_TO_INT(descriptor), STDIN_FILENO);
}

/* A file, unlike a pipe, need not be fed while the output is read. */
static FILE *file_holding(const GString *text)
{
    FILE *file = tmpfile();
    if (file && (fwrite(text->str, 1, text->len, file) < text->len || fseek(file, 0, SEEK_SET))) {
        (void)fclose(file);
        return NULL;
    }
    return file;
}

/* What git prints, or NULL with its complaint. */
static char *run(Call call, const char **words, GError **error)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_ptr_array_add(arguments, "git");
    FOR_EACH (char, setting, call.config) {
        g_ptr_array_add(arguments, "-c");
        g_ptr_array_add(arguments, setting);
    }
    do
        g_ptr_array_add(arguments, (char *)*words);
    while (*words++);

    FILE *input = call.input ? file_holding(call.input) : NULL;
    if (call.input && !input) {
        fail(error, FAILURE_FILE, "cannot write a temporary file: %s", g_strerror(errno));
        return NULL;
    }
    g_auto(GStrv) environment = environment_for(&call);
    g_autofree char *output = NULL, *complaint = NULL;
    g_autoptr(GError) cause = NULL;
    int status = 0;
    bool has_run =
        g_spawn_sync(call.folder, (char **)arguments->pdata, environment, G_SPAWN_SEARCH_PATH,
                     input ? read_input_from : NULL, GINT_TO_POINTER(input ? fileno(input) : 0),
                     &output, &complaint, &status, &cause);
    if (input)
        (void)fclose(input);
    if (has_run && (g_spawn_check_wait_status(status, &cause) ||
                    (call.may_exit_with_1 && g_error_matches(cause, G_SPAWN_EXIT_ERROR, 1))))
        return g_steal_pointer(&output);
    if (has_run)
        fail(error, FAILURE_FILE, "%s", *complaint ? g_strchomp(complaint) : cause->message);
    else
        fail(error, FAILURE_FILE, "cannot run git: %s", cause->message);
    return NULL;
}

/* The one line that it prints. */
static char *ask(Call call, const char **words, GError **error)
{
    char *line = run(call, words, error);
    if (line && *line)
        line[strlen(line) - 1] = '\0';
    return line;
}

static Call in(const Repository *repository)
{
    return (Call){.folder = repository->top, .git_dir = repository->git_dir};
}

static void add_record(GString *records, const char *record)
{
    g_string_append_len(records, record, (gssize)strlen(record) + 1);
}

/* Finding a repository. */

Repository *repository_new(const char *top, const char *git_dir)
{
    return g_memdup2(&(Repository){path_resolve(top), path_resolve(git_dir)}, sizeof(Repository));
}

void repository_free(Repository *repository)
{
    g_free(repository->top);
    g_free(repository->git_dir);
    g_free(repository);
}

static Repository *discover(Call call, GError **error)
{
    g_autofree char *top = ask(call, WORDS("rev-parse", "--show-toplevel"), error);
    g_autofree char *git_dir =
        top ? ask(call, WORDS("rev-parse", "--absolute-git-dir"), error) : NULL;
    return git_dir ? repository_new(top, git_dir) : NULL;
}

/* With GIT_DIR alone, git takes whatever folder it runs in for the top. So the environment counts
 * only where it names a repository that the folder doesn't lead to by itself. */
Repository *repository_find(const char *folder, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(Repository) found = discover((Call){.folder = folder}, &cause);
    g_autoptr(Repository) named = g_getenv(found ? "GIT_WORK_TREE" : "GIT_DIR")
                                      ? discover((Call){.trusts_environment = true}, NULL)
                                      : NULL;
    if (named && path_is_within(folder, named->top) &&
        (!found ||
         (!g_str_equal(named->git_dir, found->git_dir) && path_is_within(named->top, found->top))))
        return g_steal_pointer(&named);
    if (!found)
        fail(error, FAILURE_FILE, "git finds no working tree at %s: %s", folder, cause->message);
    return g_steal_pointer(&found);
}

/* A submodule's name may have slashes, and it may have submodules of its own. */
static void find_git_dirs(const char *folder, GPtrArray *found)
{
    g_autofree char *head = g_build_filename(folder, "HEAD", NULL);
    g_autofree char *modules = g_build_filename(folder, "modules", NULL);
    if (g_file_test(head, G_FILE_TEST_IS_REGULAR)) {
        strings_add(found, folder);
        folder = modules;
    }
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        find_git_dirs(path, found);
    }
}

GPtrArray *git_list_module_dirs(const Repository *repository)
{
    GPtrArray *found = strings_new();
    find_git_dirs(repository->git_dir, found);
    /* A linked worktree has its own, beside those of the main one. */
    g_autofree char *common = ask(in(repository), WORDS("rev-parse", "--git-common-dir"), NULL);
    if (common && !g_str_equal(common, repository->git_dir))
        find_git_dirs(common, found);
    return found;
}

/* Listing. */

static void entry_free(GitEntry *entry)
{
    g_free(entry->path);
    g_free(entry->id);
    g_free(entry);
}

/* A record is three words, a tab and the path; ls-files puts a fourth before them. A tree made by
 * hand could hold a path that leads out of it. */
static GPtrArray *read_entries(const char *output, guint mode_word, guint id_word)
{
    GPtrArray *entries = output ? ARRAY_OF(entry_free) : NULL;
    FOR_EACH_RECORD (record, output) {
        const char *path = strchr(record, '\t') + 1;
        g_autofree char *head = g_strndup(record, (size_t)(path - 1 - record));
        g_autofree char *bounded = g_strconcat("/", path, "/", NULL);
        if (strstr(bounded, "/../"))
            continue;
        g_auto(GStrv) words = g_strsplit(head, " ", -1);
        guint64 mode = g_ascii_strtoull(words[mode_word], NULL, 8);
        GitEntry entry = {g_strdup(path), g_strdup(words[id_word]),
                          mode == GIT_LINK || mode == GIT_SUBMODULE ? (GitMode)mode : GIT_FILE,
                          .is_sparse = *record == 'S'};
        g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
    }
    return entries;
}

/* As for `git checkout`, "A...B" is where the two parted. */
static char *resolve_revision(const Repository *repository, const char *revision)
{
    if (*revision == '-')
        return NULL;
    char *id = ask(in(repository), WORDS("rev-parse", "--verify", revision), NULL);
    g_auto(GStrv) ends = g_strsplit(revision, "...", 2);
    if (id || g_strv_length(ends) < 2)
        return id;
    return ask(in(repository),
               WORDS("merge-base", "--", *ends[0] ? ends[0] : "HEAD", *ends[1] ? ends[1] : "HEAD"),
               NULL);
}

GPtrArray *git_list_revision(const Repository *repository, const char *revision, GError **error)
{
    g_autofree char *id = resolve_revision(repository, revision);
    g_autofree char *output =
        id ? run(in(repository), WORDS("ls-tree", "-rz", "--full-tree", id), NULL) : NULL;
    if (output)
        return read_entries(output, 0, 2);
    g_autofree char *is_shallow =
        ask(in(repository), WORDS("rev-parse", "--is-shallow-repository"), NULL);
    fail(error, FAILURE_FILE, "the repository at %s has no revision '%s'%s", repository->top,
         revision,
         g_strcmp0(is_shallow, "true") == 0
             ? ", and it is a shallow clone\nhint: fetch more history, with 'git fetch "
               "--deepen N' or 'git fetch --unshallow', or with fetch-depth on GitHub"
             : "");
    return NULL;
}

GPtrArray *git_list_index(const Repository *repository, GError **error)
{
    g_autofree char *output = run(in(repository), WORDS("ls-files", "-tz", "--stage"), error);
    return read_entries(output, 1, 2);
}

GHashTable *git_list_changed(const Repository *repository, const char *revision)
{
    g_autofree char *id = resolve_revision(repository, revision);
    g_autofree char *output =
        id ? run(in(repository),
                 WORDS("diff-index", "--name-only", "--ignore-submodules", "-z", id, "--"), NULL)
           : NULL;
    GHashTable *changed = string_set_new();
    FOR_EACH_RECORD (path, output)
        g_hash_table_add(changed, g_build_filename(repository->top, path, NULL));
    return changed;
}

GHashTable *git_select_ignored(const Repository *repository, const GPtrArray *paths)
{
    g_autoptr(GString) input = g_string_new(NULL);
    FOR_EACH (const char, path, paths)
        add_record(input, path);
    Call call = in(repository);
    call.input = input;
    g_autofree char *output = run(call, WORDS("check-ignore", "--no-index", "-z", "--stdin"), NULL);
    GHashTable *ignored = string_set_new();
    FOR_EACH_RECORD (path, output)
        string_set_add(ignored, path);
    return ignored;
}

GHashTable *git_find_renames(const char *old_folder, const char *new_folder)
{
    g_autofree char *output = run((Call){.folder = old_folder, .may_exit_with_1 = true},
                                  WORDS("diff", "--no-index", "-M", "-l0", "--diff-filter=R",
                                        "--name-status", "-z", old_folder, new_folder),
                                  NULL);
    GHashTable *renames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    FOR_EACH_RECORD (record, output) { /* a score, and then the two paths */
        const char *old = record + strlen(record) + 1;
        record = old + strlen(old) + 1;
        g_hash_table_insert(renames, g_strdup(record + strlen(new_folder)),
                            g_strdup(old + strlen(old_folder)));
    }
    return renames;
}

/* Checking out. */

/* The index is ours alone, so nothing else is to hear of it. A filter may name a script by its path
 * from the top of the real working tree. */
static GPtrArray *checkout_config(const Repository *repository)
{
    GPtrArray *config = strings_new();
    for (const char **setting =
             WORDS("core.hooksPath=/dev/null", "core.fsmonitor=", "core.splitIndex=false",
                   "core.sparseCheckout=false", "core.symlinks=true");
         *setting; setting++)
        strings_add(config, *setting);
    g_autofree char *filters =
        run(in(repository),
            WORDS("config", "-z", "--get-regexp", "^filter\\..*\\.(smudge|process)$"), NULL);
    g_autofree char *quoted = g_shell_quote(repository->top);
    g_autoptr(GString) escaped = g_string_new(quoted);
    g_string_replace(escaped, "%", "%%", 0); /* a smudge command has placeholders */
    FOR_EACH_RECORD (record, filters) {
        const char *command = strchr(record, '\n');
        if (command && command[1])
            g_ptr_array_add(config,
                            g_strdup_printf("%.*s=cd %s; %s", (int)(command - record), record,
                                            strstr(record, ".smudge\n") ? escaped->str : quoted,
                                            command + 1));
    }
    return config;
}

static void add_index_records(GString *records, const GPtrArray *entries)
{
    FOR_EACH (const GitEntry, entry, entries)
        g_string_append_printf(records, "%o %s\t%s%c", (unsigned)entry->mode, entry->id,
                               entry->path, '\0');
}

/* `git archive` would obey export-ignore, and `git cat-file --filters` the working tree's
 * attributes. An index of just these files is quick to make, however large the repository. */
bool git_check_out(const Repository *repository, const Checkout *checkout, GError **error)
{
    g_autoptr(GString) entries = g_string_new(NULL), paths = g_string_new(NULL);
    add_index_records(entries, checkout->attributes);
    add_index_records(entries, checkout->files);
    FOR_EACH (const GitEntry, entry, checkout->files)
        add_record(paths, entry->path);
    (void)g_unlink(checkout->index);
    (void)g_mkdir_with_parents(checkout->folder, 0700);

    g_autoptr(GPtrArray) config = checkout_config(repository);
    Call call = {.folder = checkout->folder,
                 .git_dir = repository->git_dir,
                 .index = checkout->index,
                 .config = config,
                 .input = entries};
    g_autofree char *listed = run(call, WORDS("update-index", "-z", "--index-info"), error);
    call.input = paths;
    g_autofree char *written =
        listed ? run(call, WORDS("checkout-index", "-z", "--stdin"), error) : NULL;
    return written != NULL;
}
