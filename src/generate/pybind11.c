/* pybind11 sources: which file binds what. Each has one function, and bindings.cpp calls them all
 * before any class is made, so they need no order. */
#include <string.h>

#include "generate/generator.h"
#include "generate/pybind11_runtime.h"
#include "generate/pybind11_source.h"
#include "model/diagnostic.h"
#include "python/spelling.h"
#include "python/summary.h"
#include "support/arrays.h"

#define MAIN_STEM "bindings"

enum {
    WEIGHT_OF_A_TYPE = 8, /* a class or an enum takes as long to compile as this many methods */
};

/* What there is to bind */

static void add_item(GArray *items, BindingItem item)
{
    g_array_append_val(items, item);
}

static void add_contents(GArray *items, const BindingPlan *plan, const Scope *scope)
{
    const Inventory *inventory = plan->bound_types->catalog->inventory;
    const ScopeContents *contents = binding_plan_contents(plan, scope);
    if (contents) {
        FOR_EACH (const PythonMethod, function, contents->functions) {
            const Callable *first = function->overloads->pdata[0];
            add_item(items, (BindingItem){.function = function,
                                          .scope = scope,
                                          .record = g_hash_table_lookup(inventory->record_of,
                                                                        first->function)});
        }
        FOR_EACH (const PythonField, constant, contents->constants)
            add_item(items, (BindingItem){.constant = constant,
                                          .scope = scope,
                                          .record = g_hash_table_lookup(inventory->record_of,
                                                                        constant->cpp)});
    }
    FOR_EACH (const Scope, child, scope->children)
        add_contents(items, plan, child);
}

/* An array of BindingItem. */
static GArray *items_of(const BindingPlan *plan)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(BindingItem));
    FOR_EACH (const PythonClass, class, plan->bound_types->classes)
        add_item(items, (BindingItem){.class = class, .record = class->record});
    FOR_EACH (const PythonEnum, enumeration, plan->bound_types->enums)
        if (python_module_find(plan->module, enumeration->cpp->qualified_name)->enumeration)
            add_item(items,
                     (BindingItem){.enumeration = enumeration, .record = enumeration->record});
    add_contents(items, plan, plan->module->root);
    return items;
}

/* Dividing the work. Each way gives an array of BindingSource, with bindings.cpp first. */

static GPtrArray *sources_new(void)
{
    GPtrArray *sources = ARRAY_OF(binding_source_free);
    g_ptr_array_add(sources, binding_source_new(g_strdup(MAIN_STEM)));
    return sources;
}

/* Takes `stem`. */
static void add_home(GPtrArray *sources, GHashTable *homes, const Record *record, char *stem)
{
    g_ptr_array_add(sources, binding_source_new(stem));
    g_hash_table_insert(homes, (Record *)record, sources->pdata[sources->len - 1]);
}

static const Location *place_of(const BindingItem *item)
{
    if (item->function)
        return &((const Callable *)item->function->overloads->pdata[0])->function->location;
    return item->class ? &item->class->cpp->location : &item->constant->cpp->location;
}

/* What is in a header that the user didn't ask for goes in bindings.cpp. */
static GPtrArray *divide_by_header(const Catalog *catalog, const GArray *items)
{
    GPtrArray *sources = sources_new();
    g_autoptr(GHashTable) homes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stems = string_set_new();
    string_set_add(stems, MAIN_STEM);
    FOR_EACH (const OpHeader, header, catalog->headers)
        if (!header->record->is_unrequested)
            add_home(sources, homes, header->record, string_set_claim(stems, header->stem));
    FOR_EACH_VALUE (const BindingItem, item, items)
        if (!item->enumeration && !item->record->is_unrequested &&
            !g_hash_table_contains(homes, item->record))
            add_home(sources, homes, item->record, catalog_claim_stem(stems, place_of(item)->file));
    FOR_EACH_VALUE (BindingItem, item, items) {
        BindingSource *home = g_hash_table_lookup(homes, item->record);
        g_ptr_array_add((home ? home : (BindingSource *)sources->pdata[0])->items, item);
    }
    return sources;
}

static guint64 weight_of(const BindingPlan *plan, const BindingItem *item)
{
    if (!item->class)
        return item->enumeration ? WEIGHT_OF_A_TYPE
               : item->function  ? item->function->overloads->len
                                 : 1;
    const PythonMembers *members = binding_plan_members(plan, item->class);
    guint64 weight = WEIGHT_OF_A_TYPE + members->constructors->len + 2 * members->fields->len +
                     members->overrides->len / 2;
    FOR_EACH (const PythonMethod, method, members->methods)
        weight += method->overloads->len;
    return weight;
}

/* Into runs of about equal weight. Neighbours stay together, so that an edit touches few. */
static GPtrArray *divide_into_units(const BindingPlan *plan, const GArray *items, guint count)
{
    GPtrArray *sources = sources_new();
    for (guint i = 1; i <= count; i++)
        g_ptr_array_add(sources, binding_source_new(g_strdup_printf(MAIN_STEM "_%u", i)));
    guint64 total = 0, done = 0;
    FOR_EACH_VALUE (const BindingItem, item, items)
        total += weight_of(plan, item);
    FOR_EACH_VALUE (BindingItem, item, items) {
        guint64 weight = weight_of(plan, item);
        BindingSource *unit = sources->pdata[1 + (done + weight / 2) * count / MAX(total, 1)];
        g_ptr_array_add(unit->items, item);
        done += weight;
    }
    return sources;
}

