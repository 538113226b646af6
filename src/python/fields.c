#include "python/fields.h"

#include <string.h>

#include "model/names.h"
#include "python/callbacks.h"
#include "python/docstrings.h"
#include "python/extents.h"
#include "python/inheritance.h"
#include "python/lengths.h"
#include "python/lifetimes.h"
#include "python/refusals.h"
#include "python/results.h"
#include "python/spelling.h"
#include "python/synthesized.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

void field_free(PythonField *field)
{
    g_free(field->name);
    g_free(field->doc);
    python_type_free(field->type);
    g_clear_pointer(&field->yield.length, g_array_unref);
    python_type_free(field->new_value);
    g_free(field);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PythonField, field_free)

/* Takes `reason` and `remedy`. */
static void tell(const Binding *binding, const Variable *field, const char *name,
                 const char *outcome, char *reason, Remedy remedy)
{
    omissions_add(binding->omissions, (Omission){.kind = binding->class    ? MEMBER_FIELD
                                                         : field->is_const ? MEMBER_CONSTANT
                                                                           : MEMBER_VARIABLE,
                                                 .outcome = outcome,
                                                 .name = g_strdup(name),
                                                 .reason = reason,
                                                 .remedy = remedy,
                                                 .location = field->location});
}

/* Likewise. Returns false. */
static bool omit(const Binding *binding, const Variable *field, const char *name, char *reason,
                 Remedy remedy)
{
    tell(binding, field, name, LEFT_OUT, reason, remedy);
    return false;
}

const char *field_nameless_enum_type(const BoundTypes *bound_types, const Skipped *skipped)
{
    static const char *const integers[] = {"int", "unsigned int"};
    if (skipped->kind != SKIPPED_FIELD || skipped->reason != REASON_INACCESSIBLE)
        return NULL;
    const char *name = skipped->qualified_name, *found = NULL;
    g_autofree char *class = name_scope(name);
    for (size_t i = 0; i < G_N_ELEMENTS(integers); i++)
        if (trial_ask(bound_types->options.trial, NULL, name, TRIAL_FAILS,
                      "static_assert(__is_same(__underlying_type(decltype(%s)), %s), \"\"); "
                      "int number = " ASKED_VALUE "<%s &>().*&%s;",
                      name, integers[i], class, name) == TRIAL_WORKS)
            found = integers[i];
    return found;
}

/* Any bytes make a number, but not a pointer or a string. */
static bool is_made_of_numbers(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->inner;
    const Scalar *scalar = scalar_find(type);
    return scalar && scalar->rank > RANK_EXACT && scalar->rank <= RANK_COMPLEX;
}

/* The module's would not be the library's. One of text is only ever meant as a constant. */
static bool is_per_source(const Binding *binding, const Variable *variable)
{
    return !binding->class && variable->is_static;
}

static bool can_be_read(const Binding *binding, const PythonField *field, const char *name)
{
    const BoundTypes *bound_types = binding->module->bound_types;
    const Variable *cpp = field->cpp;
    const PythonType *type = field->type;
    bool is_member = binding->class && !cpp->is_static;
    if (bound_types_excludes(bound_types, name))
        return omit(binding, cpp, name, g_strdup(EXCLUDED), NO_REMEDY);
    if (is_per_source(binding, cpp) && !g_str_equal(type_text(type->cpp), "const char *"))
        return omit(binding, cpp, name, g_strdup("each source file has its own"), NO_REMEDY);
    if (type->obstacle)
        return omit(binding, cpp, name,
                    g_strdup_printf("Python can't take its type, %s, as %s", cpp->type->spelling,
                                    type->obstacle),
                    remedy_for_field(binding, name, cpp, type));
    if (is_member && strings_contain(binding->class->cpp->traits, TRAIT_UNION) &&
        !cpp->is_outside_union && !is_made_of_numbers(type->cpp) &&
        (!type->is_scalar || type->has_address))
        return omit(binding, cpp, name, g_strdup("it may share its bytes with another field"),
                    NO_REMEDY);
    TrialResult outcome = is_member ? TRIAL_WORKS
                                    : trial_ask(bound_types->options.trial, NULL, name, TRIAL_WORKS,
                                                "(void)%s;", name);
    return outcome == TRIAL_WORKS ||
           omit(binding, cpp, name, g_strdup(trial_reason(outcome)), NO_REMEDY);
}

/* Of a function pointer. Takes `callable`, and returns it unless it has an obstacle. */
static PythonType *if_callable(const Binding *binding, const Variable *field, const char *name,
                               PythonType *callable)
{
    if (!callable->obstacle)
        return callable;
    tell(binding, field, name, "is read-only",
         g_strdup_printf("Python can't pass its type, %s, as %s", field->type->spelling,
                         callable->obstacle),
         remedy_for_field(binding, name, field, callable));
    python_type_free(callable);
    return NULL;
}

