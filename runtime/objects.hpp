// Objects: who owns them, and what they keep alive.
//
// Every Python object of a generated class holds a std::shared_ptr, whose deleter is an Owner. So
// what a C++ object depends on lasts as long as the object does, even after Python has let it go.

namespace OPEXTRACT_NAMESPACE
{
using Holder = std::shared_ptr<void>;
using Slot = internals::value_and_holder;
using BoundType = internals::type_info;

// Python objects that are kept alive. Any thread may let them go.
class Kept
{
  public:
    Kept() = default;
    Kept(const Kept &) = delete;

    void add(py::handle object)
    {
        if (object && objects_.insert(object.ptr()).second)
            object.inc_ref();
    }

    void leak()
    {
        objects_.clear();
    }

    // Through a queue, since a long chain of objects would overflow the stack.
    ~Kept()
    {
        if (objects_.empty() || !Py_IsInitialized())
            return;
        py::gil_scoped_acquire lock;
        static thread_local std::vector<PyObject *> *queue;
        std::vector<PyObject *> own;
        if (!queue)
            queue = &own;
        queue->insert(queue->end(), objects_.begin(), objects_.end());
        while (!own.empty()) {
            PyObject *last = own.back();
            own.pop_back();
            Py_DECREF(last);
        }
        if (queue == &own)
            queue = nullptr;
    }

  private:
    std::unordered_set<PyObject *> objects_;
};

inline const std::shared_ptr<Kept> &kept_forever()
{
    static const auto *kept = new std::shared_ptr<Kept>(new Kept);
    return *kept;
}

// The references to plain values that an object, or a part of it, keeps outside its own bytes.
using Elements = std::unordered_set<PyObject *>;

struct Owner {
    void *object = nullptr;
    void (*destroy)(void *) = nullptr; // null if the object is someone else's

    std::shared_ptr<Kept> given{new Kept}; // what it was given the address of
    std::shared_ptr<Kept> sources;         // what it came out of

    // The library's own shared pointer to it, if there is one, and the template that this is of.
    Holder native;
    const std::type_info *family = nullptr;
    bool (*outlives_us)(const Holder &native) = nullptr;

    bool is_reference = false, is_const = false, is_moved = false;
    std::shared_ptr<bool> expired; // set for a reference that may outlive its object

    std::shared_ptr<Elements> elements{new Elements}; // shared with its parts
    std::shared_ptr<Elements> listed_in;              // if it is an element itself
    bool is_lent = false;                             // to a callback

    void operator()(const void *)
    {
        if (destroy)
            destroy(object);
        if (outlives_us && outlives_us(native))
            given->leak();
        native.reset();
        given.reset();
        sources.reset();
    }
};

struct Overload;

// What is known of a class beyond pybind11's record.
struct ClassInfo {
    struct Derived {
        const std::type_info *type;
        void *(*cast)(void *); // null if the object is not one
    };

