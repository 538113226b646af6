#include "extract/cache/entry.h"

#include <string.h>
#include <xxhash.h>

#include "extract/cache/packing.h"
#include "model/keys.h"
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

static GVariant *pack_bytes(const void *bytes, size_t size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, size, 1);
}

static GVariant *pack_array(GArray *array)
{
    return pack_bytes(array->data, (size_t)array->len * g_array_get_element_size(array));
}

static void unpack_array(GVariant *parent, gsize index, GArray *array)
{
    g_autoptr(GVariant) bytes = g_variant_get_child_value(parent, index);
    g_array_append_vals(array, g_variant_get_data(bytes),
                        (guint)(g_variant_get_size(bytes) / g_array_get_element_size(array)));
}

/* Paths need not be UTF-8, as a GVariant's strings must be. */
static GVariant *pack_strings(const GPtrArray *strings)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    FOR_EACH (const char, string, strings)
        g_string_append_len(bytes, string, (gssize)strlen(string) + 1);
    return pack_bytes(bytes->str, bytes->len);
}

static GPtrArray *unpack_strings(GVariant *parent, gsize index)
{
    g_autoptr(GVariant) bytes = g_variant_get_child_value(parent, index);
    GPtrArray *strings = strings_new();
    const char *text = g_variant_get_data(bytes);
    for (gsize at = 0; at < g_variant_get_size(bytes); at += strlen(text + at) + 1)
        strings_add(strings, text + at);
    return strings;
}

GVariant *inputs_pack(const Inputs *inputs)
{
    g_autoptr(GArray) stamps = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    FOR_EACH_VALUE (const Input, input, inputs->list) {
        g_array_append_vals(stamps, (guint64[]){input->stamp, input->identity}, 2);
        g_ptr_array_add(paths, (gpointer)input->path);
    }
    return g_variant_new("(@ay@ay)", pack_array(stamps), pack_strings(paths));
}

Inputs *inputs_unpack(GVariant *value)
{
    g_autoptr(GArray) stamps = g_array_new(FALSE, FALSE, sizeof(guint64));
    unpack_array(value, 0, stamps);
    g_autoptr(GPtrArray) paths = unpack_strings(value, 1);
    Inputs *inputs = inputs_new();
    for (guint i = 0; i < paths->len; i++) {
        const guint64 *pair = &g_array_index(stamps, guint64, 2 * i);
        inputs_add(inputs, (Input){paths->pdata[i], pair[0], pair[1]});
    }
    return inputs;
}

GVariant *search_path_pack(const SearchPath *search)
{
    return g_variant_new("(@ay@ayu)", pack_strings(search->folders), pack_strings(search->causes),
                         search->first_angled);
}

void search_path_unpack(GVariant *value, SearchPath *search)
{
    *search = (SearchPath){unpack_strings(value, 0), 0, unpack_strings(value, 1)};
    g_variant_get_child(value, 2, "u", &search->first_angled);
}

static const Field source_error_fields[] = {
    FIELD("diagnostic", POINTER, SourceError, diagnostic, 0, &diagnostic_mapping),
    FIELD("statement", STRING, SourceError, statement),
    FIELD("scope", STRING, SourceError, scope),
    FIELD("unknown", STRING, SourceError, unknown),
    FIELD("in_class", BOOL, SourceError, is_in_class),
    FIELD("macros", STRINGS, SourceError, macros),
    {0},
};
static DEFINE_NEW(SourceError, source_error_empty, source_error_fields);
static const Mapping source_error_mapping =
    MAPPING(SourceError, source_error_empty, source_error_free, source_error_fields);

static const Field error_list_fields[] = {{"errors", FIELD_OBJECTS, 0, 0, &source_error_mapping},
                                          {0}};
static const Mapping error_list_mapping = MAPPING(GPtrArray *, NULL, NULL, error_list_fields);

static GVariant *pack(const Mapping *mapping, const void *object)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    packing_write(bytes, mapping, object);
    return pack_bytes(bytes->str, bytes->len);
}

GVariant *header_result_pack(const HeaderResult *result)
{
    return pack(&header_result_mapping, result);
}

HeaderResult *header_result_unpack(GVariant *value)
{
    HeaderResult *result = header_result_new();
    packing_read(g_variant_get_data(value), &header_result_mapping, result);
    return result;
}

static const Field excerpt_fields[] = {
    FIELD("file", STRING, Excerpt, file),
    FIELD("contents", POINTER, Excerpt, contents, 0, &header_result_mapping),
    {0},
};
static const Mapping excerpt_mapping = MAPPING(Excerpt, NULL, excerpt_unref, excerpt_fields);

GVariant *excerpt_pack(const Excerpt *excerpt)
{
    return pack(&excerpt_mapping, excerpt);
}

Excerpt *excerpt_unpack(GVariant *value)
{
    Excerpt *excerpt = excerpt_new(NULL, header_result_new());
    packing_read(g_variant_get_data(value), &excerpt_mapping, excerpt);
    return excerpt;
}

enum {
    ARRAY_COUNT = 10
};

/* These hold no pointers, so they are stored as they lie in memory. */
static void list_arrays(const Precompiled *precompiled, GArray *arrays[ARRAY_COUNT])
{
    const IncludeGraph *graph = precompiled->graph;
    const MacroTable *macros = &precompiled->symbols->macros;
    GArray *all[] = {graph->files,    graph->passes,
                     graph->includes, precompiled->symbols->declarations,
                     macros->changes, macros->tests,
                     macros->words,   macros->skips,
                     macros->calls,   precompiled->inputs->uses};
    memcpy(arrays, all, sizeof all);
}

GVariant *precompiled_pack(const Precompiled *precompiled)
{
    GArray *arrays[ARRAY_COUNT];
    GVariant *packed[ARRAY_COUNT];
    list_arrays(precompiled, arrays);
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        packed[i] = pack_array(arrays[i]);
    return g_variant_new(
        "(@aay@ay@ay@ayu)", g_variant_new_array(NULL, packed, ARRAY_COUNT),
        pack_strings(precompiled->graph->paths), pack_strings(precompiled->inputs->probes),
        pack(&error_list_mapping, &precompiled->errors), precompiled->forced_count);
}

Precompiled *precompiled_unpack(GVariant *value, Inputs *inputs)
{
    Precompiled *precompiled = g_new(Precompiled, 1);
    *precompiled = (Precompiled){.graph = include_graph_new(NULL),
                                 .symbols = symbols_new(),
                                 .errors = ARRAY_OF(source_error_free),
                                 .inputs = inputs_ref(inputs)};
    GArray *arrays[ARRAY_COUNT];
    list_arrays(precompiled, arrays);
    g_autoptr(GVariant) packed = g_variant_get_child_value(value, 0);
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        unpack_array(packed, i, arrays[i]);
    g_autoptr(GPtrArray) paths = unpack_strings(value, 1);
    FOR_EACH (const char, path, paths)
        include_graph_add_path(precompiled->graph, path);
    g_ptr_array_extend_and_steal(inputs->probes, unpack_strings(value, 2));
    g_autoptr(GVariant) errors = g_variant_get_child_value(value, 3);
    packing_read(g_variant_get_data(errors), &error_list_mapping, &precompiled->errors);
    g_variant_get_child(value, 4, "u", &precompiled->forced_count);
    return precompiled;
}
