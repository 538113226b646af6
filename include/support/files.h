/* Reading users' files. Every failure names the file and the cause. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The most that is read of a document or registry, and of a list of names. */
#define DOCUMENT_LIMIT_MIB 1024
#define LIST_LIMIT_MIB 64

/* Whether the path is NULL or "-". */
bool file_is_standard_stream(const char *path);

/* "standard input" for "-", else the path. */
const char *file_display_name(const char *path);

/* The bytes of a file, or of standard input for "-". */
GString *file_read(const char *path, size_t limit_mib, GError **error);

/* The same for a text file: drops a byte order mark and refuses binary and UTF-16. */
GString *file_read_text(const char *path, size_t limit_mib, GError **error);

/* Removes a folder that holds only files. */
void folder_remove(const char *folder);
