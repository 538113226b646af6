// Objects, and who owns them.
//
// Every Python object of a generated class holds a std::shared_ptr, whose deleter is an Owner. So
// what a C++ object depends on lasts as long as the object does, even after Python has let it go.

namespace OPEXTRACT_NAMESPACE
{
using Holder = std::shared_ptr<void>;

struct ClassInfo;
struct Links;
struct Overload;
struct Overriding;
struct Parts;

// The library's own shared pointer to an object.
struct Native {
    virtual ~Native() = default;
    virtual bool is_shared() const = 0;
    virtual void *copy_as(const std::type_info &pointer) const = 0; // null if it can't
};

struct Owner {
    void *object = nullptr;
    const ClassInfo *info = nullptr;
    void (*destroy)(void *) = nullptr; // null if the object is someone else's
    std::shared_ptr<Native> native;
    Overriding *overriding = nullptr; // of a Python subclass
    bool is_reference = false, is_const = false;

    // Each is null until it is needed.
    std::shared_ptr<Links> links;
    std::shared_ptr<Parts> parts;
    std::shared_ptr<Parts> container; // of an element

    void operator()(const void *);
};

// What is known of a class beyond pybind11's record.
struct ClassInfo {
    struct Relative {
        ClassInfo *info;
        void *(*cast)(void *); // null if the object is not one
    };

    const std::type_info *type = nullptr;
    internals::type_info *generated = nullptr; // null for a class that the user has bound
    py::handle exception;                      // the class that Python sees, if it is thrown
    std::vector<Relative> bases, derived;

    // Each may be null.
    void (*destroy)(void *) = nullptr;
    Holder (*hold)(void *) = nullptr;      // for a class that shares itself
    void (*share)(Owner &) = nullptr;      // puts a new object in the library's pointer
    void *(*copy)(const void *) = nullptr; // of a plain value
    const std::type_info &(*type_of)(const void *) = nullptr;
    void *(*from_thrown)(const std::exception_ptr &) = nullptr;
    const Overload *copy_constructor = nullptr, *message = nullptr, *contents = nullptr;

    bool borrows = false, is_handle = false, has_virtual_base = false;
    std::vector<const Overload *> conversions;
    std::vector<const char *> shown_fields, stored_fields, sealed_methods;
};

ClassInfo &info_of(const std::type_info &type);

template <class T> ClassInfo &info_of()
{
    static ClassInfo &info = info_of(typeid(T));
    return info;
}

[[noreturn]] void raise(PyObject *kind, const std::string &message);

// Takes a new reference from Python's C API, which is null after an error.
py::object checked(py::handle made);

// A class may have an allocator of its own. If it only forbids `new`, the global one serves.
template <class T, class = void> struct HasAllocator : std::false_type {
};
template <class T>
struct HasAllocator<T, void_t<decltype(T::operator new(sizeof(T)))>> : std::true_type {
};

// A source may say so of a class that holds a vector of one that is only declared.
template <class T, class = void> struct IsIndestructible : std::false_type {
};
template <class T>
struct IsIndestructible<T, decltype(is_indestructible(Tag<T>()))> : std::true_type {
};

template <class T> enable_if_t<IsIndestructible<T>::value> destroy(T *, Choice<3>)
{
}

template <class T> auto destroy(T *object, Choice<2>) -> decltype(delete object)
{
    delete object;
}

template <class T> auto destroy(T *object, Choice<1>) -> decltype(::delete object)
{
    ::delete object;
}

template <class T> void destroy(T *, Choice<0>) // its destructor is not public
{
}

template <class T, class Made = T> void destroy(void *object)
{
    destroy(static_cast<Made *>(static_cast<T *>(object)), Choice<3>());
}

template <class T, class... Values>
enable_if_t<HasAllocator<T>::value, T *> create(Values &&...values)
{
    return new T(std::forward<Values>(values)...);
}

template <class T, class... Values>
enable_if_t<!HasAllocator<T>::value, T *> create(Values &&...values)
{
    return ::new T(std::forward<Values>(values)...);
}

// A class that holds a vector of unique_ptr claims to be copyable, so a source may say otherwise.
template <class T, class = void> struct IsCopyable : std::is_copy_constructible<T> {
};
template <class T> struct IsCopyable<T, decltype(is_uncopyable(Tag<T>()))> : std::false_type {
};

// Giving objects to Python

// Where a result comes from.
struct Origin {
    py::handle whole;                // the object that a reference leads into, or null
    std::vector<py::object> lenders; // all else that the result may point at
    std::shared_ptr<Parts> lease;    // for the arguments of a callback
    bool is_field = false, gives_ownership = false, is_malloced = false;
};

// All that a result must keep alive.
py::list sources_of(const Origin &origin);

// An object, as the most derived class that is bound.
struct Object {
    void *address;
    const ClassInfo *info;
    bool is_const;
};

Object identify(Object object, const void *whole, const std::type_info *dynamic_type);

template <class T> Object identify(T *address)
{
    const std::type_info *type = nullptr;
    const void *whole = py::polymorphic_type_hook<Plain<T>>::get(address, type);
    return identify(
        {const_cast<Plain<T> *>(address), &info_of<Plain<T>>(), std::is_const<T>::value}, whole,
        type);
}

// For Python to own. It may have an object that is not new as a reference already.
py::object adopt(const Object &object, bool is_new, const Origin &);

// For an object that a shared pointer owns.
py::object share(const Object &object, std::shared_ptr<Native> native, const Origin &);
py::object share(const Object &object, const Holder &holder, const Origin &);

// Whether an object is in a container, and so may move. One that is given by reference may be. A
// pointer is meant to be kept.
enum class Element {
    No,
    Perhaps,
    Yes
};

// For an object that is someone else's.
py::object refer(const Object &object, Element element, const Origin &);

// For a const reference. A plain value is copied, and so stays valid when its container grows.
py::object copy_or_refer(const Object &object, const Origin &);

} // namespace OPEXTRACT_NAMESPACE
