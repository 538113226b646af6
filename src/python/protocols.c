#include "python/protocols.h"

#include <string.h>

#include "model/names.h"
#include "python/operators.h"
#include "python/refusals.h"
#include "python/synthesized.h"
#include "python/usability.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

/* Truth. Before `explicit`, a class converted to some pointer in order to be tested. */

static bool is_test(const Function *method)
{
    TypeKind kind = method->canonical_return_type->kind;
    return method->role != ROLE_FREE && method_is_conversion(method) &&
           (kind == TYPE_POINTER || kind == TYPE_MEMBER_POINTER);
}

static bool is_testable(const Binding *binding, bool is_const)
{
    const Class *class = binding->class->cpp;
    bool seems_so = false;
    FOR_EACH (const Function, method, class->methods)
        seems_so |= (is_test(method) || g_str_equal(method->name, "operator bool")) &&
                    (method->is_const || !is_const);
    return BINDING_ASK(binding, seems_so ? TRIAL_WORKS : TRIAL_FAILS,
                       "(void)static_cast<bool>(" ASKED_VALUE "<%s%s &>());",
                       is_const ? "const " : "", class->qualified_name) == TRIAL_WORKS;
}

static void add_truth(const Binding *binding, PythonMembers *members, GHashTable *known)
{
    bool when_const = is_testable(binding, true), otherwise = is_testable(binding, false);
    if ((when_const || otherwise) && !members_have_method(binding, members, known, "__bool__"))
        members_add(binding, members, "__bool__",
                    synthesized_function(binding, "operator bool", "bool", when_const),
                    ACTION_TEST);
}

/* Comparisons that the document doesn't list: templates, and what <=> brings. */

/* An operator is called by name, as a sign would also compare what the objects convert to. */
static bool has_operator(const Binding *binding, const char *sign)
{
    g_autofree char *object =
        g_strdup_printf(ASKED_VALUE "<const %s &>()", binding->class->cpp->qualified_name);
    TrialResult as_member =
        BINDING_ASK(binding, TRIAL_FAILS, "%s.operator%s(%s);", object, sign, object);
    TrialResult as_free =
        BINDING_ASK(binding, TRIAL_FAILS, "operator%s(%s, %s);", sign, object, object);
    return as_member == TRIAL_WORKS || as_free == TRIAL_WORKS;
}

static void add_comparison(const Binding *binding, PythonMembers *members, GHashTable *known,
                           const char *sign, const char *name, bool is_implied)
{
    const char *class_name = binding->class->cpp->qualified_name;
    if (members_have_method(binding, members, known, name) || (members->is_listlike && !is_implied))
        return;
    bool is_declared = has_operator(binding, sign);
    g_autofree char *object = g_strdup_printf(ASKED_VALUE "<const %s &>()", class_name);
    TrialResult outcome = BINDING_ASK(binding, TRIAL_FAILS, "(void)static_cast<bool>(%s %s %s);",
                                      object, sign, object);
    if (outcome != TRIAL_WORKS || !(is_declared || is_implied))
        return;
    g_autofree char *spelled = g_strconcat("operator", sign, NULL);
    g_autofree char *type = g_strdup_printf("const %s &", class_name);
    Function *function = synthesized_function(binding, spelled, "bool", true);
    synthesized_argument(function, "other", type, type);
    members_add(binding, members, name, function, ACTION_OPERATE);
}

static bool is_three_way(const Function *function)
{
    return function_is_operator(function) && g_str_equal(operator_sign(function), "<=>");
}

static void add_comparisons(const Binding *binding, PythonMembers *members, GHashTable *known)
{
    static const char *const comparisons[][2] = {
        {"==", "__eq__"}, {"<", "__lt__"}, {"<=", "__le__"}, {">", "__gt__"}, {">=", "__ge__"}};
    bool is_implied = has_operator(binding, "<=>");
    for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++)
        add_comparison(binding, members, known, comparisons[i][0], comparisons[i][1], is_implied);
}

/* The second is Boost's convention. */
static void add_hash(const Binding *binding, PythonMembers *members)
{
    const char *class_name = binding->class->cpp->qualified_name;
    g_autofree char *standard = g_strdup_printf("std::hash<%s>()", class_name);
    const char *const hashers[] = {standard, "hash_value"}, *found = NULL;
    for (size_t i = G_N_ELEMENTS(hashers); i-- > 0;)
        if (BINDING_ASK(binding, TRIAL_FAILS, "(void)(%s(" ASKED_VALUE "<const %s &>()) + 0ul);",
                        hashers[i], class_name) == TRIAL_WORKS)
            found = hashers[i];
    if (!members_find_method(members, "__eq__") || members_find_method(members, "__hash__"))
        return;
    members->has_constant_hash = !found;
    if (found)
        members_add(binding, members, "__hash__",
                    synthesized_function(binding, found, "unsigned long", true), ACTION_HASH);
}

