/* Reference pages: one for each header that has ops or anything else recorded, and index.md. */

#include "analysis/attributes.h"
#include "analysis/member_text.h"
#include "analysis/outline.h"
#include "generate/generator.h"
#include "generate/markdown_python.h"
#include "generate/markdown_site.h"
#include "generate/markdown_text.h"
#include "support/arrays.h"

/* The code is a link if there is a section. */
static void print_link(GString *out, const char *code, const Section *section)
{
    g_string_append(out, section ? "[" : "");
    markdown_code(out, code);
    if (section)
        g_string_append_printf(out, "](%s)", section->address);
}

/* The section of the first recorded class in a type, or NULL. */
static const Section *section_for_type(const Site *site, const Type *canonical_type)
{
    g_autoptr(GPtrArray) names = inventory_names_in(site->inventory, canonical_type);
    FOR_EACH (const char, name, names)
        if (g_hash_table_contains(site->section_named, name))
            return g_hash_table_lookup(site->section_named, name);
    return NULL;
}

static void print_deprecation(GString *out, const char *message)
{
    g_string_append_printf(out, "**Deprecated%s", *message ? ":** " : ".**");
    markdown_line(out, message);
}

static void print_remarks(GString *out, const char *doc, bool deprecated, const char *message)
{
    if (deprecated) {
        print_deprecation(g_string_append_c(out, '\n'), message);
        g_string_append_c(out, '\n');
    }
    markdown_paragraphs(out, doc);
}

static const char *python_note(const Site *site, const void *entity)
{
    return site->python_notes ? g_hash_table_lookup(site->python_notes, entity) : NULL;
}

static void print_python_note(GString *out, const Site *site, const void *entity)
{
    if (python_note(site, entity))
        g_string_append_printf(out, "\n%s\n", python_note(site, entity));
}

static void print_variables(GString *out, const Site *site, const GPtrArray *variables,
                            const char *noun)
{
    if (variables->len)
        g_string_append_printf(out, "\n| %s | Type | Default | Description |\n|---|---|---|---|\n",
                               noun);
    FOR_EACH (const Variable, variable, variables) {
        markdown_code(g_string_append(out, "| "),
                      variable->qualified_name ? variable->qualified_name
                      : variable->arg_name     ? argument_effective_name(variable)
                                               : variable->name);
        g_string_append(out, variable->is_static ? " | static " : " | ");
        print_link(out, variable->type->spelling, section_for_type(site, variable->canonical_type));
        markdown_code(g_string_append(out, " | "),
                      variable->has_default ? variable->default_text : "");
        g_string_append(out, variable->is_required ? "required | " : " | ");
        if (variable->deprecated) {
            print_deprecation(out, variable->deprecation_message);
            g_string_append(out, *variable->doc ? "<br>" : "");
        }
        markdown_line(out, variable->doc);
        if (python_note(site, variable))
            g_string_append_printf(out, "%s%s",
                                   *variable->doc || variable->deprecated ? "<br>" : "",
                                   python_note(site, variable));
        g_string_append(out, " |\n");
    }
}

static void print_call_heading(GString *out, int level, const char *name, const Function *function)
{
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const Variable, argument, function->args)
        strings_add(names, argument_effective_name(argument));
    if (function->variadic)
        strings_add(names, "...");
    g_autofree char *list = strings_join(names, ", ");
    g_autofree char *call = g_strdup_printf("%s(%s)", name, list);
    markdown_heading(out, level, call);
}

static bool documents_arguments(const Function *function)
{
    FOR_EACH (const Variable, argument, function->args)
        if (*argument->doc)
            return true;
    return false;
}

static void print_function(GString *out, const Site *site, const Function *function, bool is_maker)
{
    print_python_note(out, site, function);
    print_remarks(out, function->doc, function->deprecated, function->deprecation_message);
    /* For a method, the table would else only repeat the declaration. */
    if (is_maker || documents_arguments(function))
        print_variables(out, site, function->args, "Argument");
}

static void print_declared(GString *out, const Site *site, int level, const Function *function)
{
    print_call_heading(out, level, function->name, function);
    g_autofree char *declaration = method_text(function);
    markdown_code(g_string_append_c(out, '\n'), declaration);
    print_function(g_string_append_c(out, '\n'), site, function,
                   function->role == ROLE_FREE ? function->is_op : function->role != ROLE_METHOD);
}

