#include "clang/read/op_instances.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/query/queries.h"
#include "clang/read/aliases.h"
#include "clang/read/choices.h"
#include "clang/read/classes.h"
#include "clang/read/related.h"
#include "clang/spell/types.h"

static bool has_bases(CXCursor definition)
{
    g_autoptr(GArray) children = cursor_children(definition);
    FOR_EACH_VALUE (const CXCursor, child, children)
        if (child->kind == CXCursor_CXXBaseSpecifier)
            return true;
    return false;
}

static bool is_listed(const OpInstances *instances, CXCursor class)
{
    FOR_EACH_VALUE (const CXCursor, known, instances->classes)
        if (clang_equalCursors(*known, class))
            return true;
    return false;
}

static void consider(Reader *reader, OpInstances *instances, CXType type, CXCursor template)
{
    Unit *unit = reader->unit;
    g_autofree char *name = related_name(unit, type);
    if (!name || !strchr(name, '<'))
        return;
    CXCursor class = clang_getTypeDeclaration(type);
    if ((!reader->bases->len && !reader_matches_op(reader, class, name)) ||
        !is_wholly_defined(unit, type) || !ask_to_instantiate(unit, name))
        return;
    class = clang_getCursorDefinition(class);
    CXCursor written = cursor_written_definition(class);
    /* If only another header includes this specialisation, that makes the check object. */
    g_array_append_val(reader->consulted, written);
    if (clang_isInvalidDeclaration(class) || !unit_sees(unit, written) ||
        is_listed(instances, class))
        return;
    g_array_append_val(instances->classes, class);
    g_array_append_val(instances->stand_ins, template);
}

static void try_arguments_of_bases(Reader *reader, OpInstances *instances, CXCursor template)
{
    FOR_EACH (const char, base, reader->options->bases) {
        if (!g_str_has_suffix(base, ">") || cursor_is_in_template(template) || !has_bases(template))
            continue;
        g_autofree char *name = qualified_name_of(template);
        g_autofree char *instance =
            g_strconcat("::", name, strchr(name_last_part(base), '<'), NULL);
        consider(reader, instances, ask_meaning(reader->unit, instance), template);
    }
}

OpInstances op_instances_find(Reader *reader, const OwnText *own, const GArray *named)
{
    OpInstances instances = {g_array_new(FALSE, FALSE, sizeof(CXCursor)),
                             g_array_new(FALSE, FALSE, sizeof(CXCursor))};
    if (!reader->bases->len && !reader->options->ops->len)
        return instances;
    FOR_EACH_VALUE (const CXCursor, class, own->classes)
        if (class->kind == CXCursor_ClassTemplate)
            try_arguments_of_bases(reader, &instances, *class);
    /* A class's own aliases don't count: `using Base = Unary<Relu>` makes no op of its base. */
    FOR_EACH_VALUE (const Member, member, own->members)
        if (cursor_is_alias(member->cursor))
            consider(reader, &instances, alias_target(member->cursor), clang_getNullCursor());
    FOR_EACH_VALUE (const CXType, type, named)
        consider(reader, &instances, *type, clang_getNullCursor());
    return instances;
}

void op_instances_clear(OpInstances *instances)
{
    g_array_unref(instances->classes);
    g_array_unref(instances->stand_ins);
}

GPtrArray *op_instances_read(Reader *reader, const OpInstances *instances, GHashTable *replaced)
{
    GPtrArray *candidates = ARRAY_OF(candidate_free);
    for (guint i = 0; i < instances->classes->len; i++) {
        CXCursor class = g_array_index(instances->classes, CXCursor, i);
        Candidate *candidate = class_read_instance(reader, class);
        if (!candidate)
            continue;
        g_ptr_array_add(candidates, candidate);
        cursor_set_add(replaced, class); /* if it is an explicit specialisation */
        cursor_set_add(replaced, g_array_index(instances->stand_ins, CXCursor, i));
    }
    return candidates;
}
