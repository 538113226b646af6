#include "cli/rule_reader.h"

#include "python/spelling.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/text.h"

#define KEYS                                                                                       \
    "match, name, out, array, text, keeps-alive, takes-ownership, gives-ownership, release-gil and message"

static bool refuse(const YamlReader *yaml, const char *key, const char *wanted, GError **error)
{
    return yaml_fail(yaml, yaml_line(yaml), error, "a rule's '%s' takes %s", key, wanted);
}

static const char *word_at(const YamlReader *yaml)
{
    const char *text = yaml_text(yaml);
    return text && *text && !yaml_is_null(yaml) ? text : NULL;
}

static bool read_word(const YamlReader *yaml, const char *key, char **word, GError **error)
{
    *word = g_strdup(word_at(yaml));
    return *word || refuse(yaml, key, "one value", error);
}

static bool read_name(const YamlReader *yaml, const char *key, char **name, GError **error)
{
    if (!read_word(yaml, key, name, error))
        return false;
    g_autofree char *usable = spelling_python_name(*name);
    return g_strcmp0(usable, *name) == 0 || refuse(yaml, key, "a name that Python allows", error);
}

static bool read_flag(const YamlReader *yaml, const char *key, bool *flag, GError **error)
{
    static const char *const yes[] = {"true", "yes", "on", NULL}, *const no[] = {"false", "no",
                                                                                 "off", NULL};
    g_autofree char *word = g_ascii_strdown(word_at(yaml) ? word_at(yaml) : "", -1);
    *flag = g_strv_contains(yes, word);
    return *flag || g_strv_contains(no, word) || refuse(yaml, key, "true or false", error);
}

static bool read_words(YamlReader *yaml, const char *key, GPtrArray *words, GError **error)
{
    bool is_list = yaml->event.type == YAML_SEQUENCE_START_EVENT;
    do {
        if (is_list && !yaml_advance(yaml, error))
            return false;
        if (is_list && yaml->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!word_at(yaml))
            return refuse(yaml, key, "a list of names", error);
        strings_add(words, word_at(yaml));
    } while (is_list);
    return true;
}

/* As in `rows * stride()`. A number goes into the generated C++ as it is. */
static bool parse_length(const char *text, GPtrArray *factors)
{
    g_auto(GStrv) parts = g_strsplit(text, "*", -1);
    for (char **part = parts; *part; part++) {
        char *word = text_find(
            "\\A\\s*(?|([1-9]\\d{0,8})|([^\\d\\s()+/.-][^\\s()+/.-]*)(?:\\(\\))?)\\s*\\z", *part);
        if (!word)
            return false;
        g_ptr_array_add(factors, word);
    }
    return true;
}

static bool read_arrays(YamlReader *yaml, const char *key, GPtrArray *arrays, GError **error)
{
    const char *wanted =
        "'POINTER: COUNT', where the count is a name, a number, or a product of those";
    if (yaml->event.type != YAML_MAPPING_START_EVENT)
        return refuse(yaml, key, wanted, error);
    while (yaml_advance(yaml, error)) {
        if (yaml->event.type == YAML_MAPPING_END_EVENT)
            return true;
        ArrayRule *array = array_rule_new(word_at(yaml));
        g_ptr_array_add(arrays, array);
        if (array->pointer && !yaml_advance(yaml, error))
            return false;
        if (!array->pointer || !word_at(yaml) || !parse_length(word_at(yaml), array->factors))
            return refuse(yaml, key, wanted, error);
    }
    return false;
}

static bool read_given(const YamlReader *yaml, const char *key, PythonRule *rule, GError **error)
{
    rule->settles_ownership = true;
    rule->gives_ownership = rule->is_malloced =
        word_at(yaml) && g_ascii_strcasecmp(word_at(yaml), "malloc") == 0;
    return rule->is_malloced || read_flag(yaml, key, &rule->gives_ownership, NULL) ||
           refuse(yaml, key, "true, false or malloc", error);
}

static bool read_taken(YamlReader *yaml, const char *key, PythonRule *rule, GError **error)
{
    bool is_read = read_words(yaml, key, rule->takes_ownership, error);
    rule->takes_no_ownership = !rule->takes_ownership->len;
    return is_read;
}

static bool read_value(YamlReader *yaml, const char *key, PythonRule *rule, GError **error)
{
    if (g_str_equal(key, "match"))
        return read_word(yaml, key, &rule->match, error);
    if (g_str_equal(key, "name"))
        return read_name(yaml, key, &rule->name, error);
    if (g_str_equal(key, "message"))
        return read_word(yaml, key, &rule->message, error);
    if (g_str_equal(key, "out"))
        return read_words(yaml, key, rule->out, error);
    if (g_str_equal(key, "takes-ownership"))
        return read_taken(yaml, key, rule, error);
    if (g_str_equal(key, "keeps-alive"))
        return read_words(yaml, key, rule->keeps_alive, error);
    if (g_str_equal(key, "text"))
        return read_words(yaml, key, rule->texts, error);
    if (g_str_equal(key, "array"))
        return read_arrays(yaml, key, rule->arrays, error);
    if (g_str_equal(key, "gives-ownership"))
        return read_given(yaml, key, rule, error);
    if (g_str_equal(key, "release-gil"))
        return read_flag(yaml, key, &rule->releases_gil, error);
    return yaml_fail(yaml, yaml_line(yaml), error,
                     "unknown key '%s' in a rule, which may have " KEYS, key);
}

static bool read_pairs(YamlReader *yaml, PythonRule *rule, GError **error)
{
    size_t line = yaml_line(yaml);
    g_autoptr(GHashTable) seen = string_set_new();
    if (yaml->event.type != YAML_MAPPING_START_EVENT)
        return yaml_fail(yaml, line, error,
                         "a rule is a mapping, such as {match: net::Pool::size, name: count}");
    while (yaml_advance(yaml, error)) {
        if (yaml->event.type == YAML_MAPPING_END_EVENT)
            return rule->match || yaml_fail(yaml, line, error, "a rule needs a 'match'");
        g_autofree char *key = g_strdup(yaml_text(yaml) ? yaml_text(yaml) : "");
        if (!string_set_add(seen, key))
            return yaml_fail(yaml, yaml_line(yaml), error, "the key '%s' is given twice", key);
        if (!yaml_advance(yaml, error) || !read_value(yaml, key, rule, error))
            return false;
    }
    return false;
}

PythonRule *rule_read(YamlReader *yaml, GError **error)
{
    g_autoptr(PythonRule) rule = python_rule_new();
    rule->origin = g_strdup_printf("%s:%zu", yaml->name, yaml_line(yaml));
    return read_pairs(yaml, rule, error) ? g_steal_pointer(&rule) : NULL;
}

static bool read_document(YamlReader *yaml, void *data, GError **error)
{
    return (*(PythonRule **)data = rule_read(yaml, error)) != NULL;
}

PythonRule *rule_parse(const char *text, const char *name, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(text);
    g_autoptr(PythonRule) rule = NULL;
    if (!yaml_read(bytes, name, read_document, &rule, error))
        return NULL;
    if (!rule) {
        fail(error, FAILURE_USAGE, "%s needs a rule", name);
        return NULL;
    }
    g_free(rule->origin);
    rule->origin = g_strdup(name);
    return g_steal_pointer(&rule);
}
