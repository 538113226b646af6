#include "python/exceptions.h"

#include "model/standard_types.h"
#include "support/arrays.h"

/* What pybind11 raises for each, with the more derived first. */
static const char *const standard_exceptions[][2] = {
    {"std::bad_alloc", "MemoryError"},        {"std::domain_error", "ValueError"},
    {"std::invalid_argument", "ValueError"},  {"std::length_error", "ValueError"},
    {"std::out_of_range", "IndexError"},      {"std::range_error", "ValueError"},
    {"std::overflow_error", "OverflowError"}, {"std::exception", "RuntimeError"},
};

static bool is_text(const Type *type)
{
    type = type_value(type);
    return standard_type(type)->kind == STD_STRING ||
           ((type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY) &&
            type_is(type->inner, "char"));
}

/* "text" for a field, or "text()" for a method; NULL if the class itself has neither. */
static char *find_message(const Class *class, const char *name)
{
    FOR_EACH (const Variable, field, class->fields)
        if (g_str_equal(field->name, name) && is_text(field->canonical_type))
            return g_strdup(name);
    FOR_EACH (const Function, method, class->methods)
        if (g_str_equal(method->name, name) && !method->args->len &&
            is_text(method->canonical_return_type))
            return g_strconcat(name, "()", NULL);
    return NULL;
}

static void apply_rules(BoundTypes *bound_types, PythonClass *class)
{
    g_autoptr(GPtrArray) rules =
        rules_matching(&bound_types->rules, (GlobTarget){class->cpp->qualified_name, NULL});
    FOR_EACH (const PythonRule, rule, rules) {
        char *message = rule->message ? find_message(class->cpp, rule->message) : NULL;
        FOR_EACH (const Ancestor, ancestor, class->cpp->ancestors) {
            const PythonClass *base = bound_types_find(bound_types, ancestor->name);
            message = message || !base || !rule->message ? message
                                                         : find_message(base->cpp, rule->message);
        }
        if (!message)
            continue;
        g_hash_table_add(bound_types->rules.used, rule->message);
        g_free(class->message);
        class->message = message;
        class->exception = class->exception ? class->exception : "RuntimeError";
    }
}

/* For a class that is no std::exception, but is named like one and has a message. */
static char *guess_message(const Class *class)
{
    if (!g_str_has_suffix(class->name, "Error") && !g_str_has_suffix(class->name, "Exception"))
        return NULL;
    char *message = NULL;
    FOR_EACH (const Function, method, class->methods)
        if (!message && g_regex_match_simple("^(what|(get_?)?(msg|message))$", method->name,
                                             G_REGEX_RAW | G_REGEX_CASELESS, 0))
            message = find_message(class, method->name);
    return message;
}

static void assign(BoundTypes *bound_types, PythonClass *class)
{
    if (class->exception)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(standard_exceptions) && !class->exception; i++)
        if (class->cpp->methods && class_has_ancestor(class->cpp, standard_exceptions[i][0]))
            class->exception = standard_exceptions[i][1];
    FOR_EACH (PythonClass, base, class->bases) {
        assign(bound_types, base);
        class->exception = class->exception ? class->exception : base->exception;
        class->message = class->message ? class->message : g_strdup(base->message);
    }
    if (class->exception && !class->message)
        class->message = g_strdup("what()");
    if (!class->exception) {
        class->message = guess_message(class->cpp);
        class->exception = class->message ? "RuntimeError" : NULL;
    }
    apply_rules(bound_types, class);
}

void exceptions_assign(BoundTypes *bound_types)
{
    FOR_EACH (PythonClass, class, bound_types->classes)
        assign(bound_types, class);
}
