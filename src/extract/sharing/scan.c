#include "extract/sharing/scan.h"

#include <glib/gstdio.h>
#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "support/paths.h"
#include "support/text.h"

struct Scanner {
    const FlagSet *flag_set;
    GPtrArray *files;       /* ScannedFile */
    guint read;             /* how many of them have been read */
    GHashTable *by_path;    /* resolved path -> ScannedFile */
    GHashTable *by_attempt; /* a path that an include tried -> ScannedFile, or NULL */
    GHashTable *folders;    /* for resolving paths */
    GHashTable *homes;      /* the folders that hold a requested header, at any depth */
};

static void file_free(ScannedFile *file)
{
    g_free(file->path);
    g_free(file->opened_as);
    g_free(file->name);
    g_ptr_array_unref(file->includes);
    g_ptr_array_unref(file->includers);
    g_free(file);
}

Scanner *scanner_new(const FlagSet *flag_set, const GPtrArray *headers)
{
    Scanner *scanner = g_new(Scanner, 1);
    *scanner = (Scanner){.flag_set = flag_set,
                         .files = ARRAY_OF(file_free),
                         .by_path = g_hash_table_new(g_str_hash, g_str_equal),
                         .by_attempt = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .folders = path_memo_new(),
                         .homes = string_set_new()};
    FOR_EACH (const Header, header, headers) {
        g_autofree char *home = g_strdup(header->resolved);
        while (string_set_add(scanner->homes, home))
            text_replace(&home, g_path_get_dirname(home));
    }
    return scanner;
}

void scanner_free(Scanner *scanner)
{
    g_hash_table_unref(scanner->by_path);
    g_hash_table_unref(scanner->by_attempt);
    g_ptr_array_unref(scanner->files);
    g_hash_table_unref(scanner->folders);
    g_hash_table_unref(scanner->homes);
    g_free(scanner);
}

static ScannedFile *open_file(Scanner *scanner, const char *attempt)
{
    GStatBuf status;
    if (g_stat(attempt, &status) != 0 || S_ISDIR(status.st_mode))
        return NULL;
    g_autofree char *path = path_resolve_memoized(scanner->folders, attempt);
    ScannedFile *file = g_hash_table_lookup(scanner->by_path, path);
    if (file)
        return file;
    file = g_new(ScannedFile, 1);
    *file = (ScannedFile){.path = g_steal_pointer(&path),
                          .opened_as = g_strdup(attempt),
                          .size = (size_t)status.st_size,
                          .includes = g_ptr_array_new(),
                          .includers = g_ptr_array_new()};
    if (!S_ISREG(status.st_mode) && !g_str_equal(file->path, "/dev/null"))
        file->defect = "is a pipe or a device, not a file";
    else if (file->size > (size_t)HEADER_LIMIT_MIB << 20)
        file->defect = "is larger than the limit of " G_STRINGIFY(HEADER_LIMIT_MIB) " MiB";
    g_ptr_array_add(scanner->files, file);
    g_hash_table_insert(scanner->by_path, file->path, file);
    return file;
}

/* Of the libraries in a folder such as /usr/include, only one with requested headers is read. */
static bool is_system_library(Scanner *scanner, const char *folder, const char *name)
{
    g_autofree char *library = g_strdup_printf("%s/%.*s", folder, (int)strcspn(name, "/"), name);
    g_autofree char *resolved = path_resolve_memoized(scanner->folders, library);
    return !flag_set_names_folder(scanner->flag_set, folder) &&
           !g_hash_table_contains(scanner->homes, resolved);
}

