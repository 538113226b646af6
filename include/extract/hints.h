/* Advice for the errors that have a usual cause. */
#pragma once

/* `source_line` may be NULL. Returns NULL if there is no advice. */
char *hint_for(const char *message, const char *source_line);
