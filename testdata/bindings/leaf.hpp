#pragma once

#include "op.hpp"

namespace hard {

enum class Level : char { Low = -1, High = 5 };

struct Leaf : Op {
  explicit Leaf(int value) : Op(value) {}
};

struct Quiet : Op {
  explicit Quiet(Level level) : Op(int(level)) {}
};

} // namespace hard
