// A Python exception can't be one of pybind11's objects, so it holds one, and stands in for it.

namespace OPEXTRACT_NAMESPACE
{
static const char *const held_object = "_cpp_object";

// Null for an exception that has none.
OPEXTRACT_ONCE py::handle object_in(py::handle object)
{
    if (!PyExceptionInstance_Check(object.ptr()))
        return object;
    PyObject *attributes = reinterpret_cast<PyBaseExceptionObject *>(object.ptr())->dict;
    return attributes ? PyDict_GetItemString(attributes, held_object) : nullptr;
}

OPEXTRACT_ONCE void fill_exception(py::handle exception, py::handle object, const ClassInfo &info)
{
    exception.attr(held_object) = object;
    exception.attr("args") = py::make_tuple(call_overload(*info.message, {object.ptr()}));
}

OPEXTRACT_ONCE py::object as_python_sees(py::object object, const ClassInfo &info)
{
    if (!info.exception)
        return object;
    py::object exception = info.exception.attr("__new__")(info.exception);
    fill_exception(exception, object, info);
    return exception;
}

// Python refers to the thrown object itself, which need not be copyable.
static void translate(std::exception_ptr thrown)
{
    const std::vector<const ClassInfo *> &classes = registry().thrown;
    for (auto info = classes.rbegin(); info != classes.rend(); ++info)
        if (void *address = (*info)->from_thrown(thrown)) {
            Holder holder(std::make_shared<std::exception_ptr>(thrown), address);
            py::object exception = share({address, *info, false}, holder, {});
            return PyErr_SetObject((*info)->exception.ptr(), exception.ptr());
        }
    std::rethrow_exception(thrown);
}

OPEXTRACT_ONCE py::object make_exception_class(py::handle scope, const char *name, const char *doc,
                                               PyObject *standard_base, ClassInfo &info)
{
    py::list bases;
    bool has_standard_base = false;
    for (const ClassInfo::Relative &base : info.bases)
        if (base.info->exception) {
            bases.append(base.info->exception);
            has_standard_base |= PyObject_IsSubclass(base.info->exception.ptr(), standard_base) > 0;
        }
    if (!has_standard_base)
        bases.append(standard_base);
    py::handle held(reinterpret_cast<PyObject *>(info.generated->type));
    py::dict members(py::arg("__module__") = held.attr("__module__"),
                     py::arg("__qualname__") = held.attr("__qualname__"), py::arg("__doc__") = doc);
    py::object type = py::handle((PyObject *)&PyType_Type)(name, py::tuple(bases), members);
    held.inc_ref();
    define(scope, name, type);
    // The message is all that can cross to another process.
    define_method(type, "__reduce__", [](py::handle self, py::args, py::kwargs) -> py::object {
        py::handle own = py::type::handle_of(self);
        return py::make_tuple(py::module_::import("copyreg").attr("__newobj__"),
                              py::make_tuple(own) + self.attr("args"));
    });
    info.exception = type.inc_ref();
    if (registry().thrown.empty())
        py::register_exception_translator(translate);
    registry().thrown.push_back(&info);
    return type;
}

} // namespace OPEXTRACT_NAMESPACE
