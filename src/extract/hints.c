#include "extract/hints.h"

#include <glib.h>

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
     "the C++ standard library's headers are absent: install g++ or libstdc++-dev"},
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
