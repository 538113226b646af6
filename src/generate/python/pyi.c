/* Type stubs for the module that pybind11.c makes: a package with a folder for each submodule. */
#include <string.h>

#include "generate/generator.h"
#include "generate/python/callables.h"
#include "generate/spelling.h"
#include "support/arrays.h"
#include "support/failure.h"

enum {
    STEP = 4,
    LINE_LIMIT = 100,
};

typedef struct {
    const PythonModule *module;
    GPtrArray *warnings;
    GString *out;
    int indent;
} Stub;

static void print_members(Stub stub, const Scope *scope);

static Stub indented(Stub stub)
{
    stub.indent += STEP;
    return stub;
}

static void print_line(Stub stub, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void print_line(Stub stub, const char *format, ...)
{
    g_string_append_printf(stub.out, "%*s", stub.indent, "");
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(stub.out, format, values);
    va_end(values);
    g_string_append_c(stub.out, '\n');
}

static void print_docstring(Stub stub, const char *doc)
{
    g_autoptr(GString) literal = g_string_new(NULL);
    spelling_python_docstring(literal, doc, stub.indent);
    print_line(stub, "%s", literal->str);
}

/* Leaves a blank line, unless this is the first thing in a class. */
static void separate(Stub stub)
{
    if (!g_str_has_suffix(stub.out->str + stub.out->len - 2, ":\n"))
        g_string_append_c(stub.out, '\n');
}

static void print_values(Stub stub, const Scope *enumeration, bool in_class)
{
    g_autofree char *type = python_module_refer(stub.module, enumeration);
    FOR_EACH (const char, name, enumeration->value_names)
        print_line(stub, "%s: %s.%s[%s]", name, stub.module->typing,
                   in_class ? "ClassVar" : "Final", type);
}

static void print_enum(Stub stub, const Scope *scope)
{
    g_autofree char *property = python_module_builtin(stub.module, "property");
    g_autofree char *integer = python_module_builtin(stub.module, "int");
    g_autofree char *string = python_module_builtin(stub.module, "str");
    g_autofree char *type = python_module_refer(stub.module, scope);
    const char *typing = stub.module->typing;
    print_line(stub, "class %s:", scope->name);
    Stub body = indented(stub);
    print_values(body, scope, true);
    print_line(body, "__members__: %s.ClassVar[%s.Dict[%s, %s]]", typing, typing, string, type);
    print_line(body, "def __init__(self, value: %s) -> None: ...", integer);
    print_line(body, "def __int__(self) -> %s: ...", integer);
    print_line(body, "def __index__(self) -> %s: ...", integer);
    const char *const properties[][2] = {{"name", string}, {"value", integer}};
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        if (g_hash_table_contains(scope->taken, properties[i][0]))
            continue; /* an enumerator has replaced it */
        print_line(body, "@%s", property);
        print_line(body, "def %s(self) -> %s: ...", properties[i][0], properties[i][1]);
    }
    if (scope->exported && scope->value_names->len) {
        separate(stub);
        print_values(stub, scope, scope->parent->kind != SCOPE_MODULE);
    }
}

static GPtrArray *parameters_of(const PythonModule *module, const Callable *overload)
{
    GPtrArray *parameters = strings_new();
    strings_add(parameters, "self");
    FOR_EACH (const PythonParameter, parameter, overload->parameters)
        g_ptr_array_add(
            parameters,
            parameter->kind == PARAMETER_FIXED
                ? g_strdup_printf("%s: %s.NoReturn = ...", parameter->name, module->typing)
                : g_strdup_printf("%s: %s%s", parameter->name, parameter->type->annotation->str,
                                  parameter->kind == PARAMETER_REQUIRED ? "" : " = ..."));
    return parameters;
}

static void print_init(Stub stub, const Callable *overload)
{
    g_autoptr(GPtrArray) parameters = parameters_of(stub.module, overload);
    g_autofree char *list = strings_join(parameters, ", ");
    const char *body = *overload->doc ? "" : " ...";
    g_autofree char *line = g_strdup_printf("def __init__(%s) -> None:%s", list, body);
    if ((size_t)stub.indent + strlen(line) <= LINE_LIMIT) {
        print_line(stub, "%s", line);
    } else {
        print_line(stub, "def __init__(");
        FOR_EACH (const char, parameter, parameters)
            print_line(indented(stub), "%s,", parameter);
        print_line(stub, ") -> None:%s", body);
    }
    if (*overload->doc)
        print_docstring(indented(stub), overload->doc);
}

