/* Each op takes over a history: the one that --rename gives it, else the one of its name or of an
 * alias of it, else one that ended just as the op is now, else the one of its bare name or of its
 * signatures. Ops left over are new, and histories left over are ended. */
#include "analysis/lint/lint.h"

#include "analysis/diff/renaming.h"
#include "analysis/duplicates.h"
#include "analysis/lint/matching.h"
#include "analysis/lint/names.h"
#include "analysis/signatures.h"
#include "model/names.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/text.h"

/* The two sides. */

static void current_free(Current *op)
{
    g_clear_pointer(&op->entry, registry_entry_free);
    g_free(op);
}

static void add_signatures(const Lint *lint, Current *current, const Op *op)
{
    g_autoptr(RegistryEntry) whole = registry_entry_new();
    whole->qualified_name = g_strdup(op->qualified_name);
    whole->minimal = lint->inventory->minimal;
    signatures_add(whole->signatures, op->makers, lint->inventory);
    g_autoptr(RegistryEntry) plain = registry_entry_plain(whole, lint->inline_namespaces);
    if (current->entry)
        array_move(plain->signatures, current->entry->signatures);
    else
        current->entry = g_steal_pointer(&plain);
}

static void read_ops(Lint *lint)
{
    g_autoptr(GHashTable) namesakes = groups_new();
    FOR_EACH (const Op, op, lint->inventory->ops) {
        Current *current = g_hash_table_lookup(lint->op_named, op->qualified_name);
        bool is_first = !current;
        if (is_first) {
            current = g_memdup2(&(Current){.op = op}, sizeof *current);
            g_ptr_array_add(lint->ops, current);
            g_hash_table_insert(lint->op_named, g_strdup(op->qualified_name), current);
        }
        add_signatures(lint, current, op);
        if (is_first)
            groups_add(namesakes, current->entry->qualified_name, current);
    }
    /* Ops that share a plain name are known by their whole ones. */
    FOR_EACH (Current, op, lint->ops) {
        char **name = &op->entry->qualified_name;
        if (((const GPtrArray *)g_hash_table_lookup(namesakes, *name))->len > 1)
            text_replace(name, g_strdup(op->op->qualified_name));
        else
            g_hash_table_insert(lint->op_named, g_strdup(*name), op);
    }
}

static void read_histories(Lint *lint)
{
    FOR_EACH (History, history, lint->registry->histories) {
        guint i = 0;
        while (i + 1 < history->entries->len &&
               ((const RegistryEntry *)history->entries->pdata[i])->removed)
            i++;
        RegistryEntry *state =
            registry_entry_plain(history->entries->pdata[i], lint->inline_namespaces);
        g_hash_table_insert(lint->states, history, state);
        if (!history_newest(history)->removed &&
            !g_hash_table_contains(lint->live, state->qualified_name))
            g_hash_table_insert(lint->live, state->qualified_name, history);
    }
}

/* Matching. */

static bool match_names(Lint *lint, GError **error)
{
    g_autoptr(GHashTable) histories = registry_match_names(lint->registry, lint->inventory);
    FOR_EACH (Current, op, lint->ops) {
        History *own = g_hash_table_lookup(histories, op->op->qualified_name);
        if (!lint_is_free(lint, own))
            continue;
        if (op->is_settled)
            return fail(error, FAILURE_USAGE,
                        "--rename: %s has the id " REGISTRY_ID_FORMAT " already",
                        op->op->qualified_name, own->id);
        lint_take_over(lint, op, own);
    }
    return true;
}

/* The live histories that no op has taken. What is still there, if only skipped, is not renamed. */
static GPtrArray *find_vanished(const Lint *lint)
{
    g_autoptr(GHashTable) skipped_names = string_set_new();
    const GPtrArray *lists[] = {lint->inventory->skipped_classes, lint->inventory->skipped_others};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        FOR_EACH (const Skipped, skipped, lists[i])
            g_hash_table_add(skipped_names,
                             plain_spelling(lint->inline_namespaces, skipped->qualified_name));
    GPtrArray *vanished = g_ptr_array_new();
    FOR_EACH (History, history, lint->registry->histories)
        if (!history_newest(history)->removed && lint_is_free(lint, history) &&
            !g_hash_table_contains(skipped_names, lint_state(lint, history)->qualified_name))
            g_ptr_array_add(vanished, history);
    return vanished;
}

