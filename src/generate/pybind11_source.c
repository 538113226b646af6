/* The function is global, as that is where the document's types and defaults compile, and its
 * variables have a prefix so as to hide none of the user's names. */
#include "generate/pybind11_source.h"

#include <string.h>

#include "generate/pybind11_call.h"
#include "model/names.h"
#include "python/inheritance.h"
#include "python/spelling.h"
#include "support/arrays.h"
#include "support/failure.h"

typedef struct {
    const BindingPlan *plan;
    GString *out;
    GHashTable *records; /* those whose headers the text needs */
    GHashTable *holders; /* likewise */
} Printer;

BindingSource *binding_source_new(char *stem)
{
    BindingSource *source = g_new(BindingSource, 1);
    source->stem = stem;
    source->classes = g_ptr_array_new();
    source->enums = g_ptr_array_new();
    return source;
}

void binding_source_free(BindingSource *source)
{
    g_free(source->stem);
    g_ptr_array_unref(source->classes);
    g_ptr_array_unref(source->enums);
    g_free(source);
}

bool binding_source_is_empty(const BindingSource *source)
{
    return !source->classes->len && !source->enums->len;
}

/* What the text needs */

static void need_record(const Printer *printer, const Record *record)
{
    g_hash_table_add(printer->records, (Record *)record);
}

static void need_type(const Printer *printer, const PythonType *type)
{
    if (!type)
        return;
    FOR_EACH (Holder, holder, type->holders)
        g_hash_table_add(printer->holders, holder);
    if (type->is_incomplete)
        FOR_EACH (const PythonClass, class, type->classes)
            need_record(printer, class->record);
}

static void need_types_of(const Printer *printer, const Callable *overload)
{
    need_type(printer, overload->result);
    FOR_EACH (const PythonParameter, parameter, overload->parameters)
        if (parameter->kind != PARAMETER_FIXED)
            need_type(printer, parameter->type);
}

/* Classes and enums */

/* "v1/Pool.Mode": see runtime/module.hpp. */
static void print_path(GString *out, const Scope *scope)
{
    if (scope->parent->parent) {
        print_path(out, scope->parent);
        g_string_append_c(out, scope->parent->kind == SCOPE_MODULE ? '/' : '.');
    }
    g_string_append(out, scope->name);
}

static void print_traits(GString *out, const char *const *names, const bool *apply)
{
    const char *joint = "";
    for (; *names; names++)
        if (*apply++) {
            g_string_append_printf(out, "%sopextract::%s", joint, *names);
            joint = " | ";
        }
    g_string_append(out, *joint ? "" : "opextract::NoTraits");
}

