#include "sharing/facts.h"

#include <string.h>

#include "sharing/mentions.h"
#include "support/arrays.h"

typedef struct {
    Survey *survey;
    GHashTable *visits; /* path -> GArray of the unit's visits to it that count */
} Gatherer;

static Name text_name(const char *text)
{
    return text && *text ? name_hash(text, strlen(text)) : 0;
}

static void mark_nested_edges(Survey *survey, guint32 index, const OutlineDeclaration *span)
{
    const Visit *visit = survey_visit(survey, index);
    survey->is_irregular |= span->end == G_MAXUINT;
    for (guint32 i = 0; i < visit->edge_count; i++) {
        Edge *edge = &g_array_index(survey->edges, Edge, visit->first_edge + i);
        edge->is_nested |= edge->offset > span->offset && edge->offset < span->end;
    }
}

static void add_declaration(Survey *survey, const OutlineDeclaration *declaration, Segment segment,
                            bool is_standard)
{
    OutlineRole role = declaration->role;
    Name name = text_name(declaration->name), target = text_name(declaration->detail);
    Fact fact = {
        .name = role == OUTLINE_USES ? ANY_NAME : name,
        /* The small numbers are the macros'. */
        .fact = (text_name(declaration->scope) ^ target) | 0x100,
        .segment = segment,
        .kind = is_standard ? FACT_MINOR_DECLARATION : FACT_DECLARATION,
        .form = declaration->is_far_reaching ? FORM_FAR_REACHING
                : declaration->is_type       ? FORM_TYPE
                                             : FORM_OTHER,
        .detail = role == OUTLINE_SPECIALIZES ? target : 0,
        .scope = text_name(declaration->scope),
        .qualifier = text_name(declaration->last_scope),
        .qualified = role == OUTLINE_USES ? 0 : QUALIFIED(name),
    };
    g_array_append_val(survey->facts, fact);
    if (role == OUTLINE_DEFINES) {
        fact.name = COMPLETE(name);
        fact.form = FORM_DEFINITION;
        fact.kind = FACT_MINOR_DECLARATION;
        g_array_append_val(survey->facts, fact);
    } else if (role == OUTLINE_OVERLOADS && !is_standard) {
        fact.name = CALLED(name);
        fact.form = FORM_OVERLOAD;
        fact.fact = (text_name(declaration->path) ^ declaration->offset) | 0x100;
        fact.detail = name;
        g_array_append_val(survey->facts, fact);
    } else if (role == OUTLINE_USES || role == OUTLINE_ALIASES) {
        fact.name = OPENED(target);
        g_array_append_val(survey->facts, fact);
    }
}

static void note_in_visit(Survey *survey, guint32 index, const OutlineDeclaration *declaration)
{
    OutlineRole role = declaration->role;
    bool is_standard = survey_visit(survey, index)->is_standard;
    if (is_standard && role != OUTLINE_DECLARES && role != OUTLINE_DEFINES &&
        role != OUTLINE_OVERLOADS)
        return;
    if (role == OUTLINE_SPANS) {
        mark_nested_edges(survey, index, declaration);
        return;
    }
    Segment segment = survey_segment_at(survey, index, declaration->offset);
    if (!is_standard && *declaration->scope)
        g_array_append_vals(survey->mentions, &(Mention){text_name(declaration->scope), segment},
                            1);
    if (role != OUTLINE_ENTERS)
        add_declaration(survey, declaration, segment, is_standard);
}

static void note_declaration(const OutlineDeclaration *declaration, void *data)
{
    Gatherer *gatherer = data;
    const GArray *visits = g_hash_table_lookup(gatherer->visits, declaration->path);
    if (visits)
        FOR_EACH_VALUE (const guint32, index, visits)
            note_in_visit(gatherer->survey, *index, declaration);
}

static void read_visit(Gatherer *gatherer, guint32 index, const OutlineEntry *entry)
{
    if (survey_visit(gatherer->survey, index)->is_repeat)
        return;
    if (!g_hash_table_contains(gatherer->visits, entry->path))
        g_hash_table_insert(gatherer->visits, (gpointer)entry->path,
                            g_array_new(FALSE, FALSE, sizeof(guint32)));
    g_array_append_val(g_hash_table_lookup(gatherer->visits, entry->path), index);
    mentions_read(gatherer->survey, index, entry);
}

static int compare_facts(gconstpointer first, gconstpointer second)
{
    const Fact *a = first, *b = second;
    return mention_compare(&(Mention){a->name, a->fact}, &(Mention){b->name, b->fact});
}

void facts_gather(Survey *survey, Unit *unit, const GArray *entries, const GPtrArray *errors)
{
    g_autoptr(GHashTable) visits =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    Gatherer gatherer = {survey, visits};
    for (guint32 i = 1; i < entries->len; i++) /* not the stub */
        read_visit(&gatherer, survey->stub + i, &g_array_index(entries, OutlineEntry, i));
    outline_declarations(unit, note_declaration, &gatherer);
    mentions_finish(survey);
    g_array_sort(survey->facts, compare_facts);

    FOR_EACH (const SourceError, error, errors) {
        guint32 visit = survey_find(survey, error->diagnostic->location.file);
        g_array_append_val(survey->flawed, visit);
    }
}
