#include "python/omissions.h"

#include <string.h>

#include "model/diagnostic.h"
#include "model/names.h"
#include "python/fields.h"
#include "python/instances.h"
#include "python/prospects.h"
#include "python/trial.h"
#include "support/arrays.h"

void omission_free(Omission *omission)
{
    g_free(omission->name);
    g_free(omission->reason);
    remedy_clear(&omission->remedy);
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
    [REASON_BROKEN] = "it rests on code that has an error",
};

/* Takes `remedy`. */
static void omit(GPtrArray *omissions, MemberKind kind, const char *name, Location location,
                 const char *reason, Remedy remedy)
{
    omissions_add(omissions, (Omission){.kind = kind,
                                        .outcome = LEFT_OUT,
                                        .name = g_strdup(name),
                                        .reason = g_strdup(reason),
                                        .remedy = remedy,
                                        .location = location});
}

static void omit_template(GPtrArray *omissions, const Skipped *skipped)
{
    bool has_option = skipped->kind == SKIPPED_CLASS || skipped->kind == SKIPPED_METHOD ||
                      skipped->kind == SKIPPED_FUNCTION;
    omissions_add(omissions,
                  (Omission){.kind = MEMBER_TEMPLATE,
                             .outcome = LEFT_OUT,
                             .name = g_strdup(skipped->qualified_name),
                             .reason = g_strdup(
                                 has_option ? "only a template's instances can be bound"
                                            : "it is a template of a constructor or a variable"),
                             .skipped = has_option ? skipped : NULL,
                             .location = skipped->location});
}

static void omit_unmatched(GPtrArray *omissions, MemberKind kind, const Skipped *skipped)
{
    Remedy remedy = {
        remedy_for_namespace_of(skipped->qualified_name),
        .advice =
            g_strdup("check the summary again then, as what it takes or gives is not known yet")};
    omissions_add(omissions, (Omission){.kind = kind,
                                        .outcome = LEFT_OUT,
                                        .name = g_strdup(skipped->qualified_name),
                                        .reason = g_strdup(UNRECORDED),
                                        .remedy = remedy,
                                        .skipped = kind == MEMBER_FUNCTION ? skipped : NULL,
                                        .location = skipped->location});
}

/* A specialization, or a class within a template, comes with the template's instances. */
static bool is_part_of_template(GHashTable *templates, const Skipped *skipped)
{
    if (skipped->reason != REASON_TEMPLATE)
        return false;
    g_autofree char *scope = name_scope(skipped->qualified_name);
    return g_hash_table_contains(templates, scope) ||
           (skipped->kind == SKIPPED_CLASS && strchr(skipped->qualified_name, '<'));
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
        omit_template(omissions, skipped);
    else if (skipped->reason == REASON_BROKEN)
        omit(omissions, MEMBER_CLASS, name, skipped->location, missed_when_skipped[REASON_BROKEN],
             remedy_for_skipped(skipped));
    else
        omit(omissions, MEMBER_CLASS, name, skipped->location, UNRECORDED,
             (Remedy){.options = remedy_option("--class", name)});
}

/* A conversion to a pointer to a function or a member, which is there to be tested. */
static bool is_safe_bool(const Skipped *skipped)
{
    return g_regex_match_simple("::operator .*(\\(\\*\\)|::\\*)", skipped->qualified_name,
                                G_REGEX_RAW, 0);
}

/* As `T value() &&` has in `T &value() &`. */
static bool has_lvalue_twin(const BoundTypes *bound_types, const Skipped *skipped)
{
    g_autofree char *scope = name_scope(skipped->qualified_name);
    const PythonClass *class =
        skipped->reason == REASON_RVALUE ? bound_types_find(bound_types, scope) : NULL;
    const GPtrArray *methods = class ? class->cpp->methods : NULL;
    FOR_EACH (const Function, method, methods)
        if (method->ref_qualifier &&
            g_str_equal(method->name, skipped_member_name(skipped, class->cpp)))
            return true;
    return false;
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
    if (skipped->kind == SKIPPED_CLASS)
        add_skipped_class(omissions, bound_types, skipped);
    else if (skipped->reason == REASON_TEMPLATE)
        omit_template(omissions, skipped);
    else if (skipped->reason == REASON_NOT_MATCHED && bound_types->has_members)
        omit_unmatched(omissions, kinds[skipped->kind], skipped);
    else if (skipped->reason == REASON_MUTABLE && !skipped->variables->len)
        omit(omissions, MEMBER_VARIABLE, name, skipped->location, UNRECORDED,
             (Remedy){.advice = g_strdup("an earlier release wrote it, so extract it again")});
    else if (reason && !is_safe_bool(skipped) && !has_lvalue_twin(bound_types, skipped) &&
             !field_nameless_enum_type(bound_types, skipped))
        omit(omissions, kinds[skipped->kind], name, skipped->location, reason,
             remedy_for_skipped(skipped));
}

