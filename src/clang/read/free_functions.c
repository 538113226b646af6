#include "clang/read/free_functions.h"

#include "model/names.h"
#include "model/naming.h"
#include "support/arrays.h"
#include "support/text.h"
#include "clang/cursor.h"
#include "clang/query/queries.h"
#include "clang/read/attributes.h"
#include "clang/read/doc_comment.h"
#include "clang/read/examples.h"
#include "clang/read/function_templates.h"
#include "clang/read/functions.h"
#include "clang/read/parameters.h"
#include "clang/read/related.h"
#include "clang/recovery/faults.h"
#include "clang/spell/types.h"

/* One overload. */
typedef struct {
    CXCursor declaration; /* the first of those with the most defaults */
    GArray *all;          /* CXCursor: its declarations in the header */
} Overload;

static bool is_in_class(CXCursor declaration)
{
    return cursor_is_class(clang_getCursorLexicalParent(declaration));
}

static bool is_hidden_friend(Unit *unit, const Overload *overload)
{
    FOR_EACH_VALUE (const CXCursor, declaration, overload->all)
        if (!is_in_class(*declaration))
            return false;
    CXCursor first = clang_getCanonicalCursor(overload->declaration);
    return is_in_class(first) || !unit_sees(unit, first);
}

static Candidate *candidate_for(Reader *reader, CXCursor declaration, const char *qualified_name)
{
    Candidate *candidate = candidate_new();
    candidate->overloads = ARRAY_OF(function_free);
    candidate->op->qualified_name = g_strdup(qualified_name);
    candidate->op->location = location_of(reader->unit, declaration);
    g_ptr_array_extend_and_steal(candidate->op->inline_namespaces,
                                 inline_namespaces_of(declaration));
    return candidate;
}

/* An op is listed as a constructor is, whatever it would take to call it. Any other is listed as a
 * method is, if a call compiles. */
static Reason reason_by_types(Unit *unit, CXCursor declaration, const Function *function)
{
    Reason obstacle =
        function->is_op ? REASON_NONE : function_obstacle(unit, declaration, function);
    if (function->is_op || obstacle != REASON_NONE)
        return obstacle;
    return ask_calls(unit, NULL, function, declaration) ? REASON_NONE : REASON_UNCALLABLE;
}

static Reason reason_by_form(Reader *reader, CXCursor declaration, Candidate *candidate)
{
    if (clang_getCursorAvailability(declaration) == CXAvailability_NotAvailable)
        return REASON_DELETED;
    if (!reader_finds_broken(reader, declaration, candidate->op->qualified_name))
        return REASON_NONE;
    if (candidate->is_matched && reader->errors->len)
        faults_in_arguments(&(FaultSearch){reader->unit, reader->errors, candidate, NULL},
                            declaration);
    return REASON_BROKEN;
}

static Function *read_function(Reader *reader, const Overload *overload, const char *name,
                               const Candidate *candidate, GPtrArray *enums)
{
    Function *function = function_read(reader, overload->declaration, FUNCTION_DECLARED, enums);
    result_read(reader, overload->declaration, function, enums);
    FOR_EACH_VALUE (const CXCursor, other, overload->all) {
        if (*function->doc || clang_equalCursors(*other, overload->declaration))
            continue;
        text_replace(&function->doc, attributes_doc(reader, *other));
        doc_comment_distribute(function);
    }
    function->name = g_strdup(name);
    function->qualified_name = g_strdup(candidate->op->qualified_name);
    function->is_op = candidate->is_matched;
    function->is_hidden_friend = is_hidden_friend(reader->unit, overload);
    strings_extend(function->inline_namespaces, candidate->op->inline_namespaces);
    return function;
}

