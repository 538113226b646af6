#include "analysis/diff/comparison.h"

#include "analysis/respelling.h"
#include "support/arrays.h"
#include "support/text.h"

/* Without a plan, Python is taken to have the classes, as PopART's bindings do. */
static bool was_bound(const Comparison *comparison, const ApiEntity *old)
{
    const BindingPlan *plan = comparison->old_python;
    if (!old || !plan)
        return !old || old->class;
    FOR_EACH (const Function, function, old->overloads)
        if (binding_plan_callable(plan, function))
            return true;
    return old->constant ? binding_plan_field(plan, NULL, old->constant) != NULL
                         : binding_plan_path(plan, old->qualified_name) != NULL;
}

EntityPair entity_pair(Comparison *comparison, const ApiEntity *old, const ApiEntity *new)
{
    const ApiEntity *latest = new ? new : old;
    EntityPair pair = {
        .comparison = comparison,
        .old = old,
        .new = new,
        .place = {latest->location, latest->name, .in_old = !new},
        .home = {old ? old->header : NULL, latest->header},
        .called = old ? renaming_as_called(comparison->renaming, old->qualified_name) : NULL,
        .results = old ? comparison->options.results : NULL,
        .callers = comparison->options.callers,
        .enums_reported = g_hash_table_new(NULL, NULL),
    };
    if (!was_bound(comparison, old))
        pair.callers &= ~BREAKS_PYTHON;
    /* It is there, so it is our spelling that fails: a function hides its name, say. */
    const TypeResult *name = old && old->class ? try_use(&pair, "%s", pair.called).new : NULL;
    if (name && new && name->is_known && !name->compiles)
        pair.results = NULL;
    return pair;
}

void entity_pair_clear(EntityPair *pair)
{
    g_free(pair->called);
    g_hash_table_unref(pair->enums_reported);
}

bool records_protected(const EntityPair *pair)
{
    return pair->old && pair->new && pair->old->class && pair->old->class->forbids &&
           pair->new->class->forbids;
}

EntityPair pair_in_subclass(const EntityPair *pair)
{
    EntityPair within = *pair;
    within.base = pair->called;
    within.called = SUBCLASS;
    within.callers &= BREAKS_CPP;
    return within;
}

Place place_of_variable(const EntityPair *pair, const Variable *variable)
{
    return variable->location.line
               ? (Place){variable->location, .word = *variable->name ? variable->name : NULL}
               : pair->place;
}

Finding *report_change(const EntityPair *pair, RuleId rule, Breaks breaks, Place place,
                       const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *message = g_strdup_vprintf(format, values);
    va_end(values);
    const char *name = (pair->new ? pair->new : pair->old)->qualified_name;
    if (pair->base) {
        rule = RULE_PROTECTED_CHANGED;
        text_replace(&message, g_strconcat("for subclasses, ", message, NULL));
    }
    Finding *change = findings_add(pair->comparison->changes, rule, name, place, "%s", message);
    change->cause = message;
    if (pair->old && !pair->comparison->as_written && !g_str_equal(pair->old->qualified_name, name))
        change->old_subject = pair->old->qualified_name;
    finding_set_breaks(change, breaks & pair->callers);
    return change;
}

void change_set_cause(Finding *change, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    text_replace(&change->cause, g_strdup_vprintf(format, values));
    va_end(values);
}

void change_settle(Finding *change, UseResult result)
{
    if (result.verdict == VERDICT_UNKNOWN)
        return;
    if (result.verdict != VERDICT_BROKEN) {
        finding_set_breaks(change, change->breaks & ~BREAKS_CPP);
        return;
    }
    finding_set_breaks(change, change->breaks | BREAKS_CPP);
    if (!result.code)
        return;
    text_replace(&change->witness, result_witness(result));
    text_replace(&change->witness_error, g_strdup(result.new->error));
}

bool changes_break(const GPtrArray *changes, guint first, Breaks callers, const RuleId *ignored)
{
    for (guint i = first; i < changes->len; i++) {
        const Finding *change = changes->pdata[i];
        const RuleId *rule = ignored;
        while (*rule != RULE_COUNT && change->rule != &rules[*rule])
            rule++;
        if (change->breaks & callers && *rule == RULE_COUNT)
            return true;
    }
    return false;
}

void changes_drop_harmless(GPtrArray *changes, guint first)
{
    for (guint i = changes->len; i-- > first;)
        if (!((const Finding *)changes->pdata[i])->breaks)
            g_ptr_array_remove_index(changes, i);
}

UseResult try_use(const EntityPair *pair, const char *format, ...)
{
    if (!pair->results)
        return NO_RESULT;
    va_list values;
    va_start(values, format);
    g_autofree char *code = g_strdup_vprintf(format, values);
    va_end(values);
    /* A nested class has a member's rights, and by then the subclass is complete. */
    if (pair->base && !code_declares(code))
        text_replace(&code, g_strdup_printf("struct " SUBCLASS " : %s { struct member; }; "
                                            "struct " SUBCLASS "::member { " USE_ALIAS "%s; };",
                                            pair->base, code));
    g_autofree char *called = renaming_as_called(pair->comparison->renaming, code);
    return result_of_use(pair->results, pair->home, called);
}

UseResult try_stand_in_conversion(const Comparison *comparison, const Type *from, const Type *to)
{
    StandIns *stand_ins = comparison->stand_ins;
    const Type *value = stand_in_for(stand_ins, comparison->renaming, from);
    g_autofree char *code = g_strdup_printf(
        "decltype(std::declval<void (&)(%s)>()(std::declval<%s>()))",
        stand_in_for(stand_ins, comparison->renaming, to)->spelling, value->spelling);
    return stand_ins_ask(stand_ins, code);
}

UseResult try_upcast(const EntityPair *pair, const char *ancestor)
{
    return try_use(pair, "decltype(static_cast<%s *>(std::declval<%s *>()))", ancestor,
                   pair->called);
}

void report_deprecation(const EntityPair *pair, Place place, const char *what, const char *advice)
{
    /* A minimal document doesn't say whether it was deprecated already. */
    if (!pair->comparison->as_written)
        report_change(pair, RULE_DEPRECATED, BREAKS_NOTHING, place, "%s is deprecated%s%s", what,
                      *advice ? ": " : "", advice);
}

bool keeps_python_path(const Comparison *comparison, const char *old_name, const char *new_name)
{
    if (!comparison->old_python)
        return true;
    const char *path = binding_plan_path(comparison->old_python, old_name);
    g_autoptr(GPtrArray) names = inventory_other_names(comparison->new, new_name);
    g_ptr_array_add(names, (char *)new_name);
    FOR_EACH (const char, name, names)
        if (g_strcmp0(path, binding_plan_path(comparison->new_python, name)) == 0)
            return true;
    return !path;
}

static const char *python_scope_of(const BindingPlan *plan, const ApiEntity *function)
{
    const Scope *scope = python_module_scope_of(plan->module, function->qualified_name);
    return scope ? scope->path : "";
}

/* An operator is a method of its operand, wherever it is declared. */
bool keeps_python_function(const Comparison *comparison, const ApiEntity *old, const ApiEntity *new)
{
    return !comparison->old_python || name_is_operator(old->name) ||
           (g_str_equal(old->name, new->name) &&
            g_str_equal(python_scope_of(comparison->old_python, old),
                        python_scope_of(comparison->new_python, new)));
}

bool same_tokens(const char *a, const char *b)
{
    if (g_str_equal(a, b))
        return true;
    g_autofree char *first = spelling_normal(a);
    g_autofree char *second = spelling_normal(b);
    return g_str_equal(first, second);
}
