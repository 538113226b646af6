#include "cli/draft_file.h"

#include <string.h>

#include "analysis/init/draft.h"
#include "cli/yaml_writer.h"
#include "support/arrays.h"

/* In the file's order. */
static const char *const keys[] = {
    "headers", "exclude", "compile-commands", "I",   "include-directories",
    "isystem", "define",  "include",          "std", "base",
    "op",      "api",     "builder",
};

/* A comment ends at any of YAML's line breaks, and may hold no control character. */
static void print_comment(GString *out, const char *indent, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_printf(out, "%s# ", indent);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(
            out, g_unichar_isgraph(character) && !g_unichar_isspace(character) ? character : ' ');
    }
    g_string_append_c(out, '\n');
}

/* A list's item is written as a mapping's value is, on one line. */
static char *scalar(const char *text)
{
    yaml_document_t document;
    yaml_start(&document);
    int list = yaml_document_add_sequence(&document, NULL, YAML_BLOCK_SEQUENCE_STYLE);
    yaml_document_append_sequence_item(&document, list, yaml_add_text(&document, text));
    g_autoptr(GString) item = g_string_new(NULL);
    yaml_print(item, &document);
    return g_strndup(item->str + strlen("- "), item->len - strlen("- \n"));
}

static void print_key(GString *out, const GPtrArray *draft, const char *key, const char *indent)
{
    g_autoptr(GPtrArray) decisions = g_ptr_array_new();
    FOR_EACH (Decision, decision, draft)
        if (g_str_equal(decision->key, key))
            g_ptr_array_add(decisions, decision);
    bool is_list = decisions->len > 1;
    if (decisions->len && out->len && !*indent)
        g_string_append_c(out, '\n');
    if (is_list)
        g_string_append_printf(out, "%s:\n", key);
    const char *why = "";
    FOR_EACH (const Decision, decision, decisions) {
        if (!g_str_equal(decision->why, why))
            print_comment(out, is_list ? "  " : indent, why = decision->why);
        g_autofree char *value = scalar(decision->value);
        if (is_list)
            g_string_append_printf(out, "  - %s\n", value);
        else
            g_string_append_printf(out, "%s%s: %s\n", indent, key, value);
    }
}

GString *draft_print(const GPtrArray *draft, const GPtrArray *runners_up)
{
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        print_key(out, draft, keys[i], "");
    if (draft_find(draft, "python-namespace", NULL)) {
        g_string_append(out, "\ngenerate:\n");
        print_key(out, draft, "python-namespace", "  ");
    }
    if (runners_up && runners_up->len)
        g_string_append(out, "\n# Runners-up, which were not tried:\n");
    FOR_EACH (const Decision, decision, runners_up) {
        g_autofree char *value = scalar(decision->value);
        g_autofree char *line =
            g_strdup_printf("%s: %s  # %s", decision->key, value, decision->why);
        print_comment(out, "", line);
    }
    return out;
}
