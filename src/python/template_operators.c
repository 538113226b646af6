#include "python/template_operators.h"

#include "model/names.h"
#include "python/operators.h"
#include "python/standard_types.h"
#include "python/synthesized.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

/* A letter for each operand: the Object, an object to Change, or a Number of its elements' type. */
static const char *const forms[][2] = {
    {"-", "O"},  {"+", "OO"},  {"-", "OO"},  {"*", "OO"},  {"/", "OO"},  {"*", "ON"},  {"*", "NO"},
    {"/", "ON"}, {"+=", "CO"}, {"-=", "CO"}, {"*=", "CO"}, {"/=", "CO"}, {"*=", "CN"}, {"/=", "CN"},
};

/* Then any source that has the class has the template too. */
static bool is_declared_beside(const Binding *binding, const char *name)
{
    const Class *class = binding->class->cpp;
    g_autofree char *scope = name_scope(class->qualified_name);
    g_autofree char *qualified = name_join(scope, name);
    const GPtrArray *skipped = g_hash_table_lookup(
        binding->module->bound_types->catalog->inventory->skipped_overloads, qualified);
    FOR_EACH (const Skipped, each, skipped)
        if (each->reason == REASON_TEMPLATE &&
            g_strcmp0(each->location.file, class->location.file) == 0)
            return !bound_types_excludes(binding->module->bound_types, qualified);
    return false;
}

/* NULL unless the compiler finds an operator for such operands. */
static const Function *find_instance(const Binding *binding, const char *name, const char *operands)
{
    const Class *class = binding->class->cpp;
    const Type *element = type_first_argument(class->type);
    g_autoptr(GPtrArray) values = strings_new();
    for (const char *operand = operands; *operand; operand++) {
        if (*operand == 'N' && !(element && scalar_find(element)))
            return NULL;
        g_ptr_array_add(
            values, g_strdup_printf(ASKED_VALUE "<%s%s &>()", *operand == 'C' ? "" : "const ",
                                    *operand == 'N' ? type_text(element) : class->qualified_name));
    }
    g_autofree char *list = strings_join(values, ", ");
    g_autofree char *statement = g_strdup_printf("%s(%s);", name, list);
    g_autofree char *qualified = name_join(class->qualified_name, name);
    return trial_callee(binding->module->bound_types->options.trial, qualified, statement);
}

/* It is called as a hidden friend is, by its bare name. */
static Function *copy_of(const Binding *binding, const Function *instance)
{
    Function *function = synthesized_function(binding, instance->name,
                                              type_text(instance->canonical_return_type), false);
    function->role = ROLE_FREE;
    function->is_hidden_friend = true;
    function->qualified_name = g_strdup(instance->name);
    FOR_EACH (const Variable, argument, instance->args) {
        const char *type = type_text(argument->canonical_type);
        synthesized_argument(function, *argument->name ? argument->name : "other", type, type);
    }
    return function;
}

void template_operators_find(const Binding *binding, GPtrArray *operators)
{
    if (!type_is_instance(binding->class->cpp->type))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *name = g_strconcat("operator", forms[i][0], NULL);
        const Function *instance =
            is_declared_beside(binding, name) ? find_instance(binding, name, forms[i][1]) : NULL;
        guint operand = 0;
        if (instance &&
            operator_owner(binding->module->bound_types, instance, &operand) == binding->class)
            g_ptr_array_add(operators, copy_of(binding, instance));
    }
}
