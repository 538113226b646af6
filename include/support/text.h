/* Strings: reading text as users save it, with a byte order mark or CRLF, and making it safe to
 * print. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define NOT_TEXT_MESSAGE "holds NUL bytes, so it is binary or UTF-16; save it as UTF-8"

/* The length of a leading UTF-8 byte order mark, or 0. */
size_t text_bom_length(const char *text, size_t length);

/* Every line, trimmed. Element i is line i + 1. */
GStrv text_lines(const char *text);

/* The terminal cells that a character, or valid UTF-8 text, takes. */
guint text_character_width(gunichar character);
guint text_width(const char *text);

/* Valid UTF-8, with control characters other than tab and newline replaced, so that a terminal
 * shows users' text and does not obey it. */
char *text_printable(const char *text);

/* The first group of the pattern's first match, or NULL. ^ and $ match at each line. */
char *text_find(const char *pattern, const char *text);

/* "s", unless the count is 1. */
const char *plural(size_t count);

/* Frees `*field` and stores `value` there. */
void text_replace(char **field, char *value);

/* The text less one pair of quotes around it, if it has them. */
char *text_unquote(const char *text);

/* How many bytes must be inserted, deleted or replaced to turn one text into the other. */
size_t text_distance(const char *a, const char *b);
