#include "analysis/audit/params.h"

#include <string.h>

#include "support/arrays.h"
#include "support/text.h"
#include "clang/read/doc_comment.h"

/* Of the arguments that have no text, the one that the name may be a slip for, or NULL. */
static const char *likely_argument(const Function *function, const char *name)
{
    FOR_EACH (const Variable, argument, function->args)
        if (*argument->name && !*argument->doc &&
            text_distance(name, argument->name) <= (strlen(name) + 2) / 3)
            return argument->name;
    return NULL;
}

/* A comment is reported once, however many classes inherit or instantiate what it is on. */
static void check_function(const Function *function, const char *subject, GHashTable *seen,
                           GPtrArray *findings)
{
    const Location *at = &function->location;
    const char *callee =
        function->role == ROLE_CONSTRUCTOR ? function->scope->name : function->name;
    g_autoptr(GPtrArray) names = doc_comment_unmatched_names(function);
    FOR_EACH (const char, name, names) {
        if (at->line && !g_hash_table_add(seen, g_strdup_printf("%s:%d:%d %s", at->file, at->line,
                                                                at->column, name)))
            continue;
        const char *likely = likely_argument(function, name);
        g_autofree char *hint = likely ? g_strdup_printf("; did you mean '%s'?", likely) : NULL;
        findings_add(findings, RULE_UNMATCHED_PARAM, subject, (Place){.location = *at},
                     "@param '%s' names no argument of %s()%s", name, callee, hint ? hint : "");
    }
}

static void check_classes(const GPtrArray *classes, bool inherited, GHashTable *seen,
                          GPtrArray *findings)
{
    FOR_EACH (const Class, class, classes) {
        const GPtrArray *lists[] = {class->constructors, class->methods};
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
            FOR_EACH (const Function, function, lists[i])
                if ((function->kind == FUNCTION_INHERITED) == inherited)
                    check_function(function, class->qualified_name, seen, findings);
    }
}

void params_check(const Inventory *inventory, GPtrArray *findings)
{
    g_autoptr(GHashTable) seen = string_set_new();
    /* The class that declares a function goes before those that inherit it. */
    for (int inherited = false; inherited <= true; inherited++) {
        FOR_EACH (const Record, record, inventory->document->records) {
            /* Such a header may be another library's. */
            if (record->is_unrequested)
                continue;
            check_classes(record->ops, inherited, seen, findings);
            check_classes(record->classes, inherited, seen, findings);
        }
    }
    FOR_EACH (const Record, record, inventory->document->records)
        FOR_EACH (const Function, function, record->is_unrequested ? NULL : record->functions)
            check_function(function, function->qualified_name, seen, findings);
}
