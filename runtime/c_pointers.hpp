// The pointers of a C interface: to nothing in particular, to text, and to a function that has no
// context.

namespace OPEXTRACT_NAMESPACE
{
// A capsule can only be handed back, and keeps alive what it came from. Its name is its type.
py::object cast_capsule(const void *pointer, const char *name, const Origin &origin);

// One to something changeable will do for one to const. Null if it is neither.
void *read_capsule(py::handle source, const char *name, const char *changeable, Loans &loans);

template <class T> struct CapsulePointer {
    static const char *name()
    {
        static const std::string *text = new std::string(py::type_id<T *>());
        return text->c_str();
    }

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        void *pointer =
            read_capsule(source, name(), CapsulePointer<Plain<T>>::name(), loading.loans);
        return (pointer || (source.is_none() && !loading.is_converting)) &&
               value.hold(static_cast<T *>(pointer));
    }

    static py::object cast(T *pointer, const Casting &casting)
    {
        return cast_capsule(pointer, name(), casting.origin);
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

    Loan lend() const
    {
        Slot *slot = claim(false);
        return {slot, pointer_to(slot, make_index_sequence<slot_count>())};
    }

    Pointer keep() const
    {
        return pointer_to(claim(true), make_index_sequence<slot_count>());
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
        if (!function)
            return nullptr;
        py::gil_scoped_acquire gil;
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
        return slot ? entries[slot - slots()] : nullptr;
    }
};

template <class R, class... P> struct Converter<FunctionPointer<R(P...)>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        using Function = std::function<R(P...)>;
        Value function;
        if ((loading.fit != Fit::Any && arity_of(source, sizeof...(P)) != Arity::Right) ||
            !Converter<Function>::load(source, function, loading))
            return false;
        value.make<FunctionPointer<R(P...)>>(
            FunctionPointer<R(P...)>{pass<Function>(function), source});
        return true;
    }
};

} // namespace OPEXTRACT_NAMESPACE
