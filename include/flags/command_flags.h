/* Sorts the words of a compile command by what they mean for parsing a header. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Arrays of strings, with absolute paths. */
typedef struct {
    GPtrArray *compiler;     /* the words that run it, less any launcher such as ccache */
    GPtrArray *preprocessor; /* folders, macros and forced includes: a flag, then its value */
    GPtrArray *dialect;      /* the language and the target, a word each; libclang may lack some */
    GPtrArray *warnings;     /* those turned off that Clang may count as errors */
    GPtrArray *toolchain;    /* the flags that change the compiler's own folders or macros */
    GPtrArray *ignored;      /* what could change a declaration, but is not passed on */
} CommandFlags;

/* `folder` is where the command runs. */
CommandFlags command_flags_sort(const GPtrArray *words, const char *folder);
void command_flags_clear(CommandFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandFlags, command_flags_clear)

/* Equal for commands that parse alike. */
char *command_flags_meaning(const CommandFlags *flags);

/* Whether a word of `toolchain` could have the compiler run or load a file of the command's
 * choosing, as -B and -specs do. */
bool flag_may_run_code(const char *flag);

/* A copy of some flags, whose relative paths now start at `folder`. */
GPtrArray *flags_rebase(const GPtrArray *words, const char *folder);

/* What -include means by `name`: the file in `folder`, or else one on the search path. */
char *forced_include_path(const char *name, const char *folder);
