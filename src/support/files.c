#include "support/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "support/failure.h"
#include "support/text.h"

bool file_is_standard_stream(const char *path)
{
    return !path || g_str_equal(path, "-");
}

const char *file_display_name(const char *path)
{
    return file_is_standard_stream(path) ? "standard input" : path;
}

/* Returns 0 or an errno value. */
static int read_stream(FILE *stream, size_t limit, GString *bytes)
{
    struct stat status;
    size_t expected = fstat(fileno(stream), &status) == 0 ? (size_t)status.st_size : 0;
    if (expected > limit)
        return EFBIG;
    g_string_truncate(g_string_set_size(bytes, expected), 0); /* to make room at once */
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, stream)) > 0;) {
        if (bytes->len + size > limit)
            return EFBIG;
        g_string_append_len(bytes, block, (gssize)size);
    }
    return ferror(stream) ? errno : 0;
}

GString *file_read(const char *path, size_t limit_mib, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    FILE *stream = file_is_standard_stream(path) ? stdin : fopen(path, "rbe");
    int cause = stream ? read_stream(stream, limit_mib << 20, bytes) : errno;
    if (stream && stream != stdin)
        (void)fclose(stream);
    if (!cause)
        return g_steal_pointer(&bytes);
    if (cause == EFBIG)
        fail(error, FAILURE_FILE, "%s: larger than the limit of %zu MiB", file_display_name(path),
             limit_mib);
    else
        fail(error, FAILURE_FILE, "cannot read %s: %s", file_display_name(path), g_strerror(cause));
    return NULL;
}

GString *file_read_text(const char *path, size_t limit_mib, GError **error)
{
    g_autoptr(GString) text = file_read(path, limit_mib, error);
    if (!text)
        return NULL;
    if (memchr(text->str, '\0', text->len)) {
        fail(error, FAILURE_FILE, "%s: " NOT_TEXT_MESSAGE, file_display_name(path));
        return NULL;
    }
    g_string_erase(text, 0, (gssize)text_bom_length(text->str, text->len));
    return g_steal_pointer(&text);
}

void folder_remove(const char *folder)
{
    /* Another thread may add a file while the folder is being emptied. */
    for (int attempt = 0; attempt < 10 && g_rmdir(folder) != 0 && errno == ENOTEMPTY; attempt++) {
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            (void)g_unlink(path);
        }
    }
}
