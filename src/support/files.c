#include "support/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"

static bool is_standard_stream(const char *path)
{
    return !path || g_str_equal(path, "-");
}

const char *file_display_name(const char *path)
{
    return is_standard_stream(path) ? "standard input" : path;
}

/* Returns 0 or an errno value. */
static int read_stream(FILE *stream, size_t limit, GString *bytes)
{
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && (size_t)status.st_size > limit)
        return EFBIG;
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
    FILE *stream = is_standard_stream(path) ? stdin : fopen(path, "rbe");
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

static bool write_stream(FILE *stream, const char *name, const GString *bytes, GError **error)
{
    if (stream && fwrite(bytes->str, 1, bytes->len, stream) == bytes->len && fflush(stream) == 0)
        return true;
    return fail(error, FAILURE_FILE, "cannot write %s: %s", name, g_strerror(errno));
}

static bool write_in_place(const char *path, const GString *bytes, GError **error)
{
    FILE *stream = fopen(path, "wbe");
    bool written = write_stream(stream, path, bytes, error);
    if (stream)
        (void)fclose(stream);
    return written;
}

static bool file_holds(const char *path, const GString *bytes)
{
    g_autoptr(GString) old = file_read(path, (bytes->len >> 20) + 1, NULL);
    return old && old->len == bytes->len && memcmp(old->str, bytes->str, bytes->len) == 0;
}

bool file_write(const char *path, const GString *bytes, GError **error)
{
    if (is_standard_stream(path))
        return write_stream(stdout, "standard output", bytes, error);

    GStatBuf status;
    bool exists = g_stat(path, &status) == 0;
    /* Renaming over /dev/null or a named pipe would destroy it. */
    if (exists && !S_ISREG(status.st_mode))
        return write_in_place(path, bytes, error);
    if (exists && file_holds(path, bytes))
        return true;

    g_autofree char *target = path_resolve(path); /* a symbolic link stays one */
    g_autofree char *folder = g_path_get_dirname(target);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, FAILURE_FILE, "cannot write %s: %s", path, g_strerror(errno));
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents_full(target, bytes->str, (gssize)bytes->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT,
                                  exists ? (int)(status.st_mode & 0777) : 0666, &cause))
        return fail(error, FAILURE_FILE, "cannot write %s: %s", path, cause->message);
    return true;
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
