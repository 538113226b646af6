/* Reference pages: one for each header that has ops or other recorded classes, and index.md. Every
 * class gets its place first, so that any page can link to it. */
#include <string.h>

#include "analysis/member_text.h"
#include "generate/generator.h"
#include "generate/markdown_text.h"
#include "python/spelling.h"
#include "support/arrays.h"
#include "support/text.h"

typedef struct {
    const Class *class;
    bool is_op;
    char *anchor;
    char *address; /* "page.md#anchor" */
} Section;

typedef struct {
    const Record *record;
    char *path;          /* of the header */
    char *stem;          /* of the page */
    GPtrArray *sections; /* Section */
    GHashTable *anchors; /* how often each is taken, whatever its case, which some sites ignore */
} Page;

typedef struct {
    const Inventory *inventory;
    GPtrArray *pages;          /* Page */
    GHashTable *section_named; /* by its class's qualified name */
} Site;

static void section_free(Section *section)
{
    g_free(section->anchor);
    g_free(section->address);
    g_free(section);
}

static void page_free(Page *page)
{
    g_free(page->path);
    g_free(page->stem);
    g_ptr_array_unref(page->sections);
    g_hash_table_unref(page->anchors);
    g_free(page);
}

/* a_b::c and a::b_c make the same identifier, so the later one gets a number. */
static char *claim_anchor(Page *page, const char *qualified_name)
{
    g_autofree char *identifier = spelling_identifier(qualified_name);
    char *folded = g_utf8_casefold(identifier, -1);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(page->anchors, folded)) + 1;
    g_hash_table_insert(page->anchors, folded, GUINT_TO_POINTER(count));
    g_autofree char *escaped = g_uri_escape_string(identifier, NULL, FALSE);
    return count == 1 ? g_steal_pointer(&escaped) : g_strdup_printf("%s-%u", escaped, count);
}

static void add_section(Site *site, Page *page, const Class *class, bool is_op)
{
    g_autofree char *file = g_uri_escape_string(page->stem, NULL, FALSE);
    char *anchor = claim_anchor(page, class->qualified_name);
    Section *section = g_new(Section, 1);
    *section = (Section){class, is_op, anchor, g_strdup_printf("%s.md#%s", file, anchor)};
    g_ptr_array_add(page->sections, section);
    g_hash_table_insert(site->section_named, class->qualified_name, section);
}

static void add_page(Site *site, const Record *record, const GPtrArray *ops, const char *path,
                     const char *stem)
{
    Page *page = g_new(Page, 1);
    *page =
        (Page){record, g_strdup(path), g_strdup(stem), ARRAY_OF(section_free), string_set_new()};
    g_ptr_array_add(site->pages, page);
    FOR_EACH (const Class, op, ops)
        add_section(site, page, op, true);
    FOR_EACH (const Class, class, record->classes)
        if (g_hash_table_lookup(site->inventory->class_named, class->qualified_name) == class)
            add_section(site, page, class, false);
}

/* The headers with ops come first, so that --members renames none of their pages. */
static void add_pages(Site *site, const Catalog *catalog)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stems = string_set_new();
    string_set_add(stems, "index");
    FOR_EACH (const OpHeader, header, catalog->headers) {
        g_hash_table_add(done, (Record *)header->record);
        g_autofree char *stem = string_set_claim(stems, header->stem);
        add_page(site, header->record, header->op_classes, header->path, stem);
    }
    FOR_EACH (const Record, record, catalog->inventory->document->records) {
        if (!record->classes || !record->classes->len || g_hash_table_contains(done, record))
            continue;
        const char *path = ((const Class *)record->classes->pdata[0])->location.file;
        g_autofree char *stem = catalog_claim_stem(stems, path);
        add_page(site, record, NULL, path, stem);
    }
}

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

