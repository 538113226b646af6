/* Works out which parts of a survey's order matter. */
#pragma once

#include "sharing/survey.h"

/* Adds the constraints between the survey's own segments, and between those and its parents'. */
void constraints_derive(Survey *survey);
