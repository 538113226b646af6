#include "sharing/scan.h"

#include <glib/gstdio.h>
#include <string.h>

#include "sharing/standard.h"
#include "sharing/survey.h"
#include "support/arrays.h"
#include "support/files.h"
#include "support/lexer.h"
#include "support/paths.h"
#include "support/text.h"

/* In tokens. It takes thousands to overflow the compiler's stack, and a crash in a batch can't be
 * traced to its header. */
enum {
    PLAIN_STATEMENT_LIMIT = 500
};

struct Scanner {
    const FlagSet *flag_set;
    GPtrArray *files;       /* ScannedFile */
    guint read;             /* how many of them have been read */
    GHashTable *by_path;    /* resolved path -> ScannedFile */
    GHashTable *by_attempt; /* a path that an include tried -> ScannedFile, or NULL */
    GHashTable *folders;    /* for resolving paths */
    guint stamp;
};

static void file_free(ScannedFile *file)
{
    g_free(file->opened_as);
    g_free(file->path);
    g_free(file->directive);
    g_ptr_array_unref(file->includes);
    g_array_unref(file->classes);
    g_free(file);
}

Scanner *scanner_new(const FlagSet *flag_set)
{
    Scanner *scanner = g_new0(Scanner, 1);
    scanner->flag_set = flag_set;
    scanner->files = ARRAY_OF(file_free);
    scanner->by_path = g_hash_table_new(g_str_hash, g_str_equal);
    scanner->by_attempt = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    scanner->folders = path_memo_new();
    return scanner;
}

void scanner_free(Scanner *scanner)
{
    g_hash_table_unref(scanner->by_path);
    g_hash_table_unref(scanner->by_attempt);
    g_ptr_array_unref(scanner->files);
    g_hash_table_unref(scanner->folders);
    g_free(scanner);
}

static ScannedFile *add_file(Scanner *scanner, const char *opened_as)
{
    ScannedFile *file = g_new0(ScannedFile, 1);
    file->index = scanner->files->len;
    file->opened_as = g_strdup(opened_as);
    file->includes = g_ptr_array_new();
    file->classes = g_array_new(FALSE, FALSE, sizeof(Name));
    g_ptr_array_add(scanner->files, file);
    return file;
}

static ScannedFile *open_file(Scanner *scanner, const char *attempt, const char *name)
{
    GStatBuf status;
    if (g_stat(attempt, &status) != 0 || S_ISDIR(status.st_mode))
        return NULL;
    g_autofree char *path = path_resolve_memoized(scanner->folders, attempt);
    ScannedFile *file = g_hash_table_lookup(scanner->by_path, path);
    if (file)
        return file;
    file = add_file(scanner, attempt);
    file->path = g_steal_pointer(&path);

    file->is_guarded = file->is_standard = is_standard_header(name, file->path);
    if (!S_ISREG(status.st_mode) && !g_str_equal(file->path, "/dev/null"))
        file->defect = "is a pipe or a device, not a file";
    else if ((size_t)status.st_size > (size_t)HEADER_LIMIT_MIB << 20)
        file->defect = "is larger than the limit of " G_STRINGIFY(HEADER_LIMIT_MIB) " MiB";
    g_hash_table_insert(scanner->by_path, file->path, file);
    return file;
}

static void add_include(Scanner *scanner, ScannedFile *includer, const char *name, bool angled)
{
    g_autoptr(GPtrArray) attempts =
        flag_set_search(scanner->flag_set, name, angled, includer->opened_as);
    guint quoted_only = angled ? 0 : 1 + scanner->flag_set->search.first_angled;
    for (guint i = 0; i < attempts->len; i++) {
        gpointer found = NULL;
        if (!g_hash_table_lookup_extended(scanner->by_attempt, attempts->pdata[i], NULL, &found)) {
            found = open_file(scanner, attempts->pdata[i], name);
            g_hash_table_insert(scanner->by_attempt, g_strdup(attempts->pdata[i]), found);
        }
        ScannedFile *file = found;
        if (!file)
            continue;
        if (!file->directive) {
            /* By name where possible, which keeps a system header one. */
            GString *line = g_string_new(NULL);
            if (i >= quoted_only && !g_path_is_absolute(name))
                g_string_printf(line, "#include <%s>\n", name);
            else
                stub_add_include(line, file->opened_as);
            file->directive = g_string_free(line, FALSE);
        }
        g_ptr_array_add(includer->includes, file);
        return;
    }
}

