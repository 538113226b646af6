#include "model/naming.h"

#include <string.h>
#include <xxhash.h>

#include "model/names.h"
#include "model/type.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/lexer.h"
#include "support/text.h"

/* A type less its reference and the qualifiers outside its template arguments, so that one rule
 * covers `T`, `const T &` and `T &&`. */
static const char *rule_key(const Type *type)
{
    g_autoptr(GPtrArray) copies = ARRAY_OF(g_free);
    for (const Type **link = &type; *link;) {
        Type *copy = g_memdup2(*link, sizeof *copy);
        g_ptr_array_add(copies, copy);
        copy->is_const = copy->is_volatile = false;
        *link = copy;
        link = &copy->inner;
    }
    return type_value_text(type);
}

GHashTable *naming_rules_new(void)
{
    GHashTable *rules = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    naming_rules_add(rules, "popart::OperatorIdentifier=opid", NULL);
    naming_rules_add(rules, "popart::Op::Settings=settings", NULL);
    return rules;
}

bool naming_rules_add(GHashTable *rules, const char *rule, GError **error)
{
    const char *equals = strrchr(rule, '=');
    g_autoptr(GArray) name = lexer_split(equals ? equals + 1 : "");
    if (equals == rule || name->len != 1 || g_array_index(name, Token, 0).kind != TOKEN_NAME ||
        !g_utf8_validate(rule, -1, NULL))
        return fail(error, FAILURE_USAGE, "--arg-name takes TYPE=NAME, not '%s'", rule);
    const Type *type = type_take(g_strndup(rule, (size_t)(equals - rule)));
    g_hash_table_replace(rules, (char *)rule_key(type), token_text(g_array_index(name, Token, 0)));
    return true;
}

/* Each capital starts a word, and every word ends in '_': "l_s_t_m_op_". */
static GString *snake_words(const char *text)
{
    GString *words = g_string_new(NULL);
    for (const char *at = text;; at++) {
        bool in_word = g_ascii_isalnum(*at) || (guchar)*at >= 0x80;
        if ((!in_word || g_ascii_isupper(*at)) && words->len && words->str[words->len - 1] != '_')
            g_string_append_c(words, '_');
        if (in_word)
            g_string_append_c(words, g_ascii_tolower(*at));
        if (!*at)
            return words;
    }
}

char *naming_from_type(const char *type, const char *outermost_namespace)
{
    g_autoptr(GString) words = snake_words(type);
    g_autoptr(GString) scope = snake_words(outermost_namespace);
    GString *name = g_string_new(NULL);
    for (const char *word = words->str; *word;) {
        size_t length = strcspn(word, "_") + 1;
        bool is_scope = scope->len && g_str_has_prefix(word, scope->str);
        if (is_scope)
            length = scope->len;
        bool is_all_that_is_left = !name->len && !word[length];
        if (is_all_that_is_left || !(is_scope || g_str_has_prefix(word, "const_")))
            g_string_append_len(name, word, (gssize)length);
        word += length;
    }
    return g_string_free(g_string_truncate(name, name->len ? name->len - 1 : 0), FALSE);
}

const char *argument_effective_name(const Variable *argument)
{
    if (!argument->arg_name) /* as for a field */
        return argument->name;
    return *argument->arg_name ? argument->arg_name : argument->alt_arg_name;
}

/* Invented names give way to declared ones, which repeat only in an expanded parameter pack. */
static void make_names_unique(Function *function)
{
    g_autoptr(GHashTable) taken = string_set_new();
    g_autoptr(GPtrArray) yielding = g_ptr_array_new();
    FOR_EACH (Variable, argument, function->args) {
        bool declared = *argument->name && g_str_equal(argument->name, argument->arg_name);
        if (!declared || !string_set_add(taken, argument->name))
            g_ptr_array_add(yielding, argument);
    }
    FOR_EACH (Variable, argument, yielding) {
        char **name = *argument->arg_name ? &argument->arg_name : &argument->alt_arg_name;
        g_autofree char *stem = g_strdup(*name);
        for (int repeat = 2; !string_set_add(taken, *name); repeat++)
            text_replace(name, g_strdup_printf("%s_%d", stem, repeat));
    }
}

static void apply_to_arguments(Function *function, const char *outermost_namespace,
                               GHashTable *rules)
{
    FOR_EACH (Variable, argument, function->args) {
        const char *ruled = g_hash_table_lookup(rules, rule_key(argument->type));
        if (!ruled && argument->type != argument->canonical_type)
            ruled = g_hash_table_lookup(rules, rule_key(argument->canonical_type));
        text_replace(&argument->arg_name, g_strdup(ruled ? ruled : argument->name));
        text_replace(&argument->alt_arg_name,
                     naming_from_type(argument->type->spelling, outermost_namespace));
    }
    make_names_unique(function);
}

char *function_signature(const Function *function)
{
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    FOR_EACH (const Variable, argument, function->args)
        g_ptr_array_add(types, (char *)argument->type->spelling);
    if (function->variadic)
        g_ptr_array_add(types, "...");
    return strings_join(types, ", ");
}

void naming_apply(Class *class, GHashTable *rules)
{
    const char *name = class->qualified_name;
    g_autofree char *outermost = name_outermost_scope(name);
    g_autoptr(GString) identity = g_string_new(name);
    FOR_EACH (Function, constructor, class->constructors) {
        apply_to_arguments(constructor, outermost, rules);
        g_autofree char *signature = function_signature(constructor);
        g_string_append_printf(identity, "(%s)", signature);
    }
    const GPtrArray *others[] = {class->methods, class->non_public_virtuals,
                                 class->subclass_constructors, class->protected_methods};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        FOR_EACH (Function, function, others[i])
            apply_to_arguments(function, outermost, rules);
    class->hash = XXH32(identity->str, identity->len, 0);
}

void naming_apply_to_function(Function *function, GHashTable *rules)
{
    g_autofree char *outermost = name_outermost_scope(function->qualified_name);
    apply_to_arguments(function, outermost, rules);
}

char *function_identity(const Function *function)
{
    GString *identity = g_string_new(function->qualified_name);
    FOR_EACH (const Variable, argument, function->args) {
        bool is_copied = type_passing(argument->canonical_type) == PASSED_BY_VALUE;
        g_string_append_printf(identity, ";%s",
                               is_copied ? type_value_text(argument->canonical_type)
                                         : argument->canonical_type->spelling);
    }
    return g_string_free(g_string_append(identity, function->variadic ? ";..." : ""), FALSE);
}
