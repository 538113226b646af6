#include "analysis/diff/sameness.h"

#include "analysis/diff/python_calls.h"

static bool is_same_type(const EntityPair *pair, const Type *old, const Type *new)
{
    const Renaming *renaming = pair->comparison->renaming;
    return old == new && (!old || renaming_of_old_type(renaming, pair->home, old) ==
                                      renaming_of_new_type(renaming, new));
}

static bool is_same_argument(const EntityPair *pair, const Variable *old, const Variable *new)
{
    return old->type == new->type &&is_same_type(pair, old->canonical_type, new->canonical_type) &&
           g_str_equal(old->arg_name, new->arg_name) &&
           g_str_equal(old->alt_arg_name, new->alt_arg_name) &&
           old->traits->len == new->traits->len &&
           old->has_default ==
               new->has_default &&g_str_equal(old->default_text, new->default_text) &&
           g_strcmp0(old->qualified_default, new->qualified_default) == 0 &&
           g_strcmp0(old->default_value.text, new->default_value.text) == 0 &&
           !old->default_constants->len;
}

static bool is_same_function(const EntityPair *pair, const Function *old, const Function *new)
{
    bool is_same =
        old->args->len == new->args->len && old->is_explicit == new->is_explicit &&
        old->variadic == new->variadic && old->deprecated == new->deprecated &&
        old->is_static == new->is_static && old->is_const == new->is_const &&
        old->ref_qualifier == new->ref_qualifier &&is_same_type(pair, old->canonical_return_type,
                                                                new->canonical_return_type);
    for (guint i = 0; is_same && i < old->args->len; i++)
        is_same = is_same_argument(pair, old->args->pdata[i], new->args->pdata[i]);
    return is_same;
}

bool functions_are_the_same(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new)
{
    const Comparison *comparison = pair->comparison;
    bool are_same = !pair->results && !comparison->as_written &&
                    !g_hash_table_size(comparison->enum_changes) && old && new &&
                    old->len == new->len;
    if (are_same && old->len &&
        ((const Function *)old->pdata[0])->name) /* a new one may be uncallable */
        are_same = !namesakes_of(pair, false, old->pdata[0]).unlisted;
    for (guint i = 0; are_same && i < old->len; i++)
        are_same = is_same_function(pair, old->pdata[i], new->pdata[i]) &&
                   python_binds_both_or_neither(comparison, old->pdata[i], new->pdata[i]);
    return are_same;
}
