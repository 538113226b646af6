#include "python/bound_types.h"

#include "model/names.h"
#include "model/type.h"
#include "python/exceptions.h"
#include "python/holders.h"
#include "python/implied_bases.h"
#include "python/inheritance.h"
#include "python/opaque_classes.h"
#include "python/trial.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

PythonClass *bound_types_find(const BoundTypes *bound_types, const char *qualified_name)
{
    return g_hash_table_lookup(bound_types->class_named, qualified_name);
}

Holder *bound_types_find_holder(const BoundTypes *bound_types, const char *template_name)
{
    FOR_EACH (Holder, holder, bound_types->holders)
        if (g_str_equal(holder->name, template_name))
            return holder;
    return NULL;
}

bool bound_types_excludes(const BoundTypes *bound_types, const char *qualified_name)
{
    return rules_exclude(&bound_types->rules, (GlobTarget){(char *)qualified_name, NULL});
}

bool bound_types_excludes_function(const BoundTypes *bound_types, const Class *class,
                                   const Function *function)
{
    g_auto(GlobTarget) target = glob_target_of_function(&bound_types->rules, class, function);
    return rules_exclude(&bound_types->rules, target);
}

const char *bound_types_ruled_name(const BoundTypes *bound_types, const Function *function)
{
    const Class *class = function->role == ROLE_FREE ? NULL : function->scope;
    g_auto(GlobTarget) target = glob_target_of_function(&bound_types->rules, class, function);
    return rules_name(&bound_types->rules, target);
}

bool class_has_method(const PythonClass *class, const char *name)
{
    FOR_EACH (const Function, method, class->cpp->methods)
        if (g_str_equal(method->name, name))
            return true;
    FOR_EACH (const PythonClass, base, class->bases)
        if (class_has_method(base, name))
            return true;
    return false;
}

const PythonClass *class_sole_base(const PythonClass *class)
{
    return class->bases->len == 1 ? class->bases->pdata[0] : NULL;
}

bool class_declares_copy(const BoundTypes *bound_types, const PythonClass *class)
{
    const GPtrArray *skipped = g_hash_table_lookup(bound_types->catalog->inventory->skipped_in,
                                                   class->cpp->qualified_name);
    FOR_EACH (const Skipped, member, skipped)
        if (member->kind == SKIPPED_CONSTRUCTOR && member->reason == REASON_COPY)
            return true;
    return false;
}

bool class_is_optional(const Class *class)
{
    bool can_be_empty = false;
    FOR_EACH (const Function, constructor, class->constructors)
        can_be_empty |= !constructor->args->len;
    return can_be_empty && class->methods && type_is_instance(class->type) &&
           g_ascii_strcasecmp(name_last_part(class->type->name), "optional") == 0;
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
    return name && g_str_has_prefix(name, "operator ") && !method->is_static &&
           !method->args->len && !g_str_equal(name, "operator co_await");
}

/* Classes */

static void python_class_free(PythonClass *class)
{
    g_ptr_array_unref(class->bases);
    g_ptr_array_unref(class->sources);
    g_ptr_array_unref(class->pointees_below);
    g_free(class->message);
    g_free(class);
}

static TrialResult try_destructor(const BoundTypes *bound_types, const Class *class)
{
    const char *name = class->qualified_name;
    return trial_ask(bound_types->options.trial, class, name, TRIAL_WORKS,
                     "typedef %s T; " ASKED_VALUE "<T &>().~T();", name);
}

static bool try_typeid(const BoundTypes *bound_types, const Class *class)
{
    const char *name = class->qualified_name;
    return trial_ask(bound_types->options.trial, class, name, TRIAL_WORKS,
                     "(void)typeid(" ASKED_VALUE "<%s>());", name) != TRIAL_UNDEFINED;
}

/* The trial can't see an instance's bases. */
bool class_lacks_type_information(const BoundTypes *bound_types, const Class *class)
{
    bool has_all = try_typeid(bound_types, class);
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        const Class *base =
            g_hash_table_lookup(bound_types->catalog->inventory->class_named, ancestor->name);
        has_all &= !base || try_typeid(bound_types, base);
    }
    return !has_all;
}

