#include "flags/command_index.h"

#include <string.h>

#include "flags/command_flags.h"
#include "support/arrays.h"
#include "support/paths.h"

/* Each table keeps the first command for a key, so ties go to the database's order. */

struct CommandIndex {
    const GPtrArray *commands;
    GHashTable *by_stem;           /* a source's name less its extension -> GPtrArray of commands */
    GHashTable *by_folder;         /* each folder above a source -> command */
    GHashTable *by_include_folder; /* each include folder -> GPtrArray of commands */
    GHashTable *by_own_folder;     /* the folder of a source -> command */
    GHashTable *resolved;          /* an include folder as written -> its resolved path */
};

static char *stem_of(const char *path)
{
    char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    return name;
}

static bool is_cxx(const CompileCommand *command)
{
    static const char *const extensions[] = {".cpp", ".cc", ".cxx", ".c++", ".C", ".cp",
                                             ".hpp", ".hh", ".hxx", ".h",   NULL};
    const char *dot = strrchr(command->source, '.');
    return dot && g_strv_contains(extensions, dot) && !strstr(command->source, "/cmake_pch.");
}

/* These take over the key. */
static void add_first(GHashTable *table, char *key, const CompileCommand *command)
{
    if (g_hash_table_contains(table, key))
        g_free(key);
    else
        g_hash_table_insert(table, key, (gpointer)command);
}

static void add_to_list(GHashTable *table, char *key, const CompileCommand *command)
{
    g_autofree char *owned = key;
    if (!g_hash_table_contains(table, owned))
        g_hash_table_insert(table, g_strdup(owned), g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(table, owned), (gpointer)command);
}

static char *resolve(CommandIndex *index, const char *folder)
{
    if (!g_hash_table_contains(index->resolved, folder))
        g_hash_table_insert(index->resolved, g_strdup(folder), path_resolve(folder));
    return g_strdup(g_hash_table_lookup(index->resolved, folder));
}

static void index_command(CommandIndex *index, const CompileCommand *command)
{
    add_to_list(index->by_stem, stem_of(command->source), command);
    add_first(index->by_own_folder, g_path_get_dirname(command->source), command);
    for (g_autofree char *folder = g_strdup(command->source); path_go_up(&folder);)
        add_first(index->by_folder, g_strdup(folder), command);
    g_auto(CommandFlags) sorted = command_flags_sort(command->words, command->folder);
    char **words = (char **)sorted.preprocessor->pdata;
    for (guint i = 0; i < sorted.preprocessor->len; i += 2)
        if (g_str_equal(words[i], "-I") || g_str_equal(words[i], "-isystem"))
            add_to_list(index->by_include_folder, resolve(index, words[i + 1]), command);
}

CommandIndex *command_index_new(const GPtrArray *commands)
{
    GDestroyNotify free_list = (GDestroyNotify)g_ptr_array_unref;
    CommandIndex *index = g_new(CommandIndex, 1);
    *index = (CommandIndex){
        .commands = commands,
        .by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_list),
        .by_folder = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_include_folder = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_list),
        .by_own_folder = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .resolved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    FOR_EACH (const CompileCommand, command, commands)
        if (is_cxx(command))
            index_command(index, command);
    return index;
}

void command_index_free(CommandIndex *index)
{
    g_hash_table_unref(index->by_stem);
    g_hash_table_unref(index->by_folder);
    g_hash_table_unref(index->by_include_folder);
    g_hash_table_unref(index->by_own_folder);
    g_hash_table_unref(index->resolved);
    g_free(index);
}

/* The command whose source shares the most leading folders with the header. */
static const CompileCommand *nearest(const GPtrArray *commands, const char *header)
{
    const CompileCommand *best = commands->pdata[0];
    FOR_EACH (const CompileCommand, command, commands)
        if (path_shared_depth(command->source, header) > path_shared_depth(best->source, header))
            best = command;
    return best;
}

/* The nearest command for a source with the header's name, or NULL. `among` may be NULL for all. */
static const CompileCommand *find_namesake(const CommandIndex *index, const char *header,
                                           GPtrArray *among)
{
    g_autofree char *stem = stem_of(header);
    const GPtrArray *namesakes = g_hash_table_lookup(index->by_stem, stem);
    if (!namesakes)
        return NULL;
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    FOR_EACH (CompileCommand, command, namesakes)
        if (!among || g_ptr_array_find(among, command, NULL))
            g_ptr_array_add(candidates, command);
    return candidates->len ? nearest(candidates, header) : NULL;
}

const CompileCommand *command_for_header(const CommandIndex *index, const char *header)
{
    g_autofree char *own_folder = g_path_get_dirname(header);
    const CompileCommand *best = g_hash_table_lookup(index->by_own_folder, own_folder);
    GPtrArray *users = NULL; /* of the include folder that holds the header */
    for (g_autofree char *folder = g_strdup(header); !best && path_go_up(&folder);) {
        users = g_hash_table_lookup(index->by_include_folder, folder);
        best = users ? nearest(users, header) : NULL;
    }
    for (g_autofree char *folder = g_strdup(header); !best && path_go_up(&folder);)
        best = g_hash_table_lookup(index->by_folder, folder);
    if (!best)
        return index->commands->pdata[0];

    /* A namesake wins unless it lies farther off, as util.cpp of another library would. */
    const CompileCommand *namesake = find_namesake(index, header, users);
    return namesake && path_shared_depth(namesake->source, header) >=
                           path_shared_depth(best->source, header)
               ? namesake
               : best;
}

const CompileCommand *command_most_usual(const GPtrArray *commands)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const CompileCommand *best = commands->pdata[0];
    guint best_count = 0;
    FOR_EACH (const CompileCommand, command, commands) {
        if (!is_cxx(command))
            continue;
        g_auto(CommandFlags) sorted = command_flags_sort(command->words, command->folder);
        char *meaning = command_flags_meaning(&sorted);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, meaning)) + 1;
        g_hash_table_insert(counts, meaning, GUINT_TO_POINTER(count));
        /* A source's own flags add to the library's, so a tie goes to the shorter command. */
        if (count > best_count || (count == best_count && command->words->len < best->words->len)) {
            best = command;
            best_count = count;
        }
    }
    return best;
}
