#include "python/conversions.h"

#include <string.h>

#include "model/names.h"
#include "model/standard_types.h"
#include "python/extents.h"
#include "python/pointers.h"
#include "support/arrays.h"
#include "support/text.h"

enum {
    CONVERSION_DEPTH = 2, /* of those that annotations show: int to Dimension, and list to Shape */
    SOURCE_LIMIT = 12,    /* an annotation doesn't spell out more types that convert to a class */
};

PythonType *python_type_blank(const Type *canonical_type)
{
    PythonType *type = g_new(PythonType, 1);
    *type = (PythonType){
        .cpp = canonical_type,
        .classes = g_ptr_array_new(),
        .uncopyable = g_ptr_array_new(),
        .holders = g_ptr_array_new(),
        .casters = g_ptr_array_new(),
        .opaque = g_ptr_array_new(),
        .unbound = strings_new(),
    };
    return type;
}

static TypeWalk for_element(TypeWalk walk)
{
    walk.is_element = walk.may_convert = true;
    walk.is_never_none = walk.may_be_changed_copy = walk.is_written_back = false;
    return walk;
}

/* Standard types */

static bool is_view(const Type *type)
{
    return standard_type(type)->traits & STD_VIEW;
}

Annotation *walk_scalar(TypeWalk walk, const Type *type, const Scalar *scalar)
{
    Annotation *annotation = annotation_named(scalar->module, scalar->python, scalar_rank(type));
    if (type_is_integer(type) && !(standard_type(type)->traits & STD_SIGNED) && !walk.to_python)
        annotation->limit = "unsigned";
    if (scalar->caster)
        g_ptr_array_add(walk.type->casters, (char *)scalar->caster);
    walk.type->has_address |= is_view(type);
    if (scalar->rank == RANK_PATH && !walk.to_python) {
        annotation_free(annotation);
        return either(built_in("str", RANK_PATH),
                      annotation_add(annotation_named("os", "PathLike", RANK_PATH),
                                     built_in("str", RANK_PATH)));
    }
    /* So do elements, but a type checker would then refuse a Dict[str, int]. */
    bool takes_bytes = scalar->rank == RANK_STRING && type_is(type_first_argument(type), "char") &&
                       !walk.to_python && !walk.is_element;
    return takes_bytes ? either(annotation, built_in("bytes", RANK_STRING)) : annotation;
}

static Annotation *walk_list(TypeWalk walk, Annotation *whole, const GPtrArray *types, guint count)
{
    for (guint i = 0; whole && i < MIN(count, types->len); i++)
        whole = annotation_add(whole, walk_type(walk, types->pdata[i]));
    return whole;
}

/* Whether one can be made from its elements alone, and kept apart from Python's. */
static bool can_be_filled(TypeWalk walk, const Type *type, const Container *container)
{
    const GPtrArray *arguments = type->arguments;
    const Type *first = type_first_argument(type);
    if (!container->given) /* a braced list exists only on the stack of the call */
        return !walk.is_element;
    if (is_view(type))
        return arguments->len == 1 && !type_is(first, "bool") && first->is_const;
    for (guint i = container->elements; i < arguments->len; i++) {
        const Type *policy = arguments->pdata[i];
        if (policy->kind == TYPE_POINTER || type_is(policy, "std::function"))
            return false;
    }
    return true;
}

/* A key that is a sequence is a tuple, a set is frozen, and a map is a tuple of its items. */
static Annotation *make_hashable(Annotation *container, StandardKind kind)
{
    if (container && kind == STD_SET)
        container->name = "FrozenSet";
    if (!container || (kind != STD_SEQUENCE && kind != STD_MAP))
        return container;
    container->name = "Tuple";
    if (kind == STD_MAP)
        container = annotation_add(typing("Tuple", RANK_COMPOUND), container);
    return annotation_add(container, built_in("...", RANK_EXACT));
}

