#include "model/model.h"

#include "model/names.h"
#include "support/arrays.h"
#include "support/text.h"

#include <string.h>

const char *const function_kind_names[] = {"declared", "inherited", "implicit", NULL};
const char *const access_names[] = {"public", "protected", "private", NULL};
const char *const operation_names[] = {"copy",        "move", "copy-assignment", "move-assignment",
                                       "destruction", NULL};
const char *const skipped_kind_names[] = {"class",    "constructor", "method", "field",
                                          "function", "variable",    "enum",   NULL};
const char *const ref_qualifier_names[] = {"", "&", "&&", NULL};
const char *const reason_names[] = {
    [REASON_NONE] = "",
    [REASON_EXCEPTION] = "exception",
    [REASON_ABSTRACT] = "abstract",
    [REASON_TEMPLATE] = "template",
    [REASON_NOT_DERIVED] = "not-derived",
    [REASON_STRUCT] = "struct",
    [REASON_NESTED] = "nested",
    [REASON_INACCESSIBLE] = "inaccessible",
    [REASON_NO_PUBLIC_CONSTRUCTOR] = "no-public-constructor",
    [REASON_COPY] = "copy",
    [REASON_MOVE] = "move",
    [REASON_DELETED] = "deleted",
    [REASON_RVALUE] = "rvalue",
    [REASON_UNCALLABLE] = "uncallable",
    [REASON_INCOMPLETE] = "incomplete",
    [REASON_BROKEN] = "broken",
    [REASON_NOT_MATCHED] = "not-matched",
    [REASON_MUTABLE] = "mutable",
    [REASON_NO_BUILDER] = "no-builder",
    NULL,
};

Location location_copy(Location location)
{
    location.file = g_strdup(location.file);
    return location;
}

Ancestor *ancestor_new(const char *name, const char *base_of)
{
    Ancestor *ancestor = g_new(Ancestor, 1);
    *ancestor = (Ancestor){g_strdup(name), g_strdup(base_of)};
    return ancestor;
}

bool class_has_ancestor(const Class *class, const char *name)
{
    FOR_EACH (const Ancestor, ancestor, class->ancestors)
        if (g_str_equal(ancestor->name, name))
            return true;
    return false;
}

const Function *class_find_factory(const Class *class)
{
    FOR_EACH (const Function, method, class->methods)
        if (method->is_factory)
            return method;
    return NULL;
}

Skipped *skipped_of(SkippedKind kind, const char *qualified_name, Reason reason, Location location)
{
    Skipped *skipped = skipped_new();
    skipped->qualified_name = g_strdup(qualified_name);
    skipped->kind = kind;
    skipped->reason = reason;
    skipped->location = location;
    return skipped;
}

void record_start_members(Record *record)
{
    record->classes = record->classes ? record->classes : ARRAY_OF(class_free);
    record->functions = record->functions ? record->functions : ARRAY_OF(function_free);
    record->constants = record->constants ? record->constants : ARRAY_OF(variable_free);
}

Document *document_new(void)
{
    Document *document = g_new(Document, 1);
    document->records = ARRAY_OF(record_free);
    return document;
}

void document_free(Document *document)
{
    g_ptr_array_unref(document->records);
    g_free(document);
}

GPtrArray *class_makers(const Class *class)
{
    bool has_builder = false;
    FOR_EACH (const Function, method, class->methods)
        has_builder |= method->is_builder;
    GPtrArray *makers = g_ptr_array_new();
    if (class->initializer)
        g_ptr_array_add(makers, class->initializer);
    FOR_EACH (Function, constructor, class->constructors)
        if (!class->initializer && (!has_builder || constructor->kind == FUNCTION_DECLARED))
            g_ptr_array_add(makers, constructor);
    FOR_EACH (Function, method, class->methods)
        if (method->is_factory || method->is_builder)
            g_ptr_array_add(makers, method);
    return makers;
}

static void link_member(Function *function, const Class *class, FunctionRole role)
{
    g_autofree char *bare = name_without_arguments(class->name);
    function->role = role;
    function->scope = class;
    text_replace(
        &function->qualified_name,
        g_strconcat(class->qualified_name, "::", function->name ? function->name : bare, NULL));
}

/* Its arguments are the class's own Variables. */
static Function *initializer_of(const Class *class)
{
    Function *initializer = function_new();
    g_ptr_array_set_free_func(initializer->args, NULL);
    FOR_EACH (Variable, field, class->fields) {
        if (field->is_static)
            continue;
        text_replace(&field->arg_name, g_strdup(field->name));
        text_replace(&field->alt_arg_name, g_strdup(field->name));
        g_ptr_array_add(initializer->args, field);
    }
    initializer->kind = FUNCTION_IMPLICIT;
    initializer->doc = g_strdup("");
    initializer->deprecation_message = g_strdup("");
    initializer->location = location_copy(class->location);
    link_member(initializer, class, ROLE_FIELDS);
    return initializer;
}