/* Conversion. C++ converts either operand of a free operator, so `2 * x` works where `x * 2` does,
 * and so does `symbol * 2` if a symbol converts to what x is. */

static bool takes_one_class(const Function *function)
{
    if (function->args->len != 2)
        return false;
    const Type *left = ((const Variable *)function->args->pdata[0])->canonical_type,
               *right = ((const Variable *)function->args->pdata[1])->canonical_type;
    return type_takes_any_value(left) && type_takes_any_value(right) &&
           type_same_value(left, right);
}

static void add_reflections(const Binding *binding, PythonMembers *members,
                            const GPtrArray *operators)
{
    Binding quiet = binding_without_omissions(binding);
    FOR_EACH (const Function, function, operators)
        if (binding->class->sources->len && takes_one_class(function) &&
            operator_reflected_name(function))
            members_add(&quiet, members, operator_reflected_name(function), function,
                        ACTION_REFLECT);
}

static bool converts_to(const Binding *binding, const PythonClass *other)
{
    return other != binding->class &&
           BINDING_ASK(
               binding, TRIAL_WORKS, "opextract_take<const %s &>(" ASKED_VALUE "<const %s &>());",
               other->cpp->qualified_name, binding->class->cpp->qualified_name) == TRIAL_WORKS;
}

/* A class that has an operator, or inherits one, keeps it as it is. */
static void add_converted_operators(const Binding *binding, PythonMembers *members,
                                    GHashTable *known, const GPtrArray *operators)
{
    const BoundTypes *bound_types = binding->module->bound_types;
    Binding quiet = binding_without_omissions(binding);
    g_autoptr(GHashTable) added = string_set_new();
    FOR_EACH (const Function, function, operators) {
        guint operand = 0;
        if (!converts_to(binding, operator_owner(bound_types, function, &operand)))
            continue;
        const char *const names[] = {operator_python_name(bound_types, function),
                                     takes_one_class(function) ? operator_reflected_name(function)
                                                               : NULL};
        for (size_t i = 0; i < G_N_ELEMENTS(names) && names[i]; i++)
            if ((g_hash_table_contains(added, names[i]) ||
                 !members_have_method(binding, members, known, names[i])) &&
                members_add(&quiet, members, names[i], function, i ? ACTION_REFLECT : ACTION_CALL))
                string_set_add(added, names[i]);
    }
}

/* Printing */

bool operator_prints(const Function *function)
{
    return function->role == ROLE_FREE && g_str_equal(operator_sign(function), "<<") &&
           type_is(type_value(((Variable *)function->args->pdata[0])->canonical_type),
                   "std::basic_ostream");
}

/* Without a trial, a template's operator<< may not compile for these arguments. */
static bool may_be_printed(const Binding *binding, const PythonMembers *members,
                           const GPtrArray *operators)
{
    const BoundTypes *bound_types = binding->module->bound_types;
    const char *class_name = binding->class->cpp->qualified_name;
    g_autofree char *name = name_join(class_name, "__str__");
    bool is_excluded = bound_types_excludes(bound_types, name);
    FOR_EACH (const Function, function, operators)
        is_excluded |=
            operator_prints(function) && bound_types_excludes_function(bound_types, NULL, function);
    bool is_likely = !strchr(class_name, '<') && !trial_is_exact(bound_types->options.trial);
    TrialResult outcome =
        BINDING_ASK(binding, is_likely ? TRIAL_WORKS : TRIAL_FAILS,
                    "operator<<(" ASKED_VALUE "<std::ostream &>(), " ASKED_VALUE "<const %s &>());",
                    class_name);
    FOR_EACH (const Function, function, operators)
        if (operator_prints(function) && (is_excluded || outcome == TRIAL_UNDEFINED))
            python_omit(binding, function, is_excluded ? EXCLUDED : trial_reason(outcome));
    return !is_excluded && outcome == TRIAL_WORKS && !members_find_method(members, "__str__");
}

/* The runtime looks only where the class's own namespace and friends are. */
static const Function *find_global_printer(const GPtrArray *operators)
{
    FOR_EACH (const Function, function, operators)
        if (operator_prints(function) && g_str_equal(function->qualified_name, function->name) &&
            !function->is_hidden_friend &&
            type_value(((Variable *)function->args->pdata[1])->canonical_type)->kind !=
                TYPE_POINTER)
            return function;
    return NULL;
}

