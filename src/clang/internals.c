#include "clang/internals.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/failure.h"
#include "clang/cursor.h"
#include "clang/source.h"

#define MACRO_LOCATION_BIT (1U << 31)

guint32 location_number(CXSourceLocation location)
{
    return location.int_data & ~MACRO_LOCATION_BIT;
}

CXSourceLocation location_plus(CXSourceLocation location, int bytes)
{
    location.int_data += (unsigned)bytes;
    return location;
}

bool location_is_in_macro(CXSourceLocation location)
{
    return location.int_data & MACRO_LOCATION_BIT;
}

gpointer type_identity(CXType type)
{
    return type.data[0];
}

CXTranslationUnit type_translation_unit(CXType type)
{
    return type.data[1];
}

bool file_has_status(CXFile file, const GStatBuf *status)
{
    CXFileUniqueID opened = {0};
    clang_getFileUniqueID(file, &opened);
    return status->st_dev == opened.data[0] && status->st_ino == opened.data[1];
}

/* The indexer skips the bodies that an action's list names as parsed before, and with no list it
 * skips them all. No call makes an action without a list. */
BodilessAction bodiless_action(CXIndex index)
{
    return (BodilessAction){index, NULL};
}

/* The check */

static const char sample[] = "#define MADE made\n"
                             "int first, second; long MADE; void skipped() { error; }\n";
enum {
    FIRST,
    SECOND,
    MADE,
    SKIPPED,
    SAMPLE_DECLARATIONS
};

/* These spare the search for a toolchain and the built-in macros, which take most of the time. */
static const char *const sample_flags[] = {"-xc++", "--target=wasm32", "-nostdinc", "-undef"};

static const char *compare_sample(CXTranslationUnit translation, const char *path)
{
    g_autoptr(GArray) all = cursor_children(clang_getTranslationUnitCursor(translation));
    if (all->len != SAMPLE_DECLARATIONS || clang_getNumDiagnostics(translation))
        return "the indexer's skipping of function bodies";
    CXSourceLocation at[SAMPLE_DECLARATIONS];
    CXType types[SAMPLE_DECLARATIONS];
    for (guint i = 0; i < all->len; i++) {
        at[i] = clang_getCursorLocation(g_array_index(all, CXCursor, i));
        types[i] = clang_getCursorType(g_array_index(all, CXCursor, i));
    }
    if (location_number(at[SECOND]) - location_number(at[FIRST]) != strlen("first, ") ||
        location_number(at[MADE]) <= location_number(at[SKIPPED]) ||
        location_is_in_macro(at[FIRST]) || !location_is_in_macro(at[MADE]))
        return "the layout of CXSourceLocation";
    if (type_identity(types[FIRST]) != type_identity(types[SECOND]) ||
        type_identity(types[FIRST]) == type_identity(types[MADE]) ||
        type_translation_unit(types[FIRST]) != translation)
        return "the layout of CXType";
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !file_has_status(clang_getFile(translation, path), &status))
        return "the layout of CXFileUniqueID";
    return NULL;
}

/* Returns what differs, or NULL. */
static const char *find_difference(CXIndex index, const char *path)
{
    BodilessAction *real = clang_IndexAction_create(index), forged = bodiless_action(index);
    bool is_alike = real->index == index && real->parsed_bodies;
    clang_IndexAction_dispose(real);
    if (!is_alike)
        return "the layout of CXIndexAction";
    CXTranslationUnit translation = NULL;
    clang_indexSourceFile(&forged, NULL, &(IndexerCallbacks){0}, sizeof(IndexerCallbacks),
                          CXIndexOpt_SkipParsedBodiesInSession, path, sample_flags,
                          G_N_ELEMENTS(sample_flags), NULL, 0, &translation, 0);
    const char *difference = translation ? compare_sample(translation, path)
                                         : "the reading of a file in " MEMORY_FILE_FOLDER;
    clang_disposeTranslationUnit(translation);
    return difference;
}

bool internals_check(GError **error)
{
    int file = memfd_create("opextract", MFD_CLOEXEC);
    (void)!write(file, sample, strlen(sample));
    g_autofree char *path = g_strdup_printf(MEMORY_FILE_FOLDER "%d", file);
    CXIndex index = clang_createIndex(0, 0);
    const char *difference = find_difference(index, path);
    clang_disposeIndex(index);
    close(file);
    g_autofree char *version = take_text(clang_getClangVersion());
    return !difference ||
           fail(error, FAILURE_FILE, "cannot use libclang (%s): %s is not what opextract relies on",
                version, difference);
}
