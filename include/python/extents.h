/* How many values a pointer argument leads to. Names are all that tell a count from any other
 * integer, so a doubt leaves the pointer alone. */
#pragma once

#include "python/module.h"

/* NULL unless it is a pointer or an array. */
const Type *pointee_of(const Variable *argument);

/* Whether the function can set a pointer through it, as through a `T **` or a `T *&`. If so, that
 * is `pointer`, which borrows from the argument. */
bool pointer_behind(const Variable *argument, Variable *pointer);

/* The array of numbers that it is a reference to, as in `double (&rgb)[3]`; or NULL. */
const Type *referred_array(const Variable *argument);

/* Whether it points at numbers or bytes; at pointers to characters; at pointers to numbers. */
bool points_at_items(const Variable *argument);
bool points_at_texts(const Variable *argument);
bool points_at_rows(const Variable *argument);

bool points_at_bytes(const Variable *argument);

/* Whether it is const wchar_t, char16_t or char32_t. */
bool type_is_wide_text(const Type *pointee);

/* At any of those, or at objects that an array could hold. */
bool can_be_buffer(const PythonModule *module, const Variable *argument);

bool argument_is_integer(const Variable *argument);

/* As a plural does. `name` may be NULL. */
bool name_suggests_many(const char *name);

/* `words` is as for name_has_word(). */
bool argument_is_named(const Variable *argument, const char *words);

/* Whether its name suggests that it frees the memory that it is given. */
bool may_free_buffers(const Function *function);

/* Whether an argument is a pointer that the next one counts. */
bool arguments_are_buffer(const PythonModule *module, const Function *function, guint index);

/* The same for what C++ passes to a callback, which must be const. */
bool callback_arguments_are_buffer(const PythonModule *module, const Function *callee, guint index);

/* Whether a callback's argument is a `void *` that nothing shows to be memory. */
bool callback_argument_is_opaque(const Function *callee, guint index);

/* Whether it is `argc`, and the next one `argv`. */
bool arguments_are_command_line(const Function *function, guint index);

/* Whether each of what the count counts may take several items, as a frame of stereo sound does.
 * `class` is the function's, or NULL. */
bool counts_groups(const Class *class, const Variable *pointer, const Variable *count);

/* Whether it may point at the end of what the one before it starts. */
bool may_end_range(const Function *function, guint index);

/* For a pointer to a string, a container or a smart pointer, which is most often to one. */
bool may_point_at_several(const Function *function, const Variable *pointer);

/* As in `query_int(int *value)` and `open(Database **result)`. */
bool points_at_one(const Function *function, const Variable *argument);

/* These only guess. A count is an argument's name or a number, or NULL if nothing suggests one. */
bool seems_to_be_array(const PythonModule *module, const Function *function,
                       const Variable *pointer);
const Variable *likely_own_count(const Function *function, const Variable *pointer);
char *likely_count(const PythonModule *module, const Function *function, const Variable *pointer);
