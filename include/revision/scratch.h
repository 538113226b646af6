/* A temporary folder that is removed however the process ends. */
#pragma once

#include <glib.h>

typedef struct {
    char *folder;
    GPid janitor;
    int janitor_pipe;
} Scratch;

Scratch *scratch_new(GError **error);
void scratch_free(Scratch *scratch);

char *scratch_path(const Scratch *scratch, const char *name);
