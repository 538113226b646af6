/* Walks down a canonical type, one template argument at a time. Each step appends to the
 * annotation, or returns false with the obstacle set. */
#include "generate/python/conversions.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"

#define NO_CONVERSION "pybind11 has no conversion for it"

enum {
    NESTING_LIMIT = 32
};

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
    int depth;
} Walk;

static bool walk_type(Walk *walk, const char *spelling, bool is_parameter);

static bool refuse(Walk *walk, const char *obstacle)
{
    walk->type->obstacle = obstacle;
    return false;
}

static bool chop(char *text, const char *suffix)
{
    if (!g_str_has_suffix(text, suffix))
        return false;
    text[strlen(text) - strlen(suffix)] = '\0';
    g_strchomp(text);
    return true;
}

static const char *without_const(const char *type)
{
    return g_str_has_prefix(type, "const ") ? type + strlen("const ") : type;
}

/* Returns the type less its reference and its own const. */
static char *peel(const char *spelling, PythonPassing *passing)
{
    g_autofree char *type = g_strdup(spelling);
    bool rvalue = chop(type, "&&");
    bool lvalue = chop(type, "&");
    bool is_const = g_str_has_suffix(type, "*const") && chop(type, "const");
    bool pointer = g_str_has_suffix(type, "*");
    const char *bare = pointer ? type : without_const(type);
    if (lvalue && !is_const && bare == type)
        *passing = PASS_MUTABLE_REFERENCE;
    else if (lvalue || rvalue)
        *passing = PASS_REFERENCE;
    else
        *passing = pointer ? PASS_POINTER : PASS_VALUE;
    return g_strdup(bare);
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
        g_string_append_printf(walk->type->detail, "%s;", (char *)arguments->pdata[1]);
    bool passable = walk_list(walk, arguments, container->elements, false);
    g_string_append_c(walk->type->annotation, ']');
    return passable;
}

/* Where the first '(' or '[' outside template arguments is, or NULL. */
static const char *find_declarator(const char *type)
{
    int angles = 0;
    for (const char *at = type; *at; at++) {
        angles += (*at == '<') - (*at == '>');
        if (!angles && (*at == '(' || *at == '['))
            return at;
    }
    return NULL;
}

