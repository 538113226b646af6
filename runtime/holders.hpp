// Smart pointers: std's, Boost's, and those that --holder names.
//
// An object that may be passed in the library's own kind of pointer is made in one from the start,
// so that C++ and Python count their references together.

namespace OPEXTRACT_NAMESPACE
{
// Each is for an object that load_object() has taken.
Holder holder_for(py::handle source);
const Owner *share_with_cpp(py::handle source);

// `deleted_as` is null if the destructor is virtual. With a `new_owner`, Python may go on using it.
void give_to_cpp(py::handle source, const ClassInfo *deleted_as, py::handle new_owner, Loans &);

// For an object that is still in the unique_ptr that C++ gave it in.
void give_back_to_cpp(py::handle source, Loans &);

template <class Pointee> constexpr Use use_shared()
{
    return std::is_const<Pointee>::value ? Use::ShareConst : Use::Share;
}

// Deletes an object in the library's pointer, and only then lets go of what it points at.
struct Deleter {
    std::shared_ptr<void> needs;
    void *object;
    void (*destroy)(void *);

    void operator()(const void *);
};

Deleter deleter_for(Owner &owner);

template <class T> struct Converter<std::shared_ptr<T>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        if (source.is_none() && !loading.is_converting)
            value.make<std::shared_ptr<T>>();
        else if (void *address =
                     load_object(source, info_of<Plain<T>>(), loading.as(use_shared<T>())))
            value.make<std::shared_ptr<T>>(holder_for(source), static_cast<T *>(address));
        return value.address != nullptr;
    }

    static py::object cast(const std::shared_ptr<T> &pointer, const Casting &casting)
    {
        return pointer
                   ? share(identify(pointer.get()),
                           Holder(pointer, const_cast<Plain<T> *>(pointer.get())), casting.origin)
                   : py::none();
    }
};

template <class T> struct Converter<std::weak_ptr<T>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value shared;
        if (!Converter<std::shared_ptr<T>>::load(source, shared, loading))
            return false;
        value.make<std::weak_ptr<T>>(pass<std::shared_ptr<T>>(shared));
        return true;
    }

    static py::object cast(const std::weak_ptr<T> &pointer, const Casting &casting)
    {
        return Converter<std::shared_ptr<T>>::cast(pointer.lock(), casting);
    }
};

// The deleter of a shared pointer that has a unique one whole, so that it can be handed back.
template <class Pointer> struct UniqueKeeper {
    std::shared_ptr<Pointer> pointer;

    void operator()(const void *)
    {
        pointer->reset();
    }
};

template <class T, class D> struct Converter<std::unique_ptr<T, D>> {
    using Pointer = std::unique_ptr<T, D>;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        if (source.is_none())
            return !loading.is_converting && make_null(value, std::is_default_constructible<D>());
        void *address = load_object(source, info_of<Plain<T>>(), loading.as(use_shared<T>()));
        return address &&
               take(source, static_cast<T *>(address), value, loading.loans, Tag<Pointer>());
    }

    static py::object cast(const Pointer &pointer, const Casting &casting)
    {
        return pointer && casting.role == Role::Temporary
                   ? take_over(const_cast<Pointer &>(pointer), casting.origin)
                   : refer(pointer.get(), Element::No, casting.origin);
    }

  private:
    static bool make_null(Value &value, std::true_type)
    {
        return value.make<Pointer>(nullptr, D()), true;
    }

    static bool make_null(Value &, std::false_type)
    {
        return false;
    }

    static bool take(py::handle source, T *address, Value &value, Loans &loans,
                     Tag<std::unique_ptr<T>>)
    {
        give_to_cpp(source, std::has_virtual_destructor<T>::value ? nullptr : &info_of<Plain<T>>(),
                    {}, loans);
        value.make<Pointer>(loans.is_chosen ? address : nullptr);
        return true;
    }

    // Only an object that came with such a deleter is fit for one.
    template <class Other>
    static bool take(py::handle source, T *, Value &value, Loans &loans, Other)
    {
        const UniqueKeeper<Pointer> *keeper =
            std::get_deleter<UniqueKeeper<Pointer>>(holder_for(source));
        if (!keeper)
            return false;
        give_back_to_cpp(source, loans);
        if (loans.is_chosen)
            value.make<Pointer>(std::move(*keeper->pointer));
        return true;
    }

    static py::object take_over(std::unique_ptr<T> &pointer, const Origin &origin)
    {
        Object object = identify(pointer.get());
        if (!object.info->destroy)
            return take_over<std::unique_ptr<T>>(pointer, origin);
        pointer.release();
        return adopt(object, false, origin);
    }

    template <class Other> static py::object take_over(Other &pointer, const Origin &origin)
    {
        T *address = pointer.get();
        UniqueKeeper<Pointer> keeper{std::make_shared<Pointer>(std::move(pointer))};
        return Converter<std::shared_ptr<T>>::cast({address, keeper}, {origin, Role::Temporary});
    }
};

