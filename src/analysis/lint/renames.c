/* --rename OLD=NEW, with or without a wildcard. */
#include <string.h>

#include "analysis/lint/matching.h"
#include "model/names.h"
#include "model/patterns.h"
#include "support/arrays.h"
#include "support/failure.h"

static char *plain(const Lint *lint, const char *name)
{
    return plain_spelling(lint->inline_namespaces, name);
}

static bool has_name(const Lint *lint, const RegistryEntry *entry, const char *name)
{
    g_autofree char *first = plain(lint, entry->qualified_name);
    g_autofree char *second = plain(lint, name);
    return g_str_equal(first, second);
}

/* Whether the registry has this rename or removal already, as when a command is run again. */
static bool is_recorded(const Lint *lint, const char *old_name, const char *new_name)
{
    const History *renamed = lint_find(lint, lint->live, new_name);
    if (renamed)
        FOR_EACH (const RegistryEntry, entry, renamed->entries)
            if (has_name(lint, entry, old_name))
                return true;
    if (!*new_name && !lint_find(lint, lint->live, old_name))
        FOR_EACH (const History, history, lint->registry->histories)
            if (has_name(lint, history_newest(history), old_name))
                return true;
    return false;
}

static bool apply_rename(Lint *lint, const char *rename, const char *old_name, const char *new_name,
                         GError **error)
{
    if (is_recorded(lint, old_name, new_name))
        return true;

    History *history = lint_find(lint, lint->live, old_name);
    Current *op = lint_find(lint, lint->op_named, new_name);
    const char *fault = NULL;
    if (!history)
        fault = "the registry has no live op with that old qualified name";
    else if (*new_name && !op)
        fault = "the document has no op with that new qualified name";
    else if (!*new_name && lint_find(lint, lint->op_named, old_name))
        fault = "the document still has that op";
    else if (!lint_is_free(lint, history) || (op && op->is_settled))
        fault = "another --rename names one of these ops";
    if (fault)
        return fail(error, FAILURE_USAGE, "--rename %s: %s", rename, fault);
    if (op)
        lint_take_over(lint, op, history);
    else
        g_hash_table_add(lint->retired, history);
    return true;
}

static bool has_ever_had(const Lint *lint, const char *prefix)
{
    FOR_EACH (const History, history, lint->registry->histories) {
        FOR_EACH (const RegistryEntry, entry, history->entries) {
            g_autofree char *name = plain(lint, entry->qualified_name);
            if (g_str_has_prefix(name, prefix))
                return true;
        }
    }
    return false;
}

static bool has_op_in(const Lint *lint, const char *prefix)
{
    FOR_EACH (const Current, op, lint->ops)
        if (g_str_has_prefix(op->entry->qualified_name, prefix))
            return true;
    return false;
}

/* `new_prefix` is NULL to retire the ops that are gone. An op that has no counterpart is let be. */
static void move_namespace(Lint *lint, const char *old_prefix, const char *new_prefix)
{
    FOR_EACH (History, history, lint->registry->histories) {
        const char *name = lint_state(lint, history)->qualified_name;
        if (history_newest(history)->removed || !lint_is_free(lint, history) ||
            !g_str_has_prefix(name, old_prefix))
            continue;
        g_autofree char *new_name =
            new_prefix ? g_strconcat(new_prefix, name + strlen(old_prefix), NULL) : g_strdup(name);
        Current *op = lint_find(lint, lint->op_named, new_name);
        if (!new_prefix && !op)
            g_hash_table_add(lint->retired, history);
        if (op && !op->is_settled && !g_hash_table_contains(lint->live, new_name))
            lint_take_over(lint, op, history);
    }
}

/* Plain, and less the "*" that ends it; NULL if it has none there, or has another. */
static char *prefix_of(const Lint *lint, const char *pattern)
{
    const char *star = strchr(pattern, '*');
    g_autofree char *prefix =
        star && !star[1] ? g_strndup(pattern, (size_t)(star - pattern)) : NULL;
    return prefix ? plain(lint, prefix) : NULL;
}

static bool apply_wildcard(Lint *lint, const char *rename, const char *old_pattern,
                           const char *new_pattern, GError **error)
{
    g_autofree char *old_prefix = prefix_of(lint, old_pattern);
    g_autofree char *new_prefix = prefix_of(lint, new_pattern);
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

/* The "=" of an operator's name parts nothing, so "a::operator===" retires `operator==`. */
static const char *find_separator(const char *rename)
{
    const char *first = strchr(rename, '=');
    const char *word = strstr(rename, "operator");
    if (!first || !word || word > first)
        return first;
    const char *sign = word + strlen("operator");
    const char *end = sign + strspn(sign, "-+*/%^&|~!=<>,");
    return end > first && end[-1] == '=' ? end - 1 : strchr(end, '=');
}

/* The "*" of `operator*` and of `Layer<float *>` is none. */
static bool has_wildcard(const char *name)
{
    return is_wildcard(name) && !strstr(name, "operator*");
}

/* Applies those with a wildcard, or those without. */
static bool apply_renames(Lint *lint, const GPtrArray *renames, bool with_wildcard, GError **error)
{
    FOR_EACH (const char, rename, renames) {
        const char *separator = find_separator(rename);
        g_autofree char *old_name =
            separator ? g_strstrip(g_strndup(rename, (size_t)(separator - rename))) : NULL;
        if (!old_name || !*old_name)
            return fail(error, FAILURE_USAGE, "--rename takes OLD=NEW or OLD=, not '%s'", rename);
        g_autofree char *new_name = g_strstrip(g_strdup(separator + 1));
        if ((has_wildcard(old_name) || has_wildcard(new_name)) == with_wildcard &&
            !(with_wildcard ? apply_wildcard : apply_rename)(lint, rename, old_name, new_name,
                                                             error))
            return false;
    }
    return true;
}

bool lint_apply_renames(Lint *lint, const GPtrArray *renames, GError **error)
{
    return apply_renames(lint, renames, false, error) && apply_renames(lint, renames, true, error);
}
