/* Reads a survey's files for the macros that they change and the names that they mention. */
#pragma once

#include "sharing/survey.h"
#include "clang/outline.h"

/* Adds to the survey's facts, bodies and mentions, in no order. */
void mentions_read(Survey *survey, guint32 visit, const OutlineEntry *entry);

/* The same for the NAME=BODY of a -D flag. */
void mentions_read_definition(Survey *survey, const char *definition);

/* Once all visits are read, adds what the mentioned macros' bodies mention, and sorts. */
void mentions_finish(Survey *survey);

int mention_compare(gconstpointer first, gconstpointer second);
