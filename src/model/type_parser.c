/* A type is a name and then a declarator: "const int" and "*(&)[3]". Each template argument and
 * each parameter is parsed by itself, so one that makes no sense is opaque and spoils no other. */
#include "model/type_parser.h"

#include "support/arrays.h"
#include "support/brackets.h"
#include "support/text.h"

enum {
    DEPTH_LIMIT = 32 /* bounds the recursion, and how often a piece of the text is read */
};

typedef struct {
    Lexer lexer; /* just after `token` */
    Token token; /* the next to be used: a word, a sign or a whole group in brackets */
    int depth;
    bool failed;
} Parser;

static Type *parse_whole(Lexer text, int depth);

static Token take(Parser *parser)
{
    Token token = parser->token;
    parser->token = brackets_next(&parser->lexer);
    return token;
}

static Parser parser_start(Lexer text, int depth)
{
    Parser parser = {.lexer = text, .depth = depth};
    take(&parser);
    return parser;
}

static bool accept(Parser *parser, const char *text)
{
    bool found = token_is(parser->token, text);
    if (found)
        take(parser);
    return found;
}

/* Fails at the limit, and then drops the rest of the text so that every loop ends. */
static void go_deeper(Parser *parser)
{
    if (++parser->depth <= DEPTH_LIMIT)
        return;
    parser->failed = true;
    parser->lexer.at = parser->lexer.end;
    take(parser);
}

static Type *type_new(TypeKind kind, Type *inner)
{
    Type *type = g_new(Type, 1);
    *type = (Type){.kind = kind, .name = g_strdup(""), .inner = inner};
    return type;
}

static char *text_of(Lexer text)
{
    return g_strndup(text.at, (size_t)(text.end - text.at));
}

static GPtrArray *parse_list(Token group, int depth)
{
    GPtrArray *types = ARRAY_OF(type_tree_free);
    Lexer list = brackets_open(group);
    for (Lexer item; brackets_next_item(&list, &item);)
        g_ptr_array_add(types, parse_whole(item, depth + 1));
    return types;
}

static void parse_qualifiers(Parser *parser, Type *type)
{
    for (;;) {
        if (accept(parser, "const"))
            type->is_const = true;
        else if (accept(parser, "volatile"))
            type->is_volatile = true;
        else
            return;
    }
}

/* Names */

static bool is_among(Token token, const char *const *words)
{
    while (*words && !token_is(token, *words))
        words++;
    return *words != NULL;
}

/* Whether the "a::B<int>::*" of a pointer to a member comes next. */
static bool at_member_pointer(Parser ahead)
{
    while (take(&ahead).kind == TOKEN_NAME) {
        if (token_is_group(ahead.token, '<'))
            take(&ahead);
        if (!accept(&ahead, "::"))
            return false;
        if (token_is(ahead.token, "*"))
            return true;
    }
    return false;
}

/* One part of a qualified name: a word, "decltype(nullptr)" or "(unnamed)". */
static void parse_word(Parser *parser, GString *name)
{
    static const char *const operators[] = {"decltype", "typeof",        "_Atomic", "_BitInt",
                                            "_ExtInt",  "__attribute__", NULL};
    Token word = take(parser);
    parser->failed |= word.kind != TOKEN_NAME && !token_is_group(word, '(');
    g_string_append_len(name, word.text, (gssize)word.length);
    if (token_is_group(parser->token, '(') && is_among(word, operators)) {
        Token operand = take(parser);
        g_string_append_len(name, operand.text, (gssize)operand.length);
    }
}

/* Whether the name goes on after a space, as "unsigned long" and "struct stat" do. */
static bool at_further_word(const Parser *parser)
{
    return parser->token.kind == TOKEN_NAME && !at_member_pointer(*parser);
}

