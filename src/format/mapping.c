#include "format/mapping.h"

#include <math.h>
#include <string.h>

#include "model/model.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/text.h"

static bool is_left_out(const Field *field, const void *value)
{
    if (field->kind == FIELD_NULLABLE || field->flags & FIELD_OPTIONAL)
        return !*(void *const *)value;
    if (field->kind == FIELD_CONSTANT)
        return ((const Constant *)value)->kind == CONSTANT_NONE;
    if (field->kind == FIELD_INTEGER)
        return ((const Integer *)value)->is_unknown;
    if (!(field->flags & FIELD_SPARSE))
        return false;
    switch (field->kind) {
    case FIELD_STRING:
        return !*(char *const *)value || !**(char *const *)value;
    case FIELD_BOOL:
        return !*(const bool *)value;
    case FIELD_INT:
    case FIELD_CHOICE:
        return *(const int *)value == 0;
    case FIELD_STRINGS:
    case FIELD_OBJECTS:
        return (*(GPtrArray *const *)value)->len == 0;
    default:
        return false;
    }
}

static json_object *write_array(const Field *field, const GPtrArray *elements, bool minimal)
{
    json_object *array = json_object_new_array_ext((int)MAX(elements->len, 1));
    FOR_EACH (const void, element, elements)
        json_object_array_add(array, field->kind == FIELD_STRINGS
                                         ? json_text(element)
                                         : mapping_write(field->detail, element, minimal));
    return array;
}

/* A number keeps its spelling, which json-c would lengthen. */
static json_object *write_constant(const Constant *constant)
{
    if (constant->kind == CONSTANT_BOOL)
        return json_object_new_boolean(g_str_equal(constant->text, "true"));
    if (constant->kind == CONSTANT_NUMBER)
        return json_object_new_double_s(g_ascii_strtod(constant->text, NULL), constant->text);
    return json_text(constant->text);
}

static json_object *write_string(const char *text, const Derivation *derivation, const void *object)
{
    if (text || !derivation)
        return json_text(text ? text : "");
    g_autofree char *derived = derivation->derive(object);
    return json_text(derived);
}

static json_object *write_value(const Field *field, const void *object, bool minimal)
{
    const void *value = (const char *)object + field->offset;
    switch (field->kind) {
    case FIELD_STRING:
    case FIELD_NULLABLE:
        return write_string(*(char *const *)value, field->detail, object);
    case FIELD_TYPE:
        return json_text((*(const Type *const *)value)->spelling);
    case FIELD_BOOL:
        return json_object_new_boolean(*(const bool *)value != !!(field->flags & FIELD_NEGATED));
    case FIELD_CONSTANT:
        return write_constant(value);
    case FIELD_INT:
        return json_object_new_int(*(const int *)value);
    case FIELD_UINT32:
        return json_object_new_int64(*(const guint32 *)value);
    case FIELD_INTEGER: {
        const Integer *integer = value;
        return integer->negative ? json_object_new_int64((gint64)integer->bits)
                                 : json_object_new_uint64(integer->bits);
    }
    case FIELD_CHOICE:
        return json_text(((const char *const *)field->detail)[*(const int *)value]);
    case FIELD_OBJECT:
        return mapping_write(field->detail, value, minimal);
    default:
        return write_array(field, *(GPtrArray *const *)value, minimal);
    }
}

json_object *mapping_write(const Mapping *mapping, const void *object, bool minimal)
{
    json_object *json = json_object_new_object();
    for (const Field *field = mapping->fields; field->key; field = field_after(field)) {
        const void *value = (const char *)object + field->offset;
        if ((!minimal || field->flags & FIELD_MINIMAL) && !is_left_out(field, value))
            json_set(json, field->key, write_value(field, object, minimal));
    }
    return json;
}

/* A reader's message starts as ": cause", and each caller puts its step of the path in front.
 * A NULL `json` is an absent value. */

static bool read_object(const Mapping *mapping, json_object *json, void *object, GError **error);

static bool fail_type(json_object *json, json_type type, GError **error)
{
    return fail(error, FAILURE_FILE, ": expected %s, found %s", json_type_to_name(type),
                json_type_to_name(json_object_get_type(json)));
}

static bool expect(json_object *json, json_type type, GError **error)
{
    return !json || json_object_is_type(json, type) || fail_type(json, type, error);
}

static bool read_string(json_object *json, char **value, GError **error)
{
    if (!expect(json, json_type_string, error))
        return false;
    const char *text = json ? json_object_get_string(json) : "";
    if (!g_utf8_validate_len(text, (gsize)json_object_get_string_len(json), NULL))
        return fail(error, FAILURE_FILE, ": expected UTF-8 text without NUL characters");
    text_replace(value, g_strdup(text));
    return true;
}

static bool read_type(json_object *json, const Type **type, GError **error)
{
    char *spelling = NULL;
    return read_string(json, &spelling, error) && (*type = type_take(spelling));
}

