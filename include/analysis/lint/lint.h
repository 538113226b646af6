/* Bringing a registry up to date with a document. */
#pragma once

#include "analysis/findings.h"
#include "model/inventory.h"
#include "model/registry.h"

/* Updates `registry` in memory, and returns a finding for each update and for each thing that
 * prevents one. `renames` holds the OLD=NEW strings of --rename, and `path` names the registry. */
GPtrArray *lint_update(Registry *registry, const char *path, const Inventory *inventory,
                       const GPtrArray *renames, GError **error);

/* Whether a finding needs a person's decision. The updated registry must not be written then. */
bool lint_is_blocked(const GPtrArray *findings);
