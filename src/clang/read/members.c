#include "clang/read/members.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"
#include "support/lexer.h"
#include "support/text.h"
#include "clang/parse/errors.h"
#include "clang/query/queries.h"
#include "clang/query/redeclarations.h"
#include "clang/read/assertions.h"
#include "clang/read/attributes.h"
#include "clang/read/calls.h"
#include "clang/read/constructors.h"
#include "clang/read/examples.h"
#include "clang/read/function_templates.h"
#include "clang/read/functions.h"
#include "clang/read/method_values.h"
#include "clang/read/parameters.h"
#include "clang/read/related.h"
#include "clang/read/storage.h"
#include "clang/read/vanished_members.h"
#include "clang/specifiers.h"
#include "clang/spell/types.h"

typedef struct {
    Reader *reader;
    Unit *unit;
    CXCursor class;
    Candidate *candidate;
    bool is_op;
    GHashTable *overload_sets; /* NULL where only inherited members are read */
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

static Skipped *skip(const Listing *listing, SkippedKind kind, CXCursor member, Reason reason)
{
    g_autofree char *name = member.kind == CXCursor_ConversionFunction && reason == REASON_TEMPLATE
                                ? cursor_name(member)
                                : member_name(member);
    Skipped *skipped =
        candidate_skip(listing->candidate, kind, name, reason, location_of(listing->unit, member));
    if (member.kind == CXCursor_FunctionTemplate)
        skipped->example = example_of(listing->unit, member);
    return skipped;
}

/* What stands in the way of any kind of member. */
static Reason find_obstacle(const Listing *listing, CXCursor member)
{
    /* The compiler gave the instance nothing for this member of its template. */
    if (cursor_is_in_template(member))
        return member.kind == CXCursor_ConversionFunction ? REASON_TEMPLATE : REASON_BROKEN;
    return reader_finds_member_broken(listing->reader, listing->candidate, member) ? REASON_BROKEN
                                                                                   : REASON_NONE;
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

static Reason reason_by_types(const Listing *listing, CXCursor declaration, const Function *method)
{
    Reason obstacle = function_obstacle(listing->unit, declaration, method);
    if (obstacle != REASON_NONE)
        return obstacle;
    if (assertions_fail(listing->unit, declaration))
        return REASON_UNCALLABLE;
    return method_is_callable(listing->unit, listing->overload_sets,
                              listing->candidate->op->qualified_name, method, declaration)
               ? REASON_NONE
               : REASON_UNCALLABLE;
}

static bool is_class_or_ancestor(const Class *class, CXType type)
{
    g_autofree char *name =
        type.kind == CXType_Record ? qualified_name_of(clang_getTypeDeclaration(type)) : NULL;
    return name && (g_str_equal(class->qualified_name, name) || class_has_ancestor(class, name));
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

static Function *describe_method(const Listing *listing, CXCursor declaration, FunctionKind kind,
                                 GPtrArray *enums)
{
    Function *method = function_read(listing->reader, declaration, kind, enums);
    method->name = member_name(declaration);
    method->is_static = clang_CXXMethod_isStatic(declaration);
    method->is_const = clang_CXXMethod_isConst(declaration);
    method->is_virtual = clang_CXXMethod_isVirtual(declaration);
    method->is_pure = clang_CXXMethod_isPureVirtual(declaration);
    method->is_final = method->is_virtual && declaration_is_final(declaration);
    method->ref_qualifier =
        (RefQualifier)clang_Type_getCXXRefQualifier(clang_getCursorType(declaration));
    result_read(listing->reader, declaration, method, enums);
    return method;
}

/* `name` is that of a template's instance, or NULL. Returns the method if it is listed. */
static Function *read_method(const Listing *listing, CXCursor declaration, FunctionKind kind,
                             const char *name)
{
    Candidate *candidate = listing->candidate;
    Reason reason = reason_by_form(listing, declaration);
    g_autoptr(GPtrArray) enums = strings_new();
    g_autoptr(Function) method = NULL;
    if (reason == REASON_NONE) {
        method = describe_method(listing, declaration, kind, enums);
        if (name)
            text_replace(&method->name, g_strdup(name));
        reason = reason_by_types(listing, declaration, method);
    }
    if (reason != REASON_NONE) {
        Skipped *skipped = skip(listing, SKIPPED_METHOD, declaration, reason);
        if (method && (reason == REASON_INCOMPLETE || reason == REASON_UNCALLABLE)) {
            method->qualified_name = g_strdup(skipped->qualified_name);
            g_ptr_array_add(skipped->declarations, g_steal_pointer(&method));
        }
        return NULL;
    }
    method->is_factory =
        kind == FUNCTION_DECLARED && is_factory(listing->unit, declaration, candidate->op);
    method->is_builder =
        listing->is_op && strings_contain(listing->reader->options->builders, method->name);
    if (method->is_builder)
        reader_note_match(listing->reader, "--builder", method->name);
    if (!name)
        method->value = method_value_read(listing->unit, listing->class, declaration);
    if (method->is_factory || method->is_builder)
        related_add_arguments(listing->unit, declaration, candidate->argument_classes);
    related_add_signature(listing->unit, declaration, candidate);
    array_move(enums, candidate->enum_names);
    g_ptr_array_add(candidate->op->methods, method);
    return g_steal_pointer(&method);
}

static void read_instances(const Listing *listing, CXCursor template, FunctionKind kind)
{
    g_autoptr(GArray) instances = function_instances_of(listing->reader, template, listing->class);
    FOR_EACH_VALUE (const FunctionInstance, instance, instances)
        if (function_instance_is_seen(listing->unit, instance) &&
            read_method(listing, instance->function, kind, instance->name))
            reader_note_match(listing->reader, "--template", instance->option);
}

/* Fields */

static Variable *describe_field(const Listing *listing, CXCursor declaration, GPtrArray *enums)
{
    Variable *field = argument_read(listing->reader, declaration, enums);
    field->is_static = declaration.kind == CXCursor_VarDecl;
    if (!field->is_static) {
        field->bit_width = MAX(clang_getFieldDeclBitWidth(declaration), 0);
        field->is_outside_union = storage_is_outside_union(listing->unit, declaration);
    }
    field->deprecated = declaration_is_deprecated(declaration, &field->deprecation_message);
    return field;
}

static void read_field(const Listing *listing, CXCursor declaration)
{
    Candidate *candidate = listing->candidate;
    Reason reason = find_obstacle(listing, declaration);
    g_autoptr(GPtrArray) enums = strings_new();
    g_autoptr(Variable) field =
        reason == REASON_NONE ? describe_field(listing, declaration, enums) : NULL;
    if (!field || strings_contain(field->traits, TRAIT_INACCESSIBLE)) {
        skip(listing, SKIPPED_FIELD, declaration, field ? REASON_INACCESSIBLE : reason);
        return;
    }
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
    FOR_EACH_CHILD (member, record)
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
        if (!listing->candidate->op->methods)
            break;
        if (clang_getTemplateCursorKind(member) != CXCursor_Constructor)
            read_method(listing, member, kind, NULL);
        if (member.kind == CXCursor_FunctionTemplate)
            read_instances(listing, member, kind);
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

/* What only a subclass can use. Nobody outside can call it, so no call is tried. */
static void read_non_public(const Listing *listing, CXCursor member)
{
    Class *class = listing->candidate->op;
    bool is_virtual = member.kind == CXCursor_CXXMethod && clang_CXXMethod_isVirtual(member);
    bool is_method = member.kind == CXCursor_CXXMethod &&
                     (is_virtual || reason_by_form(listing, member) == REASON_NONE);
    bool is_field = member.kind == CXCursor_FieldDecl || member.kind == CXCursor_VarDecl;
    if ((!is_method && !is_field) || find_obstacle(listing, member) != REASON_NONE)
        return;
    g_autoptr(GPtrArray) enums = strings_new();
    if (is_field) {
        g_ptr_array_add(class->protected_fields, describe_field(listing, member, enums));
        return;
    }
    Function *method = describe_method(listing, member, FUNCTION_DECLARED, enums);
    method->access = cursor_is_protected(member) ? ACCESS_PROTECTED : ACCESS_PRIVATE;
    g_ptr_array_add(is_virtual ? class->non_public_virtuals : class->protected_methods, method);
}

/* A constructor goes by the class's name. One that copies competes for no other call. */
static char *name_declared_by(const Class *class, CXCursor member)
{
    if (member.kind == CXCursor_Constructor ||
        clang_getTemplateCursorKind(member) == CXCursor_Constructor)
        return clang_CXXConstructor_isCopyConstructor(member) ||
                       clang_CXXConstructor_isMoveConstructor(member)
                   ? NULL
                   : name_without_arguments(class->name);
    bool is_named = clang_isDeclaration(member.kind) && member.kind != CXCursor_Destructor &&
                    member.kind != CXCursor_ConversionFunction &&
                    member.kind != CXCursor_FriendDecl && !cursor_is_unnamed(member);
    return is_named ? cursor_name(member) : NULL;
}

static void list_non_public_names(CXCursor class, Class *op)
{
    g_autoptr(GHashTable) listed = string_set_new();
    FOR_EACH_CHILD (member, cursor_written_definition(class)) {
        g_autofree char *name = cursor_is_public(*member) ? NULL : name_declared_by(op, *member);
        if (name && *name && string_set_add(listed, name))
            strings_add(op->non_public_names, name);
    }
}

void members_read(Reader *reader, CXCursor class, const GArray *members, Candidate *candidate,
                  bool is_op)
{
    g_autoptr(GHashTable) overload_sets = overload_sets_new(members);
    Listing listing = {reader, reader->unit, class, candidate, is_op, overload_sets};
    candidate->op->methods = ARRAY_OF(function_free);
    candidate->op->fields = ARRAY_OF(variable_free);
    FOR_EACH_VALUE (const CXCursor, member, members) {
        if (cursor_is_public(*member))
            read_member(&listing, *member, FUNCTION_DECLARED);
        else if (cursor_is_protected(*member) || clang_CXXMethod_isVirtual(*member))
            read_non_public(&listing, *member);
    }
    list_non_public_names(class, candidate->op);
    vanished_members_skip(reader, class, candidate);
}

void members_read_inherited(Reader *reader, CXCursor class, const GPtrArray *names,
                            Candidate *candidate)
{
    if (!names->len)
        return;
    Listing listing = {reader, reader->unit, class, candidate, true, NULL};
    g_autoptr(GArray) usings = ask_members(reader->unit, candidate->op->qualified_name, names);
    FOR_EACH_VALUE (const CXCursor, using, usings) {
        g_autofree char *name = cursor_name(*using);
        if (strings_contain(names, name))
            read_used(&listing, *using);
    }
}

void members_read_fields(Reader *reader, CXCursor class, const GArray *members,
                         Candidate *candidate)
{
    Listing listing = {reader, reader->unit, class, candidate, true, NULL};
    FOR_EACH_VALUE (const CXCursor, member, members)
        if (cursor_is_public(*member) &&
            (member->kind == CXCursor_FieldDecl || clang_Cursor_isAnonymousRecordDecl(*member)))
            read_member(&listing, *member, FUNCTION_DECLARED);
}
