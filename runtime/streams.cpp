// Python's files as C++ and C streams, whether they are of text or of bytes.

namespace OPEXTRACT_NAMESPACE
{
// It keeps nothing back, so the file is whole after each call even if C++ stores the stream.
class FileWriter : public std::streambuf
{
  public:
    FileWriter(py::handle file, Loans &loans)
    {
        py::object write = file.attr("write");
        if (py::isinstance(file, py::module_::import("io").attr("TextIOBase")) ||
            py::hasattr(file, "encoding")) {
            // A character may come in two pieces.
            py::object decoder = py::module_::import("codecs").attr("getincrementaldecoder")(
                "utf-8")("surrogateescape");
            write =
                py::cpp_function([=](py::handle bytes) { write(decoder.attr("decode")(bytes)); });
        }
        callback_ = make_callback(write, loans);
    }

  private:
    std::streamsize xsputn(const char *text, std::streamsize size) override
    {
        Reentry(*callback_).call<void>(buffer(text, size));
        return size;
    }

    int_type overflow(int_type character) override
    {
        char byte = traits_type::to_char_type(character);
        if (character != traits_type::eof())
            xsputn(&byte, 1);
        return traits_type::not_eof(character);
    }

    std::shared_ptr<Callback> callback_;
};

struct FileStream : std::ostream {
    FileWriter writer;

    FileStream(py::handle file, Loans &loans) : std::ostream(nullptr), writer(file, loans)
    {
        rdbuf(&writer);
        exceptions(badbit); // or Python's error would be swallowed
    }
};

// A stream's base is at its own address.
OPEXTRACT_ONCE bool Converter<std::ostream>::load(py::handle source, Value &value,
                                                  const Loading &loading)
{
    if (!py::hasattr(source, "write") || owner_of(source))
        return false;
    value.make<FileStream>(source, loading.loans);
    return true;
}

OPEXTRACT_ONCE bool Converter<std::istream>::load(py::handle source, Value &value,
                                                  const Loading &loading)
{
    if (!py::hasattr(source, "read") || owner_of(source))
        return false;
    loading.loans.has_transfer = true;
    Value text;
    if (loading.loans.is_chosen &&
        !Converter<std::string>::load(source.attr("read")(), text, loading))
        throw py::type_error("read() gave neither str nor bytes");
    value.make<std::istringstream>(text.address ? pass<std::string>(text) : std::string());
    return true;
}

// A C stream on a copy of the file's descriptor. The two share their position, so each must empty
// its buffer before the other has its turn.
class CStream
{
  public:
    CStream(py::handle file, py::handle descriptor, bool is_kept)
        : file_(py::reinterpret_borrow<py::object>(file)),
          is_seekable_(file.attr("seekable")().cast<bool>())
    {
        bool is_read = file.attr("readable")().cast<bool>(),
             is_written = file.attr("writable")().cast<bool>();
        file.attr("flush")();
        if (is_seekable_)
            move_to(file.attr("tell")());
        int copy = py::module_::import("os").attr("dup")(descriptor).cast<int>();
        if (!(stream = fdopen(copy, !is_written ? "rb" : is_read ? "r+b" : "wb")))
            checked(PyErr_SetFromErrno(PyExc_OSError));
        if (is_kept)
            std::setvbuf(stream, nullptr, _IONBF, 0);
        is_seekable_ &= !is_kept;
    }
    CStream(const CStream &) = delete;

    ~CStream()
    {
        py::error_scope pending;
        long position = std::ftell(stream);
        try {
            if (std::fclose(stream))
                checked(PyErr_SetFromErrno(PyExc_OSError));
            if (is_seekable_)
                move_to(py::int_(position));
        } catch (py::error_already_set &error) {
            error.discard_as_unraisable(file_);
        }
    }

    std::FILE *stream;

  private:
    // By way of the end, or Python might only move within its buffer.
    void move_to(py::handle position)
    {
        file_.attr("seek")(0, SEEK_END);
        file_.attr("seek")(position);
    }

    py::object file_;
    bool is_seekable_;
};

OPEXTRACT_ONCE bool Converter<std::FILE *>::load(py::handle source, Value &value,
                                                 const Loading &loading)
{
    if (source.is_none())
        return !loading.is_converting && value.hold<std::FILE *>(nullptr);
    if (!py::hasattr(source, "seekable"))
        return false;
    auto descriptor =
        py::reinterpret_steal<py::object>(PyObject_CallMethod(source.ptr(), "fileno", nullptr));
    if (!succeeded(!descriptor)) // as for a file in memory
        return false;
    loading.loans.has_transfer = true;
    if (!loading.loans.is_chosen)
        return value.hold<std::FILE *>(nullptr);
    Value opened;
    std::FILE *stream = opened.make<CStream>(source, descriptor, loading.loans.is_kept).stream;
    loading.loans.lend_new(opened.box());
    return value.hold(stream);
}

} // namespace OPEXTRACT_NAMESPACE
