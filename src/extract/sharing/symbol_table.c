#include "extract/sharing/symbol_table.h"

#include "support/arrays.h"

Facts *facts_new(void)
{
    Facts *facts = g_new(Facts, 1);
    *facts = (Facts){
        .declarations = g_array_new(FALSE, FALSE, sizeof(Declaration)),
        .last_declaration = name_table_new(),
        .macros = {g_array_new(FALSE, FALSE, sizeof(MacroChange)),
                   g_array_new(FALSE, FALSE, sizeof(MacroTest)),
                   g_array_new(FALSE, FALSE, sizeof(Name)), g_array_new(FALSE, FALSE, sizeof(Skip)),
                   name_table_new()},
    };
    return facts;
}

void facts_free(Facts *facts)
{
    g_array_unref(facts->declarations);
    g_hash_table_unref(facts->last_declaration);
    g_array_unref(facts->macros.changes);
    g_array_unref(facts->macros.tests);
    g_array_unref(facts->macros.words);
    g_array_unref(facts->macros.skips);
    g_hash_table_unref(facts->macros.last_change);
    g_free(facts);
}

static void append_all(GArray *to, const GArray *from)
{
    g_array_append_vals(to, from->data, from->len);
}

Facts *facts_gather(const Parse *parse, const GPtrArray *flags, const Facts *below)
{
    Facts *facts = facts_new();
    if (below) {
        append_all(facts->declarations, below->declarations);
        append_all(facts->macros.changes, below->macros.changes);
        append_all(facts->macros.tests, below->macros.tests);
        append_all(facts->macros.words, below->macros.words);
        append_all(facts->macros.skips, below->macros.skips);
    }
    declarations_read(parse, facts->declarations);
    macros_read(&facts->macros, parse, below ? NULL : flags);
    return facts;
}

/* Makes `index` the last of its name, and returns the one that was. */
static guint32 push(GHashTable *last, Name name, guint index)
{
    guint32 previous = GPOINTER_TO_UINT(g_hash_table_lookup(last, NAME_KEY(name))) - 1;
    g_hash_table_insert(last, NAME_KEY(name), GUINT_TO_POINTER(index + 1));
    return previous;
}

void facts_index(Facts *facts)
{
    guint index = 0;
    FOR_EACH_VALUE (Declaration, declaration, facts->declarations)
        declaration->previous = push(facts->last_declaration, declaration->name, index++);
    index = 0;
    FOR_EACH_VALUE (MacroChange, change, facts->macros.changes)
        change->previous = push(facts->macros.last_change, change->name, index++);
}

static const Declaration *declaration_at(const Facts *facts, guint32 index)
{
    return index == NO_INDEX ? NULL : &g_array_index(facts->declarations, Declaration, index);
}

const Declaration *facts_last_named(const Facts *facts, Name name)
{
    return declaration_at(
        facts, GPOINTER_TO_UINT(g_hash_table_lookup(facts->last_declaration, NAME_KEY(name))) - 1);
}

const Declaration *facts_previous(const Facts *facts, const Declaration *declaration)
{
    return declaration_at(facts, declaration->previous);
}
