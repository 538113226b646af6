#include "clang/parse/parse.h"

#include <string.h>

#include "preprocessor/graphing.h"
#include "support/arrays.h"
#include "support/identity.h"
#include "support/paths.h"
#include "clang/internals.h"

void progress_note(Progress *progress, const Header *header)
{
    progress->since = g_get_monotonic_time();
    progress->header = header;
}

MainFile main_file_new(const char *name, Progress *progress)
{
    g_autofree char *folder = path_resolve(".");
    return (MainFile){
        g_strdup_printf("%s/.opextract-%s.cpp", g_str_equal(folder, "/") ? "" : folder, name),
        g_string_new(NULL),
        strings_new(),
        g_ptr_array_new(),
        0,
        progress};
}

void main_file_clear(MainFile *main_file)
{
    g_free(main_file->path);
    g_string_free(main_file->text, TRUE);
    g_ptr_array_unref(main_file->names);
    g_ptr_array_unref(main_file->owners);
}

void main_file_include(MainFile *main_file, const char *name, bool angled, const Header *owner)
{
    g_autofree char *folder = g_path_get_dirname(main_file->path);
    g_autofree char *beside = path_in(folder, name);
    if (!angled && g_file_test(beside, G_FILE_TEST_EXISTS))
        name = beside;
    g_string_append_printf(main_file->text,
                           angled || strchr(name, '"') ? "#include <%s>\n" : "#include \"%s\"\n",
                           name);
    g_string_append(main_file->text, "namespace " SCOPE_MARK " {}\n");
    strings_add(main_file->names, name);
    g_ptr_array_add(main_file->owners, (gpointer)owner);
}

typedef struct {
    Parse *parse;
    MainFile *main_file;
    const ParseSpec *spec;
} Call;

static void on_include(void *data, const char *name)
{
    MainFile *main_file = ((const Call *)data)->main_file;
    if (main_file->reached < main_file->names->len &&
        g_str_equal(name, main_file->names->pdata[main_file->reached]))
        progress_note(main_file->progress, main_file->owners->pdata[main_file->reached++]);
}

static void on_read(void *data, Unit *unit)
{
    const Call *call = data;
    Parse *parse = call->parse;
    if (!parse->unit) {
        parse->unit = unit;
        parse->errors = ARRAY_OF(source_error_free);
        parse->record = preprocessor_record_read(unit, parse->errors);
        g_ptr_array_extend_and_steal(parse->errors, errors_read(unit));
        parse->graph = include_graph_new(call->spec->below);
        parse->main_pass = parse->graph->passes->len;
        graph_add_record(parse->graph, parse->record);
    }
    if (call->spec->read)
        call->spec->read(call->spec->data, parse);
}

bool parse_main_file(Parse *parse, MainFile *main_file, const ParseSpec *spec)
{
    Call call = {parse, main_file, spec};
    parse->start = file_clock_now();
    Unit *unit =
        unit_parse(&(UnitSpec){spec->flags, main_file->path, main_file->text->str,
                               spec->precompiled, on_include, spec->read ? on_read : NULL, &call});
    if (unit && !spec->read)
        on_read(&call, unit);
    parse->unit = unit;
    return unit != NULL;
}

void parse_clear(Parse *parse)
{
    g_clear_pointer(&parse->errors, g_ptr_array_unref);
    g_clear_pointer(&parse->graph, include_graph_free);
    g_clear_pointer(&parse->record, g_array_unref);
    g_clear_pointer(&parse->unit, unit_retire);
}

void view_follow_main_file(View *view, guint32 main_pass, guint first, guint count)
{
    const Pass *pass = graph_pass(view->graph, main_pass);
    for (guint i = first; i < MIN(first + count, pass->include_count); i++)
        view_follow(view, pass->first_include + i);
}

/* It is the latest that had begun when the compiler came to the declaration. */
guint32 parse_pass_of(const Parse *parse, guint32 file, CXCursor declaration)
{
    guint32 found = NO_INDEX;
    guint32 raw = location_number(clang_getCursorLocation(declaration));
    FOR_EACH_PASS (pass, parse->graph, file) {
        if (pass < parse->main_pass)
            continue;
        guint32 start = g_array_index(parse->record, RecordedPass, pass - parse->main_pass).start;
        if (start > raw)
            break;
        found = start ? pass : NO_INDEX;
    }
    return found;
}
