#include "analysis/diff/forms.h"

#include <string.h>

#include "analysis/diff/conversions.h"
#include "model/standard_types.h"
#include "support/arrays.h"

enum {
    LIST_LENGTH = 3, /* two string literals could pass for a range */
    LIST_LIMIT = 16,
};

QueryContext query_context_of(const EntityPair *pair)
{
    return (QueryContext){pair, !pair->results};
}

UseResult context_ask(QueryContext context, const char *format, ...)
{
    const EntityPair *pair = context.pair;
    va_list values;
    va_start(values, format);
    g_autofree char *code = g_strdup_vprintf(format, values);
    va_end(values);
    if (context.stands_in)
        return stand_ins_ask(pair->comparison->stand_ins, code);
    g_autofree char *called = renaming_as_called(pair->comparison->renaming, code);
    return result_of_code(pair->results, pair->home, called);
}

/* Types */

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

const Type *slot_type(QueryContext context, const Slot *slot, Form form)
{
    const Comparison *comparison = context.pair->comparison;
    const Variable *argument = slot->argument;
    if (context.stands_in)
        return stand_in_for(comparison->stand_ins, comparison->renaming, slot->type);
    return form == FORM_UNDERLYING ? type_underlying(argument->type, argument->canonical_type)
                                   : argument->type;
}

static const char *reference_to(const Type *type, bool is_const)
{
    Type value = *type_value(type);
    value.is_const = is_const;
    return type_text(&(Type){.kind = TYPE_REFERENCE, .name = "", .inner = &value});
}

static const char *type_passed(QueryContext context, const Slot *slot, Form form)
{
    const Type *type = slot_type(context, slot, form);
    Passing passing = type_passing(type);
    if (passing != slot->passing || type->kind == TYPE_OPAQUE) /* a typedef hides the reference */
        return type->spelling;
    /* One argument that can't be copied would keep the call from telling of the others. */
    bool is_copied = passing == PASSED_BY_VALUE && !strstr(slot->value_type, "unique_ptr");
    if (form == FORM_CONSTANT && is_copied)
        return reference_to(type, true);
    if (form == FORM_VARIABLE && (is_copied || passing == PASSED_BY_CONST_REFERENCE))
        return reference_to(type, false);
    bool is_temporary = passing == PASSED_BY_VALUE ||
                        (form == FORM_TEMPORARY && passing == PASSED_BY_CONST_REFERENCE);
    return is_temporary ? type_value_text(type) : type->spelling;
}

/* Literals. Each of these takes an old canonical type, and returns NULL if it has no such literal.
 */

static const char *string_for(const Type *type)
{
    static const char *const strings[] = {"std::basic_string<char>", "std::basic_string_view<char>",
                                          "const char *", NULL};
    return g_strv_contains(strings, type_value_text(type)) ? "\"text\"" : NULL;
}

bool slot_takes_string(const Slot *slot)
{
    return slot->passing != PASSED_BY_REFERENCE && string_for(slot->type);
}

static const char *number_for(const Type *type)
{
    StandardKind kind = standard_type(type)->kind;
    return kind == STD_INTEGER ? "1" : kind == STD_REAL ? "0.5" : NULL;
}

bool type_is_smart_pointer(const Type *type)
{
    return type_is(type, "std::shared_ptr") || type_is(type, "std::unique_ptr") ||
           type_is(type, "std::function");
}

static const char *null_for(const Type *type)
{
    return (type->kind == TYPE_POINTER && !string_for(type)) || type_is_smart_pointer(type)
               ? "nullptr"
               : NULL;
}

static const Type *listed_by_constructor(const Class *class)
{
    FOR_EACH (const Function, constructor, class->constructors) {
        const Variable *first = constructor->args->len ? constructor->args->pdata[0] : NULL;
        const Type *type = first ? type_value(first->canonical_type) : NULL;
        if (type && !constructor->is_explicit && type_is(type, "std::initializer_list"))
            return type_first_argument(type);
    }
    return NULL;
}

static GPtrArray *elements_of(const Inventory *inventory, const Type *type)
{
    GPtrArray *elements = g_ptr_array_new();
    const Class *class = g_hash_table_lookup(inventory->class_named, type_value_text(type));
    StandardKind kind = standard_type(type)->kind;
    const Type *repeated = kind == STD_SEQUENCE || kind == STD_SET ? type_first_argument(type)
                           : class                                 ? listed_by_constructor(class)
                                                                   : NULL;
    guint64 count = LIST_LENGTH;
    if (type_is(type, "std::array") && repeated && type->arguments->len == 2)
        count = g_ascii_strtoull(((const Type *)type->arguments->pdata[1])->name, NULL, 10);
    while (repeated && elements->len < MIN(count, LIST_LIMIT))
        g_ptr_array_add(elements, (Type *)repeated);
    if (kind == STD_TUPLE && type->arguments)
        g_ptr_array_extend(elements, type->arguments, NULL, NULL);
    if (class && strings_contain(class->traits, TRAIT_AGGREGATE))
        FOR_EACH (const Variable, field, class->fields)
            if (!field->is_static)
                g_ptr_array_add(elements, (Type *)field->canonical_type);
    return elements;
}

static char *element_value(QueryContext context, const Type *type)
{
    const Comparison *comparison = context.pair->comparison;
    const char *literal = number_for(type) ? number_for(type) : string_for(type);
    if (literal || type->kind == TYPE_ARRAY)
        return g_strdup(literal ? literal : "{}");
    if (context.stands_in)
        type = stand_in_for(comparison->stand_ins, comparison->renaming,
                            type_take(renaming_of_old(comparison->renaming, type_text(type))));
    return g_strdup_printf("std::declval<%s>()", type_text(type));
}

static char *braces_for(QueryContext context, const Type *type)
{
    g_autoptr(GPtrArray) elements = elements_of(context.pair->comparison->old, type);
    g_autoptr(GPtrArray) values = strings_new();
    FOR_EACH (const Type, element, elements)
        g_ptr_array_add(values, element_value(context, element));
    g_autofree char *list = strings_join(values, ", ");
    return values->len ? g_strdup_printf("{%s}", list) : NULL;
}

static char *literal_for(QueryContext context, const Type *type, Form form)
{
    bool is_any = form == FORM_LITERALS;
    if ((is_any || form == FORM_STRING) && string_for(type))
        return g_strdup(string_for(type));
    if ((is_any || form == FORM_NUMBER) && number_for(type))
        return g_strdup(number_for(type));
    if (form == FORM_NULL)
        return g_strdup(null_for(type));
    return is_any || form == FORM_BRACES ? braces_for(context, type) : NULL;
}

/* Values */

char *slot_value(QueryContext context, const Slot *slot, Form form)
{
    const Type *type = type_value(slot->as_written ? slot->type : slot->argument->canonical_type);
    char *literal = slot->passing != PASSED_BY_REFERENCE ? literal_for(context, type, form) : NULL;
    return literal ? literal
                   : g_strdup_printf("std::declval<%s>()", type_passed(context, slot, form));
}

char *slot_values(QueryContext context, const Overload *overload, guint count, Form form)
{
    g_autoptr(GPtrArray) values = strings_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(values, slot_value(context, &overload->slots[i], form));
    return strings_join(values, ", ");
}
