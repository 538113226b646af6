#include "cli/output.h"

#include "analysis/outline.h"
#include "extract/assembly.h"
#include "flags/stored_flags.h"
#include "format/document.h"
#include "model/roots.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/writing.h"

void output_apply_relative_paths(const Settings *settings, Document *document)
{
    if (!settings_flag(settings, OPTION_RELATIVE_PATHS))
        return;
    g_autofree char *root = path_resolve(settings_root(settings));
    FOR_EACH (Record, record, document->records) {
        if (g_path_is_absolute(record->filename))
            text_replace(&record->filename, path_relative(record->filename, root));
        stored_flags_make_relative(record, root);
    }
    document_sort_unrequested(document);
}

/* The script's keys hold only classes and their constructors. */
static bool check_minimal(const Document *document, const Console *console, GError **error)
{
    g_autoptr(Inventory) inventory = inventory_new(document, NULL);
    guint functions = inventory->ops->len - inventory->op_classes->len;
    guint built_otherwise = 0;
    FOR_EACH (const Class, op, inventory->op_classes) {
        g_autoptr(GPtrArray) builders = outline_functions(op, ROLE_BUILDER);
        built_otherwise += builders->len || (op->initializer && op->initializer->args->len);
    }
    if (functions && !inventory->op_classes->len)
        return fail(error, FAILURE_USAGE,
                    "--minimal would leave no op: it holds only classes, and these are functions");
    if (functions)
        console_warn(console, "--minimal holds only classes, so it lacks %u function op%s",
                     functions, plural(functions));
    if (built_otherwise)
        console_warn(
            console,
            "--minimal holds only constructors, so it lacks the builders or fields of %u op%s",
            built_otherwise, plural(built_otherwise));
    return true;
}

/* The script knows of no unrequested records. */
static void make_minimal(GPtrArray *records)
{
    while (records->len && ((const Record *)records->pdata[records->len - 1])->is_unrequested)
        g_ptr_array_remove_index(records, records->len - 1);
    FOR_EACH (Record, record, records)
        record->format_version = 0;
}

bool output_document(const Settings *settings, Document *document, const Console *console,
                     GError **error)
{
    output_apply_relative_paths(settings, document);
    if (settings_flag(settings, OPTION_MINIMAL)) {
        if (!check_minimal(document, console, error))
            return false;
        make_minimal(document->records);
    }
    g_autoptr(GString) text = document_print(document);
    return file_write(settings_text(settings, OPTION_OUT), text, error);
}

char *output_source_root(const Settings *settings, const Inventory *inventory)
{
    return settings_text(settings, OPTION_ROOT)
               ? g_strdup(settings_root(settings))
               : inventory_root(inventory, settings_root(settings));
}

char *output_project_path(const Settings *settings, OptionId format, const char *path)
{
    const char *chosen = settings_text(settings, format);
    if (g_str_equal(chosen, "sarif") || g_str_equal(chosen, "lintrunner"))
        return path_absolute(path);
    if (!settings->project_file)
        return g_strdup(path);
    g_autofree char *root = path_resolve(settings_root(settings));
    g_autofree char *absolute = path_absolute(path);
    return path_relative(absolute, root);
}
