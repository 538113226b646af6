#include "clang/read/classes.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/query/instance_members.h"
#include "clang/query/queries.h"
#include "clang/query/redeclarations.h"
#include "clang/read/attributes.h"
#include "clang/read/bases.h"
#include "clang/read/constructors.h"
#include "clang/read/enums.h"
#include "clang/read/examples.h"
#include "clang/read/inherited.h"
#include "clang/read/members.h"
#include "clang/read/method_values.h"
#include "clang/read/options.h"
#include "clang/read/related.h"
#include "clang/read/storage.h"
#include "clang/read/template_conversions.h"
#include "clang/recovery/faults.h"
#include "clang/specifiers.h"
#include "clang/spell/types.h"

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
    FOR_EACH_CHILD (member, class)
        candidate->declares_pure_virtual |= clang_CXXMethod_isPureVirtual(*member) != 0;
}

static void find_faults(const FaultSearch *search, CXCursor class, const GArray *constructors,
                        OpRule rule)
{
    const Candidate *candidate = search->candidate;
    bool relies_on_base_constructors = constructors_are_inherited(class);
    FOR_EACH_VALUE (const CXCursor, constructor, constructors)
        relies_on_base_constructors |= clang_Cursor_isNull(*constructor);

    bool has_nothing =
        !constructors->len && !relies_on_base_constructors && !candidate->op->methods;
    if ((rule == OPS_BY_FORM && has_nothing) || (rule == OPS_BY_NAME && !candidate->is_matched))
        return;
    faults_in_bases(search, class);
    if (rule == OPS_BY_BASE && !candidate_is_wanted(candidate))
        return;
    faults_in_members(search, class, relies_on_base_constructors && !candidate->is_abstract);
    FOR_EACH_VALUE (const CXCursor, constructor, constructors)
        if (!candidate->is_abstract)
            faults_in_arguments(search, *constructor);
}

static void read_head(Reader *reader, CXCursor class, CXCursor written, Class *op)
{
    op->qualified_name = qualified_name_of(class);
    op->name = g_strdup(name_last_part(op->qualified_name));
    g_ptr_array_extend_and_steal(op->inline_namespaces, inline_namespaces_of(class));
    op->doc = attributes_doc(reader, written);
    op->deprecated = declaration_is_deprecated(written, &op->deprecation_message);
    attributes_add_annotations(written, op->annotations);
    op->location = location_of(reader->unit, written);
}

static void note_bases(Reader *reader, const Lineage *lineage, Candidate *candidate)
{
    FOR_EACH_VALUE (const CXCursor, ancestor, lineage->recorded) {
        char *name = related_name(reader->unit, clang_getCursorType(*ancestor));
        if (name)
            g_ptr_array_add(candidate->base_classes, name);
    }
}

static void read_special_members(Unit *unit, Class *class)
{
    guint bits = ask_special_members(unit, class->qualified_name);
    class->has_virtual_destructor = (bits & HAS_VIRTUAL_DESTRUCTOR) != 0;
    class->forbids = strings_new();
    for (Operation operation = 0; operation < OPERATION_COUNT; operation++)
        if (bits & 1U << operation)
            strings_add(class->forbids, operation_names[operation]);
}

void class_ask_ahead(Unit *unit, CXCursor class)
{
    method_values_ask_ahead(unit, class);
    g_autofree char *name = related_name(unit, clang_getCursorType(class));
    if (name && !cursor_is_in_template(class))
        ask_special_members(unit, name);
}

static void read_members(Reader *reader, CXCursor class, const GArray *members,
                         const Lineage *lineage, Candidate *candidate, bool is_op)
{
    members_read(reader, class, members, candidate, is_op);
    nested_enums_read(reader, members, candidate);
    options_read(reader, members, candidate);
    storage_read(reader->unit, class, lineage->all, candidate->op);
    read_special_members(reader->unit, candidate->op);
    template_conversions_read(reader->unit, class, candidate);
    candidate->op->is_final = declaration_is_final(cursor_written_definition(class));
}

/* Whether it is an op, or a static factory or a builder might make it one. */
static bool may_be_op(const Reader *reader, const GArray *members, const Candidate *candidate)
{
    OpRule rule = read_options_rule(reader->options);
    Reason reason = candidate_reason(candidate, rule);
    if (reason == REASON_NONE)
        return true;
    if (candidate_reason_by_form(candidate, rule) != REASON_NONE ||
        (rule != OPS_BY_FORM && !candidate_is_wanted(candidate)))
        return false;
    FOR_EACH_VALUE (const CXCursor, member, members)
        if (cursor_is_public(*member) && is_factory(reader->unit, *member, candidate->op))
            return true;
    return reason == REASON_NO_PUBLIC_CONSTRUCTOR && reader->options->builders->len;
}

/* An MLIR interface is one: it wraps an op that something else built. */
static bool is_mere_handle(const Class *op)
{
    bool inherits = false;
    g_autoptr(GPtrArray) makers = class_makers(op);
    FOR_EACH (const Function, maker, makers) {
        if (maker->name || maker->kind == FUNCTION_DECLARED)
            return false;
        inherits |= maker->kind == FUNCTION_INHERITED;
    }
    return inherits;
}

