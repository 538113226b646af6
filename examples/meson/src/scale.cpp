#include "net/ops/scale.hpp"

#include <cassert>
#include <cmath>

float net::Scale::apply(float input) const {
  float result = input * factor_;
  assert(!check_ || std::isfinite(result));
  return result;
}
