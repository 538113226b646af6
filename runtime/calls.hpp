// Calls: each constructor, method and accessor is an Overload, which is plain data and a body.
//
// A default is never turned into a Python object. Python's default is `...`, which tells the body
// to evaluate the C++ one: on each call as C++ does, and whether its type is bound or not.

namespace OPEXTRACT_NAMESPACE
{
struct Parameter {
    const char *name;
    const char *annotation;   // as signatures show it, with "$" for the module
    const char *default_text; // null if it is required
    Value (*load)(py::handle, const Loading &);
    Use use;
};

template <class T>
Parameter parameter(const char *name, const char *annotation, const char *default_text = nullptr)
{
    return {name, annotation, default_text, Converter<Plain<Passed<T>>>::load, use_of<T>()};
}

// One that the body takes as the Python object that it is.
inline Parameter untyped(const char *name, const char *annotation,
                         const char *default_text = nullptr)
{
    return {name, annotation, default_text,
            [](py::handle source, const Loading &) { return borrowed(source.ptr()); }, Use::Copy};
}

// One that Python can't pass, so that it always gets its default.
inline Parameter fixed(const char *name, const char *default_text)
{
    return {name, "ellipsis", default_text,
            [](py::handle, const Loading &) { return borrowed(nullptr); }, Use::Copy};
}

// Converts a value as passing it would.
template <class T> Passed<T> as(Passed<T> value)
{
    return std::forward<Passed<T>>(value);
}

// What a field of type T is assigned from.
template <class T> struct Source {
    using Type = T;
};
template <class T, std::size_t Size> struct Source<T[Size]> {
    using Type = std::array<T, Size>;
};
template <std::size_t Size> struct Source<char[Size]> {
    using Type = std::string;
};
template <class T> using Assigned = typename Source<Plain<T>>::Type;

template <class T, class U>
auto assign(T &target, U &&value, Choice<1>) -> decltype(void(target = std::forward<U>(value)))
{
    target = std::forward<U>(value);
}

template <class T, std::size_t Size>
auto assign(T (&target)[Size], std::array<T, Size> value, Choice<1>)
    -> decltype(void(target[0] = std::move(value[0])))
{
    std::move(value.begin(), value.end(), target);
}

template <std::size_t Size> void assign(char (&target)[Size], std::string text, Choice<1>)
{
    if (text.size() >= Size)
        throw py::value_error("there is room for " + std::to_string(Size - 1) + " bytes");
    std::fill(std::copy(text.begin(), text.end(), target), target + Size, '\0');
}

template <class T, class U> void assign(T &, U &&, Choice<0>)
{
    raise(PyExc_AttributeError, py::type_id<T>() + " can't be assigned to");
}

template <class T, class U> void assign(T &target, U &&value)
{
    assign(target, std::forward<U>(value), Choice<1>());
}

enum Kind {
    Constructor,
    ImplicitConstructor, // it also converts its first argument
    Method,
    MethodWithConstTwin, // which gets the calls on a const object
    Accessor,            // the same, but it only finds a part, and changes nothing
    Assignment,          // of a scalar or an item, which moves nothing else
    ConstMethod,
    StaticMethod,
};

class Call;

struct Overload {
    Kind kind;
    const char *name;
    std::vector<Parameter> parameters;
    const char *result; // its annotation
    py::object (*body)(Call &);
    const char *doc, *deprecation; // each may be null
    const std::type_info *type;    // of the class

    bool constructs() const
    {
        return kind == Constructor || kind == ImplicitConstructor;
    }
};

class Call
{
  public:
    // `slot` is where a constructor puts its object.
    Call(const Overload &overload, py::handle self, Slot *slot) : overload_(overload), slot_(slot)
    {
        context_.self = self;
        context_.is_factory = overload.kind == StaticMethod;
    }

