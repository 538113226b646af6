#include "audit/inventory.h"

#include <string.h>

#include "audit/signatures.h"
#include "support/arrays.h"
#include "support/failure.h"

static int compare_ops(gconstpointer a, gconstpointer b)
{
    return strcmp((*(Class *const *)a)->qualified_name, (*(Class *const *)b)->qualified_name);
}

static int compare_skipped(gconstpointer a, gconstpointer b)
{
    return strcmp((*(Skipped *const *)a)->qualified_name, (*(Skipped *const *)b)->qualified_name);
}

static bool defined_alike(const Class *a, const Class *b)
{
    g_autofree char *first = op_signatures_key(a);
    g_autofree char *second = op_signatures_key(b);
    return g_str_equal(first, second) && g_str_equal(a->base_class, b->base_class);
}

static void add_op(Inventory *inventory, Class *op, bool minimal)
{
    const Class *namesake = g_hash_table_lookup(inventory->op_named, op->qualified_name);
    /* Without their scopes, v1::Add and v2::Add are namesakes too, and both count. */
    if (namesake && !minimal && defined_alike(namesake, op))
        return;
    if (!namesake)
        g_hash_table_insert(inventory->op_named, op->qualified_name, op);
    g_ptr_array_add(inventory->ops, op);
}

static void add_record(Inventory *inventory, const Record *record)
{
    inventory->minimal |= record->format_version == 0;
    FOR_EACH (Class, op, record->ops)
        add_op(inventory, op, record->format_version == 0);
    FOR_EACH (Skipped, skipped, record->skipped) {
        bool is_class = skipped->kind == SKIPPED_CLASS;
        g_ptr_array_add(is_class ? inventory->skipped_classes : inventory->skipped_constructors,
                        skipped);
        if (is_class)
            g_hash_table_insert(inventory->skipped_class_named, skipped->qualified_name, skipped);
    }
    FOR_EACH (Enum, enumeration, record->enums) {
        /* A header that sees only `enum class E : int;` lists no values. */
        const Enum *known = g_hash_table_lookup(inventory->enum_named, enumeration->qualified_name);
        if (!known || known->values->len < enumeration->values->len)
            g_hash_table_insert(inventory->enum_named, enumeration->qualified_name, enumeration);
    }
}

Inventory *inventory_new(const Document *document)
{
    Inventory *inventory = g_new(Inventory, 1);
    *inventory = (Inventory){
        .document = document,
        .ops = g_ptr_array_new(),
        .skipped_classes = g_ptr_array_new(),
        .skipped_constructors = g_ptr_array_new(),
        .op_named = g_hash_table_new(g_str_hash, g_str_equal),
        .skipped_class_named = g_hash_table_new(g_str_hash, g_str_equal),
        .enum_named = g_hash_table_new(g_str_hash, g_str_equal),
    };
    FOR_EACH (const Record, record, document->records)
        add_record(inventory, record);
    g_ptr_array_sort(inventory->ops, compare_ops);
    g_ptr_array_sort(inventory->skipped_classes, compare_skipped);
    g_ptr_array_sort(inventory->skipped_constructors, compare_skipped);
    return inventory;
}

void inventory_free(Inventory *inventory)
{
    g_ptr_array_unref(inventory->ops);
    g_ptr_array_unref(inventory->skipped_classes);
    g_ptr_array_unref(inventory->skipped_constructors);
    g_hash_table_unref(inventory->op_named);
    g_hash_table_unref(inventory->skipped_class_named);
    g_hash_table_unref(inventory->enum_named);
    g_free(inventory);
}

bool inventory_check_whole(const Inventory *inventory, const char *name, GError **error)
{
    for (guint i = 0; i < inventory->document->records->len; i++) {
        const Record *record = inventory->document->records->pdata[i];
        if (record->errors->len)
            return fail(error, FAILURE_FILE,
                        "%s: $[%u].errors: %s failed to parse, so its ops would be taken for "
                        "removed; fix it and extract again",
                        name, i, record->filename);
    }
    return true;
}

void inventory_find_duplicates(const Inventory *inventory, GPtrArray *findings)
{
    FOR_EACH (const Class, op, inventory->ops) {
        const Class *first = g_hash_table_lookup(inventory->op_named, op->qualified_name);
        if (first == op)
            continue;
        g_autofree char *here = place_text(&op->location);
        g_autofree char *there = place_text(&first->location);
        findings_add(findings, RULE_DUPLICATE_DEFINITION, op->qualified_name, place_of_op(op),
                     inventory->minimal
                         ? "defined in %s and in %s, and a minimal document has no scopes to tell "
                           "them apart"
                         : "defined one way in %s and another in %s",
                     there, here);
    }
}

char *inventory_root(const Inventory *inventory, const char *fallback)
{
    FOR_EACH (const Record, record, inventory->document->records) {
        const Class *op = record->ops->len ? record->ops->pdata[0] : NULL;
        if (!op || !g_str_has_suffix(record->filename, op->file))
            continue;
        g_autofree char *root =
            g_strndup(record->filename, strlen(record->filename) - strlen(op->file));
        return g_file_test(root, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&root) : g_strdup(fallback);
    }
    return g_strdup(fallback);
}

Totals inventory_totals(const Inventory *inventory)
{
    Totals totals = {
        .headers = inventory->document->records->len,
        .classes = inventory->ops->len + inventory->skipped_classes->len,
        .ops = inventory->ops->len,
        .skipped_classes = inventory->skipped_classes->len,
        .skipped_constructors = inventory->skipped_constructors->len,
    };
    FOR_EACH (const Class, op, inventory->ops)
        totals.constructors += op->constructors->len;
    FOR_EACH (const Skipped, skipped, inventory->skipped_classes)
        totals.by_reason[skipped->reason]++;
    return totals;
}

const char *reason_explanation(Reason reason)
{
    static const char *const explanations[] = {
        [REASON_NONE] = "no reason is recorded",
        [REASON_EXCEPTION] = "it is on the exception list",
        [REASON_ABSTRACT] = "it is abstract",
        [REASON_TEMPLATE] = "it is a template",
        [REASON_NOT_DERIVED] = "it is no op, as it does not derive from --base",
        [REASON_STRUCT] = "it is a struct, which counts only with --base",
        [REASON_NESTED] = "it is nested, which counts only with --base",
        [REASON_INACCESSIBLE] = "it cannot be named from outside",
        [REASON_NO_PUBLIC_CONSTRUCTOR] = "it has no public constructor to list",
        [REASON_COPY] = "it is a copy constructor",
        [REASON_MOVE] = "it is a move constructor",
        [REASON_DELETED] = "it is deleted",
    };
    return explanations[reason];
}

const char *skipped_base(const Skipped *skipped)
{
    return skipped->ancestors->len ? ((const Ancestor *)skipped->ancestors->pdata[0])->name : "";
}

Reason skipped_regardless(const Skipped *skipped)
{
    return skipped->reason == REASON_EXCEPTION ? skipped->otherwise : skipped->reason;
}
