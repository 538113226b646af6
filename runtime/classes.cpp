// What the sources say about a class, and the Python type that is made of it.

namespace OPEXTRACT_NAMESPACE
{
struct Description {
    struct Field {
        const Overload *getter, *setter;
        bool is_static, is_shown;
    };

    const char *path, *doc;
    int traits;
    ClassInfo info; // which is registered unless the user has bound the class
    std::size_t size, alignment;
    std::vector<Base> bases;
    std::vector<const Overload *> methods;
    std::vector<Field> fields;
    std::vector<std::pair<ClassInfo *, const Overload *>> conversions;
    PyObject *standard_exception = nullptr;
    bool is_placed = false;
    py::object made; // null until it is made, and if the user has bound it
};

OPEXTRACT_ONCE ClassInfo &ClassBase::info()
{
    return description_.info;
}

OPEXTRACT_ONCE void ClassBase::add(Kind kind, const char *name, const Target &target,
                                   Options options)
{
    if (!target.invoke)
        return;
    Overload *overload = make_overload(kind, name, target, options);
    if (kind == Constructor || kind == CopyConstructor)
        overload->info = &info_of(*info().type);
    if (overload->traits & Option::Converts)
        description_.conversions.emplace_back(&info_of(*info().type), overload);
    if (kind == CopyConstructor)
        info().copy_constructor = overload;
    else if (kind == Message)
        info().message = overload;
    else if (kind == Contents)
        info().contents = overload;
    else
        description_.methods.push_back(overload);
}

static Overload *make_accessor(const char *name, const Target &target, bool is_static,
                               Options options)
{
    if (!target.invoke)
        return nullptr;
    return make_overload(is_static ? ClassBase::Static : ClassBase::Method, name, target, options);
}

static Description::Field make_field(const char *name, const Target &getter, const Target &setter,
                                     Options options)
{
    bool is_static = getter.parameters[0].load == Converter<AnyClass>::load;
    Overload *get = make_accessor(name, getter, is_static, options);
    get->is_getter = true;
    return {get, make_accessor(name, setter, is_static, options), is_static,
            !is_static && !get->deprecation && !(get->traits & Option::Hidden)};
}

OPEXTRACT_ONCE void ClassBase::add_field(const char *name, const Target &getter,
                                         const Target &setter, Options options)
{
    description_.fields.push_back(make_field(name, getter, setter, options));
}

OPEXTRACT_ONCE void ClassBase::add_conversion(ClassInfo &to, const Target &target, Options options)
{
    description_.conversions.emplace_back(&to,
                                          make_overload(Conversion, "convert", target, options));
}

OPEXTRACT_ONCE void ClassBase::add_exception(PyObject *standard_base)
{
    description_.standard_exception = standard_base;
}

// The bases are chosen on import, so that they can include those that the user has bound.
static void add_bases(const Description &described, ClassInfo &info, internals::type_record &record)
{
    auto bound = [](const Base &base) {
        return base.info ? internals::get_type_info(*base.info->type) : nullptr;
    };
    for (const Base &base : described.bases) {
        const internals::type_info *type = bound(base);
        auto derives_from_it = [&](const Base &other) {
            return &other != &base && bound(other) &&
                   PyType_IsSubtype(bound(other)->type, type->type);
        };
        if (base.info)
            info.bases.push_back({base.info, base.up});
        if (!type || (!(described.traits & AllBases) &&
                      std::any_of(described.bases.begin(), described.bases.end(), derives_from_it)))
            continue;
        // pybind11 takes the holder of a derived object for that of its base.
        if (!internals::is_held_by_shared_ptr(*type))
            throw py::import_error(std::string(type->type->tp_name) + " is a base of " +
                                   record.name +
                                   ", so it must be bound with std::shared_ptr as its holder");
        record.add_base(*base.info->type, base.up);
        if (base.down)
            base.info->derived.push_back({&info, base.down});
    }
    // Or pybind11 assumes that a lone base has the object's own address.
    record.multiple_inheritance = !described.bases.empty();
}

static py::object make_class(const Description &described, py::handle scope, const char *name)
{
    ClassInfo &info = info_of(*described.info.type);
    std::vector<const Overload *> conversions = std::move(info.conversions);
    info = described.info;
    info.conversions = std::move(conversions);

    struct Type : internals::generic_type {
        using generic_type::initialize;
    } type;
    internals::type_record record;
    record.scope = scope;
    record.name = name;
    record.doc = described.doc;
    record.type = info.type;
    record.type_size = described.size;
    record.type_align = described.alignment;
    record.holder_size = sizeof(Holder);
    record.init_instance = install_for_pybind11;
    record.dealloc = uninstall;
    record.custom_type_setup_callback = [&](PyHeapTypeObject *made) {
        make_collectable(made);
        if (info.contents)
            export_buffers(made);
    };
    internals::hold_by_shared_ptr(record);
    add_bases(described, info, record);
    type.initialize(record);
    info.generated = internals::get_type_info(*info.type);
    return described.standard_exception ? make_exception_class(scope, name, described.doc,
                                                               described.standard_exception, info)
                                        : py::reinterpret_steal<py::object>(type.release());
}

// Each in the order of its overloads.
static void define_functions(py::handle scope, const std::vector<const Overload *> &overloads,
                             const std::string &module_name)
{
    std::map<std::string, std::vector<const Overload *>> named;
    for (const Overload *overload : overloads)
        named[overload->name].push_back(overload);
    for (const auto &each : named) {
        py::object function = make_function(each.second, scope, module_name);
        if (each.second[0]->kind == ClassBase::Static && !PyModule_Check(scope.ptr()))
            function = checked(PyStaticMethod_New(function.ptr()));
        define(scope, each.first.c_str(), function);
    }
}

static py::object make_property(PyTypeObject *kind, const Description::Field &field,
                                py::handle scope, const std::string &module_name)
{
    auto function = [&](const Overload *overload) -> py::object {
        return overload ? make_function({overload}, scope, module_name) : py::none();
    };
    const char *doc = std::strchr(field.getter->doc, '\n');
    return py::handle((PyObject *)kind)(function(field.getter), function(field.setter), py::none(),
                                        doc ? doc + 1 : "");
}

static void define_members(const Description &described, const std::string &module_name)
{
    py::handle type = described.made;
    ClassInfo &info = info_of(*described.info.type);
    define_protocols(type, info, described.traits);
    define_functions(type, described.methods, module_name);
    for (const auto &conversion : described.conversions)
        conversion.first->conversions.push_back(conversion.second);
    for (const Description::Field &field : described.fields) {
        const char *name = field.getter->name;
        define(type, name,
               make_property(field.is_static ? internals::get_internals().static_property_type
                                             : &PyProperty_Type,
                             field, type, module_name));
        if (field.is_shown)
            info.shown_fields.push_back(name);
        if (!field.is_static)
            info.stored_fields.push_back(name);
    }
}

} // namespace OPEXTRACT_NAMESPACE
