#include "clang/outline.h"

#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/cursor.h"
#include "clang/source.h"

/* Entries. clang_getInclusions() lists the files entered, and the preprocessing record lists all
 * directives, skipped ones too. Both are in source order, so they are matched by walking both. */

typedef struct {
    Unit *unit;
    GArray *entries;
    guint next;         /* the first entry that no directive has begun yet */
    GHashTable *passes; /* where an entry starts among the unit's locations -> its index + 1 */
} Matching;

static void include_clear(OutlineInclude *include)
{
    g_free(include->name);
    g_free(include->opened_as);
}

static void entry_clear(OutlineEntry *entry)
{
    g_free(entry->opened_as);
    g_array_unref(entry->includes);
    g_array_unref(entry->skipped);
}

static void add_entry(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack,
                      G_GNUC_UNUSED unsigned depth, CXClientData data)
{
    Matching *matching = data;
    if (!file)
        return;
    const Source *source = source_load(matching->unit, source_of(matching->unit, file));
    OutlineEntry entry = {take_bytes(clang_getFileName(file)),
                          source->path,
                          source->text,
                          source->length,
                          g_array_new(FALSE, FALSE, sizeof(OutlineInclude)),
                          g_array_new(FALSE, FALSE, sizeof(OutlineRange))};
    g_array_set_clear_func(entry.includes, (GDestroyNotify)include_clear);
    g_array_append_val(matching->entries, entry);
}

/* Two passes through one file differ only in their raw locations. NULL outside any file. */
static gpointer pass_of(CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    return file ? GUINT_TO_POINTER(location.int_data - offset) : NULL;
}

static OutlineEntry *entry_of(const Matching *matching, gpointer pass)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(matching->passes, pass));
    return number ? &g_array_index(matching->entries, OutlineEntry, number - 1) : NULL;
}

static void read_directive_form(const OutlineEntry *entry, OutlineInclude *include)
{
    size_t offset = MIN(include->offset, entry->length);
    Lexer lexer = lexer_start(entry->text + offset, entry->length - offset);
    lexer_next(&lexer);
    include->is_next = token_is(lexer_next(&lexer), "include_next");
    include->angled = token_is(lexer_next(&lexer), "<");
}

static void add_directive(Matching *matching, CXCursor cursor, OutlineEntry *holder)
{
    Position place = position_of(matching->unit, clang_getCursorLocation(cursor));
    OutlineInclude include = {.name = take_bytes(clang_getCursorSpelling(cursor)),
                              .line = place.line,
                              .offset = place.offset,
                              .entry = -1};
    read_directive_form(holder, &include);
    const Source *target = source_of(matching->unit, clang_getIncludedFile(cursor));
    if (target) {
        include.opened_as = take_bytes(clang_getFileName(target->file));
        include.path = target->path;
        if (matching->next < matching->entries->len &&
            g_str_equal(g_array_index(matching->entries, OutlineEntry, matching->next).path,
                        target->path))
            include.entry = (int)matching->next++;
    }
    g_array_append_val(holder->includes, include);
}

static enum CXChildVisitResult match_entity(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                            CXClientData data)
{
    if (!clang_isPreprocessing(cursor.kind))
        return CXChildVisit_Continue;
    Matching *matching = data;
    gpointer pass = pass_of(clang_getCursorLocation(cursor));
    if (!pass)
        return CXChildVisit_Continue;
    /* A pass shows up before it enters any other file, so an unknown one is the latest entry. */
    if (!entry_of(matching, pass))
        g_hash_table_insert(matching->passes, pass, GUINT_TO_POINTER(matching->next));
    if (cursor.kind == CXCursor_InclusionDirective)
        add_directive(matching, cursor, entry_of(matching, pass));
    return CXChildVisit_Continue;
}

static void add_skipped_ranges(const Matching *matching)
{
    CXSourceRangeList *ranges = clang_getAllSkippedRanges(matching->unit->translation);
    for (unsigned i = 0; i < ranges->count; i++) {
        CXSourceLocation start = clang_getRangeStart(ranges->ranges[i]);
        OutlineEntry *entry = entry_of(matching, pass_of(start));
        if (!entry)
            continue;
        OutlineRange range = {0};
        clang_getExpansionLocation(start, NULL, NULL, NULL, &range.start);
        clang_getExpansionLocation(clang_getRangeEnd(ranges->ranges[i]), NULL, NULL, NULL,
                                   &range.end);
        g_array_append_val(entry->skipped, range);
    }
    clang_disposeSourceRangeList(ranges);
}

GArray *outline_entries(Unit *unit)
{
    g_autoptr(GHashTable) passes = g_hash_table_new(NULL, NULL);
    Matching matching = {unit, g_array_new(FALSE, FALSE, sizeof(OutlineEntry)), 1, passes};
    g_array_set_clear_func(matching.entries, (GDestroyNotify)entry_clear);
    clang_getInclusions(unit->translation, add_entry, &matching);
    clang_visitChildren(clang_getTranslationUnitCursor(unit->translation), match_entity, &matching);
    add_skipped_ranges(&matching);
    return matching.entries;
}

/* Declarations */

