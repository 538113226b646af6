#include "preprocessor/broken_conditions.h"

#include "support/arrays.h"

static bool is_test(Token keyword)
{
    return token_opens_condition(keyword) || token_is(keyword, "elif");
}

/* Moves to the next directive, and takes its keyword. Returns its "#", or NULL at the end. */
static const char *next_directive(Lexer *lexer, Token *keyword)
{
    const char *start = lexer_next_directive(lexer);
    if (!start || !lexer_next_on_line(lexer, keyword))
        *keyword = (Token){.text = ""};
    return start;
}

/* Where the innermost conditional around the last directive before `target` opens, or else the
 * file's start. `*keyword` is set to that directive's. */
static Lexer find_conditional(Lexer lexer, const char *target, Token *keyword)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Lexer));
    g_array_append_val(open, lexer);
    for (Token word;; *keyword = word) {
        Lexer before = lexer;
        const char *start = next_directive(&lexer, &word);
        if (!start || start > target)
            return g_array_index(open, Lexer, open->len - 1);
        if (token_opens_condition(word))
            g_array_append_val(open, before);
        else if (token_is(word, "endif") && open->len > 1)
            g_array_set_size(open, open->len - 1);
    }
}

static GPtrArray *names_on_line(Lexer *lexer)
{
    GPtrArray *names = strings_new();
    for (Token token; lexer_next_on_line(lexer, &token);)
        if (token.kind == TOKEN_NAME && !token_is(token, "defined"))
            g_ptr_array_add(names, token_text(token));
    return names;
}

GPtrArray *macros_in_doubt(const char *text, size_t length, size_t offset)
{
    GPtrArray *macros = strings_new();
    Token broken = {.text = ""}, keyword;
    Lexer lexer = find_conditional(lexer_start(text, length), text + offset, &broken);
    if (!is_test(broken) && !token_is(broken, "error"))
        return macros;
    g_autoptr(GHashTable) known = string_set_new();
    int depth = 0, doubted_depth = 1; /* what is nested this deep, or deeper, is in doubt */
    for (const char *start; (start = next_directive(&lexer, &keyword));) {
        g_autoptr(GPtrArray) names = names_on_line(&lexer);
        depth += token_opens_condition(keyword);
        bool is_in_doubt = depth >= doubted_depth;
        FOR_EACH (const char, name, names)
            is_in_doubt |= g_hash_table_contains(known, name);
        if (is_in_doubt && is_test(keyword))
            doubted_depth = MIN(doubted_depth, depth);
        if (token_is(keyword, "endif") && depth-- == doubted_depth)
            doubted_depth = G_MAXINT;

        /* An #error says that the macros which led to it are not as they should be. */
        bool led_to_error =
            token_is(broken, "error") && is_test(keyword) && depth == 1 && start < broken.text;
        bool defines = is_in_doubt && (token_is(keyword, "define") || token_is(keyword, "undef"));
        for (guint i = 0; i < names->len && (led_to_error || (defines && !i)); i++)
            if (string_set_add(known, names->pdata[i]))
                strings_add(macros, names->pdata[i]);
    }
    return macros;
}

const Token *macros_find_use(const GPtrArray *macros, const GArray *tokens, const char *start,
                             const char *end)
{
    g_autoptr(GHashTable) wanted = string_set_new();
    FOR_EACH (const char, macro, macros)
        string_set_add(wanted, macro);
    bool is_in_test = false, follows_hash = false;
    FOR_EACH_VALUE (const Token, token, tokens) {
        if (token->text > end)
            break;
        is_in_test = !token->starts_line && (is_in_test || (follows_hash && is_test(*token)));
        follows_hash = token->starts_line && token_is(*token, "#");
        g_autofree char *name = token->kind == TOKEN_NAME && (is_in_test || token->text >= start)
                                    ? token_text(*token)
                                    : NULL;
        if (name && g_hash_table_contains(wanted, name))
            return token;
    }
    return NULL;
}
