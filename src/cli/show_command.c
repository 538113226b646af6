/* opextract show: the ops that have a name, take a type or derive from a class, in full. */
#include <string.h>

#include "analysis/duplicates.h"
#include "cli/command.h"
#include "cli/input.h"
#include "extract/headers.h"
#include "report/show_text.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/writing.h"

/* A dot may be part of a file's name, or of a label such as tosa.conv2d. */
static bool is_pattern(const char *operand)
{
    size_t name_length = strcspn(operand, "<");
    if (!*operand || strchr("@-", *operand) || strcspn(operand, "/") < name_length)
        return false;
    return strcspn(operand, ".") >= name_length ||
           !(g_file_test(operand, G_FILE_TEST_EXISTS) || g_str_has_suffix(operand, ".json") ||
             has_header_extension(operand));
}

static bool fail_for_no_match(const Query *query, const Inventory *inventory, GError **error)
{
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "no op matches '%s'", query->pattern);
    if (query->method)
        g_string_append_printf(message, " and has a method '%s'", query->method);
    FOR_EACH (const char, type, query->takes)
        g_string_append_printf(message, " %s takes '%s'", query->method ? "that" : "and", type);
    FOR_EACH (const char, base, query->derived_from)
        g_string_append_printf(message, " and derives from '%s'", base);
    const char *nearest =
        query_has_filters(query) ? NULL : query_nearest_name(query->pattern, inventory);
    if (nearest)
        g_string_append_printf(message, "; did you mean %s?", nearest);
    return fail(error, FAILURE_INPUT, "%s", message->str);
}

static void warn_of_gaps(const Inventory *inventory, bool names_only, const Console *console)
{
    FOR_EACH (const Record, record, inventory->document->records)
        if (record->errors->len)
            console_warn(console, "%s did not parse, so its ops are missing", record->filename);
    if (inventory->minimal)
        console_warn(console, "the document is minimal, so it has no scopes, comments or members, "
                              "and only one base for each op");
    else if (!inventory->has_members && !names_only && inventory->op_classes->len)
        console_say(console, "to see methods and the fields of structs, extract with --members");
}

static bool run_show(const Settings *settings, const Console *console, GError **error)
{
    g_autoptr(GPtrArray) takes = settings_texts(settings, OPTION_TAKES);
    g_autoptr(GPtrArray) derived_from = settings_texts(settings, OPTION_DERIVED_FROM);
    const GPtrArray *operands = settings->operands;
    bool has_pattern = operands->len && is_pattern(operands->pdata[0]);
    Query query = {has_pattern ? operands->pdata[0] : "*", settings_text(settings, OPTION_METHOD),
                   takes, derived_from};
    g_autoptr(Document) document = input_document(settings, has_pattern, console, error);
    if (!document)
        return false;

    g_autoptr(Inventory) inventory = inventory_new(document, ops_defined_alike);
    inventory_unskip_api(inventory);
    bool names_only =
        settings_flag(settings, OPTION_NAMES) || (!has_pattern && !query_has_filters(&query));
    warn_of_gaps(inventory, names_only && !query.method, console);
    g_auto(Matches) matches = query_run(&query, inventory);
    if (!matches_count(&matches))
        return fail_for_no_match(&query, inventory, error);
    const char *out = settings_text(settings, OPTION_OUT);
    g_autoptr(GString) text =
        names_only ? show_names(&matches)
                   : show_text(&matches, inventory, console_colors_result(settings, out));
    return file_write(out, text, error);
}

const Command show_command = {
    .id = COMMAND_SHOW,
    .name = "show",
    .usage = "[PATTERN] [DOC | HEADER...] [OPTIONS]",
    .summary = "Print the matching ops in full, with the structs and enums that they take.",
    .presets_members = true,
    .run = run_show,
};
