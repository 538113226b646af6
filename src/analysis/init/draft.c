#include "analysis/init/draft.h"

#include <string.h>

#include "support/arrays.h"
#include "support/paths.h"

static void decision_clear(Decision *decision)
{
    g_free(decision->value);
    g_free(decision->why);
}

static void decision_unref(Decision *decision)
{
    g_rc_box_release_full(decision, (GDestroyNotify)decision_clear);
}

GPtrArray *draft_new(void)
{
    return ARRAY_OF(decision_unref);
}

GPtrArray *draft_copy(const GPtrArray *draft)
{
    GPtrArray *copy = draft_new();
    FOR_EACH (Decision, decision, draft)
        g_ptr_array_add(copy, g_rc_box_acquire(decision));
    return copy;
}

const Decision *draft_find(const GPtrArray *draft, const char *key, const char *value)
{
    const Decision *found = NULL;
    FOR_EACH (const Decision, decision, draft)
        if (g_str_equal(decision->key, key) && (!value || g_str_equal(decision->value, value)))
            found = decision;
    return found;
}

void draft_remove(GPtrArray *draft, const char *key, const char *value)
{
    for (const Decision *found; (found = draft_find(draft, key, value));)
        g_ptr_array_remove(draft, (gpointer)found);
}

void draft_adopt(GPtrArray *draft, Decision *decision)
{
    if (draft_find(draft, decision->key, decision->value))
        return;
    if (g_str_equal(decision->key, "std"))
        draft_remove(draft, "std", NULL);
    g_ptr_array_add(draft, g_rc_box_acquire(decision));
}

void draft_add(GPtrArray *draft, const char *key, const char *value, const char *why, ...)
{
    va_list values;
    va_start(values, why);
    Decision *decision = g_rc_box_new(Decision);
    *decision = (Decision){key, g_strdup(value), g_strdup_vprintf(why, values)};
    va_end(values);
    draft_adopt(draft, decision);
    decision_unref(decision);
}

char *draft_path(const char *path)
{
    g_autofree char *here = path_resolve(".");
    if (!path_is_within(path, here))
        return g_strdup(path);
    if (g_str_equal(path, here))
        return g_strdup(".");
    g_autofree char *relative = path_relative(path, here);
    /* These would mean a list, standard input, or quoting. */
    return g_strconcat(strchr("@-\"'", *relative) ? "./" : "", relative, NULL);
}

static char *as_pattern(const char *text)
{
    g_autoptr(GRegex) special = g_regex_new("[*?[\\\\]", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(special, text, -1, 0, "\\\\\\0", 0, NULL);
}

void draft_exclude(GPtrArray *draft, const char *path, const char *why)
{
    g_autofree char *name = draft_path(path);
    g_autofree char *pattern = as_pattern(name);
    draft_add(draft, "exclude", pattern, "%s", why);
}

void draft_exclude_ending(GPtrArray *draft, const char *folder, const char *unless_after,
                          const char *ending, const char *why)
{
    g_autofree char *name = draft_path(folder);
    g_autofree char *start = as_pattern(name);
    g_autofree char *end = as_pattern(ending);
    g_autofree char *pattern = *unless_after
                                   ? g_strdup_printf("%s/*[!%s]%s", start, unless_after, end)
                                   : g_strconcat(start, "/*", end, NULL);
    draft_add(draft, "exclude", pattern, "%s", why);
}
