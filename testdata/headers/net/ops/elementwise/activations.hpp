#pragma once

#include "net/ops/elementwise/unary.hpp"

#define NET_ACTIVATION(Name)                                                                       \
  class Name : public Unary<float> {                                                               \
  public:                                                                                          \
    using Unary::Unary;                                                                            \
    std::string describe() const override { return #Name " " + text_; }                            \
  };

namespace net {

NET_ACTIVATION(Elu)
NET_ACTIVATION(LeakyRelu)

/// Moves each element towards zero.
class Shrink : public Op {
public:
  explicit Shrink(float lambda = 0.5f, double epsilon = 1e-5) : text_(words(lambda, epsilon)) {}

  std::string describe() const override { return "Shrink " + text_; }

private:
  std::string text_;
};

} // namespace net
