/* Everything that audit, diff and lint can report. The one table in rules.c feeds the text reports,
 * SARIF and --help, and a test holds the manual to it. */
#pragma once

#include "model/diagnostic.h"

typedef enum {
    RULE_FAILED_HEADER,
    RULE_DUPLICATE_DEFINITION,
    RULE_UNMATCHED_EXCEPTION,
    RULE_UNNEEDED_EXCEPTION,
    RULE_ACCIDENTALLY_ABSTRACT,
    RULE_IMPLICIT_CONSTRUCTOR,
    RULE_KEYWORD_ARGUMENT,
    RULE_UNNAMED_ARGUMENT,
    RULE_UNMATCHED_PARAM,
    RULE_UNDOCUMENTED_OP,

    RULE_OP_ADDED,
    RULE_OP_REMOVED,
    RULE_OP_RENAMED,
    RULE_OP_MOVED,
    RULE_CLASS_REMOVED,
    RULE_ALIAS_REMOVED,
    RULE_ALIAS_RETARGETED,
    RULE_BASE_CHANGED,
    RULE_CONSTRUCTOR_ADDED,
    RULE_CONSTRUCTOR_REMOVED,
    RULE_ARGUMENT_ADDED,
    RULE_ARGUMENT_REMOVED,
    RULE_ARGUMENT_RENAMED,
    RULE_ARGUMENTS_REORDERED,
    RULE_TYPE_CHANGED,
    RULE_TYPE_NARROWED,
    RULE_DEFAULT_ADDED,
    RULE_DEFAULT_REMOVED,
    RULE_DEFAULT_CHANGED,
    RULE_ENUM_CHANGED,
    RULE_METHOD_ADDED,
    RULE_METHOD_REMOVED,
    RULE_METHOD_CHANGED,
    RULE_FUNCTION_ADDED,
    RULE_FUNCTION_REMOVED,
    RULE_FUNCTION_CHANGED,
    RULE_CONSTANT_ADDED,
    RULE_CONSTANT_REMOVED,
    RULE_CONSTANT_CHANGED,
    RULE_FIELD_ADDED,
    RULE_FIELD_REMOVED,
    RULE_FIELD_CHANGED,
    RULE_FIELDS_REORDERED,
    RULE_CALL_BROKEN,
    RULE_CALL_REDIRECTED,
    RULE_LITERAL_CALL_BROKEN,
    RULE_TEMPORARY_CALL_BROKEN,
    RULE_DESIGNATORS_BROKEN,
    RULE_BIT_FIELD_NARROWED,
    RULE_NAME_HIDDEN,
    RULE_SPECIAL_MEMBER_REMOVED,
    RULE_TEMPLATE_CHANGED,
    RULE_OVERRIDE_BROKEN,
    RULE_PURE_VIRTUAL_ADDED,
    RULE_FINAL_ADDED,
    RULE_PROTECTED_CHANGED,
    RULE_HEADER_CHANGED,
    RULE_BINDING_REMOVED,
    RULE_DEPRECATED,
    RULE_STALE_ACCEPTANCE,
    RULE_UNEXPLAINED_ACCEPTANCE,

    RULE_UNREGISTERED_OP,
    RULE_OUTDATED_ENTRY,
    RULE_UNRECORDED_RENAME,
    RULE_UNRECORDED_REMOVAL,
    RULE_AMBIGUOUS_RENAME,

    RULE_COUNT,
} RuleId;

/* The commands that report a rule. */
typedef enum {
    FOR_AUDIT = 1 << 0,
    FOR_DIFF = 1 << 1,
    FOR_LINT = 1 << 2,
} RuleSet;

typedef struct {
    const char *id;
    RuleSet sets;
    Severity severity; /* the usual one: a change's own follows from whom it breaks */
    const char *message;
    const char *help;
} Rule;

extern const Rule rules[RULE_COUNT];

/* The rules of one command, in the table's order. */
GPtrArray *rules_for(RuleSet set);

/* The command's rule of this id, or NULL. */
const Rule *rule_find(RuleSet set, const char *id);

/* Appends the part of --help that lists them. */
void rules_describe(GString *out, RuleSet set);
