// Calls: what a `.def` says about a function, and the one piece of code for its signature.

namespace OPEXTRACT_NAMESPACE
{
struct Parameter {
    bool (*load)(py::handle, Value &, const Loading &);
    Use use;
};

template <class T> constexpr Parameter parameter()
{
    return {Converter<Plain<T>>::load, Passing<T>::use};
}

// A pointer to a function or a member, and how to call it.
struct Target {
    py::object (*invoke)(Call &);
    const Parameter *parameters;
    std::size_t count;
    char pointer[2 * sizeof(void *)];
};

// A call, as a signature's code sees it. See dispatch.cpp for the rest.
class Call : public Loans
{
  public:
    Value *values;

    template <class Pointer> Pointer pointer() const
    {
        Pointer pointer;
        std::memcpy(&pointer, target_->pointer, sizeof pointer);
        return pointer;
    }

    // Takes the GIL back, if the function ran without it.
    const Origin &finish();

    // Carries on with a value that was produced on the stack.
    void proceed_with(const void *address);

    // For a constructor.
    bool makes_subclass(bool is_required);
    void install(void *object, void (*destroy)(void *), Overriding *overriding);

  protected:
    const Target *target_;
};

template <class R, class... P, class... Values> R invoke(R (*function)(P...), Values &&...values)
{
    return function(std::forward<Values>(values)...);
}

template <class Method, class C, class Self, class... Values>
auto invoke(Method C::*method, Self &self, Values &&...values)
    -> decltype((self.*method)(std::forward<Values>(values)...))
{
    return (self.*method)(std::forward<Values>(values)...);
}

// An object that is returned by value is made in its place, so it need not be movable.
enum class Result {
    Nothing,
    Value,
    Object,
    AllocatedObject
};

template <class R, bool = std::is_void<R>::value || std::is_reference<R>::value>
struct ResultOf
    : std::integral_constant<Result, std::is_void<R>::value ? Result::Nothing : Result::Value> {
};
template <class R>
struct ResultOf<R, false>
    : std::integral_constant<Result, !IsWrapped<R>::value     ? Result::Value
                                     : HasAllocator<R>::value ? Result::AllocatedObject
                                                              : Result::Object> {
};

template <Result, class Pointer, class R, class Indexes, class... P> struct Thunk;

#define OPEXTRACT_THUNK(kind, before, after)                                                       \
    template <class Pointer, class R, std::size_t... I, class... P>                                \
    struct Thunk<Result::kind, Pointer, R, index_sequence<I...>, P...> {                           \
        static py::object run(Call &call)                                                          \
        {                                                                                          \
            before(opextract::invoke(call.pointer<Pointer>(), pass<P>(call.values[I])...));        \
            return after;                                                                          \
        }                                                                                          \
    }
OPEXTRACT_THUNK(Nothing, (void), py::object());
OPEXTRACT_THUNK(Value, R &&result =, to_python(std::forward<R>(result), call.finish()));
OPEXTRACT_THUNK(Object, auto *result = ::new Plain<R>, adopt_new(result, call.finish()));
OPEXTRACT_THUNK(AllocatedObject, auto *result = new Plain<R>, adopt_new(result, call.finish()));
#undef OPEXTRACT_THUNK

template <class... P> struct Parameters {
    static constexpr Parameter all[] = {parameter<P>()..., {nullptr, Use::Copy}};

    template <class Pointer> static Target of(py::object (*invoke)(Call &), Pointer pointer)
    {
        Target target{invoke, all, sizeof...(P), {}};
        static_assert(sizeof pointer <= sizeof target.pointer, "a pointer to a member is too wide");
        std::memcpy(target.pointer, &pointer, sizeof pointer);
        return target;
    }

    template <class R, class Pointer> static Target calling(Pointer pointer)
    {
        using Indexes = make_index_sequence<sizeof...(P)>;
        return of(Thunk<ResultOf<R>::value, Pointer, R, Indexes, P...>::run, pointer);
    }
};
#if __cplusplus < 201703L
template <class... P> constexpr Parameter Parameters<P...>::all[];
#endif

template <class R, class... P> Target target_of(R (*function)(P...))
{
    return Parameters<P...>::template calling<R>(function);
}

template <class R, class C, class... P> Target target_of(R (C::*method)(P...))
{
    return Parameters<C &, P...>::template calling<R>(method);
}

template <class R, class C, class... P> Target target_of(R (C::*method)(P...) const)
{
    return Parameters<const C &, P...>::template calling<R>(method);
}

template <class Lambda, class = decltype(&Lambda::operator())> Target target_of(Lambda lambda)
{
    return target_of(+lambda);
}

// Defaults. One is evaluated in C++ on each call that needs it, and the call is made from within,
// so that its temporaries live as long as they would in C++.

template <class T> struct Default {
    Call &call;

    void operator()(Passed<T> value) const
    {
        call.proceed_with(std::addressof(value));
    }
};

template <class T> void empty(Default<T> use)
{
    use(T());
}

// For an out-argument that may be pointed into after the call.
template <class T> void lasting_empty(Default<T> use)
{
    Value value;
    const T &made = value.make<T>();
    use.call.lend_new(value.box());
    use.call.proceed_with(std::addressof(made));
}

// What may follow the function in a `.def`.
struct Option {
    enum Kind {
        Doc,
        Name,
        Field,
        KeepAlive,
        Deprecated,
        Flag
    };
    enum Literal {
        None,
        Bool,
        Integer,
        Real,
        Ellipsis,
        Computed
    };
    enum Trait {
        Converts = 1,        // C++ may call it unasked, to convert a value
        InPlace = 2,         // it changes the object, but moves none of its parts
        ReleasesGil = 4,     // other threads run meanwhile
        GivesOwnership = 8,  // of the pointer that it returns
        TakesOwnership = 16, // of an argument
        Hidden = 32,         // a field that repr() must not read
        Stored = 64,         // the object is where this callback stays
        MayRefuse = 128,     // to give a number in this type, and yet give it in another
        Destroyed = 256,     // the call destroys this argument
        Adopted = 512,       // as TakesOwnership, if Python owns it
        Malloced = 1024,     // what it gives is for free()
        Exact = 2048,        // a real number that takes no integer which it would round
    };

