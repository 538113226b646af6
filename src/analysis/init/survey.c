#include "analysis/init/survey.h"

#include <dirent.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>

#include "analysis/init/vocabulary.h"
#include "extract/headers.h"
#include "preprocessor/fragments.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    FILE_LIMIT = 300000 /* for one survey_add() */
};

static void surveyed_file_free(SurveyedFile *file)
{
    g_free(file->path);
    g_clear_pointer(&file->outline, outline_free);
    g_free(file);
}

Survey *survey_new(void)
{
    return g_memdup2(
        &(Survey){ARRAY_OF(surveyed_file_free), groups_new(), string_set_new(), strings_new()},
        sizeof(Survey));
}

void survey_free(Survey *survey)
{
    g_ptr_array_unref(survey->files);
    g_hash_table_unref(survey->by_name);
    g_hash_table_unref(survey->visited);
    g_ptr_array_unref(survey->set_aside);
    g_free(survey);
}

static SurveyedFile *surveyed_file_new(const char *path, Area area)
{
    return g_memdup2(&(SurveyedFile){g_strdup(path), area, has_header_extension(path), NULL},
                     sizeof(SurveyedFile));
}

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static Area area_of(const char *folder, const char *name, Area above)
{
    if (above == AREA_OTHER || names_other_code(name))
        return AREA_OTHER;
    bool is_built = above == AREA_BUILD || names_a_build_tree(name) ||
                    holds(folder, "CMakeCache.txt") || holds(folder, "build.ninja");
    return is_built ? AREA_BUILD : AREA_OWN;
}

static bool is_first_visit(Survey *survey, const char *folder)
{
    GStatBuf status;
    return g_stat(folder, &status) == 0 &&
           g_hash_table_add(survey->visited, g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev,
                                                             (uintmax_t)status.st_ino));
}

/* The folders to visit, as SurveyedFiles. Links wait, so that a folder is known by its real path.
 */
typedef struct {
    GQueue folders, links;
} Walk;

static void add_entry(Survey *survey, Walk *walk, const SurveyedFile *folder,
                      const struct dirent *entry)
{
    const char *name = entry->d_name;
    if (*name == '.' || !g_utf8_validate(name, -1, NULL))
        return;
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    if (entry->d_type == DT_REG || !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        SurveyedFile *file = surveyed_file_new(path, folder->area);
        g_ptr_array_add(survey->files, file);
        groups_add(survey->by_name, name, file);
        return;
    }
    Area area = area_of(path, name, folder->area);
    if (folder->area == AREA_OWN && area != AREA_OWN)
        strings_add(survey->set_aside, path);
    g_queue_push_tail(g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? &walk->links : &walk->folders,
                      surveyed_file_new(path, area));
}

void survey_add(Survey *survey, const char *folder)
{
    Walk walk = {G_QUEUE_INIT, G_QUEUE_INIT};
    int allowance = FILE_LIMIT;
    for (SurveyedFile *next = surveyed_file_new(folder, AREA_OWN); next;
         next = g_queue_pop_head(walk.folders.length ? &walk.folders : &walk.links)) {
        struct dirent **entries = NULL;
        int count = allowance > 0 && is_first_visit(survey, next->path)
                        ? scandir(next->path, &entries, NULL, alphasort)
                        : 0;
        for (int i = 0; i < count; i++, allowance--) {
            add_entry(survey, &walk, next, entries[i]);
            free(entries[i]);
        }
        free((void *)entries);
        surveyed_file_free(next);
    }
}

char *project_around(const char *path)
{
    g_autofree char *folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
    char *top = g_strdup(folder);
    g_autofree char *below = NULL;
    bool has_build_file = false;
    do {
        bool is_checkout = holds(folder, ".git") && !g_str_equal(folder, g_get_home_dir());
        if (is_checkout || holds(folder, "CMakeLists.txt") || holds(folder, "meson.build")) {
            text_replace(&top, g_strdup(folder));
            has_build_file = true;
        } else if (below && !has_build_file && g_str_has_suffix(folder, "/include")) {
            text_replace(&top, g_strdup(below));
        }
        if (is_checkout)
            break;
        text_replace(&below, g_strdup(folder));
    } while (path_go_up(&folder));
    return top;
}

static int compare_finds(gconstpointer first, gconstpointer second, gpointer includer)
{
    const SurveyedFile *a = *(SurveyedFile *const *)first, *b = *(SurveyedFile *const *)second;
    if (a->area != b->area)
        return a->area < b->area ? -1 : 1;
    return (int)path_shared_depth(b->path, includer) - (int)path_shared_depth(a->path, includer);
}

GPtrArray *survey_find(const Survey *survey, const char *name, const char *includer)
{
    GPtrArray *found = g_ptr_array_new();
    g_autofree char *ending = g_strconcat("/", name, NULL);
    const GPtrArray *namesakes = g_hash_table_lookup(survey->by_name, strrchr(ending, '/') + 1);
    FOR_EACH (SurveyedFile, file, namesakes)
        if (g_str_has_suffix(file->path, ending))
            g_ptr_array_add(found, file);
    g_ptr_array_sort_with_data(found, compare_finds, (gpointer)includer);
    return found;
}

const Outline *survey_outline(const Survey *survey, SurveyedFile *file)
{
    if (file->outline)
        return file->outline;
    Outline *outline = file->outline = outline_read(file->path);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (char, name, outline->includes) {
        g_autoptr(GPtrArray) found = path_is_fragment(name) && g_hash_table_add(taken, name)
                                         ? survey_find(survey, name, file->path)
                                         : NULL;
        if (!found || !found->len)
            continue;
        g_autoptr(Outline) fragment = outline_read(((const SurveyedFile *)found->pdata[0])->path);
        array_move(fragment->classes, outline->classes);
        array_move(fragment->names, outline->names);
    }
    return outline;
}

const SurveyedFile *survey_template_of(const Survey *survey, const char *name, const char *includer)
{
    static const char *const endings[][2] = {
        {"", ".in"}, {"", ".cmake"}, {"", ".cmake.in"}, {".pb.h", ".proto"}, {".h.inc", ".td"}};
    g_autofree char *file = g_path_get_basename(name);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (!g_str_has_suffix(file, endings[i][0]))
            continue;
        g_autofree char *source = g_strdup_printf(
            "%.*s%s", (int)(strlen(file) - strlen(endings[i][0])), file, endings[i][1]);
        g_autoptr(GPtrArray) found = survey_find(survey, source, includer);
        if (found->len && ((const SurveyedFile *)found->pdata[0])->area == AREA_OWN)
            return found->pdata[0];
    }
    return NULL;
}
