#include "clang/parse/parse.h"

#include <string.h>

#include "preprocessor/graphing.h"
#include "support/arrays.h"
#include "support/identity.h"
#include "support/paths.h"
#include "clang/parse/errors.h"

void progress_note(Progress *progress, const Header *header)
{
    progress->since = g_get_monotonic_time();
    progress->header = header;
}

Stub stub_new(const char *name, Progress *progress)
{
    g_autofree char *folder = path_resolve(".");
    return (Stub){
        g_strdup_printf("%s/.opextract-%s.cpp", g_str_equal(folder, "/") ? "" : folder, name),
        g_string_new(NULL),
        strings_new(),
        g_ptr_array_new(),
        0,
        progress};
}

void stub_clear(Stub *stub)
{
    g_free(stub->path);
    g_string_free(stub->text, TRUE);
    g_ptr_array_unref(stub->names);
    g_ptr_array_unref(stub->owners);
}

void stub_include(Stub *stub, const char *name, bool angled, const Header *owner)
{
    g_autofree char *folder = g_path_get_dirname(stub->path);
    g_autofree char *beside = path_in(folder, name);
    if (!angled && g_file_test(beside, G_FILE_TEST_EXISTS))
        name = beside;
    g_string_append_printf(
        stub->text, angled || strchr(name, '"') ? "#include <%s>\n" : "#include \"%s\"\n", name);
    g_string_append(stub->text, "namespace " STUB_MARK " {}\n");
    strings_add(stub->names, name);
    g_ptr_array_add(stub->owners, (gpointer)owner);
}

typedef struct {
    Parse *parse;
    Stub *stub;
    const ParseSpec *spec;
} Call;

static void on_include(void *data, const char *name)
{
    Stub *stub = ((const Call *)data)->stub;
    if (stub->reached < stub->names->len && g_str_equal(name, stub->names->pdata[stub->reached]))
        progress_note(stub->progress, stub->owners->pdata[stub->reached++]);
}

static void on_read(void *data, Unit *unit)
{
    const Call *call = data;
    Parse *parse = call->parse;
    if (!parse->unit) {
        parse->unit = unit;
        parse->errors = ARRAY_OF(source_error_free);
        parse->outline = outline_read(unit, parse->errors);
        g_ptr_array_extend_and_steal(parse->errors, errors_read(unit));
        parse->graph = include_graph_new(call->spec->below);
        parse->stub = parse->graph->passes->len;
        graph_add_outline(parse->graph, parse->outline);
    }
    if (call->spec->read)
        call->spec->read(call->spec->data, parse);
}

bool parse_stub(Parse *parse, Stub *stub, const ParseSpec *spec)
{
    Call call = {parse, stub, spec};
    parse->start = file_clock_now();
    Unit *unit = unit_parse(&(UnitSpec){spec->flags, stub->path, stub->text->str, spec->precompiled,
                                        on_include, spec->read ? on_read : NULL, &call});
    if (unit && !spec->read)
        on_read(&call, unit);
    parse->unit = unit;
    return unit != NULL;
}

void parse_clear(Parse *parse)
{
    g_clear_pointer(&parse->errors, g_ptr_array_unref);
    g_clear_pointer(&parse->graph, include_graph_free);
    g_clear_pointer(&parse->outline, g_array_unref);
    g_clear_pointer(&parse->unit, unit_retire);
}

void view_follow_stub(View *view, guint32 stub, guint first, guint count)
{
    const Pass *pass = graph_pass(view->graph, stub);
    for (guint i = first; i < MIN(first + count, pass->include_count); i++)
        view_follow(view, pass->first_include + i);
}
