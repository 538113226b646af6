// C++ calls Python: through a std::function, or a virtual method that a subclass overrides.

namespace OPEXTRACT_NAMESPACE
{
// A member of the C++ class that stands for each Python subclass.
struct Overriding {
    PyObject *self = nullptr; // null once Python's object is gone
    Owner *owner = nullptr;
    bool is_pinned = false; // `self` is a reference, as C++ shares or owns the object

    Overriding() = default;
    Overriding(const Overriding &) = delete;
    ~Overriding();
};

// A `void *` that a callback is given: memory if it has a length, and else a capsule.
template <class Void> struct Untyped {
    Buffer<Void> memory;
    bool is_opaque;
};

// One call into Python, from any thread. It holds the GIL.
class Reentry : Loans
{
  public:
    explicit Reentry(const Callback &callback);

    // False, and without the GIL, unless the subclass has this method.
    Reentry(const Overriding &overriding, const char *name, bool may_throw = true);

    Reentry(const Reentry &) = delete;
    ~Reentry();

    explicit operator bool() const
    {
        return static_cast<bool>(function_);
    }

    template <class R, class... Values> R call(Values &&...values)
    {
        try {
            const std::initializer_list<py::object> arguments = {
                to_python(std::forward<Values>(values), origin())...};
            run(arguments);
            const py::object *argument = arguments.begin();
            (void)argument, (void)std::initializer_list<int>{
                                (write_back(Tag<Values>(), values, *argument++), 0)...};
            return result(Tag<Plain<R>>(), Tag<R>());
        } catch (...) {
            // Any value will do if the error can't be thrown, as the call from Python then fails.
            using HasStandIn =
                bool_constant<std::is_default_constructible<R>::value || std::is_void<R>::value>;
            if (!HasStandIn::value || !postpone_error())
                throw;
            return stand_in<R>(HasStandIn());
        }
    }

  private:
    void enter();
    void leave();
    const Origin &origin();
    void run(std::initializer_list<py::object> arguments);
    void load_result(Parameter parameter, bool is_reference, const std::type_info &type);
    bool postpone_error();

    // Python was given a copy of a container that it is meant to change.
    template <class T,
              class = enable_if_t<!std::is_const<T>::value &&
                                  std::is_base_of<IsContainer, Converter<Plain<T>>>::value>>
    void write_back(Tag<T &>, T &container, py::handle copy)
    {
        Value changed;
        if (!Converter<T>::load(copy, changed, {*this, Fit::Any, Use::Copy, false, false}))
            throw py::type_error(std::string(py::repr(function_)) +
                                 " made its argument unfit for " + py::type_id<T>());
        container = pass<const T &>(changed);
    }

    template <class T> void write_back(Tag<Buffer<T>>, const Buffer<T> &buffer, py::handle copy)
    {
        copy_back(copy, buffer.span());
    }

    template <class T> void write_back(Tag<Untyped<T>>, const Untyped<T> &given, py::handle copy)
    {
        copy_back(copy, given.memory.span());
    }

    template <class Passed, class T> void write_back(Passed, const T &, py::handle)
    {
    }

    void result(Tag<void>, Tag<void>)
    {
    }

    template <class T, class R> R result(Tag<T>, Tag<R>)
    {
        load_result(parameter<R>(), std::is_reference<R>::value, typeid(T));
        return pass<R>(*result_);
    }

    template <class R> static R stand_in(std::true_type)
    {
        return R();
    }

    template <class R> static R stand_in(std::false_type)
    {
        std::terminate();
    }

    PyGILState_STATE gil_ = PyGILState_UNLOCKED;
    bool is_inside_ = false, may_throw_ = true;
    py::object function_, returned_;
    std::shared_ptr<Links> links_;
    Origin origin_;
    std::unique_ptr<Value> value_;
    const Value *result_ = nullptr;
};

using Override = Reentry;

[[noreturn]] void unimplemented(const char *method);

// For a protected method, which only a subclass may call.
template <class Subclass, class T> Subclass &as_subclass(const T &object)
{
    auto *subclass = dynamic_cast<const Subclass *>(std::addressof(object));
    if (!subclass)
        throw py::type_error("only a Python subclass can call a protected method");
    return const_cast<Subclass &>(*subclass);
}

std::shared_ptr<Callback> make_callback(py::handle function, Loans &loans);
py::object function_of(const Callback &callback);

// Keeps a C++ function, and what it came from, in a Python object.
py::object box_function(Value &function, const Origin &origin);

struct Boxed {
    const void *address;
};

template <> struct Converter<Boxed> {
    static bool load(py::handle box, Value &value, const Loading &)
    {
        return value.hold(Boxed{PyCapsule_GetPointer(PyTuple_GET_ITEM(box.ptr(), 0), nullptr)});
    }
};

// How long the arrays among a callback's arguments are.
struct Lengths {
    const char *products;                        // see Argument::lengths()
    std::initializer_list<py::ssize_t> integers; // each argument's value, or -1