static ScannedFile *find_file(Scanner *scanner, const char *name, bool angled, const char *includer)
{
    const SearchPath *search = &scanner->flag_set->search;
    g_autoptr(GPtrArray) attempts = flag_set_search(scanner->flag_set, name, angled, includer);
    for (guint i = 0; i < attempts->len; i++) {
        gpointer known = NULL;
        if (g_hash_table_lookup_extended(scanner->by_attempt, attempts->pdata[i], NULL, &known)) {
            if (known)
                return known;
            continue;
        }
        guint count = scanner->files->len;
        ScannedFile *file = open_file(scanner, attempts->pdata[i]);
        g_hash_table_insert(scanner->by_attempt, g_strdup(attempts->pdata[i]), file);
        /* The last attempts are those in the folders for <name>. */
        guint from_end = attempts->len - i;
        if (scanner->files->len > count && !g_path_is_absolute(name) &&
            from_end <= search->folders->len - search->first_angled) {
            const char *folder = search->folders->pdata[search->folders->len - from_end];
            file->name = g_strdup(name);
            file->is_guarded = file->is_opaque = is_system_library(scanner, folder, name);
        }
        if (file)
            return file;
    }
    return NULL;
}

static void add_include(Scanner *scanner, ScannedFile *file, Token name, bool is_leading)
{
    g_autofree char *written = g_strndup(name.text + 1, name.length - 2);
    ScannedFile *included = find_file(scanner, written, *name.text == '<', file->opened_as);
    if (!included)
        return;
    g_ptr_array_add(file->includes, included);
    g_ptr_array_add(included->includers, file);
    file->leading += is_leading;
}

static void read_directives(Scanner *scanner, ScannedFile *file, Lexer lexer)
{
    int depth = 0;
    guint definitions = 0, guards = 0, conditions = 0;
    bool is_leading = token_is(lexer_peek(lexer), "#");
    for (Token word, name; lexer_next_directive(&lexer);) {
        if (!lexer_next_on_line(&lexer, &word))
            continue;
        if (g_str_has_prefix(word.text, "if")) {
            bool is_guard = !conditions++ && lexer_opens_guard(lexer, &name);
            file->is_guarded |= is_guard;
            guards += is_guard;
            depth += !is_guard;
        } else if (token_is(word, "endif")) {
            depth = MAX(0, depth - 1);
        } else if (token_is(word, "define") || token_is(word, "undef")) {
            is_leading &= ++definitions <= guards;
        } else if (token_is(word, "pragma")) {
            file->is_guarded |= token_is(lexer_peek(lexer), "once");
        } else if (!depth && token_is(word, "include") && lexer_header_name(&lexer, &name)) {
            add_include(scanner, file, name, is_leading);
        }
        while (is_leading && lexer_next_on_line(&lexer, &word))
            ;
        is_leading = is_leading && token_is(lexer_peek(lexer), "#");
    }
}

const ScannedFile *scanner_add(Scanner *scanner, const char *name)
{
    const ScannedFile *added = find_file(scanner, name, false, "./stub");
    for (; scanner->read < scanner->files->len; scanner->read++) {
        ScannedFile *file = scanner->files->pdata[scanner->read];
        g_autofree char *text = NULL;
        gsize length = 0;
        if (file->is_opaque || file->defect ||
            !g_file_get_contents(file->path, &text, &length, NULL))
            continue;
        if (memchr(text, '\0', length))
            file->defect = NOT_TEXT_MESSAGE;
        else
            read_directives(scanner, file, lexer_start(text, length));
    }
    return added;
}

GHashTable *scanner_find_includers(const GPtrArray *targets)
{
    GHashTable *found = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    FOR_EACH (ScannedFile, target, targets) {
        g_hash_table_insert(found, target, target);
        g_ptr_array_add(queue, target);
    }
    for (guint i = 0; i < queue->len; i++) {
        const ScannedFile *file = queue->pdata[i];
        FOR_EACH (ScannedFile, includer, file->includers) {
            if (g_hash_table_contains(found, includer))
                continue;
            g_hash_table_insert(found, includer, g_hash_table_lookup(found, file));
            g_ptr_array_add(queue, includer);
        }
    }
    return found;
}

GPtrArray *scanner_defective_files(const Scanner *scanner)
{
    GPtrArray *defective = g_ptr_array_new();
    FOR_EACH (ScannedFile, file, scanner->files)
        if (file->defect)
            g_ptr_array_add(defective, file);
    return defective;
}
