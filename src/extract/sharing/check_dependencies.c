/* Gathers all that a header's result rests on, and tries each one's requirements against the
 * header's own includes. */
#include "extract/sharing/checker.h"
#include "extract/sharing/requirements.h"
#include "extract/sharing/x_macros.h"
#include "support/arrays.h"

/* The check of one header. */
typedef struct {
    Checker *checker;
    const View *alone;
    MacroCheck *macros;
    GPtrArray *dependencies; /* Dependency: all that it rests on */
    GHashTable *entities;    /* EntityId -> Entity: all that those could hand to a template, */
    guint listed;            /* as far as they have been listed */
    RankSpan *spans;         /* see first_uses_spans(); NULL until it is needed */
} Check;

static const Requirements *requirements_for(const Checker *checker, Dependency *dependency)
{
    Requirements *requirements = g_hash_table_lookup(checker->requirements, dependency);
    if (!requirements) {
        dependency_explore(checker->dependencies, dependency);
        requirements =
            requirements_of(dependency, checker->symbols, checker->shared, checker->tables);
        g_hash_table_insert(checker->requirements, dependency, requirements);
    }
    return requirements;
}

/* The standard library is taken at its word. A dependency that the header doesn't include is passed
 * over too: if that matters, a requirement will fail. */
static void add_dependency(Check *check, GHashTable *found, Dependency *dependency)
{
    if (dependency && g_hash_table_add(found, dependency) &&
        view_rank_in_file(check->alone, dependency->start.file, 0) &&
        !graph_file(check->alone->graph, dependency->start.file)->is_standard)
        g_ptr_array_add(check->dependencies, dependency);
}

/* The class, if the header could hand it to a template or an operator; else NULL. */
static const Entity *find_subject(Check *check, EntityId id)
{
    for (; check->listed < check->dependencies->len; check->listed++) {
        const Dependency *dependency = check->dependencies->pdata[check->listed];
        FOR_EACH_VALUE (const Use, use, dependency->uses)
            if (use->entity && !use->is_passed_only)
                g_hash_table_insert(check->entities, NAME_KEY(use->entity->id),
                                    (gpointer)use->entity);
    }
    return g_hash_table_lookup(check->entities, NAME_KEY(id));
}

static Dependency *specialization_for(const Checker *checker, const Specialization *wanted)
{
    gpointer found = NULL;
    if (!g_hash_table_lookup_extended(checker->specializations, wanted->declaration, NULL,
                                      &found)) {
        found = dependency_of_specialization(checker->dependencies, wanted->template,
                                             wanted->declaration->spot);
        g_hash_table_insert(checker->specializations, (gpointer)wanted->declaration, found);
    }
    return found;
}

/* A specialisation counts once the class that it is for has turned up. */
static void find_dependencies(Check *check, const GPtrArray *starts)
{
    const Checker *checker = check->checker;
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    FOR_EACH (Dependency, start, starts)
        add_dependency(check, found, start);
    for (guint i = 0; i < check->dependencies->len;) {
        for (; i < check->dependencies->len; i++) {
            Dependency *dependency = check->dependencies->pdata[i];
            const Requirements *requirements = requirements_for(checker, dependency);
            FOR_EACH (Dependency, next, dependency->next)
                add_dependency(check, found, next);
            FOR_EACH (const Declaration, declaration, requirements->texts)
                add_dependency(check, found,
                               dependency_of_text(checker->dependencies, declaration));
            FOR_EACH_VALUE (Specialization, specialization, requirements->specializations)
                g_ptr_array_add(waiting, specialization);
        }
        g_autoptr(GPtrArray) chosen = g_ptr_array_new();
        for (guint j = waiting->len; j-- > 0;) {
            const Declaration *declaration =
                ((const Specialization *)waiting->pdata[j])->declaration;
            if (view_rank_in_file(check->alone, declaration->spot.file, 0) &&
                (!declaration->subject || find_subject(check, declaration->subject)))
                g_ptr_array_add(chosen, g_ptr_array_steal_index_fast(waiting, j));
        }
        FOR_EACH (const Specialization, specialization, chosen)
            add_dependency(check, found, specialization_for(checker, specialization));
    }
}

