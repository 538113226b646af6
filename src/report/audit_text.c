#include "analysis/member_text.h"
#include "analysis/signatures.h"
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

static void print_classes(GString *out, const char *title, const GPtrArray *classes)
{
    g_autoptr(GPtrArray) rows = ARRAY_OF(row_free);
    FOR_EACH (const Class, class, classes) {
        g_autofree char *place = place_text(&class->location);
        const char *base = class_main_base(class);
        add_row(rows, class->qualified_name, *base ? base : "-", place);
        FOR_EACH (const Function, constructor, class->constructors)
            add_member(rows, constructor_text(class, constructor),
                       class->deprecated || constructor->deprecated);
        FOR_EACH (const Function, method, class->methods)
            add_member(rows, method_text(method), method->deprecated);
        FOR_EACH (const Variable, field, class->fields)
            add_member(rows, field_text(field), field->deprecated);
    }
    print_section(out, title, classes->len, rows);
}

static void print_aliases(GString *out, const GPtrArray *aliases)
{
    g_autoptr(GPtrArray) rows = ARRAY_OF(row_free);
    FOR_EACH (const Alias, alias, aliases) {
        g_autofree char *place = place_text(&alias->location);
        add_row(rows, alias->qualified_name, alias->target, place);
    }
    print_section(out, "Aliases", aliases->len, rows);
}

static void print_skipped(GString *out, const char *title, const GPtrArray *all)
{
    g_autoptr(GPtrArray) rows = ARRAY_OF(row_free);
    FOR_EACH (const Skipped, skipped, all) {
        g_autofree char *place = place_text(&skipped->location);
        add_row(rows, skipped->qualified_name, reason_names[skipped->reason], place);
    }
    print_section(out, title, all->len, rows);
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

static void print_totals(GString *out, const Inventory *inventory, const GPtrArray *findings)
{
    Totals totals = inventory_totals(inventory);
    g_autoptr(GPtrArray) rows = ARRAY_OF(row_free);
    add_total(rows, "headers", totals.headers, NULL);
    add_total(rows, "classes", totals.classes, NULL);
    add_total(rows, "  ops", totals.ops, NULL);
    add_total(rows, "  skipped", totals.skipped_classes, NULL);
    for (Reason reason = 0; reason < G_N_ELEMENTS(totals.by_reason); reason++) {
        g_autofree char *label = g_strconcat("    ", reason_names[reason], NULL);
        if (totals.by_reason[reason])
            add_total(rows, label, totals.by_reason[reason], reason_explanation(reason));
    }
    add_total(rows, "constructors", totals.constructors, NULL);
    if (inventory->has_members) {
        add_total(rows, "other recorded classes", inventory->classes->len, NULL);
        add_total(rows, "methods", totals.methods, NULL);
        add_total(rows, "fields", totals.fields, NULL);
    }
    if (inventory->aliases->len)
        add_total(rows, "aliases", inventory->aliases->len, NULL);
    add_total(rows, "errors", findings_count(findings, SEVERITY_ERROR), NULL);
    add_total(rows, "warnings", findings_count(findings, SEVERITY_WARNING), NULL);
    add_total(rows, "notes", findings_count(findings, SEVERITY_NOTE), NULL);
    g_string_append(out, "Totals\n");
    print_rows(out, rows);
}

GString *audit_text(const Inventory *inventory, const GPtrArray *findings)
{
    GString *out = g_string_new(NULL);
    print_classes(out, "Ops", inventory->op_classes);
    print_classes(out, "Other recorded classes", inventory->classes);
    print_aliases(out, inventory->aliases);
    print_skipped(out, "Skipped classes", inventory->skipped_classes);
    print_skipped(out, "Skipped constructors", inventory->skipped_constructors);
    print_skipped(out, "Skipped methods and fields", inventory->skipped_members);
    g_autoptr(GPtrArray) audit_rules = rules_for(FOR_AUDIT);
    FOR_EACH (const Rule, rule, audit_rules)
        print_findings(out, rule, findings);
    print_totals(out, inventory, findings);
    return out;
}
