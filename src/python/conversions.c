/* Walks down a canonical type, one template argument at a time. Each step appends to the
 * annotation, or returns false with the obstacle set. */
#include "python/conversions.h"

#include <string.h>

#include "model/names.h"
#include "model/standard_types.h"
#include "python/standard_types.h"
#include "support/arrays.h"

#define NO_CONVERSION "pybind11 has no conversion for it"

enum {
    CONVERSION_DEPTH = 2, /* of those that annotations show: int to Dimension, and list to Shape */
    SOURCE_LIMIT = 12,    /* an annotation doesn't spell out more types that convert to a class */
};

/* Where in the whole type a step is. It is passed by value. */
typedef struct {
    const PythonModule *module;
    PythonType *type;
    bool to_python;
    bool is_element; /* and so is copied along with its container */
    bool is_never_none;
    bool may_convert;  /* from another type, implicitly */
    guint conversions; /* how many lead here */
} Walk;

static bool walk_type(Walk walk, const Type *type);

static PythonType *blank_type(const Type *canonical_type)
{
    PythonType *type = g_new(PythonType, 1);
    *type = (PythonType){
        .cpp = canonical_type,
        .annotation = g_string_new(NULL),
        .detail = g_string_new(NULL),
        .rank = g_string_new(NULL),
        .classes = g_ptr_array_new(),
        .holders = g_ptr_array_new(),
        .unbound = strings_new(),
    };
    return type;
}

static bool refuse(Walk walk, const char *obstacle)
{
    walk.type->obstacle = obstacle;
    return false;
}

static bool add_text(Walk walk, const char *text)
{
    g_string_append(walk.type->annotation, text);
    return true;
}

/* `module` is NULL for a built-in. */
static bool add_name(Walk walk, const char *module, const char *name)
{
    g_autofree char *first = module ? python_module_import(walk.module, module)
                                    : python_module_builtin(walk.module, name);
    add_text(walk, first);
    return !module || (add_text(walk, ".") && add_text(walk, name));
}

static bool open_generic(Walk walk, const char *name)
{
    return add_name(walk, "typing", name) && add_text(walk, "[");
}

static void add_rank(Walk walk, OverloadRank rank)
{
    g_string_append_c(walk.type->rank, (char)rank);
}

static Walk for_element(Walk walk)
{
    walk.is_element = walk.may_convert = true;
    walk.is_never_none = false;
    return walk;
}

/* Standard types */

static bool is_view(const Type *type)
{
    return standard_type(type)->traits & STD_VIEW;
}

static bool walk_scalar(Walk walk, const Type *type, const Scalar *scalar)
{
    add_rank(walk, scalar_rank(type));
    if (type_is_integer(type) && !(standard_type(type)->traits & STD_SIGNED))
        g_string_append(walk.type->detail, "unsigned;");
    walk.type->has_address |= is_view(type);
    if (scalar->rank != RANK_PATH || walk.to_python)
        return add_name(walk, scalar->module, scalar->python);
    return open_generic(walk, "Union") && add_name(walk, NULL, "str") && add_text(walk, ", ") &&
           add_name(walk, "os", "PathLike[") && add_name(walk, NULL, "str") && add_text(walk, "]]");
}

/* Appends the types with commas between them. */
static bool walk_list(Walk walk, const GPtrArray *types, guint count)
{
    for (guint i = 0; i < MIN(count, types->len); i++)
        if (!add_text(walk, i ? ", " : "") || !walk_type(walk, types->pdata[i]))
            return false;
    return true;
}

/* Whether one can be made from its elements alone, and kept apart from Python's. */
static bool can_be_filled(const Type *type, const Container *container)
{
    const GPtrArray *arguments = type->arguments;
    const Type *first = type_first_argument(type);
    if (is_view(type))
        return arguments->len == 1 && !type_is(first, "bool") &&
               (first->is_const || !container->given);
    for (guint i = container->elements; i < arguments->len; i++) {
        const Type *policy = arguments->pdata[i];
        if (policy->kind == TYPE_POINTER || type_is(policy, "std::function"))
            return false;
    }
    return true;
}

