#include "model/fields.h"

#include "model/model.h"
#include "support/arrays.h"

void *mapping_create(const Mapping *mapping)
{
    return mapping->create ? mapping->create() : g_malloc0(mapping->size);
}

GPtrArray *field_array_new(const Field *field)
{
    return ARRAY_OF(field->detail ? ((const Mapping *)field->detail)->destroy : g_free);
}

static void start_fields(void *object, const Field *field)
{
    for (; field->key; field = field_after(field)) {
        void **value = G_STRUCT_MEMBER_P(object, field->offset);
        if (field->flags & FIELD_OPTIONAL)
            continue;
        if ((field->kind == FIELD_STRINGS || field->kind == FIELD_OBJECTS) && !*value)
            *value = field_array_new(field);
        else if (field->kind == FIELD_POINTER && !*value)
            *value = mapping_create(field->detail);
    }
}

void *fields_new(size_t size, const Field *const *tables)
{
    void *object = g_malloc0(size);
    for (; *tables; tables++)
        start_fields(object, *tables);
    return object;
}

/* It leaves NULL behind, as another table may list the field again. */
static void clear_fields(void *object, const Field *field)
{
    for (; field->key; field = field_after(field)) {
        void *value = G_STRUCT_MEMBER_P(object, field->offset);
        const Mapping *mapping = field->detail;
        if (field->kind == FIELD_STRING || field->kind == FIELD_NULLABLE)
            g_clear_pointer((char **)value, g_free);
        else if (field->kind == FIELD_CONSTANT)
            g_clear_pointer(&((Constant *)value)->text, g_free);
        else if (field->kind == FIELD_STRINGS || field->kind == FIELD_OBJECTS)
            g_clear_pointer((GPtrArray **)value, g_ptr_array_unref);
        else if (field->kind == FIELD_OBJECT)
            clear_fields(value, mapping->fields);
        else if (field->kind == FIELD_POINTER)
            g_clear_pointer((void **)value, mapping->destroy);
    }
}

void fields_free(void *object, const Field *const *tables)
{
    for (; object && *tables; tables++)
        clear_fields(object, *tables);
    g_free(object);
}
