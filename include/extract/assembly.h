/* Puts records together into a document. With --members, any header may need a class from any file,
 * so the classes of one file come in several records. They are gathered into one, in an order that
 * doesn't depend on where they came from. A run and `merge` both do this, so they agree. */
#pragma once

#include "model/model.h"

typedef struct Assembly Assembly;

Assembly *assembly_new(void);
void assembly_free(Assembly *assembly);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assembly, assembly_free)

/* Moves out of the record whatever other headers may add to: its classes, and with those its
 * functions, constants, enums and skipped members. Of two classes with one name, the one with more
 * methods stays, or else the first. */
void assembly_pool(Assembly *assembly, Record *record);

/* The requested record of this file so far, or NULL. */
const Record *assembly_find(const Assembly *assembly, const char *filename);

/* Pools the record, and takes it over. No file may have two requested ones. */
void assembly_add(Assembly *assembly, Record *record);

/* The requested records in the order added, and then the others. */
Document *assembly_finish(Assembly *assembly);

/* Orders the unrequested records, at the document's end, by their file names. */
void document_sort_unrequested(Document *document);
