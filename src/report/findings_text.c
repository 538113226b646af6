#include <string.h>

#include "report/caret.h"
#include "report/readable.h"
#include "support/arrays.h"
#include "support/files.h"
#include "support/paths.h"

enum {
    SOURCE_LIMIT_MIB = 64,
    LINE_LIMIT = 2000, /* each finding on a line takes a pass over it */
};

/* None for a file that can't be read. The path comes from a document, so it may be a pipe. */
static GPtrArray *read_lines(const char *path)
{
    GPtrArray *lines = strings_new();
    g_autoptr(GString) text = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                  ? file_read_text(path, SOURCE_LIMIT_MIB, NULL)
                                  : NULL;
    for (const char *at = text ? text->str : ""; *at;) {
        size_t length = strcspn(at, "\r\n");
        g_ptr_array_add(lines, g_utf8_make_valid(at, (gssize)MIN(length, LINE_LIMIT)));
        at += length;
        at += *at == '\r';
        at += *at == '\n';
    }
    return lines;
}

/* `files` maps paths to their lines. Returns NULL rather than a line from another version. */
static char *source_line(GHashTable *files, const char *root, Place place)
{
    if (!place.location.line || !place.location.column)
        return NULL;
    g_autofree char *path = path_in(root, place.location.file);
    if (!g_hash_table_contains(files, path))
        g_hash_table_insert(files, g_strdup(path), read_lines(path));
    const GPtrArray *lines = g_hash_table_lookup(files, path);
    if ((guint)place.location.line > lines->len)
        return NULL;
    const char *line = lines->pdata[place.location.line - 1];
    if (place.location.column > g_utf8_strlen(line, -1))
        return NULL;
    const char *span = g_utf8_offset_to_pointer(line, place.location.column - 1);
    return !place.word || strstr(span, place.word) ? g_strdup(line) : NULL;
}

GString *findings_text(const GPtrArray *findings, SourceRoots roots, bool color)
{
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    GString *out = g_string_new(NULL);
    FOR_EACH (const Finding, finding, findings) {
        g_autofree char *text = finding_text(finding);
        g_autoptr(Diagnostic) diagnostic = diagnostic_new(
            finding->severity, finding->place.location, "%s [%s]", text, finding->rule->id);
        diagnostic->source_line =
            source_line(files, finding->place.in_old ? roots.old_root : roots.root, finding->place);
        caret_print(out, diagnostic, &(CaretStyle){.color = color});
    }
    return out;
}
