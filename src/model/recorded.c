#include "model/recorded.h"

#include "support/arrays.h"

typedef struct {
    GPtrArray *steps;    /* Step, in the order that they are taken */
    GHashTable *reached; /* name -> a bit for each kind of step that has come to it */
    bool is_whole;
} Walk;

static void add_step(Walk *walk, Step step)
{
    guint kinds = GPOINTER_TO_UINT(g_hash_table_lookup(walk->reached, step.name));
    guint kind = 1U << (step.is_argument + 2 * step.is_outlying);
    if (kinds & kind)
        return;
    g_hash_table_insert(walk->reached, (gpointer)step.name, GUINT_TO_POINTER(kinds | kind));
    g_ptr_array_add(walk->steps, g_memdup2(&step, sizeof step));
}

static void add_related(Walk *walk, const Candidate *class, const Step *step)
{
    bool is_argument = step && step->is_argument, is_outlying = step && step->is_outlying;
    FOR_EACH (const char, name, class->base_classes)
        add_step(walk, (Step){name, step, is_argument, is_outlying});
    FOR_EACH (const char, name, class->argument_classes)
        add_step(walk, (Step){name, step, true, is_outlying});
    if (is_argument)
        FOR_EACH (const char, name, class->field_classes)
            add_step(walk, (Step){name, step, true, is_outlying});
    if (!is_outlying)
        FOR_EACH (const char, name, class->method_classes)
            add_step(walk, (Step){name, step, true, !walk->is_whole});
}

void recorded_walk(const GPtrArray *ops, const GPtrArray *choices, bool is_whole, ClassFinder *find,
                   void *data)
{
    g_autoptr(GPtrArray) steps = ARRAY_OF(g_free);
    g_autoptr(GHashTable) reached = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    Walk walk = {steps, reached, is_whole};
    FOR_EACH (const Choice, choice, choices)
        add_step(&walk, (Step){choice->name, NULL, true, false});
    FOR_EACH (const Candidate, op, ops)
        add_related(&walk, op, NULL);
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (!g_hash_table_contains(found, step->name))
            g_hash_table_insert(found, (gpointer)step->name, (gpointer)find(data, step));
        const Candidate *class = g_hash_table_lookup(found, step->name);
        if (class)
            add_related(&walk, class, step);
    }
}
