#include "clang/read/vanished_members.h"

#include "support/arrays.h"
#include "support/text.h"
#include "clang/cursor.h"
#include "clang/recovery/faults.h"

/* Whether the error lies in a public part of the class, and in none of its members. */
static bool is_between_public_members(Unit *unit, CXCursor written, const GArray *members,
                                      const SourceError *error)
{
    bool is_public = written.kind != CXCursor_ClassDecl &&
                     clang_getTemplateCursorKind(written) != CXCursor_ClassDecl;
    FOR_EACH_VALUE (const CXCursor, member, members) {
        if (faults_lies_in(unit, error, *member))
            return false;
        Position start = offset_of(unit, clang_getCursorLocation(*member));
        if (member->kind == CXCursor_CXXAccessSpecifier &&
            (int)start.offset < error->diagnostic->offset)
            is_public = cursor_is_public(*member);
    }
    return is_public;
}

/* Goes by the statement's tokens: the name is the last before the parameters or the value. */
static void skip_statement(Candidate *candidate, const SourceError *error)
{
    static const char *const others[] = {"#",      "using", "typedef",       "friend", "class",
                                         "struct", "enum",  "static_assert", NULL};
    g_autoptr(GArray) tokens = lexer_split(error->statement);
    g_autofree char *name = NULL;
    int depth = 0;
    FOR_EACH_VALUE (const Token, token, tokens) {
        g_autofree char *word = token_text(*token);
        depth += token_is(*token, "<") - token_is(*token, ">");
        if (!depth && g_strv_contains(others, word))
            return;
        if (!depth && token->kind == TOKEN_NAME)
            text_replace(&name, g_steal_pointer(&word));
        if (depth || !name || token->kind != TOKEN_PUNCTUATION || token->length > 1 ||
            !strchr("(=;[{", *token->text))
            continue;
        SkippedKind kind = !token_is(*token, "(")                        ? SKIPPED_FIELD
                           : g_str_has_prefix(candidate->op->name, name) ? SKIPPED_CONSTRUCTOR
                                                                         : SKIPPED_METHOD;
        candidate_skip(candidate, kind, name, REASON_BROKEN,
                       location_copy(error->diagnostic->location));
        return;
    }
}

void vanished_members_skip(const Reader *reader, CXCursor class, Candidate *candidate)
{
    CXCursor written = cursor_written_definition(class);
    g_autoptr(GArray) members = cursor_children(written);
    FOR_EACH (const SourceError, error, reader->errors)
        if (faults_lies_in(reader->unit, error, written) &&
            is_between_public_members(reader->unit, written, members, error))
            skip_statement(candidate, error);
}
