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

OPEXTRACT_ONCE py::ssize_t product(std::initializer_list<py::ssize_t> factors)
{
    py::ssize_t least = std::min(factors), all = 1;
    if (least <= 0)
        return least;
    for (py::ssize_t factor : factors) {
        if (all > PY_SSIZE_T_MAX / factor)
            throw py::value_error("no array can be that long");
        all *= factor;
    }
    return all;
}

static py::object view_of_copy(const Span &span)
{
    auto copy_of = span.is_const ? PyBytes_FromStringAndSize : PyByteArray_FromStringAndSize;
    py::object copy = checked(copy_of(static_cast<const char *>(span.start),
                                      static_cast<py::ssize_t>(span.size * span.item_size)));
    return checked(PyMemoryView_FromObject(copy.ptr()))
        .attr("cast")(std::string(1, span.format ? span.format : 'B'));
}

// An object's own memory is wanted as it is. What a callback is passed is copied, as Python may
// keep it.
OPEXTRACT_ONCE py::object cast_span(const Span &span, const Origin &origin)
{
    if (!origin.lease)
        return py::bytes(reinterpret_cast<const char *>(&span), sizeof span);
    return span.is_const && (!span.format || span.format == 'B')
               ? py::bytes(static_cast<const char *>(span.start), span.size)
               : view_of_copy(span);
}

OPEXTRACT_ONCE void copy_back(py::handle copy, const Span &span)
{
    if (span.is_const || !span.size)
        return;
    std::memcpy(span.start, PyMemoryView_GET_BUFFER(copy.ptr())->buf, span.size * span.item_size);
}

OPEXTRACT_ONCE const char *Lengths::product_at(std::size_t position) const
{
    const char *at = products;
    for (; position && *at; at++)
        position -= *at == ',';
    return at;
}

OPEXTRACT_ONCE py::ssize_t Lengths::of(std::size_t position) const
{
    const char *at = product_at(position);
    py::ssize_t length = *at && *at != ',' ? 1 : -1;
    while (*at && *at != ',') {
        char *end = nullptr;
        py::ssize_t number = std::strtol(at + (*at == '$'), &end, 10);
        py::ssize_t last = static_cast<py::ssize_t>(integers.size()) - 1;
        length = product(length, *at == '$' ? integers.begin()[std::min(number, last)] : number);
        at = end + (*end == '*');
    }
    return length;
}

OPEXTRACT_ONCE py::ssize_t Lengths::of_buffer(std::size_t position) const
{
    return *products ? of(position) : integers.begin()[position + 1];
}

// Lending memory

namespace
{
// While it lasts, no call may move the memory of the object that has `parts`.
class Export
{
  public:
    Export(const Span &span, std::shared_ptr<Parts> parts)
        : span_(span), parts_(std::move(parts)),
          count_(span.start ? static_cast<py::ssize_t>(span.size) : 0),
          item_size_(static_cast<py::ssize_t>(span.item_size))
    {
        format_[0] = span.format ? span.format : 'B';
        if (parts_)
            parts_->exports++;
    }
    Export(const Export &) = delete;
    ~Export()
    {
        if (parts_)
            parts_->exports--;
    }

    // Returns as a bf_getbuffer does.
    int fill(Py_buffer &view, PyObject *exporter, int flags)
    {
        static long double nothing;
        if (PyBuffer_FillInfo(&view, exporter, span_.start ? span_.start : &nothing,
                              count_ * item_size_, span_.is_const, flags))
            return -1;
        view.itemsize = item_size_;
        view.format = view.format ? format_ : nullptr;
        view.shape = view.shape ? &count_ : nullptr;
        view.strides = view.strides ? &item_size_ : nullptr;
        return 0;
    }

  private:
    Span span_;
    std::shared_ptr<Parts> parts_;
    py::ssize_t count_, item_size_;
    char format_[2] = {};
};

// What a memoryview of a function's result rests on.
struct Lender {
    PyObject base;
    PyObject *sources; // a list of all that the memory may be in
    Export *memory;
    Holder *owner;
};
} // namespace

// What a callback is given may be gone once that returns.
static bool is_passing(const Owner &owner)
{
    return owner.parts && owner.parts->is_borrowed && !owner.container;
}

static PyTypeObject *make_lender_type()
{
    static PyTypeObject type;
    static PyBufferProcs buffer;
    Py_SET_REFCNT(&type, 1);
    type.tp_name = "opextract_memory";
    type.tp_basicsize = sizeof(Lender);
    type.tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC;
    type.tp_as_buffer = &buffer;
    buffer.bf_getbuffer = [](PyObject *self, Py_buffer *view, int flags) {
        return reinterpret_cast<Lender *>(self)->memory->fill(*view, self, flags);
    };
    type.tp_traverse = [](PyObject *self, visitproc visit, void *arg) {
        Py_VISIT(reinterpret_cast<Lender *>(self)->sources);
        return 0;
    };
    type.tp_dealloc = [](PyObject *self) {
        Lender &lender = *reinterpret_cast<Lender *>(self);
        PyObject_GC_UnTrack(self);
        delete lender.memory;
        delete lender.owner;
        Py_XDECREF(lender.sources);
        PyObject_GC_Del(self);
    };
    if (PyType_Ready(&type))
        throw py::error_already_set();
    return &type;
}

OPEXTRACT_ONCE py::object view_memory(const Span &span, Holder owner, const Origin &origin)
{
    static PyTypeObject *type = make_lender_type();
    Owner *whole = owner ? nullptr : owner_of(origin.whole);
    if (whole && is_passing(*whole))
        return view_of_copy({span.start, span.size, span.format, span.item_size, true});
    Span lent = span;
    lent.is_const |= whole && whole->is_const && origin.is_field;
    py::object made = checked(PyType_GenericAlloc(type, 0));
    Lender &lender = *reinterpret_cast<Lender *>(made.ptr());
    lender.sources = owner ? nullptr : sources_of(origin).release().ptr();
    lender.memory = new Export(lent, whole ? parts_of(*whole) : nullptr);
    lender.owner = new Holder(std::move(owner));
    return checked(PyMemoryView_FromObject(made.ptr()));
}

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
    if (!contents || is_passing(*owner))
        throw py::buffer_error("this object has no memory to lend");
    Span span;
    std::memcpy(&span, PyBytes_AsString(call_overload(*contents, {self}).ptr()), sizeof span);
    span.is_const |= owner->is_const;
    std::unique_ptr<Export> exported(new Export(span, parts_of(*owner)));
    if (exported->fill(view, self, flags))
        throw py::error_already_set();
    view.internal = exported.release();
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
        delete static_cast<Export *>(view->internal);
    };
}

} // namespace OPEXTRACT_NAMESPACE
