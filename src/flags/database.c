#include "flags/database.h"

#include <string.h>

#include "flags/response_files.h"
#include "format/json.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

typedef struct {
    const char *path;
    const char *folder;
    GHashTable *objects;     /* the wanted ones, resolved; empty for all */
    GHashTable *folders;     /* for resolving paths */
    GHashTable *precompiled; /* a precompiled header -> its source */
    GPtrArray *commands;
} Reader;

static void command_free(CompileCommand *command)
{
    g_free(command->folder);
    g_free(command->source);
    g_ptr_array_unref(command->words);
    g_ptr_array_unref(command->response_files);
    g_free(command);
}

static const char *string_of(json_object *value)
{
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

static GPtrArray *read_words(json_object *entry, GError **error)
{
    json_object *arguments = json_object_object_get(entry, "arguments");
    if (json_object_is_type(arguments, json_type_array)) {
        GPtrArray *words = strings_new();
        for (size_t i = 0; i < json_object_array_length(arguments); i++)
            if (string_of(json_object_array_get_idx(arguments, i)))
                strings_add(words, string_of(json_object_array_get_idx(arguments, i)));
        return words;
    }
    const char *command = string_of(json_object_object_get(entry, "command"));
    if (!command) {
        fail(error, FAILURE_FILE, "an entry needs a \"command\" or \"arguments\"");
        return NULL;
    }
    g_autoptr(GString) line = g_string_new(command);
    g_string_replace(line, "\\$$", "\\$", 0); /* CMake leaves in the escape for Make */
    return command_line_split(line->str, error);
}

static char *resolve_in(const Reader *reader, const char *folder, const char *name)
{
    g_autofree char *path = path_in(folder, name);
    return path_resolve_memoized(reader->folders, path);
}

/* Resolved, or NULL if the command names none. */
static char *output_of(const Reader *reader, const char *folder, const GPtrArray *words)
{
    for (guint i = 1; i < words->len; i++)
        if (g_str_equal(words->pdata[i - 1], "-o"))
            return resolve_in(reader, folder, words->pdata[i]);
    return NULL;
}

static bool read_command(Reader *reader, json_object *entry, GError **error)
{
    const char *directory = string_of(json_object_object_get(entry, "directory"));
    const char *file = string_of(json_object_object_get(entry, "file"));
    if (!directory || !file)
        return fail(error, FAILURE_FILE, "an entry needs a \"directory\" and a \"file\"");
    g_autoptr(GPtrArray) words = read_words(entry, error);
    if (!words)
        return false;
    g_autofree char *folder = path_in(reader->folder, directory);
    g_autofree char *output = output_of(reader, folder, words);
    if (output && (g_str_has_suffix(output, ".gch") || g_str_has_suffix(output, ".pch")))
        g_hash_table_insert(reader->precompiled, g_strdup(output),
                            resolve_in(reader, folder, file));
    if (g_hash_table_size(reader->objects) &&
        !(output && g_hash_table_contains(reader->objects, output)))
        return true;

    CompileCommand *command = g_new(CompileCommand, 1);
    *command = (CompileCommand){g_strdup(folder), resolve_in(reader, folder, file), strings_new(),
                                strings_new()};
    g_ptr_array_add(reader->commands, command);
    return response_files_expand(words, folder, command->words, command->response_files, error);
}

static bool read_entry(json_object *entry, size_t index, void *data, GError **error)
{
    Reader *reader = data;
    if (read_command(reader, entry, error))
        return true;
    g_prefix_error(error, "%s: $[%zu]: ", reader->path, index);
    return false;
}

/* The header that was precompiled to `path`, or NULL. */
static const char *header_behind(const Reader *reader, const char *folder, const char *path)
{
    g_autofree char *output = resolve_in(reader, folder, path);
    return g_hash_table_lookup(reader->precompiled, output);
}

/* GCC takes NAME.gch in an include folder for `-include NAME`. */
static const char *header_on_search_path(const Reader *reader, const CompileCommand *command,
                                         const char *name)
{
    FOR_EACH (const char, word, command->words) {
        g_autofree char *path =
            g_str_has_prefix(word, "-I") ? g_strdup_printf("%s/%s.gch", word + 2, name) : NULL;
        const char *header = path ? header_behind(reader, command->folder, path) : NULL;
        if (header)
            return header;
    }
    return NULL;
}

/* Meson's commands lead only to a header's precompiled form, which is useless to libclang. */
static void include_headers_as_text(const Reader *reader, CompileCommand *command)
{
    char **words = (char **)command->words->pdata;
    for (guint i = 1; i < command->words->len; i++) {
        const char *header = NULL;
        if (g_str_equal(words[i - 1], "-include-pch"))
            header = header_behind(reader, command->folder, words[i]);
        else if (g_str_equal(words[i - 1], "-include"))
            header = header_on_search_path(reader, command, words[i]);
        if (header) {
            text_replace(&words[i - 1], g_strdup("-include"));
            text_replace(&words[i], g_strdup(header));
        }
    }
}

/* A database that is pasted together from the output of `clang -MJ` ends in ",]". */
static void drop_last_comma(GString *text)
{
    char *end = strrchr(text->str, ']');
    while (end && end > text->str && g_ascii_isspace(end[-1]))
        end--;
    if (end && end > text->str && end[-1] == ',')
        end[-1] = ' ';
}

GPtrArray *database_read(const char *path, const GPtrArray *objects, GError **error)
{
    g_autoptr(GString) text = file_read_text(path, DOCUMENT_LIMIT_MIB, error);
    if (!text)
        return NULL;
    drop_last_comma(text);

    g_autofree char *absolute = path_absolute(path);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autoptr(GHashTable) folders = path_memo_new();
    g_autoptr(GHashTable) wanted = string_set_new();
    FOR_EACH (const char, object, objects) {
        g_autofree char *object_path = path_absolute(object);
        g_hash_table_add(wanted, path_resolve_memoized(folders, object_path));
    }
    g_autoptr(GPtrArray) commands = ARRAY_OF(command_free);
    g_autoptr(GHashTable) precompiled =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Reader reader = {path, folder, wanted, folders, precompiled, commands};
    if (!json_parse_array(text, path, read_entry, NULL, &reader, error))
        return NULL;
    FOR_EACH (CompileCommand, command, commands)
        include_headers_as_text(&reader, command);
    if (commands->len)
        return g_steal_pointer(&commands);
    if (objects->len)
        fail(error, FAILURE_FILE, "%s: no command writes %s", path, (char *)objects->pdata[0]);
    else
        fail(error, FAILURE_FILE, "%s: it lists no commands", path);
    return NULL;
}
