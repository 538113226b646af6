// Pointers and views. What one points into becomes a loan of the call.

namespace OPEXTRACT_NAMESPACE
{
template <class T> struct Converted<T *> {
    static Value load(py::handle source, const Loading &loading)
    {
        void *address = load_object(source, typeid(T), loading.as(use_through<T>()));
        if (!address && !(source.is_none() && loading.takes_none()))
            return borrowed(nullptr);
        return owned(new T *(static_cast<T *>(address)));
    }

    static py::object cast(T *value, const Context &context)
    {
        return refer(value, context);
    }
};

template <class Void> struct UntypedPointer {
    static Value load(py::handle source, const Loading &loading)
    {
        internals::make_caster<void> caster;
        if (loading.is_converting || !caster.load(source, true))
            return borrowed(nullptr);
        loading.context.loans.push_back(
            {py::reinterpret_borrow<py::object>(source), Risk::Address});
        return owned(new Void *(internals::cast_op<void *>(caster)));
    }
};

template <> struct Converted<void *> : UntypedPointer<void> {
};
template <> struct Converted<const void *> : UntypedPointer<const void> {
};

// Lends the characters of a str or bytes. Equal strings share one loan.
inline const char *lend_text(py::handle source, const Loading &loading, std::size_t &size)
{
    Py_ssize_t length = 0;
    const char *text = nullptr;
    PyObject *lender = source.inc_ref().ptr();
    if (PyUnicode_CheckExact(lender))
        PyUnicode_InternInPlace(&lender);
    py::object object = checked(lender);
    if (PyByteArray_Check(lender))
        lender = (object = checked(PyBytes_FromObject(lender))).ptr();
    if (PyUnicode_Check(lender) && !(text = PyUnicode_AsUTF8AndSize(lender, &length)))
        throw py::error_already_set();
    if (PyBytes_Check(lender)) {
        text = PyBytes_AS_STRING(lender);
        length = PyBytes_GET_SIZE(lender);
    }
    if (text)
        loading.context.loans.push_back({object, Risk::Address});
    size = static_cast<std::size_t>(length);
    return text;
}

template <> struct Converted<const char *> {
    static Value load(py::handle source, const Loading &loading)
    {
        std::size_t size = 0;
        const char *text = lend_text(source, loading, size);
        return text || (source.is_none() && loading.takes_none()) ? owned(new const char *(text))
                                                                  : borrowed(nullptr);
    }

    static py::object cast(const char *text, const Context &)
    {
        return text ? checked(PyUnicode_FromString(text)) : py::none();
    }
};

#if __cplusplus >= 201703L
template <class Char> struct Converted<std::basic_string_view<Char>> {
    using View = std::basic_string_view<Char>;
    using String = std::basic_string<Char>;

    static Value load(py::handle source, const Loading &loading)
    {
        if constexpr (std::is_same<Char, char>::value) {
            std::size_t size = 0;
            const char *text = lend_text(source, loading, size);
            return text ? owned(new View(text, size)) : borrowed(nullptr);
        }
        Value text = Converted<String>::load(source, loading);
        if (!text)
            return text;
        loading.context.loans.push_back({box(text), Risk::Address});
        return owned(new View(*static_cast<String *>(text.get())));
    }

    static py::object cast(View value, const Context &context)
    {
        return Converted<String>::cast(String(value), context);
    }
};
#endif

template <class T> struct Converted<std::reference_wrapper<T>> {
    static Value load(py::handle source, const Loading &loading)
    {
        auto *object =
            static_cast<T *>(load_object(source, typeid(T), loading.as(use_through<T>())));
        return object ? owned(new std::reference_wrapper<T>(*object)) : borrowed(nullptr);
    }

    static py::object cast(std::reference_wrapper<T> value, const Context &context)
    {
        return refer(std::addressof(value.get()), context);
    }
};

template <class T, class Deleter> struct Converted<std::unique_ptr<T, Deleter>> {
    static py::object cast(const std::unique_ptr<T, Deleter> &value, const Context &context)
    {
        return refer(value.get(), context);
    }
};

} // namespace OPEXTRACT_NAMESPACE