/* Where the aliases of several ops lead to one, the op of its bare name goes on. */
static void match_aliases(Lint *lint, const GPtrArray *vanished)
{
    g_autoptr(Renaming) renaming = renaming_new(NULL, lint->inventory, NULL);
    for (int is_choosy = 1; is_choosy >= 0; is_choosy--) {
        FOR_EACH (History, history, vanished) {
            const char *name = lint_state(lint, history)->qualified_name;
            const char *target = lint_is_free(lint, history) ? renaming_find(renaming, name) : NULL;
            Current *op = target ? g_hash_table_lookup(lint->op_named, target) : NULL;
            if (!op || (is_choosy && !g_str_equal(op->op->name, name_last_part(name))))
                continue;
            if (op->is_settled)
                g_hash_table_add(lint->retired, history); /* it has merged into another */
            else
                lint_take_over(lint, op, history);
        }
    }
}

/* A run may have missed an op, for want of a header or a -D. Its latest id comes first. */
static void match_returns(Lint *lint)
{
    for (guint i = lint->registry->histories->len; i-- > 0;) {
        History *history = lint->registry->histories->pdata[i];
        const RegistryEntry *newest = history_newest(history);
        Current *op =
            newest->removed ? lint_find(lint, lint->op_named, newest->qualified_name) : NULL;
        if (op && !op->is_settled && lint_is_unchanged(lint, op, history))
            lint_take_over(lint, op, history);
    }
}

static void report_ambiguity(Lint *lint, const GPtrArray *vanished, const GPtrArray *appeared)
{
    enum {
        CANDIDATES_SHOWN = 4
    };
    g_autoptr(GString) candidates = g_string_new(NULL);
    for (guint i = 0; i < appeared->len; i++) {
        Current *op = appeared->pdata[i];
        op->is_settled = true;
        if (i < CANDIDATES_SHOWN)
            g_string_append_printf(candidates, "%s%s", i ? " or " : "", op->op->qualified_name);
    }
    if (appeared->len > CANDIDATES_SHOWN)
        g_string_append_printf(candidates, " or one of %u more", appeared->len - CANDIDATES_SHOWN);
    FOR_EACH (History, history, vanished) {
        const char *name = history_newest(history)->qualified_name;
        g_hash_table_add(lint->taken, history);
        findings_add(lint->findings, RULE_AMBIGUOUS_RENAME, name, lint_place_of(lint, history),
                     "gone, and may have become %s; pass --rename %s=NEW, or --rename %s= if it "
                     "was removed",
                     candidates->str, name, name);
    }
}

typedef enum {
    BY_BARE_NAME = 1 << 0,
    BY_SIGNATURES = 1 << 1,
    BY_VALUES = 1 << 2, /* of the signatures' defaults, in place of their text */
} Likeness;

static char *likeness_key(const RegistryEntry *entry, Likeness likeness)
{
    g_autofree char *signatures =
        likeness & BY_SIGNATURES
            ? registry_entry_key(entry, likeness & BY_VALUES ? DEFAULTS_BY_VALUE : DEFAULTS_BY_TEXT)
            : NULL;
    return g_strjoin("\n", likeness & BY_BARE_NAME ? name_last_part(entry->qualified_name) : "",
                     signatures, NULL);
}

