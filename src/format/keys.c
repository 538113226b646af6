#include "format/keys.h"

#include "format/script_keys.h"
#include "model/model.h"

static const Field location_fields[] = {
    {"file", FIELD_STRING, offsetof(Location, file), FIELD_MINIMAL, NULL},
    {"line", FIELD_INT, offsetof(Location, line), FIELD_MINIMAL, NULL},
    {"column", FIELD_INT, offsetof(Location, column), FIELD_MINIMAL, NULL},
    {"end_line", FIELD_INT, offsetof(Location, end_line), FIELD_MINIMAL, NULL},
    {"end_column", FIELD_INT, offsetof(Location, end_column), FIELD_MINIMAL, NULL},
    {0},
};
const Mapping location_mapping = MAPPING(Location, NULL, location_fields);

static const Field argument_fields[] = {
    {"arg_name", FIELD_STRING, offsetof(Variable, arg_name), FIELD_MINIMAL, NULL},
    {"alt_arg_name", FIELD_STRING, offsetof(Variable, alt_arg_name), FIELD_MINIMAL, NULL},
    {"arg_type", FIELD_STRING, offsetof(Variable, arg_type), FIELD_MINIMAL,
     &(const Derivation){derive_arg_type}},
    {"const", FIELD_BOOL, offsetof(Variable, is_const), FIELD_MINIMAL, NULL},
    {"ref", FIELD_BOOL, offsetof(Variable, is_ref), FIELD_MINIMAL, NULL},
    {"has_default", FIELD_BOOL, offsetof(Variable, has_default), FIELD_MINIMAL, NULL},
    {"default", FIELD_STRING, offsetof(Variable, default_text), FIELD_MINIMAL, NULL},
    {"name", FIELD_STRING, offsetof(Variable, name), 0, NULL},
    {"type", FIELD_TYPE, offsetof(Variable, type), 0, NULL},
    {"canonical_type", FIELD_TYPE, offsetof(Variable, canonical_type), 0, NULL},
    {"qualified_default", FIELD_NULLABLE, offsetof(Variable, qualified_default), 0, NULL},
    {"default_value", FIELD_CONSTANT, offsetof(Variable, default_value), 0, NULL},
    {"traits", FIELD_STRINGS, offsetof(Variable, traits), FIELD_SPARSE, NULL},
    {"inline_namespaces", FIELD_STRINGS, offsetof(Variable, inline_namespaces), FIELD_SPARSE, NULL},
    {"doc", FIELD_STRING, offsetof(Variable, doc), 0, NULL},
    {"annotations", FIELD_STRINGS, offsetof(Variable, annotations), 0, NULL},
    {"location", FIELD_OBJECT, offsetof(Variable, location), 0, &location_mapping},
    {0},
};
static const Mapping argument_mapping = MAPPING(Variable, variable_new, argument_fields);

static const Field constructor_fields[] = {
    {"args", FIELD_OBJECTS, offsetof(Function, args), FIELD_MINIMAL, &argument_mapping},
    {"full_args", FIELD_STRING, offsetof(Function, full_args), FIELD_MINIMAL,
     &(const Derivation){derive_full_args}},
    {"kind", FIELD_CHOICE, offsetof(Function, kind), 0, function_kind_names},
    {"explicit", FIELD_BOOL, offsetof(Function, is_explicit), 0, NULL},
    {"noexcept", FIELD_BOOL, offsetof(Function, is_noexcept), FIELD_SPARSE, NULL},
    {"variadic", FIELD_BOOL, offsetof(Function, variadic), FIELD_SPARSE, NULL},
    {"doc", FIELD_STRING, offsetof(Function, doc), 0, NULL},
    {"deprecated", FIELD_BOOL, offsetof(Function, deprecated), 0, NULL},
    {"deprecation_message", FIELD_STRING, offsetof(Function, deprecation_message), FIELD_SPARSE,
     NULL},
    {"annotations", FIELD_STRINGS, offsetof(Function, annotations), 0, NULL},
    {"location", FIELD_OBJECT, offsetof(Function, location), 0, &location_mapping},
    {0},
};
static const Mapping constructor_mapping = MAPPING(Function, function_new, constructor_fields);

