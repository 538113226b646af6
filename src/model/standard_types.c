#include "model/standard_types.h"

#include "model/names.h"

static const StandardType table[] = {
    {"bool", STD_BOOL, 0, 1},
    {"char", STD_CHARACTER, STD_SIGNED, 7},
    {"wchar_t", STD_CHARACTER, STD_SIGNED, 31},
    {"char8_t", STD_CHARACTER, 0, 8},
    {"char16_t", STD_CHARACTER, 0, 16},
    {"char32_t", STD_CHARACTER, 0, 32},
    {"signed char", STD_INTEGER, STD_SIGNED, 7},
    {"short", STD_INTEGER, STD_SIGNED, 15},
    {"int", STD_INTEGER, STD_SIGNED, 31},
    {"long", STD_INTEGER, STD_SIGNED, 63},
    {"long long", STD_INTEGER, STD_SIGNED, 63},
    {"__int128", STD_INTEGER, STD_SIGNED | STD_EXTENSION, 127},
    {"unsigned char", STD_INTEGER, 0, 8},
    {"unsigned short", STD_INTEGER, 0, 16},
    {"unsigned int", STD_INTEGER, 0, 32},
    {"unsigned long", STD_INTEGER, 0, 64},
    {"unsigned long long", STD_INTEGER, 0, 64},
    {"unsigned __int128", STD_INTEGER, STD_EXTENSION, 128},
    {"_Float16", STD_REAL, STD_SIGNED | STD_EXTENSION, 11},
    {"__fp16", STD_REAL, STD_SIGNED | STD_EXTENSION, 11},
    {"float", STD_REAL, STD_SIGNED, 24},
    {"double", STD_REAL, STD_SIGNED, 53},
    {"long double", STD_REAL, STD_SIGNED, 64},
    {"__float128", STD_REAL, STD_SIGNED | STD_EXTENSION, 113},

    {"std::complex", STD_COMPLEX, 0, 0},
    {"std::chrono::duration", STD_DURATION, 0, 0},
    {"std::chrono::time_point", STD_TIME_POINT, 0, 0},
    {"std::basic_string", STD_STRING, 0, 0},
    {"std::string", STD_STRING, 0, 0},
    {"std::basic_string_view", STD_STRING, STD_VIEW, 0},
    {"std::string_view", STD_STRING, STD_VIEW, 0},
    {"std::filesystem::path", STD_PATH, 0, 0},
    {"decltype(nullptr)", STD_NOTHING, 0, 0},
    {"std::nullptr_t", STD_NOTHING, 0, 0},
    {"std::nullopt_t", STD_NOTHING, 0, 0},
    {"std::monostate", STD_NOTHING, 0, 0},

    {"std::vector", STD_SEQUENCE, STD_CONTAINER | STD_INDEXABLE, 0},
    {"std::deque", STD_SEQUENCE, STD_CONTAINER | STD_INDEXABLE, 0},
    {"std::array", STD_SEQUENCE, STD_CONTAINER | STD_INDEXABLE, 0},
    {"std::list", STD_SEQUENCE, STD_CONTAINER, 0},
    {"std::valarray", STD_SEQUENCE, STD_INDEXABLE, 0},
    {"std::span", STD_SEQUENCE, STD_VIEW | STD_INDEXABLE, 0},
    {"std::initializer_list", STD_SEQUENCE, STD_VIEW, 0},
    {"std::set", STD_SET, STD_CONTAINER, 0},
    {"std::unordered_set", STD_SET, STD_CONTAINER, 0},
    {"std::map", STD_MAP, STD_CONTAINER, 0},
    {"std::unordered_map", STD_MAP, STD_CONTAINER, 0},
    {"std::pair", STD_TUPLE, 0, 0},
    {"std::tuple", STD_TUPLE, 0, 0},
    {"std::optional", STD_OPTIONAL, 0, 0},
    {"std::variant", STD_VARIANT, 0, 0},

    {"std::shared_ptr", STD_HANDLE, 0, 0},
    {"std::weak_ptr", STD_HANDLE, 0, 0},
    {"std::unique_ptr", STD_HANDLE, STD_UNCOPYABLE, 0},
    {"std::auto_ptr", STD_HANDLE, STD_UNCOPYABLE, 0},
    {"std::function", STD_HANDLE, 0, 0},
    {"std::reference_wrapper", STD_HANDLE, STD_VIEW, 0},

    {"std::atomic", STD_OTHER, STD_UNCOPYABLE, 0},
    {"std::future", STD_OTHER, STD_UNCOPYABLE, 0},
    {"std::mutex", STD_OTHER, STD_UNCOPYABLE, 0},
    {"std::packaged_task", STD_OTHER, STD_UNCOPYABLE, 0},
    {"std::promise", STD_OTHER, STD_UNCOPYABLE, 0},
    {"std::thread", STD_OTHER, STD_UNCOPYABLE, 0},
    {"std::unique_lock", STD_OTHER, STD_UNCOPYABLE, 0},

    {"__gnu_cxx::__normal_iterator", STD_ITERATOR, STD_WRAPS_ITERATOR, 0},
    {"std::__wrap_iter", STD_ITERATOR, STD_WRAPS_ITERATOR, 0},
    {"std::reverse_iterator", STD_ITERATOR, STD_WRAPS_ITERATOR, 0},
    {"std::_Deque_iterator", STD_ITERATOR, 0, 0},
    {"std::_List_iterator", STD_ITERATOR, 0, 0},
    {"std::_List_const_iterator", STD_ITERATOR, 0, 0},
    {"std::_Rb_tree_iterator", STD_ITERATOR, 0, 0},
    {"std::_Rb_tree_const_iterator", STD_ITERATOR, 0, 0},
    {"std::__detail::_Node_iterator", STD_ITERATOR, 0, 0},
    {"std::__detail::_Node_const_iterator", STD_ITERATOR, 0, 0},
};

static GHashTable *named;

__attribute__((constructor)) static void index_table(void)
{
    named = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        g_hash_table_insert(named, (char *)table[i].name, (StandardType *)&table[i]);
}

static const StandardType *find(const char *name)
{
    static const StandardType unlisted;
    const StandardType *listed = g_hash_table_lookup(named, name);
    return listed ? listed : &unlisted;
}

const StandardType *standard_type(const Type *type)
{
    return find(type->kind == TYPE_NAMED ? type->name : "");
}

const StandardType *standard_type_named(const char *bare_name)
{
    g_autofree char *name = g_strconcat("std::", bare_name, NULL);
    return find(name);
}

const StandardType *standard_type_like(const Type *type)
{
    return standard_type_named(name_last_part(type->name));
}
