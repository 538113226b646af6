#include "extract/partition.h"

#include "support/arrays.h"
#include "unit.h"

/* Each letter is a header of 10 bytes. An "H" also includes a file of 200, the same for all. */
static char *cut(const char *letters, guint count)
{
    g_autoptr(GPtrArray) nothing = g_ptr_array_new();
    g_autoptr(GPtrArray) includes = g_ptr_array_new();
    g_ptr_array_add(includes, &(ScannedFile){.path = "heavy.h", .size = 200, .includes = nothing});
    g_autoptr(GPtrArray) headers = ARRAY_OF(g_free);
    for (const char *letter = letters; *letter; letter++) {
        ScannedFile header = {.size = 10, .includes = *letter == 'H' ? includes : nothing};
        g_ptr_array_add(headers, g_memdup2(&header, sizeof header));
    }
    g_autoptr(GArray) sizes = partition(headers, count);
    g_autoptr(GPtrArray) words = strings_new();
    FOR_EACH_VALUE (const guint, size, sizes)
        g_ptr_array_add(words, g_strdup_printf("%u", *size));
    return strings_join(words, " ");
}

UNIT_TEST(batches_get_equal_work)
{
    assert_new_string(cut("", 0), "");
    assert_new_string(cut("........", 1), "8");
    assert_new_string(cut(".........", 3), "3 3 3");
    assert_new_string(cut("HH......", 2), "2 6");
    assert_new_string(cut("H......H", 2), "4 4");
    assert_new_string(cut("...HH...", 2), "4 4");
}

UNIT_TEST(no_batch_passes_the_limit)
{
    g_autofree char *letters = g_strnfill(2 * (gsize)BATCH_LIMIT, '.');
    letters[0] = 'H';
    assert_new_string(cut(letters, 2), "512 512");
}
