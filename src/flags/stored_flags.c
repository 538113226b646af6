#include "flags/stored_flags.h"

#include <string.h>

#include "flags/command_flags.h"
#include "flags/flag_set.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

static void note_flags(Record *record, const GPtrArray *all, const char *here, bool with_flags)
{
    g_autoptr(GPtrArray) flags = strings_new();
    g_autoptr(GPtrArray) forced = strings_new();
    flags_separate_forced(all, flags, forced);
    FOR_EACH (const char, name, forced)
        g_ptr_array_add(record->forced_includes, forced_include_path(name, here));
    if (with_flags)
        record->flags = flags_rebase(flags, here);
}

void stored_flags_note(Document *document, const GPtrArray *headers, bool with_flags)
{
    g_autofree char *here = path_resolve(".");
    g_autoptr(GHashTable) flags_of = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Header, header, headers)
        g_hash_table_insert(flags_of, header->resolved, header->flags);
    FOR_EACH (Record, record, document->records) {
        const GPtrArray *flags = g_hash_table_lookup(flags_of, record->filename);
        if (flags && !record->is_unrequested)
            note_flags(record, flags, here, with_flags);
    }
}

/* A path is a word of its own, or the rest of a flag such as -I. */
static void make_relative(GPtrArray *words, const char *root)
{
    for (guint i = 0; words && i < words->len; i++) {
        char *word = words->pdata[i];
        size_t start = *word == '-' && !strchr("DU", word[1]) ? strcspn(word, "/") : 0;
        if (word[start] != '/' || (*root && root[1] && !path_shared_depth(word + start, root)))
            continue;
        g_autofree char *resolved = path_resolve(word + start);
        g_autofree char *relative = path_relative(resolved, root);
        text_replace((char **)&words->pdata[i],
                     g_strdup_printf("%.*s%s", (int)start, word, *relative ? relative : "."));
    }
}

void stored_flags_make_relative(Record *record, const char *root)
{
    make_relative(record->flags, root);
    make_relative(record->forced_includes, root);
}

/* A document may come from anyone, so it is trusted no more than a compile command is. */
static GPtrArray *trusted_flags(const GPtrArray *stored, const char *root)
{
    g_autoptr(GPtrArray) command = strings_new();
    strings_add(command, "c++");
    strings_extend(command, stored);
    g_auto(CommandFlags) sorted = command_flags_sort(command, root);
    GPtrArray *flags = strings_copy(sorted.dialect);
    strings_extend(flags, sorted.warnings);
    strings_extend(flags, sorted.preprocessor);
    return flags;
}

GPtrArray *stored_flags_read(const Record *record, const char *root, const GPtrArray *fallback)
{
    GPtrArray *flags = record->flags ? trusted_flags(record->flags, root) : strings_copy(fallback);
    FOR_EACH (const char, name, record->forced_includes) {
        strings_add(flags, "-include");
        g_ptr_array_add(flags, forced_include_path(name, root));
    }
    return flags;
}
