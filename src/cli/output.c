#include "cli/output.h"

#include "format/document.h"
#include "support/arrays.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/writing.h"

const OptionGroup output_options = {
    "Output options",
    (const Option[]){
        {"--out", "-o", "FILE", "write here, and only on change; default: standard output"},
        {"--minimal", NULL, NULL, "write only the keys of PopART's gen_op_metadata.py"},
        {"--relative-paths", NULL, NULL, "make each filename relative to the root"},
        {0},
    },
};

bool output_document(const Arguments *arguments, Document *document, GError **error)
{
    g_autofree char *root = path_resolve(arguments_value(arguments, "--root", "."));
    bool minimal = arguments_has(arguments, "--minimal");
    bool relative = arguments_has(arguments, "--relative-paths");
    FOR_EACH (Record, record, document->records) {
        if (minimal)
            record->format_version = 0;
        if (relative && g_path_is_absolute(record->filename))
            text_replace(&record->filename, path_relative(record->filename, root));
    }
    g_autoptr(GString) text = document_print(document);
    return file_write(arguments_value(arguments, "--out", NULL), text, error);
}