/* Pickling */

/* Whether the constructor's keywords can put back each of the class's own data members. */
static bool has_only_fields(const Binding *binding, const PythonClass *class,
                            const PythonMembers *members, bool are_set_later)
{
    const Class *cpp = class->cpp;
    const Inventory *inventory = binding->module->bound_types->catalog->inventory;
    const GPtrArray *skipped = g_hash_table_lookup(inventory->skipped_in, cpp->qualified_name);
    bool is_whole =
        cpp->forbids && !cpp->has_private_data && !strings_contain(cpp->traits, TRAIT_UNION);
    FOR_EACH (const Skipped, member, skipped)
        is_whole &= member->kind != SKIPPED_FIELD;
    guint missing = 0;
    FOR_EACH (const Variable, field, cpp->fields)
        missing += !field->is_static;
    FOR_EACH (const PythonField, field, members->fields)
        missing -= !field->cpp->is_static && !field->type->has_address &&
                   (field->new_value || !are_set_later);
    return is_whole && !missing;
}

static Pickling pickling_of(const Binding *binding, const PythonMembers *members, GHashTable *known)
{
    Pickling pickling = PICKLING_NONE;
    FOR_EACH (const Callable, constructor, members->constructors) {
        guint required = 0;
        FOR_EACH (const PythonParameter, parameter, constructor->shown)
            required += parameter->kind == PARAMETER_REQUIRED;
        if (constructor->action == ACTION_INITIALIZE)
            pickling = PICKLING_BY_KEYWORDS;
        else if (!required && !pickling && !constructor->is_for_subclasses)
            pickling = PICKLING_BY_FIELDS;
    }
    bool is_whole = pickling && has_only_fields(binding, binding->class, members,
                                                pickling == PICKLING_BY_FIELDS);
    FOR_EACH (const Ancestor, ancestor, binding->class->cpp->ancestors) {
        const PythonClass *base = bound_types_find(binding->module->bound_types, ancestor->name);
        const PythonMembers *inherited = g_hash_table_lookup(known, base);
        is_whole = is_whole && inherited && base->cpp->fields &&
                   has_only_fields(binding, base, inherited, true);
    }
    return is_whole ? pickling : PICKLING_NONE;
}

void protocols_add(const Binding *binding, PythonMembers *members, GHashTable *known,
                   const ClassOperators *operators)
{
    const PythonClass *class = binding->class;
    add_truth(binding, members, known);
    add_comparisons(binding, members, known);
    add_reflections(binding, members, operators->own);
    add_converted_operators(binding, members, known, operators->converted);
    members->may_be_printed = may_be_printed(binding, members, operators->own) && !class->exception;
    members->global_printer = members->may_be_printed ? find_global_printer(operators->own) : NULL;
    add_hash(binding, members);
    members->is_copied = class->is_copyable && !class->exception;
    members->declares_copy = class_declares_copy(binding->module->bound_types, class);
    members->pickling = class->exception ? PICKLING_NONE : pickling_of(binding, members, known);
}

/* Flags have their operators from the runtime. */
static bool combines_flags(const Binding *binding, const Function *function)
{
    static const char *const signs[] = {"|", "&", "^", "~", "|=", "&=", "^=", NULL};
    const Variable *first = function->args->len ? function->args->pdata[0] : NULL;
    const Scope *scope =
        first ? python_module_find(binding->module, type_value_text(first->canonical_type)) : NULL;
    return scope && scope->may_be_flags && g_strv_contains(signs, operator_sign(function));
}

static bool has_unary(const Class *class, const char *name)
{
    FOR_EACH (const Function, method, class->methods)
        if (g_str_equal(method->name, name) && !method->args->len)
            return true;
    return false;
}

/* `not x` serves for !x, and the prefix operators for x++, x-- and x->. */
bool protocols_cover(const Binding *binding, const Function *function)
{
    const char *sign = operator_sign(function);
    if (function_allocates(function))
        return true;
    if (function->role == ROLE_FREE)
        return is_three_way(function) || combines_flags(binding, function);
    if (g_str_equal(sign, "!"))
        return is_testable(binding, true);
    if (g_str_equal(sign, "++") || g_str_equal(sign, "--") || g_str_equal(sign, "->"))
        return has_unary(binding->class->cpp,
                         g_str_equal(sign, "->") ? "operator*" : function->name);
    return is_test(function) || is_three_way(function);
}
