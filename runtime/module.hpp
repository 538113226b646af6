// The module. Each source describes its classes and enums, in any order, and finish() makes them.
//
// A path says where something goes: "v1/Pool.Mode" has a slash after each submodule, and a dot
// after each class.

namespace OPEXTRACT_NAMESPACE
{
enum EnumTraits {
    Exported = 1,   // its values are in the enclosing scope too
    MaybeFlags = 2, // they combine if they do in C++
    Flags = 4,      // and they do
};

template <class Enum, class = void> struct Combines : std::false_type {
};
template <class Enum> struct Combines<Enum, void_t<decltype(Enum() | Enum())>> : std::true_type {
};

// Null if the type is not bound.
inline py::handle bound_type(const std::type_info &type)
{
#if PYBIND11_VERSION_MAJOR >= 3
    if (py::handle native = internals::global_internals_native_enum_type_map_get_item(type))
        return native;
#endif
    return internals::get_type_handle(type, false);
}

// "Fuse.Bias|Relu", where pybind11 would say "Fuse.???".
inline py::str spell_flags(const py::object &flags)
{
    py::handle type = py::type::handle_of(flags);
    py::list names;
    py::int_ value(flags);
    for (auto member : py::dict(type.attr("__members__"))) {
        py::int_ bits(py::reinterpret_borrow<py::object>(member.second));
        if (bits.equal(value))
            return py::str("{}.{}").format(type.attr("__name__"), member.first);
        if (py::bool_(bits) && (bits & value).equal(bits))
            names.append(member.first);
    }
    if (names.empty())
        return py::str("{}({})").format(type.attr("__name__"), value);
    return py::str("{}.{}").format(type.attr("__name__"), py::str("|").attr("join")(names));
}

inline py::str describe_flags(const py::object &flags)
{
    return py::str("<{}: {}>").format(spell_flags(flags), py::int_(flags));
}

inline void define_flag_operators(py::handle type, bool combines)
{
    py::object all_bits = py::int_(0);
    for (auto member : py::dict(type.attr("__members__")))
        all_bits = all_bits | py::int_(py::reinterpret_borrow<py::object>(member.second));
    for (const char *name : {"__or__", "__and__", "__xor__"}) {
        auto combine = [=](const py::object &self, const py::object &other) -> py::object {
            if (!combines || !py::isinstance(other, type))
                return py::reinterpret_borrow<py::object>(Py_NotImplemented);
            return type(py::int_(self).attr(name)(py::int_(other)));
        };
        define(type, name, py::cpp_function(combine, py::name(name), py::is_method(type)));
    }
    py::handle mask = all_bits.release();
    auto invert = [=](const py::object &self) {
        if (!combines)
            throw py::type_error("these values are no flags");
        return type(~py::int_(self) & mask);
    };
    auto is_set = [=](const py::object &self) { return !combines || py::bool_(py::int_(self)); };
    define(type, "__invert__",
           py::cpp_function(invert, py::name("__invert__"), py::is_method(type)));
    define(type, "__bool__", py::cpp_function(is_set, py::name("__bool__"), py::is_method(type)));
    if (combines) {
        define(type, "__str__", py::cpp_function(spell_flags, py::is_method(type)));
        define(type, "__repr__", py::cpp_function(describe_flags, py::is_method(type)));
    }
}

class Module
{
  public:
    explicit Module(const py::module_ &module) : module_(module)
    {
    }

    template <class T, class... Bases>
    Class *add_class(const char *path, int traits, const char *doc = nullptr)
    {
        Class &added = add_class(path, typeid(T), {Class::base<T, Bases>(Choice<2>())...});
        added.doc_ = doc;
        added.size_ = sizeof(T);
        added.alignment_ = alignof(T);
        added.traits_ = traits;
        added.has_identity_ =
            std::is_polymorphic<T>::value || !std::is_copy_constructible<T>::value;
        added.own_ = own<T>;
        return &added;
    }

