#include "flags/dialect.h"

#include "flags/memo.h"
#include "support/arrays.h"
#include "clang/parse/toolchain.h"

char *dialect_respell(const char *flag)
{
    GString *spelling = g_string_new(flag);
    if (g_str_has_prefix(flag, "-std=")) {
        g_string_replace(spelling, "++23", "++2b", 1);
        g_string_replace(spelling, "++26", "++2c", 1);
    }
    return g_string_free(spelling, FALSE);
}

static bool libclang_takes(const GPtrArray *flags)
{
    SearchPath search = {0};
    bool taken = toolchain_search_path(flags, &search, NULL);
    search_path_clear(&search);
    return taken;
}

/* A '+' for each flag that libclang takes on top of those before it, and a '-' for any other. */
static char *ask(const GPtrArray *flags, GError **error)
{
    if (!toolchain_start(error))
        return NULL;
    char *verdicts = g_strnfill(flags->len, '+');
    if (libclang_takes(flags))
        return verdicts;
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    for (guint i = 0; i < flags->len; i++) {
        g_ptr_array_add(taken, flags->pdata[i]);
        if (!libclang_takes(taken)) {
            g_ptr_array_remove_index(taken, taken->len - 1);
            verdicts[i] = '-';
        }
    }
    return verdicts;
}

static char *recall_or_ask(const GPtrArray *flags, const char *cache_dir, GError **error)
{
    /* This folder's name holds libclang's version, and finding it doesn't load libclang. */
    char *resource_dir = toolchain_resource_dir(error);
    if (!resource_dir)
        return NULL;
    g_autoptr(GPtrArray) query = strings_copy(flags);
    g_ptr_array_add(query, resource_dir);
    char *verdicts = memo_recall(cache_dir, query);
    if (verdicts)
        return verdicts;
    verdicts = ask(flags, error);
    if (verdicts)
        memo_keep(cache_dir, query, verdicts);
    return verdicts;
}

GPtrArray *dialect_negotiate(const GPtrArray *flags, const char *cache_dir, GPtrArray *refused,
                             GError **error)
{
    /* The target comes first, as it decides which -m flags there are. */
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    FOR_EACH (char, flag, flags)
        if (g_str_has_prefix(flag, "--target="))
            g_ptr_array_add(ordered, flag);
    FOR_EACH (char, flag, flags)
        if (!g_str_has_prefix(flag, "--target="))
            g_ptr_array_add(ordered, flag);
    g_autoptr(GPtrArray) offered = strings_new();
    FOR_EACH (const char, flag, ordered)
        g_ptr_array_add(offered, dialect_respell(flag));
    g_autofree char *verdicts = recall_or_ask(offered, cache_dir, error);
    if (!verdicts)
        return NULL;

    GPtrArray *taken = strings_new();
    for (guint i = 0; i < offered->len; i++) {
        const char *flag = offered->pdata[i];
        if (verdicts[i] == '+') {
            strings_add(taken, flag);
            continue;
        }
        strings_add(refused, ordered->pdata[i]);
        /* For a standard that is newer than libclang, the one before is the nearest. */
        if (g_str_has_prefix(flag, "-std=") && g_str_has_suffix(flag, "++2c"))
            strings_add(taken, g_str_has_prefix(flag, "-std=gnu") ? "-std=gnu++2b" : "-std=c++2b");
    }
    return taken;
}
