/* Findings as SARIF 2.1.0, with what GitHub's code scanning asks for. */
#pragma once

#include "analysis/findings.h"

/* The findings' relative paths start at `root`. Those in the result start at the top of its git
 * repository, where code scanning looks for them, or at `root` if it has none. */
GString *sarif_print(const GPtrArray *findings, RuleSet set, const char *root);
