/* The one parse that reads function bodies: it finds the members of template instances that are
 * declared well, but don't compile for the instance's arguments. */
#pragma once

#include "clang/parse/parse.h"
#include "clang/query/driver.h"

typedef struct {
    char *statement; /* it may call ASKED_VALUE */
    bool fails;      /* a template that it uses has an error or no definition */
} BodyQuery;

/* Compiles each BodyQuery after the main file. Returns false if libclang refuses, or if it gave up
 * with some still unknown. */
bool bodies_ask(const MainFile *main_file, const GPtrArray *flags, GArray *statements);
