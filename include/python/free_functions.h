/* What a module has outside its classes: functions, constants and variables. */
#pragma once

#include "python/members.h"

/* Those of one scope, which may be a class if they are the values of its unnamed enums. */
typedef struct {
    GPtrArray *functions; /* PythonMethod */
    GPtrArray *constants; /* PythonField: the variables too */
} ScopeContents;

/* PythonClass -> ClassOperators. */
GHashTable *free_operators_by_class(const BoundTypes *bound_types);

/* Scope -> ScopeContents. It binds all but those operators. */
GHashTable *scope_contents_new(const Binding *binding);
