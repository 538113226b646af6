#include "cli/versions.h"

#include <pthread.h>

#include "analysis/duplicates.h"
#include "analysis/findings.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/overwrite.h"
#include "cli/stored_matches.h"
#include "format/document.h"
#include "model/roots.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"

static bool take_inventory(Version *version, GError **error)
{
    const Inventory *inventory = version->inventory =
        inventory_new(version->document, ops_defined_alike);
    g_autoptr(GPtrArray) duplicates = findings_new();
    if (!inventory->minimal)
        duplicates_find(inventory, duplicates);
    if (duplicates->len)
        return fail(error, FAILURE_FILE, "%s: %s", version->name,
                    ((const Finding *)duplicates->pdata[0])->message);
    return inventory_check_whole(inventory, version->name, error);
}

static bool read_document(Version *version, const char *path, GError **error)
{
    version->name = file_display_name(path);
    version->document = document_read(path, error);
    return version->document && take_inventory(version, error);
}

typedef struct {
    Version *version;
    const char *path;
    GError *error;
} Reading;

static void *read_aside(void *data)
{
    Reading *reading = data;
    read_document(reading->version, reading->path, &reading->error);
    return NULL;
}

/* Reading takes longer than comparing, so the two are read side by side. */
static bool read_both(Versions *versions, const char *old_path, const char *new_path,
                      GError **error)
{
    Reading new = {&versions->new, new_path, NULL};
    pthread_t thread;
    bool is_aside = pthread_create(&thread, NULL, read_aside, &new) == 0;
    bool has_old = read_document(&versions->old, old_path, error);
    if (is_aside)
        pthread_join(thread, NULL);
    else
        read_aside(&new);
    g_autoptr(GError) failure = new.error;
    if (has_old && failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return has_old && !new.error;
}

/* A minimal document has only the classes that are ops. */
static bool has_subjects(const Inventory *inventory, const Inventory *other)
{
    return inventory->op_classes->len ||
           (!other->minimal &&
            (inventory->ops->len || inventory->classes->len || inventory->functions->len ||
             inventory->constants->len || inventory->variables->len || inventory->enums->len));
}

static bool expect_subjects(const Versions *versions, const Settings *settings, GError **error)
{
    const Inventory *old = versions->old.inventory, *new = versions->new.inventory;
    return has_subjects(old, new) || has_subjects(new, old) ||
           settings_flag(settings, OPTION_ALLOW_EMPTY) ||
           fail(error, FAILURE_FILE,
                "%s and %s have nothing to compare\nhint: --allow-empty lets this pass",
                versions->old.name, versions->new.name);
}

static bool read_two_documents(Versions *versions, const Settings *settings, GError **error)
{
    const GPtrArray *operands = settings->operands;
    if (operands->len != 2)
        return fail(error, FAILURE_USAGE,
                    "diff takes two documents, OLD and NEW, or --against and headers");
    FOR_EACH (const Setting, setting, settings->all)
        if (setting->origin.layer == LAYER_COMMAND_LINE && option_is_for_headers(setting->option) &&
            option_id(setting->option) != OPTION_ROOT &&
            option_id(setting->option) != OPTION_ALLOW_EMPTY)
            return fail(error, FAILURE_USAGE, "%s is for reading headers, so it needs --against",
                        setting->option->name);
    if (g_str_equal(operands->pdata[0], "-") && g_str_equal(operands->pdata[1], "-"))
        return fail(error, FAILURE_USAGE, "only one of the documents can be standard input");
    return read_both(versions, operands->pdata[0], operands->pdata[1], error) &&
           expect_subjects(versions, settings, error);
}

/* A folder may share its name with a branch, and a revision's name doesn't end in .json. */
static bool is_document(const char *path)
{
    return g_str_equal(path, "-") || g_str_has_suffix(path, ".json") ||
           (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR));
}

