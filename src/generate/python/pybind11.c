/* pybind11 sources. Each header's source has two functions: one declares its classes, and one
 * defines its enums and constructors. bindings.cpp calls all of the first before any of the second,
 * so only bases need an order. The functions are global, as that is where the document's types and
 * defaults compile, and their variables have a prefix so as to hide none of the user's names. */
#include <string.h>

#include "generate/generator.h"
#include "generate/python/pybind11_constructor.h"
#include "generate/spelling.h"
#include "model/diagnostic.h"
#include "model/names.h"
#include "support/arrays.h"
#include "support/embed.h"
#include "support/failure.h"
#include "support/text.h"

EMBED(bindings_support, "src/generate/python/bindings_support.hpp");

#define SUPPORT_HEADER "bindings_support.hpp"
#define MODULE_PARAMETER "pybind11::module_ &py_module"

typedef struct {
    const PythonModule *module;
    const char *function;
    GHashTable *suffixes; /* OpHeader -> what its functions' names end in */
    GHashTable *unbound;  /* the classes that required arguments need and the module lacks */
    GPtrArray *warnings;
} Bindings;

/* One header's source, as it is written. */
typedef struct {
    const Bindings *bindings;
    GPtrArray *includes; /* char *: filenames */
    GString *out;
} Source;

static void print_scope(GString *out, const Scope *scope)
{
    if (!scope->parent) {
        g_string_append(out, "py_module");
        return;
    }
    g_string_append_printf(out, "opextract::%s(",
                           scope->kind == SCOPE_MODULE ? "submodule" : "inner_class");
    print_scope(out, scope->parent);
    g_string_append_printf(out, ", \"%s\")", scope->name);
}

/* Any other ancestor may be, or be made of, a private type. */
static bool is_safe_to_name(const Catalog *catalog, const char *ancestor)
{
    g_autofree char *scope = name_scope(ancestor);
    return g_hash_table_contains(catalog->op_named, ancestor) ||
           (!strpbrk(ancestor, "<(") && !g_hash_table_contains(catalog->classes, scope));
}

static void declare_op(const Source *source, const Class *op)
{
    const PythonModule *module = source->bindings->module;
    const Scope *scope = python_module_find(module, op->qualified_name);
    g_autoptr(GPtrArray) ancestors = catalog_nearest_ancestors(module->catalog, op);
    g_autofree char *doc = python_op_doc(op);
    GString *out = source->out;
    g_string_append_printf(out, "    opextract::declare_op<%s", op->qualified_name);
    FOR_EACH (const char, ancestor, ancestors)
        if (is_safe_to_name(module->catalog, ancestor))
            g_string_append_printf(out, ", %s", ancestor);
    g_string_append(out, ">(\n        ");
    print_scope(out, scope->parent);
    g_string_append_printf(out, ", \"%s\"", scope->name);
    pybind11_doc_argument(out, doc);
    g_string_append(out, ");\n");
}

static void define_enum(const Source *source, const Enum *enumeration)
{
    const Scope *scope = python_module_find(source->bindings->module, enumeration->qualified_name);
    /* Where the enum is only declared, its values can't be named. */
    if (!scope || !scope->enumeration ||
        enumeration->values->len != scope->enumeration->values->len)
        return;
    GString *out = source->out;
    g_string_append_printf(out, "    opextract::define_enum<%s>(\n        ",
                           enumeration->qualified_name);
    print_scope(out, scope->parent);
    g_string_append_printf(out, ", \"%s\", /*export_values=*/%s", scope->name,
                           scope->exported ? "true" : "false");
    pybind11_start_argument(out);
    g_string_append(out, "{\n");
    for (guint i = 0; i < enumeration->values->len; i++) {
        const Enumerator *value = enumeration->values->pdata[i];
        g_string_append_printf(out, "            {\"%s\", %s::%s},\n",
                               (char *)scope->value_names->pdata[i], enumeration->qualified_name,
                               value->name);
    }
    g_string_append(out, "        });\n");
}

