/* `git archive` would obey export-ignore, and needs every blob. So the tree is listed once, and one
 * `git cat-file` then hands over the blobs that are asked for. */
#include "revision/git.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"

typedef struct {
    GPid pid;
    FILE *input, *output;
} Process;

struct GitTree {
    char *top;
    bool is_submodule;
    GPtrArray *entries;
    Process reader; /* cat-file */
};

#define ARGUMENTS(...) ((const char *[]){"git", __VA_ARGS__, NULL})

static bool start(Process *process, const GitTree *tree, const char **arguments, GError **error)
{
    g_auto(GStrv) environment = g_get_environ();
    if (tree->is_submodule) /* in a hook, this names the outer repository */
        environment = g_environ_unsetenv(environment, "GIT_DIR");
    int input = -1, output = -1;
    if (!g_spawn_async_with_pipes(tree->top, (char **)arguments, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDERR_TO_DEV_NULL,
                                  NULL, NULL, &process->pid, &input, &output, NULL, error))
        return false;
    process->input = fdopen(input, "w");
    process->output = fdopen(output, "r");
    return true;
}

/* Returns whether it succeeded. */
static bool finish(Process *process)
{
    int status = 0;
    (void)fclose(process->input);
    (void)fclose(process->output);
    return waitpid(process->pid, &status, 0) > 0 && status == 0;
}

/* The one line that a command prints, or NULL if it fails. */
static char *ask(const GitTree *tree, const char **arguments)
{
    Process process;
    if (!start(&process, tree, arguments, NULL))
        return NULL;
    g_autofree char *line = NULL;
    size_t size = 0;
    bool has_line = getline(&line, &size, process.output) > 0;
    return finish(&process) && has_line ? g_strdup(g_strchomp(line)) : NULL;
}

char *git_find_top(const char *folder, GError **error)
{
    g_autofree char *top = NULL, *complaint = NULL;
    g_autoptr(GError) cause = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)ARGUMENTS("rev-parse", "--show-toplevel"), NULL,
                      G_SPAWN_SEARCH_PATH, NULL, NULL, &top, &complaint, &status, &cause)) {
        fail(error, FAILURE_FILE, "cannot run git: %s", cause->message);
        return NULL;
    }
    if (status || !*top) {
        fail(error, FAILURE_FILE, "git finds no working tree at %s: %s", folder,
             g_strchomp(complaint));
        return NULL;
    }
    top[strlen(top) - 1] = '\0';
    return path_resolve(top);
}

static void entry_free(GitEntry *entry)
{
    g_free(entry->path);
    g_free(entry->id);
    g_free(entry);
}

/* Reads "100644 blob ID\tPATH". A tree made by hand could hold a path that leads out of it. */
static void add_entry(GitTree *tree, const char *line)
{
    const char *tab = strchr(line, '\t');
    const char *id = tab ? g_strrstr_len(line, tab - line, " ") : NULL;
    g_autofree char *bounded = id ? g_strconcat("/", tab + 1, "/", NULL) : NULL;
    if (!bounded || strstr(bounded, "/../"))
        return;
    GitEntry *entry = g_new(GitEntry, 1);
    *entry = (GitEntry){g_strdup(tab + 1), g_strndup(id + 1, (size_t)(tab - id - 1)), GIT_FILE};
    if (g_str_has_prefix(line, "120000"))
        entry->kind = GIT_LINK;
    if (g_str_has_prefix(line, "160000"))
        entry->kind = GIT_SUBMODULE;
    g_ptr_array_add(tree->entries, entry);
}

static bool list_entries(GitTree *tree, const char *commit)
{
    Process process;
    if (!start(&process, tree, ARGUMENTS("ls-tree", "-rz", "--full-tree", commit), NULL))
        return false;
    g_autofree char *line = NULL;
    for (size_t size = 0; getdelim(&line, &size, '\0', process.output) > 0;)
        add_entry(tree, line);
    return finish(&process);
}

static bool open_commit(GitTree *tree, const char *revision, GError **error)
{
    g_autofree char *wanted = g_strconcat(revision, "^{commit}", NULL);
    g_autofree char *commit =
        *revision == '-' ? NULL : ask(tree, ARGUMENTS("rev-parse", "--verify", wanted));
    if (!commit) {
        g_autofree char *is_shallow = ask(tree, ARGUMENTS("rev-parse", "--is-shallow-repository"));
        return fail(error, FAILURE_FILE, "the repository at %s has no revision '%s'%s", tree->top,
                    revision,
                    g_strcmp0(is_shallow, "true") == 0
                        ? ", and it is a shallow clone\nhint: fetch more history, with 'git fetch "
                          "--deepen N' or 'git fetch --unshallow', or with fetch-depth on GitHub"
                        : "");
    }
    if (!list_entries(tree, commit))
        return fail(error, FAILURE_FILE, "git cannot list the files of '%s'", revision);
    return start(&tree->reader, tree, ARGUMENTS("cat-file", "--batch"), error);
}

GitTree *git_tree_open(const char *top, const char *revision, bool is_submodule, GError **error)
{
    GitTree *tree = g_new(GitTree, 1);
    *tree = (GitTree){g_strdup(top), is_submodule, ARRAY_OF(entry_free), {0}};
    if (!open_commit(tree, revision, error))
        g_clear_pointer(&tree, git_tree_free);
    return tree;
}

void git_tree_free(GitTree *tree)
{
    if (tree->reader.input)
        finish(&tree->reader);
    g_ptr_array_unref(tree->entries);
    g_free(tree->top);
    g_free(tree);
}

const GPtrArray *git_tree_entries(const GitTree *tree)
{
    return tree->entries;
}

/* The answer is "ID blob SIZE", the bytes and a newline; or else "ID missing". */
GString *git_tree_read(GitTree *tree, const GitEntry *entry)
{
    const Process *reader = &tree->reader;
    char heading[256];
    if (fprintf(reader->input, "%s\n", entry->id) < 0 || fflush(reader->input) != 0 ||
        !fgets(heading, sizeof heading, reader->output) || !strstr(heading, " blob "))
        return NULL;
    size_t size = g_ascii_strtoull(strrchr(heading, ' '), NULL, 10);
    g_autoptr(GString) bytes = g_string_set_size(g_string_new(NULL), size);
    bool is_whole =
        fread(bytes->str, 1, size, reader->output) == size && fgetc(reader->output) == '\n';
    return is_whole ? g_steal_pointer(&bytes) : NULL;
}
