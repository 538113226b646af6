#include "analysis/audit/totals.h"

#include "support/arrays.h"

static void count_members(Totals *totals, const GPtrArray *classes)
{
    FOR_EACH (const Class, class, classes) {
        FOR_EACH (const Function, method, class->methods)
            totals->methods += !method->is_builder;
        totals->fields += class->fields ? class->fields->len : 0;
    }
}

Totals inventory_totals(const Inventory *inventory)
{
    Totals totals = {
        .classes = inventory->op_classes->len + inventory->skipped_classes->len,
        .ops = inventory->ops->len,
        .function_ops = inventory->ops->len - inventory->op_classes->len,
        .skipped_classes = inventory->skipped_classes->len,
        .skipped_constructors = inventory->skipped_constructors->len,
    };
    FOR_EACH (const Record, record, inventory->document->records)
        totals.headers += !record->is_unrequested;
    count_members(&totals, inventory->op_classes);
    count_members(&totals, inventory->classes);
    FOR_EACH (const Op, op, inventory->ops) {
        FOR_EACH (const Function, maker, op->makers) {
            totals.makers += maker->role != ROLE_FACTORY;
            totals.builders += maker->role == ROLE_BUILDER;
            totals.overloads += maker->role == ROLE_FREE;
        }
    }
    FOR_EACH (const Skipped, skipped, inventory->skipped_classes)
        totals.by_reason[skipped->reason]++;
    return totals;
}