static PythonType *new_value_of(const Binding *binding, const PythonField *field, const char *name,
                                const GPtrArray *rules)
{
    const Variable *cpp = field->cpp;
    const Type *type = cpp->canonical_type;
    while (type->kind == TYPE_ARRAY)
        type = type->inner;
    if (is_per_source(binding, cpp) || cpp->is_const || type->is_const ||
        type_passing(type) != PASSED_BY_VALUE)
        return NULL;
    g_autofree char *exact = g_strdup_printf("decltype(%s)", name);
    PythonType *callable = callback_type_of_pointer(binding, rules, cpp, name, exact);
    if (callable)
        return if_callable(binding, cpp, name, callable);
    g_autoptr(PythonType) value =
        python_type_with_callback(binding->module, cpp->canonical_type, cpp->traits,
                                  (CallbackArguments){.names = cpp->callback_args}, ROLE_NEW_VALUE);
    python_type_require_bound(value);
    if (value->obstacle || value->uncopyable->len)
        return NULL;
    const Class *class = binding->class ? binding->class->cpp : NULL;
    bool is_assignable =
        !value->classes->len || type != cpp->canonical_type ||
        trial_ask(binding->module->bound_types->options.trial, class,
                  class ? class->qualified_name : name, TRIAL_WORKS,
                  ASKED_VALUE "<%s &>() = " ASKED_VALUE "<%s%s>();", exact, cpp->type->spelling,
                  value->class ? " const &" : "") == TRIAL_WORKS;
    return is_assignable ? g_steal_pointer(&value) : NULL;
}

/* Python keeps a name such as __size private to the class that it is written in. */
char *member_claim_name(const Binding *binding, Scope *scope, const char *name)
{
    while (binding->class && g_str_has_prefix(name, "__") && !g_str_has_suffix(name, "__"))
        name++;
    return python_module_claim(binding->module, scope, name);
}

/* A rule goes before `count`, which is the field whose name says that it counts this one's items,
 * or NULL. */
static PythonType *type_of_field(const Binding *binding, PythonField *field, const GPtrArray *rules,
                                 const Variable *count)
{
    const Variable *cpp = field->cpp;
    Yield *yield = &field->yield;
    PythonType *ruled = yield_from_rules(binding, NULL, NULL, cpp, rules, yield);
    if (ruled)
        return ruled;
    if (count) {
        *yield = (Yield){.kind = YIELD_LIST, .length = length_new((Factor){.field = count})};
        return python_type_of_counted(binding->module, cpp, ROLE_FIELD);
    }
    bool is_text = (cpp->is_static || !binding->class) &&
                   g_str_equal(type_text(cpp->canonical_type), "const char[]");
    yield->kind = is_text ? YIELD_TEXT : YIELD_VALUE;
    return python_type_new(binding->module,
                           is_text ? type_parse("const char *") : cpp->canonical_type, cpp->traits,
                           ROLE_FIELD);
}

static PythonField *field_with_count(const Binding *binding, Scope *scope, const Variable *cpp,
                                     const Variable *count)
{
    const Class *class = binding->class ? binding->class->cpp : NULL;
    g_autofree char *name = binding->class ? name_join(class->qualified_name, cpp->name)
                                           : g_strdup(cpp->qualified_name);
    const Rules *rules = &binding->module->bound_types->rules;
    const char *ruled = rules_name(rules, (GlobTarget){name, NULL});
    g_autoptr(GPtrArray) matching = rules_matching(rules, (GlobTarget){name, NULL});
    g_autoptr(PythonField) field = g_new0(PythonField, 1);
    field->cpp = cpp;
    field->type = type_of_field(binding, field, matching, count);
    bool is_plain = field->yield.kind == YIELD_VALUE;
    python_type_require_bound(field->type);
    if (!can_be_read(binding, field, name))
        return NULL;
    field->name = member_claim_name(binding, scope, ruled ? ruled : cpp->name);
    field->doc = python_doc(cpp->doc, cpp->deprecated, cpp->deprecation_message);
    field->new_value = is_plain ? new_value_of(binding, field, name, matching) : NULL;
    /* A pointer may not have been set yet. */
    field->is_shown = !field->type->has_address;
    /* An old document doesn't say which are bit-fields. */
    field->has_pointer = class && is_plain && !field->type->is_capsule && !cpp->is_static &&
                         !cpp->bit_width && !cpp->is_inherited &&
                         !cpp->canonical_type->is_volatile &&
                         type_passing(cpp->canonical_type) == PASSED_BY_VALUE &&
                         (class->forbids || !field->type->is_scalar);
    field->keeps_value = field->new_value && type_holds_addresses(field->new_value);
    return g_steal_pointer(&field);
}

