// Converters: one for each C++ type, between its values and Python's.
//
// load() returns false if the Python object doesn't fit, and cast() goes the other way.

namespace OPEXTRACT_NAMESPACE
{
class Call;
struct Callback;

// What a parameter or an element is given: a converted value, or the object inside a Python one.
struct Value {
    void *address = nullptr;
    void (*destroy)(void *) = nullptr;
    void (*produce)(Call &, Value &) = nullptr; // for what can exist only on the stack
    alignas(long double) char storage[sizeof(long double)];

    Value()
    {
    }
    Value(const Value &) = delete;
    ~Value()
    {
        if (destroy)
            destroy(address);
    }

    template <class Scalar> bool hold(Scalar scalar)
    {
        address = ::new (storage) Scalar(scalar);
        return true;
    }

    template <class T, class... Values> T &make(Values &&...values)
    {
        address = opextract::create<T>(std::forward<Values>(values)...);
        destroy = opextract::destroy<T>;
        return *static_cast<T *>(address);
    }

    // Makes Python the owner of a converted value.
    py::object box();
};

// The Python objects that a call's values point into.
struct Loans {
    struct Loan {
        std::size_t argument;
        py::object lender;
    };

    std::vector<Loan> all;
    std::vector<std::shared_ptr<Parts>> changed;
    std::vector<std::weak_ptr<Callback>> callbacks;
    std::shared_ptr<void> life_support; // for pybind11's casters
    std::size_t argument = 0;           // that is being loaded
    const char *callback_lengths = "";  // see Argument::lengths()
    bool is_kept = false;               // beyond the call
    bool is_in_place = false;           // a change to it moves none of its parts

    // An object is given up only once the overload is chosen, when its argument is loaded again.
    bool has_transfer = false, is_chosen = false;

    void hold(py::object lender);     // for the call alone
    void lend(py::handle lender);     // one that the caller holds
    void lend_new(py::object lender); // one that was made for the call
};

enum class Fit {
    Exact, // the value's own type, which picks a variant's alternative
    Close, // the first pass over the overloads
    Any,   // with conversions
};

enum class Use {
    Copy,
    Read,   // by const reference
    Move,   // by value, as it can't be copied
    Point,  // at something const
    Change, // through a pointer or a reference
    ShareConst,
    Share,
};

struct Loading {
    Loans &loans;
    Fit fit;
    Use use;
    bool is_element;
    bool is_converting; // to a class; as in C++, that can't take a second such step

    Loading as(Use other) const
    {
        return {loans, fit, other, is_element, is_converting};
    }

    Loading element() const
    {
        return {loans, fit, Use::Copy, true, false};
    }
};

// What the value that is being cast is.
enum class Role {
    Copy,
    Key,
    Temporary,
    Part
};

struct Casting {
    const Origin &origin;
    Role role;
};

// Classes

void *load_object(py::handle source, const ClassInfo &info, const Loading &loading);

template <class T>
py::object refer(T *address, Element element, const Origin &origin, const void * /* plain */)
{
    return refer(identify(address), element, origin);
}

template <class T, class Base>
py::object refer(T *address, Element element, const Origin &origin,
                 const std::enable_shared_from_this<Base> *)
{
    Holder holder = internals::try_get_shared_from_this(const_cast<Plain<T> *>(address));
    return holder ? share(identify(address), holder, origin)
                  : refer(identify(address), element, origin);
}

template <class T> std::true_type shares_itself(const std::enable_shared_from_this<T> *);
std::false_type shares_itself(...);
template <class T, class = void> struct SharesItself : std::false_type {
};
template <class T>
struct SharesItself<T, enable_if_t<decltype(shares_itself(std::declval<T *>()))::value>>
    : std::true_type {
};

template <class T> py::object refer(T *address, Element element, const Origin &origin)
{
    using Kind = conditional_t<SharesItself<T>::value, T *, const void *>;
    return address ? refer(address, element, origin, Kind(address)) : py::none();
}

template <class T> py::object adopt_new(T *object, const Origin &origin)
{
    return adopt({object, &info_of<T>(), false}, true, origin);
}

struct IsObject {
};

template <class T> struct Wrapped : IsObject {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        bool is_possible = loading.use != Use::Copy || IsCopyable<T>::value;
        return is_possible && (value.address = load_object(source, info_of<T>(), loading));
    }

