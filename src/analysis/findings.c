#include "analysis/findings.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"

const char *const breaks_names[] = {
    [BREAKS_NOTHING] = "nothing",
    [BREAKS_CPP] = "C++",
    [BREAKS_PYTHON] = "Python",
    [BREAKS_BOTH] = "C++ and Python",
};

Place place_of_op(const Class *op)
{
    return (Place){op->location, .word = op->name};
}

Place place_of_constructor(const Class *op, const Function *constructor)
{
    if (!constructor->location.line)
        return place_of_op(op);
    return (Place){constructor->location,
                   .word = constructor->kind == FUNCTION_INHERITED ? NULL : op->name};
}

Place place_of_skipped(const Skipped *skipped)
{
    return (Place){skipped->location, .word = name_last_part(skipped->qualified_name)};
}

char *place_text(const Location *location)
{
    return location->line ? g_strdup_printf("%s:%d", location->file, location->line)
                          : g_strdup(location->file ? location->file : "");
}

static void finding_free(Finding *finding)
{
    g_free(finding->message);
    g_free(finding->cause);
    g_free(finding->witness);
    g_free(finding->witness_error);
    g_free(finding);
}

GPtrArray *findings_new(void)
{
    return ARRAY_OF(finding_free);
}

Finding *findings_add(GPtrArray *findings, RuleId rule, const char *subject, Place place,
                      const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){
        .rule = &rules[rule],
        .severity = rules[rule].severity,
        .subject = subject,
        .message = g_strconcat(subject, ": ", text, NULL),
        .place = place,
    };
    g_ptr_array_add(findings, finding);
    return finding;
}

void finding_set_breaks(Finding *finding, Breaks breaks)
{
    finding->breaks = breaks;
    finding->severity = breaks ? SEVERITY_ERROR : SEVERITY_NOTE;
}

const char *finding_details(const Finding *finding)
{
    return finding->message + strlen(finding->subject) + strlen(": ");
}

char *finding_text(const Finding *finding)
{
    if (!finding->cause)
        return g_strdup(finding->message);
    return g_strdup_printf("%s (breaks %s%s%s)", finding->message, breaks_names[finding->breaks],
                           finding->acceptance ? "; accepted: " : "",
                           finding->acceptance ? finding->acceptance : "");
}

guint findings_count(const GPtrArray *findings, Severity severity)
{
    guint count = 0;
    FOR_EACH (const Finding, finding, findings)
        count += finding->severity == severity;
    return count;
}