static void link_class(Class *class)
{
    class->type = type_parse(class->qualified_name);
    FOR_EACH (Function, constructor, class->constructors)
        link_member(constructor, class, ROLE_CONSTRUCTOR);
    FOR_EACH (Function, method, class->methods)
        link_member(method, class,
                    method->is_builder   ? ROLE_BUILDER
                    : method->is_factory ? ROLE_FACTORY
                                         : ROLE_METHOD);
    FOR_EACH (Function, method, class->non_public_virtuals)
        link_member(method, class, ROLE_METHOD);
    FOR_EACH (Function, constructor, class->subclass_constructors)
        link_member(constructor, class, ROLE_CONSTRUCTOR);
    FOR_EACH (Function, method, class->protected_methods)
        link_member(method, class, ROLE_METHOD);
    if (class->is_built_from_fields && !class->initializer)
        class->initializer = initializer_of(class);
}

void record_link(Record *record)
{
    FOR_EACH (Class, op, record->ops)
        link_class(op);
    FOR_EACH (Class, class, record->classes)
        link_class(class);
    FOR_EACH (Function, function, record->functions)
        function->role = ROLE_FREE;
}

guint document_count_ops(const Document *document)
{
    guint count = 0;
    g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Record, record, document->records) {
        count += record->ops->len;
        FOR_EACH (const Function, function, record->functions)
            count += function->is_op && g_hash_table_add(functions, function->qualified_name);
    }
    return count;
}

const char *reason_explanation(Reason reason)
{
    static const char *const explanations[REASON_COUNT] = {
        [REASON_NONE] = "no reason is recorded",
        [REASON_EXCEPTION] = "it is on the exception list",
        [REASON_ABSTRACT] = "it is abstract",
        [REASON_TEMPLATE] = "it is a template",
        [REASON_NOT_DERIVED] = "it is no op, as it does not derive from --base",
        [REASON_STRUCT] = "it is a struct, which counts only with --base",
        [REASON_NESTED] = "it is nested, which counts only with --base",
        [REASON_INACCESSIBLE] = "it cannot be named from outside",
        [REASON_NO_PUBLIC_CONSTRUCTOR] = "it has no public constructor to list",
        [REASON_COPY] = "it is a copy constructor",
        [REASON_MOVE] = "it is a move constructor",
        [REASON_DELETED] = "it is deleted",
        [REASON_RVALUE] = "it can be called only on a temporary",
        [REASON_UNCALLABLE] = "the compiler refuses a call to it",
        [REASON_INCOMPLETE] = "it needs a class that its header only declares",
        [REASON_BROKEN] = "it rests on code that does not compile",
        [REASON_NOT_MATCHED] = "it is no op, as no --op matches it",
        [REASON_MUTABLE] = "it is not a constant",
        [REASON_NO_BUILDER] = "it is only a handle, with no builder or constructor of its own",
    };
    return explanations[reason];
}

const char *skipped_explanation(const Skipped *skipped)
{
    if (skipped->kind == SKIPPED_METHOD && skipped->reason == REASON_COPY)
        return "it is a copy assignment";
    if (skipped->kind == SKIPPED_METHOD && skipped->reason == REASON_MOVE)
        return "it is a move assignment";
    if (skipped->kind == SKIPPED_CONSTRUCTOR && skipped->reason == REASON_ABSTRACT)
        return "its class is abstract";
    if (skipped->kind != SKIPPED_CLASS && skipped->reason == REASON_INACCESSIBLE)
        return "it uses a type that cannot be named from outside";
    return reason_explanation(skipped->reason);
}

static const char *first_ancestor(const GPtrArray *ancestors)
{
    return ancestors->len ? ((const Ancestor *)ancestors->pdata[0])->name : "";
}

const char *class_main_base(const Class *class)
{
    return class->base_class ? class->base_class : first_ancestor(class->ancestors);
}

GPtrArray *class_base_names(const Class *class)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Ancestor, ancestor, class->ancestors)
        if (g_hash_table_add(seen, ancestor->name))
            g_ptr_array_add(names, ancestor->name);
    if (!names->len && *class_main_base(class)) /* the document is minimal */
        g_ptr_array_add(names, class->base_class);
    return names;
}

const char *skipped_member_name(const Skipped *skipped, const Class *class)
{
    const char *rest = skipped->qualified_name + strlen(class->qualified_name);
    return rest + strspn(rest, ":");
}

const char *skipped_base(const Skipped *skipped)
{
    return first_ancestor(skipped->ancestors);
}

Reason skipped_regardless(const Skipped *skipped)
{
    return skipped->reason == REASON_EXCEPTION ? skipped->otherwise : skipped->reason;
}
