// The module. Each source describes its part, in any order, and finish() makes it all.
//
// A path says where something goes: "v1/Pool.Mode" has a slash after each submodule, and a dot
// after each class. A function's doc starts with its signature, where "$" stands for the module.

namespace OPEXTRACT_NAMESPACE
{
struct Description;

enum ClassTraits {
    Borrows = 1,      // it holds addresses
    Handle = 2,       // and nothing else, so another that it gives needs only what this one does
    Described = 4,    // it gets a __repr__
    AllBases = 8,     // even one that another derives from is listed, to settle their order
    VirtualBase = 16, // which the class for a Python subclass can only construct by default
    Pickled = 32,     // its fields are all its state
    PickledByKeywords = 64, // and only its constructor can set them
    Indexed = 128,          // it iterates by index
    Keyed = 256,            // it has items, but Python must not try 0, 1, 2 and so on
    Unhashed = 512,         // it has == and no hash
    Listlike = 1024,        // it equals a Python container of the same items
    SharesContext = 2048,   // it is a handle, though it has a destructor
};

enum EnumTraits {
    Exported = 1,   // its values are in the enclosing scope too
    MaybeFlags = 2, // they combine if they do in C++
    Flags = 4,      // and they do
};

// All of a class that needs no template.
class ClassBase
{
  public:
    enum Kind {
        Constructor,
        CopyConstructor,
        Method,
        Static,
        Conversion,
        Message,
        Contents
    };

    explicit ClassBase(Description &description) : description_(description)
    {
    }

  protected:
    ClassInfo &info();
    void add(Kind kind, const char *name, const Target &target, Options options);
    void add_field(const char *name, const Target &getter, const Target &setter, Options options);
    void add_conversion(ClassInfo &to, const Target &target, Options options);
    void add_exception(PyObject *standard_base);

