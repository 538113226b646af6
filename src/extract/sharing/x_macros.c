#include "extract/sharing/x_macros.h"

#include <xxhash.h>

#include "support/arrays.h"

static guint *count_passes(const IncludeGraph *graph)
{
    guint *counts = g_new0(guint, graph->files->len);
    FOR_EACH_VALUE (const Pass, pass, graph->passes)
        counts[pass->file] += !pass->is_repeat && !graph_file(graph, pass->file)->is_standard;
    return counts;
}

/* Equal for the declarations that one line makes in several passes, if they say the same. */
static gpointer fingerprint(const Declaration *declaration)
{
    guint64 parts[] = {declaration->spot.file, declaration->spot.offset, declaration->name,
                       declaration->scope_id, declaration->is_definition};
    return NAME_KEY(XXH3_64bits(parts, sizeof parts));
}

bool *x_macros_find_tables(const SymbolTable *symbols, const IncludeGraph *graph)
{
    g_autofree guint *passes = count_passes(graph);
    g_autoptr(GPtrArray) repeated = g_ptr_array_new();
    g_autoptr(GHashTable) counts = name_table_new();
    FOR_EACH_VALUE (Declaration, declaration, symbols->declarations) {
        guint32 file = declaration->spot.file;
        if (file == NO_INDEX || passes[file] < 2 || declaration->kind >= DECLARES_DEFAULTS)
            continue;
        g_ptr_array_add(repeated, declaration);
        gpointer key = fingerprint(declaration);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
        g_hash_table_insert(counts, key, GUINT_TO_POINTER(count + 1));
    }
    bool *tables = g_new0(bool, graph->files->len);
    FOR_EACH (const Declaration, declaration, repeated)
        tables[declaration->spot.file] |=
            GPOINTER_TO_UINT(g_hash_table_lookup(counts, fingerprint(declaration))) !=
            passes[declaration->spot.file];
    return tables;
}

bool x_macros_declared(const SymbolTable *symbols, const bool *tables, const View *alone,
                       const Entity *entity, bool needs_definition, Rank limit)
{
    for (const Declaration *each = symbols_last_named(symbols, entity->name); each;
         each = symbols_previous(symbols, each)) {
        if (each->entity != entity->id ||
            (each->kind > DECLARES_TYPEDEF && each->kind != DECLARES_SPECIALIZATION) ||
            each->pass == NO_INDEX || !tables[each->spot.file] ||
            (needs_definition && !each->is_definition) ||
            (entity->scope && each->scope_id != entity->scope->id))
            continue;
        Rank rank = view_rank(alone, (Point){each->pass, each->spot.offset});
        if (rank && rank < limit)
            return true;
    }
    return false;
}

bool x_macros_were_expanded(const SymbolTable *symbols, const View *shared, const View *alone,
                            Spot spot, PassLimits limits)
{
    bool has_any = false;
    FOR_EACH_PASS (pass, shared->graph, spot.file) {
        Point at = {pass, spot.offset};
        if (macros_was_skipped(&symbols->macros, at) ||
            graph_pass(shared->graph, pass)->is_repeat || view_rank(shared, at) >= limits.shared)
            continue;
        if (!view_reaches(alone, pass) || view_rank(alone, at) >= limits.alone)
            return false;
        has_any = true;
    }
    return has_any;
}