    template <class Enum>
    void add_enum(const char *path, int traits,
                  std::initializer_list<std::pair<const char *, Enum>> values)
    {
        if (Combines<Enum>::value && (traits & MaybeFlags))
            traits |= Flags;
        enums_.push_back({path, traits, {}, make_enum<Enum>});
        for (const auto &value : values)
            enums_.back().values.emplace_back(value.first, static_cast<long long>(value.second));
    }

    void add_alias(const char *path, const char *target)
    {
        aliases_.emplace_back(path, target);
    }

    void finish()
    {
        for (Class &each : classes_)
            place(each);
        for (const Enumeration &each : enums_)
            place(each);
        std::string name = py::str(module_.attr("__name__"));
        for (const Class &each : classes_)
            if (each.made_) {
                each.define_methods(each.made_, name);
                each.define_fields(each.made_, name);
            }
        for (const auto &alias : aliases_)
            define(scope_of(alias.first), last_name(alias.first),
                   scope_of(alias.second).attr(last_name(alias.second)));
    }

  private:
    struct Enumeration {
        const char *path;
        int traits;
        std::vector<std::pair<const char *, long long>> values;
        void (*make)(py::handle scope, const Enumeration &);
    };

    Class &add_class(const char *path, const std::type_info &type,
                     std::initializer_list<Class::Base> bases)
    {
        classes_.emplace_back();
        Class &added = classes_.back();
        added.path_ = path;
        added.type_ = &type;
        added.bases_ = bases;
        return *(at_path_[path] = of_type_[type] = &added);
    }

    static const char *last_name(const char *path)
    {
        const char *name = path + std::strlen(path);
        while (name > path && !std::strchr("/.", name[-1]))
            name--;
        return name;
    }

    // What holds the path's last name. A class that is there only for that is made empty.
    py::object scope_of(const char *path)
    {
        const char *last = last_name(path);
        if (last == path)
            return module_;
        std::string outer(path, last - 1);
        auto described = at_path_.find(outer);
        if (described != at_path_.end())
            place(*described->second);
        py::object parent = scope_of(outer.c_str());
        const char *name = last_name(outer.c_str());
        if (parent.attr("__dict__").contains(name))
            return parent.attr(name);
        if (last[-1] == '/')
            return py::reinterpret_borrow<py::module_>(parent).def_submodule(name);
        py::dict members;
        members["__module__"] =
            parent.attr(PyModule_Check(parent.ptr()) ? "__name__" : "__module__");
        define(parent, name, py::handle((PyObject *)&PyType_Type)(name, py::tuple(), members));
        return parent.attr(name);
    }

    // A class that the user has bound already is taken as it is.
    void place(Class &described)
    {
        if (described.is_placed_)
            return;
        for (const Class::Base &base : described.bases_)
            if (base.type && of_type_.count(*base.type))
                place(*of_type_[*base.type]);
        py::object scope = scope_of(described.path_);
        const char *name = last_name(described.path_);
        if (!bound_type(*described.type_))
            described.made_ = described.make_type(scope, name);
        define(scope, name, bound_type(*described.type_));
        described.is_placed_ = true;
    }

    void place(const Enumeration &described)
    {
        described.make(scope_of(described.path), described);
    }

    // So is an enum.
    template <class Enum> static void make_enum(py::handle scope, const Enumeration &described)
    {
        const char *name = last_name(described.path);
        if (!bound_type(typeid(Enum))) {
            py::enum_<Enum> made(scope, name);
            for (const auto &value : described.values)
                made.value(value.first, static_cast<Enum>(value.second));
            if (described.traits & MaybeFlags)
                define_flag_operators(made, described.traits & Flags);
        }
        define(scope, name, bound_type(typeid(Enum)));
        if (described.traits & Exported)
            for (const auto &value : described.values)
                define(scope, value.first,
                       Converted<Enum>::cast(static_cast<Enum>(value.second), {}));
    }

    py::module_ module_;
    std::deque<Class> classes_;
    std::vector<Enumeration> enums_;
    std::vector<std::pair<const char *, const char *>> aliases_;
    std::map<std::string, Class *> at_path_;
    std::unordered_map<std::type_index, Class *> of_type_;
};

} // namespace OPEXTRACT_NAMESPACE
