#include "analysis/signatures.h"

#include "analysis/default_values.h"
#include "analysis/respelling.h"
#include "model/naming.h"
#include "model/type.h"
#include "support/arrays.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Signature, signature_free)

static void add_parameter(Signature *signature, const char *name, const Type *type,
                          const Type *canonical_type, const char *default_value)
{
    Parameter *parameter = g_new(Parameter, 1);
    *parameter = (Parameter){
        .name = g_strdup(name),
        .type = type,
        .canonical_type = type == canonical_type ? NULL : canonical_type,
        .default_value = g_strdup(default_value),
    };
    g_ptr_array_add(signature->parameters, parameter);
}

static const char *written_default(const Variable *argument)
{
    return argument->has_default ? argument->default_text : NULL;
}

static Signature *signature_of(const Function *constructor,
                               const char *(*default_of)(const Variable *))
{
    Signature *signature = signature_new();
    FOR_EACH (const Variable, argument, constructor->args)
        add_parameter(signature, argument_effective_name(argument), argument->type,
                      argument->canonical_type, default_of(argument));
    if (constructor->variadic)
        add_parameter(signature, "", type_parse("..."), type_parse("..."), NULL);
    return signature;
}

char *signature_text(const Signature *signature)
{
    GString *text = g_string_new("(");
    FOR_EACH (const Parameter, parameter, signature->parameters) {
        const char *type = parameter->type->spelling;
        bool joined =
            !*parameter->name || g_str_has_suffix(type, "&") || g_str_has_suffix(type, "*");
        g_string_append_printf(text, "%s%s%s%s", text->len > 1 ? ", " : "", type, joined ? "" : " ",
                               parameter->name);
        if (parameter->default_value)
            g_string_append_printf(text, " = %s", parameter->default_value);
    }
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

char *constructor_text(const Class *op, const Function *constructor)
{
    g_autoptr(Signature) signature = signature_of(constructor, written_default);
    g_autofree char *text = signature_text(signature);
    return g_strconcat(op->name, text, NULL);
}

RegistryEntry *registry_entry_of(const Class *op)
{
    RegistryEntry *entry = registry_entry_new();
    entry->qualified_name = g_strdup(op->qualified_name);
    FOR_EACH (const Function, constructor, op->constructors)
        g_ptr_array_add(entry->signatures, signature_of(constructor, argument_default));
    return entry;
}

static char *signature_key(const Signature *signature)
{
    GString *key = g_string_new("(");
    FOR_EACH (const Parameter, parameter, signature->parameters) {
        const Type *canonical =
            parameter->canonical_type ? parameter->canonical_type : parameter->type;
        g_autofree char *tokens = spelling_normal(type_value_text(canonical));
        g_autofree char *value = parameter->default_value ? default_key(parameter->default_value,
                                                                        parameter->type, canonical)
                                                          : NULL;
        g_string_append_printf(key, "%s/%d; %s ;%s %s ,", parameter->name,
                               (int)type_passing(canonical), tokens, value ? "=" : "",
                               value ? value : "");
    }
    return g_string_free(key, FALSE);
}

char *registry_entry_key(const RegistryEntry *entry)
{
    /* Renaming Pool renames Pool::Mode too. Spaces set off every token in a key. */
    g_autofree char *name = spelling_normal(entry->qualified_name);
    g_autofree char *own_name = g_strconcat(" ", name, " ", NULL);
    g_autoptr(GPtrArray) keys = strings_new();
    FOR_EACH (const Signature, signature, entry->signatures) {
        g_autofree char *text = signature_key(signature);
        GString *key = g_string_new(text);
        g_string_replace(key, own_name, " @ ", 0);
        g_ptr_array_add(keys, g_string_free(key, FALSE));
    }
    strings_sort(keys);
    return strings_join(keys, "\n");
}

char *op_signatures_key(const Class *op)
{
    g_autoptr(RegistryEntry) entry = registry_entry_of(op);
    return registry_entry_key(entry);
}
