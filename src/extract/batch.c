#include "extract/batch.h"

#include "extract/cache/tracking.h"
#include "support/arrays.h"

Task *task_new(const Header *header, guint index)
{
    Task *task = g_new(Task, 1);
    *task = (Task){.header = header, .index = index, .inputs = ARRAY_OF(input_set_free)};
    return task;
}

void task_free(Task *task)
{
    g_clear_pointer(&task->result, header_result_free);
    g_ptr_array_unref(task->inputs);
    g_free(task->doubt.reason);
    g_free(task);
}

bool batch_is_alone(const Batch *batch)
{
    return batch->tasks->len == 1 && !batch->precompiled;
}

static bool tracks_inputs(const Request *request)
{
    return request->cache_dir || request->list_dependencies;
}

typedef struct {
    const Batch *batch;
    const Request *request;
    Progress *progress;
    guint forced_count;  /* the -include files, which come first in the main file */
    SharedParse *shared; /* NULL for a header alone */
    Inputs *inputs;      /* NULL unless they are tracked */
} Reading;

static View *view_of(const Reading *reading, const Parse *parse, guint index)
{
    const Precompiled *precompiled = reading->batch->precompiled;
    View *view = view_new(parse->graph);
    if (precompiled)
        view_follow_main_file(view, 0, 0, precompiled->forced_count);
    view_follow_main_file(view, parse->main_pass, 0, reading->forced_count);
    view->forced_count = view->count;
    view_follow_main_file(view, parse->main_pass, reading->forced_count + index, 1);
    return view;
}

static void note_inputs(const Reading *reading, Task *task, const View *view)
{
    const Precompiled *precompiled = reading->batch->precompiled;
    if (reading->inputs && precompiled)
        g_ptr_array_add(task->inputs, input_set_of_view(precompiled->inputs, view));
    if (reading->inputs)
        g_ptr_array_add(task->inputs, input_set_of_view(reading->inputs, view));
}

static HeaderResult *read_alone(const Parse *parse, const Header *header, const View *view,
                                const ReadOptions *options)
{
    return read_header(&(Subject){parse, header->resolved, view, parse->errors, NULL}, options);
}

/* Runs while the compiler waits, and again after each round of queries. */
static void read_tasks(void *data, Parse *parse)
{
    Reading *reading = data;
    const Batch *batch = reading->batch;
    const ReadOptions *options = &reading->request->options;
    if (!reading->inputs && tracks_inputs(reading->request))
        reading->inputs = tracking_list(parse, batch->flag_set,
                                        batch->precompiled ? batch->precompiled->inputs : NULL);
    if (!reading->shared && !batch_is_alone(batch))
        reading->shared = shared_parse_new(parse, batch->flag_set, batch->precompiled, options);

    for (guint i = 0; i < batch->tasks->len; i++) {
        Task *task = batch->tasks->pdata[i];
        if (task->result || task->doubt.reason)
            continue;
        progress_note(reading->progress, task->header);
        g_autoptr(View) view = view_of(reading, parse, i);
        task->result = reading->shared
                           ? shared_parse_read(reading->shared, task->header,
                                               reading->forced_count + i, view, &task->doubt)
                           : read_alone(parse, task->header, view, options);
        if (task->result)
            note_inputs(reading, task, view);
    }
}

/* The compiler answers no queries after a fatal error, which then can't be ignored. */
static HeaderResult *explain_failure(const Reading *reading, const Parse *parse,
                                     const Header *header)
{
    ReadOptions strict = reading->request->options;
    strict.strict = true;
    g_autoptr(View) view = parse->unit ? view_of(reading, parse, 0) : NULL;
    HeaderResult *result = view ? read_alone(parse, header, view, &strict) : NULL;
    return result ? result
                  : header_result_of_error(diagnostic_new(
                        SEVERITY_ERROR, (Location){.file = header->resolved},
                        "cannot read this header: %s",
                        view ? "libclang could not answer our questions about it; is /proc mounted?"
                             : "libclang refused to parse it"));
}

static void doubt_task(Task *task, const char *reason, const char *subject)
{
    g_clear_pointer(&task->result, header_result_free);
    g_ptr_array_set_size(task->inputs, 0);
    if (!task->doubt.reason)
        task->doubt = doubt_new(true, "%s %s", subject, reason);
}

void batch_read(const Batch *batch, const Request *request, Progress *progress)
{
    const Precompiled *precompiled = batch->precompiled;
    const GPtrArray *forced = batch->flag_set->forced;
    const Header *first = ((const Task *)batch->tasks->pdata[0])->header;
    g_auto(MainFile) main_file = main_file_new("stub", progress);
    for (guint i = precompiled ? precompiled->forced_count : 0; i < forced->len; i++)
        main_file_include(&main_file, forced->pdata[i], false, first);
    Reading reading = {batch, request, progress, main_file.names->len, NULL, NULL};
    FOR_EACH (const Task, task, batch->tasks)
        main_file_include(&main_file, task->header->path, false, task->header);

    g_auto(Parse) parse = {0};
    ParseSpec spec = {batch->flag_set->flags, precompiled ? precompiled->path : NULL,
                      precompiled ? precompiled->graph : NULL, read_tasks, &reading};
    bool is_parsed = parse_main_file(&parse, &main_file, &spec);
    const char *changed =
        is_parsed && precompiled ? unit_find_changed_file(parse.unit, precompiled->graph) : NULL;
    FOR_EACH (Task, task, batch->tasks) {
        if (changed)
            doubt_task(task, "has changed since it was precompiled", changed);
        else if (!task->result && batch_is_alone(batch))
            task->result = explain_failure(&reading, &parse, task->header);
        else if (!task->result)
            doubt_task(task, is_parsed ? "broke off" : "was refused", "the shared parse");
    }
    g_clear_pointer(&reading.shared, shared_parse_free);
    g_clear_pointer(&reading.inputs, inputs_unref);
}

const char *precompile(Precompiled *precompiled, MainFile *main_file, const FlagSet *flag_set,
                       const Request *request)
{
    g_auto(Parse) parse = {0};
    if (!parse_main_file(&parse, main_file, &(ParseSpec){.flags = flag_set->flags}))
        return "libclang refused to parse it";
    if (tracks_inputs(request))
        precompiled->inputs = tracking_list(&parse, flag_set, NULL);
    return precompiled_save(precompiled, &parse, flag_set);
}
