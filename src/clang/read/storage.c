/* The compiler's own tests can't say these things: a std::vector of std::unique_ptr claims to be
 * copyable until its copy constructor is compiled. So we look through the members, and for the
 * standard library's templates, through their arguments. */
#include "clang/read/storage.h"

#include "model/standard_types.h"
#include "support/arrays.h"
#include "clang/spell/types.h"

typedef struct {
    Unit *unit;
    GHashTable *seen;    /* CXCursor: the classes that have been looked into */
    GPtrArray *pointees; /* char *: what the search for borrowing has found */
} Search;

/* Each is put to every part, even once one has passed. */
typedef bool Test(const Search *search, CXType type);

GArray *storage_types(CXCursor class)
{
    GArray *types = g_array_new(FALSE, FALSE, sizeof(CXType));
    FOR_EACH_CHILD (member, cursor_written_definition(class)) {
        CXType base = cursor_canonical_type(*member);
        if (member->kind == CXCursor_CXXBaseSpecifier && base.kind == CXType_Record)
            g_array_append_val(types, base);
    }
    g_autoptr(GArray) fields = cursor_fields(class);
    FOR_EACH_VALUE (const CXCursor, field, fields) {
        CXType type = cursor_canonical_type(*field);
        g_array_append_val(types, type);
    }
    return types;
}

typedef enum {
    COPY_BY_MEMBERS,
    COPY_BY_HAND,
    COPY_FORBIDDEN,
} Copying;

static Copying declared_copying(CXCursor class)
{
    bool declares_move = false;
    FOR_EACH_CHILD (member, cursor_written_definition(class)) {
        declares_move |= clang_CXXConstructor_isMoveConstructor(*member) != 0;
        if (!clang_CXXConstructor_isCopyConstructor(*member))
            continue;
        if (clang_getCursorAvailability(*member) == CXAvailability_NotAvailable ||
            clang_getCXXAccessSpecifier(*member) == CX_CXXPrivate)
            return COPY_FORBIDDEN;
        return clang_CXXMethod_isDefaulted(*member) ? COPY_BY_MEMBERS : COPY_BY_HAND;
    }
    return declares_move ? COPY_FORBIDDEN : COPY_BY_MEMBERS;
}

static bool has_own_destructor(CXCursor class)
{
    FOR_EACH_CHILD (member, cursor_written_definition(class))
        if (member->kind == CXCursor_Destructor)
            return !clang_CXXMethod_isDefaulted(*member);
    return false;
}

static bool has_overlaps(CXCursor class)
{
    FOR_EACH_CHILD (member, cursor_written_definition(class))
        if (clang_Cursor_isAnonymousRecordDecl(*member) && cursor_is_public(*member) &&
            has_overlaps(*member))
            return true;
    return class.kind == CXCursor_UnionDecl;
}

/* All that takes a pass over a class's members. A base with many is looked at once for all ops. */
typedef struct {
    GArray *types; /* CXType */
    Copying copying;
    bool has_own_destructor, has_overlaps, is_complete;
} Storage;

static void storage_free(Storage *storage)
{
    g_array_unref(storage->types);
    g_free(storage);
}

static const Storage *storage_of(Unit *unit, CXCursor class)
{
    GHashTable *known = unit_memo(unit, "storage", MEMO_BY_CURSOR, (GDestroyNotify)storage_free);
    Storage *storage = g_hash_table_lookup(known, &class);
    /* An instance shows no fields until a query has had it instantiated. */
    if (!storage || !storage->is_complete) {
        storage = g_new(Storage, 1);
        *storage =
            (Storage){storage_types(class), declared_copying(class), has_own_destructor(class),
                      has_overlaps(class), !clang_Cursor_isNull(clang_getCursorDefinition(class))};
        cursor_map_insert(known, class, storage);
    }
    return storage;
}

static bool any_stored(const Search *search, CXCursor class, Test *test)
{
    g_autoptr(GArray) types = g_array_ref(storage_of(search->unit, class)->types);
    bool passes = false;
    FOR_EACH_VALUE (const CXType, type, types)
        passes |= test(search, *type);
    return passes;
}

