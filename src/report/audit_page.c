/* The page is one file: the markup, styles and scripts of the folder page/, and the audit as JSON.
 * The scripts build all that is seen from that JSON, as text nodes. */
#include "report/audit_page_data.h"
#include "report/readable.h"
#include "support/embed.h"

EMBED(page_html, "src/report/page/audit_page.html");
EMBED(page_css, "src/report/page/audit_page.css");
EMBED(library_js, "src/report/page/library.js");
EMBED(signatures_js, "src/report/page/signatures.js");
EMBED(search_js, "src/report/page/search.js");
EMBED(address_js, "src/report/page/address.js");
EMBED(parts_js, "src/report/page/parts.js");
EMBED(comments_js, "src/report/page/comments.js");
EMBED(tree_js, "src/report/page/tree.js");
EMBED(lists_js, "src/report/page/lists.js");
EMBED(details_js, "src/report/page/details.js");
EMBED(controls_js, "src/report/page/controls.js");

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

GString *audit_page(const Inventory *inventory, const GPtrArray *findings, const char *library)
{
    GString *page = g_string_new(page_html);
    g_autofree char *title = g_markup_escape_text(library, -1);
    g_string_replace(page, "/* audit_page.css */", page_css, 1);
    g_string_replace(page, "{library}", title, 0);

    g_autoptr(GString) json = audit_page_data(inventory, findings);
    g_string_append(page, "<script type=\"application/json\" id=\"audit\">");
    append_data(page, json);
    g_string_append(page, "</script>\n");

    /* Each uses only those before it. */
    const char *scripts[] = {library_js,  signatures_js, search_js, address_js, parts_js,
                             comments_js, tree_js,       lists_js,  details_js, controls_js};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        g_string_append_printf(page, "<script>\n%s</script>\n", scripts[i]);
    return page;
}
