#include "report/audit_page_data.h"

#include "analysis/attributes.h"
#include "analysis/families.h"
#include "analysis/inherited_members.h"
#include "analysis/member_text.h"
#include "analysis/outline.h"
#include "analysis/wrappers.h"
#include "model/names.h"
#include "report/audit_page_types.h"
#include "report/json_reports.h"
#include "support/arrays.h"

typedef struct {
    const Inventory *inventory;
    const Families *families;
    GHashTable *wrappers; /* by op */
    TypeTable *types;
} Writer;

static void set_text(json_object *object, const char *key, const char *text)
{
    if (text && *text)
        json_set_string(object, key, text);
}

static void take_text(json_object *object, const char *key, char *text)
{
    set_text(object, key, text);
    g_free(text);
}

static void set_flag(json_object *object, const char *key, bool value)
{
    if (value)
        json_set(object, key, json_object_new_boolean(true));
}

/* Adds to the array of this key, which is made if need be. */
static void push(json_object *object, const char *key, json_object *element)
{
    if (!json_object_object_get(object, key))
        json_set(object, key, json_object_new_array_ext(1));
    json_object_array_add(json_object_object_get(object, key), element);
}

/* Takes the array. */
static void push_names(json_object *object, const char *key, GPtrArray *names)
{
    FOR_EACH (const char, name, names)
        push(object, key, json_text(name));
    g_ptr_array_unref(names);
}

static void set_links(json_object *json, const Writer *writer, const Type *type,
                      const Type *canonical)
{
    push_names(json, "links", inventory_names_in(writer->inventory, type));
    if (canonical && canonical != type)
        push_names(json, "links", inventory_names_in(writer->inventory, canonical));
}

static void set_remarks(json_object *json, const char *doc, bool deprecated, const char *message)
{
    set_text(json, "doc", doc);
    set_flag(json, "deprecated", deprecated);
    set_text(json, "deprecation", message);
}

/* Takes the text. */
static json_object *write_variable(const Writer *writer, const Variable *variable, const char *name,
                                   char *text)
{
    json_object *json = json_object_new_object();
    set_text(json, "name", name);
    take_text(json, "text", text);
    set_flag(json, "required", variable->is_required);
    set_text(json, "default", variable->has_default ? variable->default_text : NULL);
    take_text(json, "value", default_value_text(variable, writer->inventory));
    set_links(json, writer, variable->type, variable->canonical_type);
    set_remarks(json, variable->doc, variable->deprecated, variable->deprecation_message);
    return json;
}

static json_object *write_field(const Writer *writer, const Variable *field)
{
    json_object *json =
        write_variable(writer, field, field->name, variable_declaration(field, field->name));
    set_flag(json, "settable", !field->is_static && !field->is_inherited);
    return json;
}

static json_object *write_argument(const Writer *writer, const Variable *argument)
{
    /* The name only labels its doc. */
    json_object *json =
        write_variable(writer, argument, *argument->doc ? argument_effective_name(argument) : NULL,
                       variable_declaration(argument, argument->arg_name));
    json_set(json, "type", json_object_new_int(type_table_index(writer->types, argument)));
    return json;
}

static json_object *write_function(const Writer *writer, const Function *function)
{
    json_object *json = json_object_new_object();
    set_text(json, "name", function->name);
    FOR_EACH (const Variable, argument, function->args)
        push(json, "args", write_argument(writer, argument));
    set_flag(json, "variadic", function->variadic);
    if (function->kind != FUNCTION_DECLARED && function->role != ROLE_FIELDS)
        set_text(json, "kind", function_kind_names[function->kind]);
    take_text(json, "text", function_head(function));
    take_text(json, "tail", function_tail(function));
    if (function->return_type)
        set_links(json, writer, function->return_type, function->canonical_return_type);
    set_remarks(json, function->doc, function->deprecated, function->deprecation_message);
    return json;
}

static void push_functions(json_object *json, const char *key, const Writer *writer,
                           const Class *class, FunctionRole role)
{
    g_autoptr(GPtrArray) functions = outline_functions(class, role);
    FOR_EACH (const Function, function, functions)
        push(json, key, write_function(writer, function));
}

/* Its bases' too. */
static void push_options(json_object *json, const Writer *writer, const Class *class)
{
    g_autoptr(GPtrArray) options = attributes_options(writer->inventory, class);
    FOR_EACH (const Variable, option, options)
        push(json, "options", write_variable(writer, option, option->name, setter_text(option)));
    g_autoptr(GPtrArray) setters = attributes_setters(writer->inventory, class);
    FOR_EACH (const Function, setter, setters) {
        json_object *member = write_function(writer, setter);
        take_text(member, "text", g_strconcat(".", setter->name, "(", NULL));
        json_object_object_del(member, "links");
        push(json, "options", member);
    }
}

