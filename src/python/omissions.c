#include "python/omissions.h"

#include <string.h>

#include "model/diagnostic.h"
#include "model/names.h"
#include "python/trial.h"
#include "support/arrays.h"

static void omission_free(Omission *omission)
{
    g_free(omission->name);
    g_free(omission->reason);
    g_free(omission->remedy);
    g_free(omission);
}

void omissions_add(GPtrArray *omissions, Omission omission)
{
    Omission *added = g_memdup2(&omission, sizeof omission);
    if (omissions)
        g_ptr_array_add(omissions, added);
    else
        omission_free(added);
}

/* Nobody misses the others, such as a copy constructor or a deleted function. */
static const char *const missed_when_skipped[REASON_COUNT] = {
    [REASON_INACCESSIBLE] = "it names a private type",
    [REASON_RVALUE] = "it can be called only on a temporary",
    [REASON_UNCALLABLE] = "C++ refuses a call to it",
    [REASON_INCOMPLETE] = "it passes by value a class that its header only declares",
    [REASON_MUTABLE] = "it is a variable, and Python would have only a copy",
    [REASON_BROKEN] = "it rests on code that has an error",
};

static char *option_with(const char *option, const char *value)
{
    g_autofree char *quoted = strpbrk(value, "<(*[ ") ? g_shell_quote(value) : g_strdup(value);
    return g_strdup_printf("%s %s", option, quoted);
}

/* With the document's example, unless that leaves the template's arguments to be deduced. */
static char *instance_option(const char *option, const Skipped *skipped)
{
    const char *example =
        skipped->example && *skipped->example == '<' ? skipped->example : "<TYPE>";
    const char *end = strstr(example, ">(");
    g_autofree char *instance =
        g_strdup_printf("%s%.*s", skipped->qualified_name,
                        (int)(end ? end + 1 - example : (ptrdiff_t)strlen(example)), example);
    return option_with(option, instance);
}

/* Takes `remedy`. */
static void omit(GPtrArray *omissions, MemberKind kind, const char *name, Location location,
                 const char *reason, char *remedy)
{
    omissions_add(omissions, (Omission){.kind = kind,
                                        .outcome = LEFT_OUT,
                                        .name = g_strdup(name),
                                        .reason = g_strdup(reason),
                                        .remedy = remedy,
                                        .location = location});
}

/* A specialization, or a class within a template, comes with the template's instances. */
static bool is_part_of_template(const Record *record, const Skipped *skipped)
{
    if (skipped->reason != REASON_TEMPLATE)
        return false;
    g_autofree char *scope = name_scope(skipped->qualified_name);
    FOR_EACH (const Skipped, other, record->skipped)
        if (other->reason == REASON_TEMPLATE && g_str_equal(other->qualified_name, scope))
            return true;
    return skipped->kind == SKIPPED_CLASS && strchr(skipped->qualified_name, '<');
}

static void add_skipped_class(GPtrArray *omissions, const BoundTypes *bound_types,
                              const Skipped *skipped)
{
    const char *name = skipped->qualified_name;
    if (!bound_types->has_members || skipped->reason == REASON_INACCESSIBLE ||
        g_hash_table_contains(bound_types->catalog->inventory->class_named, name) ||
        bound_types_find_holder(bound_types, name))
        return;
    if (skipped->reason == REASON_TEMPLATE)
        omit(omissions, MEMBER_TEMPLATE, name, skipped->location,
             "only a template's instances can be bound", instance_option("--class", skipped));
    else
        omit(omissions, MEMBER_CLASS, name, skipped->location, "the document doesn't record it",
             option_with("--class", name));
}

/* A conversion to a pointer to a function or a member, which is there to be tested. */
static bool is_safe_bool(const Skipped *skipped)
{
    return g_regex_match_simple("::operator .*(\\(\\*\\)|::\\*)", skipped->qualified_name,
                                G_REGEX_RAW, 0);
}

static void add_skipped(GPtrArray *omissions, const BoundTypes *bound_types, const Skipped *skipped)
{
    static const MemberKind kinds[] = {[SKIPPED_CONSTRUCTOR] = MEMBER_CONSTRUCTOR,
                                       [SKIPPED_METHOD] = MEMBER_METHOD,
                                       [SKIPPED_FIELD] = MEMBER_FIELD,
                                       [SKIPPED_FUNCTION] = MEMBER_FUNCTION,
                                       [SKIPPED_VARIABLE] = MEMBER_CONSTANT,
                                       [SKIPPED_ENUM] = MEMBER_CLASS};
    const char *name = skipped->qualified_name, *reason = missed_when_skipped[skipped->reason];
    g_autofree char *scope = name_scope(name);
    bool is_named_instance = skipped->kind == SKIPPED_METHOD || skipped->kind == SKIPPED_FUNCTION;
    if (skipped->kind == SKIPPED_CLASS)
        add_skipped_class(omissions, bound_types, skipped);
    else if (skipped->reason == REASON_TEMPLATE)
        omit(omissions, MEMBER_TEMPLATE, name, skipped->location,
             "only a template's instances can be bound",
             is_named_instance ? instance_option("--template", skipped) : NULL);
    else if (skipped->reason == REASON_NOT_MATCHED && bound_types->has_members)
        omit(omissions, kinds[skipped->kind], name, skipped->location,
             "the document doesn't record it", option_with("--api", *scope ? scope : "::"));
    else if (reason && !is_safe_bool(skipped))
        omit(omissions, kinds[skipped->kind], name, skipped->location, reason, NULL);
}

