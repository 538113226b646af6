/* Which errors put a class in doubt: those that tracing.c finds behind its arguments and bases, and
 * those in its ancestors that bear on whether it is abstract, and on its constructors. */
#include "clang/recovery/faults.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/query/redeclarations.h"
#include "clang/recovery/holes.h"
#include "clang/recovery/lost_declarations.h"
#include "clang/recovery/tracing.h"
#include "clang/recovery/wording.h"
#include "clang/specifiers.h"
#include "clang/spell/instances.h"
#include "clang/spell/types.h"

/* A broken definition outside the class is dropped, along with any default that it adds. */
static void check_definition(const Trace *trace)
{
    g_autofree char *class = cursor_name(cursor_scope(trace->user));
    g_autofree char *name = cursor_name(trace->user);
    g_autofree char *head = g_strdup_printf("%s :: %s ( ", class, name);
    FOR_EACH (const SourceError, error, trace->search->errors) {
        const char *parameters = strstr(error->statement, head);
        bool adds = parameters && strstr(parameters, " = ") &&
                    !g_str_has_suffix(parameters, ") = default ; ") &&
                    statement_has(error, class, "::");
        if (adds || (is_unknown(error) && !error->is_in_class && statement_has(error, "", class)))
            trace_blame(trace, error);
    }
}

static void trace_arguments(const FaultSearch *search, CXCursor constructor, GHashTable *followed)
{
    if (clang_Cursor_getNumArguments(constructor) > 0)
        check_definition(&(Trace){search, constructor, "an argument", followed});
    if (clang_Cursor_getNumArguments(constructor) >= 0 && function_has_condition(constructor))
        trace_unseen_names(&(Trace){search, constructor, "a condition", followed});
    for (int i = 0; i < clang_Cursor_getNumArguments(constructor); i++) {
        CXCursor parameter = clang_Cursor_getArgument(constructor, (unsigned)i);
        CXCursor written = default_owner(redeclaration_of(search->unit, parameter));
        Trace trace = {search, written, "an argument", followed};
        trace_from(&trace, parameter);
        trace_from(&trace, trace.user);
        if (has_hole(search->unit, written))
            trace_blame_any(&trace);
    }
}

void faults_in_arguments(const FaultSearch *search, CXCursor constructor)
{
    g_autoptr(GHashTable) followed = g_hash_table_new(NULL, NULL);
    trace_arguments(search, constructor, followed);
}

/* The class and its ancestors, as written. */
static GArray *lineage_of(const FaultSearch *search, CXCursor class)
{
    GArray *lineage = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_array_append_val(lineage, class);
    FOR_EACH_VALUE (const CXCursor, ancestor, search->ancestors) {
        CXCursor written = cursor_written_definition(*ancestor);
        g_array_append_val(lineage, written);
    }
    return lineage;
}

/* In `template <class T> struct Mix : T::type`, the instance's arguments choose the base. */
static void check_chosen_bases(const Trace *trace, CXCursor instance)
{
    CXType type = cursor_canonical_type(instance);
    if (clang_Type_getNumTemplateArguments(type) <= 0)
        return;
    g_autoptr(GArray) arguments = type_components(type);
    FOR_EACH_CHILD (child, cursor_written_definition(instance)) {
        if (child->kind != CXCursor_CXXBaseSpecifier)
            continue;
        g_autofree char *base = take_text(clang_getTypeSpelling(clang_getCursorType(*child)));
        FOR_EACH_VALUE (const CXType, argument, arguments)
            if (argument->kind == CXType_Record && strstr(base, "::"))
                lost_member(trace, *argument, name_last_part(base));
    }
}

void faults_in_bases(const FaultSearch *search, CXCursor class)
{
    g_autoptr(GHashTable) followed = g_hash_table_new(NULL, NULL);
    Trace trace = {search, class, "a base", followed};
    g_autoptr(GArray) lineage = lineage_of(search, class);
    FOR_EACH_VALUE (const CXCursor, ancestor, lineage) {
        g_autoptr(GPtrArray) errors = errors_in(search, *ancestor);
        FOR_EACH (const SourceError, error, errors)
            if (is_in_head(search, error, *ancestor))
                trace_blame(&trace, error);
        FOR_EACH_CHILD (child, *ancestor)
            if (child->kind == CXCursor_CXXBaseSpecifier)
                trace_from(&trace, *child);
    }
    FOR_EACH_VALUE (const CXCursor, ancestor, search->ancestors)
        check_chosen_bases(&trace, *ancestor);
}

/* A lost override of a known name is for check_vanished_overrides(). */
static bool may_change_abstractness(const SourceError *error, const Candidate *candidate)
{
    return candidate->is_abstract ? is_unknown(error) && !candidate->declares_pure_virtual
                                  : may_be_pure(error);
}