    Kind kind;
    const char *text;
    int traits = 0, keeper = 0, kept = 0, condition = 0;
    const char *callback_lengths = "";
    Literal literal = None;
    double number = 0;
    void (*compute)() = nullptr;
    void (*run)(Call &, void (*compute)()) = nullptr;

    Option(const char *doc) : kind(Doc), text(doc)
    {
    }
    Option(Kind kind, const char *text, int traits = 0) : kind(kind), text(text), traits(traits)
    {
    }

    Option with(int trait) const
    {
        Option option = *this;
        option.traits |= trait;
        return option;
    }

    Option defaulted(Literal form, double value) const
    {
        Option option = *this;
        option.literal = form;
        option.number = value;
        return option;
    }

    template <class T> static void run_default(Call &call, void (*compute)())
    {
        reinterpret_cast<void (*)(Default<T>)>(compute)({call});
    }
};

struct Argument : Option {
    Argument(const Option &option) : Option(option)
    {
    }

    Argument takes_ownership() const
    {
        return with(TakesOwnership);
    }

    Argument adopted() const
    {
        return with(Adopted);
    }

    // The position is a bool's, and is counted as keep_alive's are.
    Argument adopted_if(int position) const
    {
        Argument argument = adopted();
        argument.condition = position;
        return argument;
    }

    Argument destroyed() const
    {
        return with(Destroyed);
    }

    Argument exact() const
    {
        return with(Exact);
    }

    Argument stored() const
    {
        return with(Stored);
    }

    // Of a callback's own arrays. ",$0*3" says that its second argument points at three times as
    // many items as its first counts.
    Argument lengths(const char *products) const
    {
        Argument argument = *this;
        argument.callback_lengths = products;
        return argument;
    }

    Option operator=(bool value) const
    {
        return defaulted(Bool, value);
    }

    Option operator=(int value) const
    {
        return defaulted(Integer, value);
    }

    Option operator=(double value) const
    {
        return defaulted(Real, value);
    }

    Option operator=(Omitted) const
    {
        return defaulted(Ellipsis, 0);
    }

