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
    g_ptr_array_unref(header->op_classes);
    g_free(header);
}

static char *header_path(const Record *record, const char *root)
{
    if (root && g_path_is_absolute(record->filename))
        return path_relative(record->filename, root);
    const Class *first = record->ops->len ? record->ops->pdata[0] : NULL;
    return g_strdup(first && *first->file ? first->file : record->filename);
}

/* cmake/opextractGenerate.cmake follows the same rule, to know the files before they exist. */
char *catalog_claim_stem(GHashTable *stems, const char *path)
{
    g_autofree char *flat = g_strdelimit(g_strdup(path + strspn(path, "./")), "/", '.');
    return string_set_claim(stems, flat);
}

static void add_op(Catalog *catalog, OpHeader *header, Class *op, const char *root,
                   GPtrArray *warnings)
{
    const Inventory *inventory = catalog->inventory;
    const char *name = op->qualified_name;
    /* A minimal record's names lack their namespaces, so equal ones may be different ops. */
    if (g_hash_table_lookup(inventory->op_class_named, name) == op ||
        !header->record->format_version) {
        g_ptr_array_add(header->op_classes, op);
        g_ptr_array_add(catalog->op_classes, op);
    } else if (warnings) {
        g_autofree char *earlier =
            header_path(((const Op *)g_hash_table_lookup(inventory->op_named, name))->record, root);
        g_ptr_array_add(warnings,
                        diagnostic_new(SEVERITY_WARNING, op->location,
                                       "%s is left out: %s defines it too", name, earlier));
    }
}

char *catalog_find_shared_namespace(const Catalog *catalog, const GPtrArray *classes)
{
    char *shared = NULL;
    FOR_EACH (const Class, class, classes) {
        if (!shared)
            shared = name_scope(class->qualified_name);
        while (!name_is_within(class->qualified_name, shared))
            text_replace(&shared, name_scope(shared));
    }
    if (!shared)
        return g_strdup("");
    /* It ends before the outermost class in it. */
    g_autofree char *outer = g_strdup(shared);
    for (; *outer; text_replace(&outer, name_scope(outer)))
        if (inventory_is_class(catalog->inventory, outer))
            text_replace(&shared, name_scope(outer));
    return shared;
}

Catalog *catalog_new(const Inventory *inventory, const char *root, GPtrArray *warnings)
{
    Catalog *catalog = g_new(Catalog, 1);
    *catalog = (Catalog){
        .inventory = inventory,
        .headers = ARRAY_OF(header_free),
        .op_classes = g_ptr_array_new(),
    };
    g_autoptr(GHashTable) stems = string_set_new();
    string_set_add(stems, "bindings"); /* these two name the files about all headers */
    string_set_add(stems, "index");
    FOR_EACH (const Record, record, inventory->document->records) {
        if (!record->ops->len && !root)
            continue;
        OpHeader *header = g_new(OpHeader, 1);
        char *path = header_path(record, root);
        *header = (OpHeader){record, path, catalog_claim_stem(stems, path), g_ptr_array_new()};
        g_ptr_array_add(catalog->headers, header);
        FOR_EACH (Class, op, record->ops)
            add_op(catalog, header, op, root, warnings);
    }
    catalog->shared_namespace = catalog_find_shared_namespace(catalog, catalog->op_classes);
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    g_ptr_array_unref(catalog->headers);
    g_ptr_array_unref(catalog->op_classes);
    g_free(catalog->shared_namespace);
    g_free(catalog);
}

const char *catalog_short_name(const Catalog *catalog, const Class *op)
{
    const char *shared = catalog->shared_namespace;
    bool within = *shared && name_is_within(op->qualified_name, shared);
    return op->qualified_name + (within ? strlen(shared) + strlen("::") : 0);
}
