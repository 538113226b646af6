/* A parse's inputs: the files that it read, and the paths where it found none. Several headers
 * share a parse, so each has an InputSet that marks the inputs that are its own. */
#pragma once

#include "preprocessor/view.h"

typedef enum {
    STAMP_ABSENT,      /* an include looked here and found no file */
    STAMP_PRESENT,     /* __has_include found one */
    STAMP_NO_FOLDER,   /* there is no folder here, so every file below is absent */
    STAMP_UNTRACKABLE, /* the same files may give another result; the "path" says why */
    STAMP_UNSETTLED,   /* the file changed during the parse, so no later state can match */
    STAMP_CONTENTS,    /* this and any higher stamp stands for a file's contents */
} StampKind;

typedef struct {
    const char *path; /* as the compiler opened it */
    guint64 stamp;
    guint64 identity; /* of the file that had those contents, or 0; see file_identity() */
} Input;

/* A pass of the include graph depends on an input. */
typedef struct {
    guint32 pass, input;
} InputUse;

/* Reference counted, and not changed once it is made. */
typedef struct {
    GArray *list; /* Input */
    GArray *uses; /* InputUse */
    GStringChunk *paths;
    GPtrArray *probes; /* char *: the macros that stand for __has_include */
} Inputs;

Inputs *inputs_new(void);
Inputs *inputs_ref(Inputs *inputs);
void inputs_unref(Inputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inputs, inputs_unref)

/* Returns the copy of the path that it keeps. */
const char *inputs_add(Inputs *inputs, Input input);

/* The resolved path counts too, as it appears in locations. */
guint64 stamp_of(const char *resolved_path, const char *bytes, size_t length);

/* Some of a parse's inputs. */
typedef struct {
    Inputs *inputs;
    guint8 *bits; /* one for each in the list */
} InputSet;

/* Each holds a reference to the inputs. */
InputSet *input_set_new(Inputs *inputs);
InputSet *input_set_of_view(Inputs *inputs, const View *view);
void input_set_free(InputSet *set);

static inline size_t input_set_size(const InputSet *set)
{
    return (set->inputs->list->len + 7) / 8;
}

static inline bool input_set_has(const InputSet *set, guint index)
{
    return set->bits[index / 8] >> index % 8 & 1;
}