    // This is for an element of a container, which may be gone before Python is done with it.
    static py::object cast(const T &value, const Casting &casting)
    {
        T &element = const_cast<T &>(value);
        return casting.role == Role::Part
                   ? refer(std::addressof(element), Element::Yes, casting.origin)
                   : take_out(element, casting, Choice<2>());
    }

    template <class U, class = enable_if_t<IsCopyable<U>::value>>
    static py::object take_out(U &element, const Casting &casting, Choice<2>)
    {
        return adopt_new(opextract::create<U>(static_cast<const U &>(element)), casting.origin);
    }

    template <class U, class = enable_if_t<std::is_move_constructible<U>::value &&
                                           !IsIndestructible<U>::value>>
    static py::object take_out(U &element, const Casting &casting, Choice<1>)
    {
        return casting.role == Role::Temporary
                   ? adopt_new(opextract::create<U>(std::move(element)), casting.origin)
                   : take_out(element, casting, Choice<0>());
    }

    static py::object take_out(T &element, const Casting &casting, Choice<0>)
    {
        return refer(std::addressof(element), Element::No, casting.origin);
    }
};

// Enums, paths, wide strings, and whatever the user has written a caster for.

bool may_suit_caster(py::handle source, bool is_text, bool wraps_object, const Loading &loading);

template <class T> std::true_type has_characters(typename T::traits_type *);
template <class T> std::false_type has_characters(...);

template <class T> struct Foreign {
    using Caster = internals::make_caster<T>;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Caster caster;
        bool suits =
            std::is_enum<T>::value
                ? !source.is_none()
                : may_suit_caster(source, decltype(has_characters<T>(nullptr))::value,
                                  std::is_base_of<internals::type_caster_generic, Caster>::value,
                                  loading);
        if (!suits || !caster.load(source, loading.fit == Fit::Any))
            return false;
        value.make<T>(internals::cast_op<T>(std::move(caster)));
        return true;
    }

    static py::object cast(const T &value, const Casting &)
    {
        return checked(Caster::cast(value, py::return_value_policy::copy, py::handle()));
    }
};

template <class T, bool = std::is_class<T>::value || std::is_union<T>::value>
struct HasCaster : std::true_type {
};
template <class T>
struct HasCaster<T, true>
    : bool_constant<
          !std::is_base_of<internals::type_caster_base<T>, internals::make_caster<T>>::value> {
};

template <class T, class = void>
struct Converter : conditional_t<HasCaster<T>::value, Foreign<T>, Wrapped<T>> {
};

template <class T> using IsWrapped = std::is_base_of<IsObject, Converter<Plain<T>>>;

// Numbers

bool load_bool(py::handle source, Value &value, const Loading &loading);
bool read_integer(py::handle source, long long &number, Fit fit);
bool read_integer(py::handle source, unsigned long long &number, Fit fit);
bool read_real(py::handle source, double &number, Fit fit);
bool read_character(py::handle source, Py_UCS4 &code, Fit fit);

template <class T>
using IsCharacter =
    bool_constant<std::is_same<T, char>::value || std::is_same<T, wchar_t>::value ||
#ifdef __cpp_char8_t
                  std::is_same<T, char8_t>::value ||
#endif
                  std::is_same<T, char16_t>::value || std::is_same<T, char32_t>::value>;

template <> struct Converter<bool> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        return load_bool(source, value, loading);
    }

    static py::object cast(bool value, const Casting &)
    {
        return py::bool_(value);
    }
};

template <class T>
struct Converter<T, enable_if_t<std::is_integral<T>::value && !IsCharacter<T>::value>> {
    using Wide = conditional_t<std::is_signed<T>::value, long long, unsigned long long>;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Wide number;
        return read_integer(source, number, loading.fit) && static_cast<T>(number) == number &&
               value.hold(static_cast<T>(number));
    }

    static py::object cast(T value, const Casting &)
    {
        return py::int_(static_cast<Wide>(value));
    }
};

template <class T> struct Converter<T, enable_if_t<std::is_floating_point<T>::value>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        double number;
        return (loading.fit != Fit::Exact || sizeof(T) >= sizeof number) &&
               read_real(source, number, loading.fit) && value.hold(static_cast<T>(number));
    }

    static py::object cast(T value, const Casting &)
    {
        return py::float_(static_cast<double>(value));
    }
};

