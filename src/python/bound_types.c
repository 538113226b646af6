#include "python/bound_types.h"

#include <string.h>

#include "model/names.h"
#include "model/naming.h"
#include "model/type.h"
#include "python/holders.h"
#include "python/implied_bases.h"
#include "python/inheritance.h"
#include "support/arrays.h"

PythonClass *roster_find(const Roster *roster, const char *qualified_name)
{
    return g_hash_table_lookup(roster->class_named, qualified_name);
}

Holder *roster_find_holder(const Roster *roster, const char *template_name)
{
    FOR_EACH (Holder, holder, roster->holders)
        if (g_str_equal(holder->name, template_name))
            return holder;
    return NULL;
}

bool roster_excludes(const Roster *roster, const char *qualified_name)
{
    bool matches = false;
    FOR_EACH (char, glob, roster->options.excluded)
        if (g_pattern_match_simple(glob, qualified_name)) {
            g_hash_table_add(roster->used_globs, glob);
            matches = true;
        }
    return matches;
}

static char *function_name(const Class *class, const Function *function)
{
    g_autofree char *bare = name_without_arguments(class->qualified_name);
    return g_strconcat(class->qualified_name,
                       "::", function->name ? function->name : name_last_part(bare), NULL);
}

char *function_full_name(const Class *class, const Function *function)
{
    g_autofree char *name = function_name(class, function);
    g_autofree char *signature = function_signature(function);
    return g_strdup_printf("%s(%s)", name, signature);
}

bool roster_excludes_function(const Roster *roster, const Class *class, const Function *function)
{
    if (!roster->options.excluded || !roster->options.excluded->len)
        return false;
    g_autofree char *name = function_name(class, function);
    g_autofree char *full_name = function_full_name(class, function);
    return roster_excludes(roster, name) || roster_excludes(roster, full_name);
}

bool constructor_converts(const Function *constructor)
{
    const GPtrArray *arguments = constructor->args;
    return !constructor->is_explicit && arguments->len &&
           (arguments->len == 1 || ((const Variable *)arguments->pdata[1])->has_default);
}

bool method_is_conversion(const Function *method)
{
    const char *name = method->name;
    return g_str_has_prefix(name, "operator ") && !method->is_static && !method->args->len &&
           !g_str_equal(name, "operator co_await");
}

/* Classes */

static void python_class_free(PythonClass *class)
{
    g_ptr_array_unref(class->bases);
    g_ptr_array_unref(class->sources);
    g_free(class);
}

static void add_class(Roster *roster, const Class *cpp, const Record *record, bool is_op)
{
    g_autofree char *template_name = name_without_arguments(cpp->qualified_name);
    if (roster_find(roster, cpp->qualified_name) || roster_find_holder(roster, template_name))
        return;
    if (roster_excludes(roster, cpp->qualified_name)) {
        g_ptr_array_add(roster->excluded, (Class *)cpp);
        return;
    }
    PythonClass *class = g_new(PythonClass, 1);
    *class = (PythonClass){.cpp = cpp,
                           .record = record,
                           .is_op = is_op,
                           .index = roster->classes->len,
                           .bases = g_ptr_array_new(),
                           .sources = strings_new()};
    g_ptr_array_add(roster->classes, class);
    g_hash_table_insert(roster->class_named, cpp->qualified_name, class);
}

static void add_implied_bases(Roster *roster, const Class *derived, const Record *record,
                              GHashTable *wanted)
{
    g_autoptr(GPtrArray) bases = implied_bases_take(derived, wanted);
    FOR_EACH (Class, base, bases) {
        g_ptr_array_add(roster->implied, base);
        add_class(roster, base, record, false);
    }
}

