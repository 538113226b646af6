// A pybind11 function, made without the templates that work out its parameters from a C++ one.

namespace OPEXTRACT_NAMESPACE
{
class Function : public py::cpp_function
{
  public:
    Function(const Overload &overload, py::handle scope, py::handle sibling,
             const std::string &module_name)
    {
        auto record = make_function_record();
        record->impl = dispatch;
        record->data[0] = const_cast<Overload *>(&overload);
        record->name = const_cast<char *>(overload.name);
        record->doc = const_cast<char *>(overload.doc);
        record->scope = scope;
        record->sibling = sibling;
        record->is_method = overload.kind != StaticMethod;
        record->is_new_style_constructor = overload.constructs();
        record->is_operator = is_binary_operator(overload);

        std::string signature = "(";
        std::vector<const std::type_info *> types;
        if (record->is_method) {
            record->args.emplace_back("self", nullptr, py::handle(), true, false);
            signature += "{%}";
            types.push_back(overload.type);
        }
        types.push_back(nullptr);
        for (const Parameter &parameter : overload.parameters) {
            py::handle value = parameter.default_text ? py::ellipsis().release() : py::handle();
            signature += (record->args.empty() ? "{" : ", {") +
                         spell(parameter.annotation, module_name) + "}";
            record->args.emplace_back(parameter.name, parameter.default_text, value, true, true);
        }
        signature += ") -> " + spell(overload.result, module_name);
        std::size_t count = record->args.size();
        record->nargs_pos = static_cast<std::uint16_t>(count);
        initialize_generic(std::move(record), signature.c_str(), types.data(), count);
    }

  private:
    // Such a one answers NotImplemented to an operand that doesn't fit.
    static bool is_binary_operator(const Overload &overload)
    {
        std::string name = overload.name;
        return name.compare(0, 2, "__") == 0 && overload.parameters.size() == 1 &&
               !overload.constructs() && overload.kind != StaticMethod && name != "__call__" &&
               name != "__getitem__";
    }

    static std::string spell(const char *annotation, const std::string &module_name)
    {
        std::string text;
        for (const char *at = annotation; *at; at++)
            if (*at == '$')
                text += module_name;
            else if (!std::strchr("{}%@!", *at)) // these mean something to pybind11
                text += *at;
        return text;
    }

    static py::handle dispatch(internals::function_call &from)
    {
        const Overload &overload = *static_cast<const Overload *>(from.func.data[0]);
        std::size_t first = from.func.is_method;
        Slot *slot = overload.constructs() ? reinterpret_cast<Slot *>(from.args[0].ptr()) : nullptr;
        if (slot && slot->holder_constructed())
            return py::none().release();
        Call call(overload, slot ? from.init_self : first ? from.args[0] : py::handle(), slot);
        if (!call.load_self())
            return PYBIND11_TRY_NEXT_OVERLOAD;
        for (std::size_t i = first; i < from.args.size(); i++)
            if (!call.load_next(from.args[i], from.args_convert[i] ? Fit::Any : Fit::Close, false))
                return PYBIND11_TRY_NEXT_OVERLOAD;
        return call.run().release();
    }
};

} // namespace OPEXTRACT_NAMESPACE
