#include "model/keys.h"

#include "model/model.h"
#include "model/script_keys.h"

static const Field location_fields[] = {
    FIELD("file", STRING, Location, file, FIELD_MINIMAL),
    FIELD("line", INT, Location, line, FIELD_MINIMAL),
    FIELD("column", INT, Location, column, FIELD_MINIMAL),
    FIELD("end_line", INT, Location, end_line, FIELD_MINIMAL),
    FIELD("end_column", INT, Location, end_column, FIELD_MINIMAL),
    {0},
};
static DEFINE_FREE(Location, location_free, location_fields);
const Mapping location_mapping = MAPPING(Location, NULL, location_free, location_fields);

static const Field named_value_fields[] = {
    FIELD("qualified_name", STRING, NamedValue, qualified_name),
    FIELD("value", STRING, NamedValue, value),
    {0},
};
static DEFINE_FREE(NamedValue, named_value_free, named_value_fields);
static const Mapping named_value_mapping =
    MAPPING(NamedValue, NULL, named_value_free, named_value_fields);

static const Field argument_fields[] = {
    FIELD("arg_name", STRING, Variable, arg_name, FIELD_MINIMAL),
    FIELD("alt_arg_name", STRING, Variable, alt_arg_name, FIELD_MINIMAL),
    FIELD("arg_type", STRING, Variable, arg_type, FIELD_MINIMAL,
          &(const Derivation){derive_arg_type}),
    FIELD("const", BOOL, Variable, is_const, FIELD_MINIMAL),
    FIELD("ref", BOOL, Variable, is_ref, FIELD_MINIMAL),
    FIELD("has_default", BOOL, Variable, has_default, FIELD_MINIMAL),
    FIELD("default", STRING, Variable, default_text, FIELD_MINIMAL),
    FIELD("name", STRING, Variable, name),
    FIELD("type", TYPE, Variable, type),
    FIELD("canonical_type", TYPE, Variable, canonical_type),
    FIELD("qualified_default", NULLABLE, Variable, qualified_default),
    FIELD("default_value", CONSTANT, Variable, default_value),
    FIELD("default_constants", OBJECTS, Variable, default_constants, FIELD_SPARSE,
          &named_value_mapping),
    FIELD("traits", STRINGS, Variable, traits, FIELD_SPARSE),
    FIELD("inline_namespaces", STRINGS, Variable, inline_namespaces, FIELD_SPARSE),
    FIELD("callback_args", STRINGS, Variable, callback_args, FIELD_SPARSE),
    FIELD("doc", STRING, Variable, doc),
    FIELD("ownership_note", NULLABLE, Variable, ownership_note),
    FIELD("annotations", STRINGS, Variable, annotations),
    FIELD("location", OBJECT, Variable, location, FIELD_PLACE, &location_mapping),
    {0},
};
static const Mapping argument_mapping =
    MAPPING(Variable, variable_new, variable_free, argument_fields);

static const Field function_ending[] = {
    FIELD("variadic", BOOL, Function, variadic, FIELD_SPARSE),
    FIELD("doc", STRING, Function, doc),
    FIELD("ownership_note", NULLABLE, Function, ownership_note),
    FIELD("deprecated", BOOL, Function, deprecated),
    FIELD("deprecation_message", STRING, Function, deprecation_message, FIELD_SPARSE),
    FIELD("annotations", STRINGS, Function, annotations),
    FIELD("location", OBJECT, Function, location, FIELD_PLACE, &location_mapping),
    {0},
};

static const Field constructor_fields[] = {
    FIELD("args", OBJECTS, Function, args, FIELD_MINIMAL, &argument_mapping),
    FIELD("full_args", STRING, Function, full_args, FIELD_MINIMAL,
          &(const Derivation){derive_full_args}),
    FIELD("kind", CHOICE, Function, kind, 0, function_kind_names),
    FIELD("explicit", BOOL, Function, is_explicit),
    FIELD("noexcept", BOOL, Function, is_noexcept, FIELD_SPARSE),
    {.detail = function_ending},
};
static const Mapping constructor_mapping =
    MAPPING(Function, function_new, function_free, constructor_fields);

