#include "analysis/duplicates.h"

#include "analysis/findings.h"
#include "analysis/signatures.h"
#include "support/arrays.h"

bool ops_defined_alike(const Class *a, const Class *b)
{
    g_autofree char *first = op_signatures_key(a);
    g_autofree char *second = op_signatures_key(b);
    return g_str_equal(first, second) && g_str_equal(a->base_class, b->base_class);
}

void duplicates_find(const Inventory *inventory, GPtrArray *findings)
{
    FOR_EACH (const Class, op, inventory->op_classes) {
        const Class *first = g_hash_table_lookup(inventory->op_class_named, op->qualified_name);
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
