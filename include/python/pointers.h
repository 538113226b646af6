/* What a pointer is to Python: an object, text, a buffer or a capsule. Smart pointers count too. */
#pragma once

#include "python/type_walk.h"

Annotation *walk_pointer(TypeWalk walk, const Type *pointee);

/* Whether it is a smart pointer, a std::reference_wrapper or a std::function. */
bool type_is_handle(const PythonModule *module, const Type *type);

/* Whether it is a string, a sequence, a set or a map. */
bool type_is_copied_class(const Type *type);

/* Whether it is a shared pointer of any kind, or a plain unique_ptr. */
bool type_is_owner(const PythonModule *module, const Type *type);
Annotation *walk_handle(TypeWalk walk, const Type *type);

/* Whether C++ may not have its address, as no Python object has such a value inside. */
bool type_is_temporary(const PythonModule *module, const Type *type);

/* Whether a buffer can have items of this type. */
bool type_is_buffer_item(const Type *type);

/* Of a pointer that stands for an array. */
PythonType *python_type_of_buffer(const PythonModule *module, const Type *pointer, Role role);

bool type_is_void_pointer(const Type *type);

/* `traits` may be NULL. */
bool is_nameable_function_pointer(const Type *type, const GPtrArray *traits);

Annotation *capsule_for(const Type *pointee);

/* Of a pointer to void or to a function, which Python can only hand back. */
PythonType *python_type_of_capsule(const Type *pointer);
bool type_is_function_capsule(const PythonType *type);