static const Field method_fields[] = {
    FIELD("name", STRING, Function, name),
    FIELD("static", BOOL, Function, is_static),
    FIELD("const", BOOL, Function, is_const),
    FIELD("virtual", BOOL, Function, is_virtual),
    FIELD("factory", BOOL, Function, is_factory, FIELD_SPARSE),
    FIELD("builder", BOOL, Function, is_builder, FIELD_SPARSE),
    FIELD("pure", BOOL, Function, is_pure, FIELD_SPARSE),
    FIELD("explicit", BOOL, Function, is_explicit, FIELD_SPARSE),
    FIELD("final", BOOL, Function, is_final, FIELD_SPARSE),
    FIELD("noexcept", BOOL, Function, is_noexcept, FIELD_SPARSE),
    FIELD("ref_qualifier", CHOICE, Function, ref_qualifier, FIELD_SPARSE, ref_qualifier_names),
    FIELD("access", CHOICE, Function, access, FIELD_SPARSE, access_names),
    FIELD("kind", CHOICE, Function, kind, FIELD_SPARSE, function_kind_names),
    FIELD("return_type", TYPE, Function, return_type),
    FIELD("canonical_return_type", TYPE, Function, canonical_return_type),
    FIELD("value", CONSTANT, Function, value),
    FIELD("traits", STRINGS, Function, traits, FIELD_SPARSE),
    FIELD("return_inline_namespaces", STRINGS, Function, return_inline_namespaces, FIELD_SPARSE),
    FIELD("args", OBJECTS, Function, args, 0, &argument_mapping),
    {.detail = function_ending},
};
static const Mapping method_mapping = MAPPING(Function, function_new, function_free, method_fields);

static const Field function_fields[] = {
    FIELD("qualified_name", STRING, Function, qualified_name),
    FIELD("op", BOOL, Function, is_op, FIELD_SPARSE),
    FIELD("file", NULLABLE, Function, file, FIELD_PLACE),
    FIELD("hidden_friend", BOOL, Function, is_hidden_friend, FIELD_SPARSE),
    FIELD("inline_namespaces", STRINGS, Function, inline_namespaces, FIELD_SPARSE),
    {.detail = method_fields},
};
const Mapping function_mapping = MAPPING(Function, function_new, function_free, function_fields);

DEFINE_NEW(Function, function_new, constructor_fields, function_fields);
DEFINE_FREE(Function, function_free, constructor_fields, function_fields);

static const Field data_member_fields[] = {
    FIELD("name", STRING, Variable, name),
    FIELD("type", TYPE, Variable, type),
    FIELD("canonical_type", TYPE, Variable, canonical_type),
    FIELD("static", BOOL, Variable, is_static),
    FIELD("inherited", BOOL, Variable, is_inherited, FIELD_SPARSE),
    FIELD("const", BOOL, Variable, is_const),
    FIELD("bit_width", INT, Variable, bit_width, FIELD_SPARSE),
    FIELD("outside_union", BOOL, Variable, is_outside_union, FIELD_SPARSE),
    FIELD("has_default", BOOL, Variable, has_default),
    FIELD("default", STRING, Variable, default_text),
    FIELD("qualified_default", NULLABLE, Variable, qualified_default),
    FIELD("default_value", CONSTANT, Variable, default_value),
    FIELD("default_constants", OBJECTS, Variable, default_constants, FIELD_SPARSE,
          &named_value_mapping),
    FIELD("traits", STRINGS, Variable, traits, FIELD_SPARSE),
    FIELD("inline_namespaces", STRINGS, Variable, inline_namespaces, FIELD_SPARSE),
    FIELD("callback_args", STRINGS, Variable, callback_args, FIELD_SPARSE),
    FIELD("doc", STRING, Variable, doc),
    FIELD("deprecated", BOOL, Variable, deprecated),
    FIELD("deprecation_message", STRING, Variable, deprecation_message, FIELD_SPARSE),
    FIELD("annotations", STRINGS, Variable, annotations),
    FIELD("location", OBJECT, Variable, location, FIELD_PLACE, &location_mapping),
    {0},
};
static const Mapping data_member_mapping =
    MAPPING(Variable, variable_new, variable_free, data_member_fields);

