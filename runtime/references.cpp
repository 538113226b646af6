// Giving objects to Python: to own, to share, or to refer to.

namespace OPEXTRACT_NAMESPACE
{
OPEXTRACT_ONCE Object identify(Object object, const void *whole, const std::type_info *dynamic_type)
{
    if (dynamic_type && *dynamic_type == *object.info->type)
        return object;
    if (dynamic_type && internals::get_type_info(*dynamic_type))
        return {const_cast<void *>(whole), &info_of(*dynamic_type), object.is_const};
    for (const ClassInfo::Relative &derived : object.info->derived)
        if (void *found = derived.cast(object.address))
            return identify({found, derived.info, object.is_const}, nullptr, nullptr);
    return object;
}

static const internals::type_info *type_of(const Object &object)
{
    const ClassInfo &info = *object.info;
    const internals::type_info *bound =
        info.generated ? info.generated : internals::get_type_info(*info.type);
    if (!bound)
        throw py::type_error("the module has no class for " + internals::name_of(*info.type));
    return bound;
}

static py::object existing(const Object &object)
{
    py::handle found = internals::find_registered_python_instance(object.address, type_of(object));
    return found ? as_python_sees(checked(found), *object.info) : py::object();
}

static py::object wrap_as_pybind11(const Object &object, py::return_value_policy policy)
{
    return checked(internals::type_caster_generic::cast(object.address, policy, py::handle(),
                                                        type_of(object), nullptr, nullptr));
}

static py::object wrap(const Object &object, const Holder &holder)
{
    if (!object.info->generated) {
        py::object made = wrap_as_pybind11(object, py::return_value_policy::reference);
        internals::keep_alive_impl(made, py::capsule(new Holder(holder), destroy<Holder>));
        return made;
    }
    py::object made = checked(internals::make_new_instance(object.info->generated->type));
    install(slot_of(made, object.info), holder);
    return as_python_sees(std::move(made), *object.info);
}

// Owning

// A copy of a field's element is const, so that nobody takes it for the element.
OPEXTRACT_ONCE py::object adopt(const Object &object, bool is_new, const Origin &origin)
{
    py::object known = is_new ? py::object() : existing(object);
    Owner *owner = owner_of(known);
    if (owner && owner->is_reference) {
        owner->is_reference = false;
        owner->destroy = object.info->destroy;
        owner->parts.reset();
    }
    if (known)
        return known;
    if (!object.info->generated)
        return wrap_as_pybind11(object, py::return_value_policy::take_ownership);
    Holder holder = own({object.address, object.info, object.is_const || origin.is_field});
    keep_sources(*std::get_deleter<Owner>(holder), origin.lenders);
    return wrap(object, holder);
}

// Sharing

namespace
{
struct StandardPointer : Native {
    Holder pointer;

    bool is_shared() const override
    {
        return pointer.use_count() > 1;
    }

