/* --disable and --fail-on. */
#pragma once

#include "analysis/findings.h"
#include "cli/command.h"

typedef struct {
    bool disabled[RULE_COUNT], failing[RULE_COUNT];
    Severity least_failing; /* this one, and those above it, become errors */
} RuleChoice;

bool rule_choice_read(RuleChoice *choice, const Settings *settings, const Command *command,
                      RuleSet set, GError **error);

/* Makes errors of the findings that are to fail. */
void rule_choice_promote(const RuleChoice *choice, const GPtrArray *findings);

/* The findings that are not disabled. The array borrows them. */
GPtrArray *rule_choice_filter(const RuleChoice *choice, const GPtrArray *findings);
