// What a pointer or an iterator leads to, once its length or its end is known.

namespace OPEXTRACT_NAMESPACE
{
// Of an array's factors. It is negative if any of them is.
py::ssize_t product(std::initializer_list<py::ssize_t> factors);

template <class... Factors> py::ssize_t product(Factors... factors)
{
    return product({static_cast<py::ssize_t>(factors)...});
}

// A function may give -1 for a length, to say that it has failed.
template <class Length> std::size_t size_at(const void *start, Length length)
{
    return start && length > 0 ? static_cast<std::size_t>(length) : 0;
}

// What frees an array that the caller has been given; null if it is someone else's.
template <class Item> Holder take_array(const void *start, const Origin &origin)
{
    void *array = const_cast<void *>(start);
    if (!origin.gives_ownership)
        return nullptr;
    if (origin.is_malloced)
        return Holder(array, [](void *owned) { std::free(owned); });
    return Holder(static_cast<Item *>(array), std::default_delete<Item[]>());
}

// Text

struct SizedText {
    const char *start;
    std::size_t size;

    template <class Length>
    SizedText(const void *text, Length length)
        : start(static_cast<const char *>(text)), size(size_at(text, length))
    {
    }

    // It ends with a null character.
    explicit SizedText(const void *text)
        : start(static_cast<const char *>(text)), size(std::string::npos)
    {
    }

    operator std::string() const
    {
        return !start                      ? std::string()
               : size == std::string::npos ? start
                                           : std::string(start, size);
    }
};

template <> struct Converter<SizedText> {
    static py::object cast(SizedText text, const Casting &casting)
    {
        Holder owner = take_array<char>(text.start, casting.origin);
        return text.start && text.size != std::string::npos
                   ? cast_text(text.start, text.size)
                   : Converter<const char *>::cast(text.start, casting);
    }
};

// Numbers, with no copy

template <class T> struct Memory {
    Buffer<T> items;

    template <class Length> Memory(T *start, Length length) : items{start, size_at(start, length)}
    {
    }
};

// A memoryview. `owner` is null unless the memory is the caller's to free.
py::object view_memory(const Span &span, Holder owner, const Origin &origin);

template <class T> struct Converter<Memory<T>> {
    static py::object cast(Memory<T> memory, const Casting &casting)
    {
        Holder owner = take_array<typename Buffer<T>::Item>(memory.items.data, casting.origin);
        return memory.items.data ? view_memory(memory.items.span(), owner, casting.origin)
                                 : py::none();
    }
};

// Elements

// An object that may be changed is given as the element that it is, and anything else as a copy.
template <class Element, class Reference>
py::object cast_element(Tag<Element>, Reference &&element, const Origin &origin)
{
    bool is_part = IsWrapped<Element>::value && std::is_same<Reference, Element &>::value;
    return Converter<Plain<Element>>::cast(element, {origin, is_part ? Role::Part : Role::Copy});
}

template <class Key, class Mapped>
py::object cast_element(Tag<std::pair<const Key, Mapped>>, std::pair<const Key, Mapped> &entry,
                        const Origin &origin)
{
    return py::make_tuple(cast_element(Tag<Key>(), entry.first, origin),
                          cast_element(Tag<Mapped>(), entry.second, origin));
}

template <class Iterator> py::object cast_element_at(const Iterator &place, const Casting &casting)
{
    using Element = typename std::iterator_traits<Iterator>::value_type;
    return opextract::cast_element(Tag<Element>(), *place, casting.origin);
}

template <class Iterator> struct Found {
    Plain<Iterator> place;
    bool is_end;

    template <class End> Found(Iterator place, const End &end) : place(place), is_end(end == place)
    {
    }
};

// Even a const object is the element itself, as it may be passed back for its iterator.
template <class Iterator> struct Converter<Found<Iterator>> {
    static py::object cast(const Found<Iterator> &found, const Casting &casting)
    {
        using IsClass = bool_constant<IsWrapped<decltype(*found.place)>::value>;
        return found.is_end ? py::none() : cast(found.place, casting, IsClass());
    }

    template <class Place>
    static py::object cast(const Place &place, const Casting &casting, std::false_type)
    {
        return cast_element_at(place, casting);
    }

    template <class Place>
    static py::object cast(const Place &place, const Casting &casting, std::true_type)
    {
        return opextract::refer(std::addressof(*place), Element::Yes, casting.origin);
    }
};

template <class Iterator> struct Range {
    Plain<Iterator> first, last;
};

template <class Iterator> struct Converter<Range<Iterator>> {
    static py::object cast(Range<Iterator> range, const Casting &casting)
    {
        py::list items;
        for (; range.first != range.last; ++range.first)
            items.append(cast_element_at(range.first, casting));
        return std::move(items);
    }
};

template <class T> struct Counted : Range<T *> {
    template <class Length>
    Counted(T *first, Length length) : Range<T *>{first, first + size_at(first, length)}
    {
    }
};

template <class T> struct Converter<Counted<T>> : Converter<Range<T *>> {
};

// The iterator that leads to an element, or for null, the end.
template <class Element, class Iterator>
Iterator place_of(const Element *element, Iterator place, Iterator end)
{
    if (!element)
        return end;
    for (; place != end; ++place)
        if (std::addressof(*place) == element)
            return place;
    throw py::value_error(
        "this object is not one of the container's own elements, as a copy is not, or it ends a range "
        "before its start");
}

} // namespace OPEXTRACT_NAMESPACE
