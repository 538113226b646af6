#include "analysis/audit/checks.h"

#include "analysis/audit/params.h"
#include "analysis/duplicates.h"
#include "analysis/outline.h"
#include "model/naming.h"
#include "python/spelling.h"
#include "support/arrays.h"

static void check_headers(const Inventory *inventory, GPtrArray *findings)
{
    FOR_EACH (const Record, record, inventory->document->records) {
        const HeaderError *first = record->errors->len ? record->errors->pdata[0] : NULL;
        if (first)
            findings_add(findings, RULE_FAILED_HEADER, record->filename,
                         (Place){.location = first->location}, "%s", first->message);
    }
}

/* The classes and functions that one exception matches. */
typedef struct {
    bool needed;            /* one of them would be an op without it */
    const Skipped *example; /* the first that would not */
} Matches;

/* `skipped` is NULL for an op. Returns whether any exception matches. */
static bool note_matches(GHashTable *matches_of, const Exceptions *exceptions, const char *name,
                         const GPtrArray *inline_namespaces, const Skipped *skipped)
{
    g_autoptr(GPtrArray) entries = exceptions_matching(exceptions, name, inline_namespaces);
    FOR_EACH (Exception, entry, entries) {
        if (!g_hash_table_contains(matches_of, entry))
            g_hash_table_insert(matches_of, entry, g_new0(Matches, 1));
        Matches *matches = g_hash_table_lookup(matches_of, entry);
        if (!skipped || !skipped_regardless(skipped))
            matches->needed = true;
        else if (!matches->example)
            matches->example = skipped;
    }
    return entries->len > 0;
}

static void report_unneeded(GPtrArray *findings, const char *subject, Place place,
                            const Skipped *skipped)
{
    findings_add(findings, RULE_UNNEEDED_EXCEPTION, subject, place, "%s needs no exception: %s",
                 !g_str_equal(subject, skipped->qualified_name) ? skipped->qualified_name
                 : skipped->kind == SKIPPED_CLASS               ? "the class"
                                                                : "the function",
                 reason_explanation(skipped_regardless(skipped)));
}

static void check_exceptions(const Inventory *inventory, const Exceptions *exceptions,
                             GPtrArray *findings)
{
    g_autoptr(GHashTable) matches_of = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    FOR_EACH (const Op, op, inventory->ops)
        note_matches(matches_of, exceptions, op->qualified_name, op->inline_namespaces, NULL);
    g_autoptr(GPtrArray) passed_over = g_ptr_array_copy(inventory->skipped_classes, NULL, NULL);
    FOR_EACH (Skipped, skipped, inventory->skipped_others)
        if (skipped->kind == SKIPPED_FUNCTION)
            g_ptr_array_add(passed_over, skipped);
    FOR_EACH (const Skipped, skipped, passed_over) {
        const char *name = skipped->qualified_name;
        g_autoptr(GPtrArray) around = inventory_inline_namespaces(inventory, name);
        bool matched = note_matches(matches_of, exceptions, name, around, skipped);
        /* The document was extracted with another list, but says enough by itself. */
        if (!matched && skipped->reason == REASON_EXCEPTION && skipped->otherwise)
            report_unneeded(findings, skipped->qualified_name, place_of_skipped(skipped), skipped);
    }
    /* The built-in list is about one library, and this may be another. */
    if (!exceptions->file && g_hash_table_size(matches_of) == 0)
        return;
    FOR_EACH (const Exception, entry, exceptions->entries) {
        const Matches *matches = g_hash_table_lookup(matches_of, entry);
        Place line = {.location = {.file = exceptions->file ? exceptions->file : "<built-in>",
                                   .line = entry->line}};
        if (!matches)
            findings_add(findings, RULE_UNMATCHED_EXCEPTION, entry->pattern, line,
                         "this exception matches no class");
        else if (!matches->needed)
            report_unneeded(findings, entry->pattern,
                            exceptions->file ? line : place_of_skipped(matches->example),
                            matches->example);
    }
}

