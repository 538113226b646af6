#include "clang/read.h"

#include "support/arrays.h"
#include "clang/classes.h"
#include "clang/cursor.h"
#include "clang/namespaces.h"
#include "clang/questions.h"
#include "clang/verdict.h"

/* So a base may be named through a typedef, or without its inline namespace. */
static GPtrArray *resolve_bases(Unit *unit, const GPtrArray *names)
{
    GPtrArray *bases = strings_copy(names);
    FOR_EACH (const char, name, names) {
        g_autofree char *base = ask_class(unit, name);
        if (base && !strings_contain(bases, base))
            strings_add(bases, base);
    }
    return bases;
}

static void warn_of_depth(const Reader *reader, CXCursor cursor, guint max_depth)
{
    if (reader->result->diagnostics->len)
        return;
    g_autofree char *name = cursor_name(cursor);
    Diagnostic *warning = diagnostic_new(
        SEVERITY_WARNING, (Location){0},
        "'%s' is nested deeper than --max-depth %u, and is not read", name, max_depth);
    warning->location = location_of(reader->unit, cursor);
    g_ptr_array_add(reader->result->diagnostics, warning);
}

/* Reads a class, and then those nested in it. */
static void read_member(Reader *reader, Member member, guint max_depth)
{
    bool is_class = cursor_is_class(member.cursor) && clang_isCursorDefinition(member.cursor);
    if (member.depth > max_depth && (is_class || member.cursor.kind == CXCursor_Namespace))
        warn_of_depth(reader, member.cursor, max_depth);
    if (member.depth > max_depth || !is_class)
        return;
    g_ptr_array_add(reader->result->candidates, class_read(reader, member.cursor));
    g_autoptr(GArray) children = cursor_children(member.cursor);
    FOR_EACH_VALUE (const CXCursor, child, children) {
        if (!cursor_is_class(*child))
            continue;
        Position position = offset_of(reader->unit, clang_getCursorLocation(*child));
        if (position.source == member.position.source)
            read_member(reader, (Member){*child, position, member.depth + 1}, max_depth);
    }
}

HeaderResult *read_header(Unit *unit, const char *header, const View *view, GPtrArray *errors,
                          const ReadOptions *options)
{
    unit->view = view;
    g_autoptr(HeaderResult) result = header_result_new();
    verdict_on_files(unit, header, errors, options->strict, result);
    if (header_result_failed(result))
        return g_steal_pointer(&result);

    g_autoptr(GArray) members = unit_members_of(unit, header);
    g_autoptr(GPtrArray) bases = resolve_bases(unit, options->bases);
    if (unit_has_guessed(unit))
        return NULL;
    g_autoptr(GHashTable) enums_read = string_set_new();
    Reader reader = {unit, errors, bases, result, enums_read};
    FOR_EACH_VALUE (const Member, member, members)
        read_member(&reader, *member, options->max_depth);
    return unit_has_guessed(unit) ? NULL : g_steal_pointer(&result);
}
