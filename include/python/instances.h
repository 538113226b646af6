/* Proposes an instance of a template that a module lacks. */
#pragma once

#include "python/omissions.h"

/* Sets the remedy, from what the trial has so far found out about some likely arguments. */
void instance_propose(const PythonModule *module, Omission *omission);
