// One call of one overload: loading its arguments, keeping alive what it may store, and running it.

namespace OPEXTRACT_NAMESPACE
{
static py::handle literal_of(const Option &option)
{
    switch (option.literal) {
    case Option::Bool:
        return option.number != 0 ? Py_True : Py_False;
    case Option::Integer:
        return PyLong_FromDouble(option.number);
    case Option::Real:
        return PyFloat_FromDouble(option.number);
    case Option::Ellipsis:
        return Py_Ellipsis;
    default:
        return {};
    }
}

// Like the functions that have them, these are never destroyed.
OPEXTRACT_ONCE Overload *make_overload(ClassBase::Kind kind, const char *name, const Target &target,
                                       Options options)
{
    static auto *all = new std::deque<Overload>;
    all->emplace_back();
    Overload &overload = all->back();
    overload.target = target;
    overload.kind = kind;
    overload.name = name;
    overload.arguments.resize(kind != ClassBase::Static);
    for (const Option &option : options) {
        if (option.kind == Option::Name || option.kind == Option::Field) {
            overload.arguments.emplace_back();
            overload.arguments.back().option = option;
            overload.arguments.back().name = PyUnicode_InternFromString(option.text);
            overload.arguments.back().literal = literal_of(option);
        }
        if (option.kind == Option::KeepAlive)
            overload.keeps.emplace_back(option.keeper, option.kept);
        overload.doc = option.kind == Option::Doc ? option.text : overload.doc;
        overload.deprecation =
            option.kind == Option::Deprecated ? option.text : overload.deprecation;
        overload.traits |= option.kind == Option::Flag ? option.traits : 0;
    }
    overload.arguments.resize(std::max(overload.arguments.size(), target.count));
    for (const auto &keep : overload.keeps)
        if (static_cast<std::size_t>(keep.second) <= target.count) // a getter shares its setter's
            overload.arguments[static_cast<std::size_t>(keep.second) - 1].is_kept = true;
    return &overload;
}

// So many, without allocating if they are few.
template <class T> class Several
{
  public:
    explicit Several(std::size_t count) : more_(count > Few ? new T[count] : nullptr)
    {
    }

    T *get()
    {
        return more_ ? more_.get() : few_;
    }

  private:
    enum {
        Few = 6
    };
    T few_[Few];
    std::unique_ptr<T[]> more_;
};

class Dispatch : public Call
{
  public:
    Dispatch(const Overload &overload, PyObject *const *sources)
        : overload_(overload), sources_(sources), storage_(overload.target.count)
    {
        target_ = &overload.target;
        values = storage_.get();
    }

    ~Dispatch()
    {
        turn_.acquire_gil();
    }

    bool load(Fit fit, bool is_converting)
    {
        for (argument = 0; argument < target_->count; argument++) {
            const Overload::Argument &described = overload_.arguments[argument];
            const Parameter &parameter = target_->parameters[argument];
            py::handle given = sources_[argument], source = given ? given : described.literal;
            bool is_object = argument == 0 && overload_.kind != ClassBase::Static;
            is_kept = described.is_kept;
            callback_lengths = described.option.callback_lengths;
            is_in_place = is_object && (overload_.traits & Option::InPlace);
            if (!source)
                continue;
            Loading loading{*this,
                            is_object ? Fit::Close
                            : given   ? fit
                                      : Fit::Any,
                            parameter.use, false, is_converting && given};
            if (!parameter.load(source, values[argument], loading))
                return false;
            if ((described.option.traits & Option::Exact) && PyLong_Check(source.ptr()) &&
                !py::float_(PyLong_AsDouble(source.ptr())).equal(source))
                return false;
            if (is_kept && parameter.use != Use::Copy)
                make_lasting(values[argument]);
            if ((described.option.traits &
                 (Option::TakesOwnership | Option::Adopted | Option::Destroyed)) &&
                !is_false(described.option.condition))
                settle_ownership(source, described.option.traits);
            if (!callbacks.empty() && !(described.option.traits & Option::Stored))
                callbacks.resize(stored_callbacks_);
            stored_callbacks_ = callbacks.size();
        }
        return true;
    }

    // Each value that has to be produced calls this again, from within.
    void proceed()
    {
        while (next_ < target_->count) {
            Value &value = values[next_];
            const Option &option = overload_.arguments[next_++].option;
            if (value.produce)
                return value.produce(*this, value);
            if (!value.address) {
                argument = next_ - 1;
                return option.run(*this, option.compute);
            }
        }
        run();
    }

    void proceed_with(const void *address)
    {
        Value &value = values[next_ - 1];
        if (value.destroy)
            hold(value.box());
        value.address = const_cast<void *>(address);
        proceed();
    }

    const Origin &finish()
    {
        turn_.acquire_gil();
        origin_.whole = self();
        origin_.is_field = overload_.is_getter;
        origin_.gives_ownership = overload_.traits & Option::GivesOwnership;
        origin_.is_malloced = overload_.traits & Option::Malloced;
        for_each_loan([&](int keeper, const py::object &lender) {
            if (keeper == 0)
                origin_.lenders.push_back(lender);
        });
        // A reference that a free function gives most likely leads into its first argument.
        if (!origin_.whole && !origin_.lenders.empty() &&
            origin_.lenders[0].is(py::handle(sources_[0])))
            origin_.whole = sources_[0];
        return origin_;
    }