/* The files */

static void print_entry_point(GString *out, const BindingPlan *plan, const GPtrArray *functions,
                              const char *entry_point, const char *module_name)
{
    g_string_append(out, functions->len ? "\n" : "");
    FOR_EACH (const char, function, functions)
        g_string_append_printf(out, "void %s(opextract::Module &);\n", function);
    g_string_append_printf(out,
                           "\nvoid %s(pybind11::module_ &py_target)\n{\n"
                           "    opextract::Module py_module(py_target);\n",
                           entry_point);
    FOR_EACH (const char, function, functions)
        g_string_append_printf(out, "    %s(py_module);\n", function);
    FOR_EACH (const Scope, alias, plan->module->aliases)
        pybind11_print_alias(out, alias);
    g_string_append(out, "    py_module.finish();\n}\n");
    if (module_name) {
        const char *dot = strrchr(module_name, '.');
        g_string_append_printf(out, "\nPYBIND11_MODULE(%s, py_module)\n{\n    %s(py_module);\n}\n",
                               dot ? dot + 1 : module_name, entry_point);
    }
}

static bool add_sources(const BindingPlan *plan, const GPtrArray *sources,
                        const GeneratorOptions *options, Folder *folder, GError **error)
{
    const char *entry_point = options->function ? options->function : "bind_ops";
    g_string_append_printf(
        folder_add(folder, MAIN_STEM ".hpp"),
        "#pragma once\n\n#include <pybind11/pybind11.h>\n\n"
        "// Adds all the bindings to the module.\nvoid %s(pybind11::module_ &py_module);\n",
        entry_point);
    GString *main_source = folder_add(folder, MAIN_STEM ".cpp");
    g_string_append(main_source, "#include \"" MAIN_STEM ".hpp\"\n#include \"" SUPPORT_HEADER
                                 "\"\n\n#include \"" RUNTIME_HEADER "\"\n");

    g_autoptr(GPtrArray) functions = strings_new();
    g_autoptr(GHashTable) taken = string_set_new();
    FOR_EACH (const BindingSource, source, sources) {
        bool is_main = source == sources->pdata[0];
        GString *out = is_main ? main_source : folder_add(folder, "%s.cpp", source->stem);
        if (!source->items->len)
            continue;
        g_autofree char *ascii = g_uri_escape_string(source->stem, " ", FALSE);
        g_autofree char *suffix = spelling_identifier(ascii);
        g_autofree char *function = g_strconcat(entry_point, "_", suffix, NULL);
        g_ptr_array_add(functions, string_set_claim(taken, function));
        g_string_append(out, is_main ? "" : "#include \"" SUPPORT_HEADER "\"\n");
        if (!pybind11_print_source(out, plan, source, functions->pdata[functions->len - 1], error))
            return false;
    }
    print_entry_point(main_source, plan, functions, entry_point, options->module);
    return true;
}

static void note_unbound(const BindingPlan *plan, GPtrArray *warnings)
{
    g_autoptr(GHashTable) seen = string_set_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const PythonClass, class, plan->bound_types->classes) {
        const GPtrArray *constructors = binding_plan_members(plan, class)->constructors;
        FOR_EACH (const Callable, constructor, constructors)
            FOR_EACH (const PythonParameter, parameter, constructor->parameters)
                FOR_EACH (char, name, parameter->type->unbound)
                    if (parameter->kind == PARAMETER_REQUIRED && string_set_add(seen, name))
                        g_ptr_array_add(names, name);
    }
    if (!names->len)
        return;
    strings_sort(names);
    g_autofree char *list = strings_join(names, ", ");
    Diagnostic *note =
        diagnostic_new(SEVERITY_NOTE, (Location){0},
                       "some constructors can be called only once you bind: %s", list);
    note->hint = g_strdup(plan->bound_types->has_members
                              ? "--class records a class, and --holder names a shared pointer"
                              : "extract with --members to have such classes bound");
    g_ptr_array_add(warnings, note);
}

static bool generate_pybind11(const Catalog *catalog, const GeneratorOptions *options,
                              Folder *folder, GPtrArray *warnings, GError **error)
{
    g_autoptr(BindingPlan) plan =
        binding_plan_settle(catalog, &options->python, false, NULL, error);
    if (!plan)
        return false;
    g_autoptr(GArray) items = items_of(plan);
    g_autoptr(GPtrArray) sources = options->units ? divide_into_units(plan, items, options->units)
                                                  : divide_by_header(catalog, items);
    pybind11_add_runtime(folder);
    if (!add_sources(plan, sources, options, folder, error))
        return false;
    if (!options->quiet)
        omissions_report(plan->omissions, plan->module, options->verbose, warnings);
    note_unbound(plan, warnings);
    folder->summary = binding_plan_summary(plan, options->verbose);
    return true;
}

const Generator pybind11_generator = {
    .name = "pybind11",
    .summary = "Python bindings: a source for each header, and bindings.cpp",
    .comment_open = "//",
    .comment_close = "",
    .for_python = true,
    .generate = generate_pybind11,
};
