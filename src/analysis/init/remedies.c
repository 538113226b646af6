#include "analysis/init/remedies.h"

#include <glob.h>
#include <string.h>

#include "analysis/init/draft.h"
#include "analysis/init/vocabulary.h"
#include "extract/hints.h"
#include "flags/flag_set.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    DECLARERS_TRIED = 2,
};

/* The pattern's first group in the text, or NULL. */
static char *capture(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return text && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

char *missing_file_of(const Diagnostic *error)
{
    return capture("^'(.+)' file not found", error->message);
}

/* Files that are missing. */

static void add_folder(GPtrArray *remedies, const char *key, const char *file, const char *name)
{
    g_autofree char *folder = g_strndup(file, strlen(file) - strlen(name));
    g_autofree char *resolved = path_resolve(folder);
    g_autofree char *path = draft_path(resolved);
    /* The usual key takes a CMake list. */
    draft_add(remedies, strchr(path, ';') ? "I" : key, path, "It holds %s.", name);
}

/* The folders that the compiler searches with no flags. */
static GPtrArray *system_folders(void)
{
    g_autoptr(GPtrArray) none = strings_new();
    FlagSet *flag_set = flag_set_new(none, NULL);
    bool is_known = flag_set && toolchain_search_path(flag_set->flags, &flag_set->search, NULL);
    GPtrArray *folders = is_known ? strings_copy(flag_set->search.folders) : strings_new();
    g_clear_pointer(&flag_set, flag_set_free);
    return folders;
}

void remedies_add_own_folders(const char *header, GPtrArray *draft)
{
    g_autoptr(Outline) outline = outline_read(header);
    g_autoptr(GPtrArray) system = system_folders();
    FOR_EACH (const char, name, outline->includes) {
        g_autofree char *folder = g_path_get_dirname(header);
        g_autofree char *file = path_in(folder, name);
        if (!strchr(name, '/') || *name == '.' || g_file_test(file, G_FILE_TEST_EXISTS))
            continue;
        while (!g_file_test(file, G_FILE_TEST_IS_REGULAR) && path_go_up(&folder))
            text_replace(&file, path_in(folder, name));
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR) && !strings_contain(system, folder))
            add_folder(draft, "include-directories", file, name);
    }
}

/* Many libraries have a config.h or a version.h, and theirs are not the project's. So a bare name
 * must resemble the package's, as Python.h and pyconfig.h do python3.11. */
static bool may_be_package_header(const char *package, const char *name)
{
    return strchr(name, '/') || g_ascii_strncasecmp(package + strlen("/"), name, 2) == 0;
}

/* A package may have a folder of its own there, such as python3.11 or hdf5/serial. */
static void add_package_folders(GPtrArray *remedies, const char *name)
{
    g_autoptr(GPtrArray) folders = system_folders();
    static const char *const levels[] = {"/*/", "/*/*/"};
    for (size_t i = 0; i < G_N_ELEMENTS(levels) && !remedies->len; i++)
        FOR_EACH (const char, folder, folders) {
            g_autofree char *pattern = g_strconcat(folder, levels[i], NULL);
            glob_t packages = {0};
            if (g_str_has_suffix(folder, "/include") && glob(pattern, 0, NULL, &packages) == 0)
                for (size_t j = 0; j < packages.gl_pathc; j++) {
                    g_autofree char *file = g_strconcat(packages.gl_pathv[j], name, NULL);
                    if (g_file_test(file, G_FILE_TEST_IS_REGULAR) &&
                        may_be_package_header(packages.gl_pathv[j] + strlen(folder), name))
                        add_folder(remedies, "isystem", file, name);
                }
            globfree(&packages);
        }
}

static void add_macros_that_skip(GPtrArray *remedies, const Location *place, const char *name)
{
    g_autoptr(GPtrArray) macros = macros_that_skip(place->file, place->line);
    FOR_EACH (const char, macro, macros)
        draft_add(remedies, "define", macro, "Without it the headers need %s, which is absent.",
                  name);
}