static Annotation *walk_container(TypeWalk walk, const Type *type, const Container *container)
{
    const GPtrArray *arguments = type->arguments;
    StandardKind kind = standard_type(type)->kind;
    if (walk.to_python ? !container->given || (is_view(type) && arguments->len != 1)
                       : !can_be_filled(walk, type, container))
        return refuse(walk, NO_CONVERSION);
    walk.type->has_address |= is_view(type);
    if (type_is(type, "std::valarray"))
        g_ptr_array_add(walk.type->casters, "stl.h");
    if (kind == STD_OPTIONAL || kind == STD_VARIANT) {
        Annotation *choice =
            walk_list(for_element(walk), annotation_new(ANNOTATION_CHOICE, RANK_COMPOUND),
                      arguments, container->elements);
        return kind == STD_VARIANT ? choice : annotation_add(choice, built_in("None", RANK_EXACT));
    }
    Annotation *whole = typing(walk.to_python ? container->given : container->taken,
                               is_view(type) ? RANK_VIEW : RANK_COMPOUND);
    if (type_is(type, "std::array") && arguments->len == 2 && !walk.to_python)
        whole->limit = ((Type *)arguments->pdata[1])->name;
    for (guint i = 0; whole && i < MIN(container->elements, arguments->len); i++) {
        TypeWalk inner = for_element(walk);
        inner.is_key |= i == 0 && (kind == STD_SET || kind == STD_MAP);
        whole = annotation_add(whole, walk_type(inner, arguments->pdata[i]));
    }
    if (kind == STD_SEQUENCE && type_is(type_first_argument(type), "char") && !walk.to_python &&
        !walk.is_element && whole)
        return either(whole, built_in("bytes", RANK_COMPOUND));
    return walk.is_key && walk.to_python ? make_hashable(whole, kind) : whole;
}

/* For each argument: a rule's, or else the next argument if that counts it, or else "". One within
 * another type has no way to tell the runtime that a pointer is opaque. */
static GPtrArray *lengths_in_callback(TypeWalk walk, const Type *signature)
{
    const GPtrArray *types = signature->arguments, *names = walk.callback.names;
    g_autofree Variable *arguments = g_new(Variable, types->len);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (guint i = 0; i < types->len; i++) {
        arguments[i] = (Variable){.name = names && names->len == types->len ? names->pdata[i] : "",
                                  .canonical_type = types->pdata[i]};
        g_ptr_array_add(list, &arguments[i]);
    }
    const Function callee = {.args = list};
    GPtrArray *lengths = strings_new();
    for (guint i = 0; i < types->len; i++) {
        const char *ruled = walk.callback.lengths ? walk.callback.lengths->pdata[i] : "";
        if (*ruled || walk.to_python)
            strings_add(lengths, ruled);
        else if (callback_arguments_are_buffer(walk.module, &callee, i))
            g_ptr_array_add(lengths, g_strdup_printf("$%u", i + 1));
        else if (names && !walk.is_element && callback_argument_is_opaque(&callee, i))
            strings_add(lengths, UNCOUNTED);
        else
            strings_add(lengths, "");
    }
    return lengths;
}

/* A pointer with a length arrives as a copy of so many items. */
static Annotation *walk_counted(TypeWalk walk, const Type *pointer, const char *length)
{
    const Type *item = pointer->inner;
    if (type_is(item, "void") && g_str_equal(length, UNCOUNTED))
        return capsule_for(item);
    if (item->is_const && standard_type(item)->kind == STD_CHARACTER)
        return walk_type(walk, pointer);
    bool is_bytes = item->is_const && (type_is(item, "void") || type_is(item, "unsigned char"));
    return built_in(is_bytes ? "bytes" : "memoryview", RANK_BUFFER);
}

static Annotation *walk_returned(TypeWalk walk, const Type *type)
{
    if (type_is(type, "void"))
        return built_in(walk.to_python ? "None" : "object", RANK_EXACT);
    return type_is_void_pointer(type) && !walk.to_python ? capsule_for(type->inner)
                                                         : walk_type(walk, type);
}

