#include "clang/cursor.h"

#include <string.h>

#include "support/arrays.h"

char *take_bytes(CXString string)
{
    const char *bytes = clang_getCString(string);
    char *copy = g_strdup(bytes ? bytes : "");
    clang_disposeString(string);
    return copy;
}

char *take_text(CXString string)
{
    g_autofree char *bytes = take_bytes(string);
    return g_utf8_make_valid(bytes, -1);
}

char *cursor_name(CXCursor cursor)
{
    return take_text(clang_getCursorSpelling(cursor));
}

char *cursor_printed(CXCursor cursor, bool with_initializer)
{
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(cursor);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, 1);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, !with_initializer);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers,
                                     !with_initializer);
    char *printed = take_text(clang_getCursorPrettyPrinted(cursor, policy));
    clang_PrintingPolicy_dispose(policy);
    return printed;
}

typedef struct {
    GArray *cursors;
    enum CXChildVisitResult next;
} Gathering;

static enum CXChildVisitResult gather_one(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                          CXClientData data)
{
    Gathering *gathering = data;
    g_array_append_val(gathering->cursors, cursor);
    return gathering->next;
}

static GArray *gather(CXCursor cursor, enum CXChildVisitResult next)
{
    Gathering gathering = {g_array_new(FALSE, FALSE, sizeof(CXCursor)), next};
    clang_visitChildren(cursor, gather_one, &gathering);
    return gathering.cursors;
}

GArray *cursor_children(CXCursor cursor)
{
    return gather(cursor, CXChildVisit_Continue);
}

GArray *cursor_descendants(CXCursor cursor)
{
    return gather(cursor, CXChildVisit_Recurse);
}

GArray *cursor_subtree(CXCursor cursor)
{
    return g_array_prepend_val(cursor_descendants(cursor), cursor);
}

CXCursor cursor_first_callee(CXCursor cursor)
{
    g_autoptr(GArray) parts = cursor_descendants(cursor);
    FOR_EACH_VALUE (const CXCursor, part, parts)
        if (part->kind == CXCursor_CallExpr)
            return clang_getCursorReferenced(*part);
    return clang_getNullCursor();
}

static enum CXVisitorResult add_field(CXCursor field, CXClientData fields)
{
    g_array_append_val(fields, field);
    return CXVisit_Continue;
}

GArray *cursor_fields(CXCursor class)
{
    GArray *fields = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    clang_Type_visitFields(clang_getCursorType(class), add_field, fields);
    return fields;
}

CXType cursor_canonical_type(CXCursor cursor)
{
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

GArray *cursor_using_targets(CXCursor using)
{
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    CXCursor overloads = using.kind == CXCursor_UsingDeclaration ? clang_getCursorReferenced(using)
                                                                 : clang_getNullCursor();
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(overloads); i++) {
        CXCursor target = clang_getCanonicalCursor(clang_getOverloadedDecl(overloads, i));
        g_array_append_val(targets, target);
    }
    return targets;
}

bool cursor_is_class(CXCursor cursor)
{
    return cursor.kind == CXCursor_ClassDecl || cursor.kind == CXCursor_StructDecl ||
           cursor.kind == CXCursor_UnionDecl || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool cursor_is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_FunctionTemplate ||
           cursor.kind == CXCursor_CXXMethod || cursor.kind == CXCursor_Constructor ||
           cursor.kind == CXCursor_ConversionFunction;
}

bool cursor_is_operator(CXCursor function)
{
    g_autofree char *name = cursor_name(function);
    if (!cursor_is_function(function) || !g_str_has_prefix(name, "operator"))
        return false;
    guchar next = (guchar)name[strlen("operator")];
    return next < 0x80 && next != '_' && !g_ascii_isalnum(next);
}

CXCursor cursor_namespace(CXCursor cursor)
{
    do
        cursor = cursor_scope(cursor);
    while (!clang_Cursor_isNull(cursor) && cursor.kind != CXCursor_Namespace);
    return cursor;
}

bool cursor_is_alias(CXCursor cursor)
{
    return cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl ||
           cursor.kind == CXCursor_UsingDeclaration;
}

bool cursor_is_in_template(CXCursor cursor)
{
    for (CXCursor scope = cursor_scope(cursor); cursor_is_class(scope); scope = cursor_scope(scope))
        if (scope.kind == CXCursor_ClassTemplate ||
            scope.kind == CXCursor_ClassTemplatePartialSpecialization)
            return true;
    return false;
}

bool cursor_is_template_parameter(CXCursor cursor)
{
    return cursor.kind == CXCursor_TemplateTypeParameter ||
           cursor.kind == CXCursor_NonTypeTemplateParameter ||
           cursor.kind == CXCursor_TemplateTemplateParameter;
}

bool cursor_is_linkage_block(CXCursor cursor)
{
    /* libclang 14 has no kind for it, nor for a variable template, which has a name. */
    g_autofree char *name = cursor.kind == CXCursor_UnexposedDecl ? cursor_name(cursor) : NULL;
    return cursor.kind == CXCursor_LinkageSpec || (name && !*name);
}

bool cursor_is_unnamed(CXCursor cursor)
{
    return clang_Cursor_isAnonymous(cursor);
}

CXCursor cursor_scope(CXCursor cursor)
{
    do
        cursor = clang_getCursorSemanticParent(cursor);
    while (cursor_is_linkage_block(cursor));
    return clang_isDeclaration(cursor.kind) ? cursor : clang_getNullCursor();
}

