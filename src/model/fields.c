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

bool fields_all_equal(const Field *fields, const GPtrArray *a, const GPtrArray *b, TypeTest *test,
                      void *data)
{
    if (!a || !b)
        return a == b;
    bool are_equal = a->len == b->len;
    for (guint i = 0; are_equal && i < a->len; i++)
        are_equal = fields ? fields_equal(fields, a->pdata[i], b->pdata[i], test, data)
                           : g_str_equal(a->pdata[i], b->pdata[i]);
    return are_equal;
}

static bool values_equal(const Field *field, const void *a, const void *b, TypeTest *test,
                         void *data)
{
    const Mapping *mapping = field->detail;
    switch (field->kind) {
    case FIELD_STRING:
    case FIELD_NULLABLE:
        return g_strcmp0(*(char *const *)a, *(char *const *)b) == 0;
    case FIELD_TYPE: {
        const Type *type = *(const Type *const *)a;
        return type == *(const Type *const *)b && (!type || !test || test(type, data));
    }
    case FIELD_BOOL:
        return *(const bool *)a == *(const bool *)b;
    case FIELD_INT:
    case FIELD_UINT32:
    case FIELD_CHOICE:
        return *(const int *)a == *(const int *)b;
    case FIELD_CONSTANT: {
        const Constant *first = a, *second = b;
        return first->kind == second->kind && g_strcmp0(first->text, second->text) == 0;
    }
    case FIELD_STRINGS:
    case FIELD_OBJECTS:
        return fields_all_equal(mapping ? mapping->fields : NULL, *(GPtrArray *const *)a,
                                *(GPtrArray *const *)b, test, data);
    default:
        return false; /* classes and functions have no other kind, but for their places */
    }
}

bool fields_equal(const Field *fields, const void *a, const void *b, TypeTest *test, void *data)
{
    for (const Field *field = fields; field->key; field = field_after(field))
        if (!(field->flags & FIELD_PLACE) &&
            !values_equal(field, (const char *)a + field->offset, (const char *)b + field->offset,
                          test, data))
            return false;
    return true;
}
