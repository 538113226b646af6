#include "python/synthesized.h"

#include "support/arrays.h"
#include "support/text.h"

Function *synthesized_function(const Binding *binding, const char *name, const char *result,
                               bool is_const)
{
    Function *function = function_new();
    function->name = g_strdup(name);
    function->return_type = function->canonical_return_type = result ? type_parse(result) : NULL;
    function->doc = g_strdup("");
    function->deprecation_message = g_strdup("");
    function->role = name ? ROLE_METHOD : ROLE_CONSTRUCTOR;
    function->is_const = is_const;
    function->is_explicit = true;
    g_ptr_array_add(binding->synthesized, function);
    return function;
}

bool binding_made_up(const Binding *binding, const Function *function)
{
    return binding->synthesized && g_ptr_array_find(binding->synthesized, function, NULL);
}

Variable *synthesized_argument(Function *function, const char *name, const char *type,
                               const char *canonical_type)
{
    Variable *argument = variable_new();
    argument->name = g_strdup(name);
    argument->arg_name = g_strdup(name);
    argument->alt_arg_name = g_strdup(name);
    argument->type = type_parse(type);
    argument->canonical_type = type_parse(canonical_type);
    argument->doc = g_strdup("");
    g_ptr_array_add(function->args, argument);
    return argument;
}

Variable *synthesized_argument_like(Function *function, const char *name, const Variable *model)
{
    Variable *argument = synthesized_argument(function, name, model->type->spelling,
                                              model->canonical_type->spelling);
    strings_extend(argument->callback_args, model->callback_args);
    text_replace(&argument->doc, g_strdup(model->doc));
    strings_extend(argument->traits, model->traits);
    return argument;
}

void synthesized_describe_as(Function *function, const Function *model)
{
    text_replace(&function->doc, g_strdup(model->doc));
    text_replace(&function->deprecation_message, g_strdup(model->deprecation_message));
    function->deprecated = model->deprecated;
}
