#include "python/omissions.h"

#include <string.h>

#include "model/diagnostic.h"
#include "model/names.h"
#include "support/arrays.h"
#include "support/text.h"

enum {
    REMEDIES_SHOWN = 3,
};

static void omission_free(Omission *omission)
{
    g_free(omission->name);
    g_free(omission->reason);
    g_free(omission->remedy);
    g_free(omission);
}

void omissions_add(GPtrArray *omissions, Omission omission)
{
    g_ptr_array_add(omissions, g_memdup2(&omission, sizeof omission));
}

/* Nobody misses the others, such as a copy constructor or a deleted function. */
static const char *const missed_when_skipped[REASON_COUNT] = {
    [REASON_TEMPLATE] = "it is a template",
    [REASON_INACCESSIBLE] = "it names a private type",
    [REASON_RVALUE] = "it can be called only on a temporary",
    [REASON_UNCALLABLE] = "C++ refuses a call to it",
    [REASON_INCOMPLETE] = "it passes by value a class that its header only declares",
    [REASON_BROKEN] = "it rests on code that has an error",
};

static void add_skipped(GPtrArray *omissions, const Skipped *skipped)
{
    static const MemberKind kinds[] = {[SKIPPED_CONSTRUCTOR] = MEMBER_CONSTRUCTOR,
                                       [SKIPPED_METHOD] = MEMBER_METHOD,
                                       [SKIPPED_FIELD] = MEMBER_FIELD};
    const char *reason = missed_when_skipped[skipped->reason];
    if (reason && skipped->kind != SKIPPED_CLASS && skipped->kind < G_N_ELEMENTS(kinds))
        omissions_add(omissions, (Omission){.kind = kinds[skipped->kind],
                                            .outcome = LEFT_OUT,
                                            .name = g_strdup(skipped->qualified_name),
                                            .reason = g_strdup(reason),
                                            .location = skipped->location});
}

GPtrArray *omissions_new(const BoundTypes *bound_types)
{
    GPtrArray *omissions = ARRAY_OF(omission_free);
    FOR_EACH (const Class, class, bound_types->excluded)
        omissions_add(omissions, (Omission){.kind = MEMBER_CLASS,
                                            .outcome = LEFT_OUT,
                                            .name = g_strdup(class->qualified_name),
                                            .reason = g_strdup(EXCLUDED),
                                            .location = class->location});
    FOR_EACH (const Record, record, bound_types->catalog->inventory->document->records)
        FOR_EACH (const Skipped, skipped, record->skipped)
            add_skipped(omissions, skipped);
    return omissions;
}

/* Remedies */

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void add_option(GPtrArray *options, const char *option, const char *value)
{
    g_autofree char *quoted = strpbrk(value, "<( ") ? g_shell_quote(value) : g_strdup(value);
    g_autofree char *text = g_strdup_printf("%s %s", option, quoted);
    if (!strings_contain(options, text))
        strings_add(options, text);
}

