/* Loads libclang, and asks it which include folders a set of flags searches. Call these on the main
 * thread, while no worker runs. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Where #include looks, in order. */
typedef struct {
    GPtrArray *folders; /* char * */
    guint first_angled; /* the folders before this one are for "name" only */
    GPtrArray *causes;  /* char *: other folders, which would change it if they came or changed */
} SearchPath;

void search_path_clear(SearchPath *search);

/* Loads libclang and checks its internals. It must precede any other use of it. */
bool toolchain_start(GError **error);

char *toolchain_version(void);

/* The folder that holds libclang's builtin headers, in include/. */
char *toolchain_resource_dir(GError **error);

/* Fails if libclang rejects the flags. */
bool toolchain_search_path(const GPtrArray *flags, SearchPath *search, GError **error);
