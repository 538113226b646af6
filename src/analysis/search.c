#include "analysis/search.h"

#include <string.h>

#include "analysis/inherited_members.h"
#include "analysis/outline.h"
#include "analysis/wrappers.h"
#include "model/names.h"
#include "model/patterns.h"
#include "model/type.h"
#include "support/arrays.h"
#include "support/text.h"

/* What was asked for, parsed once. */
typedef struct {
    const Inventory *inventory;
    char *given;
    const char *text; /* that, less a leading "::" */
    Type type;
    bool from_global_scope;
    GHashTable *targets; /* the classes and enums that it names through an alias */
} Wanted;

static void wanted_free(Wanted *wanted)
{
    g_hash_table_unref(wanted->targets);
    g_free(wanted->given);
    g_free(wanted);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wanted, wanted_free)

/* Whether the pattern matches the whole name, or all that follows one of its "::". */
static bool spelling_matches(const char *pattern, const char *name, bool from_global_scope)
{
    if (g_pattern_match_simple(pattern, name))
        return true;
    for (const char *at = name; !from_global_scope && (at = strstr(at, "::")); at++)
        if (g_pattern_match_simple(pattern, at + strlen("::")))
            return true;
    return false;
}

static bool name_matches(const Inventory *inventory, const char *pattern, const char *name,
                         bool from_global_scope)
{
    g_autoptr(GPtrArray) around = inventory_inline_namespaces(inventory, name);
    g_autoptr(GPtrArray) spellings = name_spellings(name, around);
    FOR_EACH (const char, spelling, spellings)
        if (spelling_matches(pattern, spelling, from_global_scope))
            return true;
    return false;
}

/* A const that the pattern leaves out is no difference. */
static bool type_matches(const Inventory *inventory, const Type *pattern, const Type *type,
                         bool from_global_scope)
{
    if (pattern->kind != type->kind || (pattern->is_const && !type->is_const))
        return false;
    if (pattern->kind == TYPE_NAMED
            ? !name_matches(inventory, pattern->name, type->name, from_global_scope)
            : !g_str_equal(pattern->name, type->name))
        return false;
    for (guint i = 0; pattern->arguments && i < pattern->arguments->len; i++)
        if (!type->arguments || i == type->arguments->len ||
            !type_matches(inventory, pattern->arguments->pdata[i], type->arguments->pdata[i],
                          false))
            return false;
    return !pattern->inner ||
           type_matches(inventory, pattern->inner, type->inner, from_global_scope);
}

static bool is_wanted(const Wanted *wanted, const Type *type)
{
    return type_matches(wanted->inventory, &wanted->type, type, wanted->from_global_scope) ||
           (g_hash_table_size(wanted->targets) &&
            g_hash_table_contains(wanted->targets, type_value_text(type)));
}

static bool is_wanted_name(const Wanted *wanted, const char *qualified_name)
{
    return is_wanted(wanted, type_parse(qualified_name));
}

/* An operator's name is no type, so this goes by the text. */
static bool is_wanted_function(const Wanted *wanted, const char *name)
{
    g_autofree char *template = g_strndup(name, (size_t)(name_function_arguments(name) - name));
    return name_matches(wanted->inventory, wanted->text, name, wanted->from_global_scope) ||
           name_matches(wanted->inventory, wanted->text, template, wanted->from_global_scope);
}

static Type parse_wanted(const char *text, bool is_type)
{
    const Type *type = type_parse(text);
    /* In a type, "float *" is a pointer. */
    bool is_glob = type->kind == TYPE_OPAQUE || (!is_type && is_wildcard(text));
    return is_glob ? (Type){TYPE_NAMED, .name = (char *)text + strspn(text, ":")} : *type;
}

static Wanted *wanted_new(const char *given, bool is_type, const Inventory *inventory)
{
    Wanted *wanted = g_new(Wanted, 1);
    char *text = g_strstrip(g_strdup(given));
    *wanted = (Wanted){inventory,
                       text,
                       text + strspn(text, ":"),
                       parse_wanted(text, is_type),
                       g_str_has_prefix(text, "::"),
                       g_hash_table_new(g_str_hash, g_str_equal)};
    /* Shape and Strides may both stand for one std::vector, and whoever asks means one of them. */
    FOR_EACH (const Alias, alias, inventory->aliases)
        if (!g_str_has_prefix(alias->target, "std::") &&
            type_matches(inventory, &wanted->type, type_parse(alias->qualified_name),
                         wanted->from_global_scope))
            g_hash_table_add(wanted->targets, alias->target);
    return wanted;
}

static GPtrArray *wanted_list(const GPtrArray *texts, bool are_types, const Inventory *inventory)
{
    GPtrArray *list = ARRAY_OF(wanted_free);
    FOR_EACH (const char, text, texts)
        g_ptr_array_add(list, wanted_new(text, are_types, inventory));
    return list;
}

/* "A, B<C, D>" is two types. */
static GPtrArray *wanted_types(const char *list, const Inventory *inventory)
{
    g_autofree char *instance = g_strdup_printf("list<%s>", list);
    g_autoptr(GPtrArray) texts = name_arguments(instance);
    if (!texts->len)
        strings_add(texts, list);
    return wanted_list(texts, true, inventory);
}