/* `class` is NULL for a function's overloads. */
static void push_left_out(json_object *json, const GPtrArray *left_out, const Class *class)
{
    FOR_EACH (const Skipped, skipped, left_out) {
        json_object *member = json_object_new_object();
        set_text(member, "name",
                 class ? skipped_member_name(skipped, class) : skipped->qualified_name);
        json_set(member, "line", json_object_new_int(skipped->location.line));
        set_text(member, "explanation", skipped_explanation(skipped));
        push(json, "leftOut", member);
    }
}

/* The members themselves are in each base's entry. */
static void push_inherited(json_object *json, const Inventory *inventory, const Class *class)
{
    g_autoptr(GPtrArray) from_bases = inherited_members(inventory, class);
    FOR_EACH (const Inherited, inherited, from_bases) {
        json_object *part = json_object_new_object();
        set_text(part, "base", inherited->base->qualified_name);
        push_names(part, "hidden", g_ptr_array_ref(inherited->hidden));
        push(json, "inherited", part);
    }
}

static void push_members(json_object *json, const Writer *writer, const Class *class)
{
    g_autoptr(GPtrArray) constants = outline_constant_methods(class);
    FOR_EACH (const Function, method, constants) {
        json_object *member = json_object_new_object();
        take_text(member, "text", g_strconcat(method->name, "()", NULL));
        take_text(member, "default", constant_text(method->value));
        push(json, "constants", member);
    }
    push_functions(json, "initializers", writer, class, ROLE_FIELDS);
    push_functions(json, "constructors", writer, class, ROLE_CONSTRUCTOR);
    push_functions(json, "builders", writer, class, ROLE_BUILDER);
    push_functions(json, "factories", writer, class, ROLE_FACTORY);
    push_functions(json, "methods", writer, class, ROLE_METHOD);
    push_options(json, writer, class);
    FOR_EACH (const Variable, field, class->fields)
        push(json, "fields", write_field(writer, field));
    push_inherited(json, writer->inventory, class);
    push_left_out(json, g_hash_table_lookup(writer->inventory->skipped_in, class->qualified_name),
                  class);
}

static json_object *entry_new(const char *kind, const char *name, const Location *location)
{
    json_object *json = json_object_new_object();
    set_text(json, "kind", kind);
    json_set_string(json, "name", name);
    take_text(json, "place", location ? place_text(location) : NULL);
    return json;
}

static void set_header(json_object *json, const char *header, const Location *location)
{
    if (g_strcmp0(header, location->file) != 0)
        set_text(json, "header", header);
}

/* A class that derives from Unary<float> is of the family of the template Unary too. A mix-in has
 * no other class below it, so its template stands for it. */
static void set_bases(json_object *json, const char *name, const char *main_base,
                      const GPtrArray *ancestors)
{
    take_text(json, "base",
              base_is_mixin(main_base, name) ? name_without_arguments(main_base)
                                             : g_strdup(main_base));
    g_autoptr(GHashTable) seen = string_set_new();
    FOR_EACH (const Ancestor, ancestor, ancestors) {
        g_autofree char *template = name_without_arguments(ancestor->name);
        if (!base_is_mixin(ancestor->name, name) && string_set_add(seen, ancestor->name))
            push(json, "families", json_text(ancestor->name));
        if (string_set_add(seen, template))
            push(json, "families", json_text(template));
    }
}

static void set_reason(json_object *json, const Skipped *skipped)
{
    set_text(json, "reason", reason_names[skipped->reason]);
    set_text(json, "explanation", skipped_explanation(skipped));
}

static json_object *write_class(const Writer *writer, const Class *class, bool is_op)
{
    const char *name = class->qualified_name;
    const Skipped *skipped =
        is_op ? NULL : g_hash_table_lookup(writer->inventory->skipped_class_named, name);
    const char *no_op = writer->inventory->ops->len ? "other" : "class";
    json_object *json = entry_new(is_op     ? "op"
                                  : skipped ? "skipped"
                                            : no_op,
                                  name, &class->location);
    if (skipped)
        set_reason(json, skipped);
    set_flag(json, "isClass", true);
    set_header(json, class->file, &class->location);
    set_bases(json, name, class_main_base(class), class->ancestors);
    push_names(
        json, "lineage",
        families_above(writer->families, name, is_op ? class->base_class : NULL, class->ancestors));
    g_autofree char *template = name_without_arguments(name);
    set_text(json, "template", g_str_equal(template, name) ? NULL : template);
    push_names(json, "labels", outline_labels(class));
    const GPtrArray *wrappers = g_hash_table_lookup(writer->wrappers, name);
    FOR_EACH (const char, wrapper, wrappers)
        push(json, "wrappers", json_text(wrapper));
    push_names(json, "bases", outline_bases(class));
    set_remarks(json, class->doc, class->deprecated, class->deprecation_message);
    push_members(json, writer, class);
    g_autoptr(GPtrArray) makers = class_makers(class);
    push_names(json, "attributes", attributes_types(writer->inventory, makers));
    return json;
}