static bool is_copyable(const BoundTypes *bound_types, const Class *class)
{
    const char *name = class->qualified_name;
    return !class->is_abstract && !strings_contain(class->traits, TRAIT_UNCOPYABLE) &&
           !(class->forbids && strings_contain(class->forbids, operation_names[OPERATION_COPY])) &&
           trial_ask(bound_types->options.trial, class, name, TRIAL_WORKS,
                     "::new %s(" ASKED_VALUE "<const %s &>());", name, name) == TRIAL_WORKS;
}

static void add_class(BoundTypes *bound_types, const Class *cpp, const Record *record, bool is_op)
{
    g_autofree char *template_name = name_without_arguments(cpp->qualified_name);
    if (bound_types_find(bound_types, cpp->qualified_name) ||
        bound_types_find_holder(bound_types, template_name))
        return;
    if (bound_types_excludes(bound_types, cpp->qualified_name)) {
        g_ptr_array_add(bound_types->excluded, (Class *)cpp);
        return;
    }
    TrialResult destroyed = try_destructor(bound_types, cpp);
    if (class_lacks_type_information(bound_types, cpp) || destroyed == TRIAL_UNDEFINED) {
        g_ptr_array_add(bound_types->undefined, (Class *)cpp);
        return;
    }
    PythonClass *class = g_new(PythonClass, 1);
    *class = (PythonClass){
        .cpp = cpp,
        .record = record,
        .is_op = is_op,
        .index = bound_types->classes->len,
        .bases = g_ptr_array_new(),
        .sources = g_ptr_array_new(),
        .is_copyable = is_copyable(bound_types, cpp),
        .is_indestructible = destroyed == TRIAL_FAILS && cpp->forbids &&
                             !strings_contain(cpp->forbids, operation_names[OPERATION_DESTRUCTION]),
        .pointees_below = g_ptr_array_new()};
    g_ptr_array_add(bound_types->classes, class);
    g_hash_table_insert(bound_types->class_named, cpp->qualified_name, class);
}

static void add_implied_bases(BoundTypes *bound_types, const Class *derived, const Record *record,
                              GHashTable *wanted)
{
    g_autoptr(GPtrArray) bases = implied_bases_take(bound_types->catalog, derived, wanted);
    FOR_EACH (Class, base, bases) {
        g_ptr_array_add(bound_types->implied, base);
        add_class(bound_types, base, record, false);
    }
}

/* The order decides who gets a name that two want. */
static void add_classes(BoundTypes *bound_types)
{
    const Catalog *catalog = bound_types->catalog;
    g_autoptr(GHashTable) passed = implied_bases_passed(catalog);
    FOR_EACH (const OpHeader, header, catalog->headers)
        FOR_EACH (const Class, op, header->op_classes) {
            add_implied_bases(bound_types, op, header->record, passed);
            add_class(bound_types, op, header->record, true);
        }
    FOR_EACH (const Record, record, catalog->inventory->document->records)
        FOR_EACH (const Class, class, record->classes)
            add_class(bound_types, class, record, false);
    g_autoptr(GHashTable) enclosing = implied_bases_enclosing(catalog);
    FOR_EACH (const OpHeader, header, catalog->headers)
        FOR_EACH (const Class, op, header->op_classes)
            add_implied_bases(bound_types, op, header->record, enclosing);
}

static bool declares_virtual(const Class *class)
{
    FOR_EACH (const Function, method, class->methods)
        if (method->is_virtual)
            return true;
    return class->has_virtual_destructor || class->is_abstract || class->non_public_virtuals->len;
}

static void note_virtuals(const BoundTypes *bound_types)
{
    g_autoptr(GHashTable) declaring = g_hash_table_new(NULL, NULL);
    FOR_EACH (PythonClass, class, bound_types->classes)
        if (declares_virtual(class->cpp))
            g_hash_table_add(declaring, class);
    FOR_EACH (PythonClass, class, bound_types->classes) {
        class->is_polymorphic = !class->cpp->methods || g_hash_table_contains(declaring, class);
        FOR_EACH (const Ancestor, ancestor, class->cpp->ancestors) {
            PythonClass *base = bound_types_find(bound_types, ancestor->name);
            if (!g_hash_table_contains(declaring, base))
                continue;
            class->is_polymorphic = true;
            FOR_EACH (char, pointee, class->cpp->points_at)
                if (!strings_contain(base->pointees_below, pointee))
                    g_ptr_array_add(base->pointees_below, pointee);
        }
    }
}

