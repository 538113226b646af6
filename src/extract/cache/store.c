#include "extract/cache/store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>
#include <utime.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"

#define KEY_FORMAT "%016" G_GINT64_MODIFIER "x"
#define SIZE_LIMIT ((guint64)2 << 30)

enum {
    KEY_LENGTH = 16,
    RUN_LIMIT = 64,
    IDLE_SECONDS_LIMIT = 30 * 24 * 60 * 60,
};

struct Store {
    char *folder;
    char *run_path;
    int lock;         /* shared while a run uses the folder, exclusive for a sweep */
    GHashTable *used; /* keys, as text */
};

typedef struct {
    char *path;
    char *key;
    guint64 size;
    gint64 time; /* in microseconds */
} StoredFile;

Store *store_open(const char *folder, guint64 run_key, GError **error)
{
    /* A folder of our own, as the sweep must never see the user's files. */
    g_autofree char *parent = path_resolve(folder);
    g_autofree char *own = g_build_filename(parent, "opextract-cache", NULL);
    int lock =
        g_mkdir_with_parents(own, 0777) == 0 ? open(own, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (lock < 0) {
        fail(error, FAILURE_FILE, "cannot use the cache folder %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    flock(lock, LOCK_SH);
    Store *store = g_new(Store, 1);
    *store = (Store){g_steal_pointer(&own), NULL, lock, string_set_new()};
    store->run_path = store_path(store, run_key, "run");
    return store;
}

const char *store_folder(const Store *store)
{
    return store->folder;
}

char *store_path(Store *store, guint64 key, const char *extension)
{
    g_hash_table_add(store->used, g_strdup_printf(KEY_FORMAT, key));
    return g_strdup_printf("%s/" KEY_FORMAT ".%s", store->folder, key, extension);
}

char *store_precompiled_path(Store *store, guint64 key, guint64 checksum)
{
    g_autofree char *extension = g_strdup_printf(KEY_FORMAT ".pch", checksum);
    return store_path(store, key, extension);
}

static void stored_file_clear(StoredFile *file)
{
    g_free(file->path);
    g_free(file->key);
}

static int compare_newest_first(gconstpointer first, gconstpointer second)
{
    const StoredFile *a = first, *b = second;
    return (a->time < b->time) - (a->time > b->time);
}

static bool is_finished_file(const char *name)
{
    return g_str_has_suffix(name, ".run") || g_str_has_suffix(name, ".header") ||
           g_str_has_suffix(name, ".facts") || g_str_has_suffix(name, ".inputs") ||
           g_str_has_suffix(name, ".search") || g_str_has_suffix(name, ".pch") ||
           g_str_has_suffix(name, ".excerpt");
}

/* Newest first. What killed runs left behind is deleted on the way. */
static GArray *list_files(const Store *store)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(StoredFile));
    g_array_set_clear_func(files, (GDestroyNotify)stored_file_clear);
    g_autoptr(GDir) listing = g_dir_open(store->folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(store->folder, name, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode)) {
            folder_remove(path);
        } else if (!is_finished_file(name)) {
            (void)g_unlink(path);
        } else {
            StoredFile file = {
                g_steal_pointer(&path), g_strndup(name, KEY_LENGTH), (guint64)status.st_size,
                status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000};
            g_array_append_val(files, file);
        }
    }
    g_array_sort(files, compare_newest_first);
    return files;
}

/* The keys of the most recent build steps, as many as fit the limits. The newest always does. */
static GHashTable *find_live_keys(const GArray *files)
{
    g_autoptr(GHashTable) sizes = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_VALUE (const StoredFile, file, files) {
        gsize so_far = GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, file->key));
        g_hash_table_insert(sizes, file->key, GSIZE_TO_POINTER(so_far + file->size));
    }
    GHashTable *live = string_set_new();
    guint64 size = 0;
    guint runs = 0;
    gint64 oldest = g_get_real_time() - (gint64)IDLE_SECONDS_LIMIT * G_USEC_PER_SEC;
    FOR_EACH_VALUE (const StoredFile, file, files) {
        if (!g_str_has_suffix(file->path, ".run"))
            continue;
        if (size > SIZE_LIMIT || ++runs > RUN_LIMIT || file->time < oldest)
            break;
        g_autoptr(GString) text = file_read(file->path, LIST_LIMIT_MIB, NULL);
        g_auto(GStrv) keys = g_strsplit(text ? text->str : "", "\n", -1);
        for (char **key = keys; *key; key++)
            if (string_set_add(live, *key))
                size += GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, *key));
    }
    return live;
}

static void sweep(const Store *store)
{
    g_autoptr(GArray) files = list_files(store);
    g_autoptr(GHashTable) live = find_live_keys(files);
    g_autoptr(GHashTable) precompiled = string_set_new();
    FOR_EACH_VALUE (const StoredFile, file, files) {
        bool is_superseded =
            g_str_has_suffix(file->path, ".pch") && !string_set_add(precompiled, file->key);
        if (is_superseded || !g_hash_table_contains(live, file->key))
            (void)g_unlink(file->path);
    }
}

void store_close(Store *store, bool rewrite)
{
    if (rewrite || utime(store->run_path, NULL) != 0) {
        g_autofree char **keys = (char **)g_hash_table_get_keys_as_array(store->used, NULL);
        g_autofree char *text = g_strjoinv("\n", keys);
        if (g_file_set_contents_full(store->run_path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666,
                                     NULL) &&
            flock(store->lock, LOCK_EX | LOCK_NB) == 0)
            sweep(store);
    }
    close(store->lock);
    g_hash_table_unref(store->used);
    g_free(store->run_path);
    g_free(store->folder);
    g_free(store);
}
