#include "analysis/init/outline.h"

#include "support/arrays.h"
#include "support/files.h"
#include "support/lexer.h"

GString *source_text(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read_text(path, LIST_LIMIT_MIB, NULL)
                                                     : NULL;
}

static void class_outline_free(ClassOutline *class)
{
    g_free(class->name);
    g_ptr_array_unref(class->bases);
    g_free(class);
}

void outline_free(Outline *outline)
{
    g_ptr_array_unref(outline->classes);
    g_ptr_array_unref(outline->names);
    g_ptr_array_unref(outline->macros);
    g_ptr_array_unref(outline->includes);
    g_free(outline->scope);
    g_free(outline);
}

typedef struct {
    Lexer lexer;
    Outline *outline;
    GString *scope;
} Reader;

static void read_directive(Reader *reader)
{
    Token word, name;
    if (!lexer_next_on_line(&reader->lexer, &word))
        return;
    if (token_is(word, "include") && lexer_header_name(&reader->lexer, &name))
        g_ptr_array_add(reader->outline->includes, g_strndup(name.text + 1, name.length - 2));
    else if (token_is(word, "define") && lexer_next_on_line(&reader->lexer, &name))
        g_ptr_array_add(reader->outline->macros, token_text(name));
    while (lexer_next_on_line(&reader->lexer, &word))
        continue;
}

/* The next token that is no part of a directive. */
static Token next(Reader *reader)
{
    Token token = lexer_next(&reader->lexer);
    for (; token.starts_line && token_is(token, "#"); token = lexer_next(&reader->lexer))
        read_directive(reader);
    return token;
}

/* After the opening bracket. */
static void skip_brackets(Reader *reader, const char *open, const char *close)
{
    Token token;
    for (int depth = 1; depth && (token = next(reader)).kind != TOKEN_END;)
        depth += token_is_one_of(token, open) - token_is_one_of(token, close);
}

static void add_name(Reader *reader, Token name)
{
    if (!reader->outline->scope)
        reader->outline->scope = g_strdup(reader->scope->str);
    g_ptr_array_add(reader->outline->names, token_text(name));
}

/* Reads up to one of the marks, which it returns. `name` gets the last one outside brackets. */
static Token read_name(Reader *reader, const char *marks, Token *name)
{
    Token token = next(reader);
    for (; token.kind != TOKEN_END && !token_is_one_of(token, marks); token = next(reader)) {
        if (token_is_one_of(token, "("))
            skip_brackets(reader, "(", ")");
        else if (token_is_one_of(token, "<"))
            skip_brackets(reader, "<", ">");
        else if (token.kind == TOKEN_NAME && !token_is(token, "final"))
            *name = token;
    }
    return token;
}

/* After "class", "struct" or "enum". */
static void read_definition(Reader *reader, bool is_class)
{
    Token name = {0}, base = {0};
    Token end = read_name(reader, ":{;=*&", &name);
    g_autoptr(GPtrArray) bases = strings_new();
    while (token_is_one_of(end, ":,")) {
        end = read_name(reader, ",{;", &base);
        if (base.length)
            g_ptr_array_add(bases, token_text(base));
    }
    if (!token_is_one_of(end, "{"))
        return;
    skip_brackets(reader, "{", "}");
    if (name.length)
        add_name(reader, name);
    if (name.length && is_class)
        g_ptr_array_add(reader->outline->classes,
                        g_memdup2(&(ClassOutline){token_text(name), g_steal_pointer(&bases)},
                                  sizeof(ClassOutline)));
}

