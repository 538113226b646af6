#include "clang/read/attributes.h"

#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/cursor.h"
#include "clang/read/doc_comment.h"
#include "clang/read/doc_search.h"

/* Whether the macros between a comment and a declaration declare something of their own. */
static bool macros_declare(Unit *unit, CXCursor declaration, Position start, PassedMacros macros)
{
    if (macros.start == start.offset)
        return false;
    /* libclang lists nothing at global scope that is precompiled, so there the arguments decide. */
    CXCursor parent = clang_getCursorLexicalParent(declaration);
    if (parent.kind == CXCursor_TranslationUnit)
        return macros.takes_names;
    FOR_EACH_CHILD (sibling, parent) {
        Position place = offset_of(unit, clang_getCursorLocation(*sibling));
        if (clang_isDeclaration(sibling->kind) && place.source == start.source &&
            place.offset >= macros.start && place.offset < start.offset)
            return true;
    }
    return false;
}

/* A macro's call may hold the whole declaration, ";" and all. */
static bool is_made_by_macro(Unit *unit, CXCursor declaration)
{
    Token word = lexer_peek(lexer_from(unit, clang_getCursorLocation(declaration)));
    g_autofree char *name = cursor_name(declaration);
    Token first = lexer_peek(lexer_start(name, strlen(name)));
    return word.length != first.length || memcmp(word.text, first.text, word.length) != 0;
}

static DocTail tail_of(Unit *unit, CXCursor declaration)
{
    if (declaration.kind == CXCursor_ParmDecl)
        return DOC_TAIL_VARIABLE;
    if (cursor_is_class(declaration) || is_made_by_macro(unit, declaration))
        return DOC_TAIL_NONE;
    return clang_Cursor_getNumArguments(declaration) < 0 ? DOC_TAIL_VARIABLE : DOC_TAIL_FUNCTION;
}

static char *comments_on(Unit *unit, CXCursor declaration, bool takes_plain)
{
    CXSourceRange extent = clang_getCursorExtent(declaration);
    Position start = offset_of(unit, clang_getRangeStart(extent));
    Position end = offset_as_written(unit, clang_getRangeEnd(extent));
    CXCursor parent = clang_getCursorLexicalParent(declaration);
    Position scope = offset_of(unit, clang_getRangeStart(clang_getCursorExtent(parent)));
    /* The comment on a macro's call is for the outermost thing that it declares. */
    bool shares_macro = (cursor_is_class(parent) || declaration.kind == CXCursor_ParmDecl) &&
                        scope.source == start.source && scope.offset == start.offset;
    if (!start.source || start.source != end.source || shares_macro)
        return g_strdup("");

    const Source *source = source_load(unit, start.source);
    DocFile file = {source->text, source->length, source_tokens(unit, start.source), takes_plain};
    g_autoptr(GPtrArray) comments = strings_new();
    if (declaration.kind == CXCursor_FieldDecl || declaration.kind == CXCursor_VarDecl)
        doc_search_declarator(&file, offset_of(unit, clang_getCursorLocation(declaration)).offset,
                              comments);
    PassedMacros macros = comments->len ? (PassedMacros){.start = start.offset}
                                        : doc_search_before(&file, start.offset, comments);
    if (comments->len && macros_declare(unit, declaration, start, macros))
        g_ptr_array_set_size(comments, 0);
    doc_search_after(&file, end.offset, tail_of(unit, declaration), comments);
    return doc_comment_text(comments);
}

char *attributes_doc(const Reader *reader, CXCursor declaration)
{
    return comments_on(reader->unit, declaration, reader->options->all_comments);
}

char *attributes_comments(const Reader *reader, CXCursor declaration)
{
    return comments_on(reader->unit, declaration, true);
}

void attributes_add_annotations(CXCursor declaration, GPtrArray *annotations)
{
    if (!clang_Cursor_hasAttrs(declaration))
        return;
    FOR_EACH_CHILD (child, declaration)
        if (child->kind == CXCursor_AnnotateAttr)
            g_ptr_array_add(annotations, cursor_name(*child));
}