/* After `class` or `struct`. The name is the last before the bases or the body. */
static void note_class(ScannedFile *file, Lexer lexer)
{
    Token name = {0}, token;
    while ((token = lexer_next(&lexer)).kind == TOKEN_NAME && !token_is(token, "final"))
        name = token;
    if (name.length && (token_is(token, "final") || token_is(token, ":") || token_is(token, "{")))
        g_array_append_vals(file->classes, &(Name){name_hash(name.text, name.length)}, 1);
}

static void read_directives(Scanner *scanner, ScannedFile *file, const GString *text)
{
    Lexer lexer = lexer_start(text->str, text->len);
    int depth = 0;
    bool seen_condition = false;
    guint statement_length = 0, definitions = 0, guards = 0;
    file->is_plain = true;
    for (Token token, name; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        statement_length = token_is(token, ";") ? 0 : statement_length + 1;
        file->tokens += !depth;
        if (token_is(token, "class") || token_is(token, "struct"))
            note_class(file, lexer);
        file->is_plain &= statement_length < PLAIN_STATEMENT_LIMIT;
        if (!token.starts_line || !token_is(token, "#") || lexer_peek(lexer).starts_line)
            continue;
        Token directive = lexer_next(&lexer);
        if (token_is(directive, "if") || token_is(directive, "ifdef") ||
            token_is(directive, "ifndef")) {
            bool is_guard = !seen_condition && lexer_opens_guard(lexer);
            file->is_guarded |= is_guard;
            file->is_plain &= is_guard;
            guards += is_guard;
            depth += !is_guard;
            seen_condition = true;
        } else if (token_is(directive, "endif")) {
            depth = MAX(0, depth - 1);
        } else if (token_is(directive, "define") || token_is(directive, "undef")) {
            file->is_plain &= ++definitions <= guards;
        } else if (token_is(directive, "pragma")) {
            file->is_guarded |= token_is(lexer_peek(lexer), "once");
            file->is_plain &= token_is(lexer_peek(lexer), "once");
        } else if (!depth && token_is(directive, "include") && lexer_header_name(&lexer, &name)) {
            g_autofree char *written = g_strndup(name.text + 1, name.length - 2);
            add_include(scanner, file, written, *name.text == '<');
        }
    }
}

static void read_new_files(Scanner *scanner)
{
    for (; scanner->read < scanner->files->len; scanner->read++) {
        ScannedFile *file = scanner->files->pdata[scanner->read];
        if (!file->path || file->is_standard || file->defect)
            continue;
        g_autoptr(GString) text = file_read(file->path, HEADER_LIMIT_MIB, NULL);
        if (text && memchr(text->str, '\0', text->len))
            file->defect = NOT_TEXT_MESSAGE;
        else if (text)
            read_directives(scanner, file, text);
    }
}

static ScannedFile *add_stub(Scanner *scanner, const char *header)
{
    g_autofree char *stub_path = profile_stub_path(0);
    ScannedFile *stub = add_file(scanner, stub_path);
    FOR_EACH (const char, forced, scanner->flag_set->forced)
        add_include(scanner, stub, forced, false);
    add_include(scanner, stub, header, false);
    read_new_files(scanner);
    return stub;
}

GPtrArray *scanner_closure(Scanner *scanner, const char *header)
{
    ScannedFile *stub = add_stub(scanner, header);
    GPtrArray *closure = g_ptr_array_new();
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    scanner->stamp++;
    for (g_ptr_array_add(stack, stub); stack->len;) {
        ScannedFile *next = g_ptr_array_steal_index(stack, stack->len - 1);
        if (next->stamp == scanner->stamp)
            continue;
        next->stamp = scanner->stamp;
        if (next != stub)
            g_ptr_array_add(closure, next);
        for (guint i = next->includes->len; i > 0; i--)
            g_ptr_array_add(stack, next->includes->pdata[i - 1]);
    }
    return closure;
}

Diagnostic *scanner_find_defect(const GPtrArray *closure, const char *header)
{
    Location place = {.file = (char *)header};
    FOR_EACH (const ScannedFile, file, closure) {
        if (file->defect && g_str_equal(file->path, header))
            return diagnostic_new(SEVERITY_ERROR, place, "this header %s", file->defect);
        if (file->defect)
            return diagnostic_new(SEVERITY_ERROR, place, "it includes %s, which %s", file->path,
                                  file->defect);
    }
    return NULL;
}