static void print_enum(const Printer *printer, const PythonEnum *enumeration)
{
    const char *name = enumeration->cpp->qualified_name;
    const Scope *scope = python_module_find(printer->plan->module, name);
    if (!scope->enumeration)
        return;
    GString *out = printer->out;
    need_record(printer, enumeration->record);
    g_string_append_printf(out, "\n    py_module.add_enum<%s>(\"", name);
    print_path(out, scope);
    g_string_append(out, "\", ");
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

/* One that the user may have bound. Any other ancestor may be, or be made of, a private type. */
static bool is_foreign_base(const BoundTypes *bound_types, const char *ancestor)
{
    g_autofree char *scope = name_scope(ancestor);
    return !bound_types_find(bound_types, ancestor) && !strpbrk(ancestor, "<(") &&
           !inventory_is_class(bound_types->catalog->inventory, scope);
}

static void print_declaration(const Printer *printer, const PythonClass *class)
{
    const BoundTypes *bound_types = printer->plan->bound_types;
    const Class *cpp = class->cpp;
    GString *out = printer->out;
    g_string_append_printf(out, "\n    py_class = py_module.add_class<%s", cpp->qualified_name);
    FOR_EACH (const PythonClass, base, class->bases)
        g_string_append_printf(out, ", %s", base->cpp->qualified_name);
    g_autoptr(GPtrArray) ancestors = inheritance_nearest_ancestors(bound_types, cpp);
    FOR_EACH (const char, ancestor, ancestors)
        if (is_foreign_base(bound_types, ancestor))
            g_string_append_printf(out, ", %s", ancestor);
    g_string_append(out, ">(\n        \"");
    print_path(out, python_module_find(printer->plan->module, cpp->qualified_name));
    g_string_append(out, "\", ");
    /* Without its members, nothing shows that a class doesn't borrow. */
    print_traits(out, (const char *const[]){"Borrows", "Uncopyable", "Described", "AllBases", NULL},
                 (const bool[]){!cpp->fields || strings_contain(cpp->traits, TRAIT_BORROWS),
                                strings_contain(cpp->traits, TRAIT_UNCOPYABLE), cpp->fields != NULL,
                                class->lists_all_bases});
    g_autofree char *doc = python_doc(cpp->doc, cpp->deprecated, cpp->deprecation_message);
    pybind11_print_doc(out, doc);
    g_string_append(out, ");\n");
}

/* What the compiler works out about the class. */
static void print_abilities(const Printer *printer, const PythonClass *class,
                            const PythonMembers *members)
{
    const Class *cpp = class->cpp;
    const char *name = cpp->qualified_name;
    GString *out = printer->out;
    if (class->holder) {
        g_hash_table_add(printer->holders, (Holder *)class->holder);
        need_record(printer, class->holder->record);
        g_string_append_printf(out, "    py_class->%s<%s<%s>>();\n",
                               class->is_holder_a_guess ? "hold_if_counted" : "hold_in",
                               class->holder->name, name);
    }
    if (!cpp->fields)
        return;
    if (!cpp->is_abstract && !strings_contain(cpp->traits, TRAIT_UNCOPYABLE))
        g_string_append_printf(out, "    py_class->add_copier<%s>();\n", name);
    if (members->may_be_printed)
        g_string_append_printf(out, "    py_class->add_str<%s>();\n", name);
    if (members_find_method(members, "__eq__"))
        g_string_append_printf(out, "    py_class->add_hash<%s>();\n", name);
    if (members->forbids_iteration)
        g_string_append(out, "    py_class->forbid_iteration();\n");
}

static void print_overloads(const Printer *printer, const PythonClass *class,
                            const PythonMethod *method, const GPtrArray *overloads)
{
    FOR_EACH (const Callable, overload, overloads) {
        need_types_of(printer, overload);
        pybind11_print_overload(printer->out, printer->plan->bound_types, class, method, overload);
    }
}

static void print_class(const Printer *printer, const PythonClass *class)
{
    const PythonMembers *members = binding_plan_members(printer->plan, class);
    need_record(printer, class->record);
    print_declaration(printer, class);
    print_abilities(printer, class, members);
    print_overloads(printer, class, NULL, members->constructors);
    FOR_EACH (const PythonMethod, method, members->methods)
        print_overloads(printer, class, method, method->overloads);
    FOR_EACH (const Callable, conversion, members->conversions) {
        need_types_of(printer, conversion);
        pybind11_print_conversion(printer->out, class, conversion);
    }
    FOR_EACH (const PythonField, field, members->fields) {
        need_type(printer, field->type);
        pybind11_print_field(printer->out, class, field);
    }
}

void pybind11_print_alias(GString *out, const Scope *alias)
{
    g_string_append(out, "    py_module.add_alias(\"");
    print_path(out, alias);
    g_string_append(out, "\", \"");
    print_path(out, alias->target);
    g_string_append(out, "\");\n");
}

/* The top of the file */

/* An #include has no escapes. */
static bool print_include(GString *out, const char *filename, GError **error)
{
    bool has_quote = strchr(filename, '"');
    if (strpbrk(filename, has_quote ? "\r\n>" : "\r\n"))
        return fail(error, FAILURE_INPUT, "%s: no #include can spell this name", filename);
    g_string_append_printf(out, has_quote ? "#include <%s>\n" : "#include \"%s\"\n", filename);
    return true;
}

static bool redefines_op(const Catalog *catalog, const Record *record)
{
    FOR_EACH (const Class, op, record->ops)
        if (g_hash_table_lookup(catalog->inventory->op_class_named, op->qualified_name) != op)
            return true;
    return false;
}

static int compare_records(gconstpointer a, gconstpointer b)
{
    const Record *first = a, *second = b;
    int order = second->is_unrequested - first->is_unrequested;
    return order ? order : strcmp(first->filename, second->filename);
}

/* A header that the user didn't ask for may not compile alone, and the document doesn't say who
 * includes it. So what is in one takes all the requested headers. */
static bool print_includes(GString *out, const Printer *printer, GError **error)
{
    const Catalog *catalog = printer->plan->bound_types->catalog;
    g_autoptr(GList) records =
        g_list_sort(g_hash_table_get_keys(printer->records), compare_records);
    if (!records || !((const Record *)records->data)->is_unrequested) {
        for (const GList *item = records; item; item = item->next)
            if (!print_include(out, ((const Record *)item->data)->filename, error))
                return false;
        return true;
    }
    FOR_EACH (const Record, record, catalog->inventory->document->records) {
        bool is_wanted =
            g_hash_table_contains(printer->records, record) || !redefines_op(catalog, record);
        if (is_wanted && !record->is_unrequested && !print_include(out, record->filename, error))
            return false;
    }
    return true;
}

/* The guard is for builds that compile several sources as one. */
static void print_holders(GString *out, const Printer *printer)
{
    FOR_EACH (const Holder, holder, printer->plan->bound_types->holders) {
        if (!g_hash_table_contains(printer->holders, holder))
            continue;
        g_autofree char *guard = spelling_identifier(holder->name);
        g_string_append_printf(out,
                               "\n#ifndef OPEXTRACT_HOLDER_%s\n#define OPEXTRACT_HOLDER_%s\n"
                               "OPEXTRACT_HOLDER(%s)\n#endif\n",
                               guard, guard, holder->name);
    }
}

bool pybind11_print_source(GString *out, const BindingPlan *plan, const BindingSource *source,
                           const char *function, GError **error)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GHashTable) records = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    Printer printer = {plan, body, records, holders};
    g_string_append(body, source->classes->len ? "\n    opextract::Class *py_class;\n" : "");
    FOR_EACH (const PythonClass, class, source->classes)
        print_class(&printer, class);
    FOR_EACH (const PythonEnum, enumeration, source->enums)
        print_enum(&printer, enumeration);
    g_string_append(body, source->classes->len ? "    (void)py_class;\n" : "");

    if (!print_includes(out, &printer, error))
        return false;
    print_holders(out, &printer);
    g_string_append_printf(out, "\nvoid %s(opextract::Module &py_module)\n{%s}\n", function,
                           body->str);
    return true;
}