static bool precedes(const Check *check, const View *view, Spot spot, Rank limit)
{
    Rank rank = symbols_rank(check->checker->symbols, view, spot);
    return rank && rank < limit;
}

/* As precedes() for the header alone, but false where that can't be known. */
static bool surely_precedes(const Check *check, Spot spot, PassLimits limits)
{
    const Checker *checker = check->checker;
    return checker->tables[spot.file] ? x_macros_were_expanded(checker->symbols, checker->shared,
                                                               check->alone, spot, limits)
                                      : precedes(check, check->alone, spot, limits.alone);
}

static PassLimits limits_of(const Check *check, const Dependency *dependency, guint offset)
{
    const Checker *checker = check->checker;
    return (PassLimits){rank_of_use(checker->symbols, checker->shared, dependency, offset),
                        rank_of_use(checker->symbols, check->alone, dependency, offset)};
}

static bool is_first_used_elsewhere(Check *check, Amendment amendment)
{
    FirstUses *uses = check->checker->first_uses;
    if (!check->spans)
        check->spans = first_uses_spans(uses, check->alone);
    return first_uses_differ(uses, check->alone, check->spans, amendment);
}

static bool has_same_users(Check *check, const Requirement *requirement, Spot specialization)
{
    const Entity *subject = requirement->subject ? find_subject(check, requirement->subject) : NULL;
    Amendment amendment = {requirement->is_partial ? AMENDS_BY_PARTIAL : AMENDS_BY_SPECIALIZATION,
                           specialization, requirement->entity, subject};
    return (requirement->subject && !subject) || !is_first_used_elsewhere(check, amendment);
}

static bool is_met(Check *check, const Requirement *requirement, const Spot *spots, PassLimits use)
{
    const Checker *checker = check->checker;
    const View *alone = check->alone;
    PassLimits anywhere = {RANK_AT_END, RANK_AT_END};
    PassLimits limits = requirement->is_unordered ? anywhere : use;
    switch (requirement->kind) {
    case REQUIREMENT_NOT_EARLIER:
        return !precedes(check, alone, *spots, use.alone);
    case REQUIREMENT_SAME_USERS:
        return has_same_users(check, requirement, *spots);
    case REQUIREMENT_FIRST_TOO:
        use.alone = symbols_rank(checker->symbols, alone, spots[1]);
        return !use.alone || precedes(check, alone, spots[0], use.alone);
    case REQUIREMENT_ALL_OR_NONE:
        if (!view_rank_in_file(alone, spots->file, 0) || surely_precedes(check, *spots, anywhere) ||
            (requirement->pass != NO_INDEX && view_reaches(alone, requirement->pass)))
            return true;
        break;
    case REQUIREMENT_UNMOVED:
        return surely_precedes(check, *spots, anywhere) &&
               precedes(check, alone, *spots, limits.alone) ==
                   precedes(check, checker->shared, *spots, limits.shared);
    case REQUIREMENT_ONE_OF:
        for (guint i = 0; i < requirement->count; i++)
            if (surely_precedes(check, spots[i], limits))
                return true;
        break;
    }
    return requirement->entity &&
           x_macros_declared(checker->symbols, checker->tables, alone, requirement->entity,
                             requirement->needs_definition, limits.alone);
}

static char *describe_use(const Check *check, const Dependency *dependency, guint offset)
{
    offset = MIN(offset, dependency->end);
    Token token = lexer_peek(lexer_start(dependency->text + offset, dependency->end - offset));
    guint line = 1;
    for (guint i = 0; i < offset; i++)
        line += dependency->text[i] == '\n';
    return g_strdup_printf("'%.*s' at %s:%u", (int)token.length, token.text,
                           path_of(check->alone, dependency->start.file), line);
}

/* That the header includes a declaration's file is not enough, if an #if would skip it. The first
 * two are the entity's first declaration and the one that the compiler used. */
static Doubt check_conditions_around(const Check *check, const Spot *spots, guint count)
{
    for (const Spot *spot = spots; spot < spots + MIN(count, 2); spot++) {
        FOR_EACH_PASS (pass, check->alone->graph, spot->file) {
            const MacroChange *change =
                view_reaches(check->alone, pass)
                    ? macro_check_conditions(check->macros, (Point){pass, spot->offset},
                                             spot->offset)
                    : NULL;
            if (change)
                return doubt_macro(check->alone, path_of(check->alone, spot->file), change);
        }
    }
    return (Doubt){0};
}

