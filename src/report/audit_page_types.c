#include "report/audit_page_types.h"

#include "model/names.h"
#include "support/arrays.h"

TypeTable type_table_new(const Inventory *inventory)
{
    return (TypeTable){inventory, json_object_new_array(),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void type_table_clear(TypeTable *table)
{
    json_object_put(table->rows);
    g_hash_table_unref(table->indexes);
}

typedef struct {
    const Inventory *inventory;
    json_object *texts;
    GHashTable *seen;
} Row;

static void add_text(Row *row, const char *text)
{
    g_autofree char *plain = plain_spelling(row->inventory->inline_namespaces, text);
    if (string_set_add(row->seen, text))
        json_object_array_add(row->texts, json_text(text));
    if (string_set_add(row->seen, plain))
        json_object_array_add(row->texts, json_text(plain));
}

static void add_parts(Row *row, const Type *type)
{
    if (!type)
        return;
    add_text(row, type_text(type));
    /* Shape and Strides may both stand for one std::vector, and whoever asks means one of them. */
    if (type->kind == TYPE_NAMED && !g_str_has_prefix(type->name, "std::")) {
        g_autoptr(GPtrArray) aliases = inventory_other_names(row->inventory, type_value_text(type));
        FOR_EACH (const char, alias, aliases)
            add_text(row, alias);
    }
    FOR_EACH (const Type, argument, type->arguments)
        add_parts(row, argument);
    add_parts(row, type->inner);
}

int type_table_index(TypeTable *table, const Variable *argument)
{
    g_autofree char *key =
        g_strconcat(argument->type->spelling, "\n", argument->canonical_type->spelling, NULL);
    void *known;
    if (g_hash_table_lookup_extended(table->indexes, key, NULL, &known))
        return GPOINTER_TO_INT(known);
    int index = (int)g_hash_table_size(table->indexes);
    g_hash_table_insert(table->indexes, g_steal_pointer(&key), GINT_TO_POINTER(index));
    g_autoptr(GHashTable) seen = string_set_new();
    Row row = {table->inventory, json_object_new_array(), seen};
    add_parts(&row, argument->type);
    add_parts(&row, argument->canonical_type);
    json_object_array_add(table->rows, row.texts);
    return index;
}
