// Giving objects to Python: to own, to share, or to refer to.

namespace OPEXTRACT_NAMESPACE
{
// An object, as the most derived class that is bound.
struct Object {
    void *address;
    const BoundType *type;

    ClassInfo &info() const
    {
        return info_of(*type->cpptype);
    }

    py::object existing() const
    {
        return py::reinterpret_steal<py::object>(
            internals::find_registered_python_instance(address, type));
    }
};

inline Object identify(const void *address, const std::type_info &type)
{
    for (const ClassInfo::Derived &derived : info_of(type).derived)
        if (void *found = derived.cast(const_cast<void *>(address)))
            return identify(found, *derived.type);
    const BoundType *bound = internals::get_type_info(type);
    if (!bound) {
        std::string name = type.name();
        internals::clean_type_id(name);
        throw py::type_error("the module has no class for " + name);
    }
    return {const_cast<void *>(address), bound};
}

template <class T> Object identify(const T *address)
{
    const std::type_info *type = nullptr;
    const void *whole = py::polymorphic_type_hook<T>::get(address, type);
    return type && internals::get_type_info(*type) ? identify(whole, *type)
                                                   : identify(address, typeid(T));
}

inline py::object checked(py::handle made)
{
    if (!made)
        throw py::error_already_set();
    return py::reinterpret_steal<py::object>(made);
}

inline py::object wrap_as_pybind11(const Object &object, py::return_value_policy policy)
{
    return checked(internals::type_caster_generic::cast(object.address, policy, py::handle(),
                                                        object.type, nullptr, nullptr));
}

inline py::object wrap(const Object &object, const Holder &holder)
{
    if (!object.info().own) {
        py::object made = wrap_as_pybind11(object, py::return_value_policy::reference);
        internals::keep_alive_impl(made, py::capsule(new Holder(holder), destroy<Holder>));
        return made;
    }
    py::object made = checked(internals::make_new_instance(object.type->type));
    Slot slot = slot_of(made);
    install(slot, object.address, holder);
    return made;
}

// For an object that owns itself, but may point into what the call could see.
inline py::object wrap_result(const Object &object, const Holder &holder, const Context &context)
{
    Owner &owner = *std::get_deleter<Owner>(holder);
    if (context.is_factory)
        context.lend_to(owner, object.info());
    else if (object.info().borrows)
        owner.sources = context.everything();
    return wrap(object, holder);
}

inline py::object adopt(const Object &object, const Context &context)
{
    return object.info().own ? wrap_result(object, object.info().own(object.address), context)
                             : wrap_as_pybind11(object, py::return_value_policy::take_ownership);
}

// For an object that the library's shared pointer owns.
inline py::object share(const Object &object, const Owner &shared, const Context &context)
{
    py::object existing = object.existing();
    if (!existing)
        return wrap_result(object, Holder(object.address, shared), context);
    Owner *owner = owner_of(existing);
    if (owner && owner->is_reference) {
        owner->object = shared.object;
        owner->native = shared.native;
        owner->family = shared.family;
    }
    return existing;
}

inline py::object share(const Object &object, const Holder &holder, const Context &context)
{
    const Owner *ours = std::get_deleter<Owner>(holder);
    if (ours && ours->object == object.address && !object.existing())
        return wrap(object, holder);
    Owner owner;
    owner.native = holder;
    owner.family = &typeid(Holder);
    owner.outlives_us = [](const Holder &native) { return native.use_count() > 1; };
    return share(object, owner, context);
}

// Whether the address is within the bytes of an object of a generated class.
inline bool lies_in(py::handle whole, const void *address)
{
    Slot slot = slot_of(whole);
    auto start = reinterpret_cast<std::uintptr_t>(slot.value_ptr());
    return reinterpret_cast<std::uintptr_t>(address) - start < slot.type->type_size;
}

// For an object that is someone else's: most likely a part of `self`, or of an argument. One that
// is given by reference may be in a container, and move. A pointer is meant to be kept.
inline py::object refer(const Object &object, bool read_only, bool may_move, const Context &context)
{
    const Owner *whole = owner_of(context.self);
    if (py::object existing = object.existing()) {
        Owner *owner = owner_of(existing);
        if (owner && owner->is_reference && !existing.is(context.self)) {
            owner->is_const &= read_only;
            // The address may have been another object's when the reference was made.
            if (owner->sources && whole && whole->given != owner->given)
                owner->sources->add(context.self);
        }
        return existing;
    }
    Owner owner;
    owner.is_reference = true;
    owner.is_const = read_only;
    owner.sources = context.everything();
    owner.given = whole ? whole->given : kept_forever();
    owner.expired = whole ? whole->expired : context.expired;
    owner.is_lent = whole ? whole->is_lent : context.expired != nullptr;
    bool is_element = may_move && whole && !whole->is_lent && object.info().copy &&
                      !object.info().borrows && !lies_in(context.self, object.address);
    if (is_element) {
        owner.expired.reset(new bool(false));
        owner.listed_in = whole->elements;
    } else if (whole) {
        owner.elements = whole->elements;
    }
    py::object reference = wrap(object, Holder(object.address, owner));
    if (is_element)
        whole->elements->insert(reference.ptr());
    return reference;
}

template <class T>
py::object refer(T *address, const Context &context, bool may_move,
                 std::false_type /* shares itself */)
{
    return refer(identify(address), std::is_const<T>::value, may_move, context);
}

template <class T>
py::object refer(T *address, const Context &context, bool may_move,
                 std::true_type /* shares itself */)
{
    auto *plain = const_cast<Plain<T> *>(address);
    Holder holder = internals::try_get_shared_from_this(plain);
    return holder ? share(identify(address), holder, context)
                  : refer(address, context, may_move, std::false_type());
}

template <class T> py::object refer(T *address, const Context &context, bool may_move = false)
{
    return address ? refer(address, context, may_move, SharesItself<T>()) : py::none();
}

// For a const reference. A plain value is copied, and so stays valid when its container grows.
template <class T> py::object copy_or_refer(const T *address, const Context &context)
{
    const ClassInfo &info = info_of(typeid(T));
    if (!info.copy || context.expired)
        return refer(address, context);
    py::object existing = identify(address).existing();
    const Owner *owner = owner_of(existing);
    return owner && !owner->is_reference ? existing
                                         : adopt(identify(info.copy(address), typeid(T)), context);
}

// Turns a reference to a plain value into a copy of it.
inline void detach(py::handle reference)
{
    Slot slot = slot_of(reference);
    const ClassInfo &info = info_of(*slot.type->cpptype);
    void *copied = info.copy(slot.value_ptr());
    Holder holder = info.own(copied);
    Owner &owner = *std::get_deleter<Owner>(holder);
    owner.sources = owner_of(reference)->sources;
    owner.is_const = owner_of(reference)->listed_in != nullptr;
    uninstall(slot);
    install(slot, copied, holder);
}

// After a callback, for an argument that Python has kept.
inline void outlast_callback(py::handle argument, const Context &context)
{
    const Owner *owner = owner_of(argument);
    if (!owner || owner->expired != context.expired)
        return;
    const ClassInfo &info = info_of(*slot_of(argument).type->cpptype);
    if (info.copy && !info.borrows)
        detach(argument);
}

// Before a change that may move or free an object's elements. Each becomes a copy, which is const
// so that nobody takes it for the element. References into it expire.
inline void release_elements(py::handle object)
{
    const Owner *owner = owner_of(object);
    while (owner && !owner->elements->empty()) {
        auto element = py::reinterpret_borrow<py::object>(*owner->elements->begin());
        release_elements(element);
        *owner_of(element)->expired = true;
        detach(element);
    }
}

} // namespace OPEXTRACT_NAMESPACE
