#include "extract/partition.h"

#include "preprocessor/fragments.h"
#include "support/arrays.h"

/* A header's own text is checked and read, while what it includes is mostly just parsed. */
#define COST_OF_OWN_BYTE 4

size_t partition_own_size(const ScannedFile *header)
{
    if (!header)
        return 0;
    size_t size = header->size;
    FOR_EACH (const ScannedFile, included, header->includes)
        size += path_is_fragment(included->path) ? included->size : 0;
    return size;
}

/* The work that a header adds to a batch that has `parsed` these files, as bytes to parse. */
static size_t add_header(GHashTable *parsed, const ScannedFile *header)
{
    size_t cost = COST_OF_OWN_BYTE * partition_own_size(header);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_add(waiting, (gpointer)header);
    while (waiting->len) {
        ScannedFile *file = g_ptr_array_steal_index(waiting, waiting->len - 1);
        if (file && g_hash_table_add(parsed, file)) {
            cost += file->size;
            g_ptr_array_extend(waiting, file->includes, NULL, NULL);
        }
    }
    return cost;
}

/* Fills each batch as far as `budget` allows. */
static GArray *pack(const GPtrArray *headers, size_t budget, guint count)
{
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(guint));
    /* One batch too many is enough to tell. */
    for (guint first = 0; first < headers->len && sizes->len <= count;) {
        g_autoptr(GHashTable) parsed = g_hash_table_new(NULL, NULL);
        size_t cost = add_header(parsed, headers->pdata[first]);
        guint size = 1;
        while (size < MIN(headers->len - first, BATCH_LIMIT) &&
               (cost += add_header(parsed, headers->pdata[first + size])) <= budget)
            size++;
        g_array_append_val(sizes, size);
        first += size;
    }
    return sizes;
}

/* Bisects for the least budget that will do, to within a hundredth. */
GArray *partition(const GPtrArray *headers, guint count)
{
    g_autoptr(GHashTable) parsed = g_hash_table_new(NULL, NULL);
    size_t too_little = 0, enough = 0;
    for (guint i = 0; i < headers->len; i++)
        enough += add_header(parsed, headers->pdata[i]);
    while (count > 1 && enough - too_little > 1 + enough / 100) {
        size_t budget = too_little + (enough - too_little) / 2;
        g_autoptr(GArray) sizes = pack(headers, budget, count);
        *(sizes->len <= count ? &enough : &too_little) = budget;
    }
    return pack(headers, enough, count);
}
