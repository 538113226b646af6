/* RFC 4180, with every cell quoted. */
#include <string.h>

#include "audit/signatures.h"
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

static void print_op(GString *out, const Class *op)
{
    g_autoptr(GPtrArray) texts = strings_new();
    FOR_EACH (const Function, constructor, op->constructors)
        g_ptr_array_add(texts, constructor_text(op, constructor));
    g_autofree char *constructors = strings_join(texts, "\n");
    print_row(out, (Row){"op", op->qualified_name, op->base_class, .constructors = constructors},
              &op->location);
}

static void print_skipped(GString *out, const char *kind, const GPtrArray *all)
{
    FOR_EACH (const Skipped, skipped, all)
        print_row(out,
                  (Row){kind, skipped->qualified_name, skipped_base(skipped),
                        .reason = reason_names[skipped->reason],
                        .message = reason_explanation(skipped->reason)},
                  &skipped->location);
}

GString *audit_csv(const Inventory *inventory, const GPtrArray *findings)
{
    GString *out = g_string_new(HEADER);
    FOR_EACH (const Class, op, inventory->ops)
        print_op(out, op);
    print_skipped(out, "skipped-class", inventory->skipped_classes);
    print_skipped(out, "skipped-constructor", inventory->skipped_constructors);
    FOR_EACH (const Finding, finding, findings)
        print_row(out,
                  (Row){"finding", finding->subject, .rule = finding->rule->id,
                        .severity = severity_names[finding->severity], .message = finding->message},
                  &finding->place.location);
    return out;
}
