/* opextract merge: joins documents as if one run had read all their headers. */
#include "cli/command.h"
#include "cli/output.h"
#include "extract/assembly.h"
#include "extract/repeats.h"
#include "format/document.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"

static bool merge_shard(Document *shard, const char *path, GHashTable *repeats, Assembly *assembly,
                        GError **error)
{
    for (guint i = 0; i < shard->records->len; i++) {
        Record *record = shard->records->pdata[i];
        const Record *earlier =
            record->is_unrequested ? NULL : assembly_find(assembly, record->filename);
        if (!earlier) {
            assembly_add(assembly, g_steal_pointer(&shard->records->pdata[i]));
            continue;
        }
        assembly_pool(assembly, record);
        if (!records_agree(earlier, record, repeats))
            return fail(error, FAILURE_FILE,
                        "%s: $[%u]: %s differs from an earlier record of the same header; "
                        "extract all shards from the same sources, with the same options",
                        file_display_name(path), i, record->filename);
    }
    return true;
}

static bool run_merge(const Settings *settings, const Console *console, GError **error)
{
    if (!settings->operands->len)
        return fail(error, FAILURE_USAGE, "merge takes one or more documents");
    g_autoptr(GPtrArray) shards = ARRAY_OF(document_free);
    FOR_EACH (const char, path, settings->operands) {
        Document *shard = document_read(path, error);
        if (!shard)
            return false;
        g_ptr_array_add(shards, shard);
    }
    g_autoptr(GHashTable) repeats = repeats_find(shards);
    g_autoptr(Assembly) assembly = assembly_new();
    for (guint i = 0; i < shards->len; i++)
        if (!merge_shard(shards->pdata[i], settings->operands->pdata[i], repeats, assembly, error))
            return false;
    g_autoptr(Document) merged = assembly_finish(assembly);
    return output_document(settings, merged, console, error);
}

const Command merge_command = {
    .id = COMMAND_MERGE,
    .name = "merge",
    .usage = "DOC... [OPTIONS]",
    .summary = "Join documents into one, in the order given.",
    .may_replace_operand = true,
    .run = run_merge,
};
