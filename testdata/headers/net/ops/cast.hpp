#pragma once

#include "net/op.hpp"
#include "net/text.hpp"

namespace net {

/// Converts between element types.
class Cast : public Op {
public:
  Cast(DataType from, DataType to = DataType::Float32)
      : text_(words(static_cast<int>(from), static_cast<int>(to))) {}

  std::string describe() const override { return "Cast " + text_; }

private:
  std::string text_;
};

/// Passes its input through.
class Identity : public Op {
public:
  std::string describe() const override { return "Identity"; }
};

} // namespace net
