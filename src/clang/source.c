#include "clang/source.h"

#include <string.h>

#include "support/brackets.h"
#include "support/identity.h"
#include "support/paths.h"
#include "support/text.h"
#include "clang/cursor.h"
#include "clang/internals.h"

GHashTable *unit_memo(Unit *unit, const char *name, MemoKind kind, GDestroyNotify free_value)
{
    GHashTable *memo = g_hash_table_lookup(unit->memos, name);
    if (!memo) {
        memo = kind == MEMO_BY_CURSOR
                   ? cursor_map_new(free_value)
                   : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
        g_hash_table_insert(unit->memos, (gpointer)name, memo);
    }
    return memo;
}

/* Newer versions of libclang have a CXFile for each spelling of a path. They share one Source. */
static Source *add_source(Unit *unit, CXFile file, char *path)
{
    GHashTable *by_path = unit_memo(unit, "sources", MEMO_BY_NAME, NULL);
    Source *source = g_hash_table_lookup(by_path, path);
    if (source && clang_File_isEqual(source->file, file)) {
        g_free(path);
    } else {
        source = g_new0(Source, 1);
        source->file = file;
        source->path = path;
        g_hash_table_insert(unit->sources, file, source);
        g_hash_table_insert(by_path, g_strdup(path), source);
    }
    g_hash_table_insert(unit->files, file, source);
    return source;
}

Source *source_of(Unit *unit, CXFile file)
{
    Source *source = file ? g_hash_table_lookup(unit->files, file) : NULL;
    if (source || !file)
        return source;
    g_autofree char *name = take_bytes(clang_getFileName(file));
    bool is_main_file = g_strcmp0(name, unit->main_opened_as) == 0;
    return add_source(unit, file,
                      is_main_file ? g_strdup(unit->main_path)
                                   : path_resolve_memoized(unit->folders, name));
}

Source *source_named(Unit *unit, const char *path)
{
    /* A file that has gone meanwhile loads as empty and changed. */
    CXFile file = clang_getFile(unit->translation, path);
    Source *source = g_hash_table_lookup(unit->files, file);
    return source ? source : add_source(unit, file, g_strdup(path));
}

void source_free(Source *source)
{
    g_free(source->path);
    g_free(source->copy);
    g_clear_pointer(&source->tokens, g_array_unref);
    g_clear_pointer(&source->checkpoints, g_array_unref);
    g_free(source);
}

/* Whether the file is the one that the compiler opened, and is untouched since the parse began. */
static bool is_as_parsed(const Unit *unit, const Source *source, GStatBuf *status)
{
    return g_stat(source->path, status) == 0 && S_ISREG(status->st_mode) &&
           file_has_status(source->file, status) && !file_changed_since(status, unit->start);
}

/* Reading the file again is far quicker than clang_getFileContents(), which searches every macro
 * expansion of the unit for it. */
static void load_from_disk(const Unit *unit, Source *source)
{
    GStatBuf status;
    /* The second look comes after the reading, which makes it vouch for the bytes. */
    source->has_changed =
        !is_as_parsed(unit, source, &status) ||
        !g_file_get_contents(source->path, &source->copy, &source->length, NULL) ||
        !is_as_parsed(unit, source, &status);
    source->text = source->copy ? source->copy : "";
    if (!source->has_changed && file_is_settled(&status, unit->start))
        source->identity = file_identity(source->path, &status);
}

const Source *source_load_parsed(Unit *unit, Source *source)
{
    if (source->text)
        return source;
    load_from_disk(unit, source);
    if (!source->identity) {
        g_clear_pointer(&source->copy, g_free);
        const char *text = clang_getFileContents(unit->translation, source->file, &source->length);
        source->text = text ? text : "";
    }
    return source;
}

const Source *source_load(Unit *unit, Source *source)
{
    if (!source->text)
        load_from_disk(unit, source);
    return source;
}

guint32 unit_file_of(Unit *unit, CXCursor declaration)
{
    const Source *source = offset_of(unit, clang_getCursorLocation(declaration)).source;
    return include_graph_find(unit->view->graph, source ? source->path : NULL);
}

const GArray *source_tokens(Unit *unit, Source *source)
{
    if (source->tokens)
        return source->tokens;
    source_load(unit, source);
    source->tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    Lexer lexer = lexer_start(source->text, source->length);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        g_array_append_val(source->tokens, token);
    return source->tokens;
}

bool unit_sees(Unit *unit, CXCursor declaration)
{
    const Source *source = offset_of(unit, clang_getCursorLocation(declaration)).source;
    return !source || view_has_file(unit->view, source->path);
}

static Position decompose(Unit *unit, CXSourceLocation location, bool as_written, bool with_line)
{
    CXFile file = NULL;
    Position place = {0};
    unsigned *line = with_line ? &place.line : NULL,
             *column = with_line ? &place.byte_column : NULL;
    if (as_written)
        clang_getFileLocation(location, &file, line, column, &place.offset);
    else
        clang_getExpansionLocation(location, &file, line, column, &place.offset);
    place.source = source_of(unit, file);
    return place;
}

Position position_of(Unit *unit, CXSourceLocation location)
{
    return decompose(unit, location, false, true);
}

