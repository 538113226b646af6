#include "flags/header_flags.h"

#include "flags/compile_commands.h"
#include "support/arrays.h"

bool header_flags_assign(const GPtrArray *headers, const GPtrArray *own, const char *database,
                         const Observer *observer, GError **error)
{
    g_autoptr(GPtrArray) commands = database ? database_read(database, error) : NULL;
    if (database && !commands)
        return false;
    g_autoptr(CommandIndex) index = commands ? command_index_new(commands) : NULL;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (Header, header, headers) {
        const CompileCommand *command = index ? command_for_header(index, header->resolved) : NULL;
        if (command)
            observer_explain(observer, "%s borrows the flags of %s", header->resolved,
                             command->source);
        g_autoptr(GPtrArray) flags = command ? command_parse_flags(command) : strings_new();
        FOR_EACH (const char, flag, own)
            strings_add(flags, flag);
        g_autofree char *identity = strings_join(flags, "\n");
        GPtrArray *equal = g_hash_table_lookup(known, identity);
        header->flags = g_ptr_array_ref(equal ? equal : flags);
        g_hash_table_replace(known, g_steal_pointer(&identity), header->flags);
    }
    return true;
}
