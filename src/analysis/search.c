#include "analysis/search.h"

#include <string.h>

#include "analysis/inherited_members.h"
#include "analysis/outline.h"
#include "analysis/wanted.h"
#include "analysis/wrappers.h"
#include "model/names.h"
#include "support/arrays.h"
#include "support/text.h"

/* For a method, the lists are one. */
static GPtrArray *wanted_signatures(const Query *query, const Inventory *inventory)
{
    GPtrArray *signatures = ARRAY_OF(g_ptr_array_unref);
    if (query->method)
        g_ptr_array_add(signatures, ARRAY_OF(wanted_free));
    FOR_EACH (const char, list, query->takes) {
        if (query->method)
            g_ptr_array_extend_and_steal(signatures->pdata[0], wanted_types(list, inventory));
        else
            g_ptr_array_add(signatures, wanted_types(list, inventory));
    }
    return signatures;
}

static bool derives_from(const Class *class, const Wanted *wanted)
{
    FOR_EACH (const Ancestor, ancestor, class->ancestors)
        if (wanted_matches_name(wanted, ancestor->name))
            return true;
    /* A minimal document has only this. */
    return *class_main_base(class) && wanted_matches_name(wanted, class_main_base(class));
}

typedef struct {
    const Inventory *inventory;
    const char *pattern;
    const Wanted *name, *method;
    const GPtrArray *signatures; /* an array of Wanted for each list of types */
    const GPtrArray *bases;      /* Wanted */
    GHashTable *wrappers;        /* by op */
} Filter;

/* Each list may go to another of them. */
static bool makers_take(const GPtrArray *makers, const GPtrArray *signatures)
{
    FOR_EACH (const GPtrArray, types, signatures) {
        bool is_taken = false;
        FOR_EACH (const Function, maker, makers)
            is_taken = is_taken || wanted_all_taken(maker, types);
        if (!is_taken)
            return false;
    }
    return true;
}

static bool note_methods(Matches *matches, const Class *class, const Filter *filter)
{
    bool has_one = false;
    g_autoptr(GPtrArray) methods = callable_methods(filter->inventory, class);
    FOR_EACH (Function, method, methods) {
        if (wanted_matches_function(filter->method, method->name) &&
            wanted_all_taken(method, filter->signatures->pdata[0])) {
            g_hash_table_add(matches->methods, method);
            has_one = true;
        }
    }
    return has_one;
}

static void filter_class(Matches *matches, Class *class, const Filter *filter)
{
    FOR_EACH (const Wanted, base, filter->bases)
        if (!derives_from(class, base))
            return;
    g_autoptr(GPtrArray) makers = class_makers(class);
    if (filter->method ? note_methods(matches, class, filter)
                       : makers_take(makers, filter->signatures))
        g_ptr_array_add(matches->classes, class);
}

static void try_class(Matches *matches, Class *class, const Filter *filter)
{
    bool is_named = wanted_matches_name(filter->name, class->qualified_name);
    const GPtrArray *wrappers = g_hash_table_lookup(filter->wrappers, class->qualified_name);
    FOR_EACH (const char, wrapper, wrappers)
        is_named = is_named || wanted_matches_name(filter->name, wrapper);
    if (is_named)
        filter_class(matches, class, filter);
}

static void try_labels(Matches *matches, Class *class, const Filter *filter)
{
    bool is_named = false;
    g_autoptr(GPtrArray) labels = outline_labels(class);
    FOR_EACH (const char, label, labels)
        is_named = is_named || g_pattern_match_simple(filter->pattern, label);
    if (is_named)
        filter_class(matches, class, filter);
}

static void try_function(Matches *matches, GPtrArray *overloads, const Filter *filter)
{
    const Function *first = overloads->pdata[0];
    if (!filter->method && !filter->bases->len &&
        wanted_matches_function(filter->name, first->qualified_name) &&
        makers_take(overloads, filter->signatures))
        g_ptr_array_add(matches->functions, overloads);
}

static void add_by_name(Matches *matches, const Wanted *name, const Inventory *inventory)
{
    FOR_EACH (Variable, constant, inventory->constants)
        if (wanted_matches_name(name, constant->qualified_name))
            g_ptr_array_add(matches->constants, constant);
    FOR_EACH (Enum, enumeration, inventory->enums)
        if (wanted_matches_name(name, enumeration->qualified_name))
            g_ptr_array_add(matches->enums, enumeration);
    FOR_EACH (Alias, alias, inventory->aliases)
        if (!inventory_describes(inventory, alias->target) &&
            wanted_matches_name(name, alias->qualified_name))
            g_ptr_array_add(matches->aliases, alias);
    FOR_EACH (Skipped, skipped, inventory->skipped_classes)
        if (!inventory_describes(inventory, skipped->qualified_name) &&
            wanted_matches_name(name, skipped->qualified_name))
            g_ptr_array_add(matches->skipped, skipped);
    FOR_EACH (Skipped, skipped, inventory->skipped_others)
        if (!g_hash_table_contains(inventory->overloads_named, skipped->qualified_name) &&
            wanted_matches_function(name, skipped->qualified_name))
            g_ptr_array_add(matches->skipped, skipped);
}

