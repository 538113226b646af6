/* An override must have the very signature of the function that it overrides, so a change that no
 * caller notices, such as an optional argument, breaks it. Access plays no part, nor does hiding.
 */
#include "analysis/diff/conversions.h"
#include "analysis/diff/overloads.h"
#include "analysis/member_text.h"
#include "python/bound_types.h"
#include "support/arrays.h"

/* A class in one version. */
typedef struct {
    const EntityPair *pair;
    const Class *class;
    bool is_old;
} Side;

static const Type *common_type(Side side, const Type *canonical)
{
    const Renaming *renaming = side.pair->comparison->renaming;
    return side.is_old ? renaming_of_old_type(renaming, side.pair->home, canonical)
                       : renaming_of_new_type(renaming, canonical);
}

/* Equal for a function and its overrides, and for its old self. */
static char *key_of(Side side, const Function *function)
{
    GString *key = g_string_new(method_is_conversion(function)
                                    ? common_type(side, function->canonical_return_type)->spelling
                                    : function->name);
    g_string_append_printf(key, " %d%d%d\n", function->is_const, function->ref_qualifier,
                           function->variadic);
    FOR_EACH (const Variable, argument, function->args)
        signature_append(key, common_type(side, argument->canonical_type));
    return g_string_free(key, FALSE);
}

/* The virtual functions that a class itself declares. */
struct Virtuals {
    GPtrArray *keys, *pure_keys; /* char *: in order */
    GHashTable *by_key;          /* Function */
};

void virtuals_free(Virtuals *virtuals)
{
    g_hash_table_unref(virtuals->by_key);
    g_ptr_array_unref(virtuals->pure_keys);
    g_ptr_array_unref(virtuals->keys);
    g_free(virtuals);
}

static const Virtuals *virtuals_of(Side side)
{
    GHashTable *known = side.pair->comparison->virtuals;
    Virtuals *virtuals = g_hash_table_lookup(known, side.class);
    if (virtuals)
        return virtuals;
    virtuals = g_new(Virtuals, 1);
    *virtuals =
        (Virtuals){strings_new(), g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal)};
    const GPtrArray *lists[] = {side.class->methods, side.class->non_public_virtuals};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        FOR_EACH (Function, method, lists[i]) {
            if (!method->is_virtual || method->kind == FUNCTION_INHERITED)
                continue;
            char *key = key_of(side, method);
            g_ptr_array_add(virtuals->keys, key);
            g_hash_table_insert(virtuals->by_key, key, method);
            if (method->is_pure)
                g_ptr_array_add(virtuals->pure_keys, key);
        }
    }
    g_hash_table_insert(known, (Class *)side.class, virtuals);
    return virtuals;
}

/* Its class is NULL if the ancestor is not recorded. */
static Side side_of_ancestor(Side side, const Ancestor *ancestor)
{
    const Comparison *comparison = side.pair->comparison;
    side.class = g_hash_table_lookup((side.is_old ? comparison->old : comparison->new)->class_named,
                                     ancestor->name);
    return side;
}

static const Function *find_own(Side side, const char *key)
{
    return side.class ? g_hash_table_lookup(virtuals_of(side)->by_key, key) : NULL;
}

/* The final overrider, or NULL. */
static const Function *find(Side side, const char *key)
{
    const Function *found = find_own(side, key);
    if (found)
        return found;
    FOR_EACH (const Ancestor, ancestor, side.class->ancestors) {
        const Function *other = find_own(side_of_ancestor(side, ancestor), key);
        if (other && (!found || class_has_ancestor(other->scope, found->scope->qualified_name)))
            found = other;
    }
    return found;
}

/* Overrides */

static void print_override(GString *out, const Function *function)
{
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    FOR_EACH (const Variable, argument, function->args)
        g_ptr_array_add(types, (char *)argument->type->spelling);
    if (function->variadic)
        g_ptr_array_add(types, "...");
    g_autofree char *list = strings_join(types, ", ");
    bool has_result = !method_is_conversion(function);
    g_string_append_printf(
        out, " %s%s(%s)%s%s%s%s%s%s override;", has_result ? "auto " : "", function->name, list,
        function->is_const ? " const" : "", function->ref_qualifier ? " " : "",
        ref_qualifier_names[function->ref_qualifier], function->is_noexcept ? " noexcept" : "",
        has_result ? " -> " : "", has_result ? function->return_type->spelling : "");
}

/* What keeps an override of `before` from overriding `after`, which may be NULL; or NULL. */
static const char *find_obstacle(Side old, Side new, const Function *before, const Function *after)
{
    if (!before || before->is_final)
        return NULL;
    if (!after)
        return "is no longer a virtual function with that signature";
    if (after->is_final)
        return "is now final";
    if (after->is_noexcept && !before->is_noexcept)
        return "is now noexcept";
    const Type *given = common_type(old, before->canonical_return_type);
    const Type *wanted = common_type(new, after->canonical_return_type);
    bool is_covariant = given->inner && given->kind == wanted->kind &&
                        !type_is_arithmetic(given->inner) &&
                        conversion_widens(new.pair->comparison->new, given, wanted);
    return given == wanted || is_covariant ? NULL : "has another result";
}

