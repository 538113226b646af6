#include "cli/request.h"

#include <string.h>

#include "model/naming.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    DEFAULT_MAX_DEPTH = 16,
    DEFAULT_MAX_JOBS = 16,
    DEFAULT_TIMEOUT_SECONDS = 120,
    DEFAULT_MEMORY_MIB = 4096,
    DEFAULT_MEMORY_MIB_PER_JOB = 1024,
    MAX_JOBS = 1024, /* libuv's limit */
};

const OptionGroup input_options = {
    "Input options",
    (const Option[]){
        {"--headers", NULL, "'A;B'", "headers, as a CMake list"},
        {"--include-directories", NULL, "'X;Y'",
         "include folders, as a CMake list; they must exist"},
        {"-I", NULL, "DIR", "add an include folder"},
        {"-isystem", NULL, "DIR", "add a system include folder"},
        {"-D", NULL, "NAME[=VALUE]", "define a macro"},
        {"-U", NULL, "NAME", "undefine a macro"},
        {"--std", "-std", "STANDARD", "the C++ standard; default: c++17"},
        {"-p", NULL, "PATH", "take flags from compile_commands.json, or the folder that holds it"},
        {"--base", NULL, "CLASS", "ops are the classes publicly derived from this one; repeatable"},
        {"--exceptions", NULL, "FILE", "classes to leave out, in place of the built-in list"},
        {"--no-exceptions", NULL, NULL, "leave no class out"},
        {"--arg-name", NULL, "TYPE=NAME", "give arguments of this type this arg_name; repeatable"},
        {"--root", NULL, "DIR", "files are relative to it; default: the working directory"},
        {"--ops-dir", NULL, "DIR", "namespaces start at it; default: the nearest op or ops folder"},
        {"--max-depth", NULL, "N", "levels of namespaces and classes to descend; default: 16"},
        {"--jobs", "-j", "N", "worker threads; default: the available cores, at most 16"},
        {"--no-share", NULL, NULL, "parse every header alone, with nothing precompiled"},
        {"--cache-dir", NULL, "DIR", "keep results between runs; default: $OPEXTRACT_CACHE_DIR"},
        {"--depfile", NULL, "FILE", "list what the result depends on, for Make or Ninja"},
        {"--depfile-target", NULL, "NAME", "the depfile's target; default: the --out file"},
        {"--strict", NULL, NULL, "fail on any error in any included file"},
        {"--keep-going", NULL, NULL, "write the headers that parsed, mark the others, and exit 1"},
        {"--allow-empty", NULL, NULL, "finding no ops is not an error"},
        {"--timeout", NULL, "SECONDS", "the limit for one parse; default: 120"},
        {"--max-memory", NULL, "MIB", "the limit for the run; default: 1024 a job, at least 4096"},
        {"--stats", NULL, NULL, "print cache hits, misses and the time of each phase"},
        {0},
    },
};

/* The items of a CMake list. */
static GPtrArray *split_list(const char *value)
{
    GPtrArray *items = strings_new();
    g_autofree char *list = text_unquote(value);
    g_auto(GStrv) parts = g_strsplit(list, ";", -1);
    for (char **part = parts; *part; part++)
        if (**part)
            strings_add(items, *part);
    return items;
}

static bool expect_folder(const char *option, const char *path, GError **error)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) ||
           fail(error, FAILURE_FILE, "%s: there is no folder %s", option, path);
}

static bool read_headers(Setup *setup, const Arguments *arguments, guint first_operand,
                         GError **error)
{
    g_autoptr(GPtrArray) lists = arguments_values(arguments, "--headers");
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const char, list, lists)
        g_ptr_array_extend_and_steal(names, split_list(list));
    for (guint i = first_operand; i < arguments->operands->len; i++)
        strings_add(names, arguments->operands->pdata[i]);
    if (!lists->len && !names->len)
        return fail(error, FAILURE_USAGE, "no headers were given");
    FOR_EACH (const char, name, names)
        if (!header_list_add(&setup->list, name, error))
            return false;
    g_autofree char *output = setup->request.output ? path_resolve(setup->request.output) : NULL;
    return !output || !g_hash_table_contains(setup->list.seen, output) ||
           fail(error, FAILURE_USAGE, "--out would overwrite the input %s", setup->request.output);
}

