/* Files that the same headers include form a bundle. The bundle that saves the most picks a group
 * of headers, and all that the group has in common becomes a level. The other bundles pick from the
 * remaining headers, and each group is then planned again on top of its level. */
#include "sharing/plan.h"

#include "sharing/batch.h"
#include "support/arrays.h"

/* Rough costs in microseconds, from PopART and libstdc++. They steer the plan and nothing else. */
enum {
    COST_PER_TOKEN = 6,
    COST_OF_STANDARD_HEADER = 50000,
    COST_OF_FURTHER_STANDARD_HEADER = 8000, /* on a level, which holds much of it already */
    COST_OF_SAVING = 50000,
    COST_OF_LOADING = 1500,
    MAX_DEPTH = 4,
};

typedef struct {
    GPtrArray *users; /* Planned */
    guint64 cost;
    guint first_file; /* for a stable order */
} Bundle;

static guint64 cost_of(const ScannedFile *file, const Level *below)
{
    if (file->is_standard)
        return below ? COST_OF_FURTHER_STANDARD_HEADER : COST_OF_STANDARD_HEADER;
    return (guint64)file->tokens * COST_PER_TOKEN;
}

static bool is_own_file(const Planned *header, const ScannedFile *file)
{
    return g_str_equal(file->path, header->task->header->resolved);
}

/* File -> GPtrArray of the headers that include it. A header can't be read on top of itself. */
static GHashTable *index_users(const GPtrArray *headers)
{
    GHashTable *users = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (Planned, header, headers) {
        FOR_EACH (ScannedFile, file, header->closure) {
            if (is_own_file(header, file))
                continue;
            if (!g_hash_table_contains(users, file))
                g_hash_table_insert(users, file, g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(users, file), header);
        }
    }
    return users;
}

static guint64 saving_of(const Bundle *bundle)
{
    return bundle->cost * (bundle->users->len - 1);
}

static int compare_bundles(gconstpointer first, gconstpointer second)
{
    const Bundle *a = *(Bundle *const *)first, *b = *(Bundle *const *)second;
    if (saving_of(a) != saving_of(b))
        return saving_of(a) > saving_of(b) ? -1 : 1;
    return a->first_file < b->first_file ? -1 : 1;
}

/* Best first. The bundles borrow from `users`. */
static GPtrArray *find_bundles(GHashTable *users, const Level *below)
{
    GPtrArray *bundles = ARRAY_OF(g_free);
    g_autoptr(GHashTable) by_users =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    GHashTableIter iterator;
    gpointer key, value;
    for (g_hash_table_iter_init(&iterator, users);
         g_hash_table_iter_next(&iterator, &key, &value);) {
        const ScannedFile *file = key;
        GPtrArray *group = value;
        g_autoptr(GBytes) identity =
            g_bytes_new_static(group->pdata, group->len * sizeof(gpointer));
        Bundle *bundle = g_hash_table_lookup(by_users, identity);
        if (!bundle) {
            bundle = g_new(Bundle, 1);
            *bundle = (Bundle){group, 0, file->index};
            g_ptr_array_add(bundles, bundle);
            g_hash_table_insert(by_users, g_bytes_ref(identity), bundle);
        }
        bundle->cost += cost_of(file, below);
        bundle->first_file = MIN(bundle->first_file, file->index);
    }
    g_ptr_array_sort(bundles, compare_bundles);
    return bundles;
}

static GHashTable *find_common(const GPtrArray *group)
{
    GHashTable *common = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) users = index_users(group);
    FOR_EACH (ScannedFile, file, ((Planned *)group->pdata[0])->closure) {
        const GPtrArray *including = g_hash_table_lookup(users, file);
        if (including && including->len == group->len)
            g_hash_table_add(common, file);
    }
    return common;
}

static void add_reachable(ScannedFile *file, GHashTable *set)
{
    if (g_hash_table_add(set, file))
        FOR_EACH (ScannedFile, included, file->includes)
            add_reachable(included, set);
}

/* The common files that a header includes first, which bring in the others. One without a guard is
 * passed over, as the header would enter it again. */
