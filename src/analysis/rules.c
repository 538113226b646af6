#include "analysis/rules.h"

#include "support/arrays.h"

/* clang-format off */
const Rule rules[RULE_COUNT] = {
    [RULE_FAILED_HEADER] = {"failed-header", FOR_AUDIT, SEVERITY_ERROR,
        "A header did not parse, so its classes are missing",
        "Fix the header and extract again."},
    [RULE_DUPLICATE_DEFINITION] = {"duplicate-definition", FOR_AUDIT | FOR_LINT, SEVERITY_ERROR,
        "One name has two different definitions",
        "Rename one of the classes, or leave one of the headers out."},
    [RULE_UNMATCHED_EXCEPTION] = {"unmatched-exception", FOR_AUDIT, SEVERITY_WARNING,
        "An exception matches no class",
        "Correct or delete the line, unless its header was left out of this run."},
    [RULE_UNNEEDED_EXCEPTION] = {"unneeded-exception", FOR_AUDIT, SEVERITY_WARNING,
        "An exception hides only classes that are skipped anyway",
        "Delete the line."},
    [RULE_ACCIDENTALLY_ABSTRACT] = {"accidentally-abstract", FOR_AUDIT, SEVERITY_WARNING,
        "A class has public constructors and no subclass, yet inherits a pure virtual function",
        "Override the function, or make the constructors protected."},
    [RULE_IMPLICIT_CONSTRUCTOR] = {"implicit-constructor", FOR_AUDIT, SEVERITY_WARNING,
        "An op has only an implicit constructor beside its static factory",
        "Declare the constructor protected, so that no caller gets an empty shell."},
    [RULE_KEYWORD_ARGUMENT] = {"keyword-argument", FOR_AUDIT, SEVERITY_WARNING,
        "An argument's name is a Python keyword",
        "Rename the argument, so that Python callers can pass it by that name."},
    [RULE_UNNAMED_ARGUMENT] = {"unnamed-argument", FOR_AUDIT, SEVERITY_WARNING,
        "An argument's Python name is invented from its type",
        "Name it in the header, or give its type a name with --arg-name."},
    [RULE_UNDOCUMENTED_OP] = {"undocumented-op", FOR_AUDIT, SEVERITY_NOTE,
        "An op has no documentation comment",
        "Write a /// comment above it, or take plain comments with --all-comments."},

    [RULE_OP_ADDED] = {"op-added", FOR_DIFF, SEVERITY_NOTE,
        "An op is new",
        "Breaks nothing."},
    [RULE_OP_REMOVED] = {"op-removed", FOR_DIFF, SEVERITY_ERROR,
        "An op is gone",
        "Breaks C++ and Python; only Python if the class has become an exception."},
    [RULE_OP_RENAMED] = {"op-renamed", FOR_DIFF, SEVERITY_ERROR,
        "One op is gone, and one with its bare name or its signatures is new",
        "Breaks C++ and Python."},
    [RULE_OP_MOVED] = {"op-moved", FOR_DIFF, SEVERITY_ERROR,
        "A class has moved, and C++ still knows it by its old name",
        "Breaks Python if its old path in the module is gone."},
    [RULE_CLASS_REMOVED] = {"class-removed", FOR_DIFF, SEVERITY_ERROR,
        "A recorded class that is no op is gone",
        "Breaks C++ and Python; only Python if it is merely not recorded."},
    [RULE_ALIAS_REMOVED] = {"alias-removed", FOR_DIFF, SEVERITY_ERROR,
        "An alias is gone",
        "Breaks C++, and Python if it was bound."},
    [RULE_ALIAS_RETARGETED] = {"alias-retargeted", FOR_DIFF, SEVERITY_ERROR,
        "An alias stands for another type",
        "Breaks C++, and Python if it was bound, even where the uses still compile."},
    [RULE_BASE_CHANGED] = {"base-changed", FOR_DIFF, SEVERITY_ERROR,
        "An op's public bases differ",
        "Breaks C++ and Python, unless each old ancestor is still an ancestor."},
    [RULE_CONSTRUCTOR_ADDED] = {"constructor-added", FOR_DIFF, SEVERITY_NOTE,
        "A constructor is new",
        "Breaks C++ if a call with the old argument types now fits two constructors."},
    [RULE_CONSTRUCTOR_REMOVED] = {"constructor-removed", FOR_DIFF, SEVERITY_ERROR,
        "A constructor is gone, or has become explicit",
        "Breaks the callers that no other constructor serves; explicit breaks only C++."},
    [RULE_ARGUMENT_ADDED] = {"argument-added", FOR_DIFF, SEVERITY_ERROR,
        "An argument is new",
        "Breaks C++ and Python, unless it has a default and follows the old arguments."},
    [RULE_ARGUMENT_REMOVED] = {"argument-removed", FOR_DIFF, SEVERITY_ERROR,
        "An argument is gone",
        "Breaks C++ and Python."},
    [RULE_ARGUMENT_RENAMED] = {"argument-renamed", FOR_DIFF, SEVERITY_ERROR,
        "An argument has another name",
        "Breaks Python, whose callers may pass it by keyword."},
    [RULE_ARGUMENTS_REORDERED] = {"arguments-reordered", FOR_DIFF, SEVERITY_ERROR,
        "Arguments have other positions",
        "Breaks C++ and Python, even where the calls still compile."},
    [RULE_TYPE_CHANGED] = {"type-changed", FOR_DIFF, SEVERITY_ERROR,
        "An argument's type differs",
        "Breaks the callers whose values the new type does not take."},
    [RULE_TYPE_NARROWED] = {"type-narrowed", FOR_DIFF, SEVERITY_ERROR,
        "A call compiles, but may lose values",
        "Breaks C++ and Python."},
    [RULE_DEFAULT_ADDED] = {"default-added", FOR_DIFF, SEVERITY_NOTE,
        "An argument or a field has gained a default",
        "Breaks C++ if leaving it out now fits two constructors."},
    [RULE_DEFAULT_REMOVED] = {"default-removed", FOR_DIFF, SEVERITY_ERROR,
        "An argument or a field has lost its default",
        "Breaks the callers that no other constructor serves."},
    [RULE_DEFAULT_CHANGED] = {"default-changed", FOR_DIFF, SEVERITY_ERROR,
        "An argument's or a field's default differs",
        "Another value breaks C++ and Python, and a respelling nothing."},
    [RULE_ENUM_CHANGED] = {"enum-changed", FOR_DIFF, SEVERITY_ERROR,
        "An enum that an argument or a member uses differs",
        "Breaks the callers that name an enumerator which is gone, or is now in another scope."},
    [RULE_METHOD_ADDED] = {"method-added", FOR_DIFF, SEVERITY_NOTE,
        "A method is new",
        "Breaks C++ if an old call now fits two methods."},
    [RULE_METHOD_REMOVED] = {"method-removed", FOR_DIFF, SEVERITY_ERROR,
        "A method is gone",
        "Breaks the callers that no other overload or base serves."},
    [RULE_METHOD_CHANGED] = {"method-changed", FOR_DIFF, SEVERITY_ERROR,
        "A method has another result, or is no longer const, static or implicit",
        "Breaks the callers that relied on it."},
    [RULE_FIELD_ADDED] = {"field-added", FOR_DIFF, SEVERITY_NOTE,
        "A field is new",
        "Breaks nothing."},
    [RULE_FIELD_REMOVED] = {"field-removed", FOR_DIFF, SEVERITY_ERROR,
        "A field is gone",
        "Breaks C++ and Python, unless a base has it."},
    [RULE_FIELD_CHANGED] = {"field-changed", FOR_DIFF, SEVERITY_ERROR,
        "A field has another type, or has become const or is no longer static",
        "Breaks the callers that read or write it as before."},
    [RULE_FIELDS_REORDERED] = {"fields-reordered", FOR_DIFF, SEVERITY_ERROR,
        "A plain struct's fields have other positions",
        "Breaks C++, whose callers may list their values in braces."},
    [RULE_CALL_BROKEN] = {"call-broken", FOR_DIFF, SEVERITY_ERROR,
        "An old call does not compile, and no other change says why",
        "Breaks C++. Only --against can tell."},
    [RULE_BINDING_REMOVED] = {"binding-removed", FOR_DIFF, SEVERITY_ERROR,
        "Something that C++ still has is no longer bound",
        "Breaks Python."},
    [RULE_DEPRECATED] = {"deprecated", FOR_DIFF, SEVERITY_NOTE,
        "A class or a member is newly deprecated",
        "Breaks nothing."},
    [RULE_STALE_ACCEPTANCE] = {"stale-acceptance", FOR_DIFF, SEVERITY_WARNING,
        "An accepted break is not among the changes",
        "Delete the entry, or run with --update-accepted."},
    [RULE_UNEXPLAINED_ACCEPTANCE] = {"unexplained-acceptance", FOR_DIFF, SEVERITY_WARNING,
        "An accepted break's reason is still TODO",
        "Write the reason in the file."},

    [RULE_UNREGISTERED_OP] = {"unregistered-op", FOR_LINT, SEVERITY_ERROR,
        "An op has no id",
        "Run with --update to give it the next one, or its old one."},
    [RULE_OUTDATED_ENTRY] = {"outdated-entry", FOR_LINT, SEVERITY_ERROR,
        "An op's signatures differ from its newest entry",
        "Run with --update to add an entry."},
    [RULE_UNRECORDED_RENAME] = {"unrecorded-rename", FOR_LINT, SEVERITY_ERROR,
        "A registered op has a new name",
        "Run with --update to keep its id, or add --rename OLD= if the two are unrelated."},
    [RULE_UNRECORDED_REMOVAL] = {"unrecorded-removal", FOR_LINT, SEVERITY_ERROR,
        "A registered op is gone",
        "Run with --update to retire its id, or add --rename OLD=NEW if it lives on."},
    [RULE_AMBIGUOUS_RENAME] = {"ambiguous-rename", FOR_LINT, SEVERITY_ERROR,
        "Several ops that vanished or appeared share a bare name or signatures",
        "Say which is which with --rename OLD=NEW, or with --rename OLD= for a removal."},
};
/* clang-format on */

GPtrArray *rules_for(RuleSet set)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (const Rule *rule = rules; rule < rules + RULE_COUNT; rule++)
        if (rule->sets & set)
            g_ptr_array_add(chosen, (Rule *)rule);
    return chosen;
}

const Rule *rule_find(RuleSet set, const char *id)
{
    for (const Rule *rule = rules; rule < rules + RULE_COUNT; rule++)
        if (rule->sets & set && g_str_equal(rule->id, id))
            return rule;
    return NULL;
}

void rules_describe(GString *out, RuleSet set)
{
    g_autoptr(GPtrArray) chosen = rules_for(set);
    g_string_append(out, "\nRules:\n");
    FOR_EACH (const Rule, rule, chosen)
        g_string_append_printf(out, "  %s (%s)\n      %s.\n      %s\n", rule->id,
                               severity_names[rule->severity], rule->message, rule->help);
}
