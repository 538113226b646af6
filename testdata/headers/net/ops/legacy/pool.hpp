#pragma once

#include "net/op.hpp"
#include "net/text.hpp"

namespace net::v1 {

/// The first version of pooling, kept for old models.
class Pool : public Op {
public:
  enum Padding { Valid, Same };

  explicit Pool(int size = 2, Padding padding = Valid) : text_(words(size, padding)) {}

  [[deprecated("give the size as a number")]] explicit Pool(const std::string &preset)
      : text_(preset) {}

  std::string describe() const override { return "v1::Pool " + text_; }

private:
  std::string text_;
};

} // namespace net::v1
