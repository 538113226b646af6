#include "extract/assembly.h"

#include <string.h>

#include "extract/repeats.h"
#include "model/naming.h"
#include "support/arrays.h"

struct Assembly {
    Document *document;
    GHashTable *requested; /* filename -> Record of the document */
    GHashTable *pools;     /* filename -> an unrequested Record */
};

Assembly *assembly_new(void)
{
    Assembly *assembly = g_new(Assembly, 1);
    *assembly = (Assembly){
        document_new(), g_hash_table_new(g_str_hash, g_str_equal),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)record_free)};
    return assembly;
}

void assembly_free(Assembly *assembly)
{
    g_clear_pointer(&assembly->document, document_free);
    g_hash_table_unref(assembly->requested);
    g_hash_table_unref(assembly->pools);
    g_free(assembly);
}

static Record *pool_for(Assembly *assembly, const Record *record)
{
    Record *pool = g_hash_table_lookup(assembly->pools, record->filename);
    if (pool)
        return pool;
    pool = record_new();
    pool->filename = g_strdup(record->filename);
    pool->format_version = FORMAT_VERSION;
    pool->is_unrequested = true;
    pool->classes = ARRAY_OF(class_free);
    pool->aliases = ARRAY_OF(alias_free);
    strings_extend(pool->namespaces, record->namespaces);
    g_hash_table_insert(assembly->pools, pool->filename, pool);
    return pool;
}

static void move_pooled(Record *from, Record *to)
{
    /* A record from before functions were recorded stays as it is. */
    if (from->functions && from->constants) {
        record_start_members(to);
        array_move(from->functions, to->functions);
        array_move(from->constants, to->constants);
    }
    array_move(from->classes, to->classes);
    array_move(from->enums, to->enums);
    array_move(from->skipped, to->skipped);
}

void assembly_pool(Assembly *assembly, Record *record)
{
    if (!record->classes)
        return;
    Record *pool = pool_for(assembly, record);
    move_pooled(record, pool);
    if (record->is_unrequested && record->aliases && !pool->aliases->len)
        array_move(record->aliases, pool->aliases);
    if (record->is_unrequested && !pool->typedefs->len)
        array_move(record->typedefs, pool->typedefs);
}

const Record *assembly_find(const Assembly *assembly, const char *filename)
{
    return g_hash_table_lookup(assembly->requested, filename);
}

void assembly_add(Assembly *assembly, Record *record)
{
    assembly_pool(assembly, record);
    if (record->is_unrequested) {
        record_free(record);
        return;
    }
    g_ptr_array_add(assembly->document->records, record);
    if (*record->filename)
        g_hash_table_insert(assembly->requested, record->filename, record);
}

static int compare_places(const Location *a, const Location *b)
{
    int order = g_strcmp0(a->file, b->file);
    order = order ? order : a->line - b->line;
    return order ? order : a->column - b->column;
}

static int compare_classes(gconstpointer first, gconstpointer second)
{
    const Class *a = *(Class *const *)first, *b = *(Class *const *)second;
    int order = compare_places(&a->location, &b->location);
    return order ? order : strcmp(a->qualified_name, b->qualified_name);
}

static int compare_functions(gconstpointer first, gconstpointer second)
{
    const Function *a = *(Function *const *)first, *b = *(Function *const *)second;
    int order = compare_places(&a->location, &b->location);
    g_autofree char *a_identity = order ? NULL : function_identity(a);
    g_autofree char *b_identity = order ? NULL : function_identity(b);
    return order ? order : strcmp(a_identity, b_identity);
}

static int compare_constants(gconstpointer first, gconstpointer second)
{
    const Variable *a = *(Variable *const *)first, *b = *(Variable *const *)second;
    int order = compare_places(&a->location, &b->location);
    return order ? order : strcmp(a->qualified_name, b->qualified_name);
}

static int compare_enums(gconstpointer a, gconstpointer b)
{
    return strcmp((*(Enum *const *)a)->qualified_name, (*(Enum *const *)b)->qualified_name);
}

static int compare_skipped(gconstpointer first, gconstpointer second)
{
    const Skipped *a = *(Skipped *const *)first, *b = *(Skipped *const *)second;
    int order = compare_places(&a->location, &b->location);
    order = order ? order : strcmp(a->qualified_name, b->qualified_name);
    return order ? order : (int)a->reason - (int)b->reason;
}

/* The sort is stable, so of equal elements the one that came first stays. */
static void sort_uniquely(GPtrArray *array, GCompareFunc compare)
{
    g_ptr_array_sort(array, compare);
    guint kept = 0;
    for (guint i = 0; i < array->len; i++) {
        gpointer element = array->pdata[i];
        if (kept && compare(&array->pdata[kept - 1], &element) == 0)
            continue;
        array->pdata[i] = array->pdata[kept];
        array->pdata[kept++] = element;
    }
    g_ptr_array_set_size(array, (int)kept);
}

static bool has_new_name(const void *class, void *names)
{
    return string_set_add(names, ((const Class *)class)->qualified_name);
}

static int compare_sizes(gconstpointer first, gconstpointer second)
{
    const GPtrArray *a = (*(Class *const *)first)->methods, *b = (*(Class *const *)second)->methods;
    return (b ? (int)b->len : 0) - (a ? (int)a->len : 0);
}

static void put_in_order(Record *record)
{
    if (record->functions && record->constants) {
        g_ptr_array_sort(record->functions, compare_functions);
        g_ptr_array_sort(record->constants, compare_constants);
    }
    g_ptr_array_sort(record->classes, compare_sizes);
    g_autoptr(GHashTable) names = string_set_new();
    FOR_EACH (const Class, op, record->ops)
        string_set_add(names, op->qualified_name);
    array_filter(record->classes, has_new_name, names);
    g_ptr_array_sort(record->classes, compare_classes);
    sort_uniquely(record->enums, compare_enums);
    sort_uniquely(record->skipped, compare_skipped);
}

static int compare_records(gconstpointer first, gconstpointer second)
{
    const Record *a = *(Record *const *)first, *b = *(Record *const *)second;
    if (a->is_unrequested && b->is_unrequested)
        return strcmp(a->filename, b->filename);
    return a->is_unrequested - b->is_unrequested;
}

void document_sort_unrequested(Document *document)
{
    g_ptr_array_sort(document->records, compare_records);
}

Document *assembly_finish(Assembly *assembly)
{
    Document *document = g_steal_pointer(&assembly->document);
    g_autoptr(GList) pools = g_hash_table_get_values(assembly->pools);
    for (const GList *item = pools; item; item = item->next) {
        Record *pool = item->data;
        Record *record = g_hash_table_lookup(assembly->requested, pool->filename);
        if (!record) {
            g_hash_table_steal(assembly->pools, pool->filename);
            g_ptr_array_add(document->records, pool);
            put_in_order(pool);
        } else if (record->classes && !record->errors->len) {
            move_pooled(pool, record);
            put_in_order(record);
        }
    }
    document_sort_unrequested(document);
    document_drop_repeats(document);
    FOR_EACH (Record, record, document->records)
        record_link(record);
    return document;
}
