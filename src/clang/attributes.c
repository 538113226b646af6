#include "clang/attributes.h"

#include "model/doc_comment.h"
#include "model/doc_search.h"
#include "support/arrays.h"
#include "support/text.h"
#include "clang/cursor.h"

char *attributes_doc(Unit *unit, CXCursor declaration)
{
    CXSourceRange extent = clang_getCursorExtent(declaration);
    Position start = position_of(unit, clang_getRangeStart(extent));
    Position end = position_as_written(unit, clang_getRangeEnd(extent));
    Position scope = position_of(unit, clang_getRangeStart(clang_getCursorExtent(
                                           clang_getCursorLexicalParent(declaration))));
    bool is_parameter = declaration.kind == CXCursor_ParmDecl;
    /* The comment on a macro's call is for the outermost thing that it declares. */
    bool shares_macro = cursor_is_class(clang_getCursorLexicalParent(declaration)) &&
                        scope.source == start.source && scope.offset == start.offset;
    if (!start.source || start.source != end.source || shares_macro)
        return g_strdup("");
    const Source *source = source_load(unit, start.source);
    g_autofree char *comment =
        doc_search_after(source->text, source->length, end.offset, is_parameter ? "," : ";");
    if (!*comment && !is_parameter)
        text_replace(&comment, doc_search_before(source->text, MIN(start.offset, source->length)));
    return doc_comment_text(comment);
}

bool attributes_deprecated(CXCursor declaration, char **message)
{
    int deprecated = 0;
    CXString text = {0};
    clang_getCursorPlatformAvailability(declaration, &deprecated, &text, NULL, NULL, NULL, 0);
    *message = take_text(text);
    return deprecated != 0;
}

void attributes_add_annotations(CXCursor declaration, GPtrArray *annotations)
{
    if (!clang_Cursor_hasAttrs(declaration))
        return;
    g_autoptr(GArray) children = cursor_children(declaration);
    FOR_EACH_VALUE (const CXCursor, child, children)
        if (child->kind == CXCursor_AnnotateAttr)
            g_ptr_array_add(annotations, cursor_name(*child));
}
