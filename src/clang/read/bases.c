/* The walk goes from each class to its direct bases. Where the compiler can't name an instance's,
 * it guesses instead: the template's arguments, the bases of the templates that it derives from,
 * and the requested bases. The compiler then says which guesses hold. */
#include "clang/read/bases.h"

#include "model/names.h"
#include "model/patterns.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/query/direct_bases.h"
#include "clang/query/instance_members.h"
#include "clang/query/queries.h"
#include "clang/spell/types.h"

/* Each step through an instance waits for a result, and `A<N> : A<N - 1>` may have hundreds. */
#define INSTANCE_DEPTH_LIMIT 32

typedef struct {
    Unit *unit;
    Candidate *candidate;
    const GPtrArray *wanted;
    Lineage lineage;
    GHashTable *routes; /* each ancestor so far -> the direct base that first led to it */
    GHashTable *walked, *recorded; /* cursors */
    const char *wanted_route;
} Walk;

/* How the walk came to a class. */
typedef struct {
    const char *name;
    guint instances; /* on the way */
    bool is_mixin;
} Path;

/* A requested base may be a template, for all its instances. */
static bool is_wanted(const Walk *walk, const char *name, CXCursor class)
{
    if (walk->wanted_route || !walk->wanted->len)
        return false;
    g_autofree char *template = name_without_arguments(name);
    g_autoptr(GPtrArray) inline_namespaces = inline_namespaces_of(class);
    g_autoptr(GPtrArray) spellings = name_spellings(template, inline_namespaces);
    FOR_EACH (const char, spelling, spellings)
        if (strings_contain(walk->wanted, spelling))
            return true;
    return strings_contain(walk->wanted, name);
}

/* `class` may be null. */
static void add_ancestor(Walk *walk, const char *name, CXCursor class, const char *base_of)
{
    Ancestor *ancestor = ancestor_new(name, base_of);
    g_ptr_array_add(walk->candidate->op->ancestors, ancestor);
    char *route = g_hash_table_lookup(walk->routes, base_of);
    route = route ? route : ancestor->name;
    if (!g_hash_table_contains(walk->routes, name))
        g_hash_table_insert(walk->routes, ancestor->name, route);
    if (is_wanted(walk, name, class))
        walk->wanted_route = route;
}

static void walk_bases(Walk *walk, CXCursor class, Path path);

static bool has_mixins(Unit *unit, CXCursor class)
{
    const DirectBases *bases = direct_bases_of(unit, class);
    if (bases)
        FOR_EACH_VALUE (const DirectBase, base, bases->list)
            if (base->is_mixin)
                return true;
    return false;
}

static void walk_base(Walk *walk, const DirectBase *base, Path from)
{
    Path path = {base->name, from.instances + class_is_instance(base->class),
                 from.is_mixin || base->is_mixin};
    add_ancestor(walk, base->name, base->class, from.name);
    if (!path.is_mixin &&
        (path.instances > INSTANCE_DEPTH_LIMIT || !has_mixins(walk->unit, base->class)) &&
        cursor_set_add(walk->recorded, base->class))
        g_array_append_val(walk->lineage.recorded, base->class);
    if (cursor_set_add(walk->walked, base->class)) {
        walk_bases(walk, base->class, path);
        g_array_append_val(walk->lineage.all, base->class);
    }
}

static bool is_new_base(const Walk *walk, const char *name, const char *base_of)
{
    return candidate_can_be_named(walk->candidate) && !g_hash_table_contains(walk->routes, name) &&
           ask_derived(walk->unit, base_of, name);
}

static void guess_base(Walk *walk, CXType type, Path from)
{
    CXCursor class = clang_getTypeDeclaration(type);
    g_autofree char *name = qualified_name_of(class);
    if (is_new_base(walk, name, from.name))
        walk_base(walk, &(DirectBase){.class = class, .name = name}, from);
}

/* The templates of the bases that depend on a template's parameters, as an array of CXCursor. */
static GArray *dependent_bases_of(CXCursor written)
{
    GArray *templates = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    FOR_EACH_CHILD (child, written) {
        if (child->kind != CXCursor_CXXBaseSpecifier || !cursor_is_public(*child))
            continue;
        CXCursor template = clang_getTypeDeclaration(cursor_canonical_type(*child));
        if (template.kind == CXCursor_ClassTemplate)
            g_array_append_val(templates, template);
    }
    return templates;
}

