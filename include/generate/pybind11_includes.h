/* The top of a source: the headers that its text needs, and what the runtime must know of their
 * types. */
#pragma once

#include "python/binding_plan.h"

typedef struct Needs Needs;

Needs *needs_new(const BindingPlan *plan);
void needs_free(Needs *needs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Needs, needs_free)

/* Each takes NULL too. */
void need_record(Needs *needs, const Record *record);
void need_class(Needs *needs, const PythonClass *class);
void need_holder(Needs *needs, const Holder *holder);
void need_type(Needs *needs, const PythonType *type);

bool needs_print(GString *out, const Needs *needs, GError **error);
