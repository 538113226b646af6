/* The compiler reports a failed instantiation once, for the first statement that needs it. So we
 * drop those and parse again until all compile. The headers are precompiled the first time. */
#include "clang/parse/bodies.h"

#include "support/arrays.h"

enum {
    ROUND_LIMIT = 64
};

static const char *const own_flags[] = {
    "-xc++",           "-Wno-everything",   "-Werror=undefined-func-template",
    "-ferror-limit=0", "-Wno-fatal-errors", "-ftemplate-backtrace-limit=0",
};

/* Only a run of directives is precompiled. */
static GString *directives_of(const MainFile *main_file)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(main_file->text->str, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line == '#')
            g_string_append_printf(text, "%s\n", *line);
    return text;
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

/* The first call adds the query. */
static const QueryResult *result_of(Queries *queries, const BodyQuery *query)
{
    return queries_add(queries, g_strdup_printf("void " ASKED_NAME "() { %s }", query->statement));
}

bool bodies_ask(const MainFile *main_file, const GPtrArray *flags, GArray *statements)
{
    g_autoptr(GPtrArray) all_flags = strings_copy(flags);
    for (size_t i = 0; i < G_N_ELEMENTS(own_flags); i++)
        strings_add(all_flags, own_flags[i]);
    CXIndex index = clang_createIndex(0, 0);
    CXTranslationUnit translation = NULL;
    bool is_settled = false;
    for (int round = 0; round < ROUND_LIMIT && !is_settled; round++) {
        g_autoptr(Queries) queries = queries_new();
        FOR_EACH_VALUE (const BodyQuery, query, statements)
            if (!query->fails)
                result_of(queries, query);
        g_autoptr(GString) text = directives_of(main_file);
        queries_pose(queries, main_file->path, text);
        if (!parse(main_file, text, all_flags, index, &translation))
            break;
        queries_take_results(queries, translation);
        is_settled = true;
        /* An error in the statement itself says only that these headers don't show its class. */
        FOR_EACH_VALUE (BodyQuery, query, statements)
            if (!query->fails && result_of(queries, query)->has_failed_template) {
                query->fails = true;
                is_settled = false;
            }
    }
    clang_disposeTranslationUnit(translation);
    clang_disposeIndex(index);
    return is_settled;
}