static json_object *write_overloads(const Writer *writer, const GPtrArray *overloads)
{
    const Function *first = overloads->pdata[0];
    const char *name = first->qualified_name;
    json_object *json = entry_new(first->is_op ? "op" : "function", name, &first->location);
    set_header(json, first->file, &first->location);
    set_text(json, "summary", overloads_doc(overloads));
    set_flag(json, "deprecated", overloads_are_deprecated(overloads));
    FOR_EACH (const Function, overload, overloads)
        push(json, "overloads", write_function(writer, overload));
    push_names(json, "attributes", attributes_types(writer->inventory, overloads));
    push_left_out(json, g_hash_table_lookup(writer->inventory->skipped_overloads, name), NULL);
    return json;
}

static json_object *write_constant(const Writer *writer, const Variable *constant)
{
    json_object *json = entry_new("constant", constant->qualified_name, &constant->location);
    set_text(json, "summary", constant->doc);
    set_flag(json, "deprecated", constant->deprecated);
    push(json, "values", write_field(writer, constant));
    return json;
}

static json_object *write_skipped(const Writer *writer, const Skipped *skipped)
{
    json_object *json = entry_new("skipped", skipped->qualified_name, &skipped->location);
    set_reason(json, skipped);
    set_bases(json, skipped->qualified_name, skipped_base(skipped), skipped->ancestors);
    push_names(json, "lineage",
               families_above(writer->families, skipped->qualified_name, NULL, skipped->ancestors));
    FOR_EACH (const Ancestor, ancestor, skipped->ancestors)
        push(json, "bases", json_text(ancestor->name));
    set_flag(json, "isClass", skipped->kind == SKIPPED_CLASS);
    return json;
}

static json_object *write_enum(const Enum *enumeration)
{
    json_object *json = entry_new("enum", enumeration->qualified_name, NULL);
    FOR_EACH (const Enumerator, enumerator, enumeration->values) {
        json_object *value = json_object_new_object();
        set_text(value, "text", enumerator->name);
        take_text(value, "default", enumerator_value_text(enumerator));
        push(json, "values", value);
    }
    return json;
}

static json_object *write_alias(const Writer *writer, const Alias *alias)
{
    json_object *json = entry_new("alias", alias->qualified_name, &alias->location);
    set_text(json, "text", alias->target);
    set_links(json, writer, type_parse(alias->target), NULL);
    return json;
}

GString *audit_page_data(const Inventory *inventory, const GPtrArray *findings)
{
    g_autoptr(json_object) json = json_object_new_object();
    json_set(json, "totals", audit_json_totals(inventory, findings));
    audit_json_add_findings(json, findings);
    set_flag(json, "minimal", inventory->minimal);
    /* The findings name these too, but their rule can be turned off. */
    FOR_EACH (const Record, record, inventory->document->records)
        if (record->errors->len)
            push(json, "failedHeaders", json_text(record->filename));

    g_autoptr(Families) families = families_new(inventory);
    g_autoptr(GHashTable) wrappers = wrappers_by_op(inventory);
    g_auto(TypeTable) types = type_table_new(inventory);
    Writer writer = {inventory, families, wrappers, &types};
    json_set(json, "types", json_object_get(types.rows));
    FOR_EACH (const Op, op, inventory->ops)
        push(json, "entries",
             op->class ? write_class(&writer, op->class, true)
                       : write_overloads(&writer, op->makers));
    FOR_EACH (const Class, class, inventory->classes)
        push(json, "entries", write_class(&writer, class, false));
    FOR_EACH (const Skipped, skipped, inventory->skipped_classes) {
        bool is_listed = g_hash_table_contains(inventory->class_named, skipped->qualified_name) &&
                         !g_hash_table_contains(inventory->op_class_named, skipped->qualified_name);
        if (!is_listed)
            push(json, "entries", write_skipped(&writer, skipped));
    }
    /* A recorded function lists its skipped overloads itself. */
    FOR_EACH (const Skipped, skipped, inventory->skipped_others)
        if (!g_hash_table_contains(inventory->overloads_named, skipped->qualified_name))
            push(json, "entries", write_skipped(&writer, skipped));
    FOR_EACH (const GPtrArray, overloads, inventory->overload_sets)
        push(json, "entries", write_overloads(&writer, overloads));
    FOR_EACH (const Variable, constant, inventory->constants)
        push(json, "entries", write_constant(&writer, constant));
    FOR_EACH (const Enum, enumeration, inventory->enums)
        push(json, "entries", write_enum(enumeration));
    FOR_EACH (const Alias, alias, inventory->aliases)
        push(json, "entries", write_alias(&writer, alias));

    GString *out = g_string_new(NULL);
    json_print_line(out, json);
    return out;
}