static void add_all_skipped(GPtrArray *omissions, const BoundTypes *bound_types,
                            const Record *record)
{
    g_autoptr(GHashTable) templates = string_set_new();
    FOR_EACH (const Skipped, skipped, record->skipped)
        if (skipped->reason == REASON_TEMPLATE)
            string_set_add(templates, skipped->qualified_name);
    FOR_EACH (const Skipped, skipped, record->skipped)
        if (!is_part_of_template(templates, skipped))
            add_skipped(omissions, bound_types, skipped);
}

static Remedy remedy_for_undefined(const BoundTypes *bound_types, const Class *class)
{
    if (!class_lacks_type_information(bound_types, class))
        return NO_REMEDY;
    return (Remedy){.advice = g_strdup(TYPE_INFORMATION_ADVICE)};
}

GPtrArray *omissions_new(const BoundTypes *bound_types)
{
    GPtrArray *omissions = ARRAY_OF(omission_free);
    FOR_EACH (const Class, class, bound_types->excluded)
        omit(omissions, MEMBER_CLASS, class->qualified_name, class->location, EXCLUDED, NO_REMEDY);
    FOR_EACH (const Class, class, bound_types->undefined)
        omit(omissions, MEMBER_CLASS, class->qualified_name, class->location,
             trial_reason(TRIAL_UNDEFINED), remedy_for_undefined(bound_types, class));
    FOR_EACH (const Record, record, bound_types->catalog->inventory->document->records)
        add_all_skipped(omissions, bound_types, record);
    return omissions;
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

/* NULL if there is nothing to say. */
static char *hint_for(const Omission *omission)
{
    const Remedy *remedy = &omission->remedy;
    if (!remedy->advice && g_str_equal(omission->reason, trial_reason(TRIAL_UNDEFINED)))
        return g_strdup("add the --library or the header that defines it, if there is one");
    if (!remedy->options)
        return g_strdup(remedy->advice);
    return g_strconcat(remedy->options,
                       g_str_equal(omission->outcome, MAY_LEAK) ? " would have Python delete it"
                                                                : " would bring it in",
                       remedy->advice ? HINT_BREAK : NULL, remedy->advice, NULL);
}

/* Each answer may raise further questions. Only --verbose tells of templates. */
static void try_remedies(const PythonModule *module, const GPtrArray *omissions, bool verbose)
{
    do {
        FOR_EACH (Omission, omission, omissions)
            if (omission->skipped && omission->kind == MEMBER_FUNCTION)
                prospect_check(module, omission);
            else if (omission->skipped && verbose)
                instance_propose(module, omission);
    } while (trial_run_for_hints(module->bound_types->options.trial));
}

void omissions_report(const GPtrArray *omissions, const PythonModule *module, bool verbose,
                      GPtrArray *diagnostics)
{
    try_remedies(module, omissions, verbose);
    FOR_EACH (const Omission, omission, omissions) {
        if (!omission->is_warning && !verbose)
            continue;
        char *hint = hint_for(omission);
        bool is_final = !hint && verbose && g_str_equal(omission->outcome, LEFT_OUT) &&
                        !g_str_equal(omission->reason, EXCLUDED);
        Diagnostic *diagnostic =
            diagnostic_new(omission->is_warning ? SEVERITY_WARNING : SEVERITY_NOTE,
                           omission->location, "%s %s: %s%s", omission->name, omission->outcome,
                           omission->reason, is_final ? "; no option or rule changes that" : "");
        diagnostic->hint = hint;
        g_ptr_array_add(diagnostics, diagnostic);
    }
    report_idle_options(module, diagnostics);
}
