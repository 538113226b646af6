/* libclang's own search differs between versions, jumps over macro calls to the next class, takes
 * comments from forward declarations, and loads every comment of a precompiled header to do it.
 * This one looks into the gaps between tokens, which hold only comments and white space. */
#include "clang/read/doc_search.h"

#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"

typedef enum {
    COMMENT_PLAIN,
    COMMENT_LEADING,  /* about what follows */
    COMMENT_TRAILING, /* about what precedes it, as ///< is */
    COMMENT_ASIDE, /* a /// that ends a declaration's line, whose author most likely meant ///< */
} CommentKind;

typedef struct {
    const char *start, *end;
    CommentKind kind;
    bool is_block;
    bool is_unmarked;                  /* plain, and yet taken for a doc */
    guint breaks_before, breaks_after; /* line breaks; 2 make a blank line */
} Comment;

/* Beyond either end, a TOKEN_END. */
static Token token_at(const DocFile *file, int index)
{
    if (index < 0 || index >= (int)file->tokens->len)
        return (Token){.text = file->text + (index < 0 ? 0 : file->length), .starts_line = true};
    return g_array_index(file->tokens, Token, index);
}

static int first_token_from(const DocFile *file, size_t offset)
{
    int low = 0, high = (int)file->tokens->len;
    while (low < high) {
        int middle = (low + high) / 2;
        if ((size_t)(token_at(file, middle).text - file->text) < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The comments in a gap */

static bool starts_with(const Comment *comment, const char *prefix)
{
    return (size_t)(comment->end - comment->start) >= strlen(prefix) &&
           memcmp(comment->start, prefix, strlen(prefix)) == 0;
}

static bool is_line_break(char character)
{
    return character == '\n' || character == '\r';
}

static size_t column_of(const DocFile *file, const char *at)
{
    const char *line = at;
    while (line > file->text && !is_line_break(line[-1]))
        line--;
    return (size_t)(at - line);
}

static const char *comment_end(const char *start, const char *limit)
{
    const char *end = start + 2;
    if (start[1] == '*') {
        const char *close = memmem(end, (size_t)(limit - end), "*/", 2);
        return close ? close + 2 : limit;
    }
    while (end < limit && !is_line_break(*end))
        end++;
    return end;
}

static CommentKind kind_by_marker(const Comment *comment)
{
    if (starts_with(comment, "////") || starts_with(comment, "/**/"))
        return COMMENT_PLAIN;
    if (starts_with(comment, "//@{") || starts_with(comment, "//@}") ||
        starts_with(comment, "/*@{") || starts_with(comment, "/*@}"))
        return COMMENT_LEADING;
    if (!starts_with(comment, "///") && !starts_with(comment, "//!") &&
        !starts_with(comment, "/**") && !starts_with(comment, "/*!"))
        return COMMENT_PLAIN;
    return comment->end - comment->start > 3 && comment->start[3] == '<' ? COMMENT_TRAILING
                                                                         : COMMENT_LEADING;
}

static bool is_disabled_code(const Comment *comment)
{
    const char *last = comment->end - (comment->is_block ? 3 : 1);
    while (last > comment->start && g_ascii_isspace(*last))
        last--;
    return comment->kind == COMMENT_PLAIN && (*last == ';' || *last == '}');
}

/* A rule of dashes says nothing, and nor does the note on a closing brace or an #endif. */
static bool may_be_doc(const Comment *comment, Token previous)
{
    bool has_words = false;
    for (const char *at = comment->start; at < comment->end; at++)
        has_words |= g_ascii_isalnum(*at) || (guchar)*at >= 0x80;
    bool is_empty_line = !comment->is_block && comment->end - comment->start <= 3;
    return (has_words || is_empty_line) && !starts_with(comment, "//===") &&
           !is_disabled_code(comment) && (comment->breaks_before || !token_is(previous, "endif"));
}

/* A comment at the end of a line is about that line, and so are those aligned below it. */
static void mark_asides(const DocFile *file, GArray *comments, Token previous)
{
    Comment *all = (Comment *)(void *)comments->data;
    if (!comments->len || all->breaks_before || !all->breaks_after || previous.kind == TOKEN_END ||
        token_is_one_of(previous, "(:"))
        return;
    if (all->kind == COMMENT_LEADING)
        all->kind = COMMENT_ASIDE;
    for (guint i = 1;
         i < comments->len && all[i].breaks_before == 1 && all->kind != COMMENT_PLAIN &&
         column_of(file, all[i].start) == column_of(file, all->start);
         i++)
        if (all[i].kind == COMMENT_LEADING)
            all[i].kind = all->kind;
}

/* The Comments between a token and the one before it. */
static GArray *comments_before(const DocFile *file, int index)
{
    GArray *comments = g_array_new(FALSE, FALSE, sizeof(Comment));
    Token previous = token_at(file, index - 1);
    const char *limit = token_at(file, index).text;
    guint breaks = 0;
    for (const char *at = previous.text + previous.length; at < limit;) {
        if (*at == '/' && at + 1 < limit) {
            Comment comment = {at, comment_end(at, limit), .is_block = at[1] == '*',
                               .breaks_before = breaks};
            comment.kind = kind_by_marker(&comment);
            comment.is_unmarked = file->takes_plain && comment.kind == COMMENT_PLAIN &&
                                  may_be_doc(&comment, previous);
            comment.kind = comment.is_unmarked ? COMMENT_LEADING : comment.kind;
            g_array_append_val(comments, comment);
            at = comment.end;
            breaks = 0;
            continue;
        }
        breaks += is_line_break(*at) && !(*at == '\r' && at + 1 < limit && at[1] == '\n');
        if (comments->len)
            g_array_index(comments, Comment, comments->len - 1).breaks_after = breaks;
        at++;
    }
    mark_asides(file, comments, previous);
    return comments;
}

/* Adds those of one kind, from `first` on. */
static void take(const GArray *gap, guint first, CommentKind kind, GPtrArray *comments)
{
    g_autoptr(GString) text = g_string_new(NULL);
    bool was_block = false;
    for (guint i = first; i < gap->len; i++) {
        const Comment *comment = &g_array_index(gap, Comment, i);
        if (comment->kind != kind)
            continue;
        if (text->len && (was_block || comment->is_block)) {
            strings_add(comments, text->str);
            g_string_truncate(text, 0);
        }
        g_string_append(text, text->len ? "\n" : "");
        g_string_append_len(text, comment->start, comment->end - comment->start);
        was_block = comment->is_block;
    }
    if (text->len)
        strings_add(comments, text->str);
}

/* Before a declaration */

/* A summary may stand apart from the block that has the details. */
static bool is_summary(const Comment *comment, const Comment *next)
{
    return comment->kind == COMMENT_LEADING && !comment->is_block && comment->breaks_after == 2 &&
           next->kind == COMMENT_LEADING && next->is_block;
}

/* Doc comments belong together if no blank line parts them. Plain ones among them, such as a
 * linter's, are passed over. Returns whether the search is over. */
static bool take_leading(const DocFile *file, int index, GPtrArray *comments)
{
    g_autoptr(GArray) gap = comments_before(file, index);
    guint first = gap->len, count = comments->len;
    for (; first > 0; first--) {
        const Comment *comment = &g_array_index(gap, Comment, first - 1);
        bool may_stand_apart =
            !comment->is_unmarked && (first == gap->len ? comment->kind == COMMENT_LEADING
                                                        : is_summary(comment, comment + 1));
        if ((comment->breaks_after > 1 && !may_stand_apart) || is_disabled_code(comment))
            break;
    }
    take(gap, first, COMMENT_LEADING, comments);
    return first > 0 || comments->len > count;
}

/* The index of the bracket that the one at `index` closes, or -1. */
static int opening_of(const DocFile *file, int index)
{
    for (int depth = 0; index >= 0; index--) {
        Token token = token_at(file, index);
        depth += token_is_one_of(token, ")]") - token_is_one_of(token, "([");
        if (!depth)
            break;
    }
    return index;
}

/* The "#" of the directive that ends just before a token, or -1. */
static int directive_before(const DocFile *file, int index)
{
    if (!token_at(file, index).starts_line)
        return -1;
    do
        index--;
    while (!token_at(file, index).starts_line);
    return token_is(token_at(file, index), "#") ? index : -1;
}

/* The "#" of the #if that the #else or #elif at `index` belongs to, or -1. */
static int condition_of(const DocFile *file, int index)
{
    for (int depth = 1; depth > 0 && --index >= 0;) {
        Token word = token_at(file, index + 1);
        if (token_at(file, index).starts_line && token_is(token_at(file, index), "#"))
            depth += token_is(word, "endif") - token_opens_condition(word);
    }
    return index;
}

/* A comment before `#pragma once` is the file's, and one before a region is the region's. */
static bool is_passing_pragma(const DocFile *file, int directive)
{
    Token word = token_at(file, directive + 2);
    return token_is(token_at(file, directive + 1), "pragma") && !token_is(word, "once") &&
           !token_is(word, "region") && !token_is(word, "endregion") && !token_is(word, "mark");
}

static bool is_attribute_keyword(Token token)
{
    return token_is(token, "__attribute__") || token_is(token, "__declspec") ||
           token_is(token, "alignas");
}

/* The start of the attribute or macro call that ends just before a token, or -1. */
static int attribute_before(const DocFile *file, int index, PassedMacros *passed)
{
    Token last = token_at(file, index - 1);
    int open = token_is_one_of(last, ")]") ? opening_of(file, index - 1) : index;
    if (token_is(last, "]"))
        return token_is(token_at(file, open + 1), "[") ? open : -1;
    Token name = token_at(file, open - 1);
    if (name.kind != TOKEN_NAME)
        return -1;
    if (!is_attribute_keyword(name)) {
        passed->start = (size_t)(name.text - file->text);
        for (int i = open; i < index; i++)
            passed->takes_names |= token_at(file, i).kind == TOKEN_NAME;
    }
    return open - 1;
}

PassedMacros doc_search_before(const DocFile *file, size_t start, GPtrArray *comments)
{
    PassedMacros passed = {.start = start};
    int closed = 0; /* the #ifs that the search has entered through their #endif */
    for (int index = first_token_from(file, start);
         index >= 0 && (closed || !take_leading(file, index, comments));) {
        int directive = directive_before(file, index);
        Token word = token_at(file, directive + 1);
        if (directive < 0) {
            index = attribute_before(file, index, &passed);
        } else if (token_opens_condition(word)) {
            closed -= closed > 0;
            index = directive;
        } else if (token_is(word, "else") || token_is(word, "elif")) {
            /* The branches before this one were not compiled. */
            index = closed ? directive : condition_of(file, directive);
        } else {
            closed += token_is(word, "endif");
            index = token_is(word, "endif") || is_passing_pragma(file, directive) ? directive : -1;
        }
    }
    return passed;
}

void doc_search_declarator(const DocFile *file, size_t name, GPtrArray *comments)
{
    int index = first_token_from(file, name);
    while (token_is_one_of(token_at(file, index - 1), "*&"))
        index--;
    if (token_is(token_at(file, index - 1), ","))
        take_leading(file, index, comments);
}

/* After a declaration */

static void take_trailing(const DocFile *file, int index, DocTail tail, GPtrArray *comments)
{
    g_autoptr(GArray) gap = comments_before(file, index);
    take(gap, 0, COMMENT_TRAILING, comments);
    if (!comments->len &&
        (tail == DOC_TAIL_VARIABLE || (file->takes_plain && tail == DOC_TAIL_FUNCTION)))
        take(gap, 0, COMMENT_ASIDE, comments);
}

/* Whether the token, which is outside all brackets, is part of the declaration before it. */
static bool continues(DocTail tail, Token previous, Token token)
{
    if (token.kind == TOKEN_END || token_is(previous, ";") || token_is_one_of(token, ")}#"))
        return false;
    if (tail == DOC_TAIL_NONE)
        return token_is(token, ";");
    if (tail == DOC_TAIL_VARIABLE)
        return !token_is(previous, ",");
    /* A "}" ends the body, or else a member's initializer. */
    return !token_is(previous, "}") || token_is_one_of(token, ",{;");
}

void doc_search_after(const DocFile *file, size_t end, DocTail tail, GPtrArray *comments)
{
    int depth = 0;
    for (int index = first_token_from(file, end); index <= (int)file->tokens->len; index++) {
        Token token = token_at(file, index);
        if (!depth)
            take_trailing(file, index, tail, comments);
        if (!depth && !continues(tail, token_at(file, index - 1), token))
            return;
        depth += token_nesting(token);
    }
}