#if (defined(__GLIBCXX__) && _GLIBCXX_USE_DEPRECATED) || __cplusplus < 201703L
template <class T> struct Converter<std::auto_ptr<T>> {
    using Unique = std::unique_ptr<T>;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value unique;
        if (!Converter<Unique>::load(source, unique, loading))
            return false;
        value.make<std::auto_ptr<T>>(pass<Unique>(unique).release());
        return true;
    }

    static py::object cast(const std::auto_ptr<T> &pointer, const Casting &casting)
    {
        return casting.role == Role::Temporary
                   ? Converter<Unique>::cast(
                         Unique(const_cast<std::auto_ptr<T> &>(pointer).release()), casting)
                   : refer(pointer.get(), Element::No, casting.origin);
    }
};
#endif

// The library's own pointers. A source names one by declaring is_holder() for its tag.

template <class Pointer> struct HolderOf;
template <template <class...> class H, class T, class... More> struct HolderOf<H<T, More...>> {
    using Pointee = T;
    template <class U> using To = H<U>;
};

// Most such pointers can share the count of one to another type. One to an Anchor stands for it.
struct Anchor {
};

template <class P, class = void> struct CanAlias : std::false_type {
};
template <class P>
struct CanAlias<
    P, enable_if_t<(sizeof(P) > sizeof(void *)) &&
                   std::is_constructible<P, const P &, typename HolderOf<P>::Pointee *>::value>>
    : std::true_type {
};

// `Others` are the pointers to its bases that the library takes.
template <class P, class... Others> struct Held : Native {
    P pointer;

    explicit Held(const P &pointer) : pointer(pointer)
    {
    }

    bool is_shared() const override
    {
        return counts_others(pointer, Choice<1>());
    }

    void *copy_as(const std::type_info &type) const override
    {
        void *copies[] = {anchor(type, CanAlias<P>()), copy<P>(type, Choice<1>()),
                          copy<Others>(type, Choice<1>())...};
        for (void *each : copies)
            if (each)
                return each;
        return nullptr;
    }

  private:
    template <class Q>
    static auto counts_others(const Q &shared, Choice<1>) -> decltype(shared.use_count() > 1)
    {
        return shared.use_count() > 1;
    }

    static bool counts_others(const P &, Choice<0>)
    {
        return true;
    }

    template <class Q, class = enable_if_t<std::is_convertible<const P &, Q>::value>>
    void *copy(const std::type_info &type, Choice<1>) const
    {
        return type == typeid(Q) ? opextract::create<Q>(pointer) : nullptr;
    }

    template <class Q> void *copy(const std::type_info &, Choice<0>) const
    {
        return nullptr;
    }

    template <class Q = P> void *anchor(const std::type_info &type, std::true_type) const
    {
        using To = typename HolderOf<Q>::template To<Anchor>;
        return type == typeid(To) ? opextract::create<To>(pointer, static_cast<Anchor *>(nullptr))
                                  : nullptr;
    }

    void *anchor(const std::type_info &, std::false_type) const
    {
        return nullptr;
    }
};

