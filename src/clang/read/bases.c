/* An instantiated template shows no bases, so the walk goes through the template's own. Where one
 * of those depends on a parameter, as in `template <class B> struct Mix : B`, the walk guesses:
 * the template's arguments, the bases of the template named, and the requested bases. The compiler
 * then says which guesses hold.
 *
 * An instance that --members records is worth a query for each base instead, which is exact. */
#include "clang/read/bases.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/components.h"
#include "clang/query/instance_members.h"
#include "clang/query/queries.h"
#include "clang/spell/types.h"

/* Each step of an exact walk waits for an answer, and `A<N> : A<N - 1>` may have hundreds. */
#define EXACT_LIMIT 32

typedef struct {
    Unit *unit;
    Candidate *candidate;
    const GPtrArray *wanted;
    GArray *declarations;
    GHashTable *routes; /* each ancestor so far -> the direct base that first led to it */
    GHashTable *walked; /* cursors */
    const char *wanted_route;
    bool is_exact;
} Walk;

static bool is_wanted(const char *name, const GPtrArray *wanted)
{
    g_autofree char *template = name_without_arguments(name);
    return strings_contain(wanted, name) || strings_contain(wanted, template);
}

static void add_ancestor(Walk *walk, const char *name, const char *base_of)
{
    Ancestor *ancestor = ancestor_new(name, base_of);
    g_ptr_array_add(walk->candidate->op->ancestors, ancestor);
    char *route = g_hash_table_lookup(walk->routes, base_of);
    route = route ? route : ancestor->name;
    if (!g_hash_table_contains(walk->routes, name))
        g_hash_table_insert(walk->routes, ancestor->name, route);
    if (!walk->wanted_route && is_wanted(name, walk->wanted))
        walk->wanted_route = route;
}

static bool is_new_base(const Walk *walk, const char *name, const char *base_of)
{
    return candidate_can_be_named(walk->candidate) && !g_hash_table_contains(walk->routes, name) &&
           ask_derived(walk->unit, base_of, name);
}

static void walk_bases(Walk *walk, CXCursor class, const char *name);

/* `specifier` may be null. A value in the base's template arguments may be known only from it. */
static char *base_name(CXType base, CXCursor specifier)
{
    bool is_written = clang_equalTypes(base, cursor_canonical_type(specifier));
    return is_written ? type_spell_resolved(clang_getCursorType(specifier), specifier)
                      : qualified_name_of(clang_getTypeDeclaration(base));
}

static void walk_base(Walk *walk, CXType base, CXCursor specifier, const char *base_of,
                      bool is_guess)
{
    CXCursor declaration = clang_getTypeDeclaration(base);
    g_autofree char *name = base_name(base, specifier);
    if (is_guess && !is_new_base(walk, name, base_of))
        return;
    add_ancestor(walk, name, base_of);
    if (cursor_set_add(walk->walked, declaration)) {
        g_array_append_val(walk->declarations, declaration);
        walk_bases(walk, declaration, name);
    }
}

static void guess_from_arguments(Walk *walk, CXCursor class, const char *name)
{
    for (CXCursor scope = class; cursor_is_class(scope); scope = cursor_scope(scope)) {
        CXType instance = clang_getCanonicalType(clang_getCursorType(scope));
        g_autoptr(GArray) components = type_components(instance);
        FOR_EACH_VALUE (const CXType, component, components)
            if (component->kind == CXType_Record && !clang_equalTypes(*component, instance))
                walk_base(walk, *component, clang_getNullCursor(), name, true);
    }
    FOR_EACH (const char, wanted, walk->wanted)
        if (is_new_base(walk, wanted, name))
            add_ancestor(walk, wanted, name);
}

/* Walks the bases that `written` has, as those of the class `name`. Returns whether any is
 * dependent. `seen` holds the templates that were followed. */
