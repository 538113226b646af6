#include "cli/yaml_events.h"

#include <string.h>

#include "support/arrays.h"
#include "support/failure.h"

enum {
    DEPTH_LIMIT = 32,
    EXPANSION_LIMIT_MIB = 4,
    EVENT_WEIGHT = 4, /* about the bytes of punctuation that go with one */
};

#define QUOTING_HINT "\nhint: put quotes around a value that starts with * or @"

typedef struct {
    const GString *bytes;
    const char *name;
    yaml_parser_t parser;
    YamlEvents events;
    GHashTable *anchors; /* name -> the expanded events of its node */
    size_t expansion;    /* the bytes that the aliases so far stand for */
} Loader;

const char *yaml_event_text(const yaml_event_t *event)
{
    return event->type == YAML_SCALAR_EVENT ? (char *)event->data.scalar.value : NULL;
}

const char *yaml_event_anchor(const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (char *)event->data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT:
        return (char *)event->data.mapping_start.anchor;
    default:
        return NULL;
    }
}

static bool opens(const yaml_event_t *event)
{
    return event->type == YAML_SEQUENCE_START_EVENT || event->type == YAML_MAPPING_START_EVENT;
}

static bool closes(const yaml_event_t *event)
{
    return event->type == YAML_SEQUENCE_END_EVENT || event->type == YAML_MAPPING_END_EVENT;
}

guint yaml_node_end(const GPtrArray *events, guint start)
{
    guint end = start;
    for (int depth = 0; end == start || depth > 0; end++)
        depth += opens(events->pdata[end]) - closes(events->pdata[end]);
    return end;
}

static void append_range(GPtrArray *to, const GPtrArray *from, guint start, guint end)
{
    for (guint i = start; i < end; i++)
        g_ptr_array_add(to, from->pdata[i]);
}

G_GNUC_PRINTF(3, 4) static bool refuse(Loader *loader, size_t line, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    return fail(&loader->events.fault, FAILURE_FILE, "%s:%zu: %s", loader->name, line + 1, message);
}

static bool refuse_syntax(Loader *loader)
{
    const yaml_parser_t *parser = &loader->parser;
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR) /* bad bytes have only an offset */
        for (size_t i = 0; i < MIN(parser->problem_offset, loader->bytes->len); i++)
            line += loader->bytes->str[i] == '\n';
    if (!parser->context)
        return refuse(loader, line, "not valid YAML: %s", parser->problem);
    bool lacks_quotes = strstr(parser->context, "alias") || strstr(parser->context, "next token");
    return refuse(loader, line, "not valid YAML: %s, %s from line %zu%s", parser->problem,
                  parser->context, parser->context_mark.line + 1,
                  lacks_quotes ? QUOTING_HINT ", and indent with spaces" : "");
}

/* NULL after a fault. */
static yaml_event_t *next_event(Loader *loader)
{
    yaml_event_t event;
    if (!yaml_parser_parse(&loader->parser, &event)) {
        refuse_syntax(loader);
        return NULL;
    }
    yaml_event_t *kept = g_memdup2(&event, sizeof event);
    g_ptr_array_add(loader->events.written, kept);
    return kept;
}

static bool expand_alias(Loader *loader, const yaml_event_t *alias, GPtrArray *out)
{
    const char *name = (char *)alias->data.alias.anchor;
    GPtrArray *node = g_hash_table_lookup(loader->anchors, name);
    if (!node)
        return refuse(loader, alias->start_mark.line,
                      "no value before this one has the anchor '&%s'" QUOTING_HINT, name);
    FOR_EACH (const yaml_event_t, event, node)
        loader->expansion +=
            EVENT_WEIGHT + (yaml_event_text(event) ? event->data.scalar.length : 0);
    if (loader->expansion > (size_t)EXPANSION_LIMIT_MIB << 20)
        return refuse(loader, alias->start_mark.line, "the aliases stand for more than %d MiB",
                      EXPANSION_LIMIT_MIB);
    g_ptr_array_extend(out, node, NULL, NULL);
    return true;
}

static bool load_node(Loader *loader, yaml_event_t *first, guint depth, GPtrArray *out);

static bool is_merge_key(const yaml_event_t *event)
{
    return g_strcmp0(yaml_event_text(event), "<<") == 0 && event->data.scalar.plain_implicit;
}

