/* opextract generate: turns a document into bindings, stubs, a C++ table or reference pages. */
#include "cli/command.h"
#include "cli/definitions.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/python_options.h"
#include "format/registry_file.h"
#include "generate/generator.h"
#include "python/spelling.h"
#include "python/symbols.h"
#include "python/trial_setup.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"

static const Generator *const generators[] = {
    &pybind11_generator,
    &pyi_generator,
    &cpp_generator,
    &markdown_generator,
};

/* Reference pages show a module's side too, if they are told of one. */
static bool is_for_python(const Generator *generator, const GeneratorOptions *options)
{
    return generator->for_python || (generator == &markdown_generator && options->module);
}

static const Generator *find_generator(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(generators); i++)
        if (g_strcmp0(generators[i]->name, name) == 0)
            return generators[i];
    return NULL;
}

/* `separator` goes between the parts of the name; it is NULL if there may be only one. */
static bool read_name(const Settings *settings, OptionId option, const char *separator,
                      const char **name, GError **error)
{
    *name = settings_text(settings, option);
    if (!*name || spelling_is_name(*name, separator))
        return true;
    fail(error, FAILURE_USAGE, "%s takes an ASCII identifier that is no keyword, not '%s'",
         option_table[option].name, *name);
    return setting_blame(settings_find(settings, option), error);
}

/* A build that asks for a file for each header has listed those as its sources. */
static guint read_units(const Generator *generator, const Settings *settings,
                        const Console *console)
{
    guint units = (guint)settings_number(settings, OPTION_UNITS, 0);
    if (!settings_flag(settings, OPTION_EVERY_HEADER))
        return units;
    if (units && generator == &pybind11_generator)
        console_warn(console, "--units has no effect with --every-header");
    return 0;
}

static bool check_records(const Generator *generator, const GeneratorOptions *options,
                          const Document *document, GError **error)
{
    FOR_EACH (const Record, record, document->records) {
        /* Going on would remove the header's files, as if its ops were gone. */
        if (record->errors->len)
            return fail(error, FAILURE_INPUT, "%s did not parse, so nothing is generated: %s",
                        record->filename, ((HeaderError *)record->errors->pdata[0])->message);
        if (is_for_python(generator, options) && !record->format_version)
            return fail(error, FAILURE_FILE,
                        "the record of %s lacks the qualified names and types that %s needs; "
                        "extract it with opextract, without --minimal",
                        record->filename, generator->name);
        FOR_EACH (const Class, op, record->ops)
            if (!*op->qualified_name)
                return fail(error, FAILURE_FILE, "the record of %s has an op without a name",
                            record->filename);
    }
    return true;
}

/* NULL if there is no --library. */
static bool read_libraries(const Settings *settings, GHashTable **symbols, GError **error)
{
    g_autoptr(GPtrArray) libraries = settings_list(settings, OPTION_LIBRARY);
    *symbols = libraries->len ? string_set_new() : NULL;
    FOR_EACH (const Setting, library, libraries)
        if (!symbols_read(library->text, *symbols, error))
            return setting_blame(library, error);
    return true;
}

static bool has_flags(const Document *document)
{
    return document->records->len && ((const Record *)document->records->pdata[0])->flags;
}

static bool check_trial(const Trial *trial, bool has_library, const Inventory *inventory,
                        const Console *console, GError **error)
{
    const char *cause =
        has_flags(inventory->document)
            ? "the document's headers, or files that they include, are not where it says"
            : "the document doesn't say how its headers are compiled";
    const char *hint = has_flags(inventory->document)
                           ? "extract it again, or give --root if its paths are relative"
                           : "extract it again, with --members";
    if (trial && trial_has_failed(trial) && has_library && has_flags(inventory->document))
        return fail(error, FAILURE_FILE, "--library needs the headers, but %s\nhint: %s", cause,
                    hint);
    if (!trial_is_exact(trial) && (inventory->has_members || (trial && trial_has_failed(trial))))
        console_warn(console, "the bindings are untried, as %s; %s", cause, hint);
    return true;
}

/* The compiler tries the bindings first, if the document says how to, or if there is a library to
 * check them against. */
static bool generate_for_python(const Generator *generator, const Catalog *catalog,
                                GeneratorOptions options, const Settings *settings,
                                const Console *console, Folder *folder, GPtrArray *warnings,
                                GError **error)
{
    const Document *document = catalog->inventory->document;
    g_autofree char *root = path_resolve(settings_root(settings));
    g_autoptr(GHashTable) symbols = NULL;
    g_auto(Setup) setup = {0};
    if (!read_libraries(settings, &symbols, error) ||
        !setup_read_for_document(&setup, settings, error))
        return false;
    TrialSetup trial_setup = {root,
                              setup.flags.own,
                              symbols,
                              setup.request.jobs,
                              setup.request.limits,
                              input_observer(console)};
    g_autoptr(Trial) trial =
        symbols || has_flags(document) ? trial_new(document, &trial_setup) : NULL;
    options.python.trial = trial;
    if (!generator->generate(catalog, &options, folder, warnings, error))
        return false;
    return check_trial(trial, symbols != NULL, catalog->inventory, console, error);
}