bool query_has_filters(const Query *query)
{
    return query->method || query->takes->len || query->derived_from->len;
}

Matches query_run(const Query *query, const Inventory *inventory)
{
    Matches matches = {g_ptr_array_new(),           g_ptr_array_new(), g_ptr_array_new(),
                       g_ptr_array_new(),           g_ptr_array_new(), g_ptr_array_new(),
                       g_hash_table_new(NULL, NULL)};
    g_autoptr(Wanted) name = wanted_new(query->pattern, false, inventory);
    g_autoptr(Wanted) method = query->method ? wanted_new(query->method, false, inventory) : NULL;
    g_autoptr(GPtrArray) signatures = wanted_signatures(query, inventory);
    g_autoptr(GPtrArray) bases = wanted_list(query->derived_from, false, inventory);
    g_autoptr(GHashTable) wrappers = wrappers_by_op(inventory);
    Filter filter = {inventory, query->pattern, name, method, signatures, bases, wrappers};
    FOR_EACH (const Op, op, inventory->ops) {
        if (op->class)
            try_class(&matches, op->class, &filter);
        else
            try_function(&matches, op->makers, &filter);
    }
    if (!matches_count(&matches) && !(query_has_filters(query) && inventory->ops->len)) {
        FOR_EACH (Class, class, inventory->classes)
            try_class(&matches, class, &filter);
        FOR_EACH (GPtrArray, overloads, inventory->overload_sets)
            try_function(&matches, overloads, &filter);
        if (!query_has_filters(query))
            add_by_name(&matches, name, inventory);
    }
    /* Last, as a constant may be any text, and names are surer. */
    if (!matches_count(&matches))
        FOR_EACH (Class, class, inventory->op_classes)
            try_labels(&matches, class, &filter);
    return matches;
}

guint matches_count(const Matches *matches)
{
    return matches->classes->len + matches->functions->len + matches->constants->len +
           matches->enums->len + matches->aliases->len + matches->skipped->len;
}

void matches_clear(Matches *matches)
{
    g_ptr_array_unref(matches->classes);
    g_ptr_array_unref(matches->functions);
    g_ptr_array_unref(matches->constants);
    g_ptr_array_unref(matches->enums);
    g_ptr_array_unref(matches->aliases);
    g_ptr_array_unref(matches->skipped);
    g_hash_table_unref(matches->methods);
}

typedef struct {
    const char *typed; /* in lower case */
    const char *qualified_name;
    size_t distance;
} Nearest;

static void try_name(Nearest *nearest, const char *name, const char *qualified_name)
{
    g_autofree char *folded = g_ascii_strdown(name, -1);
    folded[strchr(nearest->typed, '<') ? strlen(folded) : strcspn(folded, "<")] = '\0';
    size_t distance = text_distance(nearest->typed, folded);
    if (distance < nearest->distance)
        *nearest = (Nearest){nearest->typed, qualified_name, distance};
}

const char *query_nearest_name(const char *pattern, const Inventory *inventory)
{
    g_autofree char *typed = g_ascii_strdown(name_last_part(pattern), -1);
    Nearest nearest = {typed, NULL, strlen(typed) / 3 + 1};
    FOR_EACH (const Op, op, inventory->ops)
        try_name(&nearest, op->name, op->qualified_name);
    g_autoptr(GHashTable) wrappers_of = wrappers_by_op(inventory);
    FOR_EACH (const Class, op, inventory->op_classes) {
        const GPtrArray *wrappers = g_hash_table_lookup(wrappers_of, op->qualified_name);
        FOR_EACH (const char, wrapper, wrappers)
            try_name(&nearest, name_last_part(wrapper), wrapper);
        g_autoptr(GPtrArray) labels = outline_labels(op);
        FOR_EACH (const char, label, labels)
            try_name(&nearest, label, label);
    }
    FOR_EACH (const Class, class, inventory->classes)
        try_name(&nearest, class->name, class->qualified_name);
    FOR_EACH (const Function, function, inventory->functions)
        try_name(&nearest, function->name, function->qualified_name);
    FOR_EACH (const Enum, enumeration, inventory->enums)
        try_name(&nearest, name_last_part(enumeration->qualified_name),
                 enumeration->qualified_name);
    FOR_EACH (const Alias, alias, inventory->aliases)
        try_name(&nearest, name_last_part(alias->qualified_name), alias->qualified_name);
    return nearest.qualified_name;
}
