#include "extract/repeats.h"

#include "model/naming.h"
#include "support/arrays.h"

/* Each kind of declaration has a key that is equal for its copies, and a rank for choosing one. */
typedef struct {
    char *key;
    int rank;
} Claim;

typedef Claim Claimant(const void *declaration);

static char *key_at(const char *kind, const char *name, const Location *place)
{
    return g_strdup_printf("%s %s %d:%d %s", kind, name, place->line, place->column, place->file);
}

static Claim claim_of_class(const void *declaration)
{
    const Class *class = declaration;
    bool is_op = class->file && *class->file;
    /* Without a place, as in a minimal document, two classes can't be told to be one. */
    return (Claim){class->location.line ? key_at("class", class->qualified_name, &class->location)
                                        : NULL,
                   is_op + (is_op && g_strcmp0(class->file, class->location.file) == 0)};
}

static Claim claim_of_function(const void *declaration)
{
    const Function *function = declaration;
    return (Claim){function_identity(function), function->is_op};
}

static Claim claim_of_constant(const void *declaration)
{
    return (Claim){g_strconcat("constant ", ((const Variable *)declaration)->qualified_name, NULL),
                   0};
}

typedef struct {
    const void *declaration;
    int rank;
} Holder;

typedef void Visit(GHashTable *holders, GPtrArray *list, Claimant *claim_of);

static void find_holders(GHashTable *holders, GPtrArray *list, Claimant *claim_of)
{
    FOR_EACH (const void, declaration, list) {
        Claim claim = claim_of(declaration);
        const Holder *known = claim.key ? g_hash_table_lookup(holders, claim.key) : NULL;
        if (claim.key && (!known || known->rank < claim.rank))
            g_hash_table_insert(holders, claim.key,
                                g_memdup2(&(Holder){declaration, claim.rank}, sizeof(Holder)));
        else
            g_free(claim.key);
    }
}

typedef struct {
    GHashTable *holders;
    Claimant *claim_of;
} Filter;

static bool holds_its_key(const void *declaration, void *data)
{
    const Filter *filter = data;
    g_autofree char *key = filter->claim_of(declaration).key;
    return !key ||
           ((const Holder *)g_hash_table_lookup(filter->holders, key))->declaration == declaration;
}

static void keep_holders(GHashTable *holders, GPtrArray *list, Claimant *claim_of)
{
    if (list)
        array_filter(list, holds_its_key, &(Filter){holders, claim_of});
}

static void visit_lists(Document *document, GHashTable *holders, Visit *visit)
{
    FOR_EACH (Record, record, document->records) {
        visit(holders, record->ops, claim_of_class);
        visit(holders, record->classes, claim_of_class);
        visit(holders, record->functions, claim_of_function);
        visit(holders, record->constants, claim_of_constant);
    }
}

/* `listed` has the keys of other records' entries, and of the recorded functions: an operator that
 * its own header passes over may be recorded for another's class. */
static bool is_news(const void *entry, void *listed)
{
    const Skipped *skipped = entry;
    g_autofree char *key =
        key_at(skipped_kind_names[skipped->kind], skipped->qualified_name, &skipped->location);
    return !g_hash_table_contains(listed, key);
}

static void drop_repeated_skips(Document *document)
{
    g_autoptr(GHashTable) listed = string_set_new();
    FOR_EACH (const Record, record, document->records)
        FOR_EACH (const Function, function, record->functions)
            g_hash_table_add(listed, key_at(skipped_kind_names[SKIPPED_FUNCTION],
                                            function->qualified_name, &function->location));
    FOR_EACH (Record, record, document->records) {
        array_filter(record->skipped, is_news, listed);
        FOR_EACH (const Skipped, skipped, record->skipped)
            g_hash_table_add(listed, key_at(skipped_kind_names[skipped->kind],
                                            skipped->qualified_name, &skipped->location));
    }
}

void document_drop_repeats(Document *document)
{
    g_autoptr(GHashTable) holders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    visit_lists(document, holders, find_holders);
    visit_lists(document, holders, keep_holders);
    drop_repeated_skips(document);
}
