#include "cli/definitions.h"

#include <string.h>

#include "cli/input.h"
#include "extract/assembly.h"
#include "flags/stored_flags.h"
#include "model/inventory.h"
#include "model/names.h"
#include "support/arrays.h"
#include "support/paths.h"

static void add_if_missing(GPtrArray *names, const Inventory *inventory, const Type *type,
                           const GPtrArray *traits)
{
    const char *name = type_value_text(type);
    if (type->kind == TYPE_NAMED && strings_contain(traits, TRAIT_INCOMPLETE) &&
        !g_hash_table_contains(inventory->class_named, name))
        strings_add(names, name);
}

/* The classes that it passes by value, and the document doesn't record. */
static GPtrArray *missing_classes(const Inventory *inventory, const Function *function)
{
    GPtrArray *names = strings_new();
    add_if_missing(names, inventory, function->canonical_return_type, function->traits);
    FOR_EACH (const Variable, argument, function->args)
        add_if_missing(names, inventory, argument->canonical_type, argument->traits);
    return names;
}

/* "geodesicline" for GeodesicLine, and for geodesic_line.hpp. */
static char *bare_letters(const char *name)
{
    GString *letters = g_string_new(NULL);
    for (; *name && *name != '.'; name++)
        if (*name != '_' && *name != '-')
            g_string_append_c(letters, g_ascii_tolower(*name));
    return g_string_free(letters, FALSE);
}

static char *find_header(const char *beside, const char *class_name)
{
    g_autofree char *folder = g_path_get_dirname(beside);
    g_autofree char *wanted = bare_letters(name_last_part(class_name));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *letters = bare_letters(name);
        if (g_str_equal(letters, wanted) && g_strcmp0(strchr(name, '.'), strrchr(beside, '.')) == 0)
            return g_build_filename(folder, name, NULL);
    }
    return NULL;
}

/* NULL if the header has an error, which is no fault of the user's request. */
static Document *extract_api(const Settings *settings, const char *header, const char *class_name,
                             const GPtrArray *flags)
{
    const Origin typed = {.layer = LAYER_COMMAND_LINE};
    g_autofree char *scope = name_outermost_scope(class_name);
    g_autoptr(Settings) own = settings_new(COMMAND_EXTRACT);
    settings_add(own, &option_table[OPTION_API], *scope ? scope : "::", typed, NULL);
    settings_add(own, &option_table[OPTION_ROOT], settings_root(settings), typed, NULL);
    settings_add(own, &option_table[OPTION_NO_EXCEPTIONS], "true", typed, NULL);
    FOR_EACH (const char, flag, flags)
        settings_add(own, &option_table[OPTION_CLANG_FLAGS], flag, typed, NULL);
    strings_add(own->operands, header);
    g_auto(Setup) setup = {0};
    g_autoptr(GError) error = NULL;
    Console silent = {.quiet = true};
    bool is_ready =
        setup_read(&setup, own, 0, &error) &&
        header_flags_assign(setup.list.headers, &setup.flags, NULL, setup.list.sources, &error);
    setup.request.observer = input_observer(&silent);
    g_autoptr(Extraction) extraction = is_ready ? extract(&setup.request, &error) : NULL;
    return extraction && !extraction->failed_headers ? g_steal_pointer(&extraction->document)
                                                     : NULL;
}

static bool lacks_definitions(const Skipped *skipped)
{
    return skipped->reason == REASON_INCOMPLETE && skipped->declarations->len;
}

/* The record's sources then include each such header first. */
static void find_definitions(const Settings *settings, const Inventory *inventory, Record *record,
                             GPtrArray *found)
{
    g_autofree char *root = path_resolve(settings_root(settings));
    g_autofree char *path = path_in(root, record->filename);
    g_autoptr(GHashTable) tried = string_set_new();
    FOR_EACH (const Skipped, skipped, record->skipped)
        if (lacks_definitions(skipped)) {
            g_autoptr(GPtrArray) names =
                missing_classes(inventory, skipped->declarations->pdata[0]);
            FOR_EACH (const char, name, names) {
                g_autofree char *header =
                    string_set_add(tried, name) ? find_header(path, name) : NULL;
                g_autoptr(GPtrArray) flags = header ? stored_flags_read(record, root, NULL) : NULL;
                Document *document = header ? extract_api(settings, header, name, flags) : NULL;
                if (!document)
                    continue;
                g_ptr_array_add(found, document);
                g_ptr_array_add(record->forced_includes, g_path_is_absolute(record->filename)
                                                             ? g_strdup(header)
                                                             : path_relative(header, root));
            }
        }
}

static Document *join(const GPtrArray *documents)
{
    g_autoptr(Assembly) assembly = assembly_new();
    FOR_EACH (Document, document, documents) {
        FOR_EACH (Record, record, document->records) {
            record->is_unrequested |= document != documents->pdata[0];
            assembly_add(assembly, record);
        }
        g_ptr_array_set_free_func(document->records, NULL);
    }
    return assembly_finish(assembly);
}

typedef struct {
    const Inventory *inventory;
    Record *record;
} Listing;

/* If not, this lists it. */
static bool stays_skipped(const void *element, void *data)
{
    const Skipped *skipped = element;
    const Listing *listing = data;
    if (!lacks_definitions(skipped))
        return true;
    g_autoptr(GPtrArray) missing =
        missing_classes(listing->inventory, skipped->declarations->pdata[0]);
    g_autofree char *scope = name_scope(skipped->qualified_name);
    const Class *class = g_hash_table_lookup(listing->inventory->class_named, scope);
    GPtrArray *list = skipped->kind == SKIPPED_FUNCTION ? listing->record->functions
                      : class                           ? class->methods
                                                        : NULL;
    if (missing->len || !list)
        return true;
    array_move(skipped->declarations, list);
    return false;
}

Document *document_add_definitions(Document *document, const Settings *settings)
{
    g_autoptr(GPtrArray) documents = ARRAY_OF(document_free);
    g_ptr_array_add(documents, document);
    Inventory *inventory = inventory_new(document, NULL);
    FOR_EACH (Record, record, document->records)
        if (record->flags)
            find_definitions(settings, inventory, record, documents);
    inventory_free(inventory);

    document = documents->len > 1 ? join(documents) : g_ptr_array_steal_index(documents, 0);
    inventory = inventory_new(document, NULL);
    FOR_EACH (Record, record, document->records)
        array_filter(record->skipped, stays_skipped, &(Listing){inventory, record});
    inventory_free(inventory);
    FOR_EACH (Record, record, document->records)
        record_link(record);
    return document;
}
