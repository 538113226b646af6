// The pointers of a C interface: to nothing in particular, and to a function that has no context.

namespace OPEXTRACT_NAMESPACE
{
// A capsule in Python, which can only be handed back. It keeps alive what it came from.
template <class Void> struct Opaque {
    Void *pointer;

    Opaque(Void *pointer) : pointer(pointer)
    {
    }
};

template <class Void> struct Converter<Opaque<Void>> {
    static constexpr const char *name()
    {
        return std::is_const<Void>::value ? "const void *" : "void *";
    }

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        if (source.is_none())
            return !loading.is_converting && value.hold(Opaque<Void>(nullptr));
        const char *kind = PyCapsule_IsValid(source.ptr(), name()) ? name() : "void *";
        if (!PyCapsule_IsValid(source.ptr(), kind))
            return false;
        loading.loans.lend(source);
        return value.hold(Opaque<Void>(PyCapsule_GetPointer(source.ptr(), kind)));
    }

    static void drop_sources(PyObject *capsule)
    {
        Py_XDECREF(static_cast<PyObject *>(PyCapsule_GetContext(capsule)));
    }

    static py::object cast(Opaque<Void> handle, const Casting &casting)
    {
        if (!handle.pointer)
            return py::none();
        py::list sources;
        sources.append(casting.origin.whole ? casting.origin.whole : Py_None);
        for (const py::object &lender : casting.origin.lenders)
            sources.append(lender);
        py::object capsule =
            checked(PyCapsule_New(const_cast<void *>(handle.pointer), name(), drop_sources));
        PyCapsule_SetContext(capsule.ptr(), sources.release().ptr());
        return capsule;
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
    // Overloads often differ only in how many arguments their functions take.
    static bool has_other_arity(py::handle source)
    {
        bool is_method = PyMethod_Check(source.ptr());
        PyObject *function = is_method ? PyMethod_GET_FUNCTION(source.ptr()) : source.ptr();
        return PyFunction_Check(function) &&
               py::handle(PyFunction_GET_CODE(function)).attr("co_argcount").cast<std::size_t>() !=
                   sizeof...(P) + is_method;
    }

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        using Function = std::function<R(P...)>;
        Value function;
        if ((loading.fit != Fit::Any && has_other_arity(source)) ||
            !Converter<Function>::load(source, function, loading))
            return false;
        value.make<FunctionPointer<R(P...)>>(
            FunctionPointer<R(P...)>{pass<Function>(function), source});
        return true;
    }
};

} // namespace OPEXTRACT_NAMESPACE
