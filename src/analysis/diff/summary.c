/* Says much in little: the totals, and each cause once. */
#include "analysis/diff/diff.h"
#include "support/arrays.h"
#include "support/text.h"

char *changes_summary(const GPtrArray *changes)
{
    guint count = 0, cpp = 0, python = 0, accepted = 0, failing = 0;
    FOR_EACH (const Finding, change, changes) {
        Breaks breaks = change->acceptance ? BREAKS_NOTHING : change->breaks;
        count += change->cause != NULL;
        cpp += (breaks & BREAKS_CPP) != 0;
        python += (breaks & BREAKS_PYTHON) != 0;
        accepted += change->acceptance != NULL;
        failing += !breaks && change->severity == SEVERITY_ERROR;
    }
    GString *text = g_string_new("no changes");
    if (count)
        g_string_printf(text, "%u change%s, ", count, plural(count));
    if (accepted)
        g_string_append_printf(text, "%u accepted, ", accepted);
    if (cpp || python)
        g_string_append_printf(text, "%u breaking C++ callers and %u breaking Python callers", cpp,
                               python);
    else if (count)
        g_string_append(text, accepted ? "no other breaking" : "none breaking");
    if (failing)
        g_string_append_printf(text, "; --fail-on makes %u error%s", failing, plural(failing));
    return g_string_free(text, FALSE);
}

GPtrArray *changes_by_cause(const GPtrArray *changes)
{
    GPtrArray *groups = ARRAY_OF(g_ptr_array_unref);
    g_autoptr(GHashTable) group_of = groups_new();
    FOR_EACH (Finding, change, changes) {
        g_autofree char *key =
            g_strdup_printf("%s %d %d %d\n%s\n%s", change->rule->id, change->breaks,
                            change->severity, change->cause ? 0 : change->place.location.line,
                            change->acceptance ? change->acceptance : "",
                            change->cause ? change->cause : finding_details(change));
        GPtrArray *group = groups_add(group_of, key, change);
        if (group->len == 1)
            g_ptr_array_add(groups, g_ptr_array_ref(group));
    }
    return groups;
}

GPtrArray *changes_subjects(const GPtrArray *changes)
{
    GPtrArray *subjects = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Finding, change, changes)
        if (g_hash_table_add(seen, (char *)change->subject))
            g_ptr_array_add(subjects, (char *)change->subject);
    return subjects;
}
