#include "model/roots.h"

#include <string.h>

#include "support/arrays.h"
#include "support/paths.h"

static bool is_tail_of(const char *path, const Record *record)
{
    return path && *path && g_str_has_suffix(record->filename, path);
}

/* The record's filename from the root on, as something in it gives it; NULL if nothing does. */
static const char *path_within_root(const Record *record)
{
    FOR_EACH (const Class, op, record->ops)
        if (is_tail_of(op->file, record))
            return op->file;
    FOR_EACH (const Function, function, record->functions) {
        const char *path = function->file ? function->file : function->location.file;
        if (is_tail_of(path, record))
            return path;
    }
    FOR_EACH (const Class, class, record->classes)
        if (is_tail_of(class->location.file, record))
            return class->location.file;
    FOR_EACH (const Variable, constant, record->constants)
        if (is_tail_of(constant->location.file, record))
            return constant->location.file;
    return NULL;
}

char *inventory_written_root(const Inventory *inventory)
{
    FOR_EACH (const Record, record, inventory->document->records) {
        const char *path = path_within_root(record);
        if (path)
            return g_strndup(record->filename, strlen(record->filename) - strlen(path));
    }
    return NULL;
}

char *inventory_root(const Inventory *inventory, const char *fallback)
{
    g_autofree char *root = inventory_written_root(inventory);
    return root && g_file_test(root, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&root)
                                                         : g_strdup(fallback);
}

char *record_header_path(const Record *record, const char *root)
{
    const Class *class = record->classes && record->classes->len ? record->classes->pdata[0] : NULL;
    if (!g_path_is_absolute(record->filename))
        return g_strdup(record->filename);
    if (root && g_path_is_absolute(root)) {
        g_autofree char *folder = g_canonicalize_filename(root, NULL);
        return path_relative(record->filename, folder);
    }
    return class ? g_strdup(class->location.file) : g_path_get_basename(record->filename);
}
