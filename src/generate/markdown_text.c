#include "generate/markdown_text.h"

#include <string.h>

#include "support/text.h"

/* Whether Markdown could take the character for markup, here. `marker` is where a list, a rule or
 * a table would have its first sign. */
static bool is_markup(const char *line, const char *marker, const char *at)
{
    if (at == marker && strchr(at == line ? "+-=:" : ".)", *at))
        return true;
    if (*at == '_')
        return at == line || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(at[1]);
    /* An address would become a link, in which the other escapes show. */
    if (g_str_has_prefix(at, "://") || (at - line >= 3 && g_str_has_prefix(at - 3, "www.")))
        return true;
    return strchr("\\`*[]{}#|~$", *at);
}

static void print_escaped(GString *out, const char *text)
{
    g_autofree char *line = text_printable(text);
    const char *marker = line + strspn(line, "0123456789");
    for (const char *at = line; *at; at++) {
        if (strchr("<>&", *at))
            g_string_append(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else
            g_string_append_printf(out, "%s%c", is_markup(line, marker, at) ? "\\" : "", *at);
    }
}

void markdown_line(GString *out, const char *text)
{
    g_auto(GStrv) lines = text_lines(text);
    for (char **line = lines; *line; line++) {
        g_string_append(out, line == lines ? "" : " ");
        print_escaped(out, *line);
    }
}

/* Backticks can't hold a backtick, nor a table's bar; and a literal may hold anything. */
void markdown_code(GString *out, const char *code)
{
    if (*code && !strpbrk(code, "`|\"\r\n")) {
        g_string_append_printf(out, "`%s`", code);
    } else if (*code) {
        g_string_append(out, "<code>");
        markdown_line(out, code);
        g_string_append(out, "</code>");
    }
}

void markdown_heading(GString *out, int level, const char *text)
{
    g_string_append_printf(out, "\n%.*s ", level, "######");
    markdown_line(out, text);
    g_string_append_c(out, '\n');
}

/* The fence is longer than any run of backticks inside it. */
static void print_block(GString *out, const char *text)
{
    size_t longest = 2;
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    g_autofree char *printable = text_printable(text);
    g_string_append_printf(out, "%s\n%s\n%s\n", fence, printable, fence);
}

static bool starts_item(const char *line)
{
    size_t digits = strspn(line, "0123456789");
    return line[digits] && strchr(digits ? ".)" : "+-*", line[digits]) && line[digits + 1] == ' ';
}

/* Two spaces end a line, so that the items of a list stay on lines of their own. */
static void print_prose(GString *out, const char *text)
{
    g_auto(GStrv) lines = text_lines(text);
    for (char **line = lines; *line; line++) {
        print_escaped(out, *line);
        g_string_append(out, line[1] && starts_item(line[1]) ? "  \n" : "\n");
    }
}

void markdown_paragraphs(GString *out, const char *text)
{
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_string_append_c(out, '\n');
        if (g_regex_match_simple("^ *(\\||```)|^    ", *paragraph, G_REGEX_MULTILINE | G_REGEX_RAW,
                                 0))
            print_block(out, *paragraph);
        else
            print_prose(out, *paragraph);
    }
}
