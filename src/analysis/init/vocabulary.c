#include "analysis/init/vocabulary.h"

#include <glib.h>
#include <string.h>

/* The last word of "TosaOps", "conv_layer" or "IFunction", in lower case. */
static char *last_word(const char *name)
{
    const char *end = name + strlen(name);
    while (end > name && !g_ascii_isalpha(end[-1]))
        end--;
    const char *start = end;
    while (start > name && g_ascii_islower(start[-1]))
        start--;
    if (start == end)
        while (start > name && g_ascii_isupper(start[-1]))
            start--;
    else if (start > name && g_ascii_isupper(start[-1]))
        start--;
    return g_ascii_strdown(start, end - start);
}

static char *last_word_in_singular(const char *name)
{
    char *word = last_word(name);
    if (g_str_has_suffix(word, "s"))
        word[strlen(word) - 1] = '\0';
    return word;
}

double op_likeness(const char *name)
{
    static const struct {
        const char *word;
        double likeness;
    } words[] = {{"op", 1},        {"operator", 1}, {"operation", 1},  {"layer", 1},  {"node", .4},
                 {"function", .6}, {"module", .4},  {"primitive", .4}, {"kernel", .1}};
    g_autofree char *word = last_word_in_singular(name);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_equal(word, words[i].word))
            return words[i].likeness;
    return 0;
}

double home_likeness(const char *name)
{
    g_autofree char *word = last_word(name);
    double likeness = op_likeness(name);
    return likeness >= 1 || g_str_has_suffix(word, "s") ? likeness : 0;
}

bool end_alike(const char *a, const char *b)
{
    g_autofree char *first = last_word_in_singular(a);
    g_autofree char *second = last_word_in_singular(b);
    return *first && g_str_equal(first, second);
}

static bool matches(const char *pattern, const char *name)
{
    return g_regex_match_simple(pattern, name, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

bool suggests_no_ops(const char *name)
{
    return matches("(exception|error|_type|_constant|traits?)$", name);
}

bool names_a_build_tree(const char *name)
{
    return matches("^(_?build|cmake-build|bazel|_?install|out)($|[-_.])", name);
}

bool names_other_code(const char *name)
{
    return matches("^((third|3rd)[-_]?party|extern(als?)?|vendor(ed)?|_?deps|subprojects|contrib"
                   "|node_modules|site-packages|(.*[-_]|unit|g)?test(s|ing|data|suite)?"
                   "|bench(marks?)?|examples?|samples?|demos?|tutorials?|docs?|tools)$",
                   name);
}

bool names_a_build_file(const char *name)
{
    return matches("^(CMakeLists\\.txt|Makefile|meson\\.build|BUILD|.*\\.(cmake|mk|bazel|bzl|sh))$",
                   name);
}

bool suggests_building(const char *name)
{
    return matches("^(build|configure|init|initiali[sz]e|set_?up|construct)$", name);
}

bool suggests_running(const char *name)
{
    return matches("^(operator|run|exec|forward|backward|compute|apply|eval|call|invoke|process"
                   "|launch|set|add|print|dump|update|visit)",
                   name);
}
