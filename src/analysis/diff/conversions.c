#include "analysis/diff/conversions.h"

#include "model/standard_types.h"
#include "support/arrays.h"

/* NULL for any other type. */
static const StandardType *as_arithmetic(const Type *type)
{
    const StandardType *standard = standard_type(type_value(type));
    return standard->digits ? standard : NULL;
}

bool type_is_arithmetic(const Type *type)
{
    return as_arithmetic(type) != NULL;
}

static bool holds_all(const StandardType *to, const StandardType *from)
{
    return to->digits >= from->digits && (to->traits & STD_SIGNED) >= (from->traits & STD_SIGNED) &&
           (to->kind == STD_REAL || from->kind != STD_REAL);
}

static bool derives(const Inventory *inventory, const Type *derived, const Type *base)
{
    const char *name = type_value_text(derived);
    const char *base_name = type_value_text(base);
    const Class *class = g_hash_table_lookup(inventory->class_named, name);
    const Skipped *skipped = g_hash_table_lookup(inventory->skipped_class_named, name);
    const GPtrArray *ancestors = class ? class->ancestors : skipped ? skipped->ancestors : NULL;
    guint ways = 0;
    FOR_EACH (const Ancestor, ancestor, ancestors)
        ways += g_str_equal(ancestor->name, base_name);
    return ways == 1;
}

/* The first argument, if the type is an instance of this template. */
static const Type *held_by(const Type *type, const char *template)
{
    return type_is(type, template) ? type_first_argument(type) : NULL;
}

static bool points_wider(const Inventory *inventory, const Type *from, const Type *to)
{
    return from && to && to->is_const >= from->is_const &&
           (type_same_value(from, to) || derives(inventory, from, to));
}

bool conversion_widens(const Inventory *inventory, const Type *from, const Type *to)
{
    const Type *old = type_value(from), *new = type_value(to);
    if (to->kind == TYPE_REFERENCE && derives(inventory, old, new))
        return new->is_const || type_passing(from) == PASSED_BY_REFERENCE;
    if (type_passing(from) == PASSED_BY_REFERENCE || !type_takes_any_value(to))
        return false;
    if (as_arithmetic(old) && as_arithmetic(new))
        return holds_all(as_arithmetic(new), as_arithmetic(old));
    if (old->kind == TYPE_POINTER && new->kind == TYPE_POINTER)
        return points_wider(inventory, old->inner, new->inner);
    if (held_by(new, "std::optional"))
        return type_same_value(old, held_by(new, "std::optional"));
    return points_wider(inventory, held_by(old, "std::shared_ptr"),
                        held_by(new, "std::shared_ptr")) ||
           points_wider(inventory, held_by(old, "std::unique_ptr"),
                        held_by(new, "std::unique_ptr"));
}

/* An enum's values are few, so only a bool is too small for them. */
static bool loses_values(const Type *old, const Type *new)
{
    if (as_arithmetic(new))
        return as_arithmetic(old) ? !holds_all(as_arithmetic(new), as_arithmetic(old))
                                  : type_is(new, "bool");
    if (!type_first_argument(new))
        return false;
    if (!type_is(old, new->name) || !old->arguments)
        return standard_type_like(new)->kind == STD_OPTIONAL &&
               loses_values(old, type_first_argument(new));
    for (guint i = 0; i < MIN(old->arguments->len, new->arguments->len); i++)
        if (loses_values(old->arguments->pdata[i], new->arguments->pdata[i]))
            return true;
    return false;
}

bool conversion_narrows(const Inventory *inventory, const Type *from, const Type *to)
{
    return loses_values(type_value(from), type_value(to)) ||
           (type_passing(to) == PASSED_BY_VALUE && derives(inventory, from, to));
}