static const Field method_fields[] = {
    {"name", FIELD_STRING, offsetof(Function, name), 0, NULL},
    {"static", FIELD_BOOL, offsetof(Function, is_static), 0, NULL},
    {"const", FIELD_BOOL, offsetof(Function, is_const), 0, NULL},
    {"virtual", FIELD_BOOL, offsetof(Function, is_virtual), 0, NULL},
    {"factory", FIELD_BOOL, offsetof(Function, is_factory), FIELD_SPARSE, NULL},
    {"builder", FIELD_BOOL, offsetof(Function, is_builder), FIELD_SPARSE, NULL},
    {"pure", FIELD_BOOL, offsetof(Function, is_pure), FIELD_SPARSE, NULL},
    {"explicit", FIELD_BOOL, offsetof(Function, is_explicit), FIELD_SPARSE, NULL},
    {"final", FIELD_BOOL, offsetof(Function, is_final), FIELD_SPARSE, NULL},
    {"noexcept", FIELD_BOOL, offsetof(Function, is_noexcept), FIELD_SPARSE, NULL},
    {"ref_qualifier", FIELD_CHOICE, offsetof(Function, ref_qualifier), FIELD_SPARSE,
     ref_qualifier_names},
    {"access", FIELD_CHOICE, offsetof(Function, access), FIELD_SPARSE, access_names},
    {"kind", FIELD_CHOICE, offsetof(Function, kind), FIELD_SPARSE, function_kind_names},
    {"return_type", FIELD_TYPE, offsetof(Function, return_type), 0, NULL},
    {"canonical_return_type", FIELD_TYPE, offsetof(Function, canonical_return_type), 0, NULL},
    {"value", FIELD_CONSTANT, offsetof(Function, value), 0, NULL},
    {"traits", FIELD_STRINGS, offsetof(Function, traits), FIELD_SPARSE, NULL},
    {"return_inline_namespaces", FIELD_STRINGS, offsetof(Function, return_inline_namespaces),
     FIELD_SPARSE, NULL},
    {"args", FIELD_OBJECTS, offsetof(Function, args), 0, &argument_mapping},
    {"variadic", FIELD_BOOL, offsetof(Function, variadic), FIELD_SPARSE, NULL},
    {"doc", FIELD_STRING, offsetof(Function, doc), 0, NULL},
    {"deprecated", FIELD_BOOL, offsetof(Function, deprecated), 0, NULL},
    {"deprecation_message", FIELD_STRING, offsetof(Function, deprecation_message), FIELD_SPARSE,
     NULL},
    {"annotations", FIELD_STRINGS, offsetof(Function, annotations), 0, NULL},
    {"location", FIELD_OBJECT, offsetof(Function, location), 0, &location_mapping},
    {0},
};
static const Mapping method_mapping =
    FREEING_MAPPING(Function, function_new, function_free, method_fields);

static const Field function_fields[] = {
    {"qualified_name", FIELD_STRING, offsetof(Function, qualified_name), 0, NULL},
    {"op", FIELD_BOOL, offsetof(Function, is_op), FIELD_SPARSE, NULL},
    {"file", FIELD_NULLABLE, offsetof(Function, file), 0, NULL},
    {"hidden_friend", FIELD_BOOL, offsetof(Function, is_hidden_friend), FIELD_SPARSE, NULL},
    {"inline_namespaces", FIELD_STRINGS, offsetof(Function, inline_namespaces), FIELD_SPARSE, NULL},
    {.detail = method_fields},
};
const Mapping function_mapping =
    FREEING_MAPPING(Function, function_new, function_free, function_fields);

