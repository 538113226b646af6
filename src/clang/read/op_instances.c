#include "clang/read/op_instances.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/query/queries.h"
#include "clang/read/aliases.h"
#include "clang/read/choices.h"
#include "clang/read/classes.h"
#include "clang/read/parameters.h"
#include "clang/read/related.h"
#include "clang/spell/types.h"

static bool has_bases(CXCursor definition)
{
    FOR_EACH_CHILD (child, definition)
        if (child->kind == CXCursor_CXXBaseSpecifier)
            return true;
    return false;
}

/* Another header may define a class that this one only declares, and the instance must not need it.
 */
static bool can_be_made(Unit *unit, CXType instance, const char *name)
{
    g_autoptr(GArray) components = type_components(instance);
    bool is_possible = true;
    FOR_EACH_VALUE (const CXType, component, components) {
        g_autofree char *class =
            component->kind == CXType_Record && !class_is_complete(unit, *component)
                ? type_spell_canonical(*component)
                : NULL;
        if (class)
            is_possible &= !g_str_equal(class, name) && ask_instantiable_without(unit, name, class);
    }
    return is_possible;
}

static void consider(Reader *reader, GArray *instances, CXType type, CXCursor template,
                     const char *base)
{
    Unit *unit = reader->unit;
    g_autofree char *name = related_name(unit, type);
    if (!name || !strchr(name, '<'))
        return;
    CXCursor class = clang_getTypeDeclaration(type);
    bool may_be_wanted = reader_matches_op(reader, class, name) || reader->bases->len;
    /* If only another header includes a specialisation for it, that makes the check object. */
    if (may_be_wanted && unit_sees(unit, cursor_written_definition(type_entity(type))))
        g_array_append_val(reader->consulted, class);
    if (!may_be_wanted || !can_be_made(unit, type, name) || !ask_to_instantiate(unit, name))
        return;
    class = clang_getCursorDefinition(class);
    CXCursor written = cursor_written_definition(class);
    g_array_append_val(reader->consulted, written);
    if (!clang_isInvalidDeclaration(class) && unit_sees(unit, written))
        g_array_append_vals(instances, &(OpInstance){class, template, base}, 1);
}

static void try_arguments_of_bases(Reader *reader, GArray *instances, CXCursor template)
{
    FOR_EACH (const char, base, reader->bases) {
        if (!g_str_has_suffix(base, ">") || cursor_is_in_template(template) || !has_bases(template))
            continue;
        g_autofree char *name = qualified_name_of(template);
        g_autofree char *instance =
            g_strconcat("::", name, strchr(name_last_part(base), '<'), NULL);
        CXType type = ask_meaning(reader->unit, instance);
        if (is_wholly_defined(reader->unit, type))
            consider(reader, instances, type, template, base);
    }
}

GArray *op_instances_find(Reader *reader, const OwnText *own, const GArray *named)
{
    GArray *instances = g_array_new(FALSE, FALSE, sizeof(OpInstance));
    if (!reader->bases->len && !reader->options->ops->len)
        return instances;
    FOR_EACH_VALUE (const CXCursor, class, own->classes)
        if (class->kind == CXCursor_ClassTemplate)
            try_arguments_of_bases(reader, instances, *class);
    /* A class's own aliases don't count: `using Base = Unary<Relu>` makes no op of its base. */
    FOR_EACH_VALUE (const Member, member, own->members)
        if (cursor_is_alias(member->cursor))
            consider(reader, instances, alias_target(member->cursor), clang_getNullCursor(), NULL);
    FOR_EACH_VALUE (const CXType, type, named)
        consider(reader, instances, *type, clang_getNullCursor(), NULL);
    return instances;
}

GPtrArray *op_instances_read(Reader *reader, const GArray *instances, GHashTable *replaced)
{
    GPtrArray *candidates = ARRAY_OF(candidate_free);
    g_autoptr(GHashTable) listed = cursor_set_new();
    FOR_EACH_VALUE (const OpInstance, instance, instances) {
        Candidate *candidate = g_hash_table_contains(listed, &instance->class)
                                   ? NULL
                                   : class_read_instance(reader, instance->class, instance->base);
        if (!candidate)
            continue;
        g_ptr_array_add(candidates, candidate);
        choices_add_unless_op(reader, instance->class, candidate);
        cursor_set_add(listed, instance->class);
        cursor_set_add(replaced, instance->class); /* if it is an explicit specialisation */
        cursor_set_add(replaced, instance->template);
    }
    return candidates;
}
