#include "model/patterns.h"

#include "model/names.h"
#include "support/arrays.h"

GPtrArray *name_spellings(const char *qualified_name, const GPtrArray *inline_namespaces)
{
    enum {
        SPELLING_LIMIT = 64
    };
    GPtrArray *spellings = strings_new();
    strings_add(spellings, qualified_name);
    /* From the innermost, so that what comes before each is still in place. */
    for (guint i = inline_namespaces ? inline_namespaces->len : 0; i-- > 0;) {
        const char *scope = inline_namespaces->pdata[i];
        int kept = (int)(name_last_part(scope) - scope);
        guint count = spellings->len;
        for (guint j = count < SPELLING_LIMIT ? 0 : count - 1; j < count; j++) {
            const char *longer = spellings->pdata[j];
            if (name_is_within(longer, scope))
                g_ptr_array_add(spellings, g_strdup_printf("%.*s%s", kept, longer,
                                                           longer + strlen(scope) + strlen("::")));
        }
    }
    return spellings;
}

bool is_wildcard(const char *pattern)
{
    return strchr(pattern, '*') && !strchr(pattern, '<');
}

bool pattern_matches(const char *pattern, const char *qualified_name,
                     const GPtrArray *inline_namespaces)
{
    bool is_bare = name_last_part(pattern) == pattern;
    pattern += strspn(pattern, ":");
    g_autoptr(GPtrArray) spellings = name_spellings(qualified_name, inline_namespaces);
    FOR_EACH (const char, spelling, spellings) {
        const char *name = is_bare ? name_last_part(spelling) : spelling;
        if (is_wildcard(pattern) ? g_pattern_match_simple(pattern, name)
                                 : g_str_equal(pattern, name))
            return true;
    }
    return false;
}

bool namespace_holds(const char *scope, const char *qualified_name,
                     const GPtrArray *inline_namespaces)
{
    g_autoptr(GPtrArray) spellings = name_spellings(qualified_name, inline_namespaces);
    FOR_EACH (const char, spelling, spellings)
        if (name_is_within(spelling, scope + strspn(scope, ":")))
            return true;
    return false;
}
