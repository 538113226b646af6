#include "clang/read/read.h"

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/namespaces.h"
#include "clang/query/queries.h"
#include "clang/read/aliases.h"
#include "clang/read/api.h"
#include "clang/read/bases.h"
#include "clang/read/choices.h"
#include "clang/read/classes.h"
#include "clang/read/excerpts.h"
#include "clang/read/free_functions.h"
#include "clang/read/op_instances.h"
#include "clang/recovery/verdict.h"

OpRule read_options_rule(const ReadOptions *options)
{
    if (options->bases->len)
        return OPS_BY_BASE;
    return options->ops->len || options->apis->len ? OPS_BY_NAME : OPS_BY_FORM;
}

/* So a base may be named through a typedef. */
static void resolve_bases(Reader *reader)
{
    strings_extend(reader->bases, reader->options->bases);
    FOR_EACH (const char, name, reader->options->bases) {
        g_autofree char *base = ask_class(reader->unit, name);
        if (base && !strings_contain(reader->bases, base))
            strings_add(reader->bases, base);
    }
}

/* These results can't be guessed, and some lead to further queries. Waiting for them first is far
 * cheaper than reading the header again after each. */
static void ask_ahead(Reader *reader, const OwnText *own, const GArray *instances)
{
    FOR_EACH_VALUE (const CXCursor, class, own->classes) {
        bases_ask_ahead(reader->unit, *class, reader->bases);
        if (reader->options->with_members)
            class_ask_ahead(reader->unit, *class);
    }
    FOR_EACH_VALUE (const OpInstance, instance, instances) {
        bases_ask_ahead(reader->unit, instance->class, reader->bases);
        if (reader->options->with_members)
            class_ask_ahead(reader->unit, instance->class);
    }
}

static void read_classes(Reader *reader, const OwnText *own, const GArray *instances)
{
    g_autoptr(GHashTable) replaced = cursor_set_new();
    g_autoptr(GPtrArray) of_instances = op_instances_read(reader, instances, replaced);
    FOR_EACH_VALUE (const CXCursor, class, own->classes) {
        if (g_hash_table_contains(replaced, class))
            continue;
        Candidate *candidate = class_read(reader, *class);
        g_ptr_array_add(reader->result->candidates, candidate);
        if (!candidate_can_be_named(candidate))
            continue;
        choices_match(reader, *class, candidate->op);
        choices_add_unless_op(reader, *class, candidate);
    }
    array_move(of_instances, reader->result->candidates);
    reader_turn_to(reader, clang_getNullCursor());
}

/* What the header itself declares. It may rest on guesses. Returns false if it can't even begin. */
static bool read_own(Reader *reader, const Subject *subject)
{
    Unit *unit = reader->unit;
    verdict_on_files(unit, subject->path, subject->errors, reader->options->strict, reader->result);
    if (header_result_failed(reader->result))
        return true;

    g_auto(OwnText) own = own_text_read(reader, subject);
    resolve_bases(reader);
    g_autoptr(GArray) named = choices_look_up(reader, &own);
    g_autoptr(GArray) instances = op_instances_find(reader, &own, named);
    ask_ahead(reader, &own, instances);
    if (unit_has_guessed(unit))
        return false;
    read_classes(reader, &own, instances);
    free_functions_read(reader, &own);
    api_read(reader, &own);
    aliases_read(reader, &own);
    return true;
}

GArray *consulted_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(CXCursor));
}

/* A result that waits for the compiler's answers. */
typedef struct {
    HeaderResult *result;
    GArray *consulted; /* for its own part */
    GArray *guesses;   /* that its own part rests on, or NULL */
} Unfinished;

static void unfinished_free(Unfinished *unfinished)
{
    g_clear_pointer(&unfinished->result, header_result_free);
    g_clear_pointer(&unfinished->guesses, g_array_unref);
    g_array_unref(unfinished->consulted);
    g_free(unfinished);
}

/* Path -> Unfinished */
static GHashTable *unfinished_in(Unit *unit)
{
    return unit_memo(unit, "unfinished", MEMO_BY_NAME, (GDestroyNotify)unfinished_free);
}

/* What an earlier call read, unless it guessed wrong; else a new reading. */
static Unfinished *take_own_part(const Subject *subject, const ReadOptions *options)
{
    Unit *unit = subject->parse->unit;
    g_autofree char *key = NULL;
    Unfinished *earlier = NULL;
    g_hash_table_steal_extended(unfinished_in(unit), subject->path, (gpointer *)&key,
                                (gpointer *)&earlier);
    if (earlier && earlier->result && (!earlier->guesses || guesses_were_right(earlier->guesses))) {
        g_clear_pointer(&earlier->guesses, g_array_unref);
        return earlier;
    }
    g_clear_pointer(&earlier, unfinished_free);
    g_auto(Reader) reader = reader_new(subject, options);
    Unfinished own = {0};
    own.result = read_own(&reader, subject) ? g_steal_pointer(&reader.result) : NULL;
    own.consulted = g_steal_pointer(&reader.consulted);
    own.guesses = guesses_take(unit);
    return g_memdup2(&own, sizeof own);
}

HeaderResult *read_header(const Subject *subject, const ReadOptions *options)
{
    Unit *unit = subject->parse->unit;
    unit->view = subject->view;
    Unfinished *own = take_own_part(subject, options);
    if (!own->result || own->guesses ||
        (options->with_members && !excerpts_read(subject, options, own->result))) {
        g_hash_table_insert(unfinished_in(unit), g_strdup(subject->path), own);
        return NULL;
    }
    if (subject->consulted)
        g_array_append_vals(subject->consulted, own->consulted->data, own->consulted->len);
    HeaderResult *result = g_steal_pointer(&own->result);
    unfinished_free(own);
    return result;
}
