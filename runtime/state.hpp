// What the runtime's sources share, and the bindings don't see.

#include <algorithm>
#include <typeindex>

namespace OPEXTRACT_NAMESPACE
{
// Python objects that are kept alive. Any thread may let them go.
struct Kept {
    std::unordered_set<PyObject *> objects;

    Kept() = default;
    Kept(const Kept &) = delete;
    ~Kept()
    {
        clear();
    }

    void add(py::handle object)
    {
        if (object && objects.insert(object.ptr()).second)
            object.inc_ref();
    }

    void clear();
};

// What a C++ object may point at.
struct Links {
    Kept sources; // what it was made from
    Kept given;   // what it was given since, which alone can close a cycle
    std::vector<std::weak_ptr<Callback>> callbacks; // that it stores
    std::deque<Kept> results;                       // the latest that Python gave it by reference
    bool is_in_deleter = false;                     // of the library's shared pointer
};

// What an object shares with the references into it.
struct Parts {
    const char *end = nullptr;    // what became of it, once it may no longer be used
    bool is_moved = false;        // into C++
    bool is_borrowed = false;     // it will end, so C++ can't share it
    std::shared_ptr<Links> links; // of the object that they are all part of; null if unknown
    std::unordered_set<PyObject *> elements; // references to what it keeps outside its own bytes
    int exports = 0;                         // buffers over its memory
};

struct Callback {
    py::handle function;
    std::shared_ptr<Links> links{new Links}; // which keep the function

    // If an object stores it, the collector takes that object for the only way to the function. A
    // copy that C++ has elsewhere learns from this weak reference that the function is gone.
    py::handle token, weak_token;

    ~Callback();
};

// The call of a bound method that is on its way to the C++ method itself, as `super().run()` is.
struct Bypass {
    const Overriding *overriding;
    const char *name;
};

// Modules that share classes share this too. The GIL guards it.
struct Registry {
    std::unordered_map<std::type_index, ClassInfo> classes;
    std::vector<const ClassInfo *> thrown; // bases first
    traverseproc traverse = nullptr;       // which marks a generated class
    PyTypeObject *function_type = nullptr;
    Kept forever;

    // See threads.cpp.
    int callbacks = 0, reentries = 0, calls_away = 0;
    PyThread_type_lock gate = PyThread_allocate_lock();
    unsigned long gate_keeper = 0;
    std::exception_ptr postponed;
    Bypass &(*bypass)() = []() -> Bypass & {
        static thread_local Bypass own;
        return own;
    };
};

// The number goes up with any change to the layout of what it leads to, as a process may have
// modules from several releases.
inline Registry &registry()
{
    static Registry &shared = py::get_or_create_shared_data<Registry>("opextract_4");
    return shared;
}

struct Overload {
    struct Argument {
        Option option{nullptr};
        py::handle name, literal; // each may be null
        bool is_kept = false;
    };

    Target target;
    ClassBase::Kind kind;
    const char *name, *doc = "", *deprecation = nullptr;
    const ClassInfo *info = nullptr; // of a constructor's class
    std::vector<Argument> arguments; // the object first, and a constructor's fields last
    std::vector<std::pair<int, int>> keeps;
    int traits = 0;
    bool is_getter = false;
};

// A call's turn to run C++; see threads.cpp.
class Turn
{
  public:
    Turn()
    {
        take();
    }
    Turn(const Turn &) = delete;
    ~Turn()
    {
        acquire_gil();
        open_gate();
    }

    inline void release_gil(bool is_asked_for);
    inline void acquire_gil();

  private:
    inline void take();
    inline void open_gate();

    PyThreadState *thread_ = nullptr;
    bool is_taken_ = false, has_gate_ = false;
};

class Gil
{
  public:
    Gil() = default;
    Gil(const Gil &) = delete;
    ~Gil()
    {
        PyGILState_Release(state_);
    }

  private:
    PyGILState_STATE state_ = PyGILState_Ensure();
};

using Slot = internals::value_and_holder;

// instances.cpp
Owner *owner_of(py::handle object, const ClassInfo *as = nullptr);
const Holder *holder_of(py::handle object);
void *upcast(void *object, const ClassInfo &from, const ClassInfo &to);
Slot slot_of(py::handle object, const ClassInfo *info = nullptr);
Holder own(const Object &object);
Holder holder_without_object(const Object &object);
void install(Slot slot, const Holder &holder);
void uninstall(Slot &slot);
void install_for_pybind11(internals::instance *instance, const void *holder);
void forget_bases(py::handle object, bool stays_known);

// lifetimes.cpp
Links &links_of(Owner &owner);
const std::shared_ptr<Parts> &parts_of(Owner &owner);
void keep_alive(py::handle keeper, py::handle lender);
void keep_sources(Owner &owner, const std::vector<py::object> &lenders);
void make_collectable(PyHeapTypeObject *type);

// threads.cpp
void store_callbacks(Owner &owner, const std::vector<std::weak_ptr<Callback>> &callbacks);

// references.cpp
void release_elements(Parts &parts);
void detach(py::handle reference, bool is_const);

// dispatch.cpp
Overload *make_overload(ClassBase::Kind, const char *name, const Target &, Options);
py::object try_overload(const Overload &, PyObject *const *values, std::size_t count,
                        PyObject *keywords, Fit fit, bool is_converting = false);
py::object call_overload(const Overload &, std::initializer_list<PyObject *> values);

// functions.cpp
py::object make_function(const std::vector<const Overload *> &, py::handle scope,
                         const std::string &module_name);
bool is_bound_function(py::handle function);
void restore_error();

// exceptions.cpp
py::handle object_in(py::handle object);
py::object as_python_sees(py::object object, const ClassInfo &info);
void fill_exception(py::handle exception, py::handle object, const ClassInfo &info);
py::object make_exception_class(py::handle scope, const char *name, const char *doc,
                                PyObject *standard_base, ClassInfo &info);

// The rest give a class its Python protocols.
py::object link_to_field(py::object value, py::handle object, const char *name);
void export_buffers(PyHeapTypeObject *type);
void define_protocols(py::handle type, ClassInfo &info, int traits);
void define_enum_protocols(py::handle type, int traits);

// Sets a class's attribute, even if a base has a static field of the name.
inline void define(py::handle scope, const char *name, py::handle value)
{
    if (PyModule_Check(scope.ptr()))
        py::setattr(scope, name, value);
    else if (PyType_Type.tp_setattro(scope.ptr(), py::str(name).ptr(), value.ptr()))
        throw py::error_already_set();
}

// For a method of the runtime's own. pybind11 would take one called __setstate__ for a constructor.
inline void define_method(py::handle type, const char *name,
                          std::function<py::object(py::handle self, py::args, py::kwargs)> body)
{
    const char *shown = std::strcmp(name, "__setstate__") ? name : "set_state";
    define(type, name, py::cpp_function(std::move(body), py::name(shown), py::is_method(type)));
}

inline py::object not_implemented()
{
    return py::reinterpret_borrow<py::object>(Py_NotImplemented);
}

} // namespace OPEXTRACT_NAMESPACE
