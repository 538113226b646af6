/* A libFuzzer target for the readers that we wrote. Every input goes to all of them. */
#include <stdint.h>

#include "cli/accepted_edit.h"
#include "cli/accepted_file.h"
#include "cli/project_file.h"
#include "flags/command_flags.h"
#include "flags/response_files.h"
#include "format/document.h"
#include "format/registry_file.h"
#include "model/exceptions.h"
#include "model/names.h"
#include "model/naming.h"
#include "model/type.h"
#include "preprocessor/broken_conditions.h"
#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/read/doc_comment.h"
#include "clang/read/doc_search.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever is read must print as something that reads back the same. */
static void read_document(const GString *text)
{
    g_autoptr(Document) document = document_parse(text, "input", NULL);
    if (!document)
        return;
    g_autoptr(GString) first = document_print(document);
    g_autoptr(Document) again = document_parse(first, "output", NULL);
    g_assert_nonnull(again);
    g_autoptr(GString) second = document_print(again);
    g_assert_cmpstr(first->str, ==, second->str);
}

static void read_registry(const GString *text)
{
    Registry *registry = registry_parse(text, "input", NULL);
    if (registry)
        registry_free(registry);
}

/* What is printed can be read again. */
static void read_accepted(const GString *text)
{
    g_autoptr(Accepted) accepted = accepted_parse(text, "input", NULL);
    g_autoptr(GString) printed = accepted ? accepted_print(accepted) : NULL;
    g_autoptr(Accepted) again = printed ? accepted_parse(printed, "printed", NULL) : NULL;
    g_assert(!accepted || (again && again->entries->len == accepted->entries->len));
}

static void read_project_file(const GString *text)
{
    g_autoptr(Settings) settings = settings_new(COMMAND_AUDIT);
    settings->project_file = g_strdup("input");
    project_file_parse(text, COMMAND_AUDIT, settings, NULL);
}

static void read_command(const char *text)
{
    g_autoptr(GPtrArray) words = command_line_split(text, NULL);
    if (words) {
        g_auto(CommandFlags) flags = command_flags_sort(words, "/");
        g_assert_cmpuint(flags.preprocessor->len % 2, ==, 0);
    }
}

static void read_names(const char *text)
{
    g_autoptr(Exceptions) exceptions = exceptions_parse(text, "input", NULL);
    if (exceptions)
        g_ptr_array_unref(exceptions_matching(exceptions, "a::B<c::D>", NULL));
    g_free(name_scope(text));
    g_ptr_array_unref(name_arguments(text));
    g_free(naming_from_type(text, "lib"));
}

static bool has_opaque_part(const Type *type)
{
    if (!type)
        return false;
    FOR_EACH (const Type, argument, type->arguments)
        if (has_opaque_part(argument))
            return true;
    return type->kind == TYPE_OPAQUE || has_opaque_part(type->inner) ||
           has_opaque_part(type->owner);
}

/* Whatever is understood must print as something that reads back the same. */
static void read_type(const char *text)
{
    const Type *type = type_parse(text);
    const char *first = type_text(type);
    const Type *again = type_parse(first);
    const char *second = type_text(again);
    if (!has_opaque_part(type))
        g_assert_cmpstr(first, ==, second);
}

static void read_comment(const char *text)
{
    g_autoptr(Function) constructor = function_new();
    Variable *argument = variable_new();
    argument->name = g_strdup("a");
    g_ptr_array_add(constructor->args, argument);
    g_autoptr(GPtrArray) comments = strings_new();
    strings_add(comments, text);
    constructor->doc = doc_comment_text(comments);
    doc_comment_distribute(constructor);
    g_assert_true(g_utf8_validate(constructor->doc, -1, NULL));
}

/* On the fuzzer's own buffer, which has no final NUL to stop an overrun. */
static void read_source(const char *text, size_t length)
{
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    Lexer lexer = lexer_start(text, length);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        g_assert_true(token.text >= text && token.text + token.length <= text + length);
        g_array_append_val(tokens, token);
        if (token_is(token, "include"))
            lexer_header_name(&lexer, &token);
    }
    DocFile file = {text, length, tokens, .takes_plain = length % 2};
    g_autoptr(GPtrArray) comments = strings_new();
    doc_search_before(&file, length, comments);
    doc_search_after(&file, 0, DOC_TAIL_FUNCTION, comments);
    doc_search_declarator(&file, length / 2, comments);
    g_autoptr(GPtrArray) macros = macros_in_doubt(text, length, length / 2);
    macros_find_use(macros, tokens, text + length / 2, text + length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    read_document(text);
    read_registry(text);
    read_project_file(text);
    read_accepted(text);
    read_command(text->str);
    read_names(text->str);
    read_type(text->str);
    read_comment(text->str);
    read_source((const char *)data, size);
    type_forget_all();
    return 0;
}
