#include "clang/read/excerpts.h"

#include <string.h>
#include <xxhash.h>

#include "model/names.h"
#include "model/recorded.h"
#include "preprocessor/fragments.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/parse/errors.h"
#include "clang/query/queries.h"
#include "clang/read/aliases.h"
#include "clang/read/classes.h"
#include "clang/read/free_functions.h"
#include "clang/read/function_templates.h"
#include "clang/read/operators.h"
#include "clang/read/related.h"
#include "clang/spell/types.h"

/* `template <int N> struct A { A(A<N + 1>); }` needs instances without end. */
#define RECURSION_LIMIT 5

/* A class or enum among an instance's template arguments. */
typedef struct {
    char *class;  /* its name, if it is a class that might be incomplete; else NULL */
    guint32 file; /* of its definition, or NO_INDEX */
} Part;

/* What is known of a class, whichever header needs it. */
typedef struct {
    CXCursor class, written;
    guint32 file, template_file; /* of `written`, and of the primary template; or NO_INDEX */
    bool is_instance, is_recordable;
    GArray *parts; /* Part */
} Origin;

typedef struct {
    Excerpt *excerpt;
    guint round;       /* in which it was read */
    GArray *guesses;   /* that it rests on; NULL once there are none */
    GArray *consulted; /* CXCursor: such as a file's aliases */
} Draft;

static void origin_free(Origin *origin)
{
    FOR_EACH_VALUE (const Part, part, origin->parts)
        g_free(part->class);
    g_array_unref(origin->parts);
    g_free(origin);
}

static void draft_free(Draft *draft)
{
    excerpt_unref(draft->excerpt);
    g_clear_pointer(&draft->guesses, g_array_unref);
    g_array_unref(draft->consulted);
    g_free(draft);
}

/* Origins */

/* An arrow alone doesn't make one: a handle has it too, and is more than a pointer. */
static bool is_smart_pointer(CXCursor template)
{
    bool has_arrow = false, has_element_type = false;
    FOR_EACH_CHILD (member, template) {
        g_autofree char *name = cursor_name(*member);
        has_arrow |= g_str_equal(name, "operator->");
        has_element_type |= g_str_equal(name, "element_type");
    }
    g_autofree char *name = cursor_name(template);
    return (has_arrow && has_element_type) ||
           g_regex_match_simple("(_p|P)(tr|ointer)$", name, G_REGEX_RAW, 0);
}

static void add_parts(Unit *unit, Origin *origin, CXType instance)
{
    g_autoptr(GArray) components = type_components(clang_getCanonicalType(instance));
    FOR_EACH_VALUE (const CXType, component, components) {
        CXCursor declaration = clang_getTypeDeclaration(*component);
        if ((component->kind != CXType_Record && component->kind != CXType_Enum) ||
            component == (CXType *)(void *)components->data)
            continue;
        CXCursor definition = component->kind == CXType_Enum
                                  ? cursor_enum_definition(declaration)
                                  : cursor_written_definition(declaration);
        g_array_append_vals(origin->parts,
                            &(Part){related_name(unit, *component), unit_file_of(unit, definition)},
                            1);
    }
}

/* NULL until the compiler has instantiated the class. */
static const Origin *find_origin(Unit *unit, const char *name)
{
    GHashTable *origins = unit_memo(unit, "origins", MEMO_BY_NAME, (GDestroyNotify)origin_free);
    Origin *origin = g_hash_table_lookup(origins, name);
    if (origin)
        return origin;
    CXCursor class = related_class(unit, name);
    bool is_instance = strchr(name, '<') != NULL;
    bool is_valid = !is_instance || ask_to_instantiate(unit, name);
    if (unit_has_guessed(unit))
        return NULL;
    CXCursor written = cursor_written_definition(class);
    class = clang_getCursorDefinition(class);
    origin = g_new(Origin, 1);
    *origin = (Origin){
        .class = class,
        .written = written,
        .file = unit_file_of(unit, written),
        .template_file = unit_file_of(
            unit, clang_getCursorDefinition(clang_getSpecializedCursorTemplate(class))),
        .is_instance = is_instance,
        .is_recordable =
            !clang_Cursor_isNull(class) && is_valid &&
            !(is_instance && (clang_isInvalidDeclaration(class) || is_smart_pointer(written))),
        .parts = g_array_new(FALSE, FALSE, sizeof(Part)),
    };
    for (CXCursor scope = class; is_instance && cursor_is_class(scope); scope = cursor_scope(scope))
        add_parts(unit, origin, clang_getCursorType(scope));
    g_hash_table_insert(origins, g_strdup(name), origin);
    return origin;
}

/* One header's walk */