/* The order decides who gets a name that two want. */
static void add_classes(Roster *roster)
{
    const Catalog *catalog = roster->catalog;
    g_autoptr(GHashTable) passed = implied_bases_passed(catalog);
    FOR_EACH (const OpHeader, header, catalog->headers)
        FOR_EACH (const Class, op, header->ops) {
            add_implied_bases(roster, op, header->record, passed);
            add_class(roster, op, header->record, true);
        }
    FOR_EACH (const Record, record, catalog->document->records)
        FOR_EACH (const Class, class, record->classes)
            add_class(roster, class, record, false);
    g_autoptr(GHashTable) enclosing = implied_bases_enclosing(catalog);
    FOR_EACH (const OpHeader, header, catalog->headers)
        FOR_EACH (const Class, op, header->ops)
            add_implied_bases(roster, op, header->record, enclosing);
}

static void add_source(PythonClass *class, const char *type)
{
    if (class && !strings_contain(class->sources, type))
        strings_add(class->sources, type);
}

static void add_conversions(const Roster *roster, PythonClass *class)
{
    const Class *cpp = class->cpp;
    FOR_EACH (const Function, constructor, cpp->constructors)
        if (constructor_converts(constructor) &&
            !roster_excludes_function(roster, cpp, constructor))
            add_source(class, ((const Variable *)constructor->args->pdata[0])->canonical_type);
    FOR_EACH (const char, type, cpp->converts_from)
        add_source(class, type);
    FOR_EACH (const Function, method, cpp->methods) {
        if (!method_is_conversion(method) || method->is_explicit ||
            roster_excludes_function(roster, cpp, method))
            continue;
        g_autoptr(Type) result = type_parse(method->canonical_return_type);
        g_autofree char *target = type_value_text(result);
        add_source(roster_find(roster, target), cpp->qualified_name);
    }
}

/* A header that sees only `enum class Mode;` lists no values, so a later one may supply them. */
static void add_enums(Roster *roster)
{
    g_autoptr(GHashTable) enum_named = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Record, record, roster->catalog->document->records)
        FOR_EACH (const Enum, cpp, record->enums) {
            if (strings_contain(cpp->traits, TRAIT_INACCESSIBLE) ||
                roster_excludes(roster, cpp->qualified_name))
                continue;
            PythonEnum *known = g_hash_table_lookup(enum_named, cpp->qualified_name);
            if (!known) {
                g_ptr_array_add(roster->enums, known = g_new0(PythonEnum, 1));
                g_hash_table_insert(enum_named, cpp->qualified_name, known);
            }
            if (!known->cpp || (!known->cpp->values->len && cpp->values->len))
                *known = (PythonEnum){cpp, record};
        }
}

Roster *roster_new(const Catalog *catalog, const PythonOptions *options)
{
    Roster *roster = g_new(Roster, 1);
    *roster = (Roster){
        .catalog = catalog,
        .options = *options,
        .classes = ARRAY_OF(python_class_free),
        .class_named = g_hash_table_new(g_str_hash, g_str_equal),
        .enums = ARRAY_OF(g_free),
        .holders = holders_new(options),
        .excluded = g_ptr_array_new(),
        .implied = ARRAY_OF(class_free),
        .used_globs = g_hash_table_new(g_str_hash, g_str_equal),
    };
    FOR_EACH (const Record, record, catalog->document->records)
        roster->has_members |= record->classes != NULL;
    add_classes(roster);
    add_enums(roster);
    inheritance_choose_bases(roster);
    holders_assign(roster);
    if (roster->has_members)
        FOR_EACH (PythonClass, class, roster->classes)
            add_conversions(roster, class);
    return roster;
}

void roster_free(Roster *roster)
{
    g_ptr_array_unref(roster->classes);
    g_hash_table_unref(roster->class_named);
    g_ptr_array_unref(roster->enums);
    g_ptr_array_unref(roster->holders);
    g_ptr_array_unref(roster->excluded);
    g_ptr_array_unref(roster->implied);
    g_hash_table_unref(roster->used_globs);
    g_free(roster);
}
