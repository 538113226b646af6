#include "python/texts.h"

#include "python/indexing.h"
#include "python/lengths.h"
#include "python/sequences.h"
#include "python/spelling.h"
#include "python/standard_types.h"
#include "python/usability.h"
#include "support/arrays.h"

bool method_gives_text(const Function *method)
{
    return !method->args->len && !method->is_static &&
           g_str_equal(type_text(method->canonical_return_type), "const char *");
}

/* A stem -> the nearest method of that name that gives an integer, a const one if there is any. */
static GHashTable *counters_of(const PythonClass *class)
{
    GHashTable *counters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; class; class = class_sole_base(class))
        FOR_EACH (Function, method, class->cpp->methods) {
            if (method->args->len || !type_is_integer(type_value(method->canonical_return_type)))
                continue;
            g_autofree char *stem = name_stem(method->name);
            const Function *other = g_hash_table_lookup(counters, stem);
            if (!other || (other->scope == method->scope && method->is_const))
                g_hash_table_insert(counters, g_steal_pointer(&stem), method);
        }
    return counters;
}

/* Beside `bytes()`, a `size()` may count characters of UTF-8, and so may `length()` beside
 * `c_str()`. Most names don't pair up: `file_size()` is no length of `file()`. */
static const Function *find_length(GHashTable *counters, const Function *text)
{
    static const char *const wholes[] = {"data", "ptr", "pointer", "bytes", "chars", NULL};
    static const char *const parts[] = {"data",   "key",  "value", "name", "str",
                                        "string", "text", "token", "word", NULL};
    static const char *const lengths[] = {"bytes", "size", "length", "len"};
    g_autofree char *stem = name_stem(text->name);
    bool is_terminated = class_declares(text->scope, "c_str");
    const Function *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(lengths) && !found; i++) {
        bool is_length = g_str_has_prefix(lengths[i], "len");
        g_autofree char *own = g_strconcat(stem, lengths[i], NULL);
        if (is_length && g_strv_contains(parts, stem))
            found = g_hash_table_lookup(counters, own);
        if (!found && !(is_length && is_terminated) && g_strv_contains(wholes, stem))
            found = g_hash_table_lookup(counters, lengths[i]);
    }
    return found;
}

bool method_gives_pixels(const PythonClass *class, const Function *method)
{
    if (!method_gives_text(method))
        return false;
    g_autofree char *stem = name_stem(method->name);
    if (!g_regex_match_simple("^(const|raw|image|pixel)?(data|bits|pixels)$", stem, G_REGEX_RAW, 0))
        return false;
    g_autoptr(GHashTable) counters = counters_of(class);
    return g_hash_table_contains(counters, "width") && g_hash_table_contains(counters, "height") &&
           !find_length(counters, method);
}

/* An empty view may have a null data(), and that is still a string. */
static void measure(const Binding *binding, Callable *callable, const Function *length)
{
    callable->yield = (Yield){.kind = YIELD_TEXT, .length = length_new((Factor){.getter = length})};
    callable->changes_self |= !length->is_const && !length->is_static;
    if (!method_gives_buffer(binding, callable->function))
        return;
    python_type_free(callable->result);
    callable->result =
        python_type_new(binding->module, type_parse("std::basic_string<char>"), NULL, ROLE_RESULT);
    annotation_free(callable->returns);
    callable->returns = annotation_copy(callable->result->annotation);
}

void texts_measure(const Binding *binding, PythonMembers *members)
{
    g_autoptr(GHashTable) counters = NULL;
    FOR_EACH (const PythonMethod, method, members->methods)
        FOR_EACH (Callable, callable, method->overloads) {
            if (callable->action != ACTION_CALL || callable->yield.kind != YIELD_VALUE ||
                !method_gives_text(callable->function))
                continue;
            counters = counters ? counters : counters_of(binding->class);
            const Function *length = find_length(counters, callable->function);
            if (length && !call_objection(binding, length, 0, NULL))
                measure(binding, callable, length);
        }
}
