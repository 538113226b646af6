// The pointers of a C interface: to nothing in particular, to text, and to a function that has no
// context.

namespace OPEXTRACT_NAMESPACE
{
// A capsule can only be handed back, and keeps alive what it came from. Its name is its type.
py::object cast_capsule(const void *pointer, const char *name, const Origin &origin);

// One to something changeable will do for one to const. Null if it is neither.
void *read_capsule(py::handle source, const char *name, const char *changeable, Loans &loans);

template <class Pointer> const char *capsule_name()
{
    static const std::string *text = new std::string(py::type_id<Pointer>());
    return text->c_str();
}

template <class T> struct CapsulePointer {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        void *pointer =
            read_capsule(source, capsule_name<T *>(), capsule_name<Plain<T> *>(), loading.loans);
        return (pointer || (source.is_none() && !loading.is_converting)) &&
               value.hold(static_cast<T *>(pointer));
    }

    static py::object cast(T *pointer, const Casting &casting)
    {
        return cast_capsule(pointer, capsule_name<T *>(), casting.origin);
    }
};

// To a class that no header defines, as a source may say.
template <class T>
struct ClassPointer<T, decltype(is_opaque(Tag<Plain<T> *>()))> : CapsulePointer<T> {
};

// A plain `void *` would take any bound object too.
template <class Void> struct Capsule {
    Void *pointer;

    Capsule(Void *pointer) : pointer(pointer)
    {
    }
};

template <class Void> struct Converter<Untyped<Void>> {
    static py::object cast(Untyped<Void> given, const Casting &casting)
    {
        return given.is_opaque ? CapsulePointer<Void>::cast(given.memory.data, casting)
                               : cast_span(given.memory.span(), casting.origin);
    }
};

template <class Void> struct Converter<Capsule<Void>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value pointer;
        return CapsulePointer<Void>::load(source, pointer, loading) &&
               value.hold(Capsule<Void>(pass<Void *>(pointer)));
    }

    static py::object cast(Capsule<Void> capsule, const Casting &casting)
    {
        return CapsulePointer<Void>::cast(capsule.pointer, casting);
    }
};

// Text for a pointer that is no `const char *`. C++ may write to it, so it gets a copy.
template <class Char> struct TextCopy {
    Char *pointer;

    TextCopy(const Char *pointer) : pointer(const_cast<Char *>(pointer))
    {
    }
};

template <class Char> struct Converter<TextCopy<Char>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value text;
        if (!Converter<std::string>::load(source, text, loading))
            return source.is_none() && !loading.is_converting &&
                   value.hold(TextCopy<Char>(nullptr));
        loading.loans.lend_new(text.box());
        const char *start = static_cast<std::string *>(text.address)->c_str();
        return value.hold(TextCopy<Char>(reinterpret_cast<const Char *>(start)));
    }
};

// The Python callable that C++ has a pointer to for ever, or null. The GIL guards it.
py::handle &callable_behind(void *pointer);

// Python gets its own callable back. A function of C++'s own can only be handed back.
template <class Pointer> struct FunctionCapsule {
    void *address;

    template <class Given>
    FunctionCapsule(Given pointer) : address(reinterpret_cast<void *>(pointer))
    {
    }
};

template <class Pointer> struct Converter<FunctionCapsule<Pointer>> {
    static py::object cast(FunctionCapsule<Pointer> function, const Casting &)
    {
        py::handle callable = callable_behind(function.address);
        return callable ? py::reinterpret_borrow<py::object>(callable)
                        : cast_capsule(function.address, capsule_name<Plain<Pointer>>(), Origin());
    }
};

// Only its address tells one such function from another. So each signature has a fixed number of
// them, and each calls what is in its own slot. The GIL guards the slots.
template <class Signature> struct FunctionPointer;

template <class R, class... P> struct FunctionPointer<R(P...)> {
    using Pointer = R (*)(P...);
    static constexpr std::size_t slot_count = 64;

    struct Slot {
        std::function<R(P...)> function;
        py::handle kept; // the Python callable, if the slot is its for ever
    };

    // Frees the slot once the call is over.
    struct Loan {
        Slot *slot;
        Pointer pointer;

        ~Loan()
        {
            py::gil_scoped_acquire gil;
            if (slot && !slot->kept)
                slot->function = nullptr;
        }
    };

    std::function<R(P...)> function;
    py::handle source;
    Pointer own; // C++'s, in place of those two

    Loan lend() const
    {
        if (!function)
            return {nullptr, own};
        py::gil_scoped_acquire gil;
        Slot *slot = claim(false);
        return {slot, pointer_to(slot, make_index_sequence<slot_count>())};
    }

    Pointer keep() const
    {
        if (!function)
            return own;
        py::gil_scoped_acquire gil;
        Slot *slot = claim(true);
        Pointer pointer = pointer_to(slot, make_index_sequence<slot_count>());
        callable_behind(reinterpret_cast<void *>(pointer)) = slot->kept;
        return pointer;
    }

  private:
    // They are never destroyed, as C++ may still call one while the process exits.
    static Slot *slots()
    {
        static Slot *all = new Slot[slot_count];
        return all;
    }

    Slot *claim(bool is_kept) const
    {
        for (Slot *slot = slots(); slot < slots() + slot_count; slot++)
            if (slot->kept && slot->kept.equal(source))
                return slot;
        for (Slot *slot = slots(); slot < slots() + slot_count; slot++)
            if (!slot->function) {
                *slot = {function, is_kept ? source : py::handle()};
                return slot;
            }
        throw std::runtime_error("C++ already has " + std::to_string(slot_count) +
                                 " Python functions as pointers of this type; reuse one of them");
    }

    template <std::size_t I> static R enter(P... values)
    {
        return slots()[I].function(std::forward<P>(values)...);
    }

    template <std::size_t... I> static Pointer pointer_to(const Slot *slot, index_sequence<I...>)
    {
        static const Pointer entries[] = {enter<I>...};
        return entries[slot - slots()];
    }
};

template <class R, class... P> struct Converter<FunctionPointer<R(P...)>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        using Function = std::function<R(P...)>;
        using Loaded = FunctionPointer<R(P...)>;
        const char *name = capsule_name<R (*)(P...)>();
        Value function;
        if (void *own = read_capsule(source, name, name, loading.loans))
            value.make<Loaded>(Loaded{nullptr, source, reinterpret_cast<R (*)(P...)>(own)});
        else if ((loading.fit == Fit::Any || arity_of(source, sizeof...(P)) == Arity::Right) &&
                 Converter<Function>::load(source, function, loading))
            value.make<Loaded>(Loaded{pass<Function>(function), source, nullptr});
        return value.address != nullptr;
    }
};

} // namespace OPEXTRACT_NAMESPACE