static void read_declarations(Reader *reader)
{
    Token before = {0};
    for (Token token; (token = next(reader)).kind != TOKEN_END; before = token) {
        Token name = {0};
        if (token_is(token, "namespace")) {
            if (token_is_one_of(read_name(reader, "{;", &name), "{") && name.length)
                g_string_append_printf(reader->scope, "::%.*s", (int)name.length, name.text);
        } else if (token_is(token, "class") || token_is(token, "struct") ||
                   token_is(token, "enum")) {
            read_definition(reader, !token_is(token, "enum"));
        } else if (token_is(token, "using") || token_is(token, "typedef")) {
            if (token_is_one_of(read_name(reader, "=;", &name),
                                token_is(token, "using") ? "=" : ";") &&
                name.length)
                add_name(reader, name);
        } else if (token_is_one_of(token, "<") && token_is(before, "template")) {
            skip_brackets(reader, "<", ">");
        } else if (token_is_one_of(token, "(")) {
            if (before.kind == TOKEN_NAME)
                add_name(reader, before);
            skip_brackets(reader, "(", ")");
        } else if (token_is_one_of(token, "{") &&
                   before.kind != TOKEN_QUOTED) { /* not extern "C" */
            skip_brackets(reader, "{", "}");
        }
    }
}

Outline *outline_read(const char *path)
{
    Outline *outline = g_new(Outline, 1);
    *outline =
        (Outline){ARRAY_OF(class_outline_free), strings_new(), strings_new(), strings_new(), NULL};
    g_autoptr(GString) text = source_text(path);
    g_autoptr(GString) scope = g_string_new(NULL);
    if (text)
        read_declarations(&(Reader){lexer_start(text->str, text->len), outline, scope});
    return outline;
}

/* An open #if. */
typedef struct {
    Token macro;        /* the one that it tests, if it is that simple */
    bool needs_absence; /* its present branch is taken while that is undefined */
    bool is_past_first; /* of its branches */
} Condition;

static Condition read_condition(Lexer lexer, Token word)
{
    Condition condition = {.needs_absence = token_is(word, "ifndef")};
    Token token;
    if (lexer_opens_guard(lexer, &token))
        return (Condition){0};
    while (lexer_next_on_line(&lexer, &token)) {
        if (token_is(token, "defined") || token_is_one_of(token, "()"))
            continue;
        if (condition.macro.length || (token.kind != TOKEN_NAME && !token_is_one_of(token, "!")))
            return (Condition){0};
        if (token.kind == TOKEN_NAME)
            condition.macro = token;
        else
            condition.needs_absence = !condition.needs_absence;
    }
    return condition;
}

static GArray *conditions_at(const GString *text, int line)
{
    const char *end = text->str;
    for (; line > 1 && strchr(end, '\n'); line--)
        end = strchr(end, '\n') + 1;
    GArray *open = g_array_new(FALSE, FALSE, sizeof(Condition));
    Lexer lexer = lexer_start(text->str, (size_t)(end - text->str));
    for (Token word; lexer_next_directive(&lexer);) {
        if (!lexer_next_on_line(&lexer, &word))
            continue;
        Condition *last = open->len ? &g_array_index(open, Condition, open->len - 1) : NULL;
        if (token_opens_condition(word)) {
            Condition condition = read_condition(lexer, word);
            g_array_append_val(open, condition);
        } else if (last && token_is(word, "endif")) {
            g_array_set_size(open, open->len - 1);
        } else if (last && !last->is_past_first &&
                   (token_is(word, "else") || token_is(word, "elif"))) {
            last->needs_absence = !last->needs_absence;
            last->is_past_first = true;
        }
    }
    return open;
}

GPtrArray *macros_that_skip(const char *path, int line)
{
    GPtrArray *macros = strings_new();
    g_autoptr(GString) text = source_text(path);
    g_autoptr(GArray) open = text ? conditions_at(text, line) : NULL;
    if (open)
        FOR_EACH_VALUE (const Condition, condition, open)
            /* A name such as _WIN32 is the compiler's to define. */
            if (condition->needs_absence && condition->macro.length &&
                *condition->macro.text != '_')
                g_ptr_array_insert(macros, 0, token_text(condition->macro));
    return macros;
}
