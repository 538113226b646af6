/* What the AST doesn't show is put to the compiler as a query: one line of C++. A new query gets a
 * guess for a result. When the reader is done, the compiler parses the new queries (see unit.c),
 * and whatever was read with a wrong guess is read again. */
#pragma once

#include "clang/source.h"

/* A query declares this name, to which the driver appends its number. */
#define ASKED_NAME OWN_PREFIX "answer_"
/* It may call this as it would std::declval, */
#define ASKED_VALUE OWN_PREFIX "value"
/* gather types as the arguments of this template, */
#define ASKED_LIST OWN_PREFIX "list"
/* and name this class, of which the library knows nothing. */
#define STRANGER OWN_PREFIX "stranger"

typedef struct {
    const char *line;
    bool is_known; /* until then it doesn't compile, and its declaration is null */
    bool compiles;
    bool is_unsound;          /* it has an error other than a redefinition */
    bool has_failed_template; /* with bodies: one that it uses has an error or no definition */
    CXCursor declaration;     /* of ASKED_NAME */
    char *error;              /* the first, or NULL */
} QueryResult;

/* The unit owns the result. An unknown one counts as a wrong guess, unless query_expect follows. */
G_GNUC_PRINTF(2, 3) const QueryResult *ask_line(Unit *unit, const char *format, ...);

/* Whether a result is the usual one. `subject` is what the query is about, or null. */
typedef bool (*Expectation)(const QueryResult *result, CXCursor subject);

/* Whether the expectation holds for the line that was just asked. Until its result is known, this
 * guesses that it does, and a right guess costs no second reading. */
bool query_expect(Unit *unit, const QueryResult *result, Expectation holds, CXCursor subject);

/* The guesses that were made since the last call, or NULL if there were none. */
GArray *guesses_take(Unit *unit);

/* Puts back guesses that were taken, which may be NULL, so that a part of a reading can tell
 * whether it has made any of its own. */
void guesses_restore(Unit *unit, GArray *guesses);

/* Whether any of those yet to be taken is a mere placeholder, and so is sure to be wrong. */
bool unit_awaits_result(const Unit *unit);

/* Whether any query got a guess for a result, since the last call. */
bool unit_has_guessed(Unit *unit);

/* Whether the compiler has since confirmed them all. */
bool guesses_were_right(const GArray *guesses);

/* A number that changes whenever new results have come. */
guint queries_round(const Unit *unit);

/* The rest is for clang/parse/, which has the compiler read the lines: unit.c while it is paused,
 * and bodies.c in a parse with function bodies. */

Queries *queries_new(void);
void queries_free(Queries *queries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Queries, queries_free)

/* Takes over the line. */
const QueryResult *queries_add(Queries *queries, char *line);

/* Appends the new queries to the text of a file. Returns false if there are none. */
bool queries_pose(Queries *queries, const char *file, GString *text);

/* A query counts as compiling only if its declaration is noted. */
void queries_note_declaration(Queries *queries, const char *name, CXCursor declaration);

/* Returns whether each error in a template has led back to a query. */
bool queries_take_results(Queries *queries, CXTranslationUnit translation);

/* What an implicit member needs is instantiated later, with no note of the query that used it. But
 * the compiler works through such a backlog in order. So a line may start with this, whose own
 * error says that those after it are for this line. */
#define TURN_MESSAGE OWN_PREFIX "turn"
#define QUERY_TURN                                                                                 \
    "template <int n> void " ASKED_NAME "_turn() { static_assert(n, \"" TURN_MESSAGE "\"); } "     \
    "void " ASKED_NAME "_queue() { " ASKED_NAME "_turn<0>(); } "