  private:
    Description &description_;
};

template <class T, class Subclass = T> class Class : ClassBase
{
  public:
    using ClassBase::ClassBase;

    // Python's subclasses are made as this one, which calls their overrides.
    template <class Made> Class<T, Made> subclassed_as()
    {
        return Class<T, Made>(static_cast<ClassBase &>(*this));
    }

    explicit Class(ClassBase &other) : ClassBase(other)
    {
    }

    template <class... P, class... Extra> Class &def(init<P...>, Extra... extra)
    {
        return add(Constructor, "__init__", constructor<T, P...>(), {extra...}), *this;
    }

    template <class... P, class... Extra> Class &def(subclass_init<P...>, Extra... extra)
    {
        return add(Constructor, "__init__", constructor<Subclass, P...>(), {extra...}), *this;
    }

    // The lambda takes a New first.
    template <class Lambda, class... Extra> Class &def_init(Lambda lambda, Extra... extra)
    {
        return add(Constructor, "__init__", target_of(lambda), {extra...}), *this;
    }

    template <class Function, class... Extra>
    Class &def(const char *name, Function function, Extra... extra)
    {
        return add(Method, name, target_of(function), {extra...}), *this;
    }

    template <class Function, class... Extra>
    Class &def_static(const char *name, Function function, Extra... extra)
    {
        return add(Static, name, target_of(function), {extra...}), *this;
    }

    template <class C, class F, class... Extra>
    Class &def_readwrite(const char *name, F C::*field, Extra... extra)
    {
        return add_field(name, Parameters<const C &>::of(Field<C, F>::get, field),
                         Parameters<C &, Assigned<F>>::of(Field<C, F>::set, field),
                         {Field<C, F>::effect(), extra...}),
               *this;
    }

    template <class C, class F, class... Extra>
    Class &def_readonly(const char *name, F C::*field, Extra... extra)
    {
        return add_field(name, Parameters<const C &>::of(Field<C, F>::get, field), {}, {extra...}),
               *this;
    }

    // A getter that takes AnyClass makes it static.
    template <class Getter, class Setter, class... Extra>
    Class &def_property(const char *name, Getter getter, Setter setter, Extra... extra)
    {
        return add_field(name, target_of(getter), target_of(setter), {extra...}), *this;
    }

    template <class Getter, class... Extra>
    Class &def_property_readonly(const char *name, Getter getter, Extra... extra)
    {
        return add_field(name, target_of(getter), {}, {extra...}), *this;
    }

    template <class To, class Function, class... Extra>
    Class &def_conversion(Function function, Extra... extra)
    {
        return add_conversion(info_of<To>(), target_of(function), {extra...}), *this;
    }

    // The lambda gives a Buffer.
    template <class Lambda> Class &def_buffer(Lambda lambda)
    {
        return add(Contents, "", target_of(lambda), {}), *this;
    }

    // A class that frees what it points at may have only the compiler's copy constructor, and
    // would free that twice. A *plain value* is one that is safe to copy unasked.
    Class &def_copy(bool is_declared = false)
    {
        bool may_free_twice = !std::is_trivially_destructible<T>::value &&
                              (info().borrows || std::is_trivially_copy_assignable<T>::value);
        if (is_declared || !may_free_twice)
            add_copy(bool_constant<std::is_copy_constructible<T>::value>(), !may_free_twice);
        return *this;
    }

    Class &def_str()
    {
        return add(Method, "__str__", printing::printer<T>(Choice<2>()), {"(self) -> str"}), *this;
    }

    template <class Function> Class &def_str(Function print)
    {
        return add(Method, "__str__", target_of(print), {"(self) -> str"}), *this;
    }

    // Virtual methods that C++ would go on calling, whatever a Python subclass defined.
    Class &cannot_override(std::initializer_list<const char *> names)
    {
        return info().sealed_methods = names, *this;
    }

    template <class... Pointers> Class &held_in()
    {
        return info().share = Sharing<Pointers...>::share, *this;
    }

    // For a class that may count its own references. One does if only it can destroy itself.
    template <class... Pointers> Class &held_if_counted()
    {
        return held_unless<Pointers...>(std::is_destructible<T>());
    }

    // `message` gives the text of an object.
    template <class Function> Class &thrown_as(PyObject *standard_base, Function message)
    {
        info().from_thrown = [](const std::exception_ptr &thrown) -> void * {
            try {
                std::rethrow_exception(thrown);
            } catch (T &object) {
                return std::addressof(object);
            } catch (...) {
                return nullptr;
            }
        };
        add_exception(standard_base);
        return add(Message, "", target_of(message), {}), *this;
    }

  private:
    template <class, class> friend class Class;

    template <class Direct, class... P> static Target constructor()
    {
        using Maker = New<T, Subclass, Direct>;
        return Parameters<Maker, P...>::template calling<void>(
            &Maker::template from<typename Passing<P>::Given...>);
    }

    void add_copy(std::true_type /* compiles */, bool is_safe)
    {
        add(CopyConstructor, "__init__", constructor<T, const T &>(), {});
        if (is_safe && !std::is_polymorphic<T>::value)
            info().copy = [](const void *object) -> void * {
                return opextract::create<T>(*static_cast<const T *>(object));
            };
        info().type_of = [](const void *object) -> const std::type_info & {
            return typeid(*static_cast<const T *>(object));
        };
    }

    void add_copy(std::false_type, bool)
    {
    }

    template <class... Pointers> Class &held_unless(std::true_type)
    {
        return *this;
    }

    template <class... Pointers> Class &held_unless(std::false_type)
    {
        return held_in<Pointers...>();
    }
};

struct Base {
    ClassInfo *info; // null if it is ambiguous
    void *(*up)(void *);
    void *(*down)(void *); // null unless it is polymorphic
};

template <class T, class B, bool = std::is_convertible<T *, B *>::value,
          bool = std::is_polymorphic<B>::value>
struct BaseOf {
    static Base get()
    {
        return {};
    }
};

template <class T, class B> struct BaseOf<T, B, true, false> {
    static Base get()
    {
        return {&info_of<B>(),
                [](void *object) -> void * { return static_cast<B *>(static_cast<T *>(object)); },
                nullptr};
    }
};

template <class T, class B> struct BaseOf<T, B, true, true> {
    static Base get()
    {
        Base base = BaseOf<T, B, true, false>::get();
        base.down = [](void *object) -> void * {
            return dynamic_cast<T *>(static_cast<B *>(object));
        };
        return base;
    }
};

template <class Enum, class = void> struct Combines : std::false_type {
};
template <class Enum> struct Combines<Enum, void_t<decltype(Enum() | Enum())>> : std::true_type {
};

struct Enumeration {
    const char *path;
    int traits;
    const std::type_info *type;
    std::vector<std::pair<const char *, long long>> values;
    void (*make)(py::handle scope, const char *name, const Enumeration &);
    py::object (*cast)(long long);
};

class Module
{
  public:
    explicit Module(const py::module_ &module);
    ~Module();

