/* What we need from libclang that its interface doesn't offer. No other file looks into its opaque
 * types, so a new version can break only this one, and internals_check() says when it has. */
#pragma once

#include <clang-c/Index.h>
#include <glib/gstdio.h>
#include <stdbool.h>

/* A number that grows as the preprocessor enters files and expands macros, and by one with each
 * byte. Each pass through a file has its own. */
guint32 location_number(CXSourceLocation location);

/* The place so many bytes on from one that no macro wrote, in the same pass through its file. */
CXSourceLocation location_plus(CXSourceLocation location, int bytes);

/* Whether a macro wrote what lies there. */
bool location_is_in_macro(CXSourceLocation location);

/* A key that two types share just if clang_equalTypes() holds. */
gpointer type_identity(CXType type);

CXTranslationUnit type_translation_unit(CXType type);

/* Whether the status is of the very file that the compiler opened. */
bool file_has_status(CXFile file, const GStatBuf *status);

/* With CXIndexOpt_SkipParsedBodiesInSession, the address of this is a CXIndexAction that skips all
 * function bodies. */
typedef struct {
    CXIndex index;
    void *parsed_bodies;
} BodilessAction;
BodilessAction bodiless_action(CXIndex index);

/* Tries all of that on a small sample. The error names libclang's version and what differs. */
bool internals_check(GError **error);
