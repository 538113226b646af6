#include "model/model.h"

#include "model/names.h"
#include "support/arrays.h"
#include "support/text.h"

const char *const function_kind_names[] = {"declared", "inherited", "implicit", NULL};
const char *const access_names[] = {"public", "protected", "private", NULL};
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

Variable *variable_new(void)
{
    Variable *variable = g_new0(Variable, 1);
    variable->annotations = strings_new();
    variable->traits = strings_new();
    variable->inline_namespaces = strings_new();
    return variable;
}

void variable_free(Variable *variable)
{
    g_free(variable->name);
    g_free(variable->qualified_name);
    g_free(variable->arg_name);
    g_free(variable->alt_arg_name);
    g_free(variable->arg_type);
    g_free(variable->default_text);
    g_free(variable->qualified_default);
    g_free(variable->default_value.text);
    g_free(variable->deprecation_message);
    g_free(variable->doc);
    g_ptr_array_unref(variable->annotations);
    g_ptr_array_unref(variable->traits);
    g_ptr_array_unref(variable->inline_namespaces);
    g_free(variable->location.file);
    g_free(variable);
}

Function *function_new(void)
{
    Function *function = g_new0(Function, 1);
    function->args = ARRAY_OF(variable_free);
    function->annotations = strings_new();
    function->traits = strings_new();
    function->return_inline_namespaces = strings_new();
    function->inline_namespaces = strings_new();
    return function;
}

void function_free(Function *function)
{
    g_ptr_array_unref(function->args);
    g_free(function->full_args);
    g_free(function->name);
    g_free(function->qualified_name);
    g_free(function->file);
    g_free(function->value.text);
    g_ptr_array_unref(function->inline_namespaces);
    g_ptr_array_unref(function->traits);
    g_ptr_array_unref(function->return_inline_namespaces);
    g_free(function->deprecation_message);
    g_free(function->doc);
    g_ptr_array_unref(function->annotations);
    g_free(function->location.file);
    g_free(function);
}

void base_free(Base *base)
{
    g_free(base->name);
    g_free(base);
}

Ancestor *ancestor_new(const char *name, const char *base_of)
{
    Ancestor *ancestor = g_new(Ancestor, 1);
    *ancestor = (Ancestor){g_strdup(name), g_strdup(base_of)};
    return ancestor;
}

void ancestor_free(Ancestor *ancestor)
{
    g_free(ancestor->name);
    g_free(ancestor->base_of);
    g_free(ancestor);
}

Class *class_new(void)
{
    Class *class = g_new0(Class, 1);
    class->constructors = ARRAY_OF(function_free);
    class->non_public_virtuals = ARRAY_OF(function_free);
    class->options = ARRAY_OF(variable_free);
    class->bases = ARRAY_OF(base_free);
    class->ancestors = ARRAY_OF(ancestor_free);
    class->inline_namespaces = strings_new();
    class->annotations = strings_new();
    class->traits = strings_new();
    class->converts_from = strings_new();
    return class;
}

void class_free(Class *class)
{
    g_free(class->name);
    g_free(class->qualified_name);
    g_free(class->display_name);
    g_free(class->file);
    g_free(class->base_class);
    g_ptr_array_unref(class->constructors);
    g_clear_pointer(&class->methods, g_ptr_array_unref);
    g_clear_pointer(&class->fields, g_ptr_array_unref);
    g_ptr_array_unref(class->non_public_virtuals);
    g_ptr_array_unref(class->options);
    g_clear_pointer(&class->initializer, function_free);
    g_ptr_array_unref(class->bases);
    g_ptr_array_unref(class->ancestors);
    g_ptr_array_unref(class->inline_namespaces);
    g_free(class->deprecation_message);
    g_free(class->doc);
    g_ptr_array_unref(class->annotations);
    g_ptr_array_unref(class->traits);
    g_ptr_array_unref(class->converts_from);
    g_free(class->location.file);
    g_free(class);
}

void alias_free(Alias *alias)
{
    g_free(alias->qualified_name);
    g_free(alias->target);
    g_free(alias->location.file);
    g_free(alias);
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

static void enumerator_free(Enumerator *enumerator)
{
    g_free(enumerator->name);
    g_free(enumerator);
}

Enum *enum_new(void)
{
    Enum *enumeration = g_new0(Enum, 1);
    enumeration->values = ARRAY_OF(enumerator_free);
    enumeration->traits = strings_new();
    return enumeration;
}

void enum_free(Enum *enumeration)
{
    g_free(enumeration->qualified_name);
    g_ptr_array_unref(enumeration->values);
    g_ptr_array_unref(enumeration->traits);
    g_free(enumeration);
}

Skipped *skipped_new(void)
{
    Skipped *skipped = g_new0(Skipped, 1);
    skipped->ancestors = ARRAY_OF(ancestor_free);
    skipped->inline_namespaces = strings_new();
    return skipped;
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

void skipped_free(Skipped *skipped)
{
    g_free(skipped->qualified_name);
    g_ptr_array_unref(skipped->ancestors);
    g_ptr_array_unref(skipped->inline_namespaces);
    g_free(skipped->location.file);
    g_free(skipped);
}

static void header_error_free(HeaderError *error)
{
    g_free(error->message);
    g_free(error->location.file);
    g_free(error);
}

Record *record_new(void)
{
    Record *record = g_new0(Record, 1);
    record->namespaces = strings_new();
    record->ops = ARRAY_OF(class_free);
    record->enums = ARRAY_OF(enum_free);
    record->skipped = ARRAY_OF(skipped_free);
    record->errors = ARRAY_OF(header_error_free);
    return record;
}

void record_start_members(Record *record)
{
    record->classes = record->classes ? record->classes : ARRAY_OF(class_free);
    record->functions = record->functions ? record->functions : ARRAY_OF(function_free);
    record->constants = record->constants ? record->constants : ARRAY_OF(variable_free);
}

void record_free(Record *record)
{
    if (!record) /* moved to another document */
        return;
    g_free(record->filename);
    g_ptr_array_unref(record->namespaces);
    g_ptr_array_unref(record->ops);
    g_clear_pointer(&record->classes, g_ptr_array_unref);
    g_clear_pointer(&record->functions, g_ptr_array_unref);
    g_clear_pointer(&record->constants, g_ptr_array_unref);
    g_clear_pointer(&record->aliases, g_ptr_array_unref);
    g_ptr_array_unref(record->enums);
    g_ptr_array_unref(record->skipped);
    g_ptr_array_unref(record->errors);
    g_free(record);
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
