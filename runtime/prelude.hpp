// What the generated bindings share. It needs C++11.
//
// Classes are registered with pybind11, so hand-written bindings can take and return them. Calls
// go their own way: each `.def` leaves a row of data and one small function for its signature, and
// all else is in bindings_runtime.hpp, which only bindings.cpp compiles.
//
// The generator has decided how each argument is passed and what keeps what alive. Templates here
// only convert a value of a given type.

#include <pybind11/pybind11.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#if __cplusplus >= 201703L
#include <optional>
#include <string_view>
#include <variant>
#endif
#if __cplusplus >= 202002L
#include <span>
#endif

#ifdef __GNUG__
// Hidden like pybind11's own, whose types it holds.
#define OPEXTRACT_NAMESPACE opextract __attribute__((visibility("hidden")))

// Code that runs once, on import.
#define OPEXTRACT_COLD __attribute__((cold, noinline))

// Under -fvisibility=hidden, the module would have a copy of its own of each static that a header
// defines, and the library would never see what Python puts there.
#define OPEXTRACT_BEGIN_LIBRARY _Pragma("GCC visibility push(default)")
#define OPEXTRACT_END_LIBRARY _Pragma("GCC visibility pop")

// One module may link several sets of bindings, each with a copy of the runtime.
#define OPEXTRACT_ONCE __attribute__((weak))

// Deprecated members are bound, and warn when Python calls them. An object is deleted as the very
// class that it was made as. A subclass overrides only those overloads that Python can.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma GCC diagnostic ignored "-Wdeprecated-copy"
#pragma GCC diagnostic ignored "-Wdelete-non-virtual-dtor"
#pragma GCC diagnostic ignored "-Woverloaded-virtual"
#else
#define OPEXTRACT_NAMESPACE opextract
#define OPEXTRACT_COLD
#define OPEXTRACT_BEGIN_LIBRARY
#define OPEXTRACT_END_LIBRARY
#define OPEXTRACT_ONCE
#endif

namespace OPEXTRACT_NAMESPACE
{
namespace py = pybind11;

// To choose the first of several overloads that compiles.
template <int N> struct Choice : Choice<N - 1> {
};
template <> struct Choice<0> {
};

// A source states a fact about a type by declaring a function that takes its tag.
template <class T> struct Tag {
};
} // namespace OPEXTRACT_NAMESPACE
