/* GitHub's Markdown. All users' text goes in code spans: only there are @names, #numbers and
 * addresses left alone too. */
#include <string.h>

#include "diff/diff.h"
#include "report/readable.h"
#include "support/arrays.h"
#include "support/text.h"

static void print_code_cell(GString *out, const char *text)
{
    g_autofree char *line = g_strdelimit(text_printable(text), "\t\n", ' ');
    size_t longest_run = 0;
    for (const char *at = line; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest_run = MAX(longest_run, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest_run + 1, '`');
    g_autoptr(GString) code = g_string_new(line);
    /* The table is split into cells first, and a backslash of the text's own would undo ours. */
    g_string_replace(code, "\\|", "\\ |", 0);
    g_string_replace(code, "|", "\\|", 0);
    const char *margin = longest_run ? " " : "";
    if (code->len)
        g_string_append_printf(out, " %s%s%s%s%s", fence, margin, code->str, margin, fence);
    g_string_append(out, " |");
}

static void print_table(GString *out, const GPtrArray *changes, bool breaking)
{
    g_string_append(out, "| Op | Change | Breaks | Details | Place |\n|---|---|---|---|---|\n");
    FOR_EACH (const Finding, change, changes) {
        if ((change->breaks != BREAKS_NOTHING) != breaking)
            continue;
        g_autofree char *place = place_text(&change->place.location);
        g_string_append_c(out, '|');
        print_code_cell(out, change->subject);
        g_string_append_printf(out, " %s | %s |", change->rule->id, breaks_names[change->breaks]);
        print_code_cell(out, change->message + strlen(change->subject) + strlen(": "));
        print_code_cell(out, place);
        g_string_append_c(out, '\n');
    }
}

GString *diff_markdown(const GPtrArray *changes)
{
    g_autofree char *summary = changes_summary(changes);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "### Ops: %s\n", summary);
    guint breaking = findings_count_breaking(changes, BREAKS_BOTH);
    guint harmless = changes->len - breaking;
    if (breaking) {
        g_string_append_c(out, '\n');
        print_table(out, changes, true);
    }
    if (harmless) {
        g_string_append_printf(out, "\n<details>\n<summary>%u harmless change%s</summary>\n\n",
                               harmless, plural(harmless));
        print_table(out, changes, false);
        g_string_append(out, "\n</details>\n");
    }
    return out;
}
