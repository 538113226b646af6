/* Spells types and names so that they compile at global scope. */
#pragma once

#include "clang/cursor.h"

/* With typedefs kept. `context` is the declaration that the type is written in. Sets
 * `*inaccessible`, if given, when the spelling has to name a private or unnamed type. */
char *type_spell(CXType type, CXCursor context, bool *inaccessible);

/* The same for a member of `class`, which may have made a protected name public. */
char *type_spell_in(CXType type, CXCursor context, CXCursor class, bool *inaccessible);

char *type_spell_canonical(CXType type);

/* The same, but a template's value that libclang can't print is taken from `context`, as it is
 * written there. */
char *type_spell_resolved(CXType type, CXCursor context);

/* The type that an alias names, as the scope that declares that type spells it; NULL if
 * code at global scope may not. */
char *alias_target_spell(CXCursor alias);

/* The qualified name of a declaration; "" for a null cursor. */
char *qualified_name_of(CXCursor declaration);

/* The qualified names of the inline namespaces in that name, outermost first. */
GPtrArray *inline_namespaces_of(CXCursor declaration);

/* Appends those of them that `names` lacks. */
void inline_namespaces_add(CXCursor declaration, GPtrArray *names);

/* A name for it that code at global scope may use, or NULL. See using_declared.h for the others. */
char *public_name_of(CXCursor declaration, CXCursor class, CXCursor context);

/* The qualified name of a type that a using-declaration brought in, or NULL for other types. */
char *type_used_name(CXType type);

/* The text of an instantiated class template's argument. */
char *template_argument_spell(CXType instance, unsigned index);
