#include "extract/headers.h"

#include <errno.h>
#include <fnmatch.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

static void header_free(Header *header)
{
    g_free(header->path);
    g_free(header->resolved);
    g_clear_pointer(&header->flags, g_ptr_array_unref);
    g_free(header);
}

HeaderList header_list_new(void)
{
    return (HeaderList){.headers = ARRAY_OF(header_free),
                        .sources = strings_new(),
                        .seen = string_set_new(),
                        .folders = path_memo_new(),
                        .exclusions = strings_new()};
}

void header_list_clear(HeaderList *list)
{
    g_clear_pointer(&list->headers, g_ptr_array_unref);
    g_clear_pointer(&list->sources, g_ptr_array_unref);
    g_clear_pointer(&list->seen, g_hash_table_unref);
    g_clear_pointer(&list->folders, g_hash_table_unref);
    g_clear_pointer(&list->exclusions, g_ptr_array_unref);
}

void header_list_exclude(HeaderList *list, const GPtrArray *patterns, const char *root)
{
    list->root = root;
    FOR_EACH (const char, pattern, patterns) {
        const char *start = g_str_has_prefix(pattern, "./") ? pattern + strlen("./") : pattern;
        g_ptr_array_add(list->exclusions,
                        g_strndup(start, strlen(start) - g_str_has_suffix(start, "/")));
    }
}

bool header_list_excludes(const HeaderList *list, const char *path)
{
    g_autofree char *relative = list->exclusions->len ? path_relative(path, list->root) : NULL;
    FOR_EACH (const char, pattern, list->exclusions)
        if (fnmatch(pattern, g_path_is_absolute(pattern) ? path : relative, FNM_LEADING_DIR) == 0)
            return true;
    return false;
}

bool has_header_extension(const char *name)
{
    static const char *const extensions[] = {".h", ".hh", ".hpp", ".hxx", ".h++", NULL};
    const char *dot = strrchr(name, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
    return g_strv_contains(extensions, extension);
}

static bool add_header(HeaderList *list, const char *name, GError **error)
{
    g_autofree char *as_given = path_absolute(name);
    g_autofree char *resolved = path_resolve_memoized(list->folders, as_given);
    if (header_list_excludes(list, as_given) || header_list_excludes(list, resolved))
        return true;
    if (g_access(name, R_OK) != 0)
        return fail(error, FAILURE_FILE, "cannot read header %s: %s", name, g_strerror(errno));
    if (!g_str_equal(as_given, resolved)) /* a link on the way may be pointed elsewhere */
        strings_add(list->sources, as_given);
    if (!string_set_add(list->seen, resolved))
        return true;
    /* A link to the header is kept, as its #include "..." lines start from the link's folder. */
    g_autofree char *folder = g_path_get_dirname(name);
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *link_folder =
        g_file_test(name, G_FILE_TEST_IS_SYMLINK) ? path_resolve(folder) : NULL;
    g_autofree char *path =
        link_folder ? g_build_filename(link_folder, base, NULL) : g_strdup(resolved);
    if (!g_utf8_validate(resolved, -1, NULL))
        return fail(error, FAILURE_FILE, "%s: the path isn't UTF-8, so JSON can't hold it", name);
    if (strpbrk(path, "\r\n") || (strchr(path, '"') && strchr(path, '>')))
        return fail(error, FAILURE_FILE, "%s: no #include can name this path", name);
    Header *header = g_new(Header, 1);
    *header = (Header){g_steal_pointer(&path), g_steal_pointer(&resolved), NULL};
    g_ptr_array_add(list->headers, header);
    return true;
}

static bool find_headers(HeaderList *list, const char *folder, GPtrArray *found, GError **error)
{
    g_autofree char *as_given = path_absolute(folder);
    g_autofree char *contents = g_strconcat(as_given, "/", NULL);
    if (header_list_excludes(list, contents))
        return true;
    g_autofree char *resolved = path_resolve(folder);
    if (!string_set_add(list->seen, resolved)) /* links may form a loop */
        return true;
    strings_add(list->sources, as_given);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return false;
    g_autoptr(GPtrArray) paths = strings_new();
    for (const char *name; (name = g_dir_read_name(listing));)
        if (*name != '.')
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    strings_sort(paths);
    FOR_EACH (const char, path, paths) {
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (is_folder && !find_headers(list, path, found, error))
            return false;
        if (!is_folder && has_header_extension(path))
            strings_add(found, path);
    }
    return true;
}

static bool add_file_or_folder(HeaderList *list, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return add_header(list, path, error);
    g_autoptr(GPtrArray) found = strings_new();
    if (!find_headers(list, path, found, error))
        return false;
    strings_sort(found);
    FOR_EACH (const char, header, found)
        if (!add_header(list, header, error))
            return false;
    return true;
}

static char *join(const char *start, const char *name)
{
    return g_str_equal(start, ".") ? g_strdup(name) : path_in(start, name);
}

static char *locate(const HeaderList *list, const char *path, const char *name_pattern)
{
    const Relocation *relocation = &list->relocation;
    return relocation->of_headers ? relocation->of_headers(relocation->data, path, name_pattern)
                                  : g_strdup(path);
}

#define WILDCARDS "*?["

/* A pattern that gives no extension, such as "add*", is not meant for the sources too. */
static bool gives_extension(const char *name_pattern)
{
    const char *dot = strrchr(name_pattern, '.');
    return dot && !strpbrk(dot, "*?");
}

/* Finds what matches the parts of a pattern. glob() lacks "**", and doesn't tell which folders it
 * has read, which a depfile needs. */
static void match_parts(HeaderList *list, const char *folder, char **parts, GPtrArray *found)
{
    if (!**parts || g_str_equal(*parts, ".") || g_str_equal(*parts, "..")) {
        g_autofree char *path = g_build_filename(folder, *parts, NULL);
        if (parts[1])
            match_parts(list, path, parts + 1, found);
        else if (g_file_test(path, G_FILE_TEST_IS_DIR))
            strings_add(found, path);
        return;
    }
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        return;
    g_ptr_array_add(list->sources, path_absolute(folder));
    bool is_any_depth = parts[1] && g_str_equal(*parts, "**");
    if (is_any_depth)
        match_parts(list, folder, parts + 1, found);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = join(folder, name);
        if (fnmatch(*parts, name, FNM_PERIOD) != 0 ||
            (is_any_depth && g_file_test(path, G_FILE_TEST_IS_SYMLINK)))
            continue;
        if (parts[1])
            match_parts(list, path, is_any_depth ? parts : parts + 1, found);
        else if (gives_extension(*parts) || has_header_extension(name) ||
                 g_file_test(path, G_FILE_TEST_IS_DIR))
            strings_add(found, path);
    }
}

