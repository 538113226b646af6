#include "extract/task.h"

#include <string.h>

#include "extract/constraints.h"
#include "extract/facts.h"
#include "extract/mentions.h"
#include "extract/tracking.h"
#include "extract/triage.h"
#include "support/arrays.h"
#include "support/text.h"
#include "clang/classes.h"
#include "clang/outline.h"

/* A stub, parsed on top of a level or of nothing. */
typedef struct {
    char *stub_path;
    UnitSpec spec;
    gint64 start;
    Unit *unit; /* NULL if libclang refused, and then so is the rest */
    GArray *entries;
    GPtrArray *errors;
    Survey *survey;
} Parse;

static void parse_clear(Parse *parse)
{
    g_clear_pointer(&parse->survey, survey_free);
    g_clear_pointer(&parse->errors, g_ptr_array_unref);
    g_clear_pointer(&parse->entries, g_array_unref);
    g_clear_pointer(&parse->unit, unit_free);
    g_free(parse->stub_path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parse, parse_clear)

static bool parse_stub(Parse *parse, const Profile *profile, const Level *below, guint depth,
                       const char *text)
{
    parse->stub_path = profile_stub_path(depth);
    parse->spec = (UnitSpec){profile->flags, parse->stub_path, text,
                             below ? below->precompiled : NULL, depth > 0};
    parse->start = tracking_now();
    parse->unit = unit_parse(&parse->spec);
    if (!parse->unit)
        return false;
    parse->entries = outline_entries(parse->unit);
    parse->errors = unit_errors(parse->unit);
    parse->survey = survey_new(below ? below->survey : NULL);
    survey_add_visits(parse->survey, parse->entries);
    return true;
}

static void constrain_order(Parse *parse)
{
    const GPtrArray *flags = parse->spec.flags;
    for (guint i = 0; i < flags->len && !parse->survey->parent; i++) {
        const char *flag = flags->pdata[i];
        if (g_str_has_prefix(flag, "-D"))
            mentions_read_definition(parse->survey,
                                     flag[2] || i + 1 == flags->len ? flag + 2 : flags->pdata[++i]);
    }
    facts_gather(parse->survey, parse->unit, parse->entries, parse->errors);
    constraints_derive(parse->survey);
}

static Inputs *track_inputs(const Parse *parse, const Profile *profile, const Request *request)
{
    if (!request->cache_dir && !request->list_dependencies)
        return NULL;
    return tracking_list(parse->entries, profile, parse->start);
}

static const char *find_binary_file(const Parse *parse)
{
    FOR_EACH_VALUE (const OutlineEntry, entry, parse->entries)
        if (memchr(entry->text, '\0', entry->length))
            return entry->path;
    return NULL;
}

/* Levels */

Level *level_new(const Profile *profile, Level *parent)
{
    Level *level = g_new0(Level, 1);
    level->profile = profile;
    level->parent = parent;
    level->depth = parent ? parent->depth + 1 : 1;
    level->children = g_ptr_array_new();
    level->tasks = g_ptr_array_new();
    if (parent)
        g_ptr_array_add(parent->children, level);
    return level;
}

void level_free(Level *level)
{
    g_free(level->stub_text);
    g_ptr_array_unref(level->children);
    g_ptr_array_unref(level->tasks);
    g_free(level->precompiled);
    g_clear_pointer(&level->survey, survey_free);
    g_clear_pointer(&level->errors, g_ptr_array_unref);
    g_clear_pointer(&level->inputs, inputs_free);
    g_free(level->failure);
    g_free(level);
}

/* Ordinary errors are carried along with a level. These would spread differently without it. */
static bool is_unfit_to_share(const Parse *parse)
{
    FOR_EACH (const SourceError, error, parse->errors) {
        const char *file = error->diagnostic->location.file;
        if (!file || g_str_equal(file, parse->stub_path))
            return true;
    }
    return parse->errors->len >= ERROR_LIMIT || find_binary_file(parse);
}

void level_build(Level *level, const Request *request)
{
    g_auto(Parse) parse = {0};
    if (!parse_stub(&parse, level->profile, level->parent, level->depth, level->stub_text))
        level->failure = g_strdup("libclang refused the level below");
    else if (is_unfit_to_share(&parse))
        level->failure = g_strdup("its files are too broken to share");
    else if (!unit_save(parse.unit, level->precompiled))
        level->failure = g_strdup_printf("cannot write %s", level->precompiled);
    if (level->failure)
        return;
    constrain_order(&parse);
    level->inputs = track_inputs(&parse, level->profile, request);
    level->survey = g_steal_pointer(&parse.survey);
    level->errors = g_steal_pointer(&parse.errors);
}

/* Headers */

static char *header_stub(const Task *task, const Request *request)
{
    GString *stub = g_string_new(NULL);
    FOR_EACH (const char, forced, task->profile->forced)
        stub_add_include(stub, forced);
    stub_add_include(stub, task->header->path);
    /* This turns a declaration that the header leaves unfinished into an error. */
    g_string_append(stub, "namespace opextract_end {}\n");
    g_autofree char *ending = classes_stub_ending(request->bases);
    g_string_append(stub, ending);
    return g_string_free(stub, FALSE);
}

static Reading *failed_reading(const Task *task, const char *subject, const char *cause)
{
    Location place = {.file = task->header->resolved};
    return reading_of_error(diagnostic_new(SEVERITY_ERROR, place, "%s %s", subject, cause));
}

static void add_errors(GPtrArray *errors, const Level *level)
{
    if (!level)
        return;
    add_errors(errors, level->parent);
    g_ptr_array_extend(errors, level->errors, NULL, NULL);
}

/* NULL if libclang fails. */
static Reading *read_header(const Task *task, const Request *request, const Parse *parse,
                            const Order *order)
{
    const char *binary = find_binary_file(parse);
    if (binary)
        return failed_reading(task, binary, NOT_TEXT_MESSAGE);

    g_autoptr(GPtrArray) errors = g_ptr_array_new();
    add_errors(errors, task->level);
    g_ptr_array_extend(errors, parse->errors, NULL, NULL);
    Triage triage = {task->header->resolved, parse->stub_path, order, request->strict};
    triage_sort(&triage, errors);
    g_autoptr(Reading) reading = reading_new();
    triage_errors(&triage, errors, reading);

    ClassQuery query = {task->header->resolved, request->bases, request->max_depth, errors};
    if (!reading_failed(reading) && !classes_read(parse->unit, &query, reading))
        return NULL;
    FOR_EACH (const Candidate, candidate, reading->candidates)
        FOR_EACH (Diagnostic, fault, candidate->faults)
            order_add_includers(order, fault);
    return g_steal_pointer(&reading);
}

/* The survey lacks what libclang dropped after an error, such as a specialisation that came too
 * late only because the level came first. Such an error has a note inside the level. */
static bool has_error_involving(const Parse *parse, const Level *level)
{
    FOR_EACH (const SourceError, error, parse->errors) {
        if (g_strcmp0(error->diagnostic->location.file, parse->stub_path) == 0)
            continue;
        FOR_EACH (const Diagnostic, note, error->diagnostic->notes)
            if (survey_find(level->survey, note->location.file) != NO_VISIT)
                return true;
    }
    return false;
}

/* Reads the header on task->level, or says why that can't be trusted. */
static char *attempt(Task *task, const Request *request, const char *stub)
{
    const Level *level = task->level;
    if (level && survey_find(level->survey, task->header->resolved) != NO_VISIT)
        return g_strdup("it is part of the precompiled header");
    g_auto(Parse) parse = {0};
    if (!parse_stub(&parse, task->profile, level, 0, stub))
        return g_strdup("libclang could not parse it");
    if (level && has_error_involving(&parse, level))
        return g_strdup("it has an error that the precompiled files may have caused");
    if (level)
        constrain_order(&parse);
    g_autoptr(Order) order = order_alone(parse.survey);
    char *conflict = level ? order_find_conflict(order) : NULL;
    if (conflict)
        return conflict;
    task->reading = read_header(task, request, &parse, order);
    if (!task->reading)
        return g_strdup("libclang could not parse it a second time");
    task->inputs = track_inputs(&parse, task->profile, request);
    return NULL;
}

void task_run(Task *task, const Request *request)
{
    g_autofree char *stub = header_stub(task, request);
    task->refusals = strings_new();
    for (; task->level; task->level = task->level->parent) {
        char *refusal = attempt(task, request, stub);
        if (!refusal)
            return;
        g_ptr_array_add(task->refusals, refusal);
    }
    g_autofree char *failure = attempt(task, request, stub);
    if (failure)
        task->reading = failed_reading(task, "cannot read this header:", failure);
}

void task_release(Task *task)
{
    g_clear_pointer(&task->reading, reading_free);
    g_clear_pointer(&task->inputs, inputs_free);
    g_clear_pointer(&task->refusals, g_ptr_array_unref);
}
