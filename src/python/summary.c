#include "python/summary.h"

#include <string.h>

#include "python/operators.h"
#include "python/ownership.h"
#include "support/arrays.h"
#include "support/text.h"

enum {
    REMEDIES_SHOWN = 3,
    LEAKS_SHOWN = 5,
    FOREIGN_SHOWN = 10, /* fewer omissions in another library mislead nobody */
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
    counts[MEMBER_VARIABLE] = inventory->variables->len;
    counts[MEMBER_FUNCTION] = inventory->functions->len;
    FOR_EACH (const Op, op, inventory->ops)
        counts[MEMBER_FUNCTION] += op->class ? 0 : op->makers->len;
    FOR_EACH (const PythonClass, class, bound_types->classes) {
        counts[MEMBER_CONSTRUCTOR] += class->cpp->constructors->len;
        FOR_EACH (const Function, method, class->cpp->methods)
            counts[MEMBER_METHOD] += !function_allocates(method);
        counts[MEMBER_FIELD] += length_of(class->cpp->fields);
    }
    g_autoptr(GPtrArray) skipped = omissions_new(bound_types);
    FOR_EACH (const Omission, omission, skipped)
        counts[omission->kind]++;
}

static const Remedy *remedy_of(const GPtrArray *group)
{
    return &((const Omission *)group->pdata[0])->remedy;
}

static int compare_groups(gconstpointer a, gconstpointer b)
{
    int order = (int)((const GPtrArray *)b)->len - (int)((const GPtrArray *)a)->len;
    return order ? order : strcmp(remedy_of(a)->options, remedy_of(b)->options);
}

static void append_best_remedies(GString *summary, const GPtrArray *omissions)
{
    g_autoptr(GHashTable) waiting = groups_new();
    FOR_EACH (Omission, omission, omissions)
        if (omission->remedy.options && g_str_equal(omission->outcome, LEFT_OUT) &&
            !omission->remedy.is_blind)
            groups_add(waiting, omission->remedy.options, omission);
    g_autoptr(GList) groups = g_list_sort(g_hash_table_get_values(waiting), compare_groups);
    const GList *item = groups;
    for (int i = 0; item && i < REMEDIES_SHOWN; i++, item = item->next) {
        const GPtrArray *group = item->data;
        g_string_append_printf(summary, "\nhint: %u member%s wait%s for %s", group->len,
                               plural(group->len), group->len == 1 ? "s" : "",
                               remedy_of(group)->options);
        if (remedy_of(group)->advice)
            g_string_append_printf(summary, HINT_BREAK "%s", remedy_of(group)->advice);
    }
}

/* Its outermost namespace, or at global scope its own name. */
static char *first_part(const char *name)
{
    return g_strndup(name, strcspn(name, ":<("));
}

static GHashTable *requested_first_parts(const BoundTypes *bound_types)
{
    const Inventory *inventory = bound_types->catalog->inventory;
    GHashTable *parts = string_set_new();
    FOR_EACH (const Record, record, inventory->document->records) {
        const GPtrArray *const class_lists[] = {record->ops, record->classes};
        if (record->is_unrequested)
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(class_lists); i++)
            FOR_EACH (const Class, class, class_lists[i])
                g_hash_table_add(parts, first_part(class->qualified_name));
        FOR_EACH (const Function, function, record->functions)
            g_hash_table_add(parts, first_part(function->qualified_name));
        FOR_EACH (const Variable, constant, record->constants)
            g_hash_table_add(parts, first_part(constant->qualified_name));
        FOR_EACH (const Skipped, skipped, record->skipped)
            g_hash_table_add(parts, first_part(skipped->qualified_name));
    }
    return parts;
}

/* One field that is another library's matrix may bring in more members than all the rest. */
static void append_foreign_share(GString *summary, const BindingPlan *plan)
{
    g_autoptr(GHashTable) requested = requested_first_parts(plan->bound_types);
    g_autoptr(GHashTable) foreign = groups_new();
    const GPtrArray *largest = NULL;
    guint missing = 0;
    FOR_EACH (Omission, omission, plan->omissions) {
        if (omission->kind == MEMBER_TEMPLATE || !g_str_equal(omission->outcome, LEFT_OUT))
            continue;
        missing++;
        g_autofree char *part = first_part(omission->name);
        const GPtrArray *group =
            g_hash_table_contains(requested, part) ? NULL : groups_add(foreign, part, omission);
        if (group && (!largest || group->len > largest->len))
            largest = group;
    }
    if (!largest || largest->len < FOREIGN_SHOWN || 2 * largest->len <= missing)
        return;
    g_autofree char *library = first_part(((const Omission *)largest->pdata[0])->name);
    g_string_append_printf(
        summary, "\nnote: %s, which the requested headers only use, has %u of those left out",
        library, largest->len);
}

/* A class takes all its members with it, so its cause is told even if no option is known. */
static void append_undefined_classes(GString *summary, const BoundTypes *bound_types)
{
    guint count = 0;
    FOR_EACH (const Class, class, bound_types->undefined)
        count += class_lacks_type_information(bound_types, class);
    if (count)
        g_string_append_printf(
            summary, "\nhint: %u polymorphic %s left out" HINT_BREAK TYPE_INFORMATION_ADVICE, count,
            count == 1 ? "class is" : "classes are");
}

static void append_leaks(GString *summary, const GPtrArray *omissions, bool verbose)
{
    g_autoptr(GPtrArray) rules = strings_new();
    g_autoptr(GHashTable) seen = string_set_new();
    FOR_EACH (const Omission, omission, omissions)
        if (g_str_equal(omission->outcome, MAY_LEAK) &&
            string_set_add(seen, omission->remedy.options))
            strings_add(rules, omission->remedy.options);
    if (!rules->len)
        return;
    g_string_append_printf(
        summary, "\nhint: %u function%s may leak a new object, unless a rule has Python delete it:",
        rules->len, plural(rules->len));
    for (guint i = 0; i < MIN(rules->len, LEAKS_SHOWN); i++)
        g_string_append_printf(summary, HINT_BREAK "%s", (const char *)rules->pdata[i]);
    if (rules->len > LEAKS_SHOWN)
        g_string_append_printf(summary, HINT_BREAK "and %u more, %s", rules->len - LEAKS_SHOWN,
                               verbose ? "above" : "which --verbose names");
    g_string_append(summary, HINT_BREAK OWNERSHIP_CHECK);
}

char *binding_plan_summary(const BindingPlan *plan, bool verbose)
{
    static const char *const nouns[] = {"classes",   "constructors", "methods",  "fields",
                                        "functions", "constants",    "variables"};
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
    append_foreign_share(summary, plan);
    append_undefined_classes(summary, plan->bound_types);
    append_best_remedies(summary, plan->omissions);
    append_leaks(summary, plan->omissions, verbose);
    return g_string_free(summary, FALSE);
}
