/* opextract [extract]: headers in, document out. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"

static bool run_extract(const Settings *settings, const Console *console, GError **error)
{
    g_autoptr(Document) document = input_extract(settings, 0, console, error);
    return document && output_document(settings, document, console, error) &&
           input_expect_complete(settings, document, error);
}

const Command extract_command = {
    .id = COMMAND_EXTRACT,
    .name = "extract",
    .usage = "[OPTIONS] [HEADER | DIR | @LIST ...] [-- CLANG-FLAGS]",
    .summary =
        "Describe the ops in C++ headers as one JSON document: the ways to build each, its\n"
        "defaults, bases and comments and, if you ask, its members. An op may be a class, a\n"
        "template's instance, a struct or a function.",
    .run = run_extract,
};
