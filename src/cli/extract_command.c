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
    .summary = "Describe the constructors of the ops in C++ headers, as one JSON document.",
    .run = run_extract,
};
