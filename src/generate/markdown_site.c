#include "generate/markdown_site.h"

#include "model/roots.h"
#include "python/spelling.h"
#include "support/arrays.h"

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
    g_free(page->address);
    g_ptr_array_unref(page->sections);
    g_ptr_array_unref(page->variables);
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

static void add_section(Site *site, Page *page, Section section)
{
    section.anchor = claim_anchor(page, section.qualified_name);
    section.address = g_strconcat(page->address, "#", section.anchor, NULL);
    Section *added = g_memdup2(&section, sizeof section);
    g_ptr_array_add(page->sections, added);
    if (section.class)
        g_hash_table_insert(site->section_named, section.class->qualified_name, added);
}

/* What is recorded in it, but is no op. `sets` gives a function's overloads by the first. */
static void add_others(Site *site, Page *page, GHashTable *sets)
{
    FOR_EACH (const Class, class, page->record->classes)
        if (g_hash_table_lookup(site->inventory->class_named, class->qualified_name) == class)
            add_section(site, page, (Section){class->qualified_name, .class = class});
    FOR_EACH (const Function, function, page->record->functions) {
        const GPtrArray *overloads = g_hash_table_lookup(sets, function);
        if (overloads)
            add_section(site, page, (Section){function->qualified_name, .overloads = overloads});
    }
}

/* Takes the stem. */
static Page *add_page(Site *site, const Record *record, const char *path, char *stem)
{
    g_autofree char *file = g_uri_escape_string(stem, NULL, FALSE);
    Page *page = g_new(Page, 1);
    *page = (Page){record,
                   g_strdup(path),
                   stem,
                   g_strconcat(file, ".md", NULL),
                   ARRAY_OF(section_free),
                   g_ptr_array_new(),
                   string_set_new()};
    FOR_EACH (const Skipped, skipped, record->skipped)
        FOR_EACH (Variable, variable, skipped->variables)
            if (g_hash_table_contains(site->inventory->record_of, variable))
                g_ptr_array_add(page->variables, variable);
    g_ptr_array_add(site->pages, page);
    return page;
}

static void note_enums(GHashTable *shown, const Record *record)
{
    FOR_EACH (const Enum, enumeration, record->enums)
        if (enumeration->values->len)
            g_hash_table_add(shown, enumeration->qualified_name);
}

static bool declares_anything(const Record *record, GHashTable *sets)
{
    FOR_EACH (const Function, function, record->functions)
        if (g_hash_table_contains(sets, function))
            return true;
    FOR_EACH (const Skipped, skipped, record->skipped)
        if (skipped->variables->len)
            return true;
    return (record->classes && record->classes->len) ||
           (record->constants && record->constants->len);
}

static bool has_new_enum(const Record *record, GHashTable *shown)
{
    FOR_EACH (const Enum, enumeration, record->enums)
        if (enumeration->values->len && !g_hash_table_contains(shown, enumeration->qualified_name))
            return true;
    return false;
}

/* The headers with ops come first, so that --members renames none of their pages. */
Site site_of(const Catalog *catalog)
{
    const Inventory *inventory = catalog->inventory;
    Site site = {inventory, ARRAY_OF(page_free), g_hash_table_new(g_str_hash, g_str_equal), NULL};
    g_autoptr(GHashTable) sets = g_hash_table_new(NULL, NULL);
    FOR_EACH (GPtrArray, overloads, inventory->overload_sets)
        g_hash_table_insert(sets, overloads->pdata[0], overloads);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shown_enums = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) stems = string_set_new();
    string_set_add(stems, "index");
    FOR_EACH (const OpHeader, header, catalog->headers) {
        g_hash_table_add(done, (Record *)header->record);
        Page *page =
            add_page(&site, header->record, header->path, string_set_claim(stems, header->stem));
        FOR_EACH (const Op, op, header->ops)
            add_section(&site, page,
                        (Section){op->qualified_name, op->class, op->makers, .is_op = true});
        add_others(&site, page, sets);
        note_enums(shown_enums, header->record);
    }
    g_autofree char *root = inventory_written_root(inventory);
    FOR_EACH (const Record, record, inventory->document->records) {
        if (g_hash_table_contains(done, record) ||
            !(declares_anything(record, sets) || has_new_enum(record, shown_enums)))
            continue;
        g_autofree char *path = record_header_path(record, root);
        add_others(&site, add_page(&site, record, path, catalog_claim_stem(stems, path)), sets);
        note_enums(shown_enums, record);
    }
    return site;
}

void site_clear(Site *site)
{
    g_ptr_array_unref(site->pages);
    g_hash_table_unref(site->section_named);
}
