// All that we use of pybind11's private namespace, which any release may change.

#if PYBIND11_VERSION_MAJOR != 3 && (PYBIND11_VERSION_MAJOR != 2 || PYBIND11_VERSION_MINOR < 10)
#error "opextract's bindings need pybind11 2.10 or later, and before 4.0"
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
using py::detail::all_type_info;
using py::detail::clean_type_id;
using py::detail::generic_type;
using py::detail::get_internals;
using py::detail::get_type_handle;
using py::detail::get_type_info;
using py::detail::type_info;
using py::detail::type_record;

// Their objects
using py::detail::call_operator_delete;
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

// Calls and conversions
using py::detail::cast_op;
using py::detail::function_call;
using py::detail::is_copy_constructible;
using py::detail::make_caster;
using py::detail::type_caster_base;
using py::detail::type_caster_generic;

#if PYBIND11_VERSION_MAJOR >= 3
using py::detail::global_internals_native_enum_type_map_get_item;
using py::detail::holder_enum_t;
#endif
} // namespace internals
} // namespace OPEXTRACT_NAMESPACE
