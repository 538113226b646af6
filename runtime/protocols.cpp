// What Python expects of any object: repr(), hash(), iteration, copy and pickle.

namespace OPEXTRACT_NAMESPACE
{
static const Owner &owner_needed(py::handle self)
{
    const Owner *owner = owner_of(self);
    if (!owner)
        refuse(PyExc_TypeError, self, "is not of a generated class, or has not been constructed");
    return *owner;
}

// repr()

static void add_shown_fields(py::handle self, const ClassInfo &info, py::dict &shown)
{
    for (const ClassInfo::Relative &base : info.bases)
        add_shown_fields(self, *base.info, shown);
    for (const char *name : info.shown_fields)
        shown[name] = py::str("{}={!r}").format(name, self.attr(name));
}

static py::object describe_within(py::handle self)
{
    py::handle type = py::type::handle_of(self);
    py::dict shown;
    bool is_container = !py::getattr(type, "__iter__", py::none()).is_none();
    if (!is_container)
        add_shown_fields(self, *owner_needed(self).info, shown);
    py::object parts = is_container ? py::repr(py::list(py::iter(self)))
                                    : py::str(", ").attr("join")(shown.attr("values")());
    bool has_str = Py_TYPE(self.ptr())->tp_str != PyBaseObject_Type.tp_str;
    if (py::len(parts) && !(has_str && parts.equal(py::str("[]"))))
        return py::str("{}({})").format(type.attr("__qualname__"), parts);
    if (has_str)
        return py::str("<{}: {}>").format(type.attr("__qualname__"), py::str(self));
    return checked(PyBaseObject_Type.tp_repr(self.ptr()));
}

// Error messages and debuggers call this, so it has an answer for an object in any state. A
// part may hold a copy of its whole, which Python doesn't know for a cycle, so depth is limited.
static py::object describe(py::handle self, py::args, py::kwargs)
{
    const int max_depth = 8, max_deep_parts = 1000;
    static thread_local int depth, deep_parts;
    deep_parts = depth ? deep_parts + (depth > 1) : 0;
    if (depth == max_depth || (depth > 1 && deep_parts > max_deep_parts) ||
        Py_ReprEnter(self.ptr()))
        return py::str("...");
    std::unique_ptr<int, void (*)(int *)> at_return(&++depth, [](int *level) { --*level; });
    py::object text;
    try {
        text = describe_within(self);
    } catch (const py::error_already_set &) {
        text = checked(PyBaseObject_Type.tp_repr(self.ptr()));
    }
    Py_ReprLeave(self.ptr());
    return text;
}

// Equal objects must hash alike, so without a hash in C++ they all do. That suits a small set.
static void define_constant_hash(py::handle type)
{
    auto uses = std::make_shared<long>(0);
    define_method(type, "__hash__", [uses](py::handle self, py::args, py::kwargs) -> py::object {
        const long many = 100;
        if (++*uses == many &&
            PyErr_WarnFormat(PyExc_RuntimeWarning, 1,
                             "%s has == and no std::hash, so a set or dict of n takes n * n steps",
                             Py_TYPE(self.ptr())->tp_name))
            throw py::error_already_set();
        return py::int_(0);
    });
}

// With another of its class, or with a Python container.
static py::object compare_items(py::handle type, py::handle self, py::handle other)
{
    if (py::isinstance(other, type))
        return py::bool_(py::list(py::iter(self)).equal(py::list(py::iter(other))));
    for (PyTypeObject *kind :
         {&PyList_Type, &PyTuple_Type, &PySet_Type, &PyFrozenSet_Type, &PyDict_Type})
        if (PyObject_TypeCheck(other.ptr(), kind))
            return py::bool_(other.equal(py::handle((PyObject *)kind)(self)));
    return not_implemented();
}

// copy. A Python subclass keeps its class and its attributes.

static py::object copy(py::handle self, py::handle memo)
{
    const Owner &owner = owner_needed(self);
    const ClassInfo &info = *owner.info;
    if (owner.parts)
        check_usable(self, *owner.parts, Use::Copy);
    if (!info.copy_constructor)
        refuse(PyExc_TypeError, self, "can't be copied safely");
    if (!owner.overriding && info.type_of(owner.object) != *info.type)
        refuse(PyExc_TypeError, self,
               "is of a C++ class that the module lacks, and can't be copied");
    py::object made = checked(internals::make_new_instance(Py_TYPE(self.ptr())));
    call_overload(*info.copy_constructor, {made.ptr(), self.ptr()});
    if (owner.links) // it points where the original does
        for (const Kept *kept : {&owner.links->sources, &owner.links->given})
            for (PyObject *object : kept->objects)
                keep_alive(made, object);
    if (memo)
        memo[checked(PyLong_FromVoidPtr(self.ptr()))] = made;
    py::object attributes = py::getattr(self, "__dict__", py::none());
    if (memo && !attributes.is_none())
        attributes = py::module_::import("copy").attr("deepcopy")(attributes, memo);
    if (!attributes.is_none())
        made.attr("__dict__").attr("update")(attributes);
    return made;
}

// pickle

static void add_stored_fields(py::handle self, const ClassInfo &info, py::dict &fields)
{
    for (const ClassInfo::Relative &base : info.bases)
        add_stored_fields(self, *base.info, fields);
    for (const char *name : info.stored_fields)
        fields[name] = self.attr(name);
}

static void define_state(py::handle type, const ClassInfo &info, bool by_keywords)
{
    define_method(type, "__getstate__",
                  [&info](py::handle self, py::args, py::kwargs) -> py::object {
                      if (owner_needed(self).info != &info)
                          refuse(PyExc_TypeError, self,
                                 "has more state than its fields, and can't be pickled");
                      py::dict fields;
                      add_stored_fields(self, info, fields);
                      return py::make_tuple(fields, py::getattr(self, "__dict__", py::dict()));
                  });
    define_method(type, "__setstate__", [=](py::handle self, py::args values, py::kwargs) {
        py::tuple state(values[0]);
        py::dict fields(state[0]);
        py::object result = type.attr("__init__")(self, **(by_keywords ? fields : py::dict()));
        for (auto field : by_keywords ? py::dict() : fields)
            py::setattr(self, field.first, field.second);
        if (py::len(state[1]))
            self.attr("__dict__").attr("update")(state[1]);
        return result;
    });
}

// Before protocol 2, pickle would construct pybind11's base class, which aborts. What 2 asks for
// can be written in any protocol.
static py::object reduce(py::handle self, py::args, py::kwargs)
{
    py::handle object(reinterpret_cast<PyObject *>(&PyBaseObject_Type));
    py::handle type = py::type::handle_of(self);
    if (!py::hasattr(type, "__setstate__") && type.attr("__reduce__").is(object.attr("__reduce__")))
        refuse(PyExc_TypeError, self, "has more state than its fields, and can't be pickled");
    return object.attr("__reduce_ex__")(self, 2);
}

OPEXTRACT_ONCE void define_protocols(py::handle type, ClassInfo &info, int traits)
{
    if (traits & Listlike)
        define_method(type, "__eq__", [type](py::handle self, py::args other, py::kwargs) {
            return compare_items(type, self, other[0]);
        });
    if (traits & Unhashed)
        define_constant_hash(type);
    if (traits & Indexed)
        define_method(type, "__iter__", [](py::handle self, py::args, py::kwargs) {
            return checked(PySeqIter_New(self.ptr()));
        });
    if (traits & Keyed)
        define(type, "__iter__", py::none());
    if (info.contents && PY_VERSION_HEX < 0x030C0000) // since when Python adds it
        define_method(type, "__buffer__", [](py::handle self, py::args, py::kwargs) {
            return checked(PyMemoryView_FromObject(self.ptr()));
        });
    if (info.exception)
        return;
    if (traits & Described)
        define_method(type, "__repr__", describe);
    if (traits & (Pickled | PickledByKeywords))
        define_state(type, info, traits & PickledByKeywords);
    define_method(type, "__copy__",
                  [](py::handle self, py::args, py::kwargs) { return copy(self, {}); });
    define_method(type, "__deepcopy__",
                  [](py::handle self, py::args memo, py::kwargs) { return copy(self, memo[0]); });
    define_method(type, "__reduce_ex__", reduce);
}

} // namespace OPEXTRACT_NAMESPACE
