#include "extract/hints.h"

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
} Rule;

#define MACRO_NAME "([A-Z][A-Z0-9]*_[A-Z0-9_]+|[A-Z]{3,})"

/* The first rule that matches wins. */
static const Rule rules[] = {
    {"'(stddef|stdarg|stdbool|float|limits|stdint)\\.h' file not found", NULL,
     "libclang's builtin headers are absent: install libclang-common-N-dev, or set "
     "OPEXTRACT_RESOURCE_DIR"},
    {"'(vector|string|memory|map|cstddef|cstdint|utility|type_traits)' file not found", NULL,
     "the C++ standard library's headers are absent: install g++ or libstdc++-dev, or add "
     "--query-compiler to -p if the build has a toolchain of its own"},
    {"'(.*)' file not found", NULL, "add the folder that holds '\\1' with -I"},
    {"", "\\b(?:class|struct)\\s+" MACRO_NAME "\\s+(?!final\\b)[A-Za-z_]",
     "\\1 looks like an export macro that isn't defined: include its header, or pass -D\\1="},
    {"'std'", "std::(optional|variant|string_view|any|byte|filesystem)\\b",
     "std::\\1 needs its #include, and --std c++17 or later"},
    {"'std'",
     "std::(span|ranges|same_as|integral|floating_point|strong_ordering|source_location)\\b",
     "std::\\1 needs its #include, and --std c++20 or later"},
    {"", "\\b(concept|requires|consteval|constinit|char8_t|co_await)\\b",
     "'\\1' is a keyword from C++20 on: check --std"},
    {"ISO C\\+\\+(\\d\\d) does not allow", NULL,
     "this code predates C++\\1: pass an earlier --std"},
    {"C\\+\\+(\\d\\d)", NULL, "check that --std is the standard that the library is built with"},
    {"(?:undeclared identifier|unknown type name) '" MACRO_NAME "'", NULL,
     "\\1 looks like a macro that isn't defined: pass -D\\1=..."},
};

char *hint_for(const char *message, const char *source_line)
{
    for (const Rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++) {
        if ((rule->line && !source_line) ||
            !g_regex_match_simple(rule->message, message, G_REGEX_RAW, 0))
            continue;
        g_autoptr(GRegex) pattern =
            g_regex_new(rule->line ? rule->line : rule->message, G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(pattern, rule->line ? source_line : message, 0, &match))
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
    return record->errors->len &&
           g_regex_match_simple(symptoms, ((const HeaderError *)record->errors->pdata[0])->message,
                                G_REGEX_RAW, 0);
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

static bool is_umbrella(const Record *record)
{
    g_autoptr(GString) text =
        record->skipped->len ? NULL : file_read_text(record->filename, LIST_LIMIT_MIB, NULL);
    return text && g_regex_match_simple("^[ \\t]*#[ \\t]*include", text->str,
                                        G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

char *hint_for_no_ops(const Document *document, const Selection *selection)
{
    const Record *umbrella = NULL;
    guint skipped = 0;
    FOR_EACH (const Record, record, document->records) {
        skipped += record->skipped->len;
        if (!umbrella && is_umbrella(record))
            umbrella = record;
    }
    GString *hint = g_string_new(NULL);
    if (umbrella) {
        g_autofree char *path = path_from_root(umbrella, selection->root);
        g_string_append_printf(hint,
                               "%s defines no class, and those that it includes don't count: pass "
                               "the folder that holds the op headers; ",
                               path);
    }
    if (skipped && selection->by_base)
        g_string_append(hint, "check that --base is the qualified name; ");
    g_string_append(hint, "--allow-empty accepts this");
    if (skipped)
        g_string_append(hint, ", and lists each class under \"skipped\" with its reason");
    return g_string_free(hint, FALSE);
}