static Doubt check_declarations(Check *check, const Dependency *dependency,
                                const Requirements *requirements)
{
    static const char *const complaints[] = {
        [REQUIREMENT_ONE_OF] =
            "needs a declaration in %s, which the header doesn't include by then",
        [REQUIREMENT_NOT_EARLIER] =
            "could mean a declaration in %s, which the header includes first",
        [REQUIREMENT_UNMOVED] = "depends on whether and when %s is included",
        [REQUIREMENT_ALL_OR_NONE] = "may come from another header's use of the X-macros in %s",
        [REQUIREMENT_FIRST_TOO] = "has an operator that %s declares before the header does",
        [REQUIREMENT_SAME_USERS] = "depends on which files use it before %s is included",
    };
    FOR_EACH_VALUE (const Requirement, requirement, requirements->declarations) {
        const Spot *spots = &g_array_index(requirements->spots, Spot, requirement->first);
        if (is_met(check, requirement, spots, limits_of(check, dependency, requirement->offset)) ||
            (requirement->subject && !find_subject(check, requirement->subject))) {
            Doubt doubt = check_conditions_around(check, spots, requirement->count);
            if (doubt.reason)
                return doubt;
            continue;
        }
        g_autofree char *use = describe_use(check, dependency, requirement->offset);
        g_autofree char *complaint =
            g_strdup_printf(complaints[requirement->kind], path_of(check->alone, spots->file));
        bool is_clash = requirement->kind == REQUIREMENT_UNMOVED &&
                        !view_rank_in_file(check->alone, spots->file, 0);
        return doubt_new(is_clash, "%s %s", use, complaint);
    }
    return (Doubt){0};
}

static Doubt check_macros(Check *check, const Dependency *dependency,
                          const Requirements *requirements, guint32 pass)
{
    const char *path = path_of(check->alone, dependency->start.file);
    if (requirements->uses_counter)
        return doubt_new(false, "%s uses __COUNTER__", path);
    if (dependency->measures && macros_find(&check->checker->symbols->macros, PACKING) != NO_INDEX)
        return doubt_new(false, "%s measures a class, and some file has a #pragma pack", path);
    FOR_EACH_VALUE (const MacroRequirement, requirement, requirements->macros) {
        Point at = {pass, requirement->offset};
        if (macros_was_skipped(&check->checker->symbols->macros, at))
            continue;
        const MacroChange *change =
            macro_check_use(check->macros, requirement->name,
                            requirement->is_at_end ? POINT_AT_END : at, requirement->use);
        g_autofree char *use = change ? describe_use(check, dependency, requirement->offset) : NULL;
        if (change)
            return doubt_macro(check->alone, use, change);
    }
    return doubt_macro(check->alone, path,
                       macro_check_conditions(check->macros,
                                              (Point){pass, dependency->start.offset},
                                              dependency->end));
}

static bool lies_in(const Check *check, const Diagnostic *diagnostic, const Dependency *dependency)
{
    guint32 file = include_graph_find(check->alone->graph, diagnostic->location.file);
    guint offset = (guint)diagnostic->offset;
    if (file == dependency->start.file && offset >= dependency->start.offset &&
        offset <= dependency->end)
        return true;
    FOR_EACH_VALUE (const Use, use, dependency->uses)
        if (use->entity && use->entity->declared.file == file &&
            use->entity->declared.offset == offset)
            return true;
    FOR_EACH (const Diagnostic, note, diagnostic->notes)
        if (lies_in(check, note, dependency))
            return true;
    return false;
}

static bool is_about(const Diagnostic *error, const Dependency *dependency)
{
    g_autoptr(GArray) names = names_in_error(error);
    FOR_EACH_VALUE (const Name, name, names)
        FOR_EACH_VALUE (const Use, use, dependency->uses)
            if (use->entity && use->entity->name == *name)
                return true;
    return false;
}

