#include "analysis/init/places.h"

#include <string.h>

#include "analysis/init/draft.h"
#include "analysis/init/vocabulary.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    FAMILIES_WEIGHED = 16,
    LARGE_FAMILY = 20, /* one that counts, however much else the project has */
    MANY_COMPANIONS = 8,
};

LikelyPlace *place_new(const char *folder, const char *why)
{
    LikelyPlace *place =
        g_memdup2(&(LikelyPlace){g_strdup(folder), strings_new(), g_strdup(why), 0}, sizeof *place);
    strings_add(place->parts, folder);
    return place;
}

void place_free(LikelyPlace *place)
{
    g_free(place->folder);
    g_ptr_array_unref(place->parts);
    g_free(place->why);
    g_free(place);
}

static bool declares_something(const void *file, G_GNUC_UNUSED void *data)
{
    return ((const SurveyedFile *)file)->outline->names->len > 0;
}

/* The project's own, as SurveyedFiles that have their outlines. */
static GPtrArray *all_headers_below(const Survey *survey, const char *folder)
{
    GPtrArray *headers = g_ptr_array_new();
    FOR_EACH (SurveyedFile, file, survey->files)
        if (file->is_header && file->area == AREA_OWN && path_is_within(file->path, folder)) {
            survey_outline(survey, file);
            g_ptr_array_add(headers, file);
        }
    return headers;
}

/* Those of them that declare something. */
static GPtrArray *headers_below(const Survey *survey, const char *folder)
{
    GPtrArray *headers = all_headers_below(survey, folder);
    array_filter(headers, declares_something, NULL);
    return headers;
}

/* Each folder from `root` down -> the files anywhere below it. */
static GHashTable *group_by_folders(const GPtrArray *files, const char *root)
{
    GHashTable *groups = groups_new();
    FOR_EACH (SurveyedFile, file, files) {
        g_autofree char *folder = g_strdup(file->path);
        while (path_go_up(&folder) && path_is_within(folder, root))
            groups_add(groups, folder, file);
    }
    return groups;
}

static GPtrArray *sorted_keys(GHashTable *table)
{
    GPtrArray *keys = strings_new();
    g_autoptr(GList) list = g_hash_table_get_keys(table);
    for (const GList *item = list; item; item = item->next)
        strings_add(keys, item->data);
    strings_sort(keys);
    return keys;
}

static guint count_in(GHashTable *groups, const char *key)
{
    const GPtrArray *group = g_hash_table_lookup(groups, key);
    return group ? group->len : 0;
}

/* The deepest folder that holds this share of the files, which is over a half. */
static char *home_of(const GPtrArray *files, double share, const char *root)
{
    g_autoptr(GHashTable) by_folder = group_by_folders(files, root);
    g_autoptr(GPtrArray) folders = sorted_keys(by_folder);
    const char *home = root;
    FOR_EACH (const char, folder, folders)
        if (count_in(by_folder, folder) >= share * files->len)
            home = folder;
    return g_strdup(home);
}

static bool is_public(const char *folder, const char *root)
{
    return g_regex_match_simple("/inc(lude)?(/|$)", folder + strlen(root), G_REGEX_RAW, 0);
}

/* A library shows its ops to its users, and keeps those of its back ends deep inside. */
static double prominence(const char *folder, const char *root)
{
    bool is_private = g_regex_match_simple("/(src|source|lib|detail|internal|impl)(/|$)",
                                           folder + strlen(root), G_REGEX_RAW, 0);
    guint depth = path_shared_depth(folder, folder) - path_shared_depth(root, root);
    return (is_public(folder, root) ? 2 : is_private ? 1 : 1.5) / (4 + depth);
}

static void add_named_folders(GPtrArray *places, const GPtrArray *headers, const char *root)
{
    g_autoptr(GHashTable) by_folder = group_by_folders(headers, root);
    g_autoptr(GPtrArray) folders = sorted_keys(by_folder);
    FOR_EACH (const char, folder, folders) {
        const GPtrArray *files = g_hash_table_lookup(by_folder, folder);
        double likeness = home_likeness(strrchr(folder, '/'));
        /* A checkout's own name, such as "fast-ops", says nothing about where they are. */
        if (likeness <= 0 || (g_str_equal(folder, root) && folders->len > 1))
            continue;
        guint subclasses = 0;
        FOR_EACH (const SurveyedFile, file, files)
            FOR_EACH (const ClassOutline, class, file->outline->classes)
                subclasses += class->bases->len > 0;
        if (likeness < 1 && MAX(files->len, subclasses) < 3)
            continue;
        LikelyPlace *place = place_new(folder, "is named like a folder of ops");
        place->score = 4 * likeness * MAX(files->len, subclasses) * prominence(folder, root);
        g_ptr_array_add(places, place);
    }
}

typedef struct {
    const char *name;
    SurveyedFile *file;
} Subclass;

