/* opextract [extract]: headers in, document out. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"

static bool run_extract(const Arguments *arguments, const Console *console, GError **error)
{
    g_autoptr(Document) document = input_extract(arguments, 0, console, error);
    return document && output_document(arguments, document, error) &&
           input_expect_complete(document, error);
}

const Command extract_command = {
    .name = "extract",
    .usage = "[OPTIONS] [HEADER | DIR | @LIST ...] [-- CLANG-FLAGS]",
    .summary = "Describe the constructors of the ops in C++ headers, as one JSON document.",
    .groups = (const OptionGroup *const[]){&input_options, &output_options, &console_options, NULL},
    .run = run_extract,
};