    const char *product_at(std::size_t position) const;

    // Negative if the products don't say.
    py::ssize_t of(std::size_t position) const;

    // A callback within a container has no products, and the next argument counts its buffer.
    py::ssize_t of_buffer(std::size_t position) const;
};

template <class T> enable_if_t<std::is_integral<T>::value, py::ssize_t> integer_in(const T &value)
{
    return static_cast<py::ssize_t>(value);
}

template <class T> enable_if_t<!std::is_integral<T>::value, py::ssize_t> integer_in(const T &)
{
    return -1;
}

// What Python is passed for an argument. The generator lets no pointer to numbers through without
// a length.
template <class T, class = void> struct Relayed {
    static T &&by(T &&value, const Lengths &, std::size_t)
    {
        return std::forward<T>(value);
    }
};

template <class T>
struct Relayed<T *, enable_if_t<std::is_same<T, char>::value ||
                                (std::is_arithmetic<T>::value && !IsCharacter<Plain<T>>::value)>> {
    static Buffer<T> by(T *start, const Lengths &lengths, std::size_t position)
    {
        return {start, size_at(start, lengths.of_buffer(position))};
    }
};

template <class Void> struct Relayed<Void *, enable_if_t<std::is_void<Void>::value>> {
    static Untyped<Void> by(Void *start, const Lengths &lengths, std::size_t position)
    {
        return {{start, size_at(start, lengths.of_buffer(position))},
                *lengths.product_at(position) == '-'};
    }
};

template <> struct Relayed<const char *> {
    static SizedText by(const char *text, const Lengths &lengths, std::size_t position)
    {
        py::ssize_t length = lengths.of(position);
        return length >= 0 ? SizedText(text, length) : SizedText(text);
    }
};

template <> struct Relayed<const wchar_t *> {
    static Buffer<const wchar_t> by(const wchar_t *text, const Lengths &lengths,
                                    std::size_t position)
    {
        py::ssize_t length = lengths.of(position);
        return {text, text && length < 0 ? std::char_traits<wchar_t>::length(text)
                                         : size_at(text, length)};
    }
};

// Overloads often differ only in how many arguments their callbacks take.
enum class Arity {
    Wrong,
    Possible, // by defaults, or *args
    Right,    // or unknown
};

Arity arity_of(py::handle callable, std::size_t count);

template <class R, class... P> struct Converter<std::function<R(P...)>> {
    using Function = std::function<R(P...)>;

    struct Caller {
        std::shared_ptr<Callback> callback;
        const char *lengths;

        R operator()(P... values) const
        {
            return relay({lengths, {opextract::integer_in(values)..., -1}},
                         make_index_sequence<sizeof...(P)>(), std::forward<P>(values)...);
        }

        template <std::size_t... I>
        R relay(const Lengths &measured, index_sequence<I...>, P &&...values) const
        {
            (void)measured;
            return Reentry(*callback).call<R>(
                Relayed<P>::by(std::forward<P>(values), measured, I)...);
        }
    };

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        if (source.is_none() && loading.fit == Fit::Any && !loading.is_converting)
            value.make<Function>();
        else if (PyCallable_Check(source.ptr()) &&
                 (loading.fit == Fit::Any || arity_of(source, sizeof...(P)) != Arity::Wrong))
            value.make<Function>(
                Caller{make_callback(source, loading.loans), loading.loans.callback_lengths});
        return value.address != nullptr;
    }

    static R call(Boxed box, P... values)
    {
        return (*static_cast<const Function *>(box.address))(std::forward<P>(values)...);
    }

    static py::object cast(const Function &function, const Casting &casting)
    {
        if (!function)
            return py::none();
        if (const Caller *caller = function.template target<Caller>())
            return function_of(*caller->callback);
        Value copy;
        copy.make<Function>(function);
        return bind_function(target_of(call), box_function(copy, casting.origin));
    }
};

} // namespace OPEXTRACT_NAMESPACE
