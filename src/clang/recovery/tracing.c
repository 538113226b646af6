/* libclang recovers from an error by dropping the declaration or by making its type `int`, and
 * marks little of what depends on it. So the search starts from the op, goes through all that its
 * metadata rests on, and looks for an error in each dependency, or one that took its place. */
#include "clang/recovery/tracing.h"

#include "preprocessor/broken_conditions.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/recovery/holes.h"
#include "clang/recovery/lost_declarations.h"
#include "clang/recovery/wording.h"
#include "clang/spell/types.h"

/* A broken typedef means `int`. Behind a using-declaration there is no telling which one that is.
 */
static void check_hidden_int(const Trace *trace, CXType type, const char *used_name)
{
    bool has_int = false;
    g_autoptr(GArray) components = type_components(clang_getCanonicalType(type));
    FOR_EACH_VALUE (const CXType, component, components)
        has_int |= component->kind == CXType_Int;
    if (!has_int || g_str_equal(used_name, "int") || g_str_has_suffix(used_name, "int32_t"))
        return;
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (may_be_typedef(error))
            trace_blame(trace, error);
}

void trace_macros(const Trace *trace, CXCursor declaration)
{
    Unit *unit = trace->search->unit;
    FOR_EACH (const SourceError, error, trace->search->errors) {
        if (!error->macros->len)
            continue;
        Source *file = offset_of(unit, clang_getCursorLocation(declaration)).source;
        Lexer text = lexer_over(unit, declaration);
        if (text.start != text.end &&
            macros_find_use(error->macros, source_tokens(unit, file), text.start, text.end))
            trace_blame(trace, error);
    }
}

/* After a broken #if, or an #error, the file may have taken a branch that was never meant. */
static void check_directives(const Trace *trace, CXCursor declaration)
{
    Position place = position_of(trace->search->unit, clang_getCursorLocation(declaration));
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (*error->statement == '#' && place.source &&
            source_error_touches(error, place.source->path, 0, (int)place.offset))
            trace_blame(trace, error);
    trace_macros(trace, declaration);
}

void trace_unseen_names(const Trace *trace)
{
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (may_be_typedef(error) || statement_has(error, "", "concept") ||
            statement_has(error, "", "constexpr") || *error->statement == '#' ||
            (statement_has(error, "", "using") && statement_has(error, "", "=")))
            trace_blame(trace, error);
}

static void check_layout(const Trace *trace, CXCursor class)
{
    CXCursor written = cursor_written_definition(class);
    g_autoptr(GPtrArray) errors = errors_in(trace->search, written);
    FOR_EACH (const SourceError, error, errors)
        if (may_change_layout(error) || is_in_head(trace->search, error, written))
            trace_blame(trace, error);
    if (clang_isInvalidDeclaration(class))
        trace_blame_any(trace);
}

/* The type that is written in a declaration. */
static CXType declared_type(CXCursor cursor)
{
    if (cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl)
        return clang_getTypedefDeclUnderlyingType(cursor);
    return cursor.kind == CXCursor_EnumDecl ? clang_getEnumDeclIntegerType(cursor)
                                            : clang_getCursorType(cursor);
}

/* For a declaration or a base that is written within a dependency. */
static void check_declared(const Trace *trace, const Dependency *dependency, CXCursor declaration)
{
    g_autoptr(GArray) components = type_components(declared_type(declaration));
    FOR_EACH_VALUE (const CXType, component, components) {
        g_autofree char *used_name = type_used_name(*component);
        if (used_name) {
            lost_for_name(trace, dependency, used_name);
            check_hidden_int(trace, *component, used_name);
        }
    }
    if (declaration.kind == CXCursor_EnumConstantDecl
            ? has_lost_value(trace->search, declaration)
            : declaration.kind == CXCursor_VarDecl && has_hole(trace->search->unit, declaration))
        trace_blame_any(trace);
}

static void check_use(const Trace *trace, const Dependency *dependency, const Use *use)
{
    if (use->kind == USE_DECLARES || use->kind == USE_DEFINES)
        check_declared(trace, dependency, use->cursor);
    if (use->kind == USE_MEASURES)
        check_layout(trace, use->entity->cursor);
    if (use->entity)
        lost_for_use(trace, dependency, use);
}

static void check_dependency(const Trace *trace, const Dependency *dependency)
{
    CXCursor cursor = dependency->cursor;
    /* An argument's class is spelled the same whatever is wrong inside it. */
    if (clang_isDeclaration(cursor.kind) && !cursor_is_class(cursor)) {
        check_directives(trace, cursor);
        g_autoptr(GPtrArray) errors = errors_in(trace->search, cursor);
        FOR_EACH (const SourceError, error, errors)
            trace_blame(trace, error);
    }
    if (cursor.kind == CXCursor_CXXBaseSpecifier)
        check_declared(trace, dependency, cursor);
    FOR_EACH_VALUE (const Use, use, dependency->uses)
        check_use(trace, dependency, use);
}

/* For a class that is a base or a field, at any depth, of one that the compiler constructs. */
static void check_held(const Trace *trace, const Dependency *dependency)
{
    g_autofree char *name = cursor_name(dependency->cursor);
    g_autoptr(GPtrArray) errors = errors_in(trace->search, dependency->cursor);
    FOR_EACH (const SourceError, error, errors)
        if (may_be_default_constructor(error, name))
            trace_blame(trace, error);
    FOR_EACH_VALUE (const Use, use, dependency->uses)
        if (use->kind == USE_INSTANTIATES)
            lost_for_use(trace, dependency, use);
}

/* The standard library may be too new for libclang. */
static bool is_library_broken(const FaultSearch *search)
{
    const IncludeGraph *graph = search->unit->view->graph;
    FOR_EACH (const SourceError, error, search->errors) {
        guint32 file = include_graph_find(graph, error->diagnostic->location.file);
        if (file != NO_INDEX && graph_file(graph, file)->is_standard)
            return true;
    }
    return false;
}

/* Goes through the classes that must be complete, or else through all the other dependencies. */
static void trace_through(const Trace *trace, CXCursor start, Reach reach,
                          void (*check)(const Trace *trace, const Dependency *dependency))
{
    Unit *unit = trace->search->unit;
    Dependencies *dependencies = dependencies_of(unit, unit->view->graph);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, dependency_of_cursor(dependencies, start, reach));
    for (guint i = 0; i < queue->len; i++) {
        Dependency *dependency = queue->pdata[i];
        guint32 file = dependency->start.file;
        if ((dependency->reach == REACH_CONSTRUCTION) != (reach == REACH_CONSTRUCTION) ||
            file == NO_INDEX || !g_hash_table_add(trace->followed, dependency) ||
            (graph_file(unit->view->graph, file)->is_standard && !is_library_broken(trace->search)))
            continue;
        dependency_explore(dependencies, dependency);
        check(trace, dependency);
        g_ptr_array_extend(queue, dependency->next, NULL, NULL);
    }
}

void trace_from(const Trace *trace, CXCursor cursor)
{
    trace_through(trace, cursor, REACH_ALL, check_dependency);
}

void trace_held_classes(const Trace *trace, CXCursor class)
{
    trace_through(trace, class, REACH_CONSTRUCTION, check_held);
}
