#include "clang/query/driver.h"

#include <string.h>

#include "support/arrays.h"
#include "support/text.h"
#include "clang/cursor.h"
#include "clang/phrases.h"

/* The library's flags may forgive these faults, but its callers' need not. */
static const char preamble[] =
    "#pragma clang diagnostic error \"-Wc++11-narrowing\"\n"
    "#pragma clang diagnostic error \"-Waddress-of-temporary\"\n"
    "#pragma clang diagnostic error \"-Wnon-pod-varargs\"\n"
    "struct " STRANGER " {}; "
    "template <class...> struct " ASKED_LIST "; "
    "template <class opextract_T> using opextract_same = opextract_T; "
    "template <class opextract_T> opextract_T &&opextract_value() { __builtin_unreachable(); } "
    "template <class opextract_T> void opextract_take(opextract_T); "
    "template <class opextract_T, class... opextract_A> "
    "char opextract_builds(decltype(::new opextract_T(opextract_value<opextract_A>()...))); "
    "template <class...> long long opextract_builds(...); "
    "template <class opextract_T> "
    "char opextract_destroys(decltype(opextract_value<opextract_T &>().~opextract_T()) *); "
    "template <class> long long opextract_destroys(...);\n";

static void result_free(QueryResult *result)
{
    g_free(result->error);
    g_free(result);
}

typedef struct {
    const QueryResult *result;
    Expectation holds; /* NULL if the guess was a mere placeholder */
    CXCursor subject;
} Guess;

struct Queries {
    GHashTable *results; /* line -> QueryResult */
    GPtrArray *asked;    /* QueryResult, in the order of their names */
    guint known, posed;  /* how many of those have been answered, and written for the compiler */
    char *file;          /* that holds the latest to be written, */
    guint first_line;    /* from this line on */
    unsigned diagnostics_seen;
    GArray *guesses; /* Guess: since they were last taken; NULL if there are none */
};

Queries *queries_new(void)
{
    Queries *queries = g_new0(Queries, 1);
    queries->results =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)result_free);
    queries->asked = g_ptr_array_new();
    return queries;
}

void queries_free(Queries *queries)
{
    g_hash_table_unref(queries->results);
    g_ptr_array_unref(queries->asked);
    g_clear_pointer(&queries->guesses, g_array_unref);
    g_free(queries->file);
    g_free(queries);
}

GArray *guesses_take(Unit *unit)
{
    return g_steal_pointer(&unit->queries->guesses);
}

void guesses_restore(Unit *unit, GArray *guesses)
{
    g_autoptr(GArray) later = guesses_take(unit);
    if (guesses && later)
        g_array_append_vals(guesses, later->data, later->len);
    unit->queries->guesses = guesses ? guesses : g_steal_pointer(&later);
}

bool unit_awaits_result(const Unit *unit)
{
    if (unit->queries->guesses)
        FOR_EACH_VALUE (const Guess, guess, unit->queries->guesses)
            if (!guess->holds)
                return true;
    return false;
}

bool guesses_were_right(const GArray *guesses)
{
    FOR_EACH_VALUE (const Guess, guess, guesses)
        if (!guess->holds || !guess->result->is_known ||
            !guess->holds(guess->result, guess->subject))
            return false;
    return true;
}

bool unit_has_guessed(Unit *unit)
{
    g_autoptr(GArray) guesses = guesses_take(unit);
    return guesses != NULL;
}

const QueryResult *queries_add(Queries *queries, char *line)
{
    QueryResult *result = g_hash_table_lookup(queries->results, g_strdelimit(line, "\r\n", ' '));
    if (result) {
        g_free(line);
        return result;
    }
    result = g_new(QueryResult, 1);
    *result = (QueryResult){.line = line, .declaration = clang_getNullCursor()};
    g_hash_table_insert(queries->results, line, result);
    g_ptr_array_add(queries->asked, result);
    return result;
}

const QueryResult *ask_line(Unit *unit, const char *format, ...)
{
    Queries *queries = unit->queries;
    va_list values;
    va_start(values, format);
    const QueryResult *result = queries_add(queries, g_strdup_vprintf(format, values));
    va_end(values);
    if (!result->is_known) {
        if (!queries->guesses)
            queries->guesses = g_array_new(FALSE, FALSE, sizeof(Guess));
        g_array_append_vals(queries->guesses, &(Guess){.result = result}, 1);
    }
    return result;
}

bool query_expect(Unit *unit, const QueryResult *result, Expectation holds, CXCursor subject)
{
    if (result->is_known)
        return holds(result, subject);
    GArray *guesses = unit->queries->guesses;
    g_array_index(guesses, Guess, guesses->len - 1) = (Guess){result, holds, subject};
    return true;
}

