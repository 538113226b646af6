// Containers are copied, element by element, with each element's own converter.

namespace OPEXTRACT_NAMESPACE
{
// Each gives a tuple, which converting the items can't change, or null for another kind of object.
// `own_type` is the Python type that fits exactly.
py::object items_of_sequence(py::handle source, PyTypeObject *own_type, const Loading &loading);
py::object items_of_set(py::handle source, const Loading &loading);
py::object items_of_map(py::handle source, const Loading &loading);

// Each makes a list into the container that suits the role: a key has to be hashable.
py::object as_sequence(py::list items, Role role);
py::object as_set(py::list items, Role role);
py::object as_map(py::list items, Role role);

template <class Container, class T> void add(Container &sequence, T &&element, std::true_type)
{
    sequence.push_back(std::forward<T>(element));
}

template <class Container, class T> void add(Container &set, T &&element, std::false_type)
{
    set.insert(std::forward<T>(element));
}

template <class T, class Allocator>
void reserve(std::vector<T, Allocator> &vector, py::handle items)
{
    vector.reserve(static_cast<std::size_t>(PyTuple_GET_SIZE(items.ptr())));
}

template <class Container> void reserve(Container &, py::handle)
{
}

template <class Container, bool IsSequence, class Item = typename Container::value_type>
bool load_items(const py::object &items, Value &value, const Loading &loading)
{
    if (!items)
        return false;
    Container &container = value.make<Container>();
    opextract::reserve(container, items);
    const Loading inner = loading.element();
    for (py::handle item : py::reinterpret_borrow<py::tuple>(items)) {
        Value element;
        if (!Converter<Item>::load(item, element, inner))
            return false;
        opextract::add(container, pass<Item>(element), bool_constant<IsSequence>());
    }
    return true;
}

template <class Item, class Range> py::list cast_items(Range &range, const Casting &casting)
{
    py::list items;
    for (const auto &element : range)
        items.append(Converter<Plain<Item>>::cast(element, casting));
    return items;
}

struct IsContainer {
};

template <class Container> struct Sequence : IsContainer {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        return load_bytes(source, value, loading, Choice<1>()) ||
               load_items<Container, true>(items_of_sequence(source, &PyList_Type, loading), value,
                                           loading);
    }

    static py::object cast(const Container &container, const Casting &casting)
    {
        return as_sequence(cast_items<typename Container::value_type>(container, casting),
                           casting.role);
    }

  private:
    template <class T = typename Container::value_type,
              class = enable_if_t<std::is_integral<T>::value && sizeof(T) == 1 &&
                                  !std::is_same<T, bool>::value>>
    static bool load_bytes(py::handle source, Value &value, const Loading &loading, Choice<1>)
    {
        if (loading.fit != Fit::Any || !PyBytes_Check(source.ptr()))
            return false;
        const char *start = PyBytes_AS_STRING(source.ptr());
        value.make<Container>(start, start + PyBytes_GET_SIZE(source.ptr()));
        return true;
    }

    static bool load_bytes(py::handle, Value &, const Loading &, Choice<0>)
    {
        return false;
    }
};

template <class Container> struct Set : IsContainer {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        return load_items<Container, false>(items_of_set(source, loading), value, loading);
    }

    static py::object cast(const Container &container, const Casting &casting)
    {
        return as_set(
            cast_items<typename Container::key_type>(container, {casting.origin, Role::Key}),
            casting.role);
    }
};

template <class Container> struct Map : IsContainer {
    using Key = typename Container::key_type;
    using Mapped = typename Container::mapped_type;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        return load_items<Container, false, std::pair<Key, Mapped>>(items_of_map(source, loading),
                                                                    value, loading);
    }

    static py::object cast(const Container &container, const Casting &casting)
    {
        py::list items;
        for (const auto &item : container)
            items.append(
                py::make_tuple(Converter<Key>::cast(item.first, {casting.origin, Role::Key}),
                               Converter<Plain<Mapped>>::cast(item.second, casting)));
        return as_map(items, casting.role);
    }
};

#define OPEXTRACT_CONTAINER(Template, Kind)                                                        \
    template <class... T> struct Converter<std::Template<T...>> : Kind<std::Template<T...>> {      \
    }
