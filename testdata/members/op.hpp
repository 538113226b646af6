// The base of a library whose members are hard to bind.
#pragma once

#include <memory>
#include <string>

namespace kiln {

/// Anything that can be fired.
class Op {
public:
  Op() { living++; }
  Op(const Op &) { living++; }
  virtual ~Op() { living--; }
  virtual std::string kind() const = 0;

  static inline int living = 0;
};

struct Leaf : Op {
  explicit Leaf(int value = 0) : value(value) {}
  std::string kind() const override { return "leaf " + std::to_string(value); }
  int value;
};

} // namespace kiln