static Type *parse_name(Parser *parser)
{
    Type *type = type_new(TYPE_NAMED, NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    accept(parser, "::");
    for (;;) {
        parse_word(parser, name);
        if (token_is_group(parser->token, '<'))
            type->arguments = parse_list(take(parser), parser->depth);
        if (!token_is(parser->token, "::") || token_is(lexer_peek(parser->lexer), "*")) {
            parse_qualifiers(parser, type);
            if (type->arguments || !at_further_word(parser))
                break;
            g_string_append_c(name, ' ');
            continue;
        }
        take(parser);
        if (type->arguments) {
            Type *owner = type;
            text_replace(&owner->name, g_strdup(name->str));
            g_autofree char *scope = type_declaration(owner, "");
            g_string_assign(name, scope);
            type = type_new(TYPE_NAMED, NULL);
            type->owner = owner;
            go_deeper(parser);
        }
        g_string_append(name, "::");
    }
    text_replace(&type->name, g_strdup(name->str));
    return type;
}

/* Declarators. Each of these wraps the type that it is given. */

static Type *parse_prefixes(Parser *parser, Type *type)
{
    for (;; go_deeper(parser)) {
        if (accept(parser, "&")) {
            type = type_new(accept(parser, "&") ? TYPE_RVALUE_REFERENCE : TYPE_REFERENCE, type);
            continue;
        }
        if (at_member_pointer(*parser)) {
            type = type_new(TYPE_MEMBER_POINTER, type);
            type->owner = parse_name(parser);
            parser->failed |= !accept(parser, "::") || !accept(parser, "*");
        } else if (accept(parser, "*")) {
            type = type_new(TYPE_POINTER, type);
        } else {
            return type;
        }
        parse_qualifiers(parser, type);
    }
}

static char *parse_function_qualifiers(Parser *parser)
{
    static const char *const words[] = {"const", "volatile", "&", "noexcept", NULL};
    GString *text = g_string_new(NULL);
    while (is_among(parser->token, words)) {
        Token word = take(parser);
        bool completes_rvalue = token_is(word, "&") && g_str_has_suffix(text->str, "&");
        g_string_append(text, completes_rvalue ? "" : " ");
        g_string_append_len(text, word.text, (gssize)word.length);
    }
    return g_string_free(text, FALSE);
}

/* The first suffix is the outermost: int[2][3] is two of int[3]. */
static Type *parse_suffixes(Parser *parser, Type *type)
{
    bool is_array = token_is_group(parser->token, '[');
    if (!is_array && !token_is_group(parser->token, '('))
        return type;
    Token group = take(parser);
    Type *outer = type_new(is_array ? TYPE_ARRAY : TYPE_FUNCTION, NULL);
    outer->arguments = is_array ? NULL : parse_list(group, parser->depth);
    text_replace(&outer->name,
                 is_array ? text_of(brackets_open(group)) : parse_function_qualifiers(parser));
    go_deeper(parser);
    outer->inner = parse_suffixes(parser, type);
    return outer;
}

/* Tells the first parentheses of "int (*)(int)" from the second. */
static bool holds_declarator(Token token)
{
    if (!token_is_group(token, '('))
        return false;
    Parser inside = parser_start(brackets_open(token), 0);
    return token_is(inside.token, "*") || token_is(inside.token, "&") || at_member_pointer(inside);
}

/* What is in parentheses applies last. */
static Type *parse_declarator(Parser *parser, Type *type)
{
    type = parse_prefixes(parser, type);
    Token nested = holds_declarator(parser->token) ? take(parser) : (Token){0};
    type = parse_suffixes(parser, type);
    parser->failed |= parser->token.kind != TOKEN_END;
    if (nested.kind == TOKEN_END || parser->failed)
        return type;
    *parser = parser_start(brackets_open(nested), parser->depth);
    return parse_declarator(parser, type);
}

static Type *parse_whole(Lexer text, int depth)
{
    if (depth <= DEPTH_LIMIT) {
        Parser parser = parser_start(text, depth);
        Type leading = {0};
        parse_qualifiers(&parser, &leading);
        Type *named = parse_name(&parser);
        named->is_const |= leading.is_const;
        named->is_volatile |= leading.is_volatile;
        Type *type = parse_declarator(&parser, named);
        if (!parser.failed)
            return type;
        type_tree_free(type);
    }
    Type *opaque = type_new(TYPE_OPAQUE, NULL);
    text_replace(&opaque->name, text_of(text));
    return opaque;
}

Type *type_tree_new(const char *spelling)
{
    return parse_whole(lexer_start(spelling, strlen(spelling)), 0);
}

void type_tree_free(void *tree)
{
    Type *type = tree;
    if (!type)
        return;
    g_free(type->name);
    g_clear_pointer(&type->arguments, g_ptr_array_unref);
    type_tree_free((Type *)type->inner);
    type_tree_free((Type *)type->owner);
    g_free(type);
}
