#include "clang/parse/record_reader.h"

#include "preprocessor/inputs.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/internals.h"
#include "clang/parse/errors.h"

/* clang_getInclusions() lists the files entered, and the preprocessing record lists all
 * directives, skipped ones too. Both are in source order, so they are matched by walking both. */

typedef struct {
    Unit *unit;
    GArray *passes;
    GPtrArray *missing;     /* SourceError */
    guint next;             /* the first pass that no directive has begun yet */
    GHashTable *by_start;   /* where a pass starts among the unit's locations -> its index + 1 */
    GHashTable *directives; /* Source -> those of its first pass */
} Matching;

static void include_clear(RecordedInclude *include)
{
    g_free(include->name);
    g_free(include->opened_as);
}

static void pass_clear(RecordedPass *pass)
{
    g_free(pass->opened_as);
    g_array_unref(pass->includes);
    g_array_unref(pass->skipped);
    g_array_unref(pass->directives);
    g_array_unref(pass->expansions);
}

static GArray *find_directives(const Matching *matching, const Source *source)
{
    GArray *offsets = g_hash_table_lookup(matching->directives, source);
    if (offsets)
        return g_array_ref(offsets);
    offsets = g_array_new(FALSE, FALSE, sizeof(guint));
    g_hash_table_insert(matching->directives, (gpointer)source, offsets);
    Lexer lexer = lexer_start(source->text, source->length);
    for (const char *sign; (sign = lexer_next_directive(&lexer));)
        g_array_append_vals(offsets, &(guint){(guint)(sign - source->text)}, 1);
    return offsets;
}

static void add_pass(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack, unsigned depth,
                     CXClientData data)
{
    Matching *matching = data;
    g_autofree char *name = take_bytes(clang_getFileName(file));
    if (!file || (depth && g_str_has_prefix(name, MEMORY_FILE_FOLDER)))
        return;
    const Source *source = source_load_parsed(matching->unit, source_of(matching->unit, file));
    RecordedPass pass = {
        .opened_as = g_strdup(matching->passes->len ? name : source->path),
        .path = source->path,
        .text = source->text,
        .length = source->length,
        .identity = source->identity,
        .has_changed = source->has_changed,
        .includes = g_array_new(FALSE, FALSE, sizeof(RecordedInclude)),
        .skipped = g_array_new(FALSE, FALSE, sizeof(SkippedRange)),
        .directives = find_directives(matching, source),
        .expansions = g_array_new(FALSE, FALSE, sizeof(guint)),
    };
    g_array_set_clear_func(pass.includes, (GDestroyNotify)include_clear);
    g_array_append_val(matching->passes, pass);
}

/* Two passes through one file differ only in their location numbers. NULL outside any file. */
static gpointer start_of_pass(CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    return file ? GUINT_TO_POINTER(location_number(location) - offset) : NULL;
}

static RecordedPass *pass_at(const Matching *matching, gpointer start)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(matching->by_start, start));
    return number ? &g_array_index(matching->passes, RecordedPass, number - 1) : NULL;
}

static void read_directive_form(const RecordedPass *pass, RecordedInclude *include)
{
    Lexer lexer = pass_directive(pass, include->offset);
    include->is_next = token_is(lexer_next(&lexer), "include_next");
    include->angled = token_is(lexer_next(&lexer), "<");
}

static void add_directive(Matching *matching, CXCursor cursor, RecordedPass *holder)
{
    Position place = position_of(matching->unit, clang_getCursorLocation(cursor));
    RecordedInclude include = {.name = take_bytes(clang_getCursorSpelling(cursor)),
                               .line = place.line,
                               .offset = place.offset,
                               .entered = NO_INDEX};
    if (g_str_has_prefix(include.name, MEMORY_FILE_FOLDER)) {
        g_free(include.name);
        return;
    }
    read_directive_form(holder, &include);
    const Source *target = source_of(matching->unit, clang_getIncludedFile(cursor));
    if (target) {
        include.opened_as = take_bytes(clang_getFileName(target->file));
        include.path = target->path;
        if (matching->next < matching->passes->len &&
            g_str_equal(g_array_index(matching->passes, RecordedPass, matching->next).path,
                        target->path))
            include.entered = matching->next++;
    } else if (matching->missing->len < ERROR_LIMIT) {
        g_ptr_array_add(matching->missing, error_of_missing_include(matching->unit, cursor));
    }
    g_array_append_val(holder->includes, include);
}

static enum CXChildVisitResult match_entity(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                            CXClientData data)
{
    if (!clang_isPreprocessing(cursor.kind))
        return CXChildVisit_Continue;
    Matching *matching = data;
    CXSourceLocation location = clang_getCursorLocation(cursor);
    gpointer start = start_of_pass(location);
    if (!start || location_is_in_macro(location))
        return CXChildVisit_Continue;
    /* A pass shows up before it enters any other file, so an unknown one is the latest pass. */
    if (!pass_at(matching, start))
        g_hash_table_insert(matching->by_start, start, GUINT_TO_POINTER(matching->next));
    RecordedPass *pass = pass_at(matching, start);
    pass->start = GPOINTER_TO_UINT(start);
    if (cursor.kind == CXCursor_InclusionDirective)
        add_directive(matching, cursor, pass);
    else if (cursor.kind == CXCursor_MacroExpansion)
        g_array_append_vals(pass->expansions, &(guint){location_number(location) - pass->start}, 1);
    return CXChildVisit_Continue;
}

static void add_skipped_ranges(const Matching *matching)
{
    CXSourceRangeList *ranges = clang_getAllSkippedRanges(matching->unit->translation);
    for (unsigned i = 0; i < ranges->count; i++) {
        CXSourceLocation start = clang_getRangeStart(ranges->ranges[i]);
        RecordedPass *pass = pass_at(matching, start_of_pass(start));
        if (!pass)
            continue;
        SkippedRange range = {0};
        clang_getExpansionLocation(start, NULL, NULL, NULL, &range.start);
        clang_getExpansionLocation(clang_getRangeEnd(ranges->ranges[i]), NULL, NULL, NULL,
                                   &range.end);
        g_array_append_val(pass->skipped, range);
    }
    clang_disposeSourceRangeList(ranges);
}

GArray *preprocessor_record_read(Unit *unit, GPtrArray *missing)
{
    g_autoptr(GHashTable) by_start = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) directives = g_hash_table_new(NULL, NULL);
    Matching matching = {
        unit, g_array_new(FALSE, FALSE, sizeof(RecordedPass)), missing, 1, by_start, directives};
    g_array_set_clear_func(matching.passes, (GDestroyNotify)pass_clear);
    clang_getInclusions(unit->translation, add_pass, &matching);
    clang_visitChildren(clang_getTranslationUnitCursor(unit->translation), match_entity, &matching);
    add_skipped_ranges(&matching);
    return matching.passes;
}

const char *unit_find_changed_file(Unit *unit, const IncludeGraph *precompiled)
{
    g_autoptr(GList) sources = g_hash_table_get_values(unit->sources);
    for (const GList *item = sources; item; item = item->next) {
        const Source *source = item->data;
        guint32 file = include_graph_find(precompiled, source->path);
        if (source->text && file != NO_INDEX &&
            (source->has_changed || graph_file(precompiled, file)->stamp !=
                                        stamp_of(source->path, source->text, source->length)))
            return source->path;
    }
    return NULL;
}
