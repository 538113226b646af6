/* The compiler reports a failed instantiation once, for the first statement that needs it. So we
 * drop those and parse again until all compile. The headers are precompiled the first time. */
#include "clang/parse/bodies.h"

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/phrases.h"

enum {
    ROUND_LIMIT = 64
};

static const char *const own_flags[] = {
    "-xc++",           "-Wno-everything",   "-Werror=undefined-func-template",
    "-ferror-limit=0", "-Wno-fatal-errors", "-ftemplate-backtrace-limit=0",
};

typedef struct {
    const MainFile *main_file;
    const GPtrArray *statements;
    bool *fails;
    guint first_line; /* of the statements, which have one each */
} Attempt;

static GString *write_source(Attempt *attempt)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(attempt->main_file->text->str, "\n", -1);
    attempt->first_line = 2;
    /* Only a run of directives is precompiled. */
    for (char **line = lines; *line; line++)
        if (**line == '#') {
            g_string_append_printf(text, "%s\n", *line);
            attempt->first_line++;
        }
    g_string_append(text, "template <class opextract_T> opextract_T &&" ANY_VALUE
                          "() { __builtin_unreachable(); }\n");
    for (guint i = 0; i < attempt->statements->len; i++)
        g_string_append_printf(text, "void " OWN_PREFIX "use_%u() { %s }\n", i,
                               attempt->fails[i] ? "" : (char *)attempt->statements->pdata[i]);
    return text;
}

/* Returns whether the diagnostic lies in a statement that hadn't failed yet. */
static bool blame(const Attempt *attempt, CXDiagnostic diagnostic)
{
    CXFile file = NULL;
    unsigned line = 0;
    clang_getExpansionLocation(clang_getDiagnosticLocation(diagnostic), &file, &line, NULL, NULL);
    g_autofree char *name = take_bytes(clang_getFileName(file));
    guint index = line - attempt->first_line;
    if (!g_str_equal(name, attempt->main_file->path) || index >= attempt->statements->len ||
        attempt->fails[index])
        return false;
    return attempt->fails[index] = true;
}

/* An error in the statement itself says only that these headers don't show its class. */
static bool blame_error(const Attempt *attempt, CXDiagnostic error)
{
    g_autofree char *option = take_bytes(clang_getDiagnosticOption(error, NULL));
    bool is_new = *option && blame(attempt, error);
    CXDiagnosticSet notes = clang_getChildDiagnostics(error);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        g_autofree char *message = take_bytes(clang_getDiagnosticSpelling(note));
        if (has_phrase(message, PHRASE_POINT_OF_INSTANTIATION))
            is_new |= blame(attempt, note);
        clang_disposeDiagnostic(note);
    }
    return is_new;
}

static bool blame_errors(const Attempt *attempt, CXTranslationUnit translation)
{
    bool is_new = false;
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(translation);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            is_new |= blame_error(attempt, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
    return is_new;
}

static bool parse(const MainFile *main_file, const GString *text, const GPtrArray *flags,
                  CXIndex index, CXTranslationUnit *translation)
{
    struct CXUnsavedFile source = {main_file->path, text->str, text->len};
    progress_note(main_file->progress, main_file->owners->pdata[0]);
    if (*translation)
        return clang_reparseTranslationUnit(*translation, 1, &source, CXReparse_None) == 0;
    unsigned options = CXTranslationUnit_KeepGoing | CXTranslationUnit_PrecompiledPreamble |
                       CXTranslationUnit_CreatePreambleOnFirstParse;
    return clang_parseTranslationUnit2(index, main_file->path, (const char *const *)flags->pdata,
                                       (int)flags->len, &source, 1, options,
                                       translation) == CXError_Success;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is written through the Attempt */
bool bodies_try(const MainFile *main_file, const GPtrArray *flags, const GPtrArray *statements,
                bool *fails)
{
    g_autoptr(GPtrArray) all_flags = strings_copy(flags);
    for (size_t i = 0; i < G_N_ELEMENTS(own_flags); i++)
        strings_add(all_flags, own_flags[i]);
    Attempt attempt = {main_file, statements, fails, 0};
    CXIndex index = clang_createIndex(0, 0);
    CXTranslationUnit translation = NULL;
    bool is_settled = false;
    for (int round = 0; round < ROUND_LIMIT && !is_settled; round++) {
        g_autoptr(GString) text = write_source(&attempt);
        if (!parse(main_file, text, all_flags, index, &translation))
            break;
        is_settled = !blame_errors(&attempt, translation);
    }
    clang_disposeTranslationUnit(translation);
    clang_disposeIndex(index);
    return is_settled;
}
