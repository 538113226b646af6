#include "cli/input.h"

#include "analysis/init/no_ops.h"
#include "cli/overwrite.h"
#include "extract/hints.h"
#include "extract/instantiation.h"
#include "flags/stored_flags.h"
#include "format/depfile.h"
#include "format/document.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/writing.h"

static void show_progress(void *console, guint done, guint total)
{
    console_progress(console, done, total);
}

static void show_explanation(void *console, const char *message)
{
    if (((const Console *)console)->verbose)
        console_say(console, "%s", message);
}

static void show_diagnostic(void *console, const Diagnostic *diagnostic)
{
    console_report(console, diagnostic);
}

/* Asked for by name, so --quiet doesn't hide them. */
static void show_statistics(const Console *console, const Statistics *counts)
{
    Console loud = *console;
    loud.quiet = false;
    console_say(&loud, "cache: %u hits, %u misses", counts->hits, counts->misses);
    console_say(&loud, "precompiled headers: %u built, %u reused", counts->precompiled_built,
                counts->precompiled_reused);
    console_say(&loud, "parsed: %u shared, %u alone, %u attempts redone", counts->parsed_shared,
                counts->parsed_alone, counts->doubts);
    console_say(&loud, "time: setup %.3f s, cache %.3f s, plan %.3f s, parse %.3f s",
                counts->setup_seconds, counts->cache_seconds, counts->plan_seconds,
                counts->parse_seconds);
}

static const char *depfile_target(const Settings *settings)
{
    const char *target = settings_text(settings, OPTION_DEPFILE_TARGET);
    return target ? target : settings_text(settings, OPTION_OUT);
}

static bool write_depfile(const Settings *settings, const Setup *setup,
                          const Extraction *extraction, GError **error)
{
    const char *path = settings_text(settings, OPTION_DEPFILE);
    if (!path)
        return true;
    g_autoptr(GPtrArray) paths = strings_copy(setup->list.sources);
    strings_extend(paths, extraction->dependencies);
    bool for_make = g_str_equal(settings_text(settings, OPTION_DEPFILE_SYNTAX), "make");
    g_autoptr(GString) text = depfile_print(depfile_target(settings), paths,
                                            for_make ? DEPFILE_MAKE : DEPFILE_NINJA, error);
    return text && file_write(path, text, error);
}

static bool expect_matches(const Setup *setup, const Extraction *extraction, const char *option,
                           const GPtrArray *values, const char *complaint, GError **error)
{
    FOR_EACH (const char, value, values) {
        g_autofree char *text = option_text(option, value);
        if (!g_hash_table_contains(extraction->matched, text) &&
            !(setup->matched_before && g_hash_table_contains(setup->matched_before, text)))
            return fail(error, FAILURE_INPUT, "%s %s", text, complaint);
    }
    return true;
}

static bool expect_results(const Setup *setup, const Extraction *extraction, GError **error)
{
    const ReadOptions *options = &setup->request.options;
    guint count = setup->list.headers->len;
    if (!expect_matches(
            setup, extraction, "--class", options->classes,
            "stands for no class that the headers define or include\nhint: a class of the "
            "standard library, a smart pointer, a private class and a template without its "
            "arguments can't be recorded",
            error) ||
        !expect_matches(
            setup, extraction, "--api", options->apis,
            "is no namespace in which the headers declare anything\nhint: give the namespace's own "
            "name, and not an alias; if a header only includes others, give those too",
            error) ||
        !expect_matches(
            setup, extraction, "--template", options->templates,
            "stands for no instance that can be recorded\nhint: give the qualified name of a "
            "function template in these headers, or of a public member template, with all of "
            "its arguments as they are written at global scope",
            error))
        return false;
    if (document_count_ops(extraction->document) || setup->had_ops || options->classes->len ||
        options->apis->len || options->templates->len)
        return true;
    g_autofree char *hints = no_ops_explain(extraction->document, options, &setup->list);
    return fail(error, FAILURE_INPUT, "no ops were found in %u header%s%s%s", count, plural(count),
                setup->list.exclusions->len ? " after --exclude" : "", hints);
}

bool input_expect_complete(const Settings *settings, const Document *document, GError **error)
{
    guint failed = 0, requested = 0;
    FOR_EACH (const Record, record, document->records) {
        failed += record->errors->len > 0;
        requested += !record->is_unrequested;
    }
    if (!failed)
        return true;
    g_autofree char *root = path_resolve(settings_root(settings));
    g_autofree char *hint = hint_for_failed_headers(document, root);
    return fail(error, FAILURE_INPUT, "%u of %u header%s failed%s%s", failed, requested,
                plural(requested), hint ? "\nhint: " : "", hint ? hint : "");
}