    bool makes_subclass(bool is_required);
    void install(void *object, void (*destroy)(void *), Overriding *overriding);

    py::object result;

  private:
    py::handle self() const
    {
        return overload_.kind == ClassBase::Static ? nullptr : sources_[0];
    }

    bool constructs() const
    {
        return overload_.info != nullptr;
    }

    // Of the argument at a position, if that is not 0.
    bool is_false(int position) const
    {
        if (!position)
            return false;
        py::handle given = sources_[position - 1];
        py::handle flag = given ? given : overload_.arguments[position - 1].literal;
        int truth = flag ? PyObject_IsTrue(flag.ptr()) : 1;
        return succeeded(truth < 0) && !truth;
    }

    void settle_ownership(py::handle source, int traits)
    {
        const Owner *owner = owner_of(source);
        if ((traits & Option::Destroyed) && owner && (owner->destroy || owner->native))
            throw py::value_error(
                "this object is destroyed when Python lets go of it, and not by a call");
        if (traits & Option::TakesOwnership ? !source.is_none()
                                            : (traits & Option::Adopted) && owner && owner->destroy)
            give_to_cpp(source, nullptr, self() ? self() : Py_None, *this);
    }

    // A converted value that is passed by reference, and may be stored.
    void make_lasting(Value &value)
    {
        if (value.address == value.storage) {
            Value copy;
            using Bytes = std::array<long double, 1>;
            value.address = std::memcpy(copy.make<Bytes>().data(), value.storage, sizeof(Bytes));
            lend_new(copy.box());
        } else if (value.destroy && !value.produce) {
            lend_new(value.box());
        }
    }

    template <class Action> void for_each_loan(Action action) const
    {
        for (const auto &keep : overload_.keeps)
            for (const Loan &loan : all)
                if (loan.argument + 1 == static_cast<std::size_t>(keep.second))
                    action(keep.first, loan.lender);
    }

    void keep_for_arguments() const
    {
        for_each_loan([&](int keeper, const py::object &lender) {
            if (keeper < 0)
                registry().forever.add(lender);
            else if (keeper > (constructs() ? 1 : 0) && sources_[keeper - 1])
                keep_alive(sources_[keeper - 1], lender);
        });
    }

    void run()
    {
        if (overload_.deprecation &&
            PyErr_WarnEx(PyExc_DeprecationWarning, overload_.deprecation, 1))
            throw py::error_already_set();
        for (const std::shared_ptr<Parts> &parts : changed)
            release_elements(*parts);
        keep_for_arguments();
        if (constructs())
            is_subclass_ = needs_subclass();
        if (!registry().callbacks && !(overload_.traits & Option::ReleasesGil))
            result = target_->invoke(*this);
        else
            run_beside_callbacks();
        for (std::size_t i = target_->count; i < overload_.arguments.size(); i++)
            if (sources_[i])
                py::setattr(self(), overload_.arguments[i].name, sources_[i]);
        if (!result)
            result = py::none();
        else if (overload_.is_getter)
            result = link_to_field(std::move(result), sources_[0], overload_.name);
    }

    void run_beside_callbacks();
    bool needs_subclass();

