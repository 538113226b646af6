/* Loops and small helpers over GLib's arrays. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name. */

/* Runs the body with `Type *item` set to each element of a GPtrArray, which may be NULL. */
#define FOR_EACH(Type, item, array)                                                                \
    for (Type * item, **item##_at = (array) ? (Type **)(array)->pdata : NULL;                      \
         item##_at && item##_at < (Type **)(array)->pdata + (array)->len && (item = *item##_at);   \
         item##_at++)

/* Runs the body with `Type *item` pointing at each element of a GArray. */
#define FOR_EACH_VALUE(Type, item, array)                                                          \
    for (Type *item = (Type *)(void *)(array)->data;                                               \
         item && item < (Type *)(void *)(array)->data + (array)->len; item++)

/* NOLINTEND(bugprone-macro-parentheses) */

/* The array of a FOR_EACH loop must not grow in its body, nor hold NULL. */

#define ARRAY_OF(free_element) g_ptr_array_new_with_free_func((GDestroyNotify)(free_element))

/* An array that owns its strings. */
GPtrArray *strings_new(void);
GPtrArray *strings_copy(const GPtrArray *strings);
void strings_add(GPtrArray *strings, const char *string);
void strings_extend(GPtrArray *strings, const GPtrArray *more);
bool strings_contain(const GPtrArray *strings, const char *string);
char *strings_join(const GPtrArray *strings, const char *separator);
void strings_sort(GPtrArray *strings);

/* A hash set that owns its strings. */
GHashTable *string_set_new(void);
/* Adds a copy, and returns whether the string is new. */
bool string_set_add(GHashTable *set, const char *string);
/* Adds underscores to the name until the set lacks it, adds it there, and returns a copy. */
char *string_set_claim(GHashTable *taken, const char *name);

/* A table of string -> array of borrowed items. Adding an item returns its array. */
GHashTable *groups_new(void);
GPtrArray *groups_add(GHashTable *groups, const char *key, void *item);

/* Moves every element to the end of `to`, and leaves `from` empty. */
void array_move(GPtrArray *from, GPtrArray *to);

/* Removes the elements that fail the test, and keeps the others in order. */
void array_filter(GPtrArray *array, bool (*keeps)(const void *element, void *data), void *data);
