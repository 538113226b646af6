#pragma once

#include <optional>

#include "net/op.hpp"
#include "net/text.hpp"

namespace net {

/// A convolution over the trailing axes.
class Conv : public Op {
public:
  static constexpr int64_t kDense = 1;

  /// @param channels Output channels.
  /// @param kernel The window's extent on each axis.
  /// @param groups How many groups the channels are split into.
  Conv(int64_t channels, const Shape &kernel = {3, 3}, int64_t groups = kDense,
       std::optional<float> bias = std::nullopt, const Settings &settings = {})
      : text_(words(channels, join(kernel), groups, bias.value_or(0), settings.name)) {}

  std::string describe() const override { return "Conv " + text_; }

private:
  std::string text_;
};

/// A convolution that treats each channel alone.
class DepthwiseConv : public Conv {
public:
  explicit DepthwiseConv(int64_t channels) : Conv(channels, {3, 3}, channels) {}
};

} // namespace net
