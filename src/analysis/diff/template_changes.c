/* A function template has no signature in a document, but an example of a call, and that is tried.
 * Without headers, each must still have a namesake that takes as many arguments. */
#include <string.h>

#include "analysis/diff/comparison.h"
#include "model/names.h"
#include "support/arrays.h"

/* Where the parameters begin in "<int>(long)". The template arguments have no parentheses. */
static const char *parameters_in(const char *example)
{
    return example + strcspn(example, "(");
}

/* NULL if they can't be read. */
static const GPtrArray *types_in(const char *example)
{
    const Type *function = type_take(g_strconcat("void ", parameters_in(example), NULL));
    return function->kind == TYPE_FUNCTION ? function->arguments : NULL;
}

static UseResult try_example(const EntityPair *pair, const char *callee, const char *example)
{
    const GPtrArray *types = types_in(example);
    g_autoptr(GPtrArray) values = strings_new();
    FOR_EACH (const Type, type, types)
        g_ptr_array_add(values, g_strdup_printf("std::declval<%s>()", type_text(type)));
    g_autofree char *list = strings_join(values, ", ");
    return types ? try_use(pair, "decltype(%s%.*s(%s))", callee,
                           (int)(parameters_in(example) - example), example, list)
                 : NO_RESULT;
}

static guint count_parameters(const char *example)
{
    const GPtrArray *types = types_in(example);
    return types ? types->len : 0;
}

typedef enum {
    LIKENESS_NONE,
    LIKENESS_ARITY,
    LIKENESS_WHOLE,
} Likeness;

/* One without an example, as in a document of the first release, may be like anything. */
static Likeness find_likeness(const Skipped *old, const GPtrArray *new)
{
    Likeness best = LIKENESS_NONE;
    FOR_EACH (const Skipped, other, new) {
        if (other->reason != REASON_TEMPLATE)
            continue;
        if (!other->example || g_str_equal(other->example, old->example))
            return LIKENESS_WHOLE;
        if (count_parameters(other->example) == count_parameters(old->example))
            best = LIKENESS_ARITY;
    }
    return best;
}

void compare_function_templates(const EntityPair *pair, const char *callee, const GPtrArray *old,
                                const GPtrArray *new)
{
    FOR_EACH (const Skipped, template, old) {
        if (!template->example)
            continue;
        Likeness likeness = find_likeness(template, new);
        /* Without the old headers, an example that fails may always have: a constraint rules int
         * out. */
        if (likeness == LIKENESS_WHOLE && !results_have_old_headers(pair->results))
            continue;
        UseResult result = try_example(pair, callee, template->example);
        if (result.verdict != VERDICT_BROKEN &&
            (result.verdict == VERDICT_COMPILES || likeness != LIKENESS_NONE))
            continue;
        Finding *change = report_change(
            pair, RULE_TEMPLATE_CHANGED, BREAKS_CPP, pair->place,
            "no template takes a call such as %s%s any more",
            pair->old->class ? skipped_member_name(template, pair->old->class) : pair->old->name,
            template->example);
        if (result.verdict == VERDICT_BROKEN)
            change_settle(change, result);
    }
}

/* The rules for methods have said more about it, if a --template names an instance. */
static bool has_broken_instance(const EntityPair *pair, const char *name)
{
    FOR_EACH (const Function, method, pair->old->class->methods)
        if (g_hash_table_contains(pair->comparison->broken, method) &&
            g_str_has_prefix(method->name, name) && method->name[strlen(name)] == '<')
            return true;
    return false;
}

/* Of these a document has only the name. */
static void compare_unlisted(const EntityPair *pair, const Namesakes *old, const Namesakes *new)
{
    const Skipped *first = old->unlisted->pdata[0];
    if (!new->class && !old->methods && first->kind == SKIPPED_METHOD &&
        (first->reason == REASON_RVALUE || first->reason == REASON_INCOMPLETE))
        report_change(pair, RULE_METHOD_REMOVED, BREAKS_CPP, pair->place, "method %s is removed",
                      old->name);
}

/* What a constructor template took implicitly is only a guess from the class's fields, which may
 * have changed, so the compiler must confirm its loss. */
static void compare_conversions(const EntityPair *pair)
{
    FOR_EACH (const char, from, pair->old->class->converts_from) {
        UseResult result =
            try_use(pair, "decltype(std::declval<void (&)(%s)>()(std::declval<%s const &>()))",
                    pair->called, from);
        if (result.verdict == VERDICT_BROKEN) {
            change_settle(report_change(pair, RULE_TEMPLATE_CHANGED, BREAKS_CPP, pair->place,
                                        "it no longer converts from '%s'", from),
                          result);
            return;
        }
    }
}

void compare_member_templates(const EntityPair *pair)
{
    const Comparison *comparison = pair->comparison;
    const Class *after = pair->new->class;
    guint first = comparison->changes->len;
    const GPtrArray *declared = members_declared(comparison->old_members, pair->old->class);
    FOR_EACH (const Namesakes, old, declared) {
        if (!old->unlisted || has_broken_instance(pair, old->name))
            continue;
        bool is_constructor =
            ((const Skipped *)old->unlisted->pdata[0])->kind == SKIPPED_CONSTRUCTOR;
        g_autofree char *name =
            is_constructor ? name_without_arguments(after->name) : g_strdup(old->name);
        const Namesakes *new = members_find(comparison->new_members, after, name);
        g_autofree char *callee =
            is_constructor ? g_strconcat("::new ", pair->called, NULL)
                           : g_strdup_printf("std::declval<%s &>().%s", pair->called, name);
        compare_function_templates(pair, callee, old->unlisted, new->unlisted);
        compare_unlisted(pair, old, new);
    }
    if (first == comparison->changes->len)
        compare_conversions(pair);
}
