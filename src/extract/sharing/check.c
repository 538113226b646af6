#include "extract/sharing/check.h"

#include <string.h>

#include "extract/sharing/requirements.h"
#include "extract/sharing/x_macros.h"
#include "support/arrays.h"
#include "clang/cursor.h"

struct Checker {
    const SymbolTable *symbols;
    const View *shared;
    Dependencies *dependencies;
    GHashTable *requirements; /* Dependency -> Requirements */
    GArray *include_tests;    /* see macro_tests_of_includes() */
    bool *tables;             /* see x_macros_find_tables() */
};

/* The check of one header. */
typedef struct {
    Checker *checker;
    const View *alone;
    MacroCheck *macros;
    GPtrArray *dependencies; /* Dependency: all that it rests on */
    GHashTable *entities;    /* the EntityIds that those use; NULL until it is needed */
} Check;

Doubt doubt_new(bool is_clash, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    Doubt doubt = {g_strdup_vprintf(format, values), is_clash};
    va_end(values);
    return doubt;
}

Checker *checker_new(const Parse *parse, const SymbolTable *symbols, const View *shared)
{
    Checker *checker = g_new(Checker, 1);
    *checker = (Checker){symbols,
                         shared,
                         dependencies_of(parse->unit, parse->graph),
                         g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)requirements_free),
                         macro_tests_of_includes(&symbols->macros, parse->graph),
                         x_macros_find_tables(symbols, parse->graph)};
    return checker;
}

void checker_free(Checker *checker)
{
    g_hash_table_unref(checker->requirements);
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
    g_autoptr(MacroCheck) macros =
        macro_check_new(&checker->symbols->macros, checker->shared, alone);
    FOR_EACH_VALUE (const guint, index, checker->include_tests) {
        guint32 pass = g_array_index(checker->symbols->macros.tests, MacroTest, *index).at.pass;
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
    const SymbolTable *symbols = checker->symbols;
    for (const Declaration *each = symbols_last_named(symbols, name); each;
         each = symbols_previous(symbols, each))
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
    g_autoptr(MacroCheck) macros =
        macro_check_new(&checker->symbols->macros, checker->shared, alone);
    FOR_EACH (const SourceError, error, errors)
        if (view_has_file(alone, error->diagnostic->location.file) &&
            may_be_mended(checker, alone, macros, error->diagnostic))
            return doubt_new(true, "the order of includes may have caused an error in %s: %s",
                             error->diagnostic->location.file, error->diagnostic->message);
    return (Doubt){0};
}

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
    if (g_hash_table_add(found, dependency) &&
        view_rank_in_file(check->alone, dependency->start.file, 0) &&
        !graph_file(check->alone->graph, dependency->start.file)->is_standard)
        g_ptr_array_add(check->dependencies, dependency);
}

static void find_dependencies(Check *check, const GPtrArray *starts)
{
    Dependencies *dependencies = check->checker->dependencies;
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    FOR_EACH (Dependency, start, starts)
        add_dependency(check, found, start);
    for (guint i = 0; i < check->dependencies->len; i++) {
        Dependency *dependency = check->dependencies->pdata[i];
        const Requirements *requirements = requirements_for(check->checker, dependency);
        FOR_EACH (Dependency, next, dependency->next)
            add_dependency(check, found, next);
        FOR_EACH (const Declaration, declaration, requirements->texts)
            add_dependency(check, found, dependency_of_text(dependencies, declaration));
    }
}

/* Whether the header could hand this class to a template. */
static bool may_be_template_argument(Check *check, EntityId id)
{
    if (!check->entities) {
        check->entities = name_table_new();
        FOR_EACH (const Dependency, dependency, check->dependencies)
            FOR_EACH_VALUE (const Use, use, dependency->uses)
                if (use->entity && !use->is_passed_only)
                    g_hash_table_add(check->entities, NAME_KEY(use->entity->id));
    }
    return g_hash_table_contains(check->entities, NAME_KEY(id));
}

