#include "extract/hints.h"

#include <string.h>

#include "support/arrays.h"
#include "support/files.h"
#include "support/paths.h"

enum {
    EXCLUSIONS_SHOWN = 3
};

typedef struct {
    const char *message; /* a pattern for the error's message */
    const char *line;    /* and one for its source line, or NULL */
    const char *hint;    /* may refer to the groups of the last pattern */
    int until;           /* the year of the first standard under which it is no help, or 0 */
} Rule;

#define MACRO_NAME "([A-Z][A-Z0-9]*_[A-Z0-9_]+|[A-Z]{3,})"

/* The first rule that matches wins. */
static const Rule rules[] = {
    {"'(stddef|stdarg|stdbool|float|limits|stdint)\\.h' file not found", NULL,
     "libclang's builtin headers are absent: install libclang-common-N-dev, or set "
     "OPEXTRACT_RESOURCE_DIR",
     0},
    {"'(vector|string|memory|map|cstddef|cstdint|utility|type_traits)' file not found", NULL,
     "the C++ standard library's headers are absent: install g++ or libstdc++-dev, or add "
     "--query-compiler to -p if the build has a toolchain of its own",
     0},
    {"'(expected|flat_map|flat_set|format|generator|mdspan|print|stacktrace|stdfloat)' file not found",
     NULL, "this standard library has no <\\1>: it takes a newer one", 0},
    {"'(.*)' file not found", NULL, "add the folder that holds '\\1' with -I", 0},
    {"'(class|struct) " MACRO_NAME "'|variable template",
     "\\b(?:class|struct)\\s+" MACRO_NAME "\\s+(?!final\\b)[A-Za-z_]",
     "\\1 looks like an export macro that isn't defined: include its header, or pass -D\\1=", 0},
    {"", "\\b(concept|requires|consteval|constinit|char8_t|co_await)\\b",
     "'\\1' is a keyword from C++20 on: check --std", 2020},
    {"undeclared identifier '(__builtin_\\w+|__integer_pack)'", NULL,
     "this libclang has no \\1: if the header has a branch for Clang, -D__clang__ takes it", 0},
    {"ISO C\\+\\+(\\d\\d) does not allow", NULL, "this code predates C++\\1: pass an earlier --std",
     0},
    {"C\\+\\+(\\d\\d)", NULL, "check that --std is the standard that the library is built with", 0},
    {"(?:undeclared identifier|unknown type name) '" MACRO_NAME "'", NULL,
     "\\1 looks like a macro that isn't defined: pass -D\\1=...", 0},
};

/* Names in std that come with a recent standard. */
typedef struct {
    const char *name, *header;
    int since;
} LibraryName;

static const LibraryName library_names[] = {
    {"any", "any", 2017},
    {"byte", "cstddef", 2017},
    {"filesystem", "filesystem", 2017},
    {"optional", "optional", 2017},
    {"string_view", "string_view", 2017},
    {"variant", "variant", 2017},
    {"floating_point", "concepts", 2020},
    {"integral", "concepts", 2020},
    {"ranges", "ranges", 2020},
    {"same_as", "concepts", 2020},
    {"source_location", "source_location", 2020},
    {"span", "span", 2020},
    {"strong_ordering", "compare", 2020},
    {"expected", "expected", 2023},
    {"mdspan", "mdspan", 2023},
};

/* The year of the last -std, as 2020 for both c++20 and gnu++2a. */
static int standard_of(const GPtrArray *flags)
{
    static const char *const drafts[][2] = {{"0x", "11"}, {"1y", "14"}, {"1z", "17"}, {"2a", "20"},
                                            {"2b", "23"}, {"2c", "26"}, {"98", "03"}};
    const char *version = "17";
    FOR_EACH (const char, flag, flags)
        if (g_str_has_prefix(flag, "-std=") && strstr(flag, "++"))
            version = strstr(flag, "++") + strlen("++");
    for (size_t i = 0; i < G_N_ELEMENTS(drafts); i++)
        if (g_str_equal(version, drafts[i][0]))
            version = drafts[i][1];
    return 2000 + (int)g_ascii_strtoll(version, NULL, 10);
}

/* NULL if it can't be read. A header may have failed for being a pipe, which would block. */
static GString *read_header_text(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read_text(path, LIST_LIMIT_MIB, NULL)
                                                     : NULL;
}