static const Field data_member_fields[] = {
    {"name", FIELD_STRING, offsetof(Variable, name), 0, NULL},
    {"type", FIELD_TYPE, offsetof(Variable, type), 0, NULL},
    {"canonical_type", FIELD_TYPE, offsetof(Variable, canonical_type), 0, NULL},
    {"static", FIELD_BOOL, offsetof(Variable, is_static), 0, NULL},
    {"inherited", FIELD_BOOL, offsetof(Variable, is_inherited), FIELD_SPARSE, NULL},
    {"const", FIELD_BOOL, offsetof(Variable, is_const), 0, NULL},
    {"has_default", FIELD_BOOL, offsetof(Variable, has_default), 0, NULL},
    {"default", FIELD_STRING, offsetof(Variable, default_text), 0, NULL},
    {"qualified_default", FIELD_NULLABLE, offsetof(Variable, qualified_default), 0, NULL},
    {"default_value", FIELD_CONSTANT, offsetof(Variable, default_value), 0, NULL},
    {"traits", FIELD_STRINGS, offsetof(Variable, traits), FIELD_SPARSE, NULL},
    {"inline_namespaces", FIELD_STRINGS, offsetof(Variable, inline_namespaces), FIELD_SPARSE, NULL},
    {"doc", FIELD_STRING, offsetof(Variable, doc), 0, NULL},
    {"deprecated", FIELD_BOOL, offsetof(Variable, deprecated), 0, NULL},
    {"deprecation_message", FIELD_STRING, offsetof(Variable, deprecation_message), FIELD_SPARSE,
     NULL},
    {"annotations", FIELD_STRINGS, offsetof(Variable, annotations), 0, NULL},
    {"location", FIELD_OBJECT, offsetof(Variable, location), 0, &location_mapping},
    {0},
};
static const Mapping data_member_mapping =
    FREEING_MAPPING(Variable, variable_new, variable_free, data_member_fields);

static const Field constant_fields[] = {
    {"qualified_name", FIELD_STRING, offsetof(Variable, qualified_name), 0, NULL},
    {.detail = data_member_fields},
};
const Mapping constant_mapping =
    FREEING_MAPPING(Variable, variable_new, variable_free, constant_fields);

static const Field option_fields[] = {
    {"name", FIELD_STRING, offsetof(Variable, name), 0, NULL},
    {"type", FIELD_TYPE, offsetof(Variable, type), 0, NULL},
    {"canonical_type", FIELD_TYPE, offsetof(Variable, canonical_type), 0, NULL},
    {"required", FIELD_BOOL, offsetof(Variable, is_required), 0, NULL},
    {"has_default", FIELD_BOOL, offsetof(Variable, has_default), 0, NULL},
    {"default", FIELD_STRING, offsetof(Variable, default_text), 0, NULL},
    {"qualified_default", FIELD_NULLABLE, offsetof(Variable, qualified_default), 0, NULL},
    {"default_value", FIELD_CONSTANT, offsetof(Variable, default_value), 0, NULL},
    {"doc", FIELD_STRING, offsetof(Variable, doc), 0, NULL},
    {0},
};
static const Mapping option_mapping = MAPPING(Variable, variable_new, option_fields);

static const Field base_fields[] = {
    {"name", FIELD_STRING, offsetof(Base, name), 0, NULL},
    {"access", FIELD_CHOICE, offsetof(Base, access), 0, access_names},
    {"virtual", FIELD_BOOL, offsetof(Base, is_virtual), 0, NULL},
    {0},
};
static const Mapping base_mapping = MAPPING(Base, NULL, base_fields);

static const Field ancestor_fields[] = {
    {"name", FIELD_STRING, offsetof(Ancestor, name), 0, NULL},
    {"base_of", FIELD_STRING, offsetof(Ancestor, base_of), 0, NULL},
    {0},
};
static const Mapping ancestor_mapping = MAPPING(Ancestor, NULL, ancestor_fields);

static const Field member_fields[] = {
    {"final", FIELD_BOOL, offsetof(Class, is_final), FIELD_SPARSE, NULL},
    {"traits", FIELD_STRINGS, offsetof(Class, traits), FIELD_SPARSE, NULL},
    {"converts_from", FIELD_STRINGS, offsetof(Class, converts_from), FIELD_SPARSE, NULL},
    {"methods", FIELD_OBJECTS, offsetof(Class, methods), FIELD_OPTIONAL, &method_mapping},
    {"fields", FIELD_OBJECTS, offsetof(Class, fields), FIELD_OPTIONAL, &data_member_mapping},
    {"built_from_fields", FIELD_BOOL, offsetof(Class, is_built_from_fields), FIELD_SPARSE, NULL},
    {"options", FIELD_OBJECTS, offsetof(Class, options), FIELD_SPARSE, &option_mapping},
    {"non_public_virtuals", FIELD_OBJECTS, offsetof(Class, non_public_virtuals), FIELD_SPARSE,
     &method_mapping},
    {0},
};

