/* Callers include the header that declares what they use. It may move, as long as that header goes
 * on including it. Many callers include more than they need, so this is only a warning. */
#include "analysis/diff/comparison.h"

void compare_headers(const EntityPair *pair)
{
    const char *before = pair->old->header, *after = pair->new->header;
    if (!pair->results || !pair->old->is_requested || !before || !after ||
        g_str_equal(before, after) || g_path_is_absolute(before) || g_str_has_prefix(before, "../"))
        return;
    if (result_of_include(pair->results, before, after).verdict != VERDICT_BROKEN)
        return;
    Finding *change = report_change(pair, RULE_HEADER_CHANGED, BREAKS_NOTHING, pair->place,
                                    "%s no longer provides it; include %s", before, after);
    change_set_cause(change, "%s no longer provides what has moved to %s", before, after);
    change->severity = SEVERITY_WARNING;
}
