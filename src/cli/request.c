#include "cli/request.h"

#include <string.h>

#include "cli/read_options.h"
#include "flags/command_flags.h"
#include "flags/dialect.h"
#include "flags/response_files.h"
#include "model/naming.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"

enum {
    DEFAULT_MAX_JOBS = 16,
    DEFAULT_MEMORY_MIB = 4096,
    DEFAULT_MEMORY_MIB_PER_JOB = 1024,
};

/* `setting` may be NULL. */
static bool expect_folder(const Setting *setting, GError **error)
{
    if (!setting || g_file_test(setting->text, G_FILE_TEST_IS_DIR))
        return true;
    fail(error, FAILURE_FILE, "%s: there is no folder %s", setting->option->name, setting->text);
    return setting_blame(setting, error);
}

static const char *folder_of(const Settings *settings, const Setting *setting)
{
    return setting_is_from_file(setting) ? settings->project_folder : ".";
}

static void note_source(Setup *setup, const char *path)
{
    if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(setup->list.sources, path_absolute(path));
}

static bool read_headers(Setup *setup, const Settings *settings, guint first_operand,
                         GError **error)
{
    g_autoptr(GPtrArray) listed = settings_list(settings, OPTION_HEADERS);
    bool has_operands = settings->operands->len > first_operand;
    if (!listed->len && !has_operands)
        return fail(error, FAILURE_USAGE, "no headers were given, here or as 'headers' in %s",
                    settings->project_file ? settings->project_file : "an opextract.yaml");
    g_autoptr(GPtrArray) patterns = settings_texts(settings, OPTION_EXCLUDE);
    header_list_exclude(&setup->list, patterns, setup->root);

    FOR_EACH (const Setting, setting, listed) {
        if (!*setting->text || (has_operands && setting_is_from_file(setting)))
            continue;
        if (!header_list_add(&setup->list, setting->text, folder_of(settings, setting), error))
            return setting_blame(setting, error);
    }
    for (guint i = first_operand; i < settings->operands->len; i++)
        if (!header_list_add(&setup->list, settings->operands->pdata[i], ".", error))
            return false;
    return true;
}

static void add_flag(GPtrArray *flags, const char *flag, const char *value)
{
    strings_add(flags, flag);
    strings_add(flags, value);
}

/* Absolute, so that a precompiled header and its users agree on each file's name. */
static void add_folder_flag(GPtrArray *flags, const char *flag, const char *folder)
{
    g_autofree char *here = path_resolve(".");
    g_autofree char *path = path_in(here, folder);
    add_flag(flags, flag, path);
}

static char *standard_flag(const Setting *standard)
{
    g_autofree char *flag = g_strconcat("-std=", standard->text, NULL);
    return dialect_respell(flag);
}

static bool add_flags_of(const Setting *setting, GPtrArray *flags, GError **error)
{
    const char *text = setting->text;
    switch (option_id(setting->option)) {
    case OPTION_INCLUDE_DIRECTORIES:
        if (*text)
            add_folder_flag(flags, "-I", text);
        return !*text || expect_folder(setting, error);
    case OPTION_INCLUDE_FOLDER:
        add_folder_flag(flags, "-I", text);
        return true;
    case OPTION_SYSTEM_FOLDER:
        add_folder_flag(flags, "-isystem", text);
        return true;
    case OPTION_INCLUDE:
    case OPTION_DEFINE:
    case OPTION_UNDEFINE:
        add_flag(flags, setting->option->alias, text);
        return true;
    case OPTION_STD:
        g_ptr_array_add(flags, standard_flag(setting));
        return true;
    default:
        return true;
    }
}

