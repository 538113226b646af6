#include "cli/yaml_writer.h"

#include <stdbool.h>
#include <string.h>

void yaml_start(yaml_document_t *document)
{
    yaml_document_initialize(document, NULL, NULL, NULL, 1, 1);
}

/* Plain, a text such as "null" would be read back as nothing. */
int yaml_add_text(yaml_document_t *document, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    bool is_null = g_ascii_strcasecmp(text, "null") == 0 || g_str_equal(text, "~");
    return yaml_document_add_scalar(
        document, NULL, (yaml_char_t *)valid, -1,
        is_null || strpbrk(text, "'\n") ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
}

static int append_bytes(void *out, unsigned char *bytes, size_t size)
{
    g_string_append_len(out, (const char *)bytes, (gssize)size);
    return 1;
}

void yaml_print(GString *out, yaml_document_t *document)
{
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_bytes, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, document);
    yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
}
