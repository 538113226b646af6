/* Walks down a canonical type, one template argument at a time. Each step appends to the
 * annotation, or returns false with the obstacle set. */
#include "generate/python/conversions.h"

#include <string.h>

#include "support/arrays.h"

#define NO_CONVERSION "pybind11 has no conversion for it"

/* pybind11 takes the first overload that accepts the values. A bool or an enum passes for an
 * integer, and a string for a character, so the choosier and the wider types go first. */
typedef enum {
    RANK_EXACT = 'a',
    RANK_LONG,
    RANK_INT,
    RANK_SHORT,
    RANK_BYTE,
    RANK_DOUBLE,
    RANK_FLOAT,
    RANK_COMPLEX,
    RANK_STRING,
    RANK_CHARACTER,
    RANK_OP,
    RANK_COMPOUND,
    RANK_UNBOUND,
    RANK_ANYTHING,
} Rank;

typedef struct {
    const char *cpp, *python;
    Rank rank;
} Scalar;

static const Scalar scalars[] = {
    {"bool", "bool", RANK_EXACT},
    {"long long", "int", RANK_LONG},
    {"long", "int", RANK_LONG},
    {"int", "int", RANK_INT},
    {"short", "int", RANK_SHORT},
    {"signed char", "int", RANK_BYTE},
    {"unsigned long long", "int", RANK_LONG},
    {"unsigned long", "int", RANK_LONG},
    {"unsigned int", "int", RANK_INT},
    {"unsigned short", "int", RANK_SHORT},
    {"unsigned char", "int", RANK_BYTE},
    {"long double", "float", RANK_DOUBLE},
    {"double", "float", RANK_DOUBLE},
    {"float", "float", RANK_FLOAT},
    {"std::complex", "complex", RANK_COMPLEX},
    {"std::basic_string", "str", RANK_STRING},
    {"std::basic_string_view", "str", RANK_STRING},
    {"char", "str", RANK_CHARACTER},
    {"wchar_t", "str", RANK_CHARACTER},
    {"char8_t", "str", RANK_CHARACTER},
    {"char16_t", "str", RANK_CHARACTER},
    {"char32_t", "str", RANK_CHARACTER},
    {"std::nullptr_t", "None", RANK_EXACT},
    {"decltype(nullptr)", "None", RANK_EXACT},
    {"std::nullopt_t", "None", RANK_EXACT},
    {"std::monostate", "None", RANK_EXACT},
};

typedef struct {
    const char *cpp, *python; /* the latter is in `typing` */
    guint elements;           /* how many of the template arguments are element types */
} Container;

static const Container containers[] = {
    {"std::vector", "Sequence", 1},
    {"std::deque", "Sequence", 1},
    {"std::list", "Sequence", 1},
    {"std::array", "Sequence", 1},
    {"std::valarray", "Sequence", 1},
    {"std::set", "AbstractSet", 1},
    {"std::unordered_set", "AbstractSet", 1},
    {"std::map", "Mapping", 2},
    {"std::unordered_map", "Mapping", 2},
    {"std::pair", "Tuple", 2},
    {"std::tuple", "Tuple", G_MAXUINT},
    {"std::optional", "Optional", 1},
    {"std::variant", "Union", G_MAXUINT},
};

typedef struct {
    const PythonModule *module;
    PythonType *type;
} Walk;

static bool walk_type(Walk *walk, const Type *type, bool is_parameter);

static bool refuse(Walk *walk, const char *obstacle)
{
    walk->type->obstacle = obstacle;
    return false;
}

/* Takes `name`. */
static void add_name(Walk *walk, char *name)
{
    g_string_append(walk->type->annotation, name);
    g_free(name);
}

static void add_typing(Walk *walk, const char *name, const char *suffix)
{
    g_string_append_printf(walk->type->annotation, "%s.%s%s", walk->module->typing, name, suffix);
}

static void add_rank(Walk *walk, Rank rank)
{
    g_string_append_c(walk->type->rank, (char)rank);
}

static bool add_scalar(Walk *walk, const Scalar *scalar)
{
    add_name(walk, python_module_builtin(walk->module, scalar->python));
    add_rank(walk, scalar->rank);
    if (g_str_has_prefix(scalar->cpp, "unsigned"))
        g_string_append(walk->type->detail, "unsigned;");
    return true;
}