static void print_variables(GString *out, const Site *site, const GPtrArray *variables,
                            bool are_fields)
{
    if (variables->len)
        g_string_append_printf(out, "\n| %s | Type | Default | Description |\n|---|---|---|---|\n",
                               are_fields ? "Field" : "Argument");
    FOR_EACH (const Variable, variable, variables) {
        markdown_code(g_string_append(out, "| "),
                      are_fields ? variable->name : argument_effective_name(variable));
        g_string_append(out, variable->is_static ? " | static " : " | ");
        print_link(out, variable->type->spelling, section_for_type(site, variable->canonical_type));
        markdown_code(g_string_append(out, " | "),
                      variable->has_default ? variable->default_text : "");
        g_string_append(out, " | ");
        if (variable->deprecated) {
            print_deprecation(out, variable->deprecation_message);
            g_string_append(out, *variable->doc ? "<br>" : "");
        }
        markdown_line(out, variable->doc);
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
    print_remarks(out, function->doc, function->deprecated, function->deprecation_message);
    /* For a method, the table would else only repeat the declaration. */
    if (is_maker || documents_arguments(function))
        print_variables(out, site, function->args, false);
}

static void print_methods(GString *out, const Site *site, const Class *class, bool factories)
{
    bool titled = false;
    FOR_EACH (const Function, method, class->methods) {
        if (method->is_factory != factories)
            continue;
        if (!titled)
            markdown_heading(out, 3, factories ? "Factories" : "Methods");
        titled = true;
        print_call_heading(out, 4, method->name, method);
        g_autofree char *declaration = method_text(method);
        markdown_code(g_string_append_c(out, '\n'), declaration);
        print_function(g_string_append_c(out, '\n'), site, method, factories);
    }
}

static void print_names(GString *out, const Site *site, const char *label, const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        g_string_append_printf(out, i ? ", " : "\n%s ", label);
        print_link(out, names->pdata[i], g_hash_table_lookup(site->section_named, names->pdata[i]));
    }
    g_string_append(out, names->len ? ".\n" : "");
}

static void print_section(GString *out, const Site *site, const Section *section)
{
    const Class *class = section->class;
    g_string_append_printf(out, "\n<a id=\"%s\"></a>\n", section->anchor);
    markdown_heading(out, 2, class->qualified_name);
    print_remarks(out, class->doc, class->deprecated, class->deprecation_message);
    g_autoptr(GPtrArray) bases = g_ptr_array_new();
    FOR_EACH (const Base, base, class->bases)
        if (base->access == ACCESS_PUBLIC)
            g_ptr_array_add(bases, base->name);
    print_names(out, site, "Derives from", bases);
    g_autoptr(GPtrArray) aliases = inventory_other_names(site->inventory, class->qualified_name);
    print_names(out, site, "Also named", aliases);

    FOR_EACH (const Function, constructor, class->constructors) {
        print_call_heading(out, 3, class->name, constructor);
        print_function(out, site, constructor, true);
    }
    print_methods(out, site, class, true);
    if (class->fields && class->fields->len) {
        markdown_heading(out, 3, "Fields");
        print_variables(out, site, class->fields, true);
    }
    print_methods(out, site, class, false);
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
    g_string_append(out, "\n[All ops](index.md)\n");
    FOR_EACH (const Section, section, page->sections)
        print_section(out, site, section);
    print_enums(out, page->record->enums);
}

static char *index_row(const Section *section)
{
    const Class *class = section->class;
    g_auto(GStrv) paragraphs = g_strsplit(class->doc, "\n\n", 2);
    GString *row = g_string_new("| ");
    print_link(row, class->qualified_name, section);
    g_string_append(row, class->deprecated ? " | **Deprecated.** " : " | ");
    markdown_line(row, *paragraphs ? *paragraphs : "");
    return g_string_free(g_string_append(row, " |\n"), FALSE);
}

static char *index_rows(const Site *site, bool of_ops)
{
    g_autoptr(GPtrArray) rows = strings_new();
    FOR_EACH (const Page, page, site->pages)
        FOR_EACH (const Section, section, page->sections)
            if (section->is_op == of_ops)
                g_ptr_array_add(rows, index_row(section));
    strings_sort(rows); /* by name, as each starts with it */
    return strings_join(rows, "");
}

static void print_index(GString *out, const Site *site)
{
    g_autofree char *ops = index_rows(site, true);
    g_autofree char *others = index_rows(site, false);
    g_string_append_printf(out, "\n# Ops\n\n| Op | Summary |\n|---|---|\n%s", ops);
    if (*others)
        g_string_append_printf(out, "\n## Other classes\n\n| Class | Summary |\n|---|---|\n%s",
                               others);
}

static bool generate_markdown(const Catalog *catalog, G_GNUC_UNUSED const GeneratorOptions *options,
                              Folder *folder, G_GNUC_UNUSED GPtrArray *warnings,
                              G_GNUC_UNUSED GError **error)
{
    g_autoptr(GPtrArray) pages = ARRAY_OF(page_free);
    g_autoptr(GHashTable) section_named = g_hash_table_new(g_str_hash, g_str_equal);
    Site site = {catalog->inventory, pages, section_named};
    add_pages(&site, catalog);
    FOR_EACH (const Page, page, pages)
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