static bool add_pattern(HeaderList *list, const char *pattern, const char *start, GError **error)
{
    const char *slash = g_strrstr_len(pattern, (gssize)strcspn(pattern, WILDCARDS), "/");
    g_autofree char *fixed =
        slash ? g_strndup(pattern, (size_t)(slash + 1 - pattern)) : g_strdup(".");
    g_auto(GStrv) parts = g_strsplit(slash ? slash + 1 : pattern, "/", -1);
    const char *last = parts[g_strv_length(parts) - 1];
    g_autofree char *path = join(start, fixed);
    g_autofree char *folder = locate(list, path, gives_extension(last) ? last : NULL);
    g_autoptr(GPtrArray) found = strings_new();
    if (folder)
        match_parts(list, folder, parts, found);
    if (!found->len && !list->relocation.of_headers)
        return fail(error, FAILURE_FILE, "no header matches '%s'", pattern);
    strings_sort(found);
    FOR_EACH (const char, match, found)
        if (!add_file_or_folder(list, match, error))
            return false;
    return true;
}

/* A name with wildcards is a pattern, unless there is a file of that very name. */
static bool add_path(HeaderList *list, const char *name, const char *start, GError **error)
{
    g_autofree char *given = join(start, name);
    g_autofree char *path = locate(list, given, NULL);
    if (strpbrk(name, WILDCARDS) && !(path && g_file_test(path, G_FILE_TEST_EXISTS)))
        return add_pattern(list, name, start, error);
    return !path || add_file_or_folder(list, path, error);
}

static bool add_listed(HeaderList *list, const char *file, const char *start, GError **error)
{
    g_autoptr(GString) text = file_read_text(file, LIST_LIMIT_MIB, error);
    if (!text)
        return false;
    if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(list->sources, path_absolute(file));
    g_auto(GStrv) lines = text_lines(text->str);
    for (guint i = 0; lines[i]; i++) {
        g_autofree char *path = text_unquote(lines[i]);
        if (*path && *lines[i] != '#' && !add_path(list, path, start, error)) {
            g_prefix_error(error, "%s:%u: ", file_display_name(file), i + 1);
            return false;
        }
    }
    return true;
}

bool header_list_add(HeaderList *list, const char *operand, const char *start, GError **error)
{
    if (g_str_equal(operand, "-"))
        return add_listed(list, operand, start, error);
    if (*operand != '@')
        return add_path(list, operand, start, error);
    g_autofree char *file = join(start, operand + 1);
    if (list->relocation.of_list)
        text_replace(&file, list->relocation.of_list(list->relocation.data, file));
    return add_listed(list, file, start, error);
}
