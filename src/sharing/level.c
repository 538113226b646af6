#include "sharing/level.h"

#include "extract/parse.h"
#include "support/arrays.h"

Level *level_new(const FlagSet *flag_set, Level *parent)
{
    Level *level = g_new0(Level, 1);
    level->flag_set = flag_set;
    level->parent = parent;
    level->depth = parent ? parent->depth + 1 : 1;
    level->children = g_ptr_array_new();
    level->tasks = g_ptr_array_new();
    if (parent)
        g_ptr_array_add(parent->children, level);
    return level;
}

void level_free(Level *level)
{
    g_free(level->stub_text);
    g_ptr_array_unref(level->children);
    g_ptr_array_unref(level->tasks);
    g_free(level->precompiled);
    g_clear_pointer(&level->survey, survey_free);
    g_clear_pointer(&level->errors, g_ptr_array_unref);
    g_clear_pointer(&level->inputs, inputs_free);
    g_free(level->failure);
    g_free(level);
}

/* Ordinary errors are carried along with a level. These would spread differently without it. */
static bool is_unfit_to_share(const Parse *parse)
{
    FOR_EACH (const SourceError, error, parse->errors) {
        const char *file = error->diagnostic->location.file;
        if (!file || g_str_equal(file, parse->stub_path))
            return true;
    }
    return parse->errors->len >= ERROR_LIMIT || parse_binary_file(parse);
}

void level_build(Level *level, const Request *request)
{
    g_auto(Parse) parse = {0};
    if (!parse_stub(&parse, level->flag_set, level->parent, level->depth, level->stub_text))
        level->failure = g_strdup("libclang refused the level below");
    else if (is_unfit_to_share(&parse))
        level->failure = g_strdup("its files are too broken to share");
    else if (!unit_save(parse.unit, level->precompiled))
        level->failure = g_strdup_printf("cannot write %s", level->precompiled);
    if (level->failure)
        return;
    parse_constrain(&parse);
    level->inputs = parse_inputs(&parse, request);
    level->survey = g_steal_pointer(&parse.survey);
    level->errors = g_steal_pointer(&parse.errors);
}
