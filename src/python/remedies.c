#include "python/remedies.h"

#include <string.h>

#include "model/names.h"
#include "python/spelling.h"
#include "python/trial.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

void remedy_clear(Remedy *remedy)
{
    g_clear_pointer(&remedy->options, g_free);
    g_clear_pointer(&remedy->advice, g_free);
}

char *remedy_option(const char *option, const char *value)
{
    bool is_plain = g_regex_match_simple("^[\\w:]+$", value, G_REGEX_RAW, 0);
    g_autofree char *quoted = is_plain ? g_strdup(value) : g_shell_quote(value);
    return g_strdup_printf("%s %s", option, quoted);
}

char *remedy_for_namespace_of(const char *qualified_name)
{
    g_autofree char *scope = name_scope(qualified_name);
    return remedy_option("--api", *scope ? scope : "::");
}

char *remedy_rule(const char *name, const char *parts)
{
    g_autoptr(GString) match = g_string_new(name);
    g_string_replace(match, "\\", "\\\\", 0);
    g_string_replace(match, "\"", "\\\"", 0);
    g_autofree char *rule = g_strdup_printf("{match: \"%s\", %s}", match->str, parts);
    g_autofree char *quoted = g_shell_quote(rule);
    return g_strconcat("--python-rules ", quoted, NULL);
}

/* Classes */

static void add_option(GPtrArray *options, const char *option, const char *value)
{
    g_autofree char *text = remedy_option(option, value);
    if (!strings_contain(options, text))
        strings_add(options, text);
}

/* Of the C++ library, or one of the commoner structs of C's and POSIX's. None can be recorded. */
static bool is_standard(const char *name)
{
    return g_regex_match_simple(
        "^(std::|__|_IO_|pthread_|sockaddr)"
        "|^(tm|timespec|timeval|iovec|stat|dirent|addrinfo|fd_set|l*div_t)$",
        name, G_REGEX_RAW, 0);
}

/* A class within the named one that none of the headers defines, or NULL. */
static const char *find_undefined(const BoundTypes *bound_types, const char *name)
{
    Trial *trial = bound_types->options.trial;
    TrialResult guess = trial_is_exact(trial) ? TRIAL_WORKS : TRIAL_FAILS;
    g_autoptr(GPtrArray) parts = type_named_parts(type_parse(name));
    const char *found = NULL;
    FOR_EACH (const Type, part, parts) {
        const char *text = type_value_text(part);
        if (!is_standard(text) && !scalar_find(part) && !type_is(part, "void") &&
            !inventory_describes(bound_types->catalog->inventory, text) &&
            trial_ask(trial, NULL, text, guess, "(void)sizeof(%s);", text) == TRIAL_FAILS)
            found = text;
    }
    return found;
}

/* Such a class is never recorded. */
static bool is_smart_pointer(const BoundTypes *bound_types, const Type *type)
{
    const char *name = type_value_text(type);
    return type_is_instance(type) &&
           (g_regex_match_simple("(_ptr|Ptr|Pointer)$", type->name, G_REGEX_RAW, 0) ||
            trial_ask(bound_types->options.trial, NULL, name, TRIAL_FAILS,
                      "typedef %s T; typedef T::element_type E; " ASKED_VALUE
                      "<T &>().operator->();",
                      name) == TRIAL_WORKS);
}

static bool could_be_holder(const BoundTypes *bound_types, const Type *type)
{
    const char *name = type_value_text(type);
    return type->arguments->len == 1 &&
           !name_has_word(name_last_part(type->name), "unique|scoped|weak|observer") &&
           trial_ask(bound_types->options.trial, NULL, name, TRIAL_WORKS,
                     "typedef %s T; T empty, copy(empty); copy.get();", name) != TRIAL_FAILS;
}

/* It is recorded along with any function that names it. */
static bool is_enum(const BoundTypes *bound_types, const char *name)
{
    return trial_ask(bound_types->options.trial, NULL, name, TRIAL_FAILS,
                     "static_assert(__is_enum(%s), \"\");", name) == TRIAL_WORKS;
}

/* Why --class would not help, or NULL. */
static char *objection_to(const BoundTypes *bound_types, const char *name, bool is_incomplete)
{
    if (bound_types_excludes(bound_types, name))
        return g_strdup_printf("--python-exclude names %s", name);
    FOR_EACH (const Class, class, bound_types->undefined)
        if (g_str_equal(class->qualified_name, name))
            return g_strdup_printf("add the --library that defines %s", name);
    const char *undefined = is_incomplete ? find_undefined(bound_types, name) : NULL;
    return undefined ? g_strdup_printf("add the header that defines %s, if there is one", undefined)
                     : NULL;
}

static bool add_class(const BoundTypes *bound_types, const char *name, bool is_incomplete,
                      GPtrArray *options, char **advice)
{
    if (bound_types_find(bound_types, name))
        return true;
    if (is_standard(name) || (*advice = objection_to(bound_types, name, is_incomplete)))
        return false;
    if (is_enum(bound_types, name))
        return true;
    const Type *type = type_parse(name);
    if (!is_smart_pointer(bound_types, type)) {
        add_option(options, "--class", name);
        return true;
    }
    if (!could_be_holder(bound_types, type))
        return false;
    add_option(options, "--holder", type->name);
    return add_class(bound_types, type_value_text(type_first_argument(type)), false, options,
                     advice);
}

bool remedy_add_classes(const PythonModule *module, const PythonType *type, GPtrArray *options,
                        char **advice)
{
    if (!type->needs_only_classes)
        return false;
    if (!module->bound_types->has_members && !type->is_incomplete) {
        if (!strings_contain(options, "--members"))
            strings_add(options, "--members");
        return true;
    }
    FOR_EACH (const char, name, type->unbound)
        if (!add_class(module->bound_types, name, type->is_incomplete, options, advice))
            return false;
    return true;
}

Remedy remedy_for_type(const PythonModule *module, const PythonType *type)
{
    Remedy remedy = NO_REMEDY;
    g_autoptr(GPtrArray) options = strings_new();
    if (remedy_add_classes(module, type, options, &remedy.advice))
        remedy.options = strings_join(options, " ");
    return remedy;
}

Remedy remedy_for_skipped(const Skipped *skipped)
{
    static const char *const advice[REASON_COUNT] = {
        [REASON_INCOMPLETE] = "add the header that defines the class, if there is one",
        [REASON_BROKEN] = "extracting with --verbose shows the error",
    };
    return (Remedy){.advice = g_strdup(advice[skipped->reason])};
}
