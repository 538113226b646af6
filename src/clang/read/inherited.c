#include "clang/read/inherited.h"

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/read/constructors.h"
#include "clang/read/members.h"
#include "clang/read/storage.h"

static bool declares(CXCursor class, const char *name)
{
    FOR_EACH_CHILD (member, cursor_written_definition(class)) {
        g_autofree char *own = cursor_name(*member);
        if (g_str_equal(own, name))
            return true;
    }
    return false;
}

/* Its members are read, so a change in any of them matters. */
static void consult(Reader *reader, CXCursor class)
{
    CXCursor written = cursor_written_definition(class);
    g_array_append_val(reader->consulted, written);
}

void inherited_builders_read(Reader *reader, CXCursor class, const GArray *ancestors,
                             Candidate *candidate)
{
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const char, name, reader->options->builders) {
        if (declares(class, name))
            continue;
        FOR_EACH_VALUE (const CXCursor, ancestor, ancestors) {
            if (!declares(*ancestor, name))
                continue;
            consult(reader, *ancestor);
            if (!strings_contain(names, name))
                strings_add(names, name);
        }
    }
    members_read_inherited(reader, class, names, candidate);
}

static void add_field_names(CXCursor class, GPtrArray *names)
{
    g_autoptr(GArray) fields = cursor_fields(class);
    FOR_EACH_VALUE (const CXCursor, field, fields) {
        g_autofree char *name = cursor_name(*field);
        if (*name && cursor_is_public(*field) && !strings_contain(names, name))
            strings_add(names, name);
    }
}

bool is_built_from_fields(CXCursor class, const GArray *ancestors, const Candidate *candidate)
{
    g_autoptr(GPtrArray) names = strings_new();
    add_field_names(class, names);
    FOR_EACH_VALUE (const CXCursor, ancestor, ancestors)
        add_field_names(*ancestor, names);
    return names->len && class.kind != CXCursor_UnionDecl && !candidate->is_abstract &&
           !constructors_are_declared(class) &&
           (candidate->op->constructors->len || storage_is_aggregate(class));
}

void settable_fields_read(Reader *reader, CXCursor class, const GArray *members,
                          const GArray *ancestors, Candidate *candidate)
{
    Class *op = candidate->op;
    g_autoptr(GPtrArray) own = g_steal_pointer(&op->fields);
    op->fields = ARRAY_OF(variable_free);
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH_VALUE (const CXCursor, ancestor, ancestors) {
        guint count = names->len;
        add_field_names(*ancestor, names);
        if (names->len > count)
            consult(reader, *ancestor);
    }
    members_read_inherited(reader, class, names, candidate);
    FOR_EACH (Variable, field, op->fields)
        field->is_inherited = true;
    if (own)
        array_move(own, op->fields);
    else
        members_read_fields(reader, class, members, candidate);
    strings_extend(candidate->argument_classes, candidate->field_classes);
}
