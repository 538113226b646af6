#include "analysis/diff/renaming.h"

#include "model/names.h"
#include "support/arrays.h"

struct Renaming {
    Results *results;
    GHashTable *old_inline, *new_inline; /* the qualified names of inline namespaces */
    /* The keys of these are names less the new inline namespaces. */
    GHashTable *declared;              /* -> the qualified name of a new class or enum */
    GHashTable *aliases;               /* -> a new Alias */
    GHashTable *meanings;              /* -> the type that it stands for, where that is another */
    GHashTable *old_types, *new_types; /* Type -> the same in the common spelling, once needed */
};

static void follow_alias(void *meanings, GString *name, const char *written,
                         G_GNUC_UNUSED size_t length)
{
    const char *meaning = g_hash_table_lookup(meanings, written);
    meaning = meaning ? meaning : g_hash_table_lookup(meanings, name->str);
    if (meaning)
        g_string_assign(name, meaning);
}

char *renaming_as_called(const Renaming *renaming, const char *old_text)
{
    return plain_spelling(renaming->old_inline, old_text);
}

static char *without_new_inline(const Renaming *renaming, const char *text)
{
    return plain_spelling(renaming->new_inline, text);
}

char *renaming_of_new(const Renaming *renaming, const char *new_text)
{
    g_autofree char *plain = without_new_inline(renaming, new_text);
    return g_hash_table_size(renaming->meanings)
               ? names_rewrite_parts(plain, follow_alias, renaming->meanings)
               : g_steal_pointer(&plain);
}

char *renaming_of_old(const Renaming *renaming, const char *old_text)
{
    g_autofree char *called = renaming_as_called(renaming, old_text);
    return renaming_of_new(renaming, called);
}

const Type *renaming_of_old_type(const Renaming *renaming, Home home, const Type *old_type)
{
    const Type *type = g_hash_table_lookup(renaming->old_types, old_type);
    if (type)
        return type;
    g_autofree char *called = renaming_as_called(renaming, old_type->spelling);
    const char *meaning = result_of_code(renaming->results, home, called).new->meaning;
    type = type_take(renaming_of_new(renaming, meaning ? meaning : called));
    g_hash_table_insert(renaming->old_types, (Type *)old_type, (Type *)type);
    return type;
}

const Type *renaming_of_new_type(const Renaming *renaming, const Type *new_type)
{
    const Type *type = g_hash_table_lookup(renaming->new_types, new_type);
    if (!type) {
        type = type_take(renaming_of_new(renaming, new_type->spelling));
        g_hash_table_insert(renaming->new_types, (Type *)new_type, (Type *)type);
    }
    return type;
}

const char *renaming_find(const Renaming *renaming, const char *old_name)
{
    g_autofree char *name = renaming_of_old(renaming, old_name);
    return g_hash_table_lookup(renaming->declared, name);
}

const Alias *renaming_find_alias(const Renaming *renaming, const char *old_name)
{
    g_autofree char *old_scope = name_scope(old_name);
    g_autofree char *scope = renaming_of_old(renaming, old_scope);
    g_autofree char *name = name_join(scope, name_last_part(old_name));
    return g_hash_table_lookup(renaming->aliases, name);
}

static void declare(Renaming *renaming, char *qualified_name)
{
    g_hash_table_insert(renaming->declared, without_new_inline(renaming, qualified_name),
                        qualified_name);
}

static void add_meaning(Renaming *renaming, const char *name, const char *meaning)
{
    g_autofree char *key = without_new_inline(renaming, name);
    if (!g_hash_table_contains(renaming->declared, key))
        g_hash_table_insert(renaming->meanings, g_steal_pointer(&key),
                            without_new_inline(renaming, meaning));
}

/* The compiler also knows of using-directives, and of aliases in other headers. */
static void ask_meaning(Renaming *renaming, const char *old_name, const char *file)
{
    g_autofree char *called = renaming_as_called(renaming, old_name);
    const char *meaning =
        result_of_code(renaming->results, (Home){file, file}, called).new->meaning;
    if (meaning)
        add_meaning(renaming, called, meaning);
}

static void read_new(Renaming *renaming, const Inventory *new)
{
    FOR_EACH (const Skipped, skipped, new->skipped_classes)
        declare(renaming, skipped->qualified_name);
    FOR_EACH (const Class, class, new->classes)
        declare(renaming, class->qualified_name);
    FOR_EACH (const Class, op, new->op_classes)
        declare(renaming, op->qualified_name);
    FOR_EACH (const Enum, enumeration, new->enums)
        declare(renaming, enumeration->qualified_name);
    FOR_EACH (Alias, alias, new->aliases) {
        g_hash_table_insert(renaming->aliases, without_new_inline(renaming, alias->qualified_name),
                            alias);
        add_meaning(renaming, alias->qualified_name, alias->target);
    }
}

Renaming *renaming_new(const Inventory *old, const Inventory *new, Results *results)
{
    Renaming *renaming = g_new(Renaming, 1);
    *renaming = (Renaming){
        .results = results,
        .old_inline = old ? old->inline_namespaces : NULL,
        .new_inline = new->inline_namespaces,
        .declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .aliases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .meanings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .old_types = g_hash_table_new(NULL, NULL),
        .new_types = g_hash_table_new(NULL, NULL),
    };
    read_new(renaming, new);
    if (!old || !results)
        return renaming;
    FOR_EACH (const Class, op, old->op_classes)
        ask_meaning(renaming, op->qualified_name, NULL);
    FOR_EACH (const Class, class, old->classes)
        ask_meaning(renaming, class->qualified_name, class->location.file);
    FOR_EACH (const Enum, enumeration, old->enums)
        ask_meaning(renaming, enumeration->qualified_name, NULL);
    return renaming;
}

void renaming_free(Renaming *renaming)
{
    g_hash_table_unref(renaming->declared);
    g_hash_table_unref(renaming->aliases);
    g_hash_table_unref(renaming->meanings);
    g_hash_table_unref(renaming->old_types);
    g_hash_table_unref(renaming->new_types);
    g_free(renaming);
}
