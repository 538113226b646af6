#include "extract/batch.h"

#include "support/arrays.h"

/* Only now is it known which standard headers the level holds. The rest must agree too. */
static guint64 exact_kind(const Task *task, const Level *level)
{
    guint64 kind = task->kind;
    FOR_EACH (const char, path, task->standard_includes)
        if (survey_find(level->survey, path) == NO_VISIT)
            kind += g_str_hash(path);
    return kind;
}

GPtrArray *batches_make(const GPtrArray *tasks, Level *level)
{
    GPtrArray *batches = ARRAY_OF(g_ptr_array_unref);
    g_autoptr(GHashTable) open = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    FOR_EACH (Task, task, tasks) {
        guint64 kind = task->kind && level ? exact_kind(task, level) : task->kind;
        task->level = level;
        GPtrArray *batch = kind ? g_hash_table_lookup(open, &kind) : NULL;
        if (!batch || batch->len == BATCH_LIMIT) {
            batch = g_ptr_array_new();
            g_ptr_array_add(batches, batch);
            g_hash_table_replace(open, g_memdup2(&kind, sizeof kind), batch);
        }
        g_ptr_array_add(batch, task);
    }
    return batches;
}