/* Absolute, so that a precompiled header and its users agree on each file's name. */
static void add_folder_flag(GPtrArray *flags, const char *flag, const char *folder)
{
    g_autofree char *here = path_resolve(".");
    strings_add(flags, flag);
    g_ptr_array_add(flags, path_in(here, folder));
}

static bool read_flags(GPtrArray *flags, const Arguments *arguments, GError **error)
{
    FOR_EACH_VALUE (const Setting, setting, arguments->settings) {
        const char *name = setting->option->name;
        if (g_str_equal(name, "-I") || g_str_equal(name, "-isystem")) {
            add_folder_flag(flags, name, setting->value);
        } else if (g_str_equal(name, "-D") || g_str_equal(name, "-U")) {
            strings_add(flags, name);
            strings_add(flags, setting->value);
        } else if (g_str_equal(name, "--std")) {
            g_ptr_array_add(flags, g_strconcat("-std=", setting->value, NULL));
        } else if (g_str_equal(name, "--include-directories")) {
            g_autoptr(GPtrArray) folders = split_list(setting->value);
            FOR_EACH (const char, folder, folders) {
                if (!expect_folder(name, folder, error))
                    return false;
                add_folder_flag(flags, "-I", folder);
            }
        }
    }
    FOR_EACH (const char, flag, arguments->clang_flags)
        strings_add(flags, flag);
    return true;
}

/* A base's name is written into C++ source, so it must be a name. */
static bool read_bases(GPtrArray *bases, const Arguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) names = arguments_values(arguments, "--base");
    FOR_EACH (const char, name, names) {
        if (!g_regex_match_simple(
                "^(::)?[\\w$\\x80-\\xff]+(::[\\w$\\x80-\\xff]+)*(<[\\w\\x80-\\xff:<>,*& -]*>)?\\z",
                name, G_REGEX_RAW, 0))
            return fail(error, FAILURE_USAGE, "--base takes a class's qualified name, not '%s'",
                        name);
        strings_add(bases, name + strspn(name, ":"));
    }
    return true;
}

static bool read_database(Setup *setup, const Arguments *arguments, GError **error)
{
    const char *given = arguments_value(arguments, "-p", NULL);
    if (!given)
        return true;
    g_autofree char *file = g_file_test(given, G_FILE_TEST_IS_DIR)
                                ? g_build_filename(given, "compile_commands.json", NULL)
                                : g_strdup(given);
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR))
        return fail(error, FAILURE_FILE, "-p: there is no file %s", file);
    g_autofree char *name = g_path_get_basename(file);
    if (!g_str_equal(name, "compile_commands.json"))
        return fail(error, FAILURE_FILE,
                    "-p: %s must be named compile_commands.json for libclang to read it", file);
    g_autofree char *folder = g_path_get_dirname(file);
    setup->database = path_resolve(folder);
    g_ptr_array_add(setup->list.sources, path_resolve(file));
    return true;
}

Exceptions *input_exceptions(const Arguments *arguments, GError **error)
{
    const char *file = arguments_value(arguments, "--exceptions", NULL);
    if (arguments_has(arguments, "--no-exceptions") && file) {
        fail(error, FAILURE_USAGE, "--exceptions and --no-exceptions exclude each other");
        return NULL;
    }
    if (!file)
        return arguments_has(arguments, "--no-exceptions") ? exceptions_parse("", NULL, error)
                                                           : exceptions_built_in();
    g_autoptr(GString) text = file_read_text(file, LIST_LIMIT_MIB, error);
    return text ? exceptions_parse(text->str, file_display_name(file), error) : NULL;
}