template <class T> struct Converter<T, enable_if_t<IsCharacter<T>::value>> {
    using Code = typename std::make_unsigned<T>::type;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Py_UCS4 code;
        return read_character(source, code, loading.fit) && static_cast<Code>(code) == code &&
               value.hold(static_cast<T>(code));
    }

    static py::object cast(T value, const Casting &)
    {
        return checked(PyUnicode_FromOrdinal(static_cast<int>(static_cast<Code>(value))));
    }
};

// Text. Bytes that are not UTF-8 become surrogates in a str, and come back as they were.

// Null if it is no str or bytes. The characters are a loan of the call.
const char *read_text(py::handle source, std::size_t &size, const Loading &loading);
py::object cast_text(const char *text, std::size_t size);

template <class Text> struct TextConverter {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        std::size_t size;
        bool is_view = std::is_trivially_destructible<Text>::value;
        const char *text = read_text(source, size, loading.as(is_view ? Use::Point : Use::Copy));
        if (text)
            value.make<Text>(text, size);
        return text != nullptr;
    }

    static py::object cast(const Text &text, const Casting &)
    {
        return cast_text(text.data(), text.size());
    }
};

template <class Traits, class Allocator>
struct Converter<std::basic_string<char, Traits, Allocator>>
    : TextConverter<std::basic_string<char, Traits, Allocator>> {
};

// A library may use an address such as 1 for a sentinel. That is a capsule, and no text.
template <> struct Converter<const char *> {
    static bool load(py::handle source, Value &value, const Loading &loading);
    static py::object cast(const char *text, const Casting &);
};

// A pointer or a view into a string of wide characters.
template <class Char, class View> struct WideText {
    using String = std::basic_string<Char>;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value text;
        if (source.is_none() && std::is_pointer<View>::value)
            return !loading.is_converting && value.hold<const Char *>(nullptr);
        if (!Converter<String>::load(source, text, loading))
            return false;
        loading.loans.lend_new(text.box());
        point_at(*static_cast<String *>(text.address), value,
                 typename std::is_pointer<View>::type());
        return true;
    }

    static void point_at(const String &text, Value &value, std::true_type /* is a pointer */)
    {
        value.hold(text.c_str());
    }

    template <class Other> static void point_at(const String &text, Value &value, Other)
    {
        value.make<View>(text);
    }

    static py::object cast(View text, const Casting &casting)
    {
        return text == View() && std::is_pointer<View>::value
                   ? py::none()
                   : Converter<String>::cast(String(text), casting);
    }
};

template <> struct Converter<const wchar_t *> : WideText<wchar_t, const wchar_t *> {
};
template <> struct Converter<const char16_t *> : WideText<char16_t, const char16_t *> {
};
template <> struct Converter<const char32_t *> : WideText<char32_t, const char32_t *> {
};

#if __cplusplus >= 201703L
template <class Char>
struct Converter<std::basic_string_view<Char>>
    : conditional_t<std::is_same_v<Char, char>, TextConverter<std::string_view>,
                    WideText<Char, std::basic_string_view<Char>>> {
};
#endif

// Pointers

template <class Pointee> constexpr Use use_through()
{
    return std::is_const<Pointee>::value ? Use::Point : Use::Change;
}

template <class T> struct ObjectPointer {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        void *address = load_object(source, info_of<Plain<T>>(), loading.as(use_through<T>()));
        return (address || (source.is_none() && !loading.is_converting)) &&
               value.hold(static_cast<T *>(address));
    }

    static py::object cast(T *value, const Casting &casting)
    {
        return value && casting.origin.gives_ownership
                   ? adopt(identify(value), false, casting.origin)
                   : refer(value, Element::No, casting.origin);
    }
};

// To a string or a container, of which Python has only a copy.
template <class T> struct ValuePointer {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value pointee;
        if (source.is_none())
            return !loading.is_converting && value.hold<T *>(nullptr);
        if (!Converter<Plain<T>>::load(source, pointee, loading))
            return false;
        loading.loans.lend_new(pointee.box());
        return value.hold(static_cast<T *>(pointee.address));
    }

    static py::object cast(T *value, const Casting &casting)
    {
        if (!value)
            return py::none();
        if (!casting.origin.gives_ownership)
            return Converter<Plain<T>>::cast(*value, {casting.origin, Role::Copy});
        Value owned;
        owned.address = const_cast<Plain<T> *>(value);
        owned.destroy = opextract::destroy<Plain<T>>;
        Origin origin = casting.origin;
        origin.gives_ownership = false; // of what its elements point at
        return Converter<Plain<T>>::cast(*value, {origin, Role::Temporary});
    }
};