/* A base that changes takes its overrides along, and speaks for them. */
static bool is_broken_in_base(Side old, Side new, const char *key)
{
    FOR_EACH (const Ancestor, ancestor, old.class->ancestors) {
        Side before = side_of_ancestor(old, ancestor), after = new;
        after.class = g_hash_table_lookup(old.pair->comparison->kept_classes, before.class);
        if (after.class && find_own(before, key) &&
            find_obstacle(before, after, find_own(before, key), find(after, key)))
            return true;
    }
    return false;
}

static void compare_override(Side old, Side new, const char *key)
{
    const EntityPair *pair = old.pair;
    const Function *before = find(old, key), *after = find(new, key);
    const char *obstacle = find_obstacle(old, new, before, after);
    if (!obstacle || is_broken_in_base(old, new, key))
        return;
    g_autoptr(GString) override = g_string_new(NULL);
    print_override(override, before);
    /* It is asked now, as a break of the calls may turn out to be none. */
    UseResult result =
        try_use(pair, "struct " SUBCLASS " : %s {%s };", pair->called, override->str);
    if (g_hash_table_contains(pair->comparison->broken, before))
        return;
    g_autofree char *text = method_text(before);
    change_settle(
        report_change(pair, after && after->is_final ? RULE_FINAL_ADDED : RULE_OVERRIDE_BROKEN,
                      BREAKS_CPP, after ? (Place){.location = after->location} : pair->place,
                      "overrides break, as %s %s", text, obstacle),
        result);
}

static void compare_destructors(const EntityPair *pair)
{
    const Comparison *comparison = pair->comparison;
    if (!pair->old->class->has_virtual_destructor || pair->new->class->has_virtual_destructor)
        return;
    FOR_EACH (const Ancestor, ancestor, pair->old->class->ancestors) {
        const Class *base = g_hash_table_lookup(comparison->old->class_named, ancestor->name);
        if (base && base->has_virtual_destructor)
            return; /* that has lost it, or is no longer a base */
    }
    change_settle(
        report_change(pair, RULE_OVERRIDE_BROKEN, BREAKS_CPP, pair->place,
                      "the destructor is no longer virtual"),
        try_use(pair, "struct " SUBCLASS " : %s { ~" SUBCLASS "() override; };", pair->called));
}

/* Pure functions */

/* The keys of those that a subclass must override. */
static GPtrArray *list_pure(Side side)
{
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; side.class->is_abstract && i <= side.class->ancestors->len; i++) {
        Side owner = i ? side_of_ancestor(side, side.class->ancestors->pdata[i - 1]) : side;
        const GPtrArray *own = owner.class ? virtuals_of(owner)->pure_keys : NULL;
        FOR_EACH (char, key, own)
            if (g_hash_table_add(seen, key) && find(side, key)->is_pure)
                g_ptr_array_add(keys, key);
    }
    return keys;
}

/* Whether it is an old pure function with another signature, or is new in a base that reports it.
 */
static bool is_reported_elsewhere(Side old, Side new, const GPtrArray *old_pure, const char *key)
{
    const Function *function = find(new, key);
    FOR_EACH (const char, old_key, old_pure)
        if (g_str_equal(find(old, old_key)->name, function->name) && !find(new, old_key))
            return true;
    Side base = old;
    base.class = g_hash_table_lookup(old.pair->comparison->kept_classes, function->scope);
    const Function *before = base.class ? find(base, key) : NULL;
    return base.class && class_has_ancestor(old.class, base.class->qualified_name) &&
           !(before && before->is_pure);
}

static UseResult try_concrete_subclass(Side old, const GPtrArray *old_pure)
{
    g_autoptr(GString) overrides = g_string_new(NULL);
    FOR_EACH (const char, key, old_pure)
        print_override(overrides, find(old, key));
    return try_use(old.pair,
                   "struct " SUBCLASS " : %s {%s }; static_assert(!__is_abstract(" SUBCLASS
                   "), \"it is abstract\");",
                   old.pair->called, overrides->str);
}

/* A class that could be built and now can't has lost its constructors, and that is reported. */
static void compare_pure(Side old, Side new)
{
    if (!new.class->is_abstract || old.class->constructors->len)
        return;
    g_autoptr(GPtrArray) old_pure = list_pure(old);
    g_autoptr(GPtrArray) new_pure = list_pure(new);
    FOR_EACH (const char, key, new_pure) {
        const Function *before = find(old, key), *after = find(new, key);
        if ((before && before->is_pure) || is_reported_elsewhere(old, new, old_pure, key))
            continue;
        g_autofree char *text = method_text(after);
        Finding *change = report_change(old.pair, RULE_PURE_VIRTUAL_ADDED, BREAKS_CPP,
                                        (Place){.location = after->location},
                                        "subclasses must now override %s", text);
        /* Ours may always have been abstract, for a function of a base that is not recorded. */
        UseResult result = try_concrete_subclass(old, old_pure);
        if (result.verdict != VERDICT_NEVER_COMPILED)
            change_settle(change, result);
    }
}

void compare_virtuals(const EntityPair *pair)
{
    Side old = {pair, pair->old->class, true}, new = {pair, pair->new->class, false};
    const Virtuals *before = virtuals_of(old), *after = virtuals_of(new);
    FOR_EACH (const char, key, before->keys)
        compare_override(old, new, key);
    FOR_EACH (const char, key, after->keys)
        if (!find_own(old, key))
            compare_override(old, new, key);
    compare_destructors(pair);
    compare_pure(old, new);
}
