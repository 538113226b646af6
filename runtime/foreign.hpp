// Whether a class that the user has bound is held as ours are. pybind11 takes the holder of a
// derived object for that of its base, so mixing two kinds would crash.

#if PYBIND11_VERSION_MAJOR < 3 && defined(__GNUG__)
#include <dlfcn.h>
#endif

namespace OPEXTRACT_NAMESPACE
{
#if PYBIND11_VERSION_MAJOR >= 3
inline bool is_held_by_shared_ptr(const BoundType &type, bool)
{
    return type.holder_enum_v == internals::holder_enum_t::std_shared_ptr;
}
#elif !defined(__GNUG__)
inline bool is_held_by_shared_ptr(const BoundType &type, bool)
{
    return !type.default_holder && type.holder_size_in_ptrs * sizeof(void *) == sizeof(Holder);
}
#else
// The pointer at an offset from another, if it leads into a loaded library; else null.
__attribute__((no_sanitize_address)) inline const void *follow(const void *from, int offset)
{
    Dl_info library;
    const void *to = from ? static_cast<const void *const *>(from)[offset] : nullptr;
    return to && dladdr(to, &library) ? to : nullptr;
}

// pybind11 2 records only the holder's size. So we have it make a holder of nothing, and read the
// class name of that one's control block. It can't do that for a class that shares itself, but
// then only a std::shared_ptr compiles.
inline bool is_held_by_shared_ptr(const BoundType &type, bool shares_itself)
{
    if (type.default_holder || type.holder_size_in_ptrs * sizeof(void *) != sizeof(Holder))
        return false;
    if (shares_itself)
        return true;
    py::object empty = checked(internals::make_new_instance(type.type));
    Slot slot = slot_of(empty);
    slot.set_instance_registered(); // so that it isn't
    type.init_instance(slot.inst, nullptr);
    const void *virtual_table = follow(slot.vh[2], 0);
    auto *name = static_cast<const char *>(follow(follow(virtual_table, -1), 1));
    type.dealloc(slot);
    return name && (std::strstr(name, "_Sp_counted") || std::strstr(name, "__shared_ptr_pointer"));
}
#endif

} // namespace OPEXTRACT_NAMESPACE
