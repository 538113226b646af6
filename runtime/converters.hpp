// Converters: one for each C++ type, between its values and Python's.
//
// load() gives a null Value if the Python object doesn't fit, and cast() goes the other way.

namespace OPEXTRACT_NAMESPACE
{
// A converted value, which it owns, or the object inside a Python one, which it doesn't.
using Value = std::unique_ptr<void, void (*)(void *)>;

inline void leave(void *)
{
}

inline Value borrowed(void *object)
{
    return Value(object, leave);
}

template <class T> Value owned(T *object)
{
    return Value(object, destroy<T>);
}

// Makes Python the owner of a value, which stays where it is.
inline py::object box(Value &value)
{
    py::object capsule = py::capsule(value.get(), value.get_deleter());
    value = borrowed(value.release());
    return capsule;
}

enum class Fit {
    Exact, // True is no integer
    Close, // pybind11's first pass over the overloads
    Any,   // with conversions
};

enum class Use {
    Copy,
    ConstReference,
    Address, // of something const
    Change,  // through a pointer or a reference
};

template <class Pointee> constexpr Use use_through()
{
    return std::is_const<Pointee>::value ? Use::Address : Use::Change;
}

struct Loading {
    Context &context;
    Fit fit;
    Use use;
    bool is_element;
    bool is_converting; // to a class; as in C++, that can't take a second such step

    Loading as(Use other) const
    {
        return {context, fit, other, is_element, is_converting};
    }

    Loading element() const
    {
        return {context, fit, Use::Copy, true, false};
    }

