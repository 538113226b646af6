/* Type stubs for the module that pybind11.c makes: a package with a folder for each submodule. */
#include <string.h>

#include "generate/generator.h"
#include "python/binding_plan.h"
#include "python/docstrings.h"
#include "python/spelling.h"
#include "python/summary.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/text.h"

/* Stands for pybind11's own. C++ reserves such names, so no class has it. */
#define METACLASS "_Pybind11Type"
#define SELF_TYPE "_Self"

enum {
    STEP = 4,
    LINE_LIMIT = 100,
};

typedef struct {
    const BindingPlan *plan;
    const PythonModule *module;
    const char *typing; /* what the type stubs call that module */
    GString *out;
    int indent;
} TypeStub;

static void print_members(TypeStub stub, const Scope *scope);

static TypeStub indented(TypeStub stub)
{
    stub.indent += STEP;
    return stub;
}

static void print_line(TypeStub stub, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void print_line(TypeStub stub, const char *format, ...)
{
    g_string_append_printf(stub.out, "%*s", stub.indent, "");
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(stub.out, format, values);
    va_end(values);
    g_string_append_c(stub.out, '\n');
}

static void print_docstring(TypeStub stub, const char *doc)
{
    g_autoptr(GString) literal = g_string_new(NULL);
    spelling_python_docstring(literal, doc, stub.indent);
    print_line(stub, "%s", literal->str);
}

/* Leaves a blank line, unless this is the first thing in a class. */
static void separate(TypeStub stub)
{
    if (!g_str_has_suffix(stub.out->str + MAX(stub.out->len, 2) - 2, ":\n"))
        g_string_append_c(stub.out, '\n');
}

static void print_decorator(TypeStub stub, const char *builtin)
{
    g_autofree char *name = python_module_builtin(stub.module, builtin);
    print_line(stub, "@%s", name);
}

/* Enums */

static void print_values(TypeStub stub, const Scope *enumeration, bool in_class)
{
    g_autofree char *type = python_module_refer(stub.module, enumeration);
    FOR_EACH (const char, name, enumeration->value_names)
        print_line(stub, "%s: %s.%s[%s]", name, stub.typing, in_class ? "ClassVar" : "Final", type);
}

static void print_flag_operators(TypeStub stub, const char *type)
{
    g_autofree char *boolean = python_module_builtin(stub.module, "bool");
    static const char *const names[] = {"or", "and", "xor"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        print_line(stub, "def __%s__(self, other: %s) -> %s: ...", names[i], type, type);
    print_line(stub, "def __invert__(self) -> %s: ...", type);
    print_line(stub, "def __bool__(self) -> %s: ...", boolean);
}

static void print_enum(TypeStub stub, const Scope *scope)
{
    g_autofree char *integer = python_module_builtin(stub.module, "int");
    g_autofree char *string = python_module_builtin(stub.module, "str");
    g_autofree char *type = python_module_refer(stub.module, scope);
    const char *typing = stub.typing;
    print_line(stub, "class %s(metaclass=%s." METACLASS "):", scope->name, stub.module->self);
    TypeStub body = indented(stub);
    print_values(body, scope, true);
    print_line(body, "__members__: %s.ClassVar[%s.Dict[%s, %s]]", typing, typing, string, type);
    print_line(body, "def __init__(self, value: %s) -> None: ...", integer);
    print_line(body, "def __int__(self) -> %s: ...", integer);
    print_line(body, "def __index__(self) -> %s: ...", integer);
    if (scope->may_be_flags)
        print_flag_operators(body, type);
    const char *const properties[][2] = {{"name", string}, {"value", integer}};
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        if (g_hash_table_contains(scope->taken, properties[i][0]))
            continue; /* an enumerator has replaced it */
        print_decorator(body, "property");
        print_line(body, "def %s(self) -> %s: ...", properties[i][0], properties[i][1]);
    }
    if (scope->exported && scope->value_names->len) {
        separate(stub);
        print_values(stub, scope, scope->parent->kind != SCOPE_MODULE);
    }
}

/* Functions */

static void print_def(TypeStub stub, const char *name, const GPtrArray *parameters,
                      const char *result, const char *doc)
{
    g_autofree char *list = strings_join(parameters, ", ");
    const char *body = *doc ? "" : " ...";
    g_autofree char *line = g_strdup_printf("def %s(%s) -> %s:%s", name, list, result, body);
    if ((size_t)stub.indent + strlen(line) <= LINE_LIMIT || !parameters->len) {
        print_line(stub, "%s", line);
    } else {
        print_line(stub, "def %s(", name);
        FOR_EACH (const char, parameter, parameters)
            print_line(indented(stub), "%s,", parameter);
        print_line(stub, ") -> %s:%s", result, body);
    }
    if (*doc)
        print_docstring(indented(stub), doc);
}

/* `takes_anything` is for == and !=, which answer for an operand of any type. */
static void print_overload(TypeStub stub, const char *name, const Callable *overload,
                           bool takes_anything)
{
    g_autoptr(GPtrArray) parameters = callable_signature(stub.module, overload);
    if (takes_anything && overload->shown->len == 1) {
        g_autofree char *object = python_module_builtin(stub.module, "object");
        const PythonParameter *other = overload->shown->pdata[0];
        text_replace((char **)&parameters->pdata[parameters->len - 1],
                     g_strdup_printf("%s: %s", other->name, object));
    }
    if (!overload->has_self && overload->function->role != ROLE_FREE)
        print_decorator(stub, "staticmethod");
    g_autofree char *result = annotation_text(stub.module, overload->returns);
    print_def(stub, name, parameters, result, overload->doc);
}

static void print_overloads(TypeStub stub, const char *name, const GPtrArray *overloads)
{
    bool is_equality = g_str_equal(name, "__eq__") || g_str_equal(name, "__ne__");
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    FOR_EACH (Callable, overload, overloads)
        if (!overload->is_twin && !(is_equality && shown->len))
            g_ptr_array_add(shown, overload);
    FOR_EACH (const Callable, overload, shown) {
        separate(stub);
        if (shown->len > 1)
            print_line(stub, "@%s.overload", stub.typing);
        print_overload(stub, name, overload, is_equality);
    }
}

static void print_contents(TypeStub stub, const Scope *scope)
{
    const ScopeContents *contents = binding_plan_contents(stub.plan, scope);
    if (!contents)
        return;
    FOR_EACH (const PythonField, constant, contents->constants) {
        g_autofree char *type = annotation_text(stub.module, constant->type->annotation);
        separate(stub);
        if (constant->new_value)
            print_line(stub, "%s: %s", constant->name, type);
        else
            print_line(stub, "%s: %s.%s[%s]", constant->name, stub.typing,
                       scope->kind == SCOPE_MODULE ? "Final" : "ClassVar", type);
        if (*constant->doc)
            print_docstring(stub, constant->doc);
    }
    FOR_EACH (const PythonMethod, function, contents->functions)
        print_overloads(stub, function->name, function->overloads);
}

/* Classes */

/* mypy reads a variable's type too early to find a class that is nested beside its own. */
static void print_field(TypeStub stub, const PythonField *field, bool is_nested)
{
    g_autofree char *type = annotation_text(stub.module, field->type->annotation);
    bool is_variable = field->cpp->is_static || (field->new_value && !is_nested);
    separate(stub);
    if (field->cpp->is_static) {
        print_line(stub, "%s: %s.ClassVar[%s]", field->name, stub.typing, type);
    } else if (is_variable) {
        print_line(stub, "%s: %s", field->name, type);
    } else {
        print_decorator(stub, "property");
        print_line(stub, "def %s(self) -> %s:%s", field->name, type, *field->doc ? "" : " ...");
    }
    if (*field->doc)
        print_docstring(is_variable ? stub : indented(stub), field->doc);
    if (field->new_value && !is_variable) {
        print_line(stub, "@%s.setter", field->name);
        print_line(stub, "def %s(self, value: %s) -> None: ...", field->name, type);
    }
}

static bool can_be_made(TypeStub stub, const PythonClass *class)
{
    return binding_plan_members(stub.plan, class)->constructors->len > 0;
}

/* An exception has only exceptions for bases. */
static char *bases_of(TypeStub stub, const PythonClass *class)
{
    g_autoptr(GPtrArray) bases = strings_new();
    bool has_built_in = false;
    FOR_EACH (const PythonClass, base, class->bases) {
        const Scope *scope = python_module_find(stub.module, base->cpp->qualified_name);
        if (base->exception || !class->exception)
            g_ptr_array_add(bases, python_module_refer(stub.module, scope));
        has_built_in |= g_strcmp0(base->exception, class->exception) == 0;
    }
    if (class->exception && !has_built_in)
        g_ptr_array_add(bases, python_module_builtin(stub.module, class->exception));
    return bases->len ? strings_join(bases, ", ")
                      : g_strdup_printf("metaclass=%s." METACLASS, stub.module->self);
}

/* Any class has these, though they raise unless C++ can copy it. */
static void print_copying(TypeStub stub)
{
    const char *self = stub.module->self;
    separate(stub);
    print_line(stub, "def __copy__(self: %s." SELF_TYPE ") -> %s." SELF_TYPE ": ...", self, self);
    print_line(stub,
               "def __deepcopy__(self: %s." SELF_TYPE ", __memo: %s.Any) -> %s." SELF_TYPE ": ...",
               self, stub.typing, self);
}

static void print_protocols(TypeStub stub, const PythonClass *class, const PythonMembers *members)
{
    g_autofree char *integer = python_module_builtin(stub.module, "int");
    g_autofree char *view = python_module_builtin(stub.module, "memoryview");
    if (!class->bases->len && !class->exception)
        print_copying(stub);
    if (members->has_constant_hash || members->buffer || members->iteration == ITERATION_FORBIDDEN)
        separate(stub);
    if (members->has_constant_hash)
        print_line(stub, "def __hash__(self) -> %s: ...", integer);
    if (members->buffer)
        print_line(stub, "def __buffer__(self, __flags: %s) -> %s: ...", integer, view);
    if (members->iteration == ITERATION_FORBIDDEN)
        print_line(stub, "__iter__: %s.ClassVar[None]", stub.typing);
}

static void print_class(TypeStub stub, const Scope *scope)
{
    const PythonClass *class = scope->class;
    g_autofree char *bases = bases_of(stub, class);
    print_line(stub, "class %s(%s):", scope->name, bases);

    TypeStub body = indented(stub);
    size_t start = stub.out->len;
    const Class *cpp = class->cpp;
    g_autofree char *doc = python_doc(cpp->doc, cpp->deprecated, cpp->deprecation_message);
    if (*doc)
        print_docstring(body, doc);
    print_members(body, scope);
    const PythonMembers *members = binding_plan_members(stub.plan, class);
    FOR_EACH (const PythonField, field, members->fields)
        print_field(body, field, scope->parent->kind != SCOPE_MODULE);
    if (!can_be_made(stub, class) && !class->exception &&
        (!class->bases->len || can_be_made(stub, class->bases->pdata[0]))) {
        separate(body);
        print_line(body, "def __init__(self, no_constructor_is_bound: %s.NoReturn) -> None: ...",
                   stub.typing);
    }
    print_overloads(body, "__init__", members->constructors);
    FOR_EACH (const PythonMethod, method, members->methods)
        print_overloads(body, method->name, method->overloads);
    print_protocols(body, class, members);
    if (stub.out->len == start)
        print_line(body, "...");
}

static int place_in_class(const Scope *scope)
{
    return scope->kind == SCOPE_ALIAS ? G_MAXINT : scope->class ? (int)scope->class->depth : 0;
}

/* Within a class, mypy finds only what comes earlier: so enums go first, then bases. */
static int compare_places(gconstpointer a, gconstpointer b)
{
    return place_in_class(*(Scope *const *)a) - place_in_class(*(Scope *const *)b);
}

static void print_members(TypeStub stub, const Scope *scope)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_ptr_array_extend(members, scope->children, NULL, NULL);
    if (scope->kind != SCOPE_MODULE)
        g_ptr_array_sort(members, compare_places);
    FOR_EACH (const Scope, member, members) {
        if (member->kind == SCOPE_MODULE || binding_plan_is_empty(stub.plan, member))
            continue;
        separate(stub);
        if (member->kind == SCOPE_CLASS) {
            print_class(stub, member);
        } else if (member->kind == SCOPE_ENUM) {
            print_enum(stub, member);
        } else if (member->kind == SCOPE_ALIAS) {
            g_autofree char *target = python_module_refer(stub.module, member->target);
            const PythonClass *class = member->target->class;
            /* mypy would take a class's alias of an exception for a function. */
            if (scope->kind == SCOPE_CLASS && class && class->exception)
                print_line(stub, "%s: %s.Type[%s]", member->name, stub.typing, target);
            else
                print_line(stub, "%s = %s", member->name, target);
        } else {
            print_line(stub, "class %s:", member->name);
            print_members(indented(stub), member);
        }
    }
    print_contents(stub, scope);
}