    bool load_self()
    {
        if (overload_.constructs() || overload_.kind == StaticMethod)
            return true;
        self_ = address_in(context_.self, *overload_.type);
        bool has_twin = overload_.kind == MethodWithConstTwin || overload_.kind == Accessor;
        return self_ && !(has_twin && is_const(context_.self));
    }

    bool load_next(py::handle source, Fit fit, bool is_converting)
    {
        const Parameter &parameter = overload_.parameters[values_.size()];
        bool is_left_out = parameter.default_text && source.ptr() == Py_Ellipsis;
        Value value =
            is_left_out
                ? borrowed(nullptr)
                : parameter.load(source, {context_, fit, parameter.use, false, is_converting});
        if (!value && (!is_left_out || is_converting))
            return false;
        if (parameter.use != Use::Copy && value.get_deleter() != leave)
            context_.loans.push_back({box(value), Risk::Value});
        values_.push_back(std::move(value));
        sources_.push_back(source);
        return true;
    }

    py::object run()
    {
        if (overload_.deprecation &&
            PyErr_WarnEx(PyExc_DeprecationWarning, overload_.deprecation, 1))
            throw py::error_already_set();
        if (overload_.kind == Method || overload_.kind == MethodWithConstTwin ||
            overload_.kind == Assignment)
            prepare_change();
        for (std::size_t i = 0; i < values_.size(); i++)
            if (overload_.parameters[i].use == Use::Change)
                release_elements(sources_[i]);
        return overload_.body(*this);
    }

    // What follows is for the bodies.

    template <class T> T &self() const
    {
        return *static_cast<T *>(self_);
    }

    bool has(std::size_t index) const
    {
        return values_[index] != nullptr;
    }

    template <class T, class Bare = Plain<Passed<T>>>
    using IsMoved = bool_constant<use_of<T>() == Use::Copy && IsWrapped<Bare>::value &&
                                  !internals::is_copy_constructible<Bare>::value>;

    template <class T>
    auto get(std::size_t index) const
        -> enable_if_t<!IsMoved<T>::value, decltype(pass<Passed<T>>(std::declval<Value>()))>
    {
        return pass<Passed<T>>(values_[index]);
    }

    template <class T> enable_if_t<IsMoved<T>::value, Plain<T> &&> get(std::size_t index) const
    {
        return move<T>(index);
    }

    // For an object that can't be copied. Python may not use what is left of it.
    template <class T> Plain<T> &&move(std::size_t index) const
    {
        Owner *owner = owner_of(sources_[index]);
        if (owner && address_in(sources_[index], typeid(T))) {
            if (owner->is_reference)
                throw py::type_error("a part of another object can't be moved into C++");
            owner->is_moved = true;
        }
        return std::move(*static_cast<Plain<T> *>(values_[index].get()));
    }

    // The first argument as a position among so many. Negative ones count from the end.
    template <class Size> std::size_t position(Size count) const
    {
        auto size = static_cast<std::size_t>(count);
        py::ssize_t given = get<py::ssize_t>(0);
        std::size_t position = static_cast<std::size_t>(given) + (given < 0 ? size : 0);
        if (position >= size)
            throw py::index_error("index out of range");
        return position;
    }

    // Whether Python has left out an argument whose default only the class itself can name.
    bool ends_at(std::size_t index) const
    {
        for (std::size_t later = index + 1; later < values_.size() && !has(index); later++)
            if (has(later))
                throw py::type_error("'" + std::string(overload_.parameters[index].name) +
                                     "' must be given along with any argument after it");
        return !has(index);
    }

    py::object construct(void *object)
    {
        const ClassInfo &info = info_of(*overload_.type);
        Holder holder = info.own(object);
        context_.lend_to(*std::get_deleter<Owner>(holder), info);
        install(*slot_, object, holder);
        return py::none();
    }

    // The same, and then each argument that was given goes to the attribute of its name.
    py::object construct_and_set(void *object)
    {
        construct(object);
        for (std::size_t i = 0; i < values_.size(); i++)
            if (has(i))
                py::setattr(context_.self, overload_.parameters[i].name, sources_[i]);
        return py::none();
    }

