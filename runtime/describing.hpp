// str(), repr() and hash() of an object.

namespace OPEXTRACT_NAMESPACE
{
// Finds an operator<< that is for T itself. One for a base, or for what T converts to, loses to
// the template here, and one for any type at all ties with it.
namespace printing
{
template <class T> void operator<<(std::ostream &, const T &);

template <class T, class = void> struct Printer {
    static constexpr py::object (*body)(Call &) = nullptr;
};

template <class T>
struct Printer<T, enable_if_t<!std::is_void<decltype(operator<<(
                      std::declval<std::ostream &>(), std::declval<const T &>()))>::value>> {
    static py::object body(Call &call)
    {
        std::ostringstream text;
        operator<<(static_cast<std::ostream &>(text), call.self<const T>());
        std::string bytes = text.str();
        return checked(
            PyUnicode_DecodeUTF8(bytes.data(), static_cast<py::ssize_t>(bytes.size()), "replace"));
    }
};
} // namespace printing

// Equal objects must hash alike, so without a std::hash they all do.
template <class T, class = void> struct Hasher {
    static py::object body(Call &)
    {
        return py::int_(0);
    }
};

template <class T> struct Hasher<T, void_t<decltype(std::hash<T>()(std::declval<const T &>()))>> {
    static py::object body(Call &call)
    {
        return py::int_(std::hash<T>()(call.self<const T>()));
    }
};

// "name=value, ..." for the fields of the class and its bases.
inline py::str describe_fields(py::handle self)
{
    py::dict shown;
    py::tuple classes = py::type::handle_of(self).attr("__mro__");
    for (std::size_t i = classes.size(); i-- > 0;)
        for (const BoundType *type : internals::all_type_info((PyTypeObject *)classes[i].ptr()))
            for (const char *name : info_of(*type->cpptype).shown_fields)
                shown[name] = py::str("{}={!r}").format(name, self.attr(name));
    return py::str(", ").attr("join")(shown.attr("values")());
}

inline py::str describe_within(py::handle self)
{
    py::handle type = py::type::handle_of(self);
    bool is_container = !py::getattr(type, "__iter__", py::none()).is_none();
    py::str parts = is_container ? py::repr(py::list(py::iter(self))) : describe_fields(self);
    if (py::len(parts))
        return py::str("{}({})").format(type.attr("__qualname__"), parts);
    if (Py_TYPE(self.ptr())->tp_str != PyBaseObject_Type.tp_str)
        return py::str("<{}: {}>").format(type.attr("__qualname__"), py::str(self));
    return checked(PyBaseObject_Type.tp_repr(self.ptr()));
}

// Error messages and debuggers call this, so it has an answer for an object in any state.
inline py::str describe(py::handle self)
{
    if (Py_ReprEnter(self.ptr()))
        return "...";
    py::object text;
    try {
        text = describe_within(self);
    } catch (const py::error_already_set &) {
        text = checked(PyBaseObject_Type.tp_repr(self.ptr()));
    }
    Py_ReprLeave(self.ptr());
    return text;
}

} // namespace OPEXTRACT_NAMESPACE