/* A layer's --clang-flags follow its other flags. */
static bool read_layer_flags(Setup *setup, const Settings *settings, Layer layer, GError **error)
{
    g_autoptr(GPtrArray) all = settings_in_order(settings);
    g_autoptr(GPtrArray) raw = strings_new();
    FOR_EACH (const Setting, setting, all) {
        if (setting->origin.layer != layer)
            continue;
        if (option_id(setting->option) == OPTION_CLANG_FLAGS)
            strings_add(raw, setting->text);
        else if (!add_flags_of(setting, setup->flags.own, error))
            return false;
    }
    bool is_typed = layer == LAYER_COMMAND_LINE;
    g_autofree char *folder = path_resolve(is_typed ? "." : settings->project_folder);
    g_autoptr(GPtrArray) words = strings_new();
    if (!response_files_expand(raw, folder, words, setup->list.sources, error))
        return false;
    g_ptr_array_extend_and_steal(setup->flags.own,
                                 is_typed ? strings_copy(words) : flags_rebase(words, folder));
    return true;
}

static bool read_database(Setup *setup, const Settings *settings, GError **error)
{
    const Setting *given = settings_find(settings, OPTION_COMPILE_COMMANDS);
    if (!given)
        return true;
    setup->flags.database = setup->database =
        g_file_test(given->text, G_FILE_TEST_IS_DIR)
            ? g_build_filename(given->text, "compile_commands.json", NULL)
            : g_strdup(given->text);
    note_source(setup, setup->database);
    if (g_file_test(setup->database, G_FILE_TEST_IS_REGULAR))
        return true;
    fail(error, FAILURE_FILE, "-p: there is no file %s", setup->database);
    return setting_blame(given, error);
}

static QueryPolicy query_policy(const Settings *settings)
{
    if (!settings_find(settings, OPTION_QUERY_COMPILER))
        return QUERY_INSTALLED;
    return settings_flag(settings, OPTION_QUERY_COMPILER) ? QUERY_ANY : QUERY_NONE;
}

static bool read_flags(Setup *setup, const Settings *settings, GError **error)
{
    setup->flags = (FlagSources){
        .own = strings_new(),
        .objects = settings_texts(settings, OPTION_OBJECT),
        .query = query_policy(settings),
        .cache_dir = setup->request.cache_dir,
    };
    for (Layer layer = LAYER_FILE; layer <= LAYER_COMMAND_LINE; layer++)
        if (!read_layer_flags(setup, settings, layer, error))
            return false;
    return read_database(setup, settings, error);
}

Exceptions *input_exceptions(const Settings *settings, GError **error)
{
    const Setting *file = settings_find(settings, OPTION_EXCEPTIONS);
    const Setting *none = settings_flag(settings, OPTION_NO_EXCEPTIONS)
                              ? settings_find(settings, OPTION_NO_EXCEPTIONS)
                              : NULL;
    if (file && none && file->origin.layer == none->origin.layer) {
        fail(error, FAILURE_USAGE, "--exceptions and --no-exceptions exclude each other");
        setting_blame(none, error);
        return NULL;
    }
    if (none && (!file || none->origin.layer > file->origin.layer))
        return exceptions_parse("", NULL, error);
    if (!file)
        return exceptions_built_in();
    g_autoptr(GString) text = file_read_text(file->text, LIST_LIMIT_MIB, error);
    if (!text)
        setting_blame(file, error);
    return text ? exceptions_parse(text->str, file_display_name(file->text), error) : NULL;
}

static bool read_selection(Setup *setup, const Settings *settings, GError **error)
{
    Selection *selection = &setup->request.selection;
    const Setting *ops_dir = settings_find(settings, OPTION_OPS_DIR);
    if (!expect_folder(settings_find(settings, OPTION_ROOT), error) ||
        !expect_folder(ops_dir, error))
        return false;
    selection->root = setup->root = path_resolve(settings_root(settings));
    selection->ops_dir = setup->ops_dir = ops_dir ? path_resolve(ops_dir->text) : NULL;
    selection->options = &setup->request.options;

    g_autoptr(GPtrArray) rules = settings_list(settings, OPTION_ARG_NAME);
    FOR_EACH (const Setting, rule, rules)
        if (!naming_rules_add(selection->naming_rules, rule->text, error))
            return setting_blame(rule, error);
    note_source(setup, settings_text(settings, OPTION_EXCEPTIONS));
    selection->exceptions = setup->exceptions = input_exceptions(settings, error);
    return setup->exceptions != NULL;
}

