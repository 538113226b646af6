#include "clang/database.h"

#include <clang-c/CXCompilationDatabase.h>
#include <string.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"
#include "clang/cursor.h"
#include "clang/toolchain.h"

static void command_free(CompileCommand *command)
{
    g_free(command->folder);
    g_free(command->source);
    g_ptr_array_unref(command->words);
    g_free(command);
}

static CompileCommand *read_command(CXCompileCommand entry, const char *database_folder)
{
    CompileCommand *command = g_new(CompileCommand, 1);
    g_autofree char *folder = take_bytes(clang_CompileCommand_getDirectory(entry));
    command->folder = path_in(database_folder, folder);
    g_autofree char *name = take_bytes(clang_CompileCommand_getFilename(entry));
    g_autofree char *source = path_in(command->folder, name);
    command->source = path_resolve(source);
    command->words = strings_new();
    for (unsigned i = 0; i < clang_CompileCommand_getNumArgs(entry); i++)
        g_ptr_array_add(command->words, take_bytes(clang_CompileCommand_getArg(entry, i)));
    return command;
}

GPtrArray *database_read(const char *folder, GError **error)
{
    if (!toolchain_start(error))
        return NULL;
    Capture capture = capture_begin();
    CXCompilationDatabase database = clang_CompilationDatabase_fromDirectory(folder, NULL);
    g_autofree char *complaint = capture_end(capture);

    g_autoptr(GPtrArray) commands = ARRAY_OF(command_free);
    CXCompileCommands all = clang_CompilationDatabase_getAllCompileCommands(database);
    for (unsigned i = 0; i < clang_CompileCommands_getSize(all); i++)
        g_ptr_array_add(commands, read_command(clang_CompileCommands_getCommand(all, i), folder));
    clang_CompileCommands_dispose(all);
    clang_CompilationDatabase_dispose(database);

    /* After a syntax error libclang complains, yet returns the entries before it. */
    if (commands->len && !*complaint)
        return g_steal_pointer(&commands);
    const char *label = "json-compilation-database: ";
    const char *cause = strstr(complaint, label);
    g_strchomp(complaint);
    fail(error, FAILURE_FILE, "%s/compile_commands.json: %s", folder,
         cause        ? cause + strlen(label)
         : *complaint ? complaint
                      : "it lists no commands");
    return NULL;
}