static bool is_standard(CXType type)
{
    CXCursor outermost = clang_getTypeDeclaration(type);
    while (!clang_Cursor_isNull(cursor_scope(outermost)))
        outermost = cursor_scope(outermost);
    g_autofree char *name = cursor_name(outermost);
    return outermost.kind == CXCursor_Namespace && g_str_equal(name, "std");
}

static const StandardType *standard_class(CXType type)
{
    g_autofree char *name = cursor_name(clang_getTypeDeclaration(type));
    return standard_type_named(is_standard(type) ? name : "");
}

static void note_pointee(const Search *search, const char *name)
{
    if (search->pointees && !strings_contain(search->pointees, name))
        strings_add(search->pointees, name);
}

/* What an element is must not depend on what other headers have defined or instantiated. */
static bool any_element(const Search *search, CXType container, Test *test)
{
    if (standard_class(container)->kind == STD_HANDLE)
        return false;
    bool passes = false;
    for (int i = 0; i < clang_Type_getNumTemplateArguments(container); i++) {
        CXType element = clang_Type_getTemplateArgumentAsType(container, (unsigned)i);
        CXCursor definition = clang_getCursorDefinition(clang_getTypeDeclaration(element));
        bool is_known = element.kind != CXType_Record || is_standard(element) ||
                        (clang_Type_getNumTemplateArguments(element) < 0 &&
                         !clang_Cursor_isNull(definition) && unit_sees(search->unit, definition));
        if (is_known)
            passes |= test(search, element);
        else
            note_pointee(search, POINTEE_UNKNOWN);
    }
    return passes;
}

/* The class of a value, or of an array's elements. Null if there is none, or it has been seen. */
static CXCursor unseen_class(const Search *search, CXType type)
{
    while (type.kind == CXType_ConstantArray)
        type = clang_getArrayElementType(type);
    CXCursor class = clang_getTypeDeclaration(type);
    return type.kind == CXType_Record && cursor_set_add(search->seen, class)
               ? class
               : clang_getNullCursor();
}

/* Copying */

static bool is_uncopyable(const Search *search, CXType type)
{
    CXCursor class = unseen_class(search, type);
    if (clang_Cursor_isNull(class))
        return false;
    type = cursor_canonical_type(class);
    if (is_standard(type))
        return standard_class(type)->traits & STD_UNCOPYABLE ||
               any_element(search, type, is_uncopyable);
    Copying copying = storage_of(search->unit, class)->copying;
    if (copying == COPY_BY_HAND) /* such as a library's own vector */
        return standard_class(clang_Type_getTemplateArgumentAsType(type, 0))->traits &
               STD_UNCOPYABLE;
    return copying == COPY_FORBIDDEN || any_stored(search, class, is_uncopyable);
}

/* Borrowing */

static bool points_at(const Search *search, CXType pointee)
{
    g_autofree char *name = type_spell_canonical(pointee);
    note_pointee(search, pointee.kind == CXType_Invalid ? POINTEE_UNKNOWN
                                                        : type_value_text(type_parse(name)));
    return true;
}

static bool is_borrowed(const Search *search, CXType type);

static bool is_borrowed_by_standard(const Search *search, CXType type)
{
    const StandardType *standard = standard_class(type);
    g_autofree char *name = cursor_name(clang_getTypeDeclaration(type));
    if (standard->traits & STD_VIEW)
        return points_at(search, clang_Type_getTemplateArgumentAsType(type, 0));
    if (g_str_equal(name, "function"))
        note_pointee(search, POINTEE_FUNCTION);
    if (standard->kind == STD_HANDLE || g_str_equal(name, "any"))
        note_pointee(search, POINTEE_UNKNOWN);
    return any_element(search, type, is_borrowed);
}

/* A smart pointer, or a member with a destructor of its own, owns what it points at. What that
 * holds in turn is unknown. */
static bool is_borrowed(const Search *search, CXType type)
{
    while (type.kind == CXType_ConstantArray)
        type = clang_getArrayElementType(type);
    CXType pointee = clang_getPointeeType(type);
    if (pointee.kind != CXType_Invalid)
        return type.kind != CXType_MemberPointer && pointee.kind != CXType_FunctionProto &&
               points_at(search, pointee);
    CXCursor class = unseen_class(search, type);
    if (clang_Cursor_isNull(class))
        return false;
    if (is_standard(type))
        return is_borrowed_by_standard(search, type);
    g_autofree char *name = cursor_name(class);
    bool owns =
        g_str_has_suffix(name, "_ptr") || storage_of(search->unit, class)->has_own_destructor;
    if (owns)
        note_pointee(search, POINTEE_UNKNOWN);
    return !owns && any_stored(search, class, is_borrowed);
}