typedef struct {
    const Subject *subject;
    const ReadOptions *options;
    GPtrArray *excerpts;
    GPtrArray *classes; /* char *: the names of the ops, and of the classes among those */
    GHashTable *found;  /* the names of their classes, and the paths of their files */
    guint64 errors;     /* see hash_errors() */
    char *endless;      /* the first template to hit RECURSION_LIMIT, or NULL */
    bool must_wait;
} Walk;

/* An error may cost a class some members, so only headers with the same errors share a draft. */
static guint64 hash_errors(const GPtrArray *errors)
{
    guint64 hash = 0;
    FOR_EACH (const SourceError, error, errors)
        hash = XXH3_64bits_withSeed(&error, sizeof error, hash);
    return hash;
}

static bool sees(const Walk *walk, guint32 file)
{
    return view_rank_in_file(walk->subject->view, file, 0) != 0;
}

static void consult(const Walk *walk, const CXCursor *declarations, guint count)
{
    if (walk->subject->consulted)
        g_array_append_vals(walk->subject->consulted, declarations, count);
}

/* A fragment is read as part of its header. */
static void add_file(const Walk *walk, GArray *files, guint32 file)
{
    g_array_append_vals(files, &(guint32){view_home_of(walk->subject->view, file)}, 1);
}

/* A --template may give one of the class's methods arguments that the class's own file doesn't
 * know. */
static void add_files_of_templates(const Walk *walk, GArray *files, const Origin *origin)
{
    Unit *unit = walk->subject->parse->unit;
    if (!walk->options->templates->len)
        return;
    g_auto(Reader) reader = reader_new(walk->subject, walk->options);
    FOR_EACH_CHILD (member, origin->written) {
        g_autoptr(GArray) instances = function_instances_of(&reader, *member, origin->class);
        FOR_EACH_VALUE (const FunctionInstance, instance, instances)
            FOR_EACH_VALUE (const CXCursor, named, instance->named)
                if (sees(walk, unit_file_of(unit, *named)))
                    add_file(walk, files, unit_file_of(unit, *named));
    }
}

/* The files of the class and of its template arguments, as far as the header includes them. NULL if
 * that is not far enough to make the class. */
static GArray *find_files(Walk *walk, const Origin *origin, const char *name)
{
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(guint32));
    add_file(walk, files, origin->file);
    add_files_of_templates(walk, files, origin);
    bool can_be_made = true;
    FOR_EACH_VALUE (const Part, part, origin->parts) {
        if (sees(walk, part->file))
            add_file(walk, files, part->file);
        else if (part->class)
            can_be_made &= ask_instantiable_without(walk->subject->parse->unit, name, part->class);
    }
    bool must_wait = unit_has_guessed(walk->subject->parse->unit);
    walk->must_wait |= must_wait;
    return can_be_made && !must_wait ? g_steal_pointer(&files) : NULL;
}

/* Reads a class or an operator into a draft; or if that is null, the aliases of the first file. */
static Draft *write_draft(const Walk *walk, const GArray *files, CXCursor declaration)
{
    Unit *unit = walk->subject->parse->unit;
    const GPtrArray *paths = unit->view->graph->paths;
    guint32 home = g_array_index(files, guint32, 0);
    g_autoptr(View) view = view_within(walk->subject->view, files);
    g_auto(Reader) reader = reader_new(walk->subject, walk->options);
    unit->view = view;
    if (clang_Cursor_isNull(declaration)) {
        g_autoptr(GArray) own = view_own_files(view, home);
        FOR_EACH_VALUE (const guint32, file, own)
            aliases_read_included(&reader, paths->pdata[*file]);
    } else {
        g_ptr_array_add(reader.result->candidates, cursor_is_class(declaration)
                                                       ? class_read_related(&reader, declaration)
                                                       : free_operator_read(&reader, declaration));
    }
    unit->view = walk->subject->view;
    Draft draft = {excerpt_new(paths->pdata[home], g_steal_pointer(&reader.result)),
                   queries_round(unit), guesses_take(unit), g_steal_pointer(&reader.consulted)};
    return g_memdup2(&draft, sizeof draft);
}

static const Draft *add_excerpt(Walk *walk, const char *name, const GArray *files,
                                CXCursor declaration)
{
    Unit *unit = walk->subject->parse->unit;
    g_autoptr(GString) key = g_string_new(name);
    g_string_append_printf(key, " %" G_GINT64_MODIFIER "x", walk->errors);
    FOR_EACH_VALUE (const guint32, file, files)
        g_string_append_printf(key, " %u", *file);
    GHashTable *drafts = unit_memo(unit, "drafts", MEMO_BY_NAME, (GDestroyNotify)draft_free);
    Draft *draft = g_hash_table_lookup(drafts, key->str);
    if (draft && draft->guesses && guesses_were_right(draft->guesses))
        g_clear_pointer(&draft->guesses, g_array_unref);
    if (!draft || (draft->guesses && draft->round != queries_round(unit)))
        g_hash_table_insert(drafts, g_strdup(key->str),
                            draft = write_draft(walk, files, declaration));
    walk->must_wait |= draft->guesses != NULL;
    g_ptr_array_add(walk->excerpts, excerpt_ref(draft->excerpt));
    consult(walk, (CXCursor *)(void *)draft->consulted->data, draft->consulted->len);
    return draft;
}

