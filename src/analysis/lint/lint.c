/* Each op takes over a live history: the one that --rename gives it, else the one of its name, of
 * an alias of it, of its bare name, or of its signatures. Ops left over are new, and histories left
 * over are ended. */
#include "analysis/lint/lint.h"

#include <string.h>

#include "analysis/diff/renaming.h"
#include "analysis/duplicates.h"
#include "analysis/signatures.h"
#include "model/names.h"
#include "support/arrays.h"
#include "support/failure.h"

typedef struct {
    Registry *registry;
    const char *path;
    const Inventory *inventory;
    GHashTable *live;       /* qualified name -> History, as the registry was */
    GHashTable *history_of; /* Class -> History; NULL where that is ambiguous */
    GHashTable *taken;      /* the histories that go on, or may */
    GHashTable *retired;    /* the histories that `--rename OLD=` ends */
    GPtrArray *findings;
} Lint;

static void lint_clear(Lint *lint)
{
    g_hash_table_unref(lint->live);
    g_hash_table_unref(lint->history_of);
    g_hash_table_unref(lint->taken);
    g_hash_table_unref(lint->retired);
    if (lint->findings)
        g_ptr_array_unref(lint->findings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lint, lint_clear)

static Place place_of_history(const Lint *lint, const History *history)
{
    return (Place){.location = {(char *)lint->path, .line = history->line}};
}

static void take_over(Lint *lint, const Class *op, History *history)
{
    g_hash_table_insert(lint->history_of, (Class *)op, history);
    g_hash_table_add(lint->taken, history);
}

static bool is_free(const Lint *lint, const History *history)
{
    return history && !g_hash_table_contains(lint->taken, history) &&
           !g_hash_table_contains(lint->retired, history);
}

/* Whether the registry has this rename or removal already, as when a command is run again. */
static bool is_recorded(const Lint *lint, const char *old_name, const char *new_name)
{
    const History *renamed = g_hash_table_lookup(lint->live, new_name);
    if (renamed)
        FOR_EACH (const RegistryEntry, entry, renamed->entries)
            if (g_str_equal(entry->qualified_name, old_name))
                return true;
    if (!*new_name && !g_hash_table_contains(lint->live, old_name))
        FOR_EACH (const History, history, lint->registry->histories)
            if (g_str_equal(history_newest(history)->qualified_name, old_name))
                return true;
    return false;
}

static bool apply_rename(Lint *lint, const char *rename, const char *old_name, const char *new_name,
                         GError **error)
{
    if (is_recorded(lint, old_name, new_name))
        return true;

    History *history = g_hash_table_lookup(lint->live, old_name);
    const Class *op = g_hash_table_lookup(lint->inventory->op_class_named, new_name);
    const char *fault = NULL;
    if (!history)
        fault = "the registry has no live op with that old qualified name";
    else if (*new_name && !op)
        fault = "the document has no op with that new qualified name";
    else if (!*new_name && g_hash_table_contains(lint->inventory->op_class_named, old_name))
        fault = "the document still has that op";
    else if (!is_free(lint, history) || g_hash_table_contains(lint->history_of, op))
        fault = "another --rename names one of these ops";
    if (fault)
        return fail(error, FAILURE_USAGE, "--rename %s: %s", rename, fault);
    if (op)
        take_over(lint, op, history);
    else
        g_hash_table_add(lint->retired, history);
    return true;
}

static bool has_ever_had(const Lint *lint, const char *prefix)
{
    FOR_EACH (const History, history, lint->registry->histories)
        FOR_EACH (const RegistryEntry, entry, history->entries)
            if (g_str_has_prefix(entry->qualified_name, prefix))
                return true;
    return false;
}

static bool has_op_in(const Lint *lint, const char *prefix)
{
    FOR_EACH (const Class, op, lint->inventory->op_classes)
        if (g_str_has_prefix(op->qualified_name, prefix))
            return true;
    return false;
}

/* `new_prefix` is NULL to retire the ops that are gone. An op that has no counterpart is let be. */
static void move_namespace(Lint *lint, const char *old_prefix, const char *new_prefix)
{
    FOR_EACH (History, history, lint->registry->histories) {
        const char *name = history_newest(history)->qualified_name;
        if (history_newest(history)->removed || !is_free(lint, history) ||
            !g_str_has_prefix(name, old_prefix))
            continue;
        g_autofree char *new_name =
            new_prefix ? g_strconcat(new_prefix, name + strlen(old_prefix), NULL) : g_strdup(name);
        const Class *op = g_hash_table_lookup(lint->inventory->op_class_named, new_name);
        if (!new_prefix && !op)
            g_hash_table_add(lint->retired, history);
        if (op && !g_hash_table_contains(lint->history_of, op) &&
            !g_hash_table_contains(lint->live, new_name))
            take_over(lint, op, history);
    }
}

/* Less the "*" that ends it; NULL if it has none there, or has another. */
static char *prefix_of(const char *pattern)
{
    const char *star = strchr(pattern, '*');
    return star && !star[1] ? g_strndup(pattern, (size_t)(star - pattern)) : NULL;
}

static bool apply_wildcard(Lint *lint, const char *rename, const char *old_pattern,
                           const char *new_pattern, GError **error)
{
    g_autofree char *old_prefix = prefix_of(old_pattern);
    g_autofree char *new_prefix = prefix_of(new_pattern);
    const char *fault = NULL;
    if (!old_prefix || (*new_pattern && !new_prefix))
        fault = "a wildcard goes at the end of both names, as in 'a::*=b::*'";
    else if (!has_ever_had(lint, old_prefix))
        fault = "no op in the registry matches the old name";
    else if (new_prefix && !has_op_in(lint, new_prefix))
        fault = "no op in the document matches the new name";
    if (fault)
        return fail(error, FAILURE_USAGE, "--rename %s: %s", rename, fault);
    move_namespace(lint, old_prefix, new_prefix);
    return true;
}

/* Applies those with a wildcard, or those without. */
static bool apply_renames(Lint *lint, const GPtrArray *renames, bool with_wildcard, GError **error)
{
    FOR_EACH (const char, rename, renames) {
        g_auto(GStrv) names = g_strsplit(rename, "=", 2);
        if (g_strv_length(names) != 2 || !*g_strstrip(names[0]))
            return fail(error, FAILURE_USAGE, "--rename takes OLD=NEW or OLD=, not '%s'", rename);
        if ((strchr(rename, '*') != NULL) == with_wildcard &&
            !(with_wildcard ? apply_wildcard : apply_rename)(lint, rename, names[0],
                                                             g_strstrip(names[1]), error))
            return false;
    }
    return true;
}

static bool match_names(Lint *lint, GError **error)
{
    FOR_EACH (const Class, op, lint->inventory->op_classes) {
        History *own = g_hash_table_lookup(lint->live, op->qualified_name);
        if (!is_free(lint, own))
            continue;
        if (g_hash_table_contains(lint->history_of, op))
            return fail(error, FAILURE_USAGE,
                        "--rename: %s has the id " REGISTRY_ID_FORMAT " already",
                        op->qualified_name, own->id);
        take_over(lint, op, own);
    }
    return true;
}

static void report_ambiguity(Lint *lint, const GPtrArray *vanished, const GPtrArray *appeared)
{
    enum {
        CANDIDATES_SHOWN = 4
    };
    g_autoptr(GString) candidates = g_string_new(NULL);
    for (guint i = 0; i < appeared->len; i++) {
        Class *op = appeared->pdata[i];
        g_hash_table_insert(lint->history_of, op, NULL);
        if (i < CANDIDATES_SHOWN)
            g_string_append_printf(candidates, "%s%s", i ? " or " : "", op->qualified_name);
    }
    if (appeared->len > CANDIDATES_SHOWN)
        g_string_append_printf(candidates, " or one of %u more", appeared->len - CANDIDATES_SHOWN);
    FOR_EACH (History, history, vanished) {
        const char *name = history_newest(history)->qualified_name;
        g_hash_table_add(lint->taken, history);
        findings_add(lint->findings, RULE_AMBIGUOUS_RENAME, name, place_of_history(lint, history),
                     "gone, and may have become %s; pass --rename %s=NEW, or --rename %s= if it "
                     "was removed",
                     candidates->str, name, name);
    }
}

static bool has_entries_from(const Lint *lint, bool minimal)
{
    FOR_EACH (const History, history, lint->registry->histories)
        if (!history_newest(history)->removed && history_newest(history)->minimal == minimal)
            return true;
    return false;
}

/* A class that is still there, as a skipped one, has not been renamed. */
static bool has_vanished(const Lint *lint, const History *history)
{
    const RegistryEntry *entry = history_newest(history);
    return !entry->removed && is_free(lint, history) &&
           !g_hash_table_contains(lint->inventory->skipped_class_named, entry->qualified_name);
}

/* Where the aliases of several ops lead to one, the op of its bare name goes on. */
static void match_aliases(Lint *lint)
{
    g_autoptr(Renaming) renaming = renaming_new(NULL, lint->inventory, NULL);
    for (int is_choosy = 1; is_choosy >= 0; is_choosy--) {
        FOR_EACH (History, history, lint->registry->histories) {
            const char *name = history_newest(history)->qualified_name;
            const char *target = has_vanished(lint, history) ? renaming_find(renaming, name) : NULL;
            const Class *op =
                target ? g_hash_table_lookup(lint->inventory->op_class_named, target) : NULL;
            if (!op || (is_choosy && !g_str_equal(op->name, name_last_part(name))))
                continue;
            if (g_hash_table_contains(lint->history_of, op))
                g_hash_table_add(lint->retired, history); /* it has merged into another */
            else
                take_over(lint, op, history);
        }
    }
}

typedef enum {
    BY_BARE_NAME = 1 << 0,
    BY_SIGNATURES = 1 << 1,
} Likeness;

static char *likeness_key(const RegistryEntry *entry, Likeness likeness)
{
    g_autofree char *signatures = likeness & BY_SIGNATURES ? registry_entry_key(entry) : NULL;
    return g_strjoin("\n", likeness & BY_BARE_NAME ? name_last_part(entry->qualified_name) : "",
                     signatures, NULL);
}

/* Where several are alike, they are left for a later match unless `is_last`. */
static void match_lookalikes(Lint *lint, Likeness likeness, bool is_last)
{
    g_autoptr(GHashTable) vanished = groups_new();
    g_autoptr(GHashTable) appeared = groups_new();
    g_autoptr(GPtrArray) keys = strings_new();
    FOR_EACH (History, history, lint->registry->histories) {
        if (!has_vanished(lint, history))
            continue;
        g_autofree char *key = likeness_key(history_newest(history), likeness);
        if (groups_add(vanished, key, history)->len == 1)
            strings_add(keys, key);
    }
    if (!keys->len)
        return;
    FOR_EACH (Class, op, lint->inventory->op_classes) {
        if (g_hash_table_contains(lint->history_of, op))
            continue;
        g_autoptr(RegistryEntry) entry = registry_entry_of(op);
        g_autofree char *key = likeness_key(entry, likeness);
        groups_add(appeared, key, op);
    }
    FOR_EACH (const char, key, keys) {
        const GPtrArray *histories = g_hash_table_lookup(vanished, key);
        const GPtrArray *ops = g_hash_table_lookup(appeared, key);
        if (ops && ops->len == 1 && histories->len == 1)
            take_over(lint, ops->pdata[0], histories->pdata[0]);
        else if (ops && is_last)
            report_ambiguity(lint, histories, ops);
    }
}

static void record_removal(Lint *lint, History *history)
{
    RegistryEntry *tombstone = registry_entry_new();
    tombstone->qualified_name = g_strdup(history_newest(history)->qualified_name);
    tombstone->removed = true;
    g_ptr_array_insert(history->entries, 0, tombstone);
    findings_add(lint->findings, RULE_UNRECORDED_REMOVAL, tombstone->qualified_name,
                 place_of_history(lint, history), "removed, which retires " REGISTRY_ID_FORMAT,
                 history->id);
}

/* Lists the signatures that only `entry` has. */
static char *list_difference(const RegistryEntry *entry, const RegistryEntry *other)
{
    g_autoptr(GHashTable) shared = string_set_new();
    FOR_EACH (const Signature, signature, other->signatures)
        g_hash_table_add(shared, signature_text(signature));
    g_autoptr(GPtrArray) texts = strings_new();
    FOR_EACH (const Signature, signature, entry->signatures) {
        g_autofree char *text = signature_text(signature);
        if (!g_hash_table_contains(shared, text))
            strings_add(texts, text);
    }
    return strings_join(texts, " and ");
}

static bool says_the_same(const RegistryEntry *a, const RegistryEntry *b)
{
    g_autofree char *first = registry_entry_key(a);
    g_autofree char *second = registry_entry_key(b);
    return a->minimal == b->minimal && g_str_equal(first, second);
}

static void record_change(Lint *lint, const Class *op, History *history, RegistryEntry *entry)
{
    const RegistryEntry *newest = history_newest(history);
    if (!g_str_equal(newest->qualified_name, entry->qualified_name)) {
        findings_add(lint->findings, RULE_UNRECORDED_RENAME, op->qualified_name, place_of_op(op),
                     "renamed from %s, and keeps " REGISTRY_ID_FORMAT, newest->qualified_name,
                     history->id);
    } else if (!says_the_same(newest, entry)) {
        g_autofree char *before = list_difference(newest, entry);
        g_autofree char *after = list_difference(entry, newest);
        findings_add(lint->findings, RULE_OUTDATED_ENTRY, op->qualified_name, place_of_op(op),
                     REGISTRY_ID_FORMAT " has changed%s%s%s%s", history->id,
                     *before ? "; gone: " : "", before, *after ? "; new: " : "", after);
    } else {
        registry_entry_free(entry);
        return;
    }
    g_ptr_array_insert(history->entries, 0, entry);
}

static bool record_op(Lint *lint, const Class *op, GError **error)
{
    g_autoptr(RegistryEntry) entry = registry_entry_of(op);
    entry->minimal = lint->inventory->minimal;
    History *history = NULL;
    if (g_hash_table_lookup_extended(lint->history_of, op, NULL, (void **)&history)) {
        if (history)
            record_change(lint, op, history, g_steal_pointer(&entry));
        return true;
    }
    const GPtrArray *histories = lint->registry->histories;
    guint last = histories->len ? ((History *)histories->pdata[histories->len - 1])->id : 0;
    if (last == REGISTRY_ID_LIMIT)
        return fail(error, FAILURE_FILE, "%s: $.ops." REGISTRY_ID_FORMAT ": this is the last id",
                    lint->path, last);
    g_ptr_array_add(registry_add(lint->registry, last + 1)->entries, g_steal_pointer(&entry));
    findings_add(lint->findings, RULE_UNREGISTERED_OP, op->qualified_name, place_of_op(op),
                 "new, and gets " REGISTRY_ID_FORMAT, last + 1);
    return true;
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

    if (!apply_renames(lint, renames, false, error) || !apply_renames(lint, renames, true, error) ||
        !match_names(lint, error))
        return false;
    match_aliases(lint);
    /* Between a minimal document and the first full one, only the bare names stay the same. */
    bool has_signatures = lint->inventory->minimal || !has_entries_from(lint, true);
    if (has_signatures)
        match_lookalikes(lint, BY_BARE_NAME | BY_SIGNATURES, false);
    match_lookalikes(lint, BY_BARE_NAME, true);
    if (has_signatures)
        match_lookalikes(lint, BY_SIGNATURES, true);

    FOR_EACH (History, history, lint->registry->histories)
        if (!history_newest(history)->removed && !g_hash_table_contains(lint->taken, history))
            record_removal(lint, history);
    FOR_EACH (const Class, op, lint->inventory->op_classes)
        if (!record_op(lint, op, error))
            return false;
    return true;
}

GPtrArray *lint_update(Registry *registry, const char *path, const Inventory *inventory,
                       const GPtrArray *renames, GError **error)
{
    g_auto(Lint) lint = {
        .registry = registry,
        .path = path,
        .inventory = inventory,
        .live = registry_live_ops(registry),
        .history_of = g_hash_table_new(NULL, NULL),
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
