/* Adds the entries that the registry lacks, with a finding for each. */
#include "analysis/lint/matching.h"
#include "analysis/signatures.h"
#include "model/names.h"
#include "support/arrays.h"
#include "support/failure.h"

static Place place_of(const Current *op)
{
    return (Place){op->op->location, .word = op->op->name};
}

static void record_removal(Lint *lint, History *history)
{
    RegistryEntry *tombstone = registry_entry_new();
    tombstone->qualified_name = g_strdup(history_newest(history)->qualified_name);
    tombstone->removed = true;
    g_ptr_array_insert(history->entries, 0, tombstone);
    findings_add(lint->findings, RULE_UNRECORDED_REMOVAL, tombstone->qualified_name,
                 lint_place_of(lint, history), "removed, which retires " REGISTRY_ID_FORMAT,
                 history->id);
}

bool lint_is_unchanged(const Lint *lint, const Current *op, const History *history)
{
    const RegistryEntry *state = lint_state(lint, history);
    g_autofree const Signature **partners = signatures_match(state, op->entry);
    guint matched = 0;
    while (partners[matched])
        matched++;
    return state->minimal == op->entry->minimal && matched == state->signatures->len &&
           matched == op->entry->signatures->len;
}

/* "; gone: (int a); new: (long a)" */
static char *describe_change(const RegistryEntry *stored, const RegistryEntry *current)
{
    g_autofree const Signature **partners = signatures_match(stored, current);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) gone = strings_new();
    g_autoptr(GPtrArray) added = strings_new();
    for (guint i = 0; i < stored->signatures->len; i++) {
        if (partners[i])
            g_hash_table_add(kept, (Signature *)partners[i]);
        else
            g_ptr_array_add(gone, signature_text(stored->signatures->pdata[i]));
    }
    FOR_EACH (const Signature, signature, current->signatures)
        if (!g_hash_table_contains(kept, signature))
            g_ptr_array_add(added, signature_text(signature));
    g_autofree char *before = strings_join(gone, " and ");
    g_autofree char *after = strings_join(added, " and ");
    return g_strconcat(*before ? "; gone: " : "", before, *after ? "; new: " : "", after, NULL);
}

/* An earlier release stored no values. Without them, a new value of `kSize` would never show. */
static void learn_values(Lint *lint, const Current *op)
{
    const GPtrArray *stored = history_newest(op->history)->signatures;
    g_autofree const Signature **partners =
        signatures_match(lint_state(lint, op->history), op->entry);
    for (guint i = 0; i < stored->len; i++) {
        const GPtrArray *parameters = ((const Signature *)stored->pdata[i])->parameters;
        for (guint j = 0; j < parameters->len; j++) {
            Parameter *before = parameters->pdata[j];
            const Parameter *after = partners[i]->parameters->pdata[j];
            g_autofree char *text =
                before->default_text && !before->value && after->value
                    ? plain_spelling(lint->inline_namespaces, before->default_text)
                    : NULL;
            if (text && g_strcmp0(text, after->default_text) == 0) {
                before->value = g_strdup(after->value);
                lint->registry->learned++;
            }
        }
    }
}

static void record_change(Lint *lint, Current *op)
{
    History *history = op->history;
    const RegistryEntry *state = lint_state(lint, history);
    const char *name = op->op->qualified_name;
    g_autofree char *plain_name = plain_spelling(lint->inline_namespaces, name);
    if (history_newest(history)->removed) {
        findings_add(lint->findings, RULE_UNREGISTERED_OP, name, place_of(op),
                     "back, and gets " REGISTRY_ID_FORMAT " again", history->id);
    } else if (!g_str_equal(state->qualified_name, plain_name)) {
        findings_add(lint->findings, RULE_UNRECORDED_RENAME, name, place_of(op),
                     "renamed from %s, and keeps " REGISTRY_ID_FORMAT,
                     history_newest(history)->qualified_name, history->id);
    } else if (!lint_is_unchanged(lint, op, history)) {
        g_autofree char *change = describe_change(state, op->entry);
        findings_add(lint->findings, RULE_OUTDATED_ENTRY, name, place_of(op),
                     REGISTRY_ID_FORMAT " has changed%s", history->id, change);
    } else {
        learn_values(lint, op);
        return;
    }
    g_ptr_array_insert(history->entries, 0, g_steal_pointer(&op->entry));
}

static bool record_arrival(Lint *lint, Current *op, GError **error)
{
    const GPtrArray *histories = lint->registry->histories;
    guint last = histories->len ? ((History *)histories->pdata[histories->len - 1])->id : 0;
    if (last == REGISTRY_ID_LIMIT)
        return fail(error, FAILURE_FILE, "%s: $.ops." REGISTRY_ID_FORMAT ": this is the last id",
                    lint->path, last);
    g_ptr_array_add(registry_add(lint->registry, last + 1)->entries, g_steal_pointer(&op->entry));
    findings_add(lint->findings, RULE_UNREGISTERED_OP, op->op->qualified_name, place_of(op),
                 "new, and gets " REGISTRY_ID_FORMAT, last + 1);
    return true;
}

bool lint_record(Lint *lint, GError **error)
{
    FOR_EACH (History, history, lint->registry->histories)
        if (!history_newest(history)->removed && !g_hash_table_contains(lint->taken, history))
            record_removal(lint, history);
    FOR_EACH (Current, op, lint->ops) {
        if (op->history)
            record_change(lint, op);
        else if (!op->is_settled && !record_arrival(lint, op, error))
            return false;
    }
    return true;
}
