#include "extract/sharing/shared_parse.h"

#include "preprocessor/fragments.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "clang/phrases.h"
#include "clang/query/queries.h"

struct SharedParse {
    const Parse *parse;
    const ReadOptions *options;
    SymbolTable *symbols;
    View *view; /* the compiler's */
    Checker *checker;
    GPtrArray *errors; /* SourceError, borrowed: the precompiled header's and the unit's */
    guint sound_count; /* how many of the main file's includes ended cleanly, before one that didn't
                        */
    GHashTable *placed,
        *passed; /* the Headers that have passed check_placement(), and all checks */
};

static guint count_sound_includes(const Parse *parse)
{
    const Pass *main_file = graph_pass(parse->graph, parse->main_pass);
    guint count = declarations_count_marks(parse);
    bool is_cause_known = count < main_file->include_count;
    FOR_EACH (const SourceError, error, parse->errors) {
        guint32 file = include_graph_find(parse->graph, error->diagnostic->location.file);
        guint place = ((guint)error->diagnostic->location.line - 1) / MAIN_FILE_LINES_PER_INCLUDE;
        if (file == NO_INDEX ||
            (file == main_file->file && place >= main_file->include_count && !is_cause_known))
            return 0;
        if (file == main_file->file)
            count = MIN(count, place);
    }
    return count;
}

SharedParse *shared_parse_new(const Parse *parse, const FlagSet *flag_set,
                              const Precompiled *precompiled, const ReadOptions *options)
{
    SharedParse *shared = g_new(SharedParse, 1);
    *shared = (SharedParse){
        .parse = parse,
        .options = options,
        .symbols =
            symbols_gather(parse, flag_set->flags, precompiled ? precompiled->symbols : NULL),
        .view = view_new(parse->graph),
        .errors = g_ptr_array_new(),
        .sound_count = count_sound_includes(parse),
        .placed = g_hash_table_new(NULL, NULL),
        .passed = g_hash_table_new(NULL, NULL),
    };
    symbols_index(shared->symbols);
    if (precompiled) {
        view_follow_main_file(shared->view, 0, 0, G_MAXINT);
        g_ptr_array_extend(shared->errors, precompiled->errors, NULL, NULL);
    }
    view_follow_main_file(shared->view, parse->main_pass, 0, G_MAXINT);
    g_ptr_array_extend(shared->errors, parse->errors, NULL, NULL);
    shared->checker = checker_new(parse, shared->symbols, shared->view);
    return shared;
}

void shared_parse_free(SharedParse *shared)
{
    checker_free(shared->checker);
    g_hash_table_unref(shared->placed);
    g_hash_table_unref(shared->passed);
    g_ptr_array_unref(shared->errors);
    view_free(shared->view);
    symbols_free(shared->symbols);
    g_free(shared);
}

static Rank rank_of(const View *view, const Diagnostic *diagnostic)
{
    return view_rank_in_file(view, include_graph_find(view->graph, diagnostic->location.file),
                             (guint)diagnostic->offset);
}

/* Whether the header would reach a note's place, on the same side of the error. */
static bool is_met_alike(const View *shared, const View *alone, const Diagnostic *error,
                         const Diagnostic *note)
{
    return view_has_file(alone, note->location.file) &&
           (rank_of(alone, note) < rank_of(alone, error)) ==
               (rank_of(shared, note) < rank_of(shared, error));
}

/* An error is the header's own if all that it points to is in the view, in the same order. Any
 * other may be another header's doing. So may one in a file that was parsed twice, and a
 * specialisation that came too late, as the compiler may not say who used the template first. */
static void sort_errors(const SharedParse *shared, const Header *header, const View *alone,
                        GPtrArray *own, GPtrArray *suspects)
{
    FOR_EACH (SourceError, error, shared->errors) {
        const char *path = error->diagnostic->location.file;
        bool is_seen = view_has_file(alone, path);
        bool is_suspect =
            include_graph_parses_twice(alone->graph, include_graph_find(alone->graph, path)) ||
            has_phrase(error->diagnostic->message, PHRASE_LATE_SPECIALIZATION);
        FOR_EACH (const Diagnostic, note, error->diagnostic->notes)
            is_suspect |=
                note->location.file && !is_met_alike(shared->view, alone, error->diagnostic, note);
        if (is_seen && (!is_suspect || source_error_lost_a_file(error)))
            g_ptr_array_add(own, error);
        else if (is_seen || source_error_touches(error, header->resolved, 0, G_MAXINT))
            g_ptr_array_add(suspects, error);
    }
}

/* A link's `#include "..."` lines start from the folder of the name that it was first opened by. */
static bool was_opened_elsewhere(const Parse *parse, const Header *header, guint32 pass)
{
    const RecordedPass *source =
        &g_array_index(parse->record, RecordedPass, pass - parse->main_pass);
    g_autofree char *opened = g_path_get_dirname(source->opened_as);
    g_autofree char *resolved = path_resolve(opened);
    g_autofree char *wanted = g_path_get_dirname(header->path);
    return !g_str_equal(resolved, wanted);
}

/* A pass with no directive and no macro leaves no trace by which its declarations could be told
 * from those of another header's pass. */