PythonField *field_new(const Binding *binding, Scope *scope, const Variable *cpp)
{
    return field_with_count(binding, scope, cpp, NULL);
}

/* The fields of a class */

static const Variable *find_count_field(const Binding *binding, GHashTable *integers,
                                        const Variable *pointer)
{
    static const char *const affixes[][2] = {
        {"num", ""}, {"n", ""}, {"numberof", ""}, {"", "count"}};
    const Type *type = pointer->canonical_type;
    if (pointer->is_static || type->kind != TYPE_POINTER || !name_suggests_many(pointer->name))
        return NULL;
    const PythonClass *element =
        bound_types_find(binding->module->bound_types, type_value_text(type->inner));
    if (type_is(type->inner, "char") || type_is(type->inner, "void") ||
        (element && element->is_polymorphic))
        return NULL;
    g_autofree char *stem = name_stem(pointer->name);
    const Variable *count = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(affixes) && !count; i++) {
        g_autofree char *name = g_strconcat(affixes[i][0], stem, affixes[i][1], NULL);
        count = g_hash_table_lookup(integers, name);
    }
    /* As in `items` and `item_count`. */
    g_autofree char *singular = g_strdup_printf("%.*scount", (int)strlen(stem) - 1, stem);
    return count || !g_str_has_suffix(stem, "s") ? count : g_hash_table_lookup(integers, singular);
}

/* Python can't set a count, which would let it read past the end. */
static void add_recorded_fields(const Binding *binding, Scope *scope, PythonMembers *members)
{
    const GPtrArray *fields = binding->class->cpp->fields;
    g_autoptr(GHashTable) integers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    FOR_EACH (Variable, cpp, fields)
        if (type_is_integer(cpp->canonical_type))
            g_hash_table_insert(integers, name_stem(cpp->name), cpp);
    FOR_EACH (const Variable, cpp, fields) {
        PythonField *field =
            field_with_count(binding, scope, cpp, find_count_field(binding, integers, cpp));
        if (field)
            g_ptr_array_add(members->fields, field);
        if (field && field->yield.length)
            FOR_EACH_VALUE (const Factor, factor, field->yield.length)
                g_hash_table_add(counts, (Variable *)factor->field);
    }
    FOR_EACH (PythonField, field, members->fields)
        if (g_hash_table_contains(counts, field->cpp))
            g_clear_pointer(&field->new_value, python_type_free);
}

/* For one that the document lacks. */
static void add_unrecorded_field(const Binding *binding, Scope *scope, PythonMembers *members,
                                 const char *name, const char *type, bool is_const)
{
    Binding quiet = binding_without_omissions(binding);
    Variable *cpp =
        synthesized_argument(synthesized_function(binding, NULL, NULL, false), name, type, type);
    cpp->is_const = is_const;
    cpp->is_inherited = true;
    PythonField *field =
        g_hash_table_contains(scope->taken, name) ? NULL : field_new(&quiet, scope, cpp);
    if (field)
        g_ptr_array_add(members->fields, field);
}

/* The standard library's classes are not recorded, so a pair's fields come with the class. */
static void add_unrecorded_fields(const Binding *binding, Scope *scope, PythonMembers *members)
{
    static const char *const names[] = {"first", "second"};
    const BoundTypes *bound_types = binding->module->bound_types;
    const Class *class = binding->class->cpp;
    g_autoptr(GPtrArray) ancestors = inheritance_nearest_ancestors(bound_types, class);
    FOR_EACH (const char, ancestor, ancestors) {
        const Type *base = type_parse(ancestor);
        for (guint i = 0; type_is(base, "std::pair") && i < G_N_ELEMENTS(names); i++)
            add_unrecorded_field(binding, scope, members, names[i],
                                 type_text(base->arguments->pdata[i]), true);
    }
    const GPtrArray *skipped =
        g_hash_table_lookup(bound_types->catalog->inventory->skipped_in, class->qualified_name);
    FOR_EACH (const Skipped, member, skipped) {
        const char *type = field_nameless_enum_type(bound_types, member);
        if (type)
            add_unrecorded_field(binding, scope, members, skipped_member_name(member, class), type,
                                 BINDING_ASK(binding, TRIAL_WORKS,
                                             ASKED_VALUE "<decltype(%s) &>() = {};",
                                             member->qualified_name) != TRIAL_WORKS);
    }
}

void fields_add(const Binding *binding, Scope *scope, PythonMembers *members)
{
    add_recorded_fields(binding, scope, members);
    add_unrecorded_fields(binding, scope, members);
}
