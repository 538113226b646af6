#include "model/model.h"

#include "support/arrays.h"

const char *const constructor_kind_names[] = {"declared", "inherited", "implicit", NULL};
const char *const access_names[] = {"public", "protected", "private", NULL};
const char *const skipped_kind_names[] = {"class", "constructor", NULL};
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
    NULL,
};

Location location_copy(Location location)
{
    location.file = g_strdup(location.file);
    return location;
}

Argument *argument_new(void)
{
    Argument *argument = g_new0(Argument, 1);
    argument->annotations = strings_new();
    argument->traits = strings_new();
    return argument;
}

void argument_free(Argument *argument)
{
    g_free(argument->name);
    g_free(argument->arg_name);
    g_free(argument->alt_arg_name);
    g_free(argument->type);
    g_free(argument->canonical_type);
    g_free(argument->arg_type);
    g_free(argument->default_text);
    g_free(argument->qualified_default);
    g_free(argument->doc);
    g_ptr_array_unref(argument->annotations);
    g_ptr_array_unref(argument->traits);
    g_free(argument->location.file);
    g_free(argument);
}

Constructor *constructor_new(void)
{
    Constructor *constructor = g_new0(Constructor, 1);
    constructor->args = ARRAY_OF(argument_free);
    constructor->annotations = strings_new();
    return constructor;
}

void constructor_free(Constructor *constructor)
{
    g_ptr_array_unref(constructor->args);
    g_free(constructor->full_args);
    g_free(constructor->deprecation_message);
    g_free(constructor->doc);
    g_ptr_array_unref(constructor->annotations);
    g_free(constructor->location.file);
    g_free(constructor);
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

Op *op_new(void)
{
    Op *op = g_new0(Op, 1);
    op->constructors = ARRAY_OF(constructor_free);
    op->bases = ARRAY_OF(base_free);
    op->ancestors = ARRAY_OF(ancestor_free);
    op->annotations = strings_new();
    return op;
}

void op_free(Op *op)
{
    g_free(op->name);
    g_free(op->qualified_name);
    g_free(op->display_name);
    g_free(op->file);
    g_free(op->base_class);
    g_ptr_array_unref(op->constructors);
    g_ptr_array_unref(op->bases);
    g_ptr_array_unref(op->ancestors);
    g_free(op->deprecation_message);
    g_free(op->doc);
    g_ptr_array_unref(op->annotations);
    g_free(op->location.file);
    g_free(op);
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
    return skipped;
}

void skipped_free(Skipped *skipped)
{
    g_free(skipped->qualified_name);
    g_ptr_array_unref(skipped->ancestors);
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
    record->ops = ARRAY_OF(op_free);
    record->enums = ARRAY_OF(enum_free);
    record->skipped = ARRAY_OF(skipped_free);
    record->errors = ARRAY_OF(header_error_free);
    return record;
}

void record_free(Record *record)
{
    if (!record) /* moved to another document */
        return;
    g_free(record->filename);
    g_ptr_array_unref(record->namespaces);
    g_ptr_array_unref(record->ops);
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

guint document_count_ops(const Document *document)
{
    guint count = 0;
    FOR_EACH (const Record, record, document->records)
        count += record->ops->len;
    return count;
}
