#include "extract/sharing/symbol_table.h"

#include "support/arrays.h"

SymbolTable *symbols_new(void)
{
    SymbolTable *symbols = g_new(SymbolTable, 1);
    *symbols = (SymbolTable){
        .declarations = g_array_new(FALSE, FALSE, sizeof(Declaration)),
        .last_declaration = name_table_new(),
        .macros = {g_array_new(FALSE, FALSE, sizeof(MacroChange)),
                   g_array_new(FALSE, FALSE, sizeof(MacroTest)),
                   g_array_new(FALSE, FALSE, sizeof(Name)), g_array_new(FALSE, FALSE, sizeof(Skip)),
                   g_array_new(FALSE, FALSE, sizeof(MacroCall)), name_table_new()},
    };
    return symbols;
}

void symbols_free(SymbolTable *symbols)
{
    g_array_unref(symbols->declarations);
    g_hash_table_unref(symbols->last_declaration);
    g_array_unref(symbols->macros.changes);
    g_array_unref(symbols->macros.tests);
    g_array_unref(symbols->macros.words);
    g_array_unref(symbols->macros.skips);
    g_array_unref(symbols->macros.calls);
    g_hash_table_unref(symbols->macros.last_change);
    g_free(symbols);
}

static void append_all(GArray *to, const GArray *from)
{
    g_array_append_vals(to, from->data, from->len);
}

SymbolTable *symbols_gather(const Parse *parse, const GPtrArray *flags, const SymbolTable *below)
{
    SymbolTable *symbols = symbols_new();
    if (below) {
        append_all(symbols->declarations, below->declarations);
        append_all(symbols->macros.changes, below->macros.changes);
        append_all(symbols->macros.tests, below->macros.tests);
        append_all(symbols->macros.words, below->macros.words);
        append_all(symbols->macros.skips, below->macros.skips);
        append_all(symbols->macros.calls, below->macros.calls);
    }
    declarations_read(parse, symbols->declarations);
    macros_read(&symbols->macros, parse->graph, parse->record, below ? NULL : flags);
    return symbols;
}

/* Makes `index` the last of its name, and returns the one that was. */
static guint32 push(GHashTable *last, Name name, guint index)
{
    guint32 previous = GPOINTER_TO_UINT(g_hash_table_lookup(last, NAME_KEY(name))) - 1;
    g_hash_table_insert(last, NAME_KEY(name), GUINT_TO_POINTER(index + 1));
    return previous;
}

void symbols_index(SymbolTable *symbols)
{
    guint index = 0;
    FOR_EACH_VALUE (Declaration, declaration, symbols->declarations)
        declaration->previous = push(symbols->last_declaration, declaration->name, index++);
    index = 0;
    FOR_EACH_VALUE (MacroChange, change, symbols->macros.changes)
        change->previous = push(symbols->macros.last_change, change->name, index++);
}

static const Declaration *declaration_at(const SymbolTable *symbols, guint32 index)
{
    return index == NO_INDEX ? NULL : &g_array_index(symbols->declarations, Declaration, index);
}

const Declaration *symbols_last_named(const SymbolTable *symbols, Name name)
{
    return declaration_at(
        symbols,
        GPOINTER_TO_UINT(g_hash_table_lookup(symbols->last_declaration, NAME_KEY(name))) - 1);
}

const Declaration *symbols_previous(const SymbolTable *symbols, const Declaration *declaration)
{
    return declaration_at(symbols, declaration->previous);
}

Rank symbols_rank(const SymbolTable *symbols, const View *view, Spot spot)
{
    Rank earliest = 0;
    FOR_EACH_PASS (pass, view->graph, spot.file) {
        Point at = {pass, spot.offset};
        const GraphFile *file = graph_file(view->graph, spot.file);
        Rank rank = graph_pass(view->graph, pass)->is_repeat ? 0 : view_rank(view, at);
        if (rank && (!earliest || rank < earliest) &&
            (file->first_pass == file->last_pass || !macros_was_skipped(&symbols->macros, at)))
            earliest = rank;
    }
    return earliest;
}
