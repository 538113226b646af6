// Sorts before the header of its base.
#pragma once

#include "leaf.hpp"

namespace hard {

struct Twig : Leaf {
  using Leaf::Leaf;
};

} // namespace hard
