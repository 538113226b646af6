/* A finished unit takes no more text, so each query to the compiler would mean parsing it all
 * again. libclang's indexer avoids that, as it calls back with a usable AST while the parse is
 * still under way. The main file ends like this:
 *
 *     int opextract_pause;            the callback reads the unit, and writes its queries to...
 *     #include "/proc/self/fd/7"      ...a file in memory that the compiler has yet to open,
 *
 * and that file ends the same way, for as long as there are new queries. */
#include "clang/parse/unit.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/arrays.h"
#include "support/identity.h"
#include "support/paths.h"
#include "support/text.h"
#include "clang/internals.h"
#include "clang/query/driver.h"

#define PAUSE "opextract_pause"

/* Incomplete skips the template instantiations that wait for the end of the file. The
 * preprocessing record shows the includes that a guard skipped. */
static const unsigned parse_options = CXTranslationUnit_SkipFunctionBodies |
                                      CXTranslationUnit_Incomplete | CXTranslationUnit_KeepGoing |
                                      CXTranslationUnit_DetailedPreprocessingRecord;

/* These follow the user's flags, so that they win. Queries that fail are errors too, so Clang's
 * own limit lies far above ERROR_LIMIT. */
static const char *const own_flags[] = {
    "-xc++",
    "-w",
    "-Wno-fatal-errors",
    "-ferror-limit=100000",
    "-fno-spell-checking",                /* its guesses depend on what else was included */
    "-fpch-validate-input-files-content", /* or a file that is merely touched would spoil one */
};

/* A missing include is a fatal error, after which the compiler answers no queries about any
 * header. While it lists dependencies with -MG, it carries on in silence instead, and
 * record_reader.c finds the includes that led nowhere. */
static const char *const carry_on_flags[] = {"-MG", "-dependency-file", "/dev/null", "-MT",
                                             "unused"};

typedef struct {
    const UnitSpec *spec;
    Unit *unit;
    GArray *files;   /* int: kept open, as the compiler knows a file by its inode */
    char *next_path; /* of the latest, which is still empty */
    bool was_read;
} Session;

/* Returns its path. */
static char *add_memory_file(const Session *session)
{
    int file = memfd_create("opextract", MFD_CLOEXEC);
    g_array_append_val(session->files, file);
    return g_strdup_printf(MEMORY_FILE_FOLDER "%d", file);
}

/* Fills the latest file. The empty namespace keeps the parser, which looks ahead, from reaching the
 * #include before the pause. If writing fails, queries stay open, and the reader reports that. */
static void write_with_pause(Session *session, GString *text)
{
    int file = g_array_index(session->files, int, session->files->len - 1);
    text_replace(&session->next_path, add_memory_file(session));
    g_string_append_printf(text,
                           "extern int " PAUSE ";\nnamespace " SCOPE_MARK " {}\n#include \"%s\"\n",
                           session->next_path);
    (void)!write(file, text->str, text->len);
}

/* After one, such as endless recursion, the indexer reports no errors and instantiates nothing. */
static bool has_fatal_error(const Unit *unit)
{
    bool is_fatal = false;
    for (unsigned i = clang_getNumDiagnostics(unit->translation); i > 0 && !is_fatal; i--) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit->translation, i - 1);
        is_fatal = clang_getDiagnosticSeverity(diagnostic) == CXDiagnostic_Fatal;
        clang_disposeDiagnostic(diagnostic);
    }
    return is_fatal;
}

static void pause_to_read(Session *session)
{
    Unit *unit = session->unit;
    if (has_fatal_error(unit))
        return;
    queries_take_results(unit->queries, unit->translation);
    session->spec->read(session->spec->data, unit);
    session->was_read = true;

    g_autoptr(GString) text = g_string_new(NULL);
    if (queries_pose(unit->queries, session->next_path, text))
        write_with_pause(session, text);
}

static void on_declaration(CXClientData data, const CXIdxDeclInfo *declaration)
{
    Session *session = data;
    const char *name = declaration->entityInfo->name;
    if (!name || !g_str_has_prefix(name, OWN_PREFIX))
        return;
    session->unit->translation = clang_Cursor_getTranslationUnit(declaration->cursor);
    if (!g_str_equal(name, PAUSE))
        queries_note_declaration(session->unit->queries, name, declaration->cursor);
    else if (declaration->semanticContainer->cursor.kind == CXCursor_TranslationUnit)
        pause_to_read(session);
}

static CXIdxClientFile on_include(CXClientData data, const CXIdxIncludedFileInfo *include)
{
    const UnitSpec *spec = ((const Session *)data)->spec;
    spec->on_include(spec->data, include->filename);
    return NULL;
}

/* The indexer frees a file that it is given as text twice, so the main file is a file in memory
 * too. */
