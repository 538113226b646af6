#include "format/document.h"

#include <string.h>

#include "format/mapping.h"
#include "model/keys.h"
#include "model/script_keys.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"

typedef struct {
    Document *document;
    const char *name;
    Record *record; /* that is being read */
    GError *fault;  /* the first in its parts */
} Reader;

static void read_part(const char *key, json_object *json, size_t index, void *data)
{
    Reader *reader = data;
    if (!reader->fault)
        mapping_read_part(&record_mapping, key, index, json, reader->record, &reader->fault);
}

static bool read_record(json_object *json, size_t index, void *data, GError **error)
{
    Reader *reader = data;
    g_autofree char *where = g_strdup_printf("%s: $[%zu]", reader->name, index);
    /* First of all, as a newer format may have changed any other key. */
    json_object *version = json_object_object_get(json, "format_version");
    if (json_object_is_type(version, json_type_int) &&
        json_object_get_int64(version) > FORMAT_VERSION)
        return fail(error, FAILURE_FILE,
                    "%s.format_version: version %s is newer than %d, the latest that this "
                    "opextract reads",
                    where, json_object_get_string(version), FORMAT_VERSION);

    if (reader->fault)
        return fail(error, FAILURE_FILE, "%s%s", where, reader->fault->message);

    Record *record = reader->record;
    reader->record = record_new();
    g_ptr_array_add(reader->document->records, record);
    if (!mapping_read(&record_mapping, json, record, where, error))
        return false;
    complete_from_script_keys(record);
    record_link(record);
    return true;
}

Document *document_parse(const GString *text, const char *name, GError **error)
{
    g_autoptr(Document) document = document_new();
    Reader reader = {document, name, record_new(), NULL};
    bool is_read = json_parse_array(text, name, read_record, read_part, &reader, error);
    record_free(reader.record);
    g_clear_error(&reader.fault);
    return is_read ? g_steal_pointer(&document) : NULL;
}

Document *document_read(const char *path, GError **error)
{
    g_autoptr(GString) text = file_read_text(path, DOCUMENT_LIMIT_MIB, error);
    return text ? document_parse(text, file_display_name(path), error) : NULL;
}

static json_object *write_record(const Record *record)
{
    return mapping_write(&record_mapping, record, record->format_version == 0);
}

GString *document_print(const Document *document)
{
    GString *out = g_string_new(NULL);
    FOR_EACH (const Record, record, document->records)
        json_print_element(out, write_record(record));
    json_print_array_end(out);
    return out;
}

bool records_equal(const Record *a, const Record *b)
{
    g_autoptr(json_object) first = write_record(a);
    g_autoptr(json_object) second = write_record(b);
    return json_object_equal(first, second);
}
