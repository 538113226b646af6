/* A header may pass a class by value that it only declares. No caller can use that function with
 * the header alone, so the document skips it, but a Python module can include the definition. */
#pragma once

#include "cli/settings.h"
#include "model/model.h"

/* Takes the document, and returns it with those functions listed. A class that it lacks is looked
 * for in a header of its name, beside the one that needs it. */
Document *document_add_definitions(Document *document, const Settings *settings);
