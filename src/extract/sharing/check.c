#include "extract/sharing/check.h"

#include <string.h>

#include "extract/sharing/requirements.h"
#include "extract/sharing/x_macros.h"
#include "support/arrays.h"

struct Checker {
    const Facts *facts;
    const View *shared;
    Grounds *grounds;
    GHashTable *needs;     /* Ground -> Needs */
    GArray *include_tests; /* see macro_tests_of_includes() */
    bool *tables;          /* see x_macros_find_tables() */
};

/* The check of one header. */
typedef struct {
    Checker *checker;
    const View *alone;
    MacroCheck *macros;
    GPtrArray *grounds;   /* Ground: all that it rests on */
    GHashTable *entities; /* the EntityIds that those use; NULL until it is needed */
} Trial;

Doubt doubt_new(bool is_clash, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    Doubt doubt = {g_strdup_vprintf(format, values), is_clash};
    va_end(values);
    return doubt;
}

Checker *checker_new(const Parse *parse, const Facts *facts, const View *shared)
{
    Checker *checker = g_new(Checker, 1);
    *checker = (Checker){facts,
                         shared,
                         grounds_new(parse),
                         g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)needs_free),
                         macro_tests_of_includes(&facts->macros, parse->graph),
                         x_macros_find_tables(facts, parse->graph)};
    return checker;
}

void checker_free(Checker *checker)
{
    grounds_free(checker->grounds);
    g_hash_table_unref(checker->needs);
    g_array_unref(checker->include_tests);
    g_free(checker->tables);
    g_free(checker);
}

static const char *path_of(const View *view, guint32 file)
{
    return view->graph->paths->pdata[file];
}

static Doubt doubt_macro(const View *alone, const char *user, const MacroChange *change)
{
    if (!change)
        return (Doubt){0};
    if (change->at.pass == NO_INDEX)
        return doubt_new(true, "%s would see another state of a macro of the command line", user);
    return doubt_new(!view_reaches(alone, change->at.pass),
                     "%s would see another state of a macro of %s", user,
                     graph_path_of(alone->graph, change->at.pass));
}

Doubt check_includes(Checker *checker, const View *alone)
{
    if (alone->misplaced != NO_INDEX)
        return doubt_new(false, "it would include %s in another place",
                         graph_path_of(alone->graph, alone->misplaced));
    g_autoptr(MacroCheck) macros = macro_check_new(&checker->facts->macros, checker->shared, alone);
    FOR_EACH_VALUE (const guint, index, checker->include_tests) {
        guint32 pass = g_array_index(checker->facts->macros.tests, MacroTest, *index).at.pass;
        const MacroChange *change =
            view_reaches(alone, pass) ? macro_check_test(macros, *index) : NULL;
        if (change)
            return doubt_macro(alone, graph_path_of(alone->graph, pass), change);
    }
    return (Doubt){0};
}

static bool precedes(const View *view, Spot spot, Spot use, bool is_ordered)
{
    Rank rank = view_rank_in_file(view, spot.file, spot.offset);
    return rank && (!is_ordered || rank < view_rank_in_file(view, use.file, use.offset));
}

static bool is_declared_sooner(const Checker *checker, const View *alone, Name name, Spot use)
{
    const Facts *facts = checker->facts;
    for (const Declaration *each = facts_last_named(facts, name); each;
         each = facts_previous(facts, each))
        if (precedes(alone, each->spot, use, true) &&
            !precedes(checker->shared, each->spot, use, true))
            return true;
    return false;
}

/* The Names that an error is about: those in its message's first quotes, less their qualifiers. */
static GArray *subjects_of(const Diagnostic *error)
{
    GArray *names = g_array_new(FALSE, FALSE, sizeof(Name));
    const char *quoted = strchr(error->message, '\'');
    Lexer lexer = quoted ? lexer_start(quoted + 1, strcspn(quoted + 1, "'")) : lexer_start("", 0);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind == TOKEN_NAME && !token_is(lexer_peek(lexer), "::"))
            g_array_append_vals(names, &(Name){name_of_token(token)}, 1);
    return names;
}

