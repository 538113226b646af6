#include "report/sarif.h"

#include "format/json.h"
#include "revision/git.h"
#include "support/arrays.h"
#include "support/paths.h"

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

/* {key: value} */
static json_object *object_of(const char *key, json_object *value)
{
    json_object *object = json_object_new_object();
    json_set(object, key, value);
    return object;
}

/* [value] */
static json_object *array_of(json_object *value)
{
    json_object *array = json_object_new_array_ext(1);
    json_object_array_add(array, value);
    return array;
}

static json_object *write_message(const char *text)
{
    /* A single brace would start a placeholder, as in {0}. */
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "{", "{{", 0);
    g_string_replace(escaped, "}", "}}", 0);
    return object_of("text", json_text(escaped->str));
}

static json_object *write_rule(const Rule *rule)
{
    g_autofree char *full = g_strdup_printf("%s. %s", rule->message, rule->help);
    json_object *json = object_of("id", json_text(rule->id));
    json_set(json, "shortDescription", write_message(rule->message));
    json_set(json, "fullDescription", write_message(full));
    json_set(json, "help", write_message(rule->help));
    json_set(json, "defaultConfiguration",
             object_of("level", json_text(severity_names[rule->severity])));
    return json;
}

static json_object *write_region(const Location *location)
{
    json_object *region = object_of("startLine", json_object_new_int(location->line));
    if (location->column)
        json_set(region, "startColumn", json_object_new_int(location->column));
    if (location->end_line && location->end_column) {
        json_set(region, "endLine", json_object_new_int(location->end_line));
        json_set(region, "endColumn", json_object_new_int(location->end_column));
    }
    return region;
}

typedef struct {
    const char *root, *top;
} Folders;

static char *uri_of(const char *file, Folders folders)
{
    g_autofree char *path = g_canonicalize_filename(file, folders.root);
    if (!path_is_within(path, folders.top))
        return g_filename_to_uri(path, NULL, NULL);
    g_autofree char *relative = path_relative(path, folders.top);
    return g_uri_escape_string(relative, "/", FALSE);
}

static json_object *write_location(const Location *location, Folders folders)
{
    g_autofree char *uri = uri_of(location->file, folders);
    json_object *physical = object_of("artifactLocation", object_of("uri", json_text(uri)));
    if (location->line)
        json_set(physical, "region", write_region(location));
    return object_of("physicalLocation", physical);
}

static json_object *write_result(const Finding *finding, Folders folders)
{
    g_autofree char *text = finding_text(finding);
    g_autofree char *message = g_strconcat(text, finding->witness ? "\nNo longer compiles: " : NULL,
                                           finding->witness, NULL);
    json_object *result = object_of("ruleId", json_text(finding->rule->id));
    json_set_string(result, "level", severity_names[finding->severity]);
    json_set(result, "message", write_message(message));
    const Location *location = &finding->place.location;
    if (location->file && *location->file && !g_str_equal(location->file, "<built-in>"))
        json_set(result, "locations", array_of(write_location(location, folders)));
    if (finding->acceptance) {
        json_object *suppression = object_of("kind", json_text("external"));
        json_set_string(suppression, "justification", finding->acceptance);
        json_set(result, "suppressions", array_of(suppression));
    }
    return result;
}

GString *sarif_print(const GPtrArray *findings, RuleSet set, const char *root)
{
    g_autoptr(GPtrArray) chosen = rules_for(set);
    json_object *descriptors = json_object_new_array();
    FOR_EACH (const Rule, rule, chosen)
        json_object_array_add(descriptors, write_rule(rule));
    json_object *driver = object_of("name", json_text("opextract"));
    json_set_string(driver, "version", OPEXTRACT_VERSION);
    json_set(driver, "rules", descriptors);

    g_autofree char *resolved = path_resolve(root);
    g_autoptr(Repository) repository = repository_find(resolved, NULL);
    Folders folders = {resolved, repository ? repository->top : resolved};
    json_object *results = json_object_new_array();
    FOR_EACH (const Finding, finding, findings)
        json_object_array_add(results, write_result(finding, folders));
    json_object *run = object_of("tool", object_of("driver", driver));
    json_set_string(run, "columnKind", "unicodeCodePoints");
    json_set(run, "results", results);

    g_autoptr(json_object) log = object_of("$schema", json_text(SCHEMA));
    json_set_string(log, "version", "2.1.0");
    json_set(log, "runs", array_of(run));
    return json_print(log);
}
