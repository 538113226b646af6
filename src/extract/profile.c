#include "extract/profile.h"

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

static void take_flags(Profile *profile, const GPtrArray *flags)
{
    for (guint i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];
        profile->is_opaque |= is_opaque_flag(flag);
        if ((g_str_equal(flag, "-include") || g_str_equal(flag, "--include")) && i + 1 < flags->len)
            strings_add(profile->forced, flags->pdata[++i]);
        else if (g_str_has_prefix(flag, "--include="))
            strings_add(profile->forced, flag + strlen("--include="));
        else if (g_str_has_prefix(flag, "-include") && flag[strlen("-include")] != '-')
            strings_add(profile->forced, flag + strlen("-include"));
        else
            strings_add(profile->flags, flag);
    }
}

Profile *profile_new(const GPtrArray *flags, GError **error)
{
    g_autofree char *resource_dir = toolchain_resource_dir(error);
    if (!resource_dir)
        return NULL;
    Profile *profile = g_new0(Profile, 1);
    profile->flags = strings_new();
    profile->forced = strings_new();
    strings_add(profile->flags, "-std=c++17");
    g_ptr_array_add(profile->flags, g_strconcat("-resource-dir=", resource_dir, NULL));
    take_flags(profile, flags);
    if (!toolchain_search_path(profile->flags, &profile->search, error))
        g_clear_pointer(&profile, profile_free);
    return profile;
}

void profile_free(Profile *profile)
{
    g_ptr_array_unref(profile->flags);
    g_ptr_array_unref(profile->forced);
    g_clear_pointer(&profile->search.folders, g_ptr_array_unref);
    g_free(profile);
}

GPtrArray *profile_candidates(const Profile *profile, const char *name, bool angled,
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
    const GPtrArray *folders = profile->search.folders;
    for (guint i = angled ? profile->search.first_angled : 0; i < folders->len; i++)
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
