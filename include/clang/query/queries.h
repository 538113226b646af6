/* The particular queries that the reader puts to the compiler. driver.h says how they work. */
#pragma once

#include "clang/query/driver.h"

/* An ASKED_VALUE of each argument's type, as a list. */
char *asked_values_for(const Function *function);

/* Whether the class can be made from values of the constructor's argument types. */
bool ask_constructible(Unit *unit, const char *class_name, const Function *constructor);

/* Bits for the Operations that a class forbids, and this one. */
#define HAS_VIRTUAL_DESTRUCTOR (1U << OPERATION_COUNT)
guint ask_special_members(Unit *unit, const char *class_name);

/* Sets `*chosen` to the constructor that those values select, or to null if there is none. Returns
 * false if that isn't known yet. */
bool ask_constructor(Unit *unit, const char *class_name, const Function *constructor,
                     CXCursor *chosen);

/* The one that they select in `Class object = {values}`, or null. */
CXCursor ask_constructor_of_list(Unit *unit, const char *class_name, const Function *constructor);

/* Whether this conversion function turns an object of the class into the type implicitly. */
bool ask_converts(Unit *unit, const char *class_name, const char *type, CXCursor declaration);

/* Whether `base` is a public base of the class. */
bool ask_derived(Unit *unit, const char *class_name, const char *base);

/* Whether the expression compiles at global scope as a default for the type, or as a member's
 * initializer, which is all that an array can have. It must use `function`, unless that is
 * null, and not an overload in its place. */
bool ask_default(Unit *unit, const char *type, const char *expression, bool as_member,
                 CXCursor function);

/* Declares a constexpr variable of the type, and one more for each of `expressions`, which call
 * the first ASKED_CONSTANT. Returns their cursors, or NULL if any is no constant. */
#define ASKED_CONSTANT OWN_PREFIX "constant"
GArray *ask_constants(Unit *unit, const char *type, const char *expression,
                      const char *const *expressions);

/* What a qualified name, perhaps from a using-declaration, stands for; NULL if it is no type. */
char *ask_type(Unit *unit, const char *name);

/* The same for a class, whose canonical name it returns. */
char *ask_class(Unit *unit, const char *name);

/* An enumerator's value, which is unknown if 64 bits can't hold it. */
Integer ask_value(Unit *unit, const char *enumeration, const char *enumerator);

/* Whether it compiles. From then on, the AST has its definition. */
bool ask_to_instantiate(Unit *unit, const char *instance);

/* Whether a template instance would compile if this class in its arguments were incomplete. */
bool ask_instantiable_without(Unit *unit, const char *instance, const char *class);

/* The canonical type that a spelling stands for, whichever files declare its names; else invalid.
 */
CXType ask_meaning(Unit *unit, const char *type);

/* The class that a type's name stands for when it is written in a namespace; else invalid. */
CXType ask_class_in(Unit *unit, const char *scope, const char *name);

/* Whether calling the method on an object of the class, with values of its own argument types,
 * picks this declaration. A free function has no class. */
bool ask_calls(Unit *unit, const char *class_name, const Function *method, CXCursor declaration);

/* Whether a constructor template makes the class from a value of this type, implicitly. The type
 * may name STRANGER. */
bool ask_template_converts(Unit *unit, const char *class_name, const char *source);

/* Whether the class has an `operator->`. */
bool ask_has_arrow(Unit *unit, const char *class_name);

/* Using-declarations that lead to the class's constructors and to its members of these names, as an
 * array of CXCursor. */
GArray *ask_members(Unit *unit, const char *class_name, const GPtrArray *names);

/* Wraps a line, so that its names are looked up as they are where the declaration stands. */
void put_in_namespaces_of(CXCursor declaration, GString *line);
