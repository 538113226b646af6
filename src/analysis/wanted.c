#include "analysis/wanted.h"

#include <string.h>

#include "model/names.h"
#include "model/patterns.h"
#include "support/arrays.h"

struct Wanted {
    const Inventory *inventory;
    char *given;
    const char *text; /* that, less a leading "::" */
    Type type;
    bool from_global_scope;
    GHashTable *targets; /* the classes and enums that it names through an alias */
};

void wanted_free(Wanted *wanted)
{
    g_hash_table_unref(wanted->targets);
    g_free(wanted->given);
    g_free(wanted);
}

/* Whether the pattern matches the whole name, or all that follows one of its "::". */
static bool spelling_matches(const char *pattern, const char *name, bool from_global_scope)
{
    if (g_pattern_match_simple(pattern, name))
        return true;
    for (const char *at = name; !from_global_scope && (at = strstr(at, "::")); at++)
        if (g_pattern_match_simple(pattern, at + strlen("::")))
            return true;
    return false;
}

static bool name_matches(const Inventory *inventory, const char *pattern, const char *name,
                         bool from_global_scope)
{
    g_autoptr(GPtrArray) around = inventory_inline_namespaces(inventory, name);
    g_autoptr(GPtrArray) spellings = name_spellings(name, around);
    FOR_EACH (const char, spelling, spellings)
        if (spelling_matches(pattern, spelling, from_global_scope))
            return true;
    return false;
}

/* A const that the pattern leaves out is no difference. */
static bool type_matches(const Inventory *inventory, const Type *pattern, const Type *type,
                         bool from_global_scope)
{
    if (pattern->kind != type->kind || (pattern->is_const && !type->is_const))
        return false;
    if (pattern->kind == TYPE_NAMED
            ? !name_matches(inventory, pattern->name, type->name, from_global_scope)
            : !g_str_equal(pattern->name, type->name))
        return false;
    for (guint i = 0; pattern->arguments && i < pattern->arguments->len; i++)
        if (!type->arguments || i == type->arguments->len ||
            !type_matches(inventory, pattern->arguments->pdata[i], type->arguments->pdata[i],
                          false))
            return false;
    return !pattern->inner ||
           type_matches(inventory, pattern->inner, type->inner, from_global_scope);
}

static bool is_wanted(const Wanted *wanted, const Type *type)
{
    return type_matches(wanted->inventory, &wanted->type, type, wanted->from_global_scope) ||
           (g_hash_table_size(wanted->targets) &&
            g_hash_table_contains(wanted->targets, type_value_text(type)));
}

bool wanted_matches_name(const Wanted *wanted, const char *qualified_name)
{
    return is_wanted(wanted, type_parse(qualified_name));
}

/* An operator's name is no type, so this goes by the text. */
bool wanted_matches_function(const Wanted *wanted, const char *name)
{
    g_autofree char *template = g_strndup(name, (size_t)(name_function_arguments(name) - name));
    return name_matches(wanted->inventory, wanted->text, name, wanted->from_global_scope) ||
           name_matches(wanted->inventory, wanted->text, template, wanted->from_global_scope);
}

static Type parse_wanted(const char *text, bool is_type)
{
    const Type *type = type_parse(text);
    /* In a type, "float *" is a pointer. */
    bool is_glob = type->kind == TYPE_OPAQUE || (!is_type && is_wildcard(text));
    return is_glob ? (Type){TYPE_NAMED, .name = (char *)text + strspn(text, ":")} : *type;
}

Wanted *wanted_new(const char *given, bool is_type, const Inventory *inventory)
{
    Wanted *wanted = g_new(Wanted, 1);
    char *text = g_strstrip(g_strdup(given));
    *wanted = (Wanted){inventory,
                       text,
                       text + strspn(text, ":"),
                       parse_wanted(text, is_type),
                       g_str_has_prefix(text, "::"),
                       g_hash_table_new(g_str_hash, g_str_equal)};
    /* Shape and Strides may both stand for one std::vector, and whoever asks means one of them. */
    FOR_EACH (const Alias, alias, inventory->aliases)
        if (!g_str_has_prefix(alias->target, "std::") &&
            type_matches(inventory, &wanted->type, type_parse(alias->qualified_name),
                         wanted->from_global_scope))
            g_hash_table_add(wanted->targets, alias->target);
    return wanted;
}

GPtrArray *wanted_list(const GPtrArray *texts, bool are_types, const Inventory *inventory)
{
    GPtrArray *list = ARRAY_OF(wanted_free);
    FOR_EACH (const char, text, texts)
        g_ptr_array_add(list, wanted_new(text, are_types, inventory));
    return list;
}

GPtrArray *wanted_types(const char *list, const Inventory *inventory)
{
    g_autofree char *instance = g_strdup_printf("list<%s>", list);
    g_autoptr(GPtrArray) texts = name_arguments(instance);
    if (!texts->len)
        strings_add(texts, list);
    return wanted_list(texts, true, inventory);
}

static bool holds(const Type *type, const Wanted *wanted)
{
    if (!type)
        return false;
    FOR_EACH (const Type, argument, type->arguments)
        if (holds(argument, wanted))
            return true;
    return is_wanted(wanted, type) || holds(type->inner, wanted);
}

bool wanted_all_taken(const Function *function, const GPtrArray *types)
{
    FOR_EACH (const Wanted, wanted, types) {
        int missing = 0;
        FOR_EACH (const Wanted, other, types)
            missing += g_str_equal(other->text, wanted->text);
        FOR_EACH (const Variable, argument, function->args)
            missing -= holds(argument->type, wanted) || holds(argument->canonical_type, wanted);
        if (missing > 0)
            return false;
    }
    return true;
}
