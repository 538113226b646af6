#include "preprocessor/graphing.h"

#include <string.h>

#include "preprocessor/inputs.h"
#include "support/arrays.h"
#include "support/name_hash.h"

/* Of C, C++ or POSIX, or the compiler's own. */
static bool is_standard_header(const char *name, const char *path)
{
    static const char system_names[] =
        " aio.h alloca.h arpa assert.h bits byteswap.h complex.h ctype.h dirent.h dlfcn.h endian.h "
        "errno.h execinfo.h fcntl.h features.h fenv.h fnmatch.h getopt.h glob.h grp.h iconv.h "
        "ifaddrs.h inttypes.h langinfo.h libgen.h limits.h linux locale.h malloc.h math.h memory.h "
        "net netdb.h netinet poll.h pthread.h pwd.h regex.h sched.h semaphore.h setjmp.h signal.h "
        "spawn.h stdint.h stdio.h stdlib.h string.h strings.h sys syslog.h termios.h time.h uchar.h "
        "unistd.h utime.h wchar.h wctype.h ";
    if (strstr(path, "/include/c++/") || strstr(path, "/lib/clang/"))
        return true;
    g_autofree char *first = g_strdup_printf(" %.*s ", (int)strcspn(name, "/"), name);
    const char *folder = strstr(path, "/usr/include/");
    /* In that folder itself, or in one for the architecture. */
    return folder && strstr(system_names, first) &&
           (g_str_equal(folder + strlen("/usr/include/"), name) || strstr(folder, "-linux-"));
}

/* What a standard header includes is standard too. */
static void mark_standard(const IncludeGraph *graph, guint32 index)
{
    if (index == NO_INDEX || graph_is_standard(graph, index))
        return;
    guint32 file = graph_pass(graph, index)->file;
    graph_file(graph, file)->is_standard = true;
    FOR_EACH_PASS (each, graph, file) {
        const Pass *pass = graph_pass(graph, each);
        for (guint32 i = 0; i < pass->include_count; i++)
            mark_standard(graph, graph_include(graph, pass->first_include + i)->target);
    }
}

/* A "#" alone on its line does nothing. */
static bool is_blank(const char *text, size_t length)
{
    Lexer lexer = lexer_start(text, length);
    Token token;
    while (token_is(token = lexer_next(&lexer), "#"))
        ;
    return token.kind == TOKEN_END;
}

static GHashTable *macros_undefined_by(const RecordedPass *source)
{
    GHashTable *names = name_table_new();
    FOR_EACH_VALUE (const guint, offset, source->directives) {
        Lexer lexer = pass_directive(source, *offset);
        Token word, macro;
        if (lexer_next_on_line(&lexer, &word) && token_is(word, "undef") &&
            lexer_next_on_line(&lexer, &macro) && !pass_skipped(source, *offset))
            g_hash_table_add(names, NAME_KEY(name_of_token(macro)));
    }
    return names;
}

/* The first "#ifndef X, #define X" that the pass took. It need not be around the whole file. But a
 * table of X-macros gives each a default in the same way, and shows that by undefining it again. */
static guint32 find_guard(const RecordedPass *source)
{
    g_autoptr(GHashTable) undefined = macros_undefined_by(source);
    FOR_EACH_VALUE (const guint, offset, source->directives) {
        Lexer lexer = pass_directive(source, *offset);
        Token word, macro;
        if (lexer_next_on_line(&lexer, &word) && g_str_has_prefix(word.text, "if") &&
            !pass_skipped(source, *offset + 1) && lexer_opens_guard(lexer, &macro) &&
            !g_hash_table_contains(undefined, NAME_KEY(name_of_token(macro))))
            return *offset;
    }
    return NO_INDEX;
}

static void compare_with_first(Pass *pass, const RecordedPass *source, guint32 guard)
{
    FOR_EACH_VALUE (const SkippedRange, range, source->skipped) {
        size_t end = MIN(range->end, source->length);
        pass->is_repeat |= source->skipped->len == 1 &&
                           is_blank(source->text, MIN(range->start, end)) &&
                           is_blank(source->text + end, source->length - end);
        pass->needs_first |= pass->is_repeat || range->start == guard;
    }
}

static void add_pass(IncludeGraph *graph, const RecordedPass *source)
{
    guint32 index = graph->passes->len;
    Pass pass = {.file = include_graph_find(graph, source->path),
                 .next_pass = NO_INDEX,
                 .entered_by = NO_INDEX};
    if (pass.file == NO_INDEX) {
        pass.file = include_graph_add_path(graph, source->path);
        GraphFile file = {.stamp = source->has_changed
                                       ? STAMP_UNSETTLED
                                       : stamp_of(source->path, source->text, source->length),
                          .identity = source->identity,
                          .first_pass = index,
                          .guard = find_guard(source),
                          .is_binary = memchr(source->text, '\0', source->length) != NULL};
        g_array_append_val(graph->files, file);
    } else {
        graph_pass(graph, graph_file(graph, pass.file)->last_pass)->next_pass = index;
        compare_with_first(&pass, source, graph_file(graph, pass.file)->guard);
    }
    graph_file(graph, pass.file)->last_pass = index;
    g_array_append_val(graph->passes, pass);
}

static guint32 first_pass_of(const IncludeGraph *graph, const char *path)
{
    guint32 file = include_graph_find(graph, path);
    return file == NO_INDEX ? NO_INDEX : graph_file(graph, file)->first_pass;
}

void graph_add_record(IncludeGraph *graph, const GArray *record)
{
    guint32 main_pass = graph->passes->len, holder = main_pass;
    FOR_EACH_VALUE (const RecordedPass, source, record)
        add_pass(graph, source);

    g_autoptr(GArray) standard = g_array_new(FALSE, FALSE, sizeof(guint32));
    FOR_EACH_VALUE (const RecordedPass, source, record) {
        graph_pass(graph, holder)->first_include = graph->includes->len;
        graph_pass(graph, holder)->include_count = source->includes->len;
        FOR_EACH_VALUE (const RecordedInclude, directive, source->includes) {
            Include include = {holder, main_pass + directive->entered, directive->line,
                               directive->offset, false};
            if (directive->entered == NO_INDEX)
                include.target = first_pass_of(graph, directive->path);
            else
                graph_pass(graph, include.target)->entered_by = graph->includes->len;
            if (directive->path && (graph_is_standard(graph, holder) ||
                                    is_standard_header(directive->name, directive->path)))
                g_array_append_val(standard, include.target);
            g_array_append_val(graph->includes, include);
        }
        holder++;
    }
    FOR_EACH_VALUE (const guint32, pass, standard)
        mark_standard(graph, *pass);
}
