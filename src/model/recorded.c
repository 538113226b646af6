#include "model/recorded.h"

#include <string.h>

#include "support/arrays.h"

typedef struct {
    GPtrArray *steps;       /* Step, in the order that they are taken */
    GHashTable *reached[2]; /* the names that have a step, by is_argument */
} Walk;

static void add_step(Walk *walk, Step step)
{
    if (!g_hash_table_contains(walk->reached[true], step.name) &&
        g_hash_table_add(walk->reached[step.is_argument], (gpointer)step.name))
        g_ptr_array_add(walk->steps, g_memdup2(&step, sizeof step));
}

static void add_needs(Walk *walk, const Candidate *class, const Step *step)
{
    bool is_argument = step && step->is_argument;
    FOR_EACH (const char, name, class->base_classes)
        add_step(walk, (Step){name, step, is_argument});
    FOR_EACH (const char, name, class->argument_classes)
        add_step(walk, (Step){name, step, true});
    if (is_argument)
        FOR_EACH (const char, name, class->field_classes)
            add_step(walk, (Step){name, step, true});
}

void recorded_walk(const GPtrArray *ops, const GPtrArray *choices, ClassFinder *find, void *data)
{
    g_autoptr(GPtrArray) steps = ARRAY_OF(g_free);
    g_autoptr(GHashTable) bases = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) arguments = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    Walk walk = {steps, {bases, arguments}};
    FOR_EACH (const Choice, choice, choices)
        add_step(&walk, (Step){choice->name, NULL, true});
    FOR_EACH (const Candidate, op, ops)
        add_needs(&walk, op, NULL);
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (!g_hash_table_contains(found, step->name))
            g_hash_table_insert(found, (gpointer)step->name, (gpointer)find(data, step));
        const Candidate *class = g_hash_table_lookup(found, step->name);
        if (class)
            add_needs(&walk, class, step);
    }
}

bool is_wildcard(const char *pattern)
{
    return strchr(pattern, '*') && !strchr(pattern, '<');
}