static bool text_matches(const GString *text, const char *pattern)
{
    return text && g_regex_match_simple(pattern, text->str, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

#define INCLUDE_LINE "^[ \\t]*#[ \\t]*include"

/* The one that an error is about, or NULL. Where std itself is unknown, only the line shows it. */
static const LibraryName *find_library_name(const char *message, const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(library_names); i++) {
        const LibraryName *name = &library_names[i];
        g_autofree char *said = g_strdup_printf("'%s' in namespace 'std'", name->name);
        g_autofree char *written = g_strdup_printf("std::%s\\b", name->name);
        if (strstr(message, said) || (line && strstr(message, "identifier 'std'") &&
                                      g_regex_match_simple(written, line, G_REGEX_RAW, 0)))
            return name;
    }
    return NULL;
}

static char *hint_for_library_name(const LibraryName *name, const Diagnostic *error, int standard)
{
    bool has_include = strings_contain(error->library_headers, name->header);
    if (has_include && standard >= name->since)
        return g_strdup_printf("<%s> gives this libclang no std::%s: it takes a newer libclang or "
                               "standard library",
                               name->header, name->name);
    GString *hint = g_string_new(NULL);
    g_string_printf(hint, "std::%s needs ", name->name);
    if (!has_include)
        g_string_append_printf(hint, "#include <%s>%s", name->header,
                               standard < name->since ? ", and " : "");
    if (standard < name->since)
        g_string_append_printf(hint, "--std c++%d or later", name->since % 100);
    return g_string_free(hint, FALSE);
}

/* Whether the hint would ask for a -D that is among the flags. */
static bool asks_again(const Rule *rule, const GMatchInfo *match, const GPtrArray *flags)
{
    if (!strstr(rule->hint, "-D\\1"))
        return false;
    g_autofree char *line = strings_join(flags, " ");
    g_autofree char *wanted = g_match_info_expand_references(match, "(^| )-D ?\\1($|[ =(])", NULL);
    return g_regex_match_simple(wanted, line, G_REGEX_RAW, 0);
}

char *hint_for(const Diagnostic *error, const GPtrArray *flags)
{
    const char *message = error->message, *source_line = error->source_line;
    int standard = standard_of(flags);
    const LibraryName *name = find_library_name(message, source_line);
    if (name && error->location.file)
        return hint_for_library_name(name, error, standard);
    for (const Rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++) {
        if ((rule->line && !source_line) || (rule->until && standard >= rule->until) ||
            !g_regex_match_simple(rule->message, message, G_REGEX_RAW, 0))
            continue;
        g_autoptr(GRegex) pattern =
            g_regex_new(rule->line ? rule->line : rule->message, G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(pattern, rule->line ? source_line : message, 0, &match) &&
            !asks_again(rule, match, flags))
            return g_match_info_expand_references(match, rule->hint, NULL);
    }
    return NULL;
}

static char *path_from_root(const Record *record, const char *root)
{
    return g_path_is_absolute(record->filename) ? path_relative(record->filename, root)
                                                : g_strdup(record->filename);
}

/* The first error tells, as the others often follow from it. */
static bool lacks_context(const Record *record)
{
    static const char symptoms[] =
        "unknown (type|template) name|undeclared identifier|no (template|type|member) named"
        "|incomplete type|undefined template|expected (class|namespace) name|non-template"
        "|(?i:includ.*(directly|instead|first|before|only)|(not|never|n't|must|only).* includ)";
    if (!record->errors->len)
        return false;
    const char *message = ((const HeaderError *)record->errors->pdata[0])->message;
    if (!g_regex_match_simple(symptoms, message, G_REGEX_RAW, 0))
        return false;
    /* A header that includes <optional> and still has no std::optional lacks only --std. */
    g_autoptr(GString) text = read_header_text(record->filename);
    const LibraryName *name = text ? find_library_name(message, text->str) : NULL;
    g_autofree char *include =
        name ? g_strdup_printf(INCLUDE_LINE "[ \\t]*<%s>", name->header) : NULL;
    return !include || !text_matches(text, include);
}

/* A word for the shell, with a pattern that matches just this path. */
static char *quote_as_pattern(const char *path)
{
    g_autoptr(GRegex) special = g_regex_new("[*?[\\\\]", G_REGEX_RAW, 0, NULL);
    g_autofree char *pattern = g_regex_replace(special, path, -1, 0, "\\\\\\0", 0, NULL);
    return g_shell_quote(pattern);
}

char *hint_for_failed_headers(const Document *document, const char *root)
{
    g_autoptr(GString) exclusions = g_string_new(NULL);
    guint count = 0;
    FOR_EACH (const Record, record, document->records) {
        if (!lacks_context(record) || ++count > EXCLUSIONS_SHOWN)
            continue;
        g_autofree char *path = path_from_root(record, root);
        g_autofree char *word = quote_as_pattern(path);
        g_string_append_printf(exclusions, " --exclude %s", word);
    }
    return count ? g_strdup_printf("if a header can't stand alone, supply what it lacks with "
                                   "-include FILE, or leave it out with%s%s",
                                   exclusions->str, count > EXCLUSIONS_SHOWN ? " ..." : "")
                 : NULL;
}
