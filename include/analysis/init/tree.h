/* The files of a project, and those around it that its headers might include. */
#pragma once

#include <stdbool.h>

#include "analysis/init/outline.h"

/* Where an #include is best found, in order. */
typedef enum {
    AREA_OWN,
    AREA_BUILD,
    AREA_OTHER, /* tests, examples, tools and third parties' code */
} Area;

typedef struct {
    char *path; /* absolute */
    Area area;
    bool is_header;   /* by its extension */
    Outline *outline; /* use tree_outline() */
} TreeFile;

typedef struct {
    GPtrArray *files;     /* TreeFile: the nearer to the top, the earlier */
    GHashTable *by_name;  /* a file's name, less its folder -> TreeFiles */
    GHashTable *visited;  /* the identities of the folders */
    GPtrArray *set_aside; /* char *: the topmost folders that aren't the project's own */
} Tree;

Tree *tree_new(void);
void tree_free(Tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

/* Adds what lies below a folder, less what is hidden or known already. The folder itself is the
 * project's own, whatever its name. A huge tree is cut off at some depth. */
void tree_add(Tree *tree, const char *folder);

/* The top of the checkout or the installed library that holds a path. Else its folder. */
char *project_around(const char *path);

/* The TreeFiles whose paths end in this relative one, the likeliest for the includer first. */
GPtrArray *tree_find(const Tree *tree, const char *name, const char *includer);

/* It is read at the first call, and covers the fragments that the file includes. */
const Outline *tree_outline(const Tree *tree, TreeFile *file);

/* The file that the build seems to make this one from, such as config.h.in, or NULL. */
const TreeFile *tree_template_of(const Tree *tree, const char *name, const char *includer);
