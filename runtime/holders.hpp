// Shared pointers: std's, Boost's, and those that --holder names.
//
// An object that may be passed in the library's own kind of pointer is made in one from the start,
// so that C++ and Python count their references together.

#define OPEXTRACT_HOLDER(Template)                                                                 \
    namespace OPEXTRACT_NAMESPACE                                                                  \
    {                                                                                              \
    template <class T> struct IsShared<::Template<T>> : std::true_type {                           \
        using Pointee = T;                                                                         \
        using Family = ::Template<Owner> *;                                                        \
    };                                                                                             \
    }

OPEXTRACT_HOLDER(std::shared_ptr)

namespace OPEXTRACT_NAMESPACE
{
inline Owner lender_of(py::handle object)
{
    Owner owner;
    owner.sources.reset(new Kept);
    owner.sources->add(object);
    return owner;
}

inline Holder shared_holder_of(py::handle object, void *address)
{
    const Owner *owner = owner_of(object);
    if (owner && owner->family && *owner->family == typeid(Holder))
        return owner->native;
    const Holder *holder = holder_of(object);
    return holder ? *holder : Holder(address, lender_of(object));
}

template <class Pointer> struct Shared {
    using T = typename IsShared<Pointer>::Pointee;
    using Family = typename IsShared<Pointer>::Family;

    template <class P>
    static auto is_shared(const P &pointer, Choice<1>) -> decltype(pointer.use_count() > 1)
    {
        return pointer.use_count() > 1;
    }

    static bool is_shared(const Pointer &, Choice<0>)
    {
        return true;
    }

    static Owner owner_through(const Pointer &pointer)
    {
        Owner owner;
        owner.object = const_cast<Plain<T> *>(pointer.get());
        owner.native = Holder(static_cast<void *>(new Pointer(pointer)), destroy<Pointer>);
        owner.family = &typeid(Family);
        owner.outlives_us = [](const Holder &native) {
            return is_shared(*static_cast<const Pointer *>(native.get()), Choice<1>());
        };
        return owner;
    }

    // Owning a new object

    template <class P = Pointer, class = decltype(P(std::declval<T *>(), Owner()))>
    static Holder own(T *object, Choice<2>)
    {
        Owner inner = sole_owner<T>(object);
        Owner outer = owner_through(P(object, inner));
        outer.given = inner.given;
        outer.outlives_us = nullptr;
        return Holder(object, outer);
    }

    template <class P = Pointer, class = decltype(P(std::declval<T *>())),
              class = enable_if_t<std::is_destructible<typename IsShared<P>::Pointee>::value ||
                                  sizeof(P) == sizeof(void *)>>
    static Holder own(T *object, Choice<1>)
    {
        return Holder(object, owner_through(P(object)));
    }

    static Holder own(T *object, Choice<0>)
    {
        return opextract::own<T>(object);
    }

    static Holder own(void *object)
    {
        return own(static_cast<T *>(object), Choice<2>());
    }

    // Joining the pointer that owns an object. That may be to another class of the object, but
    // like pybind11, we rely on all of one template's instances having one layout.

    template <class P, class = decltype(P(std::declval<const P &>(), std::declval<T *>()))>
    static P *join(const P &native, const Owner &, T *address, Choice<2>)
    {
        return new P(native, address);
    }

    // A pointer that is nothing but the address keeps its count in the object. Some take over a
    // count when made from an address, and some add one, but each adds one when it is copied.
    template <class P, class = enable_if_t<sizeof(P) == sizeof(void *)>>
    static P *join(const P &native, const Owner &owner, T *address, Choice<1>)
    {
        if (std::memcmp(&native, &owner.object, sizeof(void *)) != 0)
            return join(native, owner, address, Choice<0>());
        alignas(P) unsigned char bytes[sizeof(P)];
        std::memcpy(bytes, &address, sizeof bytes);
        return new P(*static_cast<const P *>(static_cast<void *>(bytes)));
    }

    static Pointer *join(const Pointer &native, const Owner &owner, T *address, Choice<0>)
    {
        return owner.object == address ? new Pointer(native) : nullptr;
    }

    // Pointing at an object that something else owns

    template <class P = Pointer, class = decltype(P(std::declval<T *>(), Owner()))>
    static P *lend(py::handle source, T *address, Choice<1>)
    {
        return new P(address, lender_of(source));
    }

    static Pointer *lend(py::handle, T *, Choice<0>)
    {
        throw py::type_error("this object can't be shared as " + py::type_id<Pointer>());
    }

    static Pointer *point_at(py::handle source, T *address, std::false_type /* is std's */)
    {
        const Owner *owner = owner_of(source);
        Pointer *joined = nullptr;
        if (owner && owner->family && *owner->family == typeid(Family))
            joined =
                join(*static_cast<Pointer *>(owner->native.get()), *owner, address, Choice<2>());
        return joined ? joined : lend(source, address, Choice<1>());
    }

    static Pointer *point_at(py::handle source, T *address, std::true_type /* is std's */)
    {
        return new Pointer(shared_holder_of(source, const_cast<Plain<T> *>(address)), address);
    }

    static Holder native_of(const Pointer &pointer, std::true_type /* is std's */)
    {
        return Holder(pointer, const_cast<Plain<T> *>(pointer.get()));
    }

    static Owner native_of(const Pointer &pointer, std::false_type /* is std's */)
    {
        return owner_through(pointer);
    }

    using IsStandard = bool_constant<std::is_same<Family, std::shared_ptr<Owner> *>::value>;

    static Value load(py::handle source, const Loading &loading)
    {
        if (source.is_none() && loading.takes_none())
            return owned(new Pointer());
        auto *address = static_cast<T *>(address_in(source, typeid(T)));
        if (!address)
            return borrowed(nullptr);
        const Owner *owner = owner_of(source);
        if (owner && owner->expired)
            throw py::type_error("this object is only borrowed, and can't be shared");
        return owned(point_at(source, address, IsStandard()));
    }

    static py::object cast(const Pointer &pointer, const Context &context)
    {
        if (!pointer.get())
            return py::none();
        return share(identify(pointer.get()), native_of(pointer, IsStandard()), context);
    }
};

template <class Pointer>
struct Converted<Pointer, enable_if_t<IsShared<Pointer>::value>> : Shared<Pointer> {
};

template <class T> struct Converted<std::weak_ptr<T>> {
    static Value load(py::handle source, const Loading &loading)
    {
        Value shared = Shared<std::shared_ptr<T>>::load(source, loading);
        if (!shared)
            return shared;
        return owned(new std::weak_ptr<T>(take<std::shared_ptr<T>>(shared)));
    }

    static py::object cast(const std::weak_ptr<T> &pointer, const Context &context)
    {
        return Shared<std::shared_ptr<T>>::cast(pointer.lock(), context);
    }
};

} // namespace OPEXTRACT_NAMESPACE
