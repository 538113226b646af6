#include "sharing/survey.h"

#include <xxhash.h>

#include "sharing/standard.h"
#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/outline.h"

static GArray *array_from(const GArray *parent, guint element_size)
{
    GArray *array = g_array_new(FALSE, FALSE, element_size);
    return parent ? g_array_append_vals(array, parent->data, parent->len) : array;
}

Survey *survey_new(const Survey *parent)
{
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){
        .parent = parent,
        .paths = parent ? strings_copy(parent->paths) : strings_new(),
        .visits = array_from(parent ? parent->visits : NULL, sizeof(Visit)),
        .edges = array_from(parent ? parent->edges : NULL, sizeof(Edge)),
        .flawed = array_from(parent ? parent->flawed : NULL, sizeof(guint32)),
        .stub = parent ? parent->visits->len : 0,
        .facts = array_from(NULL, sizeof(Fact)),
        .mentions = array_from(NULL, sizeof(Mention)),
        .bodies = array_from(NULL, sizeof(Mention)),
        .constraints = array_from(NULL, sizeof(Constraint)),
        .pool = array_from(NULL, sizeof(Segment)),
    };
    return survey;
}

#define ARRAYS_OF(survey)                                                                          \
    {                                                                                              \
        (survey)->visits, (survey)->edges, (survey)->flawed, (survey)->facts, (survey)->mentions,  \
            (survey)->bodies, (survey)->constraints, (survey)->pool                                \
    }

void survey_free(Survey *survey)
{
    GArray *arrays[] = ARRAYS_OF(survey);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_ptr_array_unref(survey->paths);
    g_free(survey);
}

GVariant *survey_pack(const Survey *survey)
{
    GArray *arrays[] = ARRAYS_OF(survey);
    GVariant *packed[G_N_ELEMENTS(arrays)];
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        packed[i] = g_variant_new_fixed_array(
            G_VARIANT_TYPE_BYTE, arrays[i]->data,
            (gsize)arrays[i]->len * g_array_get_element_size(arrays[i]), 1);
    return g_variant_new("(@aay@aayb)",
                         g_variant_new_bytestring_array((const char *const *)survey->paths->pdata,
                                                        survey->paths->len),
                         g_variant_new_array(NULL, packed, G_N_ELEMENTS(packed)),
                         survey->is_irregular);
}

Survey *survey_unpack(GVariant *value, const Survey *parent)
{
    Survey *survey = survey_new(parent);
    g_autofree const char **paths = NULL;
    g_autoptr(GVariant) packed = NULL;
    gboolean is_irregular = FALSE;
    g_variant_get(value, "(^a&ay@aayb)", &paths, &packed, &is_irregular);
    survey->is_irregular = is_irregular;
    for (const char **path = paths + survey->stub; *path; path++)
        strings_add(survey->paths, *path);

    GArray *arrays[] = ARRAYS_OF(survey);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_autoptr(GVariant) bytes = g_variant_get_child_value(packed, i);
        g_array_append_vals(
            g_array_set_size(arrays[i], 0), g_variant_get_data(bytes),
            (guint)(g_variant_get_size(bytes) / g_array_get_element_size(arrays[i])));
    }
    return survey;
}

static guint32 look_up(GHashTable *first_visits, const char *path)
{
    return path ? GPOINTER_TO_UINT(g_hash_table_lookup(first_visits, path)) - 1 : NO_VISIT;
}

/* Whether a guard skipped all of the file. The compiler enters it in vain like that within an
 * include cycle, or if the guard has an unusual form. */
static bool is_shut_out(const OutlineEntry *entry)
{
    if (entry->skipped->len != 1)
        return false;
    OutlineRange range = g_array_index(entry->skipped, OutlineRange, 0);
    Lexer lexer = lexer_start(entry->text, entry->length);
    Token token = lexer_next(&lexer);
    while (token_is(token, "#") && lexer_peek(lexer).starts_line) /* empty directives */
        token = lexer_next(&lexer);
    if (token.text != entry->text + range.start || lexer_next(&lexer).kind != TOKEN_NAME ||
        !lexer_opens_guard(lexer))
        return false;
    for (lexer.at = entry->text + MIN(range.end, entry->length); token_is(token, "#");)
        token = lexer_next(&lexer);
    return token.kind == TOKEN_END;
}

