/* What a parse depended on in the file system. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Any other stamp stands for a file's contents. */
enum {
    STAMP_ABSENT = 0,  /* an include looked here and found no file */
    STAMP_PRESENT = 1, /* __has_include found a file here */
};

typedef struct {
    char *path; /* as the compiler opened it */
    guint64 stamp;
} Input;

typedef struct {
    GArray *list;            /* Input */
    const char *uncacheable; /* why the result may differ for the same files, or NULL */
} Inputs;

Inputs *inputs_new(void);
void inputs_free(Inputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inputs, inputs_free)

void inputs_add(Inputs *inputs, const char *path, guint64 stamp);

/* The resolved path counts too, as it appears in locations. */
guint64 stamp_of(const char *resolved_path, const char *bytes, size_t length);

/* A hash of the whole list. */
guint64 inputs_id(const Inputs *inputs);
