#include "python/spelling.h"

#include "support/text.h"

bool python_is_keyword(const char *name)
{
    static const char *const keywords[] = {
        "False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
        "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
        "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
        "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield",    NULL,
    };
    return g_strv_contains(keywords, name);
}

static bool continues_identifier(gunichar character)
{
    return character == '_' || g_unichar_isalpha(character) || g_unichar_isdigit(character) ||
           g_unichar_ismark(character);
}

char *spelling_identifier(const char *text)
{
    GString *name = g_string_new(NULL);
    bool gap = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (continues_identifier(character)) {
            if (name->len ? gap : character != '_' && !g_unichar_isalpha(character))
                g_string_append_c(name, '_');
            g_string_append_unichar(name, character);
        }
        gap = !continues_identifier(character);
    }
    return g_string_free(name->len ? name : g_string_append_c(name, '_'), FALSE);
}

char *spelling_python_name(const char *text)
{
    g_autofree char *normal =
        g_str_is_ascii(text) ? NULL : g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    char *name = spelling_identifier(normal ? normal : text);
    if (python_is_keyword(name))
        text_replace(&name, g_strconcat(name, "_", NULL));
    return name;
}

bool spelling_is_name(const char *text, const char *separator)
{
    g_auto(GStrv) parts = g_strsplit(text, separator ? separator : " ", separator ? -1 : 1);
    for (char **part = parts; *part; part++)
        if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*\\z", *part, G_REGEX_RAW, 0) ||
            python_is_keyword(*part))
            return false;
    return *parts != NULL;
}

void spelling_cpp_string(GString *out, const char *text, int indent)
{
    g_string_append_c(out, '"');
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool starts_trigraph = character == '?' && at > text && at[-1] == '?';
        if (character == '\n' && at[1] && at[1] != '\n')
            g_string_append_printf(out, "\\n\"\n%*s\"", indent, "");
        else if (character == '\n')
            g_string_append(out, "\\n");
        else if (character == '"' || character == '\\' || starts_trigraph)
            g_string_append_printf(out, "\\%c", *at);
        else if (g_unichar_isprint(character))
            g_string_append_unichar(out, character);
        else
            for (const char *byte = at; byte < g_utf8_next_char(at); byte++)
                g_string_append_printf(out, "\\%03o", (guchar)*byte);
    }
    g_string_append_c(out, '"');
}

void spelling_python_docstring(GString *out, const char *text, int indent)
{
    bool one_line = true;
    g_string_append(out, "\"\"\"");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool could_close = character == '"' && (!at[1] || at[1] == '"');
        one_line &= character != '\n';
        if (character == '\n')
            g_string_append_printf(out, "\n%*s", at[1] == '\n' ? 0 : indent, "");
        else if (character == '\\' || could_close)
            g_string_append_printf(out, "\\%c", *at);
        else if (g_unichar_isprint(character))
            g_string_append_unichar(out, character);
        else
            g_string_append_printf(out, "\\U%08x", character);
    }
    if (!one_line)
        g_string_append_printf(out, "\n%*s", indent, "");
    g_string_append(out, "\"\"\"");
}

char *name_stem(const char *name)
{
    bool is_marked = name[0] == 'm' && (name[1] == '_' || g_ascii_isupper(name[1]));
    g_autoptr(GString) stem = g_string_ascii_down(g_string_new(name + is_marked));
    g_string_replace(stem, "_", "", 0);
    return g_strdup(stem->str + (g_str_has_prefix(stem->str, "get") ? strlen("get") : 0));
}

bool name_has_word(const char *name, const char *pattern)
{
    static GHashTable *compiled;
    if (!name)
        return false;
    if (!compiled)
        compiled = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, pattern)) {
        g_autofree char *word = g_strdup_printf(
            "(^|_|(?<=[a-z0-9])(?=[A-Z]))(?i:%s)($|[_0-9]|(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z]))",
            pattern);
        g_hash_table_insert(compiled, (char *)pattern, g_regex_new(word, G_REGEX_RAW, 0, NULL));
    }
    return g_regex_match(g_hash_table_lookup(compiled, pattern), name, 0, NULL);
}
