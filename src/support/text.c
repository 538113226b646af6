#include "support/text.h"

#include <string.h>

size_t text_bom_length(const char *text, size_t length)
{
    return length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

GStrv text_lines(const char *text)
{
    GStrv lines = g_regex_split_simple("\r\n|\r|\n", text, G_REGEX_RAW, 0);
    for (char **line = lines; *line; line++)
        g_strstrip(*line);
    return lines;
}

guint text_character_width(gunichar character)
{
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

guint text_width(const char *text)
{
    guint width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += text_character_width(g_utf8_get_char(at));
    return width;
}

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool obeyed = g_unichar_iscntrl(character) && character != '\t' && character != '\n';
        g_string_append_unichar(printable, obeyed ? 0xFFFD : character);
    }
    return g_string_free(printable, FALSE);
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

void text_replace(char **field, char *value)
{
    g_free(*field);
    *field = value;
}

char *text_unquote(const char *text)
{
    size_t length = strlen(text);
    bool quoted = length >= 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text;
    return quoted ? g_strndup(text + 1, length - 2) : g_strdup(text);
}

size_t text_distance(const char *a, const char *b)
{
    size_t length = strlen(b);
    g_autofree size_t *row = g_new(size_t, length + 1); /* from a's start to each start of b */
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (*a != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(row[j], row[j - 1]) + 1;
            row[j] = MIN(row[j], replaced);
        }
    }
    return row[length];
}

char *text_find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}