typedef struct {
    Unit *unit;
    OutlineListener listen;
    void *data;
    const char *scope, *last_scope;
    bool top_level;
} Listing;

/* Whether it refers, before any base or member, to a type that its own file defines. */
static bool is_about_own_type(CXCursor declaration, CXFile file)
{
    g_autoptr(GArray) parts = cursor_is_class(declaration) ? cursor_children(declaration)
                                                           : cursor_descendants(declaration);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXCursor type = clang_getCursorDefinition(*part);
        CXFile home = NULL;
        clang_getExpansionLocation(clang_getCursorLocation(type), &home, NULL, NULL, NULL);
        if ((part->kind == CXCursor_TypeRef || part->kind == CXCursor_TemplateRef) &&
            (cursor_is_class(type) || type.kind == CXCursor_EnumDecl) && home == file)
            return true;
    }
    return false;
}

static void report(const Listing *listing, CXCursor cursor, OutlineRole role, const char *detail)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, &offset);
    if (!file)
        return;
    g_autofree char *name = take_bytes(clang_getCursorSpelling(cursor));
    OutlineDeclaration declaration = {role,
                                      source_of(listing->unit, file)->path,
                                      offset,
                                      offset,
                                      name,
                                      detail,
                                      listing->scope,
                                      listing->last_scope,
                                      cursor_is_class(cursor) || cursor.kind == CXCursor_EnumDecl,
                                      role == OUTLINE_USES};
    if (role == OUTLINE_SPECIALIZES ||
        (role == OUTLINE_OVERLOADS && g_str_has_prefix(name, "operator")))
        declaration.is_far_reaching = !is_about_own_type(cursor, file);
    listing->listen(&declaration, listing->data);
}

static void report_span(const Listing *listing, CXCursor cursor)
{
    CXSourceRange extent = clang_getCursorExtent(cursor);
    Position start = position_of(listing->unit, clang_getRangeStart(extent));
    Position end = position_of(listing->unit, clang_getRangeEnd(extent));
    if (start.source)
        listing->listen(
            &(OutlineDeclaration){.role = OUTLINE_SPANS,
                                  .path = start.source->path,
                                  .offset = start.offset,
                                  .end = end.source == start.source ? end.offset : G_MAXUINT},
            listing->data);
}

/* Reports the declaration with the last thing that it refers to, before any base or member. */
static void report_with_target(const Listing *listing, CXCursor cursor, OutlineRole role)
{
    CXCursor target = cursor;
    g_autoptr(GArray) children = cursor_children(cursor);
    FOR_EACH_VALUE (const CXCursor, child, children)
        if (clang_isReference(child->kind) && child->kind != CXCursor_CXXBaseSpecifier &&
            !cursor_is_template_parameter(clang_getCursorReferenced(*child)))
            target = clang_getCursorReferenced(*child);
    g_autofree char *name = cursor_name(target);
    report(listing, cursor, role, name);
}

static enum CXChildVisitResult list_declaration(CXCursor cursor, CXCursor parent,
                                                CXClientData data);

static void list_members(const Listing *listing, CXCursor cursor)
{
    Listing inner = *listing;
    inner.top_level = false;
    g_autofree char *name = cursor.kind == CXCursor_Namespace ? cursor_name(cursor) : g_strdup("");
    g_autofree char *scope = g_strconcat(listing->scope, "::", name, NULL);
    if (*name && !clang_Cursor_isInlineNamespace(cursor)) {
        inner.scope = scope;
        inner.last_scope = name;
        report(&inner, cursor, OUTLINE_ENTERS, NULL);
    }
    clang_visitChildren(cursor, list_declaration, &inner);
}

static enum CXChildVisitResult list_declaration(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                                CXClientData data)
{
    const Listing *listing = data;
    if (!clang_isDeclaration(cursor.kind))
        return CXChildVisit_Continue;
    if (listing->top_level)
        report_span(listing, cursor);

    bool is_type = cursor_is_class(cursor) || cursor.kind == CXCursor_EnumDecl;
    if (!is_type &&
        cursor_is_class(clang_getCursorSemanticParent(cursor))) /* defined out of line */
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_Namespace || cursor_is_linkage_block(cursor))
        list_members(listing, cursor);
    else if (cursor.kind == CXCursor_UsingDirective)
        report_with_target(listing, cursor, OUTLINE_USES);
    else if (cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_FunctionTemplate)
        report(listing, cursor, OUTLINE_OVERLOADS, NULL);
    else if (cursor.kind == CXCursor_NamespaceAlias)
        report_with_target(listing, cursor, OUTLINE_ALIASES);
    else if (is_type && !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(cursor)))
        report_with_target(listing, cursor, OUTLINE_SPECIALIZES);
    else
        report(listing, cursor,
               is_type && clang_isCursorDefinition(cursor) ? OUTLINE_DEFINES : OUTLINE_DECLARES,
               NULL);
    if (cursor.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(cursor))
        list_members(listing, cursor);
    return CXChildVisit_Continue;
}

void outline_declarations(Unit *unit, OutlineListener listen, void *data)
{
    Listing listing = {unit, listen, data, "", "", true};
    clang_visitChildren(clang_getTranslationUnitCursor(unit->translation), list_declaration,
                        &listing);
}