static bool is_endless(Walk *walk, const Step *step)
{
    size_t length = strcspn(step->name, "<") + 1;
    guint count = 0;
    for (const Step *each = step; each && strchr(each->name, '<'); each = each->from)
        count += strncmp(each->name, step->name, length) == 0;
    if (count > RECURSION_LIMIT && !walk->endless)
        walk->endless = g_strndup(step->name, length - 1);
    return count > RECURSION_LIMIT;
}

static const Candidate *read_class(void *data, const Step *step)
{
    Walk *walk = data;
    if (is_endless(walk, step))
        return NULL;
    const Origin *origin = find_origin(walk->subject->parse->unit, step->name);
    walk->must_wait |= !origin;
    if (!origin || !origin->is_recordable ||
        (!sees(walk, origin->file) && !sees(walk, origin->template_file)))
        return NULL;
    /* If it is a specialisation that only another header includes, this makes the check object. */
    consult(walk, &origin->written, 1);
    g_autoptr(GArray) files =
        sees(walk, origin->file) ? find_files(walk, origin, step->name) : NULL;
    if (!files)
        return NULL;

    const Excerpt *excerpt = add_excerpt(walk, step->name, files, origin->class)->excerpt;
    string_set_add(walk->found, step->name);
    g_ptr_array_add(walk->classes, (gpointer)step->name);
    if (string_set_add(walk->found, excerpt->file))
        add_excerpt(walk, excerpt->file, g_array_set_size(files, 1), clang_getNullCursor());
    return excerpt_candidate(excerpt);
}

static void read_operators(Walk *walk, const char *class, GHashTable *done)
{
    Unit *unit = walk->subject->parse->unit;
    g_autoptr(GArray) operators = operators_taking(unit, related_class(unit, class));
    walk->must_wait |= unit_has_guessed(unit);
    FOR_EACH_VALUE (const CXCursor, function, operators) {
        guint32 file = unit_file_of(unit, *function);
        if (!sees(walk, file) || !cursor_set_add(done, *function))
            continue;
        g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(guint32));
        add_file(walk, files, file);
        /* An instance's friend needs the template's arguments too. */
        const Origin *origin = strchr(class, '<') ? find_origin(unit, class) : NULL;
        if (origin && cursor_is_class(clang_getCursorLexicalParent(*function)))
            FOR_EACH_VALUE (const Part, part, origin->parts)
                if (sees(walk, part->file))
                    add_file(walk, files, part->file);
        g_autofree char *name = take_bytes(clang_getCursorUSR(*function));
        consult(walk, function, 1);
        add_excerpt(walk, name, files, *function);
    }
}

bool excerpts_read(const Subject *subject, const ReadOptions *options, HeaderResult *result)
{
    g_autoptr(GPtrArray) ops = g_ptr_array_new();
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    FOR_EACH (Candidate, candidate, result->candidates) {
        if (candidate->op->methods || candidate->overloads)
            g_ptr_array_add(ops, candidate);
        if (candidate->op->methods)
            g_ptr_array_add(classes, candidate->op->qualified_name);
    }
    g_autoptr(GHashTable) found = string_set_new();
    string_set_add(found, subject->path); /* whose aliases the result has already */
    g_ptr_array_set_size(result->excerpts, 0);
    Walk walk = {subject, options, result->excerpts, classes, found, hash_errors(subject->errors),
                 NULL,    false};
    recorded_walk(ops, result->choices, options->apis->len > 0, read_class, &walk);
    g_autoptr(GHashTable) operators = cursor_set_new();
    FOR_EACH (const char, class, classes)
        read_operators(&walk, class, operators);
    g_autofree char *endless = walk.endless;
    if (walk.must_wait)
        return false;

    for (guint i = result->choices->len; i-- > 0;)
        if (!g_hash_table_contains(found, ((const Choice *)result->choices->pdata[i])->name))
            g_ptr_array_remove_index(result->choices, i);
    if (endless)
        g_ptr_array_add(
            result->diagnostics,
            diagnostic_new(
                SEVERITY_WARNING, (Location){0},
                "instances of '%s' need one another more than %d deep; the rest are not recorded",
                endless, RECURSION_LIMIT));
    return true;
}
