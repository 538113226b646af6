/* libclang gives a template's value only as text, which is often no C++. It prints an enum's value
 * as a bare number unless an enumerator has it, and an object as its fields in braces, with or
 * without its class. The parameter's type supplies what is missing. */
#include "clang/spell/template_values.h"

#include <errno.h>
#include <stdlib.h>

#include "support/arrays.h"
#include "support/brackets.h"
#include "clang/phrases.h"

enum {
    ELEMENTS_PRINTED = 10 /* of an array, by libclang 14 */
};

static enum CXChildVisitResult add_parameter(CXCursor child, G_GNUC_UNUSED CXCursor parent,
                                             CXClientData parameters)
{
    if (cursor_is_template_parameter(child))
        g_array_append_val(parameters, child);
    else if (clang_isDeclaration(child.kind))
        return CXChildVisit_Break;
    return CXChildVisit_Continue;
}

CXType template_value_type(CXType instance, unsigned index)
{
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    clang_visitChildren(type_entity(instance), add_parameter, parameters);
    if (!parameters->len)
        return (CXType){0};
    /* Past the end, it is part of a pack. */
    CXCursor parameter = g_array_index(parameters, CXCursor, MIN(index, parameters->len - 1));
    CXType type = cursor_canonical_type(parameter);
    for (unsigned i = 0; i < MIN(index, parameters->len - 1); i++) {
        CXCursor earlier = g_array_index(parameters, CXCursor, i);
        if (earlier.kind == CXCursor_TemplateTypeParameter &&
            clang_equalTypes(type, cursor_canonical_type(earlier)))
            return clang_Type_getTemplateArgumentAsType(instance, i);
    }
    return type;
}

typedef struct {
    GString *out;
    char *(*spell)(void *data, CXType type);
    void *data;
} Mending;

/* Without its const. */
static void append_name(const Mending *mending, const char *before, CXType type, const char *after)
{
    g_autofree char *name =
        mending->spell(mending->data, cursor_canonical_type(clang_getTypeDeclaration(type)));
    g_string_append_printf(mending->out, "%s%s%s", before, name, after);
}

/* The types of an aggregate's bases and fields, or of an array's elements: an array of CXType.
 * NULL if braces around their values might make another object. */
static GArray *parts_of(CXType type)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(CXType));
    if (type.kind == CXType_ConstantArray) {
        CXType element = clang_getArrayElementType(type);
        for (long long i = 0; i < MIN(clang_getArraySize(type), ELEMENTS_PRINTED); i++)
            g_array_append_val(parts, element);
        /* Later versions print characters as a string. */
        bool is_plain = clang_getArraySize(type) <= ELEMENTS_PRINTED &&
                        element.kind != CXType_Char_S && element.kind != CXType_Char_U;
        return is_plain ? g_steal_pointer(&parts) : NULL;
    }
    CXCursor class = clang_getTypeDeclaration(type);
    if (type.kind != CXType_Record || class.kind == CXCursor_UnionDecl)
        return NULL;
    FOR_EACH_CHILD (member, cursor_written_definition(class)) {
        CXType base = cursor_canonical_type(*member);
        if (member->kind == CXCursor_Constructor ||
            clang_getTemplateCursorKind(*member) == CXCursor_Constructor)
            return NULL;
        if (member->kind == CXCursor_CXXBaseSpecifier)
            g_array_append_val(parts, base);
    }
    g_autoptr(GArray) fields = cursor_fields(class);
    FOR_EACH_VALUE (const CXCursor, field, fields) {
        CXType field_type = cursor_canonical_type(*field);
        g_array_append_val(parts, field_type);
    }
    return g_steal_pointer(&parts);
}

/* A number, character or name, perhaps after a cast. Returns false if no literal can hold it. */
static bool append_scalar(GString *out, const char *printed)
{
    const char *digits = printed + (*printed == '-');
    char *suffix = NULL;
    errno = 0;
    guint64 magnitude = g_ascii_strtoull(digits, &suffix, 10);
    if (errno == ERANGE || (digits > printed && magnitude > (guint64)G_MAXINT64 + 1))
        return false;
    if (magnitude > G_MAXINT64 && digits > printed) {
        g_string_append_printf(out, g_str_has_suffix(out->str, ")") ? "(-%s%s - 1)" : "-%s%s - 1",
                               "9223372036854775807", suffix);
        return true;
    }
    g_autoptr(GString) text = g_string_new(printed);
    /* Half of a surrogate pair is no universal character, but any number is a hexadecimal one. */
    char *escape = strstr(text->str, "'\\");
    if (escape && g_ascii_tolower(escape[2]) == 'u' &&
        !g_unichar_validate((gunichar)g_ascii_strtoull(escape + 3, NULL, 16)))
        escape[2] = 'x';
    g_string_replace(text, ANONYMOUS_NAMESPACE_PREFIX, "", 0);
    g_string_append(out, text->str);
    return true;
}

static bool append_part(const Mending *mending, Lexer text, CXType type);

static bool append_braces(const Mending *mending, Token group, CXType type)
{
    g_autoptr(GArray) parts = token_is_group(group, '{') ? parts_of(type) : NULL;
    if (!parts)
        return false;
    g_string_append_c(mending->out, '{');
    Lexer list = brackets_open(group), item;
    for (guint i = 0; brackets_next_item(&list, &item); i++) {
        g_string_append(mending->out, i ? ", " : "");
        if (i == parts->len || !append_part(mending, item, g_array_index(parts, CXType, i)))
            return false;
    }
    g_string_append_c(mending->out, '}');
    return true;
}

/* A floating-point number has lost digits, and a pointer its qualifiers. */
static bool append_part(const Mending *mending, Lexer text, CXType type)
{
    if (type.kind == CXType_Enum)
        append_name(mending, "(", type, ")");
    else if (type.kind < CXType_Bool || type.kind > CXType_Int128)
        return append_braces(mending, brackets_next(&text), type);
    g_autofree char *printed = g_strndup(text.at, (gsize)(text.end - text.at));
    return append_scalar(mending->out, printed);
}

static Token last_piece(const char *text)
{
    Lexer lexer = lexer_start(text, strlen(text));
    Token last = {0};
    for (Token token; (token = brackets_next(&lexer)).kind != TOKEN_END;)
        last = token;
    return last;
}

char *template_value_mend(const char *printed, CXType type, char *(*spell)(void *data, CXType type),
                          void *data)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Mending mending = {out, spell, data};
    Token last = last_piece(printed);
    if (token_is_group(last, '{')) {
        if (type.kind != CXType_Record)
            return NULL;
        append_name(&mending, "", type, "");
        return append_braces(&mending, last, type) ? g_strdup(out->str) : NULL;
    }
    if (type.kind == CXType_Auto && token_is(last, "nullptr")) /* of whichever pointer type */
        return NULL;
    if (type.kind == CXType_UChar && g_str_has_prefix(printed, "'\\x")) /* a negative char */
        return g_strdup_printf("%ld", strtol(printed + strlen("'\\x"), NULL, 16));
    if (type.kind == CXType_Enum && (g_ascii_isdigit(*printed) || *printed == '-'))
        append_name(&mending, "(", type, ")");
    /* An `auto` parameter's value comes with a cast. */
    const char *cast_end = *printed == '(' ? strrchr(printed, ')') : NULL;
    const char *value =
        cast_end && (g_ascii_isdigit(cast_end[1]) || cast_end[1] == '-') ? cast_end + 1 : printed;
    g_string_append_len(out, printed, value - printed);
    return append_scalar(out, value) ? g_strdup(out->str) : NULL;
}
