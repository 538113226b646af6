#include "analysis/diff/calls.h"

#include <string.h>

#include "analysis/diff/conversions.h"
#include "model/names.h"
#include "support/arrays.h"
#include "clang/phrases.h"

enum {
    ARITY_LIMIT = 64,  /* with more defaults than this, only the shortest and longest calls */
    RIVAL_LIMIT = 100, /* each call's control repeats its rivals */
};

bool slot_takes_literal(const Slot *slot)
{
    static const char *const strings[] = {"std::basic_string<char>", "std::basic_string_view<char>",
                                          "const char *", NULL};
    return slot->passing != PASSED_BY_REFERENCE && g_strv_contains(strings, slot->value_type);
}

/* Whether it names none of the library's own types, which may go by another name now, and none of
 * the standard library's insides, which no caller writes. */
static bool is_standard(const Type *type)
{
    g_autoptr(GPtrArray) parts = type_named_parts(type);
    FOR_EACH (const Type, part, parts) {
        bool is_public = g_str_has_prefix(part->name, "std::") && !strstr(part->name, "::_");
        if (!is_public && !type_is_arithmetic(part))
            return false;
    }
    return true;
}

const Type *type_underlying(const Type *written, const Type *canonical)
{
    return is_standard(canonical) ? canonical : written;
}

static const char *type_passed(const Slot *slot, Form form)
{
    const Variable *argument = slot->argument;
    if (form == FORM_UNDERLYING && is_standard(argument->canonical_type))
        return argument->canonical_type->spelling;
    const Type *type = argument->type;
    Passing passing = type_passing(type);
    if (passing != slot->passing) /* a typedef hides the reference */
        return type->spelling;
    /* One argument that can't be copied would keep the call from telling of the others. */
    if (form == FORM_LVALUE && passing == PASSED_BY_VALUE && type->kind != TYPE_OPAQUE &&
        !strstr(slot->value_type, "unique_ptr")) {
        Type constant = *type;
        constant.is_const = true;
        return type_text(&(Type){.kind = TYPE_REFERENCE, .name = "", .inner = &constant});
    }
    bool is_temporary = passing == PASSED_BY_VALUE ||
                        (form == FORM_TEMPORARY && passing == PASSED_BY_CONST_REFERENCE);
    return is_temporary ? type_value_text(type) : type->spelling;
}

static char *value_passed(const Slot *slot, Form form)
{
    return form == FORM_LITERAL && slot_takes_literal(slot)
               ? g_strdup("\"text\"")
               : g_strdup_printf("std::declval<%s>()", type_passed(slot, form));
}

char *call_arguments(const Overload *overload, guint count, Form form)
{
    g_autoptr(GPtrArray) values = strings_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(values, value_passed(&overload->slots[i], form));
    return strings_join(values, ", ");
}

/* Whether an argument leads the compiler to the function's namespace, wherever the call is. */
static bool is_found_by_argument(const EntityPair *pair, const Function *function)
{
    const Inventory *inventory = pair->comparison->old;
    g_autofree char *home = name_scope(pair->called);
    bool is_found = function->is_hidden_friend;
    FOR_EACH (const Variable, argument, function->args) {
        const char *class = type_value_text(argument->canonical_type);
        g_autofree char *called = renaming_as_called(pair->comparison->renaming, class);
        g_autofree char *scope = name_scope(called);
        is_found |= inventory_is_class(inventory, class) && g_str_equal(scope, home);
    }
    return is_found;
}

static const char *sign_of(const Function *function)
{
    return function->name + strlen("operator");
}

bool is_called_by_sign(const EntityPair *pair, const Overload *overload)
{
    const Function *function = overload->function;
    const char *sign = function->name && name_is_operator(function->name) ? sign_of(function) : "";
    guint operands = overload->count + (overload->class != NULL);
    bool is_postfix = operands == 2 && (g_str_equal(sign, "++") || g_str_equal(sign, "--"));
    return *sign && !sign[strspn(sign, "+-*/%^&|<>=!~")] && !is_postfix &&
           (overload->class ? operands == 2 : operands && is_found_by_argument(pair, function));
}