static void print_constructors(Stub stub, const Class *op)
{
    g_autoptr(GPtrArray) overloads = python_overloads(stub.module, op, stub.warnings);
    if (!overloads->len) {
        separate(stub);
        print_line(stub, "def __init__(self, no_constructor_is_bound: %s.NoReturn) -> None: ...",
                   stub.module->typing);
    }
    FOR_EACH (const Callable, overload, overloads) {
        separate(stub);
        if (overloads->len > 1)
            print_line(stub, "@%s.overload", stub.module->typing);
        print_init(stub, overload);
    }
}

static void print_op(Stub stub, const Scope *scope)
{
    g_autoptr(GPtrArray) ancestors = catalog_nearest_ancestors(stub.module->catalog, scope->op);
    g_autoptr(GPtrArray) bases = strings_new();
    FOR_EACH (const char, ancestor, ancestors) {
        const Scope *base = python_module_find(stub.module, ancestor);
        if (base && base->op)
            g_ptr_array_add(bases, python_module_refer(stub.module, base));
    }
    g_autofree char *list = strings_join(bases, ", ");
    print_line(stub, "class %s%s%s%s:", scope->name, *list ? "(" : "", list, *list ? ")" : "");
    g_autofree char *doc = python_op_doc(scope->op);
    if (*doc)
        print_docstring(indented(stub), doc);
    print_members(indented(stub), scope);
    print_constructors(indented(stub), scope->op);
}

static void print_members(Stub stub, const Scope *scope)
{
    FOR_EACH (const Scope, member, scope->children) {
        if (member->kind == SCOPE_MODULE)
            continue;
        separate(stub);
        if (member->kind == SCOPE_OP) {
            print_op(stub, member);
        } else if (member->kind == SCOPE_ENUM) {
            print_enum(stub, member);
        } else {
            print_line(stub, "class %s:", member->name);
            print_members(indented(stub), member);
        }
    }
}

static void print_import(Stub stub, const char *name, const char *alias)
{
    if (g_str_equal(name, alias))
        print_line(stub, "import %s", name);
    else
        print_line(stub, "import %s as %s", name, alias);
}

static char *folder_of(const Scope *scope)
{
    return g_strdelimit(g_strdup(scope->path), ".", '/');
}

static void add_package(const PythonModule *module, const Scope *scope, Folder *folder,
                        GPtrArray *warnings)
{
    g_autofree char *package = folder_of(scope);
    Stub stub = {module, warnings, folder_add(folder, "%s/__init__.pyi", package), 0};
    print_line(stub, "# C++ lets overloads overlap, and a class hide its base's members.");
    print_line(stub, "# mypy: disable-error-code=\"misc, assignment\"");
    print_import(stub, "builtins", module->builtins);
    print_import(stub, "typing", module->typing);
    separate(stub);
    print_import(stub, module->root->name, module->self);
    FOR_EACH (const Scope, member, scope->children) {
        if (member->kind != SCOPE_MODULE)
            continue;
        print_line(stub, "from . import %s as %s", member->name, member->name);
        add_package(module, member, folder, warnings);
    }
    print_members(stub, scope);
}

static bool generate_pyi(const Catalog *catalog, const GeneratorOptions *options, Folder *folder,
                         GPtrArray *warnings, GError **error)
{
    const char *shared = catalog->shared_namespace;
    if (!options->module && !*shared)
        return fail(error, FAILURE_USAGE,
                    "the ops share no namespace to name the module after: give --module");
    g_autofree char *outermost = g_strndup(shared, strcspn(shared, ":"));
    g_autofree char *fallback = spelling_python_name(outermost);
    g_autoptr(PythonModule) module =
        python_module_new(catalog, options->module ? options->module : fallback);
    folder->subfolder = folder_of(module->root);
    add_package(module, module->root, folder, warnings);
    return true;
}

const Generator pyi_generator = {
    .name = "pyi",
    .summary = "type stubs for those bindings",
    .comment_open = "#",
    .comment_close = "",
    .for_python = true,
    .generate = generate_pyi,
};
