/* The defaults of variables: parameters, fields and static data members. */
#pragma once

#include "clang/read/reader.h"

/* A default as it was found, for qualify.c and constants.c to work on. */
typedef struct {
    CXCursor declaration;  /* whose default it is; its class supplies any template arguments */
    CXCursor class;        /* the one that is being read, which may only inherit the declaration */
    CXCursor owner;        /* see default_owner() */
    CXCursor value;        /* null for a bit-field */
    const char *type;      /* the declaration's */
    bool is_direct;        /* `T x{1}`, which may use an explicit constructor */
    const GArray *tokens;  /* Token, followed by a TOKEN_END */
    const char *file_text; /* the file that the tokens point into; NULL if they were printed */
} Default;

/* Sets has_default, and all else that a Variable says of it. `type` must be set. */
void default_read(Reader *reader, CXCursor declaration, Variable *variable);