static void print_methods(GString *out, const Site *site, const char *title, const Class *class,
                          FunctionRole role)
{
    g_autoptr(GPtrArray) methods = outline_functions(class, role);
    if (methods->len)
        markdown_heading(out, 3, title);
    FOR_EACH (const Function, method, methods)
        print_declared(out, site, 4, method);
}

static void print_constant_methods(GString *out, const Class *class)
{
    g_autoptr(GPtrArray) methods = outline_constant_methods(class);
    FOR_EACH (const Function, method, methods) {
        g_autofree char *call = g_strconcat(method->name, "()", NULL);
        g_autofree char *value = constant_text(method->value);
        markdown_code(g_string_append_c(out, '\n'), call);
        markdown_code(g_string_append(out, " is "), value);
        g_string_append(out, ".\n");
    }
}

static void print_table(GString *out, const Site *site, int level, const char *title,
                        const GPtrArray *variables, const char *noun)
{
    if (!variables || !variables->len)
        return;
    markdown_heading(out, level, title);
    print_variables(out, site, variables, noun);
}

static void print_names(GString *out, const Site *site, const char *label, const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        g_string_append_printf(out, i ? ", " : "\n%s ", label);
        print_link(out, names->pdata[i], g_hash_table_lookup(site->section_named, names->pdata[i]));
    }
    g_string_append(out, names->len ? ".\n" : "");
}

static void print_class(GString *out, const Site *site, const Class *class)
{
    print_python_note(out, site, class);
    print_remarks(out, class->doc, class->deprecated, class->deprecation_message);
    g_autoptr(GPtrArray) bases = g_ptr_array_new();
    FOR_EACH (const Base, base, class->bases)
        if (base->access == ACCESS_PUBLIC)
            g_ptr_array_add(bases, base->name);
    print_names(out, site, "Derives from", bases);
    g_autoptr(GPtrArray) aliases = inventory_other_names(site->inventory, class->qualified_name);
    print_names(out, site, "Also named", aliases);
    print_constant_methods(out, class);

    if (class->initializer)
        print_table(out, site, 3, "Built from its fields", class->initializer->args, "Field");
    g_autoptr(GPtrArray) constructors = outline_functions(class, ROLE_CONSTRUCTOR);
    FOR_EACH (const Function, constructor, constructors) {
        print_call_heading(out, 3, class->name, constructor);
        print_function(out, site, constructor, true);
    }
    print_methods(out, site, "Builders", class, ROLE_BUILDER);
    print_methods(out, site, "Factories", class, ROLE_FACTORY);
    g_autoptr(GPtrArray) options = attributes_options(site->inventory, class);
    print_table(out, site, 3, "Options", options, "Option");
    g_autoptr(GPtrArray) fields = outline_fields(class);
    print_table(out, site, 3, "Fields", fields, "Field");
    print_methods(out, site, "Methods", class, ROLE_METHOD);
}

static void print_overloads(GString *out, const Site *site, const Page *page,
                            const GPtrArray *overloads)
{
    FOR_EACH (const Function, overload, overloads) {
        print_declared(out, site, 3, overload);
        if (g_hash_table_lookup(site->inventory->record_of, overload) == page->record)
            continue;
        markdown_code(g_string_append(out, "\nThis overload is in "),
                      overload->file ? overload->file : overload->location.file);
        g_string_append(out, ".\n");
    }
}

static void print_enums(GString *out, const GPtrArray *enums)
{
    bool titled = false;
    FOR_EACH (const Enum, enumeration, enums) {
        if (!enumeration->values->len)
            continue;
        if (!titled)
            markdown_heading(out, 2, "Enums");
        titled = true;
        markdown_heading(out, 3, enumeration->qualified_name);
        g_string_append(out, "\n| Name | Value |\n|---|---|\n");
        FOR_EACH (const Enumerator, enumerator, enumeration->values) {
            g_autofree char *value = enumerator_value_text(enumerator);
            markdown_code(g_string_append(out, "| "), enumerator->name);
            g_string_append_printf(out, " | %s |\n", value);
        }
    }
}

