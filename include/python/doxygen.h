/* Doxygen's markup as plain text. */
#pragma once

/* Drops what only sets a font or makes a link, decodes entities, and turns a command such as
 * `@return` into a label. Code, and whatever it doesn't know, stay as they are. */
char *doxygen_to_plain(const char *text);
