// Buffers: a pointer with its count, from NumPy, bytes, array and the like, with no copy. Streams.

namespace OPEXTRACT_NAMESPACE
{
// A buffer of any element type.
struct Span {
    void *start;
    std::size_t size;
    char format; // as in Python's struct module; 0 for bytes of any kind
    std::size_t item_size;
    bool is_const;
};

template <class T> constexpr char format_of()
{
    return std::is_same<T, bool>::value       ? '?'
           : std::is_same<T, char>::value     ? '\0'
           : std::is_floating_point<T>::value ? "fd.g"[sizeof(T) == 4   ? 0
                                                       : sizeof(T) == 8 ? 1
                                                                        : 3]
           : std::is_signed<T>::value         ? ".bh.i...q"[sizeof(T)]
                                              : ".BH.I...Q"[sizeof(T)];
}

// Sets the start and the size. The memory is a loan of the call.
bool load_span(py::handle source, Span &span, const Loading &loading);
py::object cast_span(const Span &span, const Origin &origin);
// From what cast_span() gave a callback, unless the span is const.
void copy_back(py::handle copy, const Span &span);
std::size_t checked_count(std::size_t size, const py::ssize_t *count, std::size_t limit);

// The number of a buffer's items, which Python may leave out.
struct Count {
    bool is_given;
    py::ssize_t value;
};

template <> struct Converter<Count> {
    // A bool or an enum is meant for the next parameter.
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value number;
        if (source.ptr() == Py_Ellipsis)
            return value.hold(Count{false, 0});
        bool is_flag = !PyLong_CheckExact(source.ptr()) &&
                       (PyBool_Check(source.ptr()) || py::hasattr(source, "__members__"));
        return !is_flag && Converter<py::ssize_t>::load(source, number, loading) &&
               value.hold(Count{true, pass<py::ssize_t>(number)});
    }
};

// An out-argument that None makes a null pointer.
template <class T> struct Nullable {
    T value;
    bool is_null;

    T *address()
    {
        return is_null ? nullptr : &value;
    }
};

template <class T> struct Converter<Nullable<T>> {
    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value inner;
        if (source.is_none())
            value.make<Nullable<T>>().is_null = true;
        else if (Converter<T>::load(source, inner, loading))
            value.make<Nullable<T>>(Nullable<T>{pass<T>(inner), false});
        return value.address != nullptr;
    }
};

template <class T> struct Buffer {
    using Item = conditional_t<std::is_void<T>::value, char, Plain<T>>;

    T *data;
    std::size_t size;

    // The count that was given, which must not pass the end, or else all.
    template <class Integer> Integer count(Count given = {}) const
    {
        return static_cast<Integer>(checked_count(size, given.is_given ? &given.value : nullptr,
                                                  std::numeric_limits<Integer>::max()));
    }

    // For an array whose length is not its own count.
    template <class Integer> T *at_least(Integer count) const
    {
        auto needed = static_cast<py::ssize_t>(count);
        checked_count(size, &needed, size);
        return data;
    }

    template <class Integer> T *null_or_at_least(Integer count) const
    {
        return data ? at_least(count) : nullptr;
    }

    template <std::size_t Size, class U = T> U (&array() const)[Size]
    {
        if (size != Size)
            throw py::value_error("the call needs exactly " + std::to_string(Size) + " items");
        return *reinterpret_cast<U(*)[Size]>(data);
    }

    Span span() const
    {
        return {const_cast<Plain<T> *>(data), size, format_of<Item>(), sizeof(Item),
                std::is_const<T>::value};
    }
};

template <class T, class Size> Buffer<T> buffer(T *data, Size size)
{
    return {data, static_cast<std::size_t>(size)};
}

// It is writable unless the Python object is const.
template <class T>
auto contents_of(const T &object) -> decltype(buffer(std::declval<T &>().data(), 0))
{
    return buffer(const_cast<T &>(object).data(), const_cast<T &>(object).size());
}

template <class T> using IsWide = bool_constant<IsCharacter<T>::value && (sizeof(T) > 1)>;

// Its size is in code units, as C++ counts them.
template <class T>
struct Converter<Buffer<T>, enable_if_t<IsWide<typename Buffer<T>::Item>::value>> {
    using String = std::basic_string<Plain<T>>;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value loaded;
        if (!Converter<String>::load(source, loaded, loading))
            return source.is_none() && !loading.is_converting && value.hold(Buffer<T>());
        const String &text = *static_cast<String *>(loaded.address);
        loading.loans.lend_new(loaded.box());
        return value.hold(Buffer<T>{text.c_str(), text.size()});
    }

    static py::object cast(Buffer<T> text, const Casting &casting)
    {
        return text.data ? Converter<String>::cast(String(text.data, text.size), casting)
                         : py::none();
    }
};

