#include "report/caret.h"

#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    TAB_WIDTH = 8,
    CONTEXT_COLUMNS = 120, /* how much of a long line is shown on each side of the caret */
};

#define BOLD "1"
#define GREEN "1;32"

static const char *const severity_colors[] = {
    [SEVERITY_ERROR] = "1;31",
    [SEVERITY_WARNING] = "1;35",
    [SEVERITY_NOTE] = "1;36",
};

static void paint(GString *out, const CaretStyle *style, const char *color, const char *text)
{
    g_autofree char *printable = text_printable(text);
    if (style->color && color)
        g_string_append_printf(out, "\033[%sm%s\033[0m", color, printable);
    else
        g_string_append(out, printable);
}

static char *format_place(const Location *location, int column, const CaretStyle *style)
{
    const char *file = location->file;
    if (!file || !*file)
        return g_strdup("opextract:");
    bool shorten = style->folder && g_path_is_absolute(file) && path_is_within(file, style->folder);
    g_autofree char *name = shorten ? path_relative(file, style->folder) : g_strdup(file);
    if (!location->line)
        return g_strdup_printf("%s:", name);
    return column ? g_strdup_printf("%s:%d:%d:", name, location->line, column)
                  : g_strdup_printf("%s:%d:", name, location->line);
}

static void append_repeated(GString *out, char character, guint count)
{
    while (count--)
        g_string_append_c(out, character);
}

/* Lays out the line and its underline cell by cell, so that tabs and wide characters line up. */
static void lay_out(const char *line, const Location *span, int caret, GString *text,
                    GString *marks)
{
    int span_end = span->end_line > span->line ? G_MAXINT : span->end_column;
    int column = 1;
    if (caret - CONTEXT_COLUMNS > 1) {
        g_string_append(text, "...");
        append_repeated(marks, ' ', 3);
    }
    for (const char *at = line; *at; at = g_utf8_next_char(at), column++) {
        if (caret - column > CONTEXT_COLUMNS)
            continue;
        if (column - caret > CONTEXT_COLUMNS) {
            g_string_append(text, "...");
            break;
        }
        gunichar character = g_utf8_get_char(at);
        guint width = text_character_width(character);
        if (character == '\t') {
            width = TAB_WIDTH - marks->len % TAB_WIDTH;
            append_repeated(text, ' ', width);
        } else {
            g_string_append_unichar(text, character);
        }
        gsize first_cell = marks->len;
        append_repeated(marks, column >= span->column && column < span_end ? '~' : ' ', width);
        if (column == caret && width)
            marks->str[first_cell] = '^';
    }
    if (column == caret)
        g_string_append_c(marks, '^');
}

static void print_source(GString *out, const Diagnostic *diagnostic, int caret,
                         const CaretStyle *style)
{
    g_autofree char *line = text_printable(diagnostic->source_line);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) marks = g_string_new(NULL);
    lay_out(line, &diagnostic->location, caret, text, marks);
    g_autofree char *number = g_strdup_printf("%5d", diagnostic->location.line);
    g_string_append_printf(out, "%s | %s\n%*s | ", number, text->str, (int)text_width(number), "");
    paint(out, style, GREEN, g_strchomp(marks->str));
    g_string_append_c(out, '\n');
}

void caret_print(GString *out, const Diagnostic *diagnostic, const CaretStyle *style)
{
    FOR_EACH (const Location, includer, diagnostic->included_from) {
        g_autofree char *place = format_place(includer, 0, style);
        g_string_append(out, "In file included from ");
        paint(out, style, NULL, place);
        g_string_append_c(out, '\n');
    }

    int caret = diagnostic->caret_column ? diagnostic->caret_column : diagnostic->location.column;
    g_autofree char *place = format_place(&diagnostic->location, caret, style);
    g_autofree char *label = g_strdup_printf(" %s: ", severity_names[diagnostic->severity]);
    paint(out, style, BOLD, place);
    paint(out, style, severity_colors[diagnostic->severity], label);
    paint(out, style, NULL, diagnostic->message);
    g_string_append_c(out, '\n');
    if (diagnostic->source_line && caret)
        print_source(out, diagnostic, caret, style);

    FOR_EACH (const Diagnostic, note, diagnostic->notes)
        caret_print(out, note, style);
    if (diagnostic->hint) {
        paint(out, style, severity_colors[SEVERITY_NOTE], "hint: ");
        paint(out, style, NULL, diagnostic->hint);
        g_string_append_c(out, '\n');
    }
}
