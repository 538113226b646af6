#include "cache/entry.h"

#include <string.h>
#include <xxhash.h>

#include "cache/packing.h"
#include "format/keys.h"
#include "support/arrays.h"

bool cache_entry_write(const char *path, GVariant *value, GError **error)
{
    g_autoptr(GVariant) boxed = g_variant_ref_sink(g_variant_new_variant(value));
    gsize size = g_variant_get_size(boxed);
    g_autofree char *bytes = g_malloc(sizeof(guint64) + size);
    g_variant_store(boxed, bytes + sizeof(guint64));
    guint64 checksum = XXH3_64bits(bytes + sizeof checksum, size);
    memcpy(bytes, &checksum, sizeof checksum);
    /* Renamed into place, but not synced: after a power cut the checksum tells. */
    return g_file_set_contents_full(
        path, bytes, (gssize)(sizeof checksum + size),
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
}

GVariant *cache_entry_read(const char *path, const char *type)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    guint64 checksum = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL) || size <= sizeof checksum)
        return NULL;
    memcpy(&checksum, bytes, sizeof checksum);
    char *data = bytes + sizeof checksum;
    size -= sizeof checksum;
    if (checksum != XXH3_64bits(data, size))
        return NULL;
    g_autoptr(GVariant) boxed = g_variant_ref_sink(g_variant_new_from_data(
        G_VARIANT_TYPE_VARIANT, data, size, TRUE, g_free, g_steal_pointer(&bytes)));
    g_autoptr(GVariant) value = g_variant_get_variant(boxed);
    return g_variant_is_of_type(value, G_VARIANT_TYPE(type)) ? g_steal_pointer(&value) : NULL;
}

GVariant *inputs_pack(const Inputs *inputs)
{
    g_autoptr(GArray) stamps = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autoptr(GString) paths = g_string_new(NULL);
    FOR_EACH_VALUE (const Input, input, inputs->list) {
        g_array_append_val(stamps, input->stamp);
        g_array_append_val(stamps, input->identity);
        g_string_append_len(paths, input->path, (gssize)strlen(input->path) + 1);
    }
    return g_variant_new("(@at@ay)",
                         g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, stamps->data, stamps->len,
                                                   sizeof(guint64)),
                         g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, paths->str, paths->len, 1));
}

Inputs *inputs_unpack(GVariant *value)
{
    g_autoptr(GVariant) packed_stamps = g_variant_get_child_value(value, 0);
    g_autoptr(GVariant) packed_paths = g_variant_get_child_value(value, 1);
    gsize count = 0;
    const guint64 *stamps = g_variant_get_fixed_array(packed_stamps, &count, sizeof *stamps);
    const char *path = g_variant_get_data(packed_paths);
    Inputs *inputs = inputs_new();
    for (gsize i = 0; i < count; i += 2, path += strlen(path) + 1)
        inputs_add(inputs, path, stamps[i], stamps[i + 1]);
    return inputs;
}

static void *diagnostic_empty(void)
{
    return diagnostic_new(SEVERITY_ERROR, (Location){0}, "%s", "");
}

static const Mapping diagnostic_mapping;

static const Field diagnostic_fields[] = {
    {"severity", FIELD_CHOICE, offsetof(Diagnostic, severity), 0, severity_names},
    {"message", FIELD_STRING, offsetof(Diagnostic, message), 0, NULL},
    {"location", FIELD_OBJECT, offsetof(Diagnostic, location), 0, &location_mapping},
    {"caret_column", FIELD_INT, offsetof(Diagnostic, caret_column), 0, NULL},
    {"offset", FIELD_INT, offsetof(Diagnostic, offset), 0, NULL},
    {"source_line", FIELD_NULLABLE, offsetof(Diagnostic, source_line), 0, NULL},
    {"included_from", FIELD_OBJECTS, offsetof(Diagnostic, included_from), 0, &location_mapping},
    {"notes", FIELD_OBJECTS, offsetof(Diagnostic, notes), 0, &diagnostic_mapping},
    {0},
};
static const Mapping diagnostic_mapping = MAPPING(Diagnostic, diagnostic_empty, diagnostic_fields);

static const Field candidate_fields[] = {
    {"op", FIELD_POINTER, offsetof(Candidate, op), 0, &op_mapping},
    {"struct", FIELD_BOOL, offsetof(Candidate, is_struct), 0, NULL},
    {"nested", FIELD_BOOL, offsetof(Candidate, is_nested), 0, NULL},
    {"template", FIELD_BOOL, offsetof(Candidate, is_template), 0, NULL},
    {"inaccessible", FIELD_BOOL, offsetof(Candidate, is_inaccessible), 0, NULL},
    {"abstract", FIELD_BOOL, offsetof(Candidate, is_abstract), 0, NULL},
    {"pure", FIELD_BOOL, offsetof(Candidate, declares_pure_virtual), 0, NULL},
    {"derived", FIELD_BOOL, offsetof(Candidate, is_derived), 0, NULL},
    {"unlisted", FIELD_OBJECTS, offsetof(Candidate, unlisted), 0, &skipped_mapping},
    {"enums", FIELD_OBJECTS, offsetof(Candidate, enums), 0, &enum_mapping},
    {"faults", FIELD_OBJECTS, offsetof(Candidate, faults), 0, &diagnostic_mapping},
    {0},
};
static const Mapping candidate_mapping = MAPPING(Candidate, candidate_new, candidate_fields);

static const Field reading_fields[] = {
    {"candidates", FIELD_OBJECTS, offsetof(HeaderResult, candidates), 0, &candidate_mapping},
    {"diagnostics", FIELD_OBJECTS, offsetof(HeaderResult, diagnostics), 0, &diagnostic_mapping},
    {"tolerated", FIELD_STRINGS, offsetof(HeaderResult, tolerated), 0, NULL},
    {0},
};
static const Mapping reading_mapping = MAPPING(HeaderResult, header_result_new, reading_fields);

static void *source_error_empty(void)
{
    SourceError *error = g_new0(SourceError, 1);
    error->diagnostic = diagnostic_empty();
    return error;
}

static const Field source_error_fields[] = {
    {"diagnostic", FIELD_POINTER, offsetof(SourceError, diagnostic), 0, &diagnostic_mapping},
    {"statement", FIELD_STRING, offsetof(SourceError, statement), 0, NULL},
    {"scope", FIELD_STRING, offsetof(SourceError, scope), 0, NULL},
    {0},
};
static const Mapping source_error_mapping =
    MAPPING(SourceError, source_error_empty, source_error_fields);

static const Field error_list_fields[] = {{"errors", FIELD_OBJECTS, 0, 0, &source_error_mapping},
                                          {0}};
static const Mapping error_list_mapping = MAPPING(GPtrArray *, NULL, error_list_fields);

static GVariant *pack(const Mapping *mapping, const void *object)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    packing_write(bytes, mapping, object);
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes->str, bytes->len, 1);
}

GVariant *header_result_pack(const HeaderResult *reading)
{
    return pack(&reading_mapping, reading);
}

HeaderResult *header_result_unpack(GVariant *value)
{
    HeaderResult *reading = header_result_new();
    packing_read(g_variant_get_data(value), &reading_mapping, reading);
    return reading;
}

GVariant *source_errors_pack(const GPtrArray *errors)
{
    return pack(&error_list_mapping, &errors);
}

GPtrArray *source_errors_unpack(GVariant *value)
{
    GPtrArray *errors = ARRAY_OF(source_error_free);
    packing_read(g_variant_get_data(value), &error_list_mapping, &errors);
    return errors;
}
