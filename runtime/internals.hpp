// All that we use of pybind11's private namespace, which any release may change.

#if PYBIND11_VERSION_MAJOR != 3 && (PYBIND11_VERSION_MAJOR != 2 || PYBIND11_VERSION_MINOR < 10)
#error "opextract's bindings need pybind11 2.10 or later, and before 4.0"
#endif
#if PY_VERSION_HEX < 0x03090000
#error "opextract's bindings need Python 3.9 or later"
#endif

namespace OPEXTRACT_NAMESPACE
{
// What the standard library has only after C++11.
using py::detail::bool_constant;
using py::detail::conditional_t;
using py::detail::enable_if_t;
using py::detail::index_sequence;
using py::detail::make_index_sequence;
using py::detail::void_t;
template <class T> using Plain = py::detail::remove_cvref_t<T>;

namespace internals
{
// Bound classes
using py::detail::generic_type;
using py::detail::get_internals;
using py::detail::get_type_info;
using py::detail::type_info;
using py::detail::type_record;

// Their objects
using py::detail::deregister_instance;
using py::detail::deregister_instance_impl;
using py::detail::find_registered_python_instance;
using py::detail::instance;
using py::detail::keep_alive_impl;
using py::detail::make_new_instance;
using py::detail::register_instance;
using py::detail::register_instance_impl;
using py::detail::try_get_shared_from_this;
using py::detail::value_and_holder;
using py::detail::values_and_holders;

// Conversions
using py::detail::cast_op;
using py::detail::loader_life_support;
using py::detail::make_caster;
using py::detail::type_caster_base;
using py::detail::type_caster_generic;

inline std::string name_of(const std::type_info &type)
{
    std::string name = type.name();
    py::detail::clean_type_id(name);
    return name;
}

// The Python type of a class or an enum, or null.
inline py::handle python_type(const std::type_info &type)
{
#if PYBIND11_VERSION_MAJOR >= 3
    if (py::handle native = py::detail::global_internals_native_enum_type_map_get_item(type))
        return native;
#endif
    return py::detail::get_type_handle(type, false);
}

#if PYBIND11_VERSION_MAJOR >= 3
inline void hold_by_shared_ptr(type_record &record)
{
    record.holder_enum_v = py::detail::holder_enum_t::std_shared_ptr;
}

inline bool is_held_by_shared_ptr(const type_info &type)
{
    return type.holder_enum_v == py::detail::holder_enum_t::std_shared_ptr;
}
#else
inline void hold_by_shared_ptr(type_record &record)
{
    record.default_holder = false;
}

// This version records only a holder's size.
inline bool is_held_by_shared_ptr(const type_info &type)
{
    return !type.default_holder &&
           type.holder_size_in_ptrs * sizeof(void *) == sizeof(std::shared_ptr<void>);
}
#endif
} // namespace internals
} // namespace OPEXTRACT_NAMESPACE
