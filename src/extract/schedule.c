#include "extract/schedule.h"

#include "extract/partition.h"
#include "support/arrays.h"

enum {
    /* Fewer headers than this are as quickly parsed alone as together and then perhaps alone. */
    SPLIT_MINIMUM = 3,
    /* A further batch parses the common includes again, or loads them, so it must have this much
     * text of its own to be worth a core. */
    BYTES_PER_BATCH = 1 << 20,
    BYTES_PER_PRECOMPILED_BATCH = 128 << 10,
    /* Members make each byte of that text several times the work. */
    BYTES_PER_BATCH_WITH_MEMBERS = 64 << 10,
};

Group *group_new(FlagSet *flag_set)
{
    Group *group = g_new(Group, 1);
    *group = (Group){.flag_set = flag_set,
                     .headers = g_ptr_array_new(),
                     .tasks = ARRAY_OF(task_free),
                     .missing = g_ptr_array_new()};
    return group;
}

void group_free(Group *group)
{
    g_clear_pointer(&group->precompiled, precompiled_free);
    g_clear_pointer(&group->scanner, scanner_free);
    g_ptr_array_unref(group->missing);
    g_ptr_array_unref(group->tasks);
    g_ptr_array_unref(group->headers);
    flag_set_free(group->flag_set);
    g_free(group);
}

void run_collect(Run *run, Task *task)
{
    FOR_EACH (const InputSet, set, task->inputs)
        collector_add_inputs(run->collector, set);
    collector_add(run->collector, task->index, task->result);
    g_clear_pointer(&task->result, header_result_free);
    g_ptr_array_set_size(task->inputs, 0);
}

/* Reading a batch */

typedef struct {
    Job job;
    Run *run;
    Batch batch;
} BatchJob;

static void work_on_batch(Job *job)
{
    const BatchJob *self = (BatchJob *)job;
    batch_read(&self->batch, self->run->request, &job->progress);
}

static void finish_batch(Job *job);

static void add_batch(Run *run, const FlagSet *flag_set, const Precompiled *precompiled,
                      gpointer *tasks, guint count)
{
    BatchJob *job = g_new(BatchJob, 1);
    *job = (BatchJob){{work_on_batch, finish_batch, {((const Task *)*tasks)->header, 0, false}},
                      run,
                      {flag_set, precompiled, g_ptr_array_sized_new(count)}};
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(job->batch.tasks, tasks[i]);
    queue_add(run->queue, &job->job);
}

/* A doubted header is parsed alone. But one header can clash with many, as by defining a macro that
 * they all mention, so those are first split off into a batch of their own. */
static void finish_batch(Job *job)
{
    g_autofree BatchJob *self = (BatchJob *)job;
    Run *run = self->run;
    const FlagSet *flag_set = self->batch.flag_set;
    g_autoptr(GPtrArray) tasks = self->batch.tasks;
    g_autoptr(GPtrArray) clashing = g_ptr_array_new();
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    FOR_EACH (Task, task, tasks) {
        if (task->result) {
            g_ptr_array_add(finished, task);
            continue;
        }
        observer_explain(&run->request->observer, "%s is parsed again: %s", task->header->resolved,
                         task->doubt.reason);
        g_clear_pointer(&task->doubt.reason, g_free);
        run->statistics.doubts++;
        if (task->doubts++ == 0 && task->doubt.is_clash)
            g_ptr_array_add(clashing, task);
        else
            add_batch(run, flag_set, NULL, (gpointer[]){task}, 1);
    }
    bool is_split =
        clashing->len >= SPLIT_MINIMUM && (clashing->len < tasks->len || self->batch.precompiled);
    for (guint i = 0; i < clashing->len; i += is_split ? clashing->len : 1)
        add_batch(run, flag_set, NULL, clashing->pdata + i, is_split ? clashing->len : 1);

    *(batch_is_alone(&self->batch) ? &run->statistics.parsed_alone
                                   : &run->statistics.parsed_shared) += finished->len;
    FOR_EACH (Task, task, finished) {
        if (run->cache)
            cache_store_result(run->cache, flag_set, task->header, task->result, task->inputs);
        run_collect(run, task);
    }
}

static bool shares(const Run *run, const Group *group)
{
    return run->request->share && !group->flag_set->is_opaque;
}

static guint count_batches(const Run *run, const Group *group, bool is_precompiled)
{
    const Request *request = run->request;
    /* With a cache, a spare core is better spent on precompiling. */
    size_t bytes_per_batch = is_precompiled ? BYTES_PER_PRECOMPILED_BATCH
                             : request->options.with_members && !run->cache
                                 ? BYTES_PER_BATCH_WITH_MEMBERS
                                 : BYTES_PER_BATCH;
    guint count = group->missing->len;
    size_t worthwhile = MIN(group->missing_size / bytes_per_batch, MIN(request->jobs, count));
    return MAX((count + BATCH_LIMIT - 1) / BATCH_LIMIT, (guint)worthwhile);
}

