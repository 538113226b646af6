#include "extract/parse.h"

#include <string.h>

#include "cache/tracking.h"
#include "sharing/constraints.h"
#include "sharing/facts.h"
#include "sharing/mentions.h"
#include "support/arrays.h"

bool parse_stub(Parse *parse, const FlagSet *flag_set, const Level *below, guint depth,
                const char *text)
{
    parse->flag_set = flag_set;
    parse->stub_path = profile_stub_path(depth);
    parse->spec = (UnitSpec){flag_set->flags, parse->stub_path, text,
                             below ? below->precompiled : NULL, depth > 0};
    parse->start = tracking_now();
    parse->unit = unit_parse(&parse->spec);
    if (!parse->unit)
        return false;
    parse->entries = outline_entries(parse->unit);
    parse->errors = unit_errors(parse->unit);
    parse->survey = survey_new(below ? below->survey : NULL);
    survey_add_visits(parse->survey, parse->entries);
    return true;
}

void parse_clear(Parse *parse)
{
    g_clear_pointer(&parse->survey, survey_free);
    g_clear_pointer(&parse->errors, g_ptr_array_unref);
    g_clear_pointer(&parse->entries, g_array_unref);
    g_clear_pointer(&parse->unit, unit_free);
    g_free(parse->stub_path);
}

void parse_constrain(Parse *parse)
{
    const GPtrArray *flags = parse->flag_set->flags;
    for (guint i = 0; i < flags->len && !parse->survey->parent; i++) {
        const char *flag = flags->pdata[i];
        if (g_str_has_prefix(flag, "-D"))
            mentions_read_definition(parse->survey,
                                     flag[2] || i + 1 == flags->len ? flag + 2 : flags->pdata[++i]);
    }
    facts_gather(parse->survey, parse->unit, parse->entries, parse->errors);
    constraints_derive(parse->survey);
}

Inputs *parse_inputs(const Parse *parse, const Request *request)
{
    if (!request->cache_dir && !request->list_dependencies)
        return NULL;
    return tracking_list(parse->entries, parse->flag_set, parse->start);
}

const char *parse_binary_file(const Parse *parse)
{
    FOR_EACH_VALUE (const OutlineEntry, entry, parse->entries)
        if (memchr(entry->text, '\0', entry->length))
            return entry->path;
    return NULL;
}
