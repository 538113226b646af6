/* What the commands share in writing their results. */
#pragma once

#include "cli/console.h"
#include "cli/settings.h"
#include "model/inventory.h"

/* Applies --minimal and --relative-paths to the document, and writes it to --out. */
bool output_document(const Settings *settings, Document *document, const Console *console,
                     GError **error);

/* With --relative-paths, makes each record's filename start at the root. */
void output_apply_relative_paths(const Settings *settings, Document *document);

/* The folder that the locations in a document start at. */
char *output_source_root(const Settings *settings, const Inventory *inventory);

/* How findings name one of the project's own files, wherever in the project the command is run. */
char *output_project_path(const Settings *settings, OptionId format, const char *path);
