#include "generate/markdown_python.h"

#include "generate/markdown_text.h"
#include "support/arrays.h"

typedef struct {
    const BindingPlan *plan;
    const char *module_name;
    GHashTable *texts;
} Notes;

/* In `code`, "$" is the module, as in annotations. */
static void add_note(const Notes *notes, const void *entity, const char *code, const char *base)
{
    g_autoptr(GString) named = g_string_new(code);
    g_autofree char *prefix = g_strconcat(notes->module_name, ".", NULL);
    g_string_replace(named, "$.", prefix, 0);
    g_string_replace(named, "typing.", "", 0);
    GString *text = g_string_new("In Python: ");
    markdown_code(text, named->str);
    if (base)
        markdown_code(g_string_append(text, ", an exception that derives from "), base);
    g_hash_table_insert(notes->texts, (void *)entity,
                        g_string_free(g_string_append_c(text, '.'), FALSE));
}

static char *path_in_scope(const Scope *scope, const char *name)
{
    return scope->parent ? g_strdup_printf("$.%s.%s", scope->path, name)
                         : g_strconcat("$.", name, NULL);
}

static void add_calls(const Notes *notes, const char *path, const GPtrArray *callables)
{
    const PythonModule *module = notes->plan->module;
    FOR_EACH (const Callable, callable, callables) {
        if (binding_plan_callable(notes->plan, callable->function) != callable)
            continue;
        g_autoptr(GPtrArray) words = callable_signature(module, callable);
        if (!callable->result)
            g_ptr_array_remove_index(words, 0); /* a constructor's caller has no `self` */
        g_autofree char *list = strings_join(words, ", ");
        g_autofree char *result = annotation_text(module, callable->returns);
        g_autofree char *call = callable->result
                                    ? g_strdup_printf("%s(%s) -> %s", path, list, result)
                                    : g_strdup_printf("%s(%s)", path, list);
        add_note(notes, callable->function, call, NULL);
    }
}

static void add_methods(const Notes *notes, const Scope *scope, const GPtrArray *methods)
{
    FOR_EACH (const PythonMethod, method, methods) {
        g_autofree char *path = path_in_scope(scope, method->name);
        add_calls(notes, path, method->overloads);
    }
}

static void add_scope(const Notes *notes, const Scope *scope)
{
    if (scope->kind == SCOPE_CLASS) {
        const PythonMembers *members = binding_plan_members(notes->plan, scope->class);
        g_autofree char *path = path_in_scope(scope->parent, scope->name);
        add_note(notes, scope->class->cpp, path, scope->class->exception);
        add_calls(notes, path, members->constructors);
        add_methods(notes, scope, members->methods);
    }
    const ScopeContents *contents = binding_plan_contents(notes->plan, scope);
    if (contents) {
        add_methods(notes, scope, contents->functions);
        FOR_EACH (const PythonField, constant, contents->constants) {
            g_autofree char *path = path_in_scope(scope, constant->name);
            add_note(notes, constant->cpp, path, NULL);
        }
    }
    FOR_EACH (const Scope, child, scope->children)
        add_scope(notes, child);
}

GHashTable *markdown_python_notes(const BindingPlan *plan, const char *module_name)
{
    Notes notes = {plan, module_name, g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    add_scope(&notes, plan->module->root);
    return notes.texts;
}
