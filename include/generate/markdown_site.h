/* What is on which reference page. Everything gets its place first, so that any page can link to
 * it. All borrows from the catalog. */
#pragma once

#include "model/catalog.h"

/* A class, or the overloads of a function. */
typedef struct {
    const char *qualified_name;
    const Class *class;
    const GPtrArray *overloads; /* Function */
    bool is_op;
    char *anchor;
    char *address; /* "page.md#anchor" */
} Section;

typedef struct {
    const Record *record;
    char *path;           /* of the header */
    char *stem;           /* of the page */
    char *address;        /* "page.md" */
    GPtrArray *sections;  /* Section */
    GPtrArray *variables; /* Variable: those that are not const */
    GHashTable *anchors;  /* how often each is taken, whatever its case, which some sites ignore */
} Page;

typedef struct {
    const Inventory *inventory;
    GPtrArray *pages;          /* Page */
    GHashTable *section_named; /* of each class */
    GHashTable *python_notes;  /* see markdown_python.h; NULL without a module */
} Site;

Site site_of(const Catalog *catalog);
void site_clear(Site *site);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Site, site_clear)