/* The file of each class that derives from the base, however indirectly. */
static GPtrArray *files_of_family(GHashTable *subclasses, const char *base)
{
    GPtrArray *files = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (gpointer)base);
    g_hash_table_add(seen, (gpointer)base);
    while (pending->len) {
        const GPtrArray *direct =
            g_hash_table_lookup(subclasses, g_ptr_array_remove_index(pending, pending->len - 1));
        FOR_EACH (const Subclass, subclass, direct) {
            g_ptr_array_add(files, subclass->file);
            if (g_hash_table_add(seen, (gpointer)subclass->name))
                g_ptr_array_add(pending, (gpointer)subclass->name);
        }
    }
    return files;
}

/* Where the family's folders hold only a small part of the place's headers, they stand for it. */
static void narrow_to(LikelyPlace *place, const GPtrArray *family, GHashTable *headers_by_folder)
{
    g_autoptr(GHashTable) homes = string_set_new();
    FOR_EACH (const SurveyedFile, file, family)
        if (path_is_within(file->path, place->folder))
            g_hash_table_add(homes, g_path_get_dirname(file->path));
    g_autoptr(GPtrArray) folders = sorted_keys(homes);
    g_autoptr(GPtrArray) parts = strings_new();
    guint count = 0;
    FOR_EACH (const char, folder, folders)
        if (!parts->len || !path_is_within(folder, parts->pdata[parts->len - 1])) {
            strings_add(parts, folder);
            count += count_in(headers_by_folder, folder);
        }
    if (count * 3 > count_in(headers_by_folder, place->folder) * 2)
        return;
    g_ptr_array_unref(place->parts);
    place->parts = g_steal_pointer(&parts);
}

static LikelyPlace *place_of_family(const GPtrArray *family, const char *base, const char *root)
{
    g_autofree char *home = home_of(family, .75, root);
    g_autofree char *why = g_strdup_printf(
        "seems to hold most of the %u classes that derive from %s", family->len, base);
    LikelyPlace *place = place_new(home, why);
    place->score = (1 + op_likeness(base)) * family->len * prominence(home, root);
    return place;
}

static int compare_group_sizes(gconstpointer first, gconstpointer second, gpointer groups)
{
    return (int)count_in(groups, *(char *const *)second) -
           (int)count_in(groups, *(char *const *)first);
}

static void add_families(GPtrArray *places, const GPtrArray *headers, const char *root)
{
    g_autoptr(GPtrArray) all = ARRAY_OF(g_free);
    g_autoptr(GHashTable) subclasses = groups_new();
    guint classes = 0;
    FOR_EACH (SurveyedFile, file, headers)
        FOR_EACH (const ClassOutline, class, file->outline->classes) {
            classes++;
            Subclass *subclass = g_memdup2(&(Subclass){class->name, file}, sizeof *subclass);
            g_ptr_array_add(all, subclass);
            FOR_EACH (const char, base, class->bases)
                if (!suggests_no_ops(base))
                    groups_add(subclasses, base, subclass);
        }
    g_autoptr(GHashTable) by_folder = group_by_folders(headers, root);
    g_autoptr(GPtrArray) bases = sorted_keys(subclasses);
    g_ptr_array_sort_with_data(bases, compare_group_sizes, subclasses);
    for (guint i = 0; i < MIN(bases->len, FAMILIES_WEIGHED); i++) {
        g_autoptr(GPtrArray) family = files_of_family(subclasses, bases->pdata[i]);
        if (family->len < 2 || (family->len < LARGE_FAMILY && family->len * 3 < classes))
            continue;
        LikelyPlace *place = place_of_family(family, bases->pdata[i], root);
        narrow_to(place, family, by_folder);
        g_ptr_array_add(places, place);
    }
}

static int compare_places(gconstpointer first, gconstpointer second)
{
    const LikelyPlace *a = *(LikelyPlace *const *)first, *b = *(LikelyPlace *const *)second;
    return (a->score < b->score) - (a->score > b->score);
}

static bool is_apart(const void *element, void *kept)
{
    const LikelyPlace *place = element;
    FOR_EACH (const char, folder, (const GPtrArray *)kept)
        if (path_is_within(place->folder, folder) || path_is_within(folder, place->folder))
            return false;
    strings_add(kept, place->folder);
    return true;
}

GPtrArray *places_of_ops(const Survey *survey, const char *root)
{
    GPtrArray *places = ARRAY_OF(place_free);
    g_autoptr(GPtrArray) headers = headers_below(survey, root);
    add_named_folders(places, headers, root);
    add_families(places, headers, root);
    g_ptr_array_sort(places, compare_places);
    g_autoptr(GPtrArray) kept = strings_new();
    array_filter(places, is_apart, kept);
    return places;
}

LikelyPlace *place_of_api(const Survey *survey, const char *root)
{
    g_autoptr(GPtrArray) all = headers_below(survey, root);
    g_autoptr(GPtrArray) public = g_ptr_array_new();
    FOR_EACH (SurveyedFile, file, all)
        if (is_public(file->path, root))
            g_ptr_array_add(public, file);
    const GPtrArray *headers = public->len ? public : all;
    if (!headers->len)
        return NULL;
    g_autofree char *home = home_of(headers, .9, root);
    return place_new(home, public->len ? "holds the public headers" : "holds the headers");
}

