/* The functions are global, as that is where the document's types and defaults compile, and our own
 * names have a prefix so as to hide none of the user's. */
#include "generate/pybind11_source.h"

#include <string.h>

#include "generate/pybind11_call.h"
#include "generate/pybind11_includes.h"
#include "generate/pybind11_subclass.h"
#include "model/names.h"
#include "python/docstrings.h"
#include "python/inheritance.h"
#include "python/lifetimes.h"
#include "python/spelling.h"
#include "support/arrays.h"

enum {
    CHAIN_LIMIT = 32 /* a compiler is slow on a longer expression */
};

typedef struct {
    const BindingPlan *plan;
    Needs *needs;
    CallPrinter call;
    const char *chained; /* the variable that the calls are on */
    guint chain_length;
} Printer;

BindingSource *binding_source_new(char *stem)
{
    return g_memdup2(&(BindingSource){stem, g_ptr_array_new()}, sizeof(BindingSource));
}

void binding_source_free(BindingSource *source)
{
    g_free(source->stem);
    g_ptr_array_unref(source->items);
    g_free(source);
}

/* "v1/Pool.Mode": see runtime/module.hpp. */
static char *path_of(const Scope *parent, const char *name)
{
    if (!parent->parent)
        return g_strdup(name);
    g_autofree char *outer = path_of(parent->parent, parent->name);
    return g_strconcat(outer, parent->kind == SCOPE_MODULE ? "/" : ".", name, NULL);
}

static void print_traits(GString *out, const char *const *names, const bool *apply)
{
    const char *joint = "";
    for (; *names; names++)
        if (*apply++) {
            g_string_append_printf(out, "%sopextract::%s", joint, *names);
            joint = " | ";
        }
    g_string_append(out, *joint ? "" : "0");
}

/* Chains of calls */

static void end_chain(Printer *printer)
{
    g_string_append(printer->call.out, printer->chain_length ? ";\n" : "");
    printer->chain_length = 0;
}

static void extend_chain(Printer *printer)
{
    if (printer->chain_length == CHAIN_LIMIT)
        end_chain(printer);
    if (!printer->chain_length++)
        g_string_append_printf(printer->call.out, "    %s", printer->chained);
}

