#include "model/script_keys.h"

#include <string.h>

#include "model/naming.h"
#include "model/type.h"
#include "support/arrays.h"
#include "support/text.h"

char *derive_arg_type(const void *argument)
{
    const Variable *variable = argument;
    return g_strconcat(variable->type->spelling, variable->canonical_type->inner ? "" : "&", NULL);
}

char *derive_full_args(const void *constructor)
{
    const Function *function = constructor;
    g_autoptr(GPtrArray) types = strings_new();
    FOR_EACH (const Variable, argument, function->args)
        g_ptr_array_add(types, derive_arg_type(argument));
    return strings_join(types, ", ");
}

char *derive_display_name(const void *op)
{
    const Class *class = op;
    g_autofree char *signature =
        class->constructors->len ? function_signature(class->constructors->pdata[0]) : g_strdup("");
    return g_strdup_printf("%s(%s)", class->name, signature);
}

static void fill_if_empty(char **field, const char *value)
{
    if (!**field)
        text_replace(field, g_strdup(value));
}

static void complete_argument(Variable *argument, bool minimal)
{
    if (minimal)
        fill_if_empty(&argument->name, argument->arg_name);
    if (!*argument->type->spelling) {
        /* The '&' that arg_type adds to a by-value type has no space before it. */
        const char *type = argument->arg_type;
        bool added = !argument->is_ref && g_str_has_suffix(type, "&") &&
                     !g_str_has_suffix(type, "&&") && !g_str_has_suffix(type, " &");
        argument->type = type_take(g_strndup(type, strlen(type) - added));
    }
    if (!*argument->canonical_type->spelling)
        argument->canonical_type = argument->type;
}

void complete_from_script_keys(Record *record)
{
    FOR_EACH (Class, op, record->ops) {
        fill_if_empty(&op->qualified_name, op->name);
        fill_if_empty(&op->location.file, op->file);
        FOR_EACH (const Function, constructor, op->constructors)
            FOR_EACH (Variable, argument, constructor->args)
                complete_argument(argument, record->format_version == 0);
    }
}
