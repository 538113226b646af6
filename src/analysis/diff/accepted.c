#include "analysis/diff/accepted.h"

#include "analysis/diff/diff.h"
#include "support/arrays.h"

static void acceptance_free(Acceptance *entry)
{
    g_free(entry->cause);
    g_ptr_array_unref(entry->ops);
    g_free(entry->reason);
    g_free(entry);
}

Accepted *accepted_new(void)
{
    Accepted *accepted = g_new(Accepted, 1);
    *accepted = (Accepted){NULL, ARRAY_OF(acceptance_free)};
    return accepted;
}

void accepted_free(Accepted *accepted)
{
    g_free(accepted->text);
    g_ptr_array_unref(accepted->entries);
    g_free(accepted);
}

Acceptance *accepted_add(Accepted *accepted)
{
    Acceptance *entry = g_new(Acceptance, 1);
    *entry = (Acceptance){.ops = strings_new()};
    g_ptr_array_add(accepted->entries, entry);
    return entry;
}

static char *key_of(const Rule *rule, const char *op, const char *cause)
{
    return g_strjoin("\n", rule->id, op, cause, NULL);
}

typedef struct {
    GHashTable *entry_of; /* Finding -> the Acceptance that covers it */
    GHashTable *used;     /* the keys that match a change, even one that is no error in this run */
} Coverage;

static void coverage_clear(Coverage *coverage)
{
    g_hash_table_unref(coverage->entry_of);
    g_hash_table_unref(coverage->used);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Coverage, coverage_clear)

/* An entry may call an op by its old name or by its new one. */
static void cover_change(Coverage *coverage, GHashTable *index, Finding *change)
{
    const char *names[] = {change->old_subject, change->subject};
    const char *causes[] = {NULL, change->cause};
    for (size_t i = 0; i < 4; i++) {
        g_autofree char *key =
            names[i / 2] ? key_of(change->rule, names[i / 2], causes[i % 2]) : NULL;
        Acceptance *entry = key ? g_hash_table_lookup(index, key) : NULL;
        if (entry)
            string_set_add(coverage->used, key);
        if (entry && change->severity == SEVERITY_ERROR)
            g_hash_table_insert(coverage->entry_of, change, entry);
    }
}

static Coverage cover(const Accepted *accepted, const GPtrArray *changes)
{
    g_autoptr(GHashTable) index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (Acceptance, entry, accepted->entries)
        FOR_EACH (const char, op, entry->ops)
            g_hash_table_insert(index, key_of(entry->rule, op, entry->cause), entry);
    Coverage coverage = {g_hash_table_new(NULL, NULL), string_set_new()};
    FOR_EACH (Finding, change, changes)
        cover_change(&coverage, index, change);
    return coverage;
}

static bool has_name(const Inventory *inventory, const char *name)
{
    GHashTable *const tables[] = {inventory->op_named,
                                  inventory->class_named,
                                  inventory->overloads_named,
                                  inventory->constant_named,
                                  inventory->alias_named,
                                  inventory->enum_named,
                                  inventory->skipped_class_named,
                                  inventory->skipped_overloads};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        if (g_hash_table_contains(tables[i], name))
            return true;
    return false;
}

static bool needs_members(const Rule *rule)
{
    static const RuleId others[] = {
        RULE_TEMPORARY_CALL_BROKEN, RULE_NAME_HIDDEN,       RULE_SPECIAL_MEMBER_REMOVED,
        RULE_TEMPLATE_CHANGED,      RULE_OVERRIDE_BROKEN,   RULE_PURE_VIRTUAL_ADDED,
        RULE_FINAL_ADDED,           RULE_PROTECTED_CHANGED, RULE_BIT_FIELD_NARROWED,
        RULE_DESIGNATORS_BROKEN};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (rule == &rules[others[i]])
            return true;
    return g_str_has_prefix(rule->id, "method") || g_str_has_prefix(rule->id, "field");
}

static bool could_be_found(const Compared *compared, const Rule *rule, const char *op)
{
    bool needs_headers = rule == &rules[RULE_CALL_BROKEN] || rule == &rules[RULE_HEADER_CHANGED];
    if ((needs_members(rule) && !(compared->old->has_members && compared->new->has_members)) ||
        (rule == &rules[RULE_BINDING_REMOVED] && !compared->has_python) ||
        (needs_headers && !compared->has_headers))
        return false;
    return compared->is_whole_library || has_name(compared->old, op) || has_name(compared->new, op);
}

static bool is_used(const Coverage *coverage, const Acceptance *entry, const char *op)
{
    g_autofree char *key = key_of(entry->rule, op, entry->cause);
    return g_hash_table_contains(coverage->used, key);
}

void accepted_apply(const Accepted *accepted, GPtrArray *changes, const Compared *compared,
                    const char *path)
{
    g_auto(Coverage) coverage = cover(accepted, changes);
    FOR_EACH (Finding, change, changes) {
        const Acceptance *entry = g_hash_table_lookup(coverage.entry_of, change);
        if (entry) {
            change->acceptance = entry->reason;
            change->severity = SEVERITY_NOTE;
        }
    }
    FOR_EACH (const Acceptance, entry, accepted->entries) {
        Place place = {.location = {(char *)path, .line = entry->line}};
        bool lacks_reason = g_str_equal(entry->reason, REASON_PLACEHOLDER);
        FOR_EACH (const char, op, entry->ops) {
            bool is_in_use = is_used(&coverage, entry, op);
            if (!is_in_use && could_be_found(compared, entry->rule, op))
                findings_add(changes, RULE_STALE_ACCEPTANCE, op, place,
                             "the accepted %s is not among the breaks", entry->rule->id);
            else if (is_in_use && lacks_reason)
                findings_add(changes, RULE_UNEXPLAINED_ACCEPTANCE, op, place,
                             "the accepted %s needs a reason", entry->rule->id);
        }
    }
}

static bool drop_stale(Accepted *accepted, const Coverage *coverage, const Compared *compared)
{
    bool has_dropped = false;
    FOR_EACH (Acceptance, entry, accepted->entries) {
        g_autoptr(GPtrArray) ops = entry->ops;
        entry->ops = strings_new();
        FOR_EACH (const char, op, ops)
            if (is_used(coverage, entry, op) || !could_be_found(compared, entry->rule, op))
                strings_add(entry->ops, op);
        entry->has_lost_ops = entry->ops->len < ops->len;
        has_dropped |= entry->has_lost_ops;
    }
    return has_dropped;
}

bool accepted_update(Accepted *accepted, const GPtrArray *all, const GPtrArray *enabled,
                     const Compared *compared, const char *reason)
{
    g_auto(Coverage) coverage = cover(accepted, all);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    FOR_EACH (Finding, change, enabled)
        if (change->severity == SEVERITY_ERROR && !g_hash_table_contains(coverage.entry_of, change))
            g_ptr_array_add(open, change);
    bool has_dropped = drop_stale(accepted, &coverage, compared);

    g_autoptr(GPtrArray) groups = changes_by_cause(open);
    FOR_EACH (const GPtrArray, group, groups) {
        const Finding *first = group->pdata[0];
        Acceptance *entry = accepted_add(accepted);
        entry->rule = first->rule;
        entry->cause = g_strdup(first->cause);
        entry->reason = g_strdup(reason);
        g_autoptr(GPtrArray) ops = changes_subjects(group);
        strings_extend(entry->ops, ops);
    }
    return has_dropped || groups->len;
}
