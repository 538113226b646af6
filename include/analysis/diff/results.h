/* What the compiler says about the uses of the old version.
 *
 * A comparison asks as it goes, and at first gets no answer. The questions are then put to the
 * compiler all at once, and the comparison is made again. Without headers there is no Evidence: it
 * is NULL, nothing is ever answered, and the rules' own estimates stand. */
#pragma once

#include "extract/extract.h"
#include "clang/query/probe.h"

typedef struct Evidence Evidence;

typedef enum {
    VERDICT_UNKNOWN,
    VERDICT_COMPILES,
    VERDICT_BROKEN,
    VERDICT_NEVER_COMPILED, /* not with the old headers either */
} Verdict;

/* Where a thing is declared in each version. Either may be NULL. */
typedef struct {
    const char *old_file, *new_file;
} Home;

typedef struct {
    Verdict verdict;
    const char *type;               /* the question */
    const Reply *reply, *old_reply; /* of the new headers and of the old; never NULL */
} Testimony;

extern const Reply no_reply;
#define NO_TESTIMONY ((Testimony){VERDICT_UNKNOWN, NULL, &no_reply, &no_reply})

/* `old` is NULL if the old version is only a document. */
Evidence *evidence_new(const Request *old, const Request *new);
void evidence_free(Evidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evidence, evidence_free)

bool evidence_has_old_headers(const Evidence *evidence);

/* Asks about a type that a caller of the old version could write. The probe's control, if it has
 * one, stands in for old headers that are not at hand. */
Testimony evidence_of_use(Evidence *evidence, Home home, Probe probe);

/* Asks the new headers alone. */
Testimony evidence_of_type(Evidence *evidence, Home home, const char *type);

/* How many questions have yet to be put, and how many got no answer. */
guint evidence_count_new(const Evidence *evidence);
guint evidence_count_unanswered(const Evidence *evidence);

bool evidence_gather(Evidence *evidence, GError **error);

/* Of two uses, the one that speaks for both: a broken one, else an unknown one. */
Testimony testimony_worse(Testimony first, Testimony second);

/* A line of C++, for any scope, that asks the same. */
char *testimony_witness(Testimony testimony);
