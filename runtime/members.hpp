// Fields and str(): the members that are more than a call.

namespace OPEXTRACT_NAMESPACE
{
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
    std::strncpy(target, text.c_str(), Size - 1);
    target[Size - 1] = '\0';
}

template <class T, class U> void assign(T &, U &&, Choice<0>)
{
    throw py::attribute_error(py::type_id<T>() + " can't be assigned to");
}

// The target may be a proxy, as an element of a vector<bool> is.
template <class T, class U> void assign(T &&target, U &&value)
{
    assign(target, std::forward<U>(value), Choice<1>());
}

// What a static field's accessors take in place of an object.
struct AnyClass {
};

template <> struct Converter<AnyClass> {
    static bool load(py::handle, Value &value, const Loading &)
    {
        return value.hold(AnyClass());
    }
};

// A getter takes any object. What it gives is made const later, if the object is.
template <class C, class T> struct Field {
    static Option effect()
    {
        return std::is_scalar<T>::value ? in_place() : Option(Option::Flag, nullptr);
    }

    static py::object get(Call &call)
    {
        return to_python(pass<C &>(call.values[0]).*call.pointer<T C::*>(), call.finish());
    }

    static py::object set(Call &call)
    {
        opextract::assign(pass<C &>(call.values[0]).*call.pointer<T C::*>(),
                          pass<Assigned<T>>(call.values[1]));
        return {};
    }
};

// An exception's message.
inline std::string text_of(const char *text)
{
    return text ? text : "";
}

template <class Text> Text text_of(const Text &text, typename Text::traits_type * = nullptr)
{
    return text;
}

// Finds an operator<< that is for T itself. One for a base, or for what T converts to, loses to
// the templates here, which give void.
namespace printing
{
template <class Char, class Traits, class T>
void operator<<(std::basic_ostream<Char, Traits> &, const T &);

template <class Stream, class T>
using Printed = decltype(operator<<(std::declval<Stream &>(), std::declval<const T &>()));

// One for any type at all ties with this one.
namespace narrow
{
template <class T> void operator<<(std::ostream &, const T &);

template <class T>
using Printed = decltype(operator<<(std::declval<std::ostream &>(), std::declval<const T &>()));
} // namespace narrow

template <class T> std::string print(const T &object)
{
    std::ostringstream text;
    operator<<(static_cast<std::ostream &>(text), object);
    return text.str();
}

template <class T, class = enable_if_t<!std::is_void<narrow::Printed<T>>::value>>
Target printer(Choice<2>)
{
    return target_of(print<T>);
}

// So does one for any basic_ostream, which shows itself by taking a wide one.
template <class T, class = enable_if_t<!std::is_void<Printed<std::ostream, T>>::value &&
                                       !std::is_void<Printed<std::wostream, T>>::value>>
Target printer(Choice<1>)
{
    return target_of(print<T>);
}

template <class T> Target printer(Choice<0>)
{
    return {};
}
} // namespace printing

} // namespace OPEXTRACT_NAMESPACE
