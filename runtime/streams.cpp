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

// C++ may store a FILE, and closing one would close Python's file. So there is one for each
// descriptor, for good. It has no buffer, which leaves nothing behind for the descriptor's next
// file.
static std::FILE *c_stream_for(int descriptor, const std::string &mode)
{
    static auto *all = new std::map<std::pair<int, std::string>, std::FILE *>;
    std::FILE *&stream = (*all)[{descriptor, mode}];
    if (!stream) {
        if (!(stream = fdopen(descriptor, mode.c_str())))
            checked(PyErr_SetFromErrno(PyExc_OSError));
        std::setvbuf(stream, nullptr, _IONBF, 0);
    }
    std::clearerr(stream);
    return stream;
}

// For one call, C++ has the position of a file that Python buffers.
class FileTurn
{
  public:
    FileTurn(py::handle file, std::FILE *stream)
        : file_(py::reinterpret_borrow<py::object>(file)), stream_(stream)
    {
        py::object position = file.attr("tell")();
        move_to(position);
        std::fseek(stream, position.cast<long>(), SEEK_SET);
    }
    FileTurn(const FileTurn &) = delete;

    ~FileTurn()
    {
        py::error_scope pending;
        try {
            move_to(py::int_(std::ftell(stream_)));
        } catch (py::error_already_set &error) {
            error.discard_as_unraisable(file_);
        }
    }

  private:
    // By way of the end, or Python might only move within its buffer.
    void move_to(py::handle position)
    {
        file_.attr("seek")(0, SEEK_END);
        file_.attr("seek")(position);
    }

    py::object file_;
    std::FILE *stream_;
};

// Only a plain file has the same bytes as its descriptor. A compressed one has not.
OPEXTRACT_ONCE bool Converter<std::FILE *>::load(py::handle source, Value &value,
                                                 const Loading &loading)
{
    if (source.is_none())
        return !loading.is_converting && value.hold<std::FILE *>(nullptr);
    py::object buffer = py::getattr(source, "buffer", source);
    py::object raw = py::getattr(buffer, "raw", buffer);
    if (!py::isinstance(raw, py::module_::import("io").attr("FileIO")))
        return false;
    loading.loans.has_transfer = true;
    if (!loading.loans.is_chosen)
        return value.hold<std::FILE *>(nullptr);
    bool is_read = raw.attr("readable")().cast<bool>(),
         is_written = raw.attr("writable")().cast<bool>();
    std::FILE *stream = c_stream_for(raw.attr("fileno")().cast<int>(), !is_written ? "rb"
                                                                       : is_read   ? "r+b"
                                                                                   : "wb");
    if (raw.attr("seekable")().cast<bool>()) {
        Value turn;
        turn.make<FileTurn>(source, stream);
        loading.loans.hold(turn.box());
    } else {
        source.attr("flush")();
    }
    loading.loans.lend(source);
    return value.hold(stream);
}

} // namespace OPEXTRACT_NAMESPACE
