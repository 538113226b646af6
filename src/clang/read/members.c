#include "clang/read/members.h"

#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "support/text.h"
#include "clang/parse/errors.h"
#include "clang/query/queries.h"
#include "clang/query/redeclarations.h"
#include "clang/read/assertions.h"
#include "clang/read/attributes.h"
#include "clang/read/functions.h"
#include "clang/read/parameters.h"
#include "clang/read/related.h"
#include "clang/recovery/faults.h"
#include "clang/specifiers.h"
#include "clang/spell/types.h"

typedef struct {
    Reader *reader;
    Unit *unit;
    CXCursor class;
    Candidate *candidate;
} Listing;

/* A conversion's name is a type, which must be qualified like any other. */
static char *member_name(CXCursor member)
{
    if (member.kind != CXCursor_ConversionFunction)
        return cursor_name(member);
    g_autofree char *type =
        type_spell_in(clang_getCursorResultType(member), member, cursor_scope(member), NULL);
    return g_strconcat("operator ", type, NULL);
}

static void skip(const Listing *listing, SkippedKind kind, CXCursor member, Reason reason)
{
    g_autofree char *name = member.kind == CXCursor_ConversionFunction && reason == REASON_TEMPLATE
                                ? cursor_name(member)
                                : member_name(member);
    candidate_skip(listing->candidate, kind, name, reason, location_of(listing->unit, member));
}

/* What stands in the way of any kind of member. */
static Reason find_obstacle(const Listing *listing, CXCursor member)
{
    /* The compiler gave the instance nothing for this member of its template. */
    if (cursor_is_in_template(member))
        return member.kind == CXCursor_ConversionFunction ? REASON_TEMPLATE : REASON_BROKEN;
    bool is_broken =
        faults_touch(listing->unit, listing->reader->errors, listing->candidate, member);
    return is_broken ? REASON_BROKEN : REASON_NONE;
}

/* Methods */

static Reason reason_by_form(const Listing *listing, CXCursor method)
{
    if (method.kind == CXCursor_FunctionTemplate)
        return REASON_TEMPLATE;
    g_autofree char *name = cursor_name(method);
    CXType source = clang_getCanonicalType(clang_getArgType(clang_getCursorType(method), 0));
    CXType plain = source.kind == CXType_Record ? source : clang_getPointeeType(source);
    if (g_str_equal(name, "operator=") && source.kind != CXType_Pointer &&
        clang_equalCursors(clang_getCursorDefinition(clang_getTypeDeclaration(plain)),
                           cursor_scope(method)))
        return source.kind == CXType_RValueReference ? REASON_MOVE : REASON_COPY;
    if (clang_getCursorAvailability(method) == CXAvailability_NotAvailable)
        return REASON_DELETED;
    if (clang_Type_getCXXRefQualifier(clang_getCursorType(method)) == CXRefQualifier_RValue)
        return REASON_RVALUE;
    return find_obstacle(listing, method);
}

/* Another overload may be as good a match, or a constraint may rule this one out. */
static Reason reason_by_types(const Listing *listing, CXCursor declaration, const Function *method)
{
    Reason obstacle = function_obstacle(listing->unit, declaration, method);
    if (obstacle != REASON_NONE)
        return obstacle;
    if (assertions_fail(listing->unit, declaration))
        return REASON_UNCALLABLE;
    return ask_calls(listing->unit, listing->candidate->op->qualified_name, method, declaration)
               ? REASON_NONE
               : REASON_UNCALLABLE;
}

static bool is_class_or_ancestor(const Class *class, CXType type)
{
    g_autofree char *name =
        type.kind == CXType_Record ? qualified_name_of(clang_getTypeDeclaration(type)) : NULL;
    FOR_EACH (const Ancestor, ancestor, class->ancestors)
        if (g_strcmp0(ancestor->name, name) == 0)
            return true;
    return g_strcmp0(class->qualified_name, name) == 0;
}