/* Returns whether it is recorded. */
static bool add_overload(Reader *reader, const Overload *overload, const char *name,
                         Candidate *candidate)
{
    CXCursor declaration = overload->declaration;
    Reason reason = reason_by_form(reader, declaration, candidate);
    g_autoptr(GPtrArray) enums = strings_new();
    g_autoptr(Function) function =
        reason == REASON_NONE ? read_function(reader, overload, name, candidate, enums) : NULL;
    if (function)
        reason = reason_by_types(reader->unit, declaration, function);
    /* Another header's overload may be what makes the call ambiguous. */
    if (reason == REASON_UNCALLABLE) {
        g_autofree char *types = function_signature(function);
        g_ptr_array_add(reader->result->refusals, g_strdup_printf("%s(%s)", function->name, types));
    }
    if (reason != REASON_NONE) {
        Skipped *skipped = skipped_of(SKIPPED_FUNCTION, candidate->op->qualified_name, reason,
                                      location_of(reader->unit, declaration));
        if (reason == REASON_INCOMPLETE || reason == REASON_UNCALLABLE)
            g_ptr_array_add(skipped->declarations, g_steal_pointer(&function));
        g_ptr_array_add(candidate->unlisted, skipped);
        return false;
    }
    array_move(enums, candidate->enum_names);
    if (reader->options->with_members && candidate->is_matched)
        related_add_arguments(reader->unit, declaration, candidate->argument_classes);
    if (reader->options->with_members)
        related_add_signature(reader->unit, declaration, candidate);
    g_ptr_array_add(candidate->overloads, g_steal_pointer(&function));
    return true;
}

Candidate *free_operator_read(Reader *reader, CXCursor declaration)
{
    g_autofree char *name = cursor_name(declaration);
    g_autofree char *qualified_name = qualified_name_of(declaration);
    g_autoptr(GArray) all =
        g_array_append_val(g_array_new(FALSE, FALSE, sizeof(CXCursor)), declaration);
    Candidate *candidate = candidate_for(reader, declaration, qualified_name);
    add_overload(reader, &(Overload){declaration, all}, name, candidate);
    related_add_arguments(reader->unit, declaration, candidate->argument_classes);
    return candidate;
}

/* The header's own */

/* Not a method's definition, nor a deduction guide. */
static bool is_free_function(CXCursor cursor)
{
    bool is_function = cursor.kind == CXCursor_FunctionDecl ||
                       (cursor.kind == CXCursor_FunctionTemplate &&
                        clang_getTemplateCursorKind(cursor) == CXCursor_FunctionDecl);
    return is_function && !cursor_is_class(cursor_scope(cursor));
}

GArray *friend_functions_of(CXCursor class)
{
    GArray *functions = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    FOR_EACH_CHILD (member, class) {
        g_autoptr(GArray) friends =
            member->kind == CXCursor_FriendDecl ? cursor_children(*member) : NULL;
        if (friends)
            FOR_EACH_VALUE (const CXCursor, friend, friends)
                if (is_free_function(*friend) &&
                    clang_equalCursors(clang_getCanonicalCursor(cursor_namespace(*friend)),
                                       clang_getCanonicalCursor(cursor_namespace(class))))
                    g_array_append_val(functions, *friend);
    }
    return functions;
}

static guint count_defaults(CXCursor function)
{
    guint count = 0;
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++)
        count += !clang_Cursor_isNull(
            clang_Cursor_getVarDeclInitializer(clang_Cursor_getArgument(function, (unsigned)i)));
    return count;
}

static void overload_free(Overload *overload)
{
    g_array_unref(overload->all);
    g_free(overload);
}

static void add_declaration(GPtrArray *overloads, GHashTable *by_first, CXCursor declaration)
{
    CXCursor first = clang_getCanonicalCursor(declaration);
    Overload *overload = g_hash_table_lookup(by_first, &first);
    if (!overload) {
        overload = g_memdup2(&(Overload){declaration, g_array_new(FALSE, FALSE, sizeof(CXCursor))},
                             sizeof *overload);
        g_ptr_array_add(overloads, overload);
        cursor_map_insert(by_first, first, overload);
    } else if (count_defaults(declaration) > count_defaults(overload->declaration)) {
        overload->declaration = declaration;
    }
    g_array_append_val(overload->all, declaration);
}