    template <class T> py::object result(T &&value)
    {
        return to_python(std::forward<T>(value), context_);
    }

    // For a class that is returned by value, and need not be movable.
    template <class T> py::object new_result(T *object)
    {
        return give_new(object, context_, bool_constant<IsWrapped<T>::value>());
    }

    // The getter of a field. A part of a const object is const too.
    template <class T> py::object part(T &field)
    {
        return is_const(context_.self) ? result<const T &>(field) : result(field);
    }

    py::object self_result() const
    {
        return py::reinterpret_borrow<py::object>(context_.self);
    }

    // The elements are converted at once, since changing the range would spoil its iterators.
    template <class Range> py::object iterate(Range &range) const
    {
        return py::iter(cast_items<Plain<decltype(*range.begin())>>(range, context_));
    }

    py::object iterate_by_index() const
    {
        return checked(PySeqIter_New(context_.self.ptr()));
    }

    // With another of its class, or with a Python container.
    py::object compare_items() const
    {
        py::handle other = sources_[0];
        if (PyObject_TypeCheck(other.ptr(), internals::get_type_info(*overload_.type)->type))
            return py::bool_(py::list(self_result()).equal(py::list(py::iter(other))));
        if (PyList_CheckExact(other.ptr()) || PyTuple_CheckExact(other.ptr()) ||
            PyAnySet_CheckExact(other.ptr()) || PyDict_CheckExact(other.ptr()))
            return py::bool_(other.equal(py::type::handle_of(other)(context_.self)));
        return py::reinterpret_borrow<py::object>(Py_NotImplemented);
    }

    // A static function that returns nothing has nowhere to put an address but a global.
    py::object no_result() const
    {
        if (overload_.kind == StaticMethod)
            context_.lend(kept_forever(), Risk::Address);
        return py::none();
    }

  private:
    void prepare_change() const
    {
        const Owner *owner = owner_of(context_.self);
        if (is_const(context_.self))
            throw py::type_error(std::string("'") + overload_.name + "' would change a const " +
                                 Py_TYPE(context_.self.ptr())->tp_name);
        if (owner) {
            if (overload_.kind != Assignment)
                release_elements(context_.self);
            const BoundType *type = internals::get_type_info(Py_TYPE(context_.self.ptr()));
            return context_.lend_to(*owner, info_of(*type->cpptype));
        }
        for (const Loan &loan : context_.loans)
            internals::keep_alive_impl(context_.self, loan.object);
    }

    const Overload &overload_;
    Slot *slot_;
    void *self_ = nullptr;
    Context context_;
    std::vector<Value> values_;
    std::vector<py::handle> sources_;
};

inline py::object try_conversion(py::handle source, const Overload &overload, Fit fit)
{
    if (!overload.constructs()) { // a conversion operator
        Call call(overload, source, nullptr);
        return call.load_self() ? call.run() : py::object();
    }
    py::object made =
        checked(internals::make_new_instance(internals::get_type_info(*overload.type)->type));
    Slot slot = slot_of(made);
    Call call(overload, made, &slot);
    if (!call.load_next(source, fit, true))
        return {};
    for (std::size_t i = 1; i < overload.parameters.size(); i++)
        call.load_next(Py_Ellipsis, fit, false);
    call.run();
    return made;
}

inline py::object convert_implicitly(py::handle source, const ClassInfo &info)
{
    // A list may hold itself, and a class may be made from a list of its own kind.
    if (Py_EnterRecursiveCall(" while converting to a C++ class"))
        throw py::error_already_set();
    struct Leave {
        ~Leave()
        {
            Py_LeaveRecursiveCall();
        }
    } at_return;
    for (Fit fit : {Fit::Close, Fit::Any})
        for (const Overload *overload : info.conversions)
            if (py::object made = try_conversion(source, *overload, fit))
                return made;
    return {};
}

} // namespace OPEXTRACT_NAMESPACE