/* Where several are alike, they are left for a later match unless `is_last`. */
static void match_lookalikes(Lint *lint, const GPtrArray *candidates, Likeness likeness,
                             bool is_last)
{
    g_autoptr(GHashTable) vanished = groups_new();
    g_autoptr(GHashTable) appeared = groups_new();
    g_autoptr(GPtrArray) keys = strings_new();
    FOR_EACH (History, history, candidates) {
        if (!lint_is_free(lint, history))
            continue;
        g_autofree char *key = likeness_key(lint_state(lint, history), likeness);
        if (groups_add(vanished, key, history)->len == 1)
            strings_add(keys, key);
    }
    if (!keys->len)
        return;
    FOR_EACH (Current, op, lint->ops) {
        g_autofree char *key = op->is_settled ? NULL : likeness_key(op->entry, likeness);
        if (key)
            groups_add(appeared, key, op);
    }
    FOR_EACH (const char, key, keys) {
        const GPtrArray *histories = g_hash_table_lookup(vanished, key);
        const GPtrArray *ops = g_hash_table_lookup(appeared, key);
        if (ops && ops->len == 1 && histories->len == 1)
            lint_take_over(lint, ops->pdata[0], histories->pdata[0]);
        else if (ops && is_last)
            report_ambiguity(lint, histories, ops);
    }
}

static bool has_entries_from(const Lint *lint, bool minimal)
{
    FOR_EACH (const History, history, lint->registry->histories)
        if (!history_newest(history)->removed && history_newest(history)->minimal == minimal)
            return true;
    return false;
}

static bool update(Lint *lint, const GPtrArray *renames, GError **error)
{
    if (lint->inventory->minimal && has_entries_from(lint, false))
        return fail(error, FAILURE_FILE,
                    "%s holds qualified names, which a minimal document lacks; extract without "
                    "--minimal",
                    lint->path);
    duplicates_find(lint->inventory, lint->findings);
    if (lint->findings->len)
        return true;

    read_ops(lint);
    read_histories(lint);
    if (!lint_apply_renames(lint, renames, error) || !match_names(lint, error))
        return false;
    g_autoptr(GPtrArray) vanished = find_vanished(lint);
    match_aliases(lint, vanished);
    match_returns(lint);
    /* Between a minimal document and the first full one, only the bare names stay the same. */
    bool has_signatures = lint->inventory->minimal || !has_entries_from(lint, true);
    if (has_signatures)
        match_lookalikes(lint, vanished, BY_BARE_NAME | BY_SIGNATURES, false);
    match_lookalikes(lint, vanished, BY_BARE_NAME, true);
    if (has_signatures) {
        match_lookalikes(lint, vanished, BY_SIGNATURES, true);
        match_lookalikes(lint, vanished, BY_SIGNATURES | BY_VALUES, true);
    }
    return lint_record(lint, error);
}

static void lint_clear(Lint *lint)
{
    g_hash_table_unref(lint->inline_namespaces);
    g_ptr_array_unref(lint->ops);
    g_hash_table_unref(lint->op_named);
    g_hash_table_unref(lint->live);
    g_hash_table_unref(lint->states);
    g_hash_table_unref(lint->taken);
    g_hash_table_unref(lint->retired);
    g_clear_pointer(&lint->findings, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lint, lint_clear)

GPtrArray *lint_update(Registry *registry, const char *path, const Inventory *inventory,
                       const GPtrArray *renames, GError **error)
{
    g_auto(Lint) lint = {
        .registry = registry,
        .path = path,
        .inventory = inventory,
        .inline_namespaces = registry_inline_namespaces(registry, inventory),
        .ops = ARRAY_OF(current_free),
        .op_named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .live = registry_live_ops(registry),
        .states = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)registry_entry_free),
        .taken = g_hash_table_new(NULL, NULL),
        .retired = g_hash_table_new(NULL, NULL),
        .findings = findings_new(),
    };
    return update(&lint, renames, error) ? g_steal_pointer(&lint.findings) : NULL;
}

bool lint_is_blocked(const GPtrArray *findings)
{
    FOR_EACH (const Finding, finding, findings)
        if (finding->rule == &rules[RULE_DUPLICATE_DEFINITION] ||
            finding->rule == &rules[RULE_AMBIGUOUS_RENAME])
            return true;
    return false;
}
