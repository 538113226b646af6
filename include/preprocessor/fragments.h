/* A fragment is a file that is written to be part of the header that includes it, as generated
 * classes and inline definitions often are. Its name's ending tells. What it declares belongs to
 * that header. */
#pragma once

#include "preprocessor/view.h"

bool path_is_fragment(const char *path);

/* The passes that make up a header's own text, as an array of guint32: those through its file that
 * the view reaches, and then those through the fragments that it includes. */
GArray *view_own_passes(const View *view, guint32 file);

/* The files of those passes, each once. The header's is the first. */
GArray *view_own_files(const View *view, guint32 file);

/* The header that a file of the view belongs to: itself, unless it is a fragment. */
guint32 view_home_of(const View *view, guint32 file);