static bool has_unplaced_declarations(const Parse *parse, const View *alone, guint32 file)
{
    bool is_shared = false, is_traceless = false;
    FOR_EACH_PASS (pass, parse->graph, file) {
        is_shared |= !view_reaches(alone, pass) && !graph_pass(parse->graph, pass)->is_repeat;
        is_traceless |= pass >= parse->main_pass &&
                        !g_array_index(parse->record, RecordedPass, pass - parse->main_pass).start;
    }
    return is_shared && is_traceless &&
           declarations_exist_in(parse, parse->graph->paths->pdata[file]);
}

static Doubt check_placement(const SharedParse *shared, const Header *header, guint place,
                             const View *alone)
{
    const Parse *parse = shared->parse;
    if (shared->errors->len >= ERROR_LIMIT)
        return doubt_new(false, "the shared parse has too many errors");
    if (place >= shared->sound_count)
        return doubt_new(place > shared->sound_count, "%s leaves something unfinished",
                         place > shared->sound_count ? "an earlier header" : "it");
    guint32 file = include_graph_find(parse->graph, header->resolved);
    if (!view_has_file(alone, header->resolved))
        return doubt_new(false, "the compiler took it for another file, to which it is linked");
    FOR_EACH_PASS (pass, parse->graph, file) {
        if (pass < parse->main_pass)
            return doubt_new(true, "it is part of the precompiled header");
        if (!view_reaches(alone, pass) && !graph_pass(parse->graph, pass)->is_repeat &&
            declarations_exist_in(parse, header->resolved))
            return doubt_new(false, "it has no include guard, and another header includes it");
        if (was_opened_elsewhere(parse, header, pass))
            return doubt_new(false, "another header includes it through a link");
    }
    g_autoptr(GArray) own = view_own_passes(alone, file);
    FOR_EACH_VALUE (const guint32, pass, own) {
        if (*pass < parse->main_pass)
            return doubt_new(true, "its fragment %s is part of the precompiled header",
                             graph_path_of(parse->graph, *pass));
        if (has_unplaced_declarations(parse, alone, graph_pass(parse->graph, *pass)->file))
            return doubt_new(false, "another header includes its fragment %s too",
                             graph_path_of(parse->graph, *pass));
    }
    return check_includes(shared->checker, alone);
}

/* Under --strict an error anywhere fails the header, so its result rests on every file. */
static GArray *passes_to_check(const SharedParse *shared, const Header *header, const View *alone)
{
    const IncludeGraph *graph = alone->graph;
    GArray *passes = view_own_passes(alone, include_graph_find(graph, header->resolved));
    for (guint32 pass = 0; shared->options->strict && pass < graph->passes->len; pass++)
        if (!graph_is_standard(graph, pass) && view_reaches(alone, pass))
            g_array_append_val(passes, pass);
    return passes;
}

static bool has_faults(const HeaderResult *result)
{
    FOR_EACH (const Candidate, candidate, result->candidates)
        if (candidate->faults->len)
            return true;
    return header_result_failed(result);
}

static Doubt check_all_refusals(const SharedParse *shared, const View *alone,
                                const HeaderResult *result)
{
    Doubt doubt = check_refusals(shared->checker, alone, result->refusals);
    FOR_EACH (const Excerpt, excerpt, result->excerpts)
        if (!doubt.reason)
            doubt = check_refusals(shared->checker, alone, excerpt->contents->refusals);
    return doubt;
}

HeaderResult *shared_parse_read(SharedParse *shared, const Header *header, guint place,
                                const View *alone, Doubt *doubt)
{
    Unit *unit = shared->parse->unit;
    g_autoptr(GPtrArray) errors = g_ptr_array_new();
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    sort_errors(shared, header, alone, errors, suspects);
    g_autoptr(GArray) consulted = consulted_new();
    Subject subject = {shared->parse, header->resolved, alone, errors, consulted};
    if (!g_hash_table_contains(shared->passed, header)) {
        if (g_hash_table_add(shared->placed, (gpointer)header))
            *doubt = check_placement(shared, header, place, alone);
        if (doubt->reason)
            return NULL;
        /* A missing file is missing alone too, and is all that gets reported. */
        FOR_EACH (const SourceError, error, errors)
            if (source_error_lost_a_file(error))
                return read_header(&subject, shared->options);

        g_autoptr(GArray) passes = passes_to_check(shared, header, alone);
        *doubt = check_errors(shared->checker, alone, shared->errors);
        if (!doubt->reason)
            *doubt = check_dependencies(shared->checker, alone, passes, suspects);
        if (unit_has_guessed(unit) || doubt->reason)
            return NULL;
        g_hash_table_add(shared->passed, (gpointer)header);
    }
    g_autoptr(HeaderResult) result = read_header(&subject, shared->options);
    if (!result)
        return NULL;
    if (has_faults(result))
        *doubt = doubt_new(false, "it has errors, which may differ when it is parsed alone");
    else
        *doubt = check_all_refusals(shared, alone, result);
    if (!doubt->reason)
        *doubt = check_consulted(shared->checker, alone, consulted, suspects);
    return doubt->reason || unit_has_guessed(unit) ? NULL : g_steal_pointer(&result);
}