    bool takes_none() const
    {
        return !is_converting;
    }
};

// Classes

inline py::object convert_implicitly(py::handle source, const ClassInfo &info);

inline void *address_in(py::handle source, const std::type_info &type, bool convert = false)
{
    const BoundType *bound = internals::get_type_info(type);
    if (bound && PyObject_TypeCheck(source.ptr(), bound->type))
        check_usable(source);
    internals::type_caster_generic caster(type);
    return caster.load(source, convert) ? caster.value : nullptr;
}

inline void *load_object(py::handle source, const std::type_info &type, const Loading &loading)
{
    const ClassInfo &info = info_of(type);
    bool may_convert =
        loading.fit == Fit::Any && loading.use < Use::Address && !loading.is_converting;
    py::object object = py::reinterpret_borrow<py::object>(source);
    void *address = address_in(source, type, may_convert && !info.own);
    if (!address && may_convert && (object = convert_implicitly(source, info)))
        address = address_in(object, type);
    if (!address)
        return nullptr;
    if (loading.use == Use::Change && is_const(object))
        return nullptr;
    // A copy of what borrows points where the original does.
    bool is_address = loading.use >= Use::Address || info.borrows ||
                      (loading.use == Use::ConstReference && info.has_identity);
    if (is_address || loading.use != Use::Copy || !object.is(source))
        loading.context.loans.push_back({object, is_address ? Risk::Address : Risk::Value});
    return address;
}

template <class T> struct Wrapped {
    static Value load(py::handle source, const Loading &loading)
    {
        return borrowed(load_object(source, typeid(T), loading));
    }

    // This is for the elements of a container, which may be gone before Python is done with them.
    static py::object cast(const T &value, const Context &context)
    {
        return cast(value, context, bool_constant<internals::is_copy_constructible<T>::value>());
    }

    static py::object cast(const T &value, const Context &context, std::true_type /* copyable */)
    {
        return adopt(identify(new T(value), typeid(T)), context);
    }

    static py::object cast(const T &value, const Context &context, std::false_type /* copyable */)
    {
        return refer(std::addressof(value), context);
    }
};

// Numbers, strings, enums, durations, paths, and whatever the user has written a caster for.
template <class T, class = void> struct Converted {
    using Caster = internals::make_caster<T>;

    static bool is_refused(py::handle source, const Loading &loading)
    {
        if (std::is_enum<T>::value)
            return source.is_none();
        // The caster of the user's own holder would take ours for one.
        if (std::is_base_of<internals::type_caster_generic, Caster>::value)
            return holder_of(source) != nullptr;
        if (loading.fit != Fit::Exact || std::is_same<T, bool>::value)
            return false;
        return std::is_floating_point<T>::value
                   ? !PyFloat_Check(source.ptr())
                   : std::is_integral<T>::value && !PyLong_CheckExact(source.ptr());
    }

    static Value load(py::handle source, const Loading &loading)
    {
        // Any number converts to bool, which would take calls that are meant for other overloads.
        bool convert =
            loading.fit == Fit::Any && (loading.is_element || !std::is_same<T, bool>::value);
        Caster caster;
        if (is_refused(source, loading) || !caster.load(source, convert))
            return borrowed(nullptr);
        return owned(new T(internals::cast_op<T>(std::move(caster))));
    }

    static py::object cast(const T &value, const Context &)
    {
        return checked(Caster::cast(value, py::return_value_policy::copy, py::handle()));
    }
};

// Whether T is a shared pointer; see OPEXTRACT_HOLDER.
template <class T> struct IsShared : std::false_type {
};

template <class T, bool = std::is_class<T>::value && !IsShared<T>::value>
struct IsWrapped : std::false_type {
};

template <class T>
struct IsWrapped<T, true>
    : std::is_base_of<internals::type_caster_base<T>, internals::make_caster<T>> {
};

// pybind11 has no caster for these, or one that doesn't compile with every argument.
template <class T> struct IsWrapped<std::initializer_list<T>, true> : std::false_type {
};
#if __cplusplus >= 202002L
template <class T> struct IsWrapped<std::span<T>, true> : std::false_type {
};
#endif
template <class T> struct IsWrapped<std::weak_ptr<T>, true> : std::false_type {
};
template <class T, class D> struct IsWrapped<std::unique_ptr<T, D>, true> : std::false_type {
};

template <class T, class Bare = typename std::remove_cv<T>::type>
using Converter = conditional_t<IsWrapped<Bare>::value, Wrapped<Bare>, Converted<Bare>>;

// A loaded value, for a parameter or a container to take.
template <class T> enable_if_t<!IsWrapped<T>::value, T &&> take(const Value &value)
{
    return std::move(*static_cast<T *>(value.get()));
}

template <class T>
enable_if_t<IsWrapped<T>::value && internals::is_copy_constructible<T>::value, const T &>
take(const Value &value)
{
    return *static_cast<T *>(value.get());
}

template <class T>
enable_if_t<IsWrapped<T>::value && !internals::is_copy_constructible<T>::value, T &&>
take(const Value &)
{
    throw py::type_error(py::type_id<T>() + " can't be copied");
}

// What a function returned, or what a callback is passed

template <class T> py::object give(const T &value, Context &context, std::false_type /* wrapped */)
{
    return Converter<T>::cast(value, context);
}

template <class T> py::object give(T &value, Context &context, std::true_type /* wrapped */)
{
    return refer(std::addressof(value), context, /*may_move=*/true);
}

template <class T> py::object give(const T &value, Context &context, std::true_type /* wrapped */)
{
    return copy_or_refer(std::addressof(value), context);
}

template <class T> py::object give_new(T *value, Context &context, std::true_type /* wrapped */)
{
    return adopt(identify(value, typeid(T)), context);
}

// What the elements own, as through a std::unique_ptr, keeps the container alive.
template <class T> py::object give_new(T *value, Context &context, std::false_type /* wrapped */)
{
    Value container = owned(value);
    if (std::is_class<T>::value && !IsShared<T>::value)
        context.loans.push_back({box(container), Risk::Value});
    return Converter<T>::cast(*value, context);
}

template <class T> py::object to_python(T &value, Context &context)
{
    return give(value, context,
                bool_constant<IsWrapped<typename std::remove_cv<T>::type>::value>());
}

template <class T, class = enable_if_t<!std::is_reference<T>::value>>
py::object to_python(T &&value, Context &context)
{
    using Bare = typename std::remove_cv<T>::type;
    return give_new(new Bare(std::move(value)), context, bool_constant<IsWrapped<Bare>::value>());
}

template <class T> py::object to_python(std::unique_ptr<T> &&value, Context &context)
{
    return to_python(std::shared_ptr<T>(std::move(value)), context);
}

// Parameters

// How a parameter of type T is passed: arrays and functions decay, and its own const goes.
template <class T>
using Passed = conditional_t<std::is_reference<T>::value, T, typename std::decay<T>::type>;

// An rvalue reference to an object gets a copy, which leaves Python's whole.
template <class T>
using IsCopied = bool_constant<!std::is_reference<T>::value ||
                               (std::is_rvalue_reference<T>::value && IsWrapped<Plain<T>>::value)>;

template <class T> constexpr Use use_of()
{
    return IsCopied<T>::value                   ? Use::Copy
           : std::is_same<T, Plain<T> &>::value ? Use::Change
                                                : Use::ConstReference;
}

// A loaded value as a parameter of type T, with the very type that picks the right overload.
template <class T> enable_if_t<!IsCopied<T>::value, T> pass(const Value &value)
{
    return static_cast<T>(*static_cast<Plain<T> *>(value.get()));
}

template <class T> enable_if_t<IsCopied<T>::value, Plain<T>> pass(const Value &value)
{
    return static_cast<Plain<T>>(take<Plain<T>>(value));
}

} // namespace OPEXTRACT_NAMESPACE
