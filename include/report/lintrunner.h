/* Findings in the protocol of lintrunner: one JSON object a line. */
#pragma once

#include "analysis/findings.h"

/* One message for each finding, with nothing to apply. Their files start at `root`. */
GString *lintrunner_print_findings(const GPtrArray *findings, const char *root);

/* One message that lists the findings and replaces the file at `path`, which settles them all. */
GString *lintrunner_print_patch(const GPtrArray *findings, const char *path,
                                const GString *original, const GString *replacement);
