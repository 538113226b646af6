#include "generate/pybind11_runtime.h"

#include "support/embed.h"

EMBED(prelude_hpp, "runtime/prelude.hpp");
EMBED(internals_hpp, "runtime/internals.hpp");
EMBED(objects_hpp, "runtime/objects.hpp");
EMBED(converters_hpp, "runtime/converters.hpp");
EMBED(calls_hpp, "runtime/calls.hpp");
EMBED(containers_hpp, "runtime/containers.hpp");
EMBED(holders_hpp, "runtime/holders.hpp");
EMBED(buffers_hpp, "runtime/buffers.hpp");
EMBED(yields_hpp, "runtime/yields.hpp");
EMBED(times_hpp, "runtime/times.hpp");
EMBED(callbacks_hpp, "runtime/callbacks.hpp");
EMBED(c_pointers_hpp, "runtime/c_pointers.hpp");
EMBED(members_hpp, "runtime/members.hpp");
EMBED(module_hpp, "runtime/module.hpp");
EMBED(state_hpp, "runtime/state.hpp");
EMBED(instances_cpp, "runtime/instances.cpp");
EMBED(lifetimes_cpp, "runtime/lifetimes.cpp");
EMBED(references_cpp, "runtime/references.cpp");
EMBED(values_cpp, "runtime/values.cpp");
EMBED(threads_cpp, "runtime/threads.cpp");
EMBED(dispatch_cpp, "runtime/dispatch.cpp");
EMBED(functions_cpp, "runtime/functions.cpp");
EMBED(buffers_cpp, "runtime/buffers.cpp");
EMBED(streams_cpp, "runtime/streams.cpp");
EMBED(times_cpp, "runtime/times.cpp");
EMBED(fields_cpp, "runtime/fields.cpp");
EMBED(exceptions_cpp, "runtime/exceptions.cpp");
EMBED(protocols_cpp, "runtime/protocols.cpp");
EMBED(enums_cpp, "runtime/enums.cpp");
EMBED(classes_cpp, "runtime/classes.cpp");
EMBED(module_cpp, "runtime/module.cpp");

/* A macro guards it, since a build may compile two sets of bindings as one source. */
static void add_joined(Folder *folder, const char *name, const char *guard,
                       const char *const *parts)
{
    GString *out = folder_add(folder, "%s", name);
    g_string_append_printf(out, "#ifndef %s\n#define %s\n", guard, guard);
    for (; *parts; parts++)
        g_string_append_printf(out, "\n%s", *parts);
    g_string_append(out, "\n#endif\n");
}

void pybind11_add_runtime(Folder *folder)
{
    const char *const headers[] = {prelude_hpp, internals_hpp,  objects_hpp,   converters_hpp,
                                   calls_hpp,   containers_hpp, holders_hpp,   buffers_hpp,
                                   yields_hpp,  times_hpp,      callbacks_hpp, c_pointers_hpp,
                                   members_hpp, module_hpp,     NULL};
    const char *const sources[] = {
        state_hpp,      instances_cpp, lifetimes_cpp, references_cpp, values_cpp, threads_cpp,
        dispatch_cpp,   functions_cpp, buffers_cpp,   streams_cpp,    times_cpp,  fields_cpp,
        exceptions_cpp, protocols_cpp, enums_cpp,     classes_cpp,    module_cpp, NULL};
    add_joined(folder, SUPPORT_HEADER, "OPEXTRACT_SUPPORT", headers);
    add_joined(folder, RUNTIME_HEADER, "OPEXTRACT_RUNTIME", sources);
}
