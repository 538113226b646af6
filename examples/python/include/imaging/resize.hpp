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

  std::string describe() const override;

  /// The library doesn't define this yet, so the module goes without it.
  Resize inverse() const;

private:
  std::array<int, 2> size_;
  Filter filter_;
};

} // namespace imaging
