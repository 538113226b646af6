#include "sharing/batch.h"

#include <xxhash.h>

#include "sharing/scan.h"
#include "support/arrays.h"

enum {
    BATCH_LIMIT = 32
};

/* Headers may share a batch if they agree on the files that this picks. */
typedef bool (*FileTest)(const ScannedFile *file, const void *data);

typedef struct {
    const Survey *level;
    GHashTable *ignored; /* paths */
} Context;

static bool is_not_plain(const ScannedFile *file, G_GNUC_UNUSED const void *data)
{
    return !file->is_standard && !file->is_plain;
}

static bool is_other_user_file(const ScannedFile *file, const void *data)
{
    return !file->is_standard &&
           !g_hash_table_contains(((const Context *)data)->ignored, file->path);
}

static bool level_declares(const Survey *level, Name name)
{
    for (; level; level = level->parent)
        if (find_named(level->facts, name).count)
            return true;
    return false;
}

/* A header that doesn't include such a file would be refused beside one that does. */
static bool is_noticeable(const ScannedFile *file, const void *data)
{
    const Context *context = data;
    if (g_hash_table_contains(context->ignored, file->path))
        return false;
    FOR_EACH_VALUE (const Name, name, file->classes)
        if (level_declares(context->level, *name))
            return true;
    return !file->is_plain;
}

static GPtrArray *group_by(const GPtrArray *tasks, FileTest counts, const void *data)
{
    GPtrArray *batches = ARRAY_OF(g_ptr_array_unref);
    g_autoptr(GHashTable) open = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    FOR_EACH (Task, task, tasks) {
        guint64 kind = 0;
        if (task->files)
            FOR_EACH (const ScannedFile, file, task->files)
                kind += counts(file, data) ? XXH3_64bits(&file->index, sizeof file->index) : 0;
        GPtrArray *batch = task->files ? g_hash_table_lookup(open, &kind) : NULL;
        if (!batch || batch->len == BATCH_LIMIT) {
            batch = g_ptr_array_new();
            g_ptr_array_add(batches, batch);
            if (task->files)
                g_hash_table_replace(open, g_memdup2(&kind, sizeof kind), batch);
        }
        g_ptr_array_add(batch, task);
    }
    return batches;
}

GPtrArray *batches_make(const GPtrArray *tasks, Level *level, GHashTable *requested)
{
    FOR_EACH (Task, task, tasks)
        task->level = level;
    if (!level)
        return group_by(tasks, is_other_user_file, &(Context){NULL, requested});
    g_autoptr(GHashTable) precompiled = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (char, path, level->survey->paths)
        g_hash_table_add(precompiled, path);
    return group_by(tasks, is_noticeable, &(Context){level->survey, precompiled});
}

guint batches_estimate(const GPtrArray *tasks)
{
    g_autoptr(GPtrArray) batches = group_by(tasks, is_not_plain, NULL);
    return batches->len;
}