/* A companion is named after another header, its principal, as relu_cuda.h is after relu.h. */

static bool extends(const SurveyedFile *file, const SurveyedFile *principal)
{
    FOR_EACH (const ClassOutline, class, file->outline->classes)
        FOR_EACH (const char, base, class->bases)
            if (strings_contain(principal->outline->names, base))
                return true;
    return false;
}

static bool has_other_scope(const SurveyedFile *file, const SurveyedFile *principal)
{
    return g_strcmp0(file->outline->scope, principal->outline->scope) != 0;
}

/* Whether the file is named after any header of the folder to which it has this relation. `by_stem`
 * maps the paths of headers, less their extensions, to SurveyedFiles. */
static bool has_principal(const SurveyedFile *file, const char *folder, GHashTable *by_stem,
                          bool (*is_related)(const SurveyedFile *, const SurveyedFile *))
{
    g_autofree char *stem = g_strconcat(folder, strrchr(file->path, '/'), NULL);
    for (char *cut; (cut = strrchr(stem + strlen(folder), '_'));) {
        *cut = '\0';
        const SurveyedFile *principal = g_hash_table_lookup(by_stem, stem);
        if (principal && is_related(file, principal))
            return true;
    }
    return false;
}

/* A header may have the ending and be no companion, so the patterns go round those. */
static void exclude_ending(const GPtrArray *headers, GHashTable *companions, const char *folder,
                           const char *ending, GPtrArray *draft)
{
    g_autoptr(GString) spared = g_string_new(NULL);
    bool has_companion = false;
    FOR_EACH (const SurveyedFile, file, headers) {
        if (!g_str_has_suffix(file->path, ending))
            continue;
        char before = file->path[strlen(file->path) - strlen(ending) - 1];
        if (g_hash_table_contains(companions, file))
            has_companion = true;
        else if (!g_ascii_isalnum(before) && before != '_')
            return;
        else if (!strchr(spared->str, before))
            g_string_append_c(spared, before);
    }
    if (!has_companion)
        return;
    draft_exclude_ending(draft, folder, spared->str, ending,
                         "These go with other headers, and have other namespaces.");
    for (const char *letter = spared->str; *letter; letter++) {
        g_autofree char *longer = g_strdup_printf("%c%s", *letter, ending);
        exclude_ending(headers, companions, folder, longer, draft);
    }
}

/* Leaves out two kinds: a subfolder of subclasses for one platform, and those with one ending that
 * declare in another namespace than their principals do. */
static void exclude_companions(const GPtrArray *headers, const char *folder, GPtrArray *draft)
{
    g_autoptr(GHashTable) by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (SurveyedFile, file, headers)
        g_hash_table_insert(by_stem, g_strndup(file->path, strrchr(file->path, '.') - file->path),
                            file);
    g_autoptr(GHashTable) groups = groups_new(); /* by subfolder, or by ending */
    g_autoptr(GHashTable) companions = groups_new();
    g_autoptr(GHashTable) any_companion = g_hash_table_new(NULL, NULL);
    FOR_EACH (SurveyedFile, file, headers) {
        g_autofree char *home = g_path_get_dirname(file->path);
        bool is_beside = g_str_equal(home, folder);
        const char *key = is_beside ? strrchr(strrchr(file->path, '/'), '_') : home;
        if (!key)
            continue;
        groups_add(groups, key, file);
        if (has_principal(file, folder, by_stem, is_beside ? has_other_scope : extends)) {
            groups_add(companions, key, file);
            g_hash_table_add(any_companion, file);
        }
    }
    g_autoptr(GPtrArray) keys = sorted_keys(companions);
    FOR_EACH (const char, key, keys) {
        guint count = count_in(companions, key), all = count_in(groups, key);
        if (*key == '/' && count >= 3 && count * 4 >= all)
            draft_exclude(draft, key, "These specialise the ops of the folder above.");
        else if (*key == '_' && count >= MANY_COMPANIONS && count * 10 >= all * 9)
            exclude_ending(headers, any_companion, folder, key, draft);
    }
}

void place_draft(const LikelyPlace *place, const Survey *survey, GPtrArray *draft)
{
    g_autofree char *name = draft_path(place->folder);
    FOR_EACH (const char, part, place->parts) {
        g_autofree char *path = draft_path(part);
        draft_add(draft, "headers", path, "%s %s.", g_str_equal(name, ".") ? "This folder" : name,
                  place->why);
        FOR_EACH (const char, folder, survey->set_aside) {
            if (!path_is_within(folder, part))
                continue;
            FOR_EACH (const SurveyedFile, file, survey->files)
                if (file->is_header && path_is_within(file->path, folder)) {
                    draft_exclude(draft, folder, "Tests, tools, builds and others' code.");
                    break;
                }
        }
        g_autoptr(GPtrArray) headers = all_headers_below(survey, part);
        if (g_file_test(part, G_FILE_TEST_IS_DIR))
            exclude_companions(headers, part, draft);
    }
}