    Holder (*own)(void *) = nullptr;       // null for a class that the user has bound
    void *(*copy)(const void *) = nullptr; // null if references to it are not copied
    bool borrows = true;                   // it may hold an address
    bool has_identity = true;              // it is polymorphic, or can't be copied
    std::vector<Derived> derived;
    std::vector<const Overload *> conversions;
    std::vector<const char *> shown_fields;
};

// Modules that share classes share this too.
inline ClassInfo &info_of(const std::type_info &type)
{
    using Table = std::unordered_map<std::type_index, ClassInfo>;
    static Table &table = py::get_or_create_shared_data<Table>("opextract_classes_1");
    return table[type];
}

inline Slot slot_of(py::handle object)
{
    auto *instance = reinterpret_cast<internals::instance *>(object.ptr());
    return *internals::values_and_holders(instance).begin();
}

// Null unless the object is of a generated class, and has been constructed.
inline const Holder *holder_of(py::handle object)
{
    const auto &types = internals::all_type_info(Py_TYPE(object.ptr()));
    if (types.size() != 1 || !info_of(*types[0]->cpptype).own)
        return nullptr;
    Slot slot = slot_of(object);
    return slot.holder_constructed() ? &slot.holder<Holder>() : nullptr;
}

inline Owner *owner_of(py::handle object)
{
    const Holder *holder = object ? holder_of(object) : nullptr;
    return holder ? std::get_deleter<Owner>(*holder) : nullptr;
}

inline bool is_const(py::handle object)
{
    const Owner *owner = owner_of(object);
    return owner && owner->is_const;
}

[[noreturn]] inline void raise(PyObject *kind, const std::string &message)
{
    PyErr_SetString(kind, message.c_str());
    throw py::error_already_set();
}

inline void check_usable(py::handle object)
{
    auto describe = [&](const char *state) {
        return std::string("this ") + Py_TYPE(object.ptr())->tp_name + state;
    };
    auto *instance = reinterpret_cast<internals::instance *>(object.ptr());
    for (const Slot &slot : internals::values_and_holders(instance))
        if (instance->owned && !slot.holder_constructed())
            raise(PyExc_TypeError, describe(" is used before its __init__() has run"));
    const Owner *owner = owner_of(object);
    if (owner && owner->is_moved)
        raise(PyExc_ValueError, describe(" has been moved into C++"));
    if (owner && owner->expired && *owner->expired)
        raise(PyExc_ReferenceError,
              describe(owner->is_lent ? " was lent only for the length of a callback"
                                      : " was part of a container that has changed"));
}

// Owning

template <class T> void destroy(void *object)
{
    delete static_cast<T *>(object);
}

template <class T> std::true_type shares_itself(const std::enable_shared_from_this<T> *);
std::false_type shares_itself(...);
template <class T> using SharesItself = decltype(shares_itself(std::declval<T *>()));

template <class T> enable_if_t<std::is_destructible<T>::value, Owner> sole_owner(void *object)
{
    Owner owner;
    owner.object = object;
    owner.destroy = destroy<T>;
    return owner;
}

template <class T> enable_if_t<!std::is_destructible<T>::value, Owner> sole_owner(void *)
{
    return {};
}

template <class T> Holder own(void *object)
{
    using Pointer = conditional_t<SharesItself<T>::value, T *, void *>;
    return Holder(static_cast<Pointer>(object), sole_owner<T>(object));
}

// pybind11 lists an object under the address of each base, and reads the object to find a virtual
// one. A reference may be stale by the time that Python drops it, so it is listed only once.
inline void install(Slot &slot, void *object, const Holder &holder)
{
    const Owner *owner = std::get_deleter<Owner>(holder);
    slot.value_ptr() = object;
    new (&slot.holder<Holder>()) Holder(holder, object);
    slot.set_holder_constructed();
    if (!owner || !owner->is_reference) {
        internals::register_instance(slot.inst, object, slot.type);
        slot.set_instance_registered();
    } else if (!owner->expired || owner->listed_in) {
        internals::register_instance_impl(object, slot.inst);
    }
}

inline void uninstall(Slot &slot)
{
    py::error_scope keep_error;
    if (slot.holder_constructed()) {
        const Owner *owner = std::get_deleter<Owner>(slot.holder<Holder>());
        if (owner && owner->listed_in)
            owner->listed_in->erase(reinterpret_cast<PyObject *>(slot.inst));
        if (!slot.instance_registered())
            internals::deregister_instance_impl(slot.value_ptr(), slot.inst);
        slot.holder<Holder>().~Holder();
        slot.set_holder_constructed(false);
    } else {
        internals::call_operator_delete(slot.value_ptr(), slot.type->type_size,
                                        slot.type->type_align);
    }
    slot.value_ptr() = nullptr;
}

// pybind11 calls this when hand-written bindings return one of our classes.
inline void install_for_pybind11(internals::instance *instance, const void *holder)
{
    Slot slot = slot_of(reinterpret_cast<PyObject *>(instance));
    void *object = slot.value_ptr();
    if (holder) {
        install(slot, object, *static_cast<const Holder *>(holder));
    } else if (instance->owned) {
        install(slot, object, info_of(*slot.type->cpptype).own(object));
    } else {
        Owner owner;
        owner.is_reference = true;
        install(slot, object, Holder(object, owner));
    }
}

// Loans: the objects that a call has the address of

enum class Risk {
    Value,   // one that is passed by const reference, or made for the call. It is seldom stored.
    Address, // a pointer, a view, or a reference to something with an identity
};

struct Loan {
    py::object object;
    Risk risk;
};

// What surrounds a call from one language to the other.
struct Context {
    py::handle self;
    std::vector<Loan> loans;
    bool is_factory = false;       // what it returns is built from the loans
    std::shared_ptr<bool> expired; // set in a callback

    void lend(const std::shared_ptr<Kept> &given, Risk least) const
    {
        for (const Loan &loan : loans) {
            const Owner *lender = loan.risk >= least ? owner_of(loan.object) : nullptr;
            if (loan.risk >= least && (!lender || lender->given != given))
                given->add(loan.object);
        }
    }

    void lend_to(const Owner &owner, const ClassInfo &info) const
    {
        lend(owner.given, info.borrows ? Risk::Value : Risk::Address);
    }

    std::shared_ptr<Kept> everything() const
    {
        std::shared_ptr<Kept> kept(new Kept);
        kept->add(self);
        for (const Loan &loan : loans)
            kept->add(loan.object);
        return kept;
    }
};

} // namespace OPEXTRACT_NAMESPACE
