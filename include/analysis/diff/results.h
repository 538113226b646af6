/* What the compiler says about the uses of the old version.
 *
 * A comparison asks as it goes, and at first each result is unknown. The queries are then put to
 * the compiler all at once, and the comparison is made again. Without headers the Results are NULL,
 * nothing is ever known, and the rules' own estimates stand. */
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
    const char *type;            /* the query */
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

/* Asks about a type that a caller of the old version could write. The query's control, if it has
 * one, stands in for old headers that are not at hand. */
UseResult result_of_use(Results *results, Home home, TypeQuery query);

/* Asks the new headers alone. */
UseResult result_of_type(Results *results, Home home, const char *type);

/* How many queries have yet to be put, and how many have no result. */
guint results_count_new(const Results *results);
guint results_count_unanswered(const Results *results);

bool results_gather(Results *results, GError **error);

/* Of two uses, the one that speaks for both: a broken one, else an unknown one. */
UseResult result_worse(UseResult first, UseResult second);

/* A line of C++, for any scope, that asks the same. */
char *result_witness(UseResult result);
