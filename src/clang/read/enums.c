/* libclang gives an enumerator's low 64 bits, and leaves it to us to know their sign. Where that is
 * not enough the compiler is asked, and a value that it can't give whole is left unknown. */
#include "clang/read/enums.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/query/queries.h"
#include "clang/read/attributes.h"
#include "clang/specifiers.h"
#include "clang/spell/types.h"

/* Unknown if libclang can't tell. */
static Integer value_in_tree(CXCursor enumerator, CXCursor enumeration)
{
    CXType type = clang_getCanonicalType(clang_getEnumDeclIntegerType(enumeration));
    bool is_instantiated = !clang_Cursor_isNull(clang_getCursorDefinition(enumeration));
    if (!is_instantiated || clang_Type_getSizeOf(type) > (long long)sizeof(guint64))
        return (Integer){.is_unknown = true};
    long long value = clang_getEnumConstantDeclValue(enumerator);
    if (value >= 0 || (type.kind >= CXType_Bool && type.kind <= CXType_ULongLong))
        return (Integer){.bits = clang_getEnumConstantDeclUnsignedValue(enumerator)};
    /* That leaves the types that have no kind, such as char8_t, and wchar_t, whose sign varies. */
    bool is_signed =
        type.kind >= CXType_Char_S && type.kind <= CXType_LongLong && type.kind != CXType_WChar;
    return is_signed ? (Integer){.bits = (guint64)value, .negative = true}
                     : (Integer){.is_unknown = true};
}

static Enum *read_enum(Reader *reader, CXCursor declaration, const char *name, bool inaccessible)
{
    Unit *unit = reader->unit;
    Enum *enumeration = enum_new();
    enumeration->qualified_name = g_strdup(name);
    enumeration->scoped = clang_EnumDecl_isScoped(declaration);
    if (inaccessible)
        strings_add(enumeration->traits, TRAIT_INACCESSIBLE);
    CXCursor definition = cursor_enum_definition(declaration);
    if (!unit_sees(unit, definition))
        return enumeration;
    FOR_EACH_CHILD (child, definition) {
        if (child->kind != CXCursor_EnumConstantDecl)
            continue;
        Enumerator *enumerator = g_new(Enumerator, 1);
        *enumerator = (Enumerator){cursor_name(*child), value_in_tree(*child, declaration)};
        if (enumerator->value.is_unknown)
            enumerator->value = ask_value(unit, name, enumerator->name);
        if (enumerator->value.is_unknown)
            g_ptr_array_add(reader->result->refusals,
                            g_strconcat(name, "::", enumerator->name, NULL));
        g_ptr_array_add(enumeration->values, enumerator);
    }
    return enumeration;
}

void enum_add(Reader *reader, CXCursor declaration, GPtrArray *enum_names)
{
    bool inaccessible = false;
    char *name =
        type_spell(cursor_canonical_type(declaration), clang_getNullCursor(), &inaccessible);
    g_ptr_array_add(enum_names, name);
    if (string_set_add(reader->enums_read, name))
        g_ptr_array_add(reader->result->enums, read_enum(reader, declaration, name, inaccessible));
}

static Variable *read_as_constant(Reader *reader, CXCursor enumerator, CXCursor enumeration)
{
    g_autofree char *scope = qualified_name_of(
        clang_Cursor_isNull(reader->class) ? cursor_scope(enumeration) : reader->class);
    Variable *constant = variable_new();
    constant->name = cursor_name(enumerator);
    constant->qualified_name = name_join(scope, constant->name);
    inline_namespaces_add(enumeration, constant->inline_namespaces);
    constant->is_const = true;
    constant->doc = attributes_doc(reader, enumerator);
    constant->deprecated = declaration_is_deprecated(enumerator, &constant->deprecation_message);
    constant->location = location_of(reader->unit, enumerator);

    /* A template's enum has its values only in an instance. */
    if (cursor_is_in_template(enumeration)) {
        g_autofree char *type = g_strdup_printf("decltype(::%s)", constant->qualified_name);
        enumeration = clang_getTypeDeclaration(ask_meaning(reader->unit, type));
        FOR_EACH_CHILD (child, enumeration)
            if (clang_equalLocations(clang_getCursorLocation(*child),
                                     clang_getCursorLocation(enumerator)))
                enumerator = *child;
    }
    Integer value = value_in_tree(enumerator, enumeration);
    bool fits_int = value.negative ? (gint64)value.bits >= G_MININT : value.bits <= G_MAXINT;
    constant->type = constant->canonical_type =
        fits_int ? type_parse("int")
                 : type_take(type_spell_canonical(clang_getEnumDeclIntegerType(enumeration)));
    constant->has_default = !value.is_unknown;
    constant->default_text =
        value.is_unknown
            ? g_strdup("")
            : g_strdup_printf(value.negative ? "%" G_GINT64_FORMAT : "%" G_GUINT64_FORMAT,
                              value.bits);
    if (constant->has_default) {
        constant->qualified_default = g_strdup(constant->qualified_name);
        constant->default_value = (Constant){CONSTANT_NUMBER, g_strdup(constant->default_text)};
    }
    return constant;
}

void enumerators_add_as_constants(Reader *reader, CXCursor declaration, GPtrArray *constants)
{
    FOR_EACH_CHILD (child, declaration)
        if (child->kind == CXCursor_EnumConstantDecl)
            g_ptr_array_add(constants, read_as_constant(reader, *child, declaration));
}

/* An instance shows its template's enums. Null until the compiler has named its own. */
static CXCursor enum_of_class(Unit *unit, const Candidate *candidate, CXCursor member)
{
    if (!cursor_is_in_template(member))
        return member;
    g_autofree char *name = cursor_name(member);
    g_autofree char *type = g_strconcat(candidate->op->qualified_name, "::", name, NULL);
    return clang_getTypeDeclaration(ask_meaning(unit, type));
}

void nested_enums_read(Reader *reader, const GArray *members, Candidate *candidate)
{
    FOR_EACH_VALUE (const CXCursor, member, members) {
        if (member->kind != CXCursor_EnumDecl || !cursor_is_public(*member))
            continue;
        g_autofree char *name = cursor_name(*member);
        bool is_unnamed = cursor_is_unnamed(*member);
        CXCursor own = is_unnamed ? *member : enum_of_class(reader->unit, candidate, *member);
        if (reader_finds_member_broken(reader, candidate, *member))
            candidate_skip(candidate, SKIPPED_ENUM, is_unnamed ? "(unnamed)" : name, REASON_BROKEN,
                           location_of(reader->unit, *member));
        else if (is_unnamed)
            enumerators_add_as_constants(reader, own, candidate->constants);
        else if (own.kind == CXCursor_EnumDecl)
            enum_add(reader, own, candidate->enum_names);
    }
}
