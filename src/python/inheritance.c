/* Python merges the orders in which a class's bases search for a method, and refuses the class if
 * they disagree: as when one base is an Observer and an Observable, and another is those two the
 * other way round. C++ doesn't mind. So if the bases as declared would fail, the whole module takes
 * one order, deepest class first, and a class that the merge would lead astray lists all of its
 * ancestors in that order. */
#include "python/inheritance.h"

#include "support/arrays.h"

GPtrArray *inheritance_nearest_ancestors(const BoundTypes *bound_types, const Class *class)
{
    g_autoptr(GHashTable) covered = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        const PythonClass *base = bound_types_find(bound_types, ancestor->name);
        if (base && !g_hash_table_contains(covered, ancestor->name))
            FOR_EACH (const Ancestor, further, base->cpp->ancestors)
                g_hash_table_add(covered, further->name);
    }
    GPtrArray *nearest = g_ptr_array_new();
    FOR_EACH (const Ancestor, ancestor, class->ancestors)
        if (g_hash_table_add(covered, ancestor->name))
            g_ptr_array_add(nearest, ancestor->name);
    return nearest;
}

static int compare_deepest_first(gconstpointer a, gconstpointer b)
{
    const PythonClass *first = *(PythonClass *const *)a, *second = *(PythonClass *const *)b;
    int order = (int)second->depth - (int)first->depth;
    return order ? order : (int)first->index - (int)second->index;
}

/* Whether no list has the class anywhere but at its head. */
static bool may_come_next(const GPtrArray *lists, const PythonClass *class)
{
    FOR_EACH (GPtrArray, list, lists) {
        guint position = 0;
        if (g_ptr_array_find(list, class, &position) && position > 0)
            return false;
    }
    return true;
}

/* Python's C3 merge, which uses up the lists. NULL if they disagree. */
static GPtrArray *merge(const GPtrArray *lists)
{
    g_autoptr(GPtrArray) merged = g_ptr_array_new();
    for (;;) {
        PythonClass *next = NULL;
        bool is_done = true;
        FOR_EACH (const GPtrArray, list, lists) {
            is_done &= !list->len;
            if (!next && list->len && may_come_next(lists, list->pdata[0]))
                next = list->pdata[0];
        }
        if (!next)
            return is_done ? g_steal_pointer(&merged) : NULL;
        g_ptr_array_add(merged, next);
        FOR_EACH (GPtrArray, list, lists)
            g_ptr_array_remove(list, next);
    }
}

/* The class's ancestors in the order that Python searches them, or NULL. `orders` has its bases'.
 */
static GPtrArray *search_order(const PythonClass *class, GHashTable *orders)
{
    g_autoptr(GPtrArray) lists = ARRAY_OF(g_ptr_array_unref);
    FOR_EACH (PythonClass, base, class->bases) {
        GPtrArray *list = g_ptr_array_copy(g_hash_table_lookup(orders, base), NULL, NULL);
        g_ptr_array_insert(list, 0, base);
        g_ptr_array_add(lists, list);
    }
    if (lists->len == 1)
        return g_ptr_array_ref(lists->pdata[0]);
    g_ptr_array_add(lists, g_ptr_array_copy(class->bases, NULL, NULL));
    return merge(lists);
}

static bool is_deepest_first(const GPtrArray *order)
{
    for (guint i = 1; i < order->len; i++)
        if (compare_deepest_first(&order->pdata[i - 1], &order->pdata[i]) > 0)
            return false;
    return true;
}

static void list_all_bases(PythonClass *class, GHashTable *orders)
{
    g_autoptr(GPtrArray) nearest = g_ptr_array_copy(class->bases, NULL, NULL);
    FOR_EACH (const PythonClass, base, nearest) {
        const GPtrArray *further = g_hash_table_lookup(orders, base);
        FOR_EACH (PythonClass, ancestor, further)
            if (!g_ptr_array_find(class->bases, ancestor, NULL))
                g_ptr_array_add(class->bases, ancestor);
    }
    g_ptr_array_sort(class->bases, compare_deepest_first);
    class->lists_all_bases = true;
}

/* Returns whether Python accepts every class. They are given deepest first. */
static bool find_orders(const GPtrArray *classes, bool is_imposed)
{
    g_autoptr(GHashTable) orders =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = classes->len; i-- > 0;) {
        PythonClass *class = classes->pdata[i];
        if (is_imposed)
            g_ptr_array_sort(class->bases, compare_deepest_first);
        g_autoptr(GPtrArray) order = search_order(class, orders);
        if (!order && !is_imposed)
            return false;
        bool strays = is_imposed && (!order || !is_deepest_first(order));
        if (strays)
            list_all_bases(class, orders);
        g_hash_table_insert(orders, class, g_ptr_array_ref(strays ? class->bases : order));
    }
    return true;
}

/* `begun` holds the classes that have been come to. One of those that has no depth yet would be its
 * own ancestor, as only a document that was edited by hand can claim. */
static void find_bases(const BoundTypes *bound_types, PythonClass *class, GHashTable *begun)
{
    if (!g_hash_table_add(begun, class))
        return;
    guint depth = 0;
    g_autoptr(GPtrArray) nearest = inheritance_nearest_ancestors(bound_types, class->cpp);
    FOR_EACH (const char, name, nearest) {
        PythonClass *base = bound_types_find(bound_types, name);
        if (base)
            find_bases(bound_types, base, begun);
        if (base && base->depth) {
            g_ptr_array_add(class->bases, base);
            depth = MAX(depth, base->depth);
        }
    }
    class->depth = depth + 1;
}

void inheritance_choose_bases(BoundTypes *bound_types)
{
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    g_autoptr(GHashTable) begun = g_hash_table_new(NULL, NULL);
    FOR_EACH (PythonClass, class, bound_types->classes) {
        g_ptr_array_add(classes, class);
        find_bases(bound_types, class, begun);
    }
    g_ptr_array_sort(classes, compare_deepest_first);
    if (!find_orders(classes, false))
        find_orders(classes, true);
}
