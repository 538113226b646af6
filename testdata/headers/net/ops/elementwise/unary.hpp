#pragma once

#include "net/op.hpp"
#include "net/text.hpp"

namespace net {

/// Applies a function of one parameter to each element.
template <class Scalar> class Unary : public Op {
public:
  /// @param alpha The function's parameter.
  explicit Unary(Scalar alpha = Scalar(1), bool in_place = false)
      : text_(words(alpha, in_place)) {}

protected:
  std::string text_;
};

} // namespace net
