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
    Outline *outline; /* use survey_outline() */
} SurveyedFile;

typedef struct {
    GPtrArray *files;     /* SurveyedFile: the nearer to the top, the earlier */
    GHashTable *by_name;  /* a file's name, less its folder -> SurveyedFiles */
    GHashTable *visited;  /* the identities of the folders */
    GPtrArray *set_aside; /* char *: the topmost folders that aren't the project's own */
} Survey;

Survey *survey_new(void);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

/* Adds what lies below a folder, less what is hidden or known already. The folder itself is the
 * project's own, whatever its name. A huge tree is cut off at some depth. */
void survey_add(Survey *survey, const char *folder);

/* The top of the checkout or the installed library that holds a path. Else its folder. */
char *project_around(const char *path);

/* The SurveyedFiles whose paths end in this relative one, the likeliest for the includer first. */
GPtrArray *survey_find(const Survey *survey, const char *name, const char *includer);

/* It is read at the first call, and covers the fragments that the file includes. */
const Outline *survey_outline(const Survey *survey, SurveyedFile *file);

/* The file that the build seems to make this one from, such as config.h.in, or NULL. */
const SurveyedFile *survey_template_of(const Survey *survey, const char *name,
                                       const char *includer);
