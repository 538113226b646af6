#include "analysis/search.h"

#include <string.h>

#include "model/names.h"
#include "model/patterns.h"
#include "model/recorded.h"
#include "model/type.h"
#include "support/arrays.h"
#include "support/text.h"

/* Whether the pattern matches the whole name, or all that follows one of its "::". */
static bool name_matches(const char *pattern, const char *name, bool from_global_scope)
{
    if (g_pattern_match_simple(pattern, name))
        return true;
    for (const char *at = name; !from_global_scope && (at = strstr(at, "::")); at++)
        if (g_pattern_match_simple(pattern, at + strlen("::")))
            return true;
    return false;
}

/* A const that the pattern leaves out is no difference. */
static bool type_matches(const Type *pattern, const Type *type, bool from_global_scope)
{
    if (pattern->kind != type->kind || (pattern->is_const && !type->is_const))
        return false;
    if (pattern->kind == TYPE_NAMED ? !name_matches(pattern->name, type->name, from_global_scope)
                                    : !g_str_equal(pattern->name, type->name))
        return false;
    for (guint i = 0; pattern->arguments && i < pattern->arguments->len; i++)
        if (!type->arguments || i == type->arguments->len ||
            !type_matches(pattern->arguments->pdata[i], type->arguments->pdata[i], false))
            return false;
    return !pattern->inner || type_matches(pattern->inner, type->inner, from_global_scope);
}

/* What was asked for, parsed once. */
typedef struct {
    Type type;
    bool from_global_scope;
    GHashTable *targets; /* the classes and enums that it names through an alias */
} Wanted;

static void wanted_free(Wanted *wanted)
{
    g_hash_table_unref(wanted->targets);
    g_free(wanted);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wanted, wanted_free)

static bool is_wanted(const Wanted *wanted, const Type *type)
{
    return type_matches(&wanted->type, type, wanted->from_global_scope) ||
           (g_hash_table_size(wanted->targets) &&
            g_hash_table_contains(wanted->targets, type_value_text(type)));
}

static bool is_wanted_name(const Wanted *wanted, const char *qualified_name)
{
    return is_wanted(wanted, type_parse(qualified_name));
}

static Type parse_wanted(const char *text, bool is_type)
{
    const Type *type = type_parse(text);
    /* In a type, "float *" is a pointer. */
    bool is_glob = type->kind == TYPE_OPAQUE || (!is_type && is_wildcard(text));
    return is_glob ? (Type){TYPE_NAMED, .name = (char *)text + strspn(text, ":")} : *type;
}

static Wanted *wanted_new(const char *text, bool is_type, const Inventory *inventory)
{
    Wanted *wanted = g_new(Wanted, 1);
    *wanted = (Wanted){parse_wanted(text, is_type), g_str_has_prefix(text, "::"),
                       g_hash_table_new(g_str_hash, g_str_equal)};
    /* Shape and Strides may both stand for one std::vector, and whoever asks means one of them. */
    FOR_EACH (const Alias, alias, inventory->aliases)
        if (!g_str_has_prefix(alias->target, "std::") &&
            type_matches(&wanted->type, type_parse(alias->qualified_name),
                         wanted->from_global_scope))
            g_hash_table_add(wanted->targets, alias->target);
    return wanted;
}

static GPtrArray *wanted_list(const GPtrArray *texts, bool are_types, const Inventory *inventory)
{
    GPtrArray *list = ARRAY_OF(wanted_free);
    FOR_EACH (const char, text, texts)
        g_ptr_array_add(list, wanted_new(text, are_types, inventory));
    return list;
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

static bool takes(const Class *op, const Wanted *wanted)
{
    g_autoptr(GPtrArray) makers = class_makers(op);
    FOR_EACH (const Function, maker, makers)
        FOR_EACH (const Variable, argument, maker->args)
            if (holds(argument->type, wanted) || holds(argument->canonical_type, wanted))
                return true;
    return false;
}

static bool derives_from(const Class *op, const Wanted *wanted)
{
    FOR_EACH (const Ancestor, ancestor, op->ancestors)
        if (is_wanted_name(wanted, ancestor->name))
            return true;
    /* A minimal document has only this. */
    return *op->base_class && is_wanted_name(wanted, op->base_class);
}

static bool passes_all(const Class *op, const GPtrArray *list,
                       bool (*passes)(const Class *, const Wanted *))
{
    FOR_EACH (const Wanted, wanted, list)
        if (!passes(op, wanted))
            return false;
    return true;
}

static void add_others(Matches *matches, const Wanted *name, const Inventory *inventory)
{
    FOR_EACH (Class, class, inventory->classes)
        if (is_wanted_name(name, class->qualified_name))
            g_ptr_array_add(matches->classes, class);
    FOR_EACH (Enum, enumeration, inventory->enums)
        if (is_wanted_name(name, enumeration->qualified_name))
            g_ptr_array_add(matches->enums, enumeration);
    FOR_EACH (Alias, alias, inventory->aliases)
        if (!inventory_describes(inventory, alias->target) &&
            is_wanted_name(name, alias->qualified_name))
            g_ptr_array_add(matches->aliases, alias);
    FOR_EACH (Skipped, skipped, inventory->skipped_classes)
        if (!inventory_describes(inventory, skipped->qualified_name) &&
            is_wanted_name(name, skipped->qualified_name))
            g_ptr_array_add(matches->skipped, skipped);
}

Matches query_run(const Query *query, const Inventory *inventory)
{
    Matches matches = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    g_autoptr(Wanted) name = wanted_new(query->pattern, false, inventory);
    g_autoptr(GPtrArray) types = wanted_list(query->takes, true, inventory);
    g_autoptr(GPtrArray) bases = wanted_list(query->derived_from, false, inventory);
    FOR_EACH (Class, op, inventory->op_classes)
        if (is_wanted_name(name, op->qualified_name) && passes_all(op, types, takes) &&
            passes_all(op, bases, derives_from))
            g_ptr_array_add(matches.classes, op);
    if (!matches.classes->len && !types->len && !bases->len)
        add_others(&matches, name, inventory);
    return matches;
}

guint matches_count(const Matches *matches)
{
    return matches->classes->len + matches->enums->len + matches->aliases->len +
           matches->skipped->len;
}

void matches_clear(Matches *matches)
{
    g_ptr_array_unref(matches->classes);
    g_ptr_array_unref(matches->enums);
    g_ptr_array_unref(matches->aliases);
    g_ptr_array_unref(matches->skipped);
}

const char *query_nearest_name(const char *pattern, const Inventory *inventory)
{
    g_autofree char *typed = g_ascii_strdown(name_last_part(pattern), -1);
    const char *nearest = NULL;
    size_t least = strlen(typed) / 3 + 1;
    const GPtrArray *groups[] = {inventory->op_classes, inventory->classes};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        FOR_EACH (const Class, class, groups[i]) {
            g_autofree char *name = g_ascii_strdown(class->name, -1);
            size_t distance = text_distance(typed, name);
            if (distance < least) {
                least = distance;
                nearest = class->qualified_name;
            }
        }
    return nearest;
}
