/* RFC 4180, with every cell quoted. */
#include <string.h>

#include "analysis/member_text.h"
#include "analysis/outline.h"
#include "report/readable.h"
#include "support/arrays.h"
#include "support/text.h"

#define HEADER "kind,name,base,constructors,reason,rule,severity,message,file,line\r\n"

typedef struct {
    const char *kind, *name, *base, *constructors, *reason, *rule, *severity, *message;
} Row;

static void print_cell(GString *out, const char *text)
{
    g_autofree char *printable = text_printable(text ? text : "");
    g_autoptr(GString) cell = g_string_new(printable);
    g_string_replace(cell, "\"", "\"\"", 0);
    /* A spreadsheet runs such a cell, quoted or not, unless an apostrophe comes first. */
    char first = printable[strspn(printable, " \n")];
    bool is_formula = first && strchr("=+-@\t", first);
    g_string_append_printf(out, "\"%s%s\",", is_formula ? "'" : "", cell->str);
}

static void print_row(GString *out, Row row, const Location *location)
{
    const char *cells[] = {row.kind, row.name,     row.base,    row.constructors, row.reason,
                           row.rule, row.severity, row.message, location->file};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        print_cell(out, cells[i]);
    if (location->line)
        g_string_append_printf(out, "%d", location->line);
    g_string_append(out, "\r\n");
}

/* Takes the declaration. */
static void print_declaration(GString *out, const char *kind, const char *qualified_name,
                              char *declaration, const Location *location)
{
    print_row(out, (Row){kind, qualified_name, .message = declaration}, location);
    g_free(declaration);
}

static void print_with_makers(GString *out, Row row, const GPtrArray *makers,
                              const Location *location)
{
    g_autoptr(GPtrArray) constructors = outline_constructors(makers);
    g_autoptr(GPtrArray) texts = strings_new();
    FOR_EACH (const Function, constructor, constructors)
        g_ptr_array_add(texts, method_text(constructor));
    g_autofree char *lines = strings_join(texts, "\n");
    row.constructors = lines;
    print_row(out, row, location);
}

static void print_class(GString *out, const char *kind, const Class *class)
{
    g_autoptr(GPtrArray) makers = class_makers(class);
    print_with_makers(out, (Row){kind, class->qualified_name, .base = class_main_base(class)},
                      makers, &class->location);
    FOR_EACH (const Function, method, class->methods)
        if (!method->is_builder)
            print_declaration(out, "method", method->qualified_name, method_text(method),
                              &method->location);
    FOR_EACH (const Variable, field, class->fields) {
        g_autofree char *name = g_strconcat(class->qualified_name, "::", field->name, NULL);
        print_declaration(out, "field", name, field_text(field), &field->location);
    }
}

static void print_skipped(GString *out, const GPtrArray *all)
{
    FOR_EACH (const Skipped, skipped, all) {
        g_autofree char *kind = g_strconcat("skipped-", skipped_kind_names[skipped->kind], NULL);
        print_row(out,
                  (Row){kind, skipped->qualified_name, skipped_base(skipped),
                        .reason = reason_names[skipped->reason],
                        .message = skipped_explanation(skipped)},
                  &skipped->location);
    }
}

GString *audit_csv(const Inventory *inventory, const GPtrArray *findings)
{
    GString *out = g_string_new(HEADER);
    FOR_EACH (const Op, op, inventory->ops) {
        if (op->class)
            print_class(out, "op", op->class);
        else
            print_with_makers(out, (Row){"op", .name = op->qualified_name}, op->makers,
                              &op->location);
    }
    FOR_EACH (const Class, class, inventory->classes)
        print_class(out, "class", class);
    FOR_EACH (const Function, function, inventory->functions)
        print_declaration(out, "function", function->qualified_name, method_text(function),
                          &function->location);
    FOR_EACH (const Variable, constant, inventory->constants)
        print_declaration(out, "constant", constant->qualified_name, field_text(constant),
                          &constant->location);
    FOR_EACH (const Alias, alias, inventory->aliases)
        print_row(out, (Row){"alias", alias->qualified_name, .base = alias->target},
                  &alias->location);
    print_skipped(out, inventory->skipped_classes);
    print_skipped(out, inventory->skipped_constructors);
    print_skipped(out, inventory->skipped_members);
    print_skipped(out, inventory->skipped_others);
    FOR_EACH (const Finding, finding, findings)
        print_row(out,
                  (Row){"finding", finding->subject, .rule = finding->rule->id,
                        .severity = severity_names[finding->severity], .message = finding->message},
                  &finding->place.location);
    return out;
}
