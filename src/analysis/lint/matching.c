#include "analysis/lint/matching.h"

#include "model/names.h"

void *lint_find(const Lint *lint, GHashTable *named, const char *name)
{
    void *exact = g_hash_table_lookup(named, name);
    g_autofree char *plain = exact ? NULL : plain_spelling(lint->inline_namespaces, name);
    return exact ? exact : g_hash_table_lookup(named, plain);
}

const RegistryEntry *lint_state(const Lint *lint, const History *history)
{
    return g_hash_table_lookup(lint->states, history);
}

bool lint_is_free(const Lint *lint, const History *history)
{
    return history && !g_hash_table_contains(lint->taken, history) &&
           !g_hash_table_contains(lint->retired, history);
}

void lint_take_over(Lint *lint, Current *op, History *history)
{
    op->is_settled = true;
    op->history = history;
    g_hash_table_add(lint->taken, history);
}

Place lint_place_of(const Lint *lint, const History *history)
{
    return (Place){.location = {(char *)lint->path, .line = history->line}};
}
