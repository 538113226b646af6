#include "analysis/diff/constants.h"

#include <string.h>

#include "analysis/default_values.h"
#include "model/names.h"

typedef struct {
    const EntityPair *pair;
    bool is_old;
    char *change;
} Search;

/* A function, a type or a template has no value to ask for. */
static UseResult try_constant(const EntityPair *pair, const char *name, const char *rest)
{
    char next = rest[strspn(rest, " ")];
    return next && strchr("({<", next) && !g_str_has_prefix(rest + strspn(rest, " "), "<<")
               ? NO_RESULT
               : try_use(pair, "decltype(%s)", name);
}

static char *value_in(const TypeResult *result, const char *name)
{
    return result->synonym ? g_strdup_printf("%.*s%s", (int)(name_last_part(name) - name), name,
                                             result->synonym)
                           : g_strdup(result->value);
}

static char *replace_constant(const char *name, const char *rest, void *data)
{
    const Search *search = data;
    UseResult result = try_constant(search->pair, name, rest);
    /* Without the old headers, an enumerator is still taken to mean what it did. */
    bool has_old_value = result.old->is_known || !result.new->synonym;
    return value_in(search->is_old && has_old_value ? result.old : result.new, name);
}

char *constants_evaluate(const EntityPair *pair, const char *expression, bool is_old)
{
    return names_rewrite(expression, replace_constant, &(Search){pair, is_old, NULL});
}

static bool is_same_value(const EntityPair *pair, UseResult constant, const char *before,
                          const char *after)
{
    if (same_tokens(before, after))
        return true;
    if (constant.new->synonym) /* another name for the value may have been put first */
        return g_strcmp0(try_constant(pair, before, "").new->synonym, constant.new->synonym) == 0;
    const Renaming *renaming = pair->comparison->renaming;
    const Type *type = type_take(renaming_of_old(renaming, constant.old->meaning));
    g_autofree char *old_value = renaming_of_old(renaming, before);
    g_autofree char *new_value = renaming_of_new(renaming, after);
    g_autofree char *first = default_key(old_value, type, type);
    g_autofree char *second = default_key(new_value, type, type);
    return g_str_equal(first, second);
}

static char *note_change(const char *name, const char *rest, void *data)
{
    Search *search = data;
    UseResult constant = try_constant(search->pair, name, rest);
    g_autofree char *before = value_in(constant.old, name);
    g_autofree char *after = value_in(constant.new, name);
    if (before && after && !is_same_value(search->pair, constant, before, after) && !search->change)
        search->change = g_strdup_printf("%s changed from %s to %s", name, before, after);
    return NULL;
}

char *constants_describe_change(const EntityPair *pair, const char *old_expression)
{
    Search search = {.pair = pair};
    g_free(names_rewrite(old_expression, note_change, &search));
    return search.change;
}
