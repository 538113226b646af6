// The C++ object inside a Python one: putting it there, and finding it again for an argument.

namespace OPEXTRACT_NAMESPACE
{
OPEXTRACT_ONCE ClassInfo &info_of(const std::type_info &type)
{
    ClassInfo &info = registry().classes[type];
    info.type = &type;
    return info;
}

OPEXTRACT_ONCE void raise(PyObject *kind, const std::string &message)
{
    PyErr_SetString(kind, message.c_str());
    throw py::error_already_set();
}

OPEXTRACT_ONCE py::object checked(py::handle made)
{
    if (!made)
        throw py::error_already_set();
    return py::reinterpret_steal<py::object>(made);
}

static internals::instance *instance_of(py::handle object)
{
    return reinterpret_cast<internals::instance *>(object.ptr());
}

static bool is_generated(py::handle object)
{
    for (PyTypeObject *type = Py_TYPE(object.ptr()); type; type = type->tp_base)
        if (type->tp_traverse && type->tp_traverse == registry().traverse)
            return true;
    return false;
}

OPEXTRACT_ONCE Slot slot_of(py::handle object, const ClassInfo *info)
{
    return info ? instance_of(object)->get_value_and_holder(info->generated)
                : *internals::values_and_holders(instance_of(object)).begin();
}

// Null unless it has just one C++ object, which has been constructed.
OPEXTRACT_ONCE const Holder *holder_of(py::handle object)
{
    internals::instance *instance = instance_of(object);
    return is_generated(object) && instance->simple_layout && instance->simple_holder_constructed
               ? static_cast<Holder *>(static_cast<void *>(instance->simple_value_holder + 1))
               : nullptr;
}

// A class that the user has derived from a generated one has no Owner of its own.
static Owner *owner_in(const Holder &holder)
{
    Owner *owner = std::get_deleter<Owner>(holder);
    return owner && owner->object == holder.get() ? owner : nullptr;
}

// A Python class may derive from several of ours, and `as` then tells which is meant.
OPEXTRACT_ONCE Owner *owner_of(py::handle object, const ClassInfo *as)
{
    if (!object)
        return nullptr;
    if (const Holder *holder = holder_of(object))
        return owner_in(*holder);
    if (PyExceptionInstance_Check(object.ptr()))
        return owner_of(object_in(object), as);
    if (is_generated(object) && !instance_of(object)->simple_layout)
        for (const Slot &slot : internals::values_and_holders(instance_of(object))) {
            const ClassInfo &info = info_of(*slot.type->cpptype);
            if (info.generated && slot.holder_constructed() &&
                (!as || upcast(slot.value_ptr(), info, *as)))
                return owner_in(slot.holder<Holder>());
        }
    return nullptr;
}

OPEXTRACT_ONCE void *upcast(void *object, const ClassInfo &from, const ClassInfo &to)
{
    if (&from == &to)
        return object;
    for (const ClassInfo::Relative &base : from.bases)
        if (void *found = upcast(base.cast(object), *base.info, to))
            return found;
    return nullptr;
}

// Putting it there

OPEXTRACT_ONCE Holder holder_without_object(const Object &object)
{
    Owner owner;
    owner.object = object.address;
    owner.info = object.info;
    owner.is_const = object.is_const;
    return Holder(object.address, std::move(owner));
}

OPEXTRACT_ONCE Holder own(const Object &object)
{
    const ClassInfo &info = *object.info;
    Holder holder = info.hold ? info.hold(object.address) : Holder(object.address, Owner());
    Owner &owner = *std::get_deleter<Owner>(holder);
    owner.object = object.address;
    owner.info = &info;
    owner.destroy = info.destroy;
    owner.is_const = object.is_const;
    return holder;
}

// pybind11 lists an object under the address of each base, and reads the object to find a virtual
// one. A reference may be stale by the time that Python drops it, so it is listed only once.
OPEXTRACT_ONCE void install(Slot slot, const Holder &holder)
{
    Owner &owner = *std::get_deleter<Owner>(holder);
    slot.value_ptr() = owner.object;
    new (&slot.holder<Holder>()) Holder(holder, owner.object);
    slot.set_holder_constructed();
    if (owner.destroy && owner.info->share)
        owner.info->share(owner);
    if (!owner.is_reference) {
        internals::register_instance(slot.inst, owner.object, slot.type);
        slot.set_instance_registered();
    } else if (owner.container || !owner.parts || !owner.parts->is_borrowed) {
        internals::register_instance_impl(owner.object, slot.inst);
    }
}

// For an object that C++ may now delete.
OPEXTRACT_ONCE void forget_bases(py::handle object, bool stays_known)
{
    Slot slot = slot_of(object);
    internals::deregister_instance(slot.inst, slot.value_ptr(), slot.type);
    slot.set_instance_registered(false);
    if (stays_known)
        internals::register_instance_impl(slot.value_ptr(), slot.inst);
}

OPEXTRACT_ONCE void uninstall(Slot &slot)
{
    if (!slot.holder_constructed()) { // pybind11 allocates for an object that is used too early
        ::operator delete(slot.value_ptr());
        slot.value_ptr() = nullptr;
        return;
    }
    py::error_scope keep_error;
    Holder holder = std::move(slot.holder<Holder>());
    Owner &owner = *std::get_deleter<Owner>(holder);
    if (owner.container)
        owner.container->elements.erase(reinterpret_cast<PyObject *>(slot.inst));
    if (owner.overriding)
        owner.overriding->self = nullptr;
    if (!slot.instance_registered())
        internals::deregister_instance_impl(slot.value_ptr(), slot.inst);
    slot.set_holder_constructed(false);
    slot.value_ptr() = nullptr;
    if (owner.is_reference)
        return;
    Turn turn; // a destructor may wait for a thread
    turn.release_gil(false);
    holder.reset();
}

// Finding it again

[[noreturn]] static void refuse(PyObject *kind, py::handle object, const char *state)
{
    raise(kind, std::string("this ") + Py_TYPE(object.ptr())->tp_name + " " + state);
}

// For an object of a class that the user has bound.
static void *load_foreign(py::handle source, const ClassInfo &info, bool may_convert)
{
    const internals::type_info *bound = internals::get_type_info(*info.type);
    if (bound && PyObject_TypeCheck(source.ptr(), bound->type))
        for (const Slot &slot : internals::values_and_holders(instance_of(source)))
            if (instance_of(source)->owned && !slot.holder_constructed())
                refuse(PyExc_TypeError, source, "is used before its __init__() has run");
    internals::type_caster_generic caster(*info.type);
    return caster.load(source, may_convert) ? caster.value : nullptr;
}

static void check_usable(py::handle source, const Parts &parts, Use use)
{
    if (parts.end)
        refuse(parts.is_moved ? PyExc_ValueError : PyExc_ReferenceError, source, parts.end);
    if (parts.is_borrowed && use >= Use::ShareConst)
        refuse(PyExc_TypeError, source, "is only borrowed, and can't be shared");
}

static void mark_moved(Owner &owner)
{
    Parts &parts = *parts_of(owner);
    release_elements(parts);
    parts.end = "has been moved into C++";
    parts.is_moved = true;
}

static void *load_generated(py::handle source, Owner &owner, const ClassInfo &info,
                            const Loading &loading)
{
    Loans &loans = loading.loans;
    Use use = loading.use;
    if (owner.parts && owner.parts->end && // a cast to a virtual base would read the object
        (!info.generated || PyObject_TypeCheck(source.ptr(), info.generated->type)))
        check_usable(source, *owner.parts, use);
    bool is_ended = owner.parts && owner.parts->end;
    void *address = is_ended ? nullptr : upcast(owner.object, *owner.info, info);
    bool changes = use == Use::Change || use == Use::Move || use == Use::Share;
    if (!address || (changes && owner.is_const) ||
        (loading.fit == Fit::Exact && owner.info != &info))
        return nullptr;
    if (owner.parts)
        check_usable(source, *owner.parts, use);
    if (owner.parts && use == Use::Change && !loans.is_in_place)
        loans.changed.push_back(owner.parts);
    if (use == Use::Move && owner.is_reference)
        refuse(PyExc_TypeError, source, "is part of another object, and can't be moved into C++");
    loans.has_transfer |= use == Use::Move;
    if (use == Use::Move && loans.is_chosen)
        mark_moved(owner);
    return address;
}

static py::object try_conversion(py::handle source, const Overload &overload, Fit fit)
{
    if (overload.kind != ClassBase::Constructor)
        return try_overload(overload, &source.ptr(), 1, nullptr, fit, true);
    py::object made = checked(internals::make_new_instance(overload.info->generated->type));
    PyObject *values[] = {made.ptr(), source.ptr()};
    return try_overload(overload, values, 2, nullptr, fit, true) ? made : py::object();
}

static py::object convert(py::handle source, const ClassInfo &info)
{
    // A list may hold itself, and a class may be made from a list of its own kind.
    if (Py_EnterRecursiveCall(" while converting to a C++ class"))
        throw py::error_already_set();
    std::unique_ptr<const void, void (*)(const void *)> at_return(
        &info, [](const void *) { Py_LeaveRecursiveCall(); });
    for (Fit fit : {Fit::Close, Fit::Any})
        for (const Overload *overload : info.conversions)
            if (py::object made = try_conversion(source, *overload, fit))
                return made;
    return {};
}

OPEXTRACT_ONCE void *load_object(py::handle source, const ClassInfo &info, const Loading &loading)
{
    Loans &loans = loading.loans;
    bool may_convert =
        loading.fit == Fit::Any && loading.use < Use::Point && !loading.is_converting;
    Owner *owner = owner_of(source, &info);
    void *address = owner ? load_generated(source, *owner, info, loading) : nullptr;
    if (!info.generated && may_convert && !loans.life_support)
        loans.life_support = std::make_shared<internals::loader_life_support>();
    if (!owner && (!info.generated || PyObject_TypeCheck(source.ptr(), info.generated->type)))
        address = load_foreign(source, info, may_convert && !info.generated);
    // A copy of what borrows points where the original does.
    bool is_copied = loading.use == Use::Copy || loading.use >= Use::ShareConst;
    if (address && (!is_copied || (info.borrows && loading.use == Use::Copy)))
        loans.lend(source);
    if (address || !may_convert || info.conversions.empty())
        return address;
    py::object made = convert(source, info);
    if (!made)
        return nullptr;
    loans.hold(made);
    return load_object(made, info, {loans, Fit::Close, loading.use, false, true});
}

// Sharing it with C++, or giving it up

static void pin(Owner &owner)
{
    if (owner.overriding && !owner.overriding->is_pinned) {
        Py_INCREF(owner.overriding->self);
        owner.overriding->is_pinned = true;
    }
}

OPEXTRACT_ONCE const Owner *share_with_cpp(py::handle source)
{
    Owner *owner = owner_of(source);
    if (owner)
        pin(*owner);
    return owner;
}

OPEXTRACT_ONCE Holder holder_for(py::handle source)
{
    const Holder *holder = holder_of(source);
    const Owner *owner = holder ? share_with_cpp(source) : nullptr;
    void *copy = owner && owner->native ? owner->native->copy_as(typeid(Holder)) : nullptr;
    if (copy)
        return *std::unique_ptr<Holder>(static_cast<Holder *>(copy));
    if (holder)
        return *holder;
    auto lender = std::make_shared<Kept>();
    lender->add(source);
    return lender;
}

// C++ deletes it from now on, so what it points at passes to whoever keeps the argument.
static void pass_on(Kept &kept, Loans &loans)
{
    for (PyObject *object : kept.objects)
        if (loans.is_kept)
            loans.lend_new(py::reinterpret_borrow<py::object>(object));
        else
            registry().forever.add(object);
}

// `is_owned` tells whether the Owner has the object in a way that lets it go.
static Owner &require_alone(py::handle source, bool (*is_owned)(const Owner &))
{
    const Holder *holder = holder_of(source);
    Owner *owner = holder ? owner_in(*holder) : nullptr;
    if (!owner || !is_owned(*owner) || holder->use_count() > 1)
        refuse(PyExc_ValueError, source, "is not Python's alone, so it can't be given to C++");
    return *owner;
}

static void hand_over(py::handle source, Owner &owner, py::handle new_owner, Loans &loans)
{
    loans.has_transfer = true;
    if (!loans.is_chosen)
        return;
    bool stays_usable = owner.overriding || new_owner;
    if (!stays_usable)
        mark_moved(owner);
    pin(owner);
    parts_of(owner);
    if (!owner.overriding) {
        pass_on(owner.links->sources, loans);
        pass_on(owner.links->given, loans);
        owner.links->sources.add(new_owner);
        Owner *keeper = owner_of(new_owner);
        owner.parts->links = keeper ? parts_of(*keeper)->links : nullptr;
    }
    forget_bases(source, stays_usable);
    owner.destroy = nullptr;
    owner.is_reference = true;
}

OPEXTRACT_ONCE void give_to_cpp(py::handle source, const ClassInfo *deleted_as,
                                py::handle new_owner, Loans &loans)
{
    Owner &owner = require_alone(source, [](const Owner &each) { return each.destroy != nullptr; });
    if (deleted_as && (owner.info != deleted_as || owner.overriding))
        refuse(PyExc_TypeError, source, "would be deleted as a base with no virtual destructor");
    hand_over(source, owner, new_owner, loans);
}

OPEXTRACT_ONCE void give_back_to_cpp(py::handle source, Loans &loans)
{
    Owner &owner = require_alone(source, [](const Owner &each) {
        return !each.is_reference && each.native && !each.native->is_shared();
    });
    hand_over(source, owner, {}, loans);
}

} // namespace OPEXTRACT_NAMESPACE
