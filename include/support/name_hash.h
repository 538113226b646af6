/* An identifier as a number, so that tables of names are plain arrays that the cache can store. */
#pragma once

#include <glib.h>

#include "support/lexer.h"

/* Never 0. */
typedef guint64 Name;

Name name_hash(const char *text, size_t length);

static inline Name name_of_token(Token token)
{
    return name_hash(token.text, token.length);
}

/* The Name of two identifiers written as one, as `##` makes it. */
Name name_paste(Name left, Name right);

/* A hash table with Names for keys. Tables of records that share names keep the index + 1 of each
 * name's last record in one, and each record holds the index of the one before. */
GHashTable *name_table_new(void);

#define NAME_KEY(name) GSIZE_TO_POINTER(name)