static bool read_number(const Field *field, json_object *json, void *value, GError **error)
{
    if (!expect(json, json_type_int, error))
        return false;
    gint64 number = json_object_get_int64(json);
    if (field->kind == FIELD_INTEGER) {
        *(Integer *)value = (Integer){number < 0 ? (guint64)number : json_object_get_uint64(json),
                                      number < 0, !json};
        return true;
    }
    gint64 most = field->kind == FIELD_INT ? G_MAXINT : G_MAXUINT32;
    if (number < 0 || number > most)
        return fail(error, FAILURE_FILE, ": expected a number from 0 to %" G_GINT64_FORMAT, most);
    *(guint32 *)value = (guint32)number;
    return true;
}

static bool read_constant(json_object *json, Constant *constant, GError **error)
{
    switch (json_object_get_type(json)) {
    case json_type_null:
        return true;
    case json_type_boolean:
        *constant = (Constant){CONSTANT_BOOL, g_strdup(json_object_get_string(json))};
        return true;
    case json_type_int:
    case json_type_double:
        *constant = (Constant){CONSTANT_NUMBER, g_strdup(json_object_get_string(json))};
        return isfinite(json_object_get_double(json)) ||
               fail(error, FAILURE_FILE, ": expected a finite number");
    default:
        constant->kind = CONSTANT_STRING;
        return read_string(json, &constant->text, error);
    }
}

static bool read_choice(const char *const *names, json_object *json, int *value, GError **error)
{
    if (!expect(json, json_type_string, error))
        return false;
    for (*value = 0; names[*value]; ++*value)
        if (!json || g_str_equal(names[*value], json_object_get_string(json)))
            return true;
    *value = 0;
    g_autofree char *known = g_strjoinv(", ", (char **)names + (g_strcmp0(names[0], "") == 0));
    return fail(error, FAILURE_FILE, ": expected one of %s, found '%s'", known,
                json_object_get_string(json));
}

static bool read_element(const Field *field, json_object *json, GPtrArray *elements, GError **error)
{
    const Mapping *mapping = field->detail;
    if (!json)
        return fail_type(json, mapping ? json_type_object : json_type_string, error);
    if (!mapping) {
        char *text = NULL;
        if (read_string(json, &text, error))
            g_ptr_array_add(elements, text);
        return text != NULL;
    }
    void *element = mapping_create(mapping);
    g_ptr_array_add(elements, element);
    return read_object(mapping, json, element, error);
}

static bool read_element_at(const Field *field, json_object *json, size_t index,
                            GPtrArray *elements, GError **error)
{
    if (read_element(field, json, elements, error))
        return true;
    g_prefix_error(error, "[%zu]", index);
    return false;
}

static bool read_array(const Field *field, json_object *json, GPtrArray *elements, GError **error)
{
    if (!expect(json, json_type_array, error))
        return false;
    for (size_t i = 0; i < json_object_array_length(json); i++)
        if (!read_element_at(field, json_object_array_get_idx(json, i), i, elements, error))
            return false;
    return true;
}

/* An optional one is made when it is first needed. */
static GPtrArray *array_at(const Field *field, GPtrArray **array)
{
    if (!*array)
        *array = field_array_new(field);
    return *array;
}

static bool read_value(const Field *field, json_object *json, void *value, GError **error)
{
    switch (field->kind) {
    case FIELD_STRING:
        return read_string(json, value, error);
    case FIELD_NULLABLE:
        return !json || read_string(json, value, error);
    case FIELD_TYPE:
        return (!json && field->flags & FIELD_OPTIONAL) || read_type(json, value, error);
    case FIELD_BOOL:
        *(bool *)value = json && json_object_get_boolean(json) != !!(field->flags & FIELD_NEGATED);
        return expect(json, json_type_boolean, error);
    case FIELD_INT:
    case FIELD_UINT32:
    case FIELD_INTEGER:
        return read_number(field, json, value, error);
    case FIELD_CONSTANT:
        return read_constant(json, value, error);
    case FIELD_CHOICE:
        return read_choice(field->detail, json, value, error);
    case FIELD_OBJECT:
        return read_object(field->detail, json, value, error);
    default:
        return !json || read_array(field, json, array_at(field, value), error);
    }
}

static bool read_object(const Mapping *mapping, json_object *json, void *object, GError **error)
{
    if (!expect(json, json_type_object, error))
        return false;
    for (const Field *field = mapping->fields; field->key; field = field_after(field)) {
        if (!read_value(field, json_object_object_get(json, field->key),
                        (char *)object + field->offset, error)) {
            g_prefix_error(error, ".%s", field->key);
            return false;
        }
    }
    return true;
}

bool mapping_read(const Mapping *mapping, json_object *json, void *object, const char *where,
                  GError **error)
{
    if (json ? read_object(mapping, json, object, error) : fail_type(json, json_type_object, error))
        return true;
    g_prefix_error(error, "%s", where);
    return false;
}

bool mapping_read_part(const Mapping *mapping, const char *key, size_t index, json_object *json,
                       void *object, GError **error)
{
    const Field *field = mapping->fields;
    while (field->key && !g_str_equal(field->key, key))
        field = field_after(field);
    if (!field->key || (field->kind != FIELD_STRINGS && field->kind != FIELD_OBJECTS))
        return true;
    GPtrArray *elements = array_at(field, G_STRUCT_MEMBER_P(object, field->offset));
    if (read_element_at(field, json, index, elements, error))
        return true;
    g_prefix_error(error, ".%s", key);
    return false;
}