static const Field op_fields[] = {
    {"name", FIELD_STRING, offsetof(Class, name), FIELD_MINIMAL, NULL},
    {"constructors", FIELD_OBJECTS, offsetof(Class, constructors), FIELD_MINIMAL,
     &constructor_mapping},
    {"display_name", FIELD_STRING, offsetof(Class, display_name), FIELD_MINIMAL,
     &(const Derivation){derive_display_name}},
    {"hash", FIELD_UINT32, offsetof(Class, hash), FIELD_MINIMAL, NULL},
    {"file", FIELD_STRING, offsetof(Class, file), FIELD_MINIMAL, NULL},
    {"base_class", FIELD_STRING, offsetof(Class, base_class), FIELD_MINIMAL, NULL},
    {"qualified_name", FIELD_STRING, offsetof(Class, qualified_name), 0, NULL},
    {"bases", FIELD_OBJECTS, offsetof(Class, bases), 0, &base_mapping},
    {"ancestors", FIELD_OBJECTS, offsetof(Class, ancestors), FIELD_SPARSE, &ancestor_mapping},
    {"inline_namespaces", FIELD_STRINGS, offsetof(Class, inline_namespaces), FIELD_SPARSE, NULL},
    {"doc", FIELD_STRING, offsetof(Class, doc), 0, NULL},
    {"deprecated", FIELD_BOOL, offsetof(Class, deprecated), 0, NULL},
    {"deprecation_message", FIELD_STRING, offsetof(Class, deprecation_message), FIELD_SPARSE, NULL},
    {"annotations", FIELD_STRINGS, offsetof(Class, annotations), 0, NULL},
    {"location", FIELD_OBJECT, offsetof(Class, location), 0, &location_mapping},
    {"abstract", FIELD_BOOL, offsetof(Class, is_abstract), FIELD_SPARSE, NULL},
    {.detail = member_fields},
};
const Mapping op_mapping = MAPPING(Class, class_new, op_fields);

static const Field class_fields[] = {
    {"name", FIELD_STRING, offsetof(Class, name), 0, NULL},
    {"qualified_name", FIELD_STRING, offsetof(Class, qualified_name), 0, NULL},
    {"abstract", FIELD_BOOL, offsetof(Class, is_abstract), FIELD_SPARSE, NULL},
    {"constructors", FIELD_OBJECTS, offsetof(Class, constructors), 0, &constructor_mapping},
    {"bases", FIELD_OBJECTS, offsetof(Class, bases), 0, &base_mapping},
    {"ancestors", FIELD_OBJECTS, offsetof(Class, ancestors), FIELD_SPARSE, &ancestor_mapping},
    {"inline_namespaces", FIELD_STRINGS, offsetof(Class, inline_namespaces), FIELD_SPARSE, NULL},
    {"doc", FIELD_STRING, offsetof(Class, doc), 0, NULL},
    {"deprecated", FIELD_BOOL, offsetof(Class, deprecated), 0, NULL},
    {"deprecation_message", FIELD_STRING, offsetof(Class, deprecation_message), FIELD_SPARSE, NULL},
    {"annotations", FIELD_STRINGS, offsetof(Class, annotations), 0, NULL},
    {"location", FIELD_OBJECT, offsetof(Class, location), 0, &location_mapping},
    {.detail = member_fields},
};
const Mapping class_mapping = FREEING_MAPPING(Class, class_new, class_free, class_fields);

static const Field alias_fields[] = {
    {"qualified_name", FIELD_STRING, offsetof(Alias, qualified_name), 0, NULL},
    {"target", FIELD_STRING, offsetof(Alias, target), 0, NULL},
    {"location", FIELD_OBJECT, offsetof(Alias, location), 0, &location_mapping},
    {0},
};
const Mapping alias_mapping = FREEING_MAPPING(Alias, NULL, alias_free, alias_fields);

