#include "extract/repeats.h"

#include "format/document.h"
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

static char *key_of_skipped(const Skipped *skipped)
{
    return key_at(skipped_kind_names[skipped->kind], skipped->qualified_name, &skipped->location);
}

static Claim claim_of_skipped(const void *declaration)
{
    return (Claim){key_of_skipped(declaration), 0};
}

/* The key that it would have if it were skipped. */
static Claim claim_of_place(const void *declaration)
{
    const Function *function = declaration;
    return (Claim){
        key_at(skipped_kind_names[SKIPPED_FUNCTION], function->qualified_name, &function->location),
        0};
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
    g_autofree char *key = key_of_skipped(entry);
    return !g_hash_table_contains(listed, key);
}

static void drop_repeated_skips(Document *document)
{
    g_autoptr(GHashTable) listed = string_set_new();
    FOR_EACH (const Record, record, document->records)
        FOR_EACH (const Function, function, record->functions)
            g_hash_table_add(listed, claim_of_place(function).key);
    FOR_EACH (Record, record, document->records) {
        array_filter(record->skipped, is_news, listed);
        FOR_EACH (const Skipped, skipped, record->skipped)
            g_hash_table_add(listed, key_of_skipped(skipped));
    }
}

void document_drop_repeats(Document *document)
{
    g_autoptr(GHashTable) holders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    visit_lists(document, holders, find_holders);
    visit_lists(document, holders, keep_holders);
    drop_repeated_skips(document);
}

/* Shards */

typedef struct {
    GHashTable *first_claimants; /* key -> filename */
    GHashTable *repeats;
} Census;

static void count_claims(Census *census, const Record *record, const GPtrArray *list,
                         Claimant *claim_of)
{
    FOR_EACH (const void, declaration, list) {
        g_autofree char *key = claim_of(declaration).key;
        const char *first = key ? g_hash_table_lookup(census->first_claimants, key) : NULL;
        if (key && !first)
            g_hash_table_insert(census->first_claimants, g_steal_pointer(&key), record->filename);
        else if (first && !g_str_equal(first, record->filename))
            string_set_add(census->repeats, key);
    }
}

GHashTable *repeats_find(const GPtrArray *shards)
{
    g_autoptr(GHashTable) first_claimants = string_set_new();
    Census census = {first_claimants, string_set_new()};
    FOR_EACH (const Document, shard, shards) {
        FOR_EACH (const Record, record, shard->records) {
            count_claims(&census, record, record->ops, claim_of_class);
            count_claims(&census, record, record->functions, claim_of_function);
            count_claims(&census, record, record->functions, claim_of_place);
            count_claims(&census, record, record->skipped, claim_of_skipped);
        }
    }
    return census.repeats;
}

/* The arrays that it makes borrow their elements, and are added to `made`. */
static GPtrArray *unrepeated(const GPtrArray *list, Claimant *claim_of, GHashTable *repeats,
                             GPtrArray *made)
{
    if (!list)
        return NULL;
    GPtrArray *rest = g_ptr_array_new();
    g_ptr_array_add(made, rest);
    FOR_EACH (void, declaration, list) {
        g_autofree char *key = claim_of(declaration).key;
        if (!key || !g_hash_table_contains(repeats, key))
            g_ptr_array_add(rest, declaration);
    }
    return rest;
}

bool records_agree(const Record *a, const Record *b, GHashTable *repeats)
{
    g_autoptr(GPtrArray) made = ARRAY_OF(g_ptr_array_unref);
    Record views[] = {*a, *b};
    for (Record *view = views; view < views + G_N_ELEMENTS(views); view++) {
        view->ops = unrepeated(view->ops, claim_of_class, repeats, made);
        view->functions = unrepeated(view->functions, claim_of_function, repeats, made);
        view->skipped = unrepeated(view->skipped, claim_of_skipped, repeats, made);
    }
    return records_equal(&views[0], &views[1]);
}
