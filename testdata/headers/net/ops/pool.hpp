#pragma once

#include "net/op.hpp"
#include "net/text.hpp"

namespace net {

/// Reduces each window to one value.
class Pool : public Op {
public:
  enum class Mode { Max, Average };

  /// @param window The window's extent on each axis.
  /// @param mode How a window is reduced.
  explicit Pool(const Shape &window, Mode mode = Mode::Max, bool ceil = false)
      : text_(words(join(window), static_cast<int>(mode), ceil)) {}

  /// A square window.
  explicit Pool(int64_t size) : Pool(Shape{size, size}) {}

  Pool(const Pool &) = default;

  std::string describe() const override { return "Pool " + text_; }

private:
  std::string text_;
};

} // namespace net
