#include "clang/read/aliases.h"

#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/namespaces.h"
#include "clang/read/examples.h"
#include "clang/recovery/faults.h"
#include "clang/spell/types.h"

typedef struct {
    Reader *reader;
    Source *source;
    GHashTable *names; /* a typedef may be repeated */
    bool is_included;  /* the file is not the header that is being read */
} Listing;

CXType alias_target(CXCursor alias)
{
    if (alias.kind != CXCursor_UsingDeclaration)
        return clang_getCanonicalType(clang_getCursorType(alias));
    g_autoptr(GArray) targets = cursor_using_targets(alias);
    FOR_EACH_VALUE (const CXCursor, target, targets)
        if (cursor_is_class(*target) || target->kind == CXCursor_EnumDecl ||
            target->kind == CXCursor_TypedefDecl || target->kind == CXCursor_TypeAliasDecl)
            return clang_getCanonicalType(clang_getCursorType(*target));
    return (CXType){0};
}

/* Takes over the two strings. */
static void add_alias(const Listing *listing, CXCursor declaration, GPtrArray *list, Alias alias)
{
    alias.location = location_of(listing->reader->unit, declaration);
    Alias *added = g_memdup2(&alias, sizeof alias);
    if (g_str_equal(alias.qualified_name, alias.target) ||
        !string_set_add(listing->names, alias.qualified_name) ||
        reader_finds_broken(listing->reader, declaration, alias.qualified_name))
        alias_free(added);
    else
        g_ptr_array_add(list, added);
}

static void read_alias(const Listing *listing, CXCursor declaration)
{
    const Reader *reader = listing->reader;
    if (listing->is_included)
        g_array_append_val(reader->consulted, declaration);
    CXType type = alias_target(declaration);
    bool is_tag = type.kind == CXType_Record || type.kind == CXType_Enum;
    if (type.kind == CXType_Invalid || (!is_tag && !reader->options->with_members))
        return;
    bool inaccessible = false;
    g_autofree char *target = type_spell(type, clang_getNullCursor(), &inaccessible);
    if (!inaccessible)
        add_alias(listing, declaration, is_tag ? reader->result->aliases : reader->result->typedefs,
                  (Alias){qualified_name_of(declaration), .target = g_steal_pointer(&target)});
}

/* It is listed by its example, as "Vector<int>". */
static void read_alias_template(const Listing *listing, CXCursor template)
{
    g_autofree char *name = qualified_name_of(template);
    g_autofree char *arguments = example_of(listing->reader->unit, template);
    if (arguments)
        add_alias(listing, template, listing->reader->result->typedefs,
                  (Alias){g_strconcat(name, arguments, NULL), .target = example_target(template)});
}

static bool has_nameable_members(CXCursor scope)
{
    if (scope.kind == CXCursor_Namespace)
        return !cursor_is_unnamed(scope);
    return cursor_is_class(scope) && !cursor_is_unnamed(scope) &&
           clang_getCursorType(scope).kind == CXType_Record &&
           clang_Cursor_isNull(clang_getSpecializedCursorTemplate(scope));
}

/* `depth` is 1 at global scope. */
static void read_declaration(const Listing *listing, CXCursor cursor, guint depth)
{
    bool is_template = cursor.kind == CXCursor_TypeAliasTemplateDecl &&
                       listing->reader->options->with_members && !listing->is_included;
    bool is_alias = cursor_is_alias(cursor) || is_template;
    bool is_block = cursor_is_linkage_block(cursor);
    if ((!is_alias && !is_block && !has_nameable_members(cursor)) || !cursor_is_public(cursor) ||
        offset_of(listing->reader->unit, clang_getCursorLocation(cursor)).source != listing->source)
        return;
    if (is_alias) {
        (is_template ? read_alias_template : read_alias)(listing, cursor);
    } else if (depth <= listing->reader->options->max_depth) {
        FOR_EACH_CHILD (child, cursor)
            read_declaration(listing, *child, depth + !is_block);
    }
}

static bool is_in_hidden_scope(CXCursor cursor)
{
    for (CXCursor scope = cursor_scope(cursor); !clang_Cursor_isNull(scope);
         scope = cursor_scope(scope))
        if (cursor_is_unnamed(scope) || !cursor_is_public(scope))
            return true;
    return false;
}

void aliases_read(Reader *reader, const OwnText *own)
{
    g_autoptr(GHashTable) names = string_set_new();
    FOR_EACH_VALUE (const Member, member, own->members)
        if (member->cursor.kind != CXCursor_Namespace &&
            member->depth <= reader->options->max_depth + 1 && !is_in_hidden_scope(member->cursor))
            read_declaration(&(Listing){reader, member->position.source, names, false},
                             member->cursor, member->depth);
}

/* The outermost declaration that holds this byte and begins in its file, or null. */
static CXCursor declaration_around(Unit *unit, const Source *source, unsigned offset)
{
    CXCursor found = clang_getNullCursor();
    CXSourceLocation location = clang_getLocationForOffset(unit->translation, source->file, offset);
    for (CXCursor cursor = clang_getCursor(unit->translation, location);
         clang_isDeclaration(cursor.kind) &&
         offset_of(unit, clang_getCursorLocation(cursor)).source == source;
         cursor = clang_getCursorLexicalParent(cursor))
        found = cursor;
    return found;
}

/* A unit doesn't list the declarations of its precompiled header, but it can say which lies at a
 * given place. So the places are found in the text. */
void aliases_read_included(Reader *reader, const char *path)
{
    Unit *unit = reader->unit;
    g_autoptr(GHashTable) names = string_set_new();
    Listing listing = {reader, source_named(unit, path), names, true};
    const Source *source = source_load(unit, listing.source);
    Lexer lexer = lexer_start(source->text, source->length);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (!token_is(token, "namespace") && !token_is(token, "using") &&
            !token_is(token, "typedef") && !token_is(token, "class") && !token_is(token, "struct"))
            continue;
        CXCursor cursor = declaration_around(unit, source, (unsigned)(token.text - source->text));
        if (clang_Cursor_isNull(cursor))
            continue;
        if (!is_in_hidden_scope(cursor))
            read_declaration(&listing, cursor, 1);
        Position end = offset_of(unit, clang_getRangeEnd(clang_getCursorExtent(cursor)));
        if (end.source == source)
            lexer.at = CLAMP(source->text + end.offset, lexer.at, lexer.end);
    }
}