static void print_link(Printer *printer, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void print_link(Printer *printer, const char *format, ...)
{
    extend_chain(printer);
    g_string_append(printer->call.out, "\n        .");
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(printer->call.out, format, values);
    va_end(values);
}

static void print_overloads(Printer *printer, const char *name, const GPtrArray *overloads)
{
    const Inventory *inventory = printer->plan->bound_types->catalog->inventory;
    FOR_EACH (const Callable, callable, overloads) {
        if (callable->action == ACTION_BUILT_IN)
            continue;
        need_record(printer->needs, g_hash_table_lookup(inventory->record_of, callable->function));
        need_type(printer->needs, callable->result);
        FOR_EACH (const PythonParameter, parameter, callable->parameters)
            if (parameter->kind != PARAMETER_FIXED)
                need_type(printer->needs, parameter->type);
        extend_chain(printer);
        pybind11_print_callable(&printer->call, name, callable);
    }
}

/* Classes */

/* One that the user may have bound. Any other ancestor may be, or be made of, a private type. */
static bool is_foreign_base(const BoundTypes *bound_types, const char *ancestor)
{
    g_autofree char *scope = name_scope(ancestor);
    return !bound_types_find(bound_types, ancestor) && !strpbrk(ancestor, "<(") &&
           !inventory_is_class(bound_types->catalog->inventory, scope) &&
           !name_is_within(ancestor, "std");
}

static void print_declaration(const Printer *printer, const PythonMembers *members,
                              const Scope *scope)
{
    const BoundTypes *bound_types = printer->plan->bound_types;
    const PythonClass *class = scope->class;
    const Class *cpp = class->cpp;
    GString *out = printer->call.out;
    g_string_append_printf(out, "    auto py_class = py_module.add_class<%s", cpp->qualified_name);
    FOR_EACH (const PythonClass, base, class->bases)
        g_string_append_printf(out, ", %s", base->cpp->qualified_name);
    g_autoptr(GPtrArray) ancestors = inheritance_nearest_ancestors(bound_types, cpp);
    FOR_EACH (const char, ancestor, ancestors)
        if (is_foreign_base(bound_types, ancestor))
            g_string_append_printf(out, ", %s", ancestor);
    g_autofree char *path = path_of(scope->parent, scope->name);
    g_string_append_printf(out, ">(\n        \"%s\", ", path);
    print_traits(out,
                 (const char *const[]){"Borrows", "Handle", "Described", "AllBases", "VirtualBase",
                                       "Pickled", "PickledByKeywords", "Indexed", "Keyed",
                                       "Unhashed", "Listlike", "SharesContext", NULL},
                 (const bool[]){class_borrows(class), class_is_handle(class), cpp->fields != NULL,
                                class->lists_all_bases, members->has_virtual_base,
                                members->pickling == PICKLING_BY_FIELDS,
                                members->pickling == PICKLING_BY_KEYWORDS,
                                members->iteration == ITERATION_BY_INDEX,
                                members->iteration == ITERATION_FORBIDDEN,
                                members->has_constant_hash, members->is_listlike,
                                class_shares_context(bound_types, class)});
    g_autofree char *doc = python_doc(cpp->doc, cpp->deprecated, cpp->deprecation_message);
    if (*doc) {
        g_string_append(out, ",\n        ");
        spelling_cpp_string(out, doc, 8);
    }
    g_string_append(out, ")");
    if (printer->call.subclass)
        g_string_append_printf(out, ".subclassed_as<%s>()", printer->call.subclass);
    g_string_append(out, ";\n");
}

/* With the pointers to its bases that the library takes. */
static void print_holder(Printer *printer, const PythonClass *class)
{
    const Holder *holder = class->holder;
    g_autoptr(GString) pointers = g_string_new(NULL);
    g_string_printf(pointers, "%s<%s>", holder->name, class->cpp->qualified_name);
    g_autoptr(GPtrArray) names = class_base_names(class->cpp);
    FOR_EACH (const char, name, names) {
        const PythonClass *base = bound_types_find(printer->plan->bound_types, name);
        if (base && base->holder == holder && base->is_named_in_holder &&
            !g_str_equal(holder->name, BOOST_HOLDER))
            g_string_append_printf(pointers, ", %s<%s>", holder->name, name);
    }
    need_holder(printer->needs, holder);
    need_record(printer->needs, holder->record);
    print_link(printer, "%s<%s>()", class->is_holder_a_guess ? "held_if_counted" : "held_in",
               pointers->str);
}

static void print_global_printer(Printer *printer, const char *class, const Function *function)
{
    const Inventory *inventory = printer->plan->bound_types->catalog->inventory;
    need_record(printer->needs, g_hash_table_lookup(inventory->record_of, function));
    print_link(
        printer,
        "def_str([](const %s &self) { std::ostringstream out; operator<<(out, self); return out.str(); })",
        class);
}

static void print_protocols(Printer *printer, const PythonClass *class,
                            const PythonMembers *members)
{
    const char *name = class->cpp->qualified_name;
    if (class->holder)
        print_holder(printer, class);
    if (class->exception)
        print_link(
            printer,
            "thrown_as(PyExc_%s, [](const %s &self) { return opextract::text_of(const_cast<%s &>(self).%s); })",
            class->exception, name, name, class->message);
    if (members->is_copied)
        print_link(printer, "def_copy(%s)", members->declares_copy ? "/* is declared */ true" : "");
    if (members->global_printer)
        print_global_printer(printer, name, members->global_printer);
    else if (members->may_be_printed)
        print_link(printer, "def_str()");
    if (members->buffer)
        print_link(printer,
                   "def_buffer([](const %s &self) { return opextract::contents_of(self); })", name);
    g_autofree char *sealed = strings_join(members->sealed, "\", \"");
    if (members->sealed->len)
        print_link(printer, "cannot_override({\"%s\"})", sealed);
}

static void print_members(Printer *printer, const PythonMembers *members)
{
    print_overloads(printer, NULL, members->constructors);
    FOR_EACH (const PythonMethod, method, members->methods)
        print_overloads(printer, method->name, method->overloads);
    print_overloads(printer, NULL, members->conversions);
    FOR_EACH (const PythonField, field, members->fields) {
        need_type(printer->needs, field->type);
        need_type(printer->needs, field->new_value);
        extend_chain(printer);
        pybind11_print_field(&printer->call, field->name, field);
    }
}

/* Returns the name of the function that it prints. */
static char *print_class(const BindingPlan *plan, Needs *needs, GString *out,
                         const PythonClass *class)
{
    const PythonMembers *members = binding_plan_members(plan, class);
    const Scope *scope = python_module_find(plan->module, class->cpp->qualified_name);
    g_autoptr(GString) word = g_string_new(scope->path);
    g_string_replace(word, ".", "__", 0);
    g_autofree char *subclass =
        members->overrides->len ? g_strconcat("py_", word->str, NULL) : NULL;
    need_class(needs, class);
    FOR_EACH (const Override, override, members->overrides)
        FOR_EACH (const PythonType, type, override->types)
            need_type(needs, override->name ? type : NULL);
    if (subclass)
        pybind11_print_subclass(out, class, members, subclass);

    Printer printer = {plan, needs, {out, plan->module, class, subclass}, "py_class", 0};
    g_string_append_printf(
        out, "\nOPEXTRACT_COLD void py_bind_%s(opextract::Module &py_module)\n{\n", word->str);
    print_declaration(&printer, members, scope);
    size_t end = out->len;
    print_members(&printer, members);
    print_protocols(&printer, class, members);
    end_chain(&printer);
    g_string_append(out, out->len == end ? "    (void)py_class;\n}\n" : "}\n");
    return g_strconcat("py_bind_", word->str, NULL);
}

/* The rest */

static void print_enum(Printer *printer, const PythonEnum *enumeration)
{
    const char *name = enumeration->cpp->qualified_name;
    const Scope *scope = python_module_find(printer->plan->module, name);
    GString *out = printer->call.out;
    g_autofree char *path = path_of(scope->parent, scope->name);
    g_string_append_printf(out, "    py_module.add_enum<%s>(\"%s\", ", name, path);
    print_traits(out, (const char *const[]){"Exported", "MaybeFlags", NULL},
                 (const bool[]){scope->exported, scope->may_be_flags});
    g_string_append(out, ", {\n");
    for (guint i = 0; i < enumeration->cpp->values->len; i++) {
        const Enumerator *value = enumeration->cpp->values->pdata[i];
        g_string_append_printf(out, "        {\"%s\", %s::%s},\n",
                               (char *)scope->value_names->pdata[i], name, value->name);
    }
    g_string_append(out, "    });\n");
}

static void print_item(Printer *printer, const BindingItem *item, GString *classes)
{
    need_record(printer->needs, item->record);
    if (item->class || item->enumeration)
        end_chain(printer);
    if (item->class) {
        g_autofree char *function =
            print_class(printer->plan, printer->needs, classes, item->class);
        g_string_append_printf(printer->call.out, "    %s(py_module);\n", function);
    } else if (item->enumeration) {
        print_enum(printer, item->enumeration);
    } else if (item->function) {
        g_autofree char *path = path_of(item->scope, item->function->name);
        print_overloads(printer, path, item->function->overloads);
    } else {
        g_autofree char *path = path_of(item->scope, item->constant->name);
        need_type(printer->needs, item->constant->type);
        need_type(printer->needs, item->constant->new_value);
        extend_chain(printer);
        if (item->constant->cpp->is_const)
            pybind11_print_constant(&printer->call, path, item->constant);
        else
            pybind11_print_field(&printer->call, path, item->constant);
    }
}

void pybind11_print_alias(GString *out, const Scope *alias)
{
    g_autofree char *path = path_of(alias->parent, alias->name);
    g_autofree char *target = path_of(alias->target->parent, alias->target->name);
    g_string_append_printf(out, "    py_module.add_alias(\"%s\", \"%s\");\n", path, target);
}

bool pybind11_print_source(GString *out, const BindingPlan *plan, const BindingSource *source,
                           const char *function, GError **error)
{
    g_autoptr(GString) classes = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(Needs) needs = needs_new(plan);
    Printer printer = {plan, needs, {body, plan->module, NULL, NULL}, "py_module", 0};
    FOR_EACH (const BindingItem, item, source->items)
        print_item(&printer, item, classes);
    end_chain(&printer);

    if (!needs_print(out, needs, error))
        return false;
    /* The namespace keeps this literal from clashing with pybind11's. */
    g_string_append_printf(
        out,
        "\nnamespace\n{\nnamespace py_%s\n{\nusing opextract::operator\"\"_a;\n%s\n"
        "OPEXTRACT_COLD void py_bind(opextract::Module &py_module)\n{\n%s}\n}\n}\n\n"
        "void %s(opextract::Module &py_module)\n{\n    py_%s::py_bind(py_module);\n}\n",
        function, classes->str, body->str, function, function);
    return true;
}
