#include "python/synthesized.h"

#include "support/arrays.h"
#include "support/text.h"

Function *made_up_function(const Binding *binding, const char *name, const char *result)
{
    Function *function = function_new();
    function->name = g_strdup(name);
    function->return_type = g_strdup(result);
    function->canonical_return_type = g_strdup(result);
    function->doc = g_strdup("");
    function->deprecation_message = g_strdup("");
    function->is_explicit = true;
    g_ptr_array_add(binding->made_up, function);
    return function;
}

Variable *made_up_argument(Function *function, const char *name, const char *type,
                           const char *canonical_type)
{
    Variable *argument = variable_new();
    argument->arg_name = g_strdup(name);
    argument->alt_arg_name = g_strdup(name);
    argument->type = g_strdup(type);
    argument->canonical_type = g_strdup(canonical_type);
    argument->doc = g_strdup("");
    g_ptr_array_add(function->args, argument);
    return argument;
}

Variable *made_up_argument_like(Function *function, const char *name, const Variable *model)
{
    Variable *argument = made_up_argument(function, name, model->type, model->canonical_type);
    text_replace(&argument->doc, g_strdup(model->doc));
    strings_extend(argument->traits, model->traits);
    return argument;
}

void made_up_describe_as(Function *function, const Function *model)
{
    text_replace(&function->doc, g_strdup(model->doc));
    text_replace(&function->deprecation_message, g_strdup(model->deprecation_message));
    function->deprecated = model->deprecated;
}