static void print_page(GString *out, const Site *site, const Page *page)
{
    markdown_heading(out, 1, page->path);
    g_string_append_printf(out, "\n[%s](index.md)\n",
                           site->inventory->ops->len ? "All ops" : "Index");
    FOR_EACH (const Section, section, page->sections) {
        g_string_append_printf(out, "\n<a id=\"%s\"></a>\n", section->anchor);
        markdown_heading(out, 2, section->qualified_name);
        if (section->class)
            print_class(out, site, section->class);
        else
            print_overloads(out, site, page, section->overloads);
    }
    print_table(out, site, 2, "Constants", page->record->constants, "Constant");
    print_table(out, site, 2, "Variables", page->variables, "Variable");
    print_enums(out, page->record->enums);
}

/* The index */

static char *index_row(const char *name, const char *address, const char *doc, bool deprecated)
{
    g_auto(GStrv) paragraphs = g_strsplit(doc, "\n\n", 2);
    GString *row = g_string_new("| [");
    markdown_code(row, name);
    g_string_append_printf(row, "](%s) | %s", address, deprecated ? "**Deprecated.** " : "");
    markdown_line(row, *paragraphs ? *paragraphs : "");
    return g_string_free(g_string_append(row, " |\n"), FALSE);
}

static char *section_row(const Section *section)
{
    const Class *class = section->class;
    return index_row(section->qualified_name, section->address,
                     class ? class->doc : overloads_doc(section->overloads),
                     class ? class->deprecated : overloads_are_deprecated(section->overloads));
}

static void print_rows(GString *out, const char *heading, const char *noun, GPtrArray *rows)
{
    strings_sort(rows); /* by name, as each starts with it */
    g_autofree char *text = strings_join(rows, "");
    if (rows->len)
        g_string_append_printf(out, "%s\n| %s | Summary |\n|---|---|\n%s", heading, noun, text);
}

static void add_variable_rows(GPtrArray *rows, const Page *page, const GPtrArray *variables)
{
    FOR_EACH (const Variable, variable, variables)
        g_ptr_array_add(rows, index_row(variable->qualified_name, page->address, variable->doc,
                                        variable->deprecated));
}

static void print_index(GString *out, const Site *site)
{
    g_autoptr(GPtrArray) ops = strings_new(), classes = strings_new(), functions = strings_new();
    g_autoptr(GPtrArray) constants = strings_new(), variables = strings_new(),
                         enums = strings_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Page, page, site->pages) {
        FOR_EACH (const Section, section, page->sections)
            g_ptr_array_add(section->is_op   ? ops
                            : section->class ? classes
                                             : functions,
                            section_row(section));
        add_variable_rows(constants, page, page->record->constants);
        add_variable_rows(variables, page, page->variables);
        FOR_EACH (const Enum, enumeration, page->record->enums)
            if (site->inventory->has_members && enumeration->values->len &&
                g_hash_table_add(seen, enumeration->qualified_name))
                g_ptr_array_add(enums,
                                index_row(enumeration->qualified_name, page->address, "", false));
    }
    g_string_append(out, ops->len ? "\n# Ops\n" : "\n# Index\n");
    print_rows(out, "", "Op", ops);
    print_rows(out, ops->len ? "\n## Other classes\n" : "\n## Classes\n", "Class", classes);
    print_rows(out, "\n## Functions\n", "Function", functions);
    print_rows(out, "\n## Constants\n", "Constant", constants);
    print_rows(out, "\n## Variables\n", "Variable", variables);
    print_rows(out, "\n## Enums\n", "Enum", enums);
}

static bool generate_markdown(const Catalog *catalog, const GeneratorOptions *options,
                              Folder *folder, G_GNUC_UNUSED GPtrArray *warnings, GError **error)
{
    g_autoptr(BindingPlan) plan =
        options->module ? binding_plan_settle(catalog, &options->python, false, NULL, error) : NULL;
    if (options->module && !plan)
        return false;
    g_autoptr(GHashTable) python_notes = plan ? markdown_python_notes(plan, options->module) : NULL;
    g_auto(Site) site = site_of(catalog);
    site.python_notes = python_notes;
    FOR_EACH (const Page, page, site.pages)
        print_page(folder_add(folder, "%s.md", page->stem), &site, page);
    print_index(folder_add(folder, "index.md"), &site);
    return true;
}

const Generator markdown_generator = {
    .name = "markdown",
    .summary = "reference pages: one for each header, and index.md",
    .comment_open = "<!--",
    .comment_close = " -->",
    .generate = generate_markdown,
};