/* Appends the types with commas between them. */
static bool walk_list(Walk *walk, const GPtrArray *types, guint count, bool are_parameters)
{
    for (guint i = 0; i < MIN(count, types->len); i++) {
        g_string_append(walk->type->annotation, i ? ", " : "");
        if (!walk_type(walk, types->pdata[i], are_parameters))
            return false;
    }
    return true;
}

static bool walk_container(Walk *walk, const Container *container, const GPtrArray *arguments)
{
    add_typing(walk, container->python, arguments->len ? "[" : "[()");
    add_rank(walk, RANK_COMPOUND);
    if (g_str_equal(container->cpp, "std::array") && arguments->len == 2)
        g_string_append_printf(walk->type->detail, "%s;", ((Type *)arguments->pdata[1])->name);
    bool passable = walk_list(walk, arguments, container->elements, false);
    g_string_append_c(walk->type->annotation, ']');
    return passable;
}

/* `signature` is std::function's argument, as in "int (float, long)". */
static bool walk_function(Walk *walk, const Type *signature)
{
    if (signature->kind != TYPE_FUNCTION || *signature->name)
        return refuse(walk, NO_CONVERSION);
    add_typing(walk, "Optional", "[");
    add_typing(walk, "Callable", "[[");
    add_rank(walk, RANK_COMPOUND);
    if (!walk_list(walk, signature->arguments, G_MAXUINT, true))
        return false;
    g_string_append(walk->type->annotation, "], ");
    if (type_is(signature->inner, "void"))
        add_name(walk, python_module_builtin(walk->module, "object"));
    else if (!walk_type(walk, signature->inner, false))
        return false;
    g_string_append(walk->type->annotation, "]]");
    return true;
}

static const Scalar *find_scalar(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(scalars); i++)
        if (g_str_equal(scalars[i].cpp, name))
            return &scalars[i];
    return NULL;
}

static const Container *find_container(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(containers); i++)
        if (g_str_equal(containers[i].cpp, name))
            return &containers[i];
    return NULL;
}

/* Whether pybind11 copies between this type and a Python one, rather than wrap the C++ object. */
static bool is_converted(const Type *type)
{
    static const char *const wrappers[] = {"std::function", "std::shared_ptr",
                                           "std::reference_wrapper", NULL};
    return find_scalar(type->name) || find_container(type->name) ||
           g_strv_contains(wrappers, type->name);
}

/* Whether C++ may not have its address. An enum's Python object is shared, so must not change. */
static bool is_copied(const Walk *walk, const Type *type)
{
    const Scope *scope = python_module_find(walk->module, type->name);
    return is_converted(type) || (scope && scope->enumeration) || type->kind == TYPE_POINTER;
}

static bool has_array_or_function(const Type *type)
{
    return type && (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION ||
                    has_array_or_function(type->inner));
}

/* An op, an enum, or a class that is left for the user to bind. */
static bool walk_class(Walk *walk, const Type *type)
{
    static const char *const unconvertible[] = {
        "std::initializer_list", "void", "__int128", "__float128", "_Float16", "__fp16", NULL};
    if (type_is(type, "std::unique_ptr"))
        return refuse(walk, "Python can't give up the ownership of an object");
    /* Such as `unsigned __int128`, or `_Complex float`. */
    bool is_extension = type->name[strcspn(type->name, " (<")] && !type->owner;
    if (type->kind != TYPE_NAMED || type->is_volatile || is_extension ||
        g_strv_contains(unconvertible, type->name))
        return refuse(walk, NO_CONVERSION);

    g_autofree char *name = type_value_text(type);
    const Scope *scope = python_module_find(walk->module, name);
    if (!scope || (!scope->op && !scope->enumeration)) {
        add_typing(walk, "Any", "");
        add_rank(walk, RANK_UNBOUND);
        g_string_append_printf(walk->type->detail, "%s;", name);
        strings_add(walk->type->unbound, name);
        return true;
    }
    add_name(walk, python_module_refer(walk->module, scope));
    add_rank(walk, scope->op ? RANK_OP : RANK_EXACT);
    if (scope->op) {
        /* A derived op has more ancestors than its base, and goes before it. */
        g_string_append_printf(walk->type->rank, "%08x", ~scope->op->ancestors->len);
        g_ptr_array_add(walk->type->ops, (gpointer)scope->op);
    }
    return true;
}

