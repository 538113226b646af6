#include "clang/read/doc_comment.h"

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

static bool starts_with_any(const char *line, const char *const *commands)
{
    for (; *commands; commands++)
        if (after_command(line, *commands))
            return true;
    return false;
}

/* Taking a paragraph out leaves two blank lines, of which one is kept. */
static void append_line(GString *text, const char *line)
{
    if (*line || !g_str_has_suffix(text->str + MAX(text->len, 2) - 2, "\n\n"))
        g_string_append_printf(text, "%s\n", line);
}

/* The lines of a comment, less its markers and common indentation. */
static GPtrArray *plain_lines(const char *comment)
{
    g_autoptr(GString) unix_text = g_string_new(comment);
    g_string_replace(unix_text, "\r\n", "\n", 0);
    g_autofree char *valid = g_utf8_make_valid(unix_text->str, -1);
    g_auto(GStrv) lines = g_strsplit_set(valid, "\r\n", -1);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    bool in_block = false, has_margin = false;
    for (char **line = lines; *line; line++) {
        char *text = strip_markers(*line, &in_block);
        has_margin |= line > lines && *text && text != *line;
        g_ptr_array_add(texts, text);
    }
    /* Without a margin of markers, the first line's indentation says nothing about the others'. */
    size_t indent = G_MAXSIZE;
    for (guint i = has_margin ? 0 : 1; i < texts->len; i++)
        if (*(const char *)texts->pdata[i])
            indent = MIN(indent, strspn(texts->pdata[i], " \t"));
    GPtrArray *plain = strings_new();
    FOR_EACH (const char, text, texts)
        strings_add(plain, text + MIN(indent, strspn(text, " \t")));
    return plain;
}

/* Whether the line makes its comment that of a group, a file or the like. */
static bool changes_subject(const char *line)
{
    static const char *const commands[] = {"name", "defgroup", "addtogroup", "weakgroup", "file",
                                           "page", "mainpage", "namespace",  "def",       NULL};
    return starts_with_any(line, commands);
}

/* As in `@class Pool pool.h "net/pool.h"`, which some follow with a sentence instead. */
static bool repeats_declaration(const char *line)
{
    return (*line == '@' || *line == '\\') &&
           g_regex_match_simple("^.(class|struct|union|enum) +\\S+( +\\S+\\.h\\S*)*$", line, 0, 0);
}

/* Cuts off what is meant for Doxygen or a linter. Returns whether that was the whole line. */
static bool cut_text_for_tools(char *line)
{
    static const char *const commands[] = {"ingroup",       "cond",    "endcond",
                                           "headerfile",    "relates", "memberof",
                                           "nosubgrouping", "fn",      NULL};
    static const char *const marks[] = {
        "NOLINT",     "NOSONAR", "clang-format o", "cppcheck-suppress", "IWYU pragma:",
        "LCOV_EXCL_", NULL};
    char *text = line + strspn(line, " \t");
    if (starts_with_any(text, commands) || repeats_declaration(text))
        return true;
    for (char *word = text; *word; word += strspn(word, " \t")) {
        char *rest = g_str_has_prefix(word, "//") ? word + 2 + strspn(word + 2, " ") : word;
        /* Within a sentence, a linter's mark is only a word. */
        bool may_be_mark = word == text || rest > word || !word[strcspn(word, " \t")];
        bool is_for_tool = after_command(word, "ingroup") != NULL;
        for (const char *const *mark = marks; *mark && may_be_mark; mark++)
            is_for_tool |= g_str_has_prefix(rest, *mark);
        if (is_for_tool) {
            *word = '\0';
            g_strchomp(line);
            return word == text;
        }
        word += strcspn(word, " \t");
    }
    return false;
}

/* Cuts a group's "@{" or "@}" off the end of the line, and returns its brace, or 0. */
static char cut_group_mark(char *line)
{
    size_t length = strlen(line);
    if (length < 2 || !strchr("{}", line[length - 1]))
        return 0;
    char *mark = line + length - 2;
    /* A formula may end in \} too. */
    if (*mark != '@' && (*mark != '\\' || mark != line + strspn(line, " \t")))
        return 0;
    *mark = '\0';
    return mark[1];
}

static void add_paragraphs(GPtrArray *paragraphs, GString *text, bool is_foreign)
{
    if (!is_foreign && *g_strstrip(text->str))
        strings_add(paragraphs, text->str);
    g_string_truncate(text, 0);
}

/* A group's marks part a comment, as "@name", "@{" and a member's doc may be one run of lines. */
static void add_comment(GPtrArray *paragraphs, const char *comment)
{
    g_autoptr(GPtrArray) lines = plain_lines(comment);
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_foreign = false;
    FOR_EACH (char, line, lines) {
        char brace = cut_group_mark(line);
        is_foreign |= changes_subject(line) || brace == '}';
        if (!cut_text_for_tools(line)) {
            const char *brief = after_command(line, "brief");
            append_line(text, brief ? brief : line);
        }
        if (brace) {
            add_paragraphs(paragraphs, text, is_foreign);
            is_foreign = false;
        }
    }
    add_paragraphs(paragraphs, text, is_foreign);
}

