/* libclang's own search differs between versions, jumps over macro calls to the next class, takes
 * comments from forward declarations, and loads every comment of a precompiled header to do it. */
#include "model/doc_search.h"

#include <stdbool.h>
#include <string.h>

#include "support/lexer.h"
#include "support/text.h"

typedef struct {
    const char *start, *end;
} Span;

static bool starts_with(Span span, const char *prefix)
{
    return (size_t)(span.end - span.start) >= strlen(prefix) &&
           memcmp(span.start, prefix, strlen(prefix)) == 0;
}

/* `direction` is "<" for a comment about what precedes it, and "" for the usual kind. */
static bool opens_doc(Span span, const char *direction)
{
    bool is_doc =
        (starts_with(span, "///") && !starts_with(span, "////")) || starts_with(span, "//!") ||
        (starts_with(span, "/**") && !starts_with(span, "/**/")) || starts_with(span, "/*!");
    return is_doc && starts_with((Span){span.start + 3, span.end}, "<") == (*direction == '<');
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

static const char *skip_line_end(const char *at, const char *end)
{
    at += at < end && *at == '\r';
    return at + (at < end && *at == '\n');
}

/* The last line with any text before `end`, trimmed. */
static Span line_before(const char *text, const char *end)
{
    while (end > text && g_ascii_isspace(end[-1]))
        end--;
    const char *start = end;
    while (start > text && start[-1] != '\n' && start[-1] != '\r')
        start--;
    return (Span){skip_blanks(start, end), end};
}

/* [[...]], __attribute__((...)), or a macro that takes nothing but strings. */
static bool is_attribute(Span line)
{
    if (starts_with(line, "[[") || starts_with(line, "__attribute__"))
        return !memchr(line.start, ';', (size_t)(line.end - line.start));
    Lexer lexer = lexer_start(line.start, (size_t)(line.end - line.start));
    Token token = lexer_next(&lexer);
    if (token.kind != TOKEN_NAME)
        return false;
    while ((token = lexer_next(&lexer)).kind != TOKEN_END)
        if (token.kind != TOKEN_QUOTED && !token_is(token, "(") && !token_is(token, ")"))
            return false;
    return true;
}

char *doc_search_before(const char *text, size_t start)
{
    const char *end = text + start;
    text += text_bom_length(text, start);
    Span line = line_before(text, end);
    while (is_attribute(line) && line.end[-1] != '/')
        line = line_before(text, line.start);

    Span comment = line;
    if (line.end - line.start >= 2 && memcmp(line.end - 2, "*/", 2) == 0 &&
        !starts_with(line, "//")) {
        for (comment.start = MAX(text, line.end - 4);
             comment.start > text && !starts_with(comment, "/*");)
            comment.start--;
    } else if (starts_with(line, "//")) {
        /* Only adjacent lines form one comment. */
        for (Span above;
             opens_doc(above = line_before(text, comment.start), "") && starts_with(above, "//");) {
            const char *gap = skip_line_end(skip_blanks(above.end, comment.start), comment.start);
            if (skip_blanks(gap, comment.start) != comment.start)
                break;
            comment.start = above.start;
        }
    } else {
        return g_strdup("");
    }
    return g_strndup(comment.start,
                     opens_doc(comment, "") ? (size_t)(comment.end - comment.start) : 0);
}

char *doc_search_after(const char *text, size_t length, size_t end, const char *separators)
{
    const char *limit = text + length, *start = text + MIN(end, length);
    while (start < limit && *start &&
           (*start == ' ' || *start == '\t' || strchr(separators, *start)))
        start++;
    const char *stop = start;
    for (const char *next = start; opens_doc((Span){next, limit}, "<");) {
        const char *close =
            next[1] == '*' ? memmem(next + 2, (size_t)(limit - next - 2), "*/", 2) : NULL;
        for (stop = next; !close && stop < limit && *stop != '\r' && *stop != '\n';)
            stop++;
        stop = close ? close + 2 : skip_line_end(stop, limit);
        next = skip_blanks(stop, limit);
    }
    return g_strndup(start, (size_t)(stop - start));
}