Position position_as_written(Unit *unit, CXSourceLocation location)
{
    return decompose(unit, location, true, true);
}

Position offset_of(Unit *unit, CXSourceLocation location)
{
    return decompose(unit, location, false, false);
}

Position offset_as_written(Unit *unit, CXSourceLocation location)
{
    return decompose(unit, location, true, false);
}

/* The offset of the line's first character, which a byte order mark is not. */
static size_t line_start(Unit *unit, Position place)
{
    const Source *source = source_load(unit, place.source);
    size_t start = MIN(place.offset - (place.byte_column - 1), source->length);
    return MAX(start, text_bom_length(source->text, source->length));
}

/* How many characters precede a byte. Counting from a nearby one keeps a very long line cheap. */
typedef struct {
    size_t offset, characters;
} Checkpoint;

enum {
    CHECKPOINT_DISTANCE = 256
};

/* A byte that isn't UTF-8 counts as one character, as it becomes U+FFFD. */
static Checkpoint count_on(const Source *source, Checkpoint from, size_t offset)
{
    for (; from.offset < offset; from.characters++) {
        const char *at = source->text + from.offset;
        bool is_wide = (guchar)*at >= 0x80 && (gint32)g_utf8_get_char_validated(
                                                  at, (gssize)(source->length - from.offset)) > 0;
        from.offset += is_wide ? (size_t)(g_utf8_next_char(at) - at) : 1;
    }
    return from;
}

static size_t characters_before(Source *source, size_t offset)
{
    if (!source->checkpoints)
        source->checkpoints = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Checkpoint)), 1);
    GArray *all = source->checkpoints;
    while (all->len <= offset / CHECKPOINT_DISTANCE) {
        Checkpoint next = count_on(source, g_array_index(all, Checkpoint, all->len - 1),
                                   (size_t)all->len * CHECKPOINT_DISTANCE);
        g_array_append_val(all, next);
    }
    return count_on(source, g_array_index(all, Checkpoint, offset / CHECKPOINT_DISTANCE), offset)
        .characters;
}

int position_column(Unit *unit, Position place)
{
    size_t start = line_start(unit, place);
    size_t end = CLAMP(place.offset, start, place.source->length);
    if (end - start < CHECKPOINT_DISTANCE)
        return (int)count_on(place.source, (Checkpoint){start, 1}, end).characters;
    return (int)(characters_before(place.source, end) - characters_before(place.source, start)) + 1;
}

char *position_line_text(Unit *unit, Position place)
{
    size_t start = line_start(unit, place), end = start;
    const Source *source = place.source;
    while (end < source->length && source->text[end] != '\n' && source->text[end] != '\r')
        end++;
    return g_utf8_make_valid(source->text + start, (gssize)(end - start));
}

Location location_of_range(Unit *unit, CXSourceRange range)
{
    Position start = position_of(unit, clang_getRangeStart(range));
    if (!start.source)
        return (Location){.file = g_strdup("")};
    /* The expansion of a range that ends in a macro's argument would end at the macro's name. */
    Position end = position_as_written(unit, clang_getRangeEnd(range));
    if (end.source != start.source || end.offset < start.offset)
        end = start;
    return (Location){g_strdup(start.source->path), (int)start.line, position_column(unit, start),
                      (int)end.line, position_column(unit, end)};
}

/* Only libclang 22 counts a function's leading [[attributes]] as part of it. */
static CXSourceLocation skip_attributes(Unit *unit, CXSourceLocation start)
{
    Position place = offset_of(unit, start);
    const Source *source = place.source ? source_load(unit, place.source) : NULL;
    if (!source || place.offset >= source->length || source->text[place.offset] != '[')
        return start;
    Lexer lexer = lexer_start(source->text + place.offset, source->length - place.offset);
    while (token_is(lexer_peek(lexer), "["))
        brackets_next(&lexer);
    return clang_getLocationForOffset(unit->translation, source->file,
                                      (unsigned)(lexer_peek(lexer).text - source->text));
}

Location location_of(Unit *unit, CXCursor cursor)
{
    CXSourceRange extent = clang_getCursorExtent(cursor);
    if (LIBCLANG_MAJOR > 19 && clang_isDeclaration(cursor.kind))
        extent = clang_getRange(skip_attributes(unit, clang_getRangeStart(extent)),
                                clang_getRangeEnd(extent));
    return location_of_range(unit, extent);
}

Lexer lexer_from(Unit *unit, CXSourceLocation location)
{
    Position place = offset_of(unit, location);
    if (!place.source)
        return lexer_start("", 0);
    const Source *source = source_load(unit, place.source);
    size_t offset = MIN(place.offset, source->length);
    return lexer_start(source->text + offset, source->length - offset);
}

Lexer lexer_over(Unit *unit, CXCursor cursor)
{
    CXSourceRange extent = clang_getCursorExtent(cursor);
    Position start = offset_of(unit, clang_getRangeStart(extent));
    Position end = offset_as_written(unit, clang_getRangeEnd(extent));
    if (!start.source || start.source != end.source || end.offset < start.offset ||
        end.offset > source_load(unit, start.source)->length)
        return lexer_start("", 0);
    return lexer_start(start.source->text + start.offset, end.offset - start.offset);
}
