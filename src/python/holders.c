#include "python/holders.h"

#include "model/type.h"
#include "support/arrays.h"

static void add_holder(GPtrArray *holders, const char *name)
{
    Holder *holder = g_new(Holder, 1);
    *holder = (Holder){name, NULL};
    g_ptr_array_add(holders, holder);
}

GPtrArray *holders_new(const PythonOptions *options)
{
    GPtrArray *holders = ARRAY_OF(g_free);
    g_autoptr(GHashTable) seen = string_set_new();
    string_set_add(seen, "std::shared_ptr");
    string_set_add(seen, BOOST_HOLDER);
    add_holder(holders, BOOST_HOLDER);
    FOR_EACH (const char, name, options->holders) {
        const char *unrooted = name + (g_str_has_prefix(name, "::") ? 2 : 0);
        if (string_set_add(seen, unrooted))
            add_holder(holders, unrooted);
    }
    return holders;
}

static void note_type(const BoundTypes *bound_types, const Record *record, const Type *type)
{
    g_autoptr(GPtrArray) parts = type_named_parts(type);
    FOR_EACH (const Type, part, parts) {
        bool may_hold = part->arguments && part->arguments->len == 1;
        Holder *holder = may_hold ? bound_types_find_holder(bound_types, part->name) : NULL;
        if (!holder)
            continue;
        const char *name = type_value_text(part->arguments->pdata[0]);
        PythonClass *pointee = bound_types_find(bound_types, name);
        if (!holder->record)
            holder->record = record;
        if (pointee && !pointee->holder)
            pointee->holder = holder;
        if (pointee && pointee->holder == holder)
            pointee->is_named_in_holder = true;
    }
}

static void note_functions(const BoundTypes *bound_types, const Record *record,
                           const GPtrArray *functions)
{
    FOR_EACH (const Function, function, functions) {
        if (function->canonical_return_type) {
            note_type(bound_types, record, function->canonical_return_type);
            g_hash_table_add(bound_types->results, (Type *)function->canonical_return_type);
        }
        FOR_EACH (const Variable, argument, function->args)
            note_type(bound_types, record, argument->canonical_type);
    }
}

/* The first holder that `holders` has for one of the class's ancestors, or NULL. */
static const Holder *inherited_holder(const PythonClass *class, GHashTable *holders)
{
    FOR_EACH (const Ancestor, ancestor, class->cpp->ancestors)
        if (g_hash_table_contains(holders, ancestor->name))
            return g_hash_table_lookup(holders, ancestor->name);
    return NULL;
}

/* A library that counts references in a base class passes most objects by plain pointer, so its
 * signatures may name none of the classes that it holds. That base has a method to drop one. */
static bool seems_to_count(const Class *class)
{
    FOR_EACH (const Function, method, class->methods)
        if (!method->is_static && !method->args->len &&
            g_regex_match_simple("^(un_?ref|dec_?ref|release|drop)$", method->name,
                                 G_REGEX_RAW | G_REGEX_CASELESS, 0))
            return true;
    return false;
}

void holders_assign(BoundTypes *bound_types)
{
    FOR_EACH (const PythonClass, class, bound_types->classes) {
        note_functions(bound_types, class->record, class->cpp->constructors);
        note_functions(bound_types, class->record, class->cpp->methods);
        note_functions(bound_types, class->record, class->cpp->subclass_constructors);
        note_functions(bound_types, class->record, class->cpp->non_public_virtuals);
        FOR_EACH (const Variable, field, class->cpp->fields)
            note_type(bound_types, class->record, field->canonical_type);
        FOR_EACH (const char, type, class->cpp->converts_from)
            note_type(bound_types, class->record, type_parse(type));
    }
    FOR_EACH (const Record, record, bound_types->catalog->inventory->document->records)
        note_functions(bound_types, record, record->functions);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) counting = g_hash_table_new(g_str_hash, g_str_equal);
    Holder *users = bound_types->holders->len > 1 ? bound_types->holders->pdata[1] : NULL;
    FOR_EACH (const PythonClass, class, bound_types->classes) {
        if (class->holder)
            g_hash_table_insert(named, class->cpp->qualified_name, (Holder *)class->holder);
        if (users && seems_to_count(class->cpp)) {
            g_hash_table_insert(counting, class->cpp->qualified_name, users);
            users->record = users->record ? users->record : class->record;
        }
    }
    FOR_EACH (PythonClass, class, bound_types->classes) {
        if (!class->holder)
            class->holder = inherited_holder(class, named);
        if (!class->holder)
            class->is_holder_a_guess = (class->holder = inherited_holder(class, counting)) != NULL;
    }
}
