#include "clang/unit.h"

#include <string.h>

#include "support/arrays.h"
#include "support/paths.h"
#include "clang/probes.h"

/* Incomplete skips the template instantiations that wait for the end of the file. The
 * preprocessing record shows the includes that a guard skipped. */
static const unsigned parse_options = CXTranslationUnit_SkipFunctionBodies |
                                      CXTranslationUnit_Incomplete | CXTranslationUnit_KeepGoing |
                                      CXTranslationUnit_DetailedPreprocessingRecord;

/* These follow the user's flags, so that they win. */
static const char *const own_flags[] = {
    "-xc++", "-w", ("-ferror-limit=" G_STRINGIFY(ERROR_LIMIT)),
    "-fno-spell-checking", /* its guesses depend on what else was included */

};

Unit *unit_parse(const UnitSpec *spec)
{
    g_autoptr(GPtrArray) flags = strings_copy(spec->flags);
    for (size_t i = 0; i < G_N_ELEMENTS(own_flags); i++)
        strings_add(flags, own_flags[i]);
    if (spec->precompiled) {
        strings_add(flags, "-include-pch");
        strings_add(flags, spec->precompiled);
    }

    g_autoptr(Unit) unit = g_new0(Unit, 1);
    unit->spec = spec;
    unit->probes = probes_new();
    unit->folders = path_memo_new();
    unit->sources = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)source_free);
    unit->index = clang_createIndex(/* excludeDeclarationsFromPCH */ 1, /* displayDiagnostics */ 0);
    struct CXUnsavedFile stub = {spec->stub_path, spec->stub_text, strlen(spec->stub_text)};
    /* Without this, a unit on top of a precompiled header is saved corrupt. */
    unsigned options = parse_options | (spec->for_saving ? CXTranslationUnit_ForSerialization : 0);
    enum CXErrorCode status =
        clang_parseTranslationUnit2(unit->index, spec->stub_path, (const char *const *)flags->pdata,
                                    (int)flags->len, &stub, 1, options, &unit->translation);
    return status == CXError_Success ? g_steal_pointer(&unit) : NULL;
}

void unit_free(Unit *unit)
{
    g_hash_table_unref(unit->sources);
    g_hash_table_unref(unit->folders);
    probes_free(unit->probes);
    clang_disposeTranslationUnit(unit->translation);
    clang_disposeIndex(unit->index);
    g_free(unit);
}

bool unit_save(const Unit *unit, const char *path)
{
    return clang_saveTranslationUnit(unit->translation, path, CXSaveTranslationUnit_None) ==
           CXSaveError_None;
}
