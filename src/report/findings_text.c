#include <string.h>

#include "analysis/diff/diff.h"
#include "report/caret.h"
#include "report/readable.h"
#include "support/arrays.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    OPS_SHOWN = 8,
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

typedef struct {
    GString *out;
    SourceRoots roots;
    CaretStyle style;
    GHashTable *files;
} Printer;

static Printer printer_new(SourceRoots roots, bool color)
{
    return (Printer){
        g_string_new(NULL),
        roots,
        {.color = color},
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
}

static GString *printer_finish(Printer printer)
{
    g_hash_table_unref(printer.files);
    return printer.out;
}

static void print_remark(const Printer *printer, const char *label, const char *text)
{
    g_autofree char *line = g_strdelimit(text_printable(text), "\n", ' ');
    g_string_append_printf(printer->out, "      = %s: %s\n", label, line);
}

static void print_finding(const Printer *printer, const Finding *finding)
{
    g_autofree char *text = finding_text(finding);
    g_autoptr(Diagnostic) diagnostic = diagnostic_new(finding->severity, finding->place.location,
                                                      "%s [%s]", text, finding->rule->id);
    const char *root = finding->place.in_old ? printer->roots.old_root : printer->roots.root;
    diagnostic->source_line = source_line(printer->files, root, finding->place);
    caret_print(printer->out, diagnostic, &printer->style);
    if (finding->witness)
        print_remark(printer, "no longer compiles", finding->witness);
    if (finding->witness_error)
        print_remark(printer, "the compiler says", finding->witness_error);
}

GString *findings_text(const GPtrArray *findings, SourceRoots roots, bool color)
{
    Printer printer = printer_new(roots, color);
    FOR_EACH (const Finding, finding, findings)
        print_finding(&printer, finding);
    return printer_finish(printer);
}

static void print_others(const Printer *printer, const GPtrArray *group)
{
    g_autoptr(GPtrArray) ops = changes_subjects(group);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 1; i < MIN(ops->len, OPS_SHOWN + 1); i++)
        g_string_append_printf(list, "%s%s", i > 1 ? ", " : "", (char *)ops->pdata[i]);
    if (ops->len > OPS_SHOWN + 1)
        g_string_append_printf(list, " and %u more, which --verbose lists",
                               ops->len - OPS_SHOWN - 1);
    if (ops->len == 1)
        g_string_printf(list, "%u more place%s in it", group->len - 1, plural(group->len - 1));
    print_remark(printer, "likewise", list->str);
}

GString *diff_text(const GPtrArray *changes, SourceRoots roots, bool color)
{
    Printer printer = printer_new(roots, color);
    g_autoptr(GPtrArray) groups = changes_by_cause(changes);
    FOR_EACH (const GPtrArray, group, groups) {
        print_finding(&printer, group->pdata[0]);
        if (group->len > 1)
            print_others(&printer, group);
    }
    return printer_finish(printer);
}