    const Overload &overload_;
    PyObject *const *sources_; // null for one that is left out
    Turn turn_;
    Several<Value> storage_;
    Origin origin_;
    std::size_t next_ = 0, stored_callbacks_ = 0;
    bool is_subclass_ = false, is_overriding_ = false;
};

inline void Dispatch::run_beside_callbacks()
{
    Owner *owner = constructs() ? nullptr : owner_of(self());
    Bypass &bypass = registry().bypass();
    bypass = {owner ? owner->overriding : nullptr, overload_.name};
    std::unique_ptr<Bypass, void (*)(Bypass *)> at_return(&bypass,
                                                          [](Bypass *ended) { *ended = {}; });
    if (owner)
        store_callbacks(*owner, callbacks);
    if (!overload_.is_getter)
        turn_.release_gil(overload_.traits & Option::ReleasesGil);
    py::object returned = target_->invoke(*this);
    turn_.acquire_gil();
    result = std::move(returned);
    if (std::exception_ptr postponed = registry().postponed) {
        registry().postponed = nullptr;
        std::rethrow_exception(postponed);
    }
}

// Constructors

// Whether a Python class defines a method that one of its generated bases has too. It may not
// define one that C++ would never call.
inline bool Dispatch::needs_subclass()
{
    const ClassInfo &info = *overload_.info;
    PyTypeObject *type = Py_TYPE(self().ptr());
    if (type == info.generated->type || info.exception)
        return false;
    py::handle base(reinterpret_cast<PyObject *>(info.generated->type));
    for (py::handle each : py::reinterpret_borrow<py::tuple>(type->tp_mro)) {
        if (PyObject_IsSubclass(base.ptr(), each.ptr()) > 0)
            continue;
        for (auto member : py::dict(each.attr("__dict__"))) {
            std::string name = py::str(member.first);
            if (is_bound_function(member.second) || !PyCallable_Check(member.second.ptr()))
                continue;
            for (const char *sealed : info.sealed_methods)
                if (name == sealed)
                    throw py::type_error(std::string(type->tp_name) + "." + name +
                                         " can't override the C++ method of that name");
            is_overriding_ |= name != "__init__" &&
                              is_bound_function(py::getattr(base, member.first, py::none()));
        }
    }
    return true;
}

inline bool Dispatch::makes_subclass(bool is_required)
{
    if (is_required && !is_subclass_)
        throw py::type_error("only a Python subclass can call this constructor");
    return is_subclass_ && (is_overriding_ || !overload_.info->has_virtual_base);
}

inline void Dispatch::install(void *object, void (*destroy)(void *), Overriding *overriding)
{
    turn_.acquire_gil();
    const ClassInfo &info = *overload_.info;
    Holder holder = own({object, &info, false});
    Owner &owner = *std::get_deleter<Owner>(holder);
    owner.destroy = info.destroy || info.share || overriding ? destroy : nullptr;
    for_each_loan([&](int keeper, const py::object &lender) {
        if (keeper == 1)
            keep_sources(owner, {lender});
    });
    store_callbacks(owner, callbacks);
    py::object made = py::reinterpret_borrow<py::object>(self());
    if (PyExceptionInstance_Check(made.ptr()))
        made = checked(internals::make_new_instance(info.generated->type));
    if (overriding) {
        overriding->self = made.ptr();
        overriding->owner = &owner;
        owner.overriding = overriding;
        registry().callbacks++;
    }
    opextract::install(slot_of(made, &info), holder);
    if (info.hold || info.share) // C++ can take a share in it unseen
        share_with_cpp(made);
    if (!made.is(self()))
        fill_exception(self(), made, info);
}

OPEXTRACT_ONCE const Origin &Call::finish()
{
    return static_cast<Dispatch *>(this)->finish();
}

OPEXTRACT_ONCE void Call::proceed_with(const void *address)
{
    static_cast<Dispatch *>(this)->proceed_with(address);
}

OPEXTRACT_ONCE bool Call::makes_subclass(bool is_required)
{
    return static_cast<Dispatch *>(this)->makes_subclass(is_required);
}

OPEXTRACT_ONCE void Call::install(void *object, void (*destroy)(void *), Overriding *overriding)
{
    static_cast<Dispatch *>(this)->install(object, destroy, overriding);
}

// Matching values with parameters. `...` stands for no value.

static bool place_keyword(const Overload &overload, PyObject *name, PyObject *value,
                          PyObject **sources)
{
    for (std::size_t i = 0; i < overload.arguments.size(); i++) {
        PyObject *own = overload.arguments[i].name.ptr();
        if (own && (own == name || PyUnicode_Compare(own, name) == 0))
            return !sources[i] && (sources[i] = value);
    }
    return false;
}

static bool place(const Overload &overload, PyObject *const *values, std::size_t count,
                  PyObject *keywords, PyObject **sources)
{
    std::size_t size = overload.arguments.size();
    for (std::size_t i = size; i < count; i++)
        if (values[i] != Py_Ellipsis)
            return false;
    for (std::size_t i = 0; i < size; i++)
        sources[i] = i < count && values[i] != Py_Ellipsis ? values[i] : nullptr;
    for (py::ssize_t i = 0; keywords && i < PyTuple_GET_SIZE(keywords); i++) {
        PyObject *value = values[count + static_cast<std::size_t>(i)];
        if (value != Py_Ellipsis &&
            !place_keyword(overload, PyTuple_GET_ITEM(keywords, i), value, sources))
            return false;
    }
    for (std::size_t i = 0; i < overload.target.count; i++)
        if (!sources[i] && overload.arguments[i].option.literal == Option::None)
            return false;
    return true;
}

// Null if the values don't fit.
OPEXTRACT_ONCE py::object try_overload(const Overload &overload, PyObject *const *values,
                                       std::size_t count, PyObject *keywords, Fit fit,
                                       bool is_converting)
{
    Several<PyObject *> sources(overload.arguments.size());
    if (!place(overload, values, count, keywords, sources.get()))
        return {};
    for (bool is_chosen : {false, true}) {
        Dispatch call(overload, sources.get());
        call.is_chosen = is_chosen;
        if (!call.load(fit, is_converting))
            break;
        if (is_chosen || !call.has_transfer) {
            call.proceed();
            return std::move(call.result);
        }
    }
    return {};
}

OPEXTRACT_ONCE py::object call_overload(const Overload &overload,
                                        std::initializer_list<PyObject *> values)
{
    py::object result = try_overload(overload, values.begin(), values.size(), nullptr, Fit::Any);
    if (!result)
        throw py::type_error("this object is not of the class that the call needs");
    return result;
}

} // namespace OPEXTRACT_NAMESPACE
