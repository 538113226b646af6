#include "flags/compile_commands.h"

#include <string.h>

#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

/* Choosing. Each table keeps the first command for a key, so ties go to the database's order. */

struct CommandIndex {
    const GPtrArray *commands;
    GHashTable *by_stem;           /* a source's name less its extension -> GPtrArray of commands */
    GHashTable *by_folder;         /* each folder above a source -> command */
    GHashTable *by_include_folder; /* each include folder -> GPtrArray of commands */
    GHashTable *by_own_folder;     /* the folder of a source -> command */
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

static bool go_up(char **path)
{
    bool at_root = g_str_equal(*path, "/");
    text_replace(path, g_path_get_dirname(*path));
    return !at_root;
}

static void index_command(CommandIndex *index, const CompileCommand *command)
{
    add_to_list(index->by_stem, stem_of(command->source), command);
    add_first(index->by_own_folder, g_path_get_dirname(command->source), command);
    for (g_autofree char *folder = g_strdup(command->source); go_up(&folder);)
        add_first(index->by_folder, g_strdup(folder), command);
    g_autoptr(GPtrArray) flags = command_parse_flags(command);
    for (guint i = 0; i + 1 < flags->len; i++)
        if (g_str_equal(flags->pdata[i], "-I") || g_str_equal(flags->pdata[i], "-isystem"))
            add_to_list(index->by_include_folder, path_resolve(flags->pdata[i + 1]), command);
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

const CompileCommand *command_for_header(const CommandIndex *index, const char *header)
{
    g_autofree char *own_folder = g_path_get_dirname(header);
    const CompileCommand *best = g_hash_table_lookup(index->by_own_folder, own_folder);
    for (g_autofree char *folder = g_strdup(header); !best && go_up(&folder);) {
        const GPtrArray *users = g_hash_table_lookup(index->by_include_folder, folder);
        best = users ? nearest(users, header) : NULL;
    }
    for (g_autofree char *folder = g_strdup(header); !best && go_up(&folder);)
        best = g_hash_table_lookup(index->by_folder, folder);
    if (!best)
        return index->commands->pdata[0];

    /* A namesake wins unless it lies farther off, as util.cpp of another library would. */
    g_autofree char *stem = stem_of(header);
    const GPtrArray *namesakes = g_hash_table_lookup(index->by_stem, stem);
    const CompileCommand *namesake = namesakes ? nearest(namesakes, header) : best;
    return path_shared_depth(namesake->source, header) >= path_shared_depth(best->source, header)
               ? namesake
               : best;
}

/* Flags. Only those known to bear on parsing are kept, so no compiler's private ones get through.
 */

static const char *const path_flags[] = {"-I",         "-isystem",  "-iquote",
                                         "-idirafter", "-include",  "-imacros",
                                         "-isysroot",  "--sysroot", NULL};
static const char *const value_flags[] = {"-D", "-U", "-target", NULL};
/* Dropped with their value, which could pass for a flag. */
static const char *const dropped_pairs[] = {"-o",       "-MF",         "-MT",          "-MQ",
                                            "-Xlinker", "-Xassembler", "-include-pch", NULL};
static const char *const kept_patterns[] = {"-std=c++*",
                                            "-std=gnu++*",
                                            "-stdlib=*",
                                            "-nostdinc*",
                                            "--target=*",
                                            "--gcc-toolchain=*",
                                            "-O",
                                            "-O?",
                                            "-pthread",
                                            "-m32",
                                            "-m64",
                                            "-march=native",
                                            "-march=x86-64*",
                                            "-mavx",
                                            "-mavx2",
                                            "-mavx512f",
                                            "-msse?",
                                            "-msse4.?",
                                            "-mfma",
                                            "-fexceptions",
                                            "-fno-exceptions",
                                            "-frtti",
                                            "-fno-rtti",
                                            "-f*signed-char",
                                            "-fshort-enums",
                                            "-fshort-wchar",
                                            "-fchar8_t",
                                            "-fno-char8_t",
                                            "-fms-extensions",
                                            "-fopenmp",
                                            "-fsized-deallocation",
                                            "-ffast-math",
                                            "-fno-operator-names",
                                            "-ftemplate-depth=*",
                                            "-fconstexpr-depth=*",
                                            NULL};

static const char *flag_starting(const char *word, const char *const *flags)
{
    for (; *flags; flags++)
        if (g_str_has_prefix(word, *flags))
            return *flags;
    return NULL;
}

static bool is_kept(const char *word)
{
    for (const char *const *pattern = kept_patterns; *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, word))
            return true;
    return false;
}

static bool is_precompiled(const char *header)
{
    g_autofree char *gcc = g_strconcat(header, ".gch", NULL);
    g_autofree char *clang = g_strconcat(header, ".pch", NULL);
    return strstr(header, "/cmake_pch.") || g_file_test(gcc, G_FILE_TEST_EXISTS) ||
           g_file_test(clang, G_FILE_TEST_EXISTS);
}

static void add_path_flag(GPtrArray *flags, const char *flag, const char *value, const char *folder)
{
    g_autofree char *path = path_in(folder, value + (*value == '='));
    bool is_file = g_str_equal(flag, "-include") || g_str_equal(flag, "-imacros");
    if (is_file && is_precompiled(path))
        return;
    strings_add(flags, flag);
    /* A forced include that isn't beside the command is found on the search path. */
    strings_add(flags, is_file && !g_file_test(path, G_FILE_TEST_EXISTS) ? value : path);
}

/* The command's words, with other spellings of the flags that matter made plain. */
static GPtrArray *plain_words(const CompileCommand *command)
{
    GPtrArray *words = strings_new();
    FOR_EACH (const char, word, command->words) {
        if (g_str_has_prefix(word, "-Wp,")) {
            g_auto(GStrv) parts = g_strsplit(word + strlen("-Wp,"), ",", -1);
            for (char **part = parts; *part; part++)
                strings_add(words, *part);
        } else if (!g_str_equal(word, "-Xclang") && !g_str_equal(word, "-Xpreprocessor")) {
            bool is_long_form = g_str_has_prefix(word, "--std=") ||
                                g_str_equal(word, "--include") ||
                                g_str_has_prefix(word, "--include=");
            GString *plain = g_string_new(word + is_long_form);
            if (g_str_has_prefix(plain->str, "-std="))
                g_string_replace(plain, "++23", "++2b", 1); /* the name that libclang 14 knows */
            g_ptr_array_add(words, g_string_free(plain, FALSE));
        }
    }
    return words;
}

GPtrArray *command_parse_flags(const CompileCommand *command)
{
    g_autoptr(GPtrArray) words = plain_words(command);
    GPtrArray *flags = strings_new();
    for (guint i = 1; i < words->len; i++) {
        const char *word = words->pdata[i];
        const char *path_flag = flag_starting(word, path_flags);
        const char *flag = path_flag ? path_flag : flag_starting(word, value_flags);
        if (g_strv_contains(dropped_pairs, word)) {
            i++;
        } else if (is_kept(word)) {
            strings_add(flags, word);
        } else if (flag && (word[strlen(flag)] || i + 1 < words->len)) {
            const char *value = word[strlen(flag)] ? word + strlen(flag) : words->pdata[++i];
            if (path_flag) {
                add_path_flag(flags, flag, value, command->folder);
            } else {
                strings_add(flags, flag);
                strings_add(flags, value);
            }
        }
    }
    return flags;
}
