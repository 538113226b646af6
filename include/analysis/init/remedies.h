/* What might make a header compile, given the compiler's errors. A remedy is a Decision. */
#pragma once

#include "analysis/init/survey.h"
#include "model/diagnostic.h"

/* The file that the error says was not found, or NULL if it is another kind of error. */
char *missing_file_of(const Diagnostic *error);

/* Adds the folders above a header that its includes start from. No error would ask for them if the
 * library is also installed, and the compiler would then read that copy. */
void remedies_add_own_folders(const char *header, GPtrArray *draft);

/* For a file that was not found: the include folders that hold it, the likeliest first. If there
 * are none, the macros that would skip its #include. */
GPtrArray *remedies_for_missing_file(const Survey *survey, const Diagnostic *error);

/* For the first of a header's other errors: standards, forced includes and macros, the likeliest
 * first. The compiler has to say whether any of them helps. */
GPtrArray *remedies_for_error(const Survey *survey, const Diagnostic *error, const char *header,
                              const GPtrArray *draft);
