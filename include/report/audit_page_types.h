/* The table of arguments' types in the audit page. For each it has every text that `show --takes`
 * would find it by, so that the page can answer that question and parse no C++. */
#pragma once

#include "format/json.h"
#include "model/inventory.h"

typedef struct {
    const Inventory *inventory;
    json_object *rows;   /* an array of arrays of texts */
    GHashTable *indexes; /* a type's two spellings -> its row */
} TypeTable;

TypeTable type_table_new(const Inventory *inventory);
void type_table_clear(TypeTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TypeTable, type_table_clear)

/* The row of the argument's type, which is added if it is new. */
int type_table_index(TypeTable *table, const Variable *argument);
