/* GitHub's Markdown, with a row for each cause. All users' text goes in code spans: only there are
 * @names, #numbers and addresses left alone too. A comment is about 100 characters wide, so all but
 * the verdict shares one column. */
#include <string.h>

#include "analysis/diff/diff.h"
#include "report/readable.h"
#include "support/arrays.h"
#include "support/text.h"

enum {
    ROWS_IN_VIEW = 10,
    OPS_SHOWN = 3,
    OPS_FOLDED = 200,
    SPAN_LIMIT = 400,   /* in characters */
    SIZE_LIMIT = 55000, /* in bytes; GitHub refuses a comment of over 65,536 characters */
};

static void print_code(GString *out, const char *lead, const char *text)
{
    g_autofree char *line = g_strdelimit(text_printable(text), "\t\n", ' ');
    g_autoptr(GString) code = g_string_new(line);
    if (g_utf8_strlen(line, -1) > SPAN_LIMIT)
        g_string_append(
            g_string_truncate(code, (gsize)(g_utf8_offset_to_pointer(line, SPAN_LIMIT) - line)),
            "...");
    size_t longest_run = 0;
    for (const char *at = code->str; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest_run = MAX(longest_run, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest_run + 1, '`');
    /* The table is split into cells first, and a backslash of the text's own would undo ours. */
    g_string_replace(code, "\\|", "\\ |", 0);
    g_string_replace(code, "|", "\\|", 0);
    const char *margin = longest_run ? " " : "";
    if (code->len)
        g_string_append_printf(out, "%s%s%s%s%s%s", lead, fence, margin, code->str, margin, fence);
}

/* Lists the ops from `first` up to `end`, and counts the rest. */
static void print_ops(GString *out, const GPtrArray *ops, guint first, guint end)
{
    guint i = first;
    for (; i < MIN(ops->len, end) && (i == first || out->len < SIZE_LIMIT); i++)
        print_code(out, i > first ? ", " : "", ops->pdata[i]);
    if (i < ops->len)
        g_string_append_printf(out, " and %u more", ops->len - i);
}

static void print_row(GString *out, const GPtrArray *group)
{
    const Finding *first = group->pdata[0];
    g_autoptr(GPtrArray) ops = changes_subjects(group);
    g_string_append_printf(out, "| %s | **%s** in ", breaks_names[first->breaks], first->rule->id);
    print_ops(out, ops, 0, OPS_SHOWN);
    g_autofree char *place = place_text(&first->place.location);
    print_code(out, ", at ", place);
    print_code(out, "<br>", group->len > 1 && first->cause ? first->cause : finding_details(first));
    if (first->acceptance)
        print_code(out, "<br>Reason: ", first->acceptance);
    else if (first->witness)
        print_code(out, "<br>No longer compiles: ", first->witness);
    if (ops->len > OPS_SHOWN && first->severity != SEVERITY_NOTE) {
        g_string_append(out, "<details><summary>The others</summary>");
        print_ops(out, ops, OPS_SHOWN, OPS_SHOWN + OPS_FOLDED);
        g_string_append(out, "</details>");
    }
    g_string_append(out, " |\n");
}

/* Prints the groups from `first` up to `end`, or as many as there is room for. */
static void print_table(GString *out, const GPtrArray *groups, guint first, guint end)
{
    if (out->len < SIZE_LIMIT)
        g_string_append(out, "\n| Breaks | Change |\n|---|---|\n");
    for (; first < end && out->len < SIZE_LIMIT; first++)
        print_row(out, groups->pdata[first]);
    if (first < end)
        g_string_append_printf(out, "\n%u more row%s left out; `--format text` has them all.\n",
                               end - first, plural(end - first));
}

static void print_folded(GString *out, const GPtrArray *groups, guint first, const char *kind)
{
    guint count = 0;
    for (guint i = first; i < groups->len; i++)
        count += ((const GPtrArray *)groups->pdata[i])->len;
    if (!count)
        return;
    g_string_append_printf(out, "\n<details>\n<summary>%u %s%s</summary>\n", count, kind,
                           plural(count));
    print_table(out, groups, first, groups->len);
    g_string_append(out, "\n</details>\n");
}

static int compare_sizes(gconstpointer a, gconstpointer b)
{
    return (int)(*(GPtrArray *const *)b)->len - (int)(*(GPtrArray *const *)a)->len;
}

GString *diff_markdown(const GPtrArray *changes)
{
    g_autoptr(GPtrArray) groups = changes_by_cause(changes);
    g_ptr_array_sort(groups, compare_sizes);
    g_autoptr(GPtrArray) errors = g_ptr_array_new();
    g_autoptr(GPtrArray) warnings = g_ptr_array_new();
    g_autoptr(GPtrArray) accepted = g_ptr_array_new();
    g_autoptr(GPtrArray) harmless = g_ptr_array_new();
    FOR_EACH (GPtrArray, group, groups) {
        const Finding *first = group->pdata[0];
        GPtrArray *by_severity[] = {errors, warnings, first->acceptance ? accepted : harmless};
        g_ptr_array_add(by_severity[first->severity], group);
    }
    g_autofree char *summary = changes_summary(changes);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "### Ops: %s\n", summary);
    if (errors->len)
        print_table(out, errors, 0, MIN(errors->len, ROWS_IN_VIEW));
    print_folded(out, errors, ROWS_IN_VIEW, "more breaking change");
    print_folded(out, warnings, 0, "warning");
    print_folded(out, accepted, 0, "accepted break");
    print_folded(out, harmless, 0, "harmless change");
    return out;
}