template <class T, class = void>
struct ClassPointer : conditional_t<IsWrapped<T>::value, ObjectPointer<T>, ValuePointer<T>> {
};

template <class T>
struct Converter<T *, enable_if_t<std::is_class<T>::value || std::is_union<T>::value>>
    : ClassPointer<T> {
};

template <class Void> struct Converter<Void *, enable_if_t<std::is_void<Void>::value>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        internals::make_caster<void> caster;
        if (loading.is_converting || !caster.load(source, true))
            return false;
        loading.loans.lend(source);
        return value.hold<Void *>(internals::cast_op<void *>(caster));
    }
};

template <class T> struct Converter<std::reference_wrapper<T>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        void *address = load_object(source, info_of<Plain<T>>(), loading.as(use_through<T>()));
        return address && value.hold(std::ref(*static_cast<T *>(address)));
    }

    static py::object cast(std::reference_wrapper<T> value, const Casting &casting)
    {
        return refer(std::addressof(value.get()), Element::No, casting.origin);
    }
};

// Stands for an argument that Python can't pass, and that always gets its default.
struct Omitted {
};

template <> struct Converter<Omitted> {
    static bool load(py::handle source, Value &value, const Loading &)
    {
        return source.ptr() == Py_Ellipsis && value.hold(Omitted());
    }
};

// Parameters

// How a parameter of type T is passed: arrays and functions decay, and its own const goes.
template <class T>
using Passed = conditional_t<std::is_reference<T>::value, T, typename std::decay<T>::type>;

// An object that is passed by value or by rvalue reference is copied, which leaves Python's whole.
template <class T, bool = IsWrapped<T>::value && !std::is_lvalue_reference<T>::value>
struct Passing {
    using Given = T &&;
    using Source = T &&;
    static constexpr Use use = !std::is_reference<T>::value         ? Use::Copy
                               : std::is_same<T, Plain<T> &>::value ? Use::Change
                                                                    : Use::Read;
};

template <class T> struct Passing<T, true> {
    static constexpr bool is_copied = IsCopyable<Plain<T>>::value;
    using Given =
        conditional_t<is_copied, conditional_t<std::is_reference<T>::value, Plain<T>, const T &>,
                      Plain<T> &&>;
    using Source = conditional_t<is_copied, const Plain<T> &, Plain<T> &&>;
    static constexpr Use use = is_copied ? Use::Copy : Use::Move;
};

// A loaded value, for a parameter or an element of type T.
template <class T> typename Passing<T>::Given pass(const Value &value)
{
    return static_cast<typename Passing<T>::Given>(
        static_cast<typename Passing<T>::Source>(*static_cast<Plain<T> *>(value.address)));
}

// Converts a value as passing it would.
template <class T> Passed<T> as(Passed<T> value)
{
    return std::forward<Passed<T>>(value);
}

// What a function returns, or what a callback is passed

template <class T> py::object give(T &value, const Origin &origin, std::true_type /* wrapped */)
{
    return refer(std::addressof(value), Element::Perhaps, origin);
}

template <class T>
py::object give(const T &value, const Origin &origin, std::true_type /* wrapped */)
{
    return SharesItself<T>::value ? refer(std::addressof(value), Element::No, origin)
                                  : copy_or_refer(identify(std::addressof(value)), origin);
}

template <class T> py::object give(T &value, const Origin &origin, std::false_type /* wrapped */)
{
    bool is_part = origin.is_field && origin.whole && !std::is_const<T>::value;
    return Converter<Plain<T>>::cast(value, {origin, is_part ? Role::Part : Role::Copy});
}

template <class T> py::object give_up(T &value, const Origin &origin, std::true_type /* wrapped */)
{
    return adopt_new(opextract::create<Plain<T>>(std::move(value)), origin);
}

template <class T> py::object give_up(T &value, const Origin &origin, std::false_type /* wrapped */)
{
    return Converter<Plain<T>>::cast(value, {origin, Role::Temporary});
}

template <class T> py::object to_python(T &value, const Origin &origin)
{
    return give(value, origin, bool_constant<IsWrapped<T>::value>());
}

template <class T, class = enable_if_t<!std::is_reference<T>::value>>
py::object to_python(T &&value, const Origin &origin)
{
    return give_up(value, origin, bool_constant<IsWrapped<T>::value>());
}

} // namespace OPEXTRACT_NAMESPACE
