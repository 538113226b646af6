#include "analysis/init/no_ops.h"

#include <string.h>

#include "analysis/init/outline.h"
#include "analysis/init/proposals.h"
#include "extract/sharing/scan.h"
#include "model/names.h"
#include "model/patterns.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

#define HINT "\nhint: "

enum {
    PROPOSALS_SHOWN = 3
};

static void append_option(GString *out, const char *key, const char *value)
{
    g_autofree char *word = g_shell_quote(value);
    g_string_append_printf(out, "--%s %s", key, word);
}

/* Why these classes and functions, which the options do ask for, are no ops. */
static void explain_reasons(GString *out, const GPtrArray *wanted, const char *base)
{
    static const struct {
        Reason reason;
        const char *state;
    } states[] = {
        {REASON_EXCEPTION, "on the list of exceptions: pass --no-exceptions, or edit that list"},
        {REASON_ABSTRACT, "abstract: add the headers of the subclasses, or pass --members if a "
                          "static method makes the objects"},
        {REASON_NO_PUBLIC_CONSTRUCTOR, "without a public constructor: pass --members if a static "
                                       "method makes the objects, or name one with --builder"},
        {REASON_INACCESSIBLE, "private, protected or unnamed"},
        {REASON_DELETED, "deleted"},
        {REASON_TEMPLATE, "generic: name an instance, as in "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        const Declared *first = NULL;
        guint count = 0;
        FOR_EACH (const Declared, declared, wanted)
            if ((declared->is_excepted ? REASON_EXCEPTION : declared->reason) == states[i].reason &&
                !count++)
                first = declared;
        if (!first)
            continue;
        g_string_append_printf(out, HINT "%s", first->name);
        if (count > 1)
            g_string_append_printf(out, " and %u more", count - 1);
        g_string_append_printf(out, " %s %s", count == 1 ? "is" : "are", states[i].state);
        if (states[i].reason != REASON_TEMPLATE)
            continue;
        g_autofree char *instance = g_strconcat(first->name, USUAL_ARGUMENT, NULL);
        append_option(out, first->is_function ? "template" : "class", instance);
        if (!base) {
            g_string_append_c(out, ' ');
            append_option(out, "op", instance);
        }
    }
}

/* The known name that the given one is a slip for, or NULL. */
static const char *nearest_name(const char *given, const GPtrArray *known)
{
    const char *nearest = NULL;
    size_t least = G_MAXSIZE;
    g_autofree char *wanted = g_ascii_strdown(given, -1);
    FOR_EACH (const char, name, known) {
        g_autofree char *candidate = g_ascii_strdown(name, -1);
        const char *end = name_last_part(wanted);
        size_t whole = text_distance(wanted, candidate);
        bool is_near =
            whole <= MAX(2, strlen(wanted) / 4) ||
            (*end != '*' && text_distance(end, name_last_part(candidate)) <= (strlen(end) + 1) / 4);
        if (is_near && whole < least && !g_str_equal(name, given)) {
            nearest = name;
            least = whole;
        }
    }
    return nearest;
}

static void offer_nearest(GString *out, const char *key, const char *given, const GPtrArray *known)
{
    const char *nearest = nearest_name(given, known);
    if (!nearest)
        return;
    g_string_append(out, "; the nearest is ");
    append_option(out, key, nearest);
}

/* Each of these two returns whether the option asks for anything that the headers declare. */

static bool explain_base(GString *out, const GArray *all, const char *base)
{
    g_autofree char *template = name_without_arguments(base);
    g_autoptr(GPtrArray) derived = g_ptr_array_new();
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    guint templates = 0;
    bool is_template = false;
    FOR_EACH_VALUE (Declared, class, all) {
        FOR_EACH (const Ancestor, ancestor, class->ancestors)
            g_ptr_array_add(known, ancestor->name);
        bool is_generic = class->reason == REASON_TEMPLATE;
        if (!declared_derives_from(class, is_generic ? template : base))
            continue;
        g_ptr_array_add(derived, class);
        templates += is_generic;
        is_template = is_template || (is_generic && declared_has_template_base(class, template));
    }
    if (!derived->len) {
        g_string_append_printf(out, HINT "no class in them derives publicly from %s", base);
        offer_nearest(out, "base", base, known);
    } else if (is_template && g_str_equal(base, template)) {
        g_autofree char *instance = g_strconcat(base, USUAL_ARGUMENT, NULL);
        g_string_append_printf(out,
                               HINT "%u class template%s derive%s from %s: give the arguments, as "
                                    "in ",
                               templates, plural(templates), templates == 1 ? "s" : "", base);
        append_option(out, "base", instance);
    } else {
        explain_reasons(out, derived, base);
    }
    return derived->len > 0;
}

static bool explain_pattern(GString *out, const GArray *all, const char *pattern)
{
    g_autoptr(GPtrArray) matched = g_ptr_array_new();
    g_autoptr(GPtrArray) known = strings_new();
    FOR_EACH_VALUE (Declared, declared, all) {
        if (pattern_matches(pattern, declared->name, NULL))
            g_ptr_array_add(matched, declared);
        g_autofree char *scope = name_scope(declared->name);
        g_ptr_array_add(known, g_str_has_suffix(pattern, "::*") ? g_strconcat(scope, "::*", NULL)
                                                                : g_strdup(declared->name));
    }
    explain_reasons(out, matched, NULL);
    if (!matched->len) {
        g_string_append_printf(out, HINT "no class or function in them matches '%s'", pattern);
        offer_nearest(out, "op", pattern, known);
    }
    return matched->len > 0;
}

static void offer_proposals(GString *out, const GPtrArray *proposals)
{
    for (guint i = 0; i < MIN(proposals->len, PROPOSALS_SHOWN); i++) {
        const Proposal *proposal = proposals->pdata[i];
        g_string_append_printf(out, HINT "%s: pass ", proposal->evidence);
        append_option(out, proposal->key, proposal->value);
    }
}

/* Without options, a struct or a nested class is what a proposal is for. So is a template that has
 * a base. */
static void explain_forms(GString *out, const GArray *all, bool has_family)
{
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    FOR_EACH_VALUE (Declared, declared, all)
        if (declared->reason != REASON_TEMPLATE ||
            (!has_family && !declared->is_function && !declared->ancestors->len) || all->len == 1)
            g_ptr_array_add(classes, declared);
    explain_reasons(out, classes, NULL);
}

static char *shown_path(const char *path)
{
    g_autofree char *here = path_resolve(".");
    return path_is_within(path, here) ? path_relative(path, here) : g_strdup(path);
}

/* The project's files that a header includes and that aren't requested, by their folder. Returns
 * those of the folder that has most, or NULL. */
static GPtrArray *most_included(const Header *header, const HeaderList *list)
{
    FlagSet *flag_set = flag_set_new(header->flags, NULL);
    if (!flag_set)
        return NULL;
    GPtrArray *paths = NULL;
    if (toolchain_start(NULL) && toolchain_search_path(flag_set->flags, &flag_set->search, NULL)) {
        g_autoptr(Scanner) scanner = scanner_new(flag_set, list->headers);
        g_autoptr(GHashTable) by_folder = groups_new();
        const ScannedFile *file = scanner_add(scanner, header->path);
        const GPtrArray *most = NULL, *includes = file ? file->includes : NULL;
        FOR_EACH (const ScannedFile, included, includes) {
            g_autofree char *folder = g_path_get_dirname(included->path);
            g_autofree char *beside = g_path_get_dirname(header->resolved);
            if (g_hash_table_contains(list->seen, included->path) ||
                (included->is_opaque && !path_is_within(folder, beside)) ||
                !strchr(strrchr(included->path, '/'), '.'))
                continue;
            const GPtrArray *group = groups_add(by_folder, folder, included->path);
            most = !most || group->len > most->len ? group : most;
        }
        paths = most ? strings_copy(most) : NULL;
    }
    flag_set_free(flag_set);
    return paths;
}

/* Returns whether the header is one that only includes others. */
static bool explain_umbrella(GString *out, const Header *header, const HeaderList *list,
                             guint least)
{
    g_autoptr(GPtrArray) included = most_included(header, list);
    if (!included || included->len < least)
        return false;
    const char *first = included->pdata[0];
    g_autofree char *folder = g_path_get_dirname(first);
    g_autofree char *name = shown_path(header->resolved);
    g_autofree char *advice =
        shown_path(g_hash_table_contains(list->seen, folder) || header_list_excludes(list, first) ||
                           !has_header_extension(first)
                       ? first
                       : folder);
    g_autofree char *word = g_shell_quote(advice);
    g_string_append_printf(
        out, HINT "%s defines no class, and those that it includes don't count: %s %s", name,
        header_list_excludes(list, first) ? "--exclude leaves out" : "pass", word);
    return true;
}

/* Explains the first header that gave nothing at all, although it seems to hold something. */
static void explain_empty_headers(GString *out, const Document *document, const HeaderList *list,
                                  bool are_all_empty)
{
    enum {
        HEADERS_EXAMINED = 8
    };
    g_autoptr(GHashTable) empty = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Record, record, document->records)
        if (!record->skipped->len && g_hash_table_size(empty) < HEADERS_EXAMINED)
            g_hash_table_add(empty, record->filename);
    FOR_EACH (const Header, header, list->headers) {
        if (!g_hash_table_contains(empty, header->resolved))
            continue;
        g_autoptr(Outline) outline = outline_read(header->resolved);
        if (outline->classes->len) {
            g_autofree char *name = shown_path(header->resolved);
            g_string_append_printf(out,
                                   HINT "the compiler doesn't see the class %s in %s: if an #if "
                                        "hides it, pass the -D that it asks for",
                                   ((const ClassOutline *)outline->classes->pdata[0])->name, name);
            return;
        }
        if (explain_umbrella(out, header, list, are_all_empty ? 1 : 3))
            return;
    }
    if (are_all_empty)
        g_string_append(out, list->headers->len ? HINT "they declare no class and no function"
                                                : HINT
                                 "a folder gives its .h, .hh, .hpp, .hxx and .h++ files");
}

char *no_ops_explain(const Document *document, const ReadOptions *options, const HeaderList *list)
{
    GString *out = g_string_new(NULL);
    g_autoptr(GArray) all = declared_in(document);
    g_autoptr(GPtrArray) proposals = proposals_for(document);
    /* Then the odd helper template or empty header is beside the point. */
    bool has_family =
        proposals->len && g_str_equal(((const Proposal *)proposals->pdata[0])->key, "base");
    bool is_explained = false;
    if (all->len) {
        FOR_EACH (const char, base, options->bases)
            is_explained |= explain_base(out, all, base);
        FOR_EACH (const char, pattern, options->ops)
            is_explained |= explain_pattern(out, all, pattern);
    }
    if (read_options_rule(options) == OPS_BY_FORM)
        explain_forms(out, all, has_family);
    if (!is_explained && !has_family)
        explain_empty_headers(out, document, list, !all->len);
    if (!is_explained)
        offer_proposals(out, proposals);
    g_string_append(out, HINT "--allow-empty accepts this");
    if (all->len)
        g_string_append(out, ", and lists what was skipped, with the reasons");
    return g_string_free(out, FALSE);
}