static void note_needs(const Source *source, const PythonParameter *parameter)
{
    const Catalog *catalog = source->bindings->module->catalog;
    if (parameter->kind == PARAMETER_REQUIRED)
        FOR_EACH (const char, name, parameter->type->unbound)
            string_set_add(source->bindings->unbound, name);
    if (parameter->kind == PARAMETER_FIXED ||
        !strings_contain(parameter->argument->traits, TRAIT_INCOMPLETE))
        return;
    FOR_EACH (const Class, op, parameter->type->ops) {
        const OpHeader *header = g_hash_table_lookup(catalog->header_of, op->qualified_name);
        if (!strings_contain(source->includes, header->record->filename))
            strings_add(source->includes, header->record->filename);
    }
}

static void define_op(const Source *source, const Class *op)
{
    g_autoptr(GPtrArray) overloads =
        python_overloads(source->bindings->module, op, source->bindings->warnings);
    FOR_EACH (const Callable, overload, overloads) {
        pybind11_define_constructor(source->out, op, overload);
        FOR_EACH (const PythonParameter, parameter, overload->parameters)
            note_needs(source, parameter);
    }
}

static void print_function_name(GString *out, const Bindings *bindings, const char *verb,
                                const OpHeader *header)
{
    g_string_append_printf(out, "%s_%s_%s", bindings->function, verb,
                           (char *)g_hash_table_lookup(bindings->suffixes, header));
}

static void start_function(const Source *source, const char *verb, const OpHeader *header)
{
    g_string_append(source->out, "\nvoid ");
    print_function_name(source->out, source->bindings, verb, header);
    g_string_append(source->out, "(" MODULE_PARAMETER ")\n{\n");
}

static void print_functions(const Source *source, const OpHeader *header)
{
    start_function(source, "declare", header);
    FOR_EACH (const Class, op, header->ops)
        declare_op(source, op);
    g_string_append(source->out, "}\n");

    start_function(source, "define", header);
    size_t start = source->out->len;
    FOR_EACH (const Enum, enumeration, header->record->enums)
        define_enum(source, enumeration);
    if (source->out->len == start)
        g_string_append(source->out, "    (void)py_module;\n");
    FOR_EACH (const Class, op, header->ops)
        define_op(source, op);
    g_string_append(source->out, "}\n");
}

/* An #include has no escapes. */
static bool print_include(GString *out, const char *filename, GError **error)
{
    bool has_quote = strchr(filename, '"');
    if (strpbrk(filename, has_quote ? "\r\n>" : "\r\n"))
        return fail(error, FAILURE_INPUT, "%s: no #include can spell this name", filename);
    g_string_append_printf(out, has_quote ? "#include <%s>\n" : "#include \"%s\"\n", filename);
    return true;
}

static bool add_source(const Bindings *bindings, const OpHeader *header, Folder *folder,
                       GError **error)
{
    GString *out = folder_add(folder, "%s.cpp", header->stem);
    if (!header->ops->len)
        return true;
    g_autoptr(GPtrArray) includes = strings_new();
    g_autoptr(GString) functions = g_string_new(NULL);
    strings_add(includes, header->record->filename);
    print_functions(&(Source){bindings, includes, functions}, header);

    g_string_append(out, "#include \"" SUPPORT_HEADER "\"\n\n");
    FOR_EACH (const char, filename, includes)
        if (!print_include(out, filename, error))
            return false;
    g_string_append(out, "\n#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n");
    g_string_append(out, functions->str);
    return true;
}

