/* A compilation database lists sources, so a header borrows the flags of one of them. */
#pragma once

#include "flags/database.h"

typedef struct CommandIndex CommandIndex;

/* Indexes an array of CompileCommand, which must outlive the result. */
CommandIndex *command_index_new(const GPtrArray *commands);
void command_index_free(CommandIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CommandIndex, command_index_free)

/* The best-matching command, by the rule in docs/build-reference.md. */
const CompileCommand *command_for_header(const CommandIndex *index, const char *header);

/* Among the commands of one library, one with the flags that most of its C++ sources have. */
const CompileCommand *command_most_usual(const GPtrArray *commands);