/* As precedes() for the header alone, but false where that can't be known. */
static bool surely_precedes(const Check *check, Spot spot, Spot use, bool is_ordered)
{
    const Checker *checker = check->checker;
    return checker->tables[spot.file]
               ? x_macros_were_expanded(checker->symbols, checker->shared, check->alone, spot,
                                        is_ordered ? &use : NULL)
               : precedes(check->alone, spot, use, is_ordered);
}

static bool is_met(const Check *check, const Requirement *requirement, const Spot *spots, Spot use)
{
    const View *alone = check->alone, *shared = check->checker->shared;
    if (requirement->kind == REQUIREMENT_NOT_EARLIER)
        return !precedes(alone, *spots, use, true);
    if (requirement->kind == REQUIREMENT_ALL_OR_NONE)
        return !precedes(alone, *spots, use, false) || surely_precedes(check, *spots, use, false);
    if (requirement->kind == REQUIREMENT_UNMOVED)
        return surely_precedes(check, *spots, use, false) &&
               precedes(alone, *spots, use, !requirement->is_unordered) ==
                   precedes(shared, *spots, use, !requirement->is_unordered);
    for (guint i = 0; i < requirement->count; i++)
        if (surely_precedes(check, spots[i], use, !requirement->is_unordered))
            return true;
    return requirement->entity && x_macros_declared(check->checker->symbols, check->checker->tables,
                                                    alone, requirement->entity, use);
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
    };
    FOR_EACH_VALUE (const Requirement, requirement, requirements->declarations) {
        const Spot *spots = &g_array_index(requirements->spots, Spot, requirement->first);
        if (is_met(check, requirement, spots,
                   (Spot){dependency->start.file, requirement->offset}) ||
            (requirement->subject && !may_be_template_argument(check, requirement->subject))) {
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
            macro_check_use(check->macros, requirement->name, at, requirement->use);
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
    g_autoptr(GArray) names = subjects_of(error);
    FOR_EACH_VALUE (const Name, name, names)
        FOR_EACH_VALUE (const Use, use, dependency->uses)
            if (use->entity && use->entity->name == *name)
                return true;
    return false;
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
            !graph_pass(check->alone->graph, pass)->is_repeat)
            doubt = check_macros(check, dependency, requirements, pass);
    g_autofree char *instance =
        doubt.reason
            ? NULL
            : dependency_find_incomplete(check->checker->dependencies, dependency, check->alone);
    return instance ? doubt_new(false, "%s in %s needs a class that the header leaves incomplete",
                                instance, path)
                    : doubt;
}

static Doubt check_from(Checker *checker, const View *alone, const GPtrArray *starts,
                        const GPtrArray *suspects)
{
    g_autoptr(MacroCheck) macros =
        macro_check_new(&checker->symbols->macros, checker->shared, alone);
    g_autoptr(GPtrArray) dependencies = g_ptr_array_new();
    Check check = {checker, alone, macros, dependencies, NULL};
    find_dependencies(&check, starts);
    Doubt doubt = {0};
    for (guint i = 0; i < dependencies->len && !doubt.reason; i++)
        doubt = check_dependency(&check, dependencies->pdata[i], suspects);
    g_clear_pointer(&check.entities, g_hash_table_unref);
    return doubt;
}

Doubt check_dependencies(Checker *checker, const View *alone, const GArray *files,
                         const GPtrArray *suspects)
{
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    FOR_EACH_VALUE (const guint32, file, files)
        g_ptr_array_add(starts, dependency_of_file(checker->dependencies, *file));
    return check_from(checker, alone, starts, suspects);
}

Doubt check_consulted(Checker *checker, const View *alone, const GArray *consulted,
                      const GPtrArray *suspects)
{
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    FOR_EACH_VALUE (const CXCursor, cursor, consulted) {
        Dependency *start = dependency_of_cursor(
            checker->dependencies, *cursor, cursor_is_class(*cursor) ? REACH_PUBLIC : REACH_ALL);
        if (!view_rank_in_file(alone, start->start.file, 0))
            return doubt_new(true, "%s specialises a template that it needs",
                             path_of(alone, start->start.file));
        g_ptr_array_add(starts, start);
    }
    return starts->len ? check_from(checker, alone, starts, suspects) : (Doubt){0};
}
