#include "clang/classes.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/attributes.h"
#include "clang/bases.h"
#include "clang/constructors.h"
#include "clang/faults.h"
#include "clang/types.h"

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

Candidate *class_read(Reader *reader, CXCursor class)
{
    Candidate *candidate = candidate_new();
    read_form(class, candidate);
    Class *op = candidate->op;
    op->qualified_name = qualified_name_of(class);
    op->name = g_strdup(name_last_part(op->qualified_name));
    op->doc = attributes_doc(reader->unit, class);
    op->deprecated = attributes_deprecated(class, &op->deprecation_message);
    attributes_add_annotations(class, op->annotations);
    op->location = location_of(reader->unit, class);

    g_autoptr(GArray) ancestors = bases_read(reader->unit, class, candidate, reader->bases);
    if (candidate->is_template)
        return candidate;
    bool with_implicit = candidate->is_derived && !candidate->is_abstract;
    g_autoptr(GArray) constructors = constructors_read(reader, class, candidate, with_implicit);
    if (reader->errors->len)
        find_faults(&(FaultSearch){reader->unit, reader->errors, candidate, ancestors}, class,
                    constructors, reader->bases->len > 0);
    return candidate;
}
