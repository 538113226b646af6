#include "python/opaque_classes.h"

#include "model/type.h"
#include "python/trial.h"
#include "support/arrays.h"

typedef struct {
    GHashTable *given, *taken; /* string sets of classes' names */
} Traffic;

static void note_pointer(GHashTable *names, const Type *type, const GPtrArray *traits)
{
    if (type->kind == TYPE_POINTER && type->inner->kind == TYPE_NAMED &&
        strings_contain(traits, TRAIT_INCOMPLETE) && !strings_contain(traits, TRAIT_INACCESSIBLE))
        string_set_add(names, type_value_text(type->inner));
}

static void note_functions(const Traffic *traffic, const GPtrArray *functions)
{
    FOR_EACH (const Function, function, functions) {
        if (function->name && !method_is_conversion(function))
            note_pointer(traffic->given, function->canonical_return_type, function->traits);
        FOR_EACH (const Variable, argument, function->args) {
            const Type *type = argument->canonical_type;
            note_pointer(traffic->taken, type, argument->traits);
            if (type->inner && !type->inner->is_const)
                note_pointer(traffic->given, type->inner, argument->traits);
        }
    }
}

/* A function of the same name may hide a C struct, which the bindings then couldn't name. */
static bool is_never_defined(Trial *trial, const char *name)
{
    return trial_ask(trial, NULL, name, TRIAL_WORKS, "typedef ::%s *T;", name) == TRIAL_WORKS &&
           trial_ask(trial, NULL, name, TRIAL_FAILS, "(void)sizeof(%s);", name) == TRIAL_FAILS;
}

void opaque_classes_find(BoundTypes *bound_types)
{
    const Inventory *inventory = bound_types->catalog->inventory;
    g_autoptr(GHashTable) given = string_set_new(), taken = string_set_new();
    Traffic traffic = {given, taken};
    FOR_EACH (const PythonClass, class, bound_types->classes) {
        note_functions(&traffic, class->cpp->constructors);
        note_functions(&traffic, class->cpp->methods);
    }
    FOR_EACH (const Record, record, inventory->document->records)
        note_functions(&traffic, record->functions);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(given), (GCompareFunc)g_strcmp0);
    for (const GList *item = names; item; item = item->next) {
        const char *name = item->data;
        if (g_hash_table_contains(taken, name) && !inventory_describes(inventory, name) &&
            !bound_types_find(bound_types, name) && !bound_types_excludes(bound_types, name) &&
            is_never_defined(bound_types->options.trial, name))
            string_set_add(bound_types->opaque, name);
    }
}
