#include "analysis/audit/totals.h"
#include "analysis/member_text.h"
#include "analysis/outline.h"
#include "model/names.h"
#include "report/readable.h"
#include "support/arrays.h"
#include "support/text.h"

enum {
    COLUMNS = 3,
    WIDEST_COLUMN = 60, /* a longer cell shifts its own row, and not all the others */
};

typedef struct {
    char *cells[COLUMNS]; /* a row that has only its first cell is not aligned with the others */
} Row;

static void row_free(Row *row)
{
    for (int i = 0; i < COLUMNS; i++)
        g_free(row->cells[i]);
    g_free(row);
}

static char *cell_of(const char *text)
{
    return text ? g_strdelimit(text_printable(text), "\t\n", ' ') : NULL;
}

static void add_row(GPtrArray *rows, const char *first, const char *second, const char *third)
{
    Row *row = g_new(Row, 1);
    *row = (Row){{cell_of(first), cell_of(second), cell_of(third)}};
    g_ptr_array_add(rows, row);
}

static void print_rows(GString *out, const GPtrArray *rows)
{
    guint widths[COLUMNS] = {0};
    FOR_EACH (const Row, row, rows)
        for (int i = 0; i + 1 < COLUMNS && row->cells[i + 1]; i++)
            widths[i] = MAX(widths[i], MIN(text_width(row->cells[i]), WIDEST_COLUMN));
    FOR_EACH (const Row, row, rows) {
        guint padding = 0;
        for (int i = 0; i < COLUMNS && row->cells[i]; i++) {
            g_string_append_printf(out, "%*s%s", (int)padding + 2, "", row->cells[i]);
            padding = widths[i] - MIN(widths[i], text_width(row->cells[i]));
        }
        g_string_append_c(out, '\n');
    }
}

static void print_section(GString *out, const char *title, guint count, const GPtrArray *rows)
{
    if (!count)
        return;
    g_string_append_printf(out, "%s (%u)\n", title, count);
    print_rows(out, rows);
    g_string_append_c(out, '\n');
}

/* Takes the text. */
static void add_member(GPtrArray *rows, char *text, bool deprecated)
{
    g_autofree char *line = g_strconcat("    ", text, deprecated ? " [deprecated]" : "", NULL);
    add_row(rows, line, NULL, NULL);
    g_free(text);
}

/* An instance's arguments can fill several lines. */
static char *base_cell(const char *base)
{
    g_autofree char *template = name_without_arguments(base);
    if (text_width(base) > WIDEST_COLUMN && !g_str_equal(template, base))
        return g_strconcat(template, "<...>", NULL);
    return g_strdup(*base ? base : "-");
}

static void add_functions(GPtrArray *rows, const GPtrArray *functions, bool deprecated)
{
    FOR_EACH (const Function, function, functions)
        add_member(rows, method_text(function), deprecated || function->deprecated);
}

static void add_class(GPtrArray *rows, const void *element)
{
    const Class *class = element;
    g_autofree char *place = place_text(&class->location);
    g_autofree char *base = base_cell(class_main_base(class));
    add_row(rows, class->qualified_name, base, place);
    g_autoptr(GPtrArray) makers = class_makers(class);
    g_autoptr(GPtrArray) constructors = outline_constructors(makers);
    add_functions(rows, constructors, class->deprecated);
    FOR_EACH (const Function, method, class->methods)
        if (!method->is_builder)
            add_member(rows, method_text(method), method->deprecated);
    g_autoptr(GPtrArray) fields = outline_fields(class);
    FOR_EACH (const Variable, field, fields)
        add_member(rows, field_text(field), field->deprecated);
}

static void add_overloads(GPtrArray *rows, const void *element)
{
    const GPtrArray *overloads = element;
    const Function *first = overloads->pdata[0];
    g_autofree char *place = place_text(&first->location);
    add_row(rows, first->qualified_name, "-", place);
    add_functions(rows, overloads, false);
}

static void add_op(GPtrArray *rows, const void *element)
{
    const Op *op = element;
    if (op->class)
        add_class(rows, op->class);
    else
        add_overloads(rows, op->makers);
}

static void add_constant(GPtrArray *rows, const void *element)
{
    const Variable *constant = element;
    g_autofree char *text = field_text(constant);
    g_autofree char *place = place_text(&constant->location);
    add_row(rows, constant->qualified_name, text, place);
}

static void add_alias(GPtrArray *rows, const void *element)
{
    const Alias *alias = element;
    g_autofree char *place = place_text(&alias->location);
    add_row(rows, alias->qualified_name, alias->target, place);
}

