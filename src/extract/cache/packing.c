#include "extract/cache/packing.h"

#include <string.h>

#include "model/model.h"
#include "support/arrays.h"
#include "support/text.h"

#define NO_ARRAY G_MAXUINT

static size_t size_of_scalar(FieldKind kind)
{
    return kind == FIELD_BOOL      ? sizeof(bool)
           : kind == FIELD_INTEGER ? sizeof(Integer)
                                   : sizeof(guint32);
}

/* A byte that says whether there is a string, and then the string with its NUL. */
static void write_string(GString *out, const char *text)
{
    g_string_append_c(out, text ? '+' : '-');
    g_string_append_len(out, text, text ? (gssize)strlen(text) + 1 : 0);
}

static const char *read_string(const char *bytes, char **text)
{
    text_replace(text, *bytes == '+' ? g_strdup(bytes + 1) : NULL);
    return bytes + 1 + (*text ? strlen(*text) + 1 : 0);
}

static void write_type(GString *out, const Type *type)
{
    write_string(out, type ? type->spelling : NULL);
}

static const char *read_type(const char *bytes, const Type **type)
{
    *type = *bytes == '+' ? type_parse(bytes + 1) : NULL;
    return bytes + 1 + (*type ? strlen(bytes + 1) + 1 : 0);
}

static void write_array(GString *out, const Mapping *mapping, const GPtrArray *elements)
{
    guint count = elements ? elements->len : NO_ARRAY;
    g_string_append_len(out, (const char *)&count, sizeof count);
    FOR_EACH (const void, element, elements) {
        if (mapping)
            packing_write(out, mapping, element);
        else
            write_string(out, element);
    }
}

static const char *read_array(const char *bytes, const Mapping *mapping, GPtrArray **elements)
{
    guint count = 0;
    memcpy(&count, bytes, sizeof count);
    bytes += sizeof count;
    if (count == NO_ARRAY)
        return bytes;
    if (!*elements)
        *elements = mapping ? ARRAY_OF(mapping->destroy) : strings_new();
    for (; count > 0; count--) {
        void *element = mapping ? mapping_create(mapping) : NULL;
        bytes =
            mapping ? packing_read(bytes, mapping, element) : read_string(bytes, (char **)&element);
        g_ptr_array_add(*elements, element);
    }
    return bytes;
}

void packing_write(GString *out, const Mapping *mapping, const void *object)
{
    for (const Field *field = mapping->fields; field->key; field = field_after(field)) {
        const void *value = (const char *)object + field->offset;
        if (field->kind == FIELD_STRING || field->kind == FIELD_NULLABLE)
            write_string(out, *(char *const *)value);
        else if (field->kind == FIELD_TYPE)
            write_type(out, *(const Type *const *)value);
        else if (field->kind == FIELD_STRINGS || field->kind == FIELD_OBJECTS)
            write_array(out, field->detail, *(GPtrArray *const *)value);
        else if (field->kind == FIELD_OBJECT || field->kind == FIELD_POINTER)
            packing_write(out, field->detail,
                          field->kind == FIELD_OBJECT ? value : *(void *const *)value);
        else
            g_string_append_len(out, value, (gssize)size_of_scalar(field->kind));
        if (field->kind == FIELD_CONSTANT) /* whose kind has been written as a scalar */
            write_string(out, ((const Constant *)value)->text);
    }
}

const char *packing_read(const char *bytes, const Mapping *mapping, void *object)
{
    for (const Field *field = mapping->fields; field->key; field = field_after(field)) {
        void *value = (char *)object + field->offset;
        if (field->kind == FIELD_STRING || field->kind == FIELD_NULLABLE) {
            bytes = read_string(bytes, value);
        } else if (field->kind == FIELD_TYPE) {
            bytes = read_type(bytes, value);
        } else if (field->kind == FIELD_STRINGS || field->kind == FIELD_OBJECTS) {
            bytes = read_array(bytes, field->detail, value);
        } else if (field->kind == FIELD_OBJECT || field->kind == FIELD_POINTER) {
            bytes = packing_read(bytes, field->detail,
                                 field->kind == FIELD_OBJECT ? value : *(void **)value);
        } else {
            memcpy(value, bytes, size_of_scalar(field->kind));
            bytes += size_of_scalar(field->kind);
        }
        if (field->kind == FIELD_CONSTANT)
            bytes = read_string(bytes, &((Constant *)value)->text);
    }
    return bytes;
}