static void add_source(PythonClass *class, const Type *type)
{
    if (class && !g_ptr_array_find(class->sources, type, NULL))
        g_ptr_array_add(class->sources, (Type *)type);
}

static void add_conversions(const BoundTypes *bound_types, PythonClass *class)
{
    const Class *cpp = class->cpp;
    FOR_EACH (const Function, constructor, cpp->constructors)
        if (constructor_converts(constructor) &&
            !bound_types_excludes_function(bound_types, cpp, constructor) &&
            !bound_types_ruled_name(bound_types, constructor))
            add_source(class, ((const Variable *)constructor->args->pdata[0])->canonical_type);
    if (class_is_optional(cpp))
        add_source(class, type_parse("std::nullptr_t"));
    FOR_EACH (const char, type, cpp->converts_from)
        add_source(class, type_parse(type));
    FOR_EACH (const Function, method, cpp->methods) {
        if (!method_is_conversion(method) || method->is_explicit ||
            bound_types_excludes_function(bound_types, cpp, method))
            continue;
        const char *target = type_value_text(method->canonical_return_type);
        add_source(bound_types_find(bound_types, target), type_parse(cpp->qualified_name));
    }
}

/* A header that sees only `enum class Mode;` lists no values, so a later one may supply them. */
static void add_enums(BoundTypes *bound_types)
{
    g_autoptr(GHashTable) enum_named = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Record, record, bound_types->catalog->inventory->document->records)
        FOR_EACH (const Enum, cpp, record->enums) {
            if (strings_contain(cpp->traits, TRAIT_INACCESSIBLE) ||
                bound_types_excludes(bound_types, cpp->qualified_name))
                continue;
            PythonEnum *known = g_hash_table_lookup(enum_named, cpp->qualified_name);
            if (!known) {
                g_ptr_array_add(bound_types->enums, known = g_new0(PythonEnum, 1));
                g_hash_table_insert(enum_named, cpp->qualified_name, known);
            }
            if (!known->cpp || (!known->cpp->values->len && cpp->values->len))
                *known = (PythonEnum){cpp, record};
        }
}

BoundTypes *bound_types_new(const Catalog *catalog, const PythonOptions *options)
{
    BoundTypes *bound_types = g_new(BoundTypes, 1);
    *bound_types = (BoundTypes){
        .catalog = catalog,
        .options = *options,
        .has_members = catalog->inventory->has_members,
        .classes = ARRAY_OF(python_class_free),
        .class_named = g_hash_table_new(g_str_hash, g_str_equal),
        .enums = ARRAY_OF(g_free),
        .holders = holders_new(options),
        .results = g_hash_table_new(NULL, NULL),
        .opaque = string_set_new(),
        .excluded = g_ptr_array_new(),
        .implied = ARRAY_OF(class_free),
        .undefined = g_ptr_array_new(),
    };
    bound_types->rules = rules_new(&bound_types->options, catalog->inventory->document);
    add_classes(bound_types);
    add_enums(bound_types);
    inheritance_choose_bases(bound_types);
    holders_assign(bound_types);
    opaque_classes_find(bound_types);
    exceptions_assign(bound_types);
    note_virtuals(bound_types);
    if (bound_types->has_members)
        FOR_EACH (PythonClass, class, bound_types->classes)
            add_conversions(bound_types, class);
    return bound_types;
}

void bound_types_free(BoundTypes *bound_types)
{
    g_ptr_array_unref(bound_types->classes);
    g_hash_table_unref(bound_types->class_named);
    g_ptr_array_unref(bound_types->enums);
    g_ptr_array_unref(bound_types->holders);
    g_hash_table_unref(bound_types->results);
    g_hash_table_unref(bound_types->opaque);
    g_ptr_array_unref(bound_types->excluded);
    g_ptr_array_unref(bound_types->implied);
    g_ptr_array_unref(bound_types->undefined);
    rules_clear(&bound_types->rules);
    g_free(bound_types);
}