/* With a destructor at hand, a pointer to numbers that can be changed is the class's own buffer. */
static bool is_borrowed_by_owner(const Search *search, CXType type)
{
    CXType pointee = clang_getPointeeType(type);
    bool is_buffer = type.kind == CXType_Pointer && !clang_isConstQualifiedType(pointee) &&
                     pointee.kind >= CXType_FirstBuiltin && pointee.kind <= CXType_LastBuiltin;
    return !is_buffer && is_borrowed(search, type);
}

static bool borrows(const Search *search, CXCursor class)
{
    CXType type = cursor_canonical_type(class);
    if (is_standard(type))
        return is_borrowed(search, type);
    return any_stored(search, class,
                      storage_of(search->unit, class)->has_own_destructor ? is_borrowed_by_owner
                                                                          : is_borrowed);
}

/* Layout */

bool storage_is_outside_union(Unit *unit, CXCursor field)
{
    CXCursor record = cursor_scope(field);
    while (record.kind != CXCursor_UnionDecl && clang_Cursor_isAnonymousRecordDecl(record))
        record = cursor_scope(record);
    return record.kind != CXCursor_UnionDecl && storage_of(unit, record)->has_overlaps;
}

static void add_layout_traits(CXCursor class, GPtrArray *traits)
{
    bool is_aggregate = true;
    FOR_EACH_CHILD (member, cursor_written_definition(class)) {
        bool is_anonymous = clang_Cursor_isAnonymousRecordDecl(*member);
        is_aggregate &= !is_anonymous && member->kind != CXCursor_CXXBaseSpecifier &&
                        member->kind != CXCursor_Constructor &&
                        clang_getTemplateCursorKind(*member) != CXCursor_Constructor &&
                        !clang_CXXMethod_isVirtual(*member) &&
                        (member->kind != CXCursor_FieldDecl || cursor_is_public(*member));
    }
    if (has_overlaps(class))
        strings_add(traits, TRAIT_UNION);
    else if (is_aggregate)
        strings_add(traits, TRAIT_AGGREGATE);
}

static bool has_private_data(CXCursor class)
{
    FOR_EACH_CHILD (member, cursor_written_definition(class))
        if ((member->kind == CXCursor_FieldDecl || member->kind == CXCursor_CXXBaseSpecifier ||
             clang_Cursor_isAnonymousRecordDecl(*member)) &&
            !cursor_is_public(*member))
            return true;
    return false;
}

void storage_read(Unit *unit, CXCursor class, const GArray *ancestors, Class *result)
{
    GPtrArray *traits = result->traits;
    g_autoptr(GHashTable) copied = cursor_set_new();
    g_autoptr(GHashTable) lent = cursor_set_new();
    Search copying = {unit, copied, NULL}, borrowing = {unit, lent, result->points_at};
    bool uncopyable = is_uncopyable(&copying, cursor_canonical_type(class));
    bool borrower = borrows(&borrowing, class);
    /* An instance doesn't show the bases that depend on its arguments. */
    bool copies_bases = storage_of(unit, class)->copying == COPY_BY_MEMBERS;
    FOR_EACH_VALUE (const CXCursor, ancestor, ancestors) {
        uncopyable |= copies_bases && is_uncopyable(&copying, cursor_canonical_type(*ancestor));
        borrower |= borrows(&borrowing, *ancestor);
    }
    if (uncopyable)
        strings_add(traits, TRAIT_UNCOPYABLE);
    if (borrower)
        strings_add(traits, TRAIT_BORROWS);
    add_layout_traits(class, traits);
    strings_sort(result->points_at);
    result->has_private_data = has_private_data(class);
}

bool storage_is_aggregate(CXCursor class)
{
    g_autoptr(GPtrArray) traits = strings_new();
    add_layout_traits(class, traits);
    return strings_contain(traits, TRAIT_AGGREGATE);
}