bool is_factory(Unit *unit, CXCursor method, const Class *class)
{
    if (method.kind != CXCursor_CXXMethod || !clang_CXXMethod_isStatic(method))
        return false;
    CXType result = clang_getCanonicalType(clang_getCursorResultType(method));
    if (result.kind == CXType_Pointer)
        return is_class_or_ancestor(class, clang_getPointeeType(result));
    if (result.kind != CXType_Record || is_class_or_ancestor(class, result))
        return result.kind == CXType_Record;
    /* A smart pointer or an optional has an arrow, and a container has none. */
    CXType held = clang_Type_getTemplateArgumentAsType(result, 0);
    g_autofree char *name = type_spell_canonical(result);
    return is_class_or_ancestor(class, held) && ask_has_arrow(unit, name);
}

static void read_method(const Listing *listing, CXCursor declaration, FunctionKind kind)
{
    Candidate *candidate = listing->candidate;
    Reason reason = reason_by_form(listing, declaration);
    if (reason != REASON_NONE) {
        skip(listing, SKIPPED_METHOD, declaration, reason);
        return;
    }
    g_autoptr(GPtrArray) enums = strings_new();
    g_autoptr(Function) method = function_read(listing->reader, declaration, kind, enums);
    method->name = member_name(declaration);
    method->is_static = clang_CXXMethod_isStatic(declaration);
    method->is_const = clang_CXXMethod_isConst(declaration);
    method->is_virtual = clang_CXXMethod_isVirtual(declaration);
    method->is_pure = clang_CXXMethod_isPureVirtual(declaration);
    result_read(listing->reader, declaration, method, enums);

    reason = reason_by_types(listing, declaration, method);
    if (reason != REASON_NONE) {
        skip(listing, SKIPPED_METHOD, declaration, reason);
        return;
    }
    method->is_factory =
        kind == FUNCTION_DECLARED && is_factory(listing->unit, declaration, candidate->op);
    if (method->is_factory)
        related_add_arguments(listing->unit, declaration, candidate->argument_classes);
    array_move(enums, candidate->enum_names);
    g_ptr_array_add(candidate->op->methods, g_steal_pointer(&method));
}

/* Fields */

static void read_field(const Listing *listing, CXCursor declaration)
{
    Candidate *candidate = listing->candidate;
    Reason reason = find_obstacle(listing, declaration);
    g_autoptr(GPtrArray) enums = strings_new();
    g_autoptr(Variable) field =
        reason == REASON_NONE ? argument_read(listing->reader, declaration, enums) : NULL;
    if (!field || strings_contain(field->traits, TRAIT_INACCESSIBLE)) {
        skip(listing, SKIPPED_FIELD, declaration, field ? REASON_INACCESSIBLE : reason);
        return;
    }
    field->is_static = declaration.kind == CXCursor_VarDecl;
    field->deprecated = declaration_is_deprecated(declaration, &field->deprecation_message);
    if (!field->is_static)
        related_add_classes(listing->unit, clang_getCursorType(declaration),
                            candidate->field_classes);
    array_move(enums, candidate->enum_names);
    g_ptr_array_add(candidate->op->fields, g_steal_pointer(&field));
}

static void read_member(const Listing *listing, CXCursor member, FunctionKind kind);

/* The fields of an anonymous struct or union are named as if they were the class's own. */
static void read_anonymous(const Listing *listing, CXCursor record)
{
    g_autoptr(GArray) members = cursor_children(record);
    FOR_EACH_VALUE (const CXCursor, member, members)
        if (cursor_is_public(*member))
            read_member(listing, *member, FUNCTION_DECLARED);
}

static int compare_by_place(gconstpointer first, gconstpointer second, gpointer unit)
{
    Position a = offset_of(unit, clang_getCursorLocation(*(const CXCursor *)first));
    Position b = offset_of(unit, clang_getCursorLocation(*(const CXCursor *)second));
    int order = a.source && b.source ? strcmp(a.source->path, b.source->path) : 0;
    if (order || a.offset != b.offset)
        return order ? order : a.offset < b.offset ? -1 : 1;
    g_autofree char *a_type = type_spell_canonical(clang_getCursorType(*(const CXCursor *)first));
    g_autofree char *b_type = type_spell_canonical(clang_getCursorType(*(const CXCursor *)second));
    return strcmp(a_type, b_type);
}

