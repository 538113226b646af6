// Python's numbers, text and containers, for the converters.

namespace OPEXTRACT_NAMESPACE
{
OPEXTRACT_ONCE py::object Value::box()
{
    py::object capsule = py::capsule(address, destroy);
    destroy = nullptr;
    return capsule;
}

OPEXTRACT_ONCE void Loans::hold(py::object lender)
{
    all.push_back({std::numeric_limits<std::size_t>::max(), std::move(lender)});
}

OPEXTRACT_ONCE void Loans::lend(py::handle lender)
{
    if (is_kept)
        lend_new(py::reinterpret_borrow<py::object>(lender));
}

OPEXTRACT_ONCE void Loans::lend_new(py::object lender)
{
    all.push_back({argument, std::move(lender)});
}

// pybind11's path takes a str, even when it is told not to convert.
OPEXTRACT_ONCE bool may_suit_caster(py::handle source, bool is_text, bool wraps_object,
                                    const Loading &loading)
{
    PyObject *object = source.ptr();
    bool is_basic = PyFloat_Check(object) || PyUnicode_Check(object) || PyBytes_Check(object);
    if (!loading.loans.life_support)
        loading.loans.life_support = std::make_shared<internals::loader_life_support>();
    // The caster of the user's own holder would take ours for one.
    return (is_text || !is_basic || loading.fit == Fit::Any) && !(wraps_object && owner_of(source));
}

// Numbers

static bool succeeded(bool may_have_failed)
{
    if (!may_have_failed || !PyErr_Occurred())
        return true;
    PyErr_Clear();
    return false;
}

static bool is_numpy_bool(py::handle source)
{
    return !std::strncmp(Py_TYPE(source.ptr())->tp_name, "numpy.bool", std::strlen("numpy.bool"));
}

// Any number is true or false, which would take calls that are meant for other overloads.
OPEXTRACT_ONCE bool load_bool(py::handle source, Value &value, const Loading &loading)
{
    bool is_lenient = loading.is_element && loading.fit == Fit::Any;
    return (PyBool_Check(source.ptr()) || is_numpy_bool(source) ||
            (is_lenient && PyLong_Check(source.ptr()))) &&
           value.hold(PyObject_IsTrue(source.ptr()) > 0);
}

// Much that has __int__ would lose a fraction, so only a C++ class's conversion counts.
static py::object integer_in(py::handle source, Fit fit)
{
    PyObject *integer = nullptr;
    const PyNumberMethods *number = Py_TYPE(source.ptr())->tp_as_number;
    if (fit == Fit::Exact || !number || is_numpy_bool(source))
        return {};
    if (number->nb_index)
        integer = PyNumber_Index(source.ptr());
    else if (fit == Fit::Any && number->nb_int && !number->nb_float && owner_of(source))
        integer = PyNumber_Long(source.ptr());
    succeeded(!integer);
    return py::reinterpret_steal<py::object>(integer);
}

template <class Integer>
static bool read_with(Integer (*read)(PyObject *), py::handle source, Integer &number, Fit fit)
{
    py::object converted;
    if (!PyLong_CheckExact(source.ptr()) && !(source = converted = integer_in(source, fit)))
        return false;
    number = read(source.ptr());
    return succeeded(number == static_cast<Integer>(-1));
}

OPEXTRACT_ONCE bool read_integer(py::handle source, long long &number, Fit fit)
{
    return read_with(PyLong_AsLongLong, source, number, fit);
}

OPEXTRACT_ONCE bool read_integer(py::handle source, unsigned long long &number, Fit fit)
{
    return read_with(PyLong_AsUnsignedLongLong, source, number, fit);
}

// NumPy's complex numbers would lose their imaginary part.
OPEXTRACT_ONCE bool read_real(py::handle source, double &number, Fit fit)
{
    PyObject *object = source.ptr();
    if (PyFloat_Check(object)) {
        number = PyFloat_AS_DOUBLE(object);
        return true;
    }
    if (fit != Fit::Any ||
        (!PyLong_Check(object) && std::strstr(Py_TYPE(object)->tp_name, "complex")))
        return false;
    number = PyFloat_AsDouble(object);
    return succeeded(number == -1);
}

// Text

OPEXTRACT_ONCE bool read_character(py::handle source, Py_UCS4 &code, Fit fit)
{
    PyObject *object = source.ptr();
    if (fit != Fit::Exact && PyUnicode_Check(object) && PyUnicode_GetLength(object) == 1)
        code = PyUnicode_ReadChar(object, 0);
    else if (fit == Fit::Any && PyBytes_Check(object) && PyBytes_GET_SIZE(object) == 1)
        code = static_cast<unsigned char>(*PyBytes_AS_STRING(object));
    else
        return false;
    return true;
}

OPEXTRACT_ONCE const char *read_text(py::handle source, std::size_t &size, const Loading &loading)
{
    PyObject *object = source.ptr();
    bool is_kept = loading.use == Use::Point && loading.loans.is_kept;
    Py_ssize_t length = 0;
    const char *text = nullptr;
    py::object made;
    if (is_kept && PyUnicode_CheckExact(object)) { // so that equal strings are kept once
        Py_INCREF(object);
        PyUnicode_InternInPlace(&object);
        made = checked(object);
    }
    if (PyUnicode_Check(object) && !succeeded(!(text = PyUnicode_AsUTF8AndSize(object, &length))))
        made = checked(PyUnicode_AsEncodedString(object, "utf-8", "surrogateescape"));
    else if (PyByteArray_Check(object))
        made = checked(PyBytes_FromObject(object));
    object = made ? made.ptr() : object;
    if (PyBytes_Check(object)) {
        text = PyBytes_AS_STRING(object);
        length = PyBytes_GET_SIZE(object);
    }
    if (made)
        loading.loans.hold(made);
    if (text && is_kept)
        loading.loans.lend(object);
    size = static_cast<std::size_t>(length);
    return text;
}

static void drop_sources(PyObject *capsule)
{
    Py_XDECREF(static_cast<PyObject *>(PyCapsule_GetContext(capsule)));
}

OPEXTRACT_ONCE py::object cast_capsule(const void *pointer, const char *name, const Origin &origin)
{
    if (!pointer)
        return py::none();
    py::object capsule = checked(PyCapsule_New(const_cast<void *>(pointer), name, drop_sources));
    PyCapsule_SetContext(capsule.ptr(), sources_of(origin).release().ptr());
    return capsule;
}

OPEXTRACT_ONCE py::handle &callable_behind(void *pointer)
{
    static auto *callables = new std::map<void *, py::handle>;
    return (*callables)[pointer];
}

OPEXTRACT_ONCE void *read_capsule(py::handle source, const char *name, const char *changeable,
                                  Loans &loans)
{
    const char *own = PyCapsule_IsValid(source.ptr(), name) ? name : changeable;
    if (!PyCapsule_IsValid(source.ptr(), own))
        return nullptr;
    // The collector can't see through a capsule, so an object that kept its own would never die.
    if (PyCapsule_GetDestructor(source.ptr()) != drop_sources)
        loans.lend(source);
    else
        for (py::handle each :
             py::handle(static_cast<PyObject *>(PyCapsule_GetContext(source.ptr()))))
            if (!each.is_none())
                loans.lend(each);
    return PyCapsule_GetPointer(source.ptr(), own);
}

static const char sentinel_name[] = "const char *";

OPEXTRACT_ONCE bool Converter<const char *>::load(py::handle source, Value &value,
                                                  const Loading &loading)
{
    std::size_t size;
    const char *text = read_text(source, size, loading.as(Use::Point));
    if (text && loading.fit != Fit::Any && std::strlen(text) < size)
        return false; // another overload may take all of it
    if (!text)
        text =
            static_cast<char *>(read_capsule(source, sentinel_name, sentinel_name, loading.loans));
    return (text || (source.is_none() && !loading.is_converting)) && value.hold(text);
}

// No system maps the first page of addresses, nor the last.
OPEXTRACT_ONCE py::object Converter<const char *>::cast(const char *text, const Casting &)
{
    const std::uintptr_t page = 4096;
    if (reinterpret_cast<std::uintptr_t>(text) + page < 2 * page)
        return cast_capsule(text, sentinel_name, Origin());
    return cast_text(text, std::strlen(text));
}

OPEXTRACT_ONCE py::object cast_text(const char *text, std::size_t size)
{
    return checked(PyUnicode_DecodeUTF8(text, static_cast<py::ssize_t>(size), "surrogateescape"));
}

// Containers

// An element may be pointed at, and so has to last through the call.
static py::object snapshot(py::handle items, const Loading &loading)
{
    py::object tuple = checked(PySequence_Tuple(items.ptr()));
    loading.loans.hold(tuple);
    return tuple;
}

OPEXTRACT_ONCE py::object items_of_sequence(py::handle source, PyTypeObject *own_type,
                                            const Loading &loading)
{
    PyObject *object = source.ptr();
    bool fits =
        PyObject_TypeCheck(object, own_type) ||
        (loading.fit != Fit::Exact && PySequence_Check(object) && !PyUnicode_Check(object) &&
         !PyBytes_Check(object) && succeeded(PySequence_Size(object) < 0) &&
         !py::getattr(py::type::handle_of(source), "__iter__", py::bool_()).is_none());
    return fits ? snapshot(source, loading) : py::object();
}

OPEXTRACT_ONCE py::object items_of_set(py::handle source, const Loading &loading)
{
    return PyAnySet_Check(source.ptr()) ? snapshot(source, loading) : py::object();
}

OPEXTRACT_ONCE py::object items_of_map(py::handle source, const Loading &loading)
{
    if (!PyDict_Check(source.ptr()) &&
        !(PyMapping_Check(source.ptr()) && py::hasattr(source, "items")))
        return {};
    return snapshot(checked(PyMapping_Items(source.ptr())), loading);
}

OPEXTRACT_ONCE py::object as_sequence(py::list items, Role role)
{
    return role == Role::Key ? checked(PyList_AsTuple(items.ptr())) : py::object(items);
}

OPEXTRACT_ONCE py::object as_set(py::list items, Role role)
{
    return checked((role == Role::Key ? PyFrozenSet_New : PySet_New)(items.ptr()));
}

OPEXTRACT_ONCE py::object as_map(py::list items, Role role)
{
    return role == Role::Key ? as_sequence(items, role) : py::dict(items);
}

OPEXTRACT_ONCE std::size_t position(py::ssize_t index, std::size_t size)
{
    std::size_t position = static_cast<std::size_t>(index) + (index < 0 ? size : 0);
    if (position >= size)
        throw py::index_error("index out of range");
    return position;
}

} // namespace OPEXTRACT_NAMESPACE
