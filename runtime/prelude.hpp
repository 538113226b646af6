// What the generated bindings share. It needs C++11.
//
// pybind11 registers the types and picks among overloads. Converting values and owning objects is
// done here instead, for two reasons. Nothing may outlive what it points at, however deep in a
// container the pointer lies. And templates are instantiated once for each type, not once for each
// function, which is what makes a module of thousands of methods quick to compile.

#pragma once

#include <pybind11/pybind11.h>

#include <pybind11/chrono.h>
#include <pybind11/complex.h>
#include <pybind11/functional.h>
#include <pybind11/stl.h>
#if __cplusplus >= 201703L
#if __has_include(<filesystem>)
#include <pybind11/stl/filesystem.h>
#endif
#endif

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <typeindex>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#if __cplusplus >= 202002L
#include <span>
#endif

#ifdef __GNUG__
// Hidden like pybind11's own, whose types it holds.
#define OPEXTRACT_NAMESPACE opextract __attribute__((visibility("hidden")))

// Deprecated members are bound, and warn when Python calls them. An object is deleted as the very
// class that it was made as.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma GCC diagnostic ignored "-Wdeprecated-copy"
#pragma GCC diagnostic ignored "-Wdelete-non-virtual-dtor"
#else
#define OPEXTRACT_NAMESPACE opextract
#endif

namespace OPEXTRACT_NAMESPACE
{
namespace py = pybind11;

// To choose the first of several overloads that compiles.
template <int N> struct Choice : Choice<N - 1> {
};
template <> struct Choice<0> {
};
} // namespace OPEXTRACT_NAMESPACE