static bool generate(const Generator *generator, Document *document,
                     const GeneratorOptions *options, const Settings *settings,
                     const Console *console, GError **error)
{
    g_autofree char *root = path_resolve(settings_root(settings));
    output_apply_relative_paths(settings, document);

    g_autoptr(GPtrArray) warnings = ARRAY_OF(diagnostic_free);
    g_autoptr(Inventory) inventory = inventory_new(document, NULL);
    g_autoptr(Catalog) catalog = catalog_new(
        inventory, settings_flag(settings, OPTION_EVERY_HEADER) ? root : NULL, warnings);
    g_autoptr(Folder) folder = folder_new(settings_text(settings, OPTION_OUT_DIR), generator->name,
                                          generator->comment_open, generator->comment_close);
    if (is_for_python(generator, options)
            ? !generate_for_python(generator, catalog, *options, settings, console, folder,
                                   warnings, error)
            : !generator->generate(catalog, options, folder, warnings, error))
        return false;
    FOR_EACH (const Diagnostic, warning, warnings)
        console_report(console, warning);
    if (!folder_commit(folder, error))
        return false;
    if (folder->summary)
        console_say(console, "%s", folder->summary);
    return true;
}

/* A hint may lead the user to give one of these here, though it is the extraction that needs it. */
static void warn_of_late_options(const Settings *settings, guint first_operand,
                                 const Console *console)
{
    static const OptionId recording[] = {OPTION_MEMBERS, OPTION_CLASS, OPTION_API, OPTION_TEMPLATE};
    const GPtrArray *operands = settings->operands;
    if (operands->len <= first_operand || input_names_headers(operands->pdata[first_operand]))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(recording); i++) {
        const Setting *setting = settings_find(settings, recording[i]);
        if (setting && setting->origin.layer == LAYER_COMMAND_LINE)
            console_warn(console, "%s has no effect on a document; give it when you extract",
                         setting->option->name);
    }
}

static bool run_generate(const Settings *settings, const Console *console, GError **error)
{
    const char *first = settings->operands->len ? settings->operands->pdata[0] : "";
    const Generator *named = find_generator(first);
    const Generator *generator =
        named ? named : find_generator(settings_text(settings, OPTION_GENERATOR));
    if (!generator)
        return fail(error, FAILURE_USAGE, "generate takes %s first, not '%s'",
                    option_table[OPTION_GENERATOR].value, first);
    g_auto(PythonOptions) python = python_options_read(settings);
    GeneratorOptions options = {.python = python,
                                .units = read_units(generator, settings, console),
                                .verbose = console->verbose,
                                .quiet = console->quiet};
    if (!read_name(settings, OPTION_MODULE, ".", &options.module, error) ||
        !read_name(settings, OPTION_FUNCTION, NULL, &options.function, error) ||
        !read_name(settings, OPTION_NAMESPACE, "::", &options.cpp_namespace, error))
        return false;
    const char *out_dir = settings_text(settings, OPTION_OUT_DIR);
    if (!out_dir || !*out_dir)
        return fail(error, FAILURE_USAGE, "generate needs --out-dir");

    const char *registry_path = settings_text(settings, OPTION_TABLE_REGISTRY);
    g_autoptr(Registry) registry = registry_path ? registry_read(registry_path, error) : NULL;
    if (registry_path && !registry)
        return false;
    options.registry = registry;

    warn_of_late_options(settings, named ? 1 : 0, console);
    g_autoptr(Document) document = input_document(settings, named ? 1 : 0, console, error);
    if (!document || !check_records(generator, &options, document, error))
        return false;
    if (is_for_python(generator, &options))
        document = document_add_definitions(document, settings);
    return (generator != &cpp_generator || input_expect_ops(settings, document, error)) &&
           generate(generator, document, &options, settings, console, error);
}

static void describe_generators(GString *help)
{
    g_string_append(help, "\nGenerators:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(generators); i++)
        g_string_append_printf(help, "  %-10s%s\n", generators[i]->name, generators[i]->summary);
}

const Command generate_command = {
    .id = COMMAND_GENERATE,
    .name = "generate",
    .usage = "GENERATOR [DOC | HEADER...] --out-dir DIR [OPTIONS]",
    .summary = "Write Python bindings, their stubs, a C++ op table or reference pages.",
    .describe_more = describe_generators,
    .run = run_generate,
};