static bool read_old(Versions *versions, const Settings *settings, const Console *console,
                     GError **error)
{
    Setup *setup = &versions->setup;
    const Setting *against = settings_find(settings, OPTION_AGAINST);
    versions->against = setting_is_from_file(against)
                            ? path_in(settings->project_folder, against->text)
                            : g_strdup(against->text);
    if (is_document(versions->against)) {
        g_autoptr(GPtrArray) inputs = strings_new();
        strings_add(inputs, versions->against);
        if (!overwrite_check(settings, inputs, error) ||
            !read_document(&versions->old, versions->against, error))
            return false;
        setup->matched_before = stored_matches(versions->old.inventory, &setup->request.options);
        return true;
    }
    Baseline *baseline = &versions->baseline;
    if (!baseline_extract(baseline, against->text, settings, setup, console, error))
        return false;
    versions->old = (Version){g_steal_pointer(&baseline->document), NULL, against->text,
                              g_strdup(baseline->setup.root), &baseline->setup.request};
    setup->matched_before = g_steal_pointer(&baseline->matched);
    return take_inventory(&versions->old, error);
}

static bool read_against(Versions *versions, const Settings *settings, const Console *console,
                         GError **error)
{
    FOR_EACH (const char, operand, settings->operands)
        if (g_str_has_suffix(operand, ".json"))
            return fail(error, FAILURE_USAGE,
                        "--against is compared with headers; for two documents, run 'opextract "
                        "diff OLD %s'",
                        operand);
    Setup *setup = &versions->setup;
    if (!setup_read(setup, settings, 0, error) || !read_old(versions, settings, console, error))
        return false;
    /* If the last op has been removed, that is a change like any other. */
    setup->had_ops = versions->old.inventory->ops->len > 0;
    versions->new = (Version){input_run(settings, setup, console, error), NULL, "the working tree",
                              g_strdup(setup->root), &setup->request};
    return versions->new.document &&input_expect_complete(settings, versions->new.document,
                                                          error) &&
           take_inventory(&versions->new, error);
}

/* Two documents on the command line win over an `against` in the project file. */
static bool is_against(const Settings *settings)
{
    const Setting *against = settings_find(settings, OPTION_AGAINST);
    return against && !(setting_is_from_file(against) && settings->operands->len == 2 &&
                        !input_names_headers(settings->operands->pdata[0]));
}

bool versions_read(Versions *versions, const Settings *settings, const Console *console,
                   GError **error)
{
    Version *old = &versions->old, *new = &versions->new;
    bool is_read = is_against(settings) ? read_against(versions, settings, console, error)
                                        : read_two_documents(versions, settings, error);
    if (!is_read) {
        /* Exit status 1 means a breaking change, so what can't be compared gets 2. */
        if (g_error_matches(*error, FAILURE, FAILURE_INPUT))
            (*error)->code = FAILURE_FILE;
        return false;
    }
    if (!old->root)
        old->root = inventory_root(old->inventory, settings->project_folder);
    if (!new->root)
        new->root = output_source_root(settings, new->inventory);
    if (old->inventory->minimal || new->inventory->minimal)
        console_warn(console,
                     "%s is minimal, so ops are matched by their bare names, and types as written",
                     old->inventory->minimal ? old->name : new->name);
    else if (old->inventory->has_members && !new->inventory->has_members)
        console_warn(console,
                     "the members in %s are not compared, as %s was read without --members",
                     old->name, new->name);
    return true;
}

/* The run is about to end, and a large document is slow to free. The list is for leak checkers. */
static void version_clear(Version *version)
{
    static GSList *abandoned;
    abandoned = g_slist_prepend(abandoned, version->inventory);
    g_free(version->root);
}

void versions_clear(Versions *versions)
{
    version_clear(&versions->old);
    version_clear(&versions->new);
    baseline_clear(&versions->baseline);
    setup_clear(&versions->setup);
    g_free(versions->against);
}