template <class P, class... Others> struct Sharing {
    using T = typename HolderOf<P>::Pointee;

    template <class Q = P, class = decltype(Q(std::declval<T *>(), std::declval<Deleter>()))>
    static P own(Owner &owner, Choice<2>)
    {
        return Q(static_cast<T *>(owner.object), deleter_for(owner));
    }

    template <class Q = P, class = decltype(Q(std::declval<T *>())),
              class = enable_if_t<std::is_destructible<typename HolderOf<Q>::Pointee>::value ||
                                  sizeof(Q) == sizeof(void *)>>
    static P own(Owner &owner, Choice<1>)
    {
        return Q(static_cast<T *>(owner.object));
    }

    static P own(Owner &, Choice<0>)
    {
        return P();
    }

    static void share(Owner &owner)
    {
        P pointer = own(owner, Choice<2>());
        if (!pointer.get())
            return;
        owner.native = std::make_shared<Held<P, Others...>>(pointer);
        owner.destroy = nullptr;
    }
};

template <class P> struct Converter<P, decltype(is_holder(Tag<P>()))> {
    using T = typename HolderOf<P>::Pointee;

    template <class Q> static std::unique_ptr<Q> copy_of(const Owner *owner)
    {
        void *copy = owner && owner->native ? owner->native->copy_as(typeid(Q)) : nullptr;
        return std::unique_ptr<Q>(static_cast<Q *>(copy));
    }

    template <class Q = P, class = enable_if_t<CanAlias<Q>::value>>
    static P join(py::handle source, const Owner *owner, T *address, Choice<4>)
    {
        auto anchor = copy_of<typename HolderOf<Q>::template To<Anchor>>(owner);
        return anchor ? Q(*anchor, address) : join(source, owner, address, Choice<3>());
    }

    template <class Q = P, class = decltype(Q(std::declval<T *>(), std::declval<Deleter>()))>
    static P join(py::handle source, const Owner *, T *address, Choice<3>)
    {
        return Q(address, Deleter{holder_for(source), nullptr, nullptr});
    }

    // A pointer that is only an address keeps its count in the object. Some can be told to add one.
    template <class Q = P, class = enable_if_t<sizeof(Q) == sizeof(void *)>,
              class = decltype(Q(std::declval<T *>(), true))>
    static P join(py::handle, const Owner *owner, T *address, Choice<2>)
    {
        return Q(counted(owner, address), true);
    }

    template <class Q = P, class = enable_if_t<sizeof(Q) == sizeof(void *)>,
              class = decltype(Q(std::declval<T *>()))>
    static P join(py::handle, const Owner *owner, T *address, Choice<1>)
    {
        return Q(counted(owner, address));
    }

    static P join(py::handle, const Owner *, T *, Choice<0>)
    {
        throw py::type_error("this object can't be shared as " + py::type_id<P>());
    }

    static T *counted(const Owner *owner, T *address)
    {
        if (!owner || owner->destroy)
            join({}, owner, address, Choice<0>());
        return address;
    }

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        if (source.is_none() && !loading.is_converting)
            return value.make<P>(), true;
        void *address = load_object(source, info_of<Plain<T>>(), loading.as(use_shared<T>()));
        if (!address)
            return false;
        const Owner *owner = share_with_cpp(source);
        std::unique_ptr<P> copy = copy_of<P>(owner);
        value.make<P>(copy ? *copy : join(source, owner, static_cast<T *>(address), Choice<4>()));
        return true;
    }

    static py::object cast(const P &pointer, const Casting &casting)
    {
        if (!pointer.get())
            return py::none();
        std::shared_ptr<Native> native = std::make_shared<Held<P>>(pointer);
        return share(identify(pointer.get()), std::move(native), casting.origin);
    }
};

} // namespace OPEXTRACT_NAMESPACE