/* Returns whether options can bring the class in. */
static bool add_options_for(const PythonModule *module, const char *name, GPtrArray *options)
{
    if (name_is_within(name, "std") || g_str_has_prefix(name, "__") ||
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
        if (!g_hash_table_contains(bound_types->used_globs, glob))
            warn(diagnostics, "--python-exclude", glob, "matches nothing");
    FOR_EACH (const Holder, holder, bound_types->holders)
        if (!holder->record && holder != bound_types->holders->pdata[0])
            warn(diagnostics, "--holder", holder->name,
                 "is in no signature; give the template's own qualified name, not an alias");
    bool is_inhabited = false;
    FOR_EACH (const PythonClass, class, bound_types->classes)
        is_inhabited |= name_is_within(class->cpp->qualified_name, module->cpp_namespace);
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

/* The summary */

static void count_recorded(const BoundTypes *bound_types, guint *counts)
{
    counts[MEMBER_CLASS] = bound_types->classes->len + bound_types->excluded->len;
    FOR_EACH (const PythonClass, class, bound_types->classes) {
        const Class *cpp = class->cpp;
        counts[MEMBER_CONSTRUCTOR] += cpp->constructors->len;
        counts[MEMBER_METHOD] += cpp->methods ? cpp->methods->len : 0;
        counts[MEMBER_FIELD] += cpp->fields ? cpp->fields->len : 0;
    }
    g_autoptr(GPtrArray) skipped = omissions_new(bound_types);
    FOR_EACH (const Omission, omission, skipped)
        counts[omission->kind] += omission->kind != MEMBER_CLASS;
}

static int compare_by_count(gconstpointer a, gconstpointer b, gpointer counts)
{
    int order = GPOINTER_TO_INT(g_hash_table_lookup(counts, b)) -
                GPOINTER_TO_INT(g_hash_table_lookup(counts, a));
    return order ? order : strcmp(a, b);
}

static void append_best_remedies(GString *summary, const GPtrArray *omissions)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Omission, omission, omissions)
        if (omission->remedy && g_str_equal(omission->outcome, LEFT_OUT)) {
            int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, omission->remedy));
            g_hash_table_insert(counts, omission->remedy, GINT_TO_POINTER(count + 1));
        }
    g_autoptr(GList) remedies =
        g_list_sort_with_data(g_hash_table_get_keys(counts), compare_by_count, counts);
    const GList *remedy = remedies;
    for (int i = 0; remedy && i < REMEDIES_SHOWN; i++, remedy = remedy->next) {
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, remedy->data));
        g_string_append_printf(summary, "\nhint: %u member%s wait%s for %s", count, plural(count),
                               count == 1 ? "s" : "", (const char *)remedy->data);
    }
}

static void append_doubt(GString *summary, const BoundTypes *bound_types)
{
    guint count = 0;
    FOR_EACH (const PythonClass, class, bound_types->classes) {
        const Class *cpp = class->cpp;
        count += !class->is_op && strchr(cpp->qualified_name, '<') && cpp->methods &&
                 cpp->methods->len && !strings_contain(cpp->traits, TRAIT_INSTANTIATED);
    }
    if (count)
        g_string_append_printf(summary,
                               "\nhint: the methods of %u template instance%s are untried; if one "
                               "doesn't compile, extract with --instantiate",
                               count, plural(count));
}

static void add_count(GPtrArray *counts, guint count, const char *noun)
{
    if (count)
        g_ptr_array_add(counts, g_strdup_printf("%u %s%s", count, noun, plural(count)));
}

/* NULL if there is nothing of the kind. */
static char *describe_non_members(const Inventory *inventory)
{
    g_autoptr(GPtrArray) counts = strings_new();
    add_count(counts, inventory->ops->len - inventory->op_classes->len, "function op");
    add_count(counts, inventory->overload_sets->len, "function");
    add_count(counts, inventory->constants->len, "constant");
    g_autofree char *list = strings_join(counts, ", ");
    return counts->len ? g_strconcat("left out, as only classes and enums are bound: ", list, NULL)
                       : NULL;
}

char *omissions_summary(const GPtrArray *omissions, const BoundTypes *bound_types, bool verbose)
{
    static const char *const nouns[] = {"classes", "constructors", "methods", "fields"};
    static const char *const joints[] = {"bound ", ", ", ", ", " and "};
    g_autofree char *non_members = describe_non_members(bound_types->catalog->inventory);
    if (!bound_types->has_members)
        return g_steal_pointer(&non_members);
    guint totals[MEMBER_KIND_COUNT] = {0}, missing[MEMBER_KIND_COUNT] = {0};
    count_recorded(bound_types, totals);
    FOR_EACH (const Omission, omission, omissions)
        missing[omission->kind] += g_str_equal(omission->outcome, LEFT_OUT);
    GString *summary = g_string_new(NULL);
    bool is_whole = true;
    for (int kind = 0; kind < MEMBER_KIND_COUNT; kind++) {
        g_string_append_printf(summary, "%s%u of %u %s", joints[kind], totals[kind] - missing[kind],
                               totals[kind], nouns[kind]);
        is_whole &= !missing[kind];
    }
    g_string_append(summary, is_whole || verbose ? "" : "; --verbose names the rest");
    if (non_members)
        g_string_append_printf(summary, "\n%s", non_members);
    append_best_remedies(summary, omissions);
    append_doubt(summary, bound_types);
    return g_string_free(summary, FALSE);
}
