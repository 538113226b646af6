/* opextract generate: turns a document into bindings, stubs, a C++ table or reference pages. */
#include "cli/command.h"
#include "cli/input.h"
#include "format/registry_file.h"
#include "generate/generator.h"
#include "generate/python/implied_bases.h"
#include "generate/spelling.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"

#define GENERATOR_NAMES "pybind11|pyi|cpp|markdown"

static const Generator *const generators[] = {
    &pybind11_generator,
    &pyi_generator,
    &cpp_generator,
    &markdown_generator,
};

static const Generator *find_generator(const Arguments *arguments, GError **error)
{
    const char *name = arguments->operands->len ? arguments->operands->pdata[0] : "";
    for (size_t i = 0; i < G_N_ELEMENTS(generators); i++)
        if (g_str_equal(generators[i]->name, name))
            return generators[i];
    fail(error, FAILURE_USAGE, "generate takes " GENERATOR_NAMES " first, not '%s'", name);
    return NULL;
}

/* `separator` goes between the parts of the name; it is NULL if there may be only one. */
static bool read_name(const Arguments *arguments, const char *option, const char *separator,
                      const char **name, GError **error)
{
    *name = arguments_value(arguments, option, NULL);
    return !*name || spelling_is_name(*name, separator) ||
           fail(error, FAILURE_USAGE, "%s takes an ASCII identifier that is no keyword, not '%s'",
                option, *name);
}

static bool check_records(const Generator *generator, const Document *document, GError **error)
{
    FOR_EACH (const Record, record, document->records) {
        /* Going on would remove the header's files, as if its ops were gone. */
        if (record->errors->len)
            return fail(error, FAILURE_INPUT, "%s did not parse, so nothing is generated: %s",
                        record->filename, ((HeaderError *)record->errors->pdata[0])->message);
        if (generator->for_python && !record->format_version)
            return fail(error, FAILURE_FILE,
                        "the record of %s lacks the qualified names and types that %s needs; "
                        "extract it with opextract, without --minimal",
                        record->filename, generator->name);
        FOR_EACH (const Op, op, record->ops)
            if (!*op->qualified_name)
                return fail(error, FAILURE_FILE, "the record of %s has an op without a name",
                            record->filename);
    }
    return true;
}

static bool generate(const Generator *generator, Document *document,
                     const GeneratorOptions *options, const Arguments *arguments,
                     const Console *console, GError **error)
{
    g_autofree char *root = path_resolve(arguments_value(arguments, "--root", "."));
    if (arguments_has(arguments, "--relative-paths"))
        FOR_EACH (Record, record, document->records)
            if (g_path_is_absolute(record->filename))
                text_replace(&record->filename, path_relative(record->filename, root));
    if (generator->for_python)
        python_add_bases(document);

    g_autoptr(GPtrArray) warnings = ARRAY_OF(diagnostic_free);
    g_autoptr(Catalog) catalog =
        catalog_new(document, arguments_has(arguments, "--every-header") ? root : NULL, warnings);
    g_autoptr(Folder) folder =
        folder_new(arguments_value(arguments, "--out-dir", NULL), generator->name,
                   generator->comment_open, generator->comment_close);
    if (!generator->generate(catalog, options, folder, warnings, error))
        return false;
    FOR_EACH (const Diagnostic, warning, warnings)
        console_report(console, warning);
    return folder_commit(folder, error);
}

static bool run_generate(const Arguments *arguments, const Console *console, GError **error)
{
    const Generator *generator = find_generator(arguments, error);
    GeneratorOptions options = {0};
    if (!generator || !read_name(arguments, "--module", ".", &options.module, error) ||
        !read_name(arguments, "--function", NULL, &options.function, error) ||
        !read_name(arguments, "--namespace", "::", &options.cpp_namespace, error))
        return false;
    if (!*arguments_value(arguments, "--out-dir", ""))
        return fail(error, FAILURE_USAGE, "generate needs --out-dir");

    const char *registry_path = arguments_value(arguments, "--registry", NULL);
    g_autoptr(Registry) registry = registry_path ? registry_read(registry_path, error) : NULL;
    if (registry_path && !registry)
        return false;
    options.registry = registry;

    g_autoptr(Document) document = input_document(arguments, 1, console, error);
    return document && check_records(generator, document, error) &&
           generate(generator, document, &options, arguments, console, error);
}

static void describe_generators(GString *help)
{
    g_string_append(help, "\nGenerators:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(generators); i++)
        g_string_append_printf(help, "  %-10s%s\n", generators[i]->name, generators[i]->summary);
}

static const OptionGroup generate_options = {
    "Generate options",
    (const Option[]){
        {"--out-dir", NULL, "DIR", "write here; each file only on change"},
        {"--module", NULL, "NAME", "pybind11: define this module; pyi: the module's name"},
        {"--function", NULL, "NAME", "pybind11: the function that binds all; default: bind_ops"},
        {"--registry", NULL, "FILE", "cpp: take the enum's values from this registry"},
        {"--namespace", NULL, "NAME", "cpp: the table's namespace; default: op_table"},
        {"--relative-paths", NULL, NULL, "pybind11: #include headers relative to the root"},
        {"--every-header", NULL, NULL, "write a file even for a header that has no ops"},
        {0},
    },
};

const Command generate_command = {
    .name = "generate",
    .usage = GENERATOR_NAMES " (DOC | HEADER...) --out-dir DIR [OPTIONS]",
    .summary = "Write Python bindings, their stubs, a C++ op table or reference pages.",
    .groups =
        (const OptionGroup *const[]){&generate_options, &input_options, &console_options, NULL},
    .describe_more = describe_generators,
    .run = run_generate,
};