static GPtrArray *own_overloads(const Reader *reader, const OwnText *own)
{
    GPtrArray *overloads = ARRAY_OF(overload_free);
    g_autoptr(GHashTable) by_first = cursor_map_new(NULL);
    FOR_EACH_VALUE (const Member, member, own->members)
        if (is_free_function(member->cursor) && member->depth <= reader->options->max_depth + 1)
            add_declaration(overloads, by_first, member->cursor);
    /* A friend that the class doesn't define may be any header's function. */
    FOR_EACH_VALUE (const CXCursor, class, own->classes) {
        g_autoptr(GArray) friends = friend_functions_of(*class);
        FOR_EACH_VALUE (const CXCursor, friend, friends) {
            CXCursor first = clang_getCanonicalCursor(*friend);
            if (!g_hash_table_contains(by_first, &first) &&
                (clang_equalCursors(first, *friend) || !unit_sees(reader->unit, first)))
                add_declaration(overloads, by_first, *friend);
        }
    }
    return overloads;
}

/* The overloads of one name share a candidate. `by_name` holds those so far. */
static Candidate *candidate_named(Reader *reader, GHashTable *by_name, CXCursor declaration,
                                  const char *name, bool is_op)
{
    Candidate *candidate = g_hash_table_lookup(by_name, name);
    if (!candidate) {
        candidate = candidate_for(reader, declaration, name);
        candidate->is_matched = is_op;
        g_ptr_array_add(reader->result->candidates, candidate);
        g_hash_table_insert(by_name, candidate->op->qualified_name, candidate);
    }
    return candidate;
}

static void read_instances(Reader *reader, GHashTable *by_name, const Overload *template,
                           const char *name)
{
    g_autoptr(GArray) instances =
        function_instances_of(reader, template->declaration, clang_getNullCursor());
    FOR_EACH_VALUE (const FunctionInstance, instance, instances) {
        if (!function_instance_is_seen(reader->unit, instance))
            continue;
        g_autofree char *scope = qualified_name_of(cursor_scope(template->declaration));
        g_autofree char *qualified_name = name_join(scope, instance->name);
        bool is_op = reader_matches_op(reader, instance->function, name) ||
                     reader_matches_op(reader, instance->function, qualified_name);
        Candidate *candidate =
            candidate_named(reader, by_name, instance->function, qualified_name, is_op);
        if (add_overload(reader, &(Overload){instance->function, template->all}, instance->name,
                         candidate))
            reader_note_match(reader, "--template", instance->option);
    }
}

/* A friend that a class template defines is made anew for each instance. */
static bool is_templated(CXCursor function)
{
    CXCursor holder = clang_getCursorLexicalParent(function);
    return function.kind == CXCursor_FunctionTemplate ||
           !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(function)) ||
           (cursor_is_class(holder) &&
            (clang_getCursorType(holder).kind != CXType_Record || cursor_is_in_template(holder)));
}

void free_functions_read(Reader *reader, const OwnText *own)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) overloads = own_overloads(reader, own);
    FOR_EACH (const Overload, overload, overloads) {
        CXCursor declaration = overload->declaration;
        g_autofree char *name = qualified_name_of(declaration);
        g_autofree char *bare = cursor_name(declaration);
        bool is_in_api = reader_is_in_api(reader, declaration, name);
        bool is_op = reader_matches_op(reader, declaration, name);
        if (is_templated(declaration)) {
            Skipped *skipped =
                reader_skip(reader, SKIPPED_FUNCTION, declaration, name, REASON_TEMPLATE);
            skipped->is_api = (is_op || is_in_api) &&
                              declaration.kind == CXCursor_FunctionTemplate &&
                              !is_in_class(declaration);
            skipped->example = skipped->is_api ? example_of(reader->unit, declaration) : NULL;
            read_instances(reader, by_name, overload, name);
        } else if (is_op || is_in_api) {
            add_overload(reader, overload, bare,
                         candidate_named(reader, by_name, declaration, name, is_op));
        } else {
            reader_skip(reader, SKIPPED_FUNCTION, declaration, name, REASON_NOT_MATCHED);
        }
    }
}
