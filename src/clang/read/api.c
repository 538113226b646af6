#include "clang/read/api.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/read/aliases.h"
#include "clang/read/choices.h"
#include "clang/read/enums.h"
#include "clang/read/parameters.h"
#include "clang/read/related.h"
#include "clang/specifiers.h"
#include "clang/spell/types.h"

static bool is_constant(CXCursor variable)
{
    CXType type = cursor_canonical_type(variable);
    return clang_isConstQualifiedType(
        type.kind == CXType_LValueReference ? clang_getPointeeType(type) : type);
}

static Reason reason_to_skip(const Reader *reader, CXCursor variable, const char *name)
{
    if (variable.kind != CXCursor_VarDecl)
        return REASON_TEMPLATE;
    return reader_finds_broken(reader, variable, name) ? REASON_BROKEN : REASON_NONE;
}

static void read_variable(Reader *reader, CXCursor declaration, const char *name)
{
    Reason reason = reason_to_skip(reader, declaration, name);
    g_autoptr(GPtrArray) enums = strings_new();
    g_autoptr(Variable) variable =
        reason == REASON_NONE ? argument_read(reader, declaration, enums) : NULL;
    if (!variable || strings_contain(variable->traits, TRAIT_INACCESSIBLE)) {
        reader_skip(reader, SKIPPED_VARIABLE, declaration, name,
                    variable ? REASON_INACCESSIBLE : reason);
        return;
    }
    variable->qualified_name = g_strdup(name);
    inline_namespaces_add(declaration, variable->inline_namespaces);
    variable->deprecated = declaration_is_deprecated(declaration, &variable->deprecation_message);
    array_move(enums, reader->result->enum_names);
    GPtrArray *list = reader->result->constants;
    if (!is_constant(declaration)) {
        variable->is_static = clang_getCursorLinkage(declaration) != CXLinkage_External;
        list = reader_skip(reader, SKIPPED_VARIABLE, declaration, name, REASON_MUTABLE)->variables;
    }
    g_ptr_array_add(list, g_steal_pointer(&variable));
}

static void read_enum(Reader *reader, CXCursor declaration, const char *name)
{
    if (reader_finds_broken(reader, declaration, name))
        reader_skip(reader, SKIPPED_ENUM, declaration, name, REASON_BROKEN);
    else if (cursor_is_unnamed(declaration))
        enumerators_add_as_constants(reader, declaration, reader->result->constants);
    else
        enum_add(reader, declaration, reader->result->enum_names);
}

static void read_alias(Reader *reader, CXCursor alias, const char *name)
{
    CXType target = alias_target(alias);
    g_autofree char *instance = related_name(reader->unit, target);
    g_autofree char *library = name_outermost_scope(name);
    if (instance && strchr(instance, '<') && name_is_within(instance, library) &&
        is_wholly_defined(reader->unit, target))
        choices_add(reader, "--api", false, target);
}

/* libclang 14 has no kind for a variable template. */
static bool is_variable(CXCursor cursor)
{
    g_autofree char *name = cursor.kind == CXCursor_UnexposedDecl ? cursor_name(cursor) : NULL;
    return cursor.kind == CXCursor_VarDecl || (name && (g_ascii_isalpha(*name) || *name == '_'));
}

/* Of `extern const int kRank;` and its definition, the latter has the value. */
static GHashTable *find_defined(const OwnText *own)
{
    GHashTable *defined = cursor_set_new();
    FOR_EACH_VALUE (const Member, member, own->members)
        if (member->cursor.kind == CXCursor_VarDecl && clang_isCursorDefinition(member->cursor))
            cursor_set_add(defined, clang_getCanonicalCursor(member->cursor));
    return defined;
}

void api_read(Reader *reader, const OwnText *own)
{
    if (!reader->options->apis->len)
        return;
    g_autoptr(GHashTable) defined = find_defined(own);
    FOR_EACH_VALUE (const Member, member, own->members) {
        CXCursor cursor = member->cursor, first = clang_getCanonicalCursor(cursor);
        bool is_enum = cursor.kind == CXCursor_EnumDecl;
        if ((!is_enum && !is_variable(cursor) && !cursor_is_alias(cursor)) ||
            cursor_is_class(cursor_scope(cursor)) || member->depth > reader->options->max_depth + 1)
            continue;
        g_autofree char *name = qualified_name_of(cursor);
        if (!reader_is_in_api(reader, cursor, name))
            continue;
        if (cursor_is_alias(cursor))
            read_alias(reader, cursor, name);
        else if (is_enum)
            read_enum(reader, cursor, name);
        else if (clang_isCursorDefinition(cursor) || !g_hash_table_contains(defined, &first))
            read_variable(reader, cursor, name);
    }
}
