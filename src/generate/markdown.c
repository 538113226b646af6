/* Reference pages: one for each header, and index.md. Doc comments are text, not markup. */
#include <string.h>

#include "generate/generator.h"
#include "generate/spelling.h"
#include "model/naming.h"
#include "support/arrays.h"
#include "support/text.h"

/* Whether Markdown could take the character for markup, here. */
static bool is_markup(const char *line, const char *at)
{
    if (*at == '_')
        return at == line || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(at[1]);
    if (*at == '-' || *at == '=') /* a rule or an underline; a list may stay one */
        return at == line && at[1] != ' ';
    return strchr("\\`*[]{}#|~$", *at);
}

static void print_line(GString *out, const char *line)
{
    for (const char *at = line; *at; at++) {
        if (strchr("<>&", *at))
            g_string_append(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else
            g_string_append_printf(out, "%s%c", is_markup(line, at) ? "\\" : "", *at);
    }
}

/* `separator` goes between lines. They lose their indentation, which would start a code block. */
static void print_text(GString *out, const char *text, const char *separator)
{
    g_auto(GStrv) lines = text_lines(text);
    for (char **line = lines; *line; line++) {
        g_autofree char *printable = text_printable(*line);
        g_string_append(out, line == lines ? "" : separator);
        print_line(out, printable);
    }
}

static void print_paragraphs(GString *out, const char *text)
{
    if (!*text)
        return;
    g_string_append_c(out, '\n');
    print_text(out, text, "\n");
    g_string_append_c(out, '\n');
}

/* Backticks can't hold a backtick, nor a table's bar; and a literal may hold anything. */
static void print_code(GString *out, const char *code)
{
    if (*code && !strpbrk(code, "`|\"\r\n")) {
        g_string_append_printf(out, "`%s`", code);
    } else if (*code) {
        g_string_append(out, "<code>");
        print_text(out, code, " ");
        g_string_append(out, "</code>");
    }
}

static char *anchor_of(const char *qualified_name)
{
    g_autofree char *identifier = spelling_identifier(qualified_name);
    return g_uri_escape_string(identifier, NULL, FALSE);
}

/* A link if the class is an op, else only its name. */
static void print_class(GString *out, const OpHeader *header, const char *qualified_name)
{
    g_string_append(out, header ? "[" : "");
    print_code(out, qualified_name);
    if (header) {
        g_autofree char *page = g_uri_escape_string(header->stem, NULL, FALSE);
        g_autofree char *anchor = anchor_of(qualified_name);
        g_string_append_printf(out, "](%s.md#%s)", page, anchor);
    }
}

static void print_heading(GString *out, const char *marks, const char *text)
{
    g_string_append_printf(out, "\n%s ", marks);
    print_text(out, text, " ");
    g_string_append_c(out, '\n');
}

static void print_deprecation(GString *out, bool deprecated, const char *message)
{
    if (!deprecated)
        return;
    g_string_append_printf(out, "\n**Deprecated%s", *message ? ":** " : ".**");
    print_text(out, message, " ");
    g_string_append_c(out, '\n');
}

static void print_argument(GString *out, const Variable *argument)
{
    const char *cells[] = {argument_effective_name(argument), argument->type,
                           argument->has_default ? argument->default_text : ""};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        g_string_append(out, i ? " | " : "| ");
        print_code(out, cells[i]);
    }
    g_string_append(out, " | ");
    print_text(out, argument->doc, " ");
    g_string_append(out, " |\n");
}

static void print_constructor(GString *out, const Class *op, const Function *constructor)
{
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const Variable, argument, constructor->args)
        strings_add(names, argument_effective_name(argument));
    if (constructor->variadic)
        strings_add(names, "...");
    g_autofree char *list = strings_join(names, ", ");
    g_autofree char *call = g_strdup_printf("%s(%s)", op->name, list);
    print_heading(out, "###", call);
    print_deprecation(out, constructor->deprecated, constructor->deprecation_message);
    print_paragraphs(out, constructor->doc);
    if (constructor->args->len)
        g_string_append(out, "\n| Argument | Type | Default | Description |\n|---|---|---|---|\n");
    FOR_EACH (const Variable, argument, constructor->args)
        print_argument(out, argument);
}

