// What keeps what alive, and how Python's collector frees the cycles in that.

namespace OPEXTRACT_NAMESPACE
{
// While Python exits, only the thread that ends it may still let objects go.
static bool can_release()
{
    return Py_IsInitialized() || (PyGILState_GetThisThreadState() && PyGILState_Check());
}

// Through a queue, since a long chain of objects would overflow the stack.
OPEXTRACT_ONCE void Kept::clear()
{
    if (objects.empty() || !can_release())
        return;
    Gil gil;
    static thread_local std::vector<PyObject *> *queue;
    std::vector<PyObject *> own;
    if (!queue)
        queue = &own;
    queue->insert(queue->end(), objects.begin(), objects.end());
    objects.clear();
    while (!own.empty()) {
        PyObject *last = own.back();
        own.pop_back();
        Py_DECREF(last);
    }
    if (queue == &own)
        queue = nullptr;
}

OPEXTRACT_ONCE void Owner::operator()(const void *)
{
    if (destroy)
        destroy(object);
    // Nothing tells when the library lets go of it.
    if (links && !links->is_in_deleter && native && native->is_shared())
        links->given.objects.clear();
    native.reset();
    parts.reset();
    container.reset();
    links.reset();
}

OPEXTRACT_ONCE void Deleter::operator()(const void *)
{
    if (destroy)
        destroy(object);
    needs.reset();
}

OPEXTRACT_ONCE Deleter deleter_for(Owner &owner)
{
    links_of(owner).is_in_deleter = true;
    return {owner.links, owner.object, owner.destroy};
}

OPEXTRACT_ONCE Links &links_of(Owner &owner)
{
    if (!owner.links)
        owner.links = std::make_shared<Links>();
    return *owner.links;
}

OPEXTRACT_ONCE const std::shared_ptr<Parts> &parts_of(Owner &owner)
{
    if (!owner.parts) {
        owner.parts = std::make_shared<Parts>();
        links_of(owner);
        owner.parts->links = owner.is_reference ? nullptr : owner.links;
    }
    return owner.parts;
}

// Those of the object that it is part of; null if Python doesn't know that one.
static Links *links_of_whole(Owner &owner)
{
    return owner.is_reference ? parts_of(owner)->links.get() : &links_of(owner);
}

OPEXTRACT_ONCE void keep_alive(py::handle keeper, py::handle lender)
{
    Owner *owner = owner_of(keeper), *lending = owner_of(lender);
    if (!owner)
        return internals::keep_alive_impl(keeper, lender);
    Links *links = links_of_whole(*owner);
    if (!links)
        registry().forever.add(lender);
    else if (!lending ||
             (lending->is_reference ? links_of_whole(*lending) : lending->links.get()) != links)
        links->given.add(lender);
}

OPEXTRACT_ONCE py::list sources_of(const Origin &origin)
{
    py::list sources;
    sources.append(origin.whole ? origin.whole : Py_None);
    for (const py::object &lender : origin.lenders)
        sources.append(lender);
    return sources;
}

// A handle that comes from another of its class takes over what that one needs. Keeping the other
// itself would make a chain of every step in `node = node.next()`.
OPEXTRACT_ONCE void keep_sources(Owner &owner, const std::vector<py::object> &lenders)
{
    for (const py::object &lender : lenders) {
        const Owner *sibling =
            owner.info->is_handle && !owner.is_reference ? owner_of(lender) : nullptr;
        Kept &sources = links_of(owner).sources;
        if (!sibling || sibling->info != owner.info || sibling->is_reference || sibling->native)
            sources.add(lender);
        else if (sibling->links)
            for (const Kept *kept : {&sibling->links->sources, &sibling->links->given})
                for (PyObject *object : kept->objects)
                    sources.add(object);
    }
}

// The collector

// What an object keeps is garbage only if C++ has no share in the object.
static Owner *sole_owner(PyObject *object)
{
    const Holder *holder = holder_of(object);
    Owner *owner = holder && holder->use_count() == 1 ? owner_of(object) : nullptr;
    return owner && !(owner->native && owner->native->is_shared()) ? owner : nullptr;
}

// One that C++ owns stays pinned until it is deleted.
static bool can_be_unpinned(const Owner &owner)
{
    return owner.overriding && owner.overriding->is_pinned && !owner.is_reference;
}

static int visit_links(const Links &links, visitproc visit, void *arg)
{
    for (const Kept *kept : {&links.sources, &links.given})
        for (PyObject *object : kept->objects)
            Py_VISIT(object);
    for (const std::weak_ptr<Callback> &stored : links.callbacks) {
        std::shared_ptr<Callback> callback = stored.use_count() == 1 ? stored.lock() : nullptr;
        if (callback && !callback->links->sources.objects.empty()) {
            Py_VISIT(callback->function.ptr());
            Py_VISIT(callback->token.ptr());
        }
    }
    return 0;
}

static int traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    const Owner *owner = sole_owner(self);
    if (owner && can_be_unpinned(*owner))
        Py_VISIT(self);
    return owner && owner->links ? visit_links(*owner->links, visit, arg) : 0;
}

static bool leads_back(PyObject *start, const Links &links)
{
    std::vector<PyObject *> ahead(links.given.objects.begin(), links.given.objects.end());
    std::unordered_set<PyObject *> seen;
    while (!ahead.empty() && ahead.back() != start) {
        const Owner *owner = seen.insert(ahead.back()).second ? sole_owner(ahead.back()) : nullptr;
        ahead.pop_back();
        if (owner && owner->links)
            for (const Kept *kept : {&owner->links->sources, &owner->links->given})
                ahead.insert(ahead.end(), kept->objects.begin(), kept->objects.end());
    }
    return !ahead.empty();
}

// A destructor may use what its object points at. So a link is cut only if it is on a cycle of
// links, and then at the end that was made last. Python breaks any other cycle elsewhere.
static int clear(PyObject *self)
{
    Owner *owner = sole_owner(self);
    if (owner && can_be_unpinned(*owner)) {
        owner->overriding->is_pinned = false;
        Py_DECREF(self);
    }
    std::shared_ptr<Links> links = owner ? owner->links : nullptr;
    if (!links)
        return 0;
    for (const std::weak_ptr<Callback> &stored : links->callbacks)
        if (std::shared_ptr<Callback> callback = stored.use_count() == 1 ? stored.lock() : nullptr)
            callback->links->sources.clear();
    if (leads_back(self, *links))
        links->given.clear();
    return 0;
}

// pybind11 2.10 leaves this to us.
static void deallocate(PyObject *self)
{
    PyObject_GC_UnTrack(self);
    reinterpret_cast<PyTypeObject *>(internals::get_internals().instance_base)->tp_dealloc(self);
}

OPEXTRACT_ONCE void make_collectable(PyHeapTypeObject *heap_type)
{
    if (!registry().traverse)
        registry().traverse = traverse;
    PyTypeObject &type = heap_type->ht_type;
    type.tp_flags |= Py_TPFLAGS_HAVE_GC;
    type.tp_traverse = registry().traverse;
    type.tp_clear = clear;
    type.tp_dealloc = deallocate;
}

} // namespace OPEXTRACT_NAMESPACE