GPtrArray *remedies_for_missing_file(const Survey *survey, const Diagnostic *error)
{
    GPtrArray *remedies = draft_new();
    g_autofree char *name = missing_file_of(error);
    const char *includer = error->location.file;
    if (!includer || g_path_is_absolute(name))
        return remedies;
    for (g_autofree char *folder = g_strdup(includer); path_go_up(&folder);) {
        g_autofree char *file = g_strconcat(folder, "/", name, NULL);
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
            add_folder(remedies, "include-directories", file, name);
    }
    g_autoptr(GPtrArray) found = survey_find(survey, name, includer);
    FOR_EACH (const SurveyedFile, file, found)
        if (g_file_test(file->path, G_FILE_TEST_IS_REGULAR) &&
            (file->area != AREA_OTHER || !survey_template_of(survey, name, includer)))
            add_folder(remedies, "include-directories", file->path, name);
    if (remedies->len || survey_template_of(survey, name, includer))
        return remedies;
    add_package_folders(remedies, name);
    if (remedies->len)
        return remedies;
    add_macros_that_skip(remedies, &error->location, name);
    for (guint i = error->included_from->len; i-- > 0;)
        add_macros_that_skip(remedies, error->included_from->pdata[i], name);
    return remedies;
}

/* Other errors. */

static void add_standards(GPtrArray *remedies, const char *const *standards, const char *why)
{
    for (; *standards; standards++) {
        g_autoptr(GPtrArray) one = draft_new(); /* in one draft they would replace each other */
        draft_add(one, "std", *standards, "%s", why);
        g_ptr_array_extend_and_steal(remedies, g_steal_pointer(&one));
    }
}

/* As an #include would name it. */
static char *include_name(const char *path, const GPtrArray *draft)
{
    FOR_EACH (const Decision, decision, draft) {
        g_autofree char *folder = path_resolve(decision->value);
        if (g_str_equal(decision->key, "include-directories") && path_is_within(path, folder))
            return path_relative(path, folder);
    }
    return draft_path(path);
}

static int compare_nearness(gconstpointer first, gconstpointer second, gpointer header)
{
    const SurveyedFile *a = *(SurveyedFile *const *)first, *b = *(SurveyedFile *const *)second;
    return (int)path_shared_depth(b->path, header) - (int)path_shared_depth(a->path, header);
}

static bool defines_class(const Outline *outline, const char *name)
{
    FOR_EACH (const ClassOutline, class, outline->classes)
        if (g_str_equal(class->name, name))
            return true;
    return false;
}

/* Returns whether the project has any. */
static bool add_declarers(GPtrArray *remedies, const Survey *survey, const char *name,
                          const char *header, const GPtrArray *draft, const char *why)
{
    g_autoptr(GPtrArray) definers = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FOR_EACH (SurveyedFile, file, survey->files) {
        if (!file->is_header || file->area == AREA_OTHER || g_str_equal(file->path, header))
            continue;
        const Outline *outline = survey_outline(survey, file);
        if (defines_class(outline, name) || strings_contain(outline->macros, name))
            g_ptr_array_add(definers, file);
        else if (strings_contain(outline->names, name))
            g_ptr_array_add(others, file);
    }
    GPtrArray *declarers = definers->len ? definers : others;
    g_ptr_array_sort_with_data(declarers, compare_nearness, (gpointer)header);
    for (guint i = 0; i < MIN(declarers->len, DECLARERS_TRIED); i++) {
        g_autofree char *include = include_name(((SurveyedFile *)declarers->pdata[i])->path, draft);
        draft_add(remedies, "include", include, "%s", why);
    }
    return declarers->len > 0;
}

/* The NAME=VALUE that a build file gives the compiler, or NULL. */
static char *definition_in_build(const Survey *survey, const char *macro)
{
    g_autofree char *pattern =
        g_strdup_printf("(?m)^[^#\\n]*?(?:-D|[\\s(\"])(%s=[\\w:.]+)[\\s)\"']", macro);
    FOR_EACH (const SurveyedFile, file, survey->files) {
        g_autoptr(GString) text =
            file->area == AREA_OWN && names_a_build_file(strrchr(file->path, '/') + 1)
                ? source_text(file->path)
                : NULL;
        char *definition = text && strstr(text->str, macro) ? capture(pattern, text->str) : NULL;
        if (definition)
            return definition;
    }
    return NULL;
}

static void add_definition(GPtrArray *remedies, const Survey *survey, const char *name,
                           bool is_export_macro)
{
    if (!g_regex_match_simple("^[A-Z][A-Z0-9_]+$", name, G_REGEX_RAW, 0))
        return;
    g_autofree char *definition = definition_in_build(survey, name);
    g_autofree char *empty = g_strconcat(name, "=", NULL);
    if (definition)
        draft_add(remedies, "define", definition, "The headers need it, and the build has it.");
    else if (is_export_macro || g_regex_match_simple("(API|EXPORTS?)$", name, G_REGEX_RAW, 0))
        draft_add(remedies, "define", empty, "An export macro that no header defines.");
}

