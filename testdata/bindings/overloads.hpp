#pragma once

#include "branch.hpp"

namespace hard {

// In the worst order for a dispatcher that takes the first that fits.
struct Pick : Op {
  enum class Kind { A };
  explicit Pick(float value) : Op((void(value), "float")) {}
  explicit Pick(double value) : Op((void(value), "double")) {}
  explicit Pick(int value) : Op((void(value), "int")) {}
  explicit Pick(long value) : Op((void(value), "long")) {}
  explicit Pick(bool) : Op("bool") {}
  explicit Pick(Kind) : Op("kind") {}
  explicit Pick(char) : Op("char") {}
  explicit Pick(const std::string &) : Op("string") {}
  explicit Pick(const Leaf &) : Op("leaf") {}
  explicit Pick(const Twig &) : Op("twig") {}
};

struct Flag : Op {
  explicit Flag(bool) : Op("bool") {}
  explicit Flag(double) : Op("double") {}
};

struct Ambiguous : Op {
  explicit Ambiguous(int first);
  Ambiguous(const int &first, int second = 0) : Op(first, second) {}
};

} // namespace hard
