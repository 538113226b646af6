/* The hash is a polynomial in the characters, with the length in its low byte. Unlike a stronger
 * one, that lets name_paste() work without the text. */
#include "support/name_hash.h"

#define BASE G_GUINT64_CONSTANT(0x100000001B3)

enum {
    LENGTH_BITS = 8,
    LENGTH_MASK = (1 << LENGTH_BITS) - 1,
};

static Name with_length(guint64 sum, size_t length)
{
    return sum << LENGTH_BITS | CLAMP(length, 1, LENGTH_MASK);
}

Name name_hash(const char *text, size_t length)
{
    guint64 sum = 0;
    for (size_t i = 0; i < length; i++)
        sum = sum * BASE + (guchar)text[i];
    return with_length(sum, length);
}

Name name_paste(Name left, Name right)
{
    guint64 sum = left >> LENGTH_BITS;
    for (guint i = 0; i < (right & LENGTH_MASK); i++)
        sum *= BASE;
    return with_length(sum + (right >> LENGTH_BITS), (left & LENGTH_MASK) + (right & LENGTH_MASK));
}

static guint fold(gconstpointer key)
{
    return (guint)(GPOINTER_TO_SIZE(key) ^ GPOINTER_TO_SIZE(key) >> 29);
}

GHashTable *name_table_new(void)
{
    return g_hash_table_new(fold, NULL);
}
