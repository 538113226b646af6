/* Callers name an enumerator, so one that is renumbered breaks nobody. */
#include "audit/default_values.h"
#include "audit/respelling.h"
#include "diff/comparison.h"
#include "model/names.h"
#include "model/type.h"
#include "support/arrays.h"

enum {
    NAMES_SHOWN = 5
};

static void enum_change_free(EnumChange *change)
{
    g_free(change->message);
    g_free(change);
}

/* Adds a clause such as "gains A, B". Every op that uses the enum repeats it, so it is short. */
static void add_clause(GPtrArray *clauses, const char *verb, GPtrArray *names)
{
    if (!names->len)
        return;
    guint hidden = names->len - MIN(names->len, NAMES_SHOWN);
    g_ptr_array_set_size(names, (int)(names->len - hidden));
    g_autofree char *list = strings_join(names, ", ");
    g_ptr_array_add(clauses, hidden ? g_strdup_printf("%s %s and %u more", verb, list, hidden)
                                    : g_strdup_printf("%s %s", verb, list));
}

/* NULL if they are the same. */
static EnumChange *compare_enum(const Enum *old, const Enum *new)
{
    g_autoptr(GHashTable) unclaimed = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Enumerator, enumerator, old->values)
        g_hash_table_insert(unclaimed, enumerator->name, &enumerator->value);

    g_autoptr(GPtrArray) gained = g_ptr_array_new();
    g_autoptr(GPtrArray) renumbered = g_ptr_array_new();
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    FOR_EACH (const Enumerator, enumerator, new->values) {
        const Integer *before = g_hash_table_lookup(unclaimed, enumerator->name);
        if (!before)
            g_ptr_array_add(gained, enumerator->name);
        else if (!before->is_unknown && !enumerator->value.is_unknown &&
                 before->bits != enumerator->value.bits)
            g_ptr_array_add(renumbered, enumerator->name);
        g_hash_table_remove(unclaimed, enumerator->name);
    }
    FOR_EACH (const Enumerator, enumerator, old->values)
        if (g_hash_table_contains(unclaimed, enumerator->name))
            g_ptr_array_add(lost, enumerator->name);

    g_autoptr(GPtrArray) clauses = strings_new();
    add_clause(clauses, "loses", lost);
    add_clause(clauses, "gains", gained);
    add_clause(clauses, "renumbers", renumbered);
    if (old->scoped != new->scoped)
        strings_add(clauses, new->scoped ? "becomes scoped" : "becomes unscoped");
    if (!clauses->len)
        return NULL;
    EnumChange *change = g_new(EnumChange, 1);
    *change = (EnumChange){strings_join(clauses, "; "),
                           lost->len || new->scoped > old->scoped ? BREAKS_BOTH : BREAKS_NOTHING};
    return change;
}

GHashTable *compare_enums(const Inventory *old, const Inventory *new)
{
    GHashTable *changes =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)enum_change_free);
    g_autoptr(GList) enums = g_hash_table_get_values(new->enum_named);
    for (const GList *item = enums; item; item = item->next) {
        const Enum *after = item->data;
        const Enum *before = g_hash_table_lookup(old->enum_named, after->qualified_name);
        /* With no values, the headers saw only its declaration. */
        bool known = before && before->values->len && after->values->len;
        EnumChange *change = known ? compare_enum(before, after) : NULL;
        if (change)
            g_hash_table_insert(changes, after->qualified_name, change);
    }
    return changes;
}

/* Reads a default_key() that is an enumerator, a number or the empty value. */
static bool evaluate(const char *key, const Enum *enumeration, const Type *type, guint64 *value)
{
    if (g_str_equal(key, DEFAULT_EMPTY) ||
        g_ascii_string_to_unsigned(key, 10, 0, G_MAXUINT64, value, NULL))
        return true;
    g_autofree char *scope = g_strchomp(name_scope(key));
    g_autofree char *own_name = spelling_normal(enumeration->qualified_name);
    g_autofree char *outer_scope = g_strchomp(name_scope(own_name));
    g_autofree char *alias = spelling_normal(type_value(type)->name);
    if (!g_str_equal(scope, own_name) && !g_str_equal(scope, alias) &&
        (enumeration->scoped || !g_str_equal(scope, outer_scope)))
        return false;
    g_autofree char *name = g_strchug(g_strdup(name_last_part(key)));
    FOR_EACH (const Enumerator, enumerator, enumeration->values) {
        *value = enumerator->value.bits;
        if (g_str_equal(enumerator->name, name))
            return true;
    }
    return false;
}

const char *default_enumerator(const Inventory *inventory, const Variable *argument)
{
    g_autoptr(Type) type = type_parse(argument->type);
    g_autoptr(Type) canonical = type_parse(argument->canonical_type);
    const Enum *enumeration =
        g_hash_table_lookup(inventory->enum_named, type_value(canonical)->name);
    if (!enumeration)
        return NULL;
    g_autofree char *key =
        default_key(argument_default(argument), argument->type, argument->canonical_type);
    guint64 value = 0;
    if (evaluate(key, enumeration, type, &value))
        FOR_EACH (const Enumerator, enumerator, enumeration->values)
            if (enumerator->value.bits == value)
                return enumerator->name;
    return NULL;
}