/* For a method, the lists are one. */
static GPtrArray *wanted_signatures(const Query *query, const Inventory *inventory)
{
    GPtrArray *signatures = ARRAY_OF(g_ptr_array_unref);
    if (query->method)
        g_ptr_array_add(signatures, ARRAY_OF(wanted_free));
    FOR_EACH (const char, list, query->takes) {
        if (query->method)
            g_ptr_array_extend_and_steal(signatures->pdata[0], wanted_types(list, inventory));
        else
            g_ptr_array_add(signatures, wanted_types(list, inventory));
    }
    return signatures;
}

static bool holds(const Type *type, const Wanted *wanted)
{
    if (!type)
        return false;
    FOR_EACH (const Type, argument, type->arguments)
        if (holds(argument, wanted))
            return true;
    return is_wanted(wanted, type) || holds(type->inner, wanted);
}

/* A type that is asked for twice needs two arguments. */
static bool takes_all(const Function *function, const GPtrArray *types)
{
    FOR_EACH (const Wanted, wanted, types) {
        int missing = 0;
        FOR_EACH (const Wanted, other, types)
            missing += g_str_equal(other->text, wanted->text);
        FOR_EACH (const Variable, argument, function->args)
            missing -= holds(argument->type, wanted) || holds(argument->canonical_type, wanted);
        if (missing > 0)
            return false;
    }
    return true;
}

static bool derives_from(const Class *class, const Wanted *wanted)
{
    FOR_EACH (const Ancestor, ancestor, class->ancestors)
        if (is_wanted_name(wanted, ancestor->name))
            return true;
    /* A minimal document has only this. */
    return *class_main_base(class) && is_wanted_name(wanted, class_main_base(class));
}

typedef struct {
    const Wanted *name, *method;
    const GPtrArray *signatures; /* an array of Wanted for each list of types */
    const GPtrArray *bases;      /* Wanted */
    GHashTable *wrappers;        /* by op */
} Filter;

/* Each list may go to another of them. */
static bool makers_take(const GPtrArray *makers, const GPtrArray *signatures)
{
    FOR_EACH (const GPtrArray, types, signatures) {
        bool is_taken = false;
        FOR_EACH (const Function, maker, makers)
            is_taken = is_taken || takes_all(maker, types);
        if (!is_taken)
            return false;
    }
    return true;
}

static bool note_methods(Matches *matches, const Class *class, const Filter *filter)
{
    bool has_one = false;
    g_autoptr(GPtrArray) methods = callable_methods(filter->method->inventory, class);
    FOR_EACH (Function, method, methods) {
        if (is_wanted_function(filter->method, method->name) &&
            takes_all(method, filter->signatures->pdata[0])) {
            g_hash_table_add(matches->methods, method);
            has_one = true;
        }
    }
    return has_one;
}

static void filter_class(Matches *matches, Class *class, const Filter *filter)
{
    FOR_EACH (const Wanted, base, filter->bases)
        if (!derives_from(class, base))
            return;
    g_autoptr(GPtrArray) makers = class_makers(class);
    if (filter->method ? note_methods(matches, class, filter)
                       : makers_take(makers, filter->signatures))
        g_ptr_array_add(matches->classes, class);
}

static void try_class(Matches *matches, Class *class, const Filter *filter)
{
    bool is_named = is_wanted_name(filter->name, class->qualified_name);
    const GPtrArray *wrappers = g_hash_table_lookup(filter->wrappers, class->qualified_name);
    FOR_EACH (const char, wrapper, wrappers)
        is_named = is_named || is_wanted_name(filter->name, wrapper);
    if (is_named)
        filter_class(matches, class, filter);
}

static void try_labels(Matches *matches, Class *class, const Filter *filter)
{
    bool is_named = false;
    g_autoptr(GPtrArray) labels = outline_labels(class);
    FOR_EACH (const char, label, labels)
        is_named = is_named || g_pattern_match_simple(filter->name->text, label);
    if (is_named)
        filter_class(matches, class, filter);
}

static void try_function(Matches *matches, GPtrArray *overloads, const Filter *filter)
{
    const Function *first = overloads->pdata[0];
    if (!filter->method && !filter->bases->len &&
        is_wanted_function(filter->name, first->qualified_name) &&
        makers_take(overloads, filter->signatures))
        g_ptr_array_add(matches->functions, overloads);
}

