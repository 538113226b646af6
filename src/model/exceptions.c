#include "model/exceptions.h"

#include <string.h>

#include "model/names.h"
#include "model/patterns.h"
#include "support/arrays.h"
#include "support/embed.h"
#include "support/failure.h"
#include "support/lexer.h"
#include "support/text.h"

EMBED(built_in_text, "exceptions.txt");

static void exception_free(Exception *exception)
{
    g_free(exception->pattern);
    g_free(exception);
}

/* A line such as "AddOp, MulOp" would match nothing, and the user would not learn why. */
static bool is_one_name(const char *pattern)
{
    g_autoptr(GArray) tokens = lexer_split(pattern);
    FOR_EACH_VALUE (const Token, token, tokens) {
        bool fits = token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER ||
                    token_is(*token, "::") || token_is(*token, "*");
        if (!fits || token->after_space)
            return false;
    }
    return g_utf8_validate(pattern, -1, NULL) && !strchr(pattern, '/');
}

static void add_entry(Exceptions *exceptions, const char *pattern, int line)
{
    Exception *entry = g_new(Exception, 1);
    *entry = (Exception){g_strdup(pattern + (g_str_has_prefix(pattern, "::") ? 2 : 0)), line,
                         strstr(pattern, "::") != NULL};
    g_ptr_array_add(exceptions->entries, entry);
    if (strchr(pattern, '*'))
        g_ptr_array_add(exceptions->wildcards, entry);
    else
        groups_add(exceptions->literals, entry->pattern, entry);
}

Exceptions *exceptions_parse(const char *text, const char *file, GError **error)
{
    g_autoptr(Exceptions) exceptions = g_new(Exceptions, 1);
    *exceptions = (Exceptions){
        .file = g_strdup(file),
        .entries = ARRAY_OF(exception_free),
        .literals = groups_new(),
        .wildcards = g_ptr_array_new(),
    };
    g_auto(GStrv) lines = text_lines(text);
    for (int i = 0; lines[i]; i++) {
        char *pattern = lines[i];
        pattern[strcspn(pattern, "#")] = '\0';
        if (!*g_strchomp(pattern))
            continue;
        if (!is_one_name(pattern)) {
            fail(error, FAILURE_FILE, "%s:%d: '%s' is not a class name; write one name a line",
                 file, i + 1, pattern);
            return NULL;
        }
        add_entry(exceptions, pattern, i + 1);
    }
    return g_steal_pointer(&exceptions);
}

Exceptions *exceptions_built_in(void)
{
    return exceptions_parse(built_in_text, NULL, NULL);
}

void exceptions_free(Exceptions *exceptions)
{
    g_free(exceptions->file);
    g_hash_table_unref(exceptions->literals);
    g_ptr_array_unref(exceptions->wildcards);
    g_ptr_array_unref(exceptions->entries);
    g_free(exceptions);
}

static void add_matches(const Exceptions *exceptions, const char *name, bool qualified,
                        GPtrArray *matches)
{
    const GPtrArray *literals = g_hash_table_lookup(exceptions->literals, name);
    FOR_EACH (Exception, entry, literals)
        if (entry->qualified == qualified)
            g_ptr_array_add(matches, entry);
    FOR_EACH (Exception, entry, exceptions->wildcards)
        if (entry->qualified == qualified && g_pattern_match_simple(entry->pattern, name))
            g_ptr_array_add(matches, entry);
}

GPtrArray *exceptions_matching(const Exceptions *exceptions, const char *qualified_name,
                               const GPtrArray *inline_namespaces)
{
    GPtrArray *matches = g_ptr_array_new();
    g_autofree char *name = name_without_arguments(qualified_name);
    g_autoptr(GPtrArray) spellings = name_spellings(name, inline_namespaces);
    FOR_EACH (const char, spelling, spellings)
        add_matches(exceptions, spelling, true, matches);
    add_matches(exceptions, name_last_part(name), false, matches);
    return matches;
}