GPtrArray *omissions_new(const BoundTypes *bound_types)
{
    GPtrArray *omissions = ARRAY_OF(omission_free);
    FOR_EACH (const Class, class, bound_types->excluded)
        omit(omissions, MEMBER_CLASS, class->qualified_name, class->location, EXCLUDED, NULL);
    FOR_EACH (const Class, class, bound_types->undefined)
        omit(omissions, MEMBER_CLASS, class->qualified_name, class->location,
             trial_reason(TRIAL_UNDEFINED), NULL);
    FOR_EACH (const Record, record, bound_types->catalog->inventory->document->records)
        FOR_EACH (const Skipped, skipped, record->skipped)
            if (!is_part_of_template(record, skipped))
                add_skipped(omissions, bound_types, skipped);
    return omissions;
}

/* Remedies */

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void add_option(GPtrArray *options, const char *option, const char *value)
{
    g_autofree char *text = option_with(option, value);
    if (!strings_contain(options, text))
        strings_add(options, text);
}

/* Returns whether options can bring the class in. */
static bool add_options_for(const PythonModule *module, const char *name, GPtrArray *options)
{
    bool is_reserved = name[0] == '_' && (name[1] == '_' || g_ascii_isupper(name[1]));
    if (name_is_within(name, "std") || is_reserved ||
        bound_types_excludes(module->bound_types, name))
        return false;
    const Type *type = type_parse(name);
    if (!type_is_instance(type) || !matches("(ptr|pointer)$", type->name)) {
        add_option(options, "--class", name);
        return true;
    }
    if (type->arguments->len != 1 || matches("::(unique|scoped|weak|observer)[^:]*$", type->name))
        return false;
    add_option(options, "--holder", type->name);
    const char *pointee = type_value_text(type->arguments->pdata[0]);
    return bound_types_find(module->bound_types, pointee) ||
           add_options_for(module, pointee, options);
}

char *omission_remedy(const PythonModule *module, const PythonType *type)
{
    if (!type->needs_only_classes)
        return NULL;
    if (!module->bound_types->has_members && !type->is_incomplete)
        return g_strdup("--members");
    g_autoptr(GPtrArray) options = strings_new();
    FOR_EACH (const char, name, type->unbound)
        if (!add_options_for(module, name, options))
            return NULL;
    return strings_join(options, " ");
}

/* The report */

static void warn(GPtrArray *diagnostics, const char *option, const char *value, const char *fault)
{
    g_ptr_array_add(diagnostics, diagnostic_new(SEVERITY_WARNING, (Location){0}, "%s '%s' %s",
                                                option, value, fault));
}

static void report_idle_options(const PythonModule *module, GPtrArray *diagnostics)
{
    const BoundTypes *bound_types = module->bound_types;
    FOR_EACH (const char, glob, bound_types->options.excluded)
        if (!g_hash_table_contains(bound_types->rules.used, glob))
            warn(diagnostics, "--python-exclude", glob, "matches nothing");
    FOR_EACH (const Holder, holder, bound_types->holders)
        if (!holder->record && holder != bound_types->holders->pdata[0])
            warn(diagnostics, "--holder", holder->name,
                 "is in no signature; give the template's own qualified name, not an alias");
    bool is_inhabited = false;
    FOR_EACH (const PythonClass, class, bound_types->classes)
        is_inhabited |= name_is_within(class->cpp->qualified_name, module->cpp_namespace);
    FOR_EACH (const Record, record, bound_types->catalog->inventory->document->records)
        FOR_EACH (const Function, function, record->functions)
            is_inhabited |= name_is_within(function->qualified_name, module->cpp_namespace);
    if (bound_types->options.cpp_namespace && !is_inhabited)
        warn(diagnostics, "--python-namespace", bound_types->options.cpp_namespace,
             "holds no class");
}

void omissions_report(const GPtrArray *omissions, const PythonModule *module, bool verbose,
                      GPtrArray *diagnostics)
{
    FOR_EACH (const Omission, omission, omissions) {
        if (!omission->is_warning && !verbose)
            continue;
        Diagnostic *diagnostic = diagnostic_new(
            omission->is_warning ? SEVERITY_WARNING : SEVERITY_NOTE, omission->location,
            "%s %s: %s", omission->name, omission->outcome, omission->reason);
        if (omission->remedy)
            diagnostic->hint = g_strconcat(omission->remedy, " would bring it in", NULL);
        g_ptr_array_add(diagnostics, diagnostic);
    }
    report_idle_options(module, diagnostics);
}
