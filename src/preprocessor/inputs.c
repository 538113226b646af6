#include "preprocessor/inputs.h"

#include <string.h>
#include <xxhash.h>

#include "support/arrays.h"

Inputs *inputs_new(void)
{
    Inputs *inputs = g_atomic_rc_box_new(Inputs);
    *inputs = (Inputs){g_array_new(FALSE, FALSE, sizeof(Input)),
                       g_array_new(FALSE, FALSE, sizeof(InputUse)), g_string_chunk_new(1 << 14),
                       strings_new()};
    return inputs;
}

Inputs *inputs_ref(Inputs *inputs)
{
    return g_atomic_rc_box_acquire(inputs);
}

static void inputs_clear(Inputs *inputs)
{
    g_array_unref(inputs->list);
    g_array_unref(inputs->uses);
    g_string_chunk_free(inputs->paths);
    g_ptr_array_unref(inputs->probes);
}

void inputs_unref(Inputs *inputs)
{
    g_atomic_rc_box_release_full(inputs, (GDestroyNotify)inputs_clear);
}

const char *inputs_add(Inputs *inputs, Input input)
{
    input.path = g_string_chunk_insert(inputs->paths, input.path);
    g_array_append_val(inputs->list, input);
    return input.path;
}

guint64 stamp_of(const char *resolved_path, const char *bytes, size_t length)
{
    guint64 seed = XXH3_64bits(resolved_path, strlen(resolved_path));
    return MAX(XXH3_64bits_withSeed(bytes, length, seed), STAMP_CONTENTS);
}

InputSet *input_set_new(Inputs *inputs)
{
    InputSet *set = g_new(InputSet, 1);
    set->inputs = inputs_ref(inputs);
    set->bits = g_malloc0(input_set_size(set));
    return set;
}

InputSet *input_set_of_view(Inputs *inputs, const View *view)
{
    InputSet *set = input_set_new(inputs);
    guint32 pass = NO_INDEX;
    bool is_reached = false;
    FOR_EACH_VALUE (const InputUse, use, inputs->uses) {
        if (use->pass != pass)
            is_reached = view_reaches(view, pass = use->pass);
        set->bits[use->input / 8] |= (guint8)(is_reached << use->input % 8);
    }
    return set;
}

void input_set_free(InputSet *set)
{
    inputs_unref(set->inputs);
    g_free(set->bits);
    g_free(set);
}