guint queries_round(const Unit *unit)
{
    return unit->queries->known;
}

/* Putting the queries to the compiler */

bool queries_pose(Queries *queries, const char *file, GString *text)
{
    if (queries->posed == queries->asked->len)
        return false;
    if (!queries->posed)
        g_string_append(text, preamble);
    text_replace(&queries->file, g_strdup(file));
    queries->first_line = 1;
    for (const char *at = text->str; *at; at++)
        queries->first_line += *at == '\n';
    for (; queries->posed < queries->asked->len; queries->posed++) {
        const QueryResult *result = queries->asked->pdata[queries->posed];
        g_autoptr(GString) line = g_string_new(result->line);
        g_autofree char *name = g_strdup_printf(ASKED_NAME "%u", queries->posed);
        g_string_replace(line, ASKED_NAME, name, 0);
        g_string_append_printf(text, "%s\n", line->str);
    }
    return true;
}

void queries_note_declaration(Queries *queries, const char *name, CXCursor declaration)
{
    const GPtrArray *asked = queries->asked;
    guint64 index = 0;
    if (!asked->len || !g_str_has_prefix(name, ASKED_NAME) ||
        !g_ascii_string_to_unsigned(name + strlen(ASKED_NAME), 10, 0, asked->len - 1, &index, NULL))
        return;
    QueryResult *result = asked->pdata[index];
    result->declaration = declaration;
    result->compiles = true;
}

/* The query, among the latest, that a diagnostic lies in; or NULL. */
static QueryResult *result_at(const Queries *queries, CXDiagnostic diagnostic)
{
    CXFile file = NULL;
    unsigned line = 0;
    clang_getExpansionLocation(clang_getDiagnosticLocation(diagnostic), &file, &line, NULL, NULL);
    g_autofree char *name = take_bytes(clang_getFileName(file));
    guint index = queries->known + line - queries->first_line;
    return g_str_equal(name, queries->file) && line >= queries->first_line && index < queries->posed
               ? queries->asked->pdata[index]
               : NULL;
}

static void blame(QueryResult *result, CXDiagnostic error, bool is_in_template)
{
    if (!result)
        return;
    g_autofree char *message = take_text(clang_getDiagnosticSpelling(error));
    result->compiles = false;
    result->has_failed_template |= is_in_template;
    result->is_unsound |= !has_phrase(message, PHRASE_REDEFINITION);
    if (!result->error)
        result->error = g_steal_pointer(&message);
}

/* An error counts against the query that it lies in, and any that instantiated its template. A
 * template's lack of a definition lies in the query, and is the only warning that is turned on.
 * Returns whether it is in a template, and leads to no query. */
static bool note_error(const Queries *queries, CXDiagnostic error)
{
    g_autofree char *warning = take_bytes(clang_getDiagnosticOption(error, NULL));
    QueryResult *own = result_at(queries, error);
    bool is_in_template = false, is_traced = own != NULL;
    blame(own, error, *warning);
    CXDiagnosticSet notes = clang_getChildDiagnostics(error);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        g_autofree char *message = take_bytes(clang_getDiagnosticSpelling(note));
        if (has_phrase(message, PHRASE_POINT_OF_INSTANTIATION)) {
            QueryResult *user = result_at(queries, note);
            blame(user, error, true);
            is_in_template = true;
            is_traced |= user != NULL;
        }
        clang_disposeDiagnostic(note);
    }
    return is_in_template && !is_traced;
}

static bool is_turn(CXDiagnostic error)
{
    g_autofree char *message = take_bytes(clang_getDiagnosticSpelling(error));
    return strstr(message, TURN_MESSAGE);
}

bool queries_take_results(Queries *queries, CXTranslationUnit translation)
{
    QueryResult *turn = NULL;
    bool is_traced = true;
    unsigned count = clang_getNumDiagnostics(translation);
    for (unsigned i = queries->diagnostics_seen; i < count && queries->file; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(translation, i);
        bool is_error = clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error;
        if (is_error && is_turn(diagnostic)) {
            turn = result_at(queries, diagnostic);
        } else if (is_error && note_error(queries, diagnostic)) {
            blame(turn, diagnostic, true);
            is_traced = false;
        }
        clang_disposeDiagnostic(diagnostic);
    }
    queries->diagnostics_seen = count;
    for (; queries->known < queries->posed; queries->known++)
        ((QueryResult *)queries->asked->pdata[queries->known])->is_known = true;
    return is_traced;
}
