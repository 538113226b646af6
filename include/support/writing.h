/* Writing files so that a failure or an interrupt leaves the old ones whole. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Files that change together. Each is written under a temporary name beside its place, and none is
 * renamed until all are written. An interrupt takes effect once the transaction is freed. */
typedef struct Transaction Transaction;

/* Only one may be open at a time. */
Transaction *transaction_new(void);
/* Discards whatever was not committed. */
void transaction_free(Transaction *transaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transaction, transaction_free)

/* Creates the file's folders, keeps its mode and the links to it, and leaves it alone if it holds
 * these bytes already. */
bool transaction_add(Transaction *transaction, const char *path, const GString *bytes,
                     GError **error);
bool transaction_commit(Transaction *transaction, GError **error);

/* A transaction of one file. A device, a pipe or an open descriptor such as /dev/stdout is written
 * to, not replaced. NULL or "-" is standard output. */
bool file_write(const char *path, const GString *bytes, GError **error);
