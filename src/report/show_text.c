#include "report/show_text.h"

#include <string.h>

#include "analysis/attributes.h"
#include "analysis/findings.h"
#include "analysis/member_text.h"
#include "support/arrays.h"
#include "support/text.h"

enum {
    STEP = 2,    /* of indentation */
    WIDTH = 100, /* a longer declaration gets a line for each argument */
};

/* As a terminal's escape codes number them. */
typedef enum {
    PLAIN = 0,
    BOLD = 1,
    FAINT = 2,
    YELLOW = 33,
} Style;

typedef struct {
    GString *out;
    const Inventory *inventory;
    bool color;
} Printer;

/* Indents each line of the text, by `depth` steps. */
G_GNUC_PRINTF(4, 5)
static void print(const Printer *printer, int depth, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) lines = g_strsplit(printable, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line && style && printer->color)
            g_string_append_printf(printer->out, "%*s\033[%dm%s\033[0m", depth * STEP, "", style,
                                   *line);
        else if (**line)
            g_string_append_printf(printer->out, "%*s%s", depth * STEP, "", *line);
        g_string_append_c(printer->out, '\n');
    }
}

static void print_gap(const Printer *printer)
{
    if (printer->out->len)
        g_string_append_c(printer->out, '\n');
}

static void print_title(const Printer *printer, int depth, const char *title)
{
    print_gap(printer);
    print(printer, depth, BOLD, "%s", title);
}

static void print_deprecation(const Printer *printer, int depth, bool deprecated,
                              const char *message)
{
    if (deprecated)
        print(printer, depth, YELLOW, "Deprecated%s%s", *message ? ": " : ".", message);
}

static void print_list(const Printer *printer, int depth, const char *label, const GPtrArray *items)
{
    g_autofree char *list = strings_join(items, ", ");
    if (items->len)
        print(printer, depth, PLAIN, "%s %s", label, list);
}

static void print_aliases(const Printer *printer, int depth, const Class *class)
{
    g_autoptr(GPtrArray) names = inventory_other_names(printer->inventory, class->qualified_name);
    print_list(printer, depth, "Also named", names);
}

/* Takes the declaration, and adds the value where the default only names it. */
static char *with_value(const Printer *printer, char *declaration, const Variable *variable)
{
    g_autofree char *value = default_value_text(variable, printer->inventory);
    if (value)
        text_replace(&declaration, g_strdup_printf("%s /* %s */", declaration, value));
    return declaration;
}

static void print_signature(const Printer *printer, int depth, const char *head,
                            const Function *function)
{
    g_autoptr(GPtrArray) arguments = strings_new();
    FOR_EACH (const Variable, argument, function->args)
        g_ptr_array_add(arguments, with_value(printer, argument_text(argument), argument));
    if (function->variadic)
        strings_add(arguments, "...");
    g_autofree char *tail = method_tail(function);
    g_autofree char *list = strings_join(arguments, ", ");
    g_autofree char *line = g_strdup_printf("%s(%s)%s", head, list, tail);
    if (arguments->len > 1 && depth * STEP + text_width(line) > WIDTH) {
        text_replace(&list, strings_join(arguments, ",\n    "));
        text_replace(&line, g_strdup_printf("%s(\n    %s)%s", head, list, tail));
    }
    print(printer, depth, PLAIN, "%s", line);
}

/* Takes the head. */
static void print_function(const Printer *printer, int depth, char *head, const Function *function)
{
    print_signature(printer, depth, head, function);
    g_free(head);
    print_deprecation(printer, depth + 1, function->deprecated, function->deprecation_message);
    print(printer, depth + 1, FAINT, "%s", function->doc);
    FOR_EACH (const Variable, argument, function->args)
        if (*argument->doc) {
            g_auto(GStrv) lines = text_lines(argument->doc);
            g_autofree char *doc = g_strjoinv("\n  ", lines);
            print(printer, depth + 1, FAINT, "%s: %s", argument_effective_name(argument), doc);
        }
}

static void print_constructors(const Printer *printer, int depth, const Class *class)
{
    FOR_EACH (const Function, constructor, class->constructors) {
        print_function(printer, depth, constructor_head(class, constructor), constructor);
        if (constructor->kind != FUNCTION_DECLARED)
            print(printer, depth + 1, FAINT, "(%s)", function_kind_names[constructor->kind]);
    }
}

static void print_fields(const Printer *printer, int depth, const GPtrArray *fields)
{
    FOR_EACH (const Variable, field, fields) {
        g_autofree char *text = with_value(printer, field_text(field), field);
        print(printer, depth, PLAIN, "%s", text);
        print_deprecation(printer, depth + 1, field->deprecated, field->deprecation_message);
        print(printer, depth + 1, FAINT, "%s", field->doc);
    }
}

static void print_methods(const Printer *printer, const Class *class, bool factories)
{
    bool titled = false;
    FOR_EACH (const Function, method, class->methods) {
        if (method->is_factory != factories)
            continue;
        if (!titled)
            print_title(printer, 1, factories ? "Factories" : "Methods");
        titled = true;
        print_function(printer, 2, method_head(method), method);
    }
}