static bool may_be_mended(const Checker *checker, const View *alone, MacroCheck *macros,
                          const Diagnostic *error)
{
    Spot use = {include_graph_find(alone->graph, error->location.file), (guint32)error->offset};
    Point point = {graph_file(alone->graph, use.file)->first_pass, use.offset};
    g_autoptr(GArray) names = subjects_of(error);
    FOR_EACH_VALUE (const Name, name, names)
        if (is_declared_sooner(checker, alone, *name, use) ||
            macro_check_use(macros, *name, point, MACRO_CALLED))
            return true;
    return macro_check_conditions(macros, point, point.offset) != NULL;
}

Doubt check_errors(const Checker *checker, const View *alone, const GPtrArray *errors)
{
    g_autoptr(MacroCheck) macros = macro_check_new(&checker->facts->macros, checker->shared, alone);
    FOR_EACH (const SourceError, error, errors)
        if (view_has_file(alone, error->diagnostic->location.file) &&
            may_be_mended(checker, alone, macros, error->diagnostic))
            return doubt_new(true, "the order of includes may have caused an error in %s: %s",
                             error->diagnostic->location.file, error->diagnostic->message);
    return (Doubt){0};
}

static const Needs *needs_for(const Checker *checker, Ground *ground)
{
    Needs *needs = g_hash_table_lookup(checker->needs, ground);
    if (!needs) {
        ground_explore(checker->grounds, ground);
        needs = needs_of(ground, checker->facts, checker->shared, checker->tables);
        g_hash_table_insert(checker->needs, ground, needs);
    }
    return needs;
}

/* A ground that the header doesn't include is passed over. If that matters, a need will fail. */
static void add_ground(Trial *trial, GHashTable *found, Ground *ground)
{
    if (g_hash_table_add(found, ground) && view_rank_in_file(trial->alone, ground->start.file, 0))
        g_ptr_array_add(trial->grounds, ground);
}

static void find_grounds(Trial *trial, const GPtrArray *starts)
{
    Grounds *grounds = trial->checker->grounds;
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    FOR_EACH (Ground, start, starts)
        add_ground(trial, found, start);
    for (guint i = 0; i < trial->grounds->len; i++) {
        Ground *ground = trial->grounds->pdata[i];
        const Needs *needs = needs_for(trial->checker, ground);
        FOR_EACH (Ground, next, ground->next)
            add_ground(trial, found, next);
        FOR_EACH (const Declaration, declaration, needs->texts)
            add_ground(trial, found, ground_of_text(grounds, declaration));
    }
}

/* Whether the header could hand this class to a template. */
static bool may_be_template_argument(Trial *trial, EntityId id)
{
    if (!trial->entities) {
        trial->entities = name_table_new();
        FOR_EACH (const Ground, ground, trial->grounds)
            FOR_EACH_VALUE (const Use, use, ground->uses)
                if (use->entity && !use->is_passed_only)
                    g_hash_table_add(trial->entities, NAME_KEY(use->entity->id));
    }
    return g_hash_table_contains(trial->entities, NAME_KEY(id));
}

/* As precedes() for the header alone, but false where that can't be known. */
static bool surely_precedes(const Trial *trial, Spot spot, Spot use, bool is_ordered)
{
    const Checker *checker = trial->checker;
    return checker->tables[spot.file]
               ? x_macros_were_expanded(checker->facts, checker->shared, trial->alone, spot,
                                        is_ordered ? &use : NULL)
               : precedes(trial->alone, spot, use, is_ordered);
}