static bool walk_written_bases(Walk *walk, CXCursor written, const char *name, bool is_guess,
                               GHashTable *seen)
{
    bool has_dependent_base = false;
    g_autoptr(GArray) children = cursor_children(written);
    FOR_EACH_VALUE (const CXCursor, child, children) {
        if (child->kind != CXCursor_CXXBaseSpecifier || !cursor_is_public(*child))
            continue;
        CXType base = clang_getCanonicalType(clang_getCursorType(*child));
        CXCursor template = clang_getTypeDeclaration(base);
        has_dependent_base |= base.kind != CXType_Record;
        if (base.kind == CXType_Record) {
            walk_base(walk, base, *child, name, is_guess);
        } else if (template.kind == CXCursor_ClassTemplate && cursor_set_add(seen, template)) {
            /* `Low<T>` has no name that a query could use, but it can be the requested base. */
            g_autofree char *template_name = qualified_name_of(template);
            if (!walk->is_exact && strings_contain(walk->wanted, template_name))
                add_ancestor(walk, template_name, name);
            g_array_append_val(walk->declarations, template);
            walk_written_bases(walk, cursor_written_definition(template), name, true, seen);
        }
    }
    return has_dependent_base;
}

static void walk_exact_bases(Walk *walk, CXCursor class, const char *name)
{
    g_autoptr(GArray) children = cursor_children(cursor_written_definition(class));
    FOR_EACH_VALUE (const CXCursor, child, children) {
        if (child->kind != CXCursor_CXXBaseSpecifier || !cursor_is_public(*child))
            continue;
        CXType base = class_base(walk->unit, class, *child);
        if (base.kind == CXType_Record)
            walk_base(walk, base, *child, name, false);
    }
}

static void walk_bases(Walk *walk, CXCursor class, const char *name)
{
    CXCursor written = cursor_written_definition(class);
    /* An explicit instantiation, which has its template's bases, looks just like an empty explicit
     * specialisation, which has none. Both lie elsewhere than the template. */
    bool is_certain =
        clang_equalLocations(clang_getCursorLocation(written),
                             clang_getCursorLocation(clang_getCursorDefinition(class)));
    bool is_exact = walk->is_exact && is_certain && walk->declarations->len < EXACT_LIMIT;
    if (is_exact)
        walk_exact_bases(walk, class, name);
    g_autoptr(GHashTable) seen = cursor_set_new();
    if (walk_written_bases(walk, written, name, !is_certain || is_exact, seen))
        guess_from_arguments(walk, class, name);
}

static Access access_of(CXCursor specifier)
{
    switch (clang_getCXXAccessSpecifier(specifier)) {
    case CX_CXXPrivate:
        return ACCESS_PRIVATE;
    case CX_CXXProtected:
        return ACCESS_PROTECTED;
    default:
        return ACCESS_PUBLIC;
    }
}

static void read_direct_bases(Walk *walk, CXCursor class)
{
    Candidate *candidate = walk->candidate;
    g_autoptr(GArray) children =
        cursor_children(candidate->is_template ? class : cursor_written_definition(class));
    FOR_EACH_VALUE (const CXCursor, child, children) {
        CXType type = child->kind == CXCursor_CXXBaseSpecifier
                          ? class_base(walk->unit, class, *child)
                          : (CXType){0};
        if (type.kind != CXType_Record)
            continue;
        CXCursor declaration = clang_getTypeDeclaration(type);
        if (cursor_is_public(*child) && cursor_set_add(walk->walked, declaration))
            g_array_append_val(walk->declarations, declaration);
        Base *base = g_new(Base, 1);
        *base = (Base){base_name(type, *child), access_of(*child), clang_isVirtualBase(*child)};
        g_ptr_array_add(candidate->op->bases, base);
    }
}

static const char *first_public_base(const Class *op)
{
    FOR_EACH (const Base, base, op->bases)
        if (base->access == ACCESS_PUBLIC)
            return base->name;
    return "";
}

GArray *bases_read(Unit *unit, CXCursor class, Candidate *candidate, const GPtrArray *wanted)
{
    Class *op = candidate->op;

    g_autoptr(GHashTable) routes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) walked = cursor_set_new();
    Walk walk = {.unit = unit,
                 .candidate = candidate,
                 .wanted = wanted,
                 .declarations = g_array_new(FALSE, FALSE, sizeof(CXCursor)),
                 .routes = routes,
                 .walked = walked,
                 .is_exact = !candidate->is_template && class_is_instance(class)};
    walk_bases(&walk, class, op->qualified_name);
    read_direct_bases(&walk, class);
    candidate->is_derived = walk.wanted_route != NULL;
    op->base_class = g_strdup(walk.wanted_route ? walk.wanted_route : first_public_base(op));
    return walk.declarations;
}
