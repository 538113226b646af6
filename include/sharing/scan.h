/* A quick sketch of who includes whom, made without the compiler, for planning what to share. It
 * follows only unconditional includes and stops at standard headers. A mistake here costs time,
 * never a result: isolation/ checks each header against what the compiler really did. */
#pragma once

#include "flags/flag_set.h"
#include "model/diagnostic.h"

#define HEADER_LIMIT_MIB 64

typedef struct ScannedFile ScannedFile;

struct ScannedFile {
    guint index;
    char *opened_as;
    char *path;      /* resolved */
    char *directive; /* the line that includes it the way its first includer does */
    guint tokens;    /* outside any condition */
    bool is_standard, is_guarded;
    bool is_plain; /* it has no macros, conditions or huge statements, so it is safe to batch */
    const char *defect;  /* why it must not be parsed, or NULL */
    GArray *classes;     /* Name: of those that it seems to define */
    GPtrArray *includes; /* ScannedFile */
    guint stamp;         /* for walks */
};

typedef struct Scanner Scanner;

Scanner *scanner_new(const FlagSet *flag_set);
void scanner_free(Scanner *scanner);

/* The files that parsing a header enters, in order, the header and the forced includes among them.
 * The array borrows them from the scanner. */
GPtrArray *scanner_closure(Scanner *scanner, const char *header);

/* Says what is wrong with a file in a header's closure that would hang or flood the compiler. */
Diagnostic *scanner_find_defect(const GPtrArray *closure, const char *header);
