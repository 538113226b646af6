/* What the field's usual words say about a folder, a namespace, a class or a method. They only
 * break ties and order the search: the compiler has the last word. */
#pragma once

#include <stdbool.h>

/* From 0 to 1: how surely a name that ends in this word, singular or plural, is about ops. */
double op_likeness(const char *name);

/* The same for a folder or a namespace. "nodes" may hold ops, but "node" is about one thing. */
double home_likeness(const char *name);

/* Whether the names end in the same word, but for a plural. */
bool end_alike(const char *a, const char *b);

/* Of a base's name: its subclasses are exceptions or type traits. */
bool suggests_no_ops(const char *name);

/* Of a folder's name. */
bool names_a_build_tree(const char *name);
bool names_other_code(const char *name); /* tests, examples, tools and third parties' */

bool names_a_build_file(const char *name);

/* Of a method's name. */
bool suggests_building(const char *name);
bool suggests_running(const char *name);