    template <class T> Option operator=(void (*function)(Default<T>)) const
    {
        Option option = defaulted(Computed, 0);
        option.compute = reinterpret_cast<void (*)()>(function);
        option.run = run_default<T>;
        return option;
    }

    template <class Lambda, class = decltype(&Lambda::operator())>
    Option operator=(Lambda lambda) const
    {
        return *this = +lambda;
    }
};

inline Argument operator""_a(const char *name, std::size_t)
{
    return Option(Option::Name, name);
}

// A keyword of a constructor that sets the field of that name.
inline Option field(const char *name)
{
    return {Option::Field, name};
}

// As in pybind11, 0 is the result and 1 the first argument, which for a method is its object.
template <int Keeper, int Kept> Option keep_alive()
{
    Option option(Option::KeepAlive, nullptr);
    option.keeper = Keeper;
    option.kept = Kept;
    return option;
}

template <int Kept> Option keep_forever()
{
    return keep_alive<-1, Kept>();
}

inline Option deprecated(const char *warning)
{
    return {Option::Deprecated, warning};
}

#define OPEXTRACT_FLAG(name, trait)                                                                \
    inline Option name()                                                                           \
    {                                                                                              \
        return {Option::Flag, nullptr, Option::trait};                                             \
    }
OPEXTRACT_FLAG(converts, Converts)
OPEXTRACT_FLAG(in_place, InPlace)
OPEXTRACT_FLAG(hidden, Hidden)
OPEXTRACT_FLAG(may_refuse, MayRefuse)
OPEXTRACT_FLAG(release_gil, ReleasesGil)
OPEXTRACT_FLAG(gives_ownership, GivesOwnership)
OPEXTRACT_FLAG(malloced, Malloced)
#undef OPEXTRACT_FLAG

using Options = std::initializer_list<Option>;

// A Python function whose first argument is `bound`.
py::object bind_function(const Target &target, py::object bound);

// Constructors. `Subclass` is what is made for a Python subclass; see callbacks.hpp. `Direct` is
// made otherwise, and is T unless only a subclass may call the constructor.

template <class T, class Subclass = T, class Direct = T> class New
{
  public:
    explicit New(Call &call) : call_(call)
    {
    }

    template <class... Values> void operator()(Values &&...values) const
    {
        if (call_.makes_subclass(!std::is_same<Direct, T>::value))
            make(Tag<Subclass>(), Choice<1>(), std::forward<Values>(values)...);
        else
            make(Tag<Direct>(), Choice<1>(), std::forward<Values>(values)...);
    }

    template <class... Given> static void from(New self, Given... values)
    {
        self(std::forward<Given>(values)...);
    }

  private:
    template <class Made> static Overriding *overriding(Made *made)
    {
        return &made->py_overriding;
    }

    static Overriding *overriding(T *)
    {
        return nullptr;
    }

    template <class Made, class... Values>
    enable_if_t<!std::is_abstract<Made>::value> make(Tag<Made>, Choice<1>, Values &&...values) const
    {
        Made *made = opextract::create<Made>(std::forward<Values>(values)...);
        call_.install(static_cast<T *>(made), destroy<T, Made>, overriding(made));
    }

    template <class Made, class... Values> void make(Tag<Made>, Choice<0>, Values &&...) const
    {
        throw py::type_error(py::type_id<T>() + " has a pure method that Python can't override");
    }

    Call &call_;
};

template <class... T> struct Converter<New<T...>> {
    static bool load(py::handle, Value &value, const Loading &loading)
    {
        return value.hold(New<T...>(static_cast<Call &>(loading.loans)));
    }
};

// What a constructor gives when it is a static method in Python.
template <class T> struct Made {
    T *object;
};

template <class T, class... Values> Made<T> made(Values &&...values)
{
    return {opextract::create<T>(std::forward<Values>(values)...)};
}

template <class T> struct Converter<Made<T>> {
    static py::object cast(Made<T> made, const Casting &casting)
    {
        return adopt_new(made.object, casting.origin);
    }
};

template <class... P> struct init {
};
template <class... P> struct subclass_init {
};

} // namespace OPEXTRACT_NAMESPACE