/* Appends the pairs whose keys are new, of a mapping or of each in a list. */
static bool merge(Loader *loader, const yaml_event_t *merge_key, const GPtrArray *value,
                  GHashTable *keys, GPtrArray *out)
{
    guint is_list = ((yaml_event_t *)value->pdata[0])->type == YAML_SEQUENCE_START_EVENT;
    for (guint i = is_list; i < value->len - is_list; i++) {
        if (((yaml_event_t *)value->pdata[i])->type != YAML_MAPPING_START_EVENT)
            return refuse(loader, merge_key->start_mark.line,
                          "'<<' takes a mapping, or a list of mappings");
        for (i++; !closes(value->pdata[i]);) {
            const char *key = yaml_event_text(value->pdata[i]);
            guint end = yaml_node_end(value, yaml_node_end(value, i));
            if (!key || g_hash_table_add(keys, (char *)key))
                append_range(out, value, i, end);
            i = end;
        }
    }
    return true;
}

/* The merged pairs come last, as the mapping's own keys win wherever they stand. */
static bool load_pairs(Loader *loader, guint depth, GPtrArray *out)
{
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) merged = g_ptr_array_new();
    const yaml_event_t *merge_key = NULL;
    yaml_event_t *event = NULL;
    while ((event = next_event(loader)) && !closes(event)) {
        guint start = out->len;
        bool merges = is_merge_key(event);
        if (merges && merge_key)
            return refuse(loader, event->start_mark.line, "the key '<<' is given twice");
        if (merges)
            merge_key = event;
        else if (!load_node(loader, event, depth, out))
            return false;
        else if (yaml_event_text(out->pdata[start]))
            g_hash_table_add(keys, (char *)yaml_event_text(out->pdata[start]));
        if (!load_node(loader, next_event(loader), depth, merges ? merged : out))
            return false;
    }
    if (!event || (merge_key && !merge(loader, merge_key, merged, keys, out)))
        return false;
    g_ptr_array_add(out, event);
    return true;
}

/* Those of a list, or of the whole stream. */
static bool load_items(Loader *loader, guint depth, GPtrArray *out)
{
    for (;;) {
        yaml_event_t *event = next_event(loader);
        if (!load_node(loader, event, depth, out))
            return false;
        if (closes(event) || event->type == YAML_STREAM_END_EVENT)
            return true;
    }
}

/* `first` is NULL after a fault. */
static bool load_node(Loader *loader, yaml_event_t *first, guint depth, GPtrArray *out)
{
    if (!first)
        return false;
    if (first->type == YAML_ALIAS_EVENT)
        return expand_alias(loader, first, out);
    if (depth > DEPTH_LIMIT)
        return refuse(loader, first->start_mark.line, "values are nested more than %d deep",
                      DEPTH_LIMIT);
    guint start = out->len;
    g_ptr_array_add(out, first);
    if ((first->type == YAML_MAPPING_START_EVENT && !load_pairs(loader, depth + 1, out)) ||
        (first->type == YAML_SEQUENCE_START_EVENT && !load_items(loader, depth + 1, out)))
        return false;
    if (yaml_event_anchor(first)) {
        GPtrArray *node = g_ptr_array_new();
        append_range(node, out, start, out->len);
        g_hash_table_insert(loader->anchors, (char *)yaml_event_anchor(first), node);
    }
    return true;
}

static void event_free(yaml_event_t *event)
{
    yaml_event_delete(event);
    g_free(event);
}

YamlEvents yaml_events_load(const GString *bytes, const char *name)
{
    g_autoptr(GHashTable) anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    Loader loader = {.bytes = bytes,
                     .name = name,
                     .events = {ARRAY_OF(event_free), g_ptr_array_new(), NULL},
                     .anchors = anchors};
    yaml_parser_initialize(&loader.parser);
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)bytes->str, bytes->len);
    load_items(&loader, 0, loader.events.expanded);
    yaml_parser_delete(&loader.parser);
    return loader.events;
}

void yaml_events_clear(YamlEvents *events)
{
    g_ptr_array_unref(events->expanded);
    g_ptr_array_unref(events->written);
    g_clear_error(&events->fault);
}
