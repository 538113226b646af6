// Classes: what the generated sources say about each, and the Python type that is made of it.

namespace OPEXTRACT_NAMESPACE
{
// Sets a class's attribute, even if a base has a static field of the name.
inline void define(py::handle scope, const std::string &name, py::handle value)
{
    if (PyModule_Check(scope.ptr()))
        py::setattr(scope, name.c_str(), value);
    else if (PyType_Type.tp_setattro(scope.ptr(), py::str(name).ptr(), value.ptr()))
        throw py::error_already_set();
}

enum ClassTraits {
    NoTraits = 0,
    Borrows = 1,
    Uncopyable = 2,
    Described = 4, // it gets a __repr__
    AllBases = 8,  // even one that another derives from is listed, to settle their order
};

enum FieldTraits {
    Hidden = 0,
    Shown = 1, // by __repr__
    Static = 2,
    Scalar = 4,
};

class Class
{
  public:
    using Body = py::object (*)(Call &);

    void add(Kind kind, const char *name, std::initializer_list<Parameter> parameters,
             const char *result, Body body, const char *doc = nullptr,
             const char *deprecation = nullptr)
    {
        methods_.push_back(keep({kind, name, parameters, result, body, doc, deprecation, type_}));
    }

    // The setter may be null.
    void add_field(const char *name, int traits, const char *result, Body getter,
                   std::initializer_list<Parameter> value, Body setter, const char *doc = nullptr,
                   const char *deprecation = nullptr)
    {
        bool is_static = traits & Static;
        Overload get{ConstMethod, name, {}, result, getter, doc, deprecation, type_};
        Overload set{traits & Scalar ? Assignment : Method,
                     name,
                     value,
                     "None",
                     setter,
                     nullptr,
                     deprecation,
                     type_};
        if (is_static) { // these are passed the class first
            get.kind = set.kind = StaticMethod;
            get.parameters.push_back(untyped("cls", "type"));
            set.parameters.insert(set.parameters.begin(), untyped("cls", "type"));
        }
        fields_.push_back({keep(get), setter ? keep(set) : nullptr, traits});
    }

    template <class Target> void add_conversion_to(Body body)
    {
        conversions_.emplace_back(
            &typeid(Target), keep({ConstMethod, "convert", {}, "", body, nullptr, nullptr, type_}));
    }

    template <class T> void add_str()
    {
        if (Body body = printing::Printer<T>::body)
            add(ConstMethod, "__str__", {}, "str", body);
    }

    template <class T> void add_hash()
    {
        add(ConstMethod, "__hash__", {}, "int", Hasher<T>::body);
    }

    // Or Python would index it until an IndexError that never comes.
    void forbid_iteration()
    {
        forbids_iteration_ = true;
    }

    template <class Pointer> void hold_in()
    {
        own_ = Shared<Pointer>::own;
    }

    // For a class that may count its own references. One does if only it can destroy itself.
    template <class Pointer> void hold_if_counted()
    {
        hold_unless<Pointer>(std::is_destructible<typename IsShared<Pointer>::Pointee>());
    }

    // Lets a const reference to a plain value be given to Python as a copy. One that frees what it
    // points at may have only the compiler's copy constructor, and would free that twice.
    template <class T> void add_copier()
    {
        bool may_free_twice = !std::is_trivially_destructible<T>::value &&
                              ((traits_ & Borrows) || std::is_trivially_copy_assignable<T>::value);
        if (!may_free_twice)
            copy_ = copier<T>(bool_constant < !std::is_polymorphic<T>::value &&
                              internals::is_copy_constructible<T>::value > ());
    }

  private:
    friend class Module;

    struct Base {
        const std::type_info *type; // null if it is ambiguous
        void *(*up)(void *);
        void *(*down)(void *); // null unless it is polymorphic
        bool shares_itself;
    };

    struct Field {
        const Overload *getter, *setter;
        int traits;
    };

    // pybind11's functions are never destroyed, and neither are these.
    static const Overload *keep(const Overload &overload)
    {
        static auto *all = new std::deque<Overload>;
        all->push_back(overload);
        return &all->back();
    }

    template <class Pointer> void hold_unless(std::true_type)
    {
    }

    template <class Pointer> void hold_unless(std::false_type)
    {
        hold_in<Pointer>();
    }

    using Copier = void *(*)(const void *);

    template <class T> static Copier copier(std::true_type /* is a plain value */)
    {
        return [](const void *object) -> void * { return new T(*static_cast<const T *>(object)); };
    }

    template <class T> static Copier copier(std::false_type /* is a plain value */)
    {
        return nullptr;
    }

    template <class T, class B> static void *up(void *object)
    {
        return static_cast<B *>(static_cast<T *>(object));
    }

    template <class T, class B> static void *down(void *object)
    {
        return dynamic_cast<T *>(static_cast<B *>(object));
    }

