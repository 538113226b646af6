#include "generate/python/implied_bases.h"

#include "model/names.h"
#include "model/type.h"
#include "support/arrays.h"

static void add_names_in_arguments(GHashTable *names, const Class *op)
{
    FOR_EACH (const Function, constructor, op->constructors)
        FOR_EACH (const Variable, argument, constructor->args) {
            if (strings_contain(argument->traits, TRAIT_INACCESSIBLE))
                continue;
            g_autoptr(Type) type = type_parse(argument->canonical_type);
            g_autoptr(GPtrArray) parts = type_named_parts(type);
            FOR_EACH (const Type, part, parts)
                if (!part->arguments && !part->owner) /* the user binds a template's instances */
                    string_set_add(names, part->name);
        }
}

/* The base, with the part of the derived op's inheritance graph that lies above it. */
static Class *op_for_base(const Class *derived, const char *name)
{
    Class *base = class_new();
    base->name = g_strdup(name_last_part(name));
    base->qualified_name = g_strdup(name);
    base->file = g_strdup(derived->file);
    base->doc = g_strdup("");
    base->deprecation_message = g_strdup("");

    g_autoptr(GHashTable) reached = string_set_new();
    g_autoptr(GQueue) pending = g_queue_new();
    for (const char *next = name; next; next = g_queue_pop_head(pending))
        FOR_EACH (const Ancestor, edge, derived->ancestors)
            if (g_str_equal(edge->base_of, next) && string_set_add(reached, edge->name)) {
                g_ptr_array_add(base->ancestors, ancestor_new(edge->name, next));
                g_queue_push_tail(pending, edge->name);
            }
    return base;
}

/* A class has more ancestors than any of its bases. */
static int compare_depths(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Class *const *)a)->ancestors->len -
           (int)(*(const Class *const *)b)->ancestors->len;
}

static void add_bases_to(Record *record, GHashTable *wanted)
{
    GPtrArray *ops = ARRAY_OF(class_free);
    FOR_EACH (Class, op, record->ops) {
        GPtrArray *bases = g_ptr_array_new();
        FOR_EACH (const Ancestor, ancestor, op->ancestors)
            if (g_hash_table_remove(wanted, ancestor->name))
                g_ptr_array_add(bases, op_for_base(op, ancestor->name));
        g_ptr_array_sort(bases, compare_depths);
        g_ptr_array_extend_and_steal(ops, bases);
        g_ptr_array_add(ops, op);
    }
    g_ptr_array_set_free_func(record->ops, NULL);
    g_ptr_array_unref(record->ops);
    record->ops = ops;
}

void python_add_bases(Document *document)
{
    g_autoptr(GHashTable) wanted = string_set_new();
    FOR_EACH (const Record, record, document->records)
        FOR_EACH (const Class, op, record->ops)
            add_names_in_arguments(wanted, op);
    FOR_EACH (const Record, record, document->records)
        FOR_EACH (const Class, op, record->ops)
            g_hash_table_remove(wanted, op->qualified_name);
    FOR_EACH (Record, record, document->records)
        add_bases_to(record, wanted);
}