static void guess_from_templates(Walk *walk, CXCursor written, Path path)
{
    const DirectBases *bases = direct_bases_of(walk->unit, written);
    if (bases)
        FOR_EACH_VALUE (const DirectBase, base, bases->list)
            guess_base(walk, cursor_canonical_type(base->class), path);
    g_autoptr(GArray) templates = dependent_bases_of(written);
    FOR_EACH_VALUE (const CXCursor, template, templates) {
        if (!cursor_set_add(walk->walked, *template))
            continue;
        /* `Low<T>` has no name that a query could use, but it can be the requested base. */
        g_autofree char *name = qualified_name_of(*template);
        if (is_wanted(walk, name, *template))
            add_ancestor(walk, name, *template, path.name);
        g_array_append_val(walk->lineage.all, *template);
        guess_from_templates(walk, cursor_written_definition(*template), path);
    }
}

static void guess_bases(Walk *walk, CXCursor class, Path path)
{
    guess_from_templates(walk, cursor_written_definition(class), path);
    for (CXCursor scope = class; cursor_is_class(scope); scope = cursor_scope(scope)) {
        CXType instance = cursor_canonical_type(scope);
        g_autoptr(GArray) components = type_components(instance);
        FOR_EACH_VALUE (const CXType, component, components)
            if (component->kind == CXType_Record && !clang_equalTypes(*component, instance))
                guess_base(walk, *component, path);
    }
    FOR_EACH (const char, wanted, walk->wanted)
        if (is_new_base(walk, wanted, path.name))
            add_ancestor(walk, wanted, clang_getNullCursor(), path.name);
}

/* A template has no instance to ask about, so it has other templates among its ancestors. */
static void walk_dependent_bases(Walk *walk, CXCursor template, Path path)
{
    g_autoptr(GArray) templates = dependent_bases_of(cursor_written_definition(template));
    FOR_EACH_VALUE (const CXCursor, base, templates) {
        g_autofree char *name = qualified_name_of(*base);
        if (!g_str_equal(name, path.name))
            walk_base(walk, &(DirectBase){.class = *base, .name = name}, path);
    }
}

static bool is_instantiated(CXCursor class)
{
    return clang_getCursorType(class).kind == CXType_Record && class_is_instance(class);
}

static void walk_bases(Walk *walk, CXCursor class, Path path)
{
    bool is_too_deep = path.instances > INSTANCE_DEPTH_LIMIT && is_instantiated(class);
    const DirectBases *bases = is_too_deep ? NULL : direct_bases_of(walk->unit, class);
    if (bases)
        FOR_EACH_VALUE (const DirectBase, base, bases->list)
            if (base->access == ACCESS_PUBLIC)
                walk_base(walk, base, path);
    if (is_too_deep || (bases && !bases->is_whole))
        guess_bases(walk, class, path);
    else if (walk->candidate->is_template && !is_instantiated(class))
        walk_dependent_bases(walk, class, path);
}

static const char *first_public_base(const Class *op)
{
    FOR_EACH (const Base, base, op->bases)
        if (base->access == ACCESS_PUBLIC)
            return base->name;
    return "";
}

void lineage_clear(Lineage *lineage)
{
    g_array_unref(lineage->all);
    g_array_unref(lineage->recorded);
}

Lineage bases_read(Unit *unit, CXCursor class, Candidate *candidate, const GPtrArray *wanted)
{
    Class *op = candidate->op;
    g_autoptr(GHashTable) routes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) walked = cursor_set_new();
    g_autoptr(GHashTable) recorded = cursor_set_new();
    Lineage lineage = {g_array_new(FALSE, FALSE, sizeof(CXCursor)),
                       g_array_new(FALSE, FALSE, sizeof(CXCursor))};
    Walk walk = {unit, candidate, wanted, lineage, routes, walked, recorded, NULL};
    walk_bases(&walk, class, (Path){op->qualified_name, 0, false});

    const DirectBases *bases = direct_bases_of(unit, class);
    if (bases)
        FOR_EACH_VALUE (const DirectBase, base, bases->list)
            g_ptr_array_add(op->bases,
                            g_memdup2(&(Base){g_strdup(base->name), base->access, base->is_virtual},
                                      sizeof(Base)));
    candidate->is_derived = walk.wanted_route != NULL;
    op->base_class = g_strdup(walk.wanted_route ? walk.wanted_route : first_public_base(op));
    return lineage;
}

void bases_ask_ahead(Unit *unit, CXCursor class, const GPtrArray *wanted)
{
    const DirectBases *bases = direct_bases_of(unit, class);
    if (!bases || !bases->list->len || cursor_is_in_template(class) ||
        clang_getCursorType(class).kind != CXType_Record)
        return;
    Candidate *scratch = candidate_new();
    scratch->op->qualified_name = qualified_name_of(class);
    Lineage lineage = bases_read(unit, class, scratch, wanted);
    lineage_clear(&lineage);
    candidate_free(scratch);
}