/* Two methods whose parameters are spelled alike match, whatever those spellings mean. */
static void check_override(Trace *trace, CXCursor pure, CXCursor method)
{
    int count = clang_Cursor_getNumArguments(pure);
    for (int i = 0; i < count && count == clang_Cursor_getNumArguments(method); i++) {
        CXCursor theirs = clang_Cursor_getArgument(pure, (unsigned)i);
        CXCursor ours = clang_Cursor_getArgument(method, (unsigned)i);
        g_autofree char *their_type = type_spell(clang_getCursorType(theirs), theirs, NULL);
        g_autofree char *our_type = type_spell(clang_getCursorType(ours), ours, NULL);
        if (!g_str_equal(their_type, our_type)) {
            trace_from(trace, theirs);
            trace_from(trace, ours);
        }
    }
}

static void check_vanished_overrides(const Trace *trace, const GArray *lineage,
                                     const GPtrArray *pure_names)
{
    FOR_EACH_VALUE (const CXCursor, ancestor, lineage) {
        g_autoptr(GPtrArray) errors = errors_in(trace->search, *ancestor);
        FOR_EACH (const SourceError, error, errors)
            FOR_EACH (const char, name, pure_names)
                if ((g_str_has_prefix(name, "operator") ? statement_has(error, "", "operator")
                                                        : statement_has(error, name, "(")) &&
                    !g_str_has_suffix(error->statement, "= 0 ; "))
                    trace_blame(trace, error);
    }
}

/* A broken type decides whether a method overrides a pure one, with no `override` to complain. */
static void check_overrides(const FaultSearch *search, CXCursor class, const GArray *lineage)
{
    if (search->candidate->declares_pure_virtual)
        return;
    g_autoptr(GHashTable) followed = g_hash_table_new(NULL, NULL);
    Trace trace = {search, class, "an override", followed};
    g_autoptr(GArray) pures = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_autoptr(GPtrArray) names = strings_new(); /* of the pure ones */
    FOR_EACH_VALUE (const CXCursor, ancestor, lineage) {
        FOR_EACH_CHILD (member, *ancestor) {
            bool is_pure = clang_CXXMethod_isPureVirtual(*member);
            if (is_pure)
                g_ptr_array_add(names, cursor_name(*member));
            if (clang_Cursor_getNumArguments(*member) > 0 || is_pure)
                g_array_append_val(is_pure ? pures : others, *member);
        }
    }
    for (guint i = 0; pures->len && i < others->len; i++) {
        CXCursor method = g_array_index(others, CXCursor, i);
        g_autofree char *name = cursor_name(method);
        for (guint j = 0; j < pures->len; j++)
            if (g_str_equal(name, names->pdata[j]))
                check_override(&trace, g_array_index(pures, CXCursor, j), method);
    }
    if (search->candidate->is_abstract)
        check_vanished_overrides(&trace, lineage, names);
}

void faults_in_members(const FaultSearch *search, CXCursor class, bool relies_on_base_constructors)
{
    g_autoptr(GHashTable) followed = g_hash_table_new(NULL, NULL);
    Trace trace = {search, class, "a base", followed};
    /* A data member of unknown type invalidates every class below, and libclang then stops
     * working out their pure virtual functions and implicit constructors. */
    bool is_invalid = clang_isInvalidDeclaration(class);
    g_autoptr(GArray) lineage = lineage_of(search, class);
    FOR_EACH_VALUE (const CXCursor, ancestor, lineage) {
        trace_macros(&trace, *ancestor);
        g_autofree char *name = cursor_name(*ancestor);
        g_autoptr(GPtrArray) errors = errors_in(search, *ancestor);
        FOR_EACH (const SourceError, error, errors) {
            bool in_constructor =
                statement_has(error, name, "(") ||
                (statement_has(error, "", "using") && !statement_has(error, "", "="));
            if (is_invalid || may_change_abstractness(error, search->candidate) ||
                (relies_on_base_constructors && in_constructor))
                trace_blame(&trace, error);
        }
    }
    check_overrides(search, class, lineage);
    if (relies_on_base_constructors)
        trace_held_classes(&(Trace){search, class, "a constructor", followed}, class);
    if (is_invalid)
        trace_blame_any(&trace);
}

bool faults_lies_in(Unit *unit, const SourceError *error, CXCursor declaration)
{
    g_autoptr(GPtrArray) errors = g_ptr_array_new();
    g_ptr_array_add(errors, (gpointer)error);
    g_autoptr(GPtrArray) inside =
        errors_in(&(FaultSearch){.unit = unit, .errors = errors}, declaration);
    return inside->len > 0;
}

bool faults_touch(Unit *unit, const GPtrArray *errors, const Candidate *candidate,
                  CXCursor declaration, GHashTable *sound)
{
    if (!errors->len || clang_isInvalidDeclaration(declaration))
        return clang_isInvalidDeclaration(declaration);
    g_autoptr(GPtrArray) faults = ARRAY_OF(diagnostic_free);
    Candidate scratch = *candidate;
    scratch.faults = faults;
    FaultSearch search = {unit, errors, &scratch, NULL};
    trace_from(&(Trace){&search, declaration, "a member", sound}, declaration);
    trace_arguments(&search, declaration, sound);
    if (faults->len)
        g_hash_table_remove_all(sound);
    bool is_variable =
        declaration.kind == CXCursor_FieldDecl || declaration.kind == CXCursor_VarDecl;
    return faults->len || (is_variable && has_hole(unit, declaration));
}
