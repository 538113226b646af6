/* Writing a document, for the commands that make one. */
#pragma once

#include "cli/arguments.h"
#include "model/model.h"

extern const OptionGroup output_options;

/* Applies --minimal and --relative-paths to the document, and writes it to --out. */
bool output_document(const Arguments *arguments, Document *document, GError **error);
