#pragma once

#include "imaging/op.hpp"

namespace imaging {

/// Averages each pixel with its neighbours.
class Blur : public Op {
public:
  /// @param radius How far the neighbours reach, in pixels.
  explicit Blur(int radius = 2) : radius_(radius) {}

  std::string describe() const override { return "blur by " + std::to_string(radius_); }

private:
  int radius_;
};

} // namespace imaging