/* Packages */

static void print_import(TypeStub stub, const char *name, const char *alias)
{
    if (g_str_equal(name, alias))
        print_line(stub, "import %s", name);
    else
        print_line(stub, "import %s as %s", name, alias);
}

static void print_standard_imports(TypeStub stub, const char *body)
{
    static const char *const names[] = {"array", "builtins", "datetime", "os", "pathlib", "typing"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *alias = python_module_import(stub.module, names[i]);
        g_autofree char *use = g_strconcat(alias, ".", NULL);
        if (strstr(body, use))
            print_import(stub, names[i], alias);
    }
}

static char *folder_of(const PythonModule *module, const Scope *scope)
{
    return g_strdelimit(g_strconcat(module->root->name, *scope->path ? "." : "", scope->path, NULL),
                        ".", '/');
}

/* Python has a type for any buffer only since 3.12, and NumPy's arrays fit it only there. */
static void print_buffer_alias(TypeStub stub)
{
    const char *typing = stub.typing;
    g_autofree char *array = python_module_import(stub.module, "array");
    g_autoptr(GPtrArray) choices = strings_new();
    static const char *const built_ins[] = {"bytes", "bytearray", "memoryview"};
    for (size_t i = 0; i < G_N_ELEMENTS(built_ins); i++)
        g_ptr_array_add(choices, python_module_builtin(stub.module, built_ins[i]));
    g_autofree char *list = strings_join(choices, ", ");
    separate(stub);
    print_line(stub, "class _Array(%s.Protocol):", typing);
    print_decorator(indented(stub), "property");
    print_line(indented(stub), "def __array_interface__(self) -> %s.Any: ...", typing);
    separate(stub);
    print_line(stub, "class _Exporter(%s.Protocol):", typing);
    print_line(indented(stub), "def __buffer__(self, __flags: %s.Any) -> %s.Any: ...", typing,
               typing);
    separate(stub);
    print_line(stub, BUFFER_ALIAS " = %s.Union[%s, %s.array[%s.Any], _Array, _Exporter]", typing,
               list, array, typing);
}

