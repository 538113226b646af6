#include "model/doc_comment.h"

#include <string.h>

#include "support/arrays.h"
#include "support/text.h"

/* `in_block` carries over from line to line. */
static char *strip_markers(char *line, bool *in_block)
{
    char *text = line + strspn(line, " \t");
    if (!*in_block && (g_str_has_prefix(text, "//") || g_str_has_prefix(text, "/*"))) {
        *in_block = text[1] == '*';
        line = text + 2 + strspn(text + 2, *in_block ? "*!" : "/!");
        line -= *in_block && *line == '/' && line[-1] == '*';
        line += *line == '<';
    } else if (*text == '*' && text[strspn(text, "*")] != '/') {
        line = text + 1;
    }
    char *close = *in_block ? strstr(line, "*/") : NULL;
    if (close) {
        *in_block = false;
        while (close > line && close[-1] == '*')
            close--;
        *close = '\0';
    }
    return g_strchomp(line);
}

/* What follows `@name` or `\name` at the start of a line, or NULL. */
static const char *after_command(const char *line, const char *name)
{
    line += strspn(line, " \t");
    if ((*line != '@' && *line != '\\') || !g_str_has_prefix(line + 1, name))
        return NULL;
    line += 1 + strlen(name);
    return g_ascii_isalnum(*line) ? NULL : line + strspn(line, " \t");
}

char *doc_comment_text(const char *comment)
{
    g_autoptr(GString) unix_text = g_string_new(comment);
    g_string_replace(unix_text, "\r\n", "\n", 0);
    g_autofree char *valid = g_utf8_make_valid(unix_text->str, -1);
    g_auto(GStrv) lines = g_strsplit_set(valid, "\r\n", -1);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    size_t indent = G_MAXSIZE;
    bool in_block = false;
    for (char **line = lines; *line; line++) {
        char *text = strip_markers(*line, &in_block);
        g_ptr_array_add(texts, text);
        if (*text)
            indent = MIN(indent, strspn(text, " \t"));
    }
    GString *doc = g_string_new(NULL);
    FOR_EACH (const char, text, texts) {
        /* These group declarations, and describe none. */
        if (after_command(text, "{") || after_command(text, "}") || after_command(text, "name"))
            continue;
        const char *brief = after_command(text, "brief");
        g_string_append(doc, brief ? brief : text + (*text ? indent : 0));
        g_string_append_c(doc, '\n');
    }
    return g_strstrip(g_string_free(doc, FALSE));
}

/* The argument that a "@param[in] name text" line is about, with its text in `rest`. */
static Variable *documented_argument(const Function *constructor, const char *line,
                                     const char **rest)
{
    const char *name = after_command(line, "param");
    if (!name)
        return NULL;
    if (*name == '[' && strchr(name, ']'))
        name = strchr(name, ']') + 1;
    name += strspn(name, " \t");
    size_t length = strcspn(name, " \t:");
    *rest = name + length + strspn(name + length, " \t:");
    FOR_EACH (Variable, argument, constructor->args)
        if (length && strlen(argument->name) == length && !strncmp(argument->name, name, length))
            return argument;
    return NULL;
}

static bool ends_paragraph(const char *line)
{
    static const char *const inline_commands[] = {"a",  "b", "c",   "e",   "p",
                                                  "em", "f", "ref", "link"};
    for (size_t i = 0; i < G_N_ELEMENTS(inline_commands); i++)
        if (after_command(line, inline_commands[i]))
            return false;
    line += strspn(line, " \t");
    return !*line || *line == '@' || *line == '\\';
}

void doc_comment_distribute(Function *constructor)
{
    g_auto(GStrv) lines = g_strsplit(constructor->doc, "\n", -1);
    GString *remaining = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        const char *rest = NULL;
        Variable *argument = documented_argument(constructor, *line, &rest);
        if (argument) {
            GString *paragraph = g_string_new(rest);
            while (line[1] && !ends_paragraph(line[1]))
                g_string_append_printf(paragraph, " %s", g_strchug(*++line));
            text_replace(&argument->doc, g_strstrip(g_string_free(paragraph, FALSE)));
        } else if (**line ||
                   !g_str_has_suffix(remaining->str + MAX(remaining->len, 2) - 2, "\n\n")) {
            g_string_append_printf(remaining, "%s\n", *line);
        }
    }
    text_replace(&constructor->doc, g_strstrip(g_string_free(remaining, FALSE)));
}