/* All that follows a possible op's head and bases. */
static void read_as_op(Reader *reader, CXCursor class, const Lineage *lineage, Candidate *candidate)
{
    CXCursor written = cursor_written_definition(class);
    g_autoptr(GArray) members = class_members(reader->unit, class);
    ConstructorRules rules = {.with_implicit = candidate_is_wanted(candidate),
                              .skips_broken = class_is_instance(class)};
    g_autoptr(GArray) constructors = constructors_read(reader, members, candidate, rules);
    candidate->op->is_built_from_fields =
        candidate->is_matched && is_built_from_fields(class, lineage->all, candidate);
    if (reader->options->with_members && may_be_op(reader, members, candidate)) {
        /* Its name must lead to it, for the search of its operators. */
        g_free(related_name(reader->unit, clang_getCursorType(class)));
        note_bases(reader, lineage, candidate);
        read_members(reader, class, members, lineage, candidate, true);
        inherited_builders_read(reader, class, lineage->all, candidate);
        candidate->is_mere_handle = reader->options->builders->len && is_mere_handle(candidate->op);
    }
    if (candidate->op->is_built_from_fields)
        settable_fields_read(reader, class, members, lineage->all, candidate);
    if (candidate->is_abstract && class_find_factory(candidate->op))
        constructors_withdraw(candidate, REASON_ABSTRACT);
    if (reader->errors->len)
        find_faults(&(FaultSearch){reader->unit, reader->errors, candidate, lineage->all}, written,
                    constructors, read_options_rule(reader->options));
}

/* A specialisation or a member of a template has no name of its own for callers to miss. */
static void note_if_api(Reader *reader, CXCursor class, Candidate *candidate)
{
    bool is_primary = class.kind == CXCursor_ClassTemplate && !cursor_is_in_template(class);
    candidate->is_api = !candidate->is_inaccessible && (is_primary || !candidate->is_template) &&
                        (candidate_is_wanted(candidate) ||
                         reader_is_in_api(reader, class, candidate->op->qualified_name));
    if (candidate->is_api && is_primary)
        candidate->example = example_of(reader->unit, class);
}

Candidate *class_read(Reader *reader, CXCursor class)
{
    reader_turn_to(reader, class);
    Candidate *candidate = candidate_new();
    read_form(class, candidate);
    read_head(reader, class, class, candidate->op);
    candidate->is_matched = reader_matches_op(reader, class, candidate->op->qualified_name);
    g_auto(Lineage) lineage = bases_read(reader->unit, class, candidate, reader->bases);
    note_if_api(reader, class, candidate);
    if (!candidate->is_template)
        read_as_op(reader, class, &lineage, candidate);
    return candidate;
}

Candidate *class_read_instance(Reader *reader, CXCursor instance, const char *base)
{
    reader_turn_to(reader, instance);
    Candidate *candidate = candidate_new();
    CXCursor written = cursor_written_definition(instance);
    read_form(written, candidate);
    candidate->is_template = false;
    candidate->is_abstract = clang_CXXRecord_isAbstract(instance);
    read_head(reader, instance, written, candidate->op);
    candidate->is_matched = reader_matches_op(reader, instance, candidate->op->qualified_name);
    g_auto(Lineage) lineage = bases_read(reader->unit, instance, candidate, reader->bases);
    if (!candidate_is_wanted(candidate) || (base && !class_has_ancestor(candidate->op, base))) {
        candidate_free(candidate);
        return NULL;
    }
    read_as_op(reader, instance, &lineage, candidate);
    return candidate;
}

/* Whether an error leaves it open if the class is abstract, or which constructors it inherits. */
static bool has_doubtful_constructors(const FaultSearch *search, CXCursor class)
{
    faults_in_members(search, class, constructors_are_inherited(class));
    bool is_doubtful = search->candidate->faults->len > 0;
    g_ptr_array_set_size(search->candidate->faults, 0);
    return is_doubtful;
}

Candidate *class_read_related(Reader *reader, CXCursor class)
{
    reader_turn_to(reader, class);
    Candidate *candidate = candidate_new();
    CXCursor written = cursor_written_definition(class);
    candidate->is_abstract = clang_CXXRecord_isAbstract(class);
    read_head(reader, class, written, candidate->op);
    g_auto(Lineage) lineage = bases_read(reader->unit, class, candidate, reader->bases);
    FaultSearch search = {reader->unit, reader->errors, candidate, lineage.all};
    bool is_doubtful = reader->errors->len && has_doubtful_constructors(&search, written);
    if (reader->errors->len)
        faults_in_bases(&search, written);
    if (candidate->faults->len)
        return candidate;

    g_autoptr(GArray) members = class_members(reader->unit, class);
    if (!class_is_instance(class))
        redeclarations_look_up(reader->unit, class, members);
    note_bases(reader, &lineage, candidate);
    class_ask_ahead(reader->unit, class);
    /* Whatever was read now would have to be read again. */
    if (unit_awaits_result(reader->unit))
        return candidate;
    ConstructorRules rules = {.with_implicit = !is_doubtful, .skips_broken = true};
    g_array_unref(constructors_read(reader, members, candidate, rules));
    if (is_doubtful || candidate->is_abstract)
        constructors_withdraw(candidate, is_doubtful ? REASON_BROKEN : REASON_ABSTRACT);
    read_members(reader, class, members, &lineage, candidate, false);
    return candidate;
}
