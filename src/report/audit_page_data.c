#include "report/audit_page_data.h"

#include "analysis/attributes.h"
#include "analysis/member_text.h"
#include "model/names.h"
#include "report/json_reports.h"
#include "support/arrays.h"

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

/* Takes the array, whose names are borrowed. */
static void push_names(json_object *object, const char *key, GPtrArray *names)
{
    FOR_EACH (const char, name, names)
        push(object, key, json_text(name));
    g_ptr_array_unref(names);
}

static void set_links(json_object *json, const Inventory *inventory, const Type *type,
                      const Type *canonical)
{
    push_names(json, "links", inventory_names_in(inventory, type));
    if (canonical && canonical != type)
        push_names(json, "links", inventory_names_in(inventory, canonical));
}

static void set_remarks(json_object *json, const char *doc, bool deprecated, const char *message)
{
    set_text(json, "doc", doc);
    set_flag(json, "deprecated", deprecated);
    set_text(json, "deprecation", message);
}

static json_object *write_variable(const Inventory *inventory, const Variable *variable,
                                   const char *name)
{
    json_object *json = json_object_new_object();
    set_text(json, "name", name);
    take_text(json, "text", variable_declaration(variable, name));
    set_flag(json, "static", variable->is_static);
    set_text(json, "default", variable->has_default ? variable->default_text : NULL);
    take_text(json, "value", default_value_text(variable, inventory));
    set_links(json, inventory, variable->type, variable->canonical_type);
    set_remarks(json, variable->doc, variable->deprecated, variable->deprecation_message);
    return json;
}

static json_object *write_function(const Inventory *inventory, const Function *function)
{
    json_object *json = json_object_new_object();
    FOR_EACH (const Variable, argument, function->args)
        push(json, "args", write_variable(inventory, argument, argument_effective_name(argument)));
    set_flag(json, "variadic", function->variadic);
    set_text(json, "kind", function->kind ? function_kind_names[function->kind] : NULL);
    set_remarks(json, function->doc, function->deprecated, function->deprecation_message);
    return json;
}

static void push_members(json_object *json, const Inventory *inventory, const Class *class)
{
    FOR_EACH (const Function, constructor, class->constructors) {
        json_object *member = write_function(inventory, constructor);
        take_text(member, "text", constructor_head(class, constructor));
        push(json, "constructors", member);
    }
    FOR_EACH (const Function, method, class->methods) {
        json_object *member = write_function(inventory, method);
        set_text(member, "name", method->name);
        take_text(member, "text", method_head(method));
        take_text(member, "tail", method_tail(method));
        set_links(member, inventory, method->return_type, method->canonical_return_type);
        set_flag(member, "setter", attributes_is_setter(class, method));
        push(json, method->is_factory ? "factories" : "methods", member);
    }
    FOR_EACH (const Variable, field, class->fields)
        push(json, "fields", write_variable(inventory, field, field->name));

    const GPtrArray *left_out = g_hash_table_lookup(inventory->skipped_in, class->qualified_name);
    FOR_EACH (const Skipped, skipped, left_out) {
        json_object *member = json_object_new_object();
        set_text(member, "name", skipped_member_name(skipped, class));
        json_set(member, "line", json_object_new_int(skipped->location.line));
        set_text(member, "explanation", skipped_explanation(skipped));
        push(json, "leftOut", member);
    }
}

static json_object *entry_new(const char *kind, const char *name, const Location *location)
{
    json_object *json = json_object_new_object();
    set_text(json, "kind", kind);
    json_set_string(json, "name", name);
    take_text(json, "place", location ? place_text(location) : NULL);
    return json;
}

/* A class that derives from Unary<float> derives from the template Unary too. */
static void set_bases(json_object *json, const char *main_base, const GPtrArray *ancestors)
{
    json_set(json, "lineage", audit_json_lineage(main_base, ancestors));
    FOR_EACH (const Ancestor, ancestor, ancestors) {
        push(json, "bases", json_text(ancestor->name));
        g_autofree char *template = name_without_arguments(ancestor->name);
        if (!g_str_equal(template, ancestor->name))
            push(json, "baseTemplates", json_text(template));
    }
}

static void set_reason(json_object *json, const Skipped *skipped)
{
    set_text(json, "reason", reason_names[skipped->reason]);
    set_text(json, "explanation", skipped_explanation(skipped));
}

static json_object *write_class(const Inventory *inventory, const Class *class, bool is_op)
{
    const char *name = class->qualified_name;
    const Skipped *skipped =
        is_op ? NULL : g_hash_table_lookup(inventory->skipped_class_named, name);
    json_object *json = entry_new(is_op     ? "op"
                                  : skipped ? "skipped"
                                            : "other",
                                  name, &class->location);
    if (skipped)
        set_reason(json, skipped);
    set_bases(json, class_main_base(class), class->ancestors);
    set_remarks(json, class->doc, class->deprecated, class->deprecation_message);
    push_members(json, inventory, class);
    push_names(json, "attributes", attributes_types(inventory, class));
    return json;
}

static json_object *write_skipped(const Skipped *skipped)
{
    json_object *json = entry_new("skipped", skipped->qualified_name, &skipped->location);
    set_reason(json, skipped);
    set_bases(json, skipped_base(skipped), skipped->ancestors);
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

static json_object *write_alias(const Inventory *inventory, const Alias *alias)
{
    json_object *json = entry_new("alias", alias->qualified_name, &alias->location);
    set_text(json, "text", alias->target);
    set_links(json, inventory, type_parse(alias->target), NULL);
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

    FOR_EACH (const Class, op, inventory->op_classes)
        push(json, "entries", write_class(inventory, op, true));
    FOR_EACH (const Class, class, inventory->classes)
        push(json, "entries", write_class(inventory, class, false));
    FOR_EACH (const Skipped, skipped, inventory->skipped_classes) {
        bool is_listed = g_hash_table_contains(inventory->class_named, skipped->qualified_name) &&
                         !g_hash_table_contains(inventory->op_class_named, skipped->qualified_name);
        if (!is_listed)
            push(json, "entries", write_skipped(skipped));
    }
    FOR_EACH (const Enum, enumeration, inventory->enums)
        push(json, "entries", write_enum(enumeration));
    FOR_EACH (const Alias, alias, inventory->aliases)
        push(json, "entries", write_alias(inventory, alias));

    GString *out = g_string_new(NULL);
    json_print_line(out, json);
    return out;
}
