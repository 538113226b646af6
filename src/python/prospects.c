#include "python/prospects.h"

#include "model/naming.h"
#include "python/members.h"
#include "python/operators.h"
#include "support/arrays.h"
#include "support/text.h"

void prospect_clear(Prospect *prospect)
{
    remedy_clear(&prospect->remedy);
    g_clear_pointer(&prospect->reason, g_free);
}

Function *prospect_find(const PythonModule *module, const char *qualified_name)
{
    g_autofree char *statement = g_strdup_printf("auto address = &%s;", qualified_name);
    return trial_callee(module->bound_types->options.trial, qualified_name, statement);
}

/* An operator's instance has no name of its own, so it competes with the class's others. */
static GPtrArray *with_rivals(const Class *class, Function *function)
{
    GPtrArray *functions = g_ptr_array_new();
    const GPtrArray *methods = class && function_is_operator(function) ? class->methods : NULL;
    FOR_EACH (Function, method, methods)
        if (function_is_operator(method) && operator_sign(method) == operator_sign(function))
            g_ptr_array_add(functions, method);
    g_ptr_array_add(functions, function);
    return functions;
}

/* Binds it as if it were recorded, in a scope that is thrown away. */
static void plan_aside(const PythonModule *module, const Class *class, Function *function,
                       GPtrArray *omissions)
{
    function->role = class ? ROLE_METHOD : ROLE_FREE;
    function->scope = class;
    g_autoptr(GHashTable) naming = naming_rules_new();
    naming_apply_to_function(function, naming);

    guint operand = 0;
    const PythonClass *owner = class ? bound_types_find(module->bound_types, class->qualified_name)
                                     : operator_owner(module->bound_types, function, &operand);
    g_autoptr(GHashTable) taken = string_set_new();
    g_autoptr(GPtrArray) functions = with_rivals(class, function);
    g_autoptr(GPtrArray) methods = ARRAY_OF(method_free);
    methods_add(&(Binding){module, owner, omissions, NULL}, &(Scope){.taken = taken}, functions,
                methods);
}

Prospect prospect_of(const PythonModule *module, const Class *class, Function *function,
                     const char *option)
{
    if (!function || (class && !bound_types_find(module->bound_types, class->qualified_name)))
        return (Prospect){.kind = PROSPECT_NONE};
    g_autoptr(GPtrArray) omissions = ARRAY_OF(omission_free);
    plan_aside(module, class, function, omissions);
    g_autofree char *name = function_full_name(class, function);
    FOR_EACH (Omission, omission, omissions) {
        Remedy *more = &omission->remedy;
        if (!g_str_equal(omission->name, name) || !g_str_equal(omission->outcome, LEFT_OUT) ||
            (more->options && !*more->options))
            continue;
        Remedy remedy = {more->options ? g_strjoin(" ", option, more->options, NULL) : NULL,
                         g_steal_pointer(&more->advice), more->is_blind};
        return remedy.options
                   ? (Prospect){PROSPECT_NEEDS_MORE, remedy, NULL}
                   : (Prospect){PROSPECT_LEFT_OUT, remedy, g_steal_pointer(&omission->reason)};
    }
    return (Prospect){PROSPECT_BOUND, {.options = g_strdup(option)}, NULL};
}

void prospect_check(const PythonModule *module, Omission *omission)
{
    const char *name = omission->name;
    g_autofree char *option = remedy_for_namespace_of(name);
    Prospect prospect = prospect_of(module, NULL, prospect_find(module, name), option);
    if (prospect.kind == PROSPECT_NONE)
        return;
    remedy_clear(&omission->remedy);
    omission->remedy = prospect.remedy;
    text_replace(&omission->reason, prospect.reason ? prospect.reason : g_strdup(UNRECORDED));
}
