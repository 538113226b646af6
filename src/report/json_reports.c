#include "report/json_reports.h"

#include "analysis/audit/totals.h"
#include "analysis/member_text.h"
#include "analysis/outline.h"
#include "format/mapping.h"
#include "model/keys.h"
#include "support/arrays.h"

typedef json_object *(*Writer)(const void *element);

static void set_array(json_object *object, const char *key, const GPtrArray *elements, Writer write)
{
    json_object *array = json_object_new_array_ext((int)MAX(elements->len, 1));
    FOR_EACH (const void, element, elements)
        json_object_array_add(array, write(element));
    json_set(object, key, array);
}

static void set_location(json_object *object, const Location *location)
{
    json_set(object, "location", mapping_write(&location_mapping, location, false));
}

static void set_count(json_object *object, const char *key, guint count)
{
    json_set(object, key, json_object_new_int64(count));
}

static void set_count_if_any(json_object *object, const char *key, guint count)
{
    if (count)
        set_count(object, key, count);
}

static json_object *write_text(const void *text)
{
    return json_text(text);
}

/* What a class, a function and a skipped declaration all start with. */
static json_object *write_named(const char *qualified_name, const char *kind, const char *base,
                                const GPtrArray *ancestors)
{
    json_object *json = json_object_new_object();
    json_set_string(json, "qualified_name", qualified_name);
    json_set_string(json, "kind", kind);
    json_set_string(json, "base_class", base);
    g_autoptr(GPtrArray) lineage = outline_lineage(base, ancestors);
    set_array(json, "lineage", lineage, write_text);
    return json;
}

static void set_remarks(json_object *json, bool deprecated, const char *doc,
                        const Location *location)
{
    json_set(json, "deprecated", json_object_new_boolean(deprecated));
    json_set_string(json, "doc", doc);
    set_location(json, location);
}

static json_object *write_method(const void *method)
{
    g_autofree char *text = method_text(method);
    return json_text(text);
}

static json_object *write_field(const void *field)
{
    g_autofree char *text = field_text(field);
    return json_text(text);
}

static json_object *write_class(const void *element)
{
    const Class *class = element;
    json_object *json =
        write_named(class->qualified_name, "class", class_main_base(class), class->ancestors);
    g_autoptr(GPtrArray) makers = class_makers(class);
    g_autoptr(GPtrArray) constructors = outline_constructors(makers);
    set_array(json, "constructors", constructors, write_method);
    if (class->methods) {
        g_autoptr(GPtrArray) methods = g_ptr_array_new();
        FOR_EACH (Function, method, class->methods)
            if (!method->is_builder)
                g_ptr_array_add(methods, method);
        set_array(json, "methods", methods, write_method);
    }
    if (class->fields)
        set_array(json, "fields", class->fields, write_field);
    set_remarks(json, class->deprecated, class->doc, &class->location);
    return json;
}

static json_object *write_overloads(const void *element)
{
    const GPtrArray *overloads = element;
    const Function *first = overloads->pdata[0];
    json_object *json = write_named(first->qualified_name, "function", "", NULL);
    set_array(json, "constructors", overloads, write_method);
    set_remarks(json, overloads_are_deprecated(overloads), overloads_doc(overloads),
                &first->location);
    return json;
}

static json_object *write_op(const void *element)
{
    const Op *op = element;
    json_object *json = op->class ? write_class(op->class) : write_overloads(op->makers);
    json_set_string(json, "file", op->header);
    return json;
}

static json_object *write_constant(const void *constant)
{
    return mapping_write(&constant_mapping, constant, false);
}

static json_object *write_alias(const void *alias)
{
    return mapping_write(&alias_mapping, alias, false);
}

static json_object *write_skipped(const void *element)
{
    const Skipped *skipped = element;
    json_object *json = write_named(skipped->qualified_name, skipped_kind_names[skipped->kind],
                                    skipped_base(skipped), skipped->ancestors);
    json_set_string(json, "reason", reason_names[skipped->reason]);
    json_set_string(json, "explanation", skipped_explanation(skipped));
    set_location(json, &skipped->location);
    return json;
}

static json_object *write_finding(const void *element)
{
    const Finding *finding = element;
    json_object *json = json_object_new_object();
    json_set_string(json, "rule", finding->rule->id);
    json_set_string(json, "severity", severity_names[finding->severity]);
    json_set_string(json, "subject", finding->subject);
    json_set_string(json, "message", finding->message);
    set_location(json, &finding->place.location);
    return json;
}

