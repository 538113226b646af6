// Threads, and calls from C++ into Python.
//
// A C++ function may wait for a thread that calls Python, and no declaration says so. So for as
// long as C++ has any Python to call, each call lets go of the GIL. A gate then does the GIL's
// other job, and lets only one Python thread into the library at a time. It stands open while a
// callback runs, when the GIL would have changed hands too.

namespace OPEXTRACT_NAMESPACE
{
inline void Turn::take()
{
    Registry &shared = registry();
    if (!shared.callbacks || is_taken_)
        return;
    is_taken_ = true;
    has_gate_ = PyThread_acquire_lock(shared.gate, NOWAIT_LOCK);
    while (!has_gate_ && !shared.reentries && shared.gate_keeper != PyThread_get_thread_ident()) {
        const int microseconds = 1000;
        PyThreadState *thread = PyEval_SaveThread();
        has_gate_ = PyThread_acquire_lock_timed(shared.gate, microseconds, 0) == PY_LOCK_ACQUIRED;
        PyEval_RestoreThread(thread);
    }
    if (has_gate_)
        shared.gate_keeper = PyThread_get_thread_ident();
}

inline void Turn::open_gate()
{
    if (has_gate_) {
        registry().gate_keeper = 0;
        PyThread_release_lock(registry().gate);
    }
    has_gate_ = false;
}

inline void Turn::release_gil(bool is_asked_for)
{
    if (is_asked_for)
        open_gate();
    else if (registry().callbacks)
        take();
    else
        return;
    registry().calls_away++;
    thread_ = PyEval_SaveThread();
}

inline void Turn::acquire_gil()
{
    if (!thread_)
        return;
    PyThreadState *thread = thread_;
    thread_ = nullptr;
    PyEval_RestoreThread(thread);
    registry().calls_away--;
}

// Callbacks

OPEXTRACT_ONCE std::shared_ptr<Callback> make_callback(py::handle function, Loans &loans)
{
    auto callback = std::make_shared<Callback>();
    callback->function = function;
    callback->links->sources.add(function);
    registry().callbacks++;
    loans.callbacks.push_back(callback);
    return callback;
}

OPEXTRACT_ONCE Arity arity_of(py::handle callable, std::size_t count)
{
    bool is_method = PyMethod_Check(callable.ptr());
    PyObject *function = is_method ? PyMethod_GET_FUNCTION(callable.ptr()) : callable.ptr();
    if (!PyFunction_Check(function))
        return Arity::Right;
    py::handle code = PyFunction_GET_CODE(function), defaults = PyFunction_GET_DEFAULTS(function);
    std::size_t given = count + is_method, named = code.attr("co_argcount").cast<std::size_t>();
    bool is_possible = given > named ? (code.attr("co_flags").cast<int>() & CO_VARARGS) != 0
                                     : given + (defaults ? py::len(defaults) : 0) >= named;
    return given == named ? Arity::Right : is_possible ? Arity::Possible : Arity::Wrong;
}

OPEXTRACT_ONCE Callback::~Callback()
{
    if (!Py_IsInitialized())
        return;
    Gil gil;
    registry().callbacks--;
    weak_token.dec_ref();
}

OPEXTRACT_ONCE void store_callbacks(Owner &owner,
                                    const std::vector<std::weak_ptr<Callback>> &callbacks)
{
    for (const std::weak_ptr<Callback> &each : callbacks) {
        std::shared_ptr<Callback> callback = owner.is_reference ? nullptr : each.lock();
        if (!callback)
            continue;
        py::set token;
        callback->token = token;
        callback->weak_token = checked(PyWeakref_NewRef(token.ptr(), nullptr)).release();
        callback->links->sources.add(token);
        std::vector<std::weak_ptr<Callback>> &stored = links_of(owner).callbacks;
        if (stored.size() == stored.capacity())
            stored.erase(std::remove_if(stored.begin(), stored.end(),
                                        std::mem_fn(&std::weak_ptr<Callback>::expired)),
                         stored.end());
        stored.push_back(callback);
    }
}

// None if it has been collected.
OPEXTRACT_ONCE py::object function_of(const Callback &callback)
{
    bool is_gone = callback.weak_token && callback.weak_token().is_none();
    return py::reinterpret_borrow<py::object>(is_gone ? Py_None : callback.function);
}

OPEXTRACT_ONCE py::object box_function(Value &function, const Origin &origin)
{
    py::list parts;
    parts.append(function.box());
    parts.append(origin.whole ? origin.whole : Py_None);
    for (const py::object &lender : origin.lenders)
        parts.append(lender);
    return py::tuple(parts);
}

OPEXTRACT_ONCE Overriding::~Overriding()
{
    if (!owner || !Py_IsInitialized())
        return;
    Gil gil;
    registry().callbacks--;
    if (!self)
        return;
    owner->overriding = nullptr;
    parts_of(*owner)->end = "has been deleted by C++";
    if (is_pinned)
        Py_DECREF(self);
}

OPEXTRACT_ONCE void unimplemented(const char *method)
{
    throw py::type_error(std::string(method) + " is pure, and the subclass does not define it");
}

// Calling Python

OPEXTRACT_ONCE void Reentry::enter()
{
    if (!Py_IsInitialized())
        return;
    may_throw_ &= PyGILState_GetThisThreadState() != nullptr; // or nothing may be there to catch it
    gil_ = PyGILState_Ensure();
    is_inside_ = true;
    registry().reentries++;
}

OPEXTRACT_ONCE void Reentry::leave()
{
    if (!is_inside_)
        return;
    if (origin_.lease)
        origin_.lease->end = "was lent only for the length of a callback";
    value_.reset();
    function_ = returned_ = py::object();
    links_.reset();
    static_cast<Loans &>(*this) = Loans();
    registry().reentries--;
    is_inside_ = false;
    PyGILState_Release(gil_);
}

OPEXTRACT_ONCE Reentry::Reentry(const Callback &callback) : links_(callback.links)
{
    enter();
    if (is_inside_)
        function_ = function_of(callback);
}

OPEXTRACT_ONCE Reentry::Reentry(const Overriding &overriding, const char *name, bool may_throw)
    : may_throw_(may_throw)
{
    enter();
    Bypass &bypass = registry().bypass();
    if (bypass.overriding == &overriding && !std::strcmp(bypass.name, name)) {
        bypass = {};
    } else if (is_inside_ && overriding.self) {
        py::object method = py::getattr(overriding.self, name, py::none());
        if (!method.is_none() && !is_bound_function(method))
            function_ = method;
        links_of(*overriding.owner);
        links_ = overriding.owner->links;
    }
    if (!function_)
        leave();
}

OPEXTRACT_ONCE Reentry::~Reentry()
{
    leave();
}

OPEXTRACT_ONCE const Origin &Reentry::origin()
{
    if (!origin_.lease) {
        origin_.lease = std::make_shared<Parts>();
        origin_.lease->is_borrowed = true;
    }
    return origin_;
}

// A plain value that Python has kept becomes a copy.
OPEXTRACT_ONCE void Reentry::run(std::initializer_list<py::object> arguments)
{
    std::vector<PyObject *> values;
    std::vector<py::object> views; // which Python may release, while ours are still to be read
    for (const py::object &argument : arguments) {
        bool is_view = PyMemoryView_Check(argument.ptr());
        if (is_view)
            views.push_back(checked(PyMemoryView_FromObject(argument.ptr())));
        values.push_back(is_view ? views.back().ptr() : argument.ptr());
    }
    PyObject *returned =
        PyObject_Vectorcall(function_.ptr(), values.data(), values.size(), nullptr);
    {
        py::error_scope keep_error;
        for (const py::object &argument : arguments) {
            const Owner *owner = argument.ref_count() > 1 ? owner_of(argument) : nullptr;
            if (owner && owner->parts == origin_.lease && owner->info->copy &&
                !owner->info->borrows)
                detach(object_in(argument), false);
        }
    }
    returned_ = checked(returned);
}

// C++ may hold a pointer for good. It soon lets go of a reference, so only the latest are kept.
OPEXTRACT_ONCE void Reentry::load_result(Parameter parameter, bool is_reference,
                                         const std::type_info &type)
{
    const std::size_t references_kept = 64;
    value_.reset(new Value);
    is_kept = is_chosen = true;
    if (!parameter.load(returned_, *value_, {*this, Fit::Any, parameter.use, true, false}))
        throw py::type_error(std::string(py::repr(function_)) + " returned " +
                             Py_TYPE(returned_.ptr())->tp_name + " in place of " +
                             internals::name_of(type));
    Kept *kept = &links_->given;
    if (is_reference) {
        lend_new(py::capsule(value_.get(), destroy<Value>));
        if (links_->results.size() == references_kept)
            links_->results.pop_front();
        links_->results.emplace_back();
        kept = &links_->results.back();
    }
    result_ = is_reference ? value_.release() : value_.get();
    for (const Loan &loan : all)
        if (loan.argument == argument)
            kept->add(loan.lender);
}

// The call from Python that is waiting raises it instead. If there is none, it is only printed.
OPEXTRACT_ONCE bool Reentry::postpone_error()
{
    if (may_throw_)
        return false;
    if (!registry().calls_away) {
        restore_error();
        PyErr_WriteUnraisable(function_.ptr());
    } else if (!registry().postponed) {
        registry().postponed = std::current_exception();
    }
    return true;
}

} // namespace OPEXTRACT_NAMESPACE
