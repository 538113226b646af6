#include "cli/console.h"

#include <stdio.h>
#include <unistd.h>

#include "report/caret.h"
#include "support/text.h"

#define ERASE_LINE "\r\033[K"

enum {
    BAR_WIDTH = 30
};

static bool is_capable_terminal(int descriptor)
{
    return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static bool wants_color(const Settings *settings, bool terminal)
{
    const char *when = settings_text(settings, OPTION_COLOR);
    const char *no_color = g_getenv("NO_COLOR");
    if (g_str_equal(when, "auto"))
        return terminal && !(no_color && *no_color);
    return g_str_equal(when, "always");
}

Console console_open(const Settings *settings)
{
    bool terminal = is_capable_terminal(STDERR_FILENO);
    return (Console){
        .color = wants_color(settings, terminal),
        .quiet = settings_flag(settings, OPTION_QUIET),
        .verbose = settings_flag(settings, OPTION_VERBOSE),
        .terminal = terminal,
    };
}

bool console_colors_result(const Settings *settings, const char *path)
{
    return wants_color(settings, !path && is_capable_terminal(STDOUT_FILENO));
}

static void print(const Console *console, const char *text)
{
    (void)fprintf(stderr, "%s%s", console->terminal && !console->quiet ? ERASE_LINE : "", text);
}

void console_report(const Console *console, const Diagnostic *diagnostic)
{
    if (console->quiet && diagnostic->severity != SEVERITY_ERROR)
        return;
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(GString) text = g_string_new(NULL);
    caret_print(text, diagnostic, &(CaretStyle){console->color, folder});
    print(console, text->str);
}

static void report_message(const Console *console, Severity severity, const char *message)
{
    g_autoptr(Diagnostic) diagnostic = diagnostic_new(severity, (Location){0}, "%s", message);
    console_report(console, diagnostic);
}

void console_error(const Console *console, const char *message)
{
    report_message(console, SEVERITY_ERROR, message);
}

void console_warn(const Console *console, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    report_message(console, SEVERITY_WARNING, message);
}

void console_say(const Console *console, const char *format, ...)
{
    if (console->quiet)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *printable = text_printable(message);
    g_autofree char *line = g_strdup_printf("opextract: %s\n", printable);
    print(console, line);
}

void console_progress(const Console *console, guint done, guint total)
{
    if (!console->terminal || console->quiet)
        return;
    g_autofree char *bar = g_strnfill((gsize)done * BAR_WIDTH / total, '=');
    g_autofree char *line = g_strdup_printf("[%-*s] %u/%u headers", BAR_WIDTH, bar, done, total);
    print(console, line);
}
