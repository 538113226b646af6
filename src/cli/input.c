#include "cli/input.h"

#include "flags/header_flags.h"
#include "format/depfile.h"
#include "format/document.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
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
    console_say(&loud, "precompiled levels: %u built, %u reused", counts->levels_built,
                counts->levels_reused);
    console_say(&loud, "parsed: %u shared, %u alone, %u attempts redone", counts->parsed_shared,
                counts->parsed_alone, counts->unshared);
    console_say(&loud, "time: setup %.3f s, cache %.3f s, plan %.3f s, parse %.3f s",
                counts->setup_seconds, counts->cache_seconds, counts->plan_seconds,
                counts->parse_seconds);
}

static const char *depfile_target(const Arguments *arguments)
{
    return arguments_value(arguments, "--depfile-target",
                           arguments_value(arguments, "--out", NULL));
}

static bool write_depfile(const Arguments *arguments, const Setup *setup,
                          const Extraction *extraction, GError **error)
{
    const char *path = arguments_value(arguments, "--depfile", NULL);
    if (!path)
        return true;
    g_autoptr(GPtrArray) paths = strings_copy(setup->list.sources);
    FOR_EACH (const char, dependency, extraction->dependencies)
        strings_add(paths, dependency);
    g_autoptr(GString) text = depfile_print(depfile_target(arguments), paths, error);
    return text && file_write(path, text, error);
}

static bool fail_for_no_ops(const Document *document, const Arguments *arguments, GError **error)
{
    guint skipped = 0;
    FOR_EACH (const Record, record, document->records)
        skipped += record->skipped->len;
    const char *advice =
        arguments_has(arguments, "--base") ? "check that --base is the qualified name; " : "";
    return fail(error, FAILURE_INPUT,
                "no ops were found in %u header%s\nhint: %s--allow-empty accepts this%s",
                document->records->len, plural(document->records->len), skipped ? advice : "",
                skipped ? ", and lists each class under \"skipped\" with its reason" : "");
}

bool input_expect_complete(const Document *document, GError **error)
{
    guint failed = 0;
    FOR_EACH (const Record, record, document->records)
        failed += record->errors->len > 0;
    return !failed || fail(error, FAILURE_INPUT, "%u of %u header%s failed", failed,
                           document->records->len, plural(document->records->len));
}

Document *input_extract(const Arguments *arguments, guint first_operand, const Console *console,
                        GError **error)
{
    gint64 start = g_get_monotonic_time();
    if (arguments_has(arguments, "--depfile") && !depfile_target(arguments)) {
        fail(error, FAILURE_USAGE, "--depfile needs --out or --depfile-target");
        return NULL;
    }
    g_auto(Setup) setup = {0};
    if (!setup_read(&setup, arguments, first_operand, error))
        return NULL;
    setup.request.observer =
        (Observer){show_progress, show_explanation, show_diagnostic, (void *)console};
    if (!header_flags_assign(setup.list.headers, setup.flags, setup.database,
                             &setup.request.observer, error))
        return NULL;
    g_autoptr(Extraction) extraction = extract(&setup.request, error);
    if (!extraction)
        return NULL;

    FOR_EACH (const Diagnostic, diagnostic, extraction->diagnostics)
        console_report(console, diagnostic);
    if (arguments_has(arguments, "--stats"))
        show_statistics(console, &extraction->statistics);
    const Document *document = extraction->document;
    guint ops = document_count_ops(document), headers = document->records->len;
    if (!arguments_has(arguments, "--keep-going") && !input_expect_complete(document, error))
        return NULL;
    if (!ops && !extraction->failed_headers && !arguments_has(arguments, "--allow-empty")) {
        fail_for_no_ops(document, arguments, error);
        return NULL;
    }
    if (!write_depfile(arguments, &setup, extraction, error))
        return NULL;
    console_say(console, "%u op%s from %u header%s in %.2f s", ops, plural(ops), headers,
                plural(headers), (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    return g_steal_pointer(&extraction->document);
}

static bool names_headers(const char *operand)
{
    return *operand == '@' || has_header_extension(operand) ||
           g_file_test(operand, G_FILE_TEST_IS_DIR);
}

Document *input_document(const Arguments *arguments, guint first_operand, const Console *console,
                         GError **error)
{
    const GPtrArray *operands = arguments->operands;
    bool has_list = arguments_has(arguments, "--headers");
    if (!has_list && operands->len <= first_operand) {
        fail(error, FAILURE_USAGE, "give a document, or headers to extract one from");
        return NULL;
    }
    if (has_list || names_headers(operands->pdata[first_operand]))
        return input_extract(arguments, first_operand, console, error);
    if (operands->len > first_operand + 1) {
        fail(error, FAILURE_USAGE, "give one document; 'opextract merge' joins several");
        return NULL;
    }
    return document_read(operands->pdata[first_operand], error);
}
