/* Walks namespaces and classes to a limited depth, and reads each class of the wanted headers. */
#include "clang/classes.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/attributes.h"
#include "clang/bases.h"
#include "clang/constructors.h"
#include "clang/faults.h"
#include "clang/probes.h"
#include "clang/types.h"

#define BASE_ALIAS "opextract_base_"

typedef struct {
    CXCursor cursor;
    const ClassTarget *target;
} Found;

typedef struct {
    Unit *unit;
    const GArray *targets;
    guint max_depth;
    GPtrArray *wanted; /* the requested bases, as named and as the compiler resolves them */
    GArray *classes;   /* Found */
} Walk;

char *classes_stub_ending(const GPtrArray *bases)
{
    GString *ending = g_string_new(NULL);
    for (guint i = 0; i < bases->len; i++)
        g_string_append_printf(ending, "typedef ::%s " BASE_ALIAS "%u;\n", (char *)bases->pdata[i],
                               i);
    return g_string_free(ending, FALSE);
}

/* So a base may be named through a typedef, or without its inline namespace. */
static void note_base_alias(Walk *walk, CXCursor alias)
{
    g_autofree char *name = cursor_name(alias);
    CXType type = clang_getCanonicalType(clang_getCursorType(alias));
    if (!g_str_has_prefix(name, BASE_ALIAS) || type.kind != CXType_Record)
        return;
    g_autofree char *base = type_spell_canonical(type);
    if (!strings_contain(walk->wanted, base))
        strings_add(walk->wanted, base);
}

/* By expansion, as a class that a macro makes belongs to the file that calls the macro. */
static const ClassTarget *target_of(const Walk *walk, CXCursor cursor)
{
    CXFile file = NULL;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
    const Source *source = source_of(walk->unit, file);
    FOR_EACH_VALUE (const ClassTarget, target, walk->targets)
        if (source && g_str_equal(source->path, target->header))
            return target;
    return NULL;
}

static void warn_of_depth(const Walk *walk, CXCursor cursor)
{
    const ClassTarget *target = target_of(walk, cursor);
    if (!target || target->reading->diagnostics->len)
        return;
    g_autofree char *name = cursor_name(cursor);
    Diagnostic *warning = diagnostic_new(
        SEVERITY_WARNING, (Location){0},
        "'%s' is nested deeper than --max-depth %u, and is not read", name, walk->max_depth);
    warning->location = location_of(walk->unit, cursor);
    g_ptr_array_add(target->reading->diagnostics, warning);
}

static void find_classes(Walk *walk, CXCursor scope, guint depth)
{
    g_autoptr(GArray) children = cursor_children(scope);
    FOR_EACH_VALUE (const CXCursor, child, children) {
        bool is_class = cursor_is_class(*child) && clang_isCursorDefinition(*child);
        Found found = {.cursor = *child, .target = is_class ? target_of(walk, *child) : NULL};
        if (child->kind == CXCursor_TypedefDecl && depth == 1) {
            note_base_alias(walk, *child);
        } else if (cursor_is_linkage_block(*child)) {
            find_classes(walk, *child, depth);
        } else if (!found.target && child->kind != CXCursor_Namespace) {
            continue;
        } else if (depth > walk->max_depth) {
            warn_of_depth(walk, *child);
        } else {
            if (found.target)
                g_array_append_val(walk->classes, found);
            find_classes(walk, *child, depth + 1);
        }
    }
}

static void read_form(CXCursor class, Candidate *candidate)
{
    candidate->is_struct = class.kind != CXCursor_ClassDecl;
    candidate->is_nested = cursor_is_class(cursor_scope(class));
    candidate->is_inaccessible = !cursor_is_accessible(class);
    for (CXCursor scope = class; !clang_Cursor_isNull(scope); scope = cursor_scope(scope)) {
        candidate->is_inaccessible |= cursor_is_unnamed(scope);
        candidate->is_template |= scope.kind == CXCursor_ClassTemplate ||
                                  !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(scope));
    }
    candidate->is_abstract = !candidate->is_template && clang_CXXRecord_isAbstract(class);
    g_autoptr(GArray) members = cursor_children(class);
    FOR_EACH_VALUE (const CXCursor, member, members)
        candidate->declares_pure_virtual |= clang_CXXMethod_isPureVirtual(*member) != 0;
}

static void find_faults(const FaultSearch *search, CXCursor class, const GArray *constructors,
                        bool by_base)
{
    const Candidate *candidate = search->candidate;
    bool relies_on_base_constructors = constructors_are_inherited(class);
    FOR_EACH_VALUE (const CXCursor, constructor, constructors)
        relies_on_base_constructors |= clang_Cursor_isNull(*constructor);

    if (!by_base && !constructors->len && !relies_on_base_constructors)
        return;
    faults_in_bases(search, class);
    if (by_base && !candidate->is_derived)
        return;
    faults_in_members(search, class, relies_on_base_constructors && !candidate->is_abstract);
    FOR_EACH_VALUE (const CXCursor, constructor, constructors)
        if (!candidate->is_abstract)
            faults_in_arguments(search, *constructor);
}

static Candidate *read_class(const Walk *walk, CXCursor class, const GPtrArray *errors)
{
    Candidate *candidate = candidate_new();
    read_form(class, candidate);
    Op *op = candidate->op;
    op->qualified_name = qualified_name_of(class);
    op->name = g_strdup(name_last_part(op->qualified_name));
    op->doc = attributes_doc(walk->unit, class);
    op->deprecated = attributes_deprecated(class, &op->deprecation_message);
    attributes_add_annotations(class, op->annotations);
    op->location = location_of(walk->unit, class);

    g_autoptr(GArray) ancestors = bases_read(walk->unit, class, candidate, walk->wanted);
    if (candidate->is_template)
        return candidate;
    bool with_implicit = candidate->is_derived && !candidate->is_abstract;
    g_autoptr(GArray) constructors = constructors_read(walk->unit, class, candidate, with_implicit);
    if (errors->len)
        find_faults(&(FaultSearch){walk->unit, errors, candidate, ancestors}, class, constructors,
                    walk->wanted->len > 0);
    return candidate;
}

bool classes_read(Unit *unit, const GArray *targets, const GPtrArray *bases, guint max_depth)
{
    g_autoptr(GPtrArray) wanted = strings_copy(bases);
    g_autoptr(GArray) classes = g_array_new(FALSE, FALSE, sizeof(Found));
    Walk walk = {unit, targets, max_depth, wanted, classes};
    find_classes(&walk, clang_getTranslationUnitCursor(unit->translation), 1);
    /* An answer may lead to another question, as when a base turns out to be one. */
    do {
        FOR_EACH_VALUE (const ClassTarget, target, targets)
            g_ptr_array_set_size(target->reading->candidates, 0);
        FOR_EACH_VALUE (const Found, found, classes)
            g_ptr_array_add(found->target->reading->candidates,
                            read_class(&walk, found->cursor, found->target->errors));
        if (!probes_have_new_questions(unit->probes))
            return true;
    } while (probes_run(unit));
    return false;
}