OPEXTRACT_CONTAINER(vector, Sequence);
OPEXTRACT_CONTAINER(deque, Sequence);
OPEXTRACT_CONTAINER(list, Sequence);
OPEXTRACT_CONTAINER(set, Set);
OPEXTRACT_CONTAINER(unordered_set, Set);
OPEXTRACT_CONTAINER(map, Map);
OPEXTRACT_CONTAINER(unordered_map, Map);
#undef OPEXTRACT_CONTAINER

template <class T, std::size_t Size>
struct Converter<std::array<T, Size>> : Sequence<std::array<T, Size>> {
    static bool fill(std::vector<T> &items, Value &value, std::true_type /* can be filled */)
    {
        std::move(items.begin(), items.end(), value.make<std::array<T, Size>>().begin());
        return true;
    }

    static bool fill(std::vector<T> &, Value &, std::false_type)
    {
        return false;
    }

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        using CanBeFilled = bool_constant<std::is_default_constructible<T>::value &&
                                          std::is_move_assignable<T>::value>;
        Value loaded;
        if (!Converter<std::vector<T>>::load(source, loaded, loading))
            return false;
        auto &items = *static_cast<std::vector<T> *>(loaded.address);
        return items.size() == Size && fill(items, value, CanBeFilled());
    }
};

// Only a field can be a plain array.
template <class T, std::size_t Size> struct Converter<T[Size]> {
    static py::object cast(const T (&array)[Size], const Casting &casting)
    {
        return cast_items<T>(array, casting);
    }
};

template <std::size_t Size> struct Converter<char[Size]> {
    static py::object cast(const char (&text)[Size], const Casting &)
    {
        const void *end = std::memchr(text, '\0', Size);
        return cast_text(text, end ? static_cast<std::size_t>((const char *)end - text) : Size);
    }
};

// Only the compiler can make one, so there is a line of code for each length.
template <class T> struct Converter<std::initializer_list<T>> {
    using Items = std::deque<T>;
    static constexpr std::size_t limit = std::is_scalar<T>::value ? 32 : 16;

    template <std::size_t... I> static void list(Call &call, Items &items, index_sequence<I...>)
    {
        const std::initializer_list<T> list = {std::move(items.at(I))...};
        (void)items;
        call.proceed_with(&list);
    }

    template <std::size_t Size> static void list_of(Call &call, Value &value)
    {
        list(call, *static_cast<Items *>(value.address), make_index_sequence<Size>());
    }

    template <std::size_t... Size> static void choose(Value &value, index_sequence<Size...>)
    {
        static void (*const lists[])(Call &, Value &) = {list_of<Size>...};
        std::size_t size = static_cast<Items *>(value.address)->size();
        if (size > limit)
            throw py::value_error("an initializer_list takes at most " + std::to_string(limit) +
                                  " values from Python");
        value.produce = lists[size];
    }

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        if (!Converter<Items>::load(source, value, loading))
            return false;
        choose(value, make_index_sequence<limit + 1>());
        return true;
    }
};

#if __cplusplus >= 202002L
template <class T> struct Converter<std::span<T>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value items;
        if (!Converter<std::vector<Plain<T>>>::load(source, items, loading))
            return false;
        loading.loans.lend_new(items.box());
        value.make<std::span<T>>(*static_cast<std::vector<Plain<T>> *>(items.address));
        return true;
    }

    static py::object cast(std::span<T> items, const Casting &casting)
    {
        return cast_items<T>(items, {casting.origin, Role::Copy});
    }
};
#endif

