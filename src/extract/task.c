#include "extract/task.h"

#include "extract/parse.h"
#include "extract/triage.h"
#include "sharing/conflicts.h"
#include "support/arrays.h"
#include "support/text.h"
#include "clang/classes.h"

/* One header's view of a parse. */
typedef struct {
    Task *task;
    Order *order;
    GPtrArray *errors; /* SourceError, borrowed */
} View;

static void view_clear(View *view)
{
    order_free(view->order);
    g_ptr_array_unref(view->errors);
}

Task *task_new(const Header *header, guint index, const FlagSet *flag_set)
{
    Task *task = g_new(Task, 1);
    *task =
        (Task){.header = header, .index = index, .flag_set = flag_set, .refusals = strings_new()};
    return task;
}

void task_release(Task *task)
{
    g_clear_pointer(&task->reading, header_result_free);
    g_clear_pointer(&task->inputs, inputs_free);
}

void task_free(Task *task)
{
    g_clear_pointer(&task->files, g_ptr_array_unref);
    g_ptr_array_unref(task->refusals);
    g_free(task);
}

static char *write_stub(const GPtrArray *tasks, const FlagSet *flag_set, const Request *request)
{
    GString *stub = g_string_new(NULL);
    FOR_EACH (const char, forced, flag_set->forced)
        stub_add_include(stub, forced);
    FOR_EACH (const Task, task, tasks) {
        stub_add_include(stub, task->header->path);
        /* This turns a declaration that the header leaves unfinished into an error. */
        g_string_append(stub, "namespace opextract_end {}\n");
    }
    g_autofree char *ending = classes_stub_ending(request->bases);
    g_string_append(stub, ending);
    return g_string_free(stub, FALSE);
}

static HeaderResult *failed_reading(const Task *task, const char *subject, const char *cause)
{
    Location place = {.file = task->header->resolved};
    return header_result_of_error(diagnostic_new(SEVERITY_ERROR, place, "%s %s", subject, cause));
}

static void add_errors(GPtrArray *errors, const Level *level)
{
    if (!level)
        return;
    add_errors(errors, level->parent);
    g_ptr_array_extend(errors, level->errors, NULL, NULL);
}

/* The survey lacks what libclang dropped after an error, so an error that sharing may have caused
 * rules it out. On a level, that is one with a note inside the level, as for a specialisation that
 * now comes too late. In a batch, it is also one in a requested header or the stub, and one that
 * involves a second file. */
static bool has_suspect_error(const Parse *parse, const Request *request, bool is_batch)
{
    FOR_EACH (const SourceError, error, parse->errors) {
        const char *file = error->diagnostic->location.file;
        if (is_batch && (!file || g_str_equal(file, parse->stub_path) ||
                         g_hash_table_contains(request->requested, file)))
            return true;
        FOR_EACH (const Diagnostic, note, error->diagnostic->notes) {
            const char *other = note->location.file;
            if ((parse->survey->parent && survey_find(parse->survey->parent, other) != NO_VISIT) ||
                (is_batch && g_strcmp0(file, other) != 0))
                return true;
        }
    }
    return false;
}

/* `binary` is a file of the parse that holds NUL bytes, or NULL. */
static void start_reading(const View *view, const Parse *parse, const Request *request,
                          const char *binary)
{
    Task *task = view->task;
    task->reading = binary ? failed_reading(task, binary, NOT_TEXT_MESSAGE) : header_result_new();
    add_errors(view->errors, task->level);
    g_ptr_array_extend(view->errors, parse->errors, NULL, NULL);
    Triage triage = {task->header->resolved, parse->stub_path, view->order, request->strict};
    if (!binary)
        triage_errors(&triage, view->errors, task->reading);
}

/* The Views of the headers that would have given the same result alone. */
static GArray *admit(const GPtrArray *tasks, const Parse *parse)
{
    GArray *views = g_array_new(FALSE, FALSE, sizeof(View));
    g_array_set_clear_func(views, (GDestroyNotify)view_clear);
    for (guint i = 0; i < tasks->len; i++) {
        Task *task = tasks->pdata[i];
        g_autoptr(Order) order = order_alone(parse->survey, task->flag_set->forced->len, i);
        task->was_shared = task->level || tasks->len > 1;
        char *conflict =
            task->was_shared ? isolation_find_conflict(order, task->header->resolved) : NULL;
        if (conflict)
            g_ptr_array_add(task->refusals, conflict);
        else
            g_array_append_vals(views, &(View){task, g_steal_pointer(&order), g_ptr_array_new()},
                                1);
    }
    return views;
}

static bool read_views(const GArray *views, const Parse *parse, const Request *request)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(ClassTarget));
    const char *binary = parse_binary_file(parse);
    FOR_EACH_VALUE (const View, view, views) {
        start_reading(view, parse, request, binary);
        ClassTarget target = {view->task->header->resolved, view->errors, view->task->reading};
        if (!header_result_failed(target.reading))
            g_array_append_val(targets, target);
    }
    bool is_read = classes_read(parse->unit, targets, request->bases, request->max_depth);
    FOR_EACH_VALUE (const View, view, views) {
        FOR_EACH (const Candidate, candidate, view->task->reading->candidates)
            FOR_EACH (Diagnostic, fault, candidate->faults)
                order_add_includers(view->order, fault);
        if (!is_read)
            task_release(view->task);
        else if (view == &g_array_index(views, View, 0)) /* only a depfile needs a batch's inputs */
            view->task->inputs = parse_inputs(parse, request);
    }
    return is_read;
}

/* Returns what went wrong for all of the tasks, if anything did. */
static const char *attempt(const GPtrArray *tasks, const Request *request)
{
    const Task *first = tasks->pdata[0];
    FOR_EACH (const Task, task, tasks)
        if (first->level && survey_find(first->level->survey, task->header->resolved) != NO_VISIT)
            return "the level holds a header that is to be read on it";
    g_autofree char *stub = write_stub(tasks, first->flag_set, request);
    g_auto(Parse) parse = {0};
    if (!parse_stub(&parse, first->flag_set, first->level, 0, stub))
        return "libclang could not parse it";
    triage_drop_base_lookups(parse.errors, parse.stub_path);
    bool is_shared = first->level || tasks->len > 1;
    if (is_shared && has_suspect_error(&parse, request, tasks->len > 1))
        return "there is an error that sharing may have caused";
    if (is_shared)
        parse_constrain(&parse);
    g_autoptr(GArray) views = admit(tasks, &parse);
    return read_views(views, &parse, request) ? NULL : "libclang could not parse it a second time";
}

void tasks_run(const GPtrArray *tasks, const Request *request)
{
    for (Task *first = tasks->pdata[0];; first->level = first->level->parent) {
        const char *failure = attempt(tasks, request);
        if (failure && !first->level && tasks->len == 1)
            first->reading = failed_reading(first, "cannot read this header:", failure);
        else if (failure)
            FOR_EACH (Task, task, tasks)
                strings_add(task->refusals, failure);
        if (tasks->len > 1 || first->reading || !first->level)
            return;
    }
}
