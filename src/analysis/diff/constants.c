#include "analysis/diff/constants.h"

#include <string.h>

#include "analysis/default_values.h"
#include "analysis/respelling.h"
#include "model/names.h"
#include "support/arrays.h"

/* A default may name a constant through an alias or a subclass, and the constant may have moved. So
 * failing its whole name, the last part will do. */
static const NamedValue *find_constant(const Variable *variable, const char *name)
{
    const NamedValue *namesake = NULL;
    FOR_EACH (const NamedValue, constant, variable->default_constants) {
        if (g_str_equal(constant->qualified_name, name))
            return constant;
        if (g_str_equal(name_last_part(constant->qualified_name), name_last_part(name)))
            namesake = constant;
    }
    return namesake;
}

/* An enumerator is among its own synonyms. NULL for any other constant. */
static GStrv synonyms_of(const NamedValue *constant)
{
    g_auto(GStrv) names = g_strsplit(constant->value, SYNONYM_SEPARATOR, -1);
    return g_strv_contains((const char *const *)names, name_last_part(constant->qualified_name))
               ? g_steal_pointer(&names)
               : NULL;
}

static char *value_of(const NamedValue *constant)
{
    g_auto(GStrv) synonyms = synonyms_of(constant);
    g_autofree char *scope = name_scope(constant->qualified_name);
    return synonyms ? name_join(scope, *synonyms) : g_strdup(constant->value);
}

static char *replace_constant(const char *name, G_GNUC_UNUSED const char *rest, void *variable)
{
    const NamedValue *constant = find_constant(variable, name);
    return constant ? value_of(constant) : NULL;
}

char *constants_evaluate(const Variable *variable, const char *expression)
{
    return names_rewrite(expression, replace_constant, (void *)variable);
}

/* An object's value begins with its type. Versions of libclang qualify the rest differently. */
static bool is_same_value(const Renaming *renaming, const NamedValue *old, const NamedValue *new)
{
    g_auto(GStrv) old_synonyms = synonyms_of(old);
    g_auto(GStrv) new_synonyms = synonyms_of(new);
    if (old_synonyms && new_synonyms) /* another name for the value may have been put first */
        return g_strv_contains((const char *const *)new_synonyms, *old_synonyms);
    g_autofree char *before = renaming_of_old(renaming, old->value);
    g_autofree char *after = renaming_of_new(renaming, new->value);
    size_t length = strcspn(before, "({");
    const Type *type = type_take(before[length] ? g_strndup(before, length) : g_strdup("double"));
    g_autofree char *first = default_key(before, type, type);
    g_autofree char *second = default_key(after, type, type);
    return spellings_alike(first, second);
}

char *constants_describe_change(const Comparison *comparison, const Variable *old,
                                const Variable *new)
{
    FOR_EACH (const NamedValue, before, old->default_constants) {
        const NamedValue *after = find_constant(new, before->qualified_name);
        if (!after || g_str_equal(before->value, after->value) ||
            is_same_value(comparison->renaming, before, after))
            continue;
        g_autofree char *from = value_of(before);
        g_autofree char *to = value_of(after);
        return g_strdup_printf("%s changed from %s to %s", before->qualified_name, from, to);
    }
    return NULL;
}
