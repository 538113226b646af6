#include "clang/parse/linkage.h"

#include <string.h>

#include "clang/source.h"

struct Linkage {
    GHashTable *symbols;
    GHashTable *undefined; /* CXCursor -> whether it is, for each that has been met */
};

typedef struct {
    Linkage *linkage;
    const char *scope;
    GPtrArray *definitions;
    guint depth; /* in calls */
} Walk;

enum {
    DEPTH_LIMIT = 200
};

Linkage *linkage_new(GHashTable *symbols)
{
    return g_memdup2(&(Linkage){symbols, cursor_map_new(NULL)}, sizeof(Linkage));
}

void linkage_free(Linkage *linkage)
{
    g_hash_table_unref(linkage->undefined);
    g_free(linkage);
}

static bool is_declared_apart(CXCursor entity, CXCursor pattern)
{
    return !clang_equalLocations(clang_getCursorLocation(entity), clang_getCursorLocation(pattern));
}

/* Whether a library is likely to have a template's member that the headers don't define. It is if
 * they declare the instance, or leave much of the template out. A lone member is more likely meant
 * for other instances, or defined in a header that was not read. */
static bool may_be_instantiated(CXCursor member, CXCursor pattern)
{
    CXCursor instance = cursor_scope(member), written = cursor_scope(pattern);
    if (written.kind != CXCursor_ClassTemplate || is_declared_apart(member, pattern) ||
        is_declared_apart(instance, written))
        return true;
    guint count = 0, missing = 0;
    bool lacks_essential = false;
    FOR_EACH_CHILD (other, written) {
        if (!cursor_is_function(*other) && other->kind != CXCursor_Destructor)
            continue;
        bool is_missing = clang_Cursor_isNull(clang_getCursorDefinition(*other)) &&
                          other->kind != CXCursor_FunctionTemplate && cursor_is_public(*other) &&
                          !clang_CXXMethod_isDefaulted(*other) &&
                          !clang_CXXMethod_isPureVirtual(*other) &&
                          clang_getCursorAvailability(*other) != CXAvailability_NotAvailable;
        count++;
        missing += is_missing;
        lacks_essential |=
            is_missing && (other->kind == CXCursor_Destructor || clang_CXXMethod_isVirtual(*other));
    }
    return lacks_essential || (missing > 1 && 3 * missing >= count);
}

/* A constructor or a destructor has several names, and a library need export only one. */
static bool is_exported(const Linkage *linkage, CXCursor entity, CXCursor pattern)
{
    if (!linkage->symbols)
        return clang_Cursor_isNull(pattern) || may_be_instantiated(entity, pattern);
    g_autofree char *symbol = take_bytes(clang_Cursor_getMangling(entity));
    bool is_found = g_hash_table_contains(linkage->symbols, symbol);
    CXStringSet *others = is_found ? NULL : clang_Cursor_getCXXManglings(entity);
    for (unsigned i = 0; others && i < others->Count; i++)
        is_found |= g_hash_table_contains(linkage->symbols, clang_getCString(others->Strings[i]));
    if (others)
        clang_disposeStringSet(others);
    return is_found;
}

static bool has_cpp_linkage(CXCursor entity)
{
    g_autofree char *symbol = take_bytes(clang_Cursor_getMangling(entity));
    return g_str_has_prefix(symbol, "_Z");
}

/* The global namespace has the C library too, so only the first call there may be to C. */
static bool is_of_library(Walk walk, CXCursor entity)
{
    CXCursor outermost = entity;
    while (!clang_Cursor_isNull(cursor_scope(outermost)))
        outermost = cursor_scope(outermost);
    g_autofree char *name = cursor_name(outermost);
    if (outermost.kind == CXCursor_Namespace || *walk.scope)
        return g_str_equal(name, walk.scope);
    return !g_str_has_prefix(name, OWN_PREFIX) &&
           (cursor_is_class(outermost) ||
            (!cursor_is_operator(entity) && (!walk.depth || has_cpp_linkage(entity))));
}

static CXFile file_of(CXCursor cursor)
{
    CXFile file = NULL;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
    return file;
}

static bool code_links(Walk walk, CXCursor code);
static bool entity_links(Walk walk, CXCursor entity);

/* The compiler's own copy constructor has no body to follow. It copies the bases and the fields. */
static bool copy_links(Walk walk, CXCursor class)
{
    bool links = true;
    FOR_EACH_CHILD (member, clang_getCursorDefinition(class)) {
        CXType type = cursor_canonical_type(*member);
        if (clang_CXXConstructor_isCopyConstructor(*member) &&
            !clang_CXXMethod_isDefaulted(*member))
            return entity_links(walk, *member);
        if ((member->kind == CXCursor_CXXBaseSpecifier || member->kind == CXCursor_FieldDecl) &&
            type.kind == CXType_Record)
            links &= copy_links(walk, clang_getTypeDeclaration(type));
    }
    return links;
}

