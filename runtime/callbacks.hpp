// std::function: a Python callable for C++ to call, or the other way round.

namespace OPEXTRACT_NAMESPACE
{
template <class Result> struct Returned {
    static Result load(py::handle source, const std::shared_ptr<Kept> &kept)
    {
        Context context;
        Value value = Converter<Result>::load(source, {context, Fit::Any, Use::Copy, true, false});
        if (!value)
            throw py::type_error("a callback returned " + std::string(py::repr(source)) +
                                 " in place of " + py::type_id<Result>());
        context.lend(kept, Risk::Address);
        return take<typename std::remove_cv<Result>::type>(value);
    }

    template <class Function, class... Values>
    static py::object call(const Function &function, Context &context, Values &&...values)
    {
        return to_python(function(std::forward<Values>(values)...), context);
    }
};

template <> struct Returned<void> {
    static void load(py::handle, const std::shared_ptr<Kept> &)
    {
    }

    template <class Function, class... Values>
    static py::object call(const Function &function, Context &, Values &&...values)
    {
        function(std::forward<Values>(values)...);
        return py::none();
    }
};

// The references that a callback is given expire when it returns.
struct CallbackContext : Context {
    CallbackContext()
    {
        expired.reset(new bool(false));
    }
    ~CallbackContext()
    {
        *expired = true;
    }
};

template <class Result, class... Parameters>
struct Converted<std::function<Result(Parameters...)>> {
    using Function = std::function<Result(Parameters...)>;

    struct Callback {
        py::handle function;
        std::shared_ptr<Kept> kept; // the function, and what its results point into

        Result operator()(Parameters... values) const
        {
            py::gil_scoped_acquire lock;
            CallbackContext context;
            py::tuple arguments =
                py::make_tuple(to_python(std::forward<Parameters>(values), context)...);
            py::object result = checked(PyObject_CallObject(function.ptr(), arguments.ptr()));
            for (py::handle argument : arguments)
                if (argument.ref_count() > 1)
                    outlast_callback(argument, context);
            return Returned<Result>::load(result, kept);
        }
    };

    static Value load(py::handle source, const Loading &loading)
    {
        if (source.is_none() && loading.fit == Fit::Any && loading.takes_none())
            return owned(new Function());
        if (!PyCallable_Check(source.ptr()))
            return borrowed(nullptr);
        Callback callback{source, std::shared_ptr<Kept>(new Kept)};
        callback.kept->add(source);
        return owned(new Function(callback));
    }

    template <std::size_t... Index>
    static py::object call(const Function &function, const py::tuple &arguments, Context &context,
                           index_sequence<Index...>)
    {
        if (arguments.size() != sizeof...(Index))
            throw py::type_error("expected " + std::to_string(sizeof...(Index)) + " arguments");
        std::array<Value, sizeof...(Index)> values{{Converter<Plain<Parameters>>::load(
            arguments[Index], {context, Fit::Any, use_of<Parameters>(), false, false})...}};
        for (const Value &value : values)
            if (!value)
                throw py::type_error("the arguments don't fit " + py::type_id<Function>());
        return Returned<Result>::call(function, context, pass<Parameters>(values[Index])...);
    }

    static py::object cast(const Function &function, const Context &context)
    {
        if (!function)
            return py::none();
        if (const Callback *callback = function.template target<Callback>())
            return py::reinterpret_borrow<py::object>(callback->function);
        std::shared_ptr<Kept> sources = context.everything();
        return py::cpp_function([function, sources](const py::args &arguments) {
            Context inner;
            inner.loans.push_back({py::capsule(new Holder(sources), destroy<Holder>), Risk::Value});
            return call(function, arguments, inner, make_index_sequence<sizeof...(Parameters)>());
        });
    }
};

} // namespace OPEXTRACT_NAMESPACE
