#include "python/standard_types.h"

static const Scalar scalars[] = {
    {"bool", "bool", RANK_EXACT, NULL},
    {"long long", "int", RANK_LONG, NULL},
    {"long", "int", RANK_LONG, NULL},
    {"int", "int", RANK_INT, NULL},
    {"short", "int", RANK_SHORT, NULL},
    {"signed char", "int", RANK_BYTE, NULL},
    {"unsigned long long", "int", RANK_LONG, NULL},
    {"unsigned long", "int", RANK_LONG, NULL},
    {"unsigned int", "int", RANK_INT, NULL},
    {"unsigned short", "int", RANK_SHORT, NULL},
    {"unsigned char", "int", RANK_BYTE, NULL},
    {"long double", "float", RANK_DOUBLE, NULL},
    {"double", "float", RANK_DOUBLE, NULL},
    {"float", "float", RANK_FLOAT, NULL},
    {"std::complex", "complex", RANK_COMPLEX, NULL},
    {"std::chrono::duration", "timedelta", RANK_TIME, "datetime"},
    {"std::chrono::time_point", "timedelta", RANK_TIME, "datetime"},
    {"std::basic_string", "str", RANK_STRING, NULL},
    {"std::basic_string_view", "str", RANK_STRING, NULL},
    {"std::filesystem::path", "Path", RANK_PATH, "pathlib"},
    {"char", "str", RANK_CHARACTER, NULL},
    {"wchar_t", "str", RANK_CHARACTER, NULL},
    {"char8_t", "str", RANK_CHARACTER, NULL},
    {"char16_t", "str", RANK_CHARACTER, NULL},
    {"char32_t", "str", RANK_CHARACTER, NULL},
    {"std::nullptr_t", "None", RANK_EXACT, NULL},
    {"decltype(nullptr)", "None", RANK_EXACT, NULL},
    {"std::nullopt_t", "None", RANK_EXACT, NULL},
    {"std::monostate", "None", RANK_EXACT, NULL},
};

static const Scalar calendar_time = {"std::chrono::time_point", "datetime", RANK_TIME, "datetime"};

static const Container containers[] = {
    {"std::vector", "Sequence", "List", 1, false},
    {"std::deque", "Sequence", "List", 1, false},
    {"std::list", "Sequence", "List", 1, false},
    {"std::array", "Sequence", "List", 1, false},
    {"std::valarray", "Sequence", "List", 1, false},
    {"std::span", "Sequence", "List", 1, true},
    {"std::initializer_list", "Sequence", NULL, 1, true},
    {"std::set", "AbstractSet", "Set", 1, false},
    {"std::unordered_set", "AbstractSet", "Set", 1, false},
    {"std::map", "Mapping", "Dict", 2, false},
    {"std::unordered_map", "Mapping", "Dict", 2, false},
    {"std::pair", "Tuple", "Tuple", 2, false},
    {"std::tuple", "Tuple", "Tuple", G_MAXUINT, false},
    {"std::optional", "Optional", "Optional", 1, false},
    {"std::variant", "Union", "Union", G_MAXUINT, false},
};

/* pybind11 converts no string of other characters, and no complex of integers. */
static bool has_plain_arguments(const Type *type, OverloadRank rank)
{
    if (rank != RANK_STRING && rank != RANK_COMPLEX)
        return true;
    const Scalar *first =
        type->arguments && type->arguments->len ? scalar_find(type->arguments->pdata[0]) : NULL;
    return first && (rank == RANK_STRING ? first->rank == RANK_CHARACTER
                                         : g_str_equal(first->python, "float"));
}

const Scalar *scalar_find(const Type *type)
{
    if (type_is(type, calendar_time.cpp) && type->arguments && type->arguments->len &&
        g_str_has_suffix(((const Type *)type->arguments->pdata[0])->name, "::system_clock"))
        return &calendar_time;
    for (size_t i = 0; i < G_N_ELEMENTS(scalars); i++)
        if (type_is(type, scalars[i].cpp))
            return has_plain_arguments(type, scalars[i].rank) ? &scalars[i] : NULL;
    return NULL;
}

const Container *container_find(const Type *type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(containers) && type->arguments; i++)
        if (type_is(type, containers[i].cpp))
            return &containers[i];
    return NULL;
}

bool type_is_integer(const Type *type)
{
    const Scalar *scalar = scalar_find(type);
    return scalar && g_str_equal(scalar->python, "int");
}
