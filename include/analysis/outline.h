/* The parts of a class that reports list, in the same way each. Every array borrows from the class.
 */
#pragma once

#include "model/model.h"

/* Its Functions of one role. Constructors that are no way to build it are left out: see
 * class_makers(). */
GPtrArray *outline_functions(const Class *class, FunctionRole role);

/* Those of these makers that tables list as constructors: all but the factories. */
GPtrArray *outline_constructors(const GPtrArray *makers);

/* Its methods that give a constant. */
GPtrArray *outline_constant_methods(const Class *class);

/* The texts that its static methods and constants give. A library's own name for an op is among
 * them, as "tosa.conv2d" is. */
GPtrArray *outline_labels(const Class *class);

/* Its fields, less those that its initializer lists. */
GPtrArray *outline_fields(const Class *class);

/* The names of the main base, of that one's first base, and so on. */
GPtrArray *outline_lineage(const char *main_base, const GPtrArray *ancestors);

/* Whether a base is made for this class alone, as Cloneable<Pool> is for Pool. */
bool base_is_mixin(const char *base, const char *class_name);

/* The names of its public bases, less the mix-ins that are neither direct nor in its lineage. An
 * MLIR op has twenty of those. */
GPtrArray *outline_bases(const Class *class);

/* How many of a maker's first arguments say nothing about the op. A static builder has no object,
 * so it writes through the references that it starts with, and the library passes those. */
guint maker_context_count(const Function *maker);
