// Putting each class, enum, function, constant and variable in its place.

namespace OPEXTRACT_NAMESPACE
{
static const char *last_name(const char *path)
{
    const char *name = path + std::strlen(path);
    while (name > path && !std::strchr("/.", name[-1]))
        name--;
    return name;
}

// Only its class can give a module properties. dir() and `import *` look in its __dict__.
static void define_variables(py::handle module, const std::vector<Description::Field> &variables,
                             const std::string &module_name)
{
    py::handle base = py::type::handle_of(module);
    // Or Python 3.14 reads straight from the __dict__, once a line has run often.
    py::dict members(py::arg("__getattr__") = base.attr("__getattribute__"));
    for (const Description::Field &variable : variables) {
        const char *name = variable.getter->name;
        py::object property = make_property(&PyProperty_Type, variable, module, module_name);
        members[name] = property;
        module.attr("__dict__")[name] = property;
    }
    module.attr("__class__") = py::type::handle_of(base)("module", py::make_tuple(base), members);
}

struct Module::Contents {
    py::module_ module;
    std::deque<Description> classes;
    std::vector<Enumeration> enums;
    std::map<std::string, std::vector<const Overload *>> functions;   // by their scope's path
    std::map<std::string, std::vector<Description::Field>> variables; // likewise
    std::vector<std::pair<const char *, const Overload *>> constants;
    std::vector<std::pair<const char *, const char *>> aliases;
    std::map<std::string, Description *> at_path;
    std::unordered_map<std::type_index, Description *> of_type;

    // What holds the path's last name. A class that is there only for that is made empty.
    py::object scope_of(const char *path)
    {
        const char *last = last_name(path);
        if (last == path)
            return module;
        std::string outer(path, last - 1);
        auto described = at_path.find(outer);
        if (described != at_path.end())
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
    void place(Description &described)
    {
        if (described.is_placed)
            return;
        for (const Base &base : described.bases)
            if (base.info && of_type.count(*base.info->type))
                place(*of_type[*base.info->type]);
        py::object scope = scope_of(described.path);
        const char *name = last_name(described.path);
        const std::type_info &type = *described.info.type;
        if (!internals::python_type(type))
            described.made = make_class(described, scope, name);
        py::handle exception = info_of(type).exception;
        define(scope, name, exception ? exception : internals::python_type(type));
        described.is_placed = true;
    }

    // So is an enum.
    void place(const Enumeration &described)
    {
        py::object scope = scope_of(described.path);
        const char *name = last_name(described.path);
        if (!internals::python_type(*described.type)) {
            described.make(scope, name, described);
            define_enum_protocols(internals::python_type(*described.type), described.traits);
        }
        define(scope, name, internals::python_type(*described.type));
        if (described.traits & Exported)
            for (const auto &value : described.values)
                define(scope, value.first, described.cast(value.second));
    }
};

OPEXTRACT_ONCE Module::Module(const py::module_ &module) : contents_(new Contents)
{
    contents_->module = module;
}

OPEXTRACT_ONCE Module::~Module()
{
}

OPEXTRACT_ONCE Description &Module::describe(const char *path, int traits, const char *doc,
                                             const ClassInfo &info, std::size_t size,
                                             std::size_t alignment,
                                             std::initializer_list<Base> bases)
{
    contents_->classes.emplace_back();
    Description &described = contents_->classes.back();
    described.path = path;
    described.doc = doc;
    described.traits = traits;
    described.info = info;
    described.info.borrows = traits & Borrows;
    described.info.has_virtual_base = traits & VirtualBase;
    described.size = size;
    described.alignment = alignment;
    described.bases = bases;
    return *(contents_->at_path[path] = contents_->of_type[*info.type] = &described);
}

OPEXTRACT_ONCE void Module::describe(const Enumeration &enumeration)
{
    contents_->enums.push_back(enumeration);
}

OPEXTRACT_ONCE void Module::add_function(const char *path, const Target &target, Options options)
{
    const char *name = last_name(path);
    contents_->functions[std::string(path, name)].push_back(
        make_overload(ClassBase::Static, name, target, options));
}

OPEXTRACT_ONCE void Module::add_constant(const char *path, const Target &target)
{
    contents_->constants.emplace_back(path, make_overload(ClassBase::Static, path, target, {}));
}

OPEXTRACT_ONCE void Module::add_variable(const char *path, const Target &getter,
                                         const Target &setter, Options options)
{
    const char *name = last_name(path);
    contents_->variables[std::string(path, name)].push_back(
        make_field(name, getter, setter, options));
}

OPEXTRACT_ONCE void Module::add_alias(const char *path, const char *target)
{
    contents_->aliases.emplace_back(path, target);
}

OPEXTRACT_ONCE void Module::finish()
{
    Contents &all = *contents_;
    for (Description &each : all.classes)
        all.place(each);
    for (const Enumeration &each : all.enums)
        all.place(each);
    std::string name = py::str(all.module.attr("__name__"));
    for (const Description &each : all.classes)
        if (each.made)
            define_members(each, name);
    for (const auto &each : all.functions)
        define_functions(all.scope_of(each.first.c_str()), each.second, name);
    for (const auto &each : all.constants)
        define(all.scope_of(each.first), last_name(each.first), call_overload(*each.second, {}));
    for (const auto &each : all.variables)
        define_variables(all.scope_of(each.first.c_str()), each.second, name);
    for (const auto &alias : all.aliases)
        define(all.scope_of(alias.first), last_name(alias.first),
               all.scope_of(alias.second).attr(last_name(alias.second)));
}

} // namespace OPEXTRACT_NAMESPACE
