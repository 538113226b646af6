#include "cli/baseline_check.h"

#include <string.h>

#include "extract/query_batch.h"
#include "model/inventory.h"
#include "model/names.h"
#include "preprocessor/fragments.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/lexer.h"
#include "support/paths.h"
#include "clang/dependencies/interface.h"

static bool fail_for_lack(Export *export, const char *name, const char *file, const char *more,
                          GError **error)
{
    const char *original = export_original(export, file);
    FOR_EACH (const char, submodule, export->tree->lost)
        if (path_is_within(original, submodule))
            return fail(error, FAILURE_FILE,
                        "'%s' is declared in the submodule %s, which lacks its commit of %s\n"
                        "hint: run 'git fetch' there",
                        name, submodule, export->revision);
    return fail(
        error, FAILURE_FILE,
        "'%s' is declared in %s, which %s lacks, so it would be compared with itself" STORED_DOCUMENT_HINT
        "%s",
        name, original, export->revision, more);
}

/* The ops themselves. */

static char *resolve_in_root(const Request *request, const char *file)
{
    g_autofree char *path = path_in(request->selection.root, file);
    return path_resolve(path);
}

static bool check_declared(Export *export, const Request *request, const Op *op, Location location,
                           GError **error)
{
    /* An instance lies in its template's file, which may be another library's. */
    const char *file =
        path_is_fragment(location.file) || !op->class ? location.file : op->record->filename;
    g_autofree char *resolved = resolve_in_root(request, file);
    return export_has(export, resolved) ||
           fail_for_lack(export, op->qualified_name, resolved, "", error);
}

static bool check_ops(Export *export, const Request *request, const Inventory *inventory,
                      GError **error)
{
    FOR_EACH (const Op, op, inventory->ops) {
        if (!check_declared(export, request, op, op->location, error))
            return false;
        FOR_EACH (const Function, overload, op->makers)
            if (!op->class && !check_declared(export, request, op, overload->location, error))
                return false;
    }
    return true;
}

/* What they are built from. */

typedef struct {
    GPtrArray *files;
    GHashTable *names;
    GHashTable *namespaces; /* the outermost ones of what the requested headers declare */
    GPtrArray *parts;       /* InterfacePart */
} Interface;

static void add_declaration(Interface *interface, const Record *record, const char *qualified_name)
{
    Lexer lexer = lexer_start(qualified_name, strlen(qualified_name));
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        g_hash_table_add(interface->names, g_strndup(token.text, token.length));
    string_set_add(interface->names, name_last_part(qualified_name)); /* an operator's */
    if (!record->is_unrequested)
        g_hash_table_add(interface->namespaces, name_outermost_scope(qualified_name));
}

static void add_record(Interface *interface, const Record *record)
{
    FOR_EACH (const Class, op, record->ops)
        add_declaration(interface, record, op->qualified_name);
    FOR_EACH (const Class, class, record->classes)
        add_declaration(interface, record, class->qualified_name);
    FOR_EACH (const Function, function, record->functions)
        add_declaration(interface, record, function->qualified_name);
    FOR_EACH (const Variable, constant, record->constants)
        add_declaration(interface, record, constant->qualified_name);
    FOR_EACH (const Alias, alias, record->aliases)
        add_declaration(interface, record, alias->qualified_name);
    FOR_EACH (const Enum, enumeration, record->enums)
        string_set_add(interface->names, name_last_part(enumeration->qualified_name));
}

static void fill(QueryBatch *batch)
{
    g_array_append_vals(batch->queries, &(GPtrArray *){interface_parts_new()}, 1);
}

static void read_unit(void *data, Parse *parse)
{
    const QueryBatch *batch = data;
    const Interface *interface = batch->spec->data;
    InterfaceSpec spec = {interface->files, interface->names,
                          batch->spec->request->options.with_members};
    interface_find_parts(parse->unit, &spec, g_array_index(batch->queries, GPtrArray *, 0));
}

static bool ask(QueryBatch *batch, MainFile *main_file)
{
    g_auto(Parse) parse = {0};
    ParseSpec spec = {.flags = batch->flag_set->flags, .read = read_unit, .data = batch};
    return parse_main_file(&parse, main_file, &spec);
}