static bool is_met(const Trial *trial, const Need *need, const Spot *spots, Spot use)
{
    const View *alone = trial->alone, *shared = trial->checker->shared;
    if (need->kind == NEED_NOT_EARLIER)
        return !precedes(alone, *spots, use, true);
    if (need->kind == NEED_ALL_OR_NONE)
        return !precedes(alone, *spots, use, false) || surely_precedes(trial, *spots, use, false);
    if (need->kind == NEED_UNMOVED)
        return surely_precedes(trial, *spots, use, false) &&
               precedes(alone, *spots, use, !need->is_unordered) ==
                   precedes(shared, *spots, use, !need->is_unordered);
    for (guint i = 0; i < need->count; i++)
        if (surely_precedes(trial, spots[i], use, !need->is_unordered))
            return true;
    return need->entity && x_macros_declared(trial->checker->facts, trial->checker->tables, alone,
                                             need->entity, use);
}

static char *describe_use(const Trial *trial, const Ground *ground, guint offset)
{
    offset = MIN(offset, ground->end);
    Token token = lexer_peek(lexer_start(ground->text + offset, ground->end - offset));
    guint line = 1;
    for (guint i = 0; i < offset; i++)
        line += ground->text[i] == '\n';
    return g_strdup_printf("'%.*s' at %s:%u", (int)token.length, token.text,
                           path_of(trial->alone, ground->start.file), line);
}

/* That the header includes a declaration's file is not enough, if an #if would skip it. The first
 * two are the entity's first declaration and the one that the compiler used. */
static Doubt check_conditions_around(const Trial *trial, const Spot *spots, guint count)
{
    for (const Spot *spot = spots; spot < spots + MIN(count, 2); spot++) {
        FOR_EACH_PASS (pass, trial->alone->graph, spot->file) {
            const MacroChange *change =
                view_reaches(trial->alone, pass)
                    ? macro_check_conditions(trial->macros, (Point){pass, spot->offset},
                                             spot->offset)
                    : NULL;
            if (change)
                return doubt_macro(trial->alone, path_of(trial->alone, spot->file), change);
        }
    }
    return (Doubt){0};
}

static Doubt check_declarations(Trial *trial, const Ground *ground, const Needs *needs)
{
    static const char *const complaints[] = {
        [NEED_ONE_OF] = "needs a declaration in %s, which the header doesn't include by then",
        [NEED_NOT_EARLIER] = "could mean a declaration in %s, which the header includes first",
        [NEED_UNMOVED] = "depends on whether and when %s is included",
        [NEED_ALL_OR_NONE] = "may come from another header's use of the X-macros in %s",
    };
    FOR_EACH_VALUE (const Need, need, needs->declarations) {
        const Spot *spots = &g_array_index(needs->spots, Spot, need->first);
        if (is_met(trial, need, spots, (Spot){ground->start.file, need->offset}) ||
            (need->subject && !may_be_template_argument(trial, need->subject))) {
            Doubt doubt = check_conditions_around(trial, spots, need->count);
            if (doubt.reason)
                return doubt;
            continue;
        }
        g_autofree char *use = describe_use(trial, ground, need->offset);
        g_autofree char *complaint =
            g_strdup_printf(complaints[need->kind], path_of(trial->alone, spots->file));
        bool is_clash =
            need->kind == NEED_UNMOVED && !view_rank_in_file(trial->alone, spots->file, 0);
        return doubt_new(is_clash, "%s %s", use, complaint);
    }
    return (Doubt){0};
}

static Doubt check_macros(Trial *trial, const Ground *ground, const Needs *needs, guint32 pass)
{
    const char *path = path_of(trial->alone, ground->start.file);
    if (needs->uses_counter)
        return doubt_new(false, "%s uses __COUNTER__", path);
    if (ground->measures && macros_find(&trial->checker->facts->macros, PACKING) != NO_INDEX)
        return doubt_new(false, "%s measures a class, and some file has a #pragma pack", path);
    FOR_EACH_VALUE (const MacroNeed, need, needs->macros) {
        Point at = {pass, need->offset};
        if (macros_was_skipped(&trial->checker->facts->macros, at))
            continue;
        const MacroChange *change = macro_check_use(trial->macros, need->name, at, need->use);
        g_autofree char *use = change ? describe_use(trial, ground, need->offset) : NULL;
        if (change)
            return doubt_macro(trial->alone, use, change);
    }
    return doubt_macro(
        trial->alone, path,
        macro_check_conditions(trial->macros, (Point){pass, ground->start.offset}, ground->end));
}

