// What the generated bindings share. It needs C++11.
#pragma once

#include <pybind11/pybind11.h>

#include <pybind11/complex.h>
#include <pybind11/functional.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

// Hidden like pybind11's own, whose types it holds.
#if defined(__GNUG__)
#define OPEXTRACT_NAMESPACE opextract __attribute__((visibility("hidden")))
#else
#define OPEXTRACT_NAMESPACE opextract
#endif

namespace OPEXTRACT_NAMESPACE
{
namespace py = pybind11;
using py::detail::conditional_t;

// Arguments
//
// A default is never turned into a Python object. Python's default is `...`, which tells the
// binding to evaluate the C++ one: on each call as C++ does, and whether its type is bound or not.

// How a parameter of type T is passed: arrays and functions decay, and its own const goes.
template <class T>
using Parameter = conditional_t<std::is_reference<T>::value, T, typename std::decay<T>::type>;

// Lends the bytes of the str itself. pybind11's copy would be gone once the call returns.
struct TextCaster {
    static constexpr auto name = py::detail::make_caster<std::string>::name;
    template <class> using cast_op_type = const char *;
    explicit operator const char *() const
    {
        return text;
    }

    bool load(py::handle source, bool)
    {
        if (PyUnicode_Check(source.ptr()) && !(text = PyUnicode_AsUTF8(source.ptr())))
            throw py::error_already_set();
        return text || source.is_none();
    }

    const char *text = nullptr;
};

// pybind11's conversions don't compile for a container of what can't be copied or default
// constructed. Such a type is treated as a class that is waiting to be bound.
template <class Value, class Usual = py::detail::make_caster<Value>>
using ValueCaster = conditional_t<!std::is_class<Value>::value ||
                                      (py::detail::is_copy_constructible<Value>::value &&
                                       std::is_default_constructible<Usual>::value),
                                  Usual, py::detail::type_caster_base<Value>>;

// An argument that Python must give. value() has the very type that picks the right constructor.
template <class T> class Required
{
    using Type = Parameter<T>;
    using Value = py::detail::remove_cvref_t<Type>;
    using Lent = conditional_t<std::is_pointer<Value>::value, Value, Value &>;

  public:
    using Caster =
        conditional_t<std::is_same<Value, const char *>::value, TextCaster, ValueCaster<Value>>;

  private:
    using Loaded = typename Caster::template cast_op_type<Lent>;
    // The Python object is moved from only if it can't be copied.
    using Owned = conditional_t<py::detail::is_copy_constructible<Value>::value, Value, Value &&>;
    using Result =
        conditional_t<std::is_lvalue_reference<Type>::value && std::is_same<Loaded, Value &>::value,
                      Type, Owned>;

  public:
    bool load(py::handle source, bool convert)
    {
        // Any number converts to bool, which would take calls that are meant for other overloads.
        return caster_.load(source, convert && !std::is_same<Value, bool>::value);
    }

    Result value()
    {
        return static_cast<Result>(caster_.operator Loaded());
    }

  private:
    Caster caster_;
};

// An argument that Python can't give. fallback() converts the default as a call would.
template <class T> struct Fixed {
    bool load(py::handle source, bool)
    {
        return source.ptr() == Py_Ellipsis;
    }
    static Parameter<T> fallback(Parameter<T> value)
    {
        return std::forward<Parameter<T>>(value);
    }
};

// An argument that Python may give. It is true if Python did.
template <class T> class Defaulted : public Required<T>, public Fixed<T>
{
  public:
    bool load(py::handle source, bool convert)
    {
        given_ = !Fixed<T>::load(source, convert);
        return !given_ || Required<T>::load(source, convert);
    }

    explicit operator bool() const
    {
        return given_;
    }

  private:
    bool given_ = false;
};

template <class Argument> struct ArgumentCaster {
    template <class> using cast_op_type = Argument &;
    explicit operator Argument &()
    {
        return argument;
    }
    bool load(py::handle source, bool convert)
    {
        return argument.load(source, convert);
    }

    Argument argument;
};

// `text` is the default as signatures show it.
inline py::arg_v defaulted(const char *name, const char *text)
{
    return {name, py::ellipsis(), text};
}

// For an argument whose default only the class itself can name.
inline void needed_if(bool later_given, const std::string &name)
{
    if (later_given)
        throw py::type_error("'" + name + "' must be given along with any argument after it");
}

inline void warn_deprecated(const char *message)
{
    if (PyErr_WarnEx(PyExc_DeprecationWarning, message, 1) != 0)
        throw py::error_already_set();
}

// Scopes

// Null if the type is not bound.
template <class T> py::handle bound_type()
{
    return py::detail::get_type_handle(typeid(T), false);
}

inline bool holds(py::handle scope, const char *name)
{
    return scope.attr("__dict__").contains(name);
}

inline py::object submodule(py::handle parent, const char *name)
{
    if (!holds(parent, name))
        py::reinterpret_borrow<py::module_>(parent).def_submodule(name);
    return parent.attr(name);
}

// The class of that name, or a new empty one.
inline py::object inner_class(py::handle parent, const char *name)
{
    if (!holds(parent, name)) {
        py::dict members;
        members["__module__"] =
            parent.attr(PyModule_Check(parent.ptr()) ? "__name__" : "__module__");
        parent.attr(name) = py::handle((PyObject *)&PyType_Type)(name, py::tuple(), members);
    }
    return parent.attr(name);
}

// Ops

// Holds an op whose destructor is not public, and never destroys it.
template <class T> struct Undying : std::shared_ptr<T> {
    Undying() = default;
    explicit Undying(T *op) : std::shared_ptr<T>(op, [](T *) {})
    {
    }
    explicit Undying(std::shared_ptr<T> op) : std::shared_ptr<T>(std::move(op))
    {
    }
};

template <class Op>
using Class =
    py::class_<Op,
               conditional_t<std::is_destructible<Op>::value, std::shared_ptr<Op>, Undying<Op>>>;

// The bases are chosen on import, so that they can include those that the user has bound.
class Bases
{
  public:
    template <class Op, class Base> void consider(std::true_type /* unambiguous */)
    {
        const py::detail::type_info *bound = py::detail::get_type_info(typeid(Base));
        // pybind11 can't mix holders, and only a shared_ptr is of this size.
        if (bound && bound->holder_size_in_ptrs * sizeof(void *) == sizeof(std::shared_ptr<Base>))
            bases_.push_back({bound, [](void *op) -> void * {
                                  return static_cast<Base *>(static_cast<Op *>(op));
                              }});
    }

