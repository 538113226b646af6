#include "report/show_text.h"

#include "analysis/attributes.h"
#include "analysis/findings.h"
#include "analysis/inherited_members.h"
#include "analysis/member_text.h"
#include "analysis/outline.h"
#include "analysis/wrappers.h"
#include "support/arrays.h"
#include "support/text.h"

enum {
    STEP = 2,               /* of indentation */
    WIDTH = 100,            /* a longer declaration gets a line for each argument */
    INHERITED_IN_FULL = 12, /* of a base that gives more members, only the names are printed */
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
    GHashTable *wrappers;  /* by op */
    GHashTable *asked_for; /* a set of methods */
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
    g_autofree char *tail = function_tail(function);
    g_autofree char *list = strings_join(arguments, ", ");
    g_autofree char *line = g_strconcat(head, list, tail, NULL);
    if (arguments->len > 1 && depth * STEP + text_width(line) > WIDTH) {
        text_replace(&list, strings_join(arguments, ",\n    "));
        text_replace(&line, g_strconcat(head, "\n    ", list, tail, NULL));
    }
    print(printer, depth, PLAIN, "%s", line);
}

/* Takes the head. */
static void print_function(const Printer *printer, char *head, const Function *function)
{
    print_signature(printer, 2, head, function);
    g_free(head);
    print_deprecation(printer, 3, function->deprecated, function->deprecation_message);
    print(printer, 3, FAINT, "%s", function->doc);
    FOR_EACH (const Variable, argument, function->args)
        if (*argument->doc) {
            g_auto(GStrv) lines = text_lines(argument->doc);
            g_autofree char *doc = g_strjoinv("\n  ", lines);
            print(printer, 3, FAINT, "%s: %s", argument_effective_name(argument), doc);
        }
}

static void print_functions(const Printer *printer, const char *title, const Class *class,
                            FunctionRole role)
{
    g_autoptr(GPtrArray) functions = outline_functions(class, role);
    if (functions->len)
        print_title(printer, 1, title);
    FOR_EACH (const Function, function, functions) {
        print_function(printer, function_head(function), function);
        if (role == ROLE_CONSTRUCTOR && function->kind != FUNCTION_DECLARED)
            print(printer, 3, FAINT, "(%s)", function_kind_names[function->kind]);
    }
}

static void print_constant_methods(const Printer *printer, const Class *class)
{
    g_autoptr(GPtrArray) methods = outline_constant_methods(class);
    if (methods->len)
        print_title(printer, 1, "Constants");
    FOR_EACH (const Function, method, methods) {
        g_autofree char *value = constant_text(method->value);
        print(printer, 2, PLAIN, "%s() = %s", method->name, value);
    }
}

static void print_variable(const Printer *printer, int depth, const Variable *variable)
{
    g_autofree char *text = with_value(printer, field_text(variable), variable);
    print(printer, depth, PLAIN, "%s", text);
    print_deprecation(printer, depth + 1, variable->deprecated, variable->deprecation_message);
    print(printer, depth + 1, FAINT, "%s", variable->doc);
}

static void print_fields(const Printer *printer, const char *title, const GPtrArray *fields)
{
    if (fields->len)
        print_title(printer, 1, title);
    FOR_EACH (const Variable, field, fields)
        print_variable(printer, 2, field);
}

static void print_option(const Printer *printer, const Variable *option)
{
    g_autofree char *call = setter_text(option);
    g_autofree char *text = with_value(
        printer, g_strconcat(call, option->has_default ? " = " : "", option->default_text, NULL),
        option);
    print(printer, 2, PLAIN, "%s%s", text, option->is_required ? " (required)" : "");
    print(printer, 3, FAINT, "%s", option->doc);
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
            print_function(printer, function_head(constructor), constructor);
    g_autoptr(GPtrArray) fields = attributes_fields(printer->inventory, class);
    FOR_EACH (const Variable, field, fields)
        print_variable(printer, 2, field);
    g_autoptr(GPtrArray) options = attributes_options(printer->inventory, class);
    FOR_EACH (const Variable, option, options)
        print_option(printer, option);
    g_autoptr(GPtrArray) setters = attributes_setters(printer->inventory, class);
    FOR_EACH (const Function, setter, setters)
        print_function(printer, g_strconcat(".", setter->name, "(", NULL), setter);
}