Annotation *walk_function(TypeWalk walk, const Type *signature)
{
    if (signature->kind != TYPE_FUNCTION || *signature->name)
        return refuse(walk, NO_CONVERSION);
    TypeWalk result = for_element(walk);
    result.callback = (CallbackArguments){0};
    TypeWalk parameters = result;
    parameters.to_python = parameters.is_written_back = !walk.to_python;
    parameters.is_element = parameters.is_borrowed = result.is_borrowed = false;
    PythonType before = *walk.type;
    Annotation *list = annotation_new(ANNOTATION_LIST, RANK_EXACT);
    g_autoptr(GPtrArray) lengths = lengths_in_callback(walk, signature);
    for (guint i = 0; list && i < signature->arguments->len; i++) {
        const Type *type = signature->arguments->pdata[i];
        const char *length = lengths->pdata[i];
        list = annotation_add(list, *length ? walk_counted(parameters, type, length)
                                            : walk_type(parameters, type));
        if (*length)
            text_replace(&walk.type->callback_lengths, strings_join(lengths, ","));
    }
    Annotation *callable = annotation_add(typing("Callable", RANK_COMPOUND), list);
    callable = annotation_add(callable, walk_returned(result, signature->inner));
    walk.type->has_address = before.has_address;
    walk.type->has_object_address = before.has_object_address;
    walk.type->has_unique_pointer = before.has_unique_pointer;
    walk.type->has_callback = true;
    return annotation_or_null(callable);
}

/* Classes */

static const Scope *scope_of(const PythonModule *module, const Type *type)
{
    const Scope *scope = python_module_find(module, type_value_text(type));
    return scope && (scope->class || scope->enumeration) ? scope : NULL;
}

bool type_is_copied(const PythonModule *module, const Type *type)
{
    const Scope *scope = scope_of(module, type);
    return scalar_find(type) || container_find(type) || (scope && scope->enumeration);
}

static bool has_equal(const GPtrArray *annotations, const Annotation *annotation)
{
    FOR_EACH (const Annotation, other, annotations)
        if (annotation_equals(other, annotation))
            return true;
    return false;
}

/* The class, or a choice between it and what converts to it. Takes `bound`. */
static Annotation *with_sources(TypeWalk walk, Annotation *bound, const GPtrArray *sources)
{
    g_autoptr(Annotation) choice = annotation_add(annotation_new(ANNOTATION_CHOICE, 0), bound);
    GPtrArray *parts = choice->parts;
    for (guint i = 0; i < sources->len && parts->len <= SOURCE_LIMIT; i++) {
        g_autoptr(PythonType) source = python_type_blank(sources->pdata[i]);
        TypeWalk inner = {walk.module, source, .is_never_none = true,
                          .conversions = walk.conversions + 1};
        source->annotation = walk_type(inner, source->cpp);
        if (source->annotation && !source->unbound->len && !source->is_untyped &&
            !source->opaque->len && !has_equal(parts, source->annotation))
            g_ptr_array_add(parts, g_steal_pointer(&source->annotation));
    }
    if (parts->len > SOURCE_LIMIT)
        g_ptr_array_add(parts, typing("Any", RANK_ANYTHING));
    return parts->len == 1 ? g_ptr_array_steal_index(parts, 0) : g_steal_pointer(&choice);
}

static bool has_no_conversion(const Type *type)
{
    /* Such as `_Complex float`. */
    bool is_extension = type->name[strcspn(type->name, " (<")] && !type->owner;
    return type->kind != TYPE_NAMED || type->is_volatile || is_extension || type_is(type, "void") ||
           standard_type(type)->traits & STD_EXTENSION;
}

