// A container field is read as a copy, so a change to the copy has to find its way back. It is a
// subclass of list, set or dict, whose methods assign the field again. One within it refuses
// changes.

namespace OPEXTRACT_NAMESPACE
{
static py::object change_field(py::handle base, const char *method, py::handle self,
                               const py::args &values, const py::kwargs &keywords)
{
    py::object field = py::getattr(self, "_field", py::none());
    if (field.is_none())
        throw py::type_error("this is a copy of a part of a field; assign the part as a whole");
    py::object object = field[py::int_(0)], name = field[py::int_(1)];
    py::object changed = base(object.attr(name));
    py::object result = changed.attr(method)(*values, **keywords);
    py::setattr(object, name, changed);
    base.attr("clear")(self);
    base.attr("__init__")(self, object.attr(name));
    return result.is(changed) ? py::reinterpret_borrow<py::object>(self) : result;
}

static py::handle make_linked_type(PyTypeObject *builtin)
{
    static const char *const changes[] = {"__delitem__",
                                          "__iadd__",
                                          "__iand__",
                                          "__imul__",
                                          "__ior__",
                                          "__isub__",
                                          "__ixor__",
                                          "__setitem__",
                                          "add",
                                          "append",
                                          "clear",
                                          "difference_update",
                                          "discard",
                                          "extend",
                                          "insert",
                                          "intersection_update",
                                          "pop",
                                          "popitem",
                                          "remove",
                                          "reverse",
                                          "setdefault",
                                          "sort",
                                          "symmetric_difference_update",
                                          "update"};
    py::handle base(reinterpret_cast<PyObject *>(builtin));
    py::dict members(py::arg("__slots__") = py::make_tuple("_field"));
    py::object type = py::type::handle_of(base)(builtin->tp_name, py::make_tuple(base), members);
    for (const char *name : changes)
        if (py::hasattr(base, name))
            define_method(type, name, [=](py::handle self, py::args values, py::kwargs keywords) {
                return change_field(base, name, self, values, keywords);
            });
    define_method(type, "__repr__", [=](py::handle self, py::args, py::kwargs) -> py::object {
        return py::repr(base(self));
    });
    define_method(type, "__reduce_ex__", [=](py::handle self, py::args, py::kwargs) -> py::object {
        return py::make_tuple(base, py::make_tuple(base(self)));
    });
    return type.release();
}

static bool is_changeable(py::handle value)
{
    return PyList_CheckExact(value.ptr()) || PyDict_CheckExact(value.ptr()) ||
           Py_TYPE(value.ptr()) == &PySet_Type;
}

static py::object seal(py::handle value)
{
    PyTypeObject *type = Py_TYPE(value.ptr());
    if (type == &PyTuple_Type)
        return py::tuple(py::list(seal(py::list(py::reinterpret_borrow<py::object>(value)))));
    if (!is_changeable(value))
        return py::reinterpret_borrow<py::object>(value);
    if (type == &PyDict_Type)
        for (auto item : py::reinterpret_borrow<py::dict>(value))
            value[item.first] = seal(item.second);
    for (py::ssize_t i = 0; type == &PyList_Type && i < PyList_GET_SIZE(value.ptr()); i++)
        PyList_SetItem(value.ptr(), i, seal(PyList_GET_ITEM(value.ptr(), i)).release().ptr());
    static auto *linked = new std::map<PyTypeObject *, py::handle>;
    py::handle &subclass = (*linked)[type];
    subclass = subclass ? subclass : make_linked_type(type);
    return subclass(value);
}

OPEXTRACT_ONCE py::object link_to_field(py::object value, py::handle object, const char *name)
{
    if (!is_changeable(value))
        return PyTuple_CheckExact(value.ptr()) ? seal(value) : value;
    py::object linked = seal(value);
    linked.attr("_field") = py::make_tuple(object, name);
    return linked;
}

} // namespace OPEXTRACT_NAMESPACE
