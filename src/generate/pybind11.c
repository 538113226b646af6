/* pybind11 sources: which file binds what. Each has one function, and bindings.cpp calls them all
 * before any class is made, so they need no order. */
#include <string.h>

#include "generate/generator.h"
#include "generate/pybind11_source.h"
#include "model/diagnostic.h"
#include "python/spelling.h"
#include "support/arrays.h"
#include "support/embed.h"

EMBED(runtime_prelude, "runtime/prelude.hpp");
EMBED(runtime_internals, "runtime/internals.hpp");
EMBED(runtime_objects, "runtime/objects.hpp");
EMBED(runtime_results, "runtime/results.hpp");
EMBED(runtime_converters, "runtime/converters.hpp");
EMBED(runtime_pointers, "runtime/pointers.hpp");
EMBED(runtime_containers, "runtime/containers.hpp");
EMBED(runtime_callbacks, "runtime/callbacks.hpp");
EMBED(runtime_holders, "runtime/holders.hpp");
EMBED(runtime_foreign, "runtime/foreign.hpp");
EMBED(runtime_calls, "runtime/calls.hpp");
EMBED(runtime_function, "runtime/function.hpp");
EMBED(runtime_describing, "runtime/describing.hpp");
EMBED(runtime_classes, "runtime/classes.hpp");
EMBED(runtime_module, "runtime/module.hpp");

#define SUPPORT_HEADER "bindings_support.hpp"
#define MAIN_STEM "bindings"

enum {
    WEIGHT_OF_A_TYPE = 8, /* a class or an enum takes as long to compile as this many methods */
};

static void add_runtime(Folder *folder)
{
    const char *const parts[] = {runtime_prelude,    runtime_internals,  runtime_objects,
                                 runtime_results,    runtime_converters, runtime_pointers,
                                 runtime_containers, runtime_callbacks,  runtime_holders,
                                 runtime_foreign,    runtime_calls,      runtime_function,
                                 runtime_describing, runtime_classes,    runtime_module};
    GString *out = folder_add(folder, SUPPORT_HEADER);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_append_printf(out, "%s%s", i ? "\n" : "", parts[i]);
}

/* Dividing the work. Each way gives an array of BindingSource, with bindings.cpp first. */

static GPtrArray *sources_new(void)
{
    GPtrArray *sources = ARRAY_OF(binding_source_free);
    g_ptr_array_add(sources, binding_source_new(g_strdup(MAIN_STEM)));
    return sources;
}

static BindingSource *source_of(const GPtrArray *sources, GHashTable *homes, const Record *record)
{
    BindingSource *source = g_hash_table_lookup(homes, record);
    return source ? source : sources->pdata[0];
}

/* What is in a header that the user didn't ask for goes in bindings.cpp. */
static GPtrArray *divide_by_header(const BoundTypes *bound_types)
{
    GPtrArray *sources = sources_new();
    g_autoptr(GHashTable) homes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stems = string_set_new();
    string_set_add(stems, MAIN_STEM);
    FOR_EACH (const OpHeader, header, bound_types->catalog->headers) {
        bool has_only_functions = header->ops->len && !header->op_classes->len;
        if (header->record->is_unrequested ||
            (has_only_functions && !bound_types->catalog->has_every_header))
            continue;
        g_ptr_array_add(sources, binding_source_new(string_set_claim(stems, header->stem)));
        g_hash_table_insert(homes, (Record *)header->record, sources->pdata[sources->len - 1]);
    }
    FOR_EACH (PythonClass, class, bound_types->classes) {
        if (!class->record->is_unrequested && !g_hash_table_contains(homes, class->record)) {
            g_ptr_array_add(
                sources, binding_source_new(catalog_claim_stem(stems, class->cpp->location.file)));
            g_hash_table_insert(homes, (Record *)class->record, sources->pdata[sources->len - 1]);
        }
        g_ptr_array_add(source_of(sources, homes, class->record)->classes, class);
    }
    FOR_EACH (PythonEnum, enumeration, bound_types->enums)
        g_ptr_array_add(source_of(sources, homes, enumeration->record)->enums, enumeration);
    return sources;
}

static guint64 weight_of(const BindingPlan *plan, const PythonClass *class)
{
    const PythonMembers *members = binding_plan_members(plan, class);
    guint64 weight = WEIGHT_OF_A_TYPE + members->constructors->len + 2 * members->fields->len;
    FOR_EACH (const PythonMethod, method, members->methods)
        weight += method->overloads->len;
    return weight;
}

/* Into runs of about equal weight. Neighbours stay together, so that an edit touches few. */
static GPtrArray *divide_into_units(const BindingPlan *plan, guint count)
{
    const BoundTypes *bound_types = plan->bound_types;
    GPtrArray *sources = sources_new();
    for (guint i = 1; i <= count; i++)
        g_ptr_array_add(sources, binding_source_new(g_strdup_printf(MAIN_STEM "_%u", i)));
    guint64 total = (guint64)WEIGHT_OF_A_TYPE * bound_types->enums->len, done = 0;
    FOR_EACH (const PythonClass, class, bound_types->classes)
        total += weight_of(plan, class);
    FOR_EACH (PythonClass, class, bound_types->classes) {
        guint64 weight = weight_of(plan, class);
        BindingSource *unit = sources->pdata[1 + (done + weight / 2) * count / total];
        g_ptr_array_add(unit->classes, class);
        done += weight;
    }
    FOR_EACH (PythonEnum, enumeration, bound_types->enums) {
        BindingSource *unit = sources->pdata[1 + done * count / total];
        g_ptr_array_add(unit->enums, enumeration);
        done += WEIGHT_OF_A_TYPE;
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
        "// Adds every op to the module.\nvoid %s(pybind11::module_ &py_module);\n",
        entry_point);
    GString *main_source = folder_add(folder, MAIN_STEM ".cpp");
    g_string_append(main_source,
                    "#include \"" MAIN_STEM ".hpp\"\n#include \"" SUPPORT_HEADER "\"\n");

    g_autoptr(GPtrArray) functions = strings_new();
    g_autoptr(GHashTable) taken = string_set_new();
    FOR_EACH (const BindingSource, source, sources) {
        bool is_main = source == sources->pdata[0];
        GString *out = is_main ? main_source : folder_add(folder, "%s.cpp", source->stem);
        if (binding_source_is_empty(source))
            continue;
        g_autofree char *ascii = g_uri_escape_string(source->stem, " ", FALSE);
        g_autofree char *suffix = spelling_identifier(ascii);
        g_autofree char *function = g_strconcat(entry_point, "_", suffix, NULL);
        g_ptr_array_add(functions, string_set_claim(taken, function));
        g_string_append(out, is_main ? "\n" : "#include \"" SUPPORT_HEADER "\"\n\n");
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
    g_autoptr(BindingPlan) plan = binding_plan_of(bound_types_new(catalog, &options->python), NULL);
    g_autoptr(GPtrArray) sources = options->units ? divide_into_units(plan, options->units)
                                                  : divide_by_header(plan->bound_types);
    add_runtime(folder);
    if (!add_sources(plan, sources, options, folder, error))
        return false;
    omissions_report(plan->omissions, plan->module, options->verbose, warnings);
    note_unbound(plan, warnings);
    folder->summary = omissions_summary(plan->omissions, plan->bound_types, options->verbose);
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