static bool lies_in(const Trial *trial, const Diagnostic *diagnostic, const Ground *ground)
{
    guint32 file = include_graph_find(trial->alone->graph, diagnostic->location.file);
    guint offset = (guint)diagnostic->offset;
    if (file == ground->start.file && offset >= ground->start.offset && offset <= ground->end)
        return true;
    FOR_EACH_VALUE (const Use, use, ground->uses)
        if (use->entity && use->entity->declared.file == file &&
            use->entity->declared.offset == offset)
            return true;
    FOR_EACH (const Diagnostic, note, diagnostic->notes)
        if (lies_in(trial, note, ground))
            return true;
    return false;
}

static bool is_about(const Diagnostic *error, const Ground *ground)
{
    g_autoptr(GArray) names = subjects_of(error);
    FOR_EACH_VALUE (const Name, name, names)
        FOR_EACH_VALUE (const Use, use, ground->uses)
            if (use->entity && use->entity->name == *name)
                return true;
    return false;
}

static Doubt check_ground(Trial *trial, Ground *ground, const GPtrArray *suspects)
{
    const char *path = path_of(trial->alone, ground->start.file);
    FOR_EACH (const SourceError, error, suspects)
        if (lies_in(trial, error->diagnostic, ground) || is_about(error->diagnostic, ground))
            return doubt_new(true, "another header may have caused an error that touches %s: %s",
                             path, error->diagnostic->message);
    if (ground->needs_broken)
        return doubt_new(false, "%s needs a template instance that has errors", path);

    const Needs *needs = needs_for(trial->checker, ground);
    Doubt doubt = check_declarations(trial, ground, needs);
    FOR_EACH_PASS (pass, trial->alone->graph, ground->start.file)
        if (!doubt.reason && view_reaches(trial->alone, pass) &&
            !graph_pass(trial->alone->graph, pass)->is_repeat)
            doubt = check_macros(trial, ground, needs, pass);
    g_autofree char *instance =
        doubt.reason ? NULL : ground_find_incomplete(trial->checker->grounds, ground, trial->alone);
    return instance ? doubt_new(false, "%s in %s needs a class that the header leaves incomplete",
                                instance, path)
                    : doubt;
}

static Doubt check_from(Checker *checker, const View *alone, const GPtrArray *starts,
                        const GPtrArray *suspects)
{
    g_autoptr(MacroCheck) macros = macro_check_new(&checker->facts->macros, checker->shared, alone);
    g_autoptr(GPtrArray) grounds = g_ptr_array_new();
    Trial trial = {checker, alone, macros, grounds, NULL};
    find_grounds(&trial, starts);
    Doubt doubt = {0};
    for (guint i = 0; i < grounds->len && !doubt.reason; i++)
        doubt = check_ground(&trial, grounds->pdata[i], suspects);
    g_clear_pointer(&trial.entities, g_hash_table_unref);
    return doubt;
}

Doubt check_grounds(Checker *checker, const View *alone, const GArray *files,
                    const GPtrArray *suspects)
{
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    FOR_EACH_VALUE (const guint32, file, files)
        g_ptr_array_add(starts, ground_of_file(checker->grounds, *file));
    return check_from(checker, alone, starts, suspects);
}

Doubt check_consulted(Checker *checker, const View *alone, const GArray *consulted,
                      const GPtrArray *suspects)
{
    g_autoptr(GPtrArray) starts = grounds_of_consulted(checker->grounds, consulted);
    FOR_EACH (const Ground, ground, starts)
        if (!view_rank_in_file(alone, ground->start.file, 0))
            return doubt_new(true, "%s specialises a template that it needs",
                             path_of(alone, ground->start.file));
    return starts->len ? check_from(checker, alone, starts, suspects) : (Doubt){0};
}
