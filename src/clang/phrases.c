#include "clang/phrases.h"

#include <glib.h>
#include <string.h>

static gboolean contains(const char *text, const char *words)
{
    return strstr(text, words) != NULL;
}

static const struct {
    Phrase phrase;
    gboolean (*matches)(const char *text, const char *words);
    const char *words;
} phrases[] = {
    {PHRASE_AMBIGUITY, contains, "ambiguous"},
    {PHRASE_BAD_ENCODING, contains, "byte order mark"},
    {PHRASE_MISSING_FILE, contains, "' file not found"},
    {PHRASE_CONSTEXPR_VIRTUAL_BASE, g_str_has_prefix, "constexpr constructor not allowed in"},
    {PHRASE_FAILED_ASSERTION, g_str_has_prefix, "static assertion failed"},
    {PHRASE_FAILED_ASSERTION, g_str_has_prefix, "static_assert failed"}, /* libclang 14 */
    {PHRASE_LATE_SPECIALIZATION, g_str_has_suffix, "after instantiation"},
    {PHRASE_NO_VIABLE_FUNCTION, g_str_has_prefix, "no matching function for call"},
    {PHRASE_NO_VIABLE_FUNCTION, g_str_has_prefix, "no matching member function for call"},
    {PHRASE_REDEFINITION, g_str_has_prefix, "redefinition"},
    {PHRASE_ANY_REDEFINITION, contains, "redefinition"},
    {PHRASE_POINT_OF_INSTANTIATION, g_str_has_suffix, "requested here"},
    {PHRASE_POINT_OF_INSTANTIATION, g_str_has_suffix, "required here"},
    {PHRASE_PREVIOUS_DEFINITION, g_str_has_prefix, "previous definition"},
    {PHRASE_INCLUDE_OR_MACRO_CHAIN, g_str_has_prefix, "in file included from"},
    {PHRASE_INCLUDE_OR_MACRO_CHAIN, g_str_has_prefix, "expanded from"},
    {PHRASE_BROKEN_EXPRESSION, contains, "<null expr>"},
    {PHRASE_BROKEN_EXPRESSION, contains, "<recovery-expr>"},
    {PHRASE_TEMPLATE_PARAMETER, contains, "type-parameter-"},
    {PHRASE_SCRATCH_BUFFER, g_str_has_prefix, "<scratch space>"},
    {PHRASE_SEARCH_LIST, g_str_has_prefix, "#include"},
    {PHRASE_ABSENT_FOLDER, g_str_has_prefix, "ignoring nonexistent directory \""},
    {PHRASE_GCC_FOLDER, g_str_has_prefix, "Found candidate GCC installation: "},
};

bool has_phrase(const char *text, Phrase phrase)
{
    for (size_t i = 0; text && i < G_N_ELEMENTS(phrases); i++)
        if (phrases[i].phrase == phrase && phrases[i].matches(text, phrases[i].words))
            return true;
    return false;
}