static bool read_selection(Setup *setup, const Arguments *arguments, GError **error)
{
    Selection *selection = &setup->request.selection;
    const char *root = arguments_value(arguments, "--root", ".");
    const char *ops_dir = arguments_value(arguments, "--ops-dir", NULL);
    if (!expect_folder("--root", root, error) ||
        (ops_dir && !expect_folder("--ops-dir", ops_dir, error)))
        return false;
    selection->root = setup->root = path_resolve(root);
    selection->ops_dir = setup->ops_dir = ops_dir ? path_resolve(ops_dir) : NULL;
    selection->by_base = arguments_has(arguments, "--base");

    g_autoptr(GPtrArray) rules = arguments_values(arguments, "--arg-name");
    FOR_EACH (const char, rule, rules)
        if (!naming_rules_add(selection->naming_rules, rule, error))
            return false;
    const char *file = arguments_value(arguments, "--exceptions", "");
    if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(setup->list.sources, path_resolve(file));
    selection->exceptions = setup->exceptions = input_exceptions(arguments, error);
    return setup->exceptions != NULL;
}

static bool read_limits(Request *request, const Arguments *arguments, GError **error)
{
    request->options.max_depth = DEFAULT_MAX_DEPTH;
    request->jobs = MIN(available_cores(), DEFAULT_MAX_JOBS);
    if (!arguments_number(arguments, "--max-depth", 1, G_MAXINT, &request->options.max_depth,
                          error) ||
        !arguments_number(arguments, "--jobs", 1, MAX_JOBS, &request->jobs, error))
        return false;

    const char *timeout = arguments_value(arguments, "--timeout", NULL);
    char *rest = "";
    request->limits.seconds = timeout ? g_ascii_strtod(timeout, &rest) : DEFAULT_TIMEOUT_SECONDS;
    if (*rest || !(request->limits.seconds > 0))
        return fail(error, FAILURE_USAGE, "--timeout takes a positive number of seconds, not '%s'",
                    timeout);
    request->limits.memory_mib =
        MAX(DEFAULT_MEMORY_MIB, DEFAULT_MEMORY_MIB_PER_JOB * request->jobs);
    return arguments_number(arguments, "--max-memory", 1, G_MAXINT, &request->limits.memory_mib,
                            error);
}

bool setup_read(Setup *setup, const Arguments *arguments, guint first_operand, GError **error)
{
    const char *cache_dir =
        arguments_value(arguments, "--cache-dir", g_getenv("OPEXTRACT_CACHE_DIR"));
    setup->list = header_list_new();
    setup->flags = strings_new();
    setup->request = (Request){
        .headers = setup->list.headers,
        .options.bases = strings_new(),
        .selection.naming_rules = naming_rules_new(),
        .share = !arguments_has(arguments, "--no-share"),
        .options.strict = arguments_has(arguments, "--strict"),
        .list_dependencies = arguments_has(arguments, "--depfile"),
        .cache_dir = cache_dir && *cache_dir ? cache_dir : NULL,
        .output = arguments_value(arguments, "--out", NULL),
    };
    return read_limits(&setup->request, arguments, error) &&
           read_bases(setup->request.options.bases, arguments, error) &&
           read_headers(setup, arguments, first_operand, error) &&
           read_flags(setup->flags, arguments, error) && read_database(setup, arguments, error) &&
           read_selection(setup, arguments, error);
}

void setup_clear(Setup *setup)
{
    g_clear_pointer(&setup->flags, g_ptr_array_unref);
    g_clear_pointer(&setup->request.options.bases, g_ptr_array_unref);
    g_clear_pointer(&setup->request.selection.naming_rules, g_hash_table_unref);
    g_clear_pointer(&setup->exceptions, exceptions_free);
    header_list_clear(&setup->list);
    g_free(setup->root);
    g_free(setup->ops_dir);
    g_free(setup->database);
}