/* The header of the standard library that has this name, or NULL. */
static char *standard_header_for(const char *name)
{
    static const char *const homes[][2] = {
        {"(shared|unique|weak)_ptr|make_(shared|unique)|enable_shared_from_this", "memory"},
        {"u?int(\\d+|ptr|max)_t", "cstdint"},
        {"size_t|ptrdiff_t|nullptr_t|byte", "cstddef"},
        {"function|reference_wrapper", "functional"},
        {"pair|move|forward", "utility"},
        {"numeric_limits", "limits"},
        {"[io]?stringstream", "sstream"},
        {"\\w+_error|invalid_argument|out_of_range", "stdexcept"},
        {"min|max|sort|find(_if)?|copy|fill|transform|(all|any|none)_of", "algorithm"},
        {"is_\\w+|enable_if(_t)?|decay(_t)?", "type_traits"},
        {"assert", "cassert"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
        g_autofree char *whole = g_strdup_printf("^(%s)$", homes[i][0]);
        if (g_regex_match_simple(whole, name, G_REGEX_RAW, 0))
            return g_strdup(homes[i][1]);
    }
    g_autoptr(GPtrArray) folders = system_folders();
    FOR_EACH (const char, folder, folders) {
        g_autofree char *file = g_build_filename(folder, name, NULL);
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
            return g_strdup(name);
    }
    return NULL;
}

/* The name that the compiler missed, or NULL. */
static char *unknown_name_of(const Diagnostic *error)
{
    if (strstr(error->message, "identifier 'std'"))
        return capture("std::(\\w+)", error->source_line);
    char *name = capture("(?:unknown (?:type|template) name|undeclared identifier"
                         "|no (?:template|type|member) named|undefined template|incomplete type"
                         "|incomplete \\w+ type) '(?:const )?(?:\\w+::)*(?:basic_)?(\\w+)",
                         error->message);
    if (name || !error->source_line || error->caret_column < 1 ||
        error->caret_column > g_utf8_strlen(error->source_line, -1))
        return name;
    return capture("^(\\w+)",
                   g_utf8_offset_to_pointer(error->source_line, error->caret_column - 1));
}

/* The project's header that includes most others, and this one among them. */
static const SurveyedFile *umbrella_of(const Survey *survey, const char *header)
{
    const SurveyedFile *umbrella = NULL;
    FOR_EACH (SurveyedFile, file, survey->files) {
        if (!file->is_header || file->area != AREA_OWN || g_str_equal(file->path, header))
            continue;
        const GPtrArray *includes = survey_outline(survey, file)->includes;
        FOR_EACH (const char, name, includes) {
            g_autofree char *ending = g_strconcat("/", name, NULL);
            if (g_str_has_suffix(header, ending) &&
                (!umbrella || includes->len > umbrella->outline->includes->len))
                umbrella = file;
        }
    }
    return umbrella;
}

GPtrArray *remedies_for_error(const Survey *survey, const Diagnostic *error, const char *header,
                              const GPtrArray *draft)
{
    static const char *const newer[] = {"c++20", "c++2b", NULL};
    static const char *const older[] = {"c++14", "c++11", NULL};
    static const char *const next[] = {"c++20", NULL};
    GPtrArray *remedies = draft_new();
    g_autofree char *file =
        g_path_get_basename(error->location.file ? error->location.file : header);
    g_autofree char *why = g_strdup_printf("Otherwise %s has an error: %s", file, error->message);

    g_autoptr(GPtrArray) no_flags = strings_new();
    g_autofree char *hint = hint_for(error, no_flags);
    bool blames_standard = hint && strstr(hint, "--std");
    if (blames_standard)
        add_standards(remedies, strstr(hint, "earlier --std") ? older : newer, why);

    g_autofree char *macro = capture("pass -D(\\w+)=$", hint);
    g_autofree char *name = macro ? g_strdup(macro) : unknown_name_of(error);
    bool is_standard =
        name && (strstr(error->message, "'std'") || strstr(error->message, "'std::"));
    if (name && (is_standard || !add_declarers(remedies, survey, name, header, draft, why))) {
        g_autofree char *include = standard_header_for(name);
        if (include)
            draft_add(remedies, "include", include, "%s", why);
        else
            add_definition(remedies, survey, name, macro != NULL);
    }
    const SurveyedFile *umbrella = umbrella_of(survey, header);
    g_autofree char *include = umbrella ? include_name(umbrella->path, draft) : NULL;
    if (include)
        draft_add(remedies, "include", include, "%s", why);
    if (!blames_standard)
        add_standards(remedies, next, why);
    return remedies;
}