    void *copy_as(const std::type_info &type) const override
    {
        return type == typeid(Holder) ? new Holder(pointer) : nullptr;
    }
};
} // namespace

static std::shared_ptr<Native> native_for(const Holder &holder)
{
    auto native = std::make_shared<StandardPointer>();
    native->pointer = holder;
    return native;
}

OPEXTRACT_ONCE py::object share(const Object &object, std::shared_ptr<Native> native,
                                const Origin &origin)
{
    if (py::object known = existing(object)) {
        Owner *owner = owner_of(known);
        if (owner && !owner->destroy)
            owner->is_const &= object.is_const;
        if (owner && owner->is_reference && !owner->native)
            owner->native = std::move(native);
        return known;
    }
    Holder holder = holder_without_object(object);
    Owner &owner = *std::get_deleter<Owner>(holder);
    owner.native = std::move(native);
    // What a factory was given is needed for as long as the library has the object.
    for (const py::object &lender : origin.lenders)
        (origin.whole ? links_of(owner).sources : links_of(owner).given).add(lender);
    return wrap(object, holder);
}

OPEXTRACT_ONCE py::object share(const Object &object, const Holder &holder, const Origin &origin)
{
    Owner *ours = std::get_deleter<Owner>(holder);
    if (!ours || ours->object != object.address || ours->info != object.info)
        return share(object, native_for(holder), origin);
    if (py::object known = existing(object)) {
        ours->is_const &= object.is_const;
        return known;
    }
    ours->is_const = object.is_const;
    return wrap(object, holder);
}

// pybind11 calls this when hand-written bindings return one of our classes.
OPEXTRACT_ONCE void install_for_pybind11(internals::instance *instance, const void *given)
{
    Slot slot = slot_of(reinterpret_cast<PyObject *>(instance));
    Object object{slot.value_ptr(), &info_of(*slot.type->cpptype), false};
    Holder holder = instance->owned && !given ? own(object) : holder_without_object(object);
    Owner &owner = *std::get_deleter<Owner>(holder);
    if (given)
        owner.native = native_for(*static_cast<const Holder *>(given));
    owner.is_reference = !instance->owned && !given;
    install(slot, holder);
}

// Referring

static bool lies_in(const Owner &whole, const void *address)
{
    auto start = reinterpret_cast<std::uintptr_t>(whole.object);
    return reinterpret_cast<std::uintptr_t>(address) - start < whole.info->generated->type_size;
}

static py::object refer_again(py::object known, const Object &object, const Origin &origin)
{
    Owner *owner = owner_of(known), *whole = owner_of(origin.whole);
    if (!owner || !owner->is_reference || known.is(origin.whole))
        return known;
    owner->is_const &= object.is_const;
    // The address may have been another object's when the reference was made.
    if (whole && parts_of(*whole)->links != parts_of(*owner)->links && !owner->overriding)
        links_of(*owner).sources.add(origin.whole);
    return known;
}

OPEXTRACT_ONCE py::object refer(const Object &target, Element element, const Origin &origin)
{
    Owner *whole = owner_of(origin.whole);
    Object object = target;
    object.is_const |= origin.is_field && element != Element::No && whole && whole->is_const;
    if (py::object known = existing(object))
        return refer_again(std::move(known), object, origin);
    Holder holder = holder_without_object(object);
    Owner &owner = *std::get_deleter<Owner>(holder);
    owner.is_reference = true;
    owner.parts = whole ? parts_of(*whole) : origin.lease;
    links_of(owner).sources.add(origin.whole);
    keep_sources(owner, origin.lenders);
    bool is_plain = object.info->copy && !object.info->borrows;
    bool is_branch = whole && whole->info == object.info && PyMapping_Check(origin.whole.ptr());
    bool is_lent = owner.parts && owner.parts->is_borrowed && !owner.parts->links;
    if (whole && !is_lent &&
        (element == Element::Yes || (element == Element::Perhaps && (is_plain || is_branch))) &&
        object.info->generated && !lies_in(*whole, object.address)) {
        owner.container = std::move(owner.parts);
        parts_of(owner)->links = owner.container->links;
        owner.parts->is_borrowed = true;
    }
    py::object reference = wrap(object, holder);
    if (owner.container)
        owner.container->elements.insert(object_in(reference).ptr());
    return reference;
}

OPEXTRACT_ONCE py::object copy_or_refer(const Object &object, const Origin &origin)
{
    const ClassInfo &info = *object.info;
    if (!info.copy || origin.lease)
        return refer(object, origin.lease ? Element::No : Element::Perhaps, origin);
    py::object known = existing(object);
    const Owner *owner = owner_of(known);
    if (owner && !owner->is_reference)
        return known;
    Origin of_copy;
    of_copy.is_field = origin.is_field;
    return adopt({info.copy(object.address), &info, false}, true, info.borrows ? origin : of_copy);
}

// Turns a reference to a plain value into a copy of it.
OPEXTRACT_ONCE void detach(py::handle reference, bool is_const)
{
    const Owner &old = *owner_of(reference);
    Holder holder = own({old.info->copy(old.object), old.info, is_const});
    std::shared_ptr<Links> links = old.links;
    if (old.info->borrows)
        std::get_deleter<Owner>(holder)->links = links;
    Slot slot = slot_of(reference, old.info);
    uninstall(slot);
    install(slot, holder);
}

// Before a change that may move or free an object's elements. Each becomes a copy, which is const
// so that nobody takes it for the element. References into it end.
OPEXTRACT_ONCE void release_elements(Parts &parts)
{
    if (parts.exports)
        raise(PyExc_BufferError, "this call may move memory that a buffer still points at");
    while (!parts.elements.empty()) {
        auto element = py::reinterpret_borrow<py::object>(*parts.elements.begin());
        Owner &owner = *owner_of(element);
        release_elements(*owner.parts);
        parts.elements.erase(element.ptr());
        owner.parts->end = "was part of a container that has changed";
        if (owner.info->copy)
            detach(element, true);
        else
            internals::deregister_instance_impl(owner.object, slot_of(element).inst);
    }
}

} // namespace OPEXTRACT_NAMESPACE
