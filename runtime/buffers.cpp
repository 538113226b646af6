// Python's buffer protocol, both ways.

namespace OPEXTRACT_NAMESPACE
{
// The struct module has several letters for each kind of number, and they vary in size.
static int kind_of(char format)
{
    const char *const kinds[] = {"?", "bhilqn", "BHILQN", "efdg"};
    for (int i = 0; i < 4; i++)
        if (format && std::strchr(kinds[i], format))
            return i;
    return -1;
}

static bool has_items_for(const Py_buffer &view, const Span &span)
{
    const char *format = view.format ? view.format : "B";
    format += std::strspn(format, PY_LITTLE_ENDIAN ? "@=<" : "@=>!");
    char letter = *format == 'c' ? 'B' : *format;
    return !span.format || (static_cast<std::size_t>(view.itemsize) == span.item_size && letter &&
                            !format[1] && kind_of(letter) == kind_of(span.format) &&
                            reinterpret_cast<std::uintptr_t>(view.buf) % span.item_size == 0);
}

// A memoryview holds the export, so that nothing resizes the memory while it is lent.
OPEXTRACT_ONCE bool load_span(py::handle source, Span &span, const Loading &loading)
{
    if (span.is_const && !span.format && PyUnicode_Check(source.ptr())) {
        span.start = const_cast<char *>(read_text(source, span.size, loading.as(Use::Point)));
        return true;
    }
    if (source.is_none() && !loading.is_converting)
        return true;
    if (!PyObject_CheckBuffer(source.ptr()))
        return false;
    auto memory = py::reinterpret_steal<py::object>(PyMemoryView_FromObject(source.ptr()));
    if (!succeeded(!memory))
        return false;
    const Py_buffer &view = *PyMemoryView_GET_BUFFER(memory.ptr());
    // A number of NumPy's is a buffer too, and an array of objects holds pointers.
    if (!view.ndim || (view.format && std::strchr(view.format, 'O')) ||
        !has_items_for(view, span) || !PyBuffer_IsContiguous(&view, 'C') ||
        (view.readonly && !span.is_const))
        return false;
    span.start = view.buf;
    span.size = static_cast<std::size_t>(view.len) / span.item_size;
    loading.loans.lend_new(std::move(memory));
    return true;
}

OPEXTRACT_ONCE std::size_t checked_count(std::size_t size, const py::ssize_t *count,
                                         std::size_t limit)
{
    if (count && (*count < 0 || static_cast<std::size_t>(*count) > size))
        throw py::value_error("the call needs " + std::to_string(*count) +
                              " items, and the buffer has " + std::to_string(size));
    size = count ? static_cast<std::size_t>(*count) : size;
    if (size > limit)
        throw py::value_error("the function can count only " + std::to_string(limit) + " items");
    return size;
}

// An object's own memory is wanted as it is. What a callback is passed is copied, as Python may
// keep it.
OPEXTRACT_ONCE py::object cast_span(const Span &span, const Origin &origin)
{
    if (!origin.lease)
        return py::bytes(reinterpret_cast<const char *>(&span), sizeof span);
    py::bytes copy(static_cast<const char *>(span.start), span.size * span.item_size);
    return !span.format || span.format == 'B' ? py::object(copy)
                                              : checked(PyMemoryView_FromObject(copy.ptr()))
                                                    .attr("cast")(std::string(1, span.format));
}

namespace
{
struct Export {
    std::shared_ptr<Parts> parts;
    py::ssize_t count, item_size;
    char format[2];
};
} // namespace

static const Overload *contents_of(const ClassInfo &info)
{
    const Overload *found = info.contents;
    for (const ClassInfo::Relative &base : info.bases)
        found = found ? found : contents_of(*base.info);
    return found;
}

static void fill_view(PyObject *self, Py_buffer &view, int flags)
{
    Owner *owner = owner_of(self);
    const Overload *contents = owner ? contents_of(*owner->info) : nullptr;
    if (!contents || (owner->parts && owner->parts->is_borrowed && !owner->container))
        throw py::buffer_error("this object has no memory to lend");
    Span span;
    std::memcpy(&span, PyBytes_AsString(call_overload(*contents, {self}).ptr()), sizeof span);
    static long double nothing;
    if (PyBuffer_FillInfo(&view, self, span.start ? span.start : &nothing,
                          span.start ? static_cast<py::ssize_t>(span.size * span.item_size) : 0,
                          span.is_const || owner->is_const, flags))
        throw py::error_already_set();
    auto item_size = static_cast<py::ssize_t>(span.item_size);
    auto *exported = new Export{
        parts_of(*owner), view.len / item_size, item_size, {span.format ? span.format : 'B', '\0'}};
    exported->parts->exports++;
    view.internal = exported;
    view.itemsize = item_size;
    view.format = view.format ? exported->format : nullptr;
    view.shape = view.shape ? &exported->count : nullptr;
    view.strides = view.strides ? &exported->item_size : nullptr;
}

OPEXTRACT_ONCE void export_buffers(PyHeapTypeObject *type)
{
    type->ht_type.tp_as_buffer = &type->as_buffer;
    type->as_buffer.bf_getbuffer = [](PyObject *self, Py_buffer *view, int flags) {
        try {
            view->obj = nullptr;
            fill_view(self, *view, flags);
            return 0;
        } catch (...) {
            restore_error();
            return -1;
        }
    };
    type->as_buffer.bf_releasebuffer = [](PyObject *, Py_buffer *view) {
        std::unique_ptr<Export> exported(static_cast<Export *>(view->internal));
        exported->parts->exports--;
    };
}

} // namespace OPEXTRACT_NAMESPACE
