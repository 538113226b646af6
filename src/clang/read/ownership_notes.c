#include "clang/read/ownership_notes.h"

#include <string.h>

#include "clang/read/attributes.h"
#include "clang/read/doc_comment.h"
#include "clang/spell/instances.h"

/* Other comments stay out, so that rewording one doesn't change the document. */
static char *note_from(const char *comment, const char *doc)
{
    static const char *const stems[] = {"own",    "delet", "free", "outlive",
                                        "remain", "stay",  "kept"};
    for (size_t i = 0; i < G_N_ELEMENTS(stems) && !g_str_equal(comment, doc); i++)
        for (const char *at = comment; (at = strcasestr(at, stems[i])); at++)
            if (at == comment || !g_ascii_isalpha(at[-1]))
                return g_strdup(comment);
    return NULL;
}

void ownership_notes_read(const Reader *reader, CXCursor declaration, CXCursor written,
                          Function *function)
{
    if (!reader->options->with_members || reader->options->all_comments)
        return;
    g_autoptr(Function) commented = function_new();
    commented->doc = attributes_comments(reader, written);
    for (guint i = 0; i < function->args->len; i++) {
        Variable *argument = variable_new();
        argument->name = g_strdup(((const Variable *)function->args->pdata[i])->name);
        argument->doc =
            attributes_comments(reader, default_owner(clang_Cursor_getArgument(declaration, i)));
        g_ptr_array_add(commented->args, argument);
    }
    doc_comment_distribute(commented);
    function->ownership_note = note_from(commented->doc, function->doc);
    for (guint i = 0; i < function->args->len; i++) {
        Variable *argument = function->args->pdata[i];
        argument->ownership_note =
            note_from(((const Variable *)commented->args->pdata[i])->doc, argument->doc);
    }
}
