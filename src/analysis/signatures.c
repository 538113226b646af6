#include "analysis/signatures.h"

#include "analysis/default_values.h"
#include "analysis/member_text.h"
#include "analysis/respelling.h"
#include "model/names.h"
#include "model/naming.h"
#include "model/type.h"
#include "support/arrays.h"

#include <string.h>

static Parameter *add_parameter(Signature *signature, Parameter parameter)
{
    Parameter *added = g_memdup2(&parameter, sizeof parameter);
    if (added->canonical_type == added->type)
        added->canonical_type = NULL;
    g_ptr_array_add(signature->parameters, added);
    return added;
}

static const Type *canonical_type_of(const Parameter *parameter)
{
    return parameter->canonical_type ? parameter->canonical_type : parameter->type;
}

static char *key_of(const Parameter *parameter, const char *expression)
{
    return default_key(expression, parameter->type, canonical_type_of(parameter));
}

static const char *value_or_text(const Parameter *parameter)
{
    return parameter->value ? parameter->value : parameter->default_text;
}

static bool have_one_key(const Parameter *a, const char *a_text, const Parameter *b,
                         const char *b_text)
{
    g_autofree char *first = key_of(a, a_text);
    g_autofree char *second = key_of(b, b_text);
    return g_str_equal(first, second);
}

/* Callers know an enumerator by its name, and not by its number. */
static void add_value(Parameter *parameter, const Variable *argument, const Inventory *inventory)
{
    g_autoptr(GPtrArray) enumerators = default_enumerators(argument, inventory);
    if (enumerators->len) {
        parameter->enumerators = strings_copy(enumerators);
        if (!strings_contain(enumerators, name_last_part(parameter->default_text)))
            parameter->value = g_strdup(enumerators->pdata[0]);
        return;
    }
    g_autofree char *value = constant_text(argument->default_value);
    if (value && !have_one_key(parameter, value, parameter, parameter->default_text))
        parameter->value = g_steal_pointer(&value);
}

static Signature *signature_of(const Function *maker, const Inventory *inventory)
{
    Signature *signature = signature_new();
    FOR_EACH (const Variable, argument, maker->args) {
        Parameter *parameter = add_parameter(
            signature, (Parameter){g_strdup(argument_effective_name(argument)), argument->type,
                                   argument->canonical_type,
                                   .default_text = g_strdup(argument_default(argument))});
        if (inventory && parameter->default_text)
            add_value(parameter, argument, inventory);
    }
    if (maker->variadic)
        add_parameter(signature, (Parameter){g_strdup(""), .type = type_parse("...")});
    if (maker->role == ROLE_BUILDER)
        signature->builder = g_strdup(maker->name);
    if (maker->role == ROLE_FREE) {
        signature->return_type = maker->return_type;
        if (maker->canonical_return_type != maker->return_type)
            signature->canonical_return_type = maker->canonical_return_type;
    }
    return signature;
}

void signatures_add(GPtrArray *signatures, const GPtrArray *makers, const Inventory *inventory)
{
    FOR_EACH (const Function, maker, makers)
        if (maker->role != ROLE_FACTORY)
            g_ptr_array_add(signatures, signature_of(maker, inventory));
}

/* Text. */

char *signature_text(const Signature *signature)
{
    g_autoptr(GPtrArray) texts = strings_new();
    FOR_EACH (const Parameter, parameter, signature->parameters) {
        const char *type = parameter->type->spelling;
        /* An unnamed argument is named after its type, which would give "int int". */
        const char *name =
            g_str_equal(parameter->name, type_value_text(parameter->type)) ? "" : parameter->name;
        bool joined = !*name || g_str_has_suffix(type, "&") || g_str_has_suffix(type, "*");
        g_ptr_array_add(
            texts, g_strconcat(type, joined ? "" : " ", name,
                               parameter->default_text ? " = " : NULL, parameter->default_text,
                               parameter->value ? " /* " : NULL, parameter->value, " */", NULL));
    }
    g_autofree char *list = strings_join(texts, ", ");
    const Type *result = signature->return_type;
    return g_strdup_printf("%s(%s)%s%s", signature->builder ? signature->builder : "", list,
                           result ? " -> " : "", result ? result->spelling : "");
}

/* The plain spelling. */

static char *plain_text(GHashTable *inline_namespaces, const char *text)
{
    return text ? plain_spelling(inline_namespaces, text) : NULL;
}

static const Type *plain_type(GHashTable *inline_namespaces, const Type *type)
{
    return type ? type_take(plain_spelling(inline_namespaces, type->spelling)) : NULL;
}

/* A name that was invented from the type has its namespaces too, and may end in a number. */
static char *plain_name(const Parameter *parameter, const Type *plain, const char *library)
{
    g_autofree char *invented =
        plain == parameter->type ? NULL : naming_from_type(parameter->type->spelling, library);
    if (!invented || !g_str_has_prefix(parameter->name, invented))
        return g_strdup(parameter->name);
    g_autofree char *stem = naming_from_type(plain->spelling, library);
    return g_strconcat(stem, parameter->name + strlen(invented), NULL);
}