static bool walk_container(Walk walk, const Type *type, const Container *container)
{
    const GPtrArray *arguments = type->arguments;
    if (walk.to_python ? !container->given || (is_view(type) && arguments->len != 1)
                       : !can_be_filled(type, container))
        return refuse(walk, NO_CONVERSION);
    walk.type->has_address |= is_view(type);
    add_rank(walk, is_view(type) ? RANK_VIEW : RANK_COMPOUND);
    if (type_is(type, "std::array") && arguments->len == 2)
        g_string_append_printf(walk.type->detail, "%s;", ((Type *)arguments->pdata[1])->name);
    return open_generic(walk, walk.to_python ? container->given : container->taken) &&
           add_text(walk, arguments->len ? "" : "()") &&
           walk_list(for_element(walk), arguments, container->elements) && add_text(walk, "]");
}

/* `signature` is std::function's argument, as in "int (float, long)". */
static bool walk_function(Walk walk, const Type *signature)
{
    if (signature->kind != TYPE_FUNCTION || *signature->name)
        return refuse(walk, NO_CONVERSION);
    Walk parameters = for_element(walk);
    parameters.to_python = !walk.to_python;
    parameters.is_element = false;
    add_rank(walk, RANK_COMPOUND);
    bool had_address = walk.type->has_address;
    if (!open_generic(walk, "Optional") || !open_generic(walk, "Callable") ||
        !add_text(walk, "[") || !walk_list(parameters, signature->arguments, G_MAXUINT) ||
        !add_text(walk, "], "))
        return false;
    bool fits = type_is(signature->inner, "void")
                    ? add_name(walk, NULL, walk.to_python ? "None" : "object")
                    : walk_type(for_element(walk), signature->inner);
    walk.type->has_address = had_address;
    return fits && add_text(walk, "]]");
}

/* Classes */

static const Holder *holder_of(Walk walk, const Type *type)
{
    bool may_be = type_is_instance(type) && type->arguments->len == 1;
    return may_be ? bound_types_find_holder(walk.module->bound_types, type->name) : NULL;
}

/* Whether values are copied between this type and a Python one, which wraps no C++ object. */
static bool is_converted(Walk walk, const Type *type)
{
    return scalar_find(type) || container_find(type) || holder_of(walk, type) ||
           (standard_type(type)->kind == STD_HANDLE && type_first_argument(type));
}

static const Scope *scope_of(const PythonModule *module, const Type *type)
{
    const Scope *scope = python_module_find(module, type_value_text(type));
    return scope && (scope->class || scope->enumeration) ? scope : NULL;
}

/* Whether C++ may not have its address. An enum's Python object is shared, so must not change. */
static bool is_copied(Walk walk, const Type *type)
{
    const Scope *scope = scope_of(walk.module, type);
    return is_converted(walk, type) || (scope && scope->enumeration) || type->kind == TYPE_POINTER;
}

/* The class's name, or a union of it with what converts to it. */
static bool add_with_sources(Walk walk, const char *name, const GPtrArray *sources)
{
    g_autoptr(GPtrArray) choices = strings_new();
    strings_add(choices, name);
    for (guint i = 0; i < sources->len && choices->len <= SOURCE_LIMIT; i++) {
        g_autoptr(PythonType) source = blank_type(sources->pdata[i]);
        Walk inner = {walk.module, source, .is_never_none = true,
                      .conversions = walk.conversions + 1};
        if (walk_type(inner, source->cpp) && !source->unbound->len && !source->is_untyped &&
            !strings_contain(choices, source->annotation->str))
            strings_add(choices, source->annotation->str);
    }
    if (choices->len == 1)
        return add_text(walk, name);
    g_autofree char *list = strings_join(choices, ", ");
    return open_generic(walk, "Union") && add_text(walk, list) &&
           (choices->len <= SOURCE_LIMIT ||
            (add_text(walk, ", ") && add_name(walk, "typing", "Any"))) &&
           add_text(walk, "]");
}