static void add_batches(Run *run, const Group *group, const Precompiled *precompiled)
{
    if (!shares(run, group)) {
        FOR_EACH (Task, task, group->missing)
            add_batch(run, group->flag_set, NULL, (gpointer[]){task}, 1);
        return;
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    FOR_EACH (const Task, task, group->missing)
        g_ptr_array_add(files, (gpointer)scanner_add(group->scanner, task->header->path));
    g_autoptr(GArray) sizes = partition(files, count_batches(run, group, precompiled != NULL));
    gpointer *next = group->missing->pdata;
    FOR_EACH_VALUE (const guint, size, sizes) {
        add_batch(run, group->flag_set, precompiled, next, *size);
        next += *size;
    }
}

/* Precompiling */

typedef struct {
    Job job;
    Run *run;
    Group *group;
    bool is_awaited; /* by the group's batches */
    MainFile main_file;
    const char *failure;
} PrecompileJob;

static void work_on_precompiled(Job *job)
{
    PrecompileJob *self = (PrecompileJob *)job;
    self->failure = precompile(self->group->precompiled, &self->main_file, self->group->flag_set,
                               self->run->request);
}

static void finish_precompiled(Job *job)
{
    g_autofree PrecompileJob *self = (PrecompileJob *)job;
    Run *run = self->run;
    Group *group = self->group;
    if (self->failure) {
        observer_explain(&run->request->observer, "there is no precompiled header: %s",
                         self->failure);
        g_clear_pointer(&group->precompiled, precompiled_free);
    } else {
        observer_explain(&run->request->observer, "precompiled %u files",
                         group->precompiled->graph->files->len - 1);
        run->statistics.precompiled_built++;
        if (run->cache)
            cache_store_precompiled(run->cache, group->flag_set, group->precompiled);
    }
    main_file_clear(&self->main_file);
    if (self->is_awaited)
        add_batches(run, group, group->precompiled);
}

static bool load_precompiled(Run *run, Group *group)
{
    g_autofree char *miss =
        cache_load_precompiled(run->cache, group->flag_set, &group->precompiled);
    if (miss)
        observer_explain(&run->request->observer, "cache miss for the precompiled header: %s",
                         miss);
    run->statistics.precompiled_reused += !miss;
    return !miss;
}

/* It is planned for the cached headers too, as any of them may be edited next. Returns false if
 * there is nothing to precompile, or nowhere to put it. */
static bool start_precompiling(Run *run, Group *group, bool is_awaited)
{
    g_autofree PrecompileJob *job = g_new(PrecompileJob, 1);
    *job = (PrecompileJob){
        {work_on_precompiled, finish_precompiled, {group->headers->pdata[0], 0, true}},
        run,
        group,
        is_awaited,
        main_file_new("precompiled", &job->job.progress),
        NULL};
    guint forced_count =
        precompiled_plan(&job->main_file, group->scanner, group->flag_set, group->headers);
    /* Within the cache, so that the file can be renamed into place. */
    const char *scratch =
        job->main_file.names->len
            ? queue_scratch(run->queue, run->cache ? cache_folder(run->cache) : g_get_tmp_dir())
            : NULL;
    if (!scratch) {
        main_file_clear(&job->main_file);
        return false;
    }
    group->precompiled = g_new0(Precompiled, 1);
    group->precompiled->path =
        g_strdup_printf("%s/%u.pch", scratch, ((const Task *)group->tasks->pdata[0])->index);
    group->precompiled->forced_count = forced_count;
    queue_add(run->queue, &g_steal_pointer(&job)->job);
    return true;
}

/* The start */

static Diagnostic *describe_defect(const Header *header, const ScannedFile *file)
{
    Location place = {.file = header->resolved};
    if (g_str_equal(file->path, header->resolved))
        return diagnostic_new(SEVERITY_ERROR, place, "this header %s", file->defect);
    return diagnostic_new(SEVERITY_ERROR, place, "it includes %s, which %s", file->path,
                          file->defect);
}

/* Fails the tasks that include a file that would hang or flood the compiler. */
static void scan_missing(Run *run, Group *group)
{
    Scanner *scanner = group->scanner;
    FOR_EACH (const char, forced, group->flag_set->forced)
        scanner_add(scanner, forced);
    FOR_EACH (const Task, task, group->missing)
        scanner_add(scanner, task->header->path);
    g_autoptr(GPtrArray) defective = scanner_defective_files(scanner);
    g_autoptr(GHashTable) defects = scanner_find_includers(defective);
    const ScannedFile *forced_defect = NULL;
    FOR_EACH (const char, forced, group->flag_set->forced)
        if (!forced_defect)
            forced_defect = g_hash_table_lookup(defects, scanner_add(scanner, forced));

    g_autoptr(GPtrArray) tasks = g_steal_pointer(&group->missing);
    group->missing = g_ptr_array_new();
    FOR_EACH (Task, task, tasks) {
        const ScannedFile *file = scanner_add(scanner, task->header->path);
        const ScannedFile *defect =
            forced_defect ? forced_defect : g_hash_table_lookup(defects, file);
        if (defect) {
            task->result = header_result_of_error(describe_defect(task->header, defect));
            run_collect(run, task);
        } else {
            group->missing_size += partition_own_size(file);
            g_ptr_array_add(group->missing, task);
        }
    }
}

void schedule_group(Run *run, Group *group)
{
    const Request *request = run->request;
    group->scanner = scanner_new(group->flag_set, group->headers);
    scan_missing(run, group);
    guint batch_count = count_batches(run, group, false);
    /* Saving takes half as long as parsing. That pays for later edits, or if batches must queue. */
    bool precompiles =
        batch_count && shares(run, group) && (run->cache || batch_count > request->jobs);
    if (precompiles && run->cache && load_precompiled(run, group)) {
        add_batches(run, group, group->precompiled);
        return;
    }
    /* With a worker to spare, the batches are done sooner without it. */
    bool is_awaited = batch_count >= request->jobs;
    if (!precompiles || !start_precompiling(run, group, is_awaited) || !is_awaited)
        add_batches(run, group, NULL);
}
