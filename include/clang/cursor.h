/* Helpers over libclang's cursors, which are its handles to nodes of the syntax tree. */
#pragma once

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

#include "support/arrays.h"

/* Copies and disposes of a libclang string: as it is, or repaired to valid UTF-8. */
char *take_bytes(CXString string);
char *take_text(CXString string);

char *cursor_name(CXCursor cursor);

/* The declaration as libclang prints it, without attributes or a body. */
char *cursor_printed(CXCursor cursor, bool with_initializer);

/* Arrays of CXCursor, in source order. */
GArray *cursor_children(CXCursor cursor);
GArray *cursor_descendants(CXCursor cursor);
GArray *cursor_subtree(CXCursor cursor); /* itself, and then its descendants */

/* What the first call within it calls, or null. */
CXCursor cursor_first_callee(CXCursor cursor);

/* Runs the body with `const CXCursor *child` pointing at each child. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name. */
#define FOR_EACH_CHILD(child, cursor)                                                              \
    for (g_autoptr(GArray) child##_all = cursor_children(cursor); child##_all;                     \
         g_array_unref(g_steal_pointer(&child##_all)))                                             \
        FOR_EACH_VALUE (const CXCursor, child, child##_all)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Those of an instantiated template too, which has no children. */
GArray *cursor_fields(CXCursor class);

CXType cursor_canonical_type(CXCursor cursor);

/* What a using-declaration brings in, each by its first declaration; empty for another cursor. */
GArray *cursor_using_targets(CXCursor using);

/* A class, struct or union, or a template of one. */
bool cursor_is_class(CXCursor cursor);

/* Of any kind but a destructor, or a template of one. */
bool cursor_is_function(CXCursor cursor);

bool cursor_is_operator(CXCursor function);

/* The namespace around it, past any classes; null for the global one. */
CXCursor cursor_namespace(CXCursor cursor);

/* A typedef, an alias or a using-declaration. */
bool cursor_is_alias(CXCursor cursor);

/* Whether it is written within a class template, and not part of an instance. */
bool cursor_is_in_template(CXCursor cursor);

bool cursor_is_template_parameter(CXCursor cursor);

/* An `extern "C++" { }` block, which opens no scope. */
bool cursor_is_linkage_block(CXCursor cursor);

/* Whether it has no name of its own. libclang's spelling of that differs between versions. */
bool cursor_is_unnamed(CXCursor cursor);

/* The namespace, class or enum that it is a member of; null at global scope. */
CXCursor cursor_scope(CXCursor cursor);

/* Whether it is not private or protected. */
bool cursor_is_public(CXCursor cursor);
bool cursor_is_protected(CXCursor cursor);

/* Whether code at global scope may name it: it and all its scopes are public. */
bool cursor_is_accessible(CXCursor cursor);

/* The definition that a class's members are written in. For an instantiated template, which has
 * no children, that is the template's. Null for a class that is only declared. */
CXCursor cursor_written_definition(CXCursor record);

/* A scoped enum in a template is instantiated only when used; until then, this is the template's.
 */
CXCursor cursor_enum_definition(CXCursor enumeration);

/* The class or enum that a type is, or the template that it is an instance of; else null. */
CXCursor type_entity(CXType type);

/* What is left without any pointers and references. */
CXType type_pointed_at(CXType type);

/* The type and its parts, through pointers, arrays, functions and template arguments, but not
 * through typedefs: an array of CXType. `vector<Shape *>` holds `Shape *`, which holds `Shape`. */
GArray *type_components(CXType type);

/* The class template that an alias template stands for; else null. */
CXCursor alias_template_target(CXCursor alias_template);

/* Whether it still has the `auto` of an instance's function that nothing has called. */
bool type_is_undeduced(CXType type);

/* A hash table whose keys are cursors. Look one up by its address. */
GHashTable *cursor_map_new(GDestroyNotify free_value);
void cursor_map_insert(GHashTable *map, CXCursor cursor, void *value);

/* A hash set of cursors. */
GHashTable *cursor_set_new(void);
bool cursor_set_add(GHashTable *set, CXCursor cursor);
