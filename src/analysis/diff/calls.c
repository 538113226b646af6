#include "analysis/diff/calls.h"

#include <string.h>

#include "analysis/diff/conversions.h"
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

char *call_arguments(const Overload *overload, guint count, Form form)
{
    GString *list = g_string_new(NULL);
    for (const Slot *slot = overload->slots; slot < overload->slots + count; slot++) {
        g_string_append(list, list->len ? ", " : "");
        if (form == FORM_LITERAL && slot_takes_literal(slot))
            g_string_append(list, "\"text\"");
        else
            g_string_append_printf(list, "std::declval<%s>()", type_passed(slot, form));
    }
    return g_string_free(list, FALSE);
}

/* The sign of an operator that is written between its operands, or NULL. A caller of `a == b` loses
 * nothing if the operator becomes a free function. */
static const char *infix_sign(const Overload *overload)
{
    const char *name = overload->function->name;
    const char *sign = g_str_has_prefix(name, "operator") ? name + strlen("operator") : "";
    bool is_infix = *sign && !sign[strspn(sign, "+-*/%^&|<>=!")] && overload->count == 1 &&
                    !g_str_equal(sign, "++") && !g_str_equal(sign, "--");
    return is_infix ? sign : NULL;
}

static char *call_with(const ClassPair *pair, const Overload *overload, const char *arguments)
{
    const Function *function = overload->function;
    if (!function->name)
        return g_strdup_printf("::new %s(%s)", pair->called, arguments);
    if (function->is_static)
        return g_strdup_printf("%s::%s(%s)", pair->called, function->name, arguments);
    g_autofree char *object =
        g_strdup_printf("std::declval<%s%s &>()", function->is_const ? "const " : "", pair->called);
    return infix_sign(overload)
               ? g_strdup_printf("%s %s %s", object, infix_sign(overload), arguments)
               : g_strdup_printf("%s.%s(%s)", object, function->name, arguments);
}

char *call_text(const ClassPair *pair, const Overload *overload, guint count)
{
    g_autofree char *arguments = call_arguments(overload, count, FORM_DECLARED);
    return call_with(pair, overload, arguments);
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

static UseResult try_call(const ClassPair *pair, const Call *call, const char *arguments,
                          const GPtrArray *all)
{
    if (!can_be_written(call->overload, call->count))
        return NO_RESULT;
    const Renaming *renaming = pair->comparison->renaming;
    g_autofree char *called = renaming_as_called(renaming, arguments);
    g_autofree char *expression = call_with(pair, call->overload, called);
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

/* Whether the class has an overload that a call could choose, but whose types are not recorded. */
static bool has_unlisted_rival(const Inventory *inventory, const Class *class, const Function *like)
{
    const GPtrArray *all =
        class ? g_hash_table_lookup(inventory->skipped_in, class->qualified_name) : NULL;
    FOR_EACH (const Skipped, skipped, all) {
        bool is_namesake = like->name ? g_str_equal(skipped_member_name(skipped, class), like->name)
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
static bool can_try_every_form(const ClassPair *pair, const GPtrArray *old, const GPtrArray *new)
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

static void try_forms(GArray *calls, const ClassPair *pair, Call call, Form end,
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

GArray *calls_try(const ClassPair *pair, const GPtrArray *old, const GPtrArray *new)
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