Limits input_limits(const Settings *settings, guint jobs)
{
    guint memory_mib = MAX(DEFAULT_MEMORY_MIB, DEFAULT_MEMORY_MIB_PER_JOB * jobs);
    return (Limits){settings_number(settings, OPTION_TIMEOUT, 0),
                    (guint)settings_number(settings, OPTION_MAX_MEMORY, memory_mib)};
}

static void start_request(Setup *setup, const Settings *settings)
{
    const char *cache_dir = settings_text(settings, OPTION_CACHE_DIR);
    guint jobs =
        (guint)settings_number(settings, OPTION_JOBS, MIN(available_cores(), DEFAULT_MAX_JOBS));
    setup->list = header_list_new();
    setup->list.relocation = setup->relocation;
    setup->request = (Request){
        .headers = setup->list.headers,
        .selection.naming_rules = naming_rules_new(),
        .jobs = jobs,
        .share = !settings_flag(settings, OPTION_NO_SHARE),
        .list_dependencies = settings_text(settings, OPTION_DEPFILE) != NULL,
        .cache_dir = cache_dir && *cache_dir ? cache_dir : NULL,
        .output = settings_text(settings, OPTION_OUT),
        .limits = input_limits(settings, jobs),
    };
    setup->may_be_empty = settings_flag(settings, OPTION_ALLOW_EMPTY);
    note_source(setup, settings->project_file);
}

bool setup_read_for_document(Setup *setup, const Settings *settings, GError **error)
{
    start_request(setup, settings);
    return read_flags(setup, settings, error);
}

bool setup_read(Setup *setup, const Settings *settings, guint first_operand, GError **error)
{
    start_request(setup, settings);
    return read_options_from(&setup->request.options, settings, error) &&
           read_selection(setup, settings, error) &&
           read_headers(setup, settings, first_operand, error) &&
           read_flags(setup, settings, error);
}

static bool libclang_has(const Setting *standard)
{
    g_autoptr(GPtrArray) flags = strings_new();
    g_ptr_array_add(flags, standard_flag(standard));
    g_autoptr(GPtrArray) refused = strings_new();
    g_autoptr(GPtrArray) taken = dialect_negotiate(flags, NULL, refused, NULL);
    return !taken || !refused->len;
}

void setup_blame_flags(const Settings *settings, GError **error)
{
    const Setting *standard = settings_find(settings, OPTION_STD);
    if (standard && setting_is_from_file(standard) && !libclang_has(standard)) {
        g_clear_error(error);
        fail(error, FAILURE_FILE, "std takes a standard that libclang has, such as c++17, not '%s'",
             standard->text);
        setting_blame(standard, error);
        return;
    }
    g_autoptr(GPtrArray) flags = settings_list(settings, OPTION_CLANG_FLAGS);
    FOR_EACH (const Setting, flag, flags) {
        g_autofree char *quoted = g_strdup_printf("'%s'", flag->text);
        if (strstr((*error)->message, quoted)) {
            setting_blame(flag, error);
            return;
        }
    }
}

void setup_clear(Setup *setup)
{
    g_clear_pointer(&setup->matched_before, g_hash_table_unref);
    g_clear_pointer(&setup->flags.own, g_ptr_array_unref);
    g_clear_pointer(&setup->flags.objects, g_ptr_array_unref);
    read_options_clear(&setup->request.options);
    g_clear_pointer(&setup->request.selection.naming_rules, g_hash_table_unref);
    g_clear_pointer(&setup->exceptions, exceptions_free);
    header_list_clear(&setup->list);
    g_free(setup->root);
    g_free(setup->ops_dir);
    g_free(setup->database);
}