/* libclang's order of what `using Base::name` brings in changes with precompiled headers. */
static void read_used(const Listing *listing, CXCursor using)
{
    g_autoptr(GArray) targets = cursor_using_targets(using);
    redeclarations_note_used(listing->unit, using);
    g_array_sort_with_data(targets, compare_by_place, listing->unit);
    FOR_EACH_VALUE (const CXCursor, target, targets)
        if (!clang_equalCursors(cursor_scope(*target), listing->class))
            read_member(listing, *target, FUNCTION_INHERITED);
}

static void read_member(const Listing *listing, CXCursor member, FunctionKind kind)
{
    g_autofree char *name = cursor_name(member);
    switch (member.kind) {
    case CXCursor_FunctionTemplate:
    case CXCursor_CXXMethod:
    case CXCursor_ConversionFunction:
        if (clang_getTemplateCursorKind(member) != CXCursor_Constructor)
            read_method(listing, member, kind);
        break;
    case CXCursor_FieldDecl:
    case CXCursor_VarDecl:
        if (*name)
            read_field(listing, member);
        break;
    case CXCursor_UnexposedDecl: /* a variable template */
        if (*name && kind == FUNCTION_DECLARED)
            skip(listing, SKIPPED_FIELD, member, REASON_TEMPLATE);
        break;
    case CXCursor_UsingDeclaration:
        read_used(listing, member);
        break;
    default:
        if (clang_Cursor_isAnonymousRecordDecl(member))
            read_anonymous(listing, member);
    }
}

/* Members that an error took out of the AST */

/* Whether the error lies in a public part of the class, and in none of its members. */
static bool is_between_public_members(const Listing *listing, CXCursor written,
                                      const GArray *members, const SourceError *error)
{
    bool is_public = written.kind != CXCursor_ClassDecl &&
                     clang_getTemplateCursorKind(written) != CXCursor_ClassDecl;
    FOR_EACH_VALUE (const CXCursor, member, members) {
        if (faults_lies_in(listing->unit, error, *member))
            return false;
        Position start = offset_of(listing->unit, clang_getCursorLocation(*member));
        if (member->kind == CXCursor_CXXAccessSpecifier &&
            (int)start.offset < error->diagnostic->offset)
            is_public = cursor_is_public(*member);
    }
    return is_public;
}

/* Goes by the statement's tokens: the name is the last before the parameters or the value. */
static void skip_statement(const Listing *listing, const SourceError *error)
{
    static const char *const others[] = {"#",      "using", "typedef",       "friend", "class",
                                         "struct", "enum",  "static_assert", NULL};
    g_autoptr(GArray) tokens = lexer_split(error->statement);
    g_autofree char *name = NULL;
    int depth = 0;
    FOR_EACH_VALUE (const Token, token, tokens) {
        g_autofree char *word = token_text(*token);
        depth += token_is(*token, "<") - token_is(*token, ">");
        if (!depth && g_strv_contains(others, word))
            return;
        if (!depth && token->kind == TOKEN_NAME)
            text_replace(&name, g_steal_pointer(&word));
        if (depth || !name || token->kind != TOKEN_PUNCTUATION || token->length > 1 ||
            !strchr("(=;[{", *token->text))
            continue;
        SkippedKind kind = !token_is(*token, "(") ? SKIPPED_FIELD
                           : g_str_has_prefix(listing->candidate->op->name, name)
                               ? SKIPPED_CONSTRUCTOR
                               : SKIPPED_METHOD;
        candidate_skip(listing->candidate, kind, name, REASON_BROKEN,
                       location_copy(error->diagnostic->location));
        return;
    }
}

static void skip_vanished(const Listing *listing)
{
    CXCursor written = cursor_written_definition(listing->class);
    g_autoptr(GArray) members = cursor_children(written);
    FOR_EACH (const SourceError, error, listing->reader->errors)
        if (faults_lies_in(listing->unit, error, written) &&
            is_between_public_members(listing, written, members, error))
            skip_statement(listing, error);
}

void members_read(Reader *reader, CXCursor class, const GArray *members, Candidate *candidate)
{
    Listing listing = {reader, reader->unit, class, candidate};
    candidate->op->methods = ARRAY_OF(function_free);
    candidate->op->fields = ARRAY_OF(variable_free);
    FOR_EACH_VALUE (const CXCursor, member, members)
        if (cursor_is_public(*member))
            read_member(&listing, *member, FUNCTION_DECLARED);
    skip_vanished(&listing);
}