/* `signature` is std::function's argument, as in "int (float, long)". */
static bool walk_function(Walk *walk, const char *signature)
{
    const char *open = find_declarator(signature);
    if (!open || !g_str_has_suffix(open, ")") || strchr("*&", open[1]))
        return refuse(walk, NO_CONVERSION);
    g_autofree char *result = g_strchomp(g_strndup(signature, (size_t)(open - signature)));
    g_autofree char *as_template = g_strdup_printf("<%.*s>", (int)strlen(open) - 2, open + 1);
    g_autoptr(GPtrArray) parameters = name_arguments(as_template);

    add_typing(walk, "Optional", "[");
    add_typing(walk, "Callable", "[[");
    add_rank(walk, RANK_COMPOUND);
    if (!walk_list(walk, parameters, G_MAXUINT, true))
        return false;
    g_string_append(walk->type->annotation, "], ");
    if (g_str_equal(result, "void"))
        add_name(walk, python_module_builtin(walk->module, "object"));
    else if (!walk_type(walk, result, false))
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
static bool is_converted(const char *type)
{
    static const char *const wrappers[] = {"std::function", "std::shared_ptr",
                                           "std::reference_wrapper", NULL};
    g_autofree char *name = name_without_arguments(type);
    return find_scalar(name) || find_container(name) || g_strv_contains(wrappers, name);
}

/* Whether C++ may not have its address. An enum's Python object is shared, so must not change. */
static bool is_copied(const Walk *walk, const char *type)
{
    const Scope *scope = python_module_find(walk->module, type);
    return is_converted(type) || (scope && scope->enumeration) || g_str_has_suffix(type, "*") ||
           g_str_has_suffix(type, "*const");
}

/* An op, an enum, or a class that is left for the user to bind. */
static bool walk_class(Walk *walk, const char *name)
{
    static const char *const unconvertible[] = {"std::initializer_list",
                                                "void",
                                                "__int128",
                                                "__float128",
                                                "_Float16",
                                                "__fp16",
                                                "...",
                                                NULL};
    g_autofree char *template_name = name_without_arguments(name);
    if (g_str_equal(template_name, "std::unique_ptr"))
        return refuse(walk, "Python can't give up the ownership of an object");
    if (g_strv_contains(unconvertible, template_name) || name[strcspn(name, " <")] == ' ')
        return refuse(walk, NO_CONVERSION);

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

static bool walk_pointee(Walk *walk, const char *pointee)
{
    if (find_declarator(pointee))
        return refuse(walk, NO_CONVERSION);
    if (is_copied(walk, without_const(pointee)))
        return refuse(walk, "it would point at a temporary copy of the Python value");
    return walk_class(walk, without_const(pointee));
}

static bool walk_nullable(Walk *walk, const char *pointee)
{
    add_typing(walk, "Optional", "[");
    bool passable = walk_pointee(walk, pointee);
    g_string_append_c(walk->type->annotation, ']');
    return passable;
}

static bool walk_pointer(Walk *walk, const char *pointee, bool is_parameter)
{
    if (is_parameter && g_str_equal(pointee, "const char")) {
        add_typing(walk, "Optional", "[");
        add_scalar(walk, find_scalar("std::basic_string"));
        g_string_append_c(walk->type->annotation, ']');
        return true;
    }
    if (!is_parameter || !g_str_equal(without_const(pointee), "void"))
        return walk_nullable(walk, pointee);
    add_typing(walk, "Any", ""); /* a capsule, or any bound object */
    add_rank(walk, RANK_ANYTHING);
    return true;
}

static bool walk_value(Walk *walk, const char *type)
{
    if (!is_converted(type))
        return walk_class(walk, type);
    g_autofree char *name = name_without_arguments(type);
    g_autoptr(GPtrArray) arguments = name_arguments(type);
    const char *first = arguments->len ? arguments->pdata[0] : "";
    if (find_scalar(name))
        return add_scalar(walk, find_scalar(name));
    if (find_container(name))
        return walk_container(walk, find_container(name), arguments);
    if (g_str_equal(name, "std::function"))
        return walk_function(walk, first);
    if (g_str_equal(name, "std::shared_ptr"))
        return walk_nullable(walk, first);
    return walk_pointee(walk, first);
}

/* A parameter lives as long as the call, which an element of a container need not. */
static bool walk_type(Walk *walk, const char *spelling, bool is_parameter)
{
    PythonPassing passing;
    g_autofree char *bare = peel(spelling, &passing);
    bool is_reference = passing == PASS_REFERENCE || passing == PASS_MUTABLE_REFERENCE;
    if (find_declarator(bare) && !find_scalar(bare))
        return refuse(walk, "pybind11 has no conversion for arrays and function pointers");
    if (walk->depth == NESTING_LIMIT || (is_reference && !is_parameter))
        return refuse(walk, NO_CONVERSION);
    if (passing == PASS_MUTABLE_REFERENCE && is_copied(walk, bare))
        return refuse(walk, "it would refer to a temporary copy of the Python value");
    bool is_pointer = chop(bare, "*");
    Walk inner = {walk->module, walk->type, walk->depth + 1};
    return is_pointer ? walk_pointer(&inner, bare, is_parameter) : walk_value(&inner, bare);
}

PythonType *python_type_new(const PythonModule *module, const Variable *argument)
{
    PythonType *type = g_new(PythonType, 1);
    *type = (PythonType){
        .annotation = g_string_new(NULL),
        .detail = g_string_new(NULL),
        .rank = g_string_new(NULL),
        .ops = g_ptr_array_new(),
        .unbound = strings_new(),
    };
    type->bare = peel(argument->canonical_type, &type->passing);
    type->borrowed = (type->passing != PASS_VALUE && !is_converted(type->bare)) ||
                     g_str_has_prefix(type->bare, "std::basic_string_view<") ||
                     g_str_has_prefix(type->bare, "std::reference_wrapper<");

    Walk walk = {module, type, 0};
    if (strings_contain(argument->traits, TRAIT_INACCESSIBLE))
        refuse(&walk, "it can't be named outside its class");
    /* An op that is only declared in this header is complete once its own is included. */
    else if (walk_type(&walk, argument->canonical_type, true) && type->unbound->len &&
             strings_contain(argument->traits, TRAIT_INCOMPLETE))
        refuse(&walk, "the header declares the class without defining it");
    return type;
}

void python_type_free(PythonType *type)
{
    g_free(type->bare);
    g_string_free(type->annotation, TRUE);
    g_string_free(type->detail, TRUE);
    g_string_free(type->rank, TRUE);
    g_ptr_array_unref(type->ops);
    g_ptr_array_unref(type->unbound);
    g_free(type);
}
