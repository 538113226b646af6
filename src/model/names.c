#include "model/names.h"

#include <string.h>

#include "support/arrays.h"
#include "support/brackets.h"

const char *name_last_part(const char *qualified_name)
{
    const char *last = qualified_name;
    Lexer lexer = lexer_start(qualified_name, strlen(qualified_name));
    for (Token token; (token = brackets_next(&lexer)).kind != TOKEN_END;)
        if (token_is(token, "::"))
            last = lexer.at;
    return last;
}

char *name_scope(const char *qualified_name)
{
    size_t length = (size_t)(name_last_part(qualified_name) - qualified_name);
    return g_strndup(qualified_name, length ? length - strlen("::") : 0);
}

char *name_outermost_scope(const char *qualified_name)
{
    size_t length = strcspn(qualified_name, ":<");
    return g_strndup(qualified_name, qualified_name[length] == ':' ? length : 0);
}

bool name_is_within(const char *qualified_name, const char *scope)
{
    return !*scope || (g_str_has_prefix(qualified_name, scope) &&
                       g_str_has_prefix(qualified_name + strlen(scope), "::"));
}

char *name_without_arguments(const char *qualified_name)
{
    const char *last = name_last_part(qualified_name);
    return g_strndup(qualified_name, (size_t)(last - qualified_name) + strcspn(last, "<"));
}

const char *name_function_arguments(const char *qualified_name)
{
    const char *end = qualified_name + strlen(qualified_name);
    int depth = 0;
    for (const char *at = end; g_str_has_suffix(qualified_name, ">") && at-- > qualified_name;) {
        depth += (*at == '>') - (*at == '<');
        if (!depth)
            return g_str_has_prefix(at, "<=>") ? end : at;
    }
    return end;
}

char *name_without_function_arguments(const char *qualified_name)
{
    size_t length = (size_t)(name_function_arguments(qualified_name) - qualified_name);
    return g_strchomp(g_strndup(qualified_name, length));
}

GPtrArray *name_arguments(const char *qualified_name)
{
    GPtrArray *arguments = strings_new();
    const char *open = strchrnul(name_last_part(qualified_name), '<');
    Lexer lexer = lexer_start(open, strlen(open));
    Token group = brackets_next(&lexer);
    if (group.kind != TOKEN_GROUP)
        return arguments;
    Lexer list = brackets_open(group);
    for (Lexer item; brackets_next_item(&list, &item);)
        g_ptr_array_add(arguments, g_strndup(item.at, (size_t)(item.end - item.at)));
    return arguments;
}

static bool continues_name(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == ':' || (guchar)c >= 0x80;
}

void name_replace(GString *type, const char *name, const char *replacement)
{
    size_t length = strlen(name);
    for (const char *at = type->str; (at = strstr(at, name));) {
        gssize start = at - type->str;
        bool is_whole = (!start || !continues_name(at[-1])) && !continues_name(at[length]);
        if (is_whole)
            g_string_insert(g_string_erase(type, start, (gssize)length), start, replacement);
        at = type->str + start + (is_whole ? strlen(replacement) : length);
    }
}

/* Takes the rest of the qualified name that starts with `part`. */
static char *take_name(Lexer *lexer, Token part)
{
    GString *name = g_string_new_len(part.text, (gssize)part.length);
    for (Lexer ahead = *lexer;
         token_is(lexer_next(&ahead), "::") && (part = lexer_next(&ahead)).kind == TOKEN_NAME;
         *lexer = ahead)
        g_string_append_len(g_string_append(name, "::"), part.text, (gssize)part.length);
    return g_string_free(name, FALSE);
}

char *names_rewrite(const char *text, NameRewriter *rewrite, void *data)
{
    GString *out = g_string_new(NULL);
    Lexer lexer = lexer_start(text, strlen(text));
    const char *copied = text;
    bool is_member = false;
    for (Token token, last = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END; last = token) {
        if (token.kind == TOKEN_NAME && !is_member) {
            g_autofree char *name = take_name(&lexer, token);
            g_autofree char *rewritten = rewrite(name, lexer.at, data);
            g_string_append_len(out, copied, token.text - copied);
            g_string_append(out, rewritten ? rewritten : name);
            copied = lexer.at;
        }
        is_member = token_is(token, ".") || token_is(token, "->") ||
                    (token_is(token, "::") && token_is(last, ">"));
    }
    return g_string_free(g_string_append(out, copied), FALSE);
}

typedef struct {
    PartRewriter *rewrite;
    void *data;
} Rewriting;

static char *rewrite_parts(const char *old_name, G_GNUC_UNUSED const char *rest, void *data)
{
    enum {
        PART_LIMIT = 64 /* each takes a pass over those before it */
    };
    const Rewriting *rewriting = data;
    GString *name = g_string_new(NULL);
    g_autoptr(GString) written = g_string_new(NULL);
    g_auto(GStrv) parts = g_strsplit(old_name, "::", PART_LIMIT);
    for (char **part = parts; *part; part++) {
        size_t length = name->len;
        g_string_append(g_string_append(name, length ? "::" : ""), *part);
        g_string_append(g_string_append(written, part > parts ? "::" : ""), *part);
        rewriting->rewrite(rewriting->data, name, written->str, length);
    }
    return g_string_free(name, FALSE);
}

char *names_rewrite_parts(const char *text, PartRewriter *rewrite, void *data)
{
    return names_rewrite(text, rewrite_parts, &(Rewriting){rewrite, data});
}

static void drop_inline(void *inline_namespaces, GString *name, const char *written, size_t length)
{
    if (g_hash_table_contains(inline_namespaces, written))
        g_string_truncate(name, length);
}

char *plain_spelling(GHashTable *inline_namespaces, const char *text)
{
    return inline_namespaces && g_hash_table_size(inline_namespaces)
               ? names_rewrite_parts(text, drop_inline, inline_namespaces)
               : g_strdup(text);
}

char *name_join(const char *scope, const char *name)
{
    return *scope ? g_strconcat(scope, "::", name, NULL) : g_strdup(name);
}