static const Field constant_fields[] = {
    FIELD("qualified_name", STRING, Variable, qualified_name),
    {.detail = data_member_fields},
};
const Mapping constant_mapping = MAPPING(Variable, variable_new, variable_free, constant_fields);

static const Field option_fields[] = {
    FIELD("name", STRING, Variable, name),
    FIELD("type", TYPE, Variable, type),
    FIELD("canonical_type", TYPE, Variable, canonical_type),
    FIELD("required", BOOL, Variable, is_required),
    FIELD("has_default", BOOL, Variable, has_default),
    FIELD("default", STRING, Variable, default_text),
    FIELD("qualified_default", NULLABLE, Variable, qualified_default),
    FIELD("default_value", CONSTANT, Variable, default_value),
    FIELD("doc", STRING, Variable, doc),
    {0},
};
static const Mapping option_mapping = MAPPING(Variable, variable_new, variable_free, option_fields);

DEFINE_NEW(Variable, variable_new, argument_fields, constant_fields);
DEFINE_FREE(Variable, variable_free, argument_fields, constant_fields);

static const Field base_fields[] = {
    FIELD("name", STRING, Base, name),
    FIELD("access", CHOICE, Base, access, 0, access_names),
    FIELD("virtual", BOOL, Base, is_virtual),
    {0},
};
static DEFINE_FREE(Base, base_free, base_fields);
static const Mapping base_mapping = MAPPING(Base, NULL, base_free, base_fields);

static const Field ancestor_fields[] = {
    FIELD("name", STRING, Ancestor, name),
    FIELD("base_of", STRING, Ancestor, base_of),
    {0},
};
static DEFINE_FREE(Ancestor, ancestor_free, ancestor_fields);
static const Mapping ancestor_mapping = MAPPING(Ancestor, NULL, ancestor_free, ancestor_fields);

static const Field member_fields[] = {
    FIELD("final", BOOL, Class, is_final, FIELD_SPARSE),
    FIELD("traits", STRINGS, Class, traits, FIELD_SPARSE),
    FIELD("converts_from", STRINGS, Class, converts_from, FIELD_SPARSE),
    FIELD("methods", OBJECTS, Class, methods, FIELD_OPTIONAL, &method_mapping),
    FIELD("fields", OBJECTS, Class, fields, FIELD_OPTIONAL, &data_member_mapping),
    FIELD("built_from_fields", BOOL, Class, is_built_from_fields, FIELD_SPARSE),
    FIELD("options", OBJECTS, Class, options, FIELD_SPARSE, &option_mapping),
    FIELD("non_public_virtuals", OBJECTS, Class, non_public_virtuals, FIELD_SPARSE,
          &method_mapping),
    FIELD("forbids", STRINGS, Class, forbids, FIELD_OPTIONAL),
    FIELD("virtual_destructor", BOOL, Class, has_virtual_destructor, FIELD_SPARSE),
    FIELD("subclass_constructors", OBJECTS, Class, subclass_constructors, FIELD_SPARSE,
          &constructor_mapping),
    FIELD("protected_methods", OBJECTS, Class, protected_methods, FIELD_SPARSE, &method_mapping),
    FIELD("protected_fields", OBJECTS, Class, protected_fields, FIELD_SPARSE, &data_member_mapping),
    FIELD("private_data", BOOL, Class, has_private_data, FIELD_SPARSE),
    FIELD("points_at", STRINGS, Class, points_at, FIELD_SPARSE),
    FIELD("non_public_names", STRINGS, Class, non_public_names, FIELD_SPARSE),
    {0},
};

