/* The reports that people read. Each is in the file of its name. */
#pragma once

#include "analysis/findings.h"
#include "model/inventory.h"

/* Aligned tables. */
GString *audit_text(const Inventory *inventory, const GPtrArray *findings);

/* One row for each class, member, alias and finding, and for each thing that was skipped. */
GString *audit_csv(const Inventory *inventory, const GPtrArray *findings);

/* One HTML file that loads nothing. `library` is the name for its title, in valid UTF-8. */
GString *audit_page(const Inventory *inventory, const GPtrArray *findings, const char *library);

/* A comment for a pull request. */
GString *diff_markdown(const GPtrArray *changes);

/* Where the files of findings are looked for. */
typedef struct {
    const char *root;
    const char *old_root; /* for removed ops */
} SourceRoots;

/* As a compiler prints diagnostics, with the source line if the file still has it. */
GString *findings_text(const GPtrArray *findings, SourceRoots roots, bool color);

/* The same for changes, with each cause once, and the other ops that it touches in a note. */
GString *diff_text(const GPtrArray *changes, SourceRoots roots, bool color);
