// A view of a constant array.
template <class T> struct List {
    const T *data;
    std::size_t count;

    constexpr std::size_t size() const
    {
        return count;
    }
    constexpr const T *begin() const
    {
        return data;
    }
    constexpr const T *end() const
    {
        return data + count;
    }
    constexpr const T &operator[](std::size_t index) const
    {
        return data[index];
    }
};

struct ArgumentInfo {
    const char *name;
    const char *type;
    const char *default_value; // as written; null if there is none
};

struct ConstructorInfo {
    List<ArgumentInfo> arguments;
};

struct OpInfo {
    OpId id;
    const char *name;
    const char *qualified_name;
    const char *header;
    List<ConstructorInfo> constructors;
};
