/* What a parse depended on in the file system. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    STAMP_ABSENT,    /* an include looked here and found no file */
    STAMP_PRESENT,   /* it, or __has_include, found one */
    STAMP_NO_FOLDER, /* there is no folder here, so every file below is absent */
    STAMP_CONTENTS,  /* this and any higher stamp stands for a file's contents */
} StampKind;

typedef struct {
    char *path; /* as the compiler opened it */
    guint64 stamp;
    guint64 identity; /* of the file that had those contents, or 0; see tracking_identity() */
} Input;

typedef struct {
    GArray *list;            /* Input */
    const char *uncacheable; /* why the result may differ for the same files, or NULL */
} Inputs;

Inputs *inputs_new(void);
void inputs_free(Inputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inputs, inputs_free)

void inputs_add(Inputs *inputs, const char *path, guint64 stamp, guint64 identity);

/* The resolved path counts too, as it appears in locations. */
guint64 stamp_of(const char *resolved_path, const char *bytes, size_t length);

/* A hash of the whole list. */
guint64 inputs_id(const Inputs *inputs);
