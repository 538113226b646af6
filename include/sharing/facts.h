/* Fills in what a survey's files declare, define and mention. */
#pragma once

#include "sharing/survey.h"
#include "clang/unit.h"

/* `entries` is the outline that the survey's visits came from, and `errors` the unit's errors. */
void facts_gather(Survey *survey, Unit *unit, const GArray *entries, const GPtrArray *errors);
