#include "python/rules.h"

#include <string.h>

#include "model/names.h"
#include "model/naming.h"
#include "support/arrays.h"
#include "support/failure.h"

ArrayRule *array_rule_new(const char *pointer)
{
    return g_memdup2(&(ArrayRule){g_strdup(pointer), strings_new()}, sizeof(ArrayRule));
}

static void array_rule_free(ArrayRule *array)
{
    g_free(array->pointer);
    g_ptr_array_unref(array->factors);
    g_free(array);
}

PythonRule *python_rule_new(void)
{
    PythonRule rule = {.out = strings_new(),
                       .arrays = ARRAY_OF(array_rule_free),
                       .texts = strings_new(),
                       .keeps_alive = strings_new(),
                       .takes_ownership = strings_new()};
    return g_rc_box_dup(sizeof rule, &rule);
}

static void rule_clear(void *data)
{
    PythonRule *rule = data;
    g_free(rule->match);
    g_free(rule->origin);
    g_free(rule->name);
    g_free(rule->message);
    g_ptr_array_unref(rule->out);
    g_ptr_array_unref(rule->arrays);
    g_ptr_array_unref(rule->texts);
    g_ptr_array_unref(rule->keeps_alive);
    g_ptr_array_unref(rule->takes_ownership);
}

void python_rule_free(PythonRule *rule)
{
    g_rc_box_release_full(rule, rule_clear);
}

/* Targets */

static char *function_name(const Class *class, const Function *function)
{
    if (!class)
        return g_strdup(function->qualified_name);
    g_autofree char *bare = name_without_arguments(class->qualified_name);
    return name_join(class->qualified_name, function->name ? function->name : name_last_part(bare));
}

char *function_full_name(const Class *class, const Function *function)
{
    g_autofree char *name = function_name(class, function);
    g_autofree char *signature = function_signature(function);
    return g_strdup_printf("%s(%s)", name, signature);
}

GlobTarget glob_target_of_function(const Rules *rules, const Class *class, const Function *function)
{
    const PythonOptions *options = rules->options;
    if ((!options->excluded || !options->excluded->len) &&
        (!options->rules || !options->rules->len))
        return (GlobTarget){0};
    return (GlobTarget){function_name(class, function), function_full_name(class, function)};
}

void glob_target_clear(GlobTarget *target)
{
    g_free(target->name);
    g_free(target->full_name);
}

/* Matching */

static void find_literal(const Rules *rules, GHashTable *globs, const Class *class,
                         const GPtrArray *functions)
{
    FOR_EACH (const Function, function, functions) {
        g_autofree char *name = function_full_name(class, function);
        if (g_hash_table_contains(globs, name))
            string_set_add(rules->literal, name);
    }
}

static void find_literal_in(const Rules *rules, GHashTable *globs, const GPtrArray *classes)
{
    FOR_EACH (const Class, class, classes) {
        find_literal(rules, globs, class, class->constructors);
        find_literal(rules, globs, class, class->methods);
    }
}

Rules rules_new(const PythonOptions *options, const Document *document)
{
    Rules rules = {options, g_hash_table_new(NULL, NULL), string_set_new()};
    g_autoptr(GHashTable) globs = string_set_new();
    FOR_EACH (const char, glob, options->excluded)
        string_set_add(globs, glob);
    FOR_EACH (const PythonRule, rule, options->rules)
        string_set_add(globs, rule->match);
    const GPtrArray *records = g_hash_table_size(globs) ? document->records : NULL;
    FOR_EACH (const Record, record, records) {
        find_literal(&rules, globs, NULL, record->functions);
        find_literal_in(&rules, globs, record->ops);
        find_literal_in(&rules, globs, record->classes);
    }
    return rules;
}

void rules_clear(Rules *rules)
{
    g_hash_table_unref(rules->used);
    g_hash_table_unref(rules->literal);
}

bool rules_note_use(const Rules *rules, const void *part, bool is_used)
{
    if (is_used)
        g_hash_table_add(rules->used, (void *)part);
    return is_used;
}