template <class T>
struct Converter<Buffer<T>, enable_if_t<std::is_arithmetic<typename Buffer<T>::Item>::value &&
                                        !IsWide<typename Buffer<T>::Item>::value>> {
    using Item = typename Buffer<T>::Item;
    using Number = conditional_t<std::is_same<Item, char>::value, unsigned char, Item>;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        // An overload that takes text has the first claim on these.
        bool is_for_text = source.is_none() || PyUnicode_Check(source.ptr());
        if (is_for_text && loading.fit != Fit::Any && !std::is_same<Plain<T>, char>::value)
            return false;
        Span span = Buffer<T>().span();
        if (load_span(source, span, loading))
            return value.hold(Buffer<T>{static_cast<T *>(span.start), span.size});
        // Another overload may take a buffer as it is.
        if (PyObject_CheckBuffer(source.ptr()) && loading.fit != Fit::Any)
            return false;
        // No vector<bool> has the bytes to point at.
        Value loaded, copy;
        if (!span.is_const || !Converter<std::vector<Number>>::load(source, loaded, loading))
            return false;
        const auto &items = *static_cast<std::vector<Number> *>(loaded.address);
        Number *start = copy.make<std::unique_ptr<Number[]>>(new Number[items.size()]).get();
        std::copy(items.begin(), items.end(), start);
        loading.loans.lend_new(copy.box());
        return value.hold(buffer(static_cast<T *>(static_cast<void *>(start)), items.size()));
    }

    static py::object cast(Buffer<T> buffer, const Casting &casting)
    {
        return cast_span(buffer.span(), casting.origin);
    }
};

// An array of pointers, which ends with a null one as `argv` does. Texts are copied, and their
// number is the size. Rows of numbers are not, and the size is that of the shortest.
template <class T>
struct Converter<Buffer<T>, enable_if_t<std::is_pointer<typename Buffer<T>::Item>::value>> {
    using Pointee = typename std::remove_pointer<Plain<T>>::type;
    using Row =
        conditional_t<std::is_same<Plain<Pointee>, char>::value, std::string, Buffer<Pointee>>;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value loaded, array;
        if (!Converter<std::vector<Row>>::load(source, loaded, loading))
            return false;
        std::vector<Row> &rows = *static_cast<std::vector<Row> *>(loaded.address);
        std::vector<Pointee *> &starts = array.make<std::vector<Pointee *>>();
        std::size_t size = 0;
        for (Row &row : rows)
            size = add(row, starts, size);
        starts.push_back(nullptr);
        loading.loans.lend_new(loaded.box());
        loading.loans.lend_new(array.box());
        return value.hold(Buffer<T>{starts.data(), size});
    }

    static py::object cast(Buffer<T> buffer, const Casting &casting)
    {
        std::vector<Plain<T>> texts(buffer.data, buffer.data + buffer.size);
        return cast_items<const char *>(texts, casting);
    }

  private:
    static std::size_t add(std::string &text, std::vector<Pointee *> &starts, std::size_t size)
    {
        return starts.push_back(&text[0]), size + 1;
    }

    static std::size_t add(Buffer<Pointee> row, std::vector<Pointee *> &starts, std::size_t size)
    {
        starts.push_back(row.data);
        return starts.size() == 1 || row.size < size ? row.size : size;
    }
};

// An array of objects is a list of copies.
template <class T>
struct Converter<Buffer<T>, enable_if_t<!std::is_scalar<typename Buffer<T>::Item>::value>> {
    using Items = std::vector<Plain<T>>;

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value loaded;
        if (!Converter<Items>::load(source, loaded, loading))
            return source.is_none() && !loading.is_converting && value.hold(Buffer<T>());
        Items &items = *static_cast<Items *>(loaded.address);
        loading.loans.lend_new(loaded.box());
        return value.hold(Buffer<T>{items.data(), items.size()});
    }

    static py::object cast(Buffer<T> buffer, const Casting &casting)
    {
        return Converter<Items>::cast(Items(buffer.data, buffer.data + buffer.size),
                                      {casting.origin, Role::Copy});
    }
};

// A stream is a file of Python's. A function that returns it, for chaining, gives None.
template <> struct Converter<std::ostream> {
    static bool load(py::handle source, Value &value, const Loading &loading);

    static py::object cast(const std::ios &, const Casting &)
    {
        return py::none();
    }
};

template <> struct Converter<std::istream> : Converter<std::ostream> {
    static bool load(py::handle source, Value &value, const Loading &loading);
};

template <> struct Converter<std::FILE *> {
    static bool load(py::handle source, Value &value, const Loading &loading);
};

} // namespace OPEXTRACT_NAMESPACE
