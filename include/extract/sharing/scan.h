/* A quick sketch of who includes whom, made without the compiler. It follows only unconditional
 * includes, and stops at the system's own libraries. It serves to plan what is precompiled, where a
 * mistake costs time but never a result, and to find files that would hang the compiler. */
#pragma once

#include "flags/flag_set.h"
#include "model/diagnostic.h"
#include "model/header.h"

#define HEADER_LIMIT_MIB 64

typedef struct ScannedFile ScannedFile;

struct ScannedFile {
    char *path;      /* resolved */
    char *opened_as; /* by its first includer */
    char *name;      /* that finds it as <name>, or NULL */
    size_t size;
    bool is_guarded;
    bool is_opaque;       /* it belongs to the system, and isn't read */
    const char *defect;   /* why it must not be parsed, or NULL */
    GPtrArray *includes;  /* ScannedFile */
    guint leading;        /* how many of those precede all of its own code and macros */
    GPtrArray *includers; /* ScannedFile */
};

typedef struct Scanner Scanner;

/* `headers` holds all the requested Headers that have these flags. */
Scanner *scanner_new(const FlagSet *flag_set, const GPtrArray *headers);
void scanner_free(Scanner *scanner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scanner, scanner_free)

/* Scans a header or a forced include, and all that it includes. NULL if there is no such file. */
const ScannedFile *scanner_add(Scanner *scanner, const char *name);

/* Maps each file so far that includes one of `targets`, however indirectly, to that one. The
 * targets map to themselves. */
GHashTable *scanner_find_includers(const GPtrArray *targets);

/* The files so far that have a defect. */
GPtrArray *scanner_defective_files(const Scanner *scanner);
