#include "flags/flag_set.h"

#include <string.h>

#include "support/arrays.h"
#include "support/paths.h"

static bool is_opaque_flag(const char *flag)
{
    static const char *const prefixes[] = {"@",        "-include-pch", "-imacros", "-ivfsoverlay",
                                           "-fmodule", "--config",     "-F",       "-iframework"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(flag, prefixes[i]))
            return true;
    return strstr(flag, "__DATE__") || strstr(flag, "__TIME") || strstr(flag, "__has_include");
}

static void take_flags(FlagSet *flag_set, const GPtrArray *flags)
{
    for (guint i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];
        flag_set->is_opaque |= is_opaque_flag(flag);
        if ((g_str_equal(flag, "-include") || g_str_equal(flag, "--include")) && i + 1 < flags->len)
            strings_add(flag_set->forced, flags->pdata[++i]);
        else if (g_str_has_prefix(flag, "--include="))
            strings_add(flag_set->forced, flag + strlen("--include="));
        else if (g_str_has_prefix(flag, "-include") && flag[strlen("-include")] != '-')
            strings_add(flag_set->forced, flag + strlen("-include"));
        else
            strings_add(flag_set->flags, flag);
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
    take_flags(flag_set, flags);
    if (!toolchain_search_path(flag_set->flags, &flag_set->search, error))
        g_clear_pointer(&flag_set, flag_set_free);
    return flag_set;
}

void flag_set_free(FlagSet *flag_set)
{
    g_ptr_array_unref(flag_set->flags);
    g_ptr_array_unref(flag_set->forced);
    g_clear_pointer(&flag_set->search.folders, g_ptr_array_unref);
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

char *profile_stub_path(guint depth)
{
    g_autofree char *folder = path_resolve(".");
    g_autofree char *name = g_strdup_printf(".opextract-stub-%u.cpp", depth);
    return g_build_filename(folder, name, NULL);
}

void stub_add_include(GString *stub, const char *path)
{
    g_string_append_printf(stub, strchr(path, '"') ? "#include <%s>\n" : "#include \"%s\"\n", path);
}