static json_object *write_rule(const void *element)
{
    const Rule *rule = element;
    json_object *json = json_object_new_object();
    json_set_string(json, "id", rule->id);
    json_set_string(json, "message", rule->message);
    json_set_string(json, "help", rule->help);
    return json;
}

json_object *audit_json_totals(const Inventory *inventory, const GPtrArray *findings)
{
    Totals totals = inventory_totals(inventory);
    json_object *by_reason = json_object_new_object();
    for (size_t reason = 0; reason < G_N_ELEMENTS(totals.by_reason); reason++)
        if (totals.by_reason[reason])
            set_count(by_reason, reason_names[reason], totals.by_reason[reason]);
    json_object *json = json_object_new_object();
    set_count(json, "headers", totals.headers);
    set_count(json, "classes", totals.classes);
    set_count(json, "ops", totals.ops);
    set_count_if_any(json, "function_ops", totals.function_ops);
    set_count(json, "constructors", totals.makers);
    set_count_if_any(json, "builders", totals.builders);
    set_count_if_any(json, "overloads", totals.overloads);
    set_count(json, "skipped", totals.skipped_classes);
    json_set(json, "skipped_by_reason", by_reason);
    set_count(json, "skipped_constructors", totals.skipped_constructors);
    if (inventory->has_members) {
        set_count(json, "other_classes", inventory->classes->len);
        set_count(json, "methods", totals.methods);
        set_count(json, "fields", totals.fields);
        set_count(json, "skipped_members", inventory->skipped_members->len);
    }
    set_count_if_any(json, "other_functions", inventory->overload_sets->len);
    set_count_if_any(json, "constants", inventory->constants->len);
    set_count_if_any(json, "skipped_others", inventory->skipped_others->len);
    set_count(json, "findings", findings->len);
    return json;
}

void audit_json_add_findings(json_object *report, const GPtrArray *findings)
{
    g_autoptr(GPtrArray) audit_rules = rules_for(FOR_AUDIT);
    set_array(report, "findings", findings, write_finding);
    set_array(report, "rules", audit_rules, write_rule);
}

GString *audit_json_print(const Inventory *inventory, const GPtrArray *findings)
{
    g_autoptr(json_object) json = json_object_new_object();
    json_set(json, "totals", audit_json_totals(inventory, findings));
    set_array(json, "ops", inventory->ops, write_op);
    set_array(json, "classes", inventory->classes, write_class);
    set_array(json, "functions", inventory->overload_sets, write_overloads);
    set_array(json, "constants", inventory->constants, write_constant);
    set_array(json, "aliases", inventory->aliases, write_alias);
    set_array(json, "skipped", inventory->skipped_classes, write_skipped);
    set_array(json, "skipped_constructors", inventory->skipped_constructors, write_skipped);
    set_array(json, "skipped_members", inventory->skipped_members, write_skipped);
    set_array(json, "skipped_others", inventory->skipped_others, write_skipped);
    audit_json_add_findings(json, findings);
    return json_print(json);
}

static void set_if_any(json_object *object, const char *key, const char *text)
{
    if (text)
        json_set_string(object, key, text);
}

GString *diff_json_print(const GPtrArray *changes)
{
    GString *out = g_string_new(NULL);
    FOR_EACH (const Finding, change, changes) {
        json_object *breaks = json_object_new_array();
        if (change->breaks & BREAKS_CPP)
            json_object_array_add(breaks, json_text("cpp"));
        if (change->breaks & BREAKS_PYTHON)
            json_object_array_add(breaks, json_text("python"));
        json_object *json = json_object_new_object();
        json_set_string(json, "op", change->subject);
        set_if_any(json, "old_op", change->old_subject);
        json_set_string(json, "change", change->rule->id);
        json_set(json, "breaks", breaks);
        json_set_string(json, "message", change->message);
        json_set_string(json, "severity", severity_names[change->severity]);
        set_if_any(json, "cause", change->cause);
        set_if_any(json, "witness", change->witness);
        set_if_any(json, "witness_error", change->witness_error);
        set_if_any(json, "accepted", change->acceptance);
        set_location(json, &change->place.location);
        json_print_element(out, json);
    }
    json_print_array_end(out);
    return out;
}