    template <class Op, class Base> void consider(std::false_type)
    {
    }

    void add_to(py::detail::type_record &record) const
    {
        for (const Entry &base : bases_) {
            auto derives_from_it = [&](const Entry &other) {
                return &other != &base && PyType_IsSubtype(other.bound->type, base.bound->type);
            };
            if (std::none_of(bases_.begin(), bases_.end(), derives_from_it))
                record.add_base(*base.bound->cpptype, base.upcast);
        }
        // Or pybind11 assumes that a lone base has the op's own address.
        record.multiple_inheritance = true;
    }

  private:
    struct Entry {
        const py::detail::type_info *bound;
        void *(*upcast)(void *);
    };
    std::vector<Entry> bases_;
};

// A class that the user has bound already is taken as it is.
template <class Op, class... Ancestors>
void declare_op(py::handle scope, const char *name, const char *doc = nullptr)
{
    if (bound_type<Op>()) {
        scope.attr(name) = bound_type<Op>();
        return;
    }
    Bases bases;
    (void)std::initializer_list<int>{
        (bases.consider<Op, Ancestors>(std::is_convertible<Op *, Ancestors *>()), 0)...};
    Class<Op>(scope, name, bases, doc);
}

template <class Op, class Factory, class... Extra>
void define_constructor(Factory factory, const Extra &...extra)
{
    py::reinterpret_borrow<Class<Op>>(bound_type<Op>()).def(py::init(std::move(factory)), extra...);
}

// Enums

// Each header binds the enums that it uses, so one may be bound already, here or by the user.
template <class Enum>
void define_enum(py::handle scope, const char *name, bool export_values,
                 std::initializer_list<std::pair<const char *, Enum>> values)
{
    if (!bound_type<Enum>()) {
        py::enum_<Enum> binding(scope, name);
        for (const auto &value : values)
            binding.value(value.first, value.second);
    }
    scope.attr(name) = bound_type<Enum>();
    if (export_values)
        for (const auto &value : values)
            scope.attr(value.first) = py::cast(value.second, py::return_value_policy::copy);
}

} // namespace OPEXTRACT_NAMESPACE

PYBIND11_DECLARE_HOLDER_TYPE(T, opextract::Undying<T>)

namespace PYBIND11_NAMESPACE
{
namespace detail
{

template <class T>
struct type_caster<opextract::Required<T>> : opextract::ArgumentCaster<opextract::Required<T>> {
    static constexpr auto name = opextract::Required<T>::Caster::name;
};

template <class T>
struct type_caster<opextract::Defaulted<T>> : opextract::ArgumentCaster<opextract::Defaulted<T>> {
    static constexpr auto name = opextract::Required<T>::Caster::name;
};

template <class T>
struct type_caster<opextract::Fixed<T>> : opextract::ArgumentCaster<opextract::Fixed<T>> {
    static constexpr auto name = const_name("ellipsis");
};

template <>
struct process_attribute<opextract::Bases> : process_attribute_default<opextract::Bases> {
    static void init(const opextract::Bases &bases, type_record *record)
    {
        bases.add_to(*record);
    }
};

} // namespace detail
} // namespace PYBIND11_NAMESPACE
