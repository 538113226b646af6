/* JSON text in and out, through json-c. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* Parses one whole JSON text, strictly. `name` names it in messages. */
json_object *json_parse(const GString *text, const char *name, GError **error);

/* Takes one element of an array, which it may not keep. */
typedef bool (*JsonElementReader)(json_object *element, size_t index, void *data, GError **error);

/* Takes one element of the array that an object has under the key, and may not keep it either. */
typedef void (*JsonPartReader)(const char *key, json_object *part, size_t index, void *data);

/* Parses a top-level array one element at a time, so that only one is in memory as a tree. Unless
 * `read_part` is NULL, it first gets what an element has in its own arrays, which `read` then finds
 * empty. Trees so small stay in the processor's cache, and that saves a third of the time. */
bool json_parse_array(const GString *text, const char *name, JsonElementReader read,
                      JsonPartReader read_part, void *data, GError **error);

/* The value and a newline: indented in a new text, or appended on one line. */
GString *json_print(json_object *value);
void json_print_line(GString *out, json_object *value);

/* Prints a top-level array one element at a time. `out` starts empty; the element is consumed. */
void json_print_element(GString *out, json_object *element);
void json_print_array_end(GString *out);

/* Adds a member whose key is a string literal. */
void json_set(json_object *object, const char *key, json_object *value);
void json_set_string(json_object *object, const char *key, const char *text);

/* A string value, repaired to valid UTF-8, as json-c would write bad bytes unchanged. */
json_object *json_text(const char *text);
