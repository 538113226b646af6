#pragma once

#include "op.hpp"

namespace hard {

struct Leaf;
enum class Level : char;

struct Forward : Op {
  Forward(const Leaf *leaf, Level level, const char * = "") : Op(leaf != nullptr, int(level)) {}
};

} // namespace hard