static void print_argument_types(const Printer *printer, const GPtrArray *makers)
{
    g_autoptr(GPtrArray) names = attributes_types(printer->inventory, makers);
    FOR_EACH (const char, name, names) {
        const Class *taken = g_hash_table_lookup(printer->inventory->class_named, name);
        if (taken)
            print_attributes(printer, taken);
        else
            print_enum(printer, 1, g_hash_table_lookup(printer->inventory->enum_named, name));
    }
}

static void print_filled(const Printer *printer, int depth, const GPtrArray *names)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GHashTable) seen = string_set_new();
    FOR_EACH (const char, name, names) {
        if (!string_set_add(seen, name))
            continue;
        if (line->len && depth * STEP + text_width(line->str) + text_width(name) + 3 > WIDTH) {
            print(printer, depth, PLAIN, "%s,", line->str);
            g_string_truncate(line, 0);
        }
        g_string_append_printf(line, "%s%s", line->len ? ", " : "", name);
    }
    print(printer, depth, PLAIN, "%s", line->str);
}

/* The base of all ops may have hundreds of methods, which would bury the op's own. */
static void print_inherited(const Printer *printer, const Inherited *inherited)
{
    g_autofree char *title = g_strconcat("Inherited from ", inherited->base->qualified_name, NULL);
    print_title(printer, 1, title);
    bool in_full = inherited->fields->len + inherited->methods->len <= INHERITED_IN_FULL;
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const Variable, field, inherited->fields) {
        if (in_full)
            print_variable(printer, 2, field);
        else
            strings_add(names, field->name);
    }
    FOR_EACH (const Function, method, inherited->methods) {
        if (in_full || g_hash_table_contains(printer->asked_for, method))
            print_function(printer, function_head(method), method);
        else
            g_ptr_array_add(names, g_strconcat(method->name, "()", NULL));
    }
    print_filled(printer, 2, names);
}

/* `class` is NULL for a function's overloads. */
static void print_left_out(const Printer *printer, const GPtrArray *all, const Class *class)
{
    if (all)
        print_title(printer, 1, "Left out");
    FOR_EACH (const Skipped, skipped, all)
        print(printer, 2, FAINT, "%s, line %d: %s",
              class ? skipped_member_name(skipped, class) : skipped->qualified_name,
              skipped->location.line, skipped_explanation(skipped));
}

/* `header` is the one to include, or NULL. */
static void print_place(const Printer *printer, int depth, const Location *location,
                        const char *header)
{
    g_autofree char *place = place_text(location);
    if (header && *header && g_strcmp0(header, location->file) != 0)
        print(printer, depth, FAINT, "%s, through %s", place, header);
    else
        print(printer, depth, FAINT, "%s", place);
}

static void print_heading(const Printer *printer, const char *name, const Location *location,
                          const char *header)
{
    print_title(printer, 0, name);
    print_place(printer, 1, location, header);
}

static void print_reason(const Printer *printer, const Skipped *skipped)
{
    if (skipped)
        print(printer, 1, YELLOW, "Skipped: %s.", skipped_explanation(skipped));
}

static void print_bases(const Printer *printer, const Class *class)
{
    g_autoptr(GPtrArray) all = class_base_names(class);
    g_autoptr(GPtrArray) bases = outline_bases(class);
    guint hidden = all->len - bases->len;
    g_autofree char *rest = g_strdup_printf("and %u mix-in%s", hidden, plural(hidden));
    if (hidden)
        g_ptr_array_add(bases, rest);
    print_list(printer, 1, "Derives from", bases);
}