static char *object_for(const EntityPair *pair, const Function *method)
{
    return g_strdup_printf("std::declval<%s%s &>()", method->is_const ? "const " : "",
                           pair->called);
}

static char *call_by_sign(const EntityPair *pair, const Overload *overload, Form form)
{
    const char *sign = sign_of(overload->function);
    g_autofree char *last = value_passed(&overload->slots[overload->count - 1], form);
    if (!overload->class && overload->count == 1)
        return g_strconcat(sign, last, NULL);
    g_autofree char *first = overload->class ? object_for(pair, overload->function)
                                             : value_passed(overload->slots, form);
    return g_strdup_printf("%s %s %s", first, sign, last);
}

/* What comes before a call's parentheses. */
static char *callee_of(const EntityPair *pair, const Overload *overload)
{
    const Function *function = overload->function;
    if (!overload->class)
        return g_strdup(function->is_hidden_friend ? function->name : pair->called);
    if (!function->name)
        return g_strconcat("::new ", pair->called, NULL);
    if (function->is_static)
        return g_strconcat(pair->called, "::", function->name, NULL);
    g_autofree char *object = object_for(pair, function);
    return g_strconcat(object, ".", function->name, NULL);
}

static char *call_in_form(const EntityPair *pair, const Overload *overload, guint count, Form form)
{
    if (is_called_by_sign(pair, overload))
        return call_by_sign(pair, overload, form);
    g_autofree char *callee = callee_of(pair, overload);
    g_autofree char *arguments = call_arguments(overload, count, form);
    return g_strdup_printf("%s(%s)", callee, arguments);
}

char *call_text(const EntityPair *pair, const Overload *overload, guint count)
{
    return call_in_form(pair, overload, count, FORM_DECLARED);
}

static bool can_be_written(const Overload *overload, guint count)
{
    for (guint i = 0; i < count; i++)
        if (strings_contain(overload->slots[i].argument->traits, TRAIT_INACCESSIBLE))
            return false;
    return true;
}

/* Without the old headers, a call that fails may never have compiled: it was ambiguous, or copied
 * what can't be copied. To tell, the old overloads are declared again, as functions called f. */
static char *declare_rivals(const Call *call, const GPtrArray *all)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint count = 0;
    FOR_EACH (const Overload, rival, all) {
        const Function *own = call->overload->function, *other = rival->function;
        if (all->len > RIVAL_LIMIT && rival != call->overload)
            continue;
        if (call->count < rival->required || call->count > rival->count ||
            !can_be_written(rival, call->count) || other->is_const != own->is_const ||
            other->kind > own->kind)
            continue;
        g_string_append(text, "void f(");
        for (const Slot *slot = rival->slots; slot < rival->slots + call->count; slot++) {
            const char *type =
                type_passed(slot, call->form == FORM_UNDERLYING ? FORM_UNDERLYING : FORM_DECLARED);
            g_string_append_printf(text, "%s, ", type);
        }
        g_string_append_printf(text, "char (*)[%u] = 0); ", ++count);
    }
    bool is_doubtful = count > 1 || call->form != FORM_DECLARED;
    for (guint i = 0; i < call->count; i++)
        is_doubtful |= strings_contain(call->overload->slots[i].argument->traits, TRAIT_INCOMPLETE);
    return is_doubtful ? g_strdup(text->str) : NULL;
}

static UseResult try_call(const EntityPair *pair, const Call *call, const char *arguments,
                          const GPtrArray *all)
{
    if (!can_be_written(call->overload, call->count))
        return NO_RESULT;
    const Renaming *renaming = pair->comparison->renaming;
    g_autofree char *called = renaming_as_called(renaming, arguments);
    g_autofree char *written = call_in_form(pair, call->overload, call->count, call->form);
    g_autofree char *expression = renaming_as_called(renaming, written);
    g_autofree char *type = g_strdup_printf("decltype(%s)", expression);
    g_autofree char *rivals =
        results_have_old_headers(pair->results) ? NULL : declare_rivals(call, all);
    g_autofree char *declarations = rivals ? renaming_as_called(renaming, rivals) : NULL;
    g_autofree char *control = rivals ? g_strdup_printf("(f)(%s)", called) : NULL;
    return result_of_use(pair->results, pair->home,
                         (TypeQuery){.type = type,
                                     .control_declarations = declarations,
                                     .control_expression = control});
}

