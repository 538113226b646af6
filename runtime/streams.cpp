// Python's files as C++ streams, whether they are of text or of bytes.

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

} // namespace OPEXTRACT_NAMESPACE
