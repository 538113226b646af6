/* An instantiated template shows no bases, so the walk goes through the template's own. Where one
 * of those depends on a parameter, as in `template <class B> struct Mix : B`, the walk guesses:
 * the template's arguments, the bases of the template named, and the requested bases. The compiler
 * then says which guesses hold. */
#include "clang/bases.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/components.h"
#include "clang/types.h"

typedef struct {
    GPtrArray *links;
    const GPtrArray *wanted;
    GHashTable *walked, *walked_as_guess; /* cursors */
} Walk;

static void link_free(Link *link)
{
    g_free(link->name);
    g_free(link->base_of);
    g_free(link->guessed_for);
    g_free(link);
}

static const Link *add_link(Walk *walk, const char *name, const char *base_of, CXCursor declaration,
                            const char *guessed_for)
{
    Link *link = g_new(Link, 1);
    *link = (Link){g_strdup(name), g_strdup(base_of), declaration, g_strdup(guessed_for),
                   guessed_for == NULL};
    g_ptr_array_add(walk->links, link);
    return link;
}

static void walk_bases(Walk *walk, CXCursor class, const char *name, const char *guessed_for);

static void walk_base(Walk *walk, CXType base, const char *base_of, const char *guessed_for)
{
    CXCursor declaration = clang_getTypeDeclaration(base);
    g_autofree char *name = qualified_name_of(declaration);
    add_link(walk, name, base_of, declaration, guessed_for);
    walk_bases(walk, declaration, name, guessed_for);
}

static void guess_from_arguments(Walk *walk, CXCursor class, const char *name, const char *asked)
{
    for (CXCursor scope = class; cursor_is_class(scope); scope = cursor_scope(scope)) {
        CXType instance = clang_getCanonicalType(clang_getCursorType(scope));
        g_autoptr(GArray) components = type_components(instance);
        FOR_EACH_VALUE (const CXType, component, components)
            if (component->kind == CXType_Record && !clang_equalTypes(*component, instance))
                walk_base(walk, *component, name, asked);
    }
    FOR_EACH (const char, wanted, walk->wanted)
        add_link(walk, wanted, name, clang_getNullCursor(), asked);
}

/* `Low<T>` has no name that a probe could use, but it can be the requested base. */
static void follow_dependent_base(Walk *walk, CXType base, const char *name, const char *asked)
{
    CXCursor template = clang_getTypeDeclaration(base);
    if (template.kind != CXCursor_ClassTemplate)
        return;
    g_autofree char *template_name = qualified_name_of(template);
    if (strings_contain(walk->wanted, template_name))
        add_link(walk, template_name, name, template, NULL);
    walk_bases(walk, template, name, asked);
}

static void walk_bases(Walk *walk, CXCursor class, const char *name, const char *guessed_for)
{
    if (!cursor_set_add(guessed_for ? walk->walked_as_guess : walk->walked, class))
        return;
    CXCursor written = cursor_written_definition(class);
    const char *asked = guessed_for ? guessed_for : name;
    /* An explicit instantiation, which has its template's bases, looks just like an empty explicit
     * specialisation, which has none. Both lie elsewhere than the template. */
    bool is_certain =
        clang_equalLocations(clang_getCursorLocation(written),
                             clang_getCursorLocation(clang_getCursorDefinition(class)));
    bool has_dependent_base = false;
    g_autoptr(GArray) children = cursor_children(written);
    FOR_EACH_VALUE (const CXCursor, child, children) {
        if (child->kind != CXCursor_CXXBaseSpecifier || !cursor_is_public(*child))
            continue;
        CXType base = clang_getCanonicalType(clang_getCursorType(*child));
        if (base.kind == CXType_Record) {
            walk_base(walk, base, name, is_certain ? guessed_for : asked);
        } else {
            has_dependent_base = true;
            follow_dependent_base(walk, base, name, asked);
        }
    }
    if (has_dependent_base)
        guess_from_arguments(walk, class, name, asked);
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

GPtrArray *bases_read(CXCursor class, Op *op, const GPtrArray *wanted, Probes *probes)
{
    g_autoptr(GArray) children = cursor_children(class);
    FOR_EACH_VALUE (const CXCursor, child, children) {
        CXType type = clang_getCanonicalType(clang_getCursorType(*child));
        if (child->kind != CXCursor_CXXBaseSpecifier || type.kind != CXType_Record)
            continue;
        Base *base = g_new(Base, 1);
        *base = (Base){qualified_name_of(clang_getTypeDeclaration(type)), access_of(*child),
                       clang_isVirtualBase(*child)};
        g_ptr_array_add(op->bases, base);
    }

    g_autoptr(GHashTable) walked = cursor_set_new();
    g_autoptr(GHashTable) walked_as_guess = cursor_set_new();
    Walk walk = {ARRAY_OF(link_free), wanted, walked, walked_as_guess};
    cursor_set_add(walked_as_guess, class); /* in Base<Derived>, Derived is no ancestor */
    walk_bases(&walk, class, op->qualified_name, NULL);
    FOR_EACH (Link, link, walk.links)
        if (probes && link->guessed_for)
            probes_ask_derived(probes, link->guessed_for, link->name, &link->holds);
    return walk.links;
}

static bool is_wanted(const char *name, const GPtrArray *wanted)
{
    g_autofree char *template = name_without_arguments(name);
    return strings_contain(wanted, name) || strings_contain(wanted, template);
}

static const char *first_public_base(const Op *op)
{
    FOR_EACH (const Base, base, op->bases)
        if (base->access == ACCESS_PUBLIC)
            return base->name;
    return "";
}

bool bases_settle(const GPtrArray *links, Op *op, const GPtrArray *wanted)
{
    /* Each ancestor so far -> the direct base that first led to it. */
    g_autoptr(GHashTable) routes = g_hash_table_new(g_str_hash, g_str_equal);
    const char *wanted_route = NULL;
    FOR_EACH (const Link, link, links) {
        bool is_known = g_hash_table_contains(routes, link->name);
        if (!link->holds || (link->guessed_for && is_known))
            continue;
        /* A true guess may have been reached through a false one. */
        bool is_orphan = link->guessed_for && !g_hash_table_contains(routes, link->base_of);
        const char *base_of = is_orphan ? link->guessed_for : link->base_of;
        char *route = g_hash_table_lookup(routes, base_of);
        route = route ? route : link->name;
        if (!is_known)
            g_hash_table_insert(routes, link->name, route);
        if (!wanted_route && is_wanted(link->name, wanted))
            wanted_route = route;
        g_ptr_array_add(op->ancestors, ancestor_new(link->name, base_of));
    }
    op->base_class = g_strdup(wanted_route ? wanted_route : first_public_base(op));
    return wanted_route != NULL;
}
