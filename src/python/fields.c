#include "python/fields.h"

#include "model/names.h"
#include "python/docstrings.h"
#include "python/lifetimes.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

void field_free(PythonField *field)
{
    g_free(field->name);
    g_free(field->doc);
    python_type_free(field->type);
    python_type_free(field->new_value);
    g_free(field);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PythonField, field_free)

/* Takes `reason` and `remedy`. Returns false. */
static bool omit(const Binding *binding, const Variable *field, const char *name, char *reason,
                 Remedy remedy)
{
    omissions_add(binding->omissions,
                  (Omission){.kind = binding->class ? MEMBER_FIELD : MEMBER_CONSTANT,
                             .outcome = LEFT_OUT,
                             .name = g_strdup(name),
                             .reason = reason,
                             .remedy = remedy,
                             .location = field->location});
    return false;
}

bool field_is_nameless_enum(const BoundTypes *bound_types, const Skipped *skipped)
{
    const char *name = skipped->qualified_name;
    return skipped->kind == SKIPPED_FIELD && skipped->reason == REASON_INACCESSIBLE &&
           trial_ask(bound_types->options.trial, NULL, name, TRIAL_FAILS,
                     "typedef decltype(%s) T; static_assert(__is_enum(T), \"\"); "
                     "T value = T(); long long number = value = T();",
                     name) == TRIAL_WORKS;
}

/* Any bytes make a number, but not a pointer or a string. */
static bool is_made_of_numbers(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->inner;
    const Scalar *scalar = scalar_find(type);
    return scalar && scalar->rank > RANK_EXACT && scalar->rank <= RANK_COMPLEX;
}

static bool can_be_read(const Binding *binding, const PythonField *field, const char *name)
{
    const BoundTypes *bound_types = binding->module->bound_types;
    const Variable *cpp = field->cpp;
    const PythonType *type = field->type;
    bool is_member = binding->class && !cpp->is_static;
    if (bound_types_excludes(bound_types, name))
        return omit(binding, cpp, name, g_strdup(EXCLUDED), NO_REMEDY);
    if (type->obstacle)
        return omit(binding, cpp, name,
                    g_strdup_printf("Python can't take its type, %s, as %s", cpp->type->spelling,
                                    type->obstacle),
                    remedy_for_type(binding->module, type));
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

static PythonType *new_value_of(const Binding *binding, const PythonField *field)
{
    const Variable *cpp = field->cpp;
    const Type *type = cpp->canonical_type;
    while (type->kind == TYPE_ARRAY)
        type = type->inner;
    if (!binding->class || cpp->is_const || type->is_const || type_passing(type) != PASSED_BY_VALUE)
        return NULL;
    g_autoptr(PythonType) value =
        python_type_new(binding->module, cpp->canonical_type, cpp->traits, ROLE_NEW_VALUE);
    python_type_require_bound(value);
    if (value->obstacle || value->uncopyable->len)
        return NULL;
    bool is_assignable =
        !value->classes->len || type != cpp->canonical_type ||
        BINDING_ASK(binding, TRIAL_WORKS, ASKED_VALUE "<%s &>().%s = " ASKED_VALUE "<%s%s>();",
                    binding->class->cpp->qualified_name, cpp->name, cpp->type->spelling,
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

PythonField *field_new(const Binding *binding, Scope *scope, const Variable *cpp)
{
    const Class *class = binding->class ? binding->class->cpp : NULL;
    g_autofree char *name = binding->class ? name_join(class->qualified_name, cpp->name)
                                           : g_strdup(cpp->qualified_name);
    const char *ruled = rules_name(&binding->module->bound_types->rules, (GlobTarget){name, NULL});
    g_autoptr(PythonField) field = g_new0(PythonField, 1);
    field->cpp = cpp;
    field->type = python_type_new(binding->module, cpp->canonical_type, cpp->traits, ROLE_FIELD);
    python_type_require_bound(field->type);
    if (!can_be_read(binding, field, name))
        return NULL;
    field->name = member_claim_name(binding, scope, ruled ? ruled : cpp->name);
    field->doc = python_doc(cpp->doc, cpp->deprecated, cpp->deprecation_message);
    field->new_value = new_value_of(binding, field);
    /* A pointer may not have been set yet. */
    field->is_shown = !field->type->has_address;
    /* An old document doesn't say which are bit-fields. */
    field->has_pointer = class && !cpp->is_static && !cpp->bit_width && !cpp->is_inherited &&
                         !cpp->canonical_type->is_volatile &&
                         type_passing(cpp->canonical_type) == PASSED_BY_VALUE &&
                         (class->forbids || !field->type->is_scalar);
    field->keeps_value = field->new_value && type_holds_addresses(field->new_value);
    return g_steal_pointer(&field);
}
