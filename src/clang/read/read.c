#include "clang/read/read.h"

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/namespaces.h"
#include "clang/query/queries.h"
#include "clang/read/aliases.h"
#include "clang/read/choices.h"
#include "clang/read/classes.h"
#include "clang/read/excerpts.h"
#include "clang/recovery/verdict.h"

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
static void read_member(Reader *reader, Member member)
{
    guint max_depth = reader->options->max_depth;
    bool is_class = cursor_is_class(member.cursor) && clang_isCursorDefinition(member.cursor);
    if (member.depth > max_depth && (is_class || member.cursor.kind == CXCursor_Namespace))
        warn_of_depth(reader, member.cursor, max_depth);
    if (member.depth > max_depth || !is_class)
        return;
    Candidate *candidate = class_read(reader, member.cursor);
    g_ptr_array_add(reader->result->candidates, candidate);
    if (candidate_can_be_named(candidate))
        choices_match(reader, member.cursor, candidate->op->qualified_name);
    g_autoptr(GArray) children = cursor_children(member.cursor);
    FOR_EACH_VALUE (const CXCursor, child, children) {
        if (!cursor_is_class(*child))
            continue;
        Position position = offset_of(reader->unit, clang_getCursorLocation(*child));
        if (position.source == member.position.source)
            read_member(reader, (Member){*child, position, member.depth + 1});
    }
}

/* What the header itself declares. It may rest on guesses, and is NULL if it can't even begin. */
static HeaderResult *read_own(const Subject *subject, const ReadOptions *options)
{
    Unit *unit = subject->unit;
    g_autoptr(HeaderResult) result = header_result_new();
    verdict_on_files(unit, subject->path, subject->errors, options->strict, result);
    if (header_result_failed(result))
        return g_steal_pointer(&result);

    g_autoptr(GArray) members = unit_members_of(unit, subject->path);
    g_autoptr(GPtrArray) bases = resolve_bases(unit, options->bases);
    if (unit_has_guessed(unit))
        return NULL;
    g_autoptr(GHashTable) enums_read = string_set_new();
    Reader reader = {unit,   options,    subject->errors,      bases,
                     result, enums_read, clang_getNullCursor()};
    FOR_EACH_VALUE (const Member, member, members)
        read_member(&reader, *member);
    aliases_read(&reader, subject->path);
    choices_look_up(&reader, members);
    return g_steal_pointer(&result);
}

GArray *consulted_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(CXCursor));
}

/* A result that waits for the compiler's answers. */
typedef struct {
    HeaderResult *result;
    GArray *guesses; /* that its own part rests on, or NULL */
} Unfinished;

static void unfinished_free(Unfinished *unfinished)
{
    g_clear_pointer(&unfinished->result, header_result_free);
    g_clear_pointer(&unfinished->guesses, g_array_unref);
    g_free(unfinished);
}

/* Path -> Unfinished */
static GHashTable *unfinished_in(Unit *unit)
{
    return unit_memo(unit, "unfinished", MEMO_BY_NAME, (GDestroyNotify)unfinished_free);
}

/* What an earlier call read, unless it guessed wrong. */
static HeaderResult *take_unfinished(Unit *unit, const char *path)
{
    Unfinished *unfinished = g_hash_table_lookup(unfinished_in(unit), path);
    bool is_sound = unfinished && (!unfinished->guesses || guesses_were_right(unfinished->guesses));
    HeaderResult *result = is_sound ? g_steal_pointer(&unfinished->result) : NULL;
    g_hash_table_remove(unfinished_in(unit), path);
    return result;
}

HeaderResult *read_header(const Subject *subject, const ReadOptions *options)
{
    Unit *unit = subject->unit;
    unit->view = subject->view;
    HeaderResult *result = take_unfinished(unit, subject->path);
    if (!result)
        result = read_own(subject, options);
    Unfinished unfinished = {result, guesses_take(unit)};
    if (!unfinished.guesses &&
        (!result || !options->with_members || excerpts_read(subject, options, result)))
        return result;
    g_hash_table_insert(unfinished_in(unit), g_strdup(subject->path),
                        g_memdup2(&unfinished, sizeof unfinished));
    return NULL;
}