static const Field enumerator_fields[] = {
    {"name", FIELD_STRING, offsetof(Enumerator, name), 0, NULL},
    {"value", FIELD_INTEGER, offsetof(Enumerator, value), 0, NULL},
    {0},
};
static const Mapping enumerator_mapping = MAPPING(Enumerator, NULL, enumerator_fields);

static const Field enum_fields[] = {
    {"qualified_name", FIELD_STRING, offsetof(Enum, qualified_name), 0, NULL},
    {"scoped", FIELD_BOOL, offsetof(Enum, scoped), 0, NULL},
    {"values", FIELD_OBJECTS, offsetof(Enum, values), 0, &enumerator_mapping},
    {"traits", FIELD_STRINGS, offsetof(Enum, traits), FIELD_SPARSE, NULL},
    {0},
};
const Mapping enum_mapping = MAPPING(Enum, enum_new, enum_fields);

static const Field skipped_fields[] = {
    {"qualified_name", FIELD_STRING, offsetof(Skipped, qualified_name), 0, NULL},
    {"kind", FIELD_CHOICE, offsetof(Skipped, kind), 0, skipped_kind_names},
    {"reason", FIELD_CHOICE, offsetof(Skipped, reason), 0, reason_names},
    {"otherwise", FIELD_CHOICE, offsetof(Skipped, otherwise), FIELD_SPARSE, reason_names},
    {"abstract_by_inheritance", FIELD_BOOL, offsetof(Skipped, abstract_by_inheritance),
     FIELD_SPARSE, NULL},
    {"public_constructors", FIELD_BOOL, offsetof(Skipped, public_constructors), FIELD_SPARSE, NULL},
    {"ancestors", FIELD_OBJECTS, offsetof(Skipped, ancestors), FIELD_SPARSE, &ancestor_mapping},
    {"inline_namespaces", FIELD_STRINGS, offsetof(Skipped, inline_namespaces), FIELD_SPARSE, NULL},
    {"location", FIELD_OBJECT, offsetof(Skipped, location), 0, &location_mapping},
    {0},
};
const Mapping skipped_mapping = MAPPING(Skipped, skipped_new, skipped_fields);

static const Field error_fields[] = {
    {"message", FIELD_STRING, offsetof(HeaderError, message), FIELD_MINIMAL, NULL},
    {"location", FIELD_OBJECT, offsetof(HeaderError, location), FIELD_MINIMAL, &location_mapping},
    {0},
};
static const Mapping error_mapping = MAPPING(HeaderError, NULL, error_fields);

static const Field record_fields[] = {
    {"filename", FIELD_STRING, offsetof(Record, filename), FIELD_MINIMAL, NULL},
    {"namespaces", FIELD_STRINGS, offsetof(Record, namespaces), FIELD_MINIMAL, NULL},
    {"ops", FIELD_OBJECTS, offsetof(Record, ops), FIELD_MINIMAL, &op_mapping},
    {"format_version", FIELD_UINT32, offsetof(Record, format_version), 0, NULL},
    {"requested", FIELD_BOOL, offsetof(Record, is_unrequested), FIELD_NEGATED | FIELD_SPARSE, NULL},
    {"classes", FIELD_OBJECTS, offsetof(Record, classes), FIELD_OPTIONAL, &class_mapping},
    {"functions", FIELD_OBJECTS, offsetof(Record, functions), FIELD_OPTIONAL, &function_mapping},
    {"constants", FIELD_OBJECTS, offsetof(Record, constants), FIELD_OPTIONAL, &constant_mapping},
    {"aliases", FIELD_OBJECTS, offsetof(Record, aliases), FIELD_OPTIONAL, &alias_mapping},
    {"enums", FIELD_OBJECTS, offsetof(Record, enums), 0, &enum_mapping},
    {"skipped", FIELD_OBJECTS, offsetof(Record, skipped), 0, &skipped_mapping},
    {"errors", FIELD_OBJECTS, offsetof(Record, errors), FIELD_MINIMAL | FIELD_SPARSE,
     &error_mapping},
    {0},
};
const Mapping record_mapping = MAPPING(Record, record_new, record_fields);
