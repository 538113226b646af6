#pragma once

#include <array>

#include "imaging/op.hpp"

namespace imaging {

/// Scales the image to a new size.
class Resize : public Op {
public:
  enum class Filter { Nearest, Linear };

  /// @param size The new width and height.
  explicit Resize(std::array<int, 2> size, Filter filter = Filter::Linear)
      : size_(size), filter_(filter) {}

  std::string describe() const override {
    return "resize to " + std::to_string(size_[0]) + "x" + std::to_string(size_[1]) +
           (filter_ == Filter::Linear ? ", linear" : ", nearest");
  }

private:
  std::array<int, 2> size_;
  Filter filter_;
};

} // namespace imaging