static void add_edges(Survey *survey, guint32 index, const OutlineEntry *entry,
                      GHashTable *first_visits)
{
    Visit *visits = &g_array_index(survey->visits, Visit, 0);
    visits[index].first_edge = survey->edges->len;
    visits[index].edge_count = entry->includes->len;
    /* Many standard headers are entered each time, and hold nothing after the first. */
    visits[index].is_repeat =
        visits[index].first_visit != index && (visits[index].is_standard || is_shut_out(entry));
    FOR_EACH_VALUE (const OutlineInclude, include, entry->includes) {
        bool entered = include->entry >= 0;
        Edge edge = {entered ? survey->stub + (guint32)include->entry
                             : look_up(first_visits, include->path),
                     include->line, include->offset, entered, false};
        g_array_append_val(survey->edges, edge);
        if (entered)
            visits[edge.target].is_standard = visits[index].is_standard ||
                                              visits[visits[edge.target].first_visit].is_standard ||
                                              is_standard_header(include->name, include->path);
    }
}

void survey_add_visits(Survey *survey, const GArray *entries)
{
    FOR_EACH_VALUE (const OutlineEntry, entry, entries)
        strings_add(survey->paths, entry->path);
    g_autoptr(GHashTable) first_visits = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint32 i = survey->paths->len; i > 0; i--)
        g_hash_table_insert(first_visits, survey->paths->pdata[i - 1], GUINT_TO_POINTER(i));

    FOR_EACH_VALUE (const OutlineEntry, entry, entries) {
        Visit visit = {.first_visit = look_up(first_visits, entry->path)};
        g_array_append_val(survey->visits, visit);
    }
    for (guint32 i = 0; i < entries->len; i++)
        add_edges(survey, survey->stub + i, &g_array_index(entries, OutlineEntry, i), first_visits);
}

guint32 survey_find(const Survey *survey, const char *path)
{
    guint index = 0;
    return path && g_ptr_array_find_with_equal_func(survey->paths, path, g_str_equal, &index)
               ? index
               : NO_VISIT;
}

bool survey_is_flawed(const Survey *survey, guint32 visit)
{
    FOR_EACH_VALUE (const guint32, flawed, survey->flawed)
        if (*flawed == survey_visit(survey, visit)->first_visit)
            return true;
    return false;
}

Segment survey_segment_at(const Survey *survey, guint32 visit, guint offset)
{
    const Visit *pass = survey_visit(survey, visit);
    guint32 passed = 0;
    while (passed < pass->edge_count &&
           g_array_index(survey->edges, Edge, pass->first_edge + passed).offset < offset)
        passed++;
    return survey_first_segment(survey, visit) + passed;
}

guint32 survey_visit_of(const Survey *survey, Segment segment)
{
    guint32 low = 0, high = survey->visits->len;
    while (high - low > 1) {
        guint32 middle = low + (high - low) / 2;
        *(survey_first_segment(survey, middle) <= segment ? &low : &high) = middle;
    }
    return low;
}

Name name_hash(const char *text, size_t length)
{
    return (Name)XXH3_64bits(text, length);
}

Run find_named(const GArray *sorted, Name name)
{
    size_t size = g_array_get_element_size((GArray *)sorted);
    guint low = 0, high = sorted->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (*(const Name *)(const void *)(sorted->data + middle * size) < name)
            low = middle + 1;
        else
            high = middle;
    }
    while (high < sorted->len && *(const Name *)(const void *)(sorted->data + high * size) == name)
        high++;
    return (Run){high > low ? sorted->data + low * size : NULL, high - low};
}
