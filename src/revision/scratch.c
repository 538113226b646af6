/* A parse that crashes or hangs ends the process at once, and so may a signal. So the folder is
 * removed by another process, when the pipe to it closes. */
#include "revision/scratch.h"

#include <glib/gstdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/paths.h"

Scratch *scratch_new(GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("opextract-XXXXXX", error);
    if (!folder)
        return NULL;
    Scratch scratch = {0};
    char *script = "trap '' HUP INT QUIT TERM; read -r line; exec rm -rf -- \"$0\"";
    if (!g_spawn_async_with_pipes(NULL, (char *[]){"/bin/sh", "-c", script, folder, NULL}, NULL,
                                  G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &scratch.janitor,
                                  &scratch.janitor_pipe, NULL, NULL, error)) {
        (void)g_rmdir(folder);
        return NULL;
    }
    scratch.folder = path_resolve(folder);
    return g_memdup2(&scratch, sizeof scratch);
}

void scratch_free(Scratch *scratch)
{
    close(scratch->janitor_pipe);
    waitpid(scratch->janitor, NULL, 0);
    g_free(scratch->folder);
    g_free(scratch);
}

char *scratch_path(const Scratch *scratch, const char *name)
{
    return g_build_filename(scratch->folder, name, NULL);
}