/* Adds the header that defines the op, after those of the bases and enclosing ops of its own. */
static void order_header_of(const Catalog *catalog, const char *name, GHashTable *seen,
                            GPtrArray *order)
{
    OpHeader *header = g_hash_table_lookup(catalog->header_of, name);
    if (!header || !g_hash_table_add(seen, header))
        return;
    FOR_EACH (const Class, op, header->ops) {
        FOR_EACH (const Ancestor, ancestor, op->ancestors)
            order_header_of(catalog, ancestor->name, seen, order);
        g_autofree char *outer = name_scope(op->qualified_name);
        for (; *outer; text_replace(&outer, name_scope(outer)))
            order_header_of(catalog, outer, seen, order);
    }
    g_ptr_array_add(order, header);
}

static void print_for_each_header(GString *out, const Bindings *bindings, const GPtrArray *order,
                                  const char *before, const char *after)
{
    static const char *const verbs[] = {"declare", "define"};
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        g_string_append(out, i ? "\n" : "");
        FOR_EACH (const OpHeader, header, order) {
            g_string_append(out, before);
            print_function_name(out, bindings, verbs[i], header);
            g_string_append(out, after);
        }
    }
}

static void add_entry_point(const Bindings *bindings, const char *module_name, Folder *folder)
{
    const Catalog *catalog = bindings->module->catalog;
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Class, op, catalog->ops)
        order_header_of(catalog, op->qualified_name, seen, order);

    g_string_append_printf(folder_add(folder, "bindings.hpp"),
                           "#pragma once\n\n#include <pybind11/pybind11.h>\n\n"
                           "// Adds every op to the module.\nvoid %s(" MODULE_PARAMETER ");\n",
                           bindings->function);

    GString *out = folder_add(folder, "bindings.cpp");
    g_string_append(out, "#include \"bindings.hpp\"\n\n");
    print_for_each_header(out, bindings, order, "void ", "(pybind11::module_ &);\n");
    g_string_append_printf(out, "\nvoid %s(" MODULE_PARAMETER ")\n{\n%s", bindings->function,
                           order->len ? "" : "    (void)py_module;");
    print_for_each_header(out, bindings, order, "    ", "(py_module);\n");
    g_string_append(out, "}\n");
    if (module_name) {
        const char *dot = strrchr(module_name, '.');
        g_string_append_printf(out, "\nPYBIND11_MODULE(%s, py_module)\n{\n    %s(py_module);\n}\n",
                               dot ? dot + 1 : module_name, bindings->function);
    }
}

static GHashTable *name_functions(const Catalog *catalog)
{
    GHashTable *suffixes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) taken = string_set_new();
    FOR_EACH (OpHeader, header, catalog->headers) {
        g_autofree char *ascii = g_uri_escape_string(header->stem, " ", FALSE);
        g_autofree char *suffix = spelling_identifier(ascii);
        g_hash_table_insert(suffixes, header, spelling_claim(taken, suffix));
    }
    return suffixes;
}

static void note_unbound(GHashTable *unbound, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, unbound);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);)
        g_ptr_array_add(names, name);
    if (!names->len)
        return;
    strings_sort(names);
    g_autofree char *list = strings_join(names, ", ");
    g_ptr_array_add(warnings,
                    diagnostic_new(SEVERITY_NOTE, (Location){0},
                                   "some constructors can be called only once you bind: %s", list));
}

static bool generate_pybind11(const Catalog *catalog, const GeneratorOptions *options,
                              Folder *folder, GPtrArray *warnings, GError **error)
{
    /* Only the stubs spell the module's name in types. */
    g_autoptr(PythonModule) module = python_module_new(catalog, "module");
    g_autoptr(GHashTable) suffixes = name_functions(catalog);
    g_autoptr(GHashTable) unbound = string_set_new();
    Bindings bindings = {module, options->function ? options->function : "bind_ops", suffixes,
                         unbound, warnings};
    g_string_append(folder_add(folder, SUPPORT_HEADER), bindings_support);
    FOR_EACH (const OpHeader, header, catalog->headers)
        if (!add_source(&bindings, header, folder, error))
            return false;
    add_entry_point(&bindings, options->module, folder);
    note_unbound(unbound, warnings);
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