static bool is_defined(Walk walk, CXCursor entity)
{
    CXCursor pattern = clang_getSpecializedCursorTemplate(entity);
    CXCursor definition = clang_getCursorDefinition(entity);
    if (clang_CXXConstructor_isCopyConstructor(entity) && clang_CXXMethod_isDefaulted(entity))
        return copy_links(walk, cursor_scope(entity));
    if (clang_Cursor_isNull(definition)) /* as after `extern template` */
        definition = clang_getCursorDefinition(pattern);
    if (clang_Cursor_isNull(definition))
        return clang_CXXMethod_isDefaulted(entity) ||
               !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(entity)) ||
               (!clang_Cursor_isFunctionInlined(entity) &&
                clang_getCursorLinkage(entity) == CXLinkage_External &&
                is_exported(walk.linkage, entity, pattern));
    CXCursor written = clang_Cursor_isNull(pattern) ? entity : pattern;
    CXFile file = file_of(clang_getCursorDefinition(written));
    if (file && !clang_File_isEqual(file, file_of(clang_getCanonicalCursor(written))))
        g_ptr_array_add(walk.definitions, take_bytes(clang_getFileName(file)));
    walk.depth++;
    return walk.depth > DEPTH_LIMIT || code_links(walk, definition);
}

static bool entity_links(Walk walk, CXCursor entity)
{
    bool is_variable =
        entity.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage(entity);
    bool is_function = (cursor_is_function(entity) && entity.kind != CXCursor_FunctionTemplate) ||
                       entity.kind == CXCursor_Destructor;
    if ((!is_variable && !is_function) || cursor_is_in_template(entity) ||
        !is_of_library(walk, entity))
        return true;
    CXCursor key = clang_getCanonicalCursor(entity);
    GHashTable *undefined = walk.linkage->undefined;
    if (!g_hash_table_contains(undefined, &key)) {
        cursor_map_insert(undefined, key, NULL); /* for a call that leads back here */
        cursor_map_insert(undefined, key, GINT_TO_POINTER(!is_defined(walk, entity)));
    }
    return !g_hash_table_lookup(undefined, &key);
}

/* Whether the library has a table for the method's class, and no type information to go with it, as
 * under -fno-rtti. The method's symbol starts with the class's: _ZN3net4Pool3runEv is in
 * _ZTVN3net4PoolE. */
static bool lacks_type_information(const Linkage *linkage, CXCursor method)
{
    if (!linkage->symbols)
        return false;
    g_autofree char *symbol = take_bytes(clang_Cursor_getMangling(method));
    const char *scopes = symbol + strspn(symbol, "_ZNKRO");
    for (int length = (int)strlen(scopes); length > 0; length--)
        for (int is_nested = 0; is_nested <= 1; is_nested++) {
            g_autofree char *table =
                g_strdup_printf(is_nested ? "_ZTVN%.*sE" : "_ZTV%.*s", length, scopes);
            if (g_hash_table_contains(linkage->symbols, table)) {
                table[strlen("_ZT")] = 'I';
                return !g_hash_table_contains(linkage->symbols, table);
            }
        }
    return false;
}

/* A class's type information is where its first virtual function that is not inline is. A subclass
 * has a table of its own, with all the virtual functions in it. */
static bool virtuals_link(Walk walk, CXCursor class, bool are_all_needed)
{
    bool links = true, is_needed = true;
    FOR_EACH_CHILD (member, clang_getCursorDefinition(class)) {
        if (member->kind == CXCursor_CXXBaseSpecifier)
            links &= virtuals_link(walk, clang_getTypeDeclaration(cursor_canonical_type(*member)),
                                   are_all_needed);
        if (!is_needed || !clang_CXXMethod_isVirtual(*member) ||
            clang_CXXMethod_isPureVirtual(*member))
            continue;
        bool is_key = clang_Cursor_isNull(clang_getCursorDefinition(*member)) &&
                      !clang_CXXMethod_isDefaulted(*member);
        links &= !(is_key || are_all_needed) || entity_links(walk, *member);
        links &= !is_key || are_all_needed || !lacks_type_information(walk.linkage, *member);
        is_needed = are_all_needed || !is_key;
    }
    return links;
}

static bool part_links(Walk walk, CXCursor part)
{
    if (part.kind == CXCursor_CXXBaseSpecifier)
        return virtuals_link(walk, clang_getTypeDeclaration(cursor_canonical_type(part)), true);
    if (part.kind == CXCursor_CXXTypeidExpr) {
        bool links = true;
        FOR_EACH_CHILD (operand, part)
            links &= virtuals_link(walk, clang_getTypeDeclaration(cursor_canonical_type(*operand)),
                                   false);
        return links;
    }
    bool is_use = part.kind == CXCursor_CallExpr || part.kind == CXCursor_DeclRefExpr;
    CXCursor used = clang_getCursorReferenced(part);
    bool is_through_table = clang_CXXMethod_isVirtual(used) &&
                            (part.kind != CXCursor_CallExpr || clang_Cursor_isDynamicCall(part));
    return !is_use || is_through_table || entity_links(walk, used);
}

static bool code_links(Walk walk, CXCursor code)
{
    g_autoptr(GArray) parts = cursor_descendants(code);
    bool links = true;
    FOR_EACH_VALUE (const CXCursor, part, parts)
        links &= part_links(walk, *part);
    return links;
}

bool linkage_check(Linkage *linkage, CXCursor code, const char *scope, GPtrArray *definitions)
{
    return code_links((Walk){linkage, scope, definitions, 0}, code);
}
