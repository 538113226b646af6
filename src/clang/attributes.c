#include "clang/attributes.h"

#include <string.h>

#include "model/doc_comment.h"
#include "support/arrays.h"
#include "clang/cursor.h"

char *attributes_doc(CXCursor declaration)
{
    g_autofree char *comment = take_bytes(clang_Cursor_getRawCommentText(declaration));
    return doc_comment_text(comment);
}

char *attributes_trailing_doc(Unit *unit, CXCursor parameter)
{
    Place end = place_as_written(unit, clang_getRangeEnd(clang_getCursorExtent(parameter)));
    if (!end.source)
        return g_strdup("");
    g_autofree char *line = place_line_text(unit, end);
    const char *rest = g_utf8_offset_to_pointer(line, place_column(unit, end) - 1);
    rest += strspn(rest, " \t,);");
    bool is_doc = g_str_has_prefix(rest, "///<") || g_str_has_prefix(rest, "//!<") ||
                  g_str_has_prefix(rest, "/**<") || g_str_has_prefix(rest, "/*!<");
    return doc_comment_text(is_doc ? rest : "");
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