static void print_class(const Printer *printer, const Class *class)
{
    const Inventory *inventory = printer->inventory;
    const char *name = class->qualified_name;
    print_heading(printer, name, &class->location, class->file);
    print_reason(printer, g_hash_table_lookup(inventory->skipped_class_named, name));
    print_bases(printer, class);
    print_aliases(printer, 1, class);
    const GPtrArray *wrappers = g_hash_table_lookup(printer->wrappers, name);
    if (wrappers)
        print_list(printer, 1, "Wrapped by", wrappers);
    print_deprecation(printer, 1, class->deprecated, class->deprecation_message);
    if (*class->doc) {
        print_gap(printer);
        print(printer, 1, PLAIN, "%s", class->doc);
    }
    print_constant_methods(printer, class);
    if (class->initializer && class->initializer->args->len)
        print_fields(printer, "Built from its fields", class->initializer->args);
    else
        print_functions(printer, "Constructors", class,
                        class->initializer ? ROLE_FIELDS : ROLE_CONSTRUCTOR);
    print_functions(printer, "Builders", class, ROLE_BUILDER);
    print_functions(printer, "Factories", class, ROLE_FACTORY);
    g_autoptr(GPtrArray) options = attributes_options(inventory, class);
    if (options->len)
        print_title(printer, 1, "Options");
    FOR_EACH (const Variable, option, options)
        print_option(printer, option);
    g_autoptr(GPtrArray) makers = class_makers(class);
    print_argument_types(printer, makers);
    g_autoptr(GPtrArray) fields = outline_fields(class);
    print_fields(printer, "Fields", fields);
    print_functions(printer, "Methods", class, ROLE_METHOD);
    g_autoptr(GPtrArray) from_bases = inherited_members(inventory, class);
    FOR_EACH (const Inherited, inherited, from_bases)
        print_inherited(printer, inherited);
    print_left_out(printer, g_hash_table_lookup(inventory->skipped_in, name), class);
}

static void print_overloads(const Printer *printer, const GPtrArray *overloads)
{
    const Function *first = overloads->pdata[0];
    const char *name = first->qualified_name;
    print_heading(printer, name, &first->location, first->file);
    print_title(printer, 1, overloads->len > 1 ? "Overloads" : "Function");
    FOR_EACH (const Function, overload, overloads) {
        print_function(printer, function_head(overload), overload);
        if (g_strcmp0(overload->location.file, first->location.file) != 0)
            print_place(printer, 3, &overload->location, overload->file);
    }
    print_argument_types(printer, overloads);
    print_left_out(printer, g_hash_table_lookup(printer->inventory->skipped_overloads, name), NULL);
}

GString *show_text(const Matches *matches, const Inventory *inventory, bool color)
{
    g_autoptr(GHashTable) wrappers = wrappers_by_op(inventory);
    Printer printer = {g_string_new(NULL), inventory, color, wrappers, matches->methods};
    FOR_EACH (const Class, class, matches->classes)
        print_class(&printer, class);
    FOR_EACH (const GPtrArray, overloads, matches->functions)
        print_overloads(&printer, overloads);
    FOR_EACH (const Variable, constant, matches->constants) {
        print_heading(&printer, constant->qualified_name, &constant->location, NULL);
        print_variable(&printer, 1, constant);
    }
    FOR_EACH (const Enum, enumeration, matches->enums)
        print_enum(&printer, 0, enumeration);
    FOR_EACH (const Alias, alias, matches->aliases) {
        print_heading(&printer, alias->qualified_name, &alias->location, NULL);
        print(&printer, 1, PLAIN, "Another name for %s", alias->target);
    }
    FOR_EACH (const Skipped, skipped, matches->skipped) {
        print_heading(&printer, skipped->qualified_name, &skipped->location, NULL);
        print_reason(&printer, skipped);
    }
    return printer.out;
}

GString *show_names(const Matches *matches)
{
    Printer printer = {.out = g_string_new(NULL)};
    FOR_EACH (const Class, class, matches->classes)
        print(&printer, 0, PLAIN, "%s", class->qualified_name);
    FOR_EACH (const GPtrArray, overloads, matches->functions)
        print(&printer, 0, PLAIN, "%s", ((const Function *)overloads->pdata[0])->qualified_name);
    FOR_EACH (const Variable, constant, matches->constants)
        print(&printer, 0, PLAIN, "%s", constant->qualified_name);
    FOR_EACH (const Enum, enumeration, matches->enums)
        print(&printer, 0, PLAIN, "%s", enumeration->qualified_name);
    FOR_EACH (const Alias, alias, matches->aliases)
        print(&printer, 0, PLAIN, "%s", alias->qualified_name);
    g_autoptr(GHashTable) seen = string_set_new(); /* each skipped overload has an entry */
    FOR_EACH (const Skipped, skipped, matches->skipped)
        if (string_set_add(seen, skipped->qualified_name))
            print(&printer, 0, PLAIN, "%s", skipped->qualified_name);
    return printer.out;
}