static const Field op_fields[] = {
    FIELD("name", STRING, Class, name, FIELD_MINIMAL),
    FIELD("constructors", OBJECTS, Class, constructors, FIELD_MINIMAL, &constructor_mapping),
    FIELD("display_name", STRING, Class, display_name, FIELD_MINIMAL,
          &(const Derivation){derive_display_name}),
    FIELD("hash", UINT32, Class, hash, FIELD_MINIMAL),
    FIELD("file", STRING, Class, file, FIELD_MINIMAL | FIELD_PLACE),
    FIELD("base_class", STRING, Class, base_class, FIELD_MINIMAL),
    FIELD("qualified_name", STRING, Class, qualified_name),
    FIELD("bases", OBJECTS, Class, bases, 0, &base_mapping),
    FIELD("ancestors", OBJECTS, Class, ancestors, FIELD_SPARSE, &ancestor_mapping),
    FIELD("inline_namespaces", STRINGS, Class, inline_namespaces, FIELD_SPARSE),
    FIELD("doc", STRING, Class, doc),
    FIELD("deprecated", BOOL, Class, deprecated),
    FIELD("deprecation_message", STRING, Class, deprecation_message, FIELD_SPARSE),
    FIELD("annotations", STRINGS, Class, annotations),
    FIELD("location", OBJECT, Class, location, FIELD_PLACE, &location_mapping),
    FIELD("abstract", BOOL, Class, is_abstract, FIELD_SPARSE),
    {.detail = member_fields},
};
const Mapping op_mapping = MAPPING(Class, class_new, class_free, op_fields);

static const Field class_fields[] = {
    FIELD("name", STRING, Class, name),
    FIELD("qualified_name", STRING, Class, qualified_name),
    FIELD("abstract", BOOL, Class, is_abstract, FIELD_SPARSE),
    FIELD("constructors", OBJECTS, Class, constructors, 0, &constructor_mapping),
    FIELD("bases", OBJECTS, Class, bases, 0, &base_mapping),
    FIELD("ancestors", OBJECTS, Class, ancestors, FIELD_SPARSE, &ancestor_mapping),
    FIELD("inline_namespaces", STRINGS, Class, inline_namespaces, FIELD_SPARSE),
    FIELD("doc", STRING, Class, doc),
    FIELD("deprecated", BOOL, Class, deprecated),
    FIELD("deprecation_message", STRING, Class, deprecation_message, FIELD_SPARSE),
    FIELD("annotations", STRINGS, Class, annotations),
    FIELD("location", OBJECT, Class, location, FIELD_PLACE, &location_mapping),
    {.detail = member_fields},
};
const Mapping class_mapping = MAPPING(Class, class_new, class_free, class_fields);

static const Field unstored_class_fields[] = {
    FIELD("initializer", POINTER, Class, initializer, FIELD_OPTIONAL, &constructor_mapping),
    {0},
};
DEFINE_NEW(Class, class_new, op_fields);
DEFINE_FREE(Class, class_free, op_fields, unstored_class_fields);

static const Field alias_fields[] = {
    FIELD("qualified_name", STRING, Alias, qualified_name),
    FIELD("target", STRING, Alias, target),
    FIELD("location", OBJECT, Alias, location, FIELD_PLACE, &location_mapping),
    {0},
};
DEFINE_FREE(Alias, alias_free, alias_fields);
const Mapping alias_mapping = MAPPING(Alias, NULL, alias_free, alias_fields);

static const Field enumerator_fields[] = {
    FIELD("name", STRING, Enumerator, name),
    FIELD("value", INTEGER, Enumerator, value),
    {0},
};
static DEFINE_FREE(Enumerator, enumerator_free, enumerator_fields);
static const Mapping enumerator_mapping =
    MAPPING(Enumerator, NULL, enumerator_free, enumerator_fields);

static const Field enum_fields[] = {
    FIELD("qualified_name", STRING, Enum, qualified_name),
    FIELD("scoped", BOOL, Enum, scoped),
    FIELD("values", OBJECTS, Enum, values, 0, &enumerator_mapping),
    FIELD("traits", STRINGS, Enum, traits, FIELD_SPARSE),
    {0},
};
DEFINE_NEW(Enum, enum_new, enum_fields);
DEFINE_FREE(Enum, enum_free, enum_fields);
const Mapping enum_mapping = MAPPING(Enum, enum_new, enum_free, enum_fields);

