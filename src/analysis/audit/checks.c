#include "analysis/audit/checks.h"

#include "analysis/duplicates.h"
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

/* The classes that one exception matches. */
typedef struct {
    bool needed;            /* one of them would be an op without it */
    const Skipped *example; /* the first that would not */
} Matches;

/* `skipped` is NULL for an op. Returns whether any exception matches. */
static bool note_matches(GHashTable *matches_of, const Exceptions *exceptions, const char *name,
                         const Skipped *skipped)
{
    g_autoptr(GPtrArray) entries = exceptions_matching(exceptions, name, NULL);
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
                 g_str_equal(subject, skipped->qualified_name) ? "the class"
                                                               : skipped->qualified_name,
                 reason_explanation(skipped_regardless(skipped)));
}

static void check_exceptions(const Inventory *inventory, const Exceptions *exceptions,
                             GPtrArray *findings)
{
    g_autoptr(GHashTable) matches_of = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    FOR_EACH (const Class, op, inventory->op_classes)
        note_matches(matches_of, exceptions, op->qualified_name, NULL);
    FOR_EACH (const Skipped, skipped, inventory->skipped_classes) {
        bool matched = note_matches(matches_of, exceptions, skipped->qualified_name, skipped);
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
    const Function *only = op->constructors->len == 1 ? op->constructors->pdata[0] : NULL;
    if (factory && only && only->kind == FUNCTION_IMPLICIT)
        findings_add(
            findings, RULE_IMPLICIT_CONSTRUCTOR, op->qualified_name, place_of_op(op),
            "the implicit %s() gives an empty shell, which the factory %s() has not set up",
            op->name, factory->name);
}

static void check_argument_names(const Class *op, const Function *maker, GPtrArray *findings)
{
    FOR_EACH (const Variable, argument, maker->args) {
        const char *name = argument_effective_name(argument);
        if (!*argument->arg_name)
            findings_add(findings, RULE_UNNAMED_ARGUMENT, op->qualified_name,
                         place_of_argument(op, argument),
                         "the unnamed '%s' is called '%s' in Python", argument->type->spelling,
                         name);
        if (python_is_keyword(name))
            findings_add(findings, RULE_KEYWORD_ARGUMENT, op->qualified_name,
                         place_of_argument(op, argument), "argument '%s' is a Python keyword",
                         name);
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
    FOR_EACH (const Class, op, inventory->op_classes) {
        g_autoptr(GPtrArray) makers = class_makers(op);
        FOR_EACH (const Function, maker, makers)
            check_argument_names(op, maker, findings);
        check_factory(op, findings);
    }
    /* A minimal document has no scopes, skipped classes or comments to judge by. */
    if (!inventory->minimal) {
        duplicates_find(inventory, findings);
        check_exceptions(inventory, exceptions, findings);
        check_abstract_classes(inventory, findings);
        FOR_EACH (const Class, op, inventory->op_classes)
            if (!*op->doc)
                findings_add(findings, RULE_UNDOCUMENTED_OP, op->qualified_name, place_of_op(op),
                             "no documentation comment");
    }
    g_ptr_array_sort(findings, compare_rules); /* a stable sort */
    return findings;
}
