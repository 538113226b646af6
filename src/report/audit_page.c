/* The page holds the audit's JSON, and its script builds the rest from that as text nodes. */
#include "report/json_reports.h"
#include "report/readable.h"
#include "support/embed.h"

EMBED(audit_page_html, "src/report/audit_page.html");
EMBED(audit_page_css, "src/report/audit_page.css");
EMBED(audit_page_js, "src/report/audit_page.js");

/* With no '<' left, nothing in the data can end its <script>. */
static void append_data(GString *page, const GString *json)
{
    for (const char *at = json->str; *at; at++) {
        if (*at == '<')
            g_string_append(page, "\\u003c");
        else
            g_string_append_c(page, *at);
    }
}

GString *audit_page(const Inventory *inventory, const GPtrArray *findings)
{
    g_autoptr(GString) json = audit_json_print(inventory, findings, true);
    GString *page = g_string_new(audit_page_html);
    g_string_replace(page, "/* audit_page.css */", audit_page_css, 1);
    g_string_append(page, "<script type=\"application/json\" id=\"audit\">");
    append_data(page, json);
    g_string_append_printf(page, "</script>\n<script>\n%s</script>\n", audit_page_js);
    return page;
}
