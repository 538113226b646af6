#include "python/summary.h"

#include <string.h>

#include "support/arrays.h"
#include "support/text.h"

enum {
    REMEDIES_SHOWN = 3,
};

static guint length_of(const GPtrArray *array)
{
    return array ? array->len : 0;
}

/* What the document lists, and what it says that it has skipped. */
static void count_all(const BoundTypes *bound_types, guint *counts)
{
    const Inventory *inventory = bound_types->catalog->inventory;
    counts[MEMBER_CLASS] = bound_types->classes->len;
    counts[MEMBER_CONSTANT] = inventory->constants->len;
    counts[MEMBER_FUNCTION] = inventory->functions->len;
    FOR_EACH (const Op, op, inventory->ops)
        counts[MEMBER_FUNCTION] += op->class ? 0 : op->makers->len;
    FOR_EACH (const PythonClass, class, bound_types->classes) {
        counts[MEMBER_CONSTRUCTOR] += class->cpp->constructors->len;
        counts[MEMBER_METHOD] += length_of(class->cpp->methods);
        counts[MEMBER_FIELD] += length_of(class->cpp->fields);
    }
    g_autoptr(GPtrArray) skipped = omissions_new(bound_types);
    FOR_EACH (const Omission, omission, skipped)
        counts[omission->kind]++;
}

static int compare_by_count(gconstpointer a, gconstpointer b, gpointer counts)
{
    int order = GPOINTER_TO_INT(g_hash_table_lookup(counts, b)) -
                GPOINTER_TO_INT(g_hash_table_lookup(counts, a));
    return order ? order : strcmp(a, b);
}

/* One that the user would have to fill in is left to --verbose. */
static void append_best_remedies(GString *summary, const GPtrArray *omissions)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Omission, omission, omissions)
        if (omission->remedy && g_str_equal(omission->outcome, LEFT_OUT) &&
            omission->kind != MEMBER_TEMPLATE &&
            !g_regex_match_simple(": (NAME|COUNT)[,}]", omission->remedy, G_REGEX_RAW, 0)) {
            int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, omission->remedy));
            g_hash_table_insert(counts, omission->remedy, GINT_TO_POINTER(count + 1));
        }
    g_autoptr(GList) remedies =
        g_list_sort_with_data(g_hash_table_get_keys(counts), compare_by_count, counts);
    const GList *remedy = remedies;
    for (int i = 0; remedy && i < REMEDIES_SHOWN; i++, remedy = remedy->next) {
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, remedy->data));
        g_string_append_printf(summary, "\nhint: %u member%s wait%s for %s", count, plural(count),
                               count == 1 ? "s" : "", (const char *)remedy->data);
    }
}

char *binding_plan_summary(const BindingPlan *plan, bool verbose)
{
    static const char *const nouns[] = {"classes", "constructors", "methods",
                                        "fields",  "functions",    "constants"};
    guint totals[MEMBER_KIND_COUNT] = {0}, missing[MEMBER_KIND_COUNT] = {0}, all_missing = 0;
    count_all(plan->bound_types, totals);
    if (!plan->bound_types->has_members && !totals[MEMBER_FUNCTION])
        return NULL;
    FOR_EACH (const Omission, omission, plan->omissions) {
        missing[omission->kind] += g_str_equal(omission->outcome, LEFT_OUT);
        all_missing += g_str_equal(omission->outcome, LEFT_OUT);
    }
    g_autoptr(GPtrArray) shares = strings_new();
    for (int kind = 0; kind < MEMBER_TEMPLATE; kind++)
        if (kind <= MEMBER_FIELD || totals[kind])
            g_ptr_array_add(shares, g_strdup_printf("%u of %u %s", totals[kind] - missing[kind],
                                                    totals[kind], nouns[kind]));
    g_autofree char *last = g_ptr_array_steal_index(shares, shares->len - 1);
    g_autofree char *others = strings_join(shares, ", ");
    GString *summary = g_string_new(NULL);
    g_string_printf(summary, "bound %s and %s", others, last);
    if (totals[MEMBER_TEMPLATE])
        g_string_append_printf(summary, ", besides %u template%s", totals[MEMBER_TEMPLATE],
                               plural(totals[MEMBER_TEMPLATE]));
    g_string_append(summary, !all_missing || verbose ? "" : "; --verbose names the rest");
    append_best_remedies(summary, plan->omissions);
    return g_string_free(summary, FALSE);
}