static bool matches(const Rules *rules, const char *glob, GlobTarget target)
{
    if (g_hash_table_contains(rules->literal, glob))
        return rules_note_use(rules, glob, g_strcmp0(glob, target.full_name) == 0);
    return rules_note_use(rules, glob,
                          (target.name && g_pattern_match_simple(glob, target.name)) ||
                              (target.full_name && g_pattern_match_simple(glob, target.full_name)));
}

bool rules_exclude(const Rules *rules, GlobTarget target)
{
    bool is_excluded = false;
    FOR_EACH (const char, glob, rules->options->excluded)
        is_excluded |= matches(rules, glob, target);
    return is_excluded;
}

GPtrArray *rules_matching(const Rules *rules, GlobTarget target)
{
    GPtrArray *found = g_ptr_array_new();
    FOR_EACH (PythonRule, rule, rules->options->rules)
        if (matches(rules, rule->match, target))
            g_ptr_array_add(found, rule);
    return found;
}

const char *rules_name(const Rules *rules, GlobTarget target)
{
    const char *name = NULL;
    FOR_EACH (const PythonRule, rule, rules->options->rules)
        if (matches(rules, rule->match, target) && rule->name)
            name = rule->name;
    return name;
}

bool rules_word_names(const Rules *rules, const char *word, const Variable *variable)
{
    return rules_note_use(rules, word,
                          g_strcmp0(word, variable->name) == 0 ||
                              g_strcmp0(word, argument_effective_name(variable)) == 0);
}

bool rules_call_text(const Rules *rules, const GPtrArray *matching, const Variable *pointer)
{
    bool is_text = false;
    FOR_EACH (const PythonRule, rule, matching)
        FOR_EACH (const char, word, rule->texts)
            is_text |= rules_word_names(rules, word, pointer);
    return is_text;
}

/* Checking */

static bool check_word(const Rules *rules, const PythonRule *rule, const char *word,
                       const char *wanted, GError **error)
{
    return !word || g_hash_table_contains(rules->used, word) ||
           fail(error, FAILURE_FILE, "%s: nothing that '%s' matches has %s '%s'", rule->origin,
                rule->match, wanted, word);
}

static bool check_words(const Rules *rules, const PythonRule *rule, const GPtrArray *words,
                        const char *wanted, GError **error)
{
    FOR_EACH (const char, word, words)
        if (!check_word(rules, rule, word, wanted, error))
            return false;
    return true;
}

static bool check_array(const Rules *rules, const PythonRule *rule, const ArrayRule *array,
                        GError **error)
{
    if (!check_word(rules, rule, array->pointer, "a pointer to numbers or plain objects called",
                    error))
        return false;
    FOR_EACH (const char, word, array->factors)
        if (!g_ascii_isdigit(*word) &&
            !check_word(rules, rule, word, "an integer argument, field or getter called", error))
            return false;
    return true;
}

static bool check_rule(const Rules *rules, const PythonRule *rule, GError **error)
{
    if (!g_hash_table_contains(rules->used, rule->match))
        return fail(error, FAILURE_FILE, "%s: the rule for '%s' matches nothing", rule->origin,
                    rule->match);
    if (!check_words(rules, rule, rule->out, "a pointer or a reference to a value called", error) ||
        !check_words(rules, rule, rule->takes_ownership, "a pointer to an object called", error) ||
        !check_words(rules, rule, rule->keeps_alive, "an argument called", error) ||
        !check_words(rules, rule, rule->texts, "a pointer to bytes called", error))
        return false;
    FOR_EACH (const ArrayRule, array, rule->arrays)
        if (!check_array(rules, rule, array, error))
            return false;
    if (rule->is_malloced && !g_hash_table_contains(rules->used, &rule->is_malloced))
        return fail(error, FAILURE_FILE,
                    "%s: 'gives-ownership: malloc' needs a result in an 'array' or 'text' rule",
                    rule->origin);
    return check_word(rules, rule, rule->message, "a field or a getter of text called", error);
}

bool rules_check_used(const Rules *rules, GError **error)
{
    FOR_EACH (const PythonRule, rule, rules->options->rules)
        if (!check_rule(rules, rule, error))
            return false;
    return true;
}