/* Whether there is an overload that a call could choose, but whose types are not recorded. */
static bool has_unlisted_rival(const Inventory *inventory, const ApiEntity *owner,
                               const Function *like)
{
    if (!owner)
        return false;
    if (!owner->class)
        return g_hash_table_contains(inventory->skipped_overloads, owner->qualified_name);
    const GPtrArray *all = g_hash_table_lookup(inventory->skipped_in, owner->qualified_name);
    FOR_EACH (const Skipped, skipped, all) {
        bool is_namesake = like->name
                               ? g_str_equal(skipped_member_name(skipped, owner->class), like->name)
                               : skipped->kind == SKIPPED_CONSTRUCTOR;
        if (is_namesake && skipped->reason != REASON_COPY && skipped->reason != REASON_MOVE)
            return true;
    }
    return false;
}

static bool is_unchanged(const Overload *old)
{
    return old->partner && g_str_equal(old->key, old->partner->key) &&
           old->required == old->partner->required;
}

/* The forms beyond the declared one may have failed all along, for a rival that a document doesn't
 * list. So without the old headers, they are tried only where the overloads are known to differ. */
static bool can_try_every_form(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new)
{
    const Function *like = ((const Overload *)old->pdata[0])->function;
    if (results_have_old_headers(pair->results))
        return true;
    if (has_unlisted_rival(pair->comparison->old, pair->old, like))
        return false;
    FOR_EACH (const Overload, overload, old)
        if (!is_unchanged(overload))
            return true;
    return old->len != new->len || has_unlisted_rival(pair->comparison->new, pair->new, like);
}

static void try_forms(GArray *calls, const EntityPair *pair, Call call, Form end,
                      const GPtrArray *all)
{
    g_autoptr(GPtrArray) tried = strings_new();
    for (; call.form < end; call.form++) {
        g_autofree char *arguments = call_arguments(call.overload, call.count, call.form);
        if (strings_contain(tried, arguments))
            continue;
        call.result = try_call(pair, &call, arguments, all);
        g_array_append_val(calls, call);
        strings_add(tried, arguments);
    }
}

GArray *calls_try(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new)
{
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(Call));
    if (!pair->results || !old->len)
        return calls;
    Form end = can_try_every_form(pair, old, new) ? FORM_COUNT : FORM_DECLARED + 1;
    FOR_EACH (const Overload, overload, old) {
        guint defaults = overload->count - overload->required;
        for (guint count = overload->required; count <= overload->count;
             count += defaults > ARITY_LIMIT ? defaults : 1)
            try_forms(calls, pair, (Call){.overload = overload, .count = count}, end, old);
    }
    return calls;
}

UseResult calls_blame(GArray *calls, const Overload *old, guint count)
{
    UseResult all = NO_RESULT;
    bool is_first = true;
    FOR_EACH_VALUE (Call, call, calls) {
        if (call->overload != old || call->count < count)
            continue;
        all = is_first ? call->result : result_worse(all, call->result);
        call->is_explained = true;
        is_first = false;
    }
    return all;
}

UseResult calls_blame_ambiguity(GArray *calls, guint least, guint most)
{
    UseResult all = NO_RESULT;
    FOR_EACH_VALUE (Call, call, calls) {
        const char *error = call->result.new->error;
        if (all.verdict == VERDICT_UNKNOWN && call->result.verdict != VERDICT_UNKNOWN)
            all.verdict = VERDICT_COMPILES;
        if (call->result.verdict != VERDICT_BROKEN || call->count < least || call->count > most ||
            !has_phrase(error, PHRASE_AMBIGUITY))
            continue;
        all = result_worse(all, call->result);
        call->is_explained = true;
    }
    return all;
}