Annotation *walk_class(TypeWalk walk, const Type *type, bool is_by_value)
{
    if (has_no_conversion(type))
        return refuse(walk, NO_CONVERSION);
    const Scope *scope = scope_of(walk.module, type);
    if (!scope) {
        Annotation *unknown = typing("Any", RANK_UNBOUND);
        unknown->limit = type_value_text(type);
        strings_add(walk.type->unbound, unknown->limit);
        return unknown;
    }
    const PythonClass *class = scope->class;
    if (class && is_by_value && !class->is_copyable) {
        if (walk.is_element && !walk.to_python)
            return refuse(walk, "it holds objects that can't be copied");
        g_ptr_array_add(walk.type->uncopyable, (gpointer) class);
    }
    Annotation *bound = annotation_new(ANNOTATION_BOUND, class ? RANK_CLASS : RANK_EXACT);
    bound->scope = scope;
    if (!class)
        return bound;
    g_ptr_array_add(walk.type->classes, (gpointer) class);
    bool shows_sources = !walk.to_python && walk.may_convert && walk.conversions < CONVERSION_DEPTH;
    return shows_sources ? with_sources(walk, bound, class->sources) : bound;
}

/* Any type */

bool type_is_stream(const Type *type)
{
    return (type_is(type, "std::basic_ostream") || type_is(type, "std::basic_istream")) &&
           type_is(type_first_argument(type), "char");
}

Annotation *file_for(const char *stream)
{
    Annotation *file = annotation_add(typing("IO", RANK_VIEW), typing("Any", RANK_ANYTHING));
    file->limit = stream;
    return file;
}

static Annotation *walk_stream(TypeWalk walk)
{
    if (walk.to_python)
        return walk.may_be_changed_copy ? built_in("None", RANK_EXACT)
                                        : refuse(walk, NO_CONVERSION);
    return file_for(type_value(walk.type->cpp)->name);
}

static bool has_array_or_function(const Type *type)
{
    return type && (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION ||
                    has_array_or_function(type->inner));
}

/* A list, a set or a dict, of values that rest on nothing else. */
static bool can_be_written_back(const PythonModule *module, const Type *type)
{
    if (!(standard_type(type)->traits & STD_CONTAINER))
        return false;
    g_autoptr(PythonType) back = python_type_new(module, type, NULL, ROLE_ARGUMENT);
    python_type_require_bound(back);
    return !back->obstacle && !back->classes->len && !back->has_address && !back->has_callback;
}

Annotation *walk_type(TypeWalk walk, const Type *type)
{
    const Type *value = type_value(type);
    Passing passing = type_passing(type);
    if (has_array_or_function(type))
        return refuse(walk, "pybind11 has no conversion for arrays and function pointers");
    /* A parameter lives as long as the call, which an element of a container need not. */
    if (passing != PASSED_BY_VALUE && walk.is_element)
        return refuse(walk, NO_CONVERSION);
    if (passing == PASSED_BY_REFERENCE && type == walk.type->cpp && type_is_stream(value))
        return walk_stream(walk);
    if (passing == PASSED_BY_REFERENCE && !walk.may_be_changed_copy &&
        type_is_temporary(walk.module, value) &&
        !(walk.is_written_back && can_be_written_back(walk.module, value)))
        return refuse(walk, "it would refer to a temporary copy of the Python value");
    walk.may_convert &= passing != PASSED_BY_REFERENCE;
    walk.is_borrowed |= passing == PASSED_BY_CONST_REFERENCE;
    if (value->kind == TYPE_POINTER)
        return walk_pointer(walk, value->inner);
    if (scalar_find(value) && !value->is_volatile)
        return walk_scalar(walk, value, scalar_find(value));
    if (container_find(value) && !value->is_volatile)
        return walk_container(walk, value, container_find(value));
    if (type_is_handle(walk.module, value) && !value->is_volatile)
        return walk_handle(walk, value);
    return walk_class(walk, value,
                      passing == PASSED_BY_VALUE || passing == PASSED_BY_RVALUE_REFERENCE);
}

/* Only a field can be an array. One of characters is a string. */
static Annotation *walk_field(TypeWalk walk, const Type *type)
{
    if (type->kind != TYPE_ARRAY || !*type->name)
        return walk_type(walk, type);
    if (type_is(type->inner, "char"))
        return built_in("str", RANK_STRING);
    if (!walk.to_python && type->inner->kind == TYPE_ARRAY)
        return refuse(walk, NO_CONVERSION);
    return annotation_add(typing(walk.to_python ? "List" : "Sequence", RANK_COMPOUND),
                          walk_field(for_element(walk), type->inner));
}