static void add_by_name(Matches *matches, const Wanted *name, const Inventory *inventory)
{
    FOR_EACH (Variable, constant, inventory->constants)
        if (is_wanted_name(name, constant->qualified_name))
            g_ptr_array_add(matches->constants, constant);
    FOR_EACH (Enum, enumeration, inventory->enums)
        if (is_wanted_name(name, enumeration->qualified_name))
            g_ptr_array_add(matches->enums, enumeration);
    FOR_EACH (Alias, alias, inventory->aliases)
        if (!inventory_describes(inventory, alias->target) &&
            is_wanted_name(name, alias->qualified_name))
            g_ptr_array_add(matches->aliases, alias);
    FOR_EACH (Skipped, skipped, inventory->skipped_classes)
        if (!inventory_describes(inventory, skipped->qualified_name) &&
            is_wanted_name(name, skipped->qualified_name))
            g_ptr_array_add(matches->skipped, skipped);
    FOR_EACH (Skipped, skipped, inventory->skipped_others)
        if (!g_hash_table_contains(inventory->overloads_named, skipped->qualified_name) &&
            is_wanted_function(name, skipped->qualified_name))
            g_ptr_array_add(matches->skipped, skipped);
}

bool query_has_filters(const Query *query)
{
    return query->method || query->takes->len || query->derived_from->len;
}

Matches query_run(const Query *query, const Inventory *inventory)
{
    Matches matches = {g_ptr_array_new(),           g_ptr_array_new(), g_ptr_array_new(),
                       g_ptr_array_new(),           g_ptr_array_new(), g_ptr_array_new(),
                       g_hash_table_new(NULL, NULL)};
    g_autoptr(Wanted) name = wanted_new(query->pattern, false, inventory);
    g_autoptr(Wanted) method = query->method ? wanted_new(query->method, false, inventory) : NULL;
    g_autoptr(GPtrArray) signatures = wanted_signatures(query, inventory);
    g_autoptr(GPtrArray) bases = wanted_list(query->derived_from, false, inventory);
    g_autoptr(GHashTable) wrappers = wrappers_by_op(inventory);
    Filter filter = {name, method, signatures, bases, wrappers};
    FOR_EACH (const Op, op, inventory->ops) {
        if (op->class)
            try_class(&matches, op->class, &filter);
        else
            try_function(&matches, op->makers, &filter);
    }
    if (!matches_count(&matches) && !(query_has_filters(query) && inventory->ops->len)) {
        FOR_EACH (Class, class, inventory->classes)
            try_class(&matches, class, &filter);
        FOR_EACH (GPtrArray, overloads, inventory->overload_sets)
            try_function(&matches, overloads, &filter);
        if (!query_has_filters(query))
            add_by_name(&matches, name, inventory);
    }
    /* Last, as a constant may be any text, and names are surer. */
    if (!matches_count(&matches))
        FOR_EACH (Class, class, inventory->op_classes)
            try_labels(&matches, class, &filter);
    return matches;
}

guint matches_count(const Matches *matches)
{
    return matches->classes->len + matches->functions->len + matches->constants->len +
           matches->enums->len + matches->aliases->len + matches->skipped->len;
}

void matches_clear(Matches *matches)
{
    g_ptr_array_unref(matches->classes);
    g_ptr_array_unref(matches->functions);
    g_ptr_array_unref(matches->constants);
    g_ptr_array_unref(matches->enums);
    g_ptr_array_unref(matches->aliases);
    g_ptr_array_unref(matches->skipped);
    g_hash_table_unref(matches->methods);
}

typedef struct {
    const char *typed; /* in lower case */
    const char *qualified_name;
    size_t distance;
} Nearest;

static void try_name(Nearest *nearest, const char *name, const char *qualified_name)
{
    g_autofree char *folded = g_ascii_strdown(name, -1);
    folded[strchr(nearest->typed, '<') ? strlen(folded) : strcspn(folded, "<")] = '\0';
    size_t distance = text_distance(nearest->typed, folded);
    if (distance < nearest->distance)
        *nearest = (Nearest){nearest->typed, qualified_name, distance};
}

const char *query_nearest_name(const char *pattern, const Inventory *inventory)
{
    g_autofree char *typed = g_ascii_strdown(name_last_part(pattern), -1);
    Nearest nearest = {typed, NULL, strlen(typed) / 3 + 1};
    FOR_EACH (const Op, op, inventory->ops)
        try_name(&nearest, op->name, op->qualified_name);
    g_autoptr(GHashTable) wrappers_of = wrappers_by_op(inventory);
    FOR_EACH (const Class, op, inventory->op_classes) {
        const GPtrArray *wrappers = g_hash_table_lookup(wrappers_of, op->qualified_name);
        FOR_EACH (const char, wrapper, wrappers)
            try_name(&nearest, name_last_part(wrapper), wrapper);
        g_autoptr(GPtrArray) labels = outline_labels(op);
        FOR_EACH (const char, label, labels)
            try_name(&nearest, label, label);
    }
    FOR_EACH (const Class, class, inventory->classes)
        try_name(&nearest, class->name, class->qualified_name);
    FOR_EACH (const Function, function, inventory->functions)
        try_name(&nearest, function->name, function->qualified_name);
    FOR_EACH (const Enum, enumeration, inventory->enums)
        try_name(&nearest, name_last_part(enumeration->qualified_name),
                 enumeration->qualified_name);
    FOR_EACH (const Alias, alias, inventory->aliases)
        try_name(&nearest, name_last_part(alias->qualified_name), alias->qualified_name);
    return nearest.qualified_name;
}