/* An instance that is held by value may be made while a class in its arguments is incomplete: here,
 * or in another file. Only the compiler can say whether it minds. */
static Doubt check_held(Check *check, const Dependency *dependency)
{
    const Checker *checker = check->checker;
    FOR_EACH_VALUE (const Held, held, dependency->held) {
        Spot definition = held->definition->declared;
        PassLimits use = limits_of(check, dependency, held->offset);
        if (dependency->is_instance || !precedes(check, checker->shared, definition, use.shared))
            use.alone = RANK_AT_END;
        Amendment amendment = {AMENDS_BY_DEFINITION, definition, held->template, held->definition};
        if (definition.file == NO_INDEX || (precedes(check, check->alone, definition, use.alone) &&
                                            !is_first_used_elsewhere(check, amendment)))
            continue;
        g_autofree char *instance = held_needs_definition(checker->dependencies, held);
        if (instance)
            return doubt_new(false, "%s in %s needs a class that the header leaves incomplete",
                             instance, path_of(check->alone, dependency->start.file));
    }
    return (Doubt){0};
}

static Doubt check_dependency(Check *check, Dependency *dependency, const GPtrArray *suspects)
{
    const char *path = path_of(check->alone, dependency->start.file);
    FOR_EACH (const SourceError, error, suspects)
        if (lies_in(check, error->diagnostic, dependency) ||
            is_about(error->diagnostic, dependency))
            return doubt_new(true, "another header may have caused an error that touches %s: %s",
                             path, error->diagnostic->message);
    if (dependency->needs_broken)
        return doubt_new(false, "%s needs a template instance that has errors", path);

    const Requirements *requirements = requirements_for(check->checker, dependency);
    Doubt doubt = check_declarations(check, dependency, requirements);
    FOR_EACH_PASS (pass, check->alone->graph, dependency->start.file)
        if (!doubt.reason && view_reaches(check->alone, pass) &&
            (dependency->pass == NO_INDEX || dependency->pass == pass) &&
            !graph_pass(check->alone->graph, pass)->is_repeat)
            doubt = check_macros(check, dependency, requirements, pass);
    return doubt.reason ? doubt : check_held(check, dependency);
}

static Doubt check_from(Checker *checker, const View *alone, const GPtrArray *starts,
                        const GPtrArray *suspects)
{
    g_autoptr(MacroCheck) macros =
        macro_check_new(&checker->symbols->macros, checker->shared, alone);
    g_autoptr(GPtrArray) dependencies = g_ptr_array_new();
    g_autoptr(GHashTable) entities = name_table_new();
    Check check = {checker, alone, macros, dependencies, entities, 0, NULL};
    find_dependencies(&check, starts);
    Doubt doubt = {0};
    for (guint i = 0; i < dependencies->len && !doubt.reason; i++)
        doubt = check_dependency(&check, dependencies->pdata[i], suspects);
    g_free(check.spans);
    return doubt;
}

Doubt check_dependencies(Checker *checker, const View *alone, const GArray *passes,
                         const GPtrArray *suspects)
{
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    FOR_EACH_VALUE (const guint32, pass, passes)
        if (!graph_pass(alone->graph, *pass)->is_repeat)
            g_ptr_array_add(starts,
                            dependency_of_pass(checker->dependencies, checker->parse, *pass));
    /* One that fails alone may have hidden any outer name. */
    FOR_EACH (const Declaration, directive, checker->directives)
        g_ptr_array_add(starts, dependency_of_text(checker->dependencies, directive));
    return check_from(checker, alone, starts, suspects);
}

Doubt check_consulted(Checker *checker, const View *alone, const GArray *consulted,
                      const GPtrArray *suspects)
{
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    FOR_EACH_VALUE (const CXCursor, cursor, consulted) {
        Dependency *start = dependency_of_cursor(checker->dependencies, *cursor, REACH_PUBLIC);
        if (!view_rank_in_file(alone, start->start.file, 0))
            return doubt_new(true, "it would read a specialisation or a declaration in %s",
                             path_of(alone, start->start.file));
        g_ptr_array_add(starts, start);
    }
    return starts->len ? check_from(checker, alone, starts, suspects) : (Doubt){0};
}