static void print_bases(GString *out, const Catalog *catalog, const Class *op)
{
    bool any = false;
    FOR_EACH (const Base, base, op->bases) {
        if (base->access != ACCESS_PUBLIC)
            continue;
        g_string_append(out, any ? ", " : "\nDerives from ");
        print_class(out, g_hash_table_lookup(catalog->header_of, base->name), base->name);
        any = true;
    }
    g_string_append(out, any ? ".\n" : "");
}

static void print_op(GString *out, const Catalog *catalog, const Class *op)
{
    g_autofree char *anchor = anchor_of(op->qualified_name);
    g_string_append_printf(out, "\n<a id=\"%s\"></a>\n", anchor);
    print_heading(out, "##", op->qualified_name);
    print_deprecation(out, op->deprecated, op->deprecation_message);
    print_paragraphs(out, op->doc);
    print_bases(out, catalog, op);
    FOR_EACH (const Function, constructor, op->constructors)
        print_constructor(out, op, constructor);
}

static void print_enum(GString *out, const Enum *enumeration)
{
    print_heading(out, "###", enumeration->qualified_name);
    g_string_append(out, "\n| Name | Value |\n|---|---|\n");
    FOR_EACH (const Enumerator, enumerator, enumeration->values) {
        Integer value = enumerator->value;
        g_string_append(out, "| ");
        print_code(out, enumerator->name);
        g_string_append_printf(out, " | %s%" G_GUINT64_FORMAT " |\n", value.negative ? "-" : "",
                               value.negative ? -value.bits : value.bits);
    }
}

static void add_page(const Catalog *catalog, const OpHeader *header, Folder *folder)
{
    GString *out = folder_add(folder, "%s.md", header->stem);
    print_heading(out, "#", header->path);
    g_string_append(out, "\n[All ops](index.md)\n");
    FOR_EACH (const Class, op, header->ops)
        print_op(out, catalog, op);
    bool titled = false;
    FOR_EACH (const Enum, enumeration, header->record->enums) {
        if (!enumeration->values->len)
            continue;
        if (!titled)
            print_heading(out, "##", "Enums");
        titled = true;
        print_enum(out, enumeration);
    }
}

static void print_index_row(GString *out, const OpHeader *header, const Class *op)
{
    const char *paragraph_end = strstr(op->doc, "\n\n");
    g_autofree char *summary =
        paragraph_end ? g_strndup(op->doc, (size_t)(paragraph_end - op->doc)) : g_strdup(op->doc);
    g_string_append(out, "| ");
    print_class(out, header, op->qualified_name);
    g_string_append(out, op->deprecated ? " | **Deprecated.** " : " | ");
    print_text(out, summary, " ");
    g_string_append(out, " |\n");
}

static void add_index(const Catalog *catalog, Folder *folder)
{
    g_autoptr(GPtrArray) rows = strings_new();
    FOR_EACH (const OpHeader, header, catalog->headers)
        FOR_EACH (const Class, op, header->ops) {
            GString *row = g_string_new(NULL);
            print_index_row(row, header, op);
            g_ptr_array_add(rows, g_string_free(row, FALSE));
        }
    strings_sort(rows); /* by name, as each starts with it */
    g_autofree char *table = strings_join(rows, "");
    g_string_append_printf(folder_add(folder, "index.md"),
                           "\n# Ops\n\n| Op | Summary |\n|---|---|\n%s", table);
}

static bool generate_markdown(const Catalog *catalog, G_GNUC_UNUSED const GeneratorOptions *options,
                              Folder *folder, G_GNUC_UNUSED GPtrArray *warnings,
                              G_GNUC_UNUSED GError **error)
{
    FOR_EACH (const OpHeader, header, catalog->headers)
        add_page(catalog, header, folder);
    add_index(catalog, folder);
    return true;
}

const Generator markdown_generator = {
    .name = "markdown",
    .summary = "reference pages: one for each header, and index.md",
    .comment_open = "<!--",
    .comment_close = " -->",
    .generate = generate_markdown,
};