static void check_abstract_classes(const Inventory *inventory, GPtrArray *findings)
{
    g_autoptr(GHashTable) subclassed = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Class, op, inventory->op_classes) {
        FOR_EACH (const Base, base, op->bases)
            g_hash_table_add(subclassed, base->name);
        FOR_EACH (const Ancestor, ancestor, op->ancestors)
            g_hash_table_add(subclassed, ancestor->name);
    }
    FOR_EACH (const Skipped, skipped, inventory->skipped_classes)
        FOR_EACH (const Ancestor, ancestor, skipped->ancestors)
            g_hash_table_add(subclassed, ancestor->name);

    FOR_EACH (const Skipped, skipped, inventory->skipped_classes)
        if (skipped_regardless(skipped) == REASON_ABSTRACT && skipped->abstract_by_inheritance &&
            skipped->public_constructors &&
            !g_hash_table_contains(subclassed, skipped->qualified_name))
            findings_add(findings, RULE_ACCIDENTALLY_ABSTRACT, skipped->qualified_name,
                         place_of_skipped(skipped),
                         "abstract only by inheritance, with public constructors and no subclass");
}

static void check_factory(const Class *op, GPtrArray *findings)
{
    const Function *factory = class_find_factory(op);
    g_autoptr(GPtrArray) constructors = outline_functions(op, ROLE_CONSTRUCTOR);
    const Function *only = constructors->len == 1 ? constructors->pdata[0] : NULL;
    if (factory && only && only->kind == FUNCTION_IMPLICIT)
        findings_add(
            findings, RULE_IMPLICIT_CONSTRUCTOR, op->qualified_name, place_of_op(op),
            "the implicit %s() gives an empty shell, which the factory %s() has not set up",
            op->name, factory->name);
}

static Place place_of(const Op *op)
{
    return (Place){op->location, .word = op->name};
}

/* Ops that inherit a constructor, or are instances of one template, share its arguments. An op's
 * builders are often generated from one description. One edit mends all, so there is one finding.
 */
static bool is_news(GHashTable *seen, const Function *maker, const Variable *argument)
{
    const Location *at = &argument->location;
    const char *name = argument_effective_name(argument);
    if (maker->role == ROLE_BUILDER)
        return g_hash_table_add(seen, g_strconcat(maker->qualified_name, " ", name, NULL));
    return !at->line ||
           g_hash_table_add(seen, g_strdup_printf("%s:%d:%d %s", at->file, at->line, at->column,
                                                  *argument->arg_name ? name : ""));
}

static void check_argument_names(const Op *op, const Function *maker, GHashTable *seen,
                                 GPtrArray *findings)
{
    for (guint i = maker_context_count(maker); i < maker->args->len; i++) {
        const Variable *argument = maker->args->pdata[i];
        const char *name = argument_effective_name(argument);
        /* A null pointer only chooses the overload, as in a handle's constructor. */
        bool is_unnamed =
            !*argument->arg_name &&
            !g_str_equal(type_value_text(argument->canonical_type), "decltype(nullptr)");
        if ((!is_unnamed && !python_is_keyword(name)) || !is_news(seen, maker, argument))
            continue;
        Place place =
            argument->location.line
                ? (Place){argument->location, .word = *argument->name ? argument->name : NULL}
                : place_of(op);
        if (is_unnamed)
            findings_add(findings, RULE_UNNAMED_ARGUMENT, op->qualified_name, place,
                         "the unnamed '%s' is called '%s' in Python", argument->type->spelling,
                         name);
        if (python_is_keyword(name))
            findings_add(findings, RULE_KEYWORD_ARGUMENT, op->qualified_name, place,
                         "%s '%s' is a Python keyword",
                         maker->role == ROLE_FIELDS ? "field" : "argument", name);
    }
}

static int compare_rules(gconstpointer a, gconstpointer b)
{
    return (int)((*(Finding *const *)a)->rule - (*(Finding *const *)b)->rule);
}

GPtrArray *audit_check(const Inventory *inventory, const Exceptions *exceptions)
{
    GPtrArray *findings = findings_new();
    check_headers(inventory, findings);
    g_autoptr(GHashTable) seen = string_set_new();
    FOR_EACH (const Op, op, inventory->ops) {
        FOR_EACH (const Function, maker, op->makers)
            check_argument_names(op, maker, seen, findings);
        if (op->class)
            check_factory(op->class, findings);
    }
    /* A minimal document has no scopes, skipped classes or comments to judge by. */
    if (!inventory->minimal) {
        duplicates_find(inventory, findings);
        check_exceptions(inventory, exceptions, findings);
        check_abstract_classes(inventory, findings);
        params_check(inventory, findings);
        FOR_EACH (const Op, op, inventory->ops)
            if (!*op->doc)
                findings_add(findings, RULE_UNDOCUMENTED_OP, op->qualified_name, place_of(op),
                             "no documentation comment");
    }
    g_ptr_array_sort(findings, compare_rules); /* a stable sort */
    return findings;
}
