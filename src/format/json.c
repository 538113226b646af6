#include "format/json.h"

#include <string.h>

#include "support/failure.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

enum {
    COMPACT = JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE,
    INDENTED = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE,
};

typedef struct {
    const GString *text;
    const char *name;
    size_t offset;
} Source;

/* The keys are short, and the default hash is slow to start. */
__attribute__((constructor)) static void choose_fast_hash(void)
{
    json_global_set_string_hash(JSON_C_STR_HASH_PERLLIKE);
}

static bool fail_here(const Source *source, const char *path, const char *cause, GError **error)
{
    size_t line = 1;
    for (size_t i = 0; i < MIN(source->offset, source->text->len); i++)
        line += source->text->str[i] == '\n';
    return fail(error, FAILURE_FILE, "%s:%zu: %s: %s", source->name, line, path, cause);
}

static char peek(Source *source)
{
    source->offset += strspn(source->text->str + source->offset, " \t\r\n");
    return source->text->str[source->offset];
}

static bool take(Source *source, char expected)
{
    bool found = peek(source) == expected;
    source->offset += found;
    return found;
}

static bool expect_end(Source *source, GError **error)
{
    peek(source);
    return source->offset == source->text->len ||
           fail_here(source, "$", "not valid JSON: text after the end", error);
}

/* JSON's null is a NULL `value`. */
static bool parse_value(Source *source, const char *path, json_object **value, GError **error)
{
    g_autoptr(json_tokener) tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_ALLOW_TRAILING_CHARS);
    /* The final NUL is passed too: it tells json-c that no more text will come. */
    *value = json_tokener_parse_ex(tokener, source->text->str + source->offset,
                                   (int)(source->text->len - source->offset + 1));
    enum json_tokener_error status = json_tokener_get_error(tokener);
    source->offset = MIN(source->offset + json_tokener_get_parse_end(tokener), source->text->len);
    if (status == json_tokener_success)
        return true;
    g_autofree char *cause = g_strconcat("not valid JSON: ", json_tokener_error_desc(status), NULL);
    return fail_here(source, path, cause, error);
}

json_object *json_parse(const GString *text, const char *name, GError **error)
{
    Source source = {text, name, 0};
    g_autoptr(json_object) value = NULL;
    if (!parse_value(&source, "$", &value, error) || !expect_end(&source, error))
        return NULL;
    if (!value)
        fail_here(&source, "$", "expected a value, found null", error);
    return g_steal_pointer(&value);
}

/* These two don't say what is wrong. */

static bool take_parts(Source *source, const char *key, JsonPartReader read, void *data)
{
    if (take(source, ']'))
        return true;
    size_t index = 0;
    do {
        g_autoptr(json_object) part = NULL;
        if (!parse_value(source, "", &part, NULL))
            return false;
        read(key, part, index++, data);
    } while (take(source, ','));
    return take(source, ']');
}

static json_object *take_object(Source *source, JsonPartReader read_part, void *data)
{
    if (!take(source, '{'))
        return NULL;
    g_autoptr(json_object) object = json_object_new_object();
    do {
        g_autoptr(json_object) key = NULL;
        if (peek(source) != '"' || !parse_value(source, "", &key, NULL) || !take(source, ':'))
            return NULL;
        json_object *value = take(source, '[') ? json_object_new_array() : NULL;
        bool is_valid = value ? take_parts(source, json_object_get_string(key), read_part, data)
                              : parse_value(source, "", &value, NULL);
        json_object_object_add(object, json_object_get_string(key), value);
        if (!is_valid)
            return NULL;
    } while (take(source, ','));
    return take(source, '}') ? g_steal_pointer(&object) : NULL;
}

/* What is not an object with members is left to json-c, which also words the errors. */
static bool parse_in_parts(Source *source, const char *path, JsonPartReader read_part, void *data,
                           json_object **value, GError **error)
{
    size_t start = source->offset;
    *value = read_part ? take_object(source, read_part, data) : NULL;
    if (*value)
        return true;
    source->offset = start;
    return parse_value(source, path, value, error);
}

bool json_parse_array(const GString *text, const char *name, JsonElementReader read,
                      JsonPartReader read_part, void *data, GError **error)
{
    Source source = {text, name, 0};
    if (!take(&source, '['))
        return fail_here(&source, "$", "expected a JSON array", error);
    if (take(&source, ']'))
        return expect_end(&source, error);
    for (size_t index = 0;; index++) {
        g_autofree char *path = g_strdup_printf("$[%zu]", index);
        g_autoptr(json_object) element = NULL;
        if (!parse_in_parts(&source, path, read_part, data, &element, error) ||
            !read(element, index, data, error))
            return false;
        if (take(&source, ']'))
            return expect_end(&source, error);
        if (!take(&source, ','))
            return fail_here(&source, path, "not valid JSON: expected ',' or ']'", error);
    }
}

GString *json_print(json_object *value)
{
    GString *out = g_string_new(NULL);
    g_string_append(out, json_object_to_json_string_ext(value, INDENTED));
    g_string_append_c(out, '\n');
    return out;
}

void json_print_line(GString *out, json_object *value)
{
    g_string_append(out, json_object_to_json_string_ext(value, COMPACT));
    g_string_append_c(out, '\n');
}

void json_print_element(GString *out, json_object *element)
{
    /* Printed within an array of its own, it comes out indented. */
    g_autoptr(json_object) array = json_object_new_array();
    json_object_array_add(array, element);
    size_t length = 0;
    const char *text = json_object_to_json_string_length(array, INDENTED, &length);
    g_string_append_c(out, out->len ? ',' : '[');
    g_string_append_len(out, text + strlen("["), (gssize)(length - strlen("[\n]")));
}

void json_print_array_end(GString *out)
{
    g_string_append(out, out->len ? "\n]\n" : "[]\n");
}

void json_set(json_object *object, const char *key, json_object *value)
{
    json_object_object_add_ex(object, key, value, JSON_C_OBJECT_ADD_CONSTANT_KEY);
}

void json_set_string(json_object *object, const char *key, const char *text)
{
    json_set(object, key, json_text(text));
}

json_object *json_text(const char *text)
{
    if (g_utf8_validate(text, -1, NULL))
        return json_object_new_string(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_object_new_string(valid);
}
