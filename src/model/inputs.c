#include "model/inputs.h"

#include <string.h>
#include <xxhash.h>

#include "support/arrays.h"

static void input_clear(Input *input)
{
    g_free(input->path);
}

Inputs *inputs_new(void)
{
    Inputs *inputs = g_new0(Inputs, 1);
    inputs->list = g_array_new(FALSE, FALSE, sizeof(Input));
    g_array_set_clear_func(inputs->list, (GDestroyNotify)input_clear);
    return inputs;
}

void inputs_free(Inputs *inputs)
{
    g_array_unref(inputs->list);
    g_free(inputs);
}

void inputs_add(Inputs *inputs, const char *path, guint64 stamp, guint64 identity)
{
    Input input = {g_strdup(path), stamp, identity};
    g_array_append_val(inputs->list, input);
}

guint64 stamp_of(const char *resolved_path, const char *bytes, size_t length)
{
    guint64 seed = XXH3_64bits(resolved_path, strlen(resolved_path));
    return MAX(XXH3_64bits_withSeed(bytes, length, seed), STAMP_CONTENTS);
}

guint64 inputs_id(const Inputs *inputs)
{
    guint64 id = 0;
    FOR_EACH_VALUE (const Input, input, inputs->list)
        id = XXH3_64bits_withSeed(input->path, strlen(input->path), id ^ input->stamp);
    return id;
}