    template <class T, class... Bases>
    Class<T> add_class(const char *path, int traits, const char *doc = nullptr)
    {
        ClassInfo info;
        info.type = &typeid(T);
        info.destroy = std::is_destructible<T>::value ? destroy<T, T> : nullptr;
        info.hold = holder_maker<T>(SharesItself<T>());
        info.is_handle = (traits & SharesContext) ||
                         ((traits & Handle) && std::is_trivially_destructible<T>::value);
        return Class<T>(
            describe(path, traits, doc, info, sizeof(T), alignof(T), {BaseOf<T, Bases>::get()...}));
    }

    template <class Enum>
    void add_enum(const char *path, int traits,
                  std::initializer_list<std::pair<const char *, Enum>> values)
    {
        Enumeration described{path, traits, &typeid(Enum), {}, make_enum<Enum>, cast_enum<Enum>};
        if (Combines<Enum>::value && (traits & MaybeFlags))
            described.traits |= Flags;
        for (const auto &value : values)
            described.values.emplace_back(value.first, static_cast<long long>(value.second));
        describe(described);
    }

    template <class Function, class... Extra>
    Module &def(const char *path, Function function, Extra... extra)
    {
        return add_function(path, target_of(function), {extra...}), *this;
    }

    // The lambda gives its value, once the classes are there.
    template <class Lambda> Module &def_constant(const char *path, Lambda lambda)
    {
        return add_constant(path, target_of(lambda)), *this;
    }

    // For a variable. The lambdas take AnyClass, as a static field's do.
    template <class Getter, class Setter, class... Extra>
    Module &def_property(const char *path, Getter getter, Setter setter, Extra... extra)
    {
        return add_variable(path, target_of(getter), target_of(setter), {extra...}), *this;
    }

    template <class Getter, class... Extra>
    Module &def_property_readonly(const char *path, Getter getter, Extra... extra)
    {
        return add_variable(path, target_of(getter), {}, {extra...}), *this;
    }

    void add_alias(const char *path, const char *target);
    void finish();

    struct Contents;

  private:
    Description &describe(const char *path, int traits, const char *doc, const ClassInfo &info,
                          std::size_t size, std::size_t alignment, std::initializer_list<Base>);
    void describe(const Enumeration &enumeration);
    void add_function(const char *path, const Target &target, Options options);
    void add_constant(const char *path, const Target &target);
    void add_variable(const char *path, const Target &getter, const Target &setter,
                      Options options);

    template <class T> static Holder (*holder_maker(std::true_type /* shares itself */))(void *)
    {
        return [](void *object) { return Holder(static_cast<T *>(object), Owner()); };
    }

    template <class T> static Holder (*holder_maker(std::false_type))(void *)
    {
        return nullptr;
    }

    template <class Enum>
    static void make_enum(py::handle scope, const char *name, const Enumeration &described)
    {
        py::enum_<Enum> made(scope, name);
        for (const auto &value : described.values)
            made.value(value.first, static_cast<Enum>(value.second));
    }

    template <class Enum> static py::object cast_enum(long long value)
    {
        return py::cast(static_cast<Enum>(value));
    }

    std::unique_ptr<Contents> contents_;
};

} // namespace OPEXTRACT_NAMESPACE