    template <
        class T, class B,
        class = enable_if_t<std::is_convertible<T *, B *>::value && std::is_polymorphic<B>::value>>
    static Base base(Choice<2>)
    {
        return {&typeid(B), up<T, B>, down<T, B>, SharesItself<B>::value};
    }

    template <class T, class B, class = enable_if_t<std::is_convertible<T *, B *>::value>>
    static Base base(Choice<1>)
    {
        return {&typeid(B), up<T, B>, nullptr, SharesItself<B>::value};
    }

    template <class T, class B> static Base base(Choice<0>)
    {
        return {};
    }

    // The bases are chosen on import, so that they can include those that the user has bound.
    void add_bases(internals::type_record &record) const
    {
        auto bound = [](const Base &base) {
            return base.type ? internals::get_type_info(*base.type) : nullptr;
        };
        for (const Base &base : bases_) {
            const BoundType *type = bound(base);
            auto derives_from_it = [&](const Base &other) {
                return &other != &base && bound(other) &&
                       PyType_IsSubtype(bound(other)->type, type->type);
            };
            if (!type || (!(traits_ & AllBases) &&
                          std::any_of(bases_.begin(), bases_.end(), derives_from_it)))
                continue;
            if (!info_of(*base.type).own && !is_held_by_shared_ptr(*type, base.shares_itself))
                throw py::import_error(std::string(type->type->tp_name) + " is a base of " +
                                       record.name + ", so it must be bound with std::shared_ptr " +
                                       "as its holder");
            record.add_base(*base.type, base.up);
            if (base.down)
                info_of(*base.type).derived.push_back({type_, base.down});
        }
        // Or pybind11 assumes that a lone base has the object's own address.
        record.multiple_inheritance = true;
    }

    py::object make_type(py::handle scope, const char *name) const
    {
        struct Type : internals::generic_type {
            using generic_type::initialize;
        } type;
        internals::type_record record;
        record.scope = scope;
        record.name = name;
        record.doc = doc_;
        record.type = type_;
        record.type_size = size_;
        record.type_align = alignment_;
        record.holder_size = sizeof(Holder);
        record.init_instance = install_for_pybind11;
        record.dealloc = uninstall;
#if PYBIND11_VERSION_MAJOR >= 3
        record.holder_enum_v = internals::holder_enum_t::std_shared_ptr;
#else
        record.default_holder = false;
#endif
        add_bases(record);
        type.initialize(record);

        ClassInfo &info = info_of(*type_);
        info.own = own_;
        info.copy = copy_;
        info.borrows = traits_ & Borrows;
        info.has_identity = has_identity_ || (traits_ & Uncopyable);
        return py::reinterpret_steal<py::object>(type.release());
    }

    void define_methods(py::handle type, const std::string &module_name) const
    {
        std::map<std::string, py::object> functions;
        for (const Overload *overload : methods_) {
            py::object &function = functions[overload->name];
            function = Function(*overload, type, function, module_name);
            define(type, overload->name,
                   overload->kind == StaticMethod ? checked(PyStaticMethod_New(function.ptr()))
                                                  : function);
            if (overload->kind == ImplicitConstructor)
                info_of(*type_).conversions.push_back(overload);
        }
        for (const auto &conversion : conversions_)
            info_of(*conversion.first).conversions.push_back(conversion.second);
        if (forbids_iteration_)
            define(type, "__iter__", py::none());
        if (traits_ & Described)
            define(type, "__repr__",
                   py::cpp_function(describe, py::name("__repr__"), py::is_method(type)));
    }

    void define_fields(py::handle type, const std::string &module_name) const
    {
        auto function = [&](const Overload *overload) -> py::object {
            return overload ? py::object(Function(*overload, type, {}, module_name)) : py::none();
        };
        for (const Field &field : fields_) {
            py::handle property =
                (PyObject *)(field.traits & Static ? internals::get_internals().static_property_type
                                                   : &PyProperty_Type);
            define(type, field.getter->name,
                   property(function(field.getter), function(field.setter), py::none(),
                            field.getter->doc ? field.getter->doc : ""));
            if (field.traits & Shown)
                info_of(*type_).shown_fields.push_back(field.getter->name);
        }
    }

    const char *path_, *doc_;
    const std::type_info *type_;
    std::size_t size_, alignment_;
    int traits_;
    bool has_identity_, forbids_iteration_ = false;
    Holder (*own_)(void *);
    Copier copy_ = nullptr;
    std::vector<Base> bases_;
    std::vector<const Overload *> methods_;
    std::vector<Field> fields_;
    std::vector<std::pair<const std::type_info *, const Overload *>> conversions_;
    py::object made_; // null until it is made, and if the user has bound it
    bool is_placed_ = false;
};

} // namespace OPEXTRACT_NAMESPACE