static bool has_no_conversion(const Type *type)
{
    /* Such as `_Complex float`. */
    bool is_extension = type->name[strcspn(type->name, " (<")] && !type->owner;
    return type->kind != TYPE_NAMED || type->is_volatile || is_extension || type_is(type, "void") ||
           standard_type(type)->traits & STD_EXTENSION;
}

/* One of the module's classes or enums, or a class that is left for the user to bind. */
static bool walk_class(Walk walk, const Type *type)
{
    if (has_no_conversion(type))
        return refuse(walk, NO_CONVERSION);
    const Scope *scope = scope_of(walk.module, type);
    if (!scope) {
        const char *name = type_value_text(type);
        add_rank(walk, RANK_UNBOUND);
        g_string_append_printf(walk.type->detail, "%s;", name);
        strings_add(walk.type->unbound, name);
        return add_name(walk, "typing", "Any");
    }
    g_autofree char *name = python_module_refer(walk.module, scope);
    const PythonClass *class = scope->class;
    add_rank(walk, class ? RANK_CLASS : RANK_EXACT);
    if (!class)
        return add_text(walk, name);
    if (walk.is_element && strings_contain(class->cpp->traits, TRAIT_UNCOPYABLE))
        return refuse(walk, "it holds objects that can't be copied");
    /* A derived class goes before its base. */
    g_string_append_printf(walk.type->rank, "%08x", ~class->depth);
    g_ptr_array_add(walk.type->classes, (gpointer) class);
    bool shows_sources = !walk.to_python && walk.may_convert && walk.conversions < CONVERSION_DEPTH;
    return shows_sources ? add_with_sources(walk, name, class->sources) : add_text(walk, name);
}

/* Pointers */

static bool walk_pointee(Walk walk, const Type *pointee)
{
    if (is_copied(walk, pointee))
        return refuse(walk, walk.to_python
                                ? "the number of values behind it is unknown"
                                : "it would point at a temporary copy of the Python value");
    walk.is_element = walk.may_convert = false;
    return walk_class(walk, pointee);
}

static bool walk_nullable(Walk walk, const Type *pointee)
{
    if (walk.is_never_none)
        return walk_pointee(walk, pointee);
    return open_generic(walk, "Optional") && walk_pointee(walk, pointee) && add_text(walk, "]");
}

static bool walk_pointer(Walk walk, const Type *pointee)
{
    walk.type->has_address = true;
    if (type_is(pointee, "char") && pointee->is_const && !pointee->is_volatile) {
        add_rank(walk, RANK_STRING);
        return walk.is_never_none ? add_name(walk, NULL, "str")
                                  : open_generic(walk, "Optional") && add_name(walk, NULL, "str") &&
                                        add_text(walk, "]");
    }
    if (walk.is_element || walk.to_python || !type_is(pointee, "void") || pointee->is_volatile)
        return walk_nullable(walk, pointee);
    walk.type->is_untyped = true;
    add_rank(walk, RANK_ANYTHING);
    return add_name(walk, "typing", "Any"); /* a capsule, or any bound object */
}

static bool walk_value(Walk walk, const Type *type)
{
    if (!is_converted(walk, type) || type->is_volatile)
        return walk_class(walk, type);
    if (scalar_find(type))
        return walk_scalar(walk, type, scalar_find(type));
    if (container_find(type))
        return walk_container(walk, type, container_find(type));
    const Type *first = type->arguments->pdata[0];
    if (type_is(type, "std::function"))
        return walk_function(walk, first);
    if (type_is(type, "std::reference_wrapper")) {
        walk.type->has_address = true;
        return walk_pointee(walk, first);
    }
    if (type_is(type, "std::unique_ptr") && !walk.to_python)
        return refuse(walk, "Python can't give up the ownership of an object");
    if (holder_of(walk, type))
        g_ptr_array_add(walk.type->holders, (gpointer)holder_of(walk, type));
    return walk_nullable(walk, first);
}