static bool run_indexer(Session *session, const GPtrArray *flags)
{
    Unit *unit = session->unit;
    unit->main_opened_as = add_memory_file(session);
    g_autoptr(GString) text = g_string_new(session->spec->main_text);
    write_with_pause(session, text);
    IndexerCallbacks callbacks = {.indexDeclaration = on_declaration, .ppIncludedFile = on_include};
    CXTranslationUnit translation = NULL;
    BodilessAction action = bodiless_action(unit->index);
    clang_indexSourceFile(&action, session, &callbacks, sizeof callbacks,
                          CXIndexOpt_SkipParsedBodiesInSession, unit->main_opened_as,
                          (const char *const *)flags->pdata, (int)flags->len, NULL, 0, &translation,
                          parse_options);
    unit->translation = translation;
    return translation != NULL;
}

static bool run_parser(Unit *unit, const UnitSpec *spec, const GPtrArray *flags)
{
    clang_disposeTranslationUnit(g_steal_pointer(&unit->translation));
    if (!spec->read)
        unit->main_opened_as = g_strdup(SAVED_MAIN_FILE);
    const char *path = spec->read ? spec->main_path : unit->main_opened_as;
    struct CXUnsavedFile main_file = {path, spec->main_text, strlen(spec->main_text)};
    return clang_parseTranslationUnit2(unit->index, path, (const char *const *)flags->pdata,
                                       (int)flags->len, &main_file, 1, parse_options,
                                       &unit->translation) == CXError_Success;
}

/* The plain parser can't pause, but it carries on after a fatal error, so that all are reported. */
static bool parse_and_read(Unit *unit, const UnitSpec *spec, const GPtrArray *flags)
{
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(int));
    Session session = {spec, unit, files, NULL, false};
    bool is_parsed = run_indexer(&session, flags);
    if (is_parsed && !session.was_read && has_fatal_error(unit))
        is_parsed = run_parser(unit, spec, flags);
    if (is_parsed && !session.was_read) /* broken code never came to the pause */
        spec->read(spec->data, unit);
    FOR_EACH_VALUE (const int, file, files)
        close(*file);
    g_free(session.next_path);
    return is_parsed;
}

static GSList *retired;
/* Not a GMutex, whose locking ThreadSanitizer can't see. */
static pthread_mutex_t retired_lock = PTHREAD_MUTEX_INITIALIZER;

void unit_retire(Unit *unit)
{
    pthread_mutex_lock(&retired_lock);
    retired = g_slist_prepend(retired, unit);
    pthread_mutex_unlock(&retired_lock);
}

/* A parse on a precompiled header is short, so the unit that was saved is let be. */
static void free_retired(guint spared)
{
    pthread_mutex_lock(&retired_lock);
    GSList *units = g_slist_length(retired) > spared ? g_steal_pointer(&retired) : NULL;
    pthread_mutex_unlock(&retired_lock);
    g_slist_free_full(units, (GDestroyNotify)unit_free);
}

Unit *unit_parse(const UnitSpec *spec)
{
    free_retired(spec->precompiled ? 1 : 0);
    g_autoptr(GPtrArray) flags = strings_copy(spec->flags);
    for (size_t i = 0; i < G_N_ELEMENTS(own_flags); i++)
        strings_add(flags, own_flags[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(carry_on_flags); i++) {
        strings_add(flags, "-Xclang");
        strings_add(flags, carry_on_flags[i]);
    }
    if (spec->precompiled) {
        strings_add(flags, "-include-pch");
        strings_add(flags, spec->precompiled);
    }
    g_autoptr(Unit) unit = g_new(Unit, 1);
    *unit = (Unit){
        .index = clang_createIndex(/* excludeDeclarationsFromPCH */ 1, /* displayDiagnostics */ 0),
        .start = file_clock_now(),
        .main_path = g_strdup(spec->main_path),
        .folders = path_memo_new(),
        .sources = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)source_free),
        .files = g_hash_table_new(NULL, NULL),
        .has_precompiled = spec->precompiled != NULL,
        .queries = queries_new(),
        .memos = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                       (GDestroyNotify)g_hash_table_unref),
    };
    bool is_parsed = spec->read ? parse_and_read(unit, spec, flags) : run_parser(unit, spec, flags);
    return is_parsed ? g_steal_pointer(&unit) : NULL;
}

void unit_free(Unit *unit)
{
    g_clear_pointer(&unit->members, g_array_unref);
    g_clear_pointer(&unit->members_by_file, g_hash_table_unref);
    g_hash_table_unref(unit->files);
    g_hash_table_unref(unit->sources);
    g_hash_table_unref(unit->folders);
    queries_free(unit->queries);
    g_hash_table_unref(unit->memos);
    clang_disposeTranslationUnit(unit->translation);
    clang_disposeIndex(unit->index);
    g_free(unit->main_path);
    g_free(unit->main_opened_as);
    g_free(unit);
}

bool unit_save(const Unit *unit, const char *path)
{
    return clang_saveTranslationUnit(unit->translation, path, CXSaveTranslationUnit_None) ==
           CXSaveError_None;
}