// A function with out-arguments gives a tuple, which may have a reference for its result.
template <class Tuple, class... Members> struct Product {
    using Indexes = make_index_sequence<sizeof...(Members)>;

    template <std::size_t... I>
    static bool load(py::handle items, Value &value, const Loading &loading, index_sequence<I...>)
    {
        Value values[sizeof...(I) + 1];
        bool fits[] = {true, Converter<Plain<Members>>::load(PyTuple_GET_ITEM(items.ptr(), I),
                                                             values[I], loading)...};
        (void)items, (void)loading;
        for (bool each : fits)
            if (!each)
                return false;
        value.make<Tuple>(pass<Plain<Members>>(values[I])...);
        return true;
    }

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        py::object items = items_of_sequence(source, &PyTuple_Type, loading);
        return items && py::len(items) == sizeof...(Members) &&
               load(items, value, loading.element(), Indexes());
    }

    template <class T> static py::object cast_element(Tag<T &>, T &element, const Casting &casting)
    {
        return to_python(element, casting.origin);
    }

    template <class T, class = enable_if_t<!std::is_lvalue_reference<T>::value>>
    static py::object cast_element(Tag<T>, const Plain<T> &element, const Casting &casting)
    {
        return Converter<Plain<T>>::cast(element, casting);
    }

    template <std::size_t... I>
    static py::object cast(const Tuple &tuple, const Casting &casting, index_sequence<I...>)
    {
        (void)tuple, (void)casting;
        return py::make_tuple(cast_element(Tag<Members>(), std::get<I>(tuple), casting)...);
    }

    static py::object cast(const Tuple &tuple, const Casting &casting)
    {
        return cast(tuple, casting, Indexes());
    }
};

template <class A, class B> struct Converter<std::pair<A, B>> : Product<std::pair<A, B>, A, B> {
};
template <class... T> struct Converter<std::tuple<T...>> : Product<std::tuple<T...>, T...> {
};

template <class T> struct Nothing {
    static bool load(py::handle source, Value &value, const Loading &)
    {
        return source.is_none() && value.hold(T());
    }

    static py::object cast(const T &, const Casting &)
    {
        return py::none();
    }
};

#if __cplusplus >= 201703L
template <> struct Converter<std::monostate> : Nothing<std::monostate> {
};

template <> struct Converter<std::nullopt_t> : Nothing<std::nullopt_t> {
    static bool load(py::handle source, Value &value, const Loading &)
    {
        return source.is_none() && value.hold(std::nullopt);
    }
};

template <class T> struct Converter<std::optional<T>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value inner;
        if (source.is_none())
            value.make<std::optional<T>>();
        else if (Converter<Plain<T>>::load(source, inner, loading.element()))
            value.make<std::optional<T>>(std::in_place, pass<Plain<T>>(inner));
        return value.address != nullptr;
    }

    static py::object cast(const std::optional<T> &value, const Casting &casting)
    {
        return value ? Converter<Plain<T>>::cast(*value, casting) : py::none();
    }
};

template <class... Alternatives> struct Converter<std::variant<Alternatives...>> {
    using Variant = std::variant<Alternatives...>;

    template <std::size_t Index = 0>
    static bool load_first(py::handle source, Value &value, const Loading &loading)
    {
        if constexpr (Index < sizeof...(Alternatives)) {
            using T = Plain<std::variant_alternative_t<Index, Variant>>;
            Value inner;
            if (!Converter<T>::load(source, inner, loading))
                return load_first<Index + 1>(source, value, loading);
            value.make<Variant>(std::in_place_index<Index>, pass<T>(inner));
        }
        return value.address != nullptr;
    }

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        for (Fit fit : {Fit::Exact, Fit::Close, Fit::Any})
            if (fit <= loading.fit &&
                load_first(source, value, {loading.loans, fit, Use::Copy, false, false}))
                return true;
        return false;
    }

    static py::object cast(const Variant &variant, const Casting &casting)
    {
        auto cast_one = [&](const auto &value) {
            return Converter<Plain<decltype(value)>>::cast(value, casting);
        };
        return std::visit(cast_one, variant);
    }
};
#endif

// What a class iterates over. All is converted at once, as a change would spoil its iterators.
template <class Range> struct Items {
    Range &range;
};

template <class Range> struct Converter<Items<Range>> {
    static py::object cast(Items<Range> items, const Casting &casting)
    {
        using Item = decltype(*items.range.begin());
        return py::iter(cast_items<Item>(items.range, {casting.origin, Role::Copy}));
    }
};

// An index among so many elements. A negative one counts from the end.
std::size_t position(py::ssize_t index, std::size_t size);

template <class Index, class Size> Index position(py::ssize_t index, Size size)
{
    return static_cast<Index>(position(index, static_cast<std::size_t>(size)));
}

} // namespace OPEXTRACT_NAMESPACE
