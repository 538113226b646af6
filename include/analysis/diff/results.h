/* What the compiler says about the uses of the old version.
 *
 * A comparison asks as it goes, and at first each result is unknown. The queries are then put to
 * the compiler all at once, and the comparison is made again. Without headers the Results are NULL,
 * and know nothing; see stand_ins.h for what can be asked then. */
#pragma once

#include "extract/extract.h"
#include "clang/query/type_query.h"

typedef struct Results Results;

typedef enum {
    VERDICT_UNKNOWN,
    VERDICT_COMPILES,
    VERDICT_BROKEN,
    VERDICT_NEVER_COMPILED, /* not with the old headers either */
} Verdict;

/* The header that a caller includes for a thing, in each version. Either may be NULL. */
typedef struct {
    const char *old_file, *new_file;
} Home;

typedef struct {
    Verdict verdict;
    const char *code;            /* the query; NULL if no caller would write it */
    const TypeResult *new, *old; /* of the new headers and of the old; never NULL */
} UseResult;

extern const TypeResult unknown_type_result;
/* What result_worse() starts from. */
#define NO_BREAK ((UseResult){VERDICT_COMPILES, NULL, &unknown_type_result, &unknown_type_result})
#define NO_RESULT ((UseResult){VERDICT_UNKNOWN, NULL, &unknown_type_result, &unknown_type_result})

/* `old` is NULL if the old version is only a document. */
Results *results_new(const Request *old, const Request *new);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

bool results_have_old_headers(const Results *results);

/* Asks about code that a caller of the old version could write. type_query.h says what it may be.
 */
UseResult result_of_use(Results *results, Home home, const char *code);

/* Asks the new headers alone. */
UseResult result_of_code(Results *results, Home home, const char *code);

/* Asks whether one of the new version's files is, or includes, another. */
UseResult result_of_include(Results *results, const char *header, const char *included);

/* How many queries have yet to be put, and how many have no result. */
guint results_count_new(const Results *results);
guint results_count_unanswered(const Results *results);

/* How often they have been gathered. */
guint results_count_rounds(const Results *results);

/* Whether it has answered none, as before C++11. */
bool results_are_mute(const Results *results);

/* `preamble` follows the new headers, or is NULL. */
bool results_gather(Results *results, const char *preamble, GError **error);

/* Of two uses, the one that speaks for both: a broken one, else an unknown one. */
UseResult result_worse(UseResult first, UseResult second);

/* A line of C++, for any namespace, that asks the same. */
char *result_witness(UseResult result);