static void conclude(const QueryBatch *batch)
{
    const Interface *interface = batch->spec->data;
    g_ptr_array_extend_and_steal(interface->parts, g_array_index(batch->queries, GPtrArray *, 0));
}

static bool is_in_working_tree(const Export *export, const char *file)
{
    return path_is_within(export_original(export, file), export->repository->top);
}

/* A generated file and one of another library are both missing from the revision. No one sign tells
 * them apart: builds lie outside the tree, libraries are downloaded into it, generated folders are
 * made system ones to silence warnings, and plugins share their host's namespace. */
static bool is_other_library(const Export *export, const Interface *interface,
                             const InterfacePart *part)
{
    g_autofree char *namespace = name_outermost_scope(part->qualified_name);
    bool is_installed =
        g_regex_match_simple("^/usr/(local/)?(include|lib[^/]*)/", part->file, G_REGEX_RAW, 0);
    int signs = (part->is_system || is_installed) + !is_in_working_tree(export, part->file) +
                !g_hash_table_contains(interface->namespaces, namespace);
    return signs >= 2;
}

/* Whether the file may have been found through a folder or a file that the flags name. If not, it
 * is in one of the compiler's own folders. */
static bool is_named_by_flags(GHashTable *named, const char *file)
{
    g_autofree char *holder = g_strdup(file);
    while (!g_hash_table_contains(named, holder))
        if (!path_go_up(&holder))
            return false;
    return true;
}

/* The search takes one more parse, which most libraries can do without. */
static bool needs_search(Export *export, const Request *request, const GPtrArray *files)
{
    g_autoptr(GHashTable) named = string_set_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Header, header, request->headers) {
        const GPtrArray *flags = g_hash_table_add(seen, header->flags) ? header->flags : NULL;
        FOR_EACH (const char, word, flags)
            if (g_path_is_absolute(word))
                g_hash_table_add(named, path_resolve(word));
    }
    FOR_EACH (const char, file, files) {
        g_autofree char *resolved = path_resolve(file);
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR) && !export_has(export, file) &&
            (path_is_within(resolved, export->folder) || is_in_working_tree(export, resolved) ||
             is_named_by_flags(named, resolved)))
            return true;
    }
    return false;
}

bool baseline_check_interface(Export *export, const Request *request, const Document *document,
                              const GPtrArray *files, GError **error)
{
    g_autoptr(Inventory) inventory = inventory_new(document, NULL);
    if (!check_ops(export, request, inventory, error))
        return false;
    if (!needs_search(export, request, files))
        return true;
    g_autoptr(GHashTable) names = string_set_new(), namespaces = string_set_new();
    g_autoptr(GPtrArray) holders = strings_new(), parts = interface_parts_new();
    Interface interface = {holders, names, namespaces, parts};
    FOR_EACH (const Record, record, document->records) {
        g_ptr_array_add(holders, resolve_in_root(request, record->filename));
        add_record(&interface, record);
    }
    FOR_EACH (const char, file, files)
        if (path_is_fragment(file))
            g_ptr_array_add(holders, path_resolve(file));
    QuerySpec spec = {request, sizeof(GPtrArray *), &interface, fill, ask, conclude};
    if (!query_batches_run(&spec, 1, error))
        return false;
    FOR_EACH (const InterfacePart, part, parts) {
        if (is_other_library(export, &interface, part) || export_has(export, part->file))
            continue;
        return fail_for_lack(export, part->qualified_name, part->file,
                             part->is_system ? ""
                                             : "\nhint: if it belongs to another library, give "
                                               "its include folder with -isystem",
                             error);
    }
    return true;
}

bool baseline_check_has_ops(const Document *document, const char *revision, GError **error)
{
    if (document_count_ops(document))
        return true;
    FOR_EACH (const Record, record, document->records)
        FOR_EACH (const Skipped, skipped, record->skipped)
            if ((skipped->reason == REASON_NOT_DERIVED && skipped->ancestors->len) ||
                skipped->reason == REASON_NOT_MATCHED)
                return fail(
                    error, FAILURE_FILE,
                    "%s has no ops in these headers, though it has '%s'\nhint: if a base or "
                    "a namespace was renamed, give --base or --op for the old name too; if "
                    "every op is new, give --allow-empty",
                    revision, skipped->qualified_name);
    return true;
}
