/* Inheritance is a graph, and a reader wants a tree. This picks one line of bases for each class,
 * and lets a template stand for its instances, so that ConvNd<1, Conv1d> and ConvNd<2, Conv2d> are
 * one family. */
#pragma once

#include "model/inventory.h"

typedef struct Families Families;

Families *families_new(const Inventory *inventory);
void families_free(Families *families);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Families, families_free)

/* The names of a class's families, nearest first. `op_base` is an op's base_class, or else NULL. */
GPtrArray *families_above(const Families *families, const char *name, const char *op_base,
                          const GPtrArray *ancestors);
