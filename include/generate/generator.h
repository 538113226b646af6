/* A generator turns a catalog of ops into files. Each lives in the file of its name. */
#pragma once

#include "generate/folder.h"
#include "model/catalog.h"
#include "model/registry.h"
#include "python/options.h"

/* What the user asked for. Each is NULL or 0 where it was not given. */
typedef struct {
    const char *module;
    const char *function;
    const char *cpp_namespace;
    const Registry *registry;
    PythonOptions python;
    guint units;
    bool verbose, quiet;
} GeneratorOptions;

typedef struct {
    const char *name;
    const char *summary;
    const char *comment_open, *comment_close; /* for the banner */
    bool for_python;                          /* it needs a full document */
    /* Adds files to the folder, and Diagnostics to `warnings`. */
    bool (*generate)(const Catalog *catalog, const GeneratorOptions *options, Folder *folder,
                     GPtrArray *warnings, GError **error);
} Generator;

extern const Generator pybind11_generator;
extern const Generator pyi_generator;
extern const Generator cpp_generator;
extern const Generator markdown_generator;