static void add_package(const BindingPlan *plan, const Scope *scope, Folder *folder)
{
    const PythonModule *module = plan->module;
    g_autofree char *typing = python_module_import(module, "typing");
    g_autoptr(GString) body = g_string_new(NULL);
    g_autofree char *type = python_module_builtin(module, "type");
    if (!scope->parent) {
        g_string_append_printf(body, "\nclass " METACLASS "(%s): ...\n", type);
        g_string_append_printf(body, "\n" SELF_TYPE " = %s.TypeVar(\"" SELF_TYPE "\")\n", typing);
        print_buffer_alias((TypeStub){plan, module, typing, body, 0});
    }
    print_members((TypeStub){plan, module, typing, body, 0}, scope);

    g_autofree char *package = folder_of(module, scope);
    TypeStub stub = {plan, module, typing, folder_add(folder, "%s/__init__.pyi", package), 0};
    print_line(stub, "# C++ lets overloads overlap, and a class hide its base's members.");
    print_line(stub, "# mypy: disable-error-code=\"misc, assignment, override\"");
    print_standard_imports(stub, body->str);
    separate(stub);
    print_import(stub, module->root->name, module->self);
    FOR_EACH (const Scope, member, scope->children) {
        if (member->kind != SCOPE_MODULE || binding_plan_is_empty(plan, member))
            continue;
        print_line(stub, "from . import %s as %s", member->name, member->name);
        add_package(plan, member, folder);
    }
    g_string_append(stub.out, body->str);
}

static bool generate_pyi(const Catalog *catalog, const GeneratorOptions *options, Folder *folder,
                         GPtrArray *warnings, GError **error)
{
    g_autoptr(BindingPlan) plan =
        binding_plan_settle(catalog, &options->python, true, options->module, error);
    if (!plan)
        return false;
    if (!plan->module->root->name)
        return fail(error, FAILURE_USAGE,
                    "the ops share no namespace to name the module after: give --module");
    folder->subfolder = folder_of(plan->module, plan->module->root);
    add_package(plan, plan->module->root, folder);
    folder_add(folder, "%s/py.typed", folder->subfolder);
    if (!options->quiet)
        omissions_report(plan->omissions, plan->module, options->verbose, warnings);
    folder->summary = binding_plan_summary(plan, options->verbose);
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