char *doc_comment_text(const GPtrArray *comments)
{
    g_autoptr(GPtrArray) paragraphs = strings_new();
    FOR_EACH (const char, comment, comments)
        add_comment(paragraphs, comment);
    return strings_join(paragraphs, "\n\n");
}

/* Arguments */

static const char *skip_brackets(const char *text)
{
    return *text == '[' && strchr(text, ']') ? strchr(text, ']') + 1 : text;
}

/* Other brackets, as in "[0, 1]", start the text. */
static const char *skip_direction(const char *text)
{
    static const char *const directions[] = {"[in]",      "[out]",    "[inout]",  "[in,out]",
                                             "[in, out]", "[in/out]", "[out,in]", NULL};
    for (const char *const *direction = directions; *direction; direction++)
        if (!g_ascii_strncasecmp(text, *direction, strlen(*direction)))
            return text + strlen(*direction);
    return text;
}

static Variable *argument_named(const Function *function, const char *name)
{
    FOR_EACH (Variable, argument, function->args)
        if (g_str_equal(argument->name, name))
            return argument;
    return NULL;
}

/* The names in a "@param[in] a,b text" line, with its text in `rest`. */
static GPtrArray *documented_names(const Function *function, const char *line, const char **rest)
{
    GPtrArray *names = strings_new();
    const char *at = after_command(line, "param");
    if (!at)
        return names;
    at = skip_brackets(at);
    do {
        const char *start = at + strspn(at, " \t,`'*&");
        size_t length = strcspn(start, " \t:,`'[");
        g_autofree char *name = g_strndup(start, length);
        if (g_str_has_prefix(at, ", ") && !argument_named(function, name))
            break; /* the comma starts the text */
        if (length)
            strings_add(names, name);
        at = skip_brackets(start + length + (start[length] == '`' || start[length] == '\''));
    } while (*at == ',');
    at = skip_direction(at + strspn(at, " \t:,"));
    at += strspn(at, " \t:,");
    *rest = g_str_has_prefix(at, "- ") ? at + 2 : at;
    return names;
}

/* A one-line comment may hold several commands. */
static GStrv split_at_commands(const char *doc)
{
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_blank = true, in_param = false;
    for (const char *at = doc; *at; at++) {
        bool is_command = (*at == '@' || *at == '\\') && (is_blank || at[-1] == ' ');
        bool is_param = is_command && after_command(at, "param");
        bool ends_param =
            is_command && in_param && (after_command(at, "return") || after_command(at, "returns"));
        if (!is_blank && (is_param || ends_param))
            text->str[text->len - 1] = '\n';
        g_string_append_c(text, *at);
        in_param = is_param || (in_param && *at != '\n');
        is_blank = *at == '\n' || (is_blank && g_ascii_isspace(*at));
    }
    return g_strsplit(text->str, "\n", -1);
}

static bool ends_paragraph(const char *line)
{
    static const char *const inline_commands[] = {"a",  "b", "c",   "e",    "p",
                                                  "em", "f", "ref", "link", NULL};
    line += strspn(line, " \t");
    return !*line || ((*line == '@' || *line == '\\') && !starts_with_any(line, inline_commands));
}

static bool names_an_argument(const Function *function, const GPtrArray *names)
{
    FOR_EACH (const char, name, names)
        if (argument_named(function, name))
            return true;
    return false;
}

void doc_comment_distribute(Function *function)
{
    g_auto(GStrv) lines = split_at_commands(function->doc);
    GString *remaining = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        const char *rest = NULL;
        g_autoptr(GPtrArray) names = documented_names(function, *line, &rest);
        if (!names_an_argument(function, names)) {
            append_line(remaining, *line);
            continue;
        }
        g_autoptr(GString) paragraph = g_string_new(rest);
        while (line[1] && !ends_paragraph(line[1]))
            g_string_append_printf(paragraph, " %s", g_strchug(*++line));
        g_strstrip(paragraph->str);
        FOR_EACH (const char, name, names) {
            Variable *argument = argument_named(function, name);
            if (argument)
                text_replace(&argument->doc, g_strdup(paragraph->str));
            else
                g_string_append_printf(remaining, "@param %s %s\n", name, paragraph->str);
        }
    }
    text_replace(&function->doc, g_strstrip(g_string_free(remaining, FALSE)));
}

GPtrArray *doc_comment_unmatched_names(const Function *function)
{
    GPtrArray *unmatched = strings_new();
    g_auto(GStrv) lines = split_at_commands(function->doc);
    for (char **line = lines; *line; line++) {
        const char *rest = NULL;
        g_autoptr(GPtrArray) names = documented_names(function, *line, &rest);
        FOR_EACH (const char, name, names)
            if (!argument_named(function, name) && !(function->variadic && *name == '.'))
                strings_add(unmatched, name);
    }
    return unmatched;
}
