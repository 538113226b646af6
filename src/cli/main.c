/* Picks the command, runs it, and turns its failure into a message and an exit status. */
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "cli/command.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/writing.h"
#include "clang/toolchain.h"

enum {
    EXIT_INPUT_AT_FAULT = 1,
    EXIT_COULD_NOT_RUN = 2,
};

/* The first is the default. */
static const Command *const commands[] = {
    &extract_command, &merge_command, &audit_command,
    &diff_command,    &lint_command,  &generate_command,
};

static const Command *find_command(const char *name)
{
    for (size_t i = 0; name && i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(commands[i]->name, name))
            return commands[i];
    return NULL;
}

static bool print_help(const Command *command, GError **error)
{
    g_autoptr(GString) help = g_string_new(NULL);
    bool is_default = command == commands[0];
    g_string_append_printf(help, "Usage: opextract %s%s%s %s\n\n%s\n", is_default ? "[" : "",
                           command->name, is_default ? "]" : "", command->usage, command->summary);
    if (is_default) {
        g_string_append(help, "\nOther commands, each with its own --help:\n");
        for (size_t i = 1; i < G_N_ELEMENTS(commands); i++)
            g_string_append_printf(help, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    for (const OptionGroup *const *group = command->groups; *group; group++)
        options_describe(help, *group);
    if (command->describe_more)
        command->describe_more(help);
    g_string_append(help, "\nExit status: 0 done, 1 the input is at fault, 2 could not run.\n");
    return file_write(NULL, help, error);
}

static bool print_version(GError **error)
{
    g_autofree char *libclang = toolchain_version();
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "opextract " OPEXTRACT_VERSION "\nlibclang: %s\n", libclang);
    return file_write(NULL, text, error);
}

static bool run(const Command *command, const Arguments *arguments, const Console *console,
                GError **error)
{
    if (arguments_has(arguments, "--help"))
        return print_help(command, error);
    if (arguments_has(arguments, "--version"))
        return print_version(error);
    return command->run(arguments, console, error);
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

    const Command *named = find_command(argv[1]);
    const Command *command = named ? named : commands[0];
    if (command != &extract_command) /* fast bins help libclang, but scatter json-c's trees */
        mallopt(M_MXFAST, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(Arguments) arguments =
        arguments_parse(argv + (named ? 2 : 1), command->groups, &error);
    Console console = console_open(arguments);
    if (arguments && run(command, arguments, &console, &error))
        return 0;

    console_error(&console, error->message);
    if (g_error_matches(error, FAILURE, FAILURE_USAGE))
        console_say(&console, "see 'opextract %s --help'", command->name);
    return g_error_matches(error, FAILURE, FAILURE_INPUT) ? EXIT_INPUT_AT_FAULT
                                                          : EXIT_COULD_NOT_RUN;
}