bool input_expect_ops(const Settings *settings, const Document *document, GError **error)
{
    return document_count_ops(document) || settings_flag(settings, OPTION_ALLOW_EMPTY) ||
           fail(error, FAILURE_INPUT,
                "there are no ops\nhint: --base and --op say what the ops are, and --allow-empty "
                "lets this pass");
}

/* Extracts, unless an output is among the files that this reads. */
static Extraction *extract_safely(const Settings *settings, Setup *setup, GError **error)
{
    if (!header_flags_assign(setup->list.headers, &setup->flags, &setup->request.observer,
                             setup->list.sources, error))
        return NULL;
    g_autoptr(GPtrArray) inputs = strings_copy(setup->list.sources);
    FOR_EACH (const Header, header, setup->list.headers)
        strings_add(inputs, header->resolved);
    if (!overwrite_check(settings, inputs, error))
        return NULL;

    bool may_hit_source = overwrite_may_hit_source(settings);
    setup->request.list_dependencies |= may_hit_source;
    g_autoptr(Extraction) extraction = extract(&setup->request, error);
    if (!extraction && g_error_matches(*error, FAILURE, FAILURE_USAGE))
        setup_blame_flags(settings, error);
    if (extraction && may_hit_source && !overwrite_check(settings, extraction->dependencies, error))
        return NULL;
    if (extraction)
        stored_flags_note(extraction->document, setup->list.headers,
                          setup->request.options.with_members);
    if (extraction && settings_flag(settings, OPTION_INSTANTIATE) &&
        !instantiation_check(&setup->request, extraction, error))
        return NULL;
    return g_steal_pointer(&extraction);
}

static char *describe_classes(const Document *document)
{
    guint count = 0;
    FOR_EACH (const Record, record, document->records)
        count += record->classes ? record->classes->len : 0;
    return count ? g_strdup_printf(" and %u other class%s", count, count == 1 ? "" : "es")
                 : g_strdup("");
}

Observer input_observer(const Console *console)
{
    return (Observer){show_progress, show_explanation, show_diagnostic, (void *)console};
}

Document *input_run(const Settings *settings, Setup *setup, const Console *console, GError **error)
{
    gint64 start = g_get_monotonic_time();
    setup->request.observer = input_observer(console);
    g_autoptr(Extraction) extraction = extract_safely(settings, setup, error);
    if (!extraction)
        return NULL;

    FOR_EACH (const Diagnostic, diagnostic, extraction->diagnostics)
        console_report(console, diagnostic);
    if (settings_flag(settings, OPTION_STATS))
        show_statistics(console, &extraction->statistics);
    const Document *document = extraction->document;
    guint ops = document_count_ops(document), headers = setup->list.headers->len;
    if (!settings_flag(settings, OPTION_KEEP_GOING) &&
        !input_expect_complete(settings, document, error))
        return NULL;
    if (!extraction->failed_headers && !setup->may_be_empty &&
        !expect_results(setup, extraction, error))
        return NULL;
    if (!write_depfile(settings, setup, extraction, error))
        return NULL;
    g_autofree char *classes = describe_classes(document);
    console_say(console, "%u op%s%s from %u header%s in %.2f s", ops, plural(ops), classes, headers,
                plural(headers), (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    return g_steal_pointer(&extraction->document);
}

Document *input_extract(const Settings *settings, guint first_operand, const Console *console,
                        GError **error)
{
    if (settings_text(settings, OPTION_DEPFILE) && !depfile_target(settings)) {
        fail(error, FAILURE_USAGE, "--depfile needs --out or --depfile-target");
        setting_blame(settings_find(settings, OPTION_DEPFILE), error);
        return NULL;
    }
    g_auto(Setup) setup = {0};
    return setup_read(&setup, settings, first_operand, error)
               ? input_run(settings, &setup, console, error)
               : NULL;
}

bool input_names_headers(const char *operand)
{
    return *operand == '@' || has_header_extension(operand) ||
           g_file_test(operand, G_FILE_TEST_IS_DIR);
}

Document *input_document(const Settings *settings, guint first_operand, const Console *console,
                         GError **error)
{
    const GPtrArray *operands = settings->operands;
    const Setting *list = settings_find(settings, OPTION_HEADERS);
    bool has_operand = operands->len > first_operand;
    if (!list && !has_operand) {
        fail(error, FAILURE_USAGE, "give a document, or headers to extract one from");
        return NULL;
    }
    if (!has_operand || (list && !setting_is_from_file(list)) ||
        input_names_headers(operands->pdata[first_operand]))
        return input_extract(settings, first_operand, console, error);
    if (operands->len > first_operand + 1) {
        fail(error, FAILURE_USAGE, "give one document; 'opextract merge' joins several");
        return NULL;
    }
    return document_read(operands->pdata[first_operand], error);
}
