// The Python object for a function: its overloads, the choice among them, and its docstring.

namespace OPEXTRACT_NAMESPACE
{
struct Overloads {
    std::vector<const Overload *> all;
    py::handle scope;
    std::string module_name; // for "$"
    bool is_operator;        // it answers NotImplemented to an operand that doesn't fit
};

struct Function {
    PyObject base;
    vectorcallfunc call;
    const Overloads *overloads;
};

static const Overloads &overloads_of(PyObject *function)
{
    return *reinterpret_cast<Function *>(function)->overloads;
}

// Text

static std::string signature_of(const Overload &overload, const Overloads &overloads)
{
    std::string text(overload.doc, std::strcspn(overload.doc, "\n"));
    for (std::size_t at = 0; (at = text.find("$.", at)) != std::string::npos;)
        text.replace(at, 1, overloads.module_name);
    return overload.name + text;
}

static std::string doc_of(const Overloads &overloads)
{
    bool are_several = overloads.all.size() > 1;
    std::string text = are_several ? overloads.all[0]->name : "";
    text += are_several ? "(*args, **kwargs)\nOverloaded function.\n" : "";
    int number = 0;
    for (const Overload *overload : overloads.all) {
        const char *prose = std::strchr(overload->doc, '\n');
        text += are_several ? "\n" + std::to_string(++number) + ". " : "";
        text +=
            signature_of(*overload, overloads) + "\n" + (prose ? prose + std::string("\n") : "");
    }
    return text;
}

// Types, as a repr() may be long, or fail.
[[noreturn]] static void refuse_call(const Overloads &overloads, PyObject *const *values,
                                     std::size_t count, PyObject *keywords)
{
    std::string text = overloads.all[0]->name;
    text += "(): incompatible function arguments. The following argument types are supported:";
    int number = 0;
    for (const Overload *overload : overloads.all)
        text += "\n    " + std::to_string(++number) + ". " + signature_of(*overload, overloads);
    text += "\n\nInvoked with: ";
    std::size_t total =
        count + (keywords ? static_cast<std::size_t>(PyTuple_GET_SIZE(keywords)) : 0);
    for (std::size_t i = 0; i < total; i++) {
        const Owner *owner = owner_of(values[i]);
        text += i ? ", " : "";
        if (i >= count)
            text += std::string(py::str(PyTuple_GET_ITEM(keywords, i - count))) + "=";
        text += std::string(owner && owner->is_const ? "const " : "") + Py_TYPE(values[i])->tp_name;
    }
    throw py::type_error(text);
}

// Calling

// Only a function of pybind11's own runs the translators that the user has registered.
OPEXTRACT_ONCE void restore_error()
{
    static py::handle rethrow = py::cpp_function([]() { throw; }).release();
    Py_XDECREF(PyObject_CallNoArgs(rethrow.ptr()));
}

// A free operator for a base still serves a class that has others of its own.
static py::object try_base_operator(const Overloads &overloads, PyObject *const *values)
{
    py::handle super(reinterpret_cast<PyObject *>(&PySuper_Type));
    py::object inherited = py::getattr(super(overloads.scope, py::handle(values[0])),
                                       overloads.all[0]->name, py::none());
    return is_bound_function(inherited) ? inherited(py::handle(values[1])) : not_implemented();
}

static bool is_about_range(const std::exception &error)
{
    return dynamic_cast<const std::out_of_range *>(&error) ||
           dynamic_cast<const std::overflow_error *>(&error) ||
           dynamic_cast<const std::range_error *>(&error);
}

// An overload refuses by throwing, or by returning false before its out-arguments. Then those
// after it are asked for the number in their own types. If all refuse, its answer stands.
static py::object try_widths(const Overloads &overloads, const Overload *widest,
                             PyObject *const *values, std::size_t count, PyObject *keywords,
                             Fit fit)
{
    py::object refusal;
    std::exception_ptr thrown;
    const std::vector<const Overload *> &all = overloads.all;
    for (auto each = std::find(all.begin(), all.end(), widest); each != all.end(); ++each) {
        if (!((*each)->traits & Option::MayRefuse))
            continue;
        try {
            py::object result = try_overload(**each, values, count, keywords, fit);
            bool is_false = result && PyTuple_Check(result.ptr()) &&
                            PyTuple_GET_ITEM(result.ptr(), 0) == Py_False;
            if (result ? !is_false : *each == widest)
                return result;
            refusal = *each == widest ? result : refusal;
        } catch (const std::exception &error) {
            if (*each == widest && is_about_range(error)) // which a narrower type can't mend
                throw;
            thrown = *each == widest ? std::current_exception() : thrown;
        }
    }
    if (thrown)
        std::rethrow_exception(thrown);
    return refusal;
}

static py::object choose(const Overloads &overloads, PyObject *const *values, std::size_t count,
                         PyObject *keywords)
{
    const ClassInfo *made = overloads.all[0]->info;
    if (made) {
        py::handle type =
            made->exception ? made->exception.ptr() : (PyObject *)made->generated->type;
        if (!count || !PyObject_TypeCheck(values[0], (PyTypeObject *)type.ptr()))
            refuse_call(overloads, values, count, keywords);
        if (!made->exception && slot_of(values[0], made).holder_constructed())
            return py::none();
    }
    for (Fit fit : {Fit::Close, Fit::Any})
        if (fit == Fit::Any || overloads.all.size() > 1)
            for (const Overload *overload : overloads.all)
                if (py::object result =
                        overload->traits & Option::MayRefuse
                            ? try_widths(overloads, overload, values, count, keywords, fit)
                            : try_overload(*overload, values, count, keywords, fit))
                    return result;
    if (!overloads.is_operator || count != 2)
        refuse_call(overloads, values, count, keywords);
    return try_base_operator(overloads, values);
}

static PyObject *call_function(PyObject *self, PyObject *const *values, std::size_t count,
                               PyObject *keywords)
{
    try {
        auto positional = static_cast<std::size_t>(PyVectorcall_NARGS(count));
        return choose(overloads_of(self), values, positional, keywords).release().ptr();
#ifdef __GLIBCXX__
    } catch (abi::__forced_unwind &) { // how a thread ends if it wants the GIL too late
        throw;
#endif
    } catch (py::error_already_set &error) {
        error.restore();
    } catch (...) {
        restore_error();
    }
    return nullptr;
}

// The type

static PyObject *get_name(PyObject *self, void *)
{
    return PyUnicode_FromString(overloads_of(self).all[0]->name);
}

static PyObject *get_qualified_name(PyObject *self, void *)
{
    const Overloads &overloads = overloads_of(self);
    if (!PyType_Check(overloads.scope.ptr()))
        return get_name(self, nullptr);
    return PyUnicode_FromFormat("%U.%s", ((PyHeapTypeObject *)overloads.scope.ptr())->ht_qualname,
                                overloads.all[0]->name);
}

static PyObject *get_module(PyObject *self, void *)
{
    PyObject *scope = overloads_of(self).scope.ptr();
    return PyObject_GetAttrString(scope, PyModule_Check(scope) ? "__name__" : "__module__");
}

static PyObject *get_doc(PyObject *self, void *)
{
    return PyUnicode_FromString(doc_of(overloads_of(self)).c_str());
}

static PyTypeObject *make_function_type()
{
    static PyGetSetDef attributes[] = {
        {"__name__", get_name, nullptr, nullptr, nullptr},
        {"__qualname__", get_qualified_name, nullptr, nullptr, nullptr},
        {"__module__", get_module, nullptr, nullptr, nullptr},
        {"__doc__", get_doc, nullptr, nullptr, nullptr},
        {}};
    // pickle stores a function by its name.
    static PyMethodDef methods[] = {
        {"__reduce__", [](PyObject *self, PyObject *) { return get_qualified_name(self, nullptr); },
         METH_NOARGS, nullptr},
        {}};
    static PyTypeObject type;
    Py_SET_REFCNT(&type, 1);
    type.tp_name = "opextract_function";
    type.tp_basicsize = sizeof(Function);
    type.tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR;
    type.tp_vectorcall_offset = offsetof(Function, call);
    type.tp_call = PyVectorcall_Call;
    type.tp_getset = attributes;
    type.tp_methods = methods;
    type.tp_repr = [](PyObject *self) {
        return PyUnicode_FromFormat("<built-in function %s>", overloads_of(self).all[0]->name);
    };
    type.tp_descr_get = [](PyObject *self, PyObject *object, PyObject *) {
        return object && object != Py_None ? PyMethod_New(self, object) : (Py_INCREF(self), self);
    };
    if (PyType_Ready(&type))
        throw py::error_already_set();
    return &type;
}

static bool is_binary_operator(const Overload &overload)
{
    static const std::set<std::string> others = {"__call__", "__contains__", "__getitem__"};
    return overload.kind == ClassBase::Method && overload.target.count == 2 &&
           !std::strncmp(overload.name, "__", 2) && !others.count(overload.name);
}

OPEXTRACT_ONCE py::object make_function(const std::vector<const Overload *> &overloads,
                                        py::handle scope, const std::string &module_name)
{
    static auto *all = new std::deque<Overloads>;
    PyTypeObject *&type = registry().function_type;
    type = type ? type : make_function_type();
    all->push_back({overloads, scope, module_name, is_binary_operator(*overloads[0])});
    py::object made = checked(PyType_GenericAlloc(type, 0));
    reinterpret_cast<Function *>(made.ptr())->call = call_function;
    reinterpret_cast<Function *>(made.ptr())->overloads = &all->back();
    return made;
}

// Whether it is written in C++: by us, or by the user with pybind11.
OPEXTRACT_ONCE bool is_bound_function(py::handle function)
{
    PyObject *inner = function.ptr();
    if (PyMethod_Check(inner))
        inner = PyMethod_GET_FUNCTION(inner);
    else if (PyInstanceMethod_Check(inner))
        inner = PyInstanceMethod_GET_FUNCTION(inner);
    return Py_TYPE(inner) == registry().function_type || PyCFunction_Check(inner);
}

OPEXTRACT_ONCE py::object bind_function(const Target &target, py::object bound)
{
    static auto *made = new std::map<std::string, py::object>;
    py::object &function = (*made)[std::string(target.pointer, sizeof target.pointer)];
    if (!function)
        function = make_function(
            {make_overload(ClassBase::Method, "function", target, {"(*args)", keep_alive<0, 1>()})},
            reinterpret_cast<PyObject *>(&PyBaseObject_Type), "");
    return checked(PyMethod_New(function.ptr(), bound.ptr()));
}

} // namespace OPEXTRACT_NAMESPACE
