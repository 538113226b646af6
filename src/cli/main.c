/* Picks the command, runs it, and turns its failure into a message and an exit status. */
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/command_line.h"
#include "cli/overwrite.h"
#include "cli/project_file.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/writing.h"
#include "clang/parse/toolchain.h"

enum {
    EXIT_INPUT_AT_FAULT = 1,
    EXIT_COULD_NOT_RUN = 2,
};

static const char general_help[] =
    "\nEnvironment:\n"
    "  OPEXTRACT_CACHE_DIR         the default for --cache-dir\n"
    "  OPEXTRACT_RESOURCE_DIR      the folder that has libclang's builtin headers in include/\n"
    "  NO_COLOR                    turns colour off\n"
    "  TMPDIR                      where temporary files go\n"
    "\nTo start, run 'opextract init' at the top of your project. It writes opextract.yaml, which the\n"
    "other commands find from any folder below. Its keys are the long options' names.\n"
    "\nA DOC is a document that opextract wrote, and an @LIST a file with a header on each line.\n"
    "'-' stands for standard input, and '=false' after a flag turns it off.\n";

static bool print_help(const Command *command, GError **error)
{
    g_autoptr(GString) help = g_string_new(NULL);
    bool is_default = command == commands[0];
    g_string_append_printf(help, "Usage: opextract %s%s%s %s\n\n%s\n", is_default ? "[" : "",
                           command->name, is_default ? "]" : "", command->usage, command->summary);
    if (is_default) {
        g_string_append(help, "\nOther commands, each with its own --help:\n");
        for (size_t i = 1; commands[i]; i++)
            g_string_append_printf(help, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    options_describe(help, command->id, command->name);
    if (command->describe_more)
        command->describe_more(help);
    if (is_default)
        g_string_append(help, general_help);
    g_string_append(help, "\nExit status: 0 done, 1 the input is at fault, 2 could not run.\n");
    return file_write(NULL, help, error);
}

static bool print_version(GError **error)
{
    if (!toolchain_start(error))
        return false;
    g_autofree char *libclang = toolchain_version();
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "opextract " OPEXTRACT_VERSION "\nlibclang: %s\n", libclang);
    return file_write(NULL, text, error);
}

/* What the command line doesn't show. */
static void explain_settings(const Settings *settings, const Console *console)
{
    g_autoptr(GPtrArray) all = settings_in_order(settings);
    FOR_EACH (const Setting, setting, all) {
        g_autofree char *place = origin_describe(setting->origin);
        if (place)
            console_say(console, "%s sets %s to %s", place, setting->option->name, setting->text);
    }
}

static bool run(const Command *command, Settings *settings, GError **error)
{
    if (settings_flag(settings, OPTION_HELP))
        return print_help(command, error);
    if (settings_flag(settings, OPTION_VERSION))
        return print_version(error);
    if ((!command->has_no_project_file && !project_file_load(command->id, settings, error)) ||
        !overwrite_check_settings(settings, !command->may_replace_operand, error))
        return false;
    Console console = console_open(settings);
    if (console.verbose)
        explain_settings(settings, &console);
    return command->run(settings, &console, error);
}

/* Otherwise the next file to be opened would take the place of a closed stream. Each stand-in is
 * opened the wrong way round, so that using the stream still fails. */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    occupy_closed_streams();
    /* A closed pipe or a file size limit then fails a write, which is reported. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    /* Parses and JSON trees are freed whole, and the next one needs as much. Keeping that memory
     * saves a tenth of the time. */
    mallopt(M_TOP_PAD, 16 << 20);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);

    const Command *named = command_find(argv[1]);
    const Command *command = named ? named : commands[0];
    if (command != &extract_command &&
        command != &init_command) /* fast bins help libclang, but scatter json-c's trees */
        mallopt(M_MXFAST, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_new(command->id);
    if (command->presets_members)
        settings_add(settings, &option_table[OPTION_MEMBERS], "true",
                     (Origin){.layer = LAYER_PRESET}, NULL);
    if (command_line_read(argv + (named ? 2 : 1), command->id, settings, &error) &&
        run(command, settings, &error))
        return 0;

    Console console = console_open(settings);
    console_error(&console, error->message);
    if (g_error_matches(error, FAILURE, FAILURE_USAGE))
        console_say(&console, "see 'opextract %s --help'", command->name);
    return g_error_matches(error, FAILURE, FAILURE_INPUT) ? EXIT_INPUT_AT_FAULT
                                                          : EXIT_COULD_NOT_RUN;
}
