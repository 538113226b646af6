#include "cli/stored_matches.h"

#include "analysis/respelling.h"
#include "model/header_result.h"
#include "model/names.h"
#include "model/patterns.h"
#include "support/arrays.h"

typedef bool Matcher(const char *value, const char *name, const GPtrArray *inline_namespaces);

/* With no compiler to look it up, a value may leave out any scope. */
static bool names_it(const char *value, const char *name, const GPtrArray *inline_namespaces)
{
    g_autofree char *first = spelling_normal(value);
    g_autofree char *second = spelling_normal(name);
    return pattern_matches(value, name, inline_namespaces) || spellings_alike(first, second);
}

static void add_matches(GHashTable *matched, const Inventory *inventory, const char *option,
                        const GPtrArray *values, const GPtrArray *names, Matcher *matches)
{
    FOR_EACH (const char, value, values) {
        FOR_EACH (const char, name, names) {
            g_autoptr(GPtrArray) inline_namespaces = inventory_inline_namespaces(inventory, name);
            if (matches(value, name, inline_namespaces)) {
                g_hash_table_add(matched, option_text(option, value));
                break;
            }
        }
    }
}

static void add_keys(GPtrArray *names, GHashTable *table)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, table);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        g_ptr_array_add(names, name);
}

GHashTable *stored_matches(const Inventory *inventory, const ReadOptions *options)
{
    GHashTable *matched = string_set_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    add_keys(names, inventory->class_named);
    add_keys(names, inventory->alias_named);
    add_matches(matched, inventory, "--class", options->classes, names, names_it);

    add_keys(names, inventory->overloads_named);
    add_keys(names, inventory->constant_named);
    add_keys(names, inventory->enum_named);
    add_matches(matched, inventory, "--api", options->apis, names, namespace_holds);

    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    add_keys(functions, inventory->overloads_named);
    const GPtrArray *groups[] = {inventory->op_classes, inventory->classes};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        FOR_EACH (const Class, class, groups[i])
            FOR_EACH (const Function, method, class->methods)
                if (*name_function_arguments(method->name))
                    g_ptr_array_add(functions, method->qualified_name);
    add_matches(matched, inventory, "--template", options->templates, functions, names_it);
    return matched;
}