static void add_skipped(GPtrArray *rows, const void *element)
{
    const Skipped *skipped = element;
    g_autofree char *place = place_text(&skipped->location);
    add_row(rows, skipped->qualified_name, reason_names[skipped->reason], place);
}

static void print_list(GString *out, const char *title, const GPtrArray *elements,
                       void (*add)(GPtrArray *rows, const void *element))
{
    g_autoptr(GPtrArray) rows = ARRAY_OF(row_free);
    FOR_EACH (const void, element, elements)
        add(rows, element);
    print_section(out, title, elements->len, rows);
}

static void print_findings(GString *out, const Rule *rule, const GPtrArray *findings)
{
    g_autoptr(GPtrArray) rows = ARRAY_OF(row_free);
    Severity severity = rule->severity;
    FOR_EACH (const Finding, finding, findings) {
        if (finding->rule != rule)
            continue;
        g_autofree char *place = place_text(&finding->place.location);
        add_row(rows, *place ? place : "-", finding->message, NULL);
        severity = finding->severity;
    }
    guint count = rows->len;
    g_autofree char *title =
        g_strdup_printf("%s: %s [%s]", severity_names[severity], rule->message, rule->id);
    g_autofree char *hint = g_strconcat("hint: ", rule->help, NULL);
    add_row(rows, hint, NULL, NULL);
    print_section(out, title, count, rows);
}

static void add_total(GPtrArray *rows, const char *label, guint count, const char *remark)
{
    g_autofree char *number = g_strdup_printf("%6u", count);
    add_row(rows, label, number, remark);
}

static void add_total_if_any(GPtrArray *rows, const char *label, guint count)
{
    if (count)
        add_total(rows, label, count, NULL);
}

static void print_totals(GString *out, const Inventory *inventory, const GPtrArray *findings)
{
    Totals totals = inventory_totals(inventory);
    g_autoptr(GPtrArray) rows = ARRAY_OF(row_free);
    add_total(rows, "headers", totals.headers, NULL);
    add_total(rows, "classes", totals.classes, NULL);
    add_total(rows, "  ops", totals.ops - totals.function_ops, NULL);
    add_total(rows, "  skipped", totals.skipped_classes, NULL);
    for (Reason reason = 0; reason < G_N_ELEMENTS(totals.by_reason); reason++) {
        g_autofree char *label = g_strconcat("    ", reason_names[reason], NULL);
        if (totals.by_reason[reason])
            add_total(rows, label, totals.by_reason[reason], reason_explanation(reason));
    }
    add_total_if_any(rows, "function ops", totals.function_ops);
    add_total(rows, "constructors", totals.makers - totals.builders - totals.overloads, NULL);
    add_total_if_any(rows, "builders", totals.builders);
    add_total_if_any(rows, "overloads", totals.overloads);
    if (inventory->has_members) {
        add_total(rows, "other recorded classes", inventory->classes->len, NULL);
        add_total(rows, "methods", totals.methods, NULL);
        add_total(rows, "fields", totals.fields, NULL);
    }
    add_total_if_any(rows, "other recorded functions", inventory->overload_sets->len);
    add_total_if_any(rows, "constants", inventory->constants->len);
    add_total_if_any(rows, "aliases", inventory->aliases->len);
    add_total(rows, "errors", findings_count(findings, SEVERITY_ERROR), NULL);
    add_total(rows, "warnings", findings_count(findings, SEVERITY_WARNING), NULL);
    add_total(rows, "notes", findings_count(findings, SEVERITY_NOTE), NULL);
    g_string_append(out, "Totals\n");
    print_rows(out, rows);
}

GString *audit_text(const Inventory *inventory, const GPtrArray *findings)
{
    GString *out = g_string_new(NULL);
    print_list(out, "Ops", inventory->ops, add_op);
    print_list(out, "Other recorded classes", inventory->classes, add_class);
    print_list(out, "Other recorded functions", inventory->overload_sets, add_overloads);
    print_list(out, "Constants", inventory->constants, add_constant);
    print_list(out, "Aliases", inventory->aliases, add_alias);
    print_list(out, "Skipped classes", inventory->skipped_classes, add_skipped);
    print_list(out, "Skipped constructors", inventory->skipped_constructors, add_skipped);
    print_list(out, "Skipped methods and fields", inventory->skipped_members, add_skipped);
    print_list(out, "Skipped functions, variables and enums", inventory->skipped_others,
               add_skipped);
    g_autoptr(GPtrArray) audit_rules = rules_for(FOR_AUDIT);
    FOR_EACH (const Rule, rule, audit_rules)
        print_findings(out, rule, findings);
    print_totals(out, inventory, findings);
    return out;
}