static bool has_array_or_function(const Type *type)
{
    return type && (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION ||
                    has_array_or_function(type->inner));
}

static bool walk_type(Walk walk, const Type *type)
{
    const Type *value = type_value(type);
    if (has_array_or_function(type))
        return refuse(walk, "pybind11 has no conversion for arrays and function pointers");
    /* A parameter lives as long as the call, which an element of a container need not. */
    if (type_passing(type) != PASSED_BY_VALUE && walk.is_element)
        return refuse(walk, NO_CONVERSION);
    if (type_passing(type) == PASSED_BY_REFERENCE) {
        /* A result is simply copied, but a change that a callback makes would be lost. */
        if ((!walk.to_python || type != walk.type->cpp) && is_copied(walk, value))
            return refuse(walk, "it would refer to a temporary copy of the Python value");
        walk.may_convert = false;
    }
    return value->kind == TYPE_POINTER ? walk_pointer(walk, value->inner) : walk_value(walk, value);
}

/* Only a field can be an array. One of characters is a string. */
static bool walk_field(Walk walk, const Type *type)
{
    if (type->kind != TYPE_ARRAY || !*type->name)
        return walk_type(walk, type);
    if (type_is(type->inner, "char"))
        return add_name(walk, NULL, "str");
    if (!walk.to_python && type->inner->kind == TYPE_ARRAY)
        return refuse(walk, NO_CONVERSION);
    return open_generic(walk, walk.to_python ? "List" : "Sequence") &&
           walk_field(for_element(walk), type->inner) && add_text(walk, "]");
}

PythonType *python_type_new(const PythonModule *module, const Type *canonical_type,
                            const GPtrArray *traits, Role role)
{
    PythonType *type = blank_type(canonical_type);
    const Type *value = type_value(type->cpp);
    const Scope *scope = scope_of(module, value);
    type->is_incomplete = traits && strings_contain(traits, TRAIT_INCOMPLETE);
    type->class = scope ? scope->class : NULL;
    type->is_scalar = (scope && scope->enumeration) || value->kind == TYPE_POINTER ||
                      (scalar_find(value) && !name_is_within(value->name, "std"));

    bool to_python = role != ROLE_ARGUMENT && role != ROLE_NEW_VALUE;
    Walk walk = {module, type, to_python, .is_never_none = role == ROLE_PRODUCT,
                 .may_convert = true};
    if (traits && strings_contain(traits, TRAIT_INACCESSIBLE))
        refuse(walk, "it can't be named outside its class");
    else if (to_python && type_is(type->cpp, "void"))
        add_name(walk, NULL, "None");
    else if (role == ROLE_FIELD || role == ROLE_NEW_VALUE)
        walk_field(walk, type->cpp);
    else
        walk_type(walk, type->cpp);
    /* One of the module's classes is complete once its own header is included. */
    type->needs_only_classes = !type->obstacle && type->unbound->len;
    if (type->needs_only_classes && type->is_incomplete)
        refuse(walk, "the header declares the class without defining it");
    return type;
}

void python_type_free(PythonType *type)
{
    if (!type)
        return;
    g_string_free(type->annotation, TRUE);
    g_string_free(type->detail, TRUE);
    g_string_free(type->rank, TRUE);
    g_ptr_array_unref(type->classes);
    g_ptr_array_unref(type->holders);
    g_ptr_array_unref(type->unbound);
    g_free(type);
}

void python_type_require_bound(PythonType *type)
{
    if (type->obstacle)
        return;
    if (type->unbound->len)
        type->obstacle = "the module lacks the class";
    else if (type->is_untyped)
        type->obstacle = "nothing says what it points at";
}

bool python_type_is_moved(const PythonType *type)
{
    Passing passing = type_passing(type->cpp);
    return type->class && strings_contain(type->class->cpp->traits, TRAIT_UNCOPYABLE) &&
           (passing == PASSED_BY_VALUE || passing == PASSED_BY_RVALUE_REFERENCE);
}