static bool walk_pointee(Walk *walk, const Type *pointee)
{
    if (is_copied(walk, pointee))
        return refuse(walk, "it would point at a temporary copy of the Python value");
    return walk_class(walk, pointee);
}

static bool walk_nullable(Walk *walk, const Type *pointee)
{
    add_typing(walk, "Optional", "[");
    bool passable = walk_pointee(walk, pointee);
    g_string_append_c(walk->type->annotation, ']');
    return passable;
}

static bool walk_pointer(Walk *walk, const Type *pointee, bool is_parameter)
{
    if (is_parameter && type_is(pointee, "char") && pointee->is_const && !pointee->is_volatile) {
        add_typing(walk, "Optional", "[");
        add_scalar(walk, find_scalar("std::basic_string"));
        g_string_append_c(walk->type->annotation, ']');
        return true;
    }
    if (!is_parameter || !type_is(pointee, "void") || pointee->is_volatile)
        return walk_nullable(walk, pointee);
    add_typing(walk, "Any", ""); /* a capsule, or any bound object */
    add_rank(walk, RANK_ANYTHING);
    return true;
}

static bool walk_value(Walk *walk, const Type *type)
{
    if (!is_converted(type) || type->is_volatile)
        return walk_class(walk, type);
    if (find_scalar(type->name))
        return add_scalar(walk, find_scalar(type->name));
    if (type->arguments && find_container(type->name))
        return walk_container(walk, find_container(type->name), type->arguments);
    if (!type->arguments || !type->arguments->len)
        return refuse(walk, NO_CONVERSION);
    const Type *first = type->arguments->pdata[0];
    if (type_is(type, "std::function"))
        return walk_function(walk, first);
    if (type_is(type, "std::shared_ptr"))
        return walk_nullable(walk, first);
    return walk_pointee(walk, first);
}

/* A parameter lives as long as the call, which an element of a container need not. */
static bool walk_type(Walk *walk, const Type *type, bool is_parameter)
{
    const Type *value = type_value(type);
    if (has_array_or_function(type))
        return refuse(walk, "pybind11 has no conversion for arrays and function pointers");
    if (type_passing(type) != PASSED_BY_VALUE && !is_parameter)
        return refuse(walk, NO_CONVERSION);
    if (type_passing(type) == PASSED_BY_REFERENCE && is_copied(walk, value))
        return refuse(walk, "it would refer to a temporary copy of the Python value");
    return value->kind == TYPE_POINTER ? walk_pointer(walk, value->inner, is_parameter)
                                       : walk_value(walk, value);
}

static bool is_borrowed(const Type *type)
{
    const Type *value = type_value(type);
    return (value != type && !is_converted(value)) || value->kind == TYPE_POINTER ||
           type_is(value, "std::basic_string_view") || type_is(value, "std::reference_wrapper");
}

PythonType *python_type_new(const PythonModule *module, const Variable *argument)
{
    PythonType *type = g_new(PythonType, 1);
    *type = (PythonType){
        .cpp = type_parse(argument->canonical_type),
        .annotation = g_string_new(NULL),
        .detail = g_string_new(NULL),
        .rank = g_string_new(NULL),
        .ops = g_ptr_array_new(),
        .unbound = strings_new(),
    };
    type->borrowed = is_borrowed(type->cpp);

    Walk walk = {module, type};
    if (strings_contain(argument->traits, TRAIT_INACCESSIBLE))
        refuse(&walk, "it can't be named outside its class");
    /* An op that is only declared in this header is complete once its own is included. */
    else if (walk_type(&walk, type->cpp, true) && type->unbound->len &&
             strings_contain(argument->traits, TRAIT_INCOMPLETE))
        refuse(&walk, "the header declares the class without defining it");
    return type;
}

void python_type_free(PythonType *type)
{
    type_free(type->cpp);
    g_string_free(type->annotation, TRUE);
    g_string_free(type->detail, TRUE);
    g_string_free(type->rank, TRUE);
    g_ptr_array_unref(type->ops);
    g_ptr_array_unref(type->unbound);
    g_free(type);
}
