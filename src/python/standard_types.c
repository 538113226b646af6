#include "python/standard_types.h"

#include "model/standard_types.h"

static const Scalar scalars[STD_KIND_COUNT] = {
    [STD_BOOL] = {"bool", RANK_EXACT, NULL, NULL},
    [STD_INTEGER] = {"int", RANK_LONG, NULL, NULL},
    [STD_CHARACTER] = {"str", RANK_WIDE_CHARACTER, NULL, NULL},
    [STD_REAL] = {"float", RANK_DOUBLE, NULL, NULL},
    [STD_COMPLEX] = {"complex", RANK_COMPLEX, NULL, "complex.h"},
    [STD_DURATION] = {"timedelta", RANK_TIME, "datetime", NULL},
    [STD_TIME_POINT] = {"timedelta", RANK_TIME, "datetime", NULL},
    [STD_STRING] = {"str", RANK_STRING, NULL, NULL},
    [STD_PATH] = {"Path", RANK_PATH, "pathlib", "stl/filesystem.h"},
    [STD_NOTHING] = {"None", RANK_EXACT, NULL, NULL},
};
static const Scalar calendar_time = {"datetime", RANK_TIME, "datetime", NULL};

static const Container containers[STD_KIND_COUNT] = {
    [STD_SEQUENCE] = {"Sequence", "List", 1},     [STD_SET] = {"AbstractSet", "Set", 1},
    [STD_MAP] = {"Mapping", "Dict", 2},           [STD_TUPLE] = {"Tuple", "Tuple", G_MAXUINT},
    [STD_OPTIONAL] = {"Optional", "Optional", 1}, [STD_VARIANT] = {"Union", "Union", G_MAXUINT},
};
static const Container braced_list = {"Sequence", NULL, 1};

static StandardKind kind_of(const Type *type)
{
    const StandardType *standard = type ? standard_type(type) : NULL;
    return standard && !(standard->traits & STD_EXTENSION) ? standard->kind : STD_OTHER;
}

const Scalar *scalar_find(const Type *type)
{
    StandardKind kind = kind_of(type);
    const Type *first = type_first_argument(type);
    if (kind == STD_TIME_POINT && first && g_str_has_suffix(first->name, "::system_clock"))
        return &calendar_time;
    /* pybind11 converts no string of other characters, and no complex of integers. */
    if ((kind == STD_STRING && kind_of(first) != STD_CHARACTER) ||
        (kind == STD_COMPLEX && kind_of(first) != STD_REAL))
        return NULL;
    return scalars[kind].python ? &scalars[kind] : NULL;
}

OverloadRank scalar_rank(const Type *type)
{
    int digits = standard_type(type)->digits;
    if (type_is_integer(type) && digits <= 32)
        return digits <= 8 ? RANK_BYTE : digits <= 16 ? RANK_SHORT : RANK_INT;
    if (type_is(type, "char"))
        return RANK_CHARACTER;
    return type_is(type, "float") ? RANK_FLOAT : scalar_find(type)->rank;
}

const Container *container_find(const Type *type)
{
    const Container *container =
        type_is(type, "std::initializer_list") ? &braced_list : &containers[kind_of(type)];
    return type->arguments && container->taken ? container : NULL;
}

bool type_is_integer(const Type *type)
{
    return kind_of(type) == STD_INTEGER;
}
