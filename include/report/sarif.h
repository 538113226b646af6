/* Findings as SARIF 2.1.0, with what GitHub's code scanning asks for. */
#pragma once

#include "analysis/findings.h"

GString *sarif_print(const GPtrArray *findings, RuleSet set);