static GPtrArray *find_roots(const Planned *header, GHashTable *common, GHashTable *covered)
{
    GPtrArray *roots = g_ptr_array_new();
    FOR_EACH (ScannedFile, file, header->closure) {
        if (file->is_guarded && g_hash_table_contains(common, file) &&
            !g_hash_table_contains(covered, file)) {
            g_ptr_array_add(roots, file);
            add_reachable(file, covered);
        }
    }
    return roots;
}

/* A header that includes the user's files in the order that most of the group does. */
static const Planned *find_typical(const GPtrArray *group, GHashTable *common)
{
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) first_voters = g_hash_table_new(NULL, NULL);
    gpointer winner = NULL;
    FOR_EACH (Planned, header, group) {
        guint order = 1;
        FOR_EACH (ScannedFile, file, header->closure)
            if (!file->is_standard && g_hash_table_contains(common, file))
                order = order * 1000003 + file->index;
        gpointer key = GUINT_TO_POINTER(order);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(votes, key)) + 1;
        g_hash_table_insert(votes, key, GUINT_TO_POINTER(count));
        if (count == 1)
            g_hash_table_insert(first_voters, key, header);
        if (!winner || count > GPOINTER_TO_UINT(g_hash_table_lookup(votes, winner)))
            winner = key;
    }
    return g_hash_table_lookup(first_voters, winner);
}

void plan_allow_batching(const Planned *header)
{
    FOR_EACH (const ScannedFile, file, header->closure)
        if (is_own_file(header, file) && file->is_plain)
            header->task->files = g_ptr_array_ref(header->closure);
}

static guint count_parses(const GPtrArray *group)
{
    g_autoptr(GPtrArray) tasks = g_ptr_array_new();
    FOR_EACH (const Planned, header, group)
        g_ptr_array_add(tasks, header->task);
    return batches_estimate(tasks);
}

static void plan_group(GPtrArray *levels, const GPtrArray *headers, Level *below);

static void try_level(GPtrArray *levels, const GPtrArray *group, Level *below)
{
    g_autoptr(GHashTable) common = find_common(group);
    const Planned *typical = find_typical(group, common);
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) roots = find_roots(typical, common, covered);
    guint64 cost = 0;
    FOR_EACH (ScannedFile, file, typical->closure)
        cost += g_hash_table_contains(covered, file) ? cost_of(file, below) : 0;
    /* Batches need a first level, which is also what a refused header falls back on. */
    guint64 parses = below ? count_parses(group) : group->len;
    if (cost * (parses - 1) <= COST_OF_SAVING + COST_OF_LOADING * parses)
        return;

    Level *level = level_new(typical->task->flag_set, below);
    g_ptr_array_add(levels, level);
    level->sample = typical->task->header;
    GString *stub = g_string_new(NULL);
    FOR_EACH (const ScannedFile, root, roots)
        g_string_append(stub, root->directive);
    level->stub_text = g_string_free(stub, FALSE);

    FOR_EACH (Planned, header, group) {
        header->task->planned = level;
        g_autoptr(GPtrArray) before = g_steal_pointer(&header->closure);
        header->closure = g_ptr_array_new();
        FOR_EACH (ScannedFile, file, before)
            if (!g_hash_table_contains(covered, file))
                g_ptr_array_add(header->closure, file);
    }
    if (level->depth < MAX_DEPTH)
        plan_group(levels, group, level);
}

static void plan_group(GPtrArray *levels, const GPtrArray *headers, Level *below)
{
    g_autoptr(GHashTable) users = index_users(headers);
    g_autoptr(GPtrArray) bundles = find_bundles(users, below);
    FOR_EACH (const Bundle, bundle, bundles) {
        g_autoptr(GPtrArray) group = g_ptr_array_new();
        FOR_EACH (Planned, header, bundle->users)
            if (header->task->planned == below)
                g_ptr_array_add(group, header);
        if (group->len > 1)
            try_level(levels, group, below);
    }
}

void plan_levels(const GPtrArray *headers, GPtrArray *levels)
{
    plan_group(levels, headers, NULL);
    FOR_EACH (const Planned, header, headers)
        FOR_EACH (const ScannedFile, file, header->closure)
            header->task->cost += cost_of(file, header->task->planned);
}