static void print_enum(const Printer *printer, int depth, const Enum *enumeration)
{
    print_gap(printer);
    print(printer, depth, BOLD, "enum %s", enumeration->qualified_name);
    FOR_EACH (const Enumerator, enumerator, enumeration->values) {
        g_autofree char *value = enumerator_value_text(enumerator);
        print(printer, depth + 1, PLAIN, "%s = %s", enumerator->name, value);
    }
}

/* Only what a caller needs to fill one in. */
static void print_attributes(const Printer *printer, const Class *class)
{
    print_title(printer, 1, class->qualified_name);
    print_aliases(printer, 2, class);
    print_deprecation(printer, 2, class->deprecated, class->deprecation_message);
    FOR_EACH (const Function, constructor, class->constructors)
        if (constructor->args->len)
            print_function(printer, 2, constructor_head(class, constructor), constructor);
    g_autoptr(GPtrArray) fields = attributes_fields(printer->inventory, class);
    print_fields(printer, 2, fields);
    g_autoptr(GPtrArray) setters = attributes_setters(printer->inventory, class);
    FOR_EACH (const Function, setter, setters)
        print_function(printer, 2, g_strconcat(".", setter->name, NULL), setter);
}

static void print_argument_types(const Printer *printer, const Class *class)
{
    g_autoptr(GPtrArray) names = attributes_types(printer->inventory, class);
    FOR_EACH (const char, name, names) {
        const Class *taken = g_hash_table_lookup(printer->inventory->class_named, name);
        if (taken)
            print_attributes(printer, taken);
        else
            print_enum(printer, 1, g_hash_table_lookup(printer->inventory->enum_named, name));
    }
}

static void print_left_out(const Printer *printer, const Class *class)
{
    const GPtrArray *all =
        g_hash_table_lookup(printer->inventory->skipped_in, class->qualified_name);
    if (all)
        print_title(printer, 1, "Left out");
    FOR_EACH (const Skipped, skipped, all)
        print(printer, 2, FAINT, "%s, line %d: %s", skipped_member_name(skipped, class),
              skipped->location.line, skipped_explanation(skipped));
}

static void print_heading(const Printer *printer, const char *name, const Location *location)
{
    print_title(printer, 0, name);
    g_autofree char *place = place_text(location);
    print(printer, 1, FAINT, "%s", place);
    const Skipped *skipped = g_hash_table_lookup(printer->inventory->skipped_class_named, name);
    if (skipped)
        print(printer, 1, YELLOW, "Skipped: %s.", skipped_explanation(skipped));
}

static void print_class(const Printer *printer, const Class *class)
{
    print_heading(printer, class->qualified_name, &class->location);
    g_autoptr(GPtrArray) bases = class_base_names(class);
    print_list(printer, 1, "Derives from", bases);
    print_aliases(printer, 1, class);
    print_deprecation(printer, 1, class->deprecated, class->deprecation_message);
    if (*class->doc) {
        print_gap(printer);
        print(printer, 1, PLAIN, "%s", class->doc);
    }
    if (class->constructors->len)
        print_title(printer, 1, "Constructors");
    print_constructors(printer, 2, class);
    print_methods(printer, class, true);
    print_argument_types(printer, class);
    if (class->fields && class->fields->len)
        print_title(printer, 1, "Fields");
    print_fields(printer, 2, class->fields);
    print_methods(printer, class, false);
    print_left_out(printer, class);
}

GString *show_text(const Matches *matches, const Inventory *inventory, bool color)
{
    Printer printer = {g_string_new(NULL), inventory, color};
    FOR_EACH (const Class, class, matches->classes)
        print_class(&printer, class);
    FOR_EACH (const Enum, enumeration, matches->enums)
        print_enum(&printer, 0, enumeration);
    FOR_EACH (const Alias, alias, matches->aliases) {
        print_heading(&printer, alias->qualified_name, &alias->location);
        print(&printer, 1, PLAIN, "Another name for %s", alias->target);
    }
    FOR_EACH (const Skipped, skipped, matches->skipped)
        print_heading(&printer, skipped->qualified_name, &skipped->location);
    return printer.out;
}

GString *show_names(const Matches *matches)
{
    Printer printer = {.out = g_string_new(NULL)};
    FOR_EACH (const Class, class, matches->classes)
        print(&printer, 0, PLAIN, "%s", class->qualified_name);
    FOR_EACH (const Enum, enumeration, matches->enums)
        print(&printer, 0, PLAIN, "%s", enumeration->qualified_name);
    FOR_EACH (const Alias, alias, matches->aliases)
        print(&printer, 0, PLAIN, "%s", alias->qualified_name);
    FOR_EACH (const Skipped, skipped, matches->skipped)
        print(&printer, 0, PLAIN, "%s", skipped->qualified_name);
    return printer.out;
}
