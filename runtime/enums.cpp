// What pybind11's enums lack: flags that combine, and a pickle that works in any protocol.

namespace OPEXTRACT_NAMESPACE
{
static py::int_ value_of(py::handle enumerator)
{
    return py::int_(py::reinterpret_borrow<py::object>(enumerator));
}

// "Fuse.Bias|Relu", where pybind11 would say "Fuse.???".
static py::object spell_flags(py::handle flags, py::args, py::kwargs)
{
    py::handle type = py::type::handle_of(flags);
    py::list names;
    py::int_ value = value_of(flags);
    for (auto member : py::dict(type.attr("__members__"))) {
        py::int_ bits = value_of(member.second);
        if (bits.equal(value))
            return py::str("{}.{}").format(type.attr("__name__"), member.first);
        if (py::bool_(bits) && (bits & value).equal(bits))
            names.append(member.first);
    }
    if (names.empty())
        return py::str("{}({})").format(type.attr("__name__"), value);
    return py::str("{}.{}").format(type.attr("__name__"), py::str("|").attr("join")(names));
}

static void define_flag_operators(py::handle type, bool combines)
{
    for (const char *name : {"__or__", "__and__", "__xor__"})
        define_method(type, name, [=](py::handle self, py::args other, py::kwargs) {
            return combines && py::isinstance(other[0], type)
                       ? type(value_of(self).attr(name)(value_of(other[0])))
                       : not_implemented();
        });
    define_method(type, "__invert__", [=](py::handle self, py::args, py::kwargs) {
        if (!combines)
            throw py::type_error("these values are no flags");
        py::object all_bits = py::int_(0);
        for (auto member : py::dict(type.attr("__members__")))
            all_bits = all_bits | value_of(member.second);
        return type(~value_of(self) & all_bits);
    });
    define_method(type, "__bool__", [=](py::handle self, py::args, py::kwargs) -> py::object {
        return py::bool_(!combines || py::bool_(value_of(self)));
    });
    if (!combines)
        return;
    define_method(type, "__str__", spell_flags);
    define_method(type, "__repr__", [](py::handle self, py::args, py::kwargs) -> py::object {
        return py::str("<{}: {}>").format(py::str(self), value_of(self));
    });
}

OPEXTRACT_ONCE void define_enum_protocols(py::handle type, int traits)
{
    if (traits & MaybeFlags)
        define_flag_operators(type, traits & Flags);
    define_method(type, "__reduce_ex__", [=](py::handle self, py::args, py::kwargs) -> py::object {
        return py::make_tuple(type, py::make_tuple(value_of(self)));
    });
}

} // namespace OPEXTRACT_NAMESPACE
