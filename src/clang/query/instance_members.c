#include "clang/query/instance_members.h"

#include <string.h>

#include "support/arrays.h"
#include "clang/internals.h"
#include "clang/phrases.h"
#include "clang/query/queries.h"
#include "clang/spell/types.h"

bool class_is_instance(CXCursor class)
{
    return !clang_equalCursors(cursor_written_definition(class), clang_getCursorDefinition(class));
}

/* A type in the template, with the instance's arguments in place of its parameters. This is only as
 * good as libclang's spelling, so the compiler must confirm whatever is made of it. */
static char *substitute(CXCursor instance, CXType written)
{
    g_autofree char *spelling = type_spell_canonical(written);
    GString *text = g_string_new(spelling);
    CXType type = clang_getCursorType(instance);
    bool is_primary = cursor_written_definition(instance).kind == CXCursor_ClassTemplate;
    for (int i = is_primary ? clang_Type_getNumTemplateArguments(type) : 0; i-- > 0;) {
        g_autofree char *parameter = g_strdup_printf(TEMPLATE_PARAMETER_FORMAT, i);
        g_autofree char *argument = template_argument_spell(type, (unsigned)i);
        g_autofree char *as_one_word = g_strdup_printf(OWN_PREFIX "same<%s>", argument);
        g_string_replace(text, parameter, as_one_word, 0);
    }
    return g_string_free(text, FALSE);
}

/* The name that finds a member of the template in the instance; NULL if we needn't look for it. */
static char *name_to_look_up(CXCursor instance, CXCursor member)
{
    bool is_for_subclasses = clang_CXXMethod_isVirtual(member) ||
                             (member.kind == CXCursor_CXXMethod && cursor_is_protected(member));
    if (!cursor_is_public(member) && !is_for_subclasses)
        return NULL;
    if (member.kind == CXCursor_ConversionFunction) {
        g_autofree char *type = substitute(instance, clang_getCursorResultType(member));
        return has_phrase(type, PHRASE_TEMPLATE_PARAMETER)
                   ? NULL
                   : g_strdup_printf("operator " OWN_PREFIX "same<%s>", type);
    }
    bool is_named = member.kind == CXCursor_CXXMethod || member.kind == CXCursor_VarDecl ||
                    member.kind == CXCursor_UsingDeclaration;
    g_autofree char *name = is_named ? cursor_name(member) : NULL;
    /* `using Base<T>::Base` has the name of the class itself. */
    return name && (!strchr(name, '<') || g_str_has_prefix(name, "operator"))
               ? g_steal_pointer(&name)
               : NULL;
}

static gpointer place_of(CXCursor cursor)
{
    return GUINT_TO_POINTER(location_number(clang_getCursorLocation(cursor)));
}

/* An instance's member lies where the template's does, unless it is specialised by itself. */
static void replace_members(GArray *members, const GArray *found)
{
    g_autoptr(GHashTable) at = g_hash_table_new(NULL, NULL);
    FOR_EACH_VALUE (CXCursor, member, members)
        if (!cursor_is_class(*member) || clang_Cursor_isAnonymousRecordDecl(*member))
            g_hash_table_insert(at, place_of(*member), member);
    FOR_EACH_VALUE (const CXCursor, own, found) {
        CXCursor *member = g_hash_table_lookup(at, place_of(*own));
        if (!member)
            member = g_hash_table_lookup(at, place_of(clang_getSpecializedCursorTemplate(*own)));
        if (member && member->kind == own->kind)
            *member = *own;
    }
}

GArray *class_members(Unit *unit, CXCursor class)
{
    GArray *members = cursor_children(cursor_written_definition(class));
    if (!class_is_instance(class))
        return members;
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GHashTable) asked = string_set_new();
    FOR_EACH_VALUE (const CXCursor, member, members) {
        g_autofree char *name = name_to_look_up(class, *member);
        if (name && string_set_add(asked, name))
            strings_add(names, name);
    }
    g_autofree char *instance = qualified_name_of(class);
    g_autoptr(GArray) usings = ask_members(unit, instance, names);
    g_autoptr(GArray) found = cursor_fields(class);
    FOR_EACH_VALUE (CXCursor, field, found) {
        CXCursor record = clang_getTypeDeclaration(clang_getCursorType(*field));
        if (clang_Cursor_isAnonymousRecordDecl(record)) /* which has a field without a name */
            *field = record;
    }
    FOR_EACH_VALUE (const CXCursor, using, usings) {
        g_autoptr(GArray) targets = cursor_using_targets(*using);
        g_array_append_vals(found, targets->data, targets->len);
    }
    replace_members(members, found);

    /* The template's using-declarations may depend on its parameters. Ours lead to the same. */
    for (guint i = members->len; i-- > 0;)
        if (g_array_index(members, CXCursor, i).kind == CXCursor_UsingDeclaration)
            g_array_remove_index(members, i);
    return g_array_append_vals(members, usings->data, usings->len);
}

/* Inside its template, a class's bare name has no parameters to substitute. */
static char *operand_type(CXCursor instance, CXType written)
{
    CXType value = written.kind == CXType_LValueReference ? clang_getPointeeType(written) : written;
    if (place_of(clang_getTypeDeclaration(value)) != place_of(cursor_written_definition(instance)))
        return substitute(instance, written);
    g_autofree char *name = qualified_name_of(instance);
    return g_strconcat(clang_isConstQualifiedType(value) ? "const " : "", name, " &", NULL);
}

/* The compiler finds the instance's own by a call with the types that the template declares. */
CXCursor instance_friend(Unit *unit, CXCursor instance, CXCursor written)
{
    CXType type = cursor_canonical_type(written);
    g_autoptr(GPtrArray) values = strings_new();
    for (int i = 0; i < clang_getNumArgTypes(type); i++) {
        g_autofree char *parameter = operand_type(instance, clang_getArgType(type, (unsigned)i));
        if (has_phrase(parameter, PHRASE_TEMPLATE_PARAMETER))
            return clang_getNullCursor();
        g_ptr_array_add(values, g_strdup_printf(ASKED_VALUE "<%s>()", parameter));
    }
    g_autofree char *name = cursor_name(written), *list = strings_join(values, ", ");
    const QueryResult *result =
        ask_line(unit, "typedef decltype(%s(%s)) " ASKED_NAME ";", name, list);
    g_autoptr(GArray) parts =
        cursor_descendants(result->compiles ? result->declaration : clang_getNullCursor());
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXCursor function = clang_getCursorReferenced(*part);
        if (part->kind == CXCursor_DeclRefExpr && place_of(function) == place_of(written))
            return function;
    }
    return clang_getNullCursor();
}
