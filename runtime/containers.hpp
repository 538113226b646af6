// Containers are copied, element by element, with each element's own converter.

namespace OPEXTRACT_NAMESPACE
{
// The items of a sequence, as a tuple, which converting them can't change. Null for a str, and for
// what has no length.
inline py::object items_of(py::handle source)
{
    PyObject *object = source.ptr();
    if (!PySequence_Check(object) || PyUnicode_Check(object) || PyBytes_Check(object))
        return {};
    if (PySequence_Size(object) >= 0)
        return checked(PySequence_Tuple(object));
    PyErr_Clear();
    return {};
}

template <class Container> Value load_items(const py::object &items, const Loading &loading)
{
    using Element = typename Container::value_type;
    if (!items)
        return borrowed(nullptr);
    auto *container = new Container;
    Value result = owned(container);
    for (py::handle item : items) {
        Value element = Converter<Element>::load(item, loading.element());
        if (!element)
            return element;
        container->insert(container->end(), take<Element>(element));
    }
    return result;
}

template <class Element, class Range> py::list cast_items(Range &range, const Context &context)
{
    py::list items;
    for (const auto &element : range)
        items.append(Converter<Element>::cast(element, context));
    return items;
}

template <class Container> struct Sequence {
    using Element = typename Container::value_type;

    // push_back() asks less of the elements than insert() does.
    struct Appended : Container {
        template <class T> void insert(typename Container::iterator, T &&element)
        {
            this->push_back(std::forward<T>(element));
        }
    };

    static Value load(py::handle source, const Loading &loading)
    {
        Value items = load_items<Appended>(items_of(source), loading);
        if (!items)
            return items;
        Container &loaded = *static_cast<Appended *>(items.get());
        return owned(new Container(std::move(loaded)));
    }

    static py::object cast(const Container &container, const Context &context)
    {
        return cast_items<Element>(container, context);
    }
};

template <class Container> struct Set {
    static Value load(py::handle source, const Loading &loading)
    {
        return load_items<Container>(
            PyAnySet_Check(source.ptr()) ? checked(PySequence_Tuple(source.ptr())) : py::object(),
            loading);
    }

    static py::object cast(const Container &container, const Context &context)
    {
        return checked(
            PySet_New(cast_items<typename Container::key_type>(container, context).ptr()));
    }
};

template <class Container> struct Map {
    static Value load(py::handle source, const Loading &loading)
    {
        bool is_mapping = PyDict_Check(source.ptr()) ||
                          (PyMapping_Check(source.ptr()) && py::hasattr(source, "items"));
        return load_items<Container>(
            is_mapping ? checked(PyMapping_Items(source.ptr())) : py::object(), loading);
    }

    static py::object cast(const Container &container, const Context &context)
    {
        return py::dict(cast_items<typename Container::value_type>(container, context));
    }
};

template <class T, class A> struct Converted<std::vector<T, A>> : Sequence<std::vector<T, A>> {
};
template <class T, class A> struct Converted<std::deque<T, A>> : Sequence<std::deque<T, A>> {
};
template <class T, class A> struct Converted<std::list<T, A>> : Sequence<std::list<T, A>> {
};
template <class... T> struct Converted<std::set<T...>> : Set<std::set<T...>> {
};
template <class... T> struct Converted<std::unordered_set<T...>> : Set<std::unordered_set<T...>> {
};
template <class... T> struct Converted<std::map<T...>> : Map<std::map<T...>> {
};
template <class... T> struct Converted<std::unordered_map<T...>> : Map<std::unordered_map<T...>> {
};

template <class T, std::size_t Size> struct Converted<std::array<T, Size>> {
    using Array = std::array<T, Size>;

    static Value fill(std::vector<T> &items, std::true_type /* can be filled */)
    {
        auto *array = new Array();
        std::move(items.begin(), items.end(), array->begin());
        return owned(array);
    }

    static Value fill(std::vector<T> &, std::false_type)
    {
        return borrowed(nullptr);
    }

    static Value load(py::handle source, const Loading &loading)
    {
        Value loaded = Sequence<std::vector<T>>::load(source, loading);
        auto *items = static_cast<std::vector<T> *>(loaded.get());
        if (!items || items->size() != Size)
            return borrowed(nullptr);
        return fill(*items, bool_constant < std::is_default_constructible<T>::value &&
                                std::is_move_assignable<T>::value > ());
    }

    static py::object cast(const Array &array, const Context &context)
    {
        return cast_items<T>(array, context);
    }
};

// Only a field can be a plain array.
template <class T, std::size_t Size> struct Converted<T[Size]> {
    static py::object cast(const T (&array)[Size], const Context &context)
    {
        return cast_items<T>(array, context);
    }
};

template <std::size_t Size> struct Converted<char[Size]> {
    static py::object cast(const char (&text)[Size], const Context &)
    {
        return py::str(std::string(text, std::find(text, text + Size, '\0')));
    }
};

// The elements that a view is to point at. They are lent to the call.
template <class T> std::vector<T> *lend_items(py::handle source, const Loading &loading)
{
    Value items = Sequence<std::vector<T>>::load(source, loading);
    if (items)
        loading.context.loans.push_back({box(items), Risk::Value});
    return static_cast<std::vector<T> *>(items.release());
}

// Only the compiler can make one. Every ABI has the first element's address, then the size or the
// end.
template <class T> struct Converted<std::initializer_list<T>> {
    struct List {
        std::initializer_list<T> list;
    };

    static Value load(py::handle source, const Loading &loading)
    {
        const std::vector<T> *items = lend_items<T>(source, loading);
        if (!items)
            return borrowed(nullptr);
        auto *made = new List;
        auto first = reinterpret_cast<std::uintptr_t>(items->data());
        std::uintptr_t words[] = {first, items->size()};
        static_assert(sizeof words == sizeof(List), "std::initializer_list has an unknown layout");
        std::memcpy(static_cast<void *>(made), words, sizeof words);
        if (made->list.size() != items->size()) {
            words[1] = first + items->size() * sizeof(T);
            std::memcpy(static_cast<void *>(made), words, sizeof words);
        }
        return owned(made);
    }
};

#if __cplusplus >= 202002L
template <class T> struct Converted<std::span<T>> {
    static Value load(py::handle source, const Loading &loading)
    {
        std::vector<Plain<T>> *items = lend_items<Plain<T>>(source, loading);
        if (!items)
            return borrowed(nullptr);
        loading.context.loans.back().risk = Risk::Address;
        return owned(new std::span<T>(*items));
    }

    static py::object cast(std::span<T> items, const Context &context)
    {
        return cast_items<T>(items, context);
    }
};
#endif

template <class Tuple, class... Elements> struct Product {
    using Indexes = make_index_sequence<sizeof...(Elements)>;

    template <std::size_t... Index>
    static Value load(const py::tuple &items, const Loading &loading, index_sequence<Index...>)
    {
        std::array<Value, sizeof...(Index)> values{
            {Converter<Elements>::load(items[Index], loading.element())...}};
        for (const Value &value : values)
            if (!value)
                return borrowed(nullptr);
        return owned(new Tuple(take<Plain<Elements>>(values[Index])...));
    }

    static Value load(py::handle source, const Loading &loading)
    {
        py::object items = items_of(source);
        return items && py::len(items) == sizeof...(Elements) ? load(items, loading, Indexes())
                                                              : borrowed(nullptr);
    }

    template <std::size_t... Index>
    static py::object cast(const Tuple &tuple, const Context &context, index_sequence<Index...>)
    {
        return py::make_tuple(Converter<Elements>::cast(std::get<Index>(tuple), context)...);
    }

    static py::object cast(const Tuple &tuple, const Context &context)
    {
        return cast(tuple, context, Indexes());
    }
};

template <class A, class B> struct Converted<std::pair<A, B>> : Product<std::pair<A, B>, A, B> {
};
template <class... T> struct Converted<std::tuple<T...>> : Product<std::tuple<T...>, T...> {
};

#if __cplusplus >= 201703L
template <class T> struct Converted<std::optional<T>> {
    static Value load(py::handle source, const Loading &loading)
    {
        if (source.is_none())
            return owned(new std::optional<T>());
        Value value = Converter<T>::load(source, loading.element());
        if (!value)
            return value;
        return owned(new std::optional<T>(std::in_place, take<Plain<T>>(value)));
    }

    static py::object cast(const std::optional<T> &value, const Context &context)
    {
        return value ? Converter<T>::cast(*value, context) : py::none();
    }
};

template <class... Alternatives> struct Converted<std::variant<Alternatives...>> {
    using Variant = std::variant<Alternatives...>;

    template <std::size_t Index = 0>
    static Value load_first(py::handle source, const Loading &loading)
    {
        if constexpr (Index < sizeof...(Alternatives)) {
            using T = Plain<std::variant_alternative_t<Index, Variant>>;
            Value value = Converter<T>::load(source, loading);
            return value ? owned(new Variant(std::in_place_index<Index>, take<T>(value)))
                         : load_first<Index + 1>(source, loading);
        }
        return borrowed(nullptr);
    }

    // The alternative that fits best, as in C++.
    static Value load(py::handle source, const Loading &loading)
    {
        Value value = borrowed(nullptr);
        for (Fit fit : {Fit::Exact, Fit::Close, Fit::Any})
            if (!value && fit <= loading.fit)
                value = load_first(source, {loading.context, fit, Use::Copy, false, false});
        return value;
    }

    static py::object cast(const Variant &variant, const Context &context)
    {
        auto cast_one = [&](const auto &value) {
            return Converter<Plain<decltype(value)>>::cast(value, context);
        };
        return std::visit(cast_one, variant);
    }
};
#endif

} // namespace OPEXTRACT_NAMESPACE