static const Field skipped_fields[] = {
    FIELD("qualified_name", STRING, Skipped, qualified_name),
    FIELD("kind", CHOICE, Skipped, kind, 0, skipped_kind_names),
    FIELD("reason", CHOICE, Skipped, reason, 0, reason_names),
    FIELD("otherwise", CHOICE, Skipped, otherwise, FIELD_SPARSE, reason_names),
    FIELD("abstract_by_inheritance", BOOL, Skipped, abstract_by_inheritance, FIELD_SPARSE),
    FIELD("public_constructors", BOOL, Skipped, public_constructors, FIELD_SPARSE),
    FIELD("api", BOOL, Skipped, is_api, FIELD_SPARSE),
    FIELD("example", NULLABLE, Skipped, example),
    FIELD("declarations", OBJECTS, Skipped, declarations, FIELD_SPARSE, &function_mapping),
    FIELD("variables", OBJECTS, Skipped, variables, FIELD_SPARSE, &constant_mapping),
    FIELD("ancestors", OBJECTS, Skipped, ancestors, FIELD_SPARSE, &ancestor_mapping),
    FIELD("inline_namespaces", STRINGS, Skipped, inline_namespaces, FIELD_SPARSE),
    FIELD("location", OBJECT, Skipped, location, FIELD_PLACE, &location_mapping),
    {0},
};
DEFINE_NEW(Skipped, skipped_new, skipped_fields);
DEFINE_FREE(Skipped, skipped_free, skipped_fields);
const Mapping skipped_mapping = MAPPING(Skipped, skipped_new, skipped_free, skipped_fields);

static const Field error_fields[] = {
    FIELD("message", STRING, HeaderError, message, FIELD_MINIMAL),
    FIELD("location", OBJECT, HeaderError, location, FIELD_MINIMAL, &location_mapping),
    {0},
};
static DEFINE_FREE(HeaderError, error_free, error_fields);
static const Mapping error_mapping = MAPPING(HeaderError, NULL, error_free, error_fields);

static const Field record_fields[] = {
    FIELD("filename", STRING, Record, filename, FIELD_MINIMAL),
    FIELD("namespaces", STRINGS, Record, namespaces, FIELD_MINIMAL),
    FIELD("ops", OBJECTS, Record, ops, FIELD_MINIMAL, &op_mapping),
    FIELD("format_version", UINT32, Record, format_version),
    FIELD("requested", BOOL, Record, is_unrequested, FIELD_NEGATED | FIELD_SPARSE),
    FIELD("forced_includes", STRINGS, Record, forced_includes, FIELD_SPARSE),
    FIELD("flags", STRINGS, Record, flags, FIELD_OPTIONAL),
    FIELD("classes", OBJECTS, Record, classes, FIELD_OPTIONAL, &class_mapping),
    FIELD("functions", OBJECTS, Record, functions, FIELD_OPTIONAL, &function_mapping),
    FIELD("constants", OBJECTS, Record, constants, FIELD_OPTIONAL, &constant_mapping),
    FIELD("aliases", OBJECTS, Record, aliases, FIELD_OPTIONAL, &alias_mapping),
    FIELD("typedefs", OBJECTS, Record, typedefs, FIELD_SPARSE, &alias_mapping),
    FIELD("enums", OBJECTS, Record, enums, 0, &enum_mapping),
    FIELD("skipped", OBJECTS, Record, skipped, 0, &skipped_mapping),
    FIELD("errors", OBJECTS, Record, errors, FIELD_MINIMAL | FIELD_SPARSE, &error_mapping),
    {0},
};
DEFINE_NEW(Record, record_new, record_fields);
DEFINE_FREE(Record, record_free, record_fields);
const Mapping record_mapping = MAPPING(Record, record_new, record_free, record_fields);
