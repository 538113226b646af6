#include "flags/flag_set.h"

#include <string.h>

#include "support/arrays.h"

static bool is_opaque_flag(const char *flag)
{
    static const char *const prefixes[] = {
        "@",        "-include-pch", "-imacros",    "-ivfsoverlay", "-fmodule",
        "--config", "-F",           "-iframework", "-Wp,-include", "-Xpreprocessor"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(flag, prefixes[i]))
            return true;
    return strstr(flag, "__DATE__") || strstr(flag, "__TIME") || strstr(flag, "__has_include");
}

/* The file of an -include in any of its spellings, or NULL. Moves `*at` to the last word of it. */
static const char *take_forced(const GPtrArray *flags, guint *at)
{
    const char *const *words = (const char *const *)flags->pdata + *at;
    guint left = flags->len - *at;
    if (left >= 4 && g_str_equal(words[0], "-Xclang") && g_str_equal(words[1], "-include") &&
        g_str_equal(words[2], "-Xclang"))
        return flags->pdata[*at += 3];
    if (left >= 2 && (g_str_equal(*words, "-include") || g_str_equal(*words, "--include")))
        return flags->pdata[++*at];
    if (g_str_has_prefix(*words, "--include="))
        return *words + strlen("--include=");
    bool is_joined = g_str_has_prefix(*words, "-include") && (*words)[strlen("-include")] != '-';
    return is_joined ? *words + strlen("-include") : NULL;
}

void flags_separate_forced(const GPtrArray *all, GPtrArray *others, GPtrArray *forced)
{
    for (guint i = 0; i < all->len; i++) {
        const char *file = take_forced(all, &i);
        strings_add(file ? forced : others, file ? file : all->pdata[i]);
    }
}

FlagSet *flag_set_new(const GPtrArray *flags, GError **error)
{
    g_autofree char *resource_dir = toolchain_resource_dir(error);
    if (!resource_dir)
        return NULL;
    FlagSet *flag_set = g_new0(FlagSet, 1);
    flag_set->flags = strings_new();
    flag_set->forced = strings_new();
    strings_add(flag_set->flags, "-std=c++17");
    g_ptr_array_add(flag_set->flags, g_strconcat("-resource-dir=", resource_dir, NULL));
    flags_separate_forced(flags, flag_set->flags, flag_set->forced);
    FOR_EACH (const char, flag, flags)
        flag_set->is_opaque |= is_opaque_flag(flag);
    return flag_set;
}

void flag_set_free(FlagSet *flag_set)
{
    g_ptr_array_unref(flag_set->flags);
    g_ptr_array_unref(flag_set->forced);
    search_path_clear(&flag_set->search);
    g_free(flag_set);
}

GPtrArray *flag_set_search(const FlagSet *flag_set, const char *name, bool angled,
                           const char *includer)
{
    GPtrArray *candidates = strings_new();
    if (g_path_is_absolute(name)) {
        strings_add(candidates, name);
        return candidates;
    }
    if (!angled) {
        g_autofree char *folder = g_path_get_dirname(includer);
        g_ptr_array_add(candidates, g_build_filename(folder, name, NULL));
    }
    const GPtrArray *folders = flag_set->search.folders;
    for (guint i = angled ? flag_set->search.first_angled : 0; i < folders->len; i++)
        g_ptr_array_add(candidates, g_build_filename(folders->pdata[i], name, NULL));
    return candidates;
}

/* A compiler that was queried has its own folders among the flags too: those of the C++ library,
 * and the others after -idirafter. */
bool flag_set_names_folder(const FlagSet *flag_set, const char *folder)
{
    const char *previous = "";
    FOR_EACH (const char, flag, flag_set->flags) {
        if (g_str_has_suffix(flag, folder) && !g_str_equal(previous, "-idirafter"))
            return !strstr(folder, "/c++/");
        previous = flag;
    }
    return false;
}
