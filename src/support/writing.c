#include "support/writing.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    LINK_LIMIT = 40 /* the kernel's */
};

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static volatile sig_atomic_t pending_interrupt;

typedef struct {
    char *name; /* as given, for messages */
    char *target;
    char *temporary; /* NULL once it is renamed */
} StagedFile;

struct Transaction {
    GPtrArray *files; /* StagedFile */
    struct sigaction replaced[G_N_ELEMENTS(interrupts)];
};

static bool fail_to_write(const char *name, GError **error)
{
    return fail(error, FAILURE_FILE, "cannot write %s: %s", name, g_strerror(errno));
}

static bool write_all(int descriptor, const GString *bytes)
{
    for (size_t done = 0; done < bytes->len;) {
        ssize_t count = write(descriptor, bytes->str + done, bytes->len - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

/* The number of the open descriptor that a path such as /dev/fd/1 stands for, or -1. */
static int descriptor_named(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &number, NULL))
        return -1;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *resolved = path_resolve(folder);
    g_autofree char *descriptors = path_resolve("/proc/self/fd");
    return g_str_equal(resolved, descriptors) ? (int)number : -1;
}

/* Unlike realpath(), this reaches a file that doesn't exist yet, and stops at a descriptor. */
static char *follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (int links = 0; links < LINK_LIMIT && descriptor_named(target) < 0; links++) {
        g_autofree char *next = g_file_read_link(target, NULL);
        if (!next)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        text_replace(&target, path_in(folder, next));
    }
    return target;
}

static void staged_file_free(StagedFile *file)
{
    if (file->temporary)
        (void)g_unlink(file->temporary);
    g_free(file->name);
    g_free(file->target);
    g_free(file->temporary);
    g_free(file);
}

static void postpone_interrupt(int number)
{
    pending_interrupt = number;
}

Transaction *transaction_new(void)
{
    Transaction *transaction = g_new0(Transaction, 1);
    transaction->files = ARRAY_OF(staged_file_free);
    /* Blocking the signals would not do, as an idle worker thread could still take them. */
    struct sigaction action = {.sa_handler = postpone_interrupt, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        sigaction(interrupts[i], &action, &transaction->replaced[i]);
    return transaction;
}

void transaction_free(Transaction *transaction)
{
    g_ptr_array_unref(transaction->files);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        sigaction(interrupts[i], &transaction->replaced[i], NULL);
    g_free(transaction);
    if (pending_interrupt)
        (void)raise(pending_interrupt);
    pending_interrupt = 0;
}

static bool file_holds(const char *path, const GString *bytes)
{
    g_autoptr(GString) old = file_read(path, (bytes->len >> 20) + 1, NULL);
    return old && old->len == bytes->len && memcmp(old->str, bytes->str, bytes->len) == 0;
}

/* `old` is the file that this one will replace, or NULL. */
static bool fill(int descriptor, const GString *bytes, const GStatBuf *old)
{
    if (!write_all(descriptor, bytes))
        return false;
    if (!old)
        return true;
    /* Only root may give a file away, and some file systems have no modes. */
    (void)!fchown(descriptor, geteuid() == 0 ? old->st_uid : (uid_t)-1, old->st_gid);
    (void)fchmod(descriptor, old->st_mode & 0777);
    return fsync(descriptor) == 0;
}

bool transaction_add(Transaction *transaction, const char *path, const GString *bytes,
                     GError **error)
{
    GStatBuf old;
    bool exists = g_stat(path, &old) == 0;
    if (!exists && errno != ENOENT)
        return fail_to_write(path, error);
    if (exists && file_holds(path, bytes))
        return true;

    g_autofree char *target = follow_links(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *temporary = g_build_filename(folder, ".opextract-XXXXXX", NULL);
    int descriptor = g_mkdir_with_parents(folder, 0777) == 0
                         ? g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666)
                         : -1;
    if (descriptor < 0)
        return fail_to_write(path, error);
    StagedFile file = {g_strdup(path), g_steal_pointer(&target), g_steal_pointer(&temporary)};
    g_ptr_array_add(transaction->files, g_memdup2(&file, sizeof file));
    bool filled = fill(descriptor, bytes, exists ? &old : NULL);
    return (close(descriptor) == 0 && filled) || fail_to_write(path, error);
}

bool transaction_commit(Transaction *transaction, GError **error)
{
    FOR_EACH (StagedFile, file, transaction->files) {
        if (g_rename(file->temporary, file->target) != 0)
            return fail_to_write(file->name, error);
        text_replace(&file->temporary, NULL);
    }
    return true;
}

static bool write_in_place(const char *path, const GString *bytes, GError **error)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_to_write(path, error);
    bool written = write_all(descriptor, bytes);
    return (close(descriptor) == 0 && written) || fail_to_write(path, error);
}

bool file_write(const char *path, const GString *bytes, GError **error)
{
    if (file_is_standard_stream(path))
        return write_all(STDOUT_FILENO, bytes) || fail_to_write("standard output", error);
    g_autofree char *target = follow_links(path);
    int descriptor = descriptor_named(target);
    if (descriptor >= 0)
        return write_all(descriptor, bytes) || fail_to_write(path, error);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return write_in_place(path, bytes, error);

    g_autoptr(Transaction) transaction = transaction_new();
    return transaction_add(transaction, path, bytes, error) &&
           transaction_commit(transaction, error);
}