bool cursor_is_public(CXCursor cursor)
{
    /* An instantiation has the access of its template. */
    CXCursor template = cursor_is_class(cursor) ? clang_getSpecializedCursorTemplate(cursor)
                                                : clang_getNullCursor();
    enum CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(cursor);
    return access != CX_CXXPrivate && access != CX_CXXProtected &&
           (clang_Cursor_isNull(template) || cursor_is_public(template));
}

bool cursor_is_protected(CXCursor cursor)
{
    return clang_getCXXAccessSpecifier(cursor) == CX_CXXProtected;
}

bool cursor_is_accessible(CXCursor cursor)
{
    for (; !clang_Cursor_isNull(cursor); cursor = cursor_scope(cursor))
        if (!cursor_is_public(cursor))
            return false;
    return true;
}

static enum CXChildVisitResult stop_at_member(CXCursor child, G_GNUC_UNUSED CXCursor parent,
                                              G_GNUC_UNUSED CXClientData data)
{
    bool is_member = clang_isDeclaration(child.kind) || child.kind == CXCursor_CXXBaseSpecifier;
    return is_member ? CXChildVisit_Break : CXChildVisit_Continue;
}

static bool has_written_members(CXCursor definition)
{
    return clang_visitChildren(definition, stop_at_member, NULL) != 0;
}

CXCursor cursor_written_definition(CXCursor record)
{
    CXCursor definition = clang_getCursorDefinition(record);
    CXCursor template = clang_getSpecializedCursorTemplate(record);
    bool is_defined = !clang_Cursor_isNull(definition);
    if (clang_Cursor_isNull(template) || (is_defined && has_written_members(definition)))
        return definition;
    CXCursor pattern = cursor_written_definition(template);
    return clang_Cursor_isNull(pattern) ? definition : pattern;
}

CXCursor cursor_enum_definition(CXCursor enumeration)
{
    CXCursor definition = clang_getCursorDefinition(enumeration);
    /* An instance's scoped enum has none until it is used, but its template's has. */
    for (CXCursor scope = cursor_scope(enumeration);
         clang_Cursor_isNull(definition) && cursor_is_class(scope);
         scope = clang_getSpecializedCursorTemplate(scope)) {
        FOR_EACH_CHILD (member, cursor_written_definition(scope))
            if (member->kind == CXCursor_EnumDecl &&
                clang_equalLocations(clang_getCursorLocation(*member),
                                     clang_getCursorLocation(enumeration)))
                definition = clang_getCursorDefinition(*member);
    }
    return definition;
}

static guint hash_cursor(gconstpointer cursor)
{
    return clang_hashCursor(*(const CXCursor *)cursor);
}

static gboolean equal_cursors(gconstpointer a, gconstpointer b)
{
    return clang_equalCursors(*(const CXCursor *)a, *(const CXCursor *)b) != 0;
}

GHashTable *cursor_map_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(hash_cursor, equal_cursors, g_free, free_value);
}

void cursor_map_insert(GHashTable *map, CXCursor cursor, void *value)
{
    g_hash_table_insert(map, g_memdup2(&cursor, sizeof cursor), value);
}

GHashTable *cursor_set_new(void)
{
    return cursor_map_new(NULL);
}

bool cursor_set_add(GHashTable *set, CXCursor cursor)
{
    return g_hash_table_add(set, g_memdup2(&cursor, sizeof cursor));
}

CXCursor type_entity(CXType type)
{
    if (type.kind != CXType_Record && type.kind != CXType_Enum)
        return clang_getNullCursor();
    CXCursor entity = clang_getTypeDeclaration(type);
    while (entity.kind != CXCursor_ClassTemplate &&
           !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(entity)))
        entity = clang_getSpecializedCursorTemplate(entity);
    return entity;
}

CXCursor alias_template_target(CXCursor alias_template)
{
    CXCursor target = clang_getNullCursor();
    FOR_EACH_CHILD (child, alias_template)
        if (child->kind == CXCursor_TypeAliasDecl)
            target = clang_getTypeDeclaration(cursor_canonical_type(*child));
    return target.kind == CXCursor_ClassTemplate ? target : clang_getNullCursor();
}

CXType type_pointed_at(CXType type)
{
    while (type.kind == CXType_Pointer || type.kind == CXType_LValueReference ||
           type.kind == CXType_RValueReference)
        type = clang_getPointeeType(type);
    return type;
}

bool type_is_undeduced(CXType type)
{
    type = clang_getCanonicalType(type);
    return type.kind == CXType_Auto ||
           (type.kind != CXType_Invalid && type_is_undeduced(clang_getPointeeType(type)));
}

static void add_components(GArray *components, CXType type)
{
    if (type.kind == CXType_Invalid)
        return;
    FOR_EACH_VALUE (const CXType, known, components)
        if (clang_equalTypes(*known, type))
            return;
    g_array_append_val(components, type);
    switch (type.kind) {
    case CXType_Typedef:
        break;
    case CXType_Elaborated:
        add_components(components, clang_Type_getNamedType(type));
        break;
    case CXType_FunctionProto:
        add_components(components, clang_getResultType(type));
        for (int i = 0; i < clang_getNumArgTypes(type); i++)
            add_components(components, clang_getArgType(type, (unsigned)i));
        break;
    default:
        add_components(components, clang_getPointeeType(type));
        add_components(components, clang_getArrayElementType(type));
        for (int i = 0; i < clang_Type_getNumTemplateArguments(type); i++)
            add_components(components, clang_Type_getTemplateArgumentAsType(type, (unsigned)i));
    }
}

GArray *type_components(CXType type)
{
    GArray *components = g_array_new(FALSE, FALSE, sizeof(CXType));
    add_components(components, type);
    return components;
}