static Signature *plain_signature(const Signature *signature, GHashTable *namespaces,
                                  const char *library)
{
    Signature *plain = signature_new();
    plain->builder = g_strdup(signature->builder);
    plain->return_type = plain_type(namespaces, signature->return_type);
    const Type *canonical = plain_type(namespaces, signature->canonical_return_type);
    plain->canonical_return_type = canonical == plain->return_type ? NULL : canonical;
    FOR_EACH (const Parameter, each, signature->parameters) {
        const Type *type = plain_type(namespaces, each->type);
        add_parameter(plain,
                      (Parameter){plain_name(each, type, library), type,
                                  plain_type(namespaces, each->canonical_type),
                                  plain_text(namespaces, each->default_text), g_strdup(each->value),
                                  each->enumerators ? g_ptr_array_ref(each->enumerators) : NULL});
    }
    return plain;
}

RegistryEntry *registry_entry_plain(const RegistryEntry *entry, GHashTable *inline_namespaces)
{
    RegistryEntry *plain = registry_entry_new();
    plain->qualified_name = plain_spelling(inline_namespaces, entry->qualified_name);
    g_autofree char *library = name_outermost_scope(entry->qualified_name);
    plain->removed = entry->removed;
    plain->minimal = entry->minimal;
    FOR_EACH (const Signature, signature, entry->signatures)
        g_ptr_array_add(plain->signatures, plain_signature(signature, inline_namespaces, library));
    return plain;
}

/* Comparing. */

static void append_type(GString *key, const Type *type)
{
    g_autofree char *tokens = spelling_normal(type_value_text(type));
    g_string_append_printf(key, "%d; %s ;", (int)type_passing(type), tokens);
}

static char *signature_key(const Signature *signature, DefaultsKey defaults)
{
    GString *key = g_string_append_c(g_string_new(signature->builder), '(');
    FOR_EACH (const Parameter, parameter, signature->parameters) {
        g_string_append_printf(key, "%s/", parameter->name);
        append_type(key, canonical_type_of(parameter));
        const char *text = parameter->default_text;
        g_autofree char *value =
            text && defaults != DEFAULTS_LEFT_OUT
                ? key_of(parameter, defaults == DEFAULTS_BY_VALUE ? value_or_text(parameter) : text)
                : NULL;
        g_string_append_printf(key, "%s %s ,", text ? "=" : "", value ? value : "");
    }
    if (signature->return_type)
        append_type(key, signature->canonical_return_type ? signature->canonical_return_type
                                                          : signature->return_type);
    return g_string_free(key, FALSE);
}

char *registry_entry_key(const RegistryEntry *entry, DefaultsKey defaults)
{
    /* Renaming Pool renames Pool::Mode too. Spaces set off every token in a key. */
    g_autofree char *name = spelling_normal(entry->qualified_name);
    g_autofree char *own_name = g_strconcat(" ", name, " ", NULL);
    g_autoptr(GPtrArray) keys = strings_new();
    FOR_EACH (const Signature, signature, entry->signatures) {
        g_autofree char *text = signature_key(signature, defaults);
        GString *key = g_string_new(text);
        g_string_replace(key, own_name, " @ ", 0);
        g_ptr_array_add(keys, g_string_free(key, FALSE));
    }
    strings_sort(keys);
    return strings_join(keys, "\n");
}

char *op_signatures_key(const Class *op)
{
    g_autoptr(RegistryEntry) entry = registry_entry_new();
    g_autoptr(GPtrArray) makers = class_makers(op);
    entry->qualified_name = g_strdup(op->qualified_name);
    signatures_add(entry->signatures, makers, NULL);
    return registry_entry_key(entry, DEFAULTS_BY_TEXT);
}

static bool same_default(const Parameter *stored, const Parameter *current)
{
    const char *before = value_or_text(stored);
    if (current->enumerators ? strings_contain(current->enumerators, name_last_part(before))
                             : have_one_key(stored, before, current, value_or_text(current)))
        return true;
    return !(stored->value && current->value) &&
           have_one_key(stored, stored->default_text, current, current->default_text);
}

/* The two have one key, less their defaults. */
static bool same_defaults(const Signature *stored, const Signature *current)
{
    if (stored->parameters->len != current->parameters->len)
        return false;
    for (guint i = 0; i < stored->parameters->len; i++) {
        const Parameter *before = stored->parameters->pdata[i];
        const Parameter *after = current->parameters->pdata[i];
        if (before->default_text && after->default_text && !same_default(before, after))
            return false;
    }
    return true;
}

const Signature **signatures_match(const RegistryEntry *stored, const RegistryEntry *current)
{
    g_autoptr(GHashTable) unclaimed = groups_new();
    FOR_EACH (Signature, signature, current->signatures) {
        g_autofree char *key = signature_key(signature, DEFAULTS_LEFT_OUT);
        groups_add(unclaimed, key, signature);
    }
    const Signature **partners = g_new0(const Signature *, stored->signatures->len + 1);
    for (guint i = 0; i < stored->signatures->len; i++) {
        const Signature *signature = stored->signatures->pdata[i];
        g_autofree char *key = signature_key(signature, DEFAULTS_LEFT_OUT);
        GPtrArray *alike = g_hash_table_lookup(unclaimed, key);
        for (guint j = 0; alike && j < alike->len && !partners[i]; j++)
            if (same_defaults(signature, alike->pdata[j]))
                partners[i] = g_ptr_array_remove_index(alike, j);
    }
    return partners;
}