/* A parameter that is written `const char name[]` is text. */
static const Type *decayed(const Type *type, Role role)
{
    bool is_text = (role == ROLE_ARGUMENT || role == ROLE_CALLBACK_ARGUMENT) &&
                   type->kind == TYPE_ARRAY && !*type->name &&
                   g_str_equal(type_text(type->inner), "const char");
    return is_text ? type_parse("const char *") : type;
}

PythonType *python_type_new(const PythonModule *module, const Type *canonical_type,
                            const GPtrArray *traits, Role role)
{
    return python_type_with_callback(module, canonical_type, traits, (CallbackArguments){0}, role);
}

PythonType *python_type_with_callback(const PythonModule *module, const Type *canonical_type,
                                      const GPtrArray *traits, CallbackArguments callback,
                                      Role role)
{
    if ((role == ROLE_FIELD || role == ROLE_NEW_VALUE) && type_is_void_pointer(canonical_type) &&
        !canonical_type->is_volatile)
        return python_type_of_capsule(canonical_type);
    if (role == ROLE_FIELD && is_nameable_function_pointer(canonical_type, traits))
        return python_type_of_capsule(canonical_type);
    PythonType *type = python_type_blank(decayed(canonical_type, role));
    const Type *value = type_value(type->cpp);
    const Scope *scope = scope_of(module, value);
    type->is_incomplete = traits && strings_contain(traits, TRAIT_INCOMPLETE);
    type->class = scope ? scope->class : NULL;
    type->is_scalar = (scope && scope->enumeration) || value->kind == TYPE_POINTER ||
                      (scalar_find(value) && !name_is_within(value->name, "std"));

    bool to_python =
        role != ROLE_ARGUMENT && role != ROLE_NEW_VALUE && role != ROLE_CALLBACK_RESULT;
    TypeWalk walk = {module,
                     type,
                     to_python,
                     .is_never_none = role == ROLE_PRODUCT,
                     .may_convert = true,
                     .callback = callback,
                     .may_be_changed_copy = to_python && role != ROLE_CALLBACK_ARGUMENT};
    if ((role == ROLE_FIELD || role == ROLE_CALLBACK_RESULT) && type_is_stream(value))
        refuse(walk, NO_CONVERSION);
    else if (traits && strings_contain(traits, TRAIT_INACCESSIBLE))
        refuse(walk, "it can't be named outside its class");
    else if (type_is(type->cpp, "void"))
        type->annotation = built_in("None", RANK_EXACT);
    else if (role == ROLE_FIELD || role == ROLE_NEW_VALUE)
        type->annotation = walk_field(walk, type->cpp);
    else
        type->annotation = walk_type(walk, type->cpp);
    if (!type->annotation)
        type->annotation = typing("NoReturn", RANK_ANYTHING);
    /* One of the module's classes is complete once its own header is included. */
    type->needs_only_classes = !type->obstacle && type->unbound->len;
    if (type->needs_only_classes && type->is_incomplete)
        refuse(walk, "the header declares the class without defining it");
    return type;
}

PythonType *python_type_of_elements(const PythonModule *module, const Type *element,
                                    const GPtrArray *traits, Role role)
{
    const Type *list = type_take(g_strdup_printf("std::vector<%s>", type_value_text(element)));
    return python_type_new(module, list, traits, role);
}

void python_type_free(PythonType *type)
{
    if (!type)
        return;
    annotation_free(type->annotation);
    g_ptr_array_unref(type->classes);
    g_ptr_array_unref(type->uncopyable);
    g_ptr_array_unref(type->holders);
    g_ptr_array_unref(type->casters);
    g_ptr_array_unref(type->opaque);
    g_ptr_array_unref(type->unbound);
    g_free(type->callback_lengths);
    g_free(type);
}

void python_type_require_bound(PythonType *type)
{
    if (type->obstacle)
        return;
    if (type->unbound->len)
        type->obstacle = "the module lacks the class";
    else if (type->is_untyped)
        type->obstacle = "nothing says what is behind the pointer";
}
