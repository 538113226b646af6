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

// A way to build an op.
struct ConstructorInfo {
    enum class Kind { Constructor, Fields, Builder, Function };

    List<ArgumentInfo> arguments;
    Kind kind;
    const char *name;   // of a builder or a function; else null
    const char *result; // likewise
    const char *header;
};

struct OpInfo {
    OpId id;
    const char *name;
    const char *qualified_name;
    const char *header;
    List<ConstructorInfo> constructors;
};
