#include "report/lintrunner.h"

#include "format/json.h"
#include "support/arrays.h"
#include "support/paths.h"

/* The protocol has every key in every message, and null for what is absent. */

static json_object *text_or_null(const char *text)
{
    return text ? json_text(text) : NULL;
}

static json_object *position_or_null(int position)
{
    return position ? json_object_new_int(position) : NULL;
}

typedef struct {
    Location location;
    const char *name, *description, *original, *replacement;
} Message;

static void print_message(GString *out, Message message, const char *root)
{
    /* lintrunner runs us in the folder of its configuration, but reads paths from its own. */
    g_autofree char *file = path_in(root, message.location.file);
    g_autofree char *path = *message.location.file ? path_absolute(file) : NULL;
    g_autoptr(json_object) json = json_object_new_object();
    json_set(json, "path", text_or_null(path));
    json_set(json, "line", position_or_null(message.location.line));
    json_set(json, "char", position_or_null(message.location.column));
    json_set_string(json, "code", "OPEXTRACT");
    json_set_string(json, "severity", "error");
    json_set_string(json, "name", message.name);
    json_set(json, "original", text_or_null(message.original));
    json_set(json, "replacement", text_or_null(message.replacement));
    json_set_string(json, "description", message.description);
    json_print_line(out, json);
}

GString *lintrunner_print_findings(const GPtrArray *findings, const char *root)
{
    GString *out = g_string_new(NULL);
    FOR_EACH (const Finding, finding, findings)
        print_message(out,
                      (Message){.location = finding->place.location,
                                .name = finding->rule->id,
                                .description = finding->message},
                      root);
    return out;
}

GString *lintrunner_print_patch(const GPtrArray *findings, const char *path,
                                const GString *original, const GString *replacement)
{
    g_autoptr(GString) description = g_string_new("The op registry is out of date.\n");
    FOR_EACH (const Finding, finding, findings)
        g_string_append_printf(description, "\n%s", finding->message);
    GString *out = g_string_new(NULL);
    print_message(out,
                  (Message){{.file = (char *)path},
                            "outdated-registry",
                            description->str,
                            original->str,
                            replacement->str},
                  ".");
    return out;
}
