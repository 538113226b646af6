#include "model/catalog.h"

#include <string.h>

#include "model/diagnostic.h"
#include "model/names.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

static void header_free(OpHeader *header)
{
    g_free(header->path);
    g_free(header->stem);
    g_ptr_array_unref(header->ops);
    g_ptr_array_unref(header->op_classes);
    g_free(header);
}

static char *header_path(const Record *record, const char *root)
{
    if (root && g_path_is_absolute(record->filename))
        return path_relative(record->filename, root);
    FOR_EACH (const Class, op, record->ops)
        if (*op->file)
            return g_strdup(op->file);
    FOR_EACH (const Function, function, record->functions)
        if (function->file)
            return g_strdup(function->file);
    return g_strdup(record->filename);
}

/* cmake/opextractGenerate.cmake follows the same rule, to know the files before they exist. */
char *catalog_claim_stem(GHashTable *stems, const char *path)
{
    g_autofree char *flat = g_strdelimit(g_strdup(path + strspn(path, "./")), "/", '.');
    return string_set_claim(stems, flat);
}

static void warn_of_repeat(const Inventory *inventory, const Class *class, const char *root,
                           GPtrArray *warnings)
{
    const Op *first = g_hash_table_lookup(inventory->op_named, class->qualified_name);
    g_autofree char *earlier = header_path(first->record, root);
    g_ptr_array_add(warnings, diagnostic_new(SEVERITY_WARNING, class->location,
                                             "%s is left out: %s defines it too",
                                             class->qualified_name, earlier));
}

/* `op_starting_at` gives the Op of a Class, or of its first overload. */
static OpHeader *header_new(const Inventory *inventory, const Record *record,
                            GHashTable *op_starting_at, const char *root, GPtrArray *warnings)
{
    OpHeader *header = g_new(OpHeader, 1);
    *header = (OpHeader){record, header_path(record, root), .ops = g_ptr_array_new(),
                         .op_classes = g_ptr_array_new()};
    FOR_EACH (Class, class, record->ops) {
        /* A minimal record's names lack their namespaces, so equal ones may be different ops. */
        if (!record->format_version ||
            g_hash_table_lookup(inventory->op_class_named, class->qualified_name) == class) {
            g_ptr_array_add(header->ops, g_hash_table_lookup(op_starting_at, class));
            g_ptr_array_add(header->op_classes, class);
        } else if (warnings) {
            warn_of_repeat(inventory, class, root, warnings);
        }
    }
    FOR_EACH (const Function, function, record->functions)
        if (g_hash_table_contains(op_starting_at, function))
            g_ptr_array_add(header->ops, g_hash_table_lookup(op_starting_at, function));
    return header;
}

/* Narrows `shared`, which starts as NULL, to a scope that holds this name too. */
static void share_with(char **shared, const char *qualified_name)
{
    if (!*shared)
        *shared = name_scope(qualified_name);
    while (!name_is_within(qualified_name, *shared))
        text_replace(shared, name_scope(*shared));
}

/* Takes the scope, and ends it before the outermost class in it. */
static char *namespace_of_scope(const Inventory *inventory, char *scope)
{
    if (!scope)
        return g_strdup("");
    g_autofree char *outer = g_strdup(scope);
    for (; *outer; text_replace(&outer, name_scope(outer)))
        if (inventory_is_class(inventory, outer))
            text_replace(&scope, name_scope(outer));
    return scope;
}

char *catalog_find_shared_namespace(const Catalog *catalog, const GPtrArray *classes)
{
    char *shared = NULL;
    FOR_EACH (const Class, class, classes)
        share_with(&shared, class->qualified_name);
    return namespace_of_scope(catalog->inventory, shared);
}

Catalog *catalog_new(const Inventory *inventory, const char *root, GPtrArray *warnings)
{
    Catalog *catalog = g_new(Catalog, 1);
    *catalog = (Catalog){
        .inventory = inventory,
        .has_every_header = root != NULL,
        .headers = ARRAY_OF(header_free),
        .ops = g_ptr_array_new(),
        .op_classes = g_ptr_array_new(),
    };
    g_autoptr(GHashTable) stems = string_set_new();
    string_set_add(stems, "bindings"); /* these two name the files about all headers */
    string_set_add(stems, "index");
    g_autoptr(GHashTable) op_starting_at = g_hash_table_new(NULL, NULL);
    FOR_EACH (Op, op, inventory->ops)
        g_hash_table_insert(op_starting_at, op->class ? op->class : op->makers->pdata[0], op);
    FOR_EACH (const Record, record, inventory->document->records) {
        OpHeader *header = header_new(inventory, record, op_starting_at, root, warnings);
        if (!record->ops->len && !header->ops->len && !root) {
            header_free(header);
            continue;
        }
        header->stem = catalog_claim_stem(stems, header->path);
        g_ptr_array_add(catalog->headers, header);
        g_ptr_array_extend(catalog->ops, header->ops, NULL, NULL);
        g_ptr_array_extend(catalog->op_classes, header->op_classes, NULL, NULL);
    }
    char *shared = NULL;
    FOR_EACH (const Op, op, catalog->ops)
        share_with(&shared, op->qualified_name);
    catalog->shared_namespace = namespace_of_scope(inventory, shared);
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    g_ptr_array_unref(catalog->headers);
    g_ptr_array_unref(catalog->ops);
    g_ptr_array_unref(catalog->op_classes);
    g_free(catalog->shared_namespace);
    g_free(catalog);
}

const char *catalog_short_name(const Catalog *catalog, const Op *op)
{
    const char *shared = catalog->shared_namespace;
    bool within = *shared && name_is_within(op->qualified_name, shared);
    return op->qualified_name + (within ? strlen(shared) + strlen("::") : 0);
}
