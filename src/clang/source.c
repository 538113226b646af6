#include "clang/source.h"

#include <string.h>

#include "support/paths.h"
#include "support/text.h"
#include "clang/cursor.h"

Source *source_of(Unit *unit, CXFile file)
{
    if (!file)
        return NULL;
    Source *source = g_hash_table_lookup(unit->sources, file);
    if (!source) {
        g_autofree char *name = take_bytes(clang_getFileName(file));
        source = g_new(Source, 1);
        *source = (Source){.file = file, .path = path_resolve_memoized(unit->folders, name)};
        g_hash_table_insert(unit->sources, file, source);
    }
    return source;
}

void source_free(Source *source)
{
    g_free(source->path);
    g_free(source);
}

const Source *source_load(Unit *unit, Source *source)
{
    if (!source->text)
        source->text = clang_getFileContents(unit->translation, source->file, &source->length);
    if (!source->text)
        source->text = "";
    return source;
}

typedef void (*Decomposer)(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

static Position decompose(Unit *unit, CXSourceLocation location, Decomposer decomposer)
{
    CXFile file = NULL;
    Position place = {0};
    decomposer(location, &file, &place.line, &place.byte_column, &place.offset);
    place.source = source_of(unit, file);
    return place;
}

Position position_of(Unit *unit, CXSourceLocation location)
{
    return decompose(unit, location, clang_getExpansionLocation);
}

Position position_as_written(Unit *unit, CXSourceLocation location)
{
    return decompose(unit, location, clang_getFileLocation);
}

/* The offset of the line's first character, which a byte order mark is not. */
static size_t line_start(Unit *unit, Position place)
{
    const Source *source = source_load(unit, place.source);
    size_t start = MIN(place.offset - (place.byte_column - 1), source->length);
    return MAX(start, text_bom_length(source->text, source->length));
}

int position_column(Unit *unit, Position place)
{
    size_t start = line_start(unit, place);
    size_t end = CLAMP(place.offset, start, place.source->length);
    g_autofree char *before = g_utf8_make_valid(place.source->text + start, (gssize)(end - start));
    return (int)g_utf8_strlen(before, -1) + 1;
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

Location location_of(Unit *unit, CXCursor cursor)
{
    return location_of_range(unit, clang_getCursorExtent(cursor));
}
